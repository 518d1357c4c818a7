"""The graph of a board and a piece. It says where the piece can go from each square."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Self

from knight.board import Board, cells_of, hole_count, is_free, listed_holes, neighbours_at
from knight.leaper import CHESSBOARD, KNIGHT, Colouring, Leaper, as_leaper, traits
from knight.piece import Offset, Offsets, first_step
from knight.pure import survey as pure_survey
from knight.pure.formula import Point
from knight.pure.graph import Lameness, Neighbours, either_way, neighbour_table
from knight.pure.survey import Survey
from knight.runtime.backend import core
from knight.runtime.machine import require_memory
from knight.runtime.meter import Meter

Edge = tuple[int, int]  # a move in either direction: two indices, the lower first

SMALL_AREA = 6000
_UNBOUNDED_FACTS = frozenset({"plain"})
_HOLED_FACTS = frozenset({"edges"})
_PLAIN_FACTS = _UNBOUNDED_FACTS | _HOLED_FACTS
_ANY_PIECE_BYTES = 64  # for each square: the widest Grid, and a search of it


def edge(first: int, second: int) -> Edge:
    return (first, second) if first < second else (second, first)


class Moves:
    """A piece's moves on the unbounded board, where a square is a (row, col) point.

    `facts` holds the `algorithms.FACTS` that are true. MoveGraph adds a board with edges.
    """

    board: Board | None = None
    shape: Point | None = None
    small = False
    plain = True  # no square is blocked
    walls: Board | None = None
    """The board whose holes block a lame piece. It is None if nothing can block the piece."""
    first_steps: Offsets = ()
    """If there are walls: for each move, the offset of the square that must be free."""

    def __init__(self, leaper: Leaper, moves: Offsets | None = None) -> None:
        self.leaper = leaper
        self.traits = piece = traits(leaper)
        self.moves = moves or piece.moves
        self.legs, self.reversible = piece.legs, piece.reversible
        self.facts = piece.facts | _UNBOUNDED_FACTS

    def has(self, row: int, col: int) -> bool:
        """Whether (row, col) is a free square."""
        return True

    def unblocked(self, square: Point) -> Iterable[tuple[int, Offset]]:
        """The numbered moves whose first step from this square is free, wherever they land."""
        return enumerate(self.moves)

    def backward(self) -> Self:
        """Return the graph in which every move is reversed."""
        return self  # the unbounded board takes only ordinary leapers

    def rings(self, origin: Point) -> Iterator[dict[Point, bytes]]:
        """Yield the squares 0, 1, 2, ... moves from `origin`, each with a path to it."""
        ring, seen = {origin: b""}, {origin}
        while ring:
            yield ring
            ahead: dict[Point, bytes] = {}
            for (row, col), moves in ring.items():
                for number, (down, right) in self.unblocked((row, col)):
                    square = row + down, col + right
                    if square not in seen and self.has(*square):
                        ahead[square] = moves + bytes((number,))
                        seen.add(square)
            ring = ahead


class MoveGraph(Moves):
    """The moves on a board with edges, where a square is also an index: row * cols + col.

    Each table is built when it is first needed, and then kept. Two threads may both build a table,
    which is harmless: they get the same values.
    """

    board: Board
    shape: Point
    forbidden: frozenset[Edge] = frozenset()
    _steps: tuple[int, ...] | None = None
    _grid: core.Grid | None = None
    _table: Neighbours | None = None
    _links: Neighbours | None = None
    _survey: Survey | None = None
    _surplus: int | None = None

    def __init__(
        self, board: Board, leaper: Leaper, moves: Offsets | None = None, walls: Board | None = None
    ) -> None:
        super().__init__(leaper, moves)
        self.board, self.size = board, board.size
        self.rows, self.cols = self.shape = board.rows, board.cols
        self.area, self.width = self.rows * self.cols, min(self.shape)
        self.small, self.plain = self.area < SMALL_AREA, self.size == self.area
        self.facts = self.traits.facts | (_PLAIN_FACTS if self.plain else _HOLED_FACTS)
        if self.traits.lame and hole_count(walls or board):
            self._block_by(walls or board)
        self.is_rectangle = self.plain and self.legs is KNIGHT  # the theorems apply to these
        self._neighbours: dict[int, tuple[int, ...]] = {}

    def _block_by(self, walls: Board) -> None:
        """A lame piece among holes is no ordinary leaper, and may be unable to undo a move."""
        self.walls, self.first_steps = walls, tuple(map(first_step, self.moves))
        self.legs, self.facts = None, self.facts - {"knight", "leaper"}
        if not self.traits.retraces:
            self.reversible, self.facts = False, self.facts - {"reversible"}

    @property
    def steps(self) -> tuple[int, ...]:
        """What each move adds to an index. It is 0 for a move that is too long for the board."""
        if self._steps is None:
            rows, cols = self.shape
            steps = [
                down * cols + right if -rows < down < rows and -cols < right < cols else 0
                for down, right in self.moves
            ]
            self._steps = tuple(steps)
        return self._steps

    def within(
        self, board: Board, forbidden: Iterable[Edge] = (), moves: Offsets = ()
    ) -> MoveGraph:
        """Return this graph, cut down to the squares of `board` and without the forbidden moves.

        The squares that are left out do not block a lame piece. `moves` gives a new order of moves.
        """
        graph = MoveGraph(board, self.leaper, moves or self.moves, self.walls or Board(*self.shape))
        graph.forbidden = self.forbidden.union(forbidden)
        return graph

    def backward(self) -> MoveGraph:
        if self.reversible:
            return self
        graph = self.within(self.board)
        graph.moves = tuple((-down, -right) for down, right in self.moves)
        graph.first_steps = tuple(
            (first[0] - down, first[1] - right)
            for first, (down, right) in zip(self.first_steps, self.moves, strict=False)
        )
        return graph

    def has(self, row: int, col: int) -> bool:
        inside = 0 <= row < self.rows and 0 <= col < self.cols
        return inside and (self.plain or is_free(self.board, row * self.cols + col))

    def unblocked(self, square: Point) -> Iterable[tuple[int, Offset]]:
        if (walls := self.walls) is None:
            return enumerate(self.moves)
        index, steps = self.index(square), enumerate(self.first_steps)
        return [(at, self.moves[at]) for at, step in steps if neighbours_at(walls, index, [step])]

    def index(self, square: Point) -> int:
        return square[0] * self.cols + square[1]

    def neighbours(self, index: int) -> tuple[int, ...]:
        """The squares that are one move from this square."""
        if (around := self._neighbours.get(index)) is None:
            moves = (move for _, move in self.unblocked(divmod(index, self.cols)))
            landings = neighbours_at(self.board, index, moves)
            around = self._neighbours[index] = tuple(self._allowed(index, landings))
        return around

    def _allowed(self, index: int, others: list[int]) -> list[int]:
        if not self.forbidden:
            return others
        return [other for other in others if edge(index, other) not in self.forbidden]

    def is_move(self, first: int, second: int) -> bool:
        """Whether one move leads from the first free square to the second."""
        if self.walls is not None or self.forbidden:
            return second in self.neighbours(first)
        (row, col), (other_row, other_col) = divmod(first, self.cols), divmod(second, self.cols)
        return (other_row - row, other_col - col) in self.moves

    # The methods about colour need the fact "two colours".

    def colour(self, index: int) -> int:
        row, col = divmod(index, self.cols)
        return (row + col) % 2 if self.legs is KNIGHT else self.colouring().of(row, col)

    def colouring(self) -> Colouring:
        """The piece's colouring. A huge scale is lowered to fit a kernel, changing no colour."""
        colouring, most = self.traits.colouring or CHESSBOARD, self.rows + self.cols
        return colouring if colouring.scale <= most else colouring._replace(scale=most)

    def listed_surplus(self) -> int | None:
        """Work out `Survey.surplus` from a list of holes. None if the board has a mask instead."""
        if self._surplus is None and (holes := listed_holes(self.board)) is not None:
            self._surplus = self.area % 2 - sum(1 - 2 * self.colour(hole) for hole in holes)
        return self._surplus

    # The methods below take time and memory for every square, so call `require_room` first.

    def cells(self) -> bytes | None:
        """For kernels: a byte per square that is 1 where free, or None if all are."""
        return None if self.plain else cells_of(self.board)

    def lameness(self) -> Lameness:
        return None if self.walls is None else (cells_of(self.walls), self.first_steps)

    def grid(self, meter: Meter) -> core.Grid:
        """The kernels' table of moves."""
        if self._grid is None:
            if self.legs is None:
                require_memory(_ANY_PIECE_BYTES * self.area, "the table of this piece's moves")
            piece = self.moves, self.lameness(), self.reversible, self.forbidden
            self._grid = core.Grid(self.rows, self.cols, self.cells(), *piece, meter)
        return self._grid

    def table(self, meter: Meter) -> Neighbours:
        """The Python algorithms' table of moves."""
        if self._table is None:
            piece = self.moves, self.lameness()
            table = neighbour_table(*self.shape, cells_of(self.board), *piece, meter)
            for index in {index for move in self.forbidden for index in move}:
                table[index] = self._allowed(index, table[index])
            self._table = table
        return self._table

    def links(self, meter: Meter) -> Neighbours:
        """The table of moves in either direction. For a reversible piece it is `table` itself."""
        if self._links is None:
            table = self.table(meter)
            self._links = table if self.reversible else either_way(table, meter)
        return self._links

    def survey(self, compiled: bool, meter: Meter) -> Survey:
        if self._survey is not None:
            return self._survey
        if self.is_rectangle and self.width > 2 and self.area > 9 and not self.forbidden:
            self._survey = Survey(self.area % 2, -1, [], [], [], [])  # connected, with no dead end
        elif compiled:
            self._survey = Survey(*core.survey(self.grid(meter), *self.colouring(), meter))
        else:
            tables, cells = (self.table(meter), self.links(meter)), cells_of(self.board)
            self._survey = pure_survey.survey(*tables, cells, self.cols, self.colouring(), meter)
        return self._survey


def graph_for(board: Board, leaper: object, moves: Offsets | None = None) -> MoveGraph:
    """Return the graph of a board and a user's `leaper` argument. `moves` puts the moves in order.

    The graphs of small boards are cached, because building their tables takes longer than a search.
    """
    make = _cached_graph if board.rows * board.cols < SMALL_AREA else MoveGraph
    return make(board, as_leaper(leaper), moves)


_cached_graph = lru_cache(maxsize=32)(MoveGraph)
