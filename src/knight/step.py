"""What a search that is being watched reports."""

from typing import NamedTuple

from knight.square import Square
from knight.values import public


@public
class Step(NamedTuple):
    """One step of a search."""

    kind: str
    """ "place" or "undo"; in breadth-first search, "visit" or "back"."""
    square: Square
    depth: int
    """How many squares are on the board after this step; in breadth-first search, how many moves
    the square is from the start."""
    candidates: tuple[Square, ...]
    """After "place": the squares that the search will try next, best first. After "visit": those
    that have joined the queue."""


# A step, and the exits of each candidate. Programs unpack a Step, so it cannot gain a field.
Recorded = tuple[Step, tuple[int, ...]]
