"""The "clues" algorithm: tours in which some steps are on given squares.

solver.py puts the question to the kernel in kernels/tours/clues/, which explains the method.
reasons.py says why clues cannot be met. `quick.refute_ends` must run before the functions here.

Clues refer to step numbers. So a closed tour that starts elsewhere, or runs the other way, counts
as a different tour.
"""

from array import array
from collections.abc import Iterator

from knight.errors import Proof
from knight.runtime.meter import NO_LIMIT
from knight.tours import cover
from knight.tours.clues.reasons import explain
from knight.tours.clues.solver import ClueSolver, given_clues
from knight.tours.problem import Problem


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
    """Start the search, unless a short run of "cover" proves that the board has no tour at all.

    With few clues, the search itself could take very long to find that out.
    """
    solver = ClueSolver(problem)
    if proof := cover.refute_quickly(problem):
        return proof
    problem.meter.algorithm = "clues"
    solver.begin(given_clues(problem))
    return solver


def _meets_cycles_twice(problem: Problem) -> bool:
    """Whether the search finds each cycle in both directions, though the two count as one tour."""
    return problem.closed and "reversible" in problem.graph.facts and not given_clues(problem)


def _runs_forwards(tour: bytes) -> bool:
    squares = array("i", tour)
    return squares[1] < squares[-1]
