"""The rules of a route: every step is a legal move, and no square is visited twice.

`first_fault` goes square by square, and needs no NumPy. It judges every route that no solver made:
a user's list of squares, a prefix or a pickle. `is_legal` clears a long route much faster, with
arrays. `check_tour` applies the same rules, but reports every fault.
"""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

from knight.board import Board, are_free, hole_count
from knight.leaper import Leaper, is_lame, is_move, leaper_name
from knight.piece import first_step
from knight.route.storage import Stored
from knight.runtime.backend import Array, np
from knight.runtime.messages import show

CHUNK = 1 << 16  # squares handled at a time, so that the scratch arrays stay in the cache


class IllegalStep(NamedTuple):
    """The first step of a route that breaks a rule. Steps count from 0."""

    step: int
    previous: tuple[int, int]
    square: tuple[int, int]
    first_visit: int | None  # the earlier step on the same square; None if the move is illegal


def first_fault(
    board: Board | None, leaper: Leaper, squares: Iterable[tuple[int, int]]
) -> IllegalStep | None:
    """Find the first step that breaks a rule, and read no further. The squares must be free."""
    steps: dict[tuple[int, int], int] = {}
    previous = None
    for step, square in enumerate(squares):
        if previous and (square in steps or not can_move(board, leaper, previous, square)):
            return IllegalStep(step, previous, square, steps.get(square))
        steps[square], previous = step, square
    return None


def why_illegal(route: Stored) -> str | None:
    """Describe the first fault of a route. Return None if the route is legal."""
    if is_legal(route):
        return None
    fault = first_fault(route._board, route._leaper, route) if _is_on_board(route) else None
    if fault is None:
        return "a square is blocked, or off the board"
    before, square = show(tuple(fault.previous)), show(tuple(fault.square))
    if fault.first_visit is not None:
        return f"{square} is visited twice"
    steps, piece = f"step {fault.step} to {fault.step + 1}", leaper_name(route._leaper)
    return f"{steps}, {before} to {square}, is not a {piece}'s move"


def is_legal(route: Stored) -> bool:
    """Does the route keep to free squares and legal moves, and visit no square twice?"""
    from knight.formats.arrays import whole_numbers

    for start in range(0, len(route) - 1, CHUNK):
        squares = route._pairs(slice(start, start + CHUNK + 1))
        exact = squares if squares.dtype == object else whole_numbers(squares)
        if bad_moves(route._board, route._leaper, exact).any():
            return False
    return _is_on_board(route) and not _has_revisit(route)


def can_move(
    board: Board | None, leaper: Leaper, first: Sequence[int], second: Sequence[int]
) -> bool:
    """Can the piece go from the first square to the second? A hole can block a lame piece."""
    move = second[0] - first[0], second[1] - first[1]
    if not is_move(leaper, *move):
        return False
    if board is None or not is_lame(leaper):
        return True
    down, right = first_step(move)
    row, col = first[0] + down, first[1] + right
    return (row, col) in board or not (0 <= row < board.rows and 0 <= col < board.cols)


def bad_moves(board: Board | None, leaper: Leaper, squares: Array) -> Array:
    """Return a mask of the illegal moves between the successive rows of an (n, 2) array."""
    from knight.adjacency import wrong_moves

    wrong, are_holes = np.zeros(len(squares) - 1, dtype=bool), partial(_are_holes, board)
    for start in range(0, len(wrong), CHUNK):
        rows, cols = squares[start : start + CHUNK + 1].T
        wrong[start : start + CHUNK] = wrong_moves(leaper, rows, cols, are_holes)
    return wrong


def _are_holes(board: Board | None, rows: Array, cols: Array) -> Array:
    """Return a mask of the squares that are holes. A square off the board is not a hole."""
    holes = np.zeros(len(rows), dtype=bool)
    if board is not None and hole_count(board):
        kind = np.int64 if board.rows * board.cols < 2**62 and rows.dtype != object else object
        rows, cols = rows.astype(kind), cols.astype(kind)
        inside = (rows >= 0) & (rows < board.rows) & (cols >= 0) & (cols < board.cols)
        holes[inside] = ~are_free(board, rows[inside] * board.cols + cols[inside])
    return holes


def _is_on_board(route: Stored) -> bool:
    if (board := route._board) is None:
        return True
    if route._origin is not None:
        return all(square in board for square in route)
    return not hole_count(board) or bool(are_free(board, np.asarray(route._flat)).all())


def _has_revisit(route: Stored) -> bool:
    board = route._board
    if board and board.rows * board.cols <= 8 * len(route):  # Ticking off is faster than sorting.
        seen = np.zeros(board.rows * board.cols, dtype=bool)
        seen[np.asarray(route._flat)] = True
        return bool(np.count_nonzero(seen) < len(route))
    down, right = route._offsets(slice(None))
    order = np.lexsort((down, right))
    return bool(((np.diff(down[order]) == 0) & (np.diff(right[order]) == 0)).any())
