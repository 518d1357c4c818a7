"""The driver of the "cover" algorithm, which kernels/tours/cover/search.pyx explains."""

from __future__ import annotations

from array import array
from collections.abc import Iterator

from knight.board import free_indices
from knight.errors import Proof
from knight.runtime.algorithms import require_room
from knight.runtime.backend import core
from knight.runtime.errors import GaveUpError
from knight.runtime.meter import NO_LIMIT
from knight.tours.problem import Problem
from knight.tours.proofs.wording import exhausted, of_witness, restated


def find_tour(problem: Problem) -> bytes | Proof:
    """Return a tour as packed int32, or a Proof. The caller must have run `refute_ends`."""
    return next(filter(None, turns(problem, NO_LIMIT)))


def turns(problem: Problem, effort: int) -> Iterator[bytes | Proof | None]:
    """Search in turns. Yield None after each turn that settles nothing, and at last the answer.

    The first turn ends when the search has made `effort`. Each later turn doubles the total.
    """
    if not problem.graph.small:
        require_room(problem.graph.shape, "cover", "cython")
    rest = problem.remainder()
    if rest.board.size == 1:
        yield array("i", problem.prefix or free_indices(problem.board)).tobytes()
        return
    search = _search(rest, problem.seed)
    while not search.run(effort):
        yield None
        effort *= 2
    if (found := search.find_tour()) is not None:
        yield problem.completed(found)
    elif search.has_no_cover:
        yield explain(problem, search)
    else:
        del search  # the explanation needs as much memory again
        yield explain(problem)


def _search(problem: Problem, seed: int | None) -> core.CoverSearch:
    graph, ends = problem.graph, (problem.start, problem.end, problem.closed)
    return core.CoverSearch(
        graph.grid(problem.meter), *ends, *graph.colouring(), seed, problem.meter, problem.required
    )


def explain(problem: Problem, search: core.CoverSearch | None = None) -> Proof:
    """Look for a reason that a person can check, once a search has shown that there is no tour.

    If a limit is reached meanwhile, the verdict still stands, and the Proof cites the search.
    """
    meter = problem.meter
    rest, nodes, meter.nodes, witness = problem.remainder(), meter.nodes, 0, None
    try:
        witness = core.find_witness(search or _search(rest, None))
    except GaveUpError as error:
        if not meter.raised(error):
            raise
    meter.nodes = nodes
    return restated(problem, of_witness(rest, *witness) if witness else exhausted(nodes))
