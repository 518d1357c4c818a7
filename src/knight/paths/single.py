"""One shortest path, or just its length."""

from knight.board import BoardLike
from knight.errors import Proof
from knight.leaper import KNIGHT, Leaper
from knight.paths import auto
from knight.paths.problem import OneOrSeveral, validate
from knight.paths.reasons import no_path
from knight.route import Route
from knight.route.storage import of_runs
from knight.runtime.algorithms import PATH
from knight.runtime.meter import Meter, Progress
from knight.values import public


@public
def shortest_path(
    board: BoardLike | None,
    start: OneOrSeveral | None = None,
    end: OneOrSeveral | None = None,
    *,
    leaper: Leaper = KNIGHT,
    algorithm: str = "auto",
    backend: str = "auto",
    timeout: float | None = None,
    max_nodes: int | None = None,
    progress: Progress | None = None,
) -> Route:
    """A path with the fewest moves, both ends included.

    `board=None` is the unbounded board. A `start` or `end` of None is the board's S (or K) or T
    mark. Either may be a list of squares, and then the path joins the nearest two. Raises
    NoPathError, with the reason, if there is no path, and GaveUpError at a limit.

    >>> shortest_path(8, "a1", "d4").names()
    ['a1', 'b3', 'd4']
    """
    trip = validate(PATH, board, start, end, leaper, algorithm, backend)
    meter = Meter(trip.method, timeout, max_nodes, progress)
    found = auto.find_path(trip, meter)
    if isinstance(found, Proof):
        raise no_path(trip, found)
    return of_runs(Route, trip.board, trip.graph, trip.start, found, meter)


@public
def distance(
    board: BoardLike | None,
    start: OneOrSeveral | None = None,
    end: OneOrSeveral | None = None,
    *,
    leaper: Leaper = KNIGHT,
    algorithm: str = "auto",
    backend: str = "auto",
    timeout: float | None = None,
    max_nodes: int | None = None,
    progress: Progress | None = None,
) -> int:
    """The fewest moves from `start` to `end`. Arguments and errors are as for `shortest_path`.

    >>> distance(8, "a1", "h8"), distance(None, (0, 0), (10**20, 0))
    (6, 50000000000000000000)
    """
    trip = validate(PATH, board, start, end, leaper, algorithm, backend)
    meter = Meter(trip.method, timeout, max_nodes, progress)
    found = auto.find_length(trip, meter)
    if isinstance(found, Proof):
        raise no_path(trip, found)
    return found
