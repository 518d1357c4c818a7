"""Finding the longest route: validate, search, wrap the answer."""

from collections.abc import Iterable

from knight.board import BoardLike
from knight.errors import ImpossibleError
from knight.leaper import KNIGHT, Leaper
from knight.route.longest import LongestRoute
from knight.route.storage import of_indices
from knight.runtime.algorithms import SOLVE
from knight.runtime.arguments import boolean
from knight.runtime.errors import GaveUpError
from knight.runtime.meter import Progress
from knight.square import SquareLike
from knight.tours.longest.search import LongestSearch
from knight.tours.longest.walking import WalkingSearch
from knight.tours.problem import reject_extra_arguments, validate
from knight.tours.proofs.wording import premises
from knight.values import public


@public
def longest_route(
    board: BoardLike = 8,
    start: SquareLike | None = None,
    *_misplaced: object,
    end: SquareLike | None = None,
    closed: bool = False,
    prefix: Iterable[SquareLike] = (),
    exact: bool = False,
    leaper: Leaper = KNIGHT,
    seed: int | None = None,
    timeout: float | None = None,
    max_nodes: int | None = None,
    progress: Progress | None = None,
) -> LongestRoute:
    """Find a route that visits as many squares as it can: a tour, if there is one.

    The search stops when the route is proved longest, or after an effort in proportion to the
    board, or at a limit.

    Args:
        board: a side, (rows, cols) or a Board.
        start, end: squares, as (row, col) or "e4". None means any.
        closed: ask for a last square that is one move from the start.
        prefix: the opening squares, the start included.
        exact: go on until the route is proved longest, however long that takes.
        leaper: the two legs of a move, or a Piece.
        seed: an integer, for a random route that is the same on every platform.
        timeout, max_nodes: limits, in seconds and in nodes.
        progress: a function that is called now and then with a Stats.

    Returns:
        A LongestRoute. No route has more squares than its `bound`.

    Raises:
        ImpossibleError: there is no such route of any length.
        GaveUpError: a limit was reached before there was a route, or with `exact` before the
            proof. Its `partial` is the best route so far.
        TooLargeError: the board is too large for the search or for memory.

    >>> route = longest_route(4)
    >>> len(route), route.proved
    (15, True)
    """
    if _misplaced:
        reject_extra_arguments("longest_route", board, start, *_misplaced)
    problem = validate(SOLVE, locals())
    kind = LongestSearch if problem.method.compiled else WalkingSearch
    meter, search = problem.meter, kind(problem, boolean(exact, "exact"))

    def best() -> LongestRoute:
        route = of_indices(
            LongestRoute, problem.board, problem.graph.leaper, search.route, meter.totals()
        )
        route.__setstate__(search.bound)
        return route

    try:
        proof = search.run()
    except GaveUpError as error:
        if not (meter.raised(error) and search.route):
            raise
        error.partial = route = best()
        if exact and not route.proved:
            raise
        return route
    if proof:
        verdict = "no closed route" if problem.closed else "no route"
        raise proof.error(ImpossibleError, verdict, problem.board, premises(problem))
    return best()
