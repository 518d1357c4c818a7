"""The longest route where the compiled core is missing: backtracking, with a bound.

No route can add more squares than can still be reached, so a branch that could not beat the best
route even with all of those is dropped. Exponential time at worst, and in Python.
"""

from __future__ import annotations

from array import array
from collections.abc import Iterator, Sequence
from itertools import takewhile

from knight.board import free_indices
from knight.errors import Proof
from knight.leaper import shortest_cycle
from knight.runtime.algorithms import require_room
from knight.runtime.meter import NO_LIMIT, PYTHON_POLL_NODES
from knight.tours.longest.components import room_ahead
from knight.tours.longest.reasons import no_route, refute_finished
from knight.tours.problem import ANY, Problem
from knight.tours.proofs.quick import refute, refute_ends

# What a call that is not exact may spend.
_BASE_NODES = 200_000
_NODES_PER_SQUARE = 20


class WalkingSearch:
    """At any moment, `route` is the best so far, and no route has more than `bound` squares."""

    def __init__(self, problem: Problem, exact: bool) -> None:
        self.problem, self.meter = problem, problem.meter
        self.route, self.bound = b"", problem.board.size
        self._length = 0
        self._nodes = NO_LIMIT if exact else _BASE_NODES + _NODES_PER_SQUARE * self.bound

    def run(self) -> Proof | None:
        """Returns a proof if there is no route at all."""
        problem, meter = self.problem, self.meter
        if problem.end in problem.prefix[-1:]:
            self._offer(problem.prefix)
            self.bound = len(problem.prefix)
            return refute_finished(problem)
        if proof := refute_ends(problem):
            return proof
        require_room(problem.graph.shape, "dfs", "python")
        meter.algorithm = "dfs"
        if refute(problem):
            self.bound -= 1
        self._neighbours = problem.graph.table(meter)
        self._visited = bytearray(problem.graph.area)
        previous = problem.graph.backward().table(meter)
        room = self._room = room_ahead(self._neighbours, previous, problem.closed, meter)
        starts = problem.prefix[:1] or sorted(free_indices(problem.board), key=lambda at: -room[at])
        self.bound = min(self.bound, room[starts[0]])
        hopeful = takewhile(
            lambda start: room[start] > max(self._length, 2 * problem.closed), starts
        )
        if all(self._search([start, *problem.prefix[1:]]) for start in hopeful):
            self.bound = self._length
        return None if self.route else no_route(problem, problem)

    def _search(self, path: list[int]) -> bool:
        """All the routes that begin so. False if it stopped before it had seen them all."""
        visited = self._visited
        if self._is_done():
            return False
        for square in path:
            visited[square] = True
        untried = [self._onward(path)] if self._may_improve(path) else []
        if self.problem.prefix:
            self.bound = min(self.bound, self._most)
        has_backed_up = False
        while untried:
            if self._is_done():
                return False
            square = next(untried[-1], ANY)
            # Looking ahead costs a pass over the board, so do it only at a second try.
            if square != ANY and (not has_backed_up or self._may_improve(path)):
                self._count_node()
                visited[square], has_backed_up = True, False
                path.append(square)
                untried.append(self._onward(path))
            else:
                if self._can_stop(path[0], path[-1], len(path)):
                    self._offer(path)
                untried.pop()
                if untried:
                    visited[path.pop()], has_backed_up = False, True
        for square in path:
            visited[square] = False
        return True

    def _is_done(self) -> bool:
        return bool(self.route) and (self._length == self.bound or self.meter.nodes > self._nodes)

    def _onward(self, path: list[int]) -> Iterator[int]:
        """By the room ahead, and then by Warnsdorff's rule; but to have no exit ends the route."""
        neighbours, visited = self._neighbours, self._visited

        def rank(square: int) -> tuple[int, int]:
            exits = sum(not visited[later] for later in neighbours[square])
            return -self._room[square], exits or NO_LIMIT

        around = neighbours[path[-1]] if path[-1] != self.problem.end else ()
        return iter(sorted((square for square in around if not visited[square]), key=rank))

    def _may_improve(self, path: list[int]) -> bool:
        """Search breadth-first from the last square, and offer the way to the furthest stop."""
        came_from, queue, stop = {path[-1]: (ANY, len(path))}, [path[-1]], ANY
        has_stop = False
        for square in queue:
            self._count_node()
            length = came_from[square][1]
            has_stop = has_stop or self._can_stop(path[0], square, NO_LIMIT)
            stop = square if self._can_stop(path[0], square, length) else stop
            for later in self._neighbours[square] if square != self.problem.end else ():
                if not self._visited[later] and later not in came_from:
                    came_from[later] = square, length + 1
                    queue.append(later)
        if stop != ANY and came_from[stop][1] > self._length:
            tail = []
            while stop != path[-1]:
                tail.append(stop)
                stop = came_from[stop][0]
            self._offer(path + tail[::-1])
        self._most = len(path) + len(queue) - 1
        return has_stop and self._most > self._length

    def _can_stop(self, first: int, last: int, length: int) -> bool:
        problem = self.problem
        if problem.end not in (ANY, last):
            return False
        return not problem.closed or (
            length >= shortest_cycle(problem.graph.leaper) and first in self._neighbours[last]
        )

    def _offer(self, squares: Sequence[int]) -> None:
        if len(squares) > self._length:
            self.route, self._length = array("i", squares).tobytes(), len(squares)

    def _count_node(self) -> None:
        meter = self.meter
        if meter.nodes >= meter.max_nodes or not meter.nodes % PYTHON_POLL_NODES:
            meter.checkpoint(meter.nodes, meter.backtracks)
        meter.nodes += 1
