"""The simplest reason why clues cannot be met, once the search has shown that they cannot."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from math import inf

from knight.board import place_at
from knight.errors import Proof
from knight.leaper import CHESSBOARD, leaper_name
from knight.runtime.errors import GaveUpError
from knight.runtime.messages import Message, counted, some_of
from knight.tours.clues.solver import (
    Clue,
    ClueSolver,
    breaks_four_wide_rule,
    given_clues,
    is_four_wide,
)
from knight.tours.problem import Problem
from knight.tours.proofs.wording import exhausted, without_forbidden

_NAMED = 12  # clues spelt out in a sentence; the witness has them all


def explain(problem: Problem, solver: ClueSolver) -> Proof:
    """Return the simplest proof. If a limit is reached first, the finished search is the proof."""
    try:
        proof = _Reasons(problem, solver).simplest()
    except GaveUpError as error:
        if not problem.meter.raised(error):
            raise
        proof = None
    return without_forbidden(problem, proof) if proof else exhausted(problem.meter.nodes)


def _fewest(clues: list[Clue], fail: Callable[[list[Clue]], bool]) -> list[Clue]:
    """Shorten a list of clues that `fail`, by dropping each clue that the failure does not need."""
    for clue in clues.copy():
        if fail(others := [other for other in clues if other != clue]):
            clues = others
    return clues


class _Reasons:
    """The arguments against a set of clues. Each returns a Proof, or None if it does not apply."""

    def __init__(self, problem: Problem, solver: ClueSolver) -> None:
        self.problem, self.solver, self.meter = problem, solver, problem.meter
        self.graph, self.size = problem.graph, problem.board.size
        self.clues = given_clues(problem)
        self._distances: dict[int, dict[int, int]] = {}

    def simplest(self) -> Proof | None:
        if not self.clues:
            return None
        reasons = self.clash, self.colour, self.too_far, self.no_step, self.four_wide, self.forced
        return next(filter(None, (reason() for reason in reasons)), None)

    def clash(self) -> Proof | None:
        """Two clues have the same step, or the same square."""
        by_square = sorted(self.clues, key=lambda clue: clue[1])
        for one, other in (*pairwise(self.clues), *pairwise(by_square)):
            if one[0] == other[0] or one[1] == other[1]:
                template = "each step has a square of its own, which rules out {} together"
                return self.proof("clash", template, [one, other])
        return None

    def colour(self) -> Proof | None:
        """The odd steps all have one colour, and the even steps the other."""
        if self.graph.traits.colouring != CHESSBOARD:
            return None
        # Each clue implies a colour for step 1. On an odd board the right colour is the commoner
        # one. On an even board, take the colour that most clues imply.
        says = {clue: (self.graph.colour(clue[1]) + clue[0]) % 2 for clue in self.clues}
        votes = [*map(self.graph.colour, self.solver.squares)] if self.size % 2 else says.values()
        first = 2 * sum(votes) > len(votes)
        if not (wrong := [clue for clue in self.clues if says[clue] != first]):
            return None
        if self.size % 2:
            template = (
                "every move changes colour, so the odd steps take all the squares of the commoner "
                "colour. That rules out {}"
            )
            return self.proof("colour", template, wrong)
        right = min(
            (clue for clue in self.clues if says[clue] == first),
            key=lambda clue: abs(clue[0] - wrong[0][0]),
        )
        apart = abs(right[0] - wrong[0][0])
        need, have = ("different colours", "the same") if apart % 2 else ("one colour", "two")
        template = "{} are {} apart. Every move changes colour, so they need {}, but they have {}"
        pair = sorted([right, wrong[0]])
        return self.proof("colour", template, pair, counted(apart, "move"), need, have)

    def too_far(self) -> Proof | None:
        """Two clues are more moves apart than their steps allow."""
        for one, other, moves in self.stretches(self.clues):
            if moves == 1 and self.graph.is_move(one[1], other[1]):
                continue
            if (needed := self.distance(one[1], other[1])) > moves:
                how = "has no way" if needed == inf else f"needs {needed} moves"
                template = "{} are {} apart, but the {} {} from the first to the second"
                words = counted(moves, "move"), leaper_name(self.graph.leaper), how
                return self.proof("too-far", template, [one, other], *words)
        return None

    def no_step(self) -> Proof | None:
        """Some square is too far from the clues to be visited at any step."""
        taken = {square for _, square in self.clues}
        for square in self.solver.squares:
            if square not in taken and not self.fits(square, self.clues):
                clues = _fewest(self.clues, lambda some: not self.fits(square, some))  # noqa: B023
                template = (
                    "no step is left for {1}: it is too far away to come before, between or "
                    "after {0}"
                )
                proof = self.proof("no-step", template, clues, place_at(self.problem.board, square))
                return proof._replace(indices=[square, *proof.indices])
        return None

    def fits(self, square: int, clues: list[Clue]) -> bool:
        """Is there time to visit a square on the way from one of these clues to the next?"""
        if not clues:
            return True
        (first_step, first), (last_step, last) = clues[0], clues[-1]
        return any(
            moves > 1 and self.distance(one[1], square) + self.distance(square, other[1]) <= moves
            for one, other, moves in self.stretches(clues)
        ) or (
            not self.problem.closed
            and (
                self.distance(square, first) <= first_step
                or self.distance(last, square) < self.size - last_step
            )
        )

    def four_wide(self) -> Proof | None:
        """A clue breaks the rule for boards that are four squares wide."""
        clues = self.clues if is_four_wide(self.graph) else []
        if not (wrong := [clue for clue in clues if breaks_four_wide_rule(self.graph, *clue)]):
            return None
        template = (
            "the two outer {1} hold half of the squares, of both colours, and no move joins two of "
            "those. So they take the odd steps up to {2} and the even steps after it, which rules "
            "out {0}"
        )
        lines = "rows" if self.graph.rows == 4 else "columns"
        return self.proof("rectangle", template, wrong, lines, self.size // 2)

    def forced(self) -> Proof | None:
        """The kernel's deductions reach a contradiction with no guess, as a person's could."""

        def fail(clues: list[Clue]) -> bool:
            self.solver.begin(clues)
            return self.solver.exhausted

        if not (fail(self.clues) and (clues := _fewest(self.clues, fail))):
            return None
        template = "the steps and moves that are forced by {}{} end in a contradiction"
        required = ", together with the required moves," * bool(self.problem.required)
        return self.proof("clues", template, clues, required)

    def stretches(self, clues: list[Clue]) -> Iterator[tuple[Clue, Clue, int]]:
        """Yield each clue, the next clue, and the moves between them. A cycle wraps round."""
        for one, other in pairwise(clues + clues[: self.problem.closed]):
            yield one, other, (other[0] - one[0]) % self.size or self.size

    def distance(self, source: int, target: int) -> float:
        """Return the fewest moves from source to target that avoid the forbidden moves."""
        if (known := self._distances.get(source)) is None:
            self.meter.poll()
            known, queue = self._distances.setdefault(source, {source: 0}), [source]
            for square in queue:
                for neighbour in self.graph.neighbours(square):
                    if neighbour not in known:
                        known[neighbour] = known[square] + 1
                        queue.append(neighbour)
        return known.get(target, inf)

    def proof(self, reason: str, template: str, clues: Sequence[Clue], *values: object) -> Proof:
        """Make a Proof. The clues fill the template's first field, and are the witness."""
        named = [
            Message("step {} on {}", step + 1, place_at(self.problem.board, square))
            for step, square in clues[:_NAMED]
        ]
        why = Message(template, some_of(named, len(clues)), *values)
        return Proof(reason, why, list(dict.fromkeys(square for _, square in clues)))
