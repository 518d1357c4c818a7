"""Checks that arguments share. Each error names the argument, its value and what is allowed."""

from __future__ import annotations

import operator
from collections.abc import Callable, Collection, Iterable
from itertools import chain
from operator import length_hint
from typing import Any, TypeGuard

from knight.runtime.backend import Array, np
from knight.runtime.machine import total_memory
from knight.runtime.messages import refusal, show
from knight.square import Square

Advise = Callable[[object, Collection[str]], str]


def is_integer(value: Any) -> bool:
    """Whether the value is an integer of Python or NumPy. A bool, a float or an array is not."""
    if not hasattr(value, "__index__") or _is_boolean(value) or getattr(value, "ndim", 0) != 0:
        return False
    try:
        operator.index(value)
    except TypeError:  # a class, or an array of no dimensions that holds something else
        return False
    return True


def _is_boolean(value: object) -> bool:
    return isinstance(value, bool) or type(value).__name__ in ("bool", "bool_")  # NumPy's too


def is_listing(value: object) -> TypeGuard[Iterable[Any]]:
    """Whether the value can be a list of squares or moves. A string cannot, nor can a scalar."""
    if isinstance(value, str) or not isinstance(value, Iterable):
        return False
    return getattr(value, "ndim", 1) != 0


def is_ordered(value: object) -> TypeGuard[Iterable[Any]]:
    """Whether the value is a listing with an order. A set has none that a user can rely on."""
    return is_listing(value) and not isinstance(value, (set, frozenset))


def integer(value: Any, name: str, minimum: int | None = None) -> int:
    if type(value) is not int and not is_integer(value):
        raise TypeError(f"{name} must be an integer, not {show(value)}")
    number = operator.index(value)
    if minimum is not None and number < minimum:
        raise ValueError(f"{name} must be at least {minimum}, not {show(number)}")
    return number


def integer_pair(value: Any, name: str, form: str) -> tuple[int, int]:
    """Check that the value is two integers. For the error, `form` describes what was wanted."""
    if type(value) is tuple and len(value) == 2 and type(value[0]) is type(value[1]) is int:
        return value
    if not isinstance(value, (str, bytes, set, frozenset, dict)):
        try:
            first, second = value
        except (TypeError, ValueError):
            pass
        else:
            if is_integer(first) and is_integer(second):
                return operator.index(first), operator.index(second)
    raise TypeError(f"{name} must be {form}, not {show(value)}")


def boolean(value: object, name: str) -> bool:
    if value is True or value is False:
        return value
    if not _is_boolean(value):
        raise TypeError(f"{name} must be True or False, not {show(value)}")
    return bool(value)


def one_of(value: object, name: str, allowed: Collection[str], advise: Advise | None = None) -> str:
    """Check that the value is an allowed word. `advise` may add a hint to the error."""
    if isinstance(value, str) and value in allowed:
        return value
    choices = ", ".join(repr(choice) for choice in allowed)
    advice = advise(value, allowed) if advise else ""
    raise refusal("{} must be one of {}, not {}{}", name, choices, show(value), advice)


def as_array(value: Any, name: str) -> Array:
    try:
        return np.asarray(value)
    except ValueError:
        raise ValueError(f"{name} must have rows of equal length, not {show(value)}") from None


MANY = 20_000  # From this many squares, NumPy saves more time than its import takes.
_MANY_IN_AN_ARRAY = 100
_BYTES_PER_SQUARE = 32


def bulk_indices(shape: tuple[int, int], squares: Any) -> Array | None:
    """Read a long list of (row, col) pairs all at once. Return their indices as int64.

    None means that the caller must read the squares one by one, which also names any fault. That
    happens if they are few, far too many, in another form, or off the board.
    """
    if (pairs := _as_array(squares)) is None:
        return None
    if pairs.dtype.kind not in "iu" or pairs.shape[1:] != (2,) or shape[0] * shape[1] >= 2**63:
        return None
    rows, cols = pairs.T
    if pairs.min() < 0 or int(rows.max()) >= shape[0] or int(cols.max()) >= shape[1]:
        return None
    return np.asarray(rows.astype("q") * shape[1] + cols.astype("q"))


def _as_array(squares: Any) -> Array | None:
    is_array = hasattr(squares, "__array__")
    if not (is_array or isinstance(squares, list | tuple | set | frozenset)):
        return None
    fewest = _MANY_IN_AN_ARRAY if is_array else MANY
    if not fewest <= length_hint(squares) <= total_memory() // _BYTES_PER_SQUARE:
        return None
    if is_array:
        pairs = np.asanyarray(squares)
        return pairs if type(pairs) is np.ndarray else None  # a masked array hides numbers
    if set(map(type, squares)) <= {tuple, list, Square} and set(map(len, squares)) == {2}:
        numbers = list(chain.from_iterable(squares))
        if set(map(type, numbers)) == {int}:  # NumPy would take True for 1
            return np.array(numbers).reshape(-1, 2)
    return None
