"""What the Python tour algorithms share: the state of a walk, and the events that they yield."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from knight.pure.graph import Neighbours
from knight.pure.tie_breaks import CENTRE, Rank
from knight.runtime.meter import Meter

# A note names a rule that applied, the moves that the rule skipped, and the squares to blame.
# render/story.py has the words for each rule.
Note = tuple[str, Sequence[int], Sequence[int]]

# An event holds its kind ("tour", "place" or "undo"), a square, the candidates, and the notes. The
# candidates are the squares to try next, best first, each with its exits and its grade. Two
# candidates have the same grade if the tie-break could not tell them apart.
Event = tuple[str, int, Sequence[tuple[int, int, int]], Sequence[Note]]


class Walk:
    """A walk that must begin with `opening`, visit `size` squares, and stop on one of `finishes`.

    If `finishes` is empty, the walk may stop anywhere. An algorithm yields a "tour" event whenever
    `path` is complete. With `tracing`, it also yields an event for each square placed or removed.

    `neighbours[s]` lists the squares that a move from s leads to. `links[s]` also lists the squares
    that lead to s. The two are the same list unless some moves are one-way.
    """

    opening: Sequence[int] = ()
    finishes: frozenset[int]
    focus = CENTRE  # The tie-break "outermost" measures distances from here.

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
        self._skips: list[tuple[str, set[int], Iterable[int]]] = []
        self._ranks: dict[int, Any] = {}

    def begin(self, opening: Sequence[int], finishes: Sequence[int], focus: int) -> Iterator[Event]:
        """Remove the squares that the last search left on the board, and prepare a new search."""
        if self.opening:
            self.record = self.longest().copy()
            self.meter.poll()
        while self.path:
            square = self.path.pop()
            if self.tracing:
                yield "undo", square, (), [("restart", (), ())]
        self.opening, self.finishes, self.focus = opening, frozenset(finishes), focus

    def longest(self) -> list[int]:
        """Return the longest path that the search has reached so far."""
        return max(self.record, self.path, key=len)

    # The rest serves only tracing.

    def watched(self, rank: Rank) -> Rank:
        """Return `rank`, made to remember its answers. A user's function may not repeat them."""

        def remembering(square: int) -> Any:
            self._ranks[square] = answer = rank(square)
            return answer

        return remembering if self.tracing else rank

    def skip(self, rule: str, squares: Iterable[int], blamed: Iterable[int] = ()) -> None:
        """Note for the next event that a rule forbids the moves to `squares`."""
        self._skips.append((rule, set(squares), blamed))

    def placed(
        self, candidates: Sequence[int], visited: list[bool], exits_of: Callable[[int], int]
    ) -> Event:
        """Return the event for the square that was just placed."""
        square, skips, ranks = self.path[-1], self._skips, self._ranks
        self._skips, self._ranks = [], {}
        free = [later for later in self.neighbours[square] if not visited[later]]
        if len(self.path) < len(self.opening):
            skips = [("opening", set(free), ())]
        notes: list[Note] = []
        unexplained = [later for later in free if later not in candidates]
        for rule, squares, blamed in skips:
            if skipped := [later for later in unexplained if later in squares]:
                notes.append((rule, skipped, sorted(blamed)))
                unexplained = [later for later in unexplained if later not in squares]
        if len(self.path) == self.size:
            can_stop = square in self.finishes or not self.finishes
            notes.append(("complete" if can_stop else "wrong-finish", (), ()))
        elif not free:
            notes.append(("no-move", (), ()))
        answers = [ranks.get(later) for later in candidates]
        exits, grades = map(exits_of, candidates), map(answers.index, answers)
        return "place", square, list(zip(candidates, exits, grades, strict=True)), notes
