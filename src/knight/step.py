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
    """The square that was placed, taken back or visited."""
    depth: int
    """For a tour, the number of squares on the board after this step. For a path, the number of
    moves from the start to the square."""
    candidates: tuple[Square, ...]
    """After "place": the squares that the search will try next, best first. After "visit": the
    squares that have joined the queue."""


class Recorded(NamedTuple):
    """A step with the search's reasons. A new field of Step would break programs that unpack it.

    A pickled Replay holds the values of this class and of Question, so add fields only at the end.
    """

    step: Step
    exits: tuple[int, ...] = ()
    """The number of exits of each candidate."""
    grades: tuple[int, ...] = ()
    """Two candidates have the same grade if the tie-break could not tell them apart."""
    notes: tuple[tuple[str, tuple[Square, ...], tuple[Square, ...]], ...] = ()
    """Each rule that applied: its name, the moves that it skipped, and the squares to blame."""
    focus: Square | None = None
    """The square from which the tie-break "outermost" measures, or None for the centre."""

    @property
    def is_dead_end(self) -> bool:
        """Whether a square was placed that has no candidates, and does not complete a tour."""
        is_stuck = self.step.kind == "place" and not self.step.candidates
        return is_stuck and any(rule != "complete" for rule, _, _ in self.notes)


class Question(NamedTuple):
    """What a search was asked. A Replay that was pickled by release 1.1 has only the defaults."""

    goal: str = ""
    """What is sought, with every condition, as in "closed tour of 6x6 from a1"."""
    tie_break: str = ""
    """The name of the tie-break, or "function" for a user's own."""
    has_finishes: bool = False
    """Whether the tour may end only on certain squares."""
    prefix: tuple[Square, ...] = ()
    moves: tuple[tuple[Square, Square], ...] = ()
    """All the moves of a small board, for the picture of a proof."""
    forbidden: tuple[tuple[Square, Square], ...] = ()
