"""Cutting the rows of a table of numbers into cells, some of which may be empty."""

from __future__ import annotations

import re
from collections.abc import Sequence

import numpy as np

from knight.formats.arrays import EMPTY, Integers
from knight.formats.text import cells

_AS_COMMA = str.maketrans(";|:", ",,,")
_AS_SPACE = str.maketrans(",;|:", "    ")


def split_cells(
    rows: list[str], line_of: list[int], shape: tuple[int, int] | None
) -> tuple[Integers, list[int]]:
    """Return a rectangle of cells, and the line of each row. `shape` is the board's."""
    rows, separator = separated(rows)
    if separator:
        table = _split_at_commas(rows, line_of)
        return (table, line_of) if table.shape == shape else trimmed(table, line_of)
    rows, line_of = cells.filled_rows("\n".join(rows), line_of)
    return _split_at_spaces(rows, line_of), line_of


def separated(rows: list[str]) -> tuple[list[str], str | None]:
    """Give all rows the same separator. Return the rows, and a comma or, for spaces, None."""
    sample = "\n".join(row[:2000] for row in rows[:100] + rows[-100:])
    uses_tabs = not re.search("[,;|]", sample) and "\t" in sample
    gap = " ++" if uses_tabs else "[ \t]++"
    if re.search("[,;|\t]", sample) and not re.search(rf"[^\s,;|:]{gap}[^\s,;|:]", sample):
        text = "\n".join(rows).translate(_AS_COMMA)
        return (text.replace("\t", ",") if uses_tabs else text).split("\n"), ","
    text = "\n".join(rows).translate(_AS_SPACE)
    return (text.expandtabs() if "\t" in text else text).split("\n"), None


def _split_at_commas(rows: list[str], line_of: list[int]) -> Integers:
    counts = np.array([row.count(",") + 1 for row in rows])
    values = cells.parse_cells(rows, line_of, ",")
    cells.check_area(len(rows), int(counts.max()), len(values))
    table = np.full((len(rows), counts.max()), EMPTY, dtype=values.dtype)
    table[np.arange(table.shape[1]) < counts[:, None]] = values
    return table


def trimmed(table: Integers, line_of: list[int]) -> tuple[Integers, list[int]]:
    """Cut away the empty cells that frames, indentation and trailing separators leave."""
    filled = table != EMPTY
    rows, cols = np.flatnonzero(filled.any(axis=1)), np.flatnonzero(filled.any(axis=0))
    doubled = len(cols) > 2 and (np.diff(cols) == 2).all()  # two separators between all cells
    top, bottom = rows[0], rows[-1] + 1
    return table[top:bottom, cols[0] : cols[-1] + 1 : 2 if doubled else 1], line_of[top:bottom]


def _split_at_spaces(rows: list[str], line_of: list[int]) -> Integers:
    """Spaces part the cells, and may also stand for holes: then position tells the column."""
    values = cells.parse_cells(rows, line_of, None)
    row, left, right = _positions(rows)
    counts = np.bincount(row, minlength=len(rows))
    even = counts.min() == counts.max()
    col = _lattice_columns(left, right)
    if even and (col is None or _is_full(col.reshape(len(rows), -1))):
        return values.reshape(len(rows), -1)
    if col is None:
        col = _overlap_columns(left, right)
    if ((np.diff(col) == 0) & (np.diff(row) == 0)).any():
        usual = int(np.bincount(counts).argmax())
        odd = int(np.argmax(counts != usual))
        raise ValueError(
            f"line {line_of[odd] + 1} has {counts[odd]} cells where others have {usual}, and the "
            "columns do not line up; write each hole as #"
        )
    cells.check_area(len(rows), int(col.max()) + 1, len(values))
    table = np.full((len(rows), col.max() + 1), EMPTY, dtype=values.dtype)
    table[row, col] = values
    return table


def _is_full(col: Integers) -> bool:
    """Is this a table with no holes, though its first line may have lost its indentation?"""
    aligned = col[1:, 0] if len(col) > 2 and col[0, 0] < col[1, 0] else col[:, 0]
    return bool((np.diff(col, axis=1) == 1).all() and (aligned == col[-1, 0]).all())


def _positions(rows: Sequence[str]) -> tuple[Integers, Integers, Integers]:
    """Return the row of each cell, and where in that row it begins and ends."""
    text = "\n".join(["", *rows, ""])
    codes = np.frombuffer(text.encode("ascii", "replace"), dtype=np.uint8)
    solid = codes > ord(" ")
    edges = np.flatnonzero(solid[1:] != solid[:-1]).astype(np.int32)
    breaks = np.flatnonzero(codes == ord("\n")).astype(np.int32)
    counts = np.diff(np.searchsorted(edges[::2], breaks))
    row = np.repeat(np.arange(len(rows), dtype=np.int32), counts)
    return row, edges[::2] - breaks[row], edges[1::2] - breaks[row]


def _lattice_columns(left: Integers, right: Integers) -> Integers | None:
    """Number the columns of a table whose cells all have one width, if this is one."""
    widest = (right - left).max()
    for edge in (right, left):
        used = np.flatnonzero(np.bincount(edge))
        pitch = np.gcd.reduce(used - used[0])
        if pitch > widest:
            return np.asarray((edge - used[0]) // pitch)
    return None


def _overlap_columns(left: Integers, right: Integers) -> Integers:
    """Number columns of any widths: a gap that runs down the whole table ends each one."""
    size = right.max() + 1
    covered = np.cumsum(np.bincount(left, minlength=size) - np.bincount(right, minlength=size)) > 0
    begins = covered & ~np.concatenate([[False], covered[:-1]])
    return np.asarray(np.cumsum(begins)[left] - 1)
