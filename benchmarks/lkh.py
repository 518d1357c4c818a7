"""Closed tours of 30x30 with holes, against LKH 3: python benchmarks/lkh.py PATH/TO/LKH

LKH is a program, so it is timed from outside. So that starting a process is not held against it,
its time on a graph of three nodes is taken off. Reading the graph and writing the tour stay in,
as making a Board and a Tour do on our side. Listing the moves for its file is not timed.

LKH gets the best of three runs. We get one, because a second would find the board's moves kept.
"""

import subprocess
import sys
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import numpy as np
from boards import balanced_holes
from harness import best_times, duration

from knight import Board, solve_tour

SEEDS = range(101)
SETTINGS = """
MOVE_TYPE = 3
MAX_CANDIDATES = 0
SUBGRADIENT = NO
RUNS = 1
OPTIMUM = 0
TRACE_LEVEL = 0
"""


def is_move(first, second):
    return np.abs(first - second).prod(axis=-1) == 2


def lkh_call(program, stem, edges):
    """Write a Hamiltonian cycle problem, and return the call that solves it into STEM.tour."""
    lines = [f"{tail} {head}" for tail, head in edges + 1]
    header = f"TYPE: HCP\nDIMENSION: {edges.max() + 1}\nEDGE_DATA_FORMAT: EDGE_LIST"
    Path(f"{stem}.hcp").write_text("\n".join([header, "EDGE_DATA_SECTION", *lines, "-1\nEOF\n"]))
    Path(f"{stem}.par").write_text(f"PROBLEM_FILE = {stem}.hcp\nTOUR_FILE = {stem}.tour{SETTINGS}")
    return partial(subprocess.run, [program, f"{stem}.par"], stdout=subprocess.DEVNULL, check=True)


def assert_closed_tour(tour, squares):
    assert sorted(tour.tolist()) == squares.tolist(), "not every square once"
    assert is_move(tour, np.roll(tour, 1, axis=0)).all(), "a step that is no knight's move"


def our_time(mask):
    started = perf_counter()
    tour = solve_tour(Board.from_mask(mask), closed=True)
    seconds = perf_counter() - started
    assert_closed_tour(np.asarray(tour), np.argwhere(mask))
    return seconds


def lkh_times(program, folder, mask):
    """On the board, and with nothing to do."""
    squares = np.argwhere(mask)
    edges = np.argwhere(np.triu(is_move(squares[:, None], squares)))
    solve = lkh_call(program, folder / "board", edges)
    idle = lkh_call(program, folder / "idle", np.array([[0, 1], [1, 2], [0, 2]]))
    times = best_times(solve, idle, rounds=3)
    nodes = (folder / "board.tour").read_text().split("TOUR_SECTION")[1].split()[:-2]
    assert_closed_tour(squares[np.array(nodes, dtype=int) - 1], squares)
    return times


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    masks = [balanced_holes(30, 0.02, seed) for seed in SEEDS]
    ours = median(map(our_time, masks))
    with TemporaryDirectory() as folder:
        rows = [lkh_times(sys.argv[1], Path(folder), mask) for mask in masks]
    whole, idle = np.median(rows, axis=0)
    print(f"LKH's whole process: {duration(whole)}, of which {duration(idle)} is taken off")
    print(
        f"closed 30x30, 2% holes, the median of {len(masks)} boards: {duration(ours)} against "
        f"{duration(whole - idle)}, {(whole - idle) / ours:.0f}x as fast"
    )
