"""Many distances at once: arrays of pairs, and maps of the whole board."""

from __future__ import annotations

from collections.abc import Iterator
from math import prod
from typing import TYPE_CHECKING, Any, cast

from knight.board import BoardLike
from knight.graph import MoveGraph
from knight.leaper import KNIGHT, Leaper
from knight.paths import auto, whole_board
from knight.paths.arrays import Squares, as_squares, require_free
from knight.paths.problem import (
    MAX_COORDINATE,
    OneOrSeveral,
    Trip,
    board_and_graph,
    marked,
    validate,
)
from knight.pure.formula import UNREACHABLE, Point
from knight.runtime.algorithms import AUTO, MAP, PATH, choose_method, require_room
from knight.runtime.arguments import integer
from knight.runtime.backend import Array, core, np
from knight.runtime.machine import require_memory
from knight.runtime.meter import NO_LIMIT, Meter, Progress
from knight.values import public

if TYPE_CHECKING:
    from numpy.typing import NDArray


_POLL_PAIRS = 64
_SORTED_PAIRS = 2**19


@public
def distance_map(
    board: BoardLike,
    start: OneOrSeveral | None = None,
    *,
    starts: OneOrSeveral | None = None,
    max_distance: int | None = None,
    leaper: Leaper = KNIGHT,
    algorithm: str = "auto",
    backend: str = "auto",
    timeout: float | None = None,
    max_nodes: int | None = None,
    progress: Progress | None = None,
) -> NDArray[np.int32]:
    """Find the fewest moves from `start` to every square.

    Args:
        board: a side, (rows, cols) or a Board.
        start, starts: a square, or a list of squares. With a list, each distance is from the
            nearest one. The two names mean the same.
        max_distance: do not search further than this many moves.
        algorithm: "auto", "formula", "bfs" or "flood". The other keywords are as for
            `shortest_path`.

    Returns:
        An array of rows x cols. It holds -1 where a square is blocked, cannot be reached, or is
        further than `max_distance`.

    Raises:
        GaveUpError: a limit was reached.
        TooLargeError: the map would not fit in memory.

    >>> distance_map(3, "a1").tolist()
    [[2, 1, 4], [3, -1, 1], [0, 3, 2]]
    """
    if board is None:
        raise ValueError("board must have edges, not be None: the unbounded board has no map")
    if start is not None and starts is not None:
        raise TypeError("start and starts mean the same; give only one")
    trip = validate(
        MAP, board, starts if start is None else start, None, leaper, algorithm, backend
    )
    meter, graph = Meter(trip.method, timeout, max_nodes, progress), cast(MoveGraph, trip.graph)
    if (
        max_distance is not None
        and (farthest := integer(max_distance, "max_distance", 0)) < graph.area
    ):
        return _map_nearby(trip, graph, farthest, meter)
    return auto.make_map(graph, trip.choices[0], trip.method, meter).reshape(graph.shape)


def _map_nearby(trip: Trip, graph: MoveGraph, farthest: int, meter: Meter) -> NDArray[np.int32]:
    """Map only the part of the board that is in reach, since a search pays for every square."""
    require_room(graph.shape, "formula", trip.method.backend, 4)  # the array, and no more
    starts, reach = trip.choices[0], farthest * graph.traits.reach
    rows, cols = trip.clipped(
        *(range(min(line) - reach, max(line) + reach + 1) for line in zip(*starts, strict=True))
    )
    part, starts = trip.cropped(rows, cols, *starts)
    nearby = auto.make_map(part, starts, trip.method, meter, farthest).reshape(part.shape)
    if part.shape == graph.shape:
        return nearby
    whole = np.full(graph.shape, UNREACHABLE, dtype=np.int32)
    whole[rows.start : rows.stop, cols.start : cols.stop] = nearby
    return whole


@public
def distances(
    board: BoardLike | None,
    starts: Any = None,
    ends: Any = None,
    *,
    leaper: Leaper = KNIGHT,
    algorithm: str = "auto",
    backend: str = "auto",
    timeout: float | None = None,
    max_nodes: int | None = None,
    progress: Progress | None = None,
) -> NDArray[np.int64]:
    """Find the distances between many pairs of squares at once.

    Args:
        board: as for `shortest_path`, and so are the keywords.
        starts, ends: each is a square, a list of squares, or an (n, 2) array of whole numbers.
            The two are paired as NumPy broadcasts arrays.

    Returns:
        An array with a distance for each pair, or -1 where there is no path. If a distance needs
        more than 64 bits, the array holds Python integers.

    Raises:
        GaveUpError: a limit was reached.

    >>> distances(8, "a1", ["b2", "b3", "h8"]).tolist()
    [4, 1, 6]
    """
    checked, graph = board_and_graph(board, leaper)
    method = choose_method(PATH, algorithm, backend, graph.facts)
    trips = Trip(checked, graph, method, [(0, 0)], [(0, 0)])  # `between` gives it each real pair
    first = as_squares(checked, marked(checked, "starts") if starts is None else starts, "starts")
    last = as_squares(checked, marked(checked, "ends") if ends is None else ends, "ends")
    meter = Meter(trips.method, timeout, max_nodes, progress)
    shape, origins, goals = _paired(first, last)
    found = _by_formula_kernel(trips, origins, goals, meter) if len(origins) else None
    if found is None:
        require_free(checked, first, "starts", meter)
        require_free(checked, last, "ends", meter)
        found = _by_search(trips, origins, goals, meter)
    return found.reshape(shape)


def _paired(starts: Squares, ends: Squares) -> tuple[tuple[int, ...], Squares, Squares]:
    """Return the shape of the answer, and the two arrays broadcast to (n, 2)."""
    try:
        shape = np.broadcast_shapes(starts.shape[:-1], ends.shape[:-1])
    except ValueError:
        raise ValueError(
            "starts and ends must hold as many squares as each other, or broadcast, but they hold "
            f"{starts.shape[:-1]} and {ends.shape[:-1]}"
        ) from None
    require_memory(64 * prod(shape), f"a batch of {prod(shape):,} pairs")
    origins, goals = (np.broadcast_to(side, (*shape, 2)).reshape(-1, 2) for side in (starts, ends))
    return shape, origins, goals


def _by_formula_kernel(
    trips: Trip, starts: Squares, ends: Squares, meter: Meter
) -> NDArray[np.int64] | None:
    """Check and measure all pairs in one pass. Return None if the kernel cannot take them all."""
    shape = trips.graph.shape
    if not (auto.uses_formula(trips.method, meter) and trips.method.compiled):
        return None
    if max(shape or (0,)) > MAX_COORDINATE or starts.dtype == object or ends.dtype == object:
        return None
    found = np.empty(len(starts), dtype=np.int64)
    # A stride of 0 is one square broadcast, which need not be copied out.
    starts, ends = (np.ascontiguousarray(s if s.strides[0] else s[:1]) for s in (starts, ends))
    return found if core.formula_distances(shape, starts, ends, found, meter) else None


def _by_search(trips: Trip, starts: Squares, ends: Squares, meter: Meter) -> NDArray[np.int64]:
    method, graph = trips.method, auto.searchable(trips.graph)
    if method.algorithm in whole_board.SEARCHES and trips.board is not None:
        require_room(trips.board.shape, method.algorithm, method.backend)
    may_map = method.algorithm in (AUTO, *whole_board.SEARCHES)
    if graph is not None and may_map and not auto.uses_formula(method, meter):
        return _by_shared_squares(trips, graph, starts, ends, meter)
    pairs = zip(_points(starts, meter), _points(ends, meter), strict=True)
    lengths = [auto.length_or_unreachable(trips.between(*pair), meter) for pair in pairs]
    return np.array(lengths, dtype=np.int64 if max(lengths, default=0) <= NO_LIMIT else object)


def _points(squares: Squares, meter: Meter) -> Iterator[Point]:
    for first in range(0, len(squares), _POLL_PAIRS):
        if first:
            meter.poll()
        yield from map(tuple, squares[first : first + _POLL_PAIRS].tolist())


def _by_shared_squares(
    trips: Trip, graph: MoveGraph, starts: Squares, ends: Squares, meter: Meter
) -> NDArray[np.int64]:
    """Group the pairs by a square that they share, since one map can answer a whole group."""
    area = graph.area
    found = np.empty(len(starts), dtype=np.int64)
    # Sorting cannot be interrupted, so go in slices wherever making the maps again costs little.
    at_once = max(_SORTED_PAIRS, area**2)
    for first in range(0, len(found), at_once):
        part = slice(first, first + at_once)
        origins, goals = (
            (side[part, 0] * graph.cols + side[part, 1]).astype(np.min_scalar_type(area))
            for side in (starts, ends)
        )
        if graph.reversible and _distinct(goals) < _distinct(origins):
            origins, goals = goals, origins
        order = np.argsort(origins, kind="stable")
        for group in np.split(order, np.flatnonzero(np.diff(origins[order])) + 1):
            meter.poll()
            origin = divmod(int(origins[group[0]]), graph.cols)
            found[part][group] = auto.find_lengths(
                trips.between(origin, origin), graph, goals[group], meter
            )
    return found


def _distinct(indices: Array) -> int:
    return 1 + int(np.count_nonzero(np.diff(np.sort(indices.astype(np.uint32)))))
