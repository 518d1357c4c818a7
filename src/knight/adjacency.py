"""A piece's moves, for whole arrays at a time."""

from collections.abc import Callable

import numpy as np

from knight.leaper import Leaper, is_lame, offsets
from knight.piece import Offset, Piece, first_step
from knight.runtime.backend import Array


def all_moves(free: Array, leaper: Leaper) -> Array:
    """The two indices of each move between the true squares of a mask."""
    rows, cols = free.shape
    moves = sorted(move for move in offsets(leaper) if abs(move[0]) < rows and abs(move[1]) < cols)

    def is_free_at(offset: Offset) -> Array:
        down, right = offset
        padded = np.pad(free, [(max(-down, 0), max(down, 0)), (max(-right, 0), max(right, 0))])
        return padded[max(down, 0) :, max(right, 0) :][:rows, :cols]

    legal = np.empty((rows, cols, len(moves)), dtype=bool)
    for number, move in enumerate(moves):
        legal[..., number] = free & is_free_at(move)
        if is_lame(leaper):
            legal[..., number] &= is_free_at(first_step(move))
    origins, numbers = np.nonzero(legal.reshape(rows * cols, len(moves)))
    steps = np.array([down * cols + right for down, right in moves], dtype=np.int64)
    return np.column_stack([origins, origins + steps[numbers]])


def wrong_moves(
    leaper: Leaper, rows: Array, cols: Array, are_blocked: Callable[[Array, Array], Array]
) -> Array:
    """For each square of a route but the last, whether it fails to lead to the next.

    `are_blocked(rows, cols)` is asked only about the first steps of a lame piece.
    """
    down, right = np.diff(rows), np.diff(cols)
    if not isinstance(leaper, Piece):
        down, right = np.abs(down), np.abs(right)
        return np.asarray(
            (np.minimum(down, right) != leaper[0]) | (np.maximum(down, right) != leaper[1])
        )
    wrong = np.ones(len(down), dtype=bool)
    for move in leaper.moves:
        made, step = np.flatnonzero((down == move[0]) & (right == move[1])), first_step(move)
        wrong[made] = leaper.lame and are_blocked(rows[made] + step[0], cols[made] + step[1])
    return wrong
