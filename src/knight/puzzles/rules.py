"""Solving a puzzle as a person does: always by the easiest rule that settles a step.

A puzzle's difficulty is the hardest rule that this needs, and a hint is the first step that it
settles. Here steps count from 0 and squares are indices, but the sentences are for players.

A rule that settles a step still settles it after other steps are written. So the order in which a
player works does not change the difficulty, and one more clue never makes a puzzle harder.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from knight.board import place_at
from knight.runtime.messages import some_of
from knight.tours.auto_every import count_tours
from knight.tours.clues.solver import Clue, ClueSolver
from knight.tours.problem import Problem

EASY, MEDIUM, HARD, EXPERT = DIFFICULTIES = "easy", "medium", "hard", "expert"

_LONGEST_GAP = 3  # steps, for the medium rule


class Finding(NamedTuple):
    """A step that a rule has settled. `why` ends the sentence "17 must be on c4: ..."."""

    step: int
    square: int
    difficulty: str
    why: str


def grade(problem: Problem) -> tuple[int, str | None]:
    """Count the solutions, up to 2. Return the count, and the difficulty if the count is 1."""
    solutions = count_tours(problem, 2)
    if problem.closed and not problem.clues:
        solutions *= 2  # a cycle with no clue can be numbered from any square
    if solutions != 1:
        return min(solutions, 2), None
    return 1, Player(problem).grade(problem.clues.items())


class Player:
    """Writes steps into the grid of one board. Each `begin` starts again with other clues."""

    def __init__(self, problem: Problem) -> None:
        self.problem, self.size = problem, problem.board.size
        self.solver = ClueSolver(problem)
        self.names = {square: place_at(problem.board, square) for square in self.solver.squares}
        self.exits = {square: set(problem.graph.neighbours(square)) for square in self.names}
        self.entries: dict[int, set[int]] = {square: set() for square in self.names}
        for square, exits in self.exits.items():
            for other in exits:
                self.entries[other].add(square)

    def begin(self, clues: Iterable[Clue]) -> None:
        """Rub out everything, and write these clues."""
        self.square_of = dict(clues)
        self.step_on = {square: step for step, square in self.square_of.items()}
        self.empty = self.names.keys() - self.step_on

    def solve(self, hardest: str = HARD) -> Iterator[Finding]:
        """Write and yield steps until no rule up to `hardest` helps. A tour must fit the grid."""
        rules = [self._only_square]
        if hardest != EASY:
            rules += [self._short_gaps, self._two_neighbours]
        if hardest == HARD:
            rules += [self._pencil_marks]
        while remaining := len(self.empty):
            self.problem.meter.poll()
            for rule in rules:
                for found in rule():
                    self.square_of[found.step], self.step_on[found.square] = (
                        found.square,
                        found.step,
                    )
                    self.empty.remove(found.square)
                    yield found
                if len(self.empty) < remaining:
                    break  # back to the easiest rule
            else:
                return

    def grade(self, clues: Iterable[Clue]) -> str:
        """Return the difficulty of clues that have exactly one solution."""
        self.begin(clues)
        needed = {found.difficulty for found in self.solve()}
        return EXPERT if self.empty else max(needed, key=DIFFICULTIES.index, default=EASY)

    # What a player sees on the grid

    def missing(self) -> list[int]:
        return [step for step in range(self.size) if step not in self.square_of]

    def _step_after(self, step: int, moves: int) -> int:
        """Count on from a step. A closed tour wraps round. An open one may have no such step."""
        return (step + moves) % self.size if self.problem.closed else step + moves

    def squares_for(self, step: int) -> set[int]:
        """Return the empty squares that are a move from the step's written neighbours."""
        squares = self.empty
        if (before := self.square_of.get(self._step_after(step, -1))) is not None:
            squares = squares & self.exits[before]
        if (after := self.square_of.get(self._step_after(step, 1))) is not None:
            squares = squares & self.entries[after]
        return squares

    def where(self, step: int) -> str:
        """Describe `squares_for` in words, or return "" if the step has no written neighbour."""
        beside = self._step_after(step, -1), self._step_after(step, 1)
        written = [str(other + 1) for other in beside if other in self.square_of]
        near = "a move from" if "reversible" in self.problem.graph.facts else "that fits next to"
        return f"{near} {'both ' * (len(written) - 1)}{' and '.join(written)}" if written else ""

    def gaps(self) -> list[list[int]]:
        """Return the runs of missing steps."""
        gaps: list[list[int]] = []
        for step in self.missing():
            if gaps and gaps[-1][-1] == step - 1:
                gaps[-1].append(step)
            else:
                gaps.append([step])
        if len(gaps) > 1 and self._step_after(gaps[-1][-1], 1) == gaps[0][0]:
            gaps[0][:0] = gaps.pop()
        return gaps

    def usable_neighbours(self, square: int) -> dict[int, set[int]]:
        """Find the neighbours by which the tour could still pass an empty square.

        They are the empty ones, and the written ones that lack their next or their previous step.
        Each is mapped to the steps that it would give the square: none, if it is empty.
        """
        usable: dict[int, set[int]] = {}
        for moves, neighbours in (1, self.entries[square]), (-1, self.exits[square]):
            for other in neighbours:
                if other in self.empty:
                    usable[other] = set()
                    continue
                step = self._step_after(self.step_on[other], moves)
                if 0 <= step < self.size and step not in self.square_of:
                    usable.setdefault(other, set()).add(step)
        return usable

    def has_no_empty_end(self) -> bool:
        """Whether the tour must both enter and leave every empty square."""
        return self.problem.closed or self.square_of.keys() >= {0, self.size - 1}

    # The rules. `solve` writes each finding before the rule goes on.

    def _only_square(self) -> Iterator[Finding]:
        """A missing step beside a written one has only one empty square that it can be on."""
        for step in self.missing():
            if len(squares := self.squares_for(step)) == 1 and (where := self.where(step)):
                yield Finding(step, min(squares), EASY, f"it is the only empty square {where}")

    def _short_gaps(self) -> Iterator[Finding]:
        """Every way to fill a short gap puts one of its steps on the same square."""
        for gap in self.gaps():
            if len(gap) > _LONGEST_GAP:
                continue
            ways = self._ways_to_fill(gap)
            for step, squares in zip(gap, zip(*ways, strict=True), strict=True):
                if len(set(squares)) == 1:
                    steps = some_of([str(each + 1) for each in gap], len(gap))
                    why = f"each of the {len(ways)} ways to fill in {steps} puts it there"
                    if len(ways) == 1:
                        way = "-".join(self.names[square] for square in ways[0])
                        why = f"the only way to fill in {steps} is {way}"
                    yield Finding(step, squares[0], MEDIUM, why)

    def _ways_to_fill(self, gap: list[int]) -> list[tuple[int, ...]]:
        ways: list[tuple[int, ...]] = [(square,) for square in self.squares_for(gap[0])]
        for squares in map(self.squares_for, gap[1:]):
            ways = [
                (*way, square)
                for way in ways
                for square in self.exits[way[-1]] & squares
                if square not in way
            ]
        return ways

    def _two_neighbours(self) -> Iterator[Finding]:
        """A square that is no end needs two neighbours. With just two, it lies between them."""
        for square in sorted(self.empty) if self.has_no_empty_end() else ():
            if len(self.exits[square] & self.empty) > 1:
                continue  # one of the two must be written, to give the square a number
            usable = self.usable_neighbours(square)
            offers = [steps for steps in usable.values() if steps]
            if len(usable) == 2 and offers and len(steps := set.intersection(*offers)) == 1:
                pair = " and ".join(map(self._label, sorted(usable)))
                why = f"that square has only two usable neighbours, {pair}, so it lies between them"
                yield Finding(min(steps), square, MEDIUM, why)

    def _label(self, square: int) -> str:
        return self.names[square] if square in self.empty else str(self.step_on[square] + 1)

    def _pencil_marks(self) -> Iterator[Finding]:
        """The rules of kernels/tours/clues/candidates.pyx."""
        if self.problem.closed and not self.square_of:
            return  # the kernel would choose a first square, which is a guess
        self.solver.begin(list(self.square_of.items()))
        for step, square in self.solver.placed():
            if square in self.empty:
                yield Finding(step, square, HARD, "pencil marks leave that square no other number")
