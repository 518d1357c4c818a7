"""Pairs of ends that the colours allow, but that the short side of a strip rules out.

Each trap is a proof about the knight on a plain rectangle 3 or 5 wide, valid at any length. It is
written for the left end of a horizontal strip. `find_trap` turns and mirrors it to fit the board.
"""

from typing import NamedTuple

from knight.board import place_at
from knight.errors import Proof
from knight.runtime.messages import Message
from knight.tours.problem import ANY, Problem

Cell = tuple[int, int]


class Trap(NamedTuple):
    """A proof that there is no tour. The template `why` has a {} for each of the `squares`."""

    why: str
    squares: tuple[Cell, ...]


def refute_by_trap(problem: Problem) -> Proof | None:
    """Return a Proof if the given ends are in a trap. The board must be a plain rectangle."""
    board, start, end = problem.board, problem.start, problem.end
    if ANY in (start, end):
        return None
    if trap := find_trap(*board.shape, divmod(start, board.cols), divmod(end, board.cols)):
        witness = [row * board.cols + col for row, col in trap.squares]
        why = Message(trap.why, *(place_at(board, square) for square in witness))
        return Proof("ends", why, witness)
    return None


def find_trap(rows: int, cols: int, start: Cell, end: Cell) -> Trap | None:
    """Return the proof that no tour joins these two squares of a strip, if one applies."""
    if cols in (3, 5) and rows > cols:
        trap = find_trap(cols, rows, start[::-1], end[::-1])
        return trap and Trap(trap.why, tuple(square[::-1] for square in trap.squares))
    if rows not in (3, 5) or cols <= rows:
        return None
    for columns in range(cols), range(cols - 1, -1, -1):
        ends = {(row, columns[col]) for row, col in (start, end)}
        if trap := _shared_neighbour(rows, ends) or _short_path(rows, ends):
            return Trap(trap.why, tuple((row, columns[col]) for row, col in trap.squares))
    return None


def _shared_neighbour(rows: int, ends: set[Cell]) -> Trap | None:
    """On three and five rows, one square is a move from both corners of the short side."""
    shared = (1, 2) if rows == 3 else (2, 1)
    corners = (0, 0), (rows - 1, 0)
    if shared not in ends or not ends.isdisjoint(corners):
        return None
    why = (
        "the corners {} and {} are not ends and have only two neighbours each, so both must be "
        "joined to {}; but that is an end, and an end is joined to only one square"
    )
    return Trap(why, (*corners, shared))


def _short_path(rows: int, ends: set[Cell]) -> Trap | None:
    """On three rows, forced moves can join the two ends long before the board is covered."""
    if rows != 3:
        return None
    if ends == {(0, 2), (2, 2)}:
        why = "the only neighbours of {} are the two ends, {} and {}, so the path has 3 squares"
        return Trap(why, ((1, 0), (0, 2), (2, 2)))
    for near, far in (0, 2), (2, 0):
        if ends == {(near, 2), (1, 3)}:
            why = (
                "the squares of the short side have only two neighbours each, which forces "
                "{0}-{1}-{2} and {3}-{4}-{5}-{6}-{7}. The end {0} has had its one move, so {7} "
                "must go on to the end {8}; then {3} must go to {2}, and the path has 9 squares"
            )
            path = (near, 2), (1, 0), (far, 2), (near, 1), (far, 0), (1, 2), (near, 0), (far, 1)
            return Trap(why, (*path, (1, 3)))
    return None
