"""The BOARD argument: a size, inf, a file or standard input."""

import os
import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from knight.board import Board, board_of, hole_indices, index_of
from knight.cli.notation import Notation, split_squares
from knight.cli.values import WHOLE, tidy
from knight.runtime.messages import Option, show, warn_unused

_SIZE = re.compile(rf"(-?{WHOLE})(?: *[x*] *(-?{WHOLE}))?", re.IGNORECASE)
_UNBOUNDED = ("inf", "infinite", "unbounded")


@dataclass
class BoardReader:
    """The options that shape a board."""

    blocked: tuple[str, ...]
    free: str | None
    blocked_chars: str | None
    start_chars: str | None
    target_chars: str | None
    cell_width: int | None

    def bounded(self, word: str, notation: Notation, others: Sequence[str] = ()) -> Board:
        board = self.read(word, notation, others)
        if board is None:
            raise ValueError(f"the board must have edges: {word} is only for paths and distances")
        return board

    def read(self, word: str, notation: Notation, others: Sequence[str] = ()) -> Board | None:
        """Read a board, or return None for the unbounded one. A file named 8 is written ./8.

        `others` are the command's other boards, for which the options may be meant.
        """
        self.warn_unless_drawn(word, *others)
        if tidy(word).lower() in _UNBOUNDED:
            if self.blocked:
                raise ValueError("--blocked needs a board with edges, which may be 1000000 wide")
            return None
        board = _sized(word) or self._parsed(word)
        holes = [
            index_of(board, square, "--blocked", free=False)
            for text in self.blocked
            for square in notation.squares(text, board, "--blocked", free=False)
        ]
        if not holes:
            return board
        return board_of(board.shape, frozenset((*hole_indices(board), *holes)), board.marks)

    def warn_unless_drawn(self, *words: str) -> None:
        """Warn of the options for a drawn board, unless one of the `words` names a file."""
        for name, value in vars(self).items():
            if name != "blocked" and value is not None and not any(map(is_file, words)):
                warn_unused(Option(name), "it is for a board drawn in a file, and none is given")

    def _parsed(self, word: str) -> Board:
        if word != "-" and not os.path.lexists(word):
            raise ValueError(_not_a_board(word))
        return Board.parse(
            source(word),
            free=_without(".", self.blocked_chars) if self.free is None else self.free,
            blocked=_without("#", self.free) if self.blocked_chars is None else self.blocked_chars,
            start=self.start_chars,
            target=self.target_chars,
            cell_width=self.cell_width,
        )


def is_file(word: str) -> bool:
    """Does the BOARD argument stand for a file, and not for a size?"""
    return tidy(word).lower() not in _UNBOUNDED and not _SIZE.fullmatch(tidy(word))


def _without(default: str, taken: str | None) -> str:
    """Return the default character, unless the user has given it another meaning."""
    return "" if default in (taken or "") else default


def _sized(word: str) -> Board | None:
    size = _SIZE.fullmatch(tidy(word))
    if not size:
        return None
    rows, cols = int(size[1]), int(size[2] or size[1])
    if min(rows, cols) < 1:
        raise ValueError(f"the board must have at least 1 row and 1 column, not {show(size[0])}")
    return Board(rows, cols)


def _not_a_board(word: str) -> str:
    message = f"the board must be a size such as 8 or 5x8, or a file, but {word!a:.200} is neither"
    match split_squares(word):
        case [square] if "," in square:
            return f"{message}; a rectangle is written {square.replace(',', 'x')}"
        case [_]:
            return f"{message}; the board comes before the squares, as in 8 a1"
    return message


def source(word: str) -> Path | IO[bytes]:
    """Return what the library's readers take: a path, or standard input for -."""
    if word != "-":
        return Path(word)
    if sys.stdin is None:
        raise ValueError("- means standard input, which is closed")
    if sys.stdin.isatty():
        key = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"
        print(f"Type or paste the text, then press {key} on a new line.", file=sys.stderr)
    return sys.stdin.buffer
