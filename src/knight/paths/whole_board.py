"""The drivers of "bfs" and "flood", which may visit every square, and of maps of distances."""

from __future__ import annotations

from collections.abc import Sequence

from knight.board import cells_of
from knight.errors import Proof
from knight.graph import MoveGraph
from knight.paths.problem import Trip
from knight.paths.reasons import stranded
from knight.pure import bfs, formula
from knight.pure.formula import Point
from knight.route.storage import Runs
from knight.runtime.algorithms import MAX_SEARCH_AREA, Method, require_room
from knight.runtime.backend import Array, core, np
from knight.runtime.meter import Meter

Starts = Sequence[Point]

SEARCHES = "bfs", "flood"


def find_path(trip: Trip, graph: MoveGraph, algorithm: str, meter: Meter) -> Runs | Proof:
    if not graph.small:
        require_room(graph.shape, algorithm, trip.method.backend)
    nodes, cols = meter.nodes, graph.cols
    if algorithm == "flood":
        if flooded := _flood(graph, meter).find_path(*trip.choices, graph.moves):
            trip.start, moves = flooded
            return [(moves, 1)]
        return stranded(trip, meter.nodes - nodes)
    if trip.several:
        starts = tuple(map(graph.index, trip.several[0]))
        ends = tuple(map(graph.index, trip.several[1]))
    else:
        (row, col), (end_row, end_col) = trip.start, trip.end
        starts, ends = (row * cols + col,), (end_row * cols + end_col,)
    if not trip.method.compiled:
        board = padded(graph, meter)
        for _, first, numbers in bfs.search(board, starts, ends, meter):
            trip.start = board.unpad(first)
            return [(bytes(numbers), 1)]
    elif found := core.bfs_path(graph.grid(meter), starts, ends, meter):
        if trip.several:
            trip.start = divmod(found[0], cols)
        return [(found[1], 1)]
    return stranded(trip, meter.nodes - nodes)


def make_map(
    graph: MoveGraph,
    starts: Sequence[Point],
    algorithm: str,
    method: Method,
    meter: Meter,
    farthest: int = MAX_SEARCH_AREA,
) -> Array:
    """A flat map of distances up to `farthest`, by "formula", "bfs" or "flood"."""
    if not graph.small:
        require_room(graph.shape, algorithm, method.backend, 4)
    distances = np.empty(graph.area, dtype=np.int32)
    MAPPERS[algorithm](graph, starts, farthest, distances, method.compiled, meter)
    return distances


def _map_by_formula(
    graph: MoveGraph, starts: Starts, farthest: int, out: Array, compiled: bool, meter: Meter
) -> None:
    if compiled:
        core.formula_map(*graph.shape, starts, out, meter)
    else:
        formula.fill_map(*graph.shape, starts, out.data, meter)
    if farthest < graph.area:
        out[out > farthest] = formula.UNREACHABLE


def _map_by_bfs(
    graph: MoveGraph, starts: Starts, farthest: int, out: Array, compiled: bool, meter: Meter
) -> None:
    indices = tuple(map(graph.index, starts))
    if compiled:
        core.bfs_map(graph.grid(meter), indices, farthest, out, meter)
    else:
        bfs.fill_map(padded(graph, meter), indices, farthest, out.data.cast("B").cast("i"), meter)


def _map_by_flood(
    graph: MoveGraph, starts: Starts, farthest: int, out: Array, compiled: bool, meter: Meter
) -> None:
    _flood(graph, meter).fill_map(starts, farthest, out)


MAPPERS = {"formula": _map_by_formula, "bfs": _map_by_bfs, "flood": _map_by_flood}


def _flood(graph: MoveGraph, meter: Meter) -> core.Flood:
    assert graph.legs is not None
    return core.Flood(*graph.shape, graph.cells(), graph.legs, meter)


def padded(graph: MoveGraph, meter: Meter) -> bfs.PaddedBoard:
    return bfs.PaddedBoard(
        *graph.shape, cells_of(graph.board), graph.moves, graph.first_steps, meter
    )
