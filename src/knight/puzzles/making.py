"""Making a puzzle with one solution: number a random tour, then rub out every clue that can go.

Suppose that the clues have one solution, and a clue is removed. A second solution must then put
that clue's step on another square. So one search, with the step banned from its square, decides
whether the clue can go. That is far cheaper than counting solutions up to 2. The search tries the
known solution's steps first, because a second solution is often much like the first.

For a puzzle below "expert", the test is instead whether the rules of that difficulty still find
the clue's step. They never guess, so the solution is then still the only one.

A clue that is needed stays needed when other clues go, so one pass over the clues is enough.
"""

import os
from array import array
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from knight.board import BoardLike, square_at
from knight.errors import Proof
from knight.leaper import KNIGHT, Leaper
from knight.pure.chance import random_bits
from knight.puzzles.puzzle import Puzzle
from knight.puzzles.rules import DIFFICULTIES, EASY, EXPERT, Player
from knight.route import Tour
from knight.route.storage import of_indices
from knight.runtime.algorithms import SOLVE
from knight.runtime.arguments import integer, one_of
from knight.runtime.backend import COMPILED
from knight.runtime.messages import Message, Option, Phrase, counted, refusal, show
from knight.runtime.meter import Progress
from knight.symmetry import IDENTITY, checked_symmetry, group_of
from knight.tours import auto
from knight.tours.clues.solver import Clue
from knight.tours.problem import validate
from knight.tours.proofs.wording import no_tour
from knight.values import public

_ATTEMPTS = 20  # how many tours to try before giving up
_GRADED_SQUARES = 5000  # with a difficulty, small boards get tries for this many squares in all
_EFFORT = 2 * 10**13  # divided by size**4, the nodes allowed to prove that one clue can go


@public
def make_puzzle(
    board: BoardLike = 8,
    *,
    closed: bool = False,
    clues: int | None = None,
    difficulty: str | None = None,
    pattern: str | None = None,
    seed: int | None = None,
    leaper: Leaper = KNIGHT,
    timeout: float | None = None,
    max_nodes: int | None = None,
    progress: Progress | None = None,
) -> Puzzle:
    """Make a puzzle that is proved to have exactly one solution.

    Args:
        board: A `Board`, a side, or (rows, cols), with at most 1,024 free squares.
        closed: Whether the tour must end one move from its start.
        clues: How many clues to leave. By default, every clue that can go is removed. On a large
            board, a clue stays if the proof that it can go is too long.
        difficulty: "easy", "medium", "hard" or "expert". The puzzle gets exactly that
            `difficulty` and shows its first and last steps. A clue can then go only if that
            makes the puzzle no harder.
        pattern: A symmetry for the clues' squares: "half-turn", "quarter-turn", "left-right",
            "top-bottom", "diagonal" or "antidiagonal". A clue goes only together with its images.
        seed: An integer, which gives the same puzzle on every platform. By default, each call
            makes a new puzzle.
        leaper: The piece that makes the tour.
        timeout: The seconds after which to give up.
        max_nodes: The number of search nodes after which to give up.
        progress: A function that is called with a `Stats` while the work goes on.

    Returns:
        The puzzle. Its `solve` method gives the solution.

    Raises:
        NoTourError: The board has no such tour.
        GaveUpError: A limit was reached, or no such puzzle was found.
        TooLargeError: The board has too many squares.
        ValueError: The board lacks the symmetry of `pattern`.

    Example:
        >>> make_puzzle(6, clues=12, seed=1)
        <Puzzle: 12 clues on 6x6>
        >>> make_puzzle(8, difficulty="easy", pattern="half-turn").difficulty
        'easy'
    """
    return Maker(locals()).make(difficulty).puzzle


def fresh_seed() -> int:
    return int.from_bytes(os.urandom(4))


class Made(NamedTuple):
    """A puzzle, with what its maker already knows. To solve it again can take much longer."""

    puzzle: Puzzle
    solution: Tour
    difficulty: str


class Maker:
    """Makes puzzles on one board, one after another, from one seed and within one set of limits."""

    def __init__(self, arguments: Mapping[str, Any]) -> None:
        """Check the arguments of `make_puzzle`, all but the difficulty."""
        if not COMPILED:
            template = "{} needs the compiled core, which is missing. Install a wheel"
            raise refusal(template, Phrase("make_puzzle", "knight puzzle"))
        clues, pattern, seed = (arguments[name] for name in ("clues", "pattern", "seed"))
        seed = fresh_seed() if seed is None else seed
        # Here `clues` is a number, and not the keyword of `solve_tour`.
        self.problem = validate(SOLVE, {**arguments, "clues": None, "seed": seed})
        board = self.problem.board
        if clues is not None and not 0 <= (clues := integer(clues, "clues")) <= board.size:
            template = "{} must be from 0 to the {} of the board, not {}"
            raise refusal(template, Option("clues"), counted(board.size, "square"), show(clues))
        self.wanted: int | None = clues
        self.player = Player(self.problem)
        self.pattern = pattern
        self.made: set[frozenset[Clue]] = set()
        symmetry = (
            IDENTITY if pattern is None else checked_symmetry(pattern, board, None, "pattern")
        )
        images = [each.on(board.shape) for each in group_of(symmetry)]
        self.images = {at: frozenset(image(at) for image in images) for at in self.player.names}
        if clues is not None and not _can_add_up(map(len, set(self.images.values())), clues):
            template = "{} cannot go with {}: no such pattern on this board has that many squares"
            raise refusal(template, Option("clues", clues), Option("pattern", pattern))

    def make(self, difficulty: str | None) -> Made:
        """Make a puzzle that this maker has not made before."""
        board, meter, leaper = self.problem.board, self.problem.meter, self.problem.graph.leaper
        attempts, counts = _ATTEMPTS, []
        if difficulty is not None:
            one_of(difficulty, Option("difficulty"), DIFFICULTIES)
            attempts = max(attempts, _GRADED_SQUARES // board.size)
        for _ in range(attempts):
            tour = self._random_tour()
            kept = self._choose_clues(list(enumerate(tour)), difficulty)
            grade = self.player.grade(kept)
            if difficulty not in (None, grade) or kept in self.made:
                continue
            if self.wanted in (None, len(kept)):
                self.made.add(frozenset(kept))
                squares = {step + 1: square_at(board, index) for step, index in kept}
                puzzle = Puzzle(board, squares, closed=self.problem.closed, leaper=leaper)
                solution = of_indices(Tour, board, leaper, tour.tobytes(), meter.totals())
                solution.__setstate__(step for step, _ in sorted(kept))  # its picture shows them
                return Made(puzzle, solution, grade)
            counts.append(len(kept))
        meter.give_up(self._why_none(attempts, difficulty, counts))

    def _why_none(self, attempts: int, difficulty: str | None, counts: list[int]) -> str:
        """`counts` has the number of clues of each puzzle that had the right difficulty."""
        if self.wanted is None or not counts:
            kind = " and ".join(filter(None, [difficulty, "new" * bool(self.made)]))
            return f"none of {attempts} puzzles was {kind}; the board may be too small for that"
        nearest = min(counts, key=lambda count: abs(count - (self.wanted or 0)))
        template = "none of {0} puzzles could be brought down to {1}; the fewest was {2}"
        if nearest < self.wanted:
            template = "none of {0} puzzles was still {3} with {1}; the most was {2}"
        clues = Option("clues", self.wanted)
        return Message(template, attempts, clues, nearest, difficulty or "symmetric")

    def _draw(self) -> int:
        """Return a random number, and make it the problem's seed, so that the next tour differs."""
        self.problem.seed = random_bits(self.problem.seed or 0, 0)
        return self.problem.seed

    def _random_tour(self) -> "array[int]":
        problem = self.problem
        found = auto.find_tour(problem)
        if isinstance(found, Proof):
            raise no_tour(problem, found)
        tour = array("i", bytes(found))
        turn = self._draw() % len(tour) if problem.closed and not problem.prefix else 0
        return tour[turn:] + tour[:turn]

    def _choose_clues(self, solution: list[Clue], difficulty: str | None) -> set[Clue]:
        """Rub out clues in random order, and try to be left with as many as are wanted."""
        meter, wanted = self.problem.meter, self.wanted or 0
        meter.algorithm = "clues"
        step_on = {square: step for step, square in solution}
        shown = [*self.problem.prefix, *([solution[0][1], solution[-1][1]] if difficulty else [])]
        orbits = dict.fromkeys(self.images[square] for square in step_on)
        groups = [
            {(step_on[at], at) for at in orbit} for orbit in orbits if orbit.isdisjoint(shown)
        ]
        groups.sort(key=lambda _: self._draw())

        # To stop early would often leave the puzzle too easy, or with the wrong number of clues
        # for its pattern. So those rub out all that they can, and then put some clues back.
        # A closed tour keeps at least one clue, since its numbers could otherwise start anywhere.
        fewest = max(0 if difficulty or self.pattern else wanted, self.problem.closed)
        kept = set(solution)
        for done, group in enumerate(groups):
            meter.fraction = done / len(groups)
            if len(kept - group) >= fewest and self._can_go(group, kept, solution, difficulty):
                kept -= group
        for group in sorted(groups, key=len, reverse=True):
            if len(kept) < len(more := kept | group) <= wanted and (
                difficulty in (None, EASY) or self.player.grade(more) == difficulty
            ):
                kept = more
        return kept

    def _can_go(
        self, group: set[Clue], kept: set[Clue], solution: list[Clue], difficulty: str | None
    ) -> bool:
        """Whether the other clues force those of `group`, by rules no harder than `difficulty`."""
        if difficulty not in (None, EXPERT):
            self.player.begin(kept - group)
            steps = {step for step, _ in group}
            return any(steps <= self.player.square_of.keys() for _ in self.player.solve(difficulty))
        solver, effort = self.player.solver, _EFFORT // len(solution) ** 4
        for clue in sorted(group):
            kept = kept - {clue}
            solver.begin(sorted(kept), bans=[clue], guide=solution)
            if solver.count(1, effort) or not solver.exhausted:
                return False
        return True


def _can_add_up(sizes: Iterable[int], total: int) -> bool:
    """Whether some of the sizes add up to the total."""
    sums = {0}
    for size in sizes:
        sums |= {so_far + size for so_far in sums}
    return total in sums
