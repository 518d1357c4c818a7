"""Making a puzzle with one solution: number a random tour, then rub out all that can be spared.

Suppose that the clues have one solution. Without one of them, any other solution must differ at
that very clue. So a search with the clue banned decides whether it can go. That is far cheaper
than counting to 2, and the known solution is a good guide to a rival, which is often much like it.

A clue that is needed stays needed as others go, so one pass leaves none to spare.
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

_ATTEMPTS = 20  # tours to try, for as few clues as were asked for
_EFFORT = 2 * 10**13  # over the fourth power of the size: the nodes for one clue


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
        clues: how many to leave. By default none can be removed, except that on a large board a
            clue stays if the proof that it can go is too long.
        seed: an integer, for the same puzzle on every platform. By default each is a new one.

    The other arguments are those of `solve_tour`.

    Raises:
        NoTourError: the board has no such tour.
        GaveUpError: a limit was reached, or no puzzle was found with so few clues.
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
    """On a large board, solving a puzzle can take longer than making it."""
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
    """Move the problem on to a new seed, which also serves as a random number."""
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
    """The clues that are left. A closed tour keeps one, or its numbers could start anywhere."""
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
