"""What text and pictures may know of a board and of a route.

Neither is ever copied. A picture asks only about the squares and steps that it shows, so its cost
depends on the size of the picture, and not on the size of the board.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from numbers import Real
from typing import TYPE_CHECKING, Any, Protocol

from knight.leaper import Leaper
from knight.runtime.arguments import as_array
from knight.runtime.backend import Array, np
from knight.runtime.messages import board_name, show
from knight.square import Square

if TYPE_CHECKING:
    from numpy.typing import NDArray

    Integers = NDArray[np.signedinteger[Any]]


class BoardView(Protocol):
    """A board. `size` counts the free squares, and `square in board` tells if one is free."""

    rows: int
    cols: int
    size: int

    @property
    def marks(self) -> Mapping[str, Square]: ...
    @property
    def blocked(self) -> frozenset[Square]: ...
    def __contains__(self, square: object) -> bool: ...


class RouteView(Protocol):
    """A route. `board` is None if the board is unbounded."""

    @property
    def board(self) -> BoardView | None: ...
    @property
    def leaper(self) -> Leaper: ...
    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[Square]: ...
    def __getitem__(self, step: int, /) -> Square: ...
    def _offsets(self, steps: slice | Integers) -> tuple[Integers, Integers]:
        """Return how far below and right of the first square those steps are, as int64."""


def hole_count(board: BoardView) -> int:
    return board.rows * board.cols - board.size


def checked_distances(distances: Any, board: BoardView) -> Integers:
    """Check a user's distance map, and return it as an array without copying it."""
    table = as_array(distances, "distances")
    if table.dtype.kind not in "iu":
        raise TypeError(
            f"distances must be integers, as from distance_map, not {table.dtype}; "
            "other numbers go in values="
        )
    return _fitting(table, board, "distances")


def checked_values(values: Any, board: BoardView) -> Array:
    """Check a user's numbers, and return them as an array. None and masked values become NaN."""
    table = _fitting(as_array(values, "values"), board, "values")
    if table.dtype.kind == "O" and all(isinstance(each, Real | None) for each in table.flat):
        try:
            table = table.astype(float)
        except OverflowError:
            raise ValueError("values must be below 1e308; draw their logarithms") from None
    if table.dtype.kind not in "biuf":
        raise TypeError(f"values must be real numbers, one for each square, not {show(values)}")
    return np.where(values.mask, np.nan, table) if np.ma.is_masked(values) else table


def _fitting(table: Array, board: BoardView, argument: str) -> Array:
    if table.shape != (board.rows, board.cols):
        raise ValueError(
            f"{argument} must have the shape of the {board_name(board)} board, not {table.shape}"
        )
    return table
