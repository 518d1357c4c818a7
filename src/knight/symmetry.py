"""The turns and reflections of a board, and whether a board, a piece or a route has one.

A symmetry acts about the centre of the board's rectangle, whichever squares are blocked. A route
has a symmetry if the symmetry maps the route's moves, without their directions, onto themselves.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from operator import indexOf
from typing import Any, NamedTuple

from knight.board import Board, cells_of, free_indices, is_free, listed_holes, place_at
from knight.leaper import Leaper, leaper_name, offsets
from knight.piece import Offset
from knight.runtime.arguments import one_of
from knight.runtime.messages import Message, Option, Shape, board_name, refusal, show


class Symmetry(NamedTuple):
    """A turn or a reflection, given by what becomes of one step down and of one step right."""

    name: str
    down: Offset
    right: Offset

    def move(self, move: Offset) -> Offset:
        """Return the image of a (row, col) offset."""
        rows, cols = move
        return rows * self.down[0] + cols * self.right[0], rows * self.down[1] + cols * self.right[
            1
        ]

    def square(self, square: tuple[Any, ...], shape: Shape) -> tuple[Any, Any]:
        """Return the image of a (row, col) square. The row and the column may be NumPy arrays."""
        row, col = self.move((square[0], square[1]))
        down, right = self.move((shape[0] - 1, shape[1] - 1))
        return row - min(down, 0), col - min(right, 0)

    def fits(self, shape: Shape) -> bool:
        """Whether the rectangle is its own image. Only a square can swap rows for columns."""
        return self.down[1] == 0 or shape[0] == shape[1]

    def formula(self, shape: Shape) -> tuple[int, int, int]:
        """Return (a, b, c) such that the image of (row, col) has index a + b * row + c * col."""
        parts = self.square((0, 0), shape), self.down, self.right
        first, per_row, per_col = (row * shape[1] + col for row, col in parts)
        return first, per_row, per_col

    def on(self, shape: Shape) -> Callable[[int], int]:
        """Return the function from a square's index to the index of the square's image."""
        (first, per_row, per_col), cols = self.formula(shape), shape[1]
        return lambda index: first + index // cols * per_row + index % cols * per_col

    def then(self, other: Symmetry) -> Symmetry:
        """Return the symmetry that does the same as this one followed by the other."""
        return _BY_STEPS[other.move(self.down), other.move(self.right)]


Group = tuple[Symmetry, ...]

IDENTITY = Symmetry("identity", (1, 0), (0, 1))
HALF_TURN = Symmetry("half-turn", (-1, 0), (0, -1))
QUARTER_TURN = Symmetry("quarter-turn", (0, -1), (1, 0))
_NAMED = (
    HALF_TURN,
    QUARTER_TURN,
    Symmetry("left-right", (1, 0), (0, -1)),
    Symmetry("top-bottom", (-1, 0), (0, 1)),
    Symmetry("diagonal", (0, 1), (1, 0)),
    Symmetry("antidiagonal", (0, -1), (-1, 0)),
)
SYMMETRIES = {symmetry.name: symmetry for symmetry in _NAMED}
"""The symmetries that a user can name."""
ALL_EIGHT = IDENTITY, *_NAMED, Symmetry("quarter-turn", (0, 1), (-1, 0))
_BY_STEPS = {(symmetry.down, symmetry.right): symmetry for symmetry in ALL_EIGHT}


def group_of(*symmetries: Symmetry) -> Group:
    """Return every symmetry that follows from these. One symmetry gives its powers, in order."""
    group = [IDENTITY]
    for member in group:
        group += [new for new in dict.fromkeys(map(member.then, symmetries)) if new not in group]
    return tuple(group)


def checked_symmetry(
    name: object, board: Board | None, leaper: Leaper | None = None, keyword: str = "symmetry"
) -> Symmetry:
    """Return the symmetry that a user has named. The board and the piece, if given, must have it.

    Raises:
        ValueError: there is no such symmetry, or a square or a move has no image.
    """
    symmetry = SYMMETRIES[one_of(name, Option(keyword), SYMMETRIES)]
    for fault in board and board_fault(symmetry, board), leaper and piece_fault(symmetry, leaper):
        if fault:
            raise refusal("{} {}", Option(keyword, name), fault)
    return symmetry


def board_fault(symmetry: Symmetry, board: Board) -> str | None:
    """Say why the board lacks the symmetry, or return None if the board has it."""
    if not symmetry.fits(board.shape):
        corner = place_at(board, board.cols - 1 if board.cols > board.rows else 0)
        template = "needs a square board, but on {} the image of {} is off the board"
        return Message(template, board_name(board), corner)
    image = symmetry.on(board.shape)
    for hole in _holes_to_test(symmetry, board):
        if is_free(board, image(hole)):
            template = (
                "needs a board with that symmetry, but {} is blocked and its image {} is free"
            )
            return Message(template, place_at(board, hole), place_at(board, image(hole)))
    return None


def _holes_to_test(symmetry: Symmetry, board: Board) -> Iterator[int]:
    """Yield the blocked squares. Of a mask, skip each row that equals its image."""
    if (holes := listed_holes(board)) is not None:
        yield from sorted(holes)
        return
    cells, cols = cells_of(board), board.cols
    first, per_row, per_col = symmetry.formula(board.shape)
    for row in range(board.rows):
        start = first + row * per_row
        stop = start + cols * per_col
        line = cells[row * cols : (row + 1) * cols]
        if line != cells[start : stop if stop >= 0 else None : per_col]:
            yield from (row * cols + col for col, free in enumerate(line) if not free)


def piece_fault(symmetry: Symmetry, leaper: Leaper) -> str | None:
    """Say why the piece lacks the symmetry. As in a route, a move's direction does not matter."""
    moves = offsets(leaper)
    for move in moves:
        down, right = image = symmetry.move(move)
        if image not in moves and (-down, -right) not in moves:
            return (
                f"needs a piece with that symmetry, but the {leaper_name(leaper)} has the move "
                f"{show(move)} and has neither its image {show(image)} nor the reverse of that"
            )
    return None


def moves_a_square(symmetry: Symmetry, board: Board) -> bool:
    """False if every free square is its own image, as when they all lie on a mirror."""
    image = symmetry.on(board.shape)
    # Two squares of a single row or column are enough to tell, however long the board is.
    squares = islice(free_indices(board), 2 if min(board.shape) == 1 else None)
    return symmetry is not IDENTITY and any(image(square) != square for square in squares)


def keeps(symmetry: Symmetry, shape: Shape, moves: Iterable[Iterable[int]]) -> bool:
    """Whether the symmetry maps these moves, each a pair of indices, onto themselves."""
    image, pairs = symmetry.on(shape), set(map(frozenset, moves))
    return all(frozenset(map(image, pair)) in pairs for pair in pairs)


def unmatched_move(
    symmetry: Symmetry, shape: Shape, squares: Sequence[int], closed: bool
) -> int | None:
    """Find the first move of a route whose image is not a move of the route.

    `squares` holds the route's indices, none of them twice, and the symmetry must fit the shape.
    Move number k leaves squares[k]. Returns None if the route has the symmetry. The time is linear.
    """
    size, image = len(squares), symmetry.on(shape)
    if size == 1:
        return None
    try:
        at = indexOf(squares, image(squares[0]))
    except ValueError:
        return 0
    # No square comes twice, so the images must follow the route on from there, in one direction.
    forwards = (closed or at + 1 < size) and squares[(at + 1) % size] == image(squares[1])
    onward = range(at + 1, size) if forwards else range(at - 1, -1, -1)
    wrapped = range(at + 1) if forwards else range(size - 1, at - 1, -1)
    expected = map(squares.__getitem__, chain(onward, wrapped if closed else ()))
    for move, square in enumerate(islice(chain(squares, squares), 1, size + closed)):
        if image(square) != next(expected, None):
            return move
    return None
