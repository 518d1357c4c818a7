"""The geometry of a route: its angles, its crossings and its symmetries.

`angle` and `crossing_offsets` are the definitions that `best_tour` uses too.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement, pairwise, product
from math import atan2, degrees

from knight.piece import Offset, Offsets
from knight.runtime.messages import Shape, counted
from knight.symmetry import SYMMETRIES, unmatched_move
from knight.values import public

STRAIGHT = 180


@public
@dataclass(frozen=True, repr=False)
class Geometry:
    """The turns, crossings, angles and symmetries of a route. `Route.geometry` returns one.

    >>> geometry = Route(8, ["a1", "b3", "c5", "a4", "c3"]).geometry()
    >>> geometry.turns, geometry.crossings, geometry.angles[180]
    (2, 1, 1)
    """

    crossings: int
    """The number of pairs of moves that meet anywhere but at an end of either."""
    symmetries: tuple[str, ...]
    """The names of the symmetries that map the route's moves onto themselves."""
    _angles: tuple[tuple[int, int], ...]

    @property
    def angles(self) -> dict[int, int]:
        """For each angle that the piece can make, in degrees, the number of squares with it."""
        return dict(self._angles)

    @property
    def turns(self) -> int:
        """The number of squares whose angle is not 180 degrees."""
        return sum(count for degrees, count in self._angles if degrees != STRAIGHT)

    def __repr__(self) -> str:
        return (
            f"Geometry(turns={self.turns}, crossings={self.crossings}, angles={self.angles}, "
            f"symmetries={self.symmetries})"
        )

    def __str__(self) -> str:
        angles = ", ".join(f"{count:,} of {degrees}" for degrees, count in self._angles)
        return (
            f"{counted(self.turns, 'turn')}, {counted(self.crossings, 'crossing')}\n"
            f"angles: {angles} degrees\nsymmetries: {', '.join(self.symmetries) or 'none'}"
        )


def angle(one: Offset, other: Offset) -> int:
    """Return the angle between two moves that leave the same square, in whole degrees."""
    return round(degrees(atan2(abs(_cross_product(one, other)), _dot_product(one, other))))


def possible_angles(moves: Offsets) -> list[int]:
    """Return the angles that a piece can make at a square, smallest first."""
    pairs = product(map(_backwards, moves), moves)
    return sorted({angle(back, onward) for back, onward in pairs if back != onward})


def crosses(move: Offset, offset: Offset, other: Offset) -> bool:
    """Whether `move`, made from (0, 0), crosses the move `other`, made from `offset`."""
    if scale := _cross_product(move, other):
        # The two lines meet at these fractions of the way along the moves, times the scale.
        along = _cross_product(offset, other), _cross_product(offset, move)
        return all(0 < part * scale < scale * scale for part in along)
    if _cross_product(move, offset) or (offset, other) in (
        ((0, 0), move),
        (move, _backwards(move)),
    ):
        return False  # the moves are on parallel lines, or are one and the same
    first = _dot_product(move, offset)
    last = first + _dot_product(move, other)
    return min(first, last) < _dot_product(move, move) and max(first, last) > 0


def crossing_offsets(move: Offset, other: Offset) -> Iterator[Offset]:
    """Yield every offset at which `crosses` holds."""
    spans = [
        range(min(one, 0) - max(two, 0), max(one, 0) - min(two, 0) + 1)
        for one, two in zip(move, other, strict=True)
    ]
    return (offset for offset in product(spans[0], spans[1]) if crosses(move, offset, other))


def geometry_of(
    squares: Sequence[Offset], closed: bool, moves: Offsets, shape: Shape | None
) -> Geometry:
    """Measure the route through these squares, of a piece with these moves, on a board's shape."""
    walk = [*squares, squares[0]] if closed else squares
    made = [(row - before, col - left) for (before, left), (row, col) in pairwise(walk)]
    angles = dict.fromkeys(possible_angles(moves), 0)
    for (arriving, leaving), count in Counter(pairwise(made + made[:closed])).items():
        angles[angle(_backwards(arriving), leaving)] += count
    symmetries = _symmetries(squares, closed, shape)
    return Geometry(_crossings(walk, made), symmetries, tuple(angles.items()))


def _symmetries(squares: Sequence[Offset], closed: bool, shape: Shape | None) -> tuple[str, ...]:
    top = left = 0
    if shape is None:  # The unbounded board has no centre, so take the route's own rectangle.
        rows, cols = zip(*squares, strict=True)
        top, left = min(rows), min(cols)
        shape = max(rows) - top + 1, max(cols) - left + 1
    indices = [(row - top) * shape[1] + col - left for row, col in squares]
    return tuple(
        name
        for name, symmetry in SYMMETRIES.items()
        if symmetry.fits(shape) and unmatched_move(symmetry, shape, indices, closed) is None
    )


def _crossings(walk: Sequence[Offset], made: Sequence[Offset]) -> int:
    """Count the crossings of a walk, which has `made` these moves."""
    # Sets of numbers are quicker than sets of pairs. Two moves that cross start at most twice the
    # route's width apart, so with this stride no step sideways can wrap into another row.
    left = min(col for _, col in walk)
    stride = 3 * (max(col for _, col in walk) - left + 1)
    numbers = [row * stride + col - left for row, col in walk]
    starts = defaultdict[Offset, set[int]](set)  # for each direction, the upper ends of its moves
    for move, ends in zip(made, pairwise(numbers), strict=True):
        starts[max(move, _backwards(move))].add(min(ends))

    def between(move: Offset, other: Offset) -> int:
        ones, others = starts[move], starts[other]
        area = (abs(move[0]) + abs(other[0]) + 1) * (abs(move[1]) + abs(other[1]) + 1)
        if area > len(others):  # With few moves, or long ones, it is quicker to test every pair.
            pairs = product(*([divmod(at, stride) for at in each] for each in (ones, others)))
            return sum(crosses(move, (b[0] - a[0], b[1] - a[1]), other) for a, b in pairs)
        shifts = [down * stride + right for down, right in crossing_offsets(move, other)]
        return sum(len(others.intersection([at + shift for at in ones])) for shift in shifts)

    # Within one direction, each crossing is found from both of its moves.
    kinds = combinations_with_replacement(starts, 2)
    return sum(between(move, other) // (1 + (move == other)) for move, other in kinds)


def _backwards(move: Offset) -> Offset:
    return -move[0], -move[1]


def _cross_product(one: Offset, other: Offset) -> int:
    return one[0] * other[1] - one[1] * other[0]


def _dot_product(one: Offset, other: Offset) -> int:
    return one[0] * other[0] + one[1] * other[1]
