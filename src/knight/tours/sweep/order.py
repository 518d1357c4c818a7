"""The order in which to sweep the squares. It changes the time of a sweep, and never the count.

The time is exponential in the width of the frontier. Whole lines suit rectangles. Rings, crosses
and rooms are best swept one arm at a time, which a greedy choice finds. If a small board will take
long, a beam search finds a still better order: it begins in lines, and then closes in on the last
squares from all sides.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from heapq import nsmallest
from math import exp, inf, log
from typing import NamedTuple

from knight.board import hole_count, is_free
from knight.leaper import KNIGHT
from knight.tours.problem import Problem

MAX_SLOTS = 32  # a pattern is one word, with two bits for each frontier square
MAX_AHEAD = 20  # neighbours that a square may have among later ones: its choices must fit a byte
MAX_SQUARES = 100_000  # counts get more digits as the board grows, so the time becomes quadratic
_NARROW_SLOTS = 16  # the kernel keeps the pairing of this many squares in one word
_WIDE_PENALTY = 2.5  # how much slower it is with more
_FREE_END_PENALTY = 4.0  # an end that may be anywhere multiplies the states
_GREEDY_COST = 500_000  # per square: a sweep cheaper than this is not worth planning further
_PATIENCE = 0.02  # the greedy order's preference for a square, for each step it has waited
_POLL_SQUARES = 64

_BEAM_SQUARES = 100  # the search takes time for every pair of squares, times the beam's width
_BEAM_WIDTHS = range(4, 41)
_COST_PER_TRY = 4000  # this keeps the search under a tenth of the sweep's time
_LONG_SWEEP_MATES = 2.0  # a long sweep has more pairings for each pattern than a short one
_STEPS_TO_COME = 3  # an opening is judged as if this many more steps cost as much as its last

Neighbours = Callable[[int], Sequence[int]]


class Order(NamedTuple):
    squares: list[int]
    slots: int
    """The most squares on the frontier at once."""
    cost: float
    """An estimate of the states, summed over the steps. It is far too high if tours are few."""
    peak: int = 0
    """An estimate of the step with the most states."""


class Frontier:
    """The squares not yet swept that have a swept neighbour; `behind` says how many each has."""

    def __init__(self, neighbours: Neighbours) -> None:
        self.neighbours = neighbours
        self.swept: set[int] = set()
        self.behind: dict[int, int] = {}

    def ahead(self, square: int) -> list[int]:
        """Return the square's neighbours that are not yet swept."""
        return [other for other in self.neighbours(square) if other not in self.swept]

    def sweep(self, square: int) -> None:
        self.swept.add(square)
        self.behind.pop(square, None)
        for other in self.ahead(square):
            self.behind[other] = self.behind.get(other, 0) + 1

    def growth(self, square: int) -> float:
        """Return the logarithm of the factor by which sweeping `square` multiplies the states."""
        growth = -freedom(self.behind.get(square, 0), len(self.neighbours(square)))
        for other in self.ahead(square):
            behind, degree = self.behind.get(other, 0), len(self.neighbours(other))
            growth += freedom(behind + 1, degree) - freedom(behind, degree)
        return growth


@cache
def freedom(behind: int, degree: int, mates: float = 1.4) -> float:
    """Return the logarithm of the factor by which one frontier square multiplies the states.

    The square has `degree` neighbours, of which `behind` are swept. It may have 0, 1 or 2 edges.
    With 1 it ends a path, whose other end can vary too, so that case counts `mates` times.
    """
    ahead = degree - behind
    return log((ahead >= 2) + mates * (behind >= 1 and ahead >= 1) + (behind >= 2) or 1)


def best_order(problem: Problem, most_cost: float = inf) -> Order | None:
    """Return the cheapest of a few orders, or None if all are too long, too wide or too costly."""
    size = problem.board.size
    if size > MAX_SQUARES:
        return None
    best = Order([], 0, most_cost)
    for lines in _line_orders(problem):
        best = _cheaper(best, lines, problem)
    for lines in _line_orders(problem):
        if not best.squares or best.cost > _GREEDY_COST * size * _end_penalty(problem):
            frontier = Frontier(problem.graph.neighbours)
            best = _cheaper(best, _greedy_order(frontier, next(lines)), problem, frontier)
    return best if best.squares else None


def _end_penalty(problem: Problem) -> float:
    return 1.0 if problem.closed else _FREE_END_PENALTY ** (2 - len(problem.given_ends))


def _cheaper(
    best: Order, squares: Iterable[int], problem: Problem, frontier: Frontier | None = None
) -> Order:
    """Return `squares` as an Order if that fits the kernel and beats `best`; otherwise `best`.

    Squares are read only while that is possible, so a board that is too wide is refused at once.
    """
    frontier = frontier or Frontier(problem.graph.neighbours)
    order, penalty = [], _end_penalty(problem)
    slots, peak = 0, (0.0, 0)
    states = size = cost = 0.0
    for square in squares:
        size += frontier.growth(square)
        states += exp(size)
        if len(frontier.ahead(square)) > MAX_AHEAD:
            return best
        frontier.sweep(square)
        order.append(square)
        slots, peak = max(slots, len(frontier.behind)), max(peak, (size, len(order)))
        cost = states * penalty * (_WIDE_PENALTY if slots > _NARROW_SLOTS else 1)
        if slots + (not problem.closed) > MAX_SLOTS or cost >= best.cost:  # ends take one slot
            return best
        if len(order) % _POLL_SQUARES == 0:
            problem.meter.poll()
    return Order(order, slots, cost, peak[1]) if len(order) == problem.board.size else best


def _line_orders(problem: Problem) -> Iterator[Iterator[int]]:
    """Yield the orders that go column by column and row by row, from either side."""
    board = problem.board
    cols, rows = range(board.cols), range(0, board.rows * board.cols, board.cols)
    for lines, across in (cols, rows), (rows, cols):
        # The knight's frontier is one square smaller if each line goes out along its even squares
        # and back along its odd ones. For a piece such as the king, straight along is better.
        ways = [(across[::2], across[1::2][::-1]), (across,)]
        for runs in ways[:1] if problem.graph.legs is KNIGHT else ways:
            yield _line_order(problem, lines, runs)
            if hole_count(board):
                yield _line_order(problem, lines[::-1], runs)


def _line_order(problem: Problem, lines: range, runs: Sequence[range]) -> Iterator[int]:
    board = problem.board
    for line in lines:
        problem.meter.poll()
        for run in runs:
            yield from (line + offset for offset in run if is_free(board, line + offset))


def _greedy_order(frontier: Frontier, first: int) -> Iterator[int]:
    """Always yield the nearby square that adds the fewest states. The caller must sweep it."""
    waiting = {first: 0}
    while waiting:
        square = min(waiting, key=lambda near: frontier.growth(near) + _PATIENCE * waiting[near])
        del waiting[square]
        yield square
        for neighbour in frontier.ahead(square):
            for near in neighbour, *frontier.ahead(neighbour):
                waiting.setdefault(near, len(frontier.swept))


class _Opening(NamedTuple):
    """The first squares of an order, during the beam search."""

    cost: float
    size: float
    """The logarithm of the number of states after these squares."""
    squares: tuple[int, ...]
    near: int
    """A bit for each of their neighbours. Bit k stands for square k of the order being refined."""

    def outlook(self) -> float:
        return self.cost + _STEPS_TO_COME * exp(self.size)


def beam_width(problem: Problem, order: Order) -> int:
    """Return how many openings `refined` should keep at each step, or 0 if it would not pay."""
    size = len(order.squares)
    width = min(int(order.cost / _end_penalty(problem) / size**2 / _COST_PER_TRY), _BEAM_WIDTHS[-1])
    return width if size <= _BEAM_SQUARES and width in _BEAM_WIDTHS else 0


def refined(problem: Problem, order: Order, width: int, kept: int) -> Order:
    """Return a cheaper order that is no wider, if a beam search finds one; otherwise `order`.

    The first `kept` squares may change places only with each other.
    """
    squares, neighbours = order.squares, problem.graph.neighbours
    around = [[squares.index(other) for other in neighbours(square)] for square in squares]
    masks = [sum(1 << other for other in others) for others in around]
    sizes = [
        [freedom(behind, degree, _LONG_SWEEP_MATES) for behind in range(degree + 1)]
        for degree in map(len, around)
    ]
    beam = {0: _Opening(0, 0, (), 0)}  # the key has a bit for each swept square
    for step in range(len(squares)):
        problem.meter.poll()
        longer: dict[int, _Opening] = {}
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
                    longer[after] = _Opening(cost, size, (*opening.squares, square), near)
        beam = dict(nsmallest(width, longer.items(), key=lambda item: item[1].outlook()))
    for opening in beam.values():  # one is left, or none if all grew too wide
        order = _cheaper(order, opening.squares, problem)
    return order
