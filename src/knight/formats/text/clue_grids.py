"""The grid of a puzzle: a table in which most cells are unknown.

A tour's grid ends where its numbers end. A puzzle's does not: a row without a number is a row, and
so is a row of empty cells. Misread, it would be another board, so every row must be whole.
"""

import re
from collections import Counter
from itertools import compress, count
from typing import Any

import numpy as np

from knight.formats.arrays import Integers
from knight.formats.facts import Facts
from knight.formats.text import cells, tables
from knight.formats.text.blocks import Text
from knight.formats.text.source import quote
from knight.runtime.messages import Option, refusal, show, show_shape

_LEGEND = "write each unknown square as . and each hole as #"
_UNKNOWN = {".", "_", "?", "0", ""}  # and "-" or "nan", in a grid that has none of these
_SEPARATOR = re.compile("[,;|\t]")
_RUN_TOGETHER = re.compile(r"(?=.*\d)(?=.*\.\.)\s*+[\d.#]++\s*+")  # 1...
_FRAMED = re.compile(r" *+(\d*+) *+\|(.*)\| *+(\d*+) *+")  # 3 | . 7 . | 3


class _ClueRows(tables.Numbers):
    complaint = f"is not a step; {_LEGEND}"

    def __init__(self, marks: str) -> None:
        self._marks = "?" + marks.replace(" ", "")
        self._pattern = tables.row_pattern(f"{cells.MARK}|[{re.escape(self._marks)}]+")

    def row(self, line: str) -> str:
        row = tables.as_row(line, self._pattern)
        return row if row.strip(" ") not in ("", "?") else ""

    def fits(self, word: str) -> object:
        return cells.is_cell(word) or not word.strip(self._marks)

    def is_mistyped(self, line: str, beside: str) -> bool:
        """A line with the separators of a row has a typo, unless it is a title or a header."""
        (first, *rest), width = _SEPARATOR.split(line), len(_SEPARATOR.split(beside))
        if not 1 < width == 1 + len(rest):
            return super().is_mistyped(line, beside)
        filled = [cell for cell in map(str.strip, rest) if cell]
        is_title = not filled and cells.has_word(first) and "#" not in first  # Sunday,,,
        is_header = len(filled) >= max(width - 2, 2) and not any(map(self.fits, filled))  # A,B,C
        return not (is_title or is_header)


def read_clue_grid(
    lines: list[str], facts: Facts, free: str | None = None, blocked: str = ""
) -> Integers:
    """Return the step in each cell, with 0 for a `free` square and -1 for a `blocked` one."""
    rows, line_of, size = _rows(lines, facts, _ClueRows((free or "") + blocked))
    may_have_labels = facts.leaper is None  # Labels count 1, 2, 3 along an edge; no knight does.
    for end in (0, -1) if may_have_labels else ():
        if len(rows) > 1 and cells.ruler_length(rows[end]) > 2:
            del rows[end], line_of[end]
    table, line_of = _split(_unframed(rows), line_of, keeps_edges=" " in (free or "") + blocked)
    for side in (0, -1) if may_have_labels else ():
        if min(table.shape) > 2 and cells.is_ruler(table[:, side].tolist()):
            table = np.delete(table, side, axis=1)
    for stated in facts.shape, None if size == table.shape[::-1] else size:
        if stated not in (None, table.shape):
            shapes = show_shape(stated), show_shape(table.shape)
            raise refusal("the board is said to be {}, but the grid is {}", *shapes)
    grid = _steps(table, line_of, free, blocked)
    if not (size or facts.shape):
        _refuse_a_padded_square(table, grid.max())
    return grid


def _rows(lines: list[str], facts: Facts, kind: _ClueRows) -> tuple[list[str], list[int], Any]:
    """Return the rows of the one grid, their lines, and any size such as "3 4" above them."""
    if number := next(compress(count(1), map(_RUN_TOGETHER.fullmatch, lines)), 0):
        raise ValueError(f"line {number}: steps run together; put spaces between cells")
    text = Text(lines, [kind])
    blocks = [block for block in text.blocks if any(map(cells.words, block.rows))]
    if len(blocks) > 1:
        raise text.interruption(blocks[0])
    if not blocks:
        longest = quote(max(lines, key=len))
        raise ValueError(f"expected a grid of clues, with rows such as '. 12 . #', not {longest}")
    text.refuse_typos(blocks[0])
    _, rows, line_of = blocks[0]
    top = [_SEPARATOR.split(row) if _SEPARATOR.search(row) else row.split() for row in rows[:2]]
    size = cells.stated_size(rows[0]) if len(top[0]) != len(top[-1]) else None
    size = size if size and max(size) < len(rows) * max(map(len, top)) else None
    row_at = dict(list(zip(line_of, rows, strict=True))[bool(size) :])
    rows, line_of = tables.without_rules(row_at, lines, facts.shape)
    return *tables.split_groups(rows, line_of, None)[:2], size


def _unframed(rows: list[str]) -> list[str]:
    """Remove the bars at both ends of every row, and any labels outside the bars."""
    framed = [match for row in rows if (match := _FRAMED.fullmatch(row))]
    sides = [[match[side] for match in framed] for side in (1, 3)]
    if len(framed) == len(rows) and all(cells.is_ruler(side) or not any(side) for side in sides):
        return [match[2] for match in framed]
    return rows


def _split(rows: list[str], line_of: list[int], keeps_edges: bool) -> tuple[Any, list[int]]:
    """Return an array of the text in each cell, and the line of each row."""
    rows, separator = cells.separated(rows)
    found = [[_spelling(cell.strip()) for cell in row.split(separator)] for row in rows]
    usual = int(np.bincount(list(map(len, found))).argmax())
    for row, index in zip(found, line_of, strict=True):
        if len(row) != usual:
            template = "line {} has {} cells where others have {}; {}"
            raise refusal(template, index + 1, len(row), usual, _LEGEND)
    table = np.array(found, dtype=object)
    if keeps_edges or _UNKNOWN.isdisjoint(filter(None, table.flat)):
        return table, line_of
    return cells.trimmed(table, line_of, "")  # Empty cells around dots are only padding.


def _spelling(cell: str) -> str:
    """Spell equal cells alike: "07" and "7.0" become "7", and "__" becomes "_"."""
    if cells.has_digit(cell):
        return str(cells.cell_value(cell))
    return cell if len(set(cell)) > 1 or "..." in cell else cell[:1]


def _refuse_a_padded_square(table: Any, highest: int) -> None:
    """Refuse a square with empty cells at its edge, which a spreadsheet may have added."""
    side, upright = min(table.shape), table if len(table) > table.shape[1] else table.T
    used = np.flatnonzero((upright != "").any(axis=1))
    if len(upright) > side and len(used) and used[-1] - used[0] < side and highest <= side * side:
        shape = show_shape(table.shape)
        raise ValueError(
            f"the grid is {shape}, or else {side}x{side} with empty cells at its edge; "
            f"write each unknown square as . or put the line 'board: {shape}' above it"
        )


def _meanings(table: Any, free: str | None, blocked: str) -> dict[str, int]:
    """Map marks to 0 or -1. Unless the caller names them, only one mark can mean "unknown"."""
    marks = Counter(cell for cell in table.flat if cell == "0" or not cell.isdecimal())
    named = dict.fromkeys("#" + blocked, -1) | dict.fromkeys(free or "", 0)
    meanings = {mark: named[mark[:1] or " "] for mark in marks if (mark[:1] or " ") in named}
    rest = marks.keys() - meanings.keys()
    if marks["0"] == 1 and (0 in meanings.values() or rest & _UNKNOWN - {"0"}):
        rest -= {"0"}  # The one 0 among dots is the first step.
    unknown = (rest & _UNKNOWN) or {mark for mark in rest if mark == "-" or len(mark) > 1} - {"-1"}
    if free is None and unknown:
        meanings[max(sorted(unknown), key=marks.__getitem__)] = 0
    if "-1" in rest and list(meanings.values()) == [0]:  # 0 for unknown, and -1 for a hole
        meanings["-1"] = -1
    return meanings


def _steps(table: Any, line_of: list[int], free: str | None, blocked: str) -> Integers:
    meanings = _meanings(table, free, blocked)
    grid = np.array([[meanings.get(cell, 1) for cell in row] for row in table.tolist()])
    size, seen = np.count_nonzero(grid >= 0), set()
    first = 0 if "0" not in meanings and np.count_nonzero(table == "0") == 1 else 1
    for row, col in np.argwhere(grid > 0).tolist():
        cell, where = table[row, col], f"line {line_of[row] + 1}"
        if not cell.lstrip("-").isdecimal() or (first and cell == "0"):
            unknown = "".join(mark[:1] or " " for mark in meanings if not meanings[mark])
            template = "{}: the mark in column {} is unclear; pass {} if {} is unknown, or else {}"
            sign = cell[:1] or " "
            options = Option("free", unknown + sign), show(cell), Option("blocked", blocked + sign)
            raise refusal(template, where, col + 1, *options)
        if not first <= (step := int(cell)) < first + size:
            steps = f"its steps run from {first} to {first + size - 1}, and {show(step)} is not one"
            raise ValueError(f"{where}: the grid is {show_shape(table.shape)}, so {steps}")
        if step in seen:
            raise ValueError(f"{where}: step {step} is given a second time")
        seen.add(step)
        grid[row, col] = step + 1 - first
    return grid
