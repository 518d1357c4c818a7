"""Runs "astar". pure/astar.py explains it."""

from __future__ import annotations

from array import array

from knight.board import cells_of, hole_count, listed_holes, sorted_holes
from knight.errors import Proof
from knight.graph import Moves
from knight.leaper import move_orders
from knight.paths.formula import backwards
from knight.paths.problem import MAX_COORDINATE, MAX_LEG, Trip, leave_the_kernel
from knight.paths.reasons import stranded
from knight.piece import Legs
from knight.pure import astar
from knight.pure.formula import Point
from knight.route.storage import Runs
from knight.runtime.backend import core
from knight.runtime.meter import Meter

_SQUARES_PER_HOLE = 256  # with holes denser than this, a mask is cheaper than a sorted list


def find_path(trip: Trip, budget: int, meter: Meter) -> Runs | Proof | None:
    """Search for up to `budget` nodes, and return None if that does not settle the trip.

    The ends must be two squares, which `refute_colours` allows.
    """
    leaper = trip.graph.legs
    assert leaper is not None
    if leaper[1] > MAX_LEG:
        leave_the_kernel(trip.method, "leapers with legs", MAX_LEG, meter)
    if trip.method.compiled and leaper[1] <= MAX_LEG:
        graph, start, end = _within_64_bits(trip)
        side, size, moves = core.astar_search(_terrain(graph, leaper), start, end, budget, meter)
    else:
        side, size, moves = astar.search(
            trip.start, trip.end, leaper, trip.graph.has, budget, meter
        )
    if side == astar.NEITHER_SIDE:
        return None
    if moves is None:
        return stranded(trip, size, from_end=bool(side))
    return backwards([(moves, 1)], leaper) if side else [(moves, 1)]


def _within_64_bits(trip: Trip) -> tuple[Moves, Point, Point]:
    """Move the trip to small coordinates. A board is cropped far beyond any search's reach."""
    if trip.board is None:
        return trip.graph, (0, 0), trip.offset
    if max(trip.board.shape) <= MAX_COORDINATE:
        return trip.graph, trip.start, trip.end
    (row, col), reach = trip.start, MAX_COORDINATE // 2
    rows, cols = range(row - reach, row + reach), range(col - reach, col + reach)
    part, (start, end) = trip.cropped(rows, cols, trip.start, trip.end)
    return part, start, end


def _terrain(graph: Moves, legs: Legs) -> core.Terrain:
    board, cells, holes = graph.board, None, array("q")
    if board is not None and not graph.plain:
        is_dense = board.rows * board.cols <= _SQUARES_PER_HOLE * hole_count(board)
        if is_dense or listed_holes(board) is None:
            cells = cells_of(board)
        else:
            holes = sorted_holes(board)
    orders = b"".join(move_orders(legs))
    return core.Terrain(graph.shape, cells, holes, legs, graph.moves, orders)
