"""Tie-breaks. Of two squares with equally few exits, the one of lower rank is tried first."""

from collections.abc import Callable
from typing import Any

from knight.pure.chance import random_bits
from knight.square import Square

TIE_BREAKS = ("outermost", "order", "random")
CENTRE = -1

Rank = Callable[[int], Any]  # anything that can be sorted
TieBreak = str | Callable[[Square], Any]


def ranking(tie_break: str | Rank, rows: int, cols: int, focus: int, seed: int) -> Rank:
    """Return a function that gives the rank of a square.

    "outermost" prefers squares far from `focus`, which is the square where the tour must finish,
    or CENTRE. The tour then visits remote squares while there is still a way back from them.
    """
    if callable(tie_break):
        return tie_break
    if tie_break == "order":
        return lambda square: 0
    if tie_break == "random":
        return lambda square: random_bits(seed, square) >> 32
    # Doubled coordinates keep the centre of an even board a whole number.
    focus_row, focus_col = rows - 1, cols - 1
    if focus != CENTRE:
        focus_row, focus_col = 2 * (focus // cols), 2 * (focus % cols)

    def closeness(square: int) -> int:
        down, right = 2 * (square // cols) - focus_row, 2 * (square % cols) - focus_col
        return -(down * down + right * right)

    return closeness
