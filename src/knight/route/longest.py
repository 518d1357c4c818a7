"""LongestRoute, the result of `longest_route`."""

from typing import Any

from knight.route import CoveringRoute
from knight.runtime.backend import np
from knight.runtime.machine import require_memory
from knight.runtime.messages import show
from knight.square import Square
from knight.values import public


@public
class LongestRoute(CoveringRoute):
    """A `Route` from `longest_route`, with a proved limit on the length of any route."""

    __slots__ = ("_bound",)
    _bound: int

    @property
    def bound(self) -> int:
        """A proved limit: no route that meets the same conditions has more squares."""
        return getattr(self, "_bound", self.board.size)

    @property
    def proved(self) -> bool:
        """Whether the route is as long as `bound`, and so is proved to be a longest route."""
        return len(self) == self.bound

    @property
    def left_out(self) -> tuple[Square, ...]:
        """The free squares that the route does not visit, row by row."""
        count = self.board.size - len(self)
        require_memory(200 * count, f"a list of {show(count)} squares")
        missed = self.board.mask.copy()
        missed.flat[self.indices] = False
        return tuple(map(Square._make, np.argwhere(missed).tolist()))

    def _missed(self) -> tuple[Square, ...]:
        return self.left_out

    def __repr__(self) -> str:
        verdict = "proved longest" if self.proved else f"none has over {self.bound:,}"
        return f"{super().__repr__()[:-1]}; {verdict}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return *super().__reduce__(), self.bound

    def __setstate__(self, bound: object) -> None:
        if type(bound) is not int or not len(self) <= bound <= self.board.size:
            raise ValueError(f"the pickled route is damaged: its bound is {show(bound)}")
        self._bound = bound
