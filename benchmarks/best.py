"""`best_tour` against published results, and the time of `geometry`.

Each search gets a part of the time that its target allows. With --full it gets all of it.
--picture FILE saves the tour that shows a silhouette.
"""

import argparse
from time import perf_counter

import numpy as np
from harness import best_times, duration, report
from matplotlib.path import Path
from matplotlib.textpath import TextPath

import knight

# The least and the most among closed tours of 8x8: Knuth, TAOCP, pre-fascicle 8a.
EXTREMES = {
    37: (4, 29),
    53: (0, 30),
    90: (2, 39),
    127: (0, 33),
    143: (0, 25),
    180: (0, 19),
    "acute": (4, 42),
    "obtuse": (4, 47),
    "crossings": (69, 126),
}
# For each side, the most turns and the most seconds.
TURNS = {10: (62, 10), 12: (77, 10), 14: (92, 10), 16: (108, 10)}
TURNS |= {side: (8 * side - 10, 30) for side in range(18, 31, 2)} | {100: (999, 30)}


def timed(*args, **keywords):
    started = perf_counter()
    tour = knight.best_tour(*args, closed=True, **keywords)
    return tour, perf_counter() - started


def count(geometry, goal):
    if goal == "crossings":
        return geometry.crossings
    wanted = {"acute": range(90), "obtuse": range(91, 181)}.get(goal, [goal])
    return sum(squares for angle, squares in geometry.angles.items() if angle in wanted)


def extremes():
    for goal, values in EXTREMES.items():
        for keyword, value in zip(("minimize", "maximize"), values, strict=True):
            tour, seconds = timed(8, **{keyword: goal})
            found = count(tour.geometry(), goal)
            figure = f"{found} in {duration(seconds)} (target {value} in 1 s)"
            report(f"8x8, {keyword} {goal}", figure, found == value and seconds <= 1)


def fewest_turns(full):
    for side, (most, allowed) in TURNS.items():
        tour, seconds = timed(side, minimize="turns", seconds=0.98 * allowed if full else 5)
        turns = tour.geometry().turns
        figure = f"{turns} in {duration(seconds)} (target at most {most} in {allowed} s)"
        report(f"{side}x{side}, fewest turns", figure, turns <= most and seconds <= allowed)


def horse(side):
    """A mask of the chess knight in Matplotlib's font."""
    outlines = TextPath((0, 0), "\N{BLACK CHESS KNIGHT}").to_polygons()
    low, high = np.vstack(outlines).min(0), np.vstack(outlines).max(0)
    down, right = (np.mgrid[:side, :side].reshape(2, -1) - side / 2) / (0.84 * side)
    points = np.c_[right, -down] * max(high - low) + (low + high) / 2
    return sum(Path(line).contains_points(points) for line in outlines).reshape(side, side) % 2 == 1


def silhouette(file):
    inside = horse(100)
    tour, seconds = timed(100, maximize="turns", weights=np.where(inside, 1, -1))
    squares = np.asarray(tour)
    turns = (np.roll(squares, 1, 0) + np.roll(squares, -1, 0) != 2 * squares).any(1)
    dark = inside[tuple(squares.T)]
    within, around = turns[dark].mean(), turns[~dark].mean()
    figure = f"turns on {within:.0%} of the shape and {around:.0%} of the rest"
    figure += f", in {duration(seconds)} (target a difference of 50 points, in 10 s)"
    report("100x100, a silhouette", figure, within - around >= 0.5 and seconds <= 10)
    if file:
        tour.save(file, style="line", color="black", width="12%")


def geometry():
    small, large = (knight.solve_tour(side, closed=True) for side in (250, 1000))
    quick, slow = best_times(small.geometry, large.geometry, rounds=1)
    figure = f"{duration(slow)}, {slow / quick:.0f}x the time for 16x the squares (target 32x)"
    report("geometry of 1000x1000", figure, slow / quick <= 32)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--full", action="store_true")
    parser.add_argument("--picture", metavar="FILE")
    options = parser.parse_args()
    extremes()
    fewest_turns(options.full)
    silhouette(options.picture)
    geometry()
