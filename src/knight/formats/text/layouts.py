"""Deciding whether a table is a grid or a list, and whether two tables are one route or two."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from knight.formats.arrays import Integers, integers, is_mark
from knight.formats.coordinates import Coordinates
from knight.formats.facts import Facts
from knight.formats.text import cells, tables
from knight.formats.text.tables import Table
from knight.runtime.messages import Option, refusal

SMALLEST_TOUR = 12  # squares; fewer may fill a rectangle, or repeat, by chance


class Hints(NamedTuple):
    """What the caller knows about the input."""

    layout: str | None = None
    coordinates: Coordinates = Coordinates()
    shape: tuple[int, int] | None = None


class Reading(NamedTuple):
    """One route as it was written, not yet judged."""

    form: str  # "grid", "pairs" of (row, col), "names" as (rank, col), or "numbers" of squares
    values: Integers
    facts: Facts = Facts()
    coordinates: Coordinates | None = None  # how the user wrote the pairs
    steps: Integers | None = None  # the user's number for each pair, if they have any
    lines: range = range(0)  # where it stands in a text
    passed: Sequence[str] = ()  # the places nearby that hold data, but no route
    skipped: Sequence[int] = ()  # the lines taken for a title or a remark
    ranks_ascend: bool = False  # a grid's rows were labelled 1, 2, 3 from the top
    error: ValueError | None = None  # why it could not be read

    @classmethod
    def failed(cls, error: ValueError, lines: range = range(0)) -> Reading:
        return cls("", integers([]), lines=lines, error=error)

    @property
    def is_list(self) -> bool:
        return self.form in ("pairs", "names")

    @property
    def keys(self) -> Integers:
        """The values that a route never repeats: a list's squares, or a grid's steps."""
        values = self.values
        return values[:, 0] * 1_000_003 + values[:, 1] if self.is_list else values[values > 0]

    @property
    def length(self) -> int:
        return len(self.values) if self.is_list else int(np.count_nonzero(self.values > 0))

    @property
    def area(self) -> int:
        """How many steps a tour would have, to judge by the squares or by the highest step."""
        if self.is_list:
            return math.prod(int(axis.max()) - int(axis.min()) + 1 for axis in self.values.T)
        return int(self.values.max(initial=0))

    @property
    def is_whole(self) -> bool:
        """Does a grid hold each step once, or does a list fill a rectangle with no repeat?"""
        if self.length < SMALLEST_TOUR or not self.is_list:
            return self.length >= SMALLEST_TOUR and _numbers_its_cells(self.values)
        return self.area == self.length == len(np.unique(self.keys))


def interpret(table: Table, hints: Hints) -> Reading:
    """Read a table as numbered squares, as a grid, or as a list of pairs."""
    values, lines = table.cells, table.lines
    if hints.shape and not is_mark(values).any():
        if 1 in values.shape and values.size > 2 and values.shape != hints.shape:  # 0 7 14 ...
            return Reading("numbers", values.ravel(), lines=lines)
        is_long = len(values) > max(*hints.shape, SMALLEST_TOUR - 1)
        if is_long and values.shape[1] == 2 and cells.is_run(values[:, 0]):  # Move 2: 7
            return Reading("numbers", values[:, 1], lines=lines)
    if (hints.layout or _guess_layout(table, hints.shape)) == "list":
        return _as_list(table, hints)
    if not values.size:
        raise ValueError(f"the grid has no cells: its shape is {values.shape}")
    labels = None
    if table.line_of and values.shape != hints.shape:
        values, labels = tables.without_row_labels(table)
    ascend = labels is not None and bool(labels[0] < labels[-1])
    return Reading("grid", values, lines=lines, ranks_ascend=ascend)


def _as_list(table: Table, hints: Hints) -> Reading:
    values, lines = table.cells, table.lines
    if values.shape[1] not in (2, 3):
        if hints.shape and not is_mark(values).any():
            return Reading("numbers", values.ravel(), lines=lines)
        raise ValueError(f"a list needs 2 numbers for each square, not {values.shape[1]}")
    if (gaps := is_mark(values)).any():
        at = int(gaps.any(axis=1).argmax())
        where = f"line {table.line_of[at] + 1}" if table.line_of else f"item {at}"
        raise ValueError(f"{where}: a square needs a row and a column, but one is missing")
    squares = hints.coordinates.read(values[:, -2:])
    steps = values[:, 0] if values.shape[1] == 3 else None
    if steps is None and table.line_of:
        squares = without_echoes(squares)
    return Reading("pairs", squares, Facts(), hints.coordinates, steps, lines)


def _guess_layout(table: Table, shape: tuple[int, int] | None) -> str:
    """Two columns of numbers, perhaps after a count, are a list unless they number their cells."""
    body = table.cells
    if body.shape[1] == 3 and len(body) > 1 and body[0, 0] in (0, 1):
        counts_up = (np.diff(body[:, 0]) == 1).mean() > 0.8  # "1 0 0", "2 1 2", "3 2 4"
        body = body[:, 1:] if counts_up and not _numbers_its_cells(body) else body
    if body.shape[1] != 2 or table.labelled_cols:
        return "grid"
    if table.tuples or not _numbers_its_cells(body):
        return "list"
    if body.shape == shape or is_mark(body).any():
        return "grid"
    if shape:
        return "list"
    template = "{}these two columns could be a numbered grid or a list of squares; pass {} or {}"
    where = f"line {table.line_of[0] + 1}: " if table.line_of else ""
    raise refusal(template, where, Option("layout", "grid"), Option("layout", "list"))


def _numbers_its_cells(body: Integers) -> bool:
    """Does the table hold 1, 2, ... once each, and besides only holes and at most one 0?"""
    marks = is_mark(body)
    steps = body[body > 0]
    if not steps.size or steps.max() != steps.size or not (marks | (body >= -1)).all():
        return False
    is_plausible = marks.any() or (steps.size > 1 and np.count_nonzero(body == 0) < 2)
    return bool(is_plausible) and len(np.unique(steps)) == steps.size


def without_echoes(squares: Integers) -> Integers:
    """In "a1-b3 b3-c1", each move repeats the square on which the last one ended."""
    if len(squares) < 4 or len(squares) % 2:
        return squares
    echoes = (squares[1:-1:2] == squares[2::2]).all(axis=1)
    if 2 * echoes.sum() <= len(echoes):
        return squares
    return np.delete(squares, 2 + 2 * np.flatnonzero(echoes), axis=0)


def starts_anew(one: Reading, other: Reading) -> bool:
    """Are two parts of a block, with no words between them, different routes?"""
    if one.error or other.error:
        return one.is_whole or other.is_whole
    if one.is_list != other.is_list:  # A part of a list with its steps looks like a narrow grid.
        grid = other if one.is_list else one
        return grid.values.shape[-1] > 3 or grid.is_whole
    few, many = sorted((one.keys, other.keys), key=len)
    if one.form != other.form or not len(few):  # The latter is a board before the search.
        is_like = one.form != other.form or len(one.values) == len(other.values)
        return is_like and (one.is_whole or other.is_whole)
    is_repeat = bool(2 * np.isin(few, many).sum() > len(few))
    if one.is_list:  # the same squares again, or another path between the same ends
        return len(few) > 2 and (is_repeat or bool((few[[0, -1]] == many[[0, -1]]).all()))
    is_sure = len(few) >= SMALLEST_TOUR or one.values.shape[1:] != other.values.shape[1:]
    is_like = one.values.shape == other.values.shape  # Rows' labels may repeat a few steps.
    is_answer = len(one.values) > 2 and other.is_whole  # under a puzzle that was cut short
    return is_repeat and (is_like or is_answer or (is_sure and few.min() == many.min()))


def goes_on(one: Reading, other: Reading) -> bool:
    """Could two blocks, with words between them, be the halves of one route?"""
    if one.form != other.form or not (one.length and other.length):
        return False
    few, many = sorted((one.keys, other.keys), key=len)
    if 2 * np.isin(few, many).sum() >= len(few):
        return False
    if not one.is_list:  # Totals under a grid are too large to be its steps.
        are_steps = 2 * np.count_nonzero(few <= len(few) + len(many)) >= len(few) > 2
        return one.values.shape[1:] == other.values.shape[1:] and bool(are_steps)
    around = np.concatenate([one.values[-2:], other.values[:2]])
    leaps = {frozenset(move) for move in np.abs(np.diff(around, axis=0)).tolist()}
    return len(leaps) == 1


def without_puzzles(routes: list[Reading]) -> list[Reading]:
    """Drop the grids that are not answers: empty boards, puzzles, and boards half done."""
    kept, is_draft = [], False
    for route, after in zip(routes, [*routes[1:], None], strict=True):
        grid = route.values
        if route.form != "grid" or len(routes) == 1:
            is_draft = False
        elif route.area <= 1 or (after and 2 * route.length < route.area <= grid.size):
            is_draft = True  # an empty board, or a puzzle: 1 . . 10
        elif after and after.form == "grid" and after.values.shape == grid.shape:
            is_early = route.length < after.length * (1 if is_draft else 0.75)
            is_draft = is_early and bool((grid == after.values)[grid > 0].all())  # half done
        else:
            is_draft = False
        kept += [] if is_draft else [route]
    return kept or routes
