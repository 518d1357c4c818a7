"""Tables of numbers, as programs print them and spreadsheets save them.

A block of numbers is cut into rows and then into cells, and its frame and labels are dropped.
Whether it is a numbered grid or a list of coordinates is decided in `layouts`.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from knight.formats.arrays import EMPTY, Integers
from knight.formats.text import cells
from knight.formats.text.blocks import Kind, Text, TextBlock
from knight.formats.text.cells import MARK, NUMBER, SIZE
from knight.formats.text.table_cells import split_cells
from knight.runtime.messages import Phrase, refusal

# The quantifiers *+ and ++ never give back what they have matched, which keeps reading linear.
_PUNCTUATION = r" \t,;|:\"'()\[\]{}"
_CELL = re.compile(f"(?:{NUMBER}|{MARK})")
_ROW = re.compile(f"(?:[{_PUNCTUATION}]++|{_CELL.pattern}(?![^{_PUNCTUATION}]))*+")
_PLAIN = re.compile(r"[ \t,;|()\[\]]*+[0-9][0-9 \t,;|()\[\]]*+")  # the commonest rows, more quickly
_ARROW = re.compile(r"(?<![-=])[-=]*+>|(?<=[)\]]) ?- ?(?=[(\[])")  # ->, =>, or - between pairs
_BARE_PAIRS = re.compile(r" *+(?:\d++[:.] )?(?:[ ;]*+-?\d++,-?\d++(?= |;|$)){2,}+[ ;]*")  # 0,0 1,2
_ROW_LETTER = re.compile(r"([\s|\"]*+)([A-Za-z])(?=[\s,;|:\"])")
_STARRED = re.compile(r"(?<![\w.*-])(?:([-*])[01]\1|\*[01]|[01]\*|<[01]>)(?![\w.*-])")  # the start
# A line that opens with a word, or "N 8", which is no knight beside a step.
_NO_ROW = re.compile(rf" *+(?:(?!(?:{MARK})\b)[A-Za-z]++(?![(=.])|[KNS][ :]++\d++ *+$)")
_MOST_REMARKS = 5  # lines of bare numbers at each end of a table
_NO_BRACKETS = str.maketrans("()[]{}", "      ")
_BRACKET = re.compile(r"[(){}\[\]]")
# What programs print around their numbers.
_CODE = re.compile(
    r"\b(?:dtype=\w+|shape=\([\d, ]*\)|(?:row|col|r|c)=|(?:array|tensor|matrix|Square)(?=\())"
)
_NUMPY_SCALAR = re.compile(r"\b(?:np|numpy)\.\w{1,9}\((-?[\d.]+)\)")


class Table(NamedTuple):
    """Cells hold numbers, or the values that `cells` gives to marks."""

    cells: Integers
    line_of: Sequence[int] = ()  # the index of each row's line
    labelled_cols: int = 0  # how many columns have a label above or below them
    tuples: bool = False  # each row was in parentheses of its own
    lines: range = range(0)  # the lines that the table takes up


class Numbers(Kind):
    complaint = "is neither a whole number nor a hole"

    def row(self, line: str) -> str:
        if _PLAIN.fullmatch(line):
            return line
        row = as_row(line) if not _NO_ROW.match(line) and cells.has_digit(line) else ""
        return row if cells.has_digit(row) else ""

    def rows(self, lines: list[str]) -> Iterable[tuple[int, str]]:
        """Rows may be lettered A, B, C, ... too."""
        starts = enumerate(map(_ROW_LETTER.match, lines[:500]))
        found = [(at, m[2], as_row(f"{m[1]} {m.string[m.end() :]}")) for at, m in starts if m]
        letters = "".join(letter.lower() for _, letter, row in found if row)
        if len(letters) > 1 and cells.ALPHABET.startswith(min(letters, letters[::-1])):
            yield from ((at, row) for at, _, row in found if row)
        yield from super().rows(lines)

    def fits(self, word: str) -> object:
        return _CELL.fullmatch(word)

    def after_label(self, label: str, row: str, below: Sequence[str]) -> str:
        width, widths = len(cells.words(row)), {len(cells.words(each)) for each in below}
        is_route, bracket = cells.announces_route(label), _BRACKET.search(row)
        is_opening = bracket and (is_route or row.count("[") + row.count("{") > 1)
        if cells.is_list(row) or is_opening or row.count("[") > row.count("]"):
            return row
        if widths == {width} and width > 2 and bool(bracket) == bool(_BRACKET.search(below[0])):
            return row.strip(" ").rjust(len(below[0].rstrip(" ")))  # A prompt pushed it aside.
        return row if width > max(2 if is_route else 11, 1.5 * max(widths, default=0)) else ""


def as_row(line: str) -> str:
    """Remove the code and arrows around a row's cells. Return "" if the line is not a row."""
    if not (_PLAIN.fullmatch(line) or _ROW.fullmatch(line)):
        line = _CODE.sub("", _NUMPY_SCALAR.sub(r"\1", line)).replace("<NA>", "  NA")
        line = _STARRED.sub(lambda start: re.sub(r"\D", " ", start[0]), line)
        if "&" in line:  # a LaTeX table
            line = line.replace("\\hline", "").replace("\\\\", "").replace("&", "|")
        line = _ARROW.sub(" ", line)
        if not _ROW.fullmatch(line):
            return ""
    if " . " in line:  # Lisp's pairs
        line = re.sub(r"(\(-?\d++) \. (-?\d++\))", r"\1, \2", line)
    return line.replace('"', "").replace("'", "")


def read_table(text: Text, block: TextBlock, shape: tuple[int, int] | None) -> Table:
    """Cut a block into cells. `shape` is the board's shape, if that is known."""
    rows, line_of = block.rows.copy(), block.line_of.copy()
    for end in (0, -1):
        for _ in range(_MOST_REMARKS):
            if len(rows) < 2 or not _is_remark(rows, line_of, end, text, shape):
                break
            del rows[end], line_of[end]
    around = [at for end in (0, -1) for at in islice(text.beyond(line_of[end], -1 - 2 * end), 1)]
    letters = [cells.column_letters(text.lines[at]) for at in around if not text.rows[at]]
    rows, line_of = _with_unnumbered_rows(rows, line_of, text, shape)
    lines = range(line_of[0], line_of[-1] + 1)
    rows, line_of, tuples = split_groups(rows, line_of, shape)
    ruler = _take_rulers(rows, line_of)
    labelled = max([*letters, ruler if ruler > 2 else 0])
    return Table(*split_cells(rows, line_of, shape), labelled, tuples, lines)


def _is_remark(
    rows: list[str], line_of: list[int], end: int, text: Text, shape: tuple[int, int] | None
) -> bool:
    """Is the line at this `end` a time, a size or a start? It is if the steps do not need it."""
    line = rows[end]
    if len(line) > 80 or re.fullmatch(r" *+\d++(?::\d\d){1,2} *+", line):  # a row, or a clock
        return len(line) <= 80
    others, found = rows[1:] if end == 0 else rows[-2::-1], cells.words(line)
    inner = others[: min(len(others) - 1, 20) or 1]  # The line at the far end may be a remark too,
    near = inner[len(inner) > 3 and bool(SIZE.fullmatch(inner[0])) :]  # and so may the next.
    widths = {len(cells.words(row)) for row in near}
    if any(_BRACKET.search(row) or _BARE_PAIRS.fullmatch(row) for row in near):
        return bool(SIZE.fullmatch(line)) and "," not in line
    numbers = [int(word) for word in found if word.isdecimal()]
    if len(found) > 2:
        is_short = len(widths) == 1 and len(numbers) == len(found) != min(widths)
        is_odd = is_short or line_of[end] in text.labels or bool(SIZE.fullmatch(line))
    else:
        is_odd = widths != {len(found)} and (any(numbers) or len(widths) == 1)
    if not (is_odd and numbers) or len(others) < 3:
        return False
    if cells.is_ruler(found) and len(found) > min(widths) - 3:
        return False
    if widths == {2} or numbers == [len(others), max(widths)]:
        return len(numbers) < 3
    is_next = len(widths) == 1 and numbers[0] - len(others) * min(widths) in (0, 1)
    if is_next and line.rstrip().isdecimal() and not (shape and len(rows) == shape[0]):
        return True  # The grid is full without it, so it is a count.
    everything = "\n".join(others)

    def occurs(number: int) -> bool:
        return re.search(rf"(?<![\d-])0*{number}(?!\d)", everything) is not None

    new = {n for n in numbers if (n or len(numbers) == 1) and not occurs(n)}
    if 2 * sum(n - 1 in new or occurs(n - 1) or occurs(n + 1) for n in new) >= len(numbers):
        return False
    if len(widths) == 1 or not text.lines[line_of[end] + 1 + 2 * end].strip():
        return True
    if shape:  # Among blank holes a row may be short, and it may be wrong.
        return len(rows) > shape[0]
    template = "line {} could be a row of the grid or a remark; delete it, or pass {}"
    raise refusal(template, line_of[end] + 1, Phrase("board=", "--board"))


def _with_unnumbered_rows(
    rows: list[str], numbered: list[int], text: Text, shape: tuple[int, int] | None
) -> tuple[list[str], list[int]]:
    """Add the rows that are all holes, and leave out the lines that are only drawn."""
    lines, first, last = text.lines, numbered[0], numbered[-1]
    is_spaced = first < last and not lines[first + 1].strip()
    gaps = [at for at in range(first, last) if not text.rows[at]]
    for edge, step in ((first, -1), (last, 1)):
        stop = next(text.beyond(edge, step), len(lines) if step > 0 else -1)
        for at in range(edge + step, stop, step):
            if not (lines[at].strip() or is_spaced or (shape and shape[0] > len(rows))):
                break
            gaps.append(at)
    kept = {at: row for at in gaps if (row := as_row(lines[at]))}
    if not kept:
        return rows, numbered
    numbers = "\n".join(rows)
    widths = {len(cells.words(row.replace(":", " "))) for row in rows[:1000]}
    dashes_are_holes = re.search(r"-(?![\d-])", numbers) is not None
    blanks_are_holes = re.search(r"[\d,;|\t](?: *+[,;|\t]){2} *+\d", numbers) is not None
    blanks_are_holes |= shape is not None and shape[0] > len(numbered)

    def is_row(index: int) -> bool:
        line, inside = kept[index], numbered[0] < index < numbered[-1]
        marks = cells.words(line)
        if _BRACKET.search(line):
            return True
        if not marks:  # Separators alone. At the edges they are trimmed later.
            return bool(line.strip(" ")) and (blanks_are_holes or not inside)
        if ":" in line or "---" in line or "__" in line:
            return False
        if "|-|" in line and index <= numbered[0] + 1:  # the rule under a Markdown header
            return False
        if "--" in line and not dashes_are_holes:
            return False
        return len(marks) in widths or (len(widths) > 1 and len(marks) > 1)

    line_of = sorted(numbered + list(filter(is_row, kept)))
    return [kept.get(at) or text.rows[at] for at in line_of], line_of


def split_groups(
    rows: list[str], line_of: list[int], shape: tuple[int, int] | None
) -> tuple[list[str], list[int], bool]:
    """Where brackets or semicolons mark out the rows, line breaks mean nothing.

    Return the rows, their lines, and whether they are tuples.
    """
    text = "\n".join(rows)
    if any(map(_BARE_PAIRS.fullmatch, rows[:2])):
        text = re.sub(r"(?<![\d-])-?\d++,-?\d++", r"(\g<0>)", text)
    has_brackets = any(char in text for char in "([{")
    groups = list(islice(cells.GROUP.finditer(text), 100)) if has_brackets else []
    tuples = bool(groups) and groups[0][0].startswith("(")
    if len(groups) > 1 and any(len(cells.words(group[1])) > 1 for group in groups):
        every_group = cells.GROUP.finditer(text)
        return *cells.group_rows(text, every_group, line_of, is_stray=_is_stray), tuples
    if len(groups) > 1:  # [ 1][ 4][ 7], or the labels that R prints
        text = text.replace(",", " ")
    rows, line_of = cells.filled_rows(text.translate(_NO_BRACKETS), line_of)
    is_wrapped = len(groups) == 1 and all(row.rstrip().endswith(",") for row in rows[:-1])
    if shape and (is_wrapped or _is_wrapped(rows, shape)):
        rows, line_of = [" ".join(rows)], line_of[:1]  # one long list, wrapped
    if len(rows) == 1 and ";" in rows[0] and re.search(r"\d[ ,]++-?\d", rows[0]):
        rows = rows[0].strip("; ").split(";")  # [1 4 7; 2 5 8]
        line_of *= len(rows)
    return rows, line_of, tuples


def _is_wrapped(rows: list[str], shape: tuple[int, int]) -> bool:
    """Are these uneven lines of as many numbers as the board has squares?"""
    if len(rows) < 2 or len(rows[0].split()) == len(rows[-1].split()):
        return False
    found = cells.words(" ".join(rows))
    return len(found) == shape[0] * shape[1] and all(map(str.isdecimal, found))


def _is_stray(between: str) -> bool:
    """Between two rows there may be one number, which counts them, but no more."""
    found = [word for word in cells.words(between) if word not in (":", "-", ".")]
    return (
        len(found) > 1
        or "..." in found
        or bool(found and re.search(r"[(\[] *+\d|\d[)\]]", between))
    )


def _take_rulers(rows: list[str], line_of: list[int]) -> int:
    """Drop a first or last row that numbers the columns, and return how many it numbers.

    A row 1 2 3 could also be data. It is taken for labels only if 1 occurs again, and if it is
    too short or too long to be one more square of a list.
    """
    count = 0
    for end in (0, -1):
        labels = cells.words(rows[end].replace(":", " "))
        values = labels[labels[:2] == ["0", "0"] :]  # without the corner cell
        if len(rows) < 2 or not cells.is_ruler(values) or int(values[0]) > 1:
            continue
        others = rows[1:] if end == 0 else rows[:-1]
        width = max(len(cells.words(row)) for row in others[:100])
        if len(labels) == width <= 3 and (width < 3 or _counts_steps(rows)):
            continue
        if len(labels) >= width - 2 and re.search(r"(?<![\d-])0*1(?!\d)", "\n".join(others)):
            del rows[end], line_of[end]
            count = len(values)
    return count


def _counts_steps(rows: Sequence[str]) -> bool:
    return cells.is_ruler(["".join(cells.words(row)[:1]).rstrip(".:") for row in rows])


def without_row_labels(table: Table) -> tuple[Integers, Integers | None]:
    """Drop a first or last column that numbers the rows. Return the labels too.

    The numbers 1, 2, 3 down a column could be data. They are labels if a 1 occurs elsewhere.
    """
    body, labels = table.cells, None
    for side, rest in ((0, slice(1, None)), (-1, slice(None, -1))):
        expected = 0 < table.labelled_cols < body.shape[1]
        if body.shape[1] < 2 or not (len(body) > 1 or expected):
            break
        if cells.is_run(body[:, side]) and (expected or (body[:, rest] == 1).any()):
            body, labels = body[:, rest], body[:, side]
            # Labels often stand further off than the cells do from each other.
            while body.shape[1] > max(table.labelled_cols, 1) and (body[:, side] == EMPTY).all():
                body = body[:, rest]
    return body, labels
