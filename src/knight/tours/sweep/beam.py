"""A better order for a small board whose sweep will be long, by beam search.

Such orders begin in lines, but finish by closing in on the last squares from all sides.
"""

from heapq import nsmallest
from math import exp
from typing import NamedTuple

from knight.runtime.meter import Meter
from knight.tours.problem import Problem
from knight.tours.sweep.order import Order, end_penalty, freedom, improved
from knight.tours.sweep.symmetry import best_fold

_MAX_SQUARES = 100  # the time is their square, times the beam's width
_WIDTHS = range(4, 41)
_COST_PER_TRY = 4000  # so the search takes under a tenth of the sweep's time
_MATES = 2.0  # a long sweep has more pairings for each pattern than a usual one
_STEPS_TO_COME = 3  # as costly as the last, in judging an opening


class Opening(NamedTuple):
    cost: float
    size: float
    """The logarithm of the states after it."""
    squares: tuple[int, ...]
    near: int
    """A bit for each square next to one of those, as numbered by the order that is refined."""


def refined(problem: Problem, order: Order, meter: Meter) -> Order:
    """That order, or a cheaper one that is no wider."""
    squares, neighbours = order.squares, problem.graph.neighbours
    width = min(
        int(order.cost / end_penalty(problem) / len(squares) ** 2 / _COST_PER_TRY), _WIDTHS[-1]
    )
    if len(squares) > _MAX_SQUARES or width not in _WIDTHS:
        return order
    around = [[squares.index(other) for other in neighbours(square)] for square in squares]
    masks = [sum(1 << other for other in others) for others in around]
    sizes = [[freedom(b, len(others), _MATES) for b in range(len(others) + 1)] for others in around]
    kept = fold.steps if (fold := best_fold(problem, order)) else 0  # so that it can still fold
    beam = {0: Opening(0, 0, (), 0)}  # by the set of squares swept
    for step in range(len(squares)):
        meter.poll()
        longer: dict[int, Opening] = {}
        for swept, opening in beam.items():
            for at, square in enumerate(squares[:kept] if step < kept else squares):
                after, near = swept | 1 << at, opening.near | masks[at]
                if after == swept or (near & ~after).bit_count() > order.slots:
                    continue
                size = opening.size - sizes[at][(masks[at] & swept).bit_count()]
                for other in around[at]:
                    if not swept >> other & 1:
                        behind = (masks[other] & swept).bit_count()
                        size += sizes[other][behind + 1] - sizes[other][behind]
                cost = opening.cost + exp(size)
                if after not in longer or cost < longer[after].cost:
                    longer[after] = Opening(cost, size, (*opening.squares, square), near)
        beam = dict(nsmallest(width, longer.items(), key=lambda item: _outlook(item[1])))
    for opening in beam.values():  # there is one, unless all grew too wide
        order = improved(order, opening.squares, problem, meter)
    return order


def _outlook(opening: Opening) -> float:
    return opening.cost + _STEPS_TO_COME * exp(opening.size)
