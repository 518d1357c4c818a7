"""Listing and counting one tour of each class.

Two tours are in one class if a symmetry maps the moves of one to the moves of the other, whatever
their directions. Only the symmetries of the whole question are used. They keep the free squares,
the piece's moves, the given ends, and the moves that the user gave.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, pairwise
from zlib import crc32

from knight.runtime.algorithms import require_room
from knight.runtime.backend import core
from knight.symmetry import (
    ALL_EIGHT,
    Group,
    board_fault,
    group_of,
    keeps,
    moves_a_square,
    piece_fault,
)
from knight.tours import symmetric
from knight.tours.edges import directions
from knight.tours.problem import Problem
from knight.tours.symmetric.question import numberings


def symmetries_of(problem: Problem) -> Group:
    """Return the symmetries that map the tours of the problem onto themselves."""
    board, graph = problem.board, problem.graph
    givens = problem.required, graph.forbidden, problem.moves_made(), [problem.given_ends]
    asked = _asked_for(problem)
    return tuple(
        symmetry
        for symmetry in ALL_EIGHT
        if not (board_fault(symmetry, board) or piece_fault(symmetry, graph.leaper))
        and all(keeps(symmetry, board.shape, given) for given in givens)
        and {symmetry.then(other) for other in asked} == {other.then(symmetry) for other in asked}
    )


def _asked_for(problem: Problem) -> Group:
    return group_of(problem.given["symmetry"]) if "symmetry" in problem.given else group_of()


def representatives(problem: Problem, tours: Iterable[bytes]) -> Iterator[bytes]:
    """Of all the problem's tours, yield the one of each class that has the lowest checksum.

    Alphabetical order would not do. A listing changes a tour's beginning so seldom that it could
    run for years without meeting a tour that comes first in its class.
    """
    graph, meter, images = problem.graph, problem.meter, None
    formulas = [symmetry.formula(graph.shape) for symmetry in symmetries_of(problem)]
    require_room(graph.shape, "edges", "cython", 4 * len(formulas))
    lists_one_way_round = graph.reversible and directions(problem) == 1

    def is_legal(tour: bytes) -> bool:
        squares = memoryview(tour).cast("i")
        moves = pairwise(chain(squares, squares[: problem.closed]))
        return graph.reversible or all(graph.is_move(*move) for move in moves)

    for tour in tours:
        images = images or core.Images(graph.grid(meter), formulas, meter)
        same = map(_checksummed, numberings(problem, tour, lists_one_way_round))
        own = min(same) if lists_one_way_round else next(same)
        squares = memoryview(tour).cast("i")
        copies = (images.of_route(squares, which) for which in range(len(formulas)))
        rivals = (rival for copy in copies for rival in numberings(problem, copy, True))
        if not any(_checksummed(rival) < own and is_legal(rival) for rival in rivals):
            yield tour


def _checksummed(tour: bytes) -> tuple[int, bytes]:
    return crc32(tour), tour


def count(problem: Problem, limit: int | None, count_all: Callable[[int | None], int]) -> int:
    """Count the classes of a reversible piece's tours, by Burnside's lemma.

    The number of classes is the mean, over the symmetries, of the number of tours that a symmetry
    maps to themselves. Here a tour is a set of moves, so reversal is taken care of.
    """
    group, asked, copies = symmetries_of(problem), _asked_for(problem), directions(problem)
    enough = limit and limit * len(group) * copies  # no class is larger than the group
    if (tours := count_all(enough)) in (0, enough):
        return tours // (len(group) * copies)
    meter, algorithm = problem.meter, problem.meter.algorithm
    counts, total = {}, 0  # Symmetries that make the same group share a count.
    for symmetry in group:
        both = group_of(*asked, symmetry)
        key = frozenset(member for member in both if moves_a_square(member, problem.board))
        if key <= set(asked):
            counts[key] = tours // copies
        elif key not in counts:
            counts[key] = symmetric.count_figures(problem, both)
        total += counts[key]
    meter.algorithm = algorithm  # that of the main count
    return min(total // len(group), limit or total)
