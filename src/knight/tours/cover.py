"""Runs "cover". kernels/tours/cover/search.pyx explains it."""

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
    """A tour as packed int32. Of the quick proofs, it needs only `refute_ends` to have run."""
    return next(filter(None, turns(problem, NO_LIMIT)))


def turns(problem: Problem, effort: int) -> Iterator[bytes | Proof | None]:
    """None once the search has made so much effort, and twice as much, ...; then the answer."""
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
    """The verdict is in; a limit reached while looking for a simple reason does not undo it."""
    meter = problem.meter
    rest, nodes, meter.nodes, witness = problem.remainder(), meter.nodes, 0, None
    try:
        witness = core.find_witness(search or _search(rest, None))
    except GaveUpError as error:
        if not meter.raised(error):
            raise
    meter.nodes = nodes
    return restated(problem, of_witness(rest, *witness) if witness else exhausted(nodes))
