"""Listing and counting every shortest path, once their length is known.

Both need a guide: a lower bound on the moves from each square to the end. The best is a distance
map. It need only cover a window of the board, since no square of a path is further from both ends
together than the path is long.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from knight.graph import MoveGraph
from knight.paths import auto, whole_board
from knight.paths.orderings import count_orderings
from knight.paths.problem import Trip
from knight.pure import formula, geodesics
from knight.pure.astar import lower_bound
from knight.pure.formula import UNREACHABLE, Point
from knight.pure.geodesics import MAX_SQUARES, Guide
from knight.runtime.algorithms import AUTO
from knight.runtime.backend import Array, core
from knight.runtime.errors import TooLargeError
from knight.runtime.messages import Message, Phrase, show
from knight.runtime.meter import Meter

MAX_UNMAPPED_MOVES = 20_000  # for a count that goes square by square without a map
MAX_WINDOW = {"cython": 2**28, "python": 2**22}  # squares
_SQUARES_PER_QUESTION = {"cython": 256, "python": 2}  # mapped in the time that a guide answers
_SQUARES_PER_PAIR_OF_MOVES = 64  # a larger window is mostly squares that the leaper jumps over


def list_paths(trip: Trip, length: int, meter: Meter) -> Iterator[bytes]:
    """Yield each path of this length, as the numbers of its moves."""
    if length > MAX_SQUARES:
        template = "paths are listed up to a length of {:,} moves, and these have {}; {}"
        advice = Phrase("shortest_path() gives one", "leave out --all to get one")
        raise TooLargeError(Message(template, MAX_SQUARES, show(length), advice))
    guide = _guide(trip, length, meter)
    return geodesics.list_paths(trip.start, length, trip.graph.unblocked, guide, meter)


def count_paths(trip: Trip, length: int, meter: Meter) -> int:
    if length == 0:
        return 1
    if auto.uses_formula(trip.method, meter) and (count := count_orderings(trip, length, meter)):
        return count
    if trip.method.compiled and (window := _window(trip, length)) is not None:
        part, start, to_end = _map_window(trip, window, meter)
        return int(core.count_geodesics(part.grid(meter), part.index(start), to_end, meter))
    if length > MAX_UNMAPPED_MOVES:
        raise TooLargeError(
            f"paths of {show(length)} moves are too long to count past edges or blocked squares: "
            f"the limit is {MAX_UNMAPPED_MOVES:,} moves, unless the part of the board within "
            f"their reach has at most {MAX_WINDOW['cython']:,} squares and the backend is cython"
        )
    guide = _guide(trip, length, meter)
    return geodesics.count_paths(trip.start, length, trip.graph.unblocked, guide, meter)


class Window(NamedTuple):
    rows: range
    cols: range
    area: int


def _window(trip: Trip, length: int) -> Window | None:
    """The part of the board that holds every shortest path, or None if it is not to be mapped."""
    method, reach = trip.method, length * trip.graph.traits.reach
    rows, cols = trip.clipped(
        *(
            range((first + last - reach) // 2, (first + last + reach) // 2 + 1)
            for first, last in zip(trip.start, trip.end, strict=True)
        )
    )
    window = Window(rows, cols, (rows.stop - rows.start) * (cols.stop - cols.start))
    if method.algorithm in whole_board.SEARCHES or not trip.graph.legs:  # which has no close bound
        return window
    largest = min(MAX_WINDOW[method.backend], _SQUARES_PER_PAIR_OF_MOVES * (length + 1) ** 2)
    return window if method.algorithm in (AUTO, "formula") and window.area <= largest else None


def _map_window(trip: Trip, window: Window, meter: Meter) -> tuple[MoveGraph, Point, Array]:
    """Return the window as a graph, the start's place in it, and a map of distances to the end."""
    part, (start, end) = trip.cropped(window.rows, window.cols, trip.start, trip.end)
    algorithm = auto.mapper(trip.method, part)
    return part, start, whole_board.make_map(part.backward(), [end], algorithm, trip.method, meter)


def _guide(trip: Trip, length: int, meter: Meter) -> Guide:
    graph, end, leaper = trip.graph, trip.end, trip.graph.legs or trip.graph.leaper

    def by_formula(row: int, col: int) -> int:
        return (
            formula.distance(graph.shape, (row, col), end) if graph.has(row, col) else UNREACHABLE
        )

    def by_bound(row: int, col: int) -> int:
        free = graph.has(row, col)
        return lower_bound(leaper, end[0] - row, end[1] - col) if free else UNREACHABLE

    if auto.uses_formula(trip.method, meter):
        return by_formula
    window = _window(trip, length)
    return by_bound if window is None else _mapping_when_due(by_bound, trip, window, meter)


def _mapping_when_due(loose: Guide, trip: Trip, window: Window, meter: Meter) -> Guide:
    """Return a guide that uses `loose` until that has cost as much as a map, and then the map."""
    rows, cols, width = window.rows, window.cols, len(window.cols)
    patience = window.area // _SQUARES_PER_QUESTION[trip.method.backend]
    to_end: memoryview | None = None

    def guide(row: int, col: int) -> int:
        nonlocal patience, to_end
        if row not in rows or col not in cols:
            return UNREACHABLE
        if to_end is None:
            if patience and trip.method.algorithm == AUTO:
                patience -= 1
                return loose(row, col)
            to_end = _map_window(trip, window, meter)[2].data
        return to_end[(row - rows.start) * width + col - cols.start]

    return guide
