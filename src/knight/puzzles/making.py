"""Making a puzzle with one solution: number a random tour, then rub out every clue that can go.

Suppose that the clues have one solution, and a clue is removed. A second solution must then put
that clue's step on another square. So one search, with the step banned from its square, decides
whether the clue can go. That is far cheaper than counting solutions up to 2. The search tries the
known solution's steps first, because a second solution is often much like the first.

A clue that is needed stays needed when other clues go, so one pass over the clues is enough.
"""

import os
from array import array

from knight.board import BoardLike, square_at
from knight.errors import Proof
from knight.leaper import KNIGHT, Leaper
from knight.pure.chance import random_bits
from knight.puzzles.puzzle import Puzzle
from knight.route import Tour
from knight.route.storage import of_indices
from knight.runtime.algorithms import SOLVE
from knight.runtime.arguments import integer
from knight.runtime.backend import COMPILED
from knight.runtime.messages import Message, Option, Phrase, counted, refusal, show
from knight.runtime.meter import Progress
from knight.tours import auto
from knight.tours.clues.solver import Clue, ClueSolver
from knight.tours.problem import Problem, validate
from knight.tours.proofs.wording import no_tour
from knight.values import public

_ATTEMPTS = 20  # how many tours to try before giving up
_EFFORT = 2 * 10**13  # divided by size**4, the nodes allowed to prove that one clue can go


@public
def make_puzzle(
    board: BoardLike = 8,
    *,
    closed: bool = False,
    clues: int | None = None,
    seed: int | None = None,
    leaper: Leaper = KNIGHT,
    timeout: float | None = None,
    max_nodes: int | None = None,
    progress: Progress | None = None,
) -> Puzzle:
    """Make a puzzle that is proved to have exactly one solution.

    Args:
        board: A `Board`, a side, or (rows, cols), with at most 1,024 free squares.
        closed: Whether the tour must end one move from its start.
        clues: How many clues to leave. By default, every clue that can go is removed. On a large
            board, a clue stays if the proof that it can go is too long.
        seed: An integer, which gives the same puzzle on every platform. By default, each call
            makes a new puzzle.
        leaper: The piece that makes the tour.
        timeout: The seconds after which to give up.
        max_nodes: The number of search nodes after which to give up.
        progress: A function that is called with a `Stats` while the work goes on.

    Returns:
        The puzzle. Its `solve` method gives the solution.

    Raises:
        NoTourError: The board has no such tour.
        GaveUpError: A limit was reached, or no puzzle was found with so few clues.
        TooLargeError: The board has too many squares.

    Example:
        >>> make_puzzle(6, clues=12, seed=1)
        <Puzzle: 12 clues on 6x6>
    """
    return puzzle_and_solution(board, closed, clues, seed, leaper, timeout, max_nodes, progress)[0]


def fresh_seed() -> int:
    return int.from_bytes(os.urandom(4))


def puzzle_and_solution(
    board: BoardLike,
    closed: bool,
    clues: int | None,
    seed: int | None,
    leaper: Leaper,
    timeout: float | None,
    max_nodes: int | None,
    progress: Progress | None,
) -> tuple[Puzzle, Tour]:
    """Make a puzzle, and return its solution too: solving can take longer than making."""
    if not COMPILED:
        template = "{} needs the compiled core, which is missing. Install a wheel"
        raise refusal(template, Phrase("make_puzzle", "knight puzzle"))
    seed = fresh_seed() if seed is None else seed
    # Here `clues` is a number, and not the keyword of `solve_tour`.
    problem = validate(SOLVE, locals() | {"clues": None})
    board, meter, leaper = problem.board, problem.meter, problem.graph.leaper
    if clues is not None and not 0 <= (clues := integer(clues, "clues")) <= board.size:
        template = "{} must be from 0 to the {} of the board, not {}"
        raise refusal(template, Option("clues"), counted(board.size, "square"), show(clues))
    solver, fewest = ClueSolver(problem), board.size
    for _ in range(_ATTEMPTS):
        tour = _random_tour(problem)
        kept = _rub_out(problem, solver, list(enumerate(tour)), clues or 0)
        if clues in (None, len(kept)):
            squares = {step + 1: square_at(board, index) for step, index in kept}
            puzzle = Puzzle(board, squares, closed=problem.closed, leaper=leaper)
            return puzzle, of_indices(Tour, board, leaper, tour.tobytes(), meter.totals())
        fewest = min(fewest, len(kept))
    template = "none of {} puzzles could be brought down to {}; the fewest was {}"
    meter.give_up(Message(template, _ATTEMPTS, Option("clues", clues), fewest))


def _draw(problem: Problem) -> int:
    """Return a random number, and make it the problem's seed, so that the next tour differs."""
    problem.seed = random_bits(problem.seed or 0, 0)
    return problem.seed


def _random_tour(problem: Problem) -> "array[int]":
    found = auto.find_tour(problem)
    if isinstance(found, Proof):
        raise no_tour(problem, found)
    tour = array("i", bytes(found))
    turn = _draw(problem) % len(tour) if problem.closed and not problem.prefix else 0
    return tour[turn:] + tour[:turn]


def _rub_out(problem: Problem, solver: ClueSolver, solution: list[Clue], wanted: int) -> set[Clue]:
    """Remove clues in random order, until `wanted` are left or all are needed. Return the rest.

    A closed tour keeps at least one clue, since its numbers could otherwise start anywhere.
    """
    meter, kept, effort = problem.meter, set(solution), _EFFORT // len(solution) ** 4
    meter.algorithm = "clues"
    order = sorted(solution[len(problem.prefix) :], key=lambda _: _draw(problem))
    for done, clue in enumerate(order):
        if len(kept) <= max(wanted, problem.closed):
            break
        meter.fraction = done / len(order)
        solver.begin(sorted(kept - {clue}), bans=[clue], guide=solution)
        if not solver.count(1, effort) and solver.exhausted:
            kept.remove(clue)
    return kept
