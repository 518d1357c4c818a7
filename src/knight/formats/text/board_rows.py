"""Finding the rows of a drawn board among titles, labels, rules and brackets."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise, takewhile
from string import ascii_lowercase
from typing import NamedTuple

from knight.formats.text import cells
from knight.formats.text.blocks import Kind, Text
from knight.formats.text.source import plain, quote
from knight.runtime.messages import Option, Phrase, Shape, refusal, show

WITNESS = "!"  # marks the squares of a proof, which are free
SEPARATORS = ",;|\t"
FIGURINES = str.maketrans("\u2658\u265e", "KK")
_WRAPPING = "\"'()[]{}"
_ROW_LABEL = re.compile(r"([\s|\"]*+)(\d{1,9}+|[A-Za-z])(?=[\s|,;:\"]|$)\"?[:,;\t]?")
_CODE = re.compile(r"^\s*+\w++ ?= ?(?=[\[(a])|\barray(?=\()|\bdtype=[\w'<]+")
_NUMBERS = re.compile(r"[# ]*+\d++(?:(?: *+[xX*,] *+|\s++)\d++)*+[\s,;]*+")
_RULE = set("-=+|:_~ ")
_QUOTED = re.compile(r"[\"']([^\"'\n]*+)[\"']")


class Rows(NamedTuple):
    texts: list[str]
    line_of: list[int]
    size: Shape | None = None  # the size that a line above the rows states
    labelled_cols: int = 0


class Legend(Kind):
    """What each character of a drawing means. Cells may touch, so rows are told by characters."""

    def __init__(self, **options: object) -> None:
        """Take `free` and `blocked`, and `start` and `target` unless they are None."""
        chosen = {
            name: characters(value, name)
            for name, value in options.items()
            if value is not None or name in ("free", "blocked")
        }
        for one, other in combinations(chosen, 2):
            both = set(chosen[one]) & set(chosen[other])
            if both and (one != "free" or other == "blocked"):  # Marked squares are free anyway.
                raise ValueError(f"{one} and {other} must differ, but both hold {show(min(both))}")
        named, self.is_default = "".join(chosen.values()), chosen == {"free": ".", "blocked": "#"}
        self.free, self.blocked = (
            chosen["free"] + WITNESS * (WITNESS not in named),
            chosen["blocked"],
        )
        defaults = "SK" * ("start" not in chosen) + "T" * ("target" not in chosen)
        self.marks = {letter: letter for letter in defaults if letter not in named}
        self.marks |= dict.fromkeys(chosen.get("start", ""), "S")  # the letter in `Board.marks`
        self.marks |= dict.fromkeys(chosen.get("target", ""), "T")
        self.visible = {*self.free, *self.blocked, *self.marks} - {" "}  # These draw a square.
        self.allowed = self.visible | set(SEPARATORS + _WRAPPING + ": ")  # A row may hold these.
        self.explains_spaces = " " in self.free + self.blocked

    def row(self, line: str) -> str:
        chars = set(line)
        # With "-" for holes, "|---|" is a framed row; a Markdown rule has more bars.
        is_markdown = "---" in line and line.count("|") > 2 and chars <= _RULE
        return line if chars <= self.allowed and chars & self.visible and not is_markdown else ""

    def is_gap(self, line: str) -> bool:
        return set(line) <= _RULE or set(line) <= self.allowed

    def after_label(self, label: str, row: str, near: Sequence[str]) -> str:
        fits = {len(each.strip()) for each in near} == {len(row.strip())}  # Enter the map: S..
        return row.strip().rjust(len(near[0].rstrip())) if fits and len(label) > 3 else ""

    def is_mistyped(self, line: str, beside: str) -> bool:
        """A line of words is a title. A row with a few strange characters has a typo."""
        found, strangers = cells.words(line), set(line) - self.allowed
        if len(found) == len(cells.words(beside)) == 1 + sum(map(bool, map(self.row, found))) > 2:
            return True  # One cell holds a word, such as a spreadsheet's error.
        foreign_letters = sum(not char.isascii() and char.isalpha() for char in strangers)
        mostly_strange = 2 * sum(map(line.count, self.visible)) < len(line.replace(" ", ""))
        is_title = (len(strangers) > 2 or foreign_letters > 1) and mostly_strange
        is_as_wide = len(line.strip()) == len(beside.strip()) and "=" not in line
        return not is_title or (is_as_wide and max(map(len, found)) == 1)  # "..x", or "o p q"

    def fault(self, line: str, index: int) -> ValueError:
        char = next(char for char in line if char not in self.allowed)
        template = (
            "line {}: {} in {} is neither free ({}) nor blocked ({}); say what it is with {}, "
            "{}, {} or {}" + ". For a grid of clues, use {}" * (char in "0123456789_?")
        )
        shown = show(char), quote(line), show(self.free.removesuffix(WITNESS)), show(self.blocked)
        options = (Option(kind, char) for kind in ("free", "blocked", "start", "target"))
        clues = Phrase("Puzzle.parse", "knight tour --clues")
        return refusal(template, index + 1, *shown, *options, clues)


def characters(value: object, name: str) -> str:
    """Validate an option that lists characters, and spell them as `tidy_lines` would."""
    if not isinstance(value, str):
        raise TypeError(f"{name} must be a string of characters, not {show(value)}")
    if " " in plain(value) and name in ("start", "target"):
        raise ValueError(f"{name} must be visible characters, not {show(value)}")
    return plain(value).translate(FIGURINES)


def find_rows(lines: list[str], legend: Legend) -> Rows:
    """Pick out the rows. Any other line must plainly be no part of the board."""
    lines = [_without_code(line, legend.visible) for line in lines]
    labels = [_column_labels(line, legend.allowed) for line in lines]
    lines = ["" if count else line for line, count in zip(lines, labels, strict=True)]
    _blank_row_labels(lines, legend)
    size = _take_size(lines, legend)
    text = Text(lines, [legend])
    for block in text.blocks:
        text.refuse_typos(block)
    if len(text.blocks) > 1:
        raise text.interruption(text.blocks[0])
    found = text.blocks[0].line_of if text.blocks else []
    evenly_spaced = len(found) > 2 and len({b - a for a, b in pairwise(found)}) == 1
    line_of = sorted([*found, *_empty_rows(text, found, legend, evenly_spaced)])
    if not line_of:
        raise ValueError("the text holds no square, only punctuation")
    lines = [row or line for row, line in zip(text.rows, lines, strict=True)]
    if found and not (size or legend.explains_spaces):
        _refuse_several(text)
    line_of = sorted(line_of + _blank_rows(lines, line_of, legend, evenly_spaced))
    rows = Rows([lines[index] for index in line_of], line_of, size, max(labels))
    return _unwrapped(rows, legend.visible)


def _empty_rows(text: Text, found: list[int], legend: Legend, is_ruled: bool) -> Iterator[int]:
    """Yield the rows of empty cells, such as ",,,". Refuse "---", which could be a row of holes."""
    for index, line in enumerate(text.lines):
        if text.rows[index] or not line.strip(" "):
            continue
        inside = bool(found) and found[0] < index < found[-1]
        if not line.strip(SEPARATORS + " "):  # Spreadsheets leave such rows around the board too.
            yield from [index] if inside or "|" in line or " " in legend.free else []
        elif (not found or (inside and not is_ruled)) and (
            not line.strip("-_ ") or not legend.is_gap(line)
        ):
            raise legend.fault(line, index)


def _take_size(lines: list[str], legend: Legend) -> Shape | None:
    """Blank a size above the rows, such as "10 10", and any count above that. Return the size."""
    if not any(map(cells.has_digit, lines[:50] + lines[-50:])):
        return None
    data = [at for at, line in enumerate(lines) if _NUMBERS.fullmatch(line) or legend.row(line)]
    usual, size = lines[data[len(data) // 2]].strip() if data else "", None
    sizes = takewhile(bool, (cells.stated_size(lines[at]) for at in data[:-1][:5]))
    for count, stated in enumerate(list(sizes), 1):
        line = lines[data[count - 1]]
        fits = stated and len(data) - count == stated[0] and len(line.strip()) != len(usual)
        if legend.row(lines[data[count]]) and (fits or not legend.row(line)):
            for index in data[:count]:
                lines[index] = ""
            size, data = stated, data[count:]
            break
    for at in data[:1] + data[-1:] if legend.row(usual) else ():
        if _NUMBERS.fullmatch(lines[at]) and len(lines[at].strip()) != len(usual):
            _refuse_numbers(lines, at, [] if size and at == data[0] else data, legend)
    return size


def _refuse_numbers(lines: list[str], at: int, data: list[int], legend: Legend) -> None:
    """Refuse a contest's "0 0 7 7", which could change the question, or pass for a short row."""
    line, rows = lines[at].rstrip(), [lines[each].rstrip() for each in data]
    if not legend.row(line):
        template = "line {}: {} is a header or a footer, and only a size is understood; delete it"
        raise refusal(template, at + 1, quote(line))
    if len(rows) > 3 and not legend.explains_spaces:
        [(width, count)] = Counter(map(len, rows)).most_common(1)
        is_spaced = " " in line.strip() and not any(" " in row.strip() for row in rows[2:-2])
        if count >= max(len(rows) - 2, 3) and (2 * len(line) < width > 3 or is_spaced):
            template = "line {} could be a header or a short row; delete it, or pass {} for a row"
            raise refusal(template, at + 1, Option("blocked", legend.blocked + " "))


def _refuse_several(text: Text) -> None:
    """Refuse two full rectangles with a gap between them, which could be two boards."""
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
    if not line.lstrip(' \t|,;"+').startswith(tuple("aA01")) or set(line) <= allowed:
        return 0
    labels = cells.words(line.lower())
    text = "".join(labels)
    if not text.isdecimal():
        return len(text) if ascii_lowercase.startswith(text) else cells.column_letters(line)
    if cells.is_ruler(labels):
        return len(labels)
    digits = "0123456789" * (len(text) // 10 + 2)
    return len(text) if len(text) > 2 and digits.startswith(text, int(text[0])) else 0


def _blank_row_labels(lines: list[str], legend: Legend) -> None:
    """Remove the labels of "3 ...", "2 .#.", "1 ...". The 1 of a single "1 . ." is no label."""
    visible, allowed = legend.visible, legend.allowed
    labels: list[str] = []
    rows = {}
    for index, line in enumerate(lines):
        match = _ROW_LABEL.match(line)
        if not match or (not labels and cells.stated_size(line) and not set(line) <= allowed):
            continue
        label, rest = match[2], line[match.end() :]
        if label not in visible and rest.rstrip(" |").endswith(label):
            rest = rest.rstrip(" |").removesuffix(label)
        if len(set(rest) - allowed) < 3:  # "64 squares" begins like a row, but is a remark.
            labels.append(label)
            # A bar keeps a row that is all spaces from passing for a blank line.
            indent = "" if "\t" in match[0] else " " * match.end()
            rows[index] = indent + (rest.rstrip() or "|")
    values = [int(each) if each.isdecimal() else ord(each.lower()) - ord("a") for each in labels]
    are_labels = cells.is_run(values) and not set("".join(labels)) <= visible
    if are_labels and len(rows) > sum(bool(legend.row(line)) for line in lines):
        for index, row in rows.items():
            lines[index] = row


def _blank_rows(lines: list[str], rows: list[int], legend: Legend, is_ruled: bool) -> list[int]:
    """Which blank lines are rows? None, unless spaces are how squares are drawn."""
    blank = [index for index, line in enumerate(lines) if not line.strip(" ")]
    inside = [index for index in blank if rows[0] < index < rows[-1]]
    if " " in legend.free:
        width = len(lines[rows[0]])
        return sorted({*inside, *(index for index in blank if len(lines[index]) == width)})
    if not inside or is_ruled:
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
    wrapping = set(_WRAPPING) - visible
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
        text, groups, rows.line_of, lambda gap: bool(visible & {*gap})
    )
    if not is_quoted:
        texts = [" ".join(row.replace('"', "").replace("'", "").split()) for row in texts]
    return rows._replace(texts=texts, line_of=line_of)
