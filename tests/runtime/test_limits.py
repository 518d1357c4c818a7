"""Timeout, max_nodes, progress and Ctrl-C, in every phase of every algorithm.

These tests ask only that a search stops cleanly. benchmarks/robustness.py measures how soon.
"""

import _thread
import gc
import sys
import threading
from functools import cache
from itertools import count

import pytest
from judge import assert_route
from workloads import endless, finite, holed, outcome

import knight
from knight import GaveUpError, NoTourError
from knight.runtime import meter as limits
from knight.runtime.backend import core

FINITE = finite(140)
ENDLESS = endless()


@pytest.fixture
def ticking(monkeypatch):
    """A clock that gains a second each time it is read, and kernels that poll at every chance."""
    monkeypatch.setattr(limits, "perf_counter", count(1.0).__next__)
    monkeypatch.setattr(limits, "POLL_SECONDS", 0.0)
    monkeypatch.setattr("knight.graph.SMALL_AREA", 0)  # so that every call runs every phase


@cache
def answer(name):
    return outcome(FINITE[name])


def raising(error, after=0):
    calls = count()

    def progress(stats):
        if next(calls) == after:
            raise error

    return progress


def spread(total, parts=3):
    return sorted({total * part // parts for part in range(parts + 1)})


@pytest.mark.usefixtures("ticking")
@pytest.mark.parametrize("name", FINITE)
def test_any_phase_can_be_stopped(name):
    call, reports = FINITE[name], []
    assert outcome(call, progress=reports.append) == answer(name)
    assert reports, "it never polled"
    assert all(report.fraction is None or 0 <= report.fraction <= 1 for report in reports)
    for poll in spread(len(reports) - 1):
        error = NoTourError("about another board", "colour")  # the easiest to swallow by mistake
        with pytest.raises(NoTourError) as caught:
            call(progress=raising(error, poll))
        assert caught.value is error
    with pytest.raises(GaveUpError, match="timeout"):
        call(timeout=0)


@pytest.mark.usefixtures("ticking")
@pytest.mark.parametrize("name", FINITE)
def test_a_limit_gives_the_true_answer_or_none(name):
    _, stats = knight.measure(outcome, FINITE[name])
    for limit in ({"max_nodes": stats.nodes // 2}, {"max_nodes": 0}, {"timeout": 9}):
        result, _ = knight.measure(giving_up, FINITE[name], **limit)
        if isinstance(result, GaveUpError):
            assert result.stats.nodes <= limit.get("max_nodes", stats.nodes)
            if result.partial is not None:
                assert_route(result.partial, result.partial.leaper)
        else:
            assert result == answer(name)


def giving_up(call, **limit):
    try:
        return outcome(call, **limit)
    except GaveUpError as error:
        return error


@pytest.mark.parametrize("name", ENDLESS)
@pytest.mark.parametrize("limit", [{"timeout": 0.005}, {"max_nodes": 3000}], ids=str)
def test_an_endless_search_ends_at_its_limit(name, limit):
    with pytest.raises(GaveUpError, match="timeout" if "timeout" in limit else "3,000 nodes"):
        ENDLESS[name](**limit)


@pytest.mark.skipif(sys.platform == "emscripten", reason="a thread sends the interrupt")
@pytest.mark.parametrize("name", ENDLESS)
def test_ctrl_c_ends_an_endless_search(name):
    timer = threading.Timer(0.01, _thread.interrupt_main)
    gc.disable()  # Python drops an interrupt that lands in a finaliser
    try:
        with pytest.raises(KeyboardInterrupt):  # noqa: PT012  (the timer may fire at any moment)
            timer.start()
            ENDLESS[name](timeout=30)
    finally:
        gc.enable()
        timer.join()


@pytest.mark.usefixtures("ticking")
@pytest.mark.parametrize("name", ENDLESS)
def test_stop_iteration_in_progress_is_not_taken_for_the_end(name):
    with pytest.raises(RuntimeError, match="progress raised StopIteration"):
        ENDLESS[name](progress=raising(StopIteration))


@pytest.mark.usefixtures("ticking")
@pytest.mark.parametrize("function", [knight.count_tours, knight.iter_tours, knight.trace])
def test_a_refutation_inside_progress_is_not_taken_for_an_empty_answer(function):
    with pytest.raises(NoTourError) as caught:
        list(function(holed(140), progress=lambda stats: knight.solve_tour(3)))
    assert caught.value.board == knight.Board(3)


@pytest.mark.usefixtures("ticking")
@pytest.mark.parametrize("name", FINITE)
def test_progress_may_run_the_same_search(name):
    inner = []

    def progress(stats):
        if not inner:
            inner.append(outcome(FINITE[name]))

    assert [outcome(FINITE[name], progress=progress)] == inner == [answer(name)]


@pytest.mark.usefixtures("ticking")
@pytest.mark.parametrize("meddle", [next, lambda tours: tours.close()], ids=["next", "close"])
def test_progress_may_not_meddle_with_its_own_iterator(meddle):
    tours = knight.iter_tours(200, progress=lambda stats: meddle(tours))
    with pytest.raises(ValueError, match="already executing"):
        next(tours)


@pytest.mark.usefixtures("ticking")
def test_the_search_for_cut_squares_can_be_stopped(monkeypatch):
    """Every inner square of this board is a cut square, so the work in Python is long."""
    line = knight.Piece([(0, -1)])
    monkeypatch.setattr("knight.tours.cover.Search", lambda *_: pytest.fail("it did not stop"))
    find_components, found = core.Biconnected, []

    def note_when_found(*arguments):
        found.append(find_components(*arguments))
        return found[0]

    def progress(stats):
        if found:
            raise ZeroDivisionError

    monkeypatch.setattr(core, "Biconnected", note_when_found)
    with pytest.raises(ZeroDivisionError):
        knight.solve_tour((1, 5000), leaper=line, algorithm="cover", progress=progress)
