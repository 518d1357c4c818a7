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
    """Find a path with the fewest moves.

    Args:
        board: a side, (rows, cols) or a Board. None is the board with no edges.
        start, end: squares, as (row, col) or "e4". With a list of squares, the path joins the
            nearest two. None means the square that the board marks with S or K, or with T.
        leaper: the two legs of a move, or a Piece.
        algorithm: "auto", "formula", "bfs", "flood", "astar" or "bridge".
        backend: "auto", "cython" or "python".
        timeout, max_nodes: limits, in seconds and in nodes. A node is one square visited.
        progress: a function that is called now and then with a Stats.

    Returns:
        The Route, with both ends included.

    Raises:
        NoPathError: no path joins the squares. The message is the reason.
        GaveUpError: a limit was reached.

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
    """Find the fewest moves that lead from one square to another.

    Args:
        board, start, end: as for `shortest_path`, and so are the keywords.

    Returns:
        The number of moves.

    Raises:
        NoPathError: no path joins the squares. The message is the reason.
        GaveUpError: a limit was reached.

    >>> distance(8, "a1", "h8"), distance(None, (0, 0), (10**20, 0))
    (6, 50000000000000000000)
    """
    trip = validate(PATH, board, start, end, leaper, algorithm, backend)
    meter = Meter(trip.method, timeout, max_nodes, progress)
    found = auto.find_length(trip, meter)
    if isinstance(found, Proof):
        raise no_path(trip, found)
    return found
