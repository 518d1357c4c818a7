"""What "cover" can tell about a lame piece, though it cannot take one.

The piece's moves lie between two sets that it can take: those that can be made both ways, and all
that it would have if nothing blocked it. A tour in the first is a tour, and a proof in the second
is a proof. Most boards are settled by one or the other.
"""

from collections.abc import Iterator
from copy import copy

from knight.board import hole_indices
from knight.errors import Proof
from knight.graph import Edge, MoveGraph, edge
from knight.leaper import as_leaper
from knight.piece import Piece
from knight.runtime.algorithms import ALGORITHMS
from knight.runtime.messages import Message
from knight.runtime.meter import PYTHON_POLL_NODES, Meter
from knight.tours import cover
from knight.tours.problem import Problem
from knight.tours.proofs.wording import after_prefix


def settle_by_cover(problem: Problem, effort: int) -> bytes | Proof | None:
    """None if that does not settle it, or does not apply."""
    if problem.graph.walls is None:
        return None
    unblocked = MoveGraph(problem.board, as_leaper(Piece(problem.graph.moves)))
    if not unblocked.facts.issuperset(ALGORITHMS["cover"].needs):
        return None
    problem.meter.algorithm, rest = "cover", copy(problem.remainder())
    forbidden = rest.graph.forbidden
    rest.graph = unblocked.within(
        rest.board, {*forbidden, *_blocked_moves(rest.graph, problem.meter)}
    )
    found = next(cover.turns(rest, effort))
    if isinstance(found, bytes):
        return problem.completed(found)
    rest.graph = unblocked.within(rest.board, forbidden)
    if isinstance(found := next(cover.turns(rest, effort)), Proof):
        why = Message("even if no hole blocked a move, {}", found.why)
        return after_prefix(problem, found._replace(why=why))
    return None


def _blocked_moves(graph: MoveGraph, meter: Meter) -> Iterator[Edge]:
    assert graph.walls is not None
    for count, hole in enumerate(hole_indices(graph.walls), 1):
        if not count % PYTHON_POLL_NODES:
            meter.poll()
        for (down, right), first in zip(graph.moves, graph.first_steps, strict=True):
            row, col = hole // graph.cols - first[0], hole % graph.cols - first[1]
            if graph.has(row, col) and graph.has(row + down, col + right):
                yield edge(graph.index((row, col)), graph.index((row + down, col + right)))
