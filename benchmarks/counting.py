"""Counting and listing tours.

    python benchmarks/counting.py            the speed targets and the slower published counts
    python benchmarks/counting.py stretch    closed 7x8, open 7x7 and 7x8, closed 8x8 (several GB)
    python benchmarks/counting.py closed_8x9
    python benchmarks/counting.py open_8x8   (20 GB)
    BASELINE=venv/bin/python python benchmarks/counting.py against_release

Name one part to run it alone. Graphillion is needed for `against_graphillion`, and a Python with
release 1.0.0 for `against_release`.
"""

import json
import os
import subprocess
import sys
from functools import partial
from itertools import combinations, islice
from pathlib import Path

from harness import best_times, duration, lean_warnsdorff, report, report_speedup, report_within

import knight
from knight.runtime.machine import format_bytes

COUNTS_FILE = Path(__file__).parents[1] / "tests/data/tour_counts.json"
PUBLISHED = {
    ((case["rows"], case["cols"]), case["closed"]): case["count"]
    for case in json.loads(COUNTS_FILE.read_text())["counts"]
}
# DYNAHAM took 6.6 s for closed 6x8 on a machine where lean Warnsdorff took 1.8 s for 1000x1000.
DYNAHAM_IN_WARNSDORFFS = 6.6 / 1.8


def checked_count(shape, closed=True, **keywords):
    count = knight.count_tours(shape, closed=closed, **keywords)
    assert count == PUBLISHED[shape, closed], (shape, closed, count)
    return count


def graphillion_count(rows, cols):
    """Its default order of edges is quicker here than the order along the board, or "bfs"."""
    from graphillion import GraphSet

    squares = [(col, row) for col in range(cols) for row in range(rows)]
    moves = [(a, b) for a, b in combinations(squares, 2) if abs((a[0] - b[0]) * (a[1] - b[1])) == 2]
    GraphSet.set_universe(moves)
    assert GraphSet.cycles(is_hamilton=True).len() == PUBLISHED[(rows, cols), True]


def against_graphillion():
    (ours,) = best_times(partial(checked_count, (6, 7)))
    (theirs,) = best_times(partial(graphillion_count, 6, 7), rounds=1)
    report_speedup("closed 6x7, against Graphillion", ours, theirs, 30)


def against_dynaham():
    ours, yardstick = best_times(
        partial(checked_count, (6, 8)), partial(lean_warnsdorff, 1000, 1000), rounds=3
    )
    scaled = yardstick * DYNAHAM_IN_WARNSDORFFS
    report_speedup("closed 6x8, against DYNAHAM's time scaled to this machine", ours, scaled, 3)


def strips():
    for width, closed in (5, True), (4, False):
        counts = (partial(knight.count_tours, (width, n), closed=closed) for n in (50, 100, 200))
        half, full, double = best_times(*counts, rounds=3)
        work = f"{'closed' if closed else 'open'} {width}x100"
        report(work, f"{duration(full)} (target under 5 s)", full < 5)
        figure = f"{duration(half)}, {duration(full)}, {duration(double)}"
        report(f"{work}, lengths 50, 100, 200", f"{figure} (target linear)", double / full < 2.5)


def king():
    piece = knight.Piece.leaper((0, 1), (1, 1))
    count, stats = knight.measure(knight.count_tours, 6, closed=True, leaper=piece)
    assert count == 22_853_860_116  # OEIS A140519
    report("the king, closed 6x6", f"{duration(stats.seconds)} (target 5 s)", stats.seconds <= 5)


def many_threads():
    """How much a process grows in the first shards of closed 8x8. Linux only."""
    for limit in 50_000_000, 200_000_000:
        script = f"""
import knight
def held(key): return 1024 * int(open("/proc/self/status").read().split(key)[1].split()[0])
knight.count_tours(6, closed=True)
before = held("VmRSS:")
try: knight.count_tours(8, closed=True, max_memory={limit}, workers=16, max_nodes=3 * 10**8)
except knight.GaveUpError: print(held("VmHWM:") - before)
"""
        growth = int(subprocess.check_output([sys.executable, "-c", script]))
        figure = f"grew by {format_bytes(growth)} (target at most a tenth more)"
        report(f"16 threads in {format_bytes(limit)}", figure, growth <= 1.1 * limit)


def listing():
    holed = knight.Board(1000, blocked=[(row, col) for row in range(9, 990, 7) for col in (50, 57)])
    for work, call in {
        "list closed 6x7 without making Tours": partial(checked_count, (6, 7), algorithm="edges"),
        "iterate over the 44,202 closed 5x8": lambda: all(knight.iter_tours((5, 8), closed=True)),
        "first 10 of 50x50, seeded": lambda: list(islice(knight.iter_tours(50, seed=1), 10)),
        "limit=2, closed 1000x1000 with holes": partial(
            knight.count_tours, holed, closed=True, limit=2
        ),
    }.items():
        print(f"        {work}: {duration(*best_times(call, rounds=3))}", flush=True)


def published(questions=(((6, 6), False), ((6, 7), False), ((6, 8), False)), **keywords):
    for shape, closed in questions:
        count, stats = knight.measure(checked_count, shape, closed, **keywords)
        figure = f"{duration(stats.seconds)}, {stats.states:,} states, {format_bytes(stats.memory)}"
        report(f"{'closed' if closed else 'open'} {shape} = {count:,}", figure, True)


def stretch():
    published((((7, 8), True), ((7, 7), False), ((7, 8), False), ((8, 8), True)))


def closed_8x9():
    published([((8, 9), True)])


def open_8x8():
    done = [0]

    def progress(stats):
        if stats.shards > done[-1]:
            done.append(stats.shards)
            print(f"        shard {stats.shards} done after {duration(stats.seconds)}", flush=True)

    question = {"max_memory": 19_700_000_000, "progress": progress}  # the rest is for Python
    count, stats = knight.measure(checked_count, (8, 8), False, **question)
    figure = f"{duration(stats.seconds)}, {stats.shards} shards, {format_bytes(stats.memory)}"
    report(f"open 8x8 = {count:,}", f"{figure} (target 1,800 s, 20 GB)", stats.seconds <= 1800)


def in_a_process(python, shape, closed, **keywords):
    """Seconds, and the most memory that the process held. Linux only."""
    script = f"""
import knight
count, stats = knight.measure(knight.count_tours, {shape}, closed={closed}, **{keywords})
assert count == {PUBLISHED[shape, closed]}
print(stats.seconds, open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
"""
    settings = os.environ | ({} if python == sys.executable else {"PYTHONPATH": ""})
    seconds, kilobytes = subprocess.check_output([python, "-c", script], env=settings).split()
    return float(seconds), 1024 * int(kilobytes)


def against_release():
    pythons = sys.executable, os.environ["BASELINE"]
    for work, shape, closed, rounds in (
        ("open 7x7", (7, 7), False, 3),
        ("closed 8x8", (8, 8), True, 1),
    ):
        runs = [[in_a_process(python, shape, closed) for python in pythons] for _ in range(rounds)]
        (ours, memory), (theirs, their_memory) = map(min, zip(*runs, strict=True))
        report_speedup(work, ours, theirs, 2.5)
        figure = f"{format_bytes(memory)} against {format_bytes(their_memory)} (target no more)"
        report(f"{work}, memory", figure, memory <= their_memory)
        if not closed:
            limited, _ = in_a_process(sys.executable, shape, closed, max_memory=10**8)
            report_within(
                f"{work} in 100 MB, against the release with no limit", limited, theirs, 10
            )


if __name__ == "__main__":
    usual = [against_graphillion, against_dynaham, strips, king, many_threads, listing, published]
    by_name = {
        part.__name__: part for part in (*usual, stretch, closed_8x9, open_8x8, against_release)
    }
    for part in [by_name[name] for name in sys.argv[1:]] or usual:
        part()
