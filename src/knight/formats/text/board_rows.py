"""Finding the rows of a drawn board among titles, labels, rules and brackets."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from knight.formats.text import cells
from knight.formats.text.blocks import Kind, Text
from knight.formats.text.legend import SEPARATORS, WRAPPING, Legend
from knight.formats.text.source import quote
from knight.runtime.messages import Option, refusal

_ROW_LABEL = re.compile(r"([\s|\"]*+)(\d{1,9}+|[A-Za-z])(?=[\s|,;:\"]|$)\"?[:,;\t]?")
_CODE = re.compile(r"^\s*+\w++ ?= ?(?=[\[(a])|\barray(?=\()|\bdtype=[\w'<]+")
_NUMBERS = re.compile(r"[# ]*+\d++(?:(?: *+[xX*,] *+|\s++)\d++)*+[\s,;]*+")
_RULE = set("-=+|:_~ ")
_QUOTED = re.compile(r"[\"']([^\"'\n]*+)[\"']")


class Rows(NamedTuple):
    texts: list[str]
    line_of: list[int]
    size: tuple[int, int] | None = None  # as a line above them gives it
    labelled_cols: int = 0


class _Drawing(Kind):
    """Rows are judged by their characters, since cells may touch."""

    def __init__(self, legend: Legend) -> None:
        self.visible, self.allowed = legend.visible, legend.allowed
        self._legend = legend

    def row(self, line: str) -> str:
        chars = set(line)
        # With "-" for holes, "|---|" is a framed row; a Markdown rule has more bars.
        is_markdown = "---" in line and line.count("|") > 2 and chars <= _RULE
        return line if chars <= self.allowed and chars & self.visible and not is_markdown else ""

    def is_gap(self, line: str) -> bool:
        return set(line) <= _RULE or set(line) <= self.allowed

    def after_label(self, label: str, row: str, below: Sequence[str]) -> str:
        fits = {len(each.strip()) for each in below} == {len(row.strip())}
        return row.strip().rjust(len(below[0].rstrip())) if fits and len(label) > 3 else ""

    def is_mistyped(self, line: str, beside: str) -> bool:
        """A line of words is a title. A row with a few strange characters has a typo."""
        found, strangers = cells.words(line), set(line) - self.allowed
        if len(found) == len(cells.words(beside)) == 1 + sum(map(bool, map(self.row, found))) > 2:
            return True  # One cell holds a word, such as a spreadsheet's error.
        foreign_letters = sum(not char.isascii() and char.isalpha() for char in strangers)
        mostly_strange = 2 * sum(map(line.count, self.visible)) < len(line.replace(" ", ""))
        if (len(strangers) > 2 or foreign_letters > 1) and mostly_strange:
            is_as_wide = len(line.strip()) == len(beside.strip())
            return is_as_wide and "=" not in line and max(map(len, found)) == 1
        return True

    def fault(self, line: str, index: int) -> ValueError:
        return self._legend.unknown_character(line, index)


def find_rows(lines: list[str], legend: Legend) -> Rows:
    """Pick out the rows. Any other line must plainly be no part of the board."""
    drawing = _Drawing(legend)
    lines = [_without_code(line, drawing.visible) for line in lines]
    labels = [_column_labels(line, drawing.allowed) for line in lines]
    lines = ["" if count else line for line, count in zip(lines, labels, strict=True)]
    _blank_row_labels(lines, legend)
    size = _take_header(lines, drawing, legend)
    text = Text(lines, [drawing])
    for block in text.blocks:
        text.refuse_typos(block)
    if len(text.blocks) > 1:
        raise text.interruption(text.blocks[0])
    found = text.blocks[0].line_of if text.blocks else []
    evenly_spaced = len(found) > 2 and len({b - a for a, b in pairwise(found)}) == 1
    line_of = found.copy()
    for index, line in enumerate(lines):
        if text.rows[index] or not line.strip(" "):
            continue
        inside = bool(found) and found[0] < index < found[-1]
        if set(line) <= set(SEPARATORS + " "):  # Spreadsheets leave such rows around the board.
            line_of += [index] if inside or "|" in line or " " in legend.free else []
        elif not found or (inside and not evenly_spaced):
            is_wall = set(line) <= set("-_ ")
            if is_wall or not drawing.is_gap(line):
                raise legend.unknown_character(line, index)
    if not line_of:
        raise ValueError("the text holds no square, only punctuation")
    lines = [row or line for row, line in zip(text.rows, lines, strict=True)]
    line_of.sort()
    if found and not (size or legend.explains_spaces):
        _refuse_several(text)
    line_of = sorted(line_of + _blank_rows(lines, line_of, legend, evenly_spaced))
    rows = Rows([lines[index] for index in line_of], line_of, size, max(labels))
    return _unwrapped(rows, drawing.visible)


def _take_header(lines: list[str], drawing: _Drawing, legend: Legend) -> tuple[int, int] | None:
    """Blank the lines of numbers above the rows, and return the size that the last one gives.

    Contests put counts, ends and leaps there too, and below. Those could change the question,
    and on a board of digits they could be short rows, so they are refused.
    """
    if not any(map(cells.has_digit, lines[:50] + lines[-50:])):
        return None
    data = [at for at, line in enumerate(lines) if _NUMBERS.fullmatch(line) or drawing.row(line)]
    usual = lines[data[len(data) // 2]].strip() if data else ""
    head = list(takewhile(lambda at: _NUMBERS.fullmatch(lines[at]), data[:5]))
    size = None
    for count, at in enumerate(takewhile(lambda at: cells.SIZE.fullmatch(lines[at]), head), 1):
        numbers = list(map(int, re.findall(r"\d+", lines[at])))
        fits = len(data) - count == numbers[0] and len(lines[at].strip()) != len(usual)
        if (
            count < len(data)
            and drawing.row(lines[data[count]])
            and (fits or not drawing.row(lines[at]))
        ):
            size, data = (numbers[0], numbers[-1]), data[count:]
            for index in head[:count]:
                lines[index] = ""
            break
    widths = Counter(len(lines[at].rstrip()) for at in data)
    is_even = len(data) > 3 and widths.most_common(1)[0][1] >= max(len(data) - 2, 3)
    for at in data[:1] + data[-1:] if drawing.row(usual) else ():
        line = lines[at].rstrip()
        if not _NUMBERS.fullmatch(line) or len(line.strip()) == len(usual):
            continue
        if not drawing.row(line):
            raise ValueError(
                f"line {at + 1}: {quote(line)} is a header or a footer, and only a size above the "
                "board is understood; delete it"
            )
        is_odd = 2 * len(line) < len(usual) > 3 or (
            " " in line.strip() and not any(" " in lines[each].strip() for each in data[2:-2])
        )
        if is_even and is_odd and not (size and at == data[0]) and not legend.explains_spaces:
            template = "line {} could be a header or a short row; delete it, or pass {} for a row"
            raise refusal(template, at + 1, Option("blocked", legend.blocked + " "))
    return size


def _refuse_several(text: Text) -> None:
    parts = list(text.blocks[0].parts(text.wide_gaps(text.blocks[0])))
    heights, widths = {len(p.rows) for p in parts}, {max(map(len, p.rows)) for p in parts}
    is_even = all(len(set(map(len, part.rows))) == 1 for part in parts)
    if len(parts) > 1 and min(heights) > 2 and is_even and (len(heights) == 1 or len(widths) > 1):
        line = parts[1].line_of[0] + 1
        raise ValueError(f"line {line} could begin another board; keep one, or close the gap above")


def _without_code(line: str, visible: set[str]) -> str:
    """Take away what Python and spreadsheets print around a board of 0 and 1."""
    if "=" in line or "(" in line:
        line = _CODE.sub(lambda code: " " * len(code[0]), line)
    return line if "." in visible else re.sub(r"(?<=\d)\.0*+(?!\d)", "", line)


def _column_labels(line: str, allowed: set[str]) -> int:
    """How many columns does 'a b c', 'abc', '0 1 2' or '1234567890' label? 0 for other lines."""
    if not re.match(r"[\s|,;\"+]*+[aA01]", line) or set(line) <= allowed:
        return 0
    labels = cells.words(line.lower())
    text = "".join(labels)
    if not text.isdecimal():
        return len(text) if cells.ALPHABET.startswith(text) else cells.column_letters(line)
    if cells.is_ruler(labels):
        return len(labels)
    digits = "0123456789" * (len(text) // 10 + 2)
    return len(text) if len(text) > 2 and digits.startswith(text, int(text[0])) else 0


def _blank_row_labels(lines: list[str], legend: Legend) -> None:
    """Remove the rows' labels, if they are numbered or lettered in order."""
    visible, allowed = legend.visible, legend.allowed
    labels: list[str] = []
    rows = {}
    for index, line in enumerate(lines):
        match = _ROW_LABEL.match(line)
        if not match or (not labels and cells.SIZE.fullmatch(line) and not set(line) <= allowed):
            continue
        label, rest = match[2], line[match.end() :]
        if label not in visible and rest.rstrip(" |").endswith(label):
            rest = rest.rstrip(" |").removesuffix(label)
        if len(set(rest) - allowed) < 3:  # "64 squares" begins like a row, but is a remark.
            labels.append(label)
            # A bar keeps a row that is all spaces from passing for a blank line.
            rows[index] = " " * (match.end() if "\t" not in match[0] else 0) + (
                rest.rstrip() or "|"
            )
    values = [
        int(label) if label.isdecimal() else ord(label.lower()) - ord("a") for label in labels
    ]
    if cells.is_run(values) and not set("".join(labels)) <= visible:
        for index, row in rows.items():
            lines[index] = row


def _blank_rows(
    lines: list[str], rows: list[int], legend: Legend, evenly_spaced: bool
) -> list[int]:
    """Which blank lines are rows? None, unless spaces are how squares are drawn."""
    blank = [index for index, line in enumerate(lines) if not line.strip(" ")]
    inside = [index for index in blank if rows[0] < index < rows[-1]]
    if " " in legend.free:
        width = len(lines[rows[0]])
        return sorted({*inside, *(index for index in blank if len(lines[index]) == width)})
    if not inside or evenly_spaced:
        return []
    if " " in legend.blocked:
        return inside
    outlines = {re.sub(r"\S", ".", lines[index].rstrip()) for index in rows}
    if len(outlines) == 1 or any(char in lines[at] for at in rows for char in legend.blocked):
        return []
    template = "line {} is blank, and could be a row of holes; delete it, or pass {} if it is one"
    raise refusal(template, inside[0] + 1, Option("blocked", " "))


def _unwrapped(rows: Rows, visible: set[str]) -> Rows:
    """In Python's printed form, a row is a quoted string or an innermost pair of brackets."""
    wrapping = set(WRAPPING) - visible
    text = "\n".join(rows.texts)
    if not any(char in text for char in wrapping):
        return rows
    groups = list(_QUOTED.finditer(text))
    is_quoted = any(len(group[1].strip()) > 1 for group in groups)
    if not is_quoted:
        groups = list(cells.GROUP.finditer(text))
        if not any(len(cells.words(group[1])) > 1 for group in groups):  # "." or [.]: a cell each
            bare = text.translate(dict.fromkeys(map(ord, wrapping), " "))
            return rows._replace(texts=bare.split("\n"))
    texts, line_of = cells.group_rows(
        text, groups, rows.line_of, is_stray=lambda between: not visible.isdisjoint(between)
    )
    if not is_quoted:
        texts = [" ".join(re.sub("[\"']", "", row).split()) for row in texts]
    return rows._replace(texts=texts, line_of=line_of)
