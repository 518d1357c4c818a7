"""Tables whose header names the columns, so that their order, and any others, do not matter."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import compress, count, islice
from operator import itemgetter
from typing import Any

from knight.formats.text import cells
from knight.formats.text.blocks import Kind
from knight.formats.text.source import abbreviated, quote

_HEADER_WITHIN = 50  # lines that are not blank
_LONGEST_HEADER = 2000  # characters
# 3, e4 or (3, 4)
_VALUE = re.compile(rf"[\s(\[]*+(?:[A-Za-z]{{0,13}}+{cells.NUMBER}[\s,)\]]*+){{1,2}}+")


class Columns(Kind):
    """The rows under a header. Each of the `choices` is a set of roles that a header may name."""

    complaint = "is not a square or a whole number"

    def __init__(
        self, role_of: Callable[[str], str | None], choices: Sequence[tuple[str, ...]]
    ) -> None:
        self._role_of, self._choices = role_of, choices
        self.place_of: dict[str, int] = {}  # the column of each role, once a header is found

    def rows(self, lines: list[str]) -> Iterable[tuple[int, str]]:
        for index in islice(compress(count(), lines), _HEADER_WITHIN):
            found, separator = self._roles_in(lines[index])
            roles = next((c for c in self._choices if all(found.count(r) == 1 for r in c)), None)
            if roles is None:
                continue
            below = filter(cells.has_digit, islice(lines, index + 1, index + _HEADER_WITHIN))
            row = next((row for row in below if not cells.is_comment(row)), lines[index])
            separator = _separator(row, likely=separator)
            extra = len(next(_reader([row[:_LONGEST_HEADER]], separator))) - len(found)
            if extra in (0, 1) or (separator and extra < 0):
                shift = 0 if separator else extra  # Spaces cannot show the index's empty name.
                self.place_of = {role: shift + found.index(role) for role in roles}
                lines[index] = ""
                return self._select(lines, index + 1, separator, shift + len(found))
        return ()

    def _roles_in(self, line: str) -> tuple[list[str | None], str | None]:
        """Return the role of each cell, and the separator. "Give a row and col" is no header."""
        if len(line) > _LONGEST_HEADER or cells.column_letters(line):
            return [], None
        separator = _separator(line)
        names = next(_reader([line if separator else line.lstrip("# ")], separator))
        names = ["".join(filter(str.isalnum, name.lower())) for name in names]
        found = list(map(self._role_of, names))
        is_sentence = 2 * found.count(None) > len(found) or any(map(str.isdecimal, names))
        return ([] if is_sentence and not separator else found), separator

    def _select(
        self, lines: list[str], first: int, separator: str | None, width: int
    ) -> Iterator[tuple[int, str]]:
        places, reader = list(self.place_of.values()), _reader([*lines[first:], ""], separator)
        take = itemgetter(*places) if len(places) > 1 else lambda record: (record[places[0]],)
        index, last = first, len(lines)
        try:
            for record in reader:
                at, index = index, first + reader.line_num
                if index - at > 1:  # A quoted cell holds a line break.
                    if index > len(lines):
                        raise ValueError(f"line {at + 1}: a quote is never closed")
                    lines[at + 1 : index] = [""] * (index - at - 1)
                if len(record) != width or not all(map(str.isdecimal, wanted := take(record))):
                    if len(record) < min(width, 2) or ": (" in record[0]:  # a remark
                        continue
                    if any(map(_VALUE.fullmatch, record[width : width + 1])):
                        if at > last + 1:  # The table has ended, and this is something else.
                            return
                        raise ValueError(f"line {at + 1} has more cells than the header has names")
                    if not _are_values(wanted := take(record + [""] * width), lines[at], at):
                        continue
                last = at
                yield at, " ".join(wanted)
        except csv.Error as error:
            raise ValueError(f"line {index + 1}: {error}") from None

    def fits(self, word: str) -> object:
        return _VALUE.fullmatch(word)

    def is_mistyped(self, line: str, beside: str) -> bool:
        return bool(beside) and line.lstrip().startswith("..")


def _are_values(wanted: Sequence[str], line: str, index: int) -> bool:
    """Are these cells all values? Return False for a remark, and refuse a row with a typo."""
    bad = [cell for cell in wanted if not _VALUE.fullmatch(cell)]
    good = len(wanted) - len(bad)
    if bad and good >= max(sum(1 for cell in bad if cell.strip()), 1) and not cells.is_timing(line):
        if "..." in line:
            raise abbreviated(index)
        problem = f"{quote(bad[0])} {Columns.complaint}" if bad[0].strip() else "a cell is empty"
        raise ValueError(f"line {index + 1}: {problem}, in {quote(line)}")
    return not bad


def _separator(line: str, likely: str | None = None) -> str | None:
    """Find a line's separator: the `likely` one, or else the commonest. None means spaces."""
    outside = re.sub(r"\(-?\d++, ?-?\d++\)", "", line)
    if likely and likely in outside:
        return likely
    return max(filter(outside.count, ",;\t|"), key=outside.count, default=None)


def _reader(lines: Iterable[str], separator: str | None) -> Any:
    if separator:
        return csv.reader(lines, delimiter=separator, skipinitialspace=True)
    tight = re.compile(r"(?<=\d,) ++(?=-?\d++\))")  # The space in "(1, 2)" parts no cells.
    spaced = (" ".join(tight.sub("", line).split()) for line in lines)
    return csv.reader(spaced, delimiter=" ", quoting=csv.QUOTE_NONE)
