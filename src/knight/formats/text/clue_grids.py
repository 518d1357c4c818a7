"""The grid of a puzzle: a table in which most cells are unknown.

A tour's grid ends where its numbers end. A puzzle's does not: a row without a number is a row, and
so is a row of empty cells. Misread, it would be another board, so every row must be whole.
"""

from __future__ import annotations

import re

import numpy as np

from knight.formats.arrays import DOT, EMPTY, HASH, HOLE, UNVISITED, Integers, is_mark
from knight.formats.facts import Facts
from knight.formats.text import cells, table_cells, tables
from knight.formats.text.blocks import Text, TextBlock
from knight.formats.text.source import quote
from knight.runtime.messages import show_shape

_LEGEND = "write each unknown square as . and each hole as #"
_RULE = re.compile(r"[\s|:+]*+(?:---|\|-\|)[-\s|:+]*+|\s*+_{4,}+\s*+|\s*+[|:]-[-|:]*+\s*+")
_SEPARATOR = re.compile("[,;|\t]")
_RUN_TOGETHER = re.compile(r"(?=.*\d)(?=.*\.\.)\s*+[\d.#]++\s*+")
_FRAMED = re.compile(r" *+(\d*+) *+\|(.*)\| *+(\d*+) *+")


class _ClueRows(tables.Numbers):
    complaint = f"is not a step; {_LEGEND}"

    def row(self, line: str) -> str:
        row = "" if _RULE.fullmatch(line) else tables.as_row(line)
        return row if row.strip(" ") else ""

    def is_mistyped(self, line: str, beside: str) -> bool:
        """A row of empty cells has few words to tell it by. It is neither a title nor a header."""
        (first, *rest), width = _SEPARATOR.split(line), len(_SEPARATOR.split(beside))
        if not 1 < width == 1 + len(rest):
            return super().is_mistyped(line, beside)
        filled = [cell for cell in map(str.strip, rest) if cell]
        is_title = not filled and re.match(r"\W*+[^\W\d]{2}", first) and "#" not in first
        is_header = len(filled) >= max(width - 2, 2) and not any(map(self.fits, filled))
        return not (is_title or is_header)


def read_clue_grid(lines: list[str], facts: Facts) -> Integers:
    """The step in each cell, with 0 for an unknown square and -1 for a hole.

    Labels are told by counting 1, 2, 3 along an edge, which no knight does.
    """
    for index, line in enumerate(lines):
        if _RUN_TOGETHER.fullmatch(line):
            raise ValueError(f"line {index + 1}: steps run together; put spaces between cells")
    text, may_have_labels = Text(lines, [_ClueRows()]), facts.leaper is None
    block = _only_block(text)
    text.refuse_typos(block)
    rows, line_of, _ = tables.split_groups(block.rows, block.line_of, None)
    for end in (0, -1) if may_have_labels else ():
        if len(rows) > 1 and _is_ruler(cells.words(rows[end])):
            del rows[end], line_of[end]
    table, line_of = _split(_unframed(rows), line_of)
    for side in (0, -1) if may_have_labels else ():
        if min(table.shape) > 2 and cells.is_run(table[:, side]):
            table = np.delete(table, side, axis=1)
    if facts.shape not in (None, table.shape):
        said, found = show_shape(facts.shape), show_shape(table.shape)
        raise ValueError(f"the board is said to be {said}, but the grid is {found}")
    if facts.shape is None:
        _refuse_a_padded_square(table)
    return _steps(table, line_of)


def _only_block(text: Text) -> TextBlock:
    blocks = [block for block in text.blocks if any(map(cells.words, block.rows))]
    if len(blocks) > 1:
        raise text.interruption(blocks[0])
    if not blocks:
        longest = max(text.lines, key=len)
        raise ValueError(
            f"expected a grid of clues, with rows such as '. 12 . #', not {quote(longest)}"
        )
    return blocks[0]


def _is_ruler(labels: list[str]) -> bool:
    labels = labels[labels[:2] == ["0", "0"] :]  # without the corner cell
    return len(labels) > 2 and cells.is_ruler(labels)


def _unframed(rows: list[str]) -> list[str]:
    """Without the bars at both ends of every row, and any labels outside them."""
    framed = [match for row in rows if (match := _FRAMED.fullmatch(row))]
    sides = [[match[side] for match in framed] for side in (1, 3)]
    if len(framed) == len(rows) and all(cells.is_ruler(side) or not any(side) for side in sides):
        return [match[2] for match in framed]
    return rows


def _split(rows: list[str], line_of: list[int]) -> tuple[Integers, list[int]]:
    """Where unknown squares are written out, the empty cells around them are only padding."""
    rows, separator = table_cells.separated(rows)
    counts = [len(row.split(separator)) for row in rows]
    values = cells.parse_cells(rows, line_of, separator)
    usual = int(np.bincount(counts).argmax())
    for count, index in zip(counts, line_of, strict=True):
        if count != usual:
            raise ValueError(
                f"line {index + 1} has {count} cells where others have {usual}; {_LEGEND}"
            )
    table = values.reshape(len(rows), usual)
    if np.isin(table, (DOT, UNVISITED, 0)).any():
        return table_cells.trimmed(table, line_of)
    return table, line_of


def _refuse_a_padded_square(table: Integers) -> None:
    """Spreadsheets add empty rows and columns, and most puzzles are square."""
    side, upright = min(table.shape), table if len(table) > table.shape[1] else table.T
    used = np.flatnonzero((upright != EMPTY).any(axis=1))
    is_padded = len(upright) > side and len(used) and used[-1] - used[0] < side
    if is_padded and table.max() <= side * side:
        shape = show_shape(table.shape)
        raise ValueError(
            f"the grid is {shape}, or else {side}x{side} with empty cells at its edge; "
            f"write each unknown square as . or put the line 'board: {shape}' above it"
        )


def _steps(table: Integers, line_of: list[int]) -> Integers:
    unknown, holes = np.isin(table, (EMPTY, DOT, UNVISITED, 0)), table == HASH
    if not unknown.any():  # Beside another mark for it, a dash or a null could mean a hole.
        unknown = table == HOLE
    size, seen = table.size - int(holes.sum()), set()
    for row, col in np.argwhere(~(unknown | holes)).tolist():
        step, where = table.item(row, col), f"line {line_of[row] + 1}"
        if is_mark(table[row, col]):
            raise ValueError(f"{where}: the mark in column {col + 1} is unclear; {_LEGEND}")
        if not 1 <= step <= size:
            raise ValueError(
                f"{where}: the grid is {len(table)}x{table.shape[1]}, so its steps run from 1 to "
                f"{size}, and {step} is not one; {_LEGEND}"
            )
        if step in seen:
            raise ValueError(f"{where}: step {step} is given a second time")
        seen.add(step)
    return np.where(unknown, 0, np.where(holes, -1, table))
