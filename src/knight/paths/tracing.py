"""Watching breadth-first search at work, step by step."""

from collections.abc import Generator

from knight.errors import ImpossibleError
from knight.graph import MoveGraph
from knight.paths.problem import Trip
from knight.paths.reasons import no_path, stranded
from knight.paths.whole_board import padded
from knight.pure import bfs
from knight.route import Route
from knight.route.storage import of_runs
from knight.runtime.algorithms import require_room
from knight.runtime.meter import Meter
from knight.square import Square
from knight.step import Recorded, Step


def record(trip: Trip, meter: Meter) -> Generator[Recorded, None, Route | ImpossibleError]:
    """The steps of the Python "bfs", and then its path or the reason why there is none."""
    graph, meter.algorithm = trip.graph, "bfs"
    assert isinstance(graph, MoveGraph)
    require_room(graph.shape, "bfs", "python")
    board = padded(graph, meter)
    starts, ends = ([*map(graph.index, squares)] for squares in trip.choices)
    depths = dict.fromkeys(map(board.pad, starts), 0)
    for kind, at, others in bfs.search(board, starts, ends, meter, True):
        if kind == "path":
            return of_runs(Route, trip.board, graph, board.unpad(at), [(bytes(others), 1)], meter)
        depths |= dict.fromkeys(others, depths[at] + 1)
        queued = tuple(Square(*board.unpad(other)) for other in others)
        yield Step(kind, Square(*board.unpad(at)), depths[at], queued), ()
    return no_path(trip, stranded(trip, meter.nodes))
