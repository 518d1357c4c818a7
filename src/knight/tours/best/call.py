"""`best_tour`: validate, find a first tour, improve it."""

from __future__ import annotations

from numbers import Real
from typing import TYPE_CHECKING

from knight.board import BoardLike
from knight.errors import Proof
from knight.leaper import KNIGHT, Leaper
from knight.route import Tour
from knight.route.storage import of_indices
from knight.runtime.algorithms import FACTS, SOLVE
from knight.runtime.backend import COMPILED
from knight.runtime.errors import TooLargeError
from knight.runtime.messages import Option, refusal, show, show_shape
from knight.runtime.meter import NO_LIMIT, Progress
from knight.square import SquareLike
from knight.tours import auto
from knight.tours.best.annealing import improved
from knight.tours.best.goals import Goal
from knight.tours.problem import Problem, reject_extra_arguments, validate
from knight.tours.proofs.wording import no_tour
from knight.values import public

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

MAX_AREA = 1_000_000


@public
def best_tour(
    board: BoardLike = 8,
    start: SquareLike | None = None,
    *_misplaced: object,
    minimize: str | int | None = None,
    maximize: str | int | None = None,
    weights: ArrayLike | None = None,
    end: SquareLike | None = None,
    closed: bool = False,
    symmetry: str | None = None,
    seconds: float | None = None,
    seed: int | None = None,
    leaper: Leaper = KNIGHT,
    timeout: float | None = None,
    max_nodes: int | None = None,
    progress: Progress | None = None,
) -> Tour:
    """Search for a tour with few, or many, turns, crossings or angles of one kind.

    The search is simulated annealing. It returns the best tour that it met, and proves nothing: a
    better tour may exist.

    Args:
        board, start, end, closed, symmetry, leaper: as for `solve_tour`. The piece must be able
            to undo every move.
        minimize, maximize: the goal. Give one of the two: "turns", "crossings", "acute",
            "obtuse", or an angle in whole degrees.
        weights: a rows x cols table of numbers. Each square's angle counts that many times, so a
            negative weight asks for the opposite there.
        seconds: how long to search. By default the effort is fixed, and takes a few seconds.
        seed: an integer, for another search. Without `seconds`, the same seed gives the same tour
            on every machine.
        timeout, max_nodes: limits, in seconds and in nodes. At a limit, the best tour so far is
            returned.
        progress: called now and then with a Stats.

    Returns:
        A Tour. Its `geometry(closed)` has the count that was reached.

    Raises:
        NoTourError: there is no tour at all; the message is the proof.
        GaveUpError: a limit was reached before any tour was found.
        TooLargeError: the board has more than 1,000,000 squares.

    >>> best_tour(8, closed=True, minimize="turns").geometry().turns
    45
    """
    if _misplaced:
        reject_extra_arguments("best_tour", board, start, *_misplaced)
    problem = validate(SOLVE, locals())
    _require_annealable(problem)
    _check_seconds(seconds)
    goal = Goal(problem, minimize, maximize, weights)
    found = auto.find_tour(problem)
    if isinstance(found, Proof):
        raise no_tour(problem, found)
    # One or two squares have no angle, and no choice.
    squares = improved(problem, goal, bytes(found), seconds) if problem.graph.size > 2 else found
    return of_indices(Tour, problem.board, problem.graph.leaper, squares, problem.meter.totals())


def _require_annealable(problem: Problem) -> None:
    graph = problem.graph
    if not COMPILED:
        raise ValueError("the search for a best tour needs the compiled core, which is missing")
    if not graph.reversible:
        raise ValueError(f"the search for a best tour {FACTS['reversible']}")
    if graph.area > MAX_AREA:
        raise TooLargeError(
            f"the {show_shape(graph.shape)} board has {show(graph.area)} squares, and the search "
            f"for a best tour takes at most {MAX_AREA:,}"
        )


def _check_seconds(seconds: object) -> None:
    if seconds is not None and (isinstance(seconds, bool) or not isinstance(seconds, Real)):
        raise TypeError(f"seconds must be a number, not {show(seconds)}")
    if seconds is not None and (seconds < 0 or not seconds < NO_LIMIT):
        raise refusal("{} must be finite, and 0 or more, not {}", Option("seconds"), show(seconds))
