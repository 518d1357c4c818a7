"""Lists of squares that are written as names, or told in words."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import compress, count, groupby

import numpy as np

from knight.formats.arrays import Integers, integers
from knight.formats.text import cells
from knight.formats.text.blocks import Kind
from knight.formats.text.tables import Numbers, as_row
from knight.square import file_number

# Either case will do, but not both in one name: "Tour1" is a title.
_FILE, _RANK = "[a-z]{1,13}+|[A-Z]{1,13}+", "[0-9]{1,18}+(?![0-9])"
NAME = re.compile(f"({_FILE})({_RANK})")
# A name after the knight's letter or figure, as in Nb3, Nxb3 and Na1xb3.
_PIECE = re.compile(r"(?<![A-Za-z])(?:N|Kt|[\u2658\u265e] ?)x?([a-z]\d+)(?:x(?=[a-z]\d))?")
_PUNCTUATION = r"[-\s,;|:=>()\[\]{}\"'+#]|\.(?!\.\.)"
_MOVE_NUMBER = r"\d++(?![A-Za-z])\.*+"  # "1... Nb3" is a move, where other dots hide some
_LINE = re.compile(f"(?:(?:{_FILE}){_RANK}|(?:{_PUNCTUATION})++|{_MOVE_NUMBER})*+")

_FIRST_WORD = re.compile(r"(?<![^\W_])[^\W\d_]++(?![a-z]|(?<=\b[A-Za-z])\d)|[\u4e00-\u9fff]")
_COUNTED = re.compile(r"(?i)\s*+(?:(?:step|move|row|rank) ?#?|\u7b2c ?)(\d++) ?[\u6b65\u884c]?")
_COUNT = re.compile(r"\D{1,40}?(\d++) ?[\u6b65\u884c]? ?[:.=]?")  # Jump no.2:
_SHORT_NAME = re.compile(r"(?<![A-Za-z0-9])[A-Za-z]{1,2}\d{1,9}\b")
_PAIR = re.compile(r"[(\[] *+(-?\d++)[, ] *+(-?\d++) *+[)\]]|(?<![\d,])(-?\d++),(-?\d++)(?!,?\d)")
_AXIS = re.compile(r"(?i)\b(row|r|y|column|col|c|x)[\"' =:]++(-?\d++)")  # row 1, x=2


class Names(Kind):
    """Algebraic notation: a1 b3, 1. Na1-b3, A1 -> B3, A1B3C1."""

    complaint = "is not a square such as e4"

    def row(self, line: str) -> str:
        line = _PIECE.sub(r" \1 ", line)
        is_row = _LINE.fullmatch(line) and NAME.search(line)
        return line if is_row and not ("#" in line and cells.is_comment(line)) else ""

    def fits(self, word: str) -> object:
        return self.row(word) or cells.outline(word) in ("0.", "0...") or word.lstrip("-=") == ">"

    def after_label(self, label: str, row: str, near: Sequence[str]) -> str:
        return row if cells.announces_route(label) or cells.is_list(row) else ""

    def is_mistyped(self, line: str, beside: str) -> bool:
        """Lines of moves are of any length, and may have no spaces, so their names are counted."""
        found = [word for word in cells.words(line.replace("-", " ")) if word != ">"]
        names = len(re.findall(r"(?<![A-Za-z]{2})[A-Za-z]\d", line))
        is_sentence = names < 6 and re.search(r"(?i)\bto\b|[^\W\d]:", line)  # From a1 to h8
        is_moves = names > (1 if beside else 3) and 3 * names >= 2 * len(found)  # c5 d? e6
        is_cut_short = beside and re.search(r"^\W*+[A-Za-z]\W?$|[a-z]\d\W++[a-z]\W?$", line)  # c5 d
        return (is_moves and not is_sentence) or bool(is_cut_short) or super().is_mistyped(line, "")


class Worded(Numbers):
    """A series of lines that open with one word: "Move 3: go to c5", or "Row 2: 9 4 7"."""

    def __init__(self, xy: bool) -> None:
        self._order = -1 if xy else 1  # the order in which to write a row and a column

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
        counted = _COUNTED.match(line)
        is_aside = cells.is_comment(line) or (not counted and cells.ASIDE.match(line))
        if is_aside or not cells.has_digit(line):
            return ""
        if (label := _COUNT.match(line)) and (row := as_row(line[label.end() :])).strip():
            is_pair = len(cells.words(row)) == 2 and {"(", "["}.isdisjoint(row)  # Hop 2: 1 2
            if (counted or is_pair) and "=" not in line[label.end() :]:
                return f"{label[1]}:".rjust(label.end()) + row
        line = _PIECE.sub(r" \1 ", line[counted.end() if counted else 0 :])
        found = _SHORT_NAME.findall(line) or self._pairs(line)
        return " ".join(found) if counted or len(found) < 3 else ""

    def _pairs(self, line: str) -> list[str]:
        axes = {axis.lower()[0] in "cx": number for axis, number in _AXIS.findall(line)}
        pairs = [(axes[False], axes[True])[:: self._order]] if len(axes) == 2 else []
        pairs = pairs or [tuple(filter(None, pair)) for pair in _PAIR.findall(line)]
        return [f"({first}, {second})" for first, second in pairs]

    def is_mistyped(self, line: str, beside: str) -> bool:
        """A counted line that ends with a short word, such as "Move 3: c?", has a typo."""
        return bool(beside and _COUNTED.match(line) and re.search(r"\d\W++\w\S{0,9}\s*$", line))


def _opening(line: str) -> str:
    return word[0] if (word := _FIRST_WORD.search(line)) else ""


def ranks_and_cols(text: str) -> Integers:
    """Find every name in `text`. Return (rank, col), since rows need the board's height."""
    title = re.match(r"\W*+[A-Za-z]{3,}+\d++[^\w\n]*+\n(.*)", text)
    if title and not cells.has_word(title[1]):
        text = text[title.start(1) :]  # "run1" is no square where files have one letter.
    if re.search(r"\bN[A-Z]\d", text) and not re.search(r"[A-MO-Z][A-Z]", text):
        text = re.sub(r"\bN(?=[A-Z]\d)", "", text)  # NB3 is the knight on B3.
    col_of = lru_cache(maxsize=1 << 16)(file_number)
    numbers = (n for name in NAME.finditer(text) for n in (int(name[2]), col_of(name[1])))
    return integers(np.fromiter(numbers, dtype=np.int64)).reshape(-1, 2)
