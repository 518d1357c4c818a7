"""The state of a search in progress, and the words that the terminal, player and GIF show.

The searches report which of their rules applied. This module only puts that into words.
"""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import islice, zip_longest
from typing import Any, NamedTuple

from knight.runtime.errors import GaveUpError
from knight.runtime.messages import counted, message_of, show_count, some_of, with_squares
from knight.square import Square
from knight.step import Question, Recorded, Step

Namer = Callable[[Square], str]

_QUEUE_SHOWN = 8
_NAMED = 8  # A sentence names at most this many squares.

_EXITS = "An exit is a move to a free square{}."
_ALGORITHMS = {
    "plain-dfs": (
        "Plain backtracking (plain-dfs)",
        "Take the first free square in a fixed order of moves. At a dead end, undo the last move. "
        "Exits, the moves onward, play no part.",
    ),
    "dfs": (
        "Backtracking with pruning (dfs)",
        "Try the square with the fewest exits first, and skip hopeless moves. At a dead end, undo "
        "the last move. {exits}",
    ),
    "warnsdorff": (
        "Warnsdorff's rule",
        "Move to the square with the fewest exits, and never undo a move. {exits}",
    ),
    "bfs": (
        "Breadth-first search (bfs)",
        "Visit the square at the front of the queue, and add its unseen neighbours at the back. "
        "So nearer squares are visited first.",
    ),
    "auto": ("A quick proof", "It answers before any search, so there are no steps."),
}

# The words for each rule that a search can name. A pair is for one square, and for more squares:
# those to blame, or else those skipped.
_RULES: dict[str, str | tuple[str, str]] = {
    "opening": "the first moves are fixed",
    "no-finish": "no free square is left on which the tour may end",
    "last-finish": "no other square is left on which the tour may end, so it must come last",
    "no-exit": (
        "it has no exit, so the tour would end too soon",
        "they have no exits, so the tour would end too soon",
    ),
    "cut-off": "{blamed} has no exit. Now is too soon to go there, and later there is no way in",
    "dead-end-first": (
        "{blamed} has at most one exit, so it must come next",
        "{blamed} have at most one exit each. Only one can come last, so one must come next",
    ),
    "too-many-dead-ends": (
        "{blamed} have at most one exit each, so at least two of them would have to come next"
    ),
    "no-way-in": "no free square leads to {blamed}, so it must come next",
    "no-way-out": "{blamed} leads to no free square, and the tour may not end there",
    "no-move": "no move from {square} leads to a free square",
    "wrong-finish": "the board is full, but the tour may not end on {square}",
    "complete": "every square has been visited",
    "restart": "clear the board, to try another start",
    "front": "{square} was at the front of the queue",
    "arrived": "{square} is the end, and no shorter path can reach it",
    "predecessor": "the search came from {square}",
}

# Why a square wins a tie, for one square and for several.
_TIE_BREAKS = {
    "outermost": ("is farthest from {focus}", "are farthest from {focus}"),
    "random": ("was drawn at random", "drew the same number"),
    "function": ("is ranked first by your tie-break", "are ranked first by your tie-break"),
}
_IN_ORDER = "comes first in the order of moves"


def verdict(result: Any, goal: str, name: Namer | None = None) -> str:
    """Say how a search ended. `result` is a route, an error, or None if the search goes on.

    A failure holds only for the question that was asked, so its verdict repeats the `goal`.
    """
    if result is None:
        return "the recording stops here, and the search goes on"
    if not isinstance(result, Exception):
        if hasattr(result, "closed"):
            return f"found {'a closed' if result.closed else 'an open'} tour"
        return f"found a path of {counted(result.moves, 'move')}"
    claim, _, why = with_squares(message_of(result), name).partition(": ")
    return f"{failure(result, with_squares(goal, name)) if goal else claim}: {why}"


def failure(error: Exception, goal: str) -> str:
    """Say what was not found, without the reason."""
    return f"gave up on a {goal}" if isinstance(error, GaveUpError) else f"no {goal}"


class Candidate(NamedTuple):
    square: Square
    exits: int
    grade: int | None


@dataclass
class Choice:
    """The moves from one square of the path."""

    untried: list[Candidate] = field(default_factory=list)
    tried: list[Square] = field(default_factory=list)
    skipped: Sequence[Square] = ()


class Story:
    """Follows a search: call `apply` with each step in turn.

    `size` is the number of free squares, and `name` returns the name of a square.
    """

    latest: Recorded

    def __init__(self, algorithm: str, question: Question, size: int, name: Namer) -> None:
        self.algorithm, self.question, self.size, self.name = algorithm, question, size, name
        self.goal = with_squares(question.goal, name)
        self.nodes = self.undone = 0
        self.path: dict[Square, int] = {}
        """The squares of the path, with their depths. Breadth-first search lists the end first."""
        self.depths: dict[Square, int] = {}
        """The depth of every square that has been in the queue."""
        self.queue: deque[Square] = deque()
        self._choices = [Choice()]  # one for the empty board, and one for each square of the path

    def apply(self, recorded: Recorded) -> None:
        self.latest, step = recorded, recorded.step
        self.nodes += step.kind in ("place", "visit")
        if step.kind == "undo":
            self.undone += 1
            del self.path[step.square]
            self._choices.pop()
            if recorded.notes:  # The search is starting again, and will try no other move.
                self._choices[-1] = Choice()
            elif self.path:
                self.choice.tried.append(step.square)
        elif step.kind == "visit":
            if step.depth:  # The start square was never put in the queue.
                self.queue.popleft()
            self.queue += step.candidates
            self.depths[step.square] = step.depth
            self.depths |= dict.fromkeys(step.candidates, step.depth + 1)
            self.path = {step.square: step.depth}
        else:
            self.path[step.square] = step.depth
        if step.kind == "place":
            del self.choice.untried[:1]
            untried = zip_longest(step.candidates, recorded.exits, recorded.grades)
            skipped = [square for _, squares, _ in recorded.notes for square in squares]
            self._choices.append(Choice([*map(Candidate._make, untried)], [], skipped))

    @property
    def head(self) -> Square | None:
        """Where the knight stands."""
        return next(reversed(self.path), None)

    @property
    def choice(self) -> Choice:
        """The moves from where the knight stands."""
        return self._choices[-1]

    @property
    def blamed(self) -> list[Square]:
        """The squares because of which the latest step skips a move."""
        return [square for _, _, squares in self.latest.notes for square in squares]

    def heading(self) -> str:
        """Name the algorithm, and what it looks for."""
        return _ALGORITHMS[self.algorithm][0] + (f": is there a {self.goal}?" if self.goal else "")

    def rule(self) -> str:
        """State how the algorithm chooses its moves."""
        stop = ", or a stop where the tour may end" * self.question.has_finishes
        return _ALGORITHMS[self.algorithm][1].format(exits=_EXITS.format(stop))

    def words(self) -> list[str]:
        """Say what the latest step did, and then give the reasons, in a sentence each."""
        step = self.latest.step
        lines = [self._action(step), *(self._note(*note) for note in self.latest.notes)]
        if self.latest.is_dead_end:
            lines[0] += ": a dead end"
        if self.choice.untried:
            lines.append(self._next())
        elif self.choice.tried and self.head:
            lines.append(f"no move from {self.name(self.head)} is left to try")
        return lines

    def status(self) -> str:
        nodes = counted(self.nodes, "node")
        if not self.depths:
            squares = f"{len(self.path):,} of {show_count(self.size)} squares"
            return f"{nodes}, {self.undone:,} undone; {squares}"
        front = " ".join(map(self.name, islice(self.queue, _QUEUE_SHOWN))) or "empty"
        more = len(self.queue) - _QUEUE_SHOWN
        return f"{nodes}; queue: {front}" + (f" and {more:,} more" if more > 0 else "")

    def _names(self, squares: Sequence[Square]) -> str:
        return some_of([*map(self.name, squares[:_NAMED])], len(squares))

    def _action(self, step: Step) -> str:
        square = self.name(step.square)
        if step.kind == "place":
            return f"place {step.depth} on {square}"
        if step.kind == "undo":
            return f"undo {step.depth + 1} on {square}"
        if step.kind == "visit":
            others = " ".join(map(self.name, step.candidates))
            return f"visit {square} in layer {step.depth}" + (f", add {others}" if others else "")
        return f"walk back to the predecessor {square} in layer {step.depth}"

    def _note(self, rule: str, skipped: Sequence[Square], blamed: Sequence[Square]) -> str:
        words = _RULES[rule]
        template = words if isinstance(words, str) else words[len(blamed or skipped) > 1]
        why = template.format(blamed=self._names(blamed), square=self.name(self.latest.step.square))
        return f"skip {self._names(skipped)}: {why}" if skipped else why

    def _next(self) -> str:
        """Name the square that comes next, and say what puts it before the other candidates."""
        choice = self.choice
        first, *others = choice.untried
        square = self.name(first.square)
        if first.grade is None:  # The recording has no reasons.
            return f"next is {square}"
        if not others:
            return f"next is {square}: the only move{' left' * any([choice.tried, choice.skipped])}"
        if self.algorithm == "plain-dfs":
            return f"next is {square}: of the untried moves, it {_IN_ORDER}"
        tied = [each for each in choice.untried if each.exits == first.exits]
        if len(tied) == 1:
            return f"next is {square}: it has the fewest exits, {first.exits}"
        tie = f"{self._names([each.square for each in tied])} tie at {counted(first.exits, 'exit')}"
        winners = [each.square for each in tied if each.grade == first.grade]
        reasons = []
        if wording := _TIE_BREAKS.get(self.question.tie_break):
            focus = self.name(self.latest.focus) if self.latest.focus else "the centre"
            wins = f"{self._names(winners)} {wording[len(winners) > 1]}"
            if len(winners) == len(tied):
                is_outermost = self.question.tie_break == "outermost"
                wins = "they are equally far from {focus}" if is_outermost else "they rank alike"
            reasons.append(wins.format(focus=focus))
        if len(winners) > 1:
            reasons.append(f"{square} {_IN_ORDER}")
        return f"next is {square}: {tie}; {', and '.join(reasons)}"
