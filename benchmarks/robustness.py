"""How promptly every search can be stopped, and how well searches share the processor.

python benchmarks/robustness.py [stopping | threads] [SIDE [WORDS IN A WORKLOAD'S NAME]]
"""

import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import suppress
from functools import cache, partial
from itertools import pairwise
from pathlib import Path
from time import perf_counter

from harness import best_times, duration, report

import knight

sys.path.append(str(Path(__file__).parents[1] / "tests"))
import workloads

LONGEST_GAP = 0.05
LONGEST_RUN = 1.5


def longest_gap(call):
    """(gap, its start, total), in seconds. A limit or Ctrl-C takes effect where `progress` runs."""
    moments = [perf_counter()]
    with suppress(knight.KnightError):
        call(timeout=LONGEST_RUN, progress=lambda stats: moments.append(perf_counter()))
    moments.append(perf_counter())
    gap, start = max((later - earlier, earlier) for earlier, later in pairwise(moments))
    return gap, start - moments[0], moments[-1] - moments[0]


def stopping(side=1000, words=""):
    calls = workloads.finite(int(side))
    calls |= {f"endless: {name}": call for name, call in workloads.endless().items()}
    for name, call in calls.items():
        if words in name:
            gap, start, total = longest_gap(call)
            if gap > LONGEST_GAP:  # the system may have paused us: a real gap comes again
                gap, start, total = min((gap, start, total), longest_gap(call))
            figure = f"{duration(gap)} without a poll, at {start:.2f} s of {total:.2f} s"
            report(name, f"{figure} (target {duration(LONGEST_GAP)})", gap <= LONGEST_GAP)


@cache
def threaded_calls():
    board, maze = workloads.holed(300), workloads.walled(1500, 4)
    return {
        "plain-dfs": partial(knight.solve_tour, 8, "a1", algorithm="plain-dfs"),
        "dfs": partial(knight.count_tours, (6, 5), "a1", algorithm="dfs"),
        "cover": partial(knight.solve_tour, board, closed=True),
        "edges": partial(knight.count_tours, (6, 6), "a1", algorithm="edges"),
        "sweep": partial(knight.count_tours, (6, 8), closed=True, algorithm="sweep", workers=1),
        "a longer sweep": partial(knight.count_tours, (6, 7), algorithm="sweep", workers=1),
        "bfs": partial(knight.distance_map, maze, (0, 0), algorithm="bfs"),
        "flood": partial(knight.distance_map, maze, (0, 0), algorithm="flood"),
        "astar": partial(knight.distance, maze, (600, 1200), (900, 1200), algorithm="astar"),
    }


def repeat(name, times):
    for _ in range(times):
        threaded_calls()[name]()


def run_twice(pool, *job):
    for future in [pool.submit(repeat, *job) for _ in range(2)]:
        future.result()


def threads():
    """Two processes share no lock, so they show the most that this machine's cores can give."""
    with ProcessPoolExecutor(2) as apart:
        run_twice(apart, "dfs", 1)  # start them before there are threads
        with ThreadPoolExecutor(1) as one, ThreadPoolExecutor(2) as two:
            for name, call in threaded_calls().items():
                job = name, 1 + int(0.15 / best_times(call, rounds=2)[0])
                runs = (partial(run_twice, pool, *job) for pool in (one, two, apart))
                alone, threaded, separate = best_times(*runs, rounds=9)
                figure = (
                    f"{alone / threaded:.2f}x (target 1.7x); two processes {alone / separate:.2f}x"
                )
                report(f"{name}, two threads against one", figure, alone / threaded >= 1.7)


if __name__ == "__main__":
    parts = {"stopping": stopping, "threads": threads}
    for part in sys.argv[1:2] or parts:
        parts[part](*sys.argv[2:])
