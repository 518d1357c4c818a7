"""A board and a piece: the one answer to "where can this piece go on this board"."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

from knight.board import Board, as_board, cells_of, hole_count, is_free, listed_holes, neighbours_at
from knight.leaper import (
    KNIGHT,
    Leaper,
    Offsets,
    as_leaper,
    colour,
    colouring,
    is_move,
    offsets,
    roams_freely,
)
from knight.pure import survey as pure_survey
from knight.pure.formula import Point
from knight.pure.graph import Neighbours, neighbour_table
from knight.pure.survey import Survey
from knight.runtime.algorithms import MAX_FLOOD_LEG, PATH, Method, choose_method
from knight.runtime.backend import core
from knight.runtime.meter import Meter

Edge = tuple[int, int]  # a move in either direction: two indices, the lower first

SMALL_AREA = 6000
_MOST_KEPT = 32


def edge(first: int, second: int) -> Edge:
    return (first, second) if first < second else (second, first)


class Moves:
    """A piece's moves on a board of any size. As it stands, the unbounded one.

    Here a square is a (row, col) point. `facts` holds those of `algorithms.FACTS` that are true.
    """

    board: Board | None = None
    shape: Point | None = None
    small = False

    def __init__(self, leaper: Leaper, moves: Offsets | None = None) -> None:
        self.leaper = leaper
        self.moves = moves or offsets(leaper)
        self.roams_freely = roams_freely(leaper)
        self.plain = self.board is None or not hole_count(self.board)
        facts = {
            "knight": leaper is KNIGHT,
            "plain": self.plain,
            "edges": self.board is not None,
            "short legs": leaper[1] <= MAX_FLOOD_LEG,
            "reversible": True,
            "two colours": True,
        }
        self.facts = frozenset(filter(facts.get, facts))

    def has(self, row: int, col: int) -> bool:
        """Whether that is a free square."""
        return True

    def rings(self, origin: Point) -> Iterator[dict[Point, bytes]]:
        """The squares 0, 1, 2, ... moves from `origin`, each with the moves that lead there."""
        behind: dict[Point, bytes] = {}
        ring = {origin: b""}
        while ring:
            yield ring
            ahead: dict[Point, bytes] = {}
            for (row, col), moves in ring.items():
                for number, (down, right) in enumerate(self.moves):
                    square = row + down, col + right
                    if square not in behind and square not in ahead and self.has(*square):
                        ahead[square] = moves + bytes((number,))
            behind, ring = ring, ahead


class MoveGraph(Moves):
    """The moves on a board with edges, where a square is also an index: row * cols + col.

    What does not depend on a route's ends is worked out once, on first use. Threads may race to do
    that, but come to the same values.
    """

    board: Board
    shape: Point
    forbidden: frozenset[Edge] = frozenset()
    _grid: core.Grid | None = None
    _table: Neighbours | None = None
    _survey: Survey | None = None
    _surplus: int | None = None

    def __init__(self, board: Board, leaper: Leaper, moves: Offsets | None = None) -> None:
        self.board, self.size = board, board.size
        rows, cols = self.shape = self.rows, self.cols = board.shape
        super().__init__(leaper, moves)
        self.area = rows * cols
        self.small = self.area < SMALL_AREA
        self.is_rectangle = self.plain and leaper is KNIGHT  # to which the theorems apply
        self.width = min(rows, cols)
        # What each move adds to an index; 0 for a move too long for the board.
        self.steps = tuple(
            [
                down * cols + to if abs(down) < rows and abs(to) < cols else 0
                for down, to in self.moves
            ]
        )
        self._around: dict[int, tuple[int, ...]] = {}

    def within(self, board: Board, forbidden: Iterable[Edge] = ()) -> MoveGraph:
        """The same moves, less the forbidden, between the free squares of a board of this shape."""
        graph = MoveGraph(board, self.leaper, self.moves)
        graph.forbidden = self.forbidden.union(forbidden)
        return graph

    def has(self, row: int, col: int) -> bool:
        inside = 0 <= row < self.rows and 0 <= col < self.cols
        return inside and (self.plain or is_free(self.board, row * self.cols + col))

    def index(self, square: Point) -> int:
        return square[0] * self.cols + square[1]

    def neighbours(self, index: int) -> tuple[int, ...]:
        if (around := self._around.get(index)) is None:
            landings = neighbours_at(self.board, index, self.moves)
            around = self._around[index] = tuple(self._allowed(index, landings))
        return around

    def _allowed(self, index: int, others: list[int]) -> list[int]:
        if not self.forbidden:
            return others
        return [other for other in others if edge(index, other) not in self.forbidden]

    def is_move(self, first: int, second: int) -> bool:
        (row, col), (other_row, other_col) = divmod(first, self.cols), divmod(second, self.cols)
        is_leap = is_move(self.leaper, other_row - row, other_col - col)
        return is_leap and not (self.forbidden and edge(first, second) in self.forbidden)

    def colour(self, index: int) -> int:
        row, col = divmod(index, self.cols)
        return (row + col) % 2 if self.leaper is KNIGHT else colour(self.leaper, row, col)

    def colouring(self) -> tuple[int, bool]:
        """`leaper.colouring`, with a scale that fits a kernel's integers and colours alike."""
        scale, chequered = colouring(self.leaper)
        return min(scale, self.rows + self.cols), chequered

    def listed_surplus(self) -> int | None:
        """The chequered `Survey.surplus`, from the holes alone; None unless they are listed."""
        if self._surplus is None and (holes := listed_holes(self.board)) is not None:
            self._surplus = self.area % 2 - sum(1 - 2 * self.colour(hole) for hole in holes)
        return self._surplus

    # These take time and memory for every square, so call `require_room` first.

    def cells(self) -> bytes | None:
        """For kernels: a byte per square that is 1 where free, or None if all are."""
        return None if self.plain else cells_of(self.board)

    def grid(self, meter: Meter) -> core.Grid:
        """The kernels' table of moves."""
        if self._grid is None:
            self._grid = core.Grid(
                self.rows, self.cols, self.cells(), self.moves, meter, self.forbidden
            )
        return self._grid

    def table(self, meter: Meter) -> Neighbours:
        """The Python algorithms' table of moves."""
        if self._table is None:
            table = neighbour_table(*self.shape, cells_of(self.board), self.moves, meter)
            for index in {index for move in self.forbidden for index in move}:
                table[index] = self._allowed(index, table[index])
            self._table = table
        return self._table

    def survey(self, compiled: bool, meter: Meter) -> Survey:
        if self._survey is not None:
            return self._survey
        if self.is_rectangle and self.width > 2 and self.area > 9 and not self.forbidden:
            self._survey = Survey(self.area % 2, -1, [], [])  # connected, with no dead end
        elif compiled:
            self._survey = Survey(*core.survey(self.grid(meter), *self.colouring(), meter))
        else:
            table, cells = self.table(meter), cells_of(self.board)
            self._survey = pure_survey.survey(table, cells, self.cols, *self.colouring(), meter)
        return self._survey


Prepared = tuple[Any, Any, Method]  # a Board and its MoveGraph, or None and Moves

_kept: dict[tuple[object, ...], Prepared] = {}


def prepare(
    task: str, board: Any, leaper: Any, algorithm: Any, backend: Any, *more: Any
) -> Prepared:
    """Validate and work out what a call's ends have no say in. For small boards, that is kept.

    `more` may hold a `move_order`, and then the names of the keywords given.
    """
    if leaper is not KNIGHT:
        leaper = as_leaper(leaper)
    # Only exact types may serve as keys: 8.0 equals 8, but is no size.
    name = board
    if type(board) is not int and not (
        type(board) is tuple and len(board) == 2 and type(board[0]) is type(board[1]) is int
    ):
        name = None if board is None and task == PATH else (id(board := as_board(board)),)
    key = task, name, leaper, algorithm, backend, more
    try:
        return _kept[key]
    except (KeyError, TypeError):
        pass
    graph = Moves(leaper) if name is None else _graph(board := as_board(board), leaper, *more[:1])
    prepared = board, graph, choose_method(task, algorithm, backend, graph.facts, *more[1:])
    if graph.small or name is None:
        if len(_kept) >= _MOST_KEPT:
            _kept.clear()
        _kept[key] = prepared  # which keeps the board alive, and so its id its own
    return prepared


def _graph(board: Board, leaper: Leaper, moves: Offsets | None = None) -> MoveGraph:
    if board.rows * board.cols >= SMALL_AREA:
        return MoveGraph(board, leaper, moves)
    return _small_graph(board, leaper, moves)


_small_graph = lru_cache(maxsize=_MOST_KEPT)(MoveGraph)  # equal boards share their tables
