"""Long counts behave: limits, progress, refusals, and the choice of algorithm."""

from concurrent.futures import Executor, ThreadPoolExecutor
from itertools import islice

import pytest

from knight import Board, GaveUpError, TooLargeError, count_tours, iter_tours, measure

ALGORITHMS = ["auto", "sweep", "edges"]


def stats_of_count(*arguments, **keywords):
    return measure(count_tours, *arguments, **keywords)[1]


@pytest.mark.parametrize(
    ("board", "keywords", "algorithm"),
    [
        ((6, 7), {"closed": True}, "sweep"),
        ((4, 40), {}, "sweep"),
        ((4, 20), {"limit": 10**9}, "sweep"),
        ((5, 6), {"closed": True}, "edges"),
        (8, {"limit": 10_000}, "edges"),
        (40, {"limit": 10_000}, "edges"),
        (5, {"start": "a1", "backend": "python", "limit": 2}, "dfs"),
        (5, {"tie_break": "order", "limit": 2}, "dfs"),
    ],
)
def test_auto_picks_the_quicker_method(board, keywords, algorithm):
    assert stats_of_count(board, **keywords).algorithm == algorithm


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_timeout(algorithm):
    with pytest.raises(GaveUpError, match="timeout"):
        count_tours(8, closed=True, algorithm=algorithm, timeout=0.03)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_max_nodes(algorithm):
    with pytest.raises(GaveUpError, match="50,000 nodes") as caught:
        count_tours(8, closed=True, algorithm=algorithm, max_nodes=50_000)
    assert 40_000 < caught.value.stats.nodes <= 50_000


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_what_progress_raises_propagates(algorithm):
    def interrupt(stats):
        if stats.nodes > 10_000:
            raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        count_tours(8, closed=True, algorithm=algorithm, progress=interrupt)


def test_progress_shows_states_memory_and_fraction():
    reports = []
    count_tours((5, 60), closed=True, algorithm="sweep", progress=reports.append)
    fractions = [stats.fraction for stats in reports if stats.fraction is not None]
    assert fractions == sorted(fractions)
    assert 0 <= fractions[0] < fractions[-1] <= 1
    assert reports[-1].memory > 8 * reports[-1].states > 0


def test_auto_lists_when_the_sweep_does_not_fit():
    count, stats = measure(count_tours, (5, 6), max_memory=10_000)
    assert (count, stats.algorithm) == (37_568, "edges")


@pytest.mark.parametrize("algorithm", ["auto", "sweep"])
def test_a_frontier_too_wide_is_refused(algorithm):
    with pytest.raises(TooLargeError, match="at most 32 squares"):
        count_tours(20, closed=True, algorithm=algorithm)


@pytest.mark.parametrize("algorithm", ["auto", "sweep"])
def test_a_board_too_large_is_refused(algorithm):
    with pytest.raises(TooLargeError, match="at most 100,000"):
        count_tours(400, algorithm=algorithm)


def test_a_proof_beats_a_refusal():
    assert count_tours(10**9 + 1, closed=True) == 0
    assert list(iter_tours(Board(10**9, blocked=[(0, 0), (0, 2)]))) == []


@pytest.mark.parametrize(
    ("keywords", "error", "text"),
    [
        ({"limit": -1}, ValueError, "limit"),
        ({"limit": 2.0}, TypeError, "limit"),
        ({"max_memory": 0}, ValueError, "max_memory"),
        ({"max_memory": "1GB"}, TypeError, "max_memory"),
        ({"max_memory": 10**6, "algorithm": "edges"}, ValueError, "cannot honour max_memory"),
        ({"workers": 0}, ValueError, "workers"),
        ({"workers": 2.0}, TypeError, "workers"),
        ({"workers": 2, "algorithm": "dfs"}, ValueError, "cannot honour workers=2"),
        ({"executor": "tcp://127.0.0.1"}, TypeError, "must be a concurrent.futures.Executor"),
        ({"executor": Executor(), "algorithm": "edges"}, ValueError, "cannot honour executor"),
        ({"executor": Executor(), "backend": "python"}, ValueError, "can use an executor"),
        ({"algorithm": "sweep", "seed": 1}, ValueError, "seed"),
        ({"algorithm": "edges", "tie_break": "order"}, ValueError, "tie_break"),
        ({"algorithm": "sweep", "backend": "python"}, ValueError, "pairs that exist"),
    ],
)
def test_bad_arguments(keywords, error, text):
    with pytest.raises(error, match=text):
        count_tours(5, **keywords)


def test_the_sweep_cannot_list():
    with pytest.raises(ValueError, match="'edges'"):
        iter_tours(5, algorithm="sweep")


@pytest.mark.parametrize("algorithm", [*ALGORITHMS, "dfs"])
def test_extreme_limits(algorithm):
    assert count_tours(5, algorithm=algorithm, limit=0) == 0
    assert count_tours(5, algorithm=algorithm, limit=10**400) == 1728


def test_an_enormous_memory_limit():
    assert count_tours(5, algorithm="sweep", max_memory=10**400) == 1728


def test_an_iterator_gives_up_at_its_limit():
    with pytest.raises(GaveUpError):
        list(iter_tours(8, max_nodes=5000))


def test_iterators_are_independent_and_can_be_abandoned():
    first, second = iter_tours(6, closed=True), iter_tours(6, closed=True)
    opening = list(islice(first, 20))
    first.close()
    assert list(islice(second, 20)) == opening


def test_threads_agree():
    with ThreadPoolExecutor(4) as pool:
        counts = pool.map(lambda name: count_tours((5, 8), closed=True, algorithm=name), ALGORITHMS)
    assert set(counts) == {44_202}
