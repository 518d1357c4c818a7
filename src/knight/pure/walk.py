"""What the Python tour algorithms share: the state of a walk, and the events that they yield."""

from collections.abc import Iterator, Sequence

from knight.pure.graph import Neighbours
from knight.runtime.meter import Meter

# ("tour" | "place" | "undo", the square, each square to try next with its exits, best first)
Event = tuple[str, int, Sequence[tuple[int, int]]]


class Walk:
    """A walk that must begin with `opening`, visit `size` squares, and stop on one of `finishes`.

    No `finishes` means that it may stop anywhere. An algorithm yields a "tour" event whenever
    `path` is complete and, if `tracing`, an event for each step and undo.

    `neighbours` lists where each square's moves lead. `links` lists the squares that a move joins
    to it in either direction, so it is the same list unless some moves are one-way.
    """

    opening: Sequence[int] = ()
    finishes: frozenset[int]

    def __init__(
        self, neighbours: Neighbours, links: Neighbours, size: int, meter: Meter, tracing: bool
    ) -> None:
        self.neighbours, self.links = neighbours, links
        self.one_way = links is not neighbours
        self.size = size
        self.meter = meter
        self.tracing = tracing
        self.path: list[int] = []
        self.record: list[int] = []  # the longest path that had to be taken back

    def begin(self, opening: Sequence[int], finishes: Sequence[int]) -> Iterator[Event]:
        """Take back what the last opening has left on the board, and set out again."""
        if self.opening:
            self.record = self.longest().copy()
            self.meter.poll()
        while self.path:
            square = self.path.pop()
            if self.tracing:
                yield "undo", square, ()
        self.opening, self.finishes = opening, frozenset(finishes)

    def longest(self) -> list[int]:
        return max(self.record, self.path, key=len)
