"""A board, or the part of it that fits, with its rows and columns labelled as the user counts."""

from collections.abc import Callable
from typing import NamedTuple

import click

from knight.board import Board
from knight.cli.notation import Notation
from knight.cli.terminal import ALARM, FAINT, GOOD, TextStyle
from knight.render.text import BLOCKED, FREE, WITNESS, grid_text
from knight.runtime.messages import board_name, show
from knight.square import Square, file_letters

Cell = tuple[str, TextStyle]

_TALLEST_WHOLE = 50  # If a board has more rows, a proof shows only _PART_LINES lines of it.
_PART_LINES = 18
_FEWEST = 5  # So many rows and columns show a square and all the knight's moves from it.


class Viewport(NamedTuple):
    board: Board
    notation: Notation
    rows: range
    cols: range
    cell_width: int

    @classmethod
    def around(
        cls,
        board: Board,
        notation: Notation,
        centre: Square,
        room: tuple[int, int],
        widest: int = 1,
    ) -> "Viewport":
        """Choose the part around `centre` that fits in `room`, which is (lines, characters).

        `widest` is the length of the longest text that a cell will hold.
        """
        whole = cls(board, notation, range(board.rows), range(board.cols), widest)
        margin = max(len(whole._row_label(0)), len(whole._row_label(board.rows - 1))) + 2
        farthest = min(centre.col + room[1] // 2, board.cols - 1)
        width = max(widest, len(whole._col_label(farthest)))
        rows = _span(centre.row, room[0] - 1, board.rows)
        cols = _span(centre.col, (room[1] - margin) // (width + 1), board.cols)
        return cls(board, notation, rows, cols, width)

    @property
    def is_whole(self) -> bool:
        return (len(self.rows), len(self.cols)) == self.board.shape

    @property
    def _numeric(self) -> bool:
        return self.notation.uses_numbers(self.board.shape)

    def shows(self, square: Square) -> bool:
        return square.row in self.rows and square.col in self.cols

    def draw(self, cell: Callable[[Square], Cell]) -> str:
        """Draw the rows and columns. `cell` gives the text and the style of each free square."""

        def styled(square: Square) -> str:
            text, style = cell(square) if square in self.board else (BLOCKED, FAINT)
            return click.style(text, **style) if style else text

        labelled = self.cols if self.board.cols > 1 else ()  # One label would read back as a row.
        return grid_text(
            [[styled(Square(row, col)) for col in self.cols] for row in self.rows],
            [click.style(self._row_label(row), **FAINT) for row in self.rows],
            [click.style(self._col_label(col), **FAINT) for col in labelled],
            labels_above=self._numeric,
            least_width=self.cell_width,
            length=lambda text: len(click.unstyle(text)),
        )

    def _row_label(self, row: int) -> str:
        return show(
            row + self.notation.coordinates.one_based if self._numeric else self.board.rows - row
        )

    def _col_label(self, col: int) -> str:
        return (
            show(col + self.notation.coordinates.one_based) if self._numeric else file_letters(col)
        )


def _span(centre: int, most: int, count: int) -> range:
    size = min(max(most, _FEWEST), count)
    first = min(max(centre - size // 2, 0), count - size)
    return range(first, first + size)


def witness_drawing(
    board: Board, witness: tuple[Square, ...], notation: Notation, width: int
) -> str:
    """Draw the board with `!` on the witness. A large board is cut to the part around it."""
    cells: dict[Square, Cell] = {at: (mark, GOOD) for mark, at in board.marks.items()}
    cells |= dict.fromkeys(witness, (WITNESS, ALARM))
    room = board.rows + 1 if board.rows <= _TALLEST_WHOLE else _PART_LINES, width
    viewport = Viewport.around(board, notation, witness[0] if witness else Square(0, 0), room)
    drawing = viewport.draw(lambda square: cells.get(square, (FREE, {})))
    if viewport.is_whole:
        return drawing
    unseen = sum(not viewport.shows(square) for square in witness)
    rest = f", without {unseen:,} of the marked squares" if unseen else ""
    return f"{drawing}\n(part of {board_name(board)}{rest}, abbreviated)"
