"""Putting a problem to the kernel of "clues".

The kernel knows only open tours, and numbers the free squares 0, 1, 2, ... with no gaps for holes.
"""

from collections.abc import Collection, Iterable
from itertools import product

from knight.board import free_indices
from knight.graph import MoveGraph
from knight.runtime.backend import core
from knight.runtime.errors import TooLargeError
from knight.runtime.messages import board_name, show_count
from knight.runtime.meter import NO_LIMIT
from knight.tours.problem import ANY, Problem

MAX_SQUARES = 1024

Clue = tuple[int, int]  # a step, from 0, and the index of its square


def given_clues(problem: Problem) -> list[Clue]:
    """Return the clues in order, with the start, the prefix and the end among them."""
    last = [] if problem.end == ANY else [(problem.board.size - 1, problem.end)]
    return sorted({*problem.clues.items(), *enumerate(problem.prefix), *last})


def is_four_wide(graph: MoveGraph) -> bool:
    return graph.is_rectangle and 4 in graph.shape


def breaks_four_wide_rule(graph: MoveGraph, step: int, square: int) -> bool:
    """Whether a knight on a board four squares wide can never be on this square at this step.

    The two outer lines hold half of the squares, and no move joins two outer squares. So a tour
    alternates between outer and inner squares, except for at most one move between inner squares.
    Before that move all outer squares have one colour, and after it they have the other. Half of
    the outer squares have each colour, so that move is the middle move of the tour.

    So, counting from 0, the outer squares take the even steps of the first half and the odd steps
    of the second half. Without this rule the search would take exponential time.
    """
    is_outer = divmod(square, graph.cols)[graph.rows != 4] in (0, 3)
    return is_outer != (step % 2 == (2 * step >= graph.size))


class ClueSolver:
    """A solver for one board, piece and set of required moves. `begin` gives it new clues."""

    def __init__(self, problem: Problem) -> None:
        board, graph = problem.board, problem.graph
        if board.size > MAX_SQUARES:
            raise TooLargeError(
                f"the {board_name(board)} board has {show_count(board.size)} free squares, "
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
        """Start a search for the tours that meet all `clues` and none of the `bans`.

        Tours that are like the `guide` are tried first. A closed tour is renumbered so that one of
        the clues is step 0. That clue's square is called home, and the tour must end next to it.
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

    def placed(self) -> list[Clue]:
        """Return the steps that `begin` placed without a guess, the earliest first."""
        return [((step + self._turn) % self._size, at) for step, at in self._search.placed()]

    @property
    def exhausted(self) -> bool:
        """Whether it is proved that no more tours will come."""
        return self._search.exhausted

    def next_tour(self) -> bytes | None:
        """Return the next tour as packed int32, or None if there are no more."""
        tour, cut = self._search.next_tour(), -4 * self._turn
        return tour and tour[cut:] + tour[:cut]

    def count(self, limit: int, nodes: int = NO_LIMIT) -> int:
        """Count the tours still to come. Stop at `limit` tours, or after `nodes` more nodes."""
        return self._search.count(min(limit, NO_LIMIT), min(self._meter.nodes + nodes, NO_LIMIT))
