"""Tours that have a symmetry: finding one, and listing and counting them all.

    ../proofs/symmetry.py   how a symmetry can act on a tour, and the quick proofs that follow
    question.py             what the symmetry adds to the user's conditions
    copies.py               finds a tour quickly, as copies of a route over a part of the board
    listing.py              lists every tour with "edges", and so can prove that there is none
    distinct.py             one tour for each class of tours that are images of each other

`quick.refute` must run before the functions here.
"""

from collections.abc import Iterator
from itertools import islice

from knight.errors import Proof
from knight.pure.chance import random_bits
from knight.runtime.algorithms import require_room
from knight.runtime.meter import take_turns
from knight.symmetry import Group, group_of
from knight.tours import cover
from knight.tours.edges import directions
from knight.tours.problem import Problem
from knight.tours.proofs.wording import exhausted
from knight.tours.symmetric import listing
from knight.tours.symmetric.copies import Copier
from knight.tours.symmetric.question import Question, numberings, question_for

_SMALL = 150  # squares, up to which "edges" usually finds a tour at once
_EXTRA_BYTES = 32  # for each square: its images, the region and the seam
_FIRST_ATTEMPTS = 8
_NODES_PER_ATTEMPT = 2000  # of "edges", in equal time
_SPARE_NODES = 300  # for a short search, on top of two for each square
_EFFORT_PER_SQUARE = 50  # of "cover", in an attempt's time


def find_tour(problem: Problem) -> bytes | Proof:
    """Find a tour with the symmetry that the problem gives, or prove that there is none."""
    question = question_for(problem, group_of(problem.given["symmetry"]))
    found = question if isinstance(question, Proof) else _find(question)
    return found if isinstance(found, Proof) else next(numberings(problem, found))


def _find(question: Question) -> bytes | Proof:
    """Let copying and "edges" take turns. The tour may start anywhere, and run either way."""
    problem = question.problem
    require_room(problem.graph.shape, "cover", "cython", _EXTRA_BYTES)
    rivals = {"cover": _covering(question), "edges": _searching(question)}
    if problem.graph.size <= _SMALL:
        rivals = dict(reversed(rivals.items()))
    return take_turns(problem.meter, **rivals)


def _covering(question: Question) -> Iterator[bytes | Proof | None]:
    """Copy routes that "cover" finds. Between attempts, let it look at the whole board too.

    The board may have no tour of any kind, and "cover" sees that far sooner than "edges" does.
    """
    problem, attempts, count = question.problem, Copier(question).attempts(), _FIRST_ATTEMPTS
    whole = cover.turns(problem, count * _EFFORT_PER_SQUARE * problem.graph.size)
    while True:
        if tour := next(filter(None, islice(attempts, count)), None):
            yield tour
        verdict = next(whole, None)
        yield question.restated(verdict) if isinstance(verdict, Proof) else None
        count *= 2


def _searching(question: Question) -> Iterator[bytes | Proof | None]:
    """Run "edges" until its first tour. It is slower on a large board, but always settles it."""
    meter, nodes = question.problem.meter, _FIRST_ATTEMPTS * _NODES_PER_ATTEMPT
    last_node = meter.nodes + nodes
    for search in listing.searches(question, seed=question.problem.seed):
        last_node -= _SPARE_NODES // 10  # for setting the search up
        while not (tour := search.next_tour(last_node)) and not search.exhausted:
            yield _restarting(question, nodes)
            nodes *= 2
            last_node = meter.nodes + nodes
        if tour:
            yield tour
    yield question.restated(exhausted(meter.nodes))


def _restarting(question: Question, nodes: int) -> bytes | None:
    """Spend some nodes on short random searches. One early mistake can trap a long search."""
    problem, meter = question.problem, question.problem.meter
    length = 2 * problem.graph.size + _SPARE_NODES
    for number in range(nodes // length):
        seed = random_bits(problem.seed or 0, nodes + number)
        if tour := next(listing.searches(question, seed=seed)).next_tour(meter.nodes + length):
            return tour
    return None


def tours(problem: Problem) -> Iterator[bytes]:
    """List the symmetric tours, beginning with one that `find_tour` would find."""
    question = question_for(problem, group_of(problem.given["symmetry"]))
    if isinstance(question, Proof) or isinstance(guide := _find(question), Proof):
        return
    problem.meter.algorithm = "edges"
    for squares in listing.tours(question, guide):
        yield from numberings(problem, squares)


def count(problem: Problem, limit: int | None) -> int:
    """Count the symmetric tours, up to the limit."""
    copies = directions(problem)
    group = group_of(problem.given["symmetry"])
    found = copies * count_figures(problem, group, limit and -(-limit // copies))
    return found if limit is None else min(found, limit)


def count_figures(problem: Problem, group: Group, limit: int | None = None) -> int:
    """Count the tours that have a whole group of symmetries. A tour and its reverse are one."""
    question = question_for(problem, group)
    if isinstance(question, Proof) or isinstance(guide := _find(question), Proof):
        return 0
    problem.meter.algorithm = "edges"
    return listing.count(question, guide, limit)
