"""The board as a graph. A square is the integer row * cols + col."""

from collections.abc import Iterator
from itertools import islice

from knight.piece import Offsets
from knight.runtime.meter import Meter

Neighbours = list[list[int]]
# A lame piece cannot jump. This holds a byte for each square, which is 0 if the square blocks the
# piece, and the first step of each move. It is None for a piece that can jump.
Lameness = tuple[bytes, Offsets] | None

POLL_SQUARES = 2048


def neighbour_table(
    rows: int, cols: int, cells: bytes, moves: Offsets, lameness: Lameness, meter: Meter
) -> Neighbours:
    """List, for each square, the free squares one move away, in the order of `moves`.

    `cells` is 1 where a square is free. A blocked square has no neighbours. The table is shared
    between calls, so callers must not change it.
    """
    squares = _neighbours(rows, cols, cells, moves)
    if lameness:
        squares = _unblocked(squares, cols, moves, *lameness)
    table = list(islice(squares, POLL_SQUARES))
    while len(table) < len(cells):
        meter.poll()
        table += islice(squares, POLL_SQUARES)
    return table


def _neighbours(rows: int, cols: int, cells: bytes, moves: Offsets) -> Iterator[list[int]]:
    """Yield each square's free neighbours, row by row."""
    reach = max(abs(right) for _, right in moves)
    for row in range(rows):
        fitting = [(right, down * cols + right) for down, right in moves if 0 <= row + down < rows]
        far_from_sides = [step for _, step in fitting]
        for col, square in enumerate(range(row * cols, (row + 1) * cols)):
            steps = far_from_sides
            if not reach <= col < cols - reach:
                steps = [step for right, step in fitting if 0 <= col + right < cols]
            yield [square + step for step in steps if cells[square + step]] if cells[square] else []


def _unblocked(
    table: Iterator[list[int]], cols: int, moves: Offsets, walls: bytes, first_steps: Offsets
) -> Iterator[list[int]]:
    """Yield each row of `table` without the moves whose first step is blocked."""
    via = {
        move: down * cols + right for move, (down, right) in zip(moves, first_steps, strict=True)
    }
    for square, landings in enumerate(table):
        row, col = divmod(square, cols)
        yield [at for at in landings if walls[square + via[at // cols - row, at % cols - col]]]


def either_way(neighbours: Neighbours, meter: Meter) -> Neighbours:
    """List, for each square, the squares that it leads to, then the others that lead to it."""
    links = list(map(list, neighbours))
    for square, landings in enumerate(neighbours):
        if square % POLL_SQUARES == POLL_SQUARES - 1:
            meter.poll()
        for landing in landings:
            if square not in neighbours[landing]:
                links[landing].append(square)
    return links
