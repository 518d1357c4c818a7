"""The ways in which people write a square as two numbers."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

from knight.runtime.arguments import boolean
from knight.runtime.messages import show

if TYPE_CHECKING:
    from knight.formats.arrays import Integers

# What a CSV header or a JSON key may call each part of a step.
ROLES = {
    **dict.fromkeys(["row", "r", "y", "\u884c"], "row"),
    **dict.fromkeys(["col", "column", "c", "x", "\u5217"], "col"),
    **dict.fromkeys(["step", "move", "order", "n", "no", "\u6b65", "\u6b65\u6570"], "step"),
    **dict.fromkeys(["square", "position", "pos", "cell"], "square"),
}


class Coordinates(NamedTuple):
    """How a user writes a square as a pair of numbers.

    `one_based` counts from 1, and `xy` puts the column first. Rows always count from the top.
    """

    one_based: bool = False
    xy: bool = False

    @classmethod
    def checked(cls, one_based: object, xy: object) -> Coordinates:
        return cls(boolean(one_based, "one_based"), boolean(xy, "xy"))

    @property
    def keywords(self) -> dict[str, Any]:
        """The settings that are on, as keywords for a reader or a writer, or as keys for JSON."""
        return {name: True for name, is_on in self._asdict().items() if is_on}

    def ordered(self, first: int, second: int) -> tuple[int, int]:
        """Swap the two numbers if the column comes first."""
        return (second, first) if self.xy else (first, second)

    def square(self, first: int, second: int) -> tuple[int, int]:
        """Convert the user's pair to (row, col) from 0."""
        return self.ordered(first - self.one_based, second - self.one_based)

    def pair(self, square: tuple[int, int]) -> tuple[int, int]:
        """Convert (row, col) from 0 to the user's pair."""
        return self.ordered(square[0] + self.one_based, square[1] + self.one_based)

    def read(self, pairs: Integers) -> Integers:
        """Do what `square` does, for an (n, 2) array."""
        squares = pairs[:, ::-1] if self.xy else pairs
        return squares - 1 if self.one_based else squares

    def write(self, squares: Integers) -> Integers:
        """Do what `pair` does, for an (n, 2) array."""
        pairs = squares[:, ::-1] if self.xy else squares
        return pairs + 1 if self.one_based else pairs

    def spell(self, row: int, col: int) -> str:
        """Write the user's pair for a message. Very long numbers are shortened."""
        return "({}, {})".format(*map(show, self.pair((int(row), int(col)))))
