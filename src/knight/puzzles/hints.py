"""Hints: a player's mistake, or else the next step that a rule of rules.py settles, or a guess."""

from array import array
from collections.abc import Mapping
from itertools import takewhile
from typing import NamedTuple

from knight.board import square_at
from knight.errors import Proof
from knight.puzzles.rules import EXPERT, HARD, Finding, Player
from knight.runtime.messages import counted, some_of
from knight.square import Square
from knight.tours import auto
from knight.tours.problem import ANY, Problem
from knight.tours.proofs.wording import no_tour
from knight.values import public

MISTAKE = "mistake"
_SENTENCES = {
    MISTAKE: "{step} cannot be on {square}: {why}",
    EXPERT: "No rule settles a step, so you must guess: of the {why}, {square} works for {step}",
}

Steps = Mapping[int, int]  # the index of the square for each step, counted from 0


@public
class Hint(NamedTuple):
    """The next thing to do in a puzzle, as `Puzzle.hint` gives it. It prints as its reason."""

    step: int
    """The number to write, counted from 1; or the number that is wrong."""
    square: Square
    """Where to write the number; or where the wrong number stands."""
    reason: str
    """One sentence for the player."""
    rule: str
    """The difficulty of the rule that settles the step, "expert" for a guess, or "mistake"."""

    def __str__(self) -> str:
        return self.reason


def next_hint(problem: Problem, filled: Steps) -> Hint | None:
    """Return a hint for the problem's clues and a player's steps, or None if nothing is missing."""
    player = Player(problem)

    def hint(step: int, square: int, rule: str, why: str) -> Hint:
        template = _SENTENCES.get(rule, "{step} must be on {square}: {why}")
        reason = template.format(step=step + 1, square=player.names[square], why=why)
        return Hint(step + 1, square_at(problem.board, square), reason, rule)

    solution = _solve(problem, problem.clues)
    if isinstance(solution, Proof):
        raise no_tour(problem, solution)
    # A step that differs from this solution may belong to another, so each such step is tried.
    written = {step: at for step, at in filled.items() if solution[step] == at} | {**problem.clues}
    for step, square in filled.items():
        if (given := written.setdefault(step, square)) != square:
            return hint(step, square, MISTAKE, f"it is given on {player.names[given]}")
        if solution[step] != square and isinstance(solution := _solve(problem, written), Proof):
            return hint(step, square, MISTAKE, _why_wrong(player, written, step))

    player.begin(written.items())
    if not player.empty:
        return None
    findings = player.solve()
    if found := next(findings, None):
        if found.difficulty == HARD:
            marked = [found, *takewhile(lambda other: other.difficulty == HARD, findings)]
            found = _plainest(player, written, marked)
        return hint(found.step, found.square, found.difficulty, found.why)
    step = min(player.missing(), key=lambda step: len(player.squares_for(step)))
    choices = counted(len(player.squares_for(step)), "empty square")
    return hint(step, solution[step], EXPERT, f"{choices} {player.where(step)}".rstrip())


def _solve(problem: Problem, clues: Steps) -> "array[int] | Proof":
    setting = problem.board, problem.graph, problem.method, problem.meter
    found = auto.find_tour(Problem(*setting, (), ANY, problem.closed, {"clues": clues}))
    return found if isinstance(found, Proof) else array("i", bytes(found))


def _why_wrong(player: Player, written: Steps, step: int) -> str:
    """Give the plainest reason why a step does not fit the other written steps."""
    square = written[step]
    player.begin(clue for clue in written.items() if clue != (step, square))
    if square not in player.empty:
        return f"{player.step_on[square] + 1} is there"
    if square not in player.squares_for(step):
        return f"it needs a square {player.where(step)}"
    player.begin(written.items())
    return f"then {_dead_end(player) or 'the puzzle could not be finished'}"


def _plainest(player: Player, written: Steps, findings: list[Finding]) -> Finding:
    """Of the steps that pencil marks settle, choose the one that is easiest to explain.

    That is a step whose other squares each lead at once to a dead end. If there is none, it is
    the first step that has a written neighbour, since its few other squares can be named.
    """
    player.begin(written.items())
    choices = [
        (found, where, sorted(player.squares_for(found.step) - {found.square}))
        for found in findings
        if (where := player.where(found.step))
    ]
    for found, _, others in sorted(choices, key=lambda choice: len(choice[2])):
        clauses = []
        for other in others:
            player.begin([*written.items(), (found.step, other)])
            if not (dead_end := _dead_end(player)):
                break
            clauses.append(f"if it were on {player.names[other]}, {dead_end}")
        else:
            return found._replace(why="; and ".join(clauses))
    if not choices:
        return findings[0]
    found, where, others = choices[0]
    rest = some_of([player.names[other] for other in others], len(others))
    return found._replace(why=f"of the empty squares {where}, pencil marks rule out {rest}")


def _dead_end(player: Player) -> str | None:
    """Look for a plain reason why the grid cannot be finished."""
    player.problem.meter.poll()
    for square in sorted(player.empty) if player.has_no_empty_end() else ():
        if len(player.usable_neighbours(square)) < 2:
            return f"the tour could not both enter and leave {player.names[square]}"
    unreached = set(player.empty)
    for gap in player.gaps():
        # Walk along the gap over empty squares, and then back over the squares that were reached.
        reached = [player.squares_for(gap[0])]
        for step in gap[1:]:
            onward = set().union(*map(player.exits.__getitem__, reached[-1]))
            reached.append(onward & player.squares_for(step))
        squares = reached.pop()
        if not squares:
            return f"the gap that begins with {gap[0] + 1} could not be filled"
        unreached -= squares
        while reached:
            squares = reached.pop() & set().union(*map(player.entries.__getitem__, squares))
            unreached -= squares
    return f"no missing number could reach {player.names[min(unreached)]}" if unreached else None
