"""Squares as the user writes them. Answers and errors are then written in the same way."""

import re
from collections.abc import Iterable
from itertools import compress, pairwise

from knight.board import Board
from knight.cli.values import WHOLE, tidy
from knight.formats.coordinates import Coordinates
from knight.runtime.messages import board_name, show
from knight.square import MoveLike, Square, SquareLike, parse_name, square_name

_NAME = r"[a-zA-Z]{1,40}[0-9]{1,60}"
# In 0,0-1,2 the dash joins two squares; anywhere else it is a sign.
_SQUARE = re.compile(rf"{_NAME}|(?:(?<![0-9)\]])-)?{WHOLE} *, *-?{WHOLE}")
_BETWEEN = re.compile(r"[-\s,;>()\[\]]*")


class Notation:
    """Reads the squares in a command, and remembers whether they were names or numbers."""

    def __init__(self, one_based: bool = False, xy: bool = False) -> None:
        self.coordinates = Coordinates(one_based, xy)
        self._saw_numbers = self._saw_names = False

    def uses_numbers(self, shape: tuple[int, int]) -> bool:
        """Whether to write (row, col) rather than e4.

        Names past file z are hard to read, so they are written only if the user wrote a name.
        """
        if any(self.coordinates) or self._saw_numbers:
            return True
        return shape[1] > 26 and not self._saw_names

    # Reading

    def square(self, text: str, board: Board | None, role: str) -> Square:
        """Read one free square of the board. `role` says in an error what the square is for."""
        words = split_squares(text)
        if words is None or len(words) != 1:
            raise ValueError(
                f"{role} must be a square, such as {self._form(board)}, not {_quoted(text)}"
            )
        return self._free(words[0], board, role)

    def square_or_name(self, text: str, board: Board | None, role: str) -> SquareLike:
        """Read a square. With no board a name stays a name, to be placed on each route's board."""
        return text if board is None and parse_name(text, 1) else self.square(text, board, role)

    def moves(self, text: str, board: Board | None, role: str) -> list[MoveLike]:
        """Read chains such as 'a1-b3-c5 e4-f6'. With no dash or arrow, squares go two by two."""
        words = split_squares(text) or []
        joins = [bool(re.search("[->]", gap)) for gap in _SQUARE.split(tidy(text))[1:-1]]
        if not any(joins):
            joins = [at % 2 == 0 for at in range(len(joins))]
        if not words or not all(map(any, pairwise([False, *joins, False]))):
            raise ValueError(f"{role} must be moves, such as a1-b3 c2-d4, not {_quoted(text)}")
        squares = [self.square_or_name(word, board, f"each square of {role}") for word in words]
        return list(compress(pairwise(squares), joins))

    def squares(
        self, text: str, board: Board | None, role: str, *, free: bool = True
    ) -> list[Square]:
        words = split_squares(text)
        if words is None:
            raise ValueError(
                f"{role} must be squares, such as a1 b3 or 1,1 2,3, not {_quoted(text)}"
            )
        read = self._free if free else self._on_board
        return [read(word, board, f"each square of {role}") for word in words]

    def offsets(self, text: str, role: str) -> list[tuple[int, int]]:
        """Read the moves of a piece. They are differences, so --one-based does not change them."""
        words = split_squares(text)
        if not words or not all("," in word for word in words):
            raise ValueError(f"{role} must be moves, such as '-2,1 -1,2 ...', not {_quoted(text)}")
        return [self.coordinates.ordered(*map(int, word.split(","))) for word in words]

    def _free(self, word: str, board: Board | None, role: str) -> Square:
        square = self._on_board(word, board, role)
        if board is not None and square not in board:
            raise ValueError(f"{role} must be free, but {_short(word)} is blocked")
        return square

    def _on_board(self, word: str, board: Board | None, role: str) -> Square:
        if "," in word:
            self._saw_numbers = True
            square = Square(*self.coordinates.square(*map(int, word.split(","))))
        elif board is None:
            raise ValueError(
                f"{role} must be a square such as {self._form(None)}, not {show(word)}: "
                "squares of the unbounded board have no names"
            )
        else:
            self._saw_names = True
            square = parse_name(word, board.rows) or Square(-1, -1)
        if board is not None and not _holds(board, *square):
            raise ValueError(self._off_board(word, square, board, role))
        return square

    def _off_board(self, word: str, square: Square, board: Board, role: str) -> str:
        first, last = "a1", square_name(0, board.cols - 1, board.rows)
        advice = ""
        if "," in word:
            first, last = (
                "{},{}".format(*self.coordinates.pair(corner))
                for corner in ((0, 0), (board.rows - 1, board.cols - 1))
            )
            if not self.coordinates.one_based and _holds(board, square.row - 1, square.col - 1):
                advice = "; to count from 1, pass --one-based"
            elif not self.coordinates.xy and _holds(board, square.col, square.row):
                advice = "; to put the column first, pass --xy"
        return (
            f"{role} must be on the {board_name(board)} board, from {first} to {_short(last)}, "
            f"but {_short(word)} is off it{advice}"
        )

    def _form(self, board: Board | None) -> str:
        numbers = f"{'3,4' if board else '-3,4'} ({'x,y' if self.coordinates.xy else 'row,col'})"
        return f"e4 or {numbers}" if board else numbers

    # Writing

    def pairs(self, squares: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
        return list(map(self.coordinates.pair, squares))

    def spell(self, square: tuple[int, int], board: Board | None) -> str:
        return self.spell_on(square, board.shape if board else None)

    def spell_on(self, square: tuple[int, int], shape: tuple[int, int] | None) -> str:
        if shape is None or self.uses_numbers(shape):
            return "({}, {})".format(*self.coordinates.pair(square))
        return square_name(*square, shape[0])


def split_squares(text: str) -> list[str] | None:
    """Split 'a1 b3', 'a1-b3' or '(0, 0) -> (1, 2)' into squares. Return None for other text."""
    text = tidy(text)
    is_clean = all(map(_BETWEEN.fullmatch, _SQUARE.split(text)))
    return [word.replace(" ", "") for word in _SQUARE.findall(text)] if is_clean else None


def _quoted(text: str) -> str:
    """Quote text that is not a square. A Cyrillic or Greek letter can look like a Latin one."""
    is_foreign = any(char.isalpha() and not char.isascii() for char in tidy(text))
    return show(text) + "; write the letters in the Latin alphabet" * is_foreign


def _holds(board: Board, row: int, col: int) -> bool:
    return 0 <= row < board.rows and 0 <= col < board.cols


def _short(word: str) -> str:
    return show(word).strip("'")
