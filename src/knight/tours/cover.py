"""The driver of the "cover" algorithm, which kernels/tours/cover/search.pyx explains."""

from __future__ import annotations

from array import array
from collections.abc import Iterator

from knight.board import free_indices
from knight.errors import Proof
from knight.graph import MoveGraph
from knight.leaper import Colouring
from knight.runtime.algorithms import require_room
from knight.runtime.backend import core
from knight.runtime.errors import GaveUpError
from knight.runtime.meter import NO_LIMIT
from knight.tours.problem import Problem
from knight.tours.proofs.cuts import refute_by_cut
from knight.tours.proofs.wording import exhausted, of_witness, restated

Skipped = tuple[int, int]

SPLIT = Colouring(0, False)  # Given in place of a colouring, this asks for the split graph.
SPLIT_BYTES = 96  # What the split graph adds for each square.
_MOST_LINKS = 32  # moves and their reverses, in a graph that is not split
_QUICK_EFFORT = 10**7  # some tens of milliseconds
_FIRST_TURN = 200  # effort for each square, when two searches take turns


def find_tour(problem: Problem) -> bytes | Proof:
    """Return a tour as packed int32, or a Proof. The caller must have run `refute_ends`."""
    return next(filter(None, turns(problem, NO_LIMIT)))


def turns(problem: Problem, effort: int) -> Iterator[bytes | Proof | None]:
    """Search in turns. Yield None after each turn that settles nothing, and at last the answer.

    The first turn ends when the search has made `effort`. Each later turn doubles the total.
    """
    graph, rest = problem.graph, problem.remainder()
    if not graph.small:
        require_room(graph.shape, "cover", "cython", SPLIT_BYTES * is_split(graph))
    if rest.board.size == 1:
        yield array("i", problem.prefix or free_indices(problem.board)).tobytes()
        return
    # The search of a split graph would have to find a cut square again for each direction.
    if is_split(graph) and (proof := refute_by_cut(rest)):
        yield restated(problem, proof)
        return
    search = Search(rest, problem.seed)
    while not search.run(effort):
        yield None
        effort *= 2
    if (found := search.find_tour()) is not None:
        yield problem.completed(found)
    elif not is_split(graph) and search.main.has_no_cover:
        yield explain(problem, search.main)
    else:
        del search  # The explanation needs as much memory again.
        yield explain(problem)


def refute_quickly(problem: Problem) -> Proof | None:
    """Return a Proof if a short search shows that there is no tour."""
    meter = problem.meter
    other, meter.algorithm = meter.algorithm, "cover"
    if isinstance(verdict := next(turns(problem, _QUICK_EFFORT)), Proof):
        return verdict
    meter.algorithm = other
    return None


def colourings(graph: MoveGraph) -> list[Colouring]:
    """Return the colourings that the kernel can work with. The first is true to the piece.

    A second one lets the piece make every move both ways. A tour found so may not be legal, but
    where there is none, the piece has none either.
    """
    if "two colours" not in graph.facts:
        return [SPLIT]
    if "reversible" in graph.facts:
        return [graph.colouring()]
    links = {*graph.moves, *((-down, -right) for down, right in graph.moves)}
    return [SPLIT, graph.colouring()] if len(links) <= _MOST_LINKS else [SPLIT]


def is_split(graph: MoveGraph) -> bool:
    """Whether the kernel has to split each square into an exit and an entry."""
    return not graph.facts >= {"two colours", "reversible"}


class Search:
    """The kernel's search of a problem that has no prefix. A second search may help to refute it.

    The split graph hides that a square needs two different neighbours, and many proofs count
    those. So if the piece has two colours, a search that ignores directions gets turns too.

    With `skipped`, the search is for a route that leaves out so many squares of each colour.
    """

    def __init__(self, problem: Problem, seed: int | None, skipped: Skipped = (0, 0)) -> None:
        first, *others = colourings(problem.graph)
        self.main = _kernel(problem, first, seed, skipped)
        self._helpers = (_kernel(problem, colouring, seed, skipped) for colouring in others)
        self._helper: core.CoverSearch | None = None
        self._turn_end = _FIRST_TURN * problem.board.size if others else NO_LIMIT
        self._is_refuted = False

    def run(self, effort: int) -> bool:
        """Go on until the question is settled (true), or until `effort` has been made (false)."""
        while not self.main.run(min(effort, self._turn_end)):
            if effort <= self._turn_end:
                return False
            helper = self._helper = self._helper or next(self._helpers)
            if not helper.run(self._turn_end):
                self._turn_end *= 2
            elif helper.find_tour() is None:
                self._is_refuted = True
                break
            else:
                self._helper, self._turn_end = None, NO_LIMIT
        return True

    def find_tour(self) -> bytes | None:
        return None if self._is_refuted else self.main.find_tour()


def _kernel(
    problem: Problem, colouring: Colouring, seed: int | None, skipped: Skipped = (0, 0)
) -> core.CoverSearch:
    if colouring is SPLIT:
        skipped = sum(skipped), sum(skipped)  # exits and entries
    grid, ends = problem.graph.grid(problem.meter), (problem.start, problem.end, problem.closed)
    return core.CoverSearch(grid, *ends, *colouring, seed, problem.meter, problem.required, skipped)


def explain(problem: Problem, search: core.CoverSearch | None = None) -> Proof:
    """Look for a reason that a person can check, once a search has shown that there is no tour.

    A `search` that found no cover at all can be used again. If a limit is reached meanwhile, the
    verdict still stands, and the Proof cites the search.
    """
    meter = problem.meter
    nodes, meter.nodes, proof = meter.nodes, 0, None
    try:
        proof = next(filter(None, _reasons(problem.remainder(), search)), None)
    except GaveUpError as error:
        if not meter.raised(error):
            raise
    meter.nodes = nodes
    return restated(problem, proof or exhausted(nodes))


def _reasons(problem: Problem, search: core.CoverSearch | None) -> Iterator[Proof | None]:
    """Try each kind of witness, the simplest first."""
    yield refute_by_cut(problem)
    for colouring in reversed(colourings(problem.graph)):
        witness = core.find_witness(search or _kernel(problem, colouring, None))
        yield witness and of_witness(problem, colouring is SPLIT, *witness)
