"""A question about paths, validated: a board, a piece, and the squares to join."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from knight.board import Board, are_free, as_board, locate, part_of, start_mark
from knight.graph import MoveGraph, Moves, graph_for
from knight.leaper import as_leaper
from knight.pure.astar import lower_bound
from knight.pure.formula import Point
from knight.runtime.algorithms import MAP, Method, choose_method
from knight.runtime.arguments import bulk_indices, is_listing
from knight.runtime.errors import TooLargeError
from knight.runtime.machine import within_memory
from knight.runtime.messages import Message, Option
from knight.runtime.meter import Meter
from knight.square import SquareLike

# The largest numbers that the kernels' 64-bit arithmetic can take.
MAX_COORDINATE = 2**60
MAX_LEG = 2**30

OneOrSeveral = SquareLike | Iterable[SquareLike]


class Trip:
    """A request for a path from `start` to `end` on `board`, which is None if it is unbounded.

    If there are several starts or ends to choose from, `several` holds them all. The search that
    finds a path then moves `start` to where that path begins.
    """

    __slots__ = ("board", "end", "graph", "method", "several", "start")

    def __init__(
        self,
        board: Board | None,
        graph: Moves,
        method: Method,
        starts: Sequence[Point],
        ends: Sequence[Point],
    ) -> None:
        self.board, self.graph, self.method = board, graph, method
        self.start, self.end = starts[0], ends[0]
        self.several = (starts, ends) if len(starts) > 1 or len(ends) > 1 else None

    def between(self, start: Point, end: Point) -> Trip:
        """Return the same request with other ends."""
        return Trip(self.board, self.graph, self.method, (start,), (end,))

    @property
    def choices(self) -> tuple[Sequence[Point], Sequence[Point]]:
        """The list of starts and the list of ends."""
        return self.several or ((self.start,), (self.end,))

    @property
    def offset(self) -> Point:
        return self.end[0] - self.start[0], self.end[1] - self.start[1]

    def fewest_moves(self) -> int:
        """A lower bound on the distance."""
        return lower_bound(self.graph.legs or self.graph.leaper, *self.offset)

    def clipped(self, rows: range, cols: range) -> tuple[range, range]:
        """Cut the ranges of rows and columns down to the board."""
        if self.board is None:
            return rows, cols
        return (
            range(max(rows.start, 0), min(rows.stop, self.board.rows)),
            range(max(cols.start, 0), min(cols.stop, self.board.cols)),
        )

    def cropped(self, rows: range, cols: range, *squares: Point) -> tuple[MoveGraph, list[Point]]:
        """Return part of the board as a graph of its own, and the places of `squares` in it.

        A lame piece's first step lies between the two ends of its move, so it is never cut off.
        """
        rows, cols = self.clipped(rows, cols)
        moved = [(row - rows.start, col - cols.start) for row, col in squares]
        return MoveGraph(part_of(self.board, rows, cols), self.graph.leaper), moved


def validate(
    task: str, board: Any, start: Any, end: Any, leaper: Any, algorithm: Any, backend: Any
) -> Trip:
    """Check the arguments that the calls about paths share. A map has no `end`."""
    board, graph = board_and_graph(board, leaper)
    method = choose_method(task, algorithm, backend, graph.facts)
    starts = one_or_several(board, start, "start")
    ends = starts[:1] if task == MAP else one_or_several(board, end, "end")
    return Trip(board, graph, method, starts, ends)


def board_and_graph(board: Any, leaper: Any) -> tuple[Board | None, Moves]:
    if board is None:
        return None, Moves(as_leaper(leaper))
    board = as_board(board)
    return board, graph_for(board, leaper)


def one_or_several(board: Board | None, squares: Any, argument: str) -> list[Point]:
    """Read an argument that is a square or a list of squares. Return each square once."""
    is_pair = isinstance(squares, tuple) and len(squares) == 2 and type(squares[0]) is int
    if is_pair or isinstance(squares, str):
        return [locate(board, squares, argument)]
    if squares is None:
        return [marked(board, argument)]
    if isinstance(squares, Iterator):
        squares = [*within_memory(squares, argument)]
    if (
        isinstance(squares, Mapping)
        or not is_listing(squares)
        or not all(isinstance(item, str) or is_listing(item) for item in islice(squares, 2))
    ):
        return [locate(board, squares, argument)]
    if (
        board
        and (flat := bulk_indices(board.shape, squares)) is not None
        and are_free(board, flat).all()
    ):
        return [divmod(index, board.cols) for index in dict.fromkeys(flat.tolist())]
    given = enumerate(within_memory(squares, argument))
    if not (points := {locate(board, square, f"{argument}[{at}]"): None for at, square in given}):
        raise ValueError(f"{argument} is empty; give a square, or a list of them")
    return sorted(points) if isinstance(squares, set | frozenset) else list(points)


def marked(board: Board | None, argument: str) -> Point:
    """Return the marked square that a start or an end of None stands for."""
    is_start = argument.startswith("start")
    mark = None if board is None else start_mark(board) if is_start else board.marks.get("T")
    if mark is None:
        raise ValueError(
            f"{argument} must be given, such as (0, 0): None means the square marked "
            f"{'S or K' if is_start else 'T'}, and this board has no such mark"
        )
    return mark


def leave_the_kernel(method: Method, what: str, limit: int, meter: Meter) -> None:
    """Switch to Python for numbers that need over 64 bits. Refuse if the user named Cython."""
    if method.compiled and method.backend_is_named:
        template = "{} takes {} up to {:,}; {} takes any"
        options = Option("backend", "cython"), what, limit, Option("backend", "auto")
        raise TooLargeError(Message(template, *options))
    meter.backend = "python"
