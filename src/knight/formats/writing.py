"""Routes as .txt, .csv, .json and .npy, written a chunk at a time.

Each format has a generator of bytes, so that no file is ever held in memory whole.
docs/formats.md describes the formats.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np

from knight.formats.arrays import (
    Integers,
    WriteProgress,
    csv_rows,
    integers,
    npy_file,
    npy_header,
    npy_values,
)
from knight.formats.atomic import File, chosen_format, open_output
from knight.formats.coordinates import Coordinates
from knight.formats.digits import PAD, fill_digits, format_rows
from knight.formats.facts import fact_lines
from knight.formats.json_lines import LONG_LIST, json_chunks
from knight.formats.records import (
    JSON_FORMAT,
    JSON_VERSION,
    leaper_keys,
    marks_keys,
    trailing_arrays,
)
from knight.leaper import KNIGHT, Leaper
from knight.runtime.arguments import one_of
from knight.runtime.errors import TooLargeError
from knight.runtime.messages import show, show_count

FORMATS = ("txt", "csv", "json", "npy")
LAYOUTS = ("grid", "list")

_CHUNK = 1 << 16  # squares; a chunk's arrays stay in the processor's cache
_SMALLEST_BAND = 1 << 22  # squares
_CELLS_PER_STEP = 16  # By default, a route on a grid emptier than this is written as a list.
_SMALL_GRID = 10_000  # A grid with no more squares than this is written however empty it is.
_LARGEST_EMPTY_GRID = 1 << 28

# In the cells that `grid_rows` takes, these stand for `_` and `#`.
NO_NUMBER, NO_SQUARE = -1, -2

Chunks = Iterator[bytes]


class RouteData(NamedTuple):
    """A route, as the writers need it."""

    shape: tuple[int, int] | None  # None for the unbounded board
    blocked: Any  # (row, col) pairs, as a sequence or an array
    marks: Mapping[str, tuple[int, int]]
    leaper: Leaper
    closed: bool
    length: int
    squares: Callable[[int, int], Integers]  # the (row, col) pairs of steps start to stop
    indices: Any = None  # a buffer of row * cols + col, where the route has one

    @property
    def area(self) -> int:
        return self.shape[0] * self.shape[1] if self.shape else 0

    @property
    def is_tour(self) -> bool:
        return self.length == self.area - len(self.blocked)


def write_route(
    route: RouteData,
    file: File,
    format: str | None = None,
    *,
    layout: str | None = None,
    one_based: bool = False,
    xy: bool = False,
    progress: WriteProgress | None = None,
    extra: Mapping[str, object] | None = None,
) -> None:
    """Write a route to a path, atomically, or to an open stream.

    `progress(done, total)` is called after each chunk. `extra` adds keys to a JSON object.
    """
    format = chosen_format(file, format, FORMATS)
    coordinates = Coordinates.checked(one_based, xy)
    if progress is not None and not callable(progress):
        raise TypeError(f"progress must be a function of (done, total), not {show(progress)}")
    blocked = integers(route.blocked).reshape(-1, 2)
    route = route._replace(blocked=blocked[np.lexsort(blocked.T[::-1])])
    report = progress or (lambda done, total: None)
    pairs = _pairs(route, coordinates, report)
    total = route.length
    if _choose_layout(route, format, layout) == "grid":
        chunks, total = _grid(route, format, report), route.area
    elif format == "json":
        chunks = _json(route, pairs, coordinates, extra or {})
    elif format == "npy":
        chunks = _npy(route, pairs)
    else:
        chunks = _list(route, pairs, format, coordinates)
    with open_output(file, binary=format == "npy") as write:
        report(0, total)
        for chunk in chunks:
            write(chunk)


def grid_rows(runs: Iterable[Integers], cols: int, largest: int, separator: str = " ") -> Chunks:
    """Write a grid of numbers in bulk, as text or as CSV. Only text has its columns lined up.

    The cells come row by row, in runs of any length. Each is a number from 0 to `largest`,
    NO_NUMBER or NO_SQUARE. The text is the same as `knight.render.text.grid_text` gives.
    """
    width, start = len(str(largest)), 0
    padding = bytes.maketrans(PAD, b" ") if separator == " " else None
    for cells in runs:
        text = np.empty((len(cells), width + 1), dtype=np.uint8)
        fill_digits(text[:, :width], np.maximum(cells, 0))
        text[cells == NO_NUMBER, width - 1] = ord("_")
        text[cells == NO_SQUARE, width - 1] = ord("#")
        text[:, width] = ord(separator)
        text[(cols - 1 - start) % cols :: cols, width] = ord("\n")
        yield text.tobytes().translate(padding, b"" if padding else PAD)
        start += len(cells)


def _choose_layout(route: RouteData, format: str, layout: str | None) -> str:
    can_be_grid = format in ("txt", "csv") and route.shape is not None and route.indices is not None
    well_filled = route.area <= _CELLS_PER_STEP * route.length
    if layout is None:
        return "grid" if can_be_grid and (well_filled or route.area <= _SMALL_GRID) else "list"
    if one_of(layout, "layout", LAYOUTS) == "grid":
        if not can_be_grid:
            raise ValueError(
                "layout must be 'list' for .json and .npy, and on an unbounded or enormous board"
            )
        if not well_filled and route.area > _LARGEST_EMPTY_GRID:
            raise TooLargeError(
                f"a grid of {show_count(route.area)} squares for a route of {route.length:,} is "
                f"past the limit of {_LARGEST_EMPTY_GRID:,}; layout must be 'list'"
            )
    return layout


def _spans(length: int, size: int = _CHUNK) -> Iterator[tuple[int, int]]:
    return ((start, min(start + size, length)) for start in range(0, length, size))


def _pairs(
    route: RouteData, coordinates: Coordinates, progress: WriteProgress
) -> Iterator[Integers]:
    """Yield the squares in the user's coordinates, a chunk at a time."""
    for start, stop in _spans(route.length):
        yield coordinates.write(integers(route.squares(start, stop)))
        progress(stop, route.length)


def _facts(route: RouteData, format: str, blocked: Integers | None) -> bytes:
    holes = [] if blocked is None else blocked.tolist()
    lines = fact_lines(route.shape, holes, route.leaper, grid=blocked is None)
    return "".join(f"# {line}\n" if format == "csv" else f"{line}\n" for line in lines).encode()


def _grid(route: RouteData, format: str, progress: WriteProgress) -> Chunks:
    assert route.shape is not None
    yield _facts(route, format, None)
    separator = "," if format == "csv" else " "
    yield from grid_rows(_step_numbers(route, progress), route.shape[1], route.length, separator)


def _step_numbers(route: RouteData, progress: WriteProgress) -> Iterator[Integers]:
    """Yield the step number of every square, row by row, in runs for `grid_rows`.

    A route tells the square of each step, and a grid the step of each square. Inverting it all
    at once would double the memory, so a large board is done in eight bands, a pass for each.
    """
    assert route.shape is not None
    indices = np.asarray(route.indices)
    holes = route.blocked[:, 0] * route.shape[1] + route.blocked[:, 1]
    size = min(route.area, max(_SMALLEST_BAND, -(-route.area // 8)))
    memory = np.empty(size, dtype=np.int32 if route.length < 2**31 else np.int64)
    for low, high in _spans(route.area, size):
        band = memory[: high - low]
        band[:] = NO_NUMBER
        band[holes[(holes >= low) & (holes < high)] - low] = NO_SQUARE
        for start, stop in _spans(route.length):
            part = indices[start:stop]
            inside = np.flatnonzero((part >= low) & (part < high))
            band[part[inside] - np.int64(low)] = inside + (start + 1)
        for start, stop in _spans(len(band)):
            yield band[start:stop]
            progress(low + stop, route.area)


def _list(
    route: RouteData, squares: Iterator[Integers], format: str, coordinates: Coordinates
) -> Chunks:
    if format == "txt" or not _is_plain_tour(route):
        yield _facts(route, format, coordinates.write(route.blocked))
    if format == "txt":
        yield from (format_rows("(%d, %d)\n", pairs) for pairs in squares)
        return
    yield b"step,x,y\n" if coordinates.xy else b"step,row,col\n"
    step = 1
    for pairs in squares:
        yield csv_rows(np.column_stack([np.arange(step, step + len(pairs)), pairs]))
        step += len(pairs)


def _is_plain_tour(route: RouteData) -> bool:
    """Whether this is a knight's tour with no holes. Its squares alone then tell the board."""
    return route.length == route.area and route.leaper == KNIGHT


def _json(
    route: RouteData,
    squares: Iterator[Integers],
    coordinates: Coordinates,
    extra: Mapping[str, object],
) -> Chunks:
    board, lists = None, [squares]
    if route.shape is not None:
        board = {"rows": route.shape[0], "cols": route.shape[1], "blocked": LONG_LIST}
        board |= marks_keys(route.marks, coordinates)
        holes = coordinates.write(route.blocked)
        lists.insert(0, (holes[start:stop] for start, stop in _spans(len(holes))))
    document = {
        "format": JSON_FORMAT,
        "version": JSON_VERSION,
        "kind": "tour" if route.is_tour else "route",
        **leaper_keys(route.leaper),
        "closed": route.closed,
        **coordinates.keywords,
        "board": board,
        "squares": LONG_LIST,
    }
    if taken := extra.keys() & {*document, *coordinates._fields}:
        raise ValueError(f"extra must not hold the format's own keys: {show(sorted(taken))}")
    return json_chunks({**extra, **document}, *(map(_json_items, each) for each in lists))


def _json_items(pairs: Integers) -> bytes:
    return format_rows(", [%d, %d]", pairs).removeprefix(b", ")


def _npy(route: RouteData, squares: Iterator[Integers]) -> Chunks:
    dtype = "<i4" if route.shape and max(route.shape) < 2**31 else "<i8"
    yield npy_header((route.length, 2), dtype)
    yield from (npy_values(pairs, dtype) for pairs in squares)
    if not _is_plain_tour(route):
        for array in trailing_arrays(route.shape, route.leaper, route.blocked):
            yield from npy_file(array)
