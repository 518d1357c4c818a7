"""Files of questions about paths: a start and an end on each line."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np

from knight.formats.arrays import Integers, integers
from knight.formats.atomic import File
from knight.formats.coordinates import Coordinates
from knight.formats.text import cells
from knight.formats.text.blocks import Kind, Text
from knight.formats.text.cells import NUMBER
from knight.formats.text.columns import Columns
from knight.formats.text.source import open_input, quote, read_text, tidy_lines
from knight.runtime.messages import Message, Option, refusal
from knight.square import file_number

_AXES = {"row": "row|r|y", "col": "column|col|c|x"}
_SIDES = {
    "start": "start|from|source|src|origin|begin|s|k",
    "end": "end|to|target|destination|dest|dst|goal|finish|e|t",
    **{digit: digit for digit in "012"},
}
_HEADERS = [
    *((f"row {a}", f"col {a}", f"row {b}", f"col {b}") for a, b in (("start", "end"), "12", "01")),
    ("start", "end"),
]
# A question is two squares with any punctuation around them; most are just four numbers.
_FOUR_NUMBERS = re.compile(r" *+(?:-?[0-9]{1,18}+[,; \t] *+){3}-?[0-9]{1,18}+ *+")
_COMMA = r"(?:[\s\"']*+[,;|][\s\"']*+|\s++)"
_SQUARE = re.compile(rf"([a-zA-Z]{{1,13}}+)([0-9]{{1,18}}+)|({NUMBER}){_COMMA}({NUMBER})")
_GAP = r"(?:[\s,;|:()\[\]\"'=>]|-(?!\d)|\bto\b)*+"
_QUESTION = re.compile(rf"{_GAP}(?:{_SQUARE.pattern}){_GAP}(?:{_SQUARE.pattern}){_GAP}(?:#.*)?")


def read_pairs(
    file: File,
    shape: tuple[int, int] | None,
    blocked: Any = (),
    *,
    one_based: bool = False,
    xy: bool = False,
) -> tuple[Integers, Integers]:
    """Return the starts and the ends in a file, as (n, 2) arrays of 0-based (row, col).

    `shape` (None if unbounded) and the `blocked` squares let an error name the line of a
    square that is not free.
    """
    coordinates = Coordinates.checked(one_based, xy)
    with open_input(file) as stream:
        lines = tidy_lines(read_text(stream))
        columns = Columns(_role, _HEADERS)
        text = Text(lines, [columns, _Questions(lines, columns)])
        for block in text.blocks:
            text.refuse_typos(block)
        if len(columns.place_of) == 4:  # The header has told which number is the row.
            coordinates = coordinates._replace(xy=False)
        if not (text.blocks or columns.place_of):
            raise ValueError("no line holds two squares, such as 0,0,7,7 or a1 h8")
        for one, other in pairwise(text.blocks):  # Each question may have a label of its own.
            if one.kind is not other.kind or other.line_of[0] not in text.labels:
                raise text.interruption(one)
        line_of = [index for block in text.blocks for index in block.line_of]
        rows = [
            row if _FOUR_NUMBERS.fullmatch(row) else _as_numbers(row, index, shape, coordinates)
            for index, row in zip(line_of, filter(None, text.rows), strict=True)
        ]
        rows = "\n".join(rows).translate(str.maketrans(",;", "  ")).splitlines()
        squares = coordinates.read(cells.parse_cells(rows, line_of, None).reshape(-1, 2))
        if shape is not None:
            _check_free(squares, shape, blocked, lines, line_of, coordinates)
        return squares[0::2], squares[1::2]


def _role(name: str) -> str | None:
    """Understand a column's name: r1, x2, start_row, col_to, source, ..."""
    for side, words in _SIDES.items():
        if re.fullmatch(rf"(?:{words})(?:square|pos|position)?", name):
            return side
        for axis, letters in _AXES.items():
            if re.fullmatch(rf"(?:{words})(?:{letters})|(?:{letters})(?:{words})", name):
                return f"{axis} {side}"
    return None


class _Questions(Kind):
    complaint = "is not two squares, such as 0,0,7,7 or a1 h8"

    def __init__(self, lines: list[str], columns: Columns) -> None:
        self._lines, self._columns = lines, columns

    @cached_property
    def _count(self) -> str:
        return str(sum(1 for line in self._lines if self.row(line)))

    def row(self, line: str) -> str:
        return line if _FOUR_NUMBERS.fullmatch(line) or _QUESTION.fullmatch(line) else ""

    def fits(self, word: str) -> object:
        return False  # A question stands or falls whole.

    def after_label(self, label: str, row: str, below: Sequence[str]) -> str:
        return "" if label[-1].isalpha() and label.isascii() else row

    def fault(self, line: str, index: int) -> ValueError:
        return ValueError(f"line {index + 1}: {quote(line)} {self.complaint}")

    def is_mistyped(self, line: str, beside: str) -> bool:
        if self._columns.place_of or cells.is_timing(line) or re.search(r"[^\W\d] ?:", line):
            return False
        found = cells.words(line)
        if len(found) == 1 and found[0].isdecimal():  # Contests give the count first.
            return found[0] != self._count
        numbers = sum(1 for word in found if re.fullmatch(r"-?[\d.]+", word))
        names = sum(1 for word in found if re.fullmatch(r"[a-zA-Z]\d+", word))
        return (numbers > 1 or names > 0) and 2 * (numbers + names) >= len(found)


def _as_numbers(
    row: str, index: int, shape: tuple[int, int] | None, coordinates: Coordinates
) -> str:
    """Rewrite a question as four numbers in the user's coordinates."""
    question = _QUESTION.fullmatch(row)
    if question is None:
        raise ValueError(f"line {index + 1}: {quote(row)} {_Questions.complaint}")
    parts = []
    for file, rank, first, second in (question.groups()[:4], question.groups()[4:]):
        if not file:
            parts.append(f"{first} {second}")
        elif shape is None:
            raise ValueError(
                f"line {index + 1}: squares of the unbounded board have no names such as "
                f"{file}{rank}; give a row and a column"
            )
        else:
            parts.append(coordinates.spell(shape[0] - int(rank), file_number(file))[1:-1])
    return " ".join(parts)


def _check_free(
    squares: Integers,
    shape: tuple[int, int],
    blocked: Any,
    lines: Sequence[str],
    line_of: Sequence[int],
    coordinates: Coordinates,
) -> None:
    rows, cols = shape
    if rows * cols >= 2**62:
        squares = squares.astype(object)
    bad = ((squares < 0) | (squares >= integers(shape))).any(axis=1)
    problem = f"off the {rows}x{cols} board"
    if bad.any() and squares.min() > 0 and (squares <= shape).all() and not coordinates.one_based:
        template = "{}; if rows and columns count from 1, pass {}"
        problem = Message(template, problem, Option("one_based", True))
    if not bad.any() and len(blocked):
        holes = integers(blocked).astype(squares.dtype)
        bad = np.isin(squares[:, 0] * cols + squares[:, 1], holes[:, 0] * cols + holes[:, 1])
        problem = "blocked"
    if bad.any():
        question, is_end = divmod(int(bad.argmax()), 2)
        index = line_of[question]
        values = index + 1, "end" if is_end else "start", quote(lines[index]), problem
        raise refusal("line {}: the {} in {} is {}", *values)
