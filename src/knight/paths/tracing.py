"""Watching breadth-first search at work, step by step."""

from collections.abc import Generator

from knight.errors import ImpossibleError
from knight.graph import MoveGraph
from knight.leaper import KNIGHT, leaper_name
from knight.paths.problem import Trip
from knight.paths.reasons import no_path, places, stranded
from knight.paths.whole_board import padded
from knight.pure import bfs
from knight.route import Route
from knight.route.storage import of_runs
from knight.runtime.algorithms import require_room
from knight.runtime.messages import Message, board_name
from knight.runtime.meter import Meter
from knight.square import Square
from knight.step import Question, Recorded, Step


def question(trip: Trip) -> Question:
    """Describe the trip for a replay."""
    leaper, board = trip.graph.leaper, board_name(trip.board, with_holes=True)
    piece = "" if leaper == KNIGHT else f" by the {leaper_name(leaper)}"
    ends = (places(trip, side) for side in trip.choices)
    return Question(Message("path on {}{} from {} to {}", board, piece, *ends))


def record(trip: Trip, meter: Meter) -> Generator[Recorded, None, Route | ImpossibleError]:
    """The steps of the Python "bfs", and then its path or the reason why there is none."""
    graph, meter.algorithm = trip.graph, "bfs"
    assert isinstance(graph, MoveGraph)
    require_room(graph.shape, "bfs", "python")
    board = padded(graph, meter)
    starts, ends = ([*map(graph.index, squares)] for squares in trip.choices)
    depths = dict.fromkeys(map(board.pad, starts), 0)
    goals = set(map(board.pad, ends))
    for kind, at, others in bfs.search(board, starts, ends, meter, True):
        if kind == "path":
            return of_runs(Route, trip.board, graph, board.unpad(at), [(bytes(others), 1)], meter)
        depths |= dict.fromkeys(others, depths[at] + 1)
        queued = tuple(Square(*board.unpad(other)) for other in others)
        step = Step(kind, Square(*board.unpad(at)), depths[at], queued)
        rule = "predecessor" if kind == "back" else "arrived" if at in goals else "front"
        yield Recorded(step, notes=((rule, (), ()),))
    return no_path(trip, stranded(trip, meter.nodes))
