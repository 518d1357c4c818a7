"""The ruled lines of style="grid": thin between two free squares, and thick around the board."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np

from knight.render.shapes import Line, Point
from knight.runtime.backend import Array

THIN, THICK = 0.02, 0.06  # of a square


def rules(free: Array, cut_sides: Sequence[bool], ink: str) -> list[Line]:
    """Return the rules around the cells where `free` is true.

    `cut_sides` tells, clockwise from the top, where the board goes on. Those sides get no rule.
    """
    top, right, bottom, left = cut_sides
    lines = []
    for free_sides, width in (2, THIN), (1, THICK):
        lines += [Line(ends, ink, width) for ends in _runs(free, free_sides, top, bottom)]
        upright = _runs(free.T, free_sides, left, right)
        lines += [Line([(y, x) for x, y in ends], ink, width) for ends in upright]
    # A lone hole would look like a square with a thick border, so it is crossed out.
    enclosed = free[:-2, 1:-1] & free[2:, 1:-1] & free[1:-1, :-2] & free[1:-1, 2:]
    for y, x in (np.argwhere(enclosed & ~free[1:-1, 1:-1]) + 1).tolist():
        lines += [
            Line([(x - 0.5, y - rise), (x + 0.5, y + rise)], ink, THIN) for rise in (0.5, -0.5)
        ]
    return lines


def _runs(free: Array, free_sides: int, cut_above: bool, cut_below: bool) -> Iterator[list[Point]]:
    """Yield the two ends of each level line that has a free cell on `free_sides` of its sides."""
    padded = np.pad(free.astype(np.int8), ((1, 1), (0, 0)))
    wanted = padded[:-1] + padded[1:] == free_sides
    for row in range(cut_above, len(wanted) - cut_below):
        col = 0
        for is_wanted, run in groupby(wanted[row].tolist()):
            length = len(list(run))
            if is_wanted:
                yield [(col - 0.5, row - 0.5), (col + length - 0.5, row - 0.5)]
            col += length
