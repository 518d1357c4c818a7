"""Which part of a board a picture shows, and how finely.

A picture is a table of cells. Usually a cell is a square and the table is the whole board. On a
large board the frame closes in on the subject, and if that is still too large, the frame is
"reduced": one cell stands for many squares. So a side has at most MOST_CELLS cells on any board.
"""

from __future__ import annotations

from collections.abc import Iterable
from math import sqrt
from typing import NamedTuple

import numpy as np

from knight.render.scene import BoardView, RouteView, hole_count
from knight.render.shapes import Box, Point
from knight.runtime.backend import Array
from knight.square import Square

MOST_CELLS = 300  # along one side
LARGEST_UNCROPPED = 64  # a board with sides up to this length is always shown whole
SURROUND = 2  # squares shown around the subject
FLATTEST = 12  # a reduced strip is stretched until it is only this many times as long as wide
FEW_HOLES = 500  # a reduced frame shows every hole up to this number, and else a sample

LARGEST_CELL_PIXELS = 56
BOARD_PIXELS = 640  # the side of a large square board
WIDEST_PIXELS, TALLEST_PIXELS = 1100, 760  # a strip may be longer


class Frame(NamedTuple):
    """`rows` x `cols` squares from (`top`, `left`), shown as `down` x `across` cells."""

    top: int
    left: int
    rows: int
    cols: int
    down: int
    across: int

    @property
    def reduced(self) -> bool:
        return (self.down, self.across) != (self.rows, self.cols)

    @property
    def box(self) -> Box:
        if not self.reduced:
            return Box(-0.5, -0.5, self.cols, self.rows)
        longest, cells = max(self.rows, self.cols), max(self.down, self.across)
        width, height = (max(side / longest, 1 / FLATTEST) for side in (self.cols, self.rows))
        return Box(-0.5, -0.5, width * cells, height * cells)

    @property
    def scale(self) -> float:
        """The number of pixels in one unit of the box."""
        box = self.box
        return min(
            LARGEST_CELL_PIXELS,
            BOARD_PIXELS / sqrt(box.width * box.height),
            WIDEST_PIXELS / box.width,
            TALLEST_PIXELS / box.height,
        )

    def point(self, row: int, col: int) -> Point:
        """The centre of a square. Integers are divided first, since they may not fit a float."""
        if not self.reduced:
            return col - self.left, row - self.top
        box = self.box
        return (
            box.left + (2 * (col - self.left) + 1) / (2 * self.cols) * box.width,
            box.top + (2 * (row - self.top) + 1) / (2 * self.rows) * box.height,
        )

    def holds(self, square: Square) -> bool:
        return 0 <= square.row - self.top < self.rows and 0 <= square.col - self.left < self.cols

    def cell(self, row: int, col: int) -> tuple[int, int]:
        return (
            (row - self.top) * self.down // self.rows,
            (col - self.left) * self.across // self.cols,
        )

    def middles(self) -> tuple[list[int], list[int]]:
        """The board's rows and columns that run through the middle of the cells."""
        return (
            [self.top + (2 * i + 1) * self.rows // (2 * self.down) for i in range(self.down)],
            [self.left + (2 * i + 1) * self.cols // (2 * self.across) for i in range(self.across)],
        )

    def holes(self, board: BoardView | None) -> Array:
        """Which cells are drawn as blocked."""
        blocked = np.zeros((self.down, self.across), dtype=bool)
        if board is None:
            return blocked
        if hole_count(board) <= FEW_HOLES:
            for square in board.blocked if hole_count(board) else ():
                row, col = self.cell(*square)
                if 0 <= row < self.down and 0 <= col < self.across:
                    blocked[row, col] = True
            return blocked
        rows, cols = self.middles()
        return ~np.array([[(row, col) in board for col in cols] for row in rows])


def frame_around(board: BoardView | None, subject: Iterable[Square], exact: bool = False) -> Frame:
    """Return a frame that holds the squares of `subject`, or the whole board if there are none.

    With `exact`, the frame is never reduced: every square gets its own cell.
    """
    squares = list(subject)
    if board is not None and (not squares or max(board.rows, board.cols) <= LARGEST_UNCROPPED):
        top, left, rows, cols = 0, 0, board.rows, board.cols
    else:
        top, rows = _span([row for row, _ in squares], board.rows if board else None)
        left, cols = _span([col for _, col in squares], board.cols if board else None)
    if exact:
        return Frame(top, left, rows, cols, rows, cols)
    return Frame(top, left, rows, cols, min(rows, MOST_CELLS), min(cols, MOST_CELLS))


def _span(positions: list[int], side: int | None) -> tuple[int, int]:
    low, high = min(positions) - SURROUND, max(positions) + SURROUND
    if side is not None:
        low, high = max(low, 0), min(high, side - 1)
    return low, high - low + 1


class Sample:
    """At most `most` steps of a route, in order, with the first and the last.

    `down` and `right` say how far each of these steps is from the first square.
    """

    def __init__(self, route: RouteView, most: int) -> None:
        self.first = route[0]
        self.steps = np.arange(min(len(route), most), dtype=np.int64)
        if len(route) > most:
            # Take one step from each of `most` equal stretches. Its place in the stretch moves on
            # by the golden ratio, so that the sample cannot follow a pattern of the route.
            places = self.steps * 0.6180339887
            places += self.steps - np.floor(places)
            self.steps = (places * (len(route) / most)).astype(np.int64)
            self.steps[-1] = len(route) - 1
        self.down, self.right = route._offsets(self.steps)

    def corners(self) -> list[Square]:
        """Opposite corners of the rectangle that holds the sample."""
        row, col = self.first
        return [
            Square(row + int(self.down.min()), col + int(self.right.min())),
            Square(row + int(self.down.max()), col + int(self.right.max())),
        ]
