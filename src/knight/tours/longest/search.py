"""The search for the longest route, with the compiled core.

The kernels in kernels/tours/longest/ find a long route, and a bound on the length of all routes. If
the two differ, annealing lengthens the route. Then "cover" looks for a route as long as the bound,
by skipping enough squares. Each time it proves that there is none, the bound comes down.
"""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from copy import copy
from typing import Any

from knight.board import board_of, cells_of, free_indices
from knight.errors import Proof
from knight.pure.chance import random_bits
from knight.runtime.algorithms import MAX_SEARCH_AREA, require_room
from knight.runtime.backend import core
from knight.runtime.meter import NO_LIMIT
from knight.tours import auto, cover, seeded
from knight.tours.longest.bounds import new_trimmer, possible_skips
from knight.tours.longest.parts import Part, find_parts
from knight.tours.longest.reasons import no_route, refute_finished
from knight.tours.problem import ANY, Problem
from knight.tours.proofs.quick import refute, refute_ends

# What a call that is not exact may spend on trimming again, and on "cover".
_SPARE_EFFORT = 50  # for each square
_TOUR_EFFORT = 20_000  # for each square, while a tour is not ruled out
_LEAST_SQUARES = 10_000  # A smaller board is allowed as much as this one.
_BASE_EFFORT = 9_000_000  # some tens of milliseconds
_QUICK_EFFORT = 1_000_000  # for each length, before annealing
_SETTING_UP = 100  # for each square
_RETRIMMINGS = 3
_LEAST_PARTS = 8
_FEW_STARTS = 200  # On a board with more squares, a search from each start costs too much.

# What any call may spend on annealing, in steps of about 20 ns.
_BASE_STEPS = 6_000_000
_STEPS_PER_SQUARE = 400
_STEPS_PER_MISSING_SQUARE = 1_000_000
_ROUND_STEPS = 2000  # for each square
_NEAR_ENOUGH = 0.995  # A trimmed route this near the bound is seldom improved.

_EXTRA_BYTES = 32  # for each square, beyond those of "cover"


class LongestSearch:
    """At any moment, `route` is the best so far, and no route has more than `bound` squares.

    The search stops early if no route can have more than `to_beat` squares.
    """

    def __init__(self, whole: Problem, exact: bool, to_beat: int = 0) -> None:
        self.whole, self.meter, self._to_beat = whole, whole.meter, to_beat
        is_loose = not (whole.closed or whole.given_ends or whole.graph.reversible)
        self._proves_by_starts = exact and is_loose and whole.board.size <= _FEW_STARTS
        self.exact = exact and not self._proves_by_starts
        self._best: Any = b""  # on the remainder, as are the bounds
        self._played = max(len(whole.prefix) - 1, 0)
        if whole.closed and whole.end == ANY and self._played:
            self._played -= 1  # the remainder ends on the start
        self._bounds = [whole.board.size]  # one for each part, once those are known
        self._effort = _BASE_EFFORT + _SPARE_EFFORT * whole.board.size
        # An exact rival only finishes a proof. Its maker has annealed, and tried closed routes.
        only_proves = exact and to_beat > 0
        self._steps = 0 if only_proves else _BASE_STEPS + _STEPS_PER_SQUARE * whole.board.size
        self._has_tried_closed = whole.closed or only_proves
        # A cycle has at least 3 squares, so its remainder may have to be more than one move.
        self._least = max(3 - self._played, 1) if whole.closed else 1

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
        if self._length < max(self._bounds[0], 1):
            self._search_parts()
        if not self._best:
            return no_route(whole, problem)
        self._try_closed()
        if self._proves_by_starts:
            self._search_from_each_start()
        return None

    def _try_random_start(self) -> None:
        """Look briefly for a whole tour from a square that the seed picks."""
        if tour := seeded.short_search(seeded.with_random_start(self.whole), auto.find_tour):
            # The remainder of a cycle with a given end begins on that end.
            self._best = tour if self.problem is self.whole else bytes(tour[-4:]) + tour[:-4]

    def _try_closed(self) -> None:
        """Take over the best closed route, if that is longer. It is an open route too."""
        if self._has_tried_closed or self._played + self._length == self.bound:
            return
        self._has_tried_closed = True
        search = self._rival(self.whole.prefix, closed=True, exact=False)
        if not search.run():
            self._offer(bytes(search.route)[4 * self._played :])

    def _search_from_each_start(self) -> None:
        """Finish the proof with an exact search from each square. Every route begins on one.

        With one-way moves, a known start puts many squares out of reach. So these searches
        together are much quicker than one search with both ends free.
        """
        for start in free_indices(self.whole.board):
            if self._length < self.bound:
                search = self._rival((start,), closed=False, exact=True)
                search.run()
                self._offer(bytes(search.route))
        self._bounds = [self._length]

    def _rival(self, prefix: Sequence[int], closed: bool, exact: bool) -> LongestSearch:
        """Return a search under stricter conditions, for a route that beats the best so far."""
        whole = self.whole
        setting = whole.board, whole.graph, whole.method, self.meter
        stricter = Problem(*setting, prefix, whole.end, closed, whole.given)
        return LongestSearch(stricter, exact, self._played + self._length)

    def _search_parts(self) -> None:
        problem, graph, meter = self.problem, self.problem.graph, self.meter
        meter.algorithm, is_split = "cover", cover.is_split(graph)
        require_room(graph.shape, "cover", "cython", _EXTRA_BYTES + cover.SPLIT_BYTES * is_split)
        grid, strong = graph.grid(meter), None
        if "reversible" not in graph.facts:
            strong = core.Strong(grid, problem.start, problem.end, problem.closed, meter)
            self._bounds[0] = min(self._bounds[0], strong.most_squares)
        self._strong: core.Strong | None = strong
        if problem.given_ends:
            self._offer(self._lengthener(0).begin(cells_of(problem.board)))
            if self._length in (0, self._bounds[0]):
                return
        root, end, *_ = *problem.given_ends, ANY, ANY
        found = core.Biconnected(
            grid, strong, root, end, self._least < 3, *graph.colouring(), meter
        )
        parts = find_parts(problem, found)
        if parts and not problem.given_ends:
            self._offer(self._lengthener(0).begin(found.cells(parts[0].likeliest)))
        self._bounds = [min(part.most_squares, self._bounds[0]) for part in parts]
        # However small a part is, it costs a few passes over the whole board.
        affordable = _LEAST_PARTS + _BASE_EFFORT // (_SETTING_UP * graph.area)
        for number, part in enumerate(parts if self.exact else parts[:affordable]):
            if self._may_improve(number):
                self._search_part(number, part, found)

    def _may_improve(self, number: int) -> bool:
        """Whether the part with that number may hold a route that is worth looking for."""
        return self._length < self._bounds[number] and self.bound > self._to_beat

    def _search_part(self, number: int, part: Part, found: core.Biconnected) -> None:
        """Bound the part's routes, trim one, lengthen that, and search for a longer one."""
        self.meter.poll()
        problem = copy(self.problem)
        problem.board = board_of(problem.graph.shape, found.cells(part.components))
        problem.graph = problem.graph.within(problem.board)
        self.meter.poll()  # Each kernel keeps its own clock, so several short ones add up.
        trimmer = new_trimmer(problem, problem.seed)
        skips = possible_skips(problem, trimmer, self._bounds[number])

        def lower_bound() -> cover.Skipped:
            skipped = next(skips, (problem.board.size, 0))
            self._bounds[number] = problem.board.size - sum(skipped)
            return skipped

        skipped = lower_bound()
        # A part's outlying components can be chosen by their sizes, or left to the search.
        choices = found.cells(part.likeliest), cells_of(problem.board)
        if self._may_improve(number):
            self._offer(trimmer.find_route(choices[0]))
        for again in range(1, _RETRIMMINGS + 1):
            if self._may_improve(number) and self._effort > 4 * trimmer.effort:
                del trimmer
                trimmer = new_trimmer(problem, ((problem.seed or 0) + again) % 2**64)
                self._offer(trimmer.find_route(choices[again % 2]))
                self._effort -= trimmer.effort
        del trimmer

        if self._length < _NEAR_ENOUGH * self._bounds[number]:
            while self._may_improve(number) and self._refutes(problem, skipped, _QUICK_EFFORT):
                skipped = lower_bound()
            self._try_closed()
            self._anneal(number, problem.board.size, choices)
        while self._may_improve(number) and self._refutes(problem, skipped, NO_LIMIT):
            skipped = lower_bound()

    def _lengthener(self, round_number: int) -> core.Lengthener:
        problem, meter = self.problem, self.meter
        ends = problem.start, problem.end, problem.closed, self._least
        seed = random_bits(problem.seed or 0, round_number)
        return core.Lengthener(problem.graph.grid(meter), self._strong, *ends, seed, meter)

    def _anneal(self, number: int, size: int, choices: tuple[bytes, bytes]) -> None:
        """Anneal in rounds, which start in turn from the best route and from a new one."""
        spent = round_number = 0
        while self._may_improve(number):
            missing = self._bounds[number] - self._length
            steps = min(
                self._steps, _STEPS_PER_MISSING_SQUARE * missing - spent, _ROUND_STEPS * size
            )
            if steps < _STEPS_PER_SQUARE * size // 4:
                return
            round_number += 1
            lengthener = self._lengthener(round_number)
            route = self._best
            is_in_part = choices[1][array("i", route[-4:])[0]]
            if not (round_number % 2 and is_in_part):
                route = lengthener.begin(choices[round_number // 2 % 2 == 0])
            if route:
                self._offer(lengthener.improve(choices[1], route, self._bounds[number], steps))
            spent, self._steps = spent + lengthener.effort, self._steps - lengthener.effort
            self.meter.poll()

    def _refutes(self, part: Problem, skipped: cover.Skipped, most_effort: int) -> bool:
        """Look for a route that skips so many squares. True if that proves that there is none."""
        if not (effort := self._effort_for(part.board.size, sum(skipped), most_effort)):
            return False
        search = cover.Search(part, part.seed, skipped)
        route = search.find_tour() if search.run(effort) else b""
        self._effort -= search.main.effort + 10 * part.graph.area
        self._offer(route)
        return route is None

    def _effort_for(self, size: int, skipped: int, most: int) -> int:
        """Return the effort, up to `most`, for a search that skips so many squares of a part."""
        if self.exact and most == NO_LIMIT:
            return NO_LIMIT
        if size - skipped == self.problem.board.size:
            return min(most, _TOUR_EFFORT * max(size, _LEAST_SQUARES))
        # The first cover cannot be interrupted, and may scan the part for each skipped square.
        effort, first_cover = min(most, self._effort), (_SETTING_UP + 4 * skipped) * size
        return effort if effort > first_cover else 0

    def _offer(self, route: bytes | None) -> None:
        if route and len(route) > len(self._best) and len(route) >= 4 * self._least:
            self._best = route
