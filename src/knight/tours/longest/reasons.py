"""The proofs that there is no route of any length."""

from knight.errors import Proof
from knight.leaper import shortest_cycle
from knight.runtime.messages import Message
from knight.tours.problem import Problem
from knight.tours.proofs.wording import names


def refute_finished(problem: Problem) -> Proof | None:
    """Judge a prefix that stops on the given end, and so is the only route that there can be."""
    if not problem.closed or (
        len(problem.prefix) >= shortest_cycle(problem.graph.leaper)
        and problem.graph.is_move(problem.end, problem.start)
    ):
        return None
    why = Message("the prefix reaches the end, {}, but is no cycle", names(problem, [problem.end]))
    return Proof("ends", why, [problem.end])


def no_route(whole: Problem, rest: Problem) -> Proof:
    """Word the proof, once a search of the remainder `rest` has found no route."""
    ends, after = rest.given_ends, "after the prefix, " * (len(whole.prefix) > 1)
    if whole.closed:
        where = Message(" through {}", names(whole, ends)) if ends else ""
        template = "{}no sequence of moves{} comes back without using a square twice"
        return Proof("no-cycle", Message(template, after, where), ends)
    why = Message("{}no sequence of moves joins {}", after, names(whole, ends))
    return Proof("unreachable", why, ends)
