"""`check_tour` and `check_tours`, and the kinds of input that they take."""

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
    symmetry: str | None = None,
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
    """Judge a tour or a path, and report every fault in it.

    Args:
        tour: A Tour or a Route, a numbered grid, a list of squares, text (a str), or a file (a
            Path or an open stream).
        board: The board to judge on. By default it is the board that the input states, or else
            the smallest board that holds the route.
        closed: Demand that the last square is one move from the first.
        partial: Accept a route that leaves squares unvisited.
        start: Demand this first square.
        end: Demand this last square.
        require: Moves that the route must make, each as a pair of squares.
        forbid: Moves that the route must not make.
        clues: The squares on which some steps must be, such as {15: "c6"}. Steps count from 1.
        symmetry: A symmetry that the route must have, as for `solve_tour`. The move back to the
            start counts only with `closed=True`, or if the input repeats the start at the end.
        shortest: Demand a path with the fewest moves between its ends.
        leaper: The piece. By default it is the piece that the input states, or else the knight.
        layout: "grid" or "list", for numbers that could be read as either.
        first: The first number, 0 or 1, of a grid's steps or of numbered squares.
        one_based: Rows and columns in the input count from 1.
        xy: Pairs of numbers in the input give the column first.
        timeout: Seconds allowed for the search that `shortest` needs.
        max_nodes: Nodes allowed for that search.
        progress: A function that is called now and then during that search.

    Returns:
        A Report, which is true if the route is valid. If a text holds several routes, the report
        is on the first wrong route, or on the first route if none is wrong.

    Raises:
        ValueError: The input cannot be read, or an option is wrong.
        TypeError: `tour` or an option is of the wrong type.
        OSError: The file cannot be opened.
        GaveUpError: The search that `shortest` needs reached a limit.

    >>> print(check_tour([[1, 4, 7, 10], [12, 9, 2, 5], [3, 6, 11, 8]]))
    valid open tour of the 3x4 board
    >>> print(check_tour("a1 b3 c4", 8, partial=True))
    not valid on the 8x8 board: 1 problem
      step 2 to 3, b3 to c4, is not a knight's move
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
    symmetry: str | None = None,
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
    """Judge every route in a text or a file.

    Args:
        source: Text (a str), a file (a Path or an open stream), or anything else that
            `check_tour` takes.
        board: The board to judge on. This and the other options are those of `check_tour`.

    Returns:
        A Report for each route, in the order of the input.

    Raises:
        ValueError: One of the routes cannot be read, or an option is wrong.
        TypeError: `source` or an option is of the wrong type.
        OSError: The file cannot be opened.
        GaveUpError: The search that `shortest` needs reached a limit.

    >>> text = '''Path 1: a1 b3 d4
    ... Path 2: a1 c2 d3'''
    >>> [bool(report) for report in check_tours(text, 8, partial=True)]
    [True, False]
    """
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
