"""The search for the longest route, with the compiled core.

The kernels in kernels/tours/longest/ find a long route, and a bound on the length of all routes. If
the two differ, "cover" looks for a route as long as the bound, by skipping the right number of
squares of each colour. Each time it proves that there is none, the bound comes down.
"""

from __future__ import annotations

from array import array
from collections.abc import Iterator
from heapq import merge
from itertools import product
from typing import Any

from knight.board import board_of, cells_of, free_indices
from knight.errors import Proof
from knight.graph import MoveGraph
from knight.runtime.algorithms import MAX_SEARCH_AREA, require_room
from knight.runtime.backend import core
from knight.runtime.meter import NO_LIMIT
from knight.tours import auto, seeded
from knight.tours.longest.parts import Part, find_parts
from knight.tours.longest.reasons import no_route, refute_finished
from knight.tours.problem import ANY, Problem
from knight.tours.proofs.quick import refute, refute_ends

Counts = tuple[int, int]  # the squares of each colour in a route

# What a call that is not exact may spend, after the first trimming of each part.
_SPARE_EFFORT = 50  # for each square
_TOUR_EFFORT = 20_000  # for each square, while a tour is not ruled out
_LEAST_SQUARES = 10_000  # a smaller board is allowed as much as this one
_BASE_EFFORT = 9_000_000  # some tens of milliseconds
_SETTING_UP = 100  # for each square
_RETRIMMINGS = 3
_LEAST_PARTS = 8

_EXTRA_BYTES = 32  # for each square, beyond those of "cover"


class LongestSearch:
    """At any moment, `route` is the best so far, and no route has more than `bound` squares."""

    def __init__(self, whole: Problem, exact: bool) -> None:
        self.whole, self.exact, self.meter = whole, exact, whole.meter
        self._best: Any = b""  # on the remainder, as are the bounds
        self._played = max(len(whole.prefix) - 1, 0)
        if whole.closed and whole.end == ANY and self._played:
            self._played -= 1  # the remainder ends on the start
        self._bounds = [whole.board.size]  # one for each part, once those are known
        self._effort = _BASE_EFFORT + _SPARE_EFFORT * whole.board.size

    @property
    def route(self) -> bytes | memoryview:
        """As packed int32; empty before there is one."""
        return self._best and self.whole.completed(self._best)

    @property
    def _length(self) -> int:
        return memoryview(self._best).nbytes // 4

    @property
    def bound(self) -> int:
        return min(self._played + max([self._length, *self._bounds]), self.whole.board.size)

    def run(self) -> Proof | None:
        """Search. Return a Proof if there is no route at all."""
        whole = self.whole
        if whole.graph.area > MAX_SEARCH_AREA:  # even if the blocks could make a tour
            require_room(whole.graph.shape, "cover", "cython")
        is_finished = whole.end in whole.prefix[-1:]
        if proof := refute_finished(whole) if is_finished else refute_ends(whole):
            return proof
        problem = self.problem = whole.remainder()
        self._bounds = [1 if is_finished else problem.board.size]
        if is_finished or not (problem.closed or len(problem.given_ends) == 2):
            first = next(iter(problem.given_ends or free_indices(whole.board)))
            self._best = array("i", [first]).tobytes()
        if problem.seed is not None and not whole.prefix and not is_finished:
            self._try_random_start()
        if problem.graph.is_rectangle and self._length < self._bounds[0]:
            # The theorems know more than a matching, and the blocks are quicker.
            found = (refute if problem.graph.small else auto.find_tour)(problem)
            if isinstance(found, Proof):
                self._bounds[0] -= 1
            elif found:
                self._best = found if problem is whole else bytes(found)
        return self._search_parts() if self._length < max(self._bounds[0], 1) else None

    def _try_random_start(self) -> None:
        """Look briefly for a whole tour from a square that the seed picks."""
        if tour := seeded.short_search(seeded.with_random_start(self.whole), auto.find_tour):
            # The remainder of a cycle with a given end begins on that end.
            self._best = tour if self.problem is self.whole else bytes(tour[-4:]) + tour[:-4]

    def _search_parts(self) -> Proof | None:
        problem, graph, meter = self.problem, self.problem.graph, self.meter
        meter.algorithm = "cover"
        require_room(graph.shape, "cover", "cython", _EXTRA_BYTES)
        root, end, *_ = *problem.given_ends, ANY, ANY
        # A cycle has at least 4 squares, so its remainder may have to be more than one move.
        is_direct = not self.whole.closed or self._played >= 2
        ends = root, end, problem.closed, is_direct
        components = core.Biconnected(graph.grid(meter), *ends, *graph.colouring(), meter)
        squares = array("i", components.first_route)
        self._offer((squares[::-1] if problem.end == root != ANY else squares).tobytes())
        if not squares:
            return no_route(self.whole, problem)
        if self._length == self._bounds[0]:
            return None
        parts = find_parts(problem, components)
        self._bounds = [min(part.most_squares, self._bounds[0]) for part in parts]
        # However small a part is, it costs a few passes over the whole board.
        affordable = _LEAST_PARTS + _BASE_EFFORT // (_SETTING_UP * graph.area)
        for number, part in enumerate(parts if self.exact else parts[:affordable]):
            if self._bounds[number] > self._length:
                self._search_part(number, part, components)
        return None

    def _search_part(self, number: int, part: Part, components: core.Biconnected) -> None:
        problem, meter = self.problem, self.meter
        meter.poll()
        board = board_of(problem.graph.shape, components.cells(part.components))
        graph = problem.graph.within(board)
        question = graph.grid(meter), problem.start, problem.end, problem.closed, *graph.colouring()
        meter.poll()  # each kernel keeps its own clock, so several short ones add up
        trimmer = core.Trimmer(*question, problem.seed, meter)
        totals, most = trimmer.totals(), self._bounds[number]
        wanted = _possible_counts(problem, totals, [trimmer.shortfall(0), trimmer.shortfall(1)])
        wanted = (counts for counts in wanted if sum(counts) <= most)
        counts = next(wanted, (0, 0))
        self._bounds[number] = sum(counts)

        # A part's outlying components can be settled by their sizes, or left to the matching.
        choices = components.cells(part.likeliest), cells_of(board)
        self._offer(trimmer.find_route(choices[0]))
        for again in range(1, _RETRIMMINGS + 1):
            if self._length < sum(counts) and self._effort > 4 * trimmer.effort:
                del trimmer
                trimmer = core.Trimmer(*question, ((problem.seed or 0) + again) % 2**64, meter)
                self._offer(trimmer.find_route(choices[again % 2]))
                self._effort -= trimmer.effort
        del trimmer

        while self._length < sum(counts) and (effort := self._effort_for(graph, sum(counts))):
            skipped = totals[0] - counts[0], totals[1] - counts[1]
            search = core.CoverSearch(*question, problem.seed, meter, (), skipped)
            is_settled = search.run(effort)
            self._effort -= search.effort + 10 * graph.area
            if not is_settled:
                return
            self._offer(search.find_tour())
            del search  # before the next takes as much memory
            if self._length < sum(counts):
                counts = next(wanted, (0, 0))
                self._bounds[number] = sum(counts)

    def _effort_for(self, graph: MoveGraph, length: int) -> int:
        if self.exact:
            return NO_LIMIT
        if length == self.problem.board.size:
            return _TOUR_EFFORT * max(length, _LEAST_SQUARES)
        # The first cover cannot be interrupted, and may scan the part for each skipped square.
        first_cover = (_SETTING_UP + 4 * (graph.size - length)) * graph.size
        return self._effort if self._effort > first_cover else 0

    def _offer(self, route: bytes | None) -> None:
        if route is not None and len(route) > len(self._best):
            self._best = route


def _possible_counts(
    problem: Problem, totals: Counts, shortfalls: list[tuple[int, int]]
) -> Iterator[Counts]:
    """How many squares of each colour a route may have, the longest first."""
    given = [problem.graph.colour(end) for end in problem.given_ends]
    if problem.closed:
        given = [0, 1]  # it alternates colours as a path with such ends does
    runs = []
    for free in {tuple(sorted(ends)) for ends in product((0, 1), repeat=2 - len(given))}:
        most = []
        for colour, (left_out, odd) in enumerate(shortfalls):
            # An end saves a square in a set that lacks an odd number of edges; elsewhere two do.
            ends = free.count(colour)
            saved = min(ends, odd) + max(ends - odd, 0) // 2
            most.append(totals[colour] - max(left_out - saved, 0))
        surplus = 1 - sum([*given, *free])  # of colour 0
        runs.append(_descending(min(most[0] - surplus, most[1]), surplus))
    return merge(*runs, key=lambda counts: (sum(counts), counts), reverse=True)


def _descending(most_of_1: int, surplus: int) -> Iterator[Counts]:
    return ((count + surplus, count) for count in range(most_of_1, 0, -1))
