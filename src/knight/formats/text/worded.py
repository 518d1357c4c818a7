"""Steps told in words, one a line: "Move 3: the knight goes to c5", "Row 2: 9 4 7"."""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import compress, count, groupby

from knight.formats.text import cells
from knight.formats.text.names import PIECE
from knight.formats.text.tables import Numbers, as_row

_FIRST_WORD = re.compile(r"(?<![^\W_])[^\W\d_]++(?![a-z]|(?<=\b[A-Za-z])\d)|[\u4e00-\u9fff]")
_COUNTED = re.compile(r"(?i)\s*+(?:(?:step|move|row|rank) ?#?|\u7b2c ?)(\d++) ?[\u6b65\u884c]?")
_COUNT = re.compile(r"\D{1,40}?(\d++) ?[\u6b65\u884c]? ?[:.=]?")
_NAME = re.compile(r"(?<![A-Za-z0-9])[A-Za-z]{1,2}\d{1,9}\b")
_PAIR = re.compile(r"[(\[] *+(-?\d++)[, ] *+(-?\d++) *+[)\]]|(?<![\d,])(-?\d++),(-?\d++)(?!,?\d)")
_AXIS = re.compile(r"(?i)\b(row|r|y|column|col|c|x)[\"' =:]++(-?\d++)")


class Worded(Numbers):
    """A series of lines that open with one word. `xy` is the order in which to write pairs."""

    def __init__(self, xy: bool) -> None:
        self._order = -1 if xy else 1

    def row(self, line: str) -> str:
        return ""  # One line alone is a sentence.

    def rows(self, lines: list[str]) -> Iterable[tuple[int, str]]:
        filled = ((at, self.squares(lines[at])) for at in compress(count(), lines))
        told = (step for step in filled if step[1] or not self.is_gap(lines[step[0]]))
        for word, group in groupby(told, lambda step: step[1] and _opening(lines[step[0]])):
            series = list(group)
            if word and (len(series) > 2 or _COUNTED.match(lines[series[0][0]])):
                yield from series

    def squares(self, line: str) -> str:
        """Return the one or two squares that a line names, or the row after its number."""
        if not cells.has_digit(line) or cells.is_comment(line):
            return ""
        if not (counted := _COUNTED.match(line)) and cells.ASIDE.match(line):
            return ""
        if (label := _COUNT.match(line)) and (row := as_row(line[label.end() :])).strip():
            is_row = counted or (len(cells.words(row)) == 2 and not re.search(r"[(\[]", row))
            if is_row and "=" not in line[label.end() :]:
                return f"{label[1]}:".rjust(label.end()) + row
        line = PIECE.sub(r" \1 ", line[counted.end() if counted else 0 :])
        found = _NAME.findall(line)
        if not found:
            axes = {axis.lower()[0] in "cx": number for axis, number in _AXIS.findall(line)}
            pairs = [(axes[False], axes[True])[:: self._order]] if len(axes) == 2 else []
            pairs = pairs or [tuple(filter(None, pair)) for pair in _PAIR.findall(line)]
            found = [f"({first}, {second})" for first, second in pairs]
        return " ".join(found) if counted or len(found) < 3 else ""

    def is_mistyped(self, line: str, beside: str) -> bool:
        return bool(beside and _COUNTED.match(line) and re.search(r"\d\W++\w\S{0,9}\s*$", line))


def _opening(line: str) -> str:
    word = _FIRST_WORD.search(line)
    return word[0] if word else ""
