"""What every reader is made of: words, numbers and marks, and cutting rows into cells."""

from __future__ import annotations

import re
import string
from collections.abc import Callable, Iterable, Iterator, Sequence
from decimal import Decimal
from itertools import chain, compress

import numpy as np

from knight.formats import arrays
from knight.formats.arrays import EMPTY, Integers, integers
from knight.formats.text.source import abbreviated, quote
from knight.runtime.errors import TooLargeError

NUMBER = r"[-+]?\d{1,999}+(?:(?:\.\d{0,40})?[eE]\+?\d\d?|\.0*+)?"
MARK = r"#+|\.+|-+|[xX]+|\*+|_+|(?i:nan|none|null|na)|[KNS@\u2658\u265e]"
_SIZE = re.compile(r"[# ]*(\d{1,9})(?:(?: *[xX*,] *|\s+)(\d{1,9}))?[\s,;]*")
GROUP = re.compile(r"[(\[{]([^(){}\[\]]*+)[)\]}]")  # an innermost pair of brackets
has_digit = re.compile(r"\d").search
has_word = re.compile(r"[^\W\d_]{2}|[\u4e00-\u9fff]").search
has_label = re.compile(r"[^\W\d] ?[:=]").search  # n = 8
is_mark = re.compile(MARK).fullmatch
is_cell = re.compile(f"{NUMBER}|{MARK}").fullmatch
is_timing = re.compile(r"\d ?(?:[mun]?s|secs?|(?:milli)?seconds?)\b").search  # took 12 ms
is_comment = re.compile(r"\s*+(?:#(?![A-Z/0]++[!?]|N/A)|//) *+[^\W\d]").match  # but not #REF!
_DRAWN = set(string.punctuation + string.whitespace)
_WORD = re.compile(r"[^\s,;|\"'()\[\]{}]+")
_AS_COMMA, _AS_SPACE = str.maketrans(";|:", ",,,"), str.maketrans(",;|:", "    ")
_MARKS = {
    **{"": EMPTY, "#": arrays.HASH, ".": arrays.DOT, "_": arrays.UNVISITED},
    **dict.fromkeys("xX*", arrays.CROSS),
    **dict.fromkeys("KNS@\u2658\u265e", arrays.PIECE),
}
# "Path:" opens a route, where "Start square:" and "Blocked squares:" open remarks.
ROUTE_WORD = re.compile(
    r"(?i)(?![^:=]{0,40}start)[^:=]{0,40}"
    r"(?:path|tour|route|move|step|jump|solution|answer|result|\u8def|\u6b65)|\W*+squares"
)
ASIDE = re.compile(r"(?i)[^:=]{0,40}(?:block|\bhole|obstacle|wall|offset)[^:=]{0,40}[:=]")
_SQUARE = re.compile(r"[A-Za-z]\d|\d[^\d(\[]{0,9}[)\]]|(?<![\d,])\d++,-?\d++(?![\d,])")


def words(line: str) -> list[str]:
    """Split a line at any separator, quote or bracket."""
    return _WORD.findall(line)


def filled_rows(text: str, line_of: Sequence[int]) -> tuple[list[str], list[int]]:
    """Split rows that were joined for an edit, and drop those that it has left blank."""
    rows = text.split("\n")
    filled = [bool(row.strip(" ")) for row in rows]
    return list(compress(rows, filled)), list(compress(line_of, filled))


def group_rows(
    text: str, groups: Iterable[re.Match[str]], line_of: list[int], is_stray: Callable[[str], bool]
) -> tuple[list[str], list[int]]:
    """Make a row of each bracketed or quoted group in `text`, whose lines are `line_of`.

    What lies between the groups is dropped, so it must not be data that has lost a bracket.
    """
    rows, lines, line, done = [], [], 0, 0
    for group in chain(groups, [None]):
        between = text[done : group.start() if group else None]
        if between.strip(" ,\n") and is_stray(between):
            index = line_of[line + between.count("\n", 0, -len(between.lstrip(" ,\n")))]
            if "..." in between:
                raise abbreviated(index)
            raise ValueError(f"line {index + 1}: {quote(between)} lacks a bracket or a quote")
        if group:
            line += between.count("\n")
            rows.append(group[1].replace("\n", " "))
            lines.append(line_of[line])
            line += group[1].count("\n")
            done = group.end()
    return rows, lines


def outline(line: str) -> str:
    """Return the shape of a line, with 0 for each number or square: "Step 0: 0"."""
    return re.sub(r"[A-Za-z]?\d+", "0", " ".join(words(line)))


def is_drawn(line: str) -> bool:
    """Is this line blank, or only a drawn line such as +---+?"""
    is_signs = _DRAWN.issuperset(line) and "..." not in line and line.count("?") < 2
    return is_signs or line.strip() == "\\hline"


def stated_size(line: str) -> tuple[int, int] | None:
    """Return the size that a line such as "8", "3 4" or "3x4" could state."""
    size = _SIZE.fullmatch(line)
    return (int(size[1]), int(size[2] or size[1])) if size else None


def column_letters(line: str) -> int:
    """How many columns does a line such as 'a b c' label? 0 if it is another kind of line."""
    labels = words(line.lower().replace("+", " "))
    if labels[:1] != ["a"] or labels[1:2] == ["a"]:
        labels = labels[1:]  # the corner cell
    in_order = "".join(labels[:26]) == string.ascii_lowercase[: len(labels)]
    return len(labels) if in_order and all(map(str.isalpha, labels)) else 0


def is_ruler(labels: Sequence[str]) -> bool:
    """Do these words number two columns or more, as "0 1 2" does?"""
    are_numbers = all(label.isdecimal() and len(label) < 10 for label in labels)
    return len(labels) > 1 and are_numbers and is_run(list(map(int, labels)))


def ruler_length(row: str) -> int:
    """How many columns does a row such as "0 1 2" number? It may have a 0 for its corner."""
    labels = words(row.replace(":", " "))
    labels = labels[labels[:2] == ["0", "0"] :]
    return len(labels) if is_ruler(labels) else 0


def announces_route(label: str) -> bool:
    """The label of "Tour: a1" does, but not that of "Tour from a1"."""
    return label[-1] in ":=>" and ROUTE_WORD.match(label) is not None


def is_list(row: str) -> bool:
    """Does this one line hold three squares or more, as "a1 b3 c5" does?"""
    return len(_SQUARE.findall(row[:500])) > 2


def check_area(rows: int, cols: int, characters: int) -> None:
    """Refuse to pad a little text, one long line among many short ones, to a huge rectangle."""
    if rows * cols > max(10**6, 16 * characters):
        raise TooLargeError(
            f"the lines are so uneven that they would make a board of {rows}x{cols}; "
            "write its blocked squares out"
        )


def is_run(values: Iterable[int] | Integers) -> bool:
    """Are these labels: 0, 1, 2, ... or 1, 2, 3, ..., forwards or backwards?"""
    array = integers(values)
    array = array[::-1] if len(array) and array[0] > array[-1] else array
    return len(array) > 0 and array[0] in (0, 1) and bool((np.diff(array) == 1).all())


def cell_value(text: str) -> int:
    """Read one cell of a table: a whole number, or the value that stands for its mark."""
    text = text.strip()
    if text.isdecimal() and len(text) < 19:
        return int(text)
    if not text or is_mark(text):
        return _MARKS.get(text if text[:1] == "N" else text[:1], arrays.HOLE)
    if is_cell(text) and (value := Decimal(text)) == int(value):  # 12.0 or 1.2e+01
        return int(value)
    raise ValueError(f"{quote(text)} is not a whole number")


def parse_cells(rows: Sequence[str], line_of: Sequence[int], separator: str | None) -> Integers:
    """Read every cell of `rows` into one flat array, a batch of rows at a time."""
    parts = []
    size = max(2**18 // (1 + max(map(len, rows), default=0)), 1)
    for batch in (slice(start, start + size) for start in range(0, len(rows), size)):
        values = _plain_cells((separator or " ").join(rows[batch]), separator)
        if values is None:
            values = integers(list(_odd_cells(rows[batch], line_of[batch], separator)))
        parts.append(values)
    return np.concatenate(parts) if parts else integers([])


def _plain_cells(text: str, separator: str | None) -> Integers | None:
    """Read cells that are all integers; None if there is anything else."""
    others = text.encode("ascii", "replace").translate(None, b"0123456789")
    if len(others) < len(text) and not others.strip((separator or " ").encode()):
        values = np.fromstring(text.replace(",", " "), dtype=np.int64, sep=" ")
        none_is_empty = separator is None or len(values) == len(others) + 1
        if none_is_empty and values.max() < 10**18:  # Larger ones may have been clipped.
            return values
    try:
        return integers(list(map(int, text.split(separator))))
    except ValueError:
        return None


def _odd_cells(rows: Sequence[str], line_of: Sequence[int], separator: str | None) -> Iterator[int]:
    for row, index in zip(rows, line_of, strict=True):
        if "..." in row:
            raise abbreviated(index)
        try:
            yield from map(cell_value, row.split(separator))
        except ValueError as error:
            raise ValueError(f"line {index + 1}: {error}") from None


def split_cells(rows: list[str], line_of: list[int], shape: object) -> tuple[Integers, list[int]]:
    """Return a rectangle of cells, and the line of each row. `shape` is the board's."""
    rows, separator = separated(rows)
    if separator:
        table = _split_at_commas(rows, line_of)
        return (table, line_of) if table.shape == shape else trimmed(table, line_of, EMPTY)
    rows, line_of = filled_rows("\n".join(rows), line_of)
    return _split_at_spaces(rows, line_of), line_of


def separated(rows: list[str]) -> tuple[list[str], str | None]:
    """Give all rows the same separator. Return the rows, and a comma or, for spaces, None."""
    sample = "\n".join(row[:2000] for row in rows[:100] + rows[-100:])
    has_signs = any(sign in sample for sign in ",;|")
    uses_tabs = not has_signs and "\t" in sample
    gap = " ++" if uses_tabs else "[ \t]++"
    if (has_signs or uses_tabs) and not re.search(rf"[^\s,;|:]{gap}[^\s,;|:]", sample):
        text = "\n".join(rows).translate(_AS_COMMA)
        return (text.replace("\t", ",") if uses_tabs else text).split("\n"), ","
    text = "\n".join(rows).translate(_AS_SPACE)
    return (text.expandtabs() if "\t" in text else text).split("\n"), None


def _split_at_commas(rows: list[str], line_of: list[int]) -> Integers:
    counts = np.array([row.count(",") + 1 for row in rows])
    values = parse_cells(rows, line_of, ",")
    check_area(len(rows), int(counts.max()), len(values))
    table = np.full((len(rows), counts.max()), EMPTY, dtype=values.dtype)
    table[np.arange(table.shape[1]) < counts[:, None]] = values
    return table


def trimmed(table: Integers, line_of: list[int], empty: object) -> tuple[Integers, list[int]]:
    """Cut away the empty cells that frames, indentation and trailing separators leave."""
    filled = table != empty
    rows, cols = np.flatnonzero(filled.any(axis=1)), np.flatnonzero(filled.any(axis=0))
    doubled = len(cols) > 2 and (np.diff(cols) == 2).all()  # two separators between all cells
    top, bottom = rows[0], rows[-1] + 1
    return table[top:bottom, cols[0] : cols[-1] + 1 : 2 if doubled else 1], line_of[top:bottom]


def _split_at_spaces(rows: list[str], line_of: list[int]) -> Integers:
    """Spaces part the cells, and may also stand for holes: then position tells the column."""
    values = parse_cells(rows, line_of, None)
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
    check_area(len(rows), int(col.max()) + 1, len(values))
    table = np.full((len(rows), col.max() + 1), EMPTY, dtype=values.dtype)
    table[row, col] = values
    return table


def _is_full(col: Integers) -> bool:
    """Is this a table with no holes? Its first line may have lost its indentation."""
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
