"""Proofs as sentences that a student can check."""

from collections.abc import Sequence
from typing import Any

from knight.board import place_at
from knight.errors import ImpossibleError, NoTourError, Proof
from knight.runtime.messages import Message, some_of
from knight.tours.problem import ANY, Problem

_NAMED = 8  # A sentence names at most this many squares. The witness has them all.


def no_tour(problem: Problem, proof: Proof) -> ImpossibleError:
    verdict = "no closed tour" if problem.closed else "no tour"
    if symmetry := problem.given.get("symmetry"):
        verdict = f"no {'closed' if problem.closed else 'open'} tour with {symmetry.name} symmetry"
    return proof.error(NoTourError, verdict, problem.board, premises(problem))


def premises(problem: Problem) -> dict[str, Any]:
    """Return the conditions that the user set, for a proof's picture. `end` lists one or none."""
    given, end = problem.given, () if problem.end == ANY else (problem.end,)
    shown = {name: given[name] for name in ("clues", "require", "forbid") if name in given}
    return shown | {"prefix": tuple(problem.prefix), "end": end, "leaper": problem.graph.leaper}


def names(problem: Problem, indices: Sequence[int]) -> Message:
    """Name some squares, as in "a1, b3 and c5"."""
    return some_of([place_at(problem.board, index) for index in indices[:_NAMED]], len(indices))


def restated(problem: Problem, proof: Proof) -> Proof:
    """Turn a proof about `problem.remainder()` into a proof about the whole problem."""
    return after_prefix(problem, without_forbidden(problem, proof))


def without_forbidden(problem: Problem, proof: Proof) -> Proof:
    if not problem.graph.forbidden:
        return proof
    return proof._replace(why=Message("leaving out the forbidden moves, {}", proof.why))


def after_prefix(problem: Problem, proof: Proof) -> Proof:
    if len(problem.prefix) <= 1:
        return proof
    goal = Message("")
    if problem.end != ANY:
        goal = Message(" to {}", names(problem, [problem.end]))
    elif problem.closed:
        goal = Message(" back to {}", names(problem, [problem.start]))
    template = "after the prefix, what is left must be toured from {}{}, and it cannot be: {}"
    return proof._replace(
        why=Message(template, names(problem, problem.prefix[-1:]), goal, proof.why)
    )


def exhausted(nodes: int) -> Proof:
    return Proof(
        "exhausted", f"an exhaustive search of {nodes:,} nodes ruled out every possibility"
    )


def of_witness(
    problem: Problem, is_split: bool, reason: str, squares: list[int], numbers: tuple[int, ...]
) -> Proof:
    """Put into words what kernels/tours/cover/witnesses.pyx has found, in a split graph or not."""
    demands = _directed_demands(problem) if is_split else _demands(problem)
    if problem.required:
        demands = Message("the required moves must be made, and {}", demands)
    if not (is_split or "reversible" in problem.graph.facts):
        demands = Message("suppose that each move could be made both ways. Then {}", demands)
    words = {"listed": names(problem, squares), "count": len(squares), "demands": demands}
    if reason == "colour":
        template = "every move changes colour, and the numbers of the two colours do not allow it"
    elif reason == "too-few-neighbours":
        subject = "{listed} needs" if len(squares) == 1 else "the {count:,} squares {listed} need"
        shortage = " at least {0:,} in all, but the neighbouring squares can take only {1:,}"
        if is_split:
            shortage = (
                " at least {0:,} out, but the squares that come next can take only {1:,}",
                " at least {0:,} in, but the squares that come before can give only {1:,}",
            )[numbers[2]]
        template = "{demands}. So " + subject + shortage
    elif reason == "short-cycle":
        words["loop"] = "route" if numbers[0] else "loop"
        template = (
            "{demands}. A square with just enough neighbours must use them "
            "all, and one that has its moves can take no more. The moves so forced make a "
            "finished {loop} of only {count:,} squares, {listed}"
        )
    elif reason == "regions":
        template = (
            "{demands}. The board falls into {0:,} regions, so a tour makes at least {1:,} moves "
            "from one to another. But each such move takes a neighbour that other squares need, "
            "and the ends can make up for only {2:,}. All but the largest region: {listed}"
        )
    else:
        template = (
            "{demands}. However those moves are chosen, none joins the "
            "{count:,} squares {listed} to the rest"
        )
    return Proof(reason, Message(template, *numbers, **words), squares)


def _directed_demands(problem: Problem) -> str:
    rule = "every square needs a move in, and a move out to another square than it came from"
    return rule if problem.closed else f"{rule}, but the first needs none in and the last none out"


def _demands(problem: Problem) -> str:
    """Say how many moves each square needs, and which colour a free end must have."""
    if problem.closed:
        return "every square needs two moves"
    given, odd = problem.given_ends, problem.board.size % 2
    rule = "every square needs two moves, and an end one"
    if len(given) == 2:
        return rule
    if given:
        colour = "the colour" if odd else "the colour opposite to that"
        template = "{}; colours alternate, so the other end has {} of {}"
        return Message(template, rule, colour, names(problem, given))
    ends = "both ends have the commoner colour" if odd else "the ends differ in colour"
    return f"{rule}; colours alternate, so {ends}"
