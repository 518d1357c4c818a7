"""Squares and their algebraic names: a1 is the bottom left, and the file after z is aa."""

import re
from functools import lru_cache
from typing import NamedTuple

from knight.values import public

SquareLike = tuple[int, int] | str
MoveLike = tuple[SquareLike, SquareLike]

_NAME = re.compile(r"([a-z]{1,40})([0-9]{1,60})", re.ASCII | re.IGNORECASE)


@public
class Square(NamedTuple):
    """A square of a board, as a named tuple."""

    row: int
    """The row, counted from 0 at the top."""
    col: int
    """The column, counted from 0 at the left."""


def file_letters(col: int) -> str:
    letters = ""
    while col >= 0:
        col, letter = divmod(col, 26)
        letters = chr(ord("a") + letter) + letters
        col -= 1
    return letters


def file_number(letters: str) -> int:
    number = 0
    for letter in letters.lower():
        number = number * 26 + ord(letter) - ord("a") + 1
    return number - 1


def square_name(row: int, col: int, rows: int) -> str:
    return f"{file_letters(col)}{rows - row}"


@lru_cache(maxsize=1024)
def parse_name(name: str, rows: int) -> Square | None:
    """Read a name such as "e4", or return None. The square may be off the board."""
    match = _NAME.fullmatch(name.strip())
    return Square(rows - int(match[2]), file_number(match[1])) if match else None
