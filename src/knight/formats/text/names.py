"""Move lists in algebraic notation: a1 b3, 1. Na1-b3, A1 -> B3, A1B3C1."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from knight.formats.arrays import Integers, integers
from knight.formats.text import cells
from knight.formats.text.blocks import Kind
from knight.square import file_number

# Either case will do, but not both in one name: "Tour1" is a title.
_FILE, _RANK = "[a-z]{1,13}+|[A-Z]{1,13}+", "[0-9]{1,18}+(?![0-9])"
NAME = re.compile(f"({_FILE})({_RANK})")
# A name after the knight's letter or figure, as in Nb3, Nxb3 and Na1xb3.
PIECE = re.compile(r"(?<![A-Za-z])(?:N|Kt|[\u2658\u265e] ?)x?([a-z]\d+)(?:x(?=[a-z]\d))?")
_PUNCTUATION = r"[-\s,;|:=>()\[\]{}\"'+#]|\.(?!\.\.)"
_MOVE_NUMBER = r"\d++(?![A-Za-z])\.*+"  # "1... Nb3" is a move, where other dots hide some
_LINE = re.compile(f"(?:(?:{_FILE}){_RANK}|(?:{_PUNCTUATION})++|{_MOVE_NUMBER})*+")


class Names(Kind):
    complaint = "is not a square such as e4"

    def row(self, line: str) -> str:
        line = PIECE.sub(r" \1 ", line)
        is_row = _LINE.fullmatch(line) and NAME.search(line)
        return line if is_row and not ("#" in line and cells.is_comment(line)) else ""

    def fits(self, word: str) -> object:
        return self.row(word) or re.fullmatch(r"\d+\.+|[-=]*>", word)

    def after_label(self, label: str, row: str, below: Sequence[str]) -> str:
        return row if cells.announces_route(label) or cells.is_list(row) else ""

    def is_mistyped(self, line: str, beside: str) -> bool:
        """Lines of moves are of any length, and may have no spaces."""
        found = [word for word in cells.words(line.replace("-", " ")) if word != ">"]
        names = len(re.findall(r"(?<![A-Za-z]{2})[A-Za-z]\d", line))
        is_sentence = re.search(r"(?i)\bto\b|[^\W\d]:", line) and names < 6
        is_moves = names > (1 if beside else 3) and 3 * names >= 2 * len(found) and not is_sentence
        is_stump = beside and re.search(r"^\W*+[A-Za-z]\W?$|[a-z]\d\W++[a-z]\W?$", line)
        return is_moves or bool(is_stump) or super().is_mistyped(line, "")


def ranks_and_cols(text: str) -> Integers:
    """Find every name in `text`. Return (rank, col), since rows need the board's height."""
    title = re.match(r"\W*+[A-Za-z]{3,}+\d++[^\w\n]*+\n(.*)", text)
    if title and not re.search("[A-Za-z]{2}", title[1]):
        text = text[title.start(1) :]  # "run1" is no square where files have one letter.
    if re.search(r"\bN[A-Z]\d", text) and not re.search(r"[A-MO-Z][A-Z]", text):
        text = re.sub(r"\bN(?=[A-Z]\d)", "", text)  # NB3 is the knight on B3.
    col_of = lru_cache(maxsize=1 << 16)(file_number)
    numbers = (n for name in NAME.finditer(text) for n in (int(name[2]), col_of(name[1])))
    return integers(np.fromiter(numbers, dtype=np.int64)).reshape(-1, 2)
