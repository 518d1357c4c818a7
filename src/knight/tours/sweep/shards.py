"""Splitting a count into shards that share nothing and each need less memory.

After any step, a frontier square has 0, 1 or 2 edges. A quota fixes which. Every tour meets just
one of the three quotas, so the counts of the three shards add up. Near that step the shards have no
state in common, but further off they repeat each other's work. So a count is split only at the step
where it ran out of memory, and only as often as necessary.
"""

from __future__ import annotations

from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from knight.board import Board
from knight.graph import Edge, MoveGraph
from knight.leaper import Leaper
from knight.tours.problem import Problem
from knight.tours.sweep.order import Order, beam_width, freedom, refined
from knight.tours.sweep.symmetry import EndWeights, Fold, best_fold, end_weights

_FADING = 0.8  # how much less a quota helps with each step from the one that overflowed
_LEAD = 1  # states are still growing where they overflow, so aim this many steps further


class Quota(NamedTuple):
    """A rule: after `steps` steps, the frontier square `square` has exactly `edges` edges."""

    square: int
    steps: int
    edges: int


class Shard(NamedTuple):
    """A part of a count, in a form that pickles. A shard with no quotas is the whole count."""

    board: Board
    leaper: Leaper
    walls: Board | None
    forbidden: frozenset[Edge]
    required: tuple[Edge, ...]
    ends: EndWeights
    order: Order
    fold: Fold | None
    limit: int | None
    quotas: tuple[Quota, ...] = ()
    paired: bool = True
    """If false, states have no pairing. Then the sweep also counts sets of several loops."""

    @classmethod
    def whole(cls, problem: Problem, order: Order, limit: int | None) -> Shard:
        """Return the whole count as one shard. A long sweep gets a refined order first."""
        if width := beam_width(problem, order):
            fold = best_fold(problem, order)
            order = refined(problem, order, width, kept=fold.steps if fold else 0)
        graph, ends = problem.graph, end_weights(problem, order.squares)
        limit = limit and limit * ends.copies
        moves = graph.leaper, graph.walls, graph.forbidden, problem.required
        return cls(graph.board, *moves, ends, order, best_fold(problem, order), limit)

    def graph(self) -> MoveGraph:
        unrestricted = MoveGraph(self.walls or Board(*self.board.shape), self.leaper)
        return unrestricted.within(self.board, self.forbidden)

    def split(self, step: int) -> list[Shard]:
        """Split into shards that have fewer states around `step`. Return [] if none would."""
        neighbours = self.graph().neighbours
        step_of = {square: at for at, square in enumerate(self.order.squares)}
        fixed = {quota[:2] for quota in self.quotas}
        best, quotas = 0.0, []
        for square in self.order.squares[step:]:
            own = step_of[square]
            touches = sorted(at for other in neighbours(square) if (at := step_of[other]) < own)
            if not touches or touches[0] >= step:
                continue  # not on the frontier
            for behind, (first, last) in enumerate(pairwise([*touches, own]), 1):
                relief = sum(_FADING ** abs(at - step - _LEAD) for at in range(first, last))
                relief *= freedom(behind, len(neighbours(square)))
                if relief > best and (square, first + 1) not in fixed:
                    best = relief
                    quotas = [
                        Quota(square, first + 1, edges) for edges in (1, 2, 0) if edges <= behind
                    ]
        return [self._replace(quotas=(*self.quotas, quota)) for quota in quotas]


class Forecast:
    """Estimates how many more shards will be tried.

    It supposes that shards with equally many quotas are equally likely to be split again.
    """

    def __init__(self, shards: list[Shard]) -> None:
        self._waiting = Counter(len(shard.quotas) for shard in shards)
        self._tried: Counter[int] = Counter()
        self._pieces: Counter[int] = Counter()

    def record(self, shard: Shard, pieces: int) -> None:
        """Record that a shard was split into `pieces` shards, or, if that is 0, was counted."""
        depth = len(shard.quotas)
        self._tried[depth] += 1
        self._pieces[depth] += pieces
        self._waiting[depth] -= 1
        self._waiting[depth + 1] += pieces

    def tried(self) -> int:
        return self._tried.total()

    def to_try(self) -> float:
        total = level = 0.0
        for depth in range(max(self._waiting) + 1):
            level += self._waiting[depth]
            total += level
            level *= self._pieces[depth] / (self._tried[depth] or 1)
        return total
