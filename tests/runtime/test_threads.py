"""Threads, process pools and Dask give the answers that one thread gives."""

import multiprocessing
import sys
import threading
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from itertools import islice

import pytest
from judge import assert_tour
from workloads import endless, finite, holed, outcome

import knight
from knight import Board, GaveUpError, NoTourError
from knight.tours.blocks import writing

THREADS = 8


@pytest.fixture(autouse=True)
def frequent_switches():
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    yield
    sys.setswitchinterval(interval)


def at_once(work):
    """The results of `work` in each of several threads that start together."""
    barrier = threading.Barrier(THREADS)

    def run(_):
        barrier.wait()
        return work()

    with ThreadPoolExecutor(THREADS) as pool:
        return list(pool.map(run, range(THREADS)))


def test_eight_threads_give_the_answers_of_one():
    # The threads go first, so that they race to fill whatever each board caches.
    for name, call in finite(24).items():
        assert at_once(partial(outcome, call)) == [outcome(call)] * THREADS, name


@pytest.mark.parametrize(
    "listing",
    [
        partial(knight.iter_tours, 5, "a1"),
        partial(knight.iter_tours, 5, "a1", algorithm="plain-dfs"),
        partial(knight.iter_tours, (3, 7), backend="python"),
        partial(knight.trace, 12),
        partial(knight.all_shortest_paths, 8, "a1", "h8"),
    ],
)
def test_a_shared_iterator_gives_each_item_to_one_thread(listing):
    shares = at_once(partial(list, listing()))
    assert Counter(item for share in shares for item in share) == Counter(listing())


def test_a_closed_iterator_is_empty():
    tours = knight.iter_tours(8)
    assert len(list(islice(tours, 3))) == 3
    tours.close()
    assert list(tours) == []


def test_each_thread_has_its_own_limit_and_its_own_measure():
    def work():
        with pytest.raises(GaveUpError) as caught:
            endless()["one tour"](max_nodes=50_000)
        return caught.value.stats.nodes, knight.measure(knight.solve_tour, 8)[1].nodes

    assert at_once(work) == [(50_000, 64)] * THREADS


def test_a_tour_is_whole_even_if_a_thread_that_writes_it_dies(monkeypatch):
    def dying(*numbers):
        raise MemoryError

    def start_and_die(work):
        with monkeypatch.context() as patch, pytest.raises(MemoryError):  # noqa: PT012
            patch.setattr(writing, "min", dying, raising=False)
            work()
        return ()

    monkeypatch.setattr(writing, "STRETCH", 1000)
    monkeypatch.setattr(writing, "_start_helpers", start_and_die)
    assert_tour(knight.solve_tour(100, algorithm="blocks"), (100, 100))


BATCH = [
    partial(knight.solve_tour, 100, closed=True),
    partial(knight.solve_tour, holed(20), seed=3),
    partial(knight.count_tours, 5),
    partial(knight.shortest_path, None, (0, 0), (-9, 70)),
    partial(knight.check_tour, ["a1", "b3", "b4"], 8),
]


@pytest.mark.skipif(sys.platform == "emscripten", reason="WebAssembly has no processes")
def test_a_process_pool_returns_answers_and_errors():
    board = Board(8, blocked=["b3", "c2"])
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        answers = [pool.submit(job) for job in BATCH]
        proof = pool.submit(knight.solve_tour, board).exception()
        stopped = pool.submit(knight.solve_tour, 8, algorithm="dfs", max_nodes=10).exception()
    assert [answer.result() for answer in answers] == [job() for job in BATCH]
    with pytest.raises(NoTourError) as here:
        knight.solve_tour(board)
    assert (str(proof), proof.squares, proof.board) == (str(here.value), here.value.squares, board)
    assert (type(stopped), stopped.stats.nodes, len(stopped.partial)) == (GaveUpError, 10, 10)


@pytest.mark.parametrize("scheduler", ["threads", "processes"])
def test_dask(scheduler):
    dask = pytest.importorskip("dask")
    jobs = [dask.delayed(job.func)(*job.args, **job.keywords) for job in BATCH]
    checked = dask.delayed(knight.check_tour)(jobs[1])  # a tour goes from one task to another
    *answers, report = dask.compute(*jobs, checked, scheduler=scheduler, num_workers=2)
    assert answers == [job() for job in BATCH]
    assert report.complete
