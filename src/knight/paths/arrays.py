"""Many squares as one array: what users may pass, and errors that name the position."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from numbers import Number
from typing import Any

from knight.board import Board, are_free, hole_count, locate
from knight.runtime.arguments import is_integer
from knight.runtime.backend import Array, np
from knight.runtime.machine import require_memory, within_memory
from knight.runtime.messages import show
from knight.runtime.meter import Meter

Squares = Array  # shape (..., 2), of int64, or of Python integers where those are huge

_EXACT_FLOATS = 2**53
_POLL_PAIRS = 2**16
_FORM = "a square, or an array of squares as (row, col) pairs or names"


def as_squares(board: Board | None, value: Any, argument: str) -> Squares:
    """Convert a user's squares to an array. `require_free` checks them against the board."""
    if isinstance(value, (set, frozenset, dict, bytes)):
        raise TypeError(f"{argument} must be {_FORM}, in order, not {show(value)}")
    if np.ma.is_masked(value):
        raise ValueError(f"{argument} must be {_FORM}, not an array with masked entries")
    if isinstance(value, Iterator):
        value = list(within_memory(value, argument))
    # Left to guess, NumPy would read True as 1, and round huge integers to floats.
    given = np.asarray(value, dtype=None if hasattr(value, "__array__") else object)
    require_memory(8 * given.size, f"{argument}, of shape {given.shape},")
    if given.shape == (0,):
        return np.empty((0, 2), dtype=np.int64)
    if given.dtype.kind in "UT":
        given = given.astype(object)
    kinds = set(map(type, given.flat)) if given.dtype == object else {given.dtype.type}
    if given.dtype == object and not any(issubclass(kind, Number) for kind in kinds):
        return _from_squares(board, given, argument)
    if given.shape[-1:] != (2,):
        raise ValueError(
            f"{argument} must be {_FORM}, so of shape (2,) or (n, 2), "
            f"not {show(value)} of shape {given.shape}"
        )
    if given.dtype == object:
        return _narrowed(given) if kinds <= {int} else _from_numbers(given, argument)
    if given.dtype.kind == "f":
        return _from_floats(given, argument)
    if given.dtype.kind not in "iu":
        raise TypeError(f"{argument} must hold integers or names, not dtype {given.dtype}")
    if not np.can_cast(given.dtype, np.int64) and given.max(initial=0) > np.iinfo(np.int64).max:
        return given.astype(object)
    return np.require(given, np.int64, "A")


def _from_squares(board: Board | None, given: Array, argument: str) -> Squares:
    """Convert an array of names, which may be mixed with pairs."""
    named: dict[str, tuple[int, int]] = {}
    coordinates: list[int] = []
    for at, item in enumerate(given.flat):
        square = named.get(item) if isinstance(item, str) else None
        if square is None:
            square = locate(board, item, _position(argument, at, given.shape))
            if isinstance(item, str):
                named[item] = square
        coordinates += square
    return _narrowed(np.array(coordinates, dtype=object).reshape(*given.shape, 2))


def _from_numbers(given: Array, argument: str) -> Squares:
    whole = [_whole(number, at // 2, given, argument) for at, number in enumerate(given.flat)]
    return _narrowed(np.array(whole, dtype=object).reshape(given.shape))


def _from_floats(given: Array, argument: str) -> Squares:
    with np.errstate(invalid="ignore"):
        whole = given.astype(np.int64)
        faulty = (whole != given) | (whole > _EXACT_FLOATS) | (whole < -_EXACT_FLOATS)
    if faulty.any():
        at = int(faulty.argmax())
        _whole(given.flat[at], at // 2, given, argument)
    return whole


def _whole(number: Any, at: int, given: Array, argument: str) -> int:
    if is_integer(number):
        return int(number)
    is_float = isinstance(number, (float, np.floating))
    if is_float and abs(float(number)) <= _EXACT_FLOATS and number == int(number):
        return int(number)
    raise (ValueError if is_float else TypeError)(
        f"{_position(argument, at, given.shape[:-1])} must be two whole numbers (as floats, up to "
        f"2**53), not {show(tuple(given.reshape(-1, 2)[at].tolist()))}"
    )


def _narrowed(integers: Array) -> Squares:
    with suppress(OverflowError):
        return integers.astype(np.int64)
    return integers


def _position(argument: str, at: int, shape: tuple[int, ...]) -> str:
    """Name a position in the argument, as in "starts[17]"."""
    place = []
    for size in reversed(shape):
        at, index = divmod(at, size)
        place.append(index)
    return f"{argument}{place[::-1]}" if shape else argument


def require_free(board: Board | None, squares: Squares, argument: str, meter: Meter) -> None:
    """Raise for the first square that is off the board or blocked."""
    if board is None:
        return
    pairs = squares.reshape(-1, 2)
    for first in range(0, len(pairs), _POLL_PAIRS):
        if first:
            meter.poll()
        faulty = _not_free(board, pairs[first : first + _POLL_PAIRS])
        if faulty.any():
            at = first + int(faulty.argmax())
            locate(board, tuple(pairs[at].tolist()), _position(argument, at, squares.shape[:-1]))


def _not_free(board: Board, pairs: Squares) -> Array:
    if board.rows * board.cols > np.iinfo(np.int64).max:
        pairs = pairs.astype(object)
    rows, cols = pairs[:, 0], pairs[:, 1]
    faulty = (rows < 0) | (rows >= board.rows) | (cols < 0) | (cols >= board.cols)
    if hole_count(board):
        faulty |= ~are_free(board, np.where(faulty, 0, rows * board.cols + cols))
    return faulty
