"""Checks each kind of refutation from its witness, with no code from the package."""

from itertools import pairwise

import numpy as np
import pytest
from brute import neighbours_of
from judge import is_move

UNWITNESSED = ("exhausted", "rectangle")  # these rest on a search or a theorem


class Remainder:
    """What is left after the prefix: a graph, its given ends, and how many ends are free."""

    def __init__(self, mask, leaper=(1, 2), closed=False, start=None, end=None, prefix=()):
        prefix = [tuple(square) for square in prefix or ([start] if start else [])]
        end = end and tuple(end)
        played, ends = prefix[:-1], [*prefix[-1:], *([end] if end else [])]
        if closed and (not prefix or (len(prefix) == 1 and not end)):
            played, ends = [], []
        elif closed and not end:
            played, ends = prefix[1:-1], [prefix[-1], prefix[0]]
        mask = mask.copy()
        for square in played:
            mask[square] = False
        self.graph = neighbours_of(mask, leaper)
        self.ends = ends
        self.free_ends = 0 if closed else 2 - len(ends)

    def demand(self, square):
        return 1 if square in self.ends else 2

    def pieces(self, without=None):
        unseen = set(self.graph) - {without}
        while unseen:
            piece = {unseen.pop(): 0}
            for square in (queue := list(piece)):
                for neighbour in unseen.intersection(self.graph[square]):
                    unseen.remove(neighbour)
                    piece[neighbour] = 1 - piece[square]
                    queue.append(neighbour)
            yield piece

    def colours_allow(self):
        pieces = list(self.pieces())
        excess = sum(self.demand(s) * (1 - 2 * colour) for s, colour in pieces[0].items())
        return len(pieces) == 1 and abs(excess) <= self.free_ends

    def cut_refutes(self, square):
        pieces = list(self.pieces(without=square))
        endless = sum(not any(end in piece for end in self.ends) for piece in pieces)
        return len(pieces) >= 2 and endless > self.free_ends

    def shortage(self, squares):
        inside = set(squares)
        around = {neighbour for square in inside for neighbour in self.graph[square]}
        assert not around & inside
        supply = sum(min(self.demand(s), len(inside.intersection(self.graph[s]))) for s in around)
        return sum(map(self.demand, inside)) - self.free_ends_among(inside) - supply

    def free_ends_among(self, squares):
        """The most free ends that these squares, all of one colour, can hold."""
        (colours, *others) = self.pieces()
        if others:
            return 0  # a board in pieces has no tour, and so no ends
        ours = colours[next(iter(squares))]
        excess = sum(self.demand(s) * (1 if c == ours else -1) for s, c in colours.items())
        return min((self.free_ends + excess) // 2, len(squares))

    def most_moves_leaving(self, *sets):
        """The most edges that leave the sets in any cover: a bipartite LP, so it is exact."""
        region = {square: at for at, squares in enumerate(sets) for square in squares}
        row = {square: at for at, square in enumerate(self.graph)}
        edges = [(a, b) for a in self.graph for b in self.graph[a] if a < b]
        ends = [square for square in self.graph if square not in self.ends]
        linprog = pytest.importorskip("scipy.optimize").linprog
        incidence = pytest.importorskip("scipy.sparse").lil_array(
            (len(row) + 1, len(edges) + len(ends))
        )
        for column, (a, b) in enumerate(edges):
            incidence[row[a], column] = incidence[row[b], column] = 1
        for column, square in enumerate(ends, len(edges)):
            incidence[row[square], column] = incidence[len(row), column] = 1
        leaving = [-float(region.get(a) != region.get(b)) for a, b in edges] + [0] * len(ends)
        demands = [*map(self.demand, self.graph), self.free_ends]
        best = linprog(leaving, A_eq=incidence.tocsr(), b_eq=demands, bounds=(0, 1))
        return round(-best.fun, 6) if best.status == 0 else 0


def assert_witness(error, mask, **question):
    """Fail unless the error's witness proves that the question has no tour."""
    squares, reason = [tuple(square) for square in error.squares], error.reason
    rest = Remainder(mask, **question)
    part = 0 < len(set(squares)) < len(rest.graph)
    if reason == "too-small":
        assert question["closed"]
        assert np.sum(mask) < 4
    elif reason == "ends":
        assert_ends_clash(mask, squares, rest, **question)
    elif reason == "colour":
        assert not rest.colours_allow()
    elif reason == "isolated":
        assert part
        assert rest.graph[squares[0]] == []
    elif reason == "unreachable":
        assert not any(set(squares) <= set(piece) for piece in rest.pieces())
    elif reason == "pieces":
        assert part
        assert all(set(rest.graph[square]) <= set(squares) for square in squares)
    elif reason == "dead-ends":
        assert len(set(squares)) > rest.free_ends
        assert all(len(rest.graph[s]) == 1 and s not in rest.ends for s in squares)
    elif reason == "cut":
        assert rest.cut_refutes(*squares)
    elif reason == "too-few-neighbours":
        assert rest.shortage(squares) > 0
    elif reason in ("short-cycle", "sealed"):
        assert part
        assert rest.most_moves_leaving(squares) == 0
    elif reason == "regions":
        # Each is in reading order, and begins before the last one ended. The rest is one more.
        firsts = [at for at in range(1, len(squares)) if squares[at] < squares[at - 1]]
        regions = [squares[a:b] for a, b in pairwise([0, *firsts, len(squares)])]
        assert part
        assert f"into {len(regions) + 1:,} regions" in str(error)
        assert rest.most_moves_leaving(*regions) < len(regions)
    else:
        assert reason in UNWITNESSED


def assert_ends_clash(mask, squares, rest, leaper=(1, 2), closed=False, start=None, **question):
    prefix = [tuple(square) for square in question.get("prefix") or [start]]
    end = tuple(question["end"])
    used_early = end in prefix[:-1] or (end == prefix[-1] and len(prefix) < np.sum(mask))
    if not used_early and (not closed or is_move(prefix[0], end, leaper)):
        # A trap of a narrow strip: a square with too many forced moves, or a forced short route.
        assert rest.most_moves_leaving(squares) == 0
