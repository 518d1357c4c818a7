"""Tables of numbers, as programs print them and spreadsheets save them.

A block of numbers is cut into rows and then into cells, and its frame and labels are dropped.
Whether it is a numbered grid or a list of coordinates is decided in `layouts`.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from itertools import chain, islice, pairwise
from string import ascii_lowercase
from typing import NamedTuple

from knight.formats.arrays import EMPTY, Integers
from knight.formats.text import cells
from knight.formats.text.blocks import Kind, Text, TextBlock
from knight.formats.text.cells import MARK, NUMBER
from knight.runtime.messages import Phrase, Shape, refusal

# The quantifiers *+ and ++ never give back what they have matched, which keeps reading linear.
_PUNCTUATION = r" \t,;|:\"'()\[\]{}"
_PLAIN = re.compile(r"[ \t,;|()\[\]]*+[0-9][0-9 \t,;|()\[\]]*+")  # the commonest rows, more quickly
_ARROW = re.compile(r"(?<![-=])[-=]*+>|(?<=[)\]]) ?- ?(?=[(\[])")  # ->, =>, or - between pairs
_BARE_PAIRS = re.compile(r" *+(?:\d++[:.] )?(?:[ ;]*+-?\d++,-?\d++(?= |;|$)){2,}+[ ;]*")  # 0,0 1,2
_ROW_LETTER = re.compile(r"([\s|\"]*+)([A-Za-z])(?=[\s,;|:\"])")
_STARRED = re.compile(r"(?<![\w.*-])(?:([-*])[01]\1|\*[01]|[01]\*|<[01]>)(?![\w.*-])")  # the start
# A line that opens with a word, or "N 8", which is no knight beside a step.
_NO_ROW = re.compile(rf" *+(?:(?!(?:{MARK})\b)[A-Za-z]++(?![(=.])|[KNS][ :]++\d++ *+$)")
_NUMBERED = re.compile(r" *+(?:[(\[](\d++)[)\]]|\d++[.:)]) ++(?=[\d ,;]++$)")  # (3) 1 7 16
_MOST_REMARKS = 5  # lines of bare numbers at each end of a table
_NO_BRACKETS = str.maketrans("()[]{}", "      ")
_has_bracket = re.compile(r"[(){}\[\]]").search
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


def row_pattern(marks: str) -> re.Pattern[str]:
    """Return a pattern for a row of numbers and of the marks that the pattern `marks` matches."""
    return re.compile(f"(?:[{_PUNCTUATION}]++|(?:{NUMBER}|{marks})(?![^{_PUNCTUATION}]))*+")


_ROW = row_pattern(MARK)


class Numbers(Kind):
    """Rows that hold a number. A row of marks alone is a gap, until `read_table` takes it in."""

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
        if len(letters) > 1 and ascii_lowercase.startswith(min(letters, letters[::-1])):
            yield from ((at, row) for at, _, row in found if row)
        yield from super().rows(lines)

    def fits(self, word: str) -> object:
        return cells.is_cell(word)

    def after_label(self, label: str, row: str, near: Sequence[str]) -> str:
        width, widths = len(cells.words(row)), {len(cells.words(each)) for each in near}
        is_route, bracket = cells.announces_route(label), _has_bracket(row)
        is_opening = bracket and (is_route or row.count("[") + row.count("{") > 1)  # a = [[1, 4
        if cells.is_list(row) or is_opening or row.count("[") > row.count("]"):
            return row
        if widths == {width} and width > 2 and bool(bracket) == bool(_has_bracket(near[0])):
            return row.strip(" ").rjust(len(near[0].rstrip(" ")))  # after a prompt: Size? 1 4 7
        return row if width > max(2 if is_route else 11, 1.5 * max(widths, default=0)) else ""


def as_row(line: str, pattern: re.Pattern[str] = _ROW) -> str:
    """Remove the code and arrows around a row's cells. Return "" if the line is not a row."""
    if not (_PLAIN.fullmatch(line) or pattern.fullmatch(line)):
        line = _CODE.sub("", _NUMPY_SCALAR.sub(r"\1", line)).replace("<NA>", "  NA")
        line = _STARRED.sub(lambda start: start[0].translate(str.maketrans("-*<>", "    ")), line)
        if "&" in line:  # a LaTeX table
            line = line.replace("\\hline", "").replace("\\\\", "").replace("&", "|")
        line = _ARROW.sub(" ", line)
        if not pattern.fullmatch(line):
            return ""
    if " . " in line:  # Lisp's pairs
        line = re.sub(r"(\(-?\d++) \. (-?\d++\))", r"\1, \2", line)
    return line.replace('"', "").replace("'", "")


def read_table(text: Text, block: TextBlock, shape: Shape | None) -> Table:
    """Cut a block into cells. `shape` is the board's shape, if that is known."""
    rows, line_of = block.rows.copy(), block.line_of.copy()
    for end in (0, -1):
        for _ in range(_MOST_REMARKS):
            if len(rows) < 2 or not _is_remark(rows, line_of, end, text, shape):
                break
            del rows[end], line_of[end]
    if shape and len(rows) == 1:
        rows = [_without_own_number(rows[0], line_of[0], shape)]
    around = [at for end in (0, -1) for at in islice(text.beyond(line_of[end], -1 - 2 * end), 1)]
    letters = [cells.column_letters(text.lines[at]) for at in around if not text.rows[at]]
    rows, line_of = _with_rows_of_marks(rows, line_of, text, shape)
    lines = range(line_of[0], line_of[-1] + 1)
    rows, line_of, tuples = split_groups(rows, line_of, shape)
    ruler = _take_rulers(rows, line_of)
    labelled = max([*letters, ruler if ruler > 2 else 0])
    return Table(*cells.split_cells(rows, line_of, shape), labelled, tuples, lines)


def _is_remark(
    rows: list[str], line_of: list[int], end: int, text: Text, shape: Shape | None
) -> bool:
    """Is the line at this `end` a time, a size or a start? It is if the steps do not need it."""
    line, at, others = rows[end], line_of[end], rows[1:] if end == 0 else rows[-2::-1]
    if len(line) > 80 or cells.outline(line) in ("0:0", "0:0:0"):  # a long row, or a clock: 12:30
        return len(line) <= 80
    near = others[: min(len(others) - 1, 20) or 1]  # The line at the far end may be a remark too,
    near = near[len(near) > 3 and bool(cells.stated_size(near[0])) :]  # and so may the next.
    if any(_has_bracket(row) or _BARE_PAIRS.fullmatch(row) for row in near):
        return bool(cells.stated_size(line)) and "," not in line  # "3 4" above (0, 0) (1, 2)
    widths = {len(cells.words(row)) for row in near}
    numbers = list(map(int, filter(str.isdecimal, cells.words(line))))
    if len(others) < 3 or not (numbers and _stands_out(line, widths, at in text.labels)):
        return False
    if widths == {2} or numbers == [len(others), max(widths)]:  # a size: "3 4" beside a 3x4 grid
        return len(numbers) < 3
    is_count = len(rows) != (shape or [0])[0] and _is_count(line, len(others), widths)
    if not is_count and _holds_steps(numbers, "\n".join(others)):
        return False
    if len(widths) == 1 or not text.lines[at + 1 + 2 * end].strip():
        return True
    if shape is None:  # Among blank holes a row may be short, and it may be wrong.
        template = "line {} could be a row of the grid or a remark; delete it, or pass {}"
        raise refusal(template, at + 1, Phrase("board=", "--board"))
    return len(rows) > shape[0]


def _stands_out(line: str, widths: set[int], is_labelled: bool) -> bool:
    """Is the line unlike rows of these `widths`, as "8 x 8" or "Totals: 23 20 19 16" is?"""
    found = cells.words(line)
    is_named = is_labelled or cells.stated_size(line) is not None
    if cells.is_ruler(found) and len(found) > min(widths) - 3:
        return False
    if any(map(cells.is_mark, found)) and not is_named:  # "__ 3" is a row, however short it is.
        return False
    if len(found) <= 2:
        return widths != {len(found)} and (len(widths) == 1 or set(found) != {"0"})
    return is_named or (len(widths) == 1 and len(found) not in widths)


def _is_count(line: str, height: int, widths: set[int]) -> bool:
    """Is this the "12" or "13" beside a grid whose 12 cells are full without it?"""
    full = [str(height * width + more) for width in widths for more in (0, 1)]
    return len(widths) == 1 and line.rstrip() in full


def _holds_steps(numbers: list[int], others: str) -> bool:
    """Do half of these numbers continue the other rows, as a new 7 does where 6 or 8 occurs?"""
    new = {n for n in numbers if (n or len(numbers) == 1) and not _occurs(n, others)}
    steps = [n for n in new if n - 1 in new or _occurs(n - 1, others) or _occurs(n + 1, others)]
    return 2 * len(steps) >= len(numbers)


def _occurs(number: int, text: str) -> bool:
    return re.search(rf"(?<![\d-])0*{number}(?!\d)", text) is not None


def _without_own_number(row: str, index: int, shape: Shape) -> str:
    """Drop the (3) of "(3) 1 7 16", which numbers the line. Brackets may also mark the start."""
    if not (label := _NUMBERED.match(row)):
        return row
    rest, area = row[label.end() :], shape[0] * shape[1]
    if not label[1] or len(cells.words(rest)) >= area or _occurs(int(label[1]), rest):
        return rest
    if len(cells.words(row)) == area:
        return row
    template = "line {}: {} could number the line or be a square; delete it, or its brackets"
    raise refusal(template, index + 1, label[0].strip())


def _with_rows_of_marks(
    rows: list[str], line_of: list[int], text: Text, shape: Shape | None
) -> tuple[list[str], list[int]]:
    """Add the lines with no number that have the shape of the rows, such as "__ __ #"."""
    lines, first, last = text.lines, line_of[0], line_of[-1]
    is_short = shape is not None and shape[0] > len(rows)
    is_spaced = first < last and not lines[first + 1].strip()
    gaps = [at for at in range(first, last) if not text.rows[at]]
    for edge, step in ((first, -1), (last, 1)):
        stop = next(text.beyond(edge, step), len(lines) if step > 0 else -1)
        for at in range(edge + step, stop, step):
            if not (is_short or lines[at].strip() or (is_spaced and lines[at - step].strip())):
                break
            gaps.append(at)
    found = {at: row for at in gaps if (row := as_row(lines[at])).strip(" ")}
    if not found:
        return rows, line_of
    sample = [cells.words(row.replace(":", " ")) for row in rows[:1000]]
    widths, used = set(map(len, sample)), set(chain(*sample))
    has_empty_cells = is_short or re.search(r"[\d,;|\t](?: *+[,;|\t]){2} *+\d", "\n".join(rows))

    def has_shape(at: int) -> object:
        marks, is_inside = cells.words(found[at]), first < at < last
        if not marks:  # Separators alone. At the edges they are trimmed later.
            return has_empty_cells or not is_inside or _has_bracket(found[at])
        is_ragged = len(widths) > 1 and len(marks) > 1
        return len(marks) in widths or is_ragged or (is_inside and used.issuperset(marks))

    kept = [(at, found[at]) for at in filter(has_shape, found)]
    return without_rules(dict(sorted([*zip(line_of, rows, strict=True), *kept])), lines, shape)


def without_rules(
    row_at: dict[int, str], lines: list[str], shape: Shape | None
) -> tuple[list[str], list[int]]:
    """Drop the rows that are only drawn lines. Return the other rows, and the line of each."""
    order, strokes = list(row_at), {at for at, row in row_at.items() if _is_strokes(row)}
    if strokes and len(order) != (shape or [0])[0]:
        rules, first = _rules(row_at, strokes, lines), row_at[order[0]]
        if len(order) > 6 and len(order) % 2 and (strokes - rules).issuperset(order[::2]):
            width = len(cells.words(first))  # Every other line is like "__ __", as some cells are.
            if shape or ("|" in first) != ("|" in row_at[order[1]]):  # boxes: " __ __", "| 1|__|"
                rules |= set(order[::2])
            elif strokes.isdisjoint(order[1::2]) and (len(order) > width or "|-" in first):
                template = "line {} could be a rule or a row; for a row, add a line 'board: {}x{}'"
                raise refusal(template, order[0] + 1, len(order), width)
        order = [at for at in order if at not in rules]
    return [row_at[at] for at in order], order


def _is_strokes(row: str) -> bool:
    """Could this row be a drawn line, as "-- -- --", "|__|__|" or "|-|-|" could?"""
    return not row.strip(" \t|,;:-_") and any(map(row.count, ("--", "__", "|-|", ":-", "-:")))


def _rules(row_at: dict[int, str], strokes: set[int], lines: list[str]) -> set[int]:
    """Return the lines of strokes that are drawn as rules are. The others are rows of marks."""
    order, others = list(row_at), [row for at, row in row_at.items() if at not in strokes]
    used = set(cells.words(" ".join(others[:1000])))
    unused = {at for at in strokes if not used.issuperset(cells.words(row_at[at]))}
    solid = {at for at in strokes if any(map(row_at[at].count, ("---", "|-", ":-", "-:")))}
    top = order[len(order) > 1 and bool(cells.ruler_length(row_at[order[0]]))]
    header = lines[top - 1] if top else ""
    has_header = top != order[0] or "|" in header or cells.column_letters(header)
    underline = {top} & (unused | solid) if has_header and "-" in row_at[top] else set()  # |-|-|
    is_ruled = len(order) > 2 and all(map(unused.intersection, pairwise(order)))  # in every gap
    is_framed = {order[0], order[-1]} <= unused and "-" in row_at[top]  # "-- --" above and below
    if is_ruled or is_framed or unused & (underline | solid & {*order[:2]}):
        return unused | underline
    unbroken = {at for at in unused if len(cells.words(row_at[at])) == 1}  # "------"
    return underline | unbroken | {at for at in unused if "|--" in row_at[at]}


def split_groups(
    rows: list[str], line_of: list[int], shape: Shape | None
) -> tuple[list[str], list[int], bool]:
    """Where brackets or semicolons mark out the rows, line breaks mean nothing.

    Return the rows, their lines, and whether they are tuples.
    """
    text = "\n".join(rows)
    if any(map(_BARE_PAIRS.fullmatch, rows[:2])):
        text = re.sub(r"(?<![\d-])-?\d++,-?\d++", r"(\g<0>)", text)
    groups = list(islice(cells.GROUP.finditer(text), 100)) if any(map(text.count, "([{")) else []
    tuples = bool(groups) and groups[0][0].startswith("(")
    if len(groups) > 1 and any(len(cells.words(group[1])) > 1 for group in groups):
        return *cells.group_rows(text, cells.GROUP.finditer(text), line_of, _is_stray), tuples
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


def _is_wrapped(rows: list[str], shape: Shape) -> bool:
    """Are these uneven lines of as many numbers as the board has squares?"""
    found = cells.words(" ".join(rows)) if len(rows[0].split()) != len(rows[-1].split()) else []
    return len(found) == shape[0] * shape[1] and all(map(str.isdecimal, found))


def _is_stray(between: str) -> bool:
    """Is this more than the "2:" that may count the bracketed rows? "(1, 2" is."""
    found = [word for word in cells.words(between) if word not in (":", "-", ".")]
    has_lost_bracket = found and re.search(r"[(\[] *+\d|\d[)\]]", between)
    return len(found) > 1 or "..." in found or bool(has_lost_bracket)


def _take_rulers(rows: list[str], line_of: list[int]) -> int:
    """Drop a first or last row that numbers the columns, and return how many it numbers.

    A row 1 2 3 could also be data. It is taken for labels only if 1 occurs again, and if it is
    too short or too long to be one more square of a list.
    """
    count = 0
    for end in (0, -1):
        labels = cells.words(rows[end].replace(":", " "))
        if len(rows) < 2 or not (length := cells.ruler_length(rows[end])) or int(labels[0]) > 1:
            continue
        others = rows[1:] if end == 0 else rows[:-1]
        width = max(len(cells.words(row)) for row in others[:100])
        steps = ("".join(cells.words(row)[:1]).rstrip(".:") for row in rows)
        is_square = len(labels) == width <= 3 and (width < 3 or cells.is_ruler(list(steps)))
        if not is_square and len(labels) >= width - 2 and _occurs(1, "\n".join(others)):
            del rows[end], line_of[end]
            count = length
    return count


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
