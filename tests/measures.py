"""A route's angles and crossings, from the definitions. It shares no code with the package."""

import cmath
import math
from fractions import Fraction
from itertools import combinations, pairwise


def angles_at(squares, closed):
    """Map each square that has two moves to the angle between them."""
    squares = [tuple(square) for square in squares]
    walk = [*squares, *squares[:2]] if closed else squares
    points = [complex(*square) for square in walk]
    return {
        square: round(abs(math.degrees(cmath.phase((before - here) / (after - here)))))
        for square, before, here, after in zip(
            walk[1:], points, points[1:], points[2:], strict=False
        )
    }


def _side(a, b, c):
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def _meet(one, other):
    (a, b), (c, d) = sorted(one), sorted(other)
    if _side(a, b, c) == _side(a, b, d) == 0:
        return max(a, c) < min(b, d)
    return _side(a, b, c) * _side(a, b, d) < 0 and _side(c, d, a) * _side(c, d, b) < 0


def crossings_of(squares, closed):
    squares = [tuple(square) for square in squares]
    return sum(_meet(*pair) for pair in combinations(pairwise(squares + squares[:closed]), 2))


def score(squares, goal, closed, weights=None):
    """The count that `best_tour` tries to make small or large."""
    if goal == "crossings":
        return crossings_of(squares, closed)
    named = {"turns": range(180), "acute": range(90), "obtuse": range(91, 181)}
    return sum(
        1 if weights is None else Fraction(weights[row][col])
        for (row, col), degrees in angles_at(squares, closed).items()
        if degrees in named.get(goal, [goal])
    )
