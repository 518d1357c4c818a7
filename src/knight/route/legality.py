"""Admitting a route that no solver made: a user's list of squares, or a pickle.

Each rule gives the first fault that it meets, or None. The full report is `check_tour`'s job.
"""

from collections.abc import Sequence
from functools import partial

from knight.board import Board, are_free, hole_count
from knight.leaper import Leaper, is_lame, is_move, leaper_name
from knight.piece import first_step
from knight.route.storage import Stored
from knight.runtime.backend import Array, np
from knight.runtime.messages import show

CHUNK = 1 << 18  # steps handled at a time, so that a huge route needs no huge scratch arrays


def misplaced(route: Stored, board: Board) -> str | None:
    """Every square must be a free square of the board. The other rules rely on this one."""
    if route._origin is not None:
        is_on = all(square in board for square in route)
    else:
        is_on = not hole_count(board) or bool(are_free(board, np.asarray(route._flat)).all())
    return None if is_on else "a square is blocked, or off the board"


def wrong_move(route: Stored) -> str | None:
    from knight.adjacency import wrong_moves

    blocked = partial(are_blocked, route._board, route._square(0))
    for start in range(0, len(route) - 1, CHUNK):
        offsets = np.array(route._offsets(slice(start, start + CHUNK + 1)))
        if route._origin is not None and np.abs(offsets).max() >= 2**62:
            offsets = offsets.astype(object)  # or a difference could wrap round
        wrong = wrong_moves(route._leaper, offsets[0], offsets[1], blocked)
        if wrong.any():
            at = start + int(wrong.argmax())
            move = " to ".join(show(tuple(route._square(step))) for step in (at, at + 1))
            return (
                f"step {at + 1} to {at + 2}, {move}, is not a {leaper_name(route._leaper)}'s move"
            )
    return None


def are_blocked(board: Board | None, origin: tuple[int, int], down: Array, right: Array) -> Array:
    """Which squares, at those offsets from `origin`, are holes. None off the board is."""
    blocked = np.zeros(len(down), dtype=bool)
    if board is not None and hole_count(board):
        kind = np.int64 if board.rows * board.cols < 2**62 and down.dtype != object else object
        rows, cols = down.astype(kind) + origin[0], right.astype(kind) + origin[1]
        inside = (rows >= 0) & (rows < board.rows) & (cols >= 0) & (cols < board.cols)
        blocked[inside] = ~are_free(board, rows[inside] * board.cols + cols[inside])
    return blocked


def can_move(
    board: Board | None, leaper: Leaper, first: Sequence[int], second: Sequence[int]
) -> bool:
    move = second[0] - first[0], second[1] - first[1]
    if not is_move(leaper, *move):
        return False
    down, right = first_step(move)
    return not (board and is_lame(leaper) and _is_hole(board, first[0] + down, first[1] + right))


def _is_hole(board: Board, row: int, col: int) -> bool:
    return 0 <= row < board.rows and 0 <= col < board.cols and (row, col) not in board


def revisit(route: Stored) -> str | None:
    board = route._board
    if board and board.rows * board.cols <= 8 * len(route):  # ticking off is faster than sorting
        seen = np.zeros(board.rows * board.cols, dtype=bool)
        seen[np.asarray(route._flat)] = True
        if np.count_nonzero(seen) == len(route):
            return None
    down, right = route._offsets(slice(None))
    order = np.lexsort((down, right))
    again = order[1:][(np.diff(down[order]) == 0) & (np.diff(right[order]) == 0)]
    return (
        f"{show(tuple(route._square(int(again.min()))))} is visited twice" if again.size else None
    )
