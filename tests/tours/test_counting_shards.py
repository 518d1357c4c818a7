"""Threads, shards and executors never change a count."""

import _thread
import multiprocessing
import os
import pickle
import random
import subprocess
import sys
import threading
from concurrent.futures import CancelledError, Executor, Future, ProcessPoolExecutor
from contextlib import suppress
from itertools import product

import numpy as np
import pytest
from brute import neighbours_of, small_question
from garbage import leaving_no_garbage

from knight import HORSE, Board, GaveUpError, Piece, count_tours, measure, solve_tour
from knight.cli import main
from knight.runtime.threads import share
from knight.tours.problem import validate
from knight.tours.sweep import running
from knight.tours.sweep.order import best_order
from knight.tours.sweep.running import Limits, count_shard
from knight.tours.sweep.shards import Forecast, Shard

LOPSIDED = Piece([(1, 2), (-1, -2), (0, 1), (0, -1), (1, 0), (-1, 0)])
KING = Piece.leaper((0, 1), (1, 1))
OPEN_6X6, OPEN_6X7, CLOSED_6X7 = 6_637_920, 779_938_932, 1_067_638


class Inline(Executor):
    """Runs each call at once, on what another process would be sent."""

    def __init__(self):
        self.futures = []

    def submit(self, function, *arguments):
        self.futures.append(future := Future())
        self.settle(future, *pickle.loads(pickle.dumps((function, arguments))))
        return future

    def settle(self, future, function, arguments):
        try:
            future.set_result(function(*arguments))
        except Exception as error:
            future.set_exception(pickle.loads(pickle.dumps(error)))


class Stalled(Inline):
    def settle(self, future, function, arguments):
        pass


@pytest.fixture
def started(monkeypatch):
    threads, start = [], threading.Thread.start
    monkeypatch.setattr(threading.Thread, "start", lambda it: (threads.append(it), start(it)))
    return threads


def whole(board, **question):
    problem = validate("count", {"board": board, **question}).remainder()
    return Shard.whole(problem, best_order(problem), None)


def symmetric_question(seed, pieces=(((1, 2), (4, 5, 5)), ((0, 1), (3, 4, 5)), (LOPSIDED, (3, 4)))):
    """Its holes, ends and moves each keep a random symmetry, or nearly."""
    rng = random.Random(seed)
    leaper, sides = rng.choice(pieces)
    rows, cols = rng.choice(sides), rng.choice(sides)
    flips, transposed = rng.choices([0, 1], k=2), rows == cols and rng.random() < 0.5

    def image(square):
        row, col = square[::-1] if transposed else square
        return (rows - 1 - row if flips[0] else row), (cols - 1 - col if flips[1] else col)

    def some(things, image):
        chosen = rng.sample(things, min(rng.choice([0, 0, 1]), len(things)))
        return chosen + [image(thing) for thing in chosen if rng.random() < 0.8]

    mask = np.ones((rows, cols), bool)
    for hole in some([*product(range(rows), range(cols))], image):
        mask[hole] = False
    graph = neighbours_of(mask, leaper)
    moves = [(a, b) for a in graph for b in graph[a] if image(b) in graph.get(image(a), ())]
    question = {"leaper": leaper, "closed": rng.random() < 0.4}
    for name in "require", "forbid":
        question[name] = some(moves, lambda move: tuple(map(image, move)))
    if rng.random() < 0.3:
        question["start"] = rng.choice(list(graph))
    return Board.from_mask(mask), question


def test_symmetry_is_used_only_where_it_holds():
    several = 0
    for seed in range(400):
        board, question = symmetric_question(seed)
        listed = count_tours(board, algorithm="edges", **question)
        assert count_tours(board, algorithm="sweep", **question) == listed, seed
        several += listed > 4
    assert several > 80


def test_pieces_without_two_colours_or_with_many_moves():
    several, queenlike = 0, Piece.leaper((0, 1), (1, 1), (0, 2), (2, 2), (1, 2))
    pieces = (KING, (2, 3, 3)), (Piece.leaper((1, 2), (1, 1)), (3, 3, 4)), (queenlike, (2, 3))
    for seed in range(80):
        board, question = symmetric_question(seed, pieces)
        walked = count_tours(board, algorithm="clues", **question)
        assert count_tours(board, algorithm="sweep", **question) == walked, seed
        assert count_tours(board, executor=Inline(), **question) == walked, seed
        several += walked > 4
    assert several > 40


def test_symmetry_is_used():
    assert sorted(whole(8).ends.first.values()) == [2] * 4 + [4] * 6
    assert sorted(whole(7).ends.first.values()) == [4] * 4 + [8]
    assert max(whole(6, start="a1").ends.first.values()) == 2
    assert whole(8, closed=True).fold.steps == 32
    assert whole(8, closed=True, require=[("a2", "b4")]).fold is None


def test_any_splits_add_up():
    most = 0
    for seed in range(120):
        rng = random.Random(seed)
        board, question = symmetric_question(seed)
        if not (listed := count_tours(board, algorithm="edges", **question)):
            continue
        shards = [whole(board, **question)]
        for _ in range(rng.randrange(12)):
            shard = shards.pop(rng.randrange(len(shards)))
            shards += shard.split(rng.randrange(board.size)) or [shard]
        counts = [count_shard(shard, Limits()) for shard in shards]
        directions = 1 if ("start" in question) != question["closed"] else 2
        assert directions * sum(counts) == listed * shards[0].ends.copies, seed
        most = max(most, sum(map(bool, counts)))
    assert most > 9


def test_an_executor_agrees_with_listing():
    for seed in range(250):
        mask, question = small_question(seed, 22)
        board, limit = Board.from_mask(mask), [None, None, 1, 3][seed % 4]
        listed = count_tours(board, algorithm="dfs", limit=limit, **question)
        assert count_tours(board, executor=Inline(), limit=limit, **question) == listed, seed


def test_the_squares_of_a_prefix_do_not_block_a_lame_piece():
    prefix = solve_tour((5, 6), "a1")[:6]
    listed = count_tours((5, 6), prefix=prefix, algorithm="dfs")
    assert count_tours((5, 6), prefix=prefix, leaper=HORSE, executor=Inline()) == listed > 0


@pytest.mark.parametrize("algorithm", ["auto", "sweep"])
@pytest.mark.parametrize("move", [("a1", "b3"), ("c3", "e4"), ("a4", "c5")])
def test_a_move_is_made_or_it_is_not(move, algorithm):
    ways = {"require": [move]}, {"forbid": [move]}
    assert sum(count_tours(6, algorithm=algorithm, **way) for way in ways) == OPEN_6X6


def test_a_refined_order_is_cheaper_and_no_wider():
    problem = validate("count", {"board": 8, "closed": True})
    order = best_order(problem)
    better = Shard.whole(problem, order, None).order
    assert sorted(better.squares) == list(range(64))
    assert better.cost < 0.7 * order.cost
    assert better.slots == order.slots == 16


def test_an_open_tour_may_have_a_full_word_of_frontier():
    question = {"leaper": (0, 1), "start": (0, 0), "algorithm": "sweep"}
    shard = whole((16, 2), **question)
    by_columns = [*range(0, 32, 2), *range(1, 32, 2)]
    shard = shard._replace(order=shard.order._replace(squares=by_columns, slots=16))
    assert count_shard(shard, Limits()) == count_tours((16, 2), **question) == 16


# Threads


@pytest.mark.parametrize("workers", [1, 2, 7])
def test_threads_change_neither_the_count_nor_the_nodes(workers, started):
    count, stats = measure(count_tours, (6, 7), workers=workers)
    assert bool(started) == (workers > 1)
    assert not any(thread.is_alive() for thread in started)
    assert (count, stats.nodes) == (OPEN_6X7, measure(count_tours, (6, 7), workers=1)[1].nodes)


def test_a_short_count_starts_no_thread(started):
    assert count_tours((6, 7), closed=True, workers=8) == CLOSED_6X7
    assert not started


def test_where_no_thread_can_start(monkeypatch):
    def refuse(thread):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    assert count_tours((6, 7), workers=4) == OPEN_6X7


def ctrl_c(stats):
    _thread.interrupt_main()


def test_ctrl_c_stops_every_thread(started):
    with pytest.raises(KeyboardInterrupt):
        count_tours(7, workers=3, progress=lambda stats: started and ctrl_c(stats))
    assert not any(thread.is_alive() for thread in started)


# Memory


@pytest.mark.parametrize("workers", [1, 3])
@pytest.mark.parametrize("parts", [2, 10])
def test_shards_keep_to_the_memory_limit(parts, workers):
    max_memory, reports = measure(count_tours, 6)[1].memory // parts, []
    question = {"max_memory": max_memory, "workers": workers, "algorithm": "sweep"}
    count, stats = measure(count_tours, 6, progress=reports.append, **question)
    assert count == OPEN_6X6
    assert max(report.memory for report in [*reports, stats]) <= max_memory
    assert stats.shards >= parts
    assert any(report.seconds_left and 0 < report.fraction < 1 for report in reports)


GROWTH = """
import knight
def held(key): return 1024 * int(open("/proc/self/status").read().split(key)[1].split()[0])
knight.count_tours(6, closed=True, algorithm="sweep")
before = held("VmRSS:")
try: knight.count_tours(8, closed=True, max_memory=30_000_000, workers=16, max_nodes=4 * 10**7)
except knight.GaveUpError as error: print(error.stats.shards, held("VmHWM:") - before)
"""


@pytest.mark.skipif(sys.platform != "linux" or "LD_PRELOAD" in os.environ, reason="reads /proc")
def test_with_many_threads_the_process_keeps_to_the_memory_limit():
    shards, growth = map(int, subprocess.check_output([sys.executable, "-c", GROWTH]).split())
    assert shards > 0
    assert 15_000_000 < growth < 33_000_000


@pytest.mark.skipif(sys.platform == "emscripten", reason="WebAssembly has no threads")
def test_threads_that_fail_together_leave_nothing_to_the_garbage_collector():
    together = threading.Barrier(3, timeout=30)

    def fail(part):
        together.wait()
        raise OverflowError

    with leaving_no_garbage(), suppress(OverflowError):
        share(fail, range(3), 3, lambda: None)


@pytest.mark.parametrize("how", [{}, {"algorithm": "sweep"}, {"executor": Inline()}])
def test_giving_up_instead_of_splitting(how):
    with pytest.raises(GaveUpError, match=r"\(max_memory\), and split=False rules out shards"):
        count_tours(8, closed=True, max_memory=5_000_000, split=False, **how)
    count, stats = measure(count_tours, (6, 7), closed=True, split=False, **how)
    assert (count, stats.shards) == (CLOSED_6X7, 0)


def test_the_command_gives_up_instead_of_splitting(capsys):
    assert main(["count", "8", "--closed", "--max-memory", "5MB", "--no-split"]) == 3
    assert "5 MB (--max-memory), and --no-split rules out shards" in capsys.readouterr().err


def test_a_limit_stops_the_shards_early():
    question = {"max_memory": 500_000, "algorithm": "sweep"}
    count, stats = measure(count_tours, (6, 7), closed=True, limit=1000, **question)
    assert count == 1000
    assert stats.shards < measure(count_tours, (6, 7), closed=True, **question)[1].shards


@pytest.mark.parametrize("max_memory", [1, 100])
def test_giving_up_when_no_split_fits(max_memory):
    with pytest.raises(GaveUpError, match=r"\(max_memory\), however it is split"):
        count_tours(7, max_memory=max_memory)


@pytest.mark.parametrize("algorithm", ["auto", "sweep"])
def test_giving_up_with_an_estimate(algorithm, monkeypatch):
    seconds = iter(range(0, 10**9, 100))  # for each shard
    monkeypatch.setattr(running, "perf_counter", lambda: next(seconds))
    words = r"limit of 5 MB \(max_memory\).* estimated [\d,]+ shards"
    with pytest.raises(GaveUpError, match=words) as caught:
        count_tours(8, closed=True, max_memory=5_000_000, algorithm=algorithm)
    assert caught.value.stats.seconds_left > 86_400


def test_the_forecast_of_an_even_tree():
    root = whole(6)
    child = root.split(18)[0]
    forecast = Forecast([root])
    for shard, pieces in (root, 3), (child, 3), (child.split(18)[0], 0):
        forecast.record(shard, pieces)
    assert (forecast.tried(), forecast.to_try()) == (3, 10)


# Executors


@pytest.mark.skipif(sys.platform == "emscripten", reason="WebAssembly has no processes")
def test_a_process_pool():
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        count, stats = measure(count_tours, 6, executor=pool, max_memory=1_000_000)
    assert count == OPEN_6X6
    assert stats.shards > 9  # those that it began with did not all fit


def test_a_failed_shard_is_an_error():
    class Failing(Inline):
        def settle(self, future, function, arguments):
            if len(self.futures) == 2:
                future.set_exception(OSError("the disk is on fire"))

    with pytest.raises(OSError, match="on fire"):
        count_tours(6, executor=(executor := Failing()))
    assert sum(not future.cancelled() for future in executor.futures) == 1


def test_a_cancelled_shard_is_an_error():
    executor = Stalled()
    with pytest.raises(CancelledError):
        count_tours(6, executor=executor, progress=lambda _: [f.cancel() for f in executor.futures])


def test_a_timeout_cancels_what_is_pending():
    executor = Stalled()
    with pytest.raises(GaveUpError, match=r"timeout of 0\.5 s"):
        count_tours(6, executor=executor, timeout=0.5)
    assert {future.cancelled() for future in executor.futures} == {True}


def test_ctrl_c_cancels_what_is_pending():
    executor = Stalled()
    with pytest.raises(KeyboardInterrupt):
        count_tours(6, executor=executor, progress=lambda stats: executor.futures and ctrl_c(stats))
    assert {future.cancelled() for future in executor.futures} == {True}


@pytest.mark.parametrize(
    ("limit", "words"),
    [({"timeout": 0.3}, "timeout of 0.3 s"), ({"max_nodes": 50_000}, "50,000 nodes")],
)
def test_a_running_shard_keeps_to_the_limits(limit, words):
    with pytest.raises(GaveUpError, match=words):
        count_tours(8, executor=Inline(), **limit)
