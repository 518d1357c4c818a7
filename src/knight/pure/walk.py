"""What the Python tour algorithms share: the state of a walk, and the events that they yield."""

from collections.abc import Iterator, Sequence

from knight.pure.graph import Neighbours
from knight.runtime.meter import Meter

# An event holds its kind ("tour", "place" or "undo"), a square, and the squares to try next. Those
# come best first, each with its number of exits.
Event = tuple[str, int, Sequence[tuple[int, int]]]


class Walk:
    """A walk that must begin with `opening`, visit `size` squares, and stop on one of `finishes`.

    If `finishes` is empty, the walk may stop anywhere. An algorithm yields a "tour" event whenever
    `path` is complete. With `tracing`, it also yields an event for each square placed or removed.

    `neighbours[s]` lists the squares that a move from s leads to. `links[s]` also lists the squares
    that lead to s. The two are the same list unless some moves are one-way.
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
        """Remove the squares that the last search left on the board, and prepare a new search."""
        if self.opening:
            self.record = self.longest().copy()
            self.meter.poll()
        while self.path:
            square = self.path.pop()
            if self.tracing:
                yield "undo", square, ()
        self.opening, self.finishes = opening, frozenset(finishes)

    def longest(self) -> list[int]:
        """Return the longest path that the search has reached so far."""
        return max(self.record, self.path, key=len)
