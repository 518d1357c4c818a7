"""The knight's paths and distances on a plain board, by the formula.

A long trip on a plain board needs no search. Turn it so that it goes x along and y across, with
x >= y >= 0. Repeat the move (2, 1) until what is left lies on the axis or the diagonal, then
zigzag along that line. Each of these moves lowers the formula by exactly 1, and stays between the
two ends (or one line to the side). The last few moves, where the exceptions live, are found by
trying each neighbour against the formula.
"""

from collections.abc import Callable
from functools import partial

from knight.errors import Proof
from knight.leaper import KNIGHT, Leaper, move_orders, offsets
from knight.paths.problem import MAX_COORDINATE, Trip, leave_the_kernel
from knight.paths.reasons import stranded
from knight.pure import formula
from knight.pure.formula import NEAR, UNREACHABLE, Point
from knight.route.storage import Runs
from knight.runtime.backend import core
from knight.runtime.meter import Meter

_SHORT_TRIP = NEAR + 4  # squares along; up to this, it is quicker to go move by move
_STRAY = 16  # how far beyond its ends the planning of a path may look
_ORDERS = b"".join(move_orders(KNIGHT))

Measure = Callable[[Point, Point], int]  # the formula, on one board and one backend


def measure_for(trip: Trip, meter: Meter) -> Measure:
    """The knight's distance between squares of the trip's board, as if none were blocked."""
    function = core.formula_distance if _is_compiled(trip, meter) else formula.distance
    return partial(function, trip.graph.shape)


def _is_compiled(trip: Trip, meter: Meter) -> bool:
    graph = trip.graph
    if (
        graph.small
        or max(graph.shape or [abs(at) + _STRAY for at in trip.start + trip.end]) <= MAX_COORDINATE
    ):
        return trip.method.compiled
    leave_the_kernel(trip.method, "sides and coordinates", MAX_COORDINATE, meter)
    return False


def find_length(trip: Trip, meter: Meter) -> int | Proof:
    length = measure_for(trip, meter)(trip.start, trip.end)
    return _refute(trip) if length == UNREACHABLE else length


def _refute(trip: Trip) -> Proof:
    # Small regions are listed when the error is worded. A large one is on a strip two wide, where
    # the knight reaches one square in every other line.
    side, along = max(zip(trip.graph.shape or (), trip.start, strict=True))
    return stranded(trip, (side - along % 2 + 1) // 2)


def find_path(trip: Trip, meter: Meter) -> Runs | Proof:
    """A shortest path, as if nothing were blocked."""
    (row, col), end, shape = trip.start, trip.end, trip.graph.shape
    runs: Runs = []
    if abs(end[0] - row) > _SHORT_TRIP or abs(end[1] - col) > _SHORT_TRIP:
        if isinstance(length := find_length(trip, meter), Proof):
            return length
        for pattern, repeats in _long_runs(trip):
            if repeats:
                runs.append((bytes(map(offsets(KNIGHT).index, pattern)), repeats))
                for down, right in pattern:
                    row, col = row + repeats * down, col + repeats * right
    if _is_compiled(trip, meter):
        moves = core.short_trip(shape, (row, col), end, _ORDERS)
    else:
        moves = formula.short_trip(shape, (row, col), end)
    if moves is None:
        return _refute(trip)
    runs.append((moves, 1))
    return runs


def backwards(runs: Runs, leaper: Leaper) -> Runs:
    """Return the same path, walked from its other end."""
    moves = offsets(leaper)
    undoing = bytes(moves.index((-down, -right)) for down, right in moves).ljust(256)
    return [(pattern[::-1].translate(undoing), repeats) for pattern, repeats in runs[::-1]]


def _long_runs(trip: Trip) -> list[tuple[list[Point], int]]:
    """Return the straight run and the zigzag. They stop more than NEAR squares before the end."""
    down, right = trip.offset
    y, x = sorted((abs(down), abs(right)))
    room = x - NEAR - 1

    def turned(along: int, across: int) -> Point:
        rows, cols = (along, across) if abs(down) == x else (across, along)
        return -rows if down < 0 else rows, -cols if right < 0 else cols

    straight = min(y, x - y, room // 2)
    if 2 * y > x:
        zigzag, span = [turned(2, 1), turned(1, 2)], 3
    else:
        aside = turned(0, 1)
        side = (
            1
            if formula.is_on(trip.graph.shape, trip.end[0] + aside[0], trip.end[1] + aside[1])
            else -1
        )
        zigzag, span = [turned(2, side), turned(2, -side)], 4
    return [([turned(2, 1)], straight), (zigzag, (room - 2 * straight) // span)]
