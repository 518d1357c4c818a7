"""Judging a tour from anywhere."""

from __future__ import annotations

import io
import os
import re
from collections.abc import Iterable, Mapping, Set
from dataclasses import replace
from itertools import islice
from typing import Any

import numpy as np

from knight.board import Board, BoardLike
from knight.checking.judging import Judge
from knight.checking.report import Report
from knight.formats import reading
from knight.formats.arrays import whole_numbers
from knight.formats.facts import Facts
from knight.formats.text.layouts import Hints, Reading
from knight.formats.text.source import MAX_LINES
from knight.leaper import Leaper
from knight.route import Route
from knight.runtime.errors import TooLargeError
from knight.runtime.machine import require_memory
from knight.runtime.messages import show
from knight.runtime.meter import Progress
from knight.square import MoveLike, SquareLike
from knight.values import public


@public
def check_tour(
    tour: object,
    board: BoardLike | None = None,
    *,
    closed: bool = False,
    partial: bool = False,
    start: SquareLike | None = None,
    end: SquareLike | None = None,
    require: Iterable[MoveLike] = (),
    forbid: Iterable[MoveLike] = (),
    clues: Mapping[int, SquareLike] | None = None,
    shortest: bool = False,
    leaper: Leaper | None = None,
    layout: str | None = None,
    first: int | None = None,
    one_based: bool = False,
    xy: bool = False,
    timeout: float | None = None,
    max_nodes: int | None = None,
    progress: Progress | None = None,
) -> Report:
    """Judge a Tour, a numbered grid, a list of squares, text (a str) or a file (a Path or stream).

    `board` and `leaper` default to what the input says; failing that, to the smallest board that
    holds it, and the knight. `closed=True` demands a closed tour, and `partial=True` accepts an
    unfinished one. `start` and `end` demand those squares; `require`, `forbid` and `clues` are as
    for `solve_tour`. `shortest=True` demands a path with the fewest moves, and the limits are those
    of the search for one. The other options settle how text is read: `layout` is "grid" or "list",
    `first` is the first number (0 or 1), and `one_based` and `xy` describe pairs of numbers.

    A wrong tour gives a false Report. Input that cannot be read raises ValueError. Of several
    routes in one text, the report is on the first that is wrong, or else on the first.
    """
    reports = _reports(**locals())
    at = next((at for at, report in enumerate(reports) if not report), 0)
    if len(reports) == 1:
        return reports[at]
    note = f"this is route {at + 1:,} of {len(reports):,}; check_tours reports on each"
    return replace(reports[at], notes=(*reports[at].notes, note))


@public
def check_tours(
    source: object,
    board: BoardLike | None = None,
    *,
    closed: bool = False,
    partial: bool = False,
    start: SquareLike | None = None,
    end: SquareLike | None = None,
    require: Iterable[MoveLike] = (),
    forbid: Iterable[MoveLike] = (),
    clues: Mapping[int, SquareLike] | None = None,
    shortest: bool = False,
    leaper: Leaper | None = None,
    layout: str | None = None,
    first: int | None = None,
    one_based: bool = False,
    xy: bool = False,
    timeout: float | None = None,
    max_nodes: int | None = None,
    progress: Progress | None = None,
) -> list[Report]:
    """A Report for each route in a text or a file, in order. The options are `check_tour`'s."""
    options = dict(locals())
    return _reports(options.pop("source"), **options)


def _reports(tour: object, board: BoardLike | None, **options: Any) -> list[Report]:
    judge = Judge(tour.board if isinstance(tour, Route) and board is None else board, **options)
    return [judge.report(read) for read in _read(tour, judge.hints)]


def _read(tour: Any, hints: Hints) -> list[Reading]:
    if isinstance(tour, Route):
        require_memory(24 * len(tour), f"checking {len(tour):,} squares")
        squares = np.asarray(tour)
        squares = squares if squares.dtype == object else whole_numbers(squares)
        return [Reading("pairs", squares, Facts(unbounded=tour.board is None, leaper=tour.leaper))]
    if isinstance(tour, str):
        if re.fullmatch(r"[^\n]{1,4096}\.(?i:txt|csv|tsv|json|npy|md)", tour):
            raise ValueError(f"a str is text; to check the file, pass Path({show(tour)})")
        return reading.read_string(tour, hints)
    if isinstance(tour, bytes | bytearray):
        return reading.read_file(io.BytesIO(tour), hints)
    if isinstance(tour, os.PathLike) or hasattr(tour, "read"):
        return reading.read_file(tour, hints)
    if hasattr(tour, "__array__"):
        array = np.asanyarray(tour)
        require_memory(40 * array.size, f"checking an array of shape {array.shape}")
        if np.ma.is_masked(array):
            array = np.ma.filled(array.astype(object), -1)
        return reading.read_array(np.asarray(array), hints)
    if not isinstance(tour, Iterable) or isinstance(tour, Set | Mapping | Board):
        raise TypeError(
            f"tour must be a Tour, a grid, a list of squares, text or a file, not {show(tour)}"
        )
    if not isinstance(tour, list | tuple):
        tour = list(islice(tour, MAX_LINES + 1))
        if len(tour) > MAX_LINES:
            raise TooLargeError(f"tour yields more than {MAX_LINES:,} items; pass an array")
    return reading.read_sequence(tour, hints)
