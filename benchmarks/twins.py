"""Backtracking in Cython against its Python twin, and the cost of a whole call on 8x8.

    python benchmarks/twins.py
    BASELINE=venv/bin/python python benchmarks/twins.py

With BASELINE, a Python that has release 1.1.0, the calls are also checked against that release.
"""

import os
import subprocess
import sys
from functools import partial
from statistics import median

from harness import best_times, duration, report_speedup, report_within

import knight


def counting():
    for board, algorithm in (((5, 5), "plain-dfs"), ((6, 5), "dfs")):
        count = partial(knight.count_tours, board, (0, 0), algorithm=algorithm)
        times = best_times(partial(count, backend="cython"), partial(count, backend="python"))
        report_speedup(f"count {board} from a corner, {algorithm}", *times, 40)


PYTHONS = [sys.executable, *filter(None, [os.environ.get("BASELINE")])]
SOLVE = 'knight.solve_tour(8, "a1")'
HOLED = 'holed = knight.Board(8, blocked=["a1", "h1"])'

# Each has what the process does before, and how many times as fast as the release it should be.
FIRST_CALLS = {
    "import knight": ("", 1),
    SOLVE: ("import knight", 3),
    'knight.solve_tour(9, "a1")': (f"import knight; {SOLVE}", 3),
    'knight.solve_tour(holed, "c1")': (f"import knight; {SOLVE}; {HOLED}", 3),
}
FIRST_PATHS = {
    'knight.shortest_path(8, "a1", "h8")': "import knight",
    'knight.distance(8, "a1", "h8")': "import knight",
    'knight.distance_map(8, "a1")': "import numpy, knight",
}
REPEATED_CALLS = [
    "knight.solve_tour(8, at)",
    "knight.solve_tour(8)",
    "knight.solve_tour((8, 8), at)",
    "knight.solve_tour(board, at)",
    "knight.solve_tour(8, at, timeout=1)",
    'knight.solve_tour(8, at, algorithm="dfs", backend="cython")',
    "knight.solve_tour(8, at, closed=True)",
    "knight.solve_tour(8, at, end=(7 - at[0], at[1]))",
    "knight.solve_tour(8, at, seed=at[1])",
    "knight.solve_tour(holed, (at[0] % 7, at[1]))",
    "knight.shortest_path(8, at, (7, 7))",
    'knight.shortest_path(8, at, (7, 7), algorithm="bfs")',
    "knight.distance(8, at, (7, 7))",
]
LEAN = "lean_warnsdorff(8, 8, *at)"

ONCE = """
from time import perf_counter
{before}
started = perf_counter()
{call}
print(perf_counter() - started)
"""
REPEATEDLY = f"""
import knight
from harness import best_times, lean_warnsdorff
starts, board = [divmod(index, 8) for index in range(64)], knight.Board(8)
{HOLED}
print(best_times(lambda: [{{call}} for at in starts], rounds=50)[0] / 64)
"""


def in_new_processes(program, rounds, summary):
    """The time that the program prints under each Python. They take turns."""
    run = partial(subprocess.check_output, cwd=os.path.dirname(os.path.abspath(__file__)))
    times = [[float(run([python, "-c", program])) for python in PYTHONS] for _ in range(rounds)]
    return [summary(each) for each in zip(*times, strict=True)]


def first_time(call, before):
    return in_new_processes(ONCE.format(before=before, call=call), 21, median)


def first_calls():
    lean, *_ = first_time(LEAN, "from harness import lean_warnsdorff; at = 7, 0")
    print(f"        first lean Warnsdorff: {duration(lean)}")
    ours = {}
    for call, (before, target) in FIRST_CALLS.items():
        ours[call], *release = first_time(call, before)
        if release:
            report_speedup(f"first {call}", ours[call], *release, target)
        else:
            print(f"        first {call}: {duration(ours[call])}")
    for call, before in FIRST_PATHS.items():
        time, *_ = first_time(call, before)
        report_within(f"first {call}, against the first tour", time, ours[SOLVE], 1)


def repeated_calls():
    for call in LEAN, *REPEATED_CALLS:
        ours, *release = in_new_processes(REPEATEDLY.format(call=call), 3, min)
        if release and call != LEAN:
            report_within(f"repeated {call}", ours, *release, 1.2)
        else:
            print(f"        repeated {call}: {duration(ours)}")


def comparisons():
    for function, squares, target in (
        (knight.solve_tour, ["a1"], 25),
        (knight.shortest_path, [(3, 4), (7, 7)], 10),
    ):
        runs = [knight.compare(function, 8, *squares) for _ in range(15)]
        middle = sorted(runs, key=lambda run: run.speedup)[7]
        times = (row.seconds for row in middle.rows)
        report_speedup(f"compare({function.__name__}, ...), median of 15", *times, target)


if __name__ == "__main__":
    counting()
    first_calls()
    repeated_calls()
    comparisons()
