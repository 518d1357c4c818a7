"""Letting a seed choose the start.

Left to themselves, the algorithms have favourite starts: "cover" begins on one colour, and "dfs" on
a dead end. So a seeded call first makes a short search from a square that the seed picks. That
square may have no tour, or a tour that is hard to find. Then the usual search runs.
"""

from collections.abc import Callable
from itertools import count
from math import isqrt

from knight.board import is_free
from knight.errors import Proof
from knight.pure.chance import random_bits
from knight.runtime.algorithms import MAX_SEARCH_AREA
from knight.runtime.errors import GaveUpError
from knight.tours.problem import ANY, Problem

Solver = Callable[[Problem], bytes | memoryview | Proof]

_SPARE_NODES = 500


def needs_random_start(problem: Problem, algorithm: str) -> bool:
    """Whether there is a seed, and the algorithm alone would not reach every start with it."""
    if problem.seed is None or problem.prefix or algorithm == "warnsdorff":
        return False  # The answers of "warnsdorff" never change.
    if problem.closed:
        return problem.end != ANY or algorithm == "clues" or "symmetry" in problem.given
    if algorithm == "dfs":
        survey = problem.graph.survey
        return problem.proofs and bool(survey(problem.method.compiled, problem.meter).dead_ends)
    return True


def with_random_start(problem: Problem) -> Problem:
    """Return the problem with a start that its seed picks. Any possible start can come up."""
    graph, end = problem.graph, problem.end
    squares = (problem.closed and end != ANY and graph.neighbours(end)) or range(
        min(graph.area, MAX_SEARCH_AREA)
    )
    draws = (squares[random_bits(~(problem.seed or 0), n) % len(squares)] for n in count(1))
    start = next(
        square
        for square in draws
        if is_free(problem.board, square) and (square != end or graph.size == 1)
    )
    rest = problem.end, problem.closed, problem.given
    started = Problem(problem.board, graph, problem.method, problem.meter, (start,), *rest)
    started.seed = problem.seed  # which `make_puzzle` changes between tours
    return started


def short_search(problem: Problem, solve: Solver) -> bytes | memoryview | None:
    """Return a tour if `solve` finds one with little backtracking, and None otherwise."""
    meter, limit = problem.meter, problem.meter.max_nodes
    # A few seeds allow many more nodes, so that even a hard start is reached by some seed.
    factor = isqrt(2**64 // (random_bits(~(problem.seed or 0), 0) + 1))
    meter.max_nodes = min(limit, meter.nodes + 2 * problem.graph.size + factor * _SPARE_NODES)
    try:
        found = solve(problem)
    except GaveUpError as error:
        if not meter.raised(error) or meter.max_nodes == limit or not meter.time_allowed():
            raise
        return None
    finally:
        meter.max_nodes = limit
    return None if isinstance(found, Proof) else found
