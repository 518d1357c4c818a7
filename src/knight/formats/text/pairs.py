"""Files of questions about paths: a start and an end on each line."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from typing import Any

import numpy as np

from knight.formats.arrays import Integers, integers
from knight.formats.atomic import File
from knight.formats.coordinates import ROLES, Coordinates
from knight.formats.text import cells
from knight.formats.text.blocks import Kind, Text
from knight.formats.text.cells import NUMBER
from knight.formats.text.columns import Columns
from knight.formats.text.source import open_input, quote, read_text, tidy_lines
from knight.runtime.messages import Message, Option, Shape, refusal
from knight.square import file_number

# The role of each name that a column may have: source, startpos, r1, x2, startrow, colto, ...
_SIDES = {
    **dict.fromkeys(["start", "from", "source", "src", "origin", "begin", "s", "k"], "start"),
    **dict.fromkeys(["end", "to", "target", "destination", "dest", "dst", "goal"], "end"),
    **{"finish": "end", "e": "end", "t": "end", "0": "0", "1": "1", "2": "2"},
}
_ROLES = {
    name: f"{role} {side}" if role in ("row", "col") else side
    for word, side in _SIDES.items()
    for part, role in {"": "square", **ROLES}.items()
    for name in (word + part, part + word)
    if role != "step"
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
    file: File, shape: Shape | None, blocked: Any = (), *, one_based: bool = False, xy: bool = False
) -> tuple[Integers, Integers]:
    """Return the starts and the ends in a file, as (n, 2) arrays of 0-based (row, col).

    `shape` (None if unbounded) and the `blocked` squares let an error name the line of a
    square that is not free.
    """
    coordinates = Coordinates.checked(one_based, xy)
    with open_input(file) as stream:
        lines = tidy_lines(read_text(stream))
        columns = Columns(_ROLES.get, _HEADERS)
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
        if shape and (unfree := _first_unfree(squares, shape, blocked, coordinates)):
            index, role = line_of[unfree[0] // 2], "end" if unfree[0] % 2 else "start"
            values = index + 1, role, quote(lines[index]), unfree[1]
            raise refusal("line {}: the {} in {} is {}", *values)
        return squares[0::2], squares[1::2]


class _Questions(Kind):
    complaint = "is not two squares, such as 0,0,7,7 or a1 h8"

    def __init__(self, lines: list[str], columns: Columns) -> None:
        self._columns = columns
        self._count = cache(lambda: sum(1 for line in lines if self.row(line)))

    def row(self, line: str) -> str:
        return line if _FOUR_NUMBERS.fullmatch(line) or _QUESTION.fullmatch(line) else ""

    def fits(self, word: str) -> object:
        return False  # A question stands or falls whole.

    def after_label(self, label: str, row: str, near: Sequence[str]) -> str:
        """A label ends with a sign, unless the question has the shape of the one beside it."""
        has_shape = bool(near) and cells.outline(row) == cells.outline(near[0])
        return row if has_shape or not (label[-1].isalpha() and label.isascii()) else ""

    def fault(self, line: str, index: int) -> ValueError:
        return ValueError(f"line {index + 1}: {quote(line)} {self.complaint}")

    def is_mistyped(self, line: str, beside: str) -> bool:
        if self._columns.place_of or cells.is_timing(line) or re.search(r"[^\W\d] ?:", line):
            return False
        found = cells.words(line)
        if len(found) == 1 and found[0].isdecimal():  # Contests give the count first.
            return found[0] != str(self._count())
        numbers = sum(word.lstrip("-").replace(".", "").isdecimal() for word in found)
        names = sum(word[0].isalpha() and word[1:].isdecimal() for word in found)
        return (numbers > 1 or names > 0) and 2 * (numbers + names) >= len(found)  # a1 hh


def _as_numbers(row: str, index: int, shape: Shape | None, coordinates: Coordinates) -> str:
    """Rewrite a question as four numbers in the user's coordinates."""
    question = _QUESTION.fullmatch(row)
    if question is None:
        raise ValueError(f"line {index + 1}: {quote(row)} {_Questions.complaint}")
    parts = []
    for file, rank, first, second in (question.groups()[:4], question.groups()[4:]):
        if not file:
            parts.append(f"{first} {second}")
        elif shape is None:
            template = "line {}: squares of the unbounded board have no names such as {}{}"
            raise refusal(template + "; give a row and a column", index + 1, file, rank)
        else:
            parts.append(coordinates.spell(shape[0] - int(rank), file_number(file))[1:-1])
    return " ".join(parts)


def _first_unfree(
    squares: Integers, shape: Shape, blocked: Any, coordinates: Coordinates
) -> tuple[int, str] | None:
    """Return the position of the first square that is not free, and what is wrong with it."""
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
    return (int(bad.argmax()), problem) if bad.any() else None
