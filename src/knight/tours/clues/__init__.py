"""The "clues" algorithm: tours in which some steps are on given squares.

`solver` puts the question to the kernel, kernels/tours/clues/, which explains the method. `reasons`
says why clues cannot be met. The calls here expect `quick.refute_ends` to have run.

With clues a tour is a numbering, so a closed tour's rotations and reversal are different tours.
"""

from array import array
from collections.abc import Iterator

from knight.errors import Proof
from knight.runtime.algorithms import ALGORITHMS
from knight.runtime.meter import NO_LIMIT
from knight.tours import cover
from knight.tours.clues.reasons import explain
from knight.tours.clues.solver import ClueSolver, given_clues
from knight.tours.problem import Problem

_BOARD_EFFORT = 10**7  # of "cover": some tens of milliseconds


def find_tour(problem: Problem) -> bytes | Proof:
    solver = _begin(problem)
    if isinstance(solver, Proof):
        return solver
    return solver.next_tour() or explain(problem, solver)


def tours(problem: Problem) -> Iterator[bytes]:
    solver = _begin(problem)
    if not isinstance(solver, Proof):
        every = iter(solver.next_tour, None)
        yield from filter(_runs_forwards, every) if _meets_cycles_twice(problem) else every


def count(problem: Problem, limit: int | None) -> int:
    solver, copies = _begin(problem), 1 + _meets_cycles_twice(problem)
    if isinstance(solver, Proof):
        return 0
    return solver.count(NO_LIMIT if limit is None else copies * limit) // copies


def _begin(problem: Problem) -> ClueSolver | Proof:
    """Few clues are no help on a board that has no tour at all, and "cover" soon sees that."""
    solver = ClueSolver(problem)
    if problem.graph.facts.issuperset(ALGORITHMS["cover"].needs):
        problem.meter.algorithm = "cover"
        if isinstance(verdict := next(cover.turns(problem, _BOARD_EFFORT)), Proof):
            return verdict
    problem.meter.algorithm = "clues"
    solver.begin(given_clues(problem))
    return solver


def _meets_cycles_twice(problem: Problem) -> bool:
    """With no step given, a cycle and its reverse are one tour, as for the other algorithms."""
    return problem.closed and "reversible" in problem.graph.facts and not given_clues(problem)


def _runs_forwards(tour: bytes) -> bool:
    squares = array("i", tour)
    return squares[1] < squares[-1]
