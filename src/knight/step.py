"""The steps of a search, as `trace` and `replay` report them."""

from typing import NamedTuple

from knight.square import Square
from knight.values import public


@public
class Step(NamedTuple):
    """One step of a search."""

    kind: str
    """What happened: "place" or "undo" for a tour, and "visit" or "back" for a path."""
    square: Square
    depth: int
    """For a tour, the number of squares on the board after this step. For a path, the number of
    moves from the start to the square."""
    candidates: tuple[Square, ...]
    """After "place": the squares that the search will try next, best first. After "visit": the
    squares that have joined the queue."""


# A step, and the number of exits of each candidate. The exits are not a field of Step, because a
# new field would break programs that unpack one.
Recorded = tuple[Step, tuple[int, ...]]
