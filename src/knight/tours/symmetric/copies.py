"""A symmetric tour as copies of one route over a half or a quarter of the board.

The region holds exactly one square of each set of images. "cover" finds a route through it, with
ends at which the copies can be joined:

* If the symmetry shifts the tour, a move leads from the route's end to an image of its start.
* If it reverses the tour, the route ends where the tour meets its own image: on a square that is
  its own image, or before a move that is. In a closed tour the route starts at such a place too.

Any square of the region can be exchanged for an image. That serves to balance the colours, to
bring required moves inside, and to mend a region that has no route. An attempt may still fail,
which proves nothing; the next one cuts the board in another direction.

For a seeded tour, kernels/tours/seams.pyx then hides the cut.
"""

from __future__ import annotations

from array import array
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count
from typing import TypeVar

from knight.board import board_of
from knight.errors import Proof
from knight.graph import Edge, edge
from knight.pure.chance import random_bits
from knight.runtime.backend import core
from knight.tours import cover
from knight.tours.blocks.regions import half
from knight.tours.problem import ANY, Problem
from knight.tours.proofs.quick import refute
from knight.tours.proofs.symmetry import central_moves, fixed_squares
from knight.tours.symmetric.question import Question, numberings

Item = TypeVar("Item")

_SLOPES = range(-50, 51)
_TRIES = 4, 8, 32  # for one cut: some boards want many cuts, and others many repairs
_MOST_WITNESSES = 1000
_MOST_CENTRAL_MOVES = 1000
_EFFORT_PER_SQUARE = 300  # of "cover": several times what an easy region needs


class _Region:
    """One square of each set of images, as `cells`. Pinned squares may no longer be exchanged."""

    def __init__(self, question: Question, direction: tuple[int, int]) -> None:
        self._maps, self._graph, self._direction = question.maps, question.problem.graph, direction
        self.cells, self.surplus, self.crossings = question.images.region(
            *direction, *self._graph.colouring()
        )
        self.required: set[Edge] = set()
        self._pinned: set[int] = set()  # with their images

    def images(self, square: int) -> list[int]:
        return [square, *(image(square) for image in self._maps)]

    def inside(self, square: int) -> int:
        """Return the image of the square that is in the region."""
        return next(filter(self.cells.__getitem__, self.images(square)))

    def gain(self, square: int) -> int:
        """Return what bringing the square in adds to the surplus of colour 0."""
        return 2 * (self._graph.colour(self.inside(square)) - self._graph.colour(square))

    def bring_in(self, square: int) -> bool:
        """Put the square in place of its image. Return False if that image is pinned."""
        if square in self._pinned:
            return False
        self.surplus += self.gain(square)
        self.cells[self.inside(square)] = 0
        self.cells[square] = 1
        return True

    def pin(self, square: int) -> bool:
        """Bring the square in for good."""
        is_in = self.bring_in(square)
        self._pinned.update(self.images(square))
        return is_in

    def pin_stretch(self, first: int, joined: dict[int, list[int]]) -> None:
        """Bring in the square, and all that required moves join to it."""
        stretch = [first] if self.pin(first) else []
        for square in stretch:
            for other in filter(self.pin, joined[square]):
                self.required.add(edge(square, other))
                stretch.append(other)

    def become_scattered_half(self, member: int) -> None:
        """On four lines a knight must tour one scattered half first: see blocks/regions.py."""
        graph = self._graph
        squares = (divmod(square, graph.cols) for square in range(graph.area))
        halves = [half((row, col) if graph.rows == 4 else (col, row)) for row, col in squares]
        for square, number in enumerate(halves):
            if number == halves[member]:
                self.bring_in(square)
        self.crossings = []

    def lead_back(self, tip: int) -> None:
        """If the tip of a stretch lies far outside the region, require moves that lead it back."""
        graph, (down, right) = self._graph, self._direction
        while onward := [other for other in graph.neighbours(tip) if other not in self._pinned]:
            if any(map(self.cells.__getitem__, onward)):
                return
            step = max(onward, key=lambda at: at // graph.cols * down + at % graph.cols * right)
            self.pin(step)
            self.required.add(edge(tip, step))
            tip = step


class Copier:
    """Attempts at a tour that has one symmetry and its powers."""

    def __init__(self, question: Question) -> None:
        self._question, self._problem = question, question.problem
        self._draws = (random_bits(self._problem.seed or 0, n) for n in count())
        graph, symmetry = self._problem.graph, question.symmetries[0]
        self._joined: dict[int, list[int]] = defaultdict(list)
        for first, second in self._problem.required:
            self._joined[first].append(second)
            self._joined[second].append(first)
        # The places at which a reversed tour can meet its image, as pairs of squares.
        central = central_moves(graph, symmetry, _MOST_CENTRAL_MOVES)
        self._pivots = [(square, square) for square in fixed_squares(graph, symmetry)]
        self._pivots += [
            move for move in self._problem.required if question.maps[0](move[0]) == move[1]
        ]
        self._optional = [move for move in central if move not in self._pivots]
        self._unmatched: dict[bool, list[Edge]] = {}

    def attempts(self) -> Iterator[bytes | None]:
        """Yield the result of one attempt after another: without end, if there is any to make."""
        graph, needed = self._problem.graph, 1 + self._problem.closed
        kinds = [False] * (self._question.can_shift() and not self._pivots)
        if len(self._question.maps) == 1 and len(self._pivots + self._optional) >= needed:
            kinds.append(True)
        if not (kinds and self._question.is_cyclic):
            return
        # The first cut is a straight one: across the longer side, or round a corner's quarter.
        direction = (1, 0) if graph.rows >= graph.cols else (0, 1)
        if len(self._question.maps) > 1:
            direction = 1, 1
        for number in count():
            self._problem.meter.poll()
            if number or self._problem.seed is not None:
                direction = self._pick(_SLOPES) * graph.rows, self._pick(_SLOPES) * graph.cols
            yield self._attempt(direction, self._pick(kinds), number)

    def _pick(self, items: Sequence[Item]) -> Item:
        return items[next(self._draws) % len(items)]

    def _attempt(self, direction: tuple[int, int], reverses: bool, number: int) -> bytes | None:
        question, problem = self._question, self._problem
        region = _Region(question, direction)
        if problem.prefix and not problem.closed and not region.cells[problem.start]:
            region = _Region(question, question.symmetries[0].move(direction))
        joints = self._pin_pivots(region) if reverses else self._pin_crossing(region)
        if joints is None:
            return None
        start, end, closing = joints
        for tip in [at for at in (start, end, *self._joined) if at != ANY and region.cells[at]]:
            if len(self._joined[tip]) + (tip in (start, end)) < 2:
                region.lead_back(tip)
        if not question.with_images(region.required | closing).issuperset(problem.required):
            return None
        for _ in range(self._pick(_TRIES)):
            self._balance(region, start, end)
            route = self._route(region, start, end, reverses, number)
            if not (isinstance(route, Proof) and self._repair(region, route.indices)):
                break
        if not isinstance(route, bytes):
            return None
        tour = self._reversed_copy(route) if reverses else self._shifted_copies(route, closing)
        squares, length = memoryview(tour).cast("i"), len(route) // 4
        joins = range(0 if problem.closed else length, len(squares), length)
        if not all(problem.graph.is_move(squares[at - 1], squares[at]) for at in joins):
            return None  # a one-way move runs the wrong way
        if problem.seed is not None:
            kept = [square for move in problem.required for square in move]
            hider = core.SeamHider(
                question.images, squares, problem.closed, kept, next(self._draws)
            )
            tour = hider.hide([square for square, _ in region.crossings]) or b""
        return next(numberings(problem, tour), None) if tour else None

    def _pin_stretches(self, region: _Region, *firsts: int) -> None:
        for square in (*firsts, *filter(region.cells.__getitem__, list(self._joined))):
            region.pin_stretch(square, self._joined)

    def _pin_crossing(self, region: _Region) -> tuple[int, int, set[Edge]] | None:
        """Choose the move from the route's end to the start of the next copy."""
        self._pin_stretches(region)
        if not region.crossings:
            return None
        end, beyond = self._pick(region.crossings)
        start, images = region.inside(beyond), region.images(region.inside(beyond))
        if not region.cells[end] or start == end or beyond not in images[1::2]:
            return None
        region.pin(start)
        region.pin(end)
        return start, end, {edge(end, beyond)}

    def _pin_pivots(self, region: _Region) -> tuple[int, int, set[Edge]] | None:
        """Choose where the route meets its reversed image."""
        problem, graph = self._problem, self._problem.graph
        pivots = list(self._pivots)
        while len(pivots) < 1 + problem.closed:
            if (move := self._pick(self._optional)) not in pivots:
                pivots.append(move)
        if len(pivots) > 1 + problem.closed:
            return None
        if self._pick([False, True]):
            pivots.reverse()
        ends = []
        for pivot, leaves in zip(pivots, (True, False), strict=False):
            ways = [pivot, pivot[::-1]]
            ways = [way for way in ways if graph.is_move(*way)] or ways
            ends.append(max((way[not leaves] for way in ways), key=region.cells.__getitem__))
        end, start = ends if problem.closed else (ends[0], problem.start)
        # The colours of the route's ends must suit its length. An image may have the other colour.
        has_colours = start != ANY and graph.reversible and graph.traits.colouring
        if has_colours and (graph.colour(start) == graph.colour(end)) != region.surplus % 2:
            end = self._question.maps[0](end)
        if graph.is_rectangle and 4 in graph.shape:
            region.become_scattered_half(end if start == ANY else start)
            end = region.inside(end)
        self._pin_stretches(region, *(at for at in (start, end) if at != ANY))
        start, end = (at if at == ANY else region.inside(at) for at in (start, end))
        return None if start == end else (start, end, set(pivots))

    def _balance(self, region: _Region, start: int, end: int) -> None:
        """Exchange squares along the cut until the colours allow a route between the ends."""
        graph = self._problem.graph
        signs = [1 - 2 * graph.colour(at) for at in (start, end) if at != ANY]
        wanted = sum(signs) // 2 if len(signs) == 2 else signs[0] * (region.surplus % 2)
        for _ in region.crossings if graph.traits.colouring else ():
            if region.surplus == wanted:
                return
            square = self._pick(self._pick(region.crossings))
            if region.gain(square) * (wanted - region.surplus) > 0:
                region.bring_in(square)

    def _repair(self, region: _Region, witness: Sequence[int]) -> bool:
        """Change the region where a proof shows that it has no route. Return whether it could."""
        neighbours = self._problem.graph.neighbours
        outside = [
            (square, other)
            for square in witness[:_MOST_WITNESSES]
            for other in neighbours(square)
            if not region.cells[other]
        ]
        if outside:  # Either give a square one more neighbour, or replace it by an image.
            square, other = self._pick(outside)
            region.bring_in(self._pick([other, self._pick(region.images(square)[1:])]))
        return bool(outside)

    def _route(
        self, region: _Region, start: int, end: int, reverses: bool, number: int
    ) -> bytes | Proof | None:
        whole, graph = self._problem, self._problem.graph
        if not graph.reversible and reverses not in self._unmatched:
            self._unmatched[reverses] = self._question.images.unmatched_moves(reverses)
        board = board_of(graph.shape, bytes(region.cells))
        part = graph.within(board, self._unmatched.get(reverses, ()))
        given: dict[str, object] = {"require": tuple(sorted(region.required))}
        if number or whole.seed is not None:
            given["seed"] = next(self._draws)
        prefix = [] if start == ANY else [start]
        problem = Problem(board, part, whole.method, whole.meter, prefix, end, False, given)
        effort = _EFFORT_PER_SQUARE * (board.size + 100) * (1 + number // 16)
        return refute(problem) or next(cover.turns(problem, effort))

    def _shifted_copies(self, route: bytes, crossing: set[Edge]) -> bytes:
        squares = memoryview(route).cast("i")
        powers = range(len(self._question.maps))
        if edge(squares[-1], self._question.maps[0](squares[0])) not in crossing:
            powers = powers[::-1]
        return b"".join([route, *(self._question.images.of_route(squares, at) for at in powers)])

    def _reversed_copy(self, route: bytes) -> bytes:
        squares = memoryview(route).cast("i")
        back = array("i", self._question.images.of_route(squares, 0))[::-1]
        # A square that is its own image is in the route already.
        return route + back[back[0] == squares[-1] : len(back) - (back[-1] == squares[0])].tobytes()
