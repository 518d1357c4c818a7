"""Routes and tours: immutable sequences of squares, each stored as one flat array."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any, Self, overload

from knight.board import Board, BoardLike, as_board, free_marks, hole_pairs, index_of, locate
from knight.leaper import KNIGHT, Leaper, as_leaper, offsets, shortest_cycle
from knight.piece import Piece
from knight.render import Pictured
from knight.route import legality, storage
from knight.route.slices import RouteSlice
from knight.runtime.arguments import boolean, integer, is_ordered
from knight.runtime.backend import Array, np
from knight.runtime.machine import require_memory, within_memory
from knight.runtime.messages import board_name, show
from knight.square import Square, SquareLike, square_name
from knight.stats import Stats
from knight.values import public

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from knight.formats.atomic import File
    from knight.formats.writing import RouteData
    from knight.render.picture import Picture
    from knight.render.scene import Integers
    from knight.render.style import Style
    from knight.route.geometry import Geometry

_GEOMETRY_BYTES = 400  # for each square
_FILE_OPTIONS = ("layout", "one_based", "xy", "progress")


@public
class Route(storage.Stored, Sequence[Square], Pictured):
    """A piece's walk that visits no square twice, both ends included.

    Solvers return routes, and you can make your own. Two routes are equal when they have the same
    board, the same piece and the same squares in the same order.

    A route is a sequence that cannot be changed. `route[i]` is a Square, and a slice is a view that
    compares equal to a list or a tuple. `numpy.asarray(route)` is an (n, 2) array. The squares are
    stored in one flat array, and become Python objects only when you ask for them.

    Args:
        board: A side, (rows, cols), a Board, or None for the unbounded board.
        squares: The squares in order, each as (row, col) or as a name such as "e4". A set is
            refused, because it has no order.
        leaper: The two legs of a move, or a Piece.

    Raises:
        ValueError: A square is off the board, blocked or repeated, or a step is not a move.

    >>> Route(8, ["a1", "b3", "c5"]).moves
    2
    """

    __slots__ = ()

    def __new__(
        cls, board: BoardLike | None, squares: Iterable[SquareLike], *, leaper: Leaper = KNIGHT
    ) -> Self:
        from knight.formats.arrays import integers

        board = None if board is None else as_board(board)
        if not is_ordered(squares):
            raise TypeError(f"squares must be a list such as ['a1', 'b3'], not {show(squares)}")
        # `squares` may be endless. One more than the board has is enough to show a repeat.
        most = None if board is None else min(board.size + 1, sys.maxsize)
        given = enumerate(islice(within_memory(squares, "squares"), most))
        pairs = [locate(board, square, f"squares[{at}]") for at, square in given]
        if not pairs:
            raise ValueError("squares is empty; a route has at least one")
        route = storage.of_pairs(cls, board, as_leaper(leaper), integers(pairs))
        if fault := route._fault():
            raise ValueError(f"squares must form a {cls.__name__.lower()}, but {fault}")
        return route

    @classmethod
    def _unpickle(
        cls, kind: Any, board: Any, leaper: Any, data: Any, dtype: Any, origin: Any, stats: Any
    ) -> Route:
        """Rebuild a pickled route. Every part is checked, as the pickle may be damaged."""
        fault: str | None = "its parts are not those of a route"
        if (
            isinstance(kind, type)
            and issubclass(kind, Route)
            and isinstance(board, Board | None)
            and isinstance(stats, Stats | None)
            and (route := storage.of_pickle(kind, board, as_leaper(leaper), data, dtype, origin))
            and not (fault := route._fault())
        ):
            route._stats = stats
            return route
        raise ValueError(f"the pickled route is damaged: {fault}")

    def _fault(self) -> str | None:
        return legality.why_illegal(self)

    @property
    def board(self) -> Board | None:
        """The board, or None if it is unbounded."""
        return self._board

    @property
    def leaper(self) -> Leaper:
        """The piece: the two legs of its move, or a Piece."""
        return self._leaper

    @property
    def stats(self) -> Stats | None:
        """How the route was found, or None if the route was loaded or made by the user."""
        return None if self._stats is None else Stats(*self._stats)

    @property
    def moves(self) -> int:
        """The number of moves: one less than the number of squares."""
        return len(self) - 1

    @overload
    def __getitem__(self, step: int, /) -> Square: ...
    @overload
    def __getitem__(self, step: slice, /) -> Sequence[Square]: ...
    def __getitem__(self, step: int | slice, /) -> Square | Sequence[Square]:
        steps = RouteSlice.select(range(len(self)), step)
        return RouteSlice(self, steps) if isinstance(steps, range) else self._square(steps)

    def __contains__(self, square: object) -> bool:
        return self._find(square) is not None

    def count(self, value: object) -> int:
        """Return 1 if the route visits the square `value`, and 0 if not."""
        return int(value in self)

    def index(self, value: object, start: int = 0, stop: int = sys.maxsize) -> int:
        """Return the position of a square in the route, counted from 0.

        Args:
            value: The square, as (row, col) or as a name.
            start, stop: Look only between these positions, as `list.index` does.

        Raises:
            ValueError: The route does not visit the square there.
        """
        steps = range(len(self))[integer(start, "start") : integer(stop, "stop")]
        step = self._find(value)
        if step is None or step not in steps:
            raise ValueError(f"{show(value)} is not in the route")
        return step

    def _find(self, square: Any) -> int | None:
        try:
            row, col = locate(self._board, square, "square")
        except (TypeError, ValueError):
            return None
        first = self[0]
        for start in range(0, len(self), legality.CHUNK):
            steps = slice(start, start + legality.CHUNK)
            if self._origin is None:
                hits = self.indices[steps] == row * self._indexed_board("indices").cols + col
            else:
                down, right = self._offsets(steps)
                hits = (down == row - first.row) & (right == col - first.col)
            if hits.any():
                return start + int(hits.argmax())
        return None

    # Arrays

    @property
    def indices(self) -> Integers:
        """A read-only array of row * cols + col, sharing the route's memory.

        Its type is int32 on boards of up to 2**31 squares, and int64 on larger boards. A route on
        an unbounded or enormous board stores only offsets from its first square. So it has no
        `indices` and no `grid`.
        """
        self._indexed_board("indices")
        return np.asarray(self._flat.toreadonly())

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        return RouteSlice(self, range(len(self))).__array__(dtype, copy)

    def names(self) -> list[str]:
        """Return the names of the squares, such as "e4", in order.

        Raises:
            ValueError: The board is unbounded, so its squares have no names.
        """
        if self._board is None:
            raise ValueError("squares of the unbounded board have no algebraic names")
        require_memory(64 * len(self), f"the names of {len(self):,} squares")
        return [square_name(row, col, self._board.rows) for row, col in self]

    def grid(self, first: int = 1) -> NDArray[np.int64]:
        """Return a rows x cols array with the step number of each square, or -1 if not visited.

        Args:
            first: The number of the first step.

        Raises:
            ValueError: The board is unbounded, or `first` is negative.
        """
        board = self._indexed_board("grid")
        first = integer(first, "first", 0)
        if first > storage.INT64_MAX - len(self):
            raise ValueError(f"first must leave the step numbers below 2**63, not {show(first)}")
        require_memory(8 * board.rows * board.cols, f"a grid of the {board_name(board)} board")
        numbers = np.full(board.rows * board.cols, -1, dtype=np.int64)
        for start in range(0, len(self), legality.CHUNK):
            squares = self.indices[start : start + legality.CHUNK]
            numbers[squares] = np.arange(len(squares), dtype=np.int64) + (first + start)
        return numbers.reshape(board.shape)

    def geometry(self, closed: bool | None = None) -> Geometry:
        """Count the turns, crossings and angles, and find the symmetries. The time is linear.

        Args:
            closed: Whether to include the move from the last square back to the first. By default
                it is included for a tour that closes.

        Raises:
            ValueError: `closed` is True, but no move leads back to the first square.
        """
        from knight.route.geometry import geometry_of

        closed = self._closes() if closed is None else boolean(closed, "closed")
        if closed and not self._can_close():
            raise ValueError("closed is True, but no move from the last square closes this route")
        require_memory(_GEOMETRY_BYTES * len(self), f"the geometry of {len(self):,} squares")
        shape = self._board.shape if self._board else None
        return geometry_of(list(self), closed, offsets(self._leaper), shape)

    def _can_close(self) -> bool:
        is_long_enough = len(self) >= shortest_cycle(self._leaper)
        return is_long_enough and legality.can_move(self._board, self._leaper, self[-1], self[0])

    # Value

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Route):
            return NotImplemented
        alike = self._leaper == other._leaper and self._origin == other._origin
        return alike and self._board == other._board and self._flat == other._flat

    def __hash__(self) -> int:
        # A sample of about 16 squares tells most tours apart, and is quick on a huge board.
        sample = map(self.__getitem__, range(0, len(self), len(self) // 16 or 1))
        return hash((self._board, self._leaper, self[-1], *sample))

    def __reduce__(self) -> tuple[Any, ...]:
        parts = type(self), self._board, self._leaper, *self._pickled(), self.stats
        return Route._unpickle, parts

    # Views

    def _closes(self) -> bool:
        """Whether to show the route as a cycle."""
        return False

    def _clue_steps(self) -> tuple[int, ...]:
        """Return the steps, counted from 0, that were given as clues."""
        return getattr(self, "_clues", ())

    def _missed(self) -> Sequence[Square]:
        """The squares that a picture marks as left out."""
        return ()

    def __repr__(self) -> str:
        from knight.render.text import route_summary

        return f"<{type(self).__name__}: {route_summary(self, self._closes())}>"

    def __str__(self) -> str:
        from knight.render.text import route_text

        return route_text(self)

    def _picture(self, style: Style) -> Picture:
        from knight.render.picture import route_picture

        return route_picture(self, self._closes(), style, self._missed(), self._clue_steps())

    def save(self, file: File, format: str | None = None, **options: Any) -> None:
        """Write the route to a file. If writing fails, the old file stays as it was.

        Args:
            file: A path, or an open stream.
            format: "txt", "csv", "json" or "npy", which `load` reads; or "svg", "png", "pdf" or
                "gif", which are pictures. The default is the file's suffix.
            **options: For data, `layout`, `one_based`, `xy` and `progress`. For a picture, `dpi`
                and the options of `picture`. A GIF is animated by default.

        Raises:
            TypeError: The format has no such option.
            ValueError: The format is unknown, or an option has a wrong value.
        """
        from knight.formats.atomic import chosen_format
        from knight.formats.writing import FORMATS, write_route
        from knight.render.output import PICTURE_FORMATS

        format = chosen_format(file, format, (*FORMATS, *PICTURE_FORMATS))
        if format in PICTURE_FORMATS:
            return self._save_picture(file, format, {"animate": format == "gif"} | options)
        if unknown := options.keys() - _FILE_OPTIONS:
            known = ", ".join(_FILE_OPTIONS)
            raise TypeError(f".{format} has no option {min(unknown)!a}, only {known}")
        write_route(route_data(self), file, format, **options)


class CoveringRoute(Route):
    """The base of Tour and LongestRoute: a route that tries to fill a board, and may be closed."""

    __slots__ = ()

    def _fault(self) -> str | None:
        return "the unbounded board has no tour" if self._board is None else super()._fault()

    @property
    def board(self) -> Board:
        assert self._board is not None
        return self._board

    @property
    def closed(self) -> bool:
        """Whether one more move leads back to the start, even if the call did not ask for that."""
        return self._closes()

    def _closes(self) -> bool:
        return self._can_close()


@public
class Tour(CoveringRoute):
    """A `Route` that visits every free square of its board exactly once."""

    __slots__ = ("_clues",)

    def __reduce__(self) -> tuple[Any, ...]:
        parts, clue_steps = super().__reduce__(), self._clue_steps()
        return (*parts, clue_steps) if clue_steps else parts

    def __setstate__(self, clue_steps: Iterable[int]) -> None:
        self._clues = tuple(clue_steps)

    def _fault(self) -> str | None:
        if (fault := super()._fault()) or len(self) == self.board.size:
            return fault
        return f"only {len(self):,} of the {show(self.board.size)} free squares are visited"

    def reversed(self) -> Tour:
        """Return the same tour from its last square to its first. Nothing is copied.

        Raises:
            ValueError: The piece is one-way or lame, and cannot make every move backwards.
        """
        tour = storage.of_indices(Tour, self._board, self._leaper, self._flat[::-1], self._stats)
        if isinstance(self._leaper, Piece) and (fault := legality.why_illegal(tour)):
            raise ValueError(f"this tour cannot be reversed: backwards, {fault}")
        return tour

    def starting_at(self, square: SquareLike) -> Tour:
        """Return the same closed tour, begun at another square.

        Args:
            square: The new start, as (row, col) or as a name.

        Raises:
            ValueError: The tour is open, or the square is not a free square of its board.
        """
        if not self.closed:
            raise ValueError("only a closed tour can start at another square, and this one is open")
        index_of(self.board, square, "square")
        require_memory(2 * self._flat.nbytes, f"a second tour of {len(self):,} squares")
        turned = np.roll(self.indices, -self.index(square))
        return storage.of_indices(Tour, self._board, self._leaper, turned, self._stats)


def route_data(route: Route) -> RouteData:
    """Describe the route in the form that the writers of files take."""
    from knight.formats.writing import RouteData

    board = route.board
    return RouteData(
        shape=board.shape if board else None,
        blocked=hole_pairs(board) if board else [],
        marks=free_marks(board) if board else {},
        leaper=route.leaper,
        closed=route._closes(),
        length=len(route),
        squares=lambda start, stop: route._pairs(slice(start, stop)),
        indices=storage.indices_of(route),
    )
