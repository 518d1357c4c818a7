"""The order in which to sweep the squares. The cost is exponential in the frontier's width.

Whole lines suit rectangles. Rings, crosses and rooms want one arm at a time, which a greedy
choice finds. The order changes only the time, never the count.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from math import exp, inf, log
from typing import NamedTuple

from knight.board import Board, hole_count, is_free
from knight.runtime.meter import Meter
from knight.tours.problem import Problem

MAX_SLOTS = 32  # two bits each, in one word
MAX_SQUARES = 100_000  # counts grow with the board, so in the end the time is quadratic
_NARROW_SLOTS = 16  # the kernel keeps the pairing of this many in one word
_WIDE_PENALTY = 2.5
_FREE_END_PENALTY = 4.0  # an end that may be anywhere multiplies the states
_GREEDY_COST = 500_000  # per square: a sweep cheaper than this is not worth planning further
_PATIENCE = 0.02  # the greedy order's preference for a square, for each step it has waited
_POLL_SQUARES = 64

Neighbours = Callable[[int], Sequence[int]]


class Order(NamedTuple):
    squares: list[int]
    slots: int
    """The most squares on the frontier at once."""
    cost: float
    """Roughly the states summed over the steps. On a board with few tours, far too many."""
    peak: int = 0
    """Roughly the step with the most states."""


class Frontier:
    """The squares not yet swept that have a swept neighbour; `behind` says how many each has."""

    def __init__(self, neighbours: Neighbours) -> None:
        self.neighbours = neighbours
        self.swept: set[int] = set()
        self.behind: dict[int, int] = {}

    def ahead(self, square: int) -> list[int]:
        return [other for other in self.neighbours(square) if other not in self.swept]

    def sweep(self, square: int) -> None:
        self.swept.add(square)
        self.behind.pop(square, None)
        for other in self.ahead(square):
            self.behind[other] = self.behind.get(other, 0) + 1

    def growth(self, square: int) -> float:
        """The logarithm of the factor by which sweeping `square` would multiply the states."""
        growth = -freedom(self.behind.get(square, 0), len(self.neighbours(square)))
        for other in self.ahead(square):
            behind, degree = self.behind.get(other, 0), len(self.neighbours(other))
            growth += freedom(behind + 1, degree) - freedom(behind, degree)
        return growth


@cache
def freedom(behind: int, degree: int, mates: float = 1.4) -> float:
    """A frontier square has 0, 1 or 2 edges. With 1 it also has a mate, so that weighs more."""
    ahead = degree - behind
    return log((ahead >= 2) + mates * (behind >= 1 and ahead >= 1) + (behind >= 2) or 1)


def best_order(problem: Problem, meter: Meter, most_cost: float = inf) -> Order | None:
    """The cheapest of a few orders; None if the board is too large, or each too wide or costly."""
    board = problem.board
    if board.size > MAX_SQUARES:
        return None
    neighbours = problem.graph.neighbours  # on demand, so a board too wide is refused after a few
    best = Order([], 0, most_cost)
    for lines in _line_orders(board, meter):
        best = improved(best, lines, problem, meter)
    for lines in _line_orders(board, meter):
        if not best.squares or best.cost > _GREEDY_COST * board.size * end_penalty(problem):
            frontier = Frontier(neighbours)
            best = improved(best, _greedy_order(frontier, next(lines)), problem, meter, frontier)
    return best if best.squares else None


def end_penalty(problem: Problem) -> float:
    return 1.0 if problem.closed else _FREE_END_PENALTY ** (2 - len(problem.given_ends))


def improved(
    best: Order,
    squares: Iterable[int],
    problem: Problem,
    meter: Meter,
    frontier: Frontier | None = None,
) -> Order:
    """The order of `squares` if it fits and beats `best`. It is abandoned as soon as it cannot."""
    frontier = frontier or Frontier(problem.graph.neighbours)
    order, penalty = [], end_penalty(problem)
    slots, peak = 0, (0.0, 0)
    states = size = cost = 0.0
    for square in squares:
        size += frontier.growth(square)
        states += exp(size)
        frontier.sweep(square)
        order.append(square)
        slots, peak = max(slots, len(frontier.behind)), max(peak, (size, len(order)))
        cost = states * penalty * (_WIDE_PENALTY if slots > _NARROW_SLOTS else 1)
        if slots + (not problem.closed) > MAX_SLOTS or cost >= best.cost:  # one is for the ends
            return best
        if len(order) % _POLL_SQUARES == 0:
            meter.poll()
    return Order(order, slots, cost, peak[1]) if len(order) == problem.board.size else best


def _line_orders(board: Board, meter: Meter) -> Iterator[Iterator[int]]:
    """Column by column and row by row, from either side."""
    cols, rows = range(board.cols), range(0, board.rows * board.cols, board.cols)
    for lines, across in (cols, rows), (rows, cols):
        yield _line_order(board, lines, across, meter)
        if hole_count(board):
            yield _line_order(board, lines[::-1], across, meter)


def _line_order(board: Board, lines: range, across: range, meter: Meter) -> Iterator[int]:
    """Even squares out and odd ones back: that keeps the knight's frontier one square smaller."""
    for line in lines:
        meter.poll()
        for half in across[::2], across[1::2][::-1]:
            yield from (line + offset for offset in half if is_free(board, line + offset))


def _greedy_order(frontier: Frontier, first: int) -> Iterator[int]:
    """Always the nearby square that adds the fewest states. The caller sweeps each in its turn."""
    waiting = {first: 0}
    while waiting:
        square = min(waiting, key=lambda near: frontier.growth(near) + _PATIENCE * waiting[near])
        del waiting[square]
        yield square
        for neighbour in frontier.ahead(square):
            for near in neighbour, *frontier.ahead(neighbour):
                waiting.setdefault(near, len(frontier.swept))
