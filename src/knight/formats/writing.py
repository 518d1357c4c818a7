"""Routes as .txt, .csv, .json and .npy, written a chunk at a time.

Each format is a generator of (bytes, work done so far), so that no file is ever held in
memory whole. docs/formats.md describes what they write.
"""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np

from knight.formats.arrays import Integers, csv_rows, integers, npy_file, npy_header, npy_values
from knight.formats.atomic import File, chosen_format, open_output
from knight.formats.coordinates import Coordinates
from knight.formats.digits import PAD, fill_digits, format_rows
from knight.formats.facts import fact_lines
from knight.formats.records import JSON_FORMAT, JSON_VERSION, leaper_keys, trailing_arrays
from knight.leaper import KNIGHT, Leaper
from knight.runtime.arguments import one_of
from knight.runtime.errors import TooLargeError
from knight.runtime.messages import show, show_count

FORMATS = ("txt", "csv", "json", "npy")
LAYOUTS = ("grid", "list")

_CHUNK = 1 << 16  # squares; a chunk's arrays stay in the processor's cache
_SMALLEST_BAND = 1 << 22  # squares
_CELLS_PER_STEP = 16  # A grid emptier than this is better written as a list,
_SMALL_GRID = 10_000  # unless it is this small.
_LARGEST_EMPTY_GRID = 1 << 28

Chunks = Iterator[tuple[bytes, int]]


class RouteData(NamedTuple):
    """A route, as the writers need it."""

    shape: tuple[int, int] | None  # None for the unbounded board
    blocked: Any  # (row, col) pairs, as a sequence or an array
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
    progress: Callable[[int, int], object] | None = None,
    extra: Mapping[str, object] | None = None,
) -> None:
    """Write to a path, atomically, or to an open stream.

    `progress(done, total)` is called after each chunk. `extra` adds keys to a JSON object.
    """
    format = chosen_format(file, format, FORMATS)
    coordinates = Coordinates.checked(one_based, xy)
    if progress is not None and not callable(progress):
        raise TypeError(f"progress must be a function of (done, total), not {show(progress)}")
    blocked = integers(route.blocked).reshape(-1, 2)
    route = route._replace(blocked=blocked[np.lexsort(blocked.T[::-1])])
    total = route.length
    if _choose_layout(route, format, layout) == "grid":
        chunks, total = _grid(route, format), route.area
    elif format == "json":
        chunks = _json(route, coordinates, extra or {})
    elif format == "npy":
        chunks = _npy(route, coordinates)
    else:
        chunks = _list(route, format, coordinates)
    with open_output(file, binary=format == "npy") as write:
        for data, done in chunks:
            write(data)
            if progress is not None:
                progress(done, total)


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


def _pairs(route: RouteData, coordinates: Coordinates) -> Iterator[tuple[Integers, int]]:
    for start, stop in _spans(route.length):
        yield coordinates.write(integers(route.squares(start, stop))), stop


def _facts(route: RouteData, format: str, blocked: Integers | None) -> bytes:
    holes = [] if blocked is None else blocked.tolist()
    lines = fact_lines(route.shape, holes, route.leaper, grid=blocked is None)
    return "".join(f"# {line}\n" if format == "csv" else f"{line}\n" for line in lines).encode()


def _grid(route: RouteData, format: str) -> Chunks:
    assert route.shape is not None
    cols = route.shape[1]
    width = len(str(route.length))
    separator, padding = (",", None) if format == "csv" else (" ", bytes.maketrans(PAD, b" "))
    yield _facts(route, format, None), 0
    for start, steps in _step_numbers(route):
        text = np.empty((len(steps), width + 1), dtype=np.uint8)
        fill_digits(text[:, :width], np.maximum(steps, 0))
        text[steps == 0, width - 1] = ord("_")
        text[steps < 0, width - 1] = ord("#")
        text[:, width] = ord(separator)
        text[(cols - 1 - start) % cols :: cols, width] = ord("\n")
        yield text.tobytes().translate(padding, b"" if padding else PAD), start + len(steps)


def _step_numbers(route: RouteData) -> Iterator[tuple[int, Integers]]:
    """Yield runs of the board, row by row: 0 where unvisited, -1 where blocked, or the step.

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
        band[:] = 0
        band[holes[(holes >= low) & (holes < high)] - low] = -1
        for start, stop in _spans(route.length):
            part = indices[start:stop]
            inside = np.flatnonzero((part >= low) & (part < high))
            band[part[inside] - np.int64(low)] = inside + (start + 1)
        for start, stop in _spans(len(band)):
            yield low + start, band[start:stop]


def _list(route: RouteData, format: str, coordinates: Coordinates) -> Chunks:
    if format == "txt" or not _speaks_for_itself(route):
        yield _facts(route, format, coordinates.write(route.blocked)), 0
    if format == "csv":
        yield b"step,x,y\n" if coordinates.xy else b"step,row,col\n", 0
    for pairs, done in _pairs(route, coordinates):
        if format == "csv":
            steps = np.arange(done - len(pairs) + 1, done + 1)
            yield csv_rows(np.column_stack([steps, pairs])), done
        else:
            yield format_rows("(%d, %d)\n", pairs), done


def _speaks_for_itself(route: RouteData) -> bool:
    """Do the squares alone tell the board and the leaper?"""
    return route.length == route.area and route.leaper == KNIGHT


def _json(route: RouteData, coordinates: Coordinates, extra: Mapping[str, object]) -> Chunks:
    head: dict[str, object] = {
        "format": JSON_FORMAT,
        "version": JSON_VERSION,
        "kind": "tour" if route.is_tour else "route",
        **leaper_keys(route.leaper),
        "closed": route.closed,
    }
    head |= {name: True for name, value in coordinates._asdict().items() if value}
    if taken := extra.keys() & {*head, *coordinates._fields, "board", "squares"}:
        raise ValueError(f"extra must not hold the format's own keys: {show(sorted(taken))}")
    yield json.dumps({**extra, **head}).encode()[:-1] + b', "board": ', 0
    if route.shape is None:
        yield b"null", 0
    else:
        yield b'{"rows": %d, "cols": %d, "blocked": [' % route.shape, 0
        for start, stop in _spans(len(route.blocked)):
            yield _json_items(coordinates.write(route.blocked[start:stop]), start == 0), 0
        yield b"]}", 0
    yield b', "squares": [', 0
    for pairs, done in _pairs(route, coordinates):
        yield _json_items(pairs, done == len(pairs)), done
    yield b"]}\n", route.length


def _json_items(pairs: Integers, are_first: bool) -> bytes:
    return format_rows(", [%d, %d]", pairs)[2 * are_first :]


def _npy(route: RouteData, coordinates: Coordinates) -> Chunks:
    dtype = "<i4" if route.shape and max(route.shape) < 2**31 else "<i8"
    yield npy_header((route.length, 2), dtype), 0
    for pairs, done in _pairs(route, coordinates):
        yield npy_values(pairs, dtype), done
    if not _speaks_for_itself(route):
        for array in trailing_arrays(route.shape, route.leaper, route.blocked):
            yield b"".join(npy_file(array)), route.length
