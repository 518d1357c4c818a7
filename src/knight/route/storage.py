"""How a route stores its squares. Every route is made here, so equal routes are stored alike.

`_flat` holds row * cols + col for each square: as int32 if the board allows, else as int64. On an
unbounded or enormous board it holds two int64 for each square: how far it lies below and to the
right of the first square. That first square is `_origin`.
"""

from __future__ import annotations

import operator
import sys
from array import array
from collections.abc import Iterator, Sequence
from itertools import accumulate, repeat
from typing import Any, Literal, TypeVar

from knight.board import Board
from knight.graph import MoveGraph, Moves
from knight.leaper import Leaper
from knight.runtime.arguments import is_integer
from knight.runtime.backend import COMPILED, Array, core, np
from knight.runtime.errors import TooLargeError
from knight.runtime.machine import require_memory
from knight.runtime.messages import show
from knight.runtime.meter import Meter
from knight.square import Square

# A path as a list of runs. A run is some moves, by number, and how often to repeat them.
Runs = list[tuple[bytes, int]]

MAX_INT32_AREA = 2**31
INT64_MAX = 2**63 - 1
_BATCH_MOVES = 32768  # moves walked between polls
_PICKLED_TYPES = ("<i4", "<i8", ">i4", ">i8")


class Stored:
    """The base class of Route. It holds the flat array, and reads squares from it."""

    __slots__ = ("_board", "_flat", "_leaper", "_origin", "_stats")
    _board: Board | None
    _flat: memoryview
    _leaper: Leaper
    _origin: Square | None
    _stats: tuple[Any, ...] | None  # a Stats, or just its first fields

    def __len__(self) -> int:
        return len(self._flat) if self._origin is None else len(self._flat) // 2

    def __iter__(self) -> Iterator[Square]:
        pairs: Iterator[tuple[int, int]]
        if self._origin is None:
            pairs = map(divmod, self._flat, repeat(self._indexed_board("indices").cols))
        else:
            rows = map(operator.add, self._flat[0::2], repeat(self._origin.row))
            cols = map(operator.add, self._flat[1::2], repeat(self._origin.col))
            pairs = zip(rows, cols, strict=True)
        return map(tuple.__new__, repeat(Square), pairs)  # half the cost of Square(row, col)

    def _square(self, step: int) -> Square:
        if self._origin is None:
            return Square(*divmod(self._flat[step], self._indexed_board("indices").cols))
        row, col = self._origin
        return Square(row + self._flat[2 * step], col + self._flat[2 * step + 1])

    def _indexed_board(self, wanted: str) -> Board:
        if self._board is None or self._origin is not None:
            raise ValueError(
                f"a route on an unbounded or enormous board has no {wanted}; "
                "numpy.asarray(route) gives its rows and columns"
            )
        return self._board

    def _stored_pairs(self, steps: slice | Array) -> Array:
        """Return the steps' rows and columns as an (n, 2) array, relative to any `_origin`."""
        if self._origin is not None:
            return np.asarray(self._flat).reshape(-1, 2)[steps].astype(np.int64)
        indices, cols = np.asarray(self._flat)[steps], self._indexed_board("indices").cols
        if cols > np.iinfo(indices.dtype).max:
            indices = indices.astype(np.int64)
        pairs = np.empty((len(indices), 2), dtype=indices.dtype)
        pairs[:, 0] = rows = indices // cols  # NumPy vectorises this, but not divmod
        pairs[:, 1] = indices - rows * cols
        return pairs

    def _pairs(self, steps: slice) -> Array:
        """Return the steps' true rows and columns, as Python integers if int64 is too small."""
        pairs = self._stored_pairs(steps)
        if self._origin is None:
            return pairs
        far, reach = max(map(abs, self._origin)), int(np.abs(pairs).max(initial=0))
        dtype = np.int64 if far < 2**62 and far + reach <= INT64_MAX else object
        return np.asarray(pairs.astype(dtype) + np.array(self._origin, dtype=dtype))

    def _offsets(self, steps: slice | Array) -> tuple[Array, Array]:
        """Return how far below and to the right of the first square the steps are, as int64."""
        pairs, first = self._stored_pairs(steps), self._stored_pairs(slice(1))[0]
        down, right = pairs.T.astype("int64", order="C")
        down -= first[0]
        right -= first[1]
        return down, right

    def _pickled(self) -> tuple[bytes, str, Square | None]:
        dtype = f"{'<' if sys.byteorder == 'little' else '>'}i{self._flat.itemsize}"
        return self._flat.tobytes(), dtype, self._origin


Kind = TypeVar("Kind", bound=Stored)
_new = object.__new__


def index_type(board: Board | None) -> Literal["i", "q"] | None:
    """Return the array type of the board's indices, or None if even int64 is too small."""
    if board is None or (area := board.rows * board.cols) > INT64_MAX:
        return None
    return "i" if area <= MAX_INT32_AREA else "q"


def indices_of(route: Stored) -> memoryview | None:
    """Return `Route.indices` without using NumPy, or None if the route stores offsets."""
    return route._flat if route._origin is None else None


def of_indices(
    kind: type[Kind],
    board: Board | None,
    leaper: Leaper,
    flat: Any,
    stats: tuple[Any, ...] | None = None,
    origin: Square | None = None,
) -> Kind:
    """Make a route, unchecked, from a buffer of the board's `index_type`. Bytes mean int32."""
    route = _new(kind)
    route._board = board
    route._leaper = leaper
    route._flat = memoryview(flat).cast("i") if type(flat) is bytes else memoryview(flat)
    route._stats = stats
    route._origin = origin
    return route


def of_pairs(kind: type[Kind], board: Board | None, leaper: Leaper, pairs: Array) -> Kind:
    """Make a route, unchecked, from an (n, 2) array whose type can hold its differences."""
    if board is not None and (code := index_type(board)):
        rows, cols = pairs.T.astype("q")
        return of_indices(kind, board, leaper, (rows * board.cols + cols).astype(code))
    offsets = pairs - pairs[0]
    if abs(offsets).max() > INT64_MAX:
        raise TooLargeError("a route must lie within 2**63 rows and columns of its first square")
    origin = Square(*pairs[0].tolist())
    return of_indices(kind, board, leaper, offsets.astype("q").ravel(), None, origin)


def of_pickle(
    kind: type[Kind], board: Board | None, leaper: Leaper, data: Any, dtype: Any, origin: Any
) -> Kind | None:
    """Make a route from the parts of a pickle, or return None if the parts are malformed.

    The caller must still check that the squares are free and that the moves are legal.
    """
    code = index_type(board)
    if not (isinstance(data, bytes) and isinstance(dtype, str) and dtype in _PICKLED_TYPES):
        return None
    if not data or len(data) % (int(dtype[-1]) * (1 if code else 2)):
        return None
    flat = np.frombuffer(data, dtype)
    if board is not None and code:
        if origin is not None or flat.min() < 0 or int(flat.max()) >= board.rows * board.cols:
            return None
    elif (
        not (isinstance(origin, Square) and all(map(is_integer, origin)))
        or flat[:2].any()
        or int(flat.min()) < -INT64_MAX
    ):
        return None
    return of_indices(kind, board, leaper, flat.astype(code or "q", copy=False), None, origin)


def of_runs(
    kind: type[Kind],
    board: Board | None,
    graph: Moves,
    start: tuple[int, int],
    runs: Runs,
    meter: Meter,
) -> Kind:
    """Make a route by playing the moves of `runs` from `start`."""
    if type(graph) is MoveGraph and graph.small and len(runs) == 1:  # too short to need polls
        ((pattern, repeats),), (row, col) = runs, start
        flat: Any = _running_totals(pattern * repeats, graph.steps, row * graph.cols + col, False)
        return of_indices(kind, board, graph.leaper, flat, meter.totals())
    length, code, origin = length_of(runs), index_type(board), None
    require_memory((10 if code else 24) * length, f"a path of {show(length)} moves")
    if isinstance(graph, MoveGraph) and code:
        flat = _walk(runs, graph.steps, graph.index(start), code, meter)
    elif length * graph.traits.reach > INT64_MAX:
        raise TooLargeError(
            f"a path's moves may span {INT64_MAX:,} squares in all, and {length:,} moves of "
            f"{show(graph.leaper)} span more; distance() has no such limit"
        )
    else:
        flat, origin = array("q", [0, 0]) * (length + 1), Square(*start)
        for axis, steps in enumerate(zip(*graph.moves, strict=True) if length else ()):
            flat[axis::2] = _walk(runs, steps, 0, "q", meter)
    return of_indices(kind, board, graph.leaper, flat, meter.totals(), origin)


def length_of(runs: Runs) -> int:
    return sum([len(pattern) * repeats for pattern, repeats in runs])


def _walk(runs: Runs, steps: tuple[int, ...], first: int, code: str, meter: Meter) -> array[int]:
    totals = array(code, [first])
    for pattern, repeats in runs:
        if repeats == 1:
            batches = (
                pattern[at : at + _BATCH_MOVES] for at in range(0, len(pattern), _BATCH_MOVES)
            )
        else:
            batches = (
                pattern * min(left, _BATCH_MOVES) for left in range(repeats, 0, -_BATCH_MOVES)
            )
        for batch in batches:
            if len(totals) > _BATCH_MOVES:
                meter.poll()
            totals.frombytes(_running_totals(batch, steps, totals.pop(), code == "q"))
    return totals


def _totals_in_python(moves: bytes, steps: Sequence[int], total: int, wide: bool) -> bytes:
    totals = accumulate(map(steps.__getitem__, moves), initial=total)
    return array("q" if wide else "i", totals).tobytes()


_running_totals = core.running_totals if COMPILED else _totals_in_python
