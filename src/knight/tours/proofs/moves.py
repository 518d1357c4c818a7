"""Quick proofs that the required and forbidden moves contradict one another.

The moves of the prefix count as required. So does the closing move, if both ends are given.
"""

from collections import defaultdict

from knight.errors import Proof
from knight.graph import Edge
from knight.runtime.messages import Message
from knight.tours.problem import Problem
from knight.tours.proofs.wording import names


def refute_moves(problem: Problem) -> Proof | None:
    """Return a Proof if no tour, on any board, could make just the moves that are asked for."""
    certain = sorted({*problem.required, *problem.moves_made()})
    for move in filter(problem.graph.forbidden.__contains__, certain):
        template = "the move between {} is forbidden, but the tour has to make it"
        return Proof("moves", Message(template, names(problem, move)), move)
    return _refute_stretches(problem, certain) if problem.required else None


def _refute_stretches(problem: Problem, certain: list[Edge]) -> Proof | None:
    """Check that the required moves form separate paths, and that none ends the tour too soon."""
    joined: dict[int, list[int]] = defaultdict(list)
    for first, second in certain:
        joined[first].append(second)
        joined[second].append(first)
    ends = [] if problem.closed else problem.given_ends
    for square, others in joined.items():
        if len(others) > 2 - (square in ends):
            limit = "an end is joined to only one" if square in ends else "no square has over two"
            places = names(problem, [square]), names(problem, others)
            why = Message("{} has to be joined to {}, but {}", *places, limit)
            return Proof("moves", why, [square, *others])
    # Squares with one required move come first. Any square that is left after them is on a loop.
    for first in sorted(joined, key=lambda square: len(joined[square])):
        if first not in joined:
            continue
        problem.meter.poll()
        is_loop, stretch = len(joined[first]) == 2, [first]
        while onward := [square for square in joined.pop(stretch[-1]) if square in joined]:
            stretch.append(onward[0])
        is_short = len(stretch) < problem.board.size
        if is_loop and (is_short or not problem.closed):
            template = "the moves that it has to make close a loop of {:,} squares, {}"
            if not is_short:
                template += ", and an open tour has one move fewer"
        elif is_short and {first, stretch[-1]} == {*ends}:
            template = "the moves that it has to make join its ends in only {:,} squares, {}"
        else:
            continue
        return Proof("moves", Message(template, len(stretch), names(problem, stretch)), stretch)
    return None
