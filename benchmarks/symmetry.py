"""Symmetric tours, and counts up to symmetry.

python benchmarks/symmetry.py            the speed targets, but for the distinct tours of 8x8
python benchmarks/symmetry.py distinct   those (about a minute, and 3 GB)
python benchmarks/symmetry.py cp_sat     verdicts on random boards, judged by OR-Tools
"""

import json
import sys
from collections import Counter
from functools import partial
from itertools import product
from pathlib import Path
from time import perf_counter

import numpy as np
from harness import best_times, duration, report, report_within

import knight
from knight import Board

CASES_FILE = Path(__file__).parents[1] / "tests/data/symmetric_tours.json"
MOVES = [(a * i, b * j) for a, b in ((1, 2), (2, 1)) for i in (1, -1) for j in (1, -1)]
IMAGES = {
    "half-turn": lambda array: array[::-1, ::-1],
    "quarter-turn": np.rot90,
    "left-right": np.fliplr,
    "top-bottom": np.flipud,
    "diagonal": np.transpose,
    "antidiagonal": lambda array: array[::-1, ::-1].T,
}
NEED_A_SQUARE = "quarter-turn", "diagonal", "antidiagonal"


def settle(board, symmetry, closed, **keywords):
    """The verdict and its time. A tour is checked, and its symmetry judged here from its grid."""
    started = perf_counter()
    try:
        tour = knight.solve_tour(board, closed=closed, symmetry=symmetry, timeout=10, **keywords)
    except knight.NoTourError:
        return "refuted", perf_counter() - started
    except knight.GaveUpError:
        return "not settled", perf_counter() - started
    seconds = perf_counter() - started
    assert knight.check_tour(tour, closed=closed)
    steps = tour.grid(0)
    images = np.empty(len(tour), int)
    images[steps[steps >= 0]] = IMAGES[symmetry](steps)[steps >= 0]
    assert np.isin(abs(np.diff(images)), [1, len(tour) - 1 if closed else 1]).all()
    return "found", seconds


def report_slowest(work, results, target):
    """`results` maps each question to its verdict and its time."""
    slowest = max(results, key=lambda question: results[question][1])
    verdicts = Counter(verdict for verdict, _ in results.values())
    tally = ", ".join(f"{count} {verdict}" for verdict, count in verdicts.items())
    seconds = results[slowest][1]
    figure = f"{tally}; the slowest, {slowest}, took {duration(seconds)} (target {target} s)"
    report(work, figure, seconds <= target)


def large():
    for shape, symmetry, closed in (
        ((1000, 1000), "half-turn", True),
        ((999, 1000), "half-turn", True),
        ((999, 1000), "half-turn", False),
        ((999, 999), "half-turn", False),
        ((1002, 1002), "quarter-turn", True),
        ((999, 1002), "left-right", True),
        ((1002, 999), "top-bottom", True),
    ):
        verdict, seconds = min(settle(shape, symmetry, closed) for _ in range(3))
        work = f"{'closed' if closed else 'open'} {symmetry} {shape[0]}x{shape[1]}"
        report(work, f"{duration(seconds)} (target 0.2 s)", verdict == "found" and seconds <= 0.2)


def rectangles():
    results = {
        (rows, cols, symmetry, closed): settle((rows, cols), symmetry, closed)
        for rows, cols, symmetry, closed in product(
            range(1, 31), range(1, 31), IMAGES, (True, False)
        )
        if rows == cols or symmetry not in NEED_A_SQUARE
    }
    report_slowest("every rectangle to 30x30", results, 0.1)


def holed():
    results = {}
    for number, case in enumerate(json.loads(CASES_FILE.read_text())["cases"]):
        results[number] = settle(Board.parse("\n".join(case["board"])), case["symmetry"], True)
        assert results[number][0] == ("found" if case["tour"] else "refuted")
    report_slowest("boards with holes", results, 0.1)


def shape_of(name, side):
    down, right = abs(np.indices((side, side)) - (side - 1) / 2)
    radius = np.hypot(down, right)
    return {
        "disc": radius <= side / 2,
        "ring": (radius <= side / 2) & (radius >= side / 4),
        "thin ring": (radius <= side / 2) & (radius >= side / 2 - 5),
        "cross": np.minimum(down, right) <= side / 6,
        "thin cross": np.minimum(down, right) <= 3,
    }[name]


def with_holes(free, symmetry, share, rng):
    """Add symmetric holes. Then block dead ends and even out the colours, which are easy proofs."""
    free = free & (rng.random(free.shape) >= share / (4 if symmetry == "quarter-turn" else 2))
    sign = 1 - np.indices(free.shape).sum(axis=0) % 2 * 2
    while True:
        for _ in range(3):
            free = free & IMAGES[symmetry](free)
        padded = np.pad(free, 2).astype(int)
        degree = sum(np.roll(padded, move, (0, 1)) for move in MOVES)[2:-2, 2:-2]
        if (free & (degree < 2)).any():
            free = free & (degree >= 2)
        elif abs(surplus := sign[free].sum()) > 1:
            free[tuple(rng.choice(np.argwhere(free & (sign * surplus > 0))))] = False
        else:
            return free


def shapes():
    rng, results = np.random.default_rng(0), {}
    names = "disc", "ring", "thin ring", "cross", "thin cross"
    for name, side, share, symmetry in product(
        names, (14, 20, 31, 50, 74, 99, 100), (0, 0.01, 0.03, 0.06), [*IMAGES][:3]
    ):
        free = with_holes(shape_of(name, side), symmetry, share, rng)
        for closed in (True, False) if free.any() else ():
            question = name, side, share, symmetry, closed
            results[question] = settle(Board.from_mask(free), symmetry, closed)
    report_slowest("discs, rings and crosses", results, 1)
    return results


def counts():
    for side, symmetry, published in (8, "half-turn", 2_432_932), (10, "quarter-turn", 831_804):
        count = partial(knight.count_tours, side, closed=True, symmetry=symmetry)
        assert count() == published
        (seconds,) = best_times(count, rounds=2)
        report(
            f"counting {symmetry} {side}x{side}", f"{duration(seconds)} (target 3 s)", seconds <= 3
        )


def distinct():
    def count(published, **keywords):
        assert knight.count_tours(8, closed=True, **keywords) == published

    classes = partial(count, 1_658_420_855_433, distinct=True)
    times = best_times(classes, partial(count, 13_267_364_410_532), rounds=1)
    report_within("distinct closed tours of 8x8", *times, 1.25)


def cp_sat_verdict(free, symmetry, closed):
    """A circuit through every square, and for an open tour through one more node."""
    from ortools.sat.python import cp_model

    numbers = np.where(free, free.cumsum().reshape(free.shape), 0)
    image = dict(zip(numbers[free].tolist(), IMAGES[symmetry](numbers)[free].tolist(), strict=True))
    padded, model, arcs = np.pad(numbers, 2), cp_model.CpModel(), {}
    for move in MOVES:
        for arc in zip(numbers.flat, np.roll(padded, move, (0, 1))[2:-2, 2:-2].flat, strict=True):
            if all(arc):
                arcs[int(arc[0]), int(arc[1])] = model.new_bool_var("")
    if {square for square, _ in arcs} != {*image}:
        return "refuted"
    for a, b in arcs:
        model.add(arcs[a, b] + arcs[b, a] == arcs[image[a], image[b]] + arcs[image[b], image[a]])
    for square in () if closed else image:
        arcs |= {(0, square): model.new_bool_var(""), (square, 0): model.new_bool_var("")}
    model.add_circuit([(a - closed, b - closed, used) for (a, b), used in arcs.items()])
    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds, solver.parameters.num_workers = 2, 1
    verdicts = {cp_model.OPTIMAL: "found", cp_model.INFEASIBLE: "refuted"}
    return verdicts.get(solver.solve(model), "not settled")


def cp_sat(boards=300):
    rng, verdicts = np.random.default_rng(1), Counter()
    while verdicts.total() < boards:
        symmetry, closed = rng.choice([*IMAGES]).item(), bool(rng.integers(2))
        rows, cols = rng.integers(4, 10, 2)
        free = np.ones((rows, rows if symmetry in NEED_A_SQUARE else cols), bool)
        numbers = np.arange(free.size).reshape(free.shape)
        free &= (IMAGES[symmetry](numbers) != numbers) | (rng.random(free.shape) < 0.25)
        free = with_holes(free, symmetry, rng.choice([0.05, 0.15, 0.3]), rng)
        if free.sum() > 4:
            ours, _ = settle(Board.from_mask(free), symmetry, closed)
            verdicts[ours, cp_sat_verdict(free, symmetry, closed)] += 1
    agree = all(theirs in (ours, "not settled") for ours, theirs in verdicts)
    report("our verdict and CP-SAT's", dict(verdicts), agree)


if __name__ == "__main__":
    usual = [large, rectangles, holed, shapes, counts]
    by_name = {part.__name__: part for part in (*usual, distinct, cp_sat)}
    for part in [by_name[name] for name in sys.argv[1:]] or usual:
        part()
