"""Checks each kind of refutation from its witness, with no code from the package."""

from itertools import pairwise

import numpy as np
import pytest
from brute import neighbours_of
from judge import moves_of

UNWITNESSED = ("exhausted", "rectangle")  # these rest on a search or a theorem


class Remainder:
    """What is left after the prefix: a graph, its given ends, and how many ends are free."""

    def __init__(self, mask, leaper=(1, 2), closed=False, start=None, end=None, prefix=()):
        prefix = [tuple(square) for square in prefix or ([start] if start else [])]
        end = end and tuple(end)
        played, ends = {*prefix[:-1]}, [*prefix[-1:], *([end] if end else [])]
        if closed and (not prefix or (len(prefix) == 1 and not end)):
            played, ends = [], []
        elif closed and not end:
            played, ends = {*prefix[1:-1]}, [prefix[-1], prefix[0]]
        # Played squares are out of bounds, but do not block a lame piece.
        self.onward = {
            square: [later for later in around if later not in played]
            for square, around in neighbours_of(mask, leaper).items()
            if square not in played
        }
        self.backward = {square: [] for square in self.onward}
        for square, around in self.onward.items():
            for later in around:
                self.backward[later].append(square)
        self.graph = {s: sorted({*self.onward[s], *self.backward[s]}) for s in self.onward}
        self.ends, self.closed = ends, not ends and closed
        self.first = ends[0] if ends and prefix else None
        self.last = ends[-1] if len(ends) > bool(prefix) else None
        self.free_ends = 0 if closed else 2 - len(ends)

    def demand(self, square):
        return 1 if square in self.ends else 2

    def pieces(self, without=()):
        unseen = set(self.graph) - set(without)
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

    def cuts_refute(self, cuts):
        """A piece that hangs from one square must hold an end."""
        pieces = list(self.pieces(without=cuts))
        endless = sum(
            not any(end in piece for end in self.ends)
            and len({near for square in piece for near in self.graph[square]} - set(piece)) <= 1
            for piece in pieces
        )
        return len(pieces) >= 2 and endless > self.free_ends

    def one_way_shortage(self, squares, way):
        """How many of the squares can get no move out, or no move in, unless they are an end."""
        ways, exempt, barred = self.onward, self.last, self.first
        if way == "in":
            ways, exempt, barred = self.backward, self.first, self.last
        supply = {near for square in squares for near in ways[square]} - {barred}
        may_be_end = not self.closed and exempt is None and set(squares) != {barred}
        return len(set(squares) - {exempt}) - len(supply) - may_be_end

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

    def most_one_way_moves_leaving(self, *sets):
        """A bound on the moves that leave or enter the sets, by a linear programme.

        Each square has one move in and one out, and no move is made both ways. An open tour is
        closed through a square outside the board.
        """
        region = {square: at for at, squares in enumerate(sets) for square in squares}
        moves = [(a, b) for a in self.onward for b in self.onward[a]]
        between = [-float(region.get(a) != region.get(b)) for a, b in moves]
        if not self.closed:
            moves += [("outside", s) for s in self.graph if self.first in (s, None)]
            moves += [(s, "outside") for s in self.graph if self.last in (s, None)]
        row = {s: at for at, s in enumerate([*self.graph, *["outside"] * (not self.closed)])}
        linprog = pytest.importorskip("scipy.optimize").linprog
        lil_array = pytest.importorskip("scipy.sparse").lil_array
        ways, pairs = lil_array((2 * len(row), len(moves))), lil_array((len(moves), len(moves)))
        first_column = {}
        for column, (a, b) in enumerate(moves):
            ways[2 * row[a], column] = ways[2 * row[b] + 1, column] = 1
            pairs[first_column.setdefault(frozenset((a, b)), column), column] = 1
        costs = between + [0] * (len(moves) - len(between))
        best = linprog(costs, pairs.tocsr(), [1] * len(moves), ways.tocsr(), [1] * 2 * len(row))
        return round(-best.fun, 6) if best.status == 0 else 0


def has_two_colours(leaper):
    """Whether no three moves make a loop, which is all that "too-small" relies on."""
    moves = moves_of(leaper)
    return not any((-a[0] - b[0], -a[1] - b[1]) in moves for a in moves for b in moves)


def assert_witness(error, mask, **question):
    """Fail unless the error's witness proves that the question has no tour."""
    squares, reason = [tuple(square) for square in error.squares], error.reason
    rest = Remainder(mask, **question)
    part = 0 < len(set(squares)) < len(rest.graph)
    is_directed = "needs a move in" in str(error)
    most_leaving = rest.most_one_way_moves_leaving if is_directed else rest.most_moves_leaving
    if reason == "too-small":
        assert question["closed"]
        assert np.sum(mask) < 3 + has_two_colours(question.get("leaper", (1, 2)))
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
    elif reason == "one-way":
        assert any(
            all(not ways[square] and square != given for square in squares)
            and len(set(squares)) > (not rest.closed and given is None)
            for ways, given in ((rest.backward, rest.first), (rest.onward, rest.last))
        )
    elif reason == "cut":
        assert rest.cuts_refute(squares)
    elif reason == "too-few-neighbours":
        if is_directed:
            assert rest.one_way_shortage(squares, "out" if "come next" in str(error) else "in") > 0
        else:
            assert rest.shortage(squares) > 0
    elif reason in ("short-cycle", "sealed"):
        assert part
        assert most_leaving(squares) == 0
    elif reason == "regions":
        # Each is in reading order, and begins before the last one ended. The rest is one more.
        firsts = [at for at in range(1, len(squares)) if squares[at] < squares[at - 1]]
        regions = [squares[a:b] for a, b in pairwise([0, *firsts, len(squares)])]
        assert part
        assert f"into {len(regions) + 1:,} regions" in str(error)
        assert most_leaving(*regions) < len(regions)
    else:
        assert reason in UNWITNESSED


def assert_ends_clash(mask, squares, rest, leaper=(1, 2), closed=False, start=None, **question):
    prefix = [tuple(square) for square in question.get("prefix") or [start]]
    end = tuple(question["end"])
    used_early = end in prefix[:-1] or (end == prefix[-1] and len(prefix) < np.sum(mask))
    if not used_early and (not closed or prefix[0] in neighbours_of(mask, leaper)[end]):
        # A trap of a narrow strip: a square with too many forced moves, or a forced short route.
        assert rest.most_moves_leaving(squares) == 0
