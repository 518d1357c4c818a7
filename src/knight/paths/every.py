"""Every shortest path: listing them, and counting them."""

from collections.abc import Generator, Iterator

from knight.board import BoardLike
from knight.errors import Proof
from knight.leaper import KNIGHT, Leaper
from knight.paths import auto, geodesics
from knight.paths.problem import Trip, validate
from knight.route import Route
from knight.route.storage import of_runs
from knight.runtime.algorithms import PATH
from knight.runtime.meter import Meter, Progress
from knight.runtime.threads import SharedIterator
from knight.square import SquareLike
from knight.values import public


@public
def all_shortest_paths(
    board: BoardLike | None,
    start: SquareLike | None = None,
    end: SquareLike | None = None,
    *,
    leaper: Leaper = KNIGHT,
    algorithm: str = "auto",
    backend: str = "auto",
    timeout: float | None = None,
    max_nodes: int | None = None,
    progress: Progress | None = None,
) -> Iterator[Route]:
    """Yield every shortest path once. Each path is found when it is asked for.

    Args:
        board, start, end: as for `shortest_path`, and so are the keywords. There must be one start
            and one end.

    Returns:
        An iterator of Routes, sorted by their (row, col) squares. It is empty if there is no path.

    Raises:
        GaveUpError: a limit was reached. The iterator raises this, not the call.

    >>> [path.names() for path in all_shortest_paths(8, "a1", "d4")]
    [['a1', 'b3', 'd4'], ['a1', 'c2', 'd4']]
    """
    trip = _single(validate(PATH, board, start, end, leaper, algorithm, backend))
    meter = Meter(trip.method, timeout, max_nodes, progress)
    return SharedIterator(_routes(trip, meter), meter)


def _single(trip: Trip) -> Trip:
    if trip.several:
        raise TypeError("every shortest path is listed or counted between one start and one end")
    return trip


def _routes(trip: Trip, meter: Meter) -> Generator[Route, None, None]:
    if not isinstance(length := auto.find_length(trip, meter), Proof):
        for moves in geodesics.list_paths(trip, length, meter):
            yield of_runs(Route, trip.board, trip.graph, trip.start, [(moves, 1)], meter)


@public
def count_shortest_paths(
    board: BoardLike | None,
    start: SquareLike | None = None,
    end: SquareLike | None = None,
    *,
    leaper: Leaper = KNIGHT,
    algorithm: str = "auto",
    backend: str = "auto",
    timeout: float | None = None,
    max_nodes: int | None = None,
    progress: Progress | None = None,
) -> int:
    """Count the shortest paths, without listing them.

    Args:
        board, start, end: as for `shortest_path`, and so are the keywords. There must be one start
            and one end.

    Returns:
        The exact number of paths. It is 0 if there is none.

    Raises:
        GaveUpError: a limit was reached.
        TooLargeError: the paths are too long to count.

    >>> count_shortest_paths(8, "a1", "h8")
    108
    """
    trip = _single(validate(PATH, board, start, end, leaper, algorithm, backend))
    meter = Meter(trip.method, timeout, max_nodes, progress)
    length = auto.find_length(trip, meter)
    return 0 if isinstance(length, Proof) else geodesics.count_paths(trip, length, meter)
