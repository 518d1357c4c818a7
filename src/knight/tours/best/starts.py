"""The tours from which annealing starts.

Annealing changes a few moves at a time, so it is slow to comb a large board into straight lines.
Where the goal favours those, we ask `solve_tour`'s algorithms for a tour that already has them: all
its moves away from edges and holes are required to be parallel.
"""

from __future__ import annotations

from itertools import compress, product

from knight.board import cells_of
from knight.graph import Edge, MoveGraph
from knight.pure.chance import random_bits
from knight.runtime.algorithms import AUTO, SOLVE, choose_method
from knight.runtime.errors import GaveUpError
from knight.symmetry import IDENTITY, group_of
from knight.tours import auto
from knight.tours.best.goals import Goal
from knight.tours.problem import Problem
from knight.tours.seeded import short_search

_LINES_SIZE = 1000  # On fewer squares, annealing finds better lines by itself.
_MARGIN_MOVES = 2  # Lines keep so many moves away from edges and holes, to leave room to turn.


def starting_tours(problem: Problem, goal: Goal, first: bytes, count: int) -> list[bytes]:
    """Return so many tours, as packed int32. `first` replaces any that is not found quickly."""
    lines = _parallel_moves(problem, goal) if problem.graph.size >= _LINES_SIZE else ()
    seeds = [random_bits(problem.seed or 0, run) for run in range(count)]
    return [_quick_tour(problem, lines, seed) or first for seed in seeds]


def _quick_tour(problem: Problem, required: tuple[Edge, ...], seed: int) -> bytes:
    """Return a tour with the required moves, or nothing if none is found quickly."""
    given = {**problem.given, "seed": seed} | ({"require": required} if required else {})
    method = choose_method(SOLVE, AUTO, AUTO, problem.graph.facts, *given)
    ends = problem.prefix, problem.end, problem.closed
    other = Problem(problem.board, problem.graph, method, problem.meter, *ends, given)
    try:
        # The quick proofs have passed the board, and lines cannot form a loop or meet an end.
        return bytes(short_search(other, auto.quickest_tour) or b"")
    except GaveUpError as error:
        if not problem.meter.raised(error):
            raise
        return b""


def _parallel_moves(problem: Problem, goal: Goal) -> tuple[Edge, ...]:
    """Return the moves of straight lines across the open parts of the board.

    A set of squares is one long integer here, with a byte for each square. Shifting the integer
    moves all its squares at once.
    """
    graph = problem.graph
    inner = _squares(goal.favours_lines()) & _one_copy(problem)
    for _ in range(_MARGIN_MOVES):
        inner = _inside(inner, graph)
    # The direction with the most moves has the fewest ends of lines, where the tour must turn.
    starts = {step: inner & inner >> 8 * step for step in graph.steps if step > 0}
    step = max(starts, key=lambda step: starts[step].bit_count())
    chosen = compress(range(graph.area), starts[step].to_bytes(graph.area, "little"))
    return tuple((square, square + step) for square in chosen)


def _squares(cells: bytes) -> int:
    return int.from_bytes(cells, "little")


def _inside(squares: int, graph: MoveGraph) -> int:
    """Keep the squares from which every move lands in the set."""
    reach = max(abs(right) for _, right in graph.moves)
    row = bytes(reach <= col < graph.cols - reach for col in range(graph.cols))
    inside = squares & _squares(row * graph.rows)
    for step in graph.steps:
        inside &= squares >> 8 * step if step > 0 else squares << -8 * step
    return inside


def _one_copy(problem: Problem) -> int:
    """Return the squares that lines may use. With a symmetry, their images fill the other parts."""
    graph, symmetry = problem.graph, problem.given.get("symmetry", IDENTITY)
    images = [member.on(graph.shape) for member in group_of(symmetry)]
    cells = bytearray(cells_of(graph.board))
    for image in images[1:]:
        cells = bytearray(free and at < image(at) for at, free in enumerate(cells))
    for end, image in product(problem.given_ends, images):
        cells[image(end)] = False
    return _squares(bytes(cells))
