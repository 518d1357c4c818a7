"""The board: a rectangle with some squares blocked."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from itertools import chain
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from knight.leaper import KNIGHT, Leaper, as_leaper, is_lame, offsets
from knight.piece import Offset, first_step
from knight.render import Pictured
from knight.runtime.arguments import (
    MANY,
    as_array,
    bulk_indices,
    integer,
    integer_pair,
    is_integer,
    is_listing,
)
from knight.runtime.backend import Array, np
from knight.runtime.machine import require_memory, within_memory
from knight.runtime.messages import Place, board_name, show
from knight.square import Square, SquareLike, parse_name, square_name
from knight.values import Frozen, public

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

    from knight.formats.atomic import File
    from knight.render.picture import Picture

_NO_HOLES: frozenset[int] = frozenset()
_NO_MARKS: Mapping[str, Square] = {}
_MASK_BYTES = 64  # One listed square takes about as much memory as this many in a mask.
_LARGEST_HASHED = 10_000  # squares
_SQUARE_FORM = "a square, such as (0, 0) or 'e4'"


@public
class Board(Frozen, Pictured):
    """A rectangle of squares, some of which may be blocked. A knight can jump over those.

    A board cannot be changed, and has at least one free square. Two boards are equal when the same
    squares are free. `square in board` tells whether a square is free, and `iter(board)` yields the
    free squares, row by row. Only blocked squares take memory, so `Board(10**9)` costs nothing.

    Args:
        rows, cols: The size. Without `cols`, the board is a square.
        blocked: The blocked squares, as a list or as an (n, 2) array.
        marks: The default start, and the default end of a path, as in {"S": "a1", "T": "h8"}.
    """

    # A board is made from `_holes`, the blocked indices, or from `_cells`, a byte per square that
    # is 1 where free; the other is None until needed. Only this file reads them.
    __slots__ = ("_cells", "_hash", "_holes", "_marks", "_sorted_holes", "cols", "rows", "size")
    rows: int
    """The number of rows."""
    cols: int
    """The number of columns."""
    size: int
    """The number of free squares."""
    _holes: frozenset[int] | None
    _cells: bytes | None
    _hash: int
    _marks: Mapping[str, Square]
    _sorted_holes: array[int]

    def __init__(
        self,
        rows: int,
        cols: int | None = None,
        *,
        blocked: Iterable[SquareLike] = (),
        marks: Mapping[str, SquareLike] | None = None,
    ) -> None:
        if hasattr(self, "rows"):
            raise AttributeError("a Board cannot be changed")
        rows = integer(rows, "rows", 1)
        cols = rows if cols is None else integer(cols, "cols", 1)
        if not is_listing(blocked):
            raise TypeError(f"blocked must be a list of squares, not {show(blocked)}")
        _set(self, "rows", rows)
        _set(self, "cols", cols)
        holes: Any = bulk_indices((rows, cols), blocked)
        if holes is None:
            blocked = within_memory(blocked, "blocked")
            holes = [index_of(self, at, "each blocked square", free=False) for at in blocked]
        _lay_out(self, _NO_HOLES, _NO_MARKS)
        if len(holes):
            _lay_out(self, _layout_without(self, holes), _NO_MARKS)
        _mark(self, marks)

    @classmethod
    def from_mask(cls, array: ArrayLike, *, marks: Mapping[str, SquareLike] | None = None) -> Board:
        """Make a board from a 2-D array in which true (or 1) means free. The array is copied."""
        mask = as_array(array, "the mask")
        if mask.ndim != 2 or mask.size == 0:
            raise ValueError(f"the mask must have rows and columns, not shape {mask.shape}")
        if mask.dtype.kind not in "biuf":
            raise TypeError(f"the mask must hold booleans, or 0 and 1, not dtype {mask.dtype}")
        require_memory(2 * mask.size, f"a mask of shape {mask.shape}")
        free = mask != 0
        if mask.dtype.kind != "b" and (odd := mask[free & (mask != 1)]).size:
            raise ValueError(f"the mask must hold booleans, or 0 and 1, not {odd[0]}")
        board = board_of(mask.shape, free.tobytes(), kind=cls)
        _mark(board, marks)
        return board

    @classmethod
    def parse(
        cls,
        text: File,
        *,
        free: str = ".",
        blocked: str = "#",
        start: str | None = None,
        target: str | None = None,
        cell_width: int | None = None,
    ) -> Board:
        """Read a board that is drawn as text.

        Args:
            text: The drawing itself as a str, or else a Path or an open stream.
            free, blocked: The characters for each kind of square. A blank cell is blocked.
            start: The characters that mark the start, in place of S or K.
            target: The characters that mark the end of a path, in place of T.
            cell_width: How many characters apart the columns are, if the text does not show it.
        """
        from knight.formats.text.board_rows import Legend
        from knight.formats.text.boards import read_board

        legend = Legend(free=free, blocked=blocked, start=start, target=target)
        drawing = read_board(text, legend, cell_width)
        if drawing.free is None:
            return cls(*drawing.shape, blocked=drawing.blocked, marks=drawing.marks)
        marks = {letter: Square(*square) for letter, square in drawing.marks.items()}
        return board_of(drawing.shape, drawing.free.tobytes(), marks, cls)

    @property
    def shape(self) -> tuple[int, int]:
        """The pair (rows, cols)."""
        return self.rows, self.cols

    @property
    def blocked(self) -> frozenset[Square]:
        """The blocked squares, as a frozenset."""
        return frozenset(square_at(self, index) for index in hole_indices(self))

    @property
    def marks(self) -> Mapping[str, Square]:
        """The marked squares, by letter. "S" or "K" is the start, and "T" the end of a path."""
        return MappingProxyType(self._marks)

    @property
    def mask(self) -> NDArray[np.bool_]:
        """A read-only rows x cols array, true where free."""
        return np.frombuffer(cells_of(self), dtype=np.bool_).reshape(self.shape)

    def square(self, square: SquareLike) -> Square:
        """Return the Square for a name or a pair. It must be on the board, and may be blocked."""
        return Square(*locate(self, square, "square", free=False))

    def name(self, square: SquareLike) -> str:
        """Return the name of a square, such as "e4". The columns after z are aa, ab and so on."""
        return square_name(*self.square(square), self.rows)

    def neighbors(self, square: SquareLike, *, leaper: Leaper = KNIGHT) -> list[Square]:
        """Return the free squares one move away, clockwise from the top."""
        index, leaper = index_of(self, square, "square", free=False), as_leaper(leaper)
        moves = offsets(leaper)
        if is_lame(leaper):
            steps = {move: neighbours_at(self, index, [first_step(move)]) for move in moves}
            moves = tuple(filter(steps.get, moves))
        return [square_at(self, landing) for landing in neighbours_at(self, index, moves)]

    def edges(self, leaper: Leaper = KNIGHT) -> NDArray[np.int64]:
        """Return an (m, 2) array with a row for each move: its two squares, as row * cols + col.

        The rows are sorted. A move that can be made both ways is there twice.
        """
        from knight.adjacency import all_moves

        leaper = as_leaper(leaper)
        require_memory(
            40 * len(offsets(leaper)) * self.size, f"the moves of the {board_name(self)} board"
        )
        return all_moves(self.mask, leaper)

    def __contains__(self, square: object) -> bool:
        try:
            return is_free(self, index_of(self, square, "square", False))
        except (TypeError, ValueError):
            return False

    def __iter__(self) -> Iterator[Square]:
        """The free squares, row by row."""
        return map(partial(square_at, self), free_indices(self))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        if (self.shape, self.size) != (other.shape, other.size):
            return False
        if self._holes is not None and other._holes is not None:
            return self._holes == other._holes
        return cells_of(self) == cells_of(other)

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[Any, ...]:
        layout = self._cells if self._holes is None else sorted(self._holes)
        return Board._unpickle, (self.rows, self.cols, layout, dict(self._marks))

    def __repr__(self) -> str:
        sides = f"{show(self.rows)}, {show(self.cols)}"
        holes = hole_count(self)
        if holes > 6:
            return f"<Board {board_name(self, with_holes=True)}>"
        blocked = ", ".join(show(tuple(square)) for square in sorted(self.blocked))
        return f"Board({sides}, blocked=[{blocked}])" if holes else f"Board({sides})"

    def __str__(self) -> str:
        from knight.render.text import board_text

        return board_text(self)

    def picture(  # type: ignore[override]  # A board has no use for a route's options.
        self,
        style: str = "chess",
        *,
        title: str | None = None,
        caption: str | None = None,
        witness: Iterable[SquareLike] = (),
        distances: ArrayLike | None = None,
        values: ArrayLike | None = None,
        numbers: bool | None = None,
        color: str | None = None,
        labels: str | None = None,
        legend: bool = True,
        background: str | None = None,
        size: float | str | None = None,
    ) -> Picture:
        """Make a picture of the board, or a heat map on it.

        Args:
            style: "chess" is a chequered board, and "grid" a ruled grid as in a puzzle book.
            title: A heading above the board.
            caption: Text below the board.
            witness: Squares to mark.
            distances: An array from `distance_map`, to show as a heat map.
            values: Any numbers, one for each square, to show as a heat map.
            numbers: Whether a heat map has its numbers written on it. By default, if there is room.
            color: Shade a heat map from pale to this colour, given as a name or as "#rrggbb".
            labels: What to write along the edges: "names", "numbers" or "none".
            legend: Whether to explain the marks in a key below the board.
            background: A colour, or "none". The default is white.
            size: The width of the whole picture: a number of pixels, or a length such as "150mm".

        Returns:
            The picture, to show in a notebook, save or plot.

        Raises:
            ValueError: An option has a wrong value, or more than one of `witness`, `distances`
                and `values` is given.

        >>> Board(3).picture(witness=["b2"])
        <Picture: A board of 3x3 with 0 squares blocked.>
        """
        from knight.render.picture import board_picture
        from knight.render.style import Style

        chosen = Style.of_arguments(locals())
        if not is_listing(witness):
            raise TypeError(f"witness must be a list of squares, not {show(witness)}")
        witness = within_memory(witness, "witness")
        squares = [Square(*locate(self, at, "each witness square", False)) for at in witness]
        return board_picture(self, chosen, squares, distances, values)

    @classmethod
    def _unpickle(cls, rows: int, cols: int, layout: object, marks: object) -> Board:
        """Check a pickled board in full, because kernels rely on a board's sizes."""
        plain = Board(rows, cols)
        shape, area = plain.shape, plain.size
        if not isinstance(marks, dict) or not all(isinstance(letter, str) for letter in marks):
            raise ValueError(f"the pickled board is damaged: its marks are {show(marks)}")
        marks = {letter: plain.square(square) for letter, square in marks.items()}
        if isinstance(layout, bytes) and len(layout) == area == layout.count(0) + layout.count(1):
            return board_of(shape, layout, marks)
        if isinstance(layout, list) and all(type(at) is int and 0 <= at < area for at in layout):
            return board_of(shape, frozenset(layout), marks)
        raise ValueError(
            f"the pickled board is damaged: its squares do not fit {board_name(plain)}"
        )


# The rest is for the package itself, which works with indices: row * cols + col.

BoardLike = Board | int | tuple[int, int]

_set = object.__setattr__


def as_board(board: Any) -> Board:
    """The Board for a user's `board` argument."""
    if type(board) is int and board > 0:
        return _plain_board(board, board)
    if isinstance(board, Board):
        return board
    if is_integer(board):
        side = integer(board, "board", 1)
        return _plain_board(side, side)
    rows, cols = integer_pair(board, "board", "a size such as 8, (rows, cols) or a Board")
    if rows < 1 or cols < 1:
        raise ValueError(f"board must have at least 1 row and 1 column, not {show(board)}")
    return _plain_board(rows, cols)


@lru_cache(maxsize=256)
def _plain_board(rows: int, cols: int) -> Board:
    return board_of((rows, cols), _NO_HOLES)


def board_of(
    shape: tuple[int, int],
    layout: frozenset[int] | bytes,
    marks: Mapping[str, Square] = _NO_MARKS,
    kind: type[Board] = Board,
) -> Board:
    """The board with these holes, or with these cells."""
    board = kind.__new__(kind)
    _set(board, "rows", shape[0])
    _set(board, "cols", shape[1])
    _lay_out(board, layout, marks)
    return board


def _lay_out(board: Board, layout: frozenset[int] | bytes, marks: Mapping[str, Square]) -> None:
    if isinstance(layout, bytes):
        holes, cells, size = None, layout, layout.count(1)
    else:
        holes, cells, size = layout or _NO_HOLES, None, board.rows * board.cols - len(layout)
    if size == 0:
        raise ValueError("the board has no free square; it needs at least one")
    _set(board, "size", size)
    _set(board, "_holes", holes)
    _set(board, "_cells", cells)
    _set(board, "_marks", marks)
    # The cells tell small boards of one size apart. On a large board they would cost too much.
    contents = cells_of(board) if size < board.rows * board.cols <= _LARGEST_HASHED else size
    _set(board, "_hash", hash((board.rows, board.cols, contents)))


def _mark(board: Board, marks: object) -> None:
    """Give a new board a user's marks."""
    if marks is None:
        return
    if not isinstance(marks, Mapping):
        raise TypeError(f"marks must be a dict, such as {{'S': 'a1'}}, not {show(marks)}")
    if not marks.keys() <= {"S", "K", "T"} or marks.keys() >= {"S", "K"}:
        raise ValueError(
            f"marks may have 'S' or 'K' for the start and 'T' for the target, not {show([*marks])}"
        )
    squares = {key: Square(*locate(board, at, f"marks[{key!r}]")) for key, at in marks.items()}
    _set(board, "_marks", squares)


def without(board: Board, indices: Sequence[int]) -> Board:
    """The board with more squares blocked."""
    return board_of(board.shape, _layout_without(board, indices), board._marks)


def _layout_without(board: Board, indices: Any) -> frozenset[int] | bytes:
    is_many = len(indices) >= max(MANY, board.rows * board.cols // _MASK_BYTES)
    if board._holes is not None and not is_many:
        return board._holes.union(map(int, indices))
    cells = bytearray(cells_of(board))
    if is_many:
        np.frombuffer(cells, np.uint8)[np.asarray(indices)] = 0
    else:
        for index in indices:
            cells[index] = 0
    return bytes(cells)


def part_of(board: Board | None, rows: range, cols: range) -> Board:
    """Cut these rows and columns out, as a board of their own."""
    shape = rows.stop - rows.start, cols.stop - cols.start
    if board is None or not hole_count(board):
        return Board(*shape)
    if shape == board.shape:
        return board
    if board._cells is not None:
        firsts = (row * board.cols + cols.start for row in rows)
        return board_of(shape, b"".join([board._cells[at : at + shape[1]] for at in firsts]))
    holes = (
        (row - rows.start) * shape[1] + col - cols.start
        for row, col in board.blocked
        if row in rows and col in cols
    )
    return board_of(shape, frozenset(holes))


def locate(board: Board | None, square: Any, argument: str, free: bool = True) -> tuple[int, int]:
    """The row and column of a user's square, which must be on the board, and by default free."""
    if isinstance(square, tuple) and len(square) == 2:
        row, col = square
        if type(row) is not int or type(col) is not int:
            row, col = integer_pair(square, argument, _SQUARE_FORM)
    elif not isinstance(square, str):
        row, col = integer_pair(square, argument, _SQUARE_FORM)
    elif board is None:
        raise ValueError(
            f"{argument} must be (row, col), not {show(square)}: "
            "squares of the unbounded board have no names"
        )
    elif named := parse_name(square, board.rows):
        row, col = named
    else:
        raise ValueError(f"{argument} must be {_SQUARE_FORM}, not {show(square)}")
    if board is None:
        return row, col
    if not (0 <= row < board.rows and 0 <= col < board.cols):
        raise ValueError(
            f"{argument} must be on the {board_name(board)} board, from (0, 0) to "
            f"{show((board.rows - 1, board.cols - 1))}, but {show(square)} is off it"
        )
    if free and board._holes is not _NO_HOLES and not is_free(board, row * board.cols + col):
        raise ValueError(f"{argument} must be a free square, but {show(square)} is blocked")
    return row, col


def index_of(board: Board, square: object, argument: str, free: bool = True) -> int:
    row, col = locate(board, square, argument, free)
    return row * board.cols + col


def hole_count(board: Board) -> int:
    return board.rows * board.cols - board.size


def start_mark(board: Board) -> Square | None:
    return board._marks.get("S", board._marks.get("K")) if board._marks else None


def free_marks(board: Board) -> dict[str, Square]:
    """Return the marks, without any whose square has been blocked since it was marked."""
    return {letter: square for letter, square in board._marks.items() if square in board}


def square_at(board: Board, index: int) -> Square:
    return Square(*divmod(index, board.cols))


def place_at(board: Board, index: int) -> Place:
    return Place(divmod(index, board.cols), board.shape)


def is_free(board: Board, index: int) -> bool:
    return cells_of(board)[index] == 1 if board._holes is None else index not in board._holes


def are_free(board: Board, indices: Array) -> NDArray[np.bool_]:
    """`is_free` for a whole array. It uses the mask, unless making a mask would cost far more."""
    if board._cells is not None or board.rows * board.cols <= _MASK_BYTES * len(indices):
        return np.asarray(board.mask.ravel()[indices.astype(np.intp, copy=False)])
    return np.fromiter(map(partial(is_free, board), indices.tolist()), np.bool_, len(indices))


def neighbours_at(board: Board, index: int, moves: Iterable[Offset]) -> list[int]:
    row, col = divmod(index, board.cols)
    landings = (
        index + down * board.cols + right
        for down, right in moves
        if 0 <= row + down < board.rows and 0 <= col + right < board.cols
    )
    return [landing for landing in landings if is_free(board, landing)]


def free_indices(board: Board) -> Iterator[int]:
    return filter(partial(is_free, board), range(board.rows * board.cols))


def hole_indices(board: Board) -> Iterator[int]:
    if board._holes is not None:
        yield from board._holes
        return
    cells, index = cells_of(board), -1
    while (index := cells.find(0, index + 1)) >= 0:
        yield index


def listed_holes(board: Board) -> frozenset[int] | None:
    """Return the blocked indices if the board holds them as a list, and not only as a mask."""
    return board._holes


def hole_pairs(board: Board) -> Array:
    """The blocked squares as a (k, 2) array, row by row."""
    if board._holes is None:
        return np.argwhere(~board.mask)
    pairs = [divmod(index, board.cols) for index in sorted(board._holes)]
    return np.array(pairs, dtype=np.int64 if max(board.shape) < 2**62 else object).reshape(-1, 2)


def sorted_holes(board: Board) -> array[int]:
    """For kernels: the row and the column of each hole in turn."""
    if not hasattr(board, "_sorted_holes"):
        _set(board, "_sorted_holes", array("q", chain.from_iterable(sorted(board.blocked))))
    return board._sorted_holes


def cells_of(board: Board) -> bytes:
    """A byte per square, 1 where free."""
    if board._cells is not None:
        return board._cells
    require_memory(2 * board.rows * board.cols, f"a mask of the {board_name(board)} board")
    filled = bytearray(b"\1" * (board.rows * board.cols))
    for index in hole_indices(board):
        filled[index] = 0
    cells = bytes(filled)
    if board._holes:  # plain boards are shared between calls, so they stay small
        _set(board, "_cells", cells)
    return cells
