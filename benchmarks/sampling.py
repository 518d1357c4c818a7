"""Fair samples.

    python benchmarks/sampling.py           the speed targets, and the known shares of 8x8
    python benchmarks/sampling.py mixing    how fair "flips" is (about five minutes)

Graphillion is needed for `against_graphillion`. The memory is read from /proc, so on Linux only.
"""

import subprocess
import sys
from functools import partial
from itertools import combinations
from math import sqrt
from unittest import mock

import numpy as np
from harness import best_times, duration, report, report_speedup
from scipy.stats import chisquare

import knight
from knight.runtime.machine import format_bytes
from knight.tours import sampling

SAMPLES = 100_000
# Knuth, The Art of Computer Programming, pre-fascicle 8a.
OPEN_THAT_COULD_CLOSE, CLOSED_WITH_NO_STRAIGHT = 0.0866802, 0.0148081


def graphillion_samples():
    from graphillion import GraphSet

    squares = [divmod(index, 6) for index in range(36)]
    moves = [(a, b) for a, b in combinations(squares, 2) if abs((a[0] - b[0]) * (a[1] - b[1])) == 2]
    GraphSet.set_universe(moves)
    tours = GraphSet.cycles(is_hamilton=True)
    # One iterator never repeats a tour, so independent samples each need an iterator of their own.
    return [next(tours.rand_iter()) for _ in range(SAMPLES)]


def against_graphillion():
    (ours,) = best_times(partial(knight.sample_tours, 6, closed=True, count=SAMPLES), rounds=3)
    (theirs,) = best_times(graphillion_samples, rounds=1)
    report_speedup("100,000 closed 6x6, against Graphillion", ours, theirs, 20)


def report_share(work, hits, expected):
    errors = (hits.mean() - expected) / sqrt(expected * (1 - expected) / len(hits))
    figure = f"{hits.mean():.5f}, {errors:+.1f} standard errors from {expected:.5f} (target 3)"
    report(work, figure, abs(errors) <= 3)


def report_known_share(work, tours, closed):
    """`tours` are of 8x8."""
    points = np.stack(np.divmod(tours.astype(np.int8), 8), axis=-1)
    moves = np.roll(points, -1, axis=1) - points
    if closed:
        straight = (moves == np.roll(moves, 1, axis=1)).all(axis=2)
        report_share(f"{work}, no straight", ~straight.any(axis=1), CLOSED_WITH_NO_STRAIGHT)
    else:
        could_close = abs(moves[:, -1].prod(axis=1)) == 2
        report_share(f"{work}, could close", could_close, OPEN_THAT_COULD_CLOSE)


def chessboard():
    for closed in False, True:
        script = f"""
import sys, knight
tours, stats = knight.measure(knight.sample_tours, closed={closed}, count={SAMPLES}, seed=1)
kilobytes = open("/proc/self/status").read().split("VmHWM:")[1].split()[0]
sys.stdout.buffer.write(f"{{stats.algorithm}} {{stats.seconds}} {{kilobytes}}|".encode())
sys.stdout.buffer.write(tours)
"""
        head, _, tours = subprocess.check_output([sys.executable, "-c", script]).partition(b"|")
        algorithm, seconds, kilobytes = head.decode().split()
        work = f"100,000 {'closed' if closed else 'open'} 8x8 by {algorithm}"
        report(work, f"{duration(float(seconds))} (target 15 s)", float(seconds) <= 15)
        memory = 1024 * int(kilobytes)
        report(f"{work}, memory", f"{format_bytes(memory)} (target 1 GB)", memory <= 1e9)
        report_known_share(work, np.frombuffer(tours, np.int32).reshape(-1, 64), closed)


def by_flips(board, count, **question):
    with mock.patch.multiple(sampling, _MOST_COST=0, _lists_quickly=lambda *_: False):
        tours, stats = knight.measure(knight.sample_tours, board, count=count, seed=1, **question)
    # On a large board, "cover" may help to make the tour from which the flips begin.
    assert stats.algorithm in ("flips", "flips+cover")
    return tours


def times_drawn(tours):
    return np.unique(tours.view(f"V{tours[0].nbytes}"), return_counts=True)[1]


def move_table(tours, closed):
    """Return a table with a row for each tour, a column for each move, and 1 where it is made."""
    if closed:
        tours = np.column_stack([tours, tours[:, 0]])
    lower, gaps = np.minimum(tours[:, 1:], tours[:, :-1]), abs(np.diff(tours))
    table = np.zeros((len(tours), 4 * tours.shape[1]), np.float32)
    np.put_along_axis(table, 4 * lower + np.searchsorted(np.unique(gaps), gaps), 1, axis=1)
    return table


def uniformity():
    times = times_drawn(by_flips(6, SAMPLES, closed=True))
    chance = chisquare(np.pad(times, (0, 9862 - len(times)))).pvalue
    report("closed 6x6, chi-squared", f"p = {chance:.2f} (target over 0.001)", chance > 0.001)
    report_known_share("closed 8x8", by_flips(8, SAMPLES, closed=True), closed=True)


def repeats():
    """If flips reached only half of the tours, twice as many pairs of samples would be equal."""
    for board, question in (
        (6, {}),
        ((6, 7), {"closed": True}),
        (7, {"start": "d4", "end": "c3"}),
    ):
        times = times_drawn(by_flips(board, SAMPLES // 2, **question))
        pairs = (times * (times - 1) // 2).sum()
        expected = (SAMPLES // 2) ** 2 / 2 / knight.count_tours(board, **question)
        figure = f"{pairs} equal pairs, {expected:.0f} expected"
        report(f"{board} {question}", figure, abs(pairs - expected) <= 3 * sqrt(expected))


def move_shares():
    count = 10_000
    for board, question in (
        (7, {}),
        (7, {"start": "a1"}),
        ((6, 8), {"start": "b3"}),
        ((6, 30), {"closed": True}),
        ((6, 12), {"start": "a1", "end": "l1"}),
    ):
        exact, stats = knight.measure(knight.sample_tours, board, count=count, seed=2, **question)
        assert stats.algorithm == "sweep"
        ours, theirs = (
            move_table(tours, "closed" in question).mean(axis=0)
            for tours in (by_flips(board, count, **question), exact)
        )
        variance = (ours * (1 - ours) + theirs * (1 - theirs)) / count
        errors = abs(ours - theirs) / np.sqrt(variance + 1e-12)
        figure = f"the worst move is {errors.max():.1f} standard errors off (target 4)"
        report(f"{board} {question}", figure, errors.max() <= 4)


def shared_moves(cases=((8, 20_000), ((9, 10), 10_000), ((6, 100), 2000))):
    """A tour must share no more moves with the next one than with any other in the sample."""
    for board, count in cases:
        for question in {}, {"start": (0, 0)}, {"closed": True}:
            table = move_table(by_flips(board, count, **question), "closed" in question)
            table -= table.mean(axis=0)
            alike = (table[1:] * table[:-1]).sum(axis=1) / (table * table).sum(axis=1).mean()
            correlation = alike.mean() + 1 / (count - 1)  # Taking the mean away costs that much.
            figure = f"correlation {correlation:+.4f} (target under 0.01)"
            report(f"{board} {question}", figure, correlation < 0.01)


def large_boards():
    shared_moves(((30, 100), (100, 5)))


def mixing():
    for check in uniformity, repeats, move_shares, shared_moves, large_boards:
        check()


if __name__ == "__main__":
    usual = [against_graphillion, chessboard]
    checks = mixing, uniformity, repeats, move_shares, shared_moves, large_boards
    by_name = {part.__name__: part for part in (*usual, *checks)}
    for part in [by_name[name] for name in sys.argv[1:]] or usual:
        part()
