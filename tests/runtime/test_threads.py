"""Threads, process pools and Dask give the answers that one thread gives."""

import multiprocessing
import sys
import threading
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from itertools import islice

import pytest
from workloads import endless, finite, holed, outcome

import knight
from knight import Board, GaveUpError, NoTourError
from knight.runtime.threads import share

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


@pytest.mark.skipif(sys.platform == "emscripten", reason="WebAssembly has no threads")
def test_the_part_of_a_thread_that_dies_is_not_passed_over():
    has_died = threading.Event()

    def work(part):
        if threading.current_thread() is not caller:
            has_died.set()
            raise MemoryError
        assert has_died.wait(30)

    caller = threading.current_thread()
    with pytest.raises(MemoryError):
        share(work, range(9), 2, lambda: None)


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
