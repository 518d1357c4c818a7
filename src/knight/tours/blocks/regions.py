"""Which rectangles have a path between two given squares, and how to cut one in two.

A region is a rectangle with the two ends of the path that must cover it. A cut between two
columns leaves two smaller regions, whose paths combine in one of two ways:

* The ends are on opposite sides. The path covers one side, crosses the cut with one move,
  and covers the other.
* The ends are on the same side. A corner of that side has only two moves, so the path uses both
  unless it ends in the corner. One of the two moves runs along the cut. That move is replaced
  by a detour that covers the whole of the other side.

Four rows are special. The squares of such a board fall into two halves, each scattered along
the whole length (see `half`), and a tour covers one half before it enters the other. So a region
of four rows means only the half that holds the region's start.
"""

from collections.abc import Iterator
from typing import NamedTuple

from knight.tours.proofs.traps import Cell, find_trap


class Region(NamedTuple):
    """A rectangle to be covered by one path, from `start` to `end`."""

    rows: int
    cols: int
    start: Cell
    end: Cell

    def holds(self, square: Cell) -> bool:
        """Whether the path covers this square. With four rows, it covers only half of them."""
        return self.rows != 4 or half(square) == half(self.start)

    def has_path(self) -> bool:
        """Predict whether the region has a path. It must have at least `shortest_part` columns.

        The rule is not a theorem: it was checked on every region that is too small to cut. So the
        answer False only rules out a cut, and is never reported as "no tour".
        """
        rows, cols, start, end = self
        if rows * cols % 2:
            colours_fit = colour(start) == colour(end) == 0 and start != end
        else:
            colours_fit = colour(start) != colour(end)
        return colours_fit and self.holds(end) and find_trap(rows, cols, start, end) is None

    def transposed(self) -> "Region":
        return Region(self.cols, self.rows, self.start[::-1], self.end[::-1])

    def reversed(self) -> "Region":
        return Region(self.rows, self.cols, self.end, self.start)

    def part(self, columns: range, start: Cell, end: Cell) -> "Region":
        """Return some of the columns as a region, with the columns numbered from 0 again."""
        left = columns.start
        return Region(self.rows, len(columns), (start[0], start[1] - left), (end[0], end[1] - left))


class Split(NamedTuple):
    """A region cut into two parts. The host holds the start, and the guest is the other part."""

    host: Region
    guest: Region
    host_col: int
    guest_col: int
    #: The host's move that a detour replaces, in the host's coordinates: its first square is a
    #: move from the guest's start, its second from the guest's end. None if the guest comes last.
    replaced: tuple[Cell, Cell] | None = None


def colour(square: Cell) -> int:
    return (square[0] + square[1]) % 2


def half(square: Cell) -> int:
    """Return a square's half on four rows. Only a move between the inner rows changes the half."""
    return (square[0] // 2 + square[1]) % 2


def shortest_part(rows: int) -> int:
    """Return the fewest columns that a cut may leave. With fewer, `has_path` can be wrong."""
    return 16 if rows == 3 else 8


def split_columns(region: Region) -> Split | None:
    """Find the first cut between columns that leaves a path in both parts, if there is one."""
    for cut in _cuts(region):
        left, right = range(cut), range(cut, region.cols)
        host, guest = (left, right) if region.start[1] in left else (right, left)
        ways = _detours if region.end[1] in host else _crossings
        for split in ways(region, host, guest):
            if split.host.has_path() and split.guest.has_path():
                return split
    return None


def split_halves(board: Region) -> Split | None:
    """Split a board of four rows into its halves, linked by a move between the inner rows.

    The halves overlap in columns, so their plan cannot be the host of a further detour.
    """
    for leave, enter in ((1, 0), (2, 2)), ((2, 2), (1, 0)):
        first, second = board._replace(end=leave), board._replace(start=enter)
        if first.has_path() and second.has_path():
            return Split(first, second, 0, 0)
    return None


def _cuts(region: Region) -> Iterator[int]:
    """Yield the cuts that make one part a power of two long, longest first.

    Such a part halves into equal parts again and again, so few regions are distinct.
    """
    shortest = shortest_part(region.rows)
    length = 1 << region.cols.bit_length()
    while length >= shortest:
        if region.cols - length >= shortest:
            yield region.cols - length
            yield length
        length //= 2


def _border(host: range, guest: range) -> tuple[int, int]:
    """Return the host's column beside the cut, and 1 or -1 for the way towards the guest."""
    return (host[-1], 1) if host.start < guest.start else (host[0], -1)


def _crossings(region: Region, host: range, guest: range) -> Iterator[Split]:
    """Yield the ways to finish the host beside the cut and jump two columns into the guest."""
    border, out = _border(host, guest)
    for row in range(region.rows - 1):
        for leave, enter in (row, row + 1), (row + 1, row):
            yield Split(
                region.part(host, region.start, (leave, border)),
                region.part(guest, (enter, border + 2 * out), region.end),
                host.start,
                guest.start,
            )


def _detours(region: Region, host: range, guest: range) -> Iterator[Split]:
    """Yield the ways to replace a corner's move a-b by a-u, a path over the guest, and v-b.

    . a | . .
    . . | w .        With three rows, w takes the place of v.
    b . | u .
    . . | v .
    """
    border, out = _border(host, guest)
    inner = border - host.start
    for row, down in (0, 1), (region.rows - 1, -1):
        corner = (row, border)
        if corner in (region.start, region.end) or not region.holds(corner):
            continue
        u = (row + 2 * down, border + out)
        v = (row + (down if region.rows == 3 else 3 * down), border + out)
        yield Split(
            region.part(host, region.start, region.end),
            region.part(guest, u, v),
            host.start,
            guest.start,
            replaced=((row, inner), (row + 2 * down, inner - out)),
        )
