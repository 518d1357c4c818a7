"""The "edges" algorithm: listing tours by choosing edges, wherever the choice is smallest.

A walk from one end finds out late that it has ruined a far corner. A search that may choose edges
anywhere finds out at once, by three deductions:

1. A square that has two edges loses its other moves.
2. A square with no move to spare must take all its moves.
3. No edge may close a loop before the tour is complete.

When nothing more follows, the search branches on an edge of the square with the fewest choices. It
first takes that edge, and later drops it. Each tour lies on exactly one side of the branch. The
idea is that of Knuth's SSHAM, and the search itself is in kernels/tours/edges.pyx.

The deductions need to know which squares are ends, so each pair of ends has a search of its own.

Listing begins from a guide: a tour that is already known, whose edges are tried first. So the
search does not get lost on a large board. The next tours differ from the guide in only a few edges.
"""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain
from typing import Any

from knight.graph import Edge, MoveGraph
from knight.runtime.algorithms import require_room
from knight.runtime.backend import core
from knight.runtime.meter import NO_LIMIT
from knight.tours.problem import ANY, Problem

HOPELESS_NODES = 1e14  # months
_SEARCH_BYTES = 128  # for each square; the first tour is the guide, and needs none of them
_BYTES_PER_MOVE = 20
_NODES_PER_REPORT = 100_000
_PROBES = 64
_DEEPEST_PROBE = 64
_SQUARES_PER_NODE = 8  # setting up this many squares costs as much as one node

EndPair = tuple[int, int]  # for a closed tour, the same square twice


def directions(problem: Problem) -> int:
    """Return 2 if the problem counts a tour and its reverse separately, and 1 if not.

    The searches find only one of the two, so their counts are multiplied by this number. With
    one-way moves they find each direction that is possible.
    """
    if not problem.graph.reversible:
        return 1
    anchored = problem.start != ANY or problem.end != ANY
    return 2 if anchored == problem.remainder().closed and problem.board.size > 1 else 1


def directed(problem: Problem, tours_of_rest: Iterable[bytes]) -> Iterator[bytes]:
    """Turn tours of the problem's remainder into whole tours, in each direction that counts."""
    both_ways, home = directions(problem) == 2, int(problem.closed)
    for squares in tours_of_rest:
        yield problem.completed(squares)
        if both_ways:
            flat = array("i", squares)
            yield problem.completed((flat[:home] + flat[home:][::-1]).tobytes())


def new_search(problem: Problem, required: Iterable[Edge], **symmetric: Any) -> core.EdgeSearch:
    """Make the kernel's search, if there is room for it. The keywords go to the kernel."""
    graph, meter = problem.graph, problem.meter
    extra_bytes = (2 - graph.reversible) * (_SEARCH_BYTES + _BYTES_PER_MOVE * len(graph.moves))
    require_room(graph.shape, "edges", "cython", extra_bytes)
    return core.EdgeSearch(graph.grid(meter), required, meter, **symmetric)


def estimate_leaves(search: core.EdgeSearch, ends: EndPair) -> float:
    """Estimate the size of a search, by Knuth's method. The estimate is usually low.

    A random walk down the tree reaches a given leaf at depth d with chance 2**-d, so the mean of
    2**d over such walks is the number of leaves.
    """
    leaves = 0.0
    for seed in range(_PROBES):
        search.begin(*ends)
        leaves += 2.0 ** search.probe(seed, _DEEPEST_PROBE) / _PROBES
        if leaves * _PROBES >= 2.0**_DEEPEST_PROBE:
            break
    return leaves


class EdgeListing:
    """The tours of a problem that has no prefix, in one direction only. `guide` is one such tour.

    Iterate over the listing to get the tours. Or call `run` repeatedly to count them in `tours`.
    """

    def __init__(
        self,
        problem: Problem,
        guide: bytes | memoryview,
        limit: int | None = None,
    ) -> None:
        self.tours = 0
        self._problem = problem
        self._guide = memoryview(guide).cast("B").cast("i")
        self._meter = problem.meter
        self._limit = NO_LIMIT if limit is None else min(limit, NO_LIMIT)
        self._ends = self._guide[0], self._guide[0 if problem.closed else -1]
        # A square with one neighbour must be an end, just as if the user had said so. With one-way
        # moves it could be either end, so only a square with no way in, or none out, is certain.
        graph, survey = problem.graph, problem.graph.survey(True, problem.meter)
        certain = survey.dead_ends if graph.reversible else survey.sources + survey.sinks
        fixed = {problem.start, problem.end, *certain}
        free = [not problem.closed and end not in fixed for end in self._ends]
        self._pairs = chain([self._ends], _other_ends(graph, self._guide, *free))
        self._pair_count: int = (problem.board.size // 2) ** sum(free)

    def __iter__(self) -> Iterator[bytes]:
        yield bytes(self._guide)  # before the kernel is set up, in case one tour is enough
        if self._problem.board.size > 1:
            self._begin_next()
            self._search.next_tour()  # the guide again
            yield from iter(self._search.next_tour, None)
            while self._begin_next():
                yield from iter(self._search.next_tour, None)

    def turns(self, nodes: float = NO_LIMIT, growth: int = 1) -> Iterator[int | None]:
        """Yield None after each turn, and at last the count. Turns grow by the factor `growth`."""
        while not self.run(nodes):
            yield None
            nodes *= growth
        yield self.tours

    def run(self, nodes: float) -> bool:
        """Count for at most `nodes` more nodes. Return whether the count is finished."""
        meter = self._meter
        last_node = int(min(meter.nodes + nodes, NO_LIMIT))
        if self._limit == 1 or self._problem.board.size == 1:
            self.tours = 1
            return True
        while self.tours < self._limit:
            if self._search.exhausted and not self._begin_next():
                break
            if meter.nodes >= last_node:
                return False
            instalment = min(last_node, meter.nodes + _NODES_PER_REPORT)
            self.tours += self._search.count(self._limit - self.tours, instalment)
            if self._limit < NO_LIMIT:
                meter.fraction = self.tours / self._limit
        return True

    def estimate(self) -> float:
        """Estimate the nodes of a full listing."""
        leaves = estimate_leaves(new_search(self._problem, self._problem.required), self._ends)
        return (leaves + self._problem.board.size / _SQUARES_PER_NODE) * self._pair_count

    @cached_property
    def _search(self) -> core.EdgeSearch:
        return new_search(self._problem, self._problem.required)

    def _begin_next(self) -> bool:
        """Begin the search for the next pair of ends. Return False if no pair is left."""
        ends = next(self._pairs, None)
        if ends is not None:
            self._search.begin(*ends, self._guide if ends == self._ends else None)
        return ends is not None


def _other_ends(
    graph: MoveGraph, guide: memoryview, head_is_free: bool, tail_is_free: bool
) -> Iterator[EndPair]:
    """Yield the pairs of ends that a tour may have, other than the guide's own.

    If every move changes colour, a tour's two ends have the same two colours as the guide's ends.
    """
    known = {(guide[0], guide[-1])}
    if graph.reversible:
        known.add((guide[-1], guide[0]))
    stride, both_free = 2 if graph.traits.colouring else 1, head_is_free and tail_is_free
    meets_pairs_twice = both_free and (stride == 1 or len(guide) % 2)
    for head in guide[::stride] if head_is_free else guide[:1]:
        for tail in guide[::-stride] if tail_is_free else guide[-1:]:
            if head < tail if meets_pairs_twice else head != tail:
                ways = [(head, tail), (tail, head)][: 1 + (both_free and not graph.reversible)]
                yield from (ends for ends in ways if ends not in known)
