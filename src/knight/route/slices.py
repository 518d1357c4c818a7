"""RouteSlice, the result of slicing a route."""

from __future__ import annotations

import operator
from collections.abc import Iterator, Sequence
from typing import Any, overload

from knight.route.storage import Stored
from knight.runtime.backend import Array
from knight.runtime.machine import require_memory
from knight.runtime.messages import show
from knight.square import Square

_MOST_SHOWN = 64


class RouteSlice(Sequence[Square]):
    """Some squares of a route. A slice behaves like a tuple of squares, but copies nothing.

    A slice is not a Route, because it may be empty or skip squares.
    """

    __slots__ = ("_route", "_steps")

    def __init__(self, route: Stored, steps: range) -> None:
        self._route = route
        self._steps = steps

    @staticmethod
    def select(steps: range, which: int | slice) -> int | range:
        """Return `steps[which]`. The errors are worded for a route, not for a range."""
        try:
            return steps[which]
        except IndexError:
            raise IndexError(f"index {show(which)} is past the {len(steps):,} squares") from None
        except TypeError:
            hint = "; .index(square) finds a square" if isinstance(which, str | tuple) else ""
            raise TypeError(
                f"a route's index must be an integer or a slice, not {show(which)}{hint}"
            ) from None

    def __len__(self) -> int:
        return len(self._steps)

    @overload
    def __getitem__(self, which: int, /) -> Square: ...
    @overload
    def __getitem__(self, which: slice, /) -> RouteSlice: ...
    def __getitem__(self, which: int | slice, /) -> Square | RouteSlice:
        steps = self.select(self._steps, which)
        if isinstance(steps, range):
            return RouteSlice(self._route, steps)
        return self._route._square(steps)

    def __iter__(self) -> Iterator[Square]:
        return map(self._route._square, self._steps)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        if copy is False:
            raise ValueError("an array of rows and columns is always a copy; .indices is not")
        require_memory(2 * self._route._flat.itemsize * len(self), f"{len(self):,} pairs")
        steps = self._steps or range(0)
        # A range that runs down to step 0 stops at a negative number, which a slice would wrap.
        stop = steps.stop if steps.stop >= 0 else None
        pairs = self._route._pairs(slice(steps.start, stop, steps.step))
        return pairs if dtype is None else pairs.astype(dtype, copy=False)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, RouteSlice | tuple | list):
            return NotImplemented
        return len(self) == len(other) and all(map(operator.eq, self, other))

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return tuple, (list(self),)  # so the rest of the route is not pickled too

    def __repr__(self) -> str:
        def listed(squares: Sequence[Square]) -> str:
            return ", ".join(show(tuple(square)) for square in squares)

        if len(self) <= _MOST_SHOWN:
            return f"[{listed(self)}]"
        return f"[{listed(self[:3])}, ..., {listed(self[-3:])}]"
