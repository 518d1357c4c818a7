"""Runs the kernel, which knows only open tours over squares numbered from 0 without gaps."""

from collections.abc import Collection, Iterable
from itertools import product

from knight.board import free_indices, label
from knight.graph import MoveGraph
from knight.runtime.backend import core
from knight.runtime.errors import TooLargeError
from knight.runtime.messages import show_count
from knight.runtime.meter import NO_LIMIT
from knight.tours.problem import ANY, Problem

MAX_SQUARES = 1024

Clue = tuple[int, int]  # a step, from 0, and the index of its square


def given_clues(problem: Problem) -> list[Clue]:
    """In order. The start, the prefix and the end are just more clues, and may contradict them."""
    last = [] if problem.end == ANY else [(problem.board.size - 1, problem.end)]
    return sorted({*problem.clues.items(), *enumerate(problem.prefix), *last})


def is_four_wide(graph: MoveGraph) -> bool:
    return graph.is_rectangle and 4 in graph.shape


def breaks_four_wide_rule(graph: MoveGraph, step: int, square: int) -> bool:
    """The knight's first half has its even steps, from 0, on the two outer lines; the second, odd.

    Those lines hold half of the squares, and no move joins two of them. So a tour alternates
    between outer and inner, but for at most one move between inner squares. On each side of that
    move the outer squares have one colour, and half of them have each: it is the middle move.
    The search is blind to this, and would take exponential time over it.
    """
    is_outer = divmod(square, graph.cols)[graph.rows != 4] in (0, 3)
    return is_outer != (step % 2 == (2 * step >= graph.size))


class ClueSolver:
    """A problem's board, piece and required moves. Each `begin` starts a search with new clues."""

    def __init__(self, problem: Problem) -> None:
        board, graph = problem.board, problem.graph
        if board.size > MAX_SQUARES:
            raise TooLargeError(
                f"the {label(board)} board has {show_count(board.size)} free squares, "
                f"and 'clues', the search that this needs, takes at most {MAX_SQUARES:,}"
            )
        self.squares = list(free_indices(board))
        self._problem, self._meter, self._size = problem, problem.meter, board.size
        number = self._number = {square: at for at, square in enumerate(self.squares)}
        self._moves = [(number[a], number[b]) for a in number for b in graph.neighbours(a)]
        self._required = [(number[a], number[b]) for a, b in problem.required]
        self._search = core.ClueSearch(self.squares, self._moves, problem.seed or 0, problem.meter)
        self._turn = 0
        every = product(range(board.size), self.squares) if is_four_wide(graph) else ()
        self._bans = self._pairs(clue for clue in every if breaks_four_wide_rule(graph, *clue))

    def begin(
        self, clues: Collection[Clue], bans: Iterable[Clue] = (), guide: Iterable[Clue] = ()
    ) -> None:
        """Search for the tours with all of `clues` and none of `bans`; first those like `guide`.

        A closed tour is turned until one of the clues is its step 0. It is then an open tour that
        ends next to that square, its home.
        """
        if not self._problem.closed:
            pairs = self._pairs(clues), self._bans + self._pairs(bans), self._pairs(guide)
            return self._search.begin(*pairs, self._required)
        clues = clues or [(0, self.squares[0])]
        self._turn, square = min(clues)
        home, last = self._number[square], self._size - 1
        ends = {source for source, target in self._moves if target == home}
        banned = [(last, other) for other in range(self._size) if other not in ends]
        # A required move at home is the first move or the closing one.
        beside = [a if b == home else b for a, b in self._required if home in (a, b)]
        banned += [(step, other) for other in beside for step in range(2, last)]
        required = [move for move in self._required if home not in move]
        self._search.begin(
            self._pairs(clues), banned + self._pairs(bans), self._pairs(guide), required
        )

    def _pairs(self, clues: Iterable[Clue]) -> list[tuple[int, int]]:
        return [((step - self._turn) % self._size, self._number[square]) for step, square in clues]

    @property
    def exhausted(self) -> bool:
        """Whether it is proved that no more tours will come."""
        return self._search.exhausted

    def next_tour(self) -> bytes | None:
        """As packed int32."""
        tour, cut = self._search.next_tour(), -4 * self._turn
        return tour and tour[cut:] + tour[:cut]

    def count(self, limit: int, nodes: int = NO_LIMIT) -> int:
        """The tours still to come, up to `limit`, as far as so many more nodes show them."""
        return self._search.count(min(limit, NO_LIMIT), min(self._meter.nodes + nodes, NO_LIMIT))
