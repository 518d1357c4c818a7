"""The knight's distance in constant time, on boards with nothing blocked.

One move covers at most 2 along an axis and at most 3 along both together, and it always
changes colour. So a trip of x by y, with x >= y >= 0, takes at least x/2 moves, at least
(x + y)/3 moves, and a number of moves that is odd exactly when x + y is. With room to
move, the least such number is the distance, except for two very short trips.

The board's edges matter only on boards less than three squares wide, and to a few short trips,
which `cramped_distance` lists. That list was found by computation, and the tests check it
against breadth-first search.
"""

from collections.abc import Sequence

from knight.leaper import KNIGHT, move_orders, octant, offsets
from knight.runtime.meter import Meter

Point = tuple[int, int]
Shape = tuple[int, int] | None  # None is the unbounded board

UNREACHABLE = -1
NEAR = 3  # every exception on a board three or more wide spans at most this many rows and columns
POLL_SQUARES = 4096


def open_distance(rows_apart: int, cols_apart: int) -> int:
    """Return the knight's distance on the unbounded board."""
    x, y = abs(rows_apart), abs(cols_apart)
    if x < y:
        x, y = y, x
    if x == 1 and y == 0:
        return 3
    if x == 2 and y == 2:
        return 4
    moves = max((x + 1) // 2, (x + y + 2) // 3)
    return moves + (moves + x + y) % 2


def distance(shape: Shape, start: Point, end: Point) -> int:
    """Return the knight's distance on a plain rectangle, or UNREACHABLE."""
    rows_apart, cols_apart = abs(start[0] - end[0]), abs(start[1] - end[1])
    if shape is None or start == end:
        return open_distance(rows_apart, cols_apart)
    if min(shape) <= 2:
        return strip_distance(min(shape), max(rows_apart, cols_apart), min(rows_apart, cols_apart))
    if rows_apart > NEAR or cols_apart > NEAR:
        return open_distance(rows_apart, cols_apart)
    if rows_apart > cols_apart:
        return cramped_distance(shape[::-1], start[::-1], end[::-1])
    return cramped_distance(shape, start, end)


def strip_distance(width: int, along: int, across: int) -> int:
    """Return the knight's distance on a board one or two squares wide, or UNREACHABLE.

    On a board two wide, every move goes two squares along and changes side. On a board one wide,
    the knight cannot move.
    """
    return along // 2 if width == 2 and along % 4 == 2 * across else UNREACHABLE


def cramped_distance(shape: Point, start: Point, end: Point) -> int:
    """Return the distance of a short trip, which the board's edges may make longer.

    The trip must span at least as many columns as rows.
    """
    rows, cols = shape
    apart = abs(start[0] - end[0]), abs(start[1] - end[1])
    corners = sum(row in (0, rows - 1) and col in (0, cols - 1) for row, col in (start, end))
    along_the_middle = rows == 3 and start[0] == end[0] == 1
    if shape == (3, 3) and (1, 1) in (start, end):
        return UNREACHABLE
    if apart == (1, 1) and corners:
        return 4
    if apart == (0, 3) and corners == 2:
        return 5
    if apart == (0, 2) and along_the_middle:
        return 4
    if apart == (0, 1) and along_the_middle and cols == 4 and start[1] + end[1] == 3:
        return 5
    return open_distance(*apart)


def short_trip(shape: Shape, start: Point, end: Point) -> bytes | None:
    """Return the numbers of a shortest path's moves, or None if there is no path.

    Each move goes to a neighbour that is one move nearer to the end.
    """
    if (length := distance(shape, start, end)) == UNREACHABLE:
        return None
    moves, orders, numbers = offsets(KNIGHT), move_orders(KNIGHT), bytearray()
    row, col = start
    for left in reversed(range(length)):
        for number in reversed(orders[octant(end[0] - row, end[1] - col)]):
            landing = row + moves[number][0], col + moves[number][1]
            if is_on(shape, *landing) and distance(shape, landing, end) == left:
                break
        numbers.append(number)
        row, col = landing
    return bytes(numbers)


def is_on(shape: Shape, row: int, col: int) -> bool:
    return shape is None or (0 <= row < shape[0] and 0 <= col < shape[1])


def fill_map(
    rows: int, cols: int, starts: Sequence[Point], distances: memoryview, meter: Meter
) -> None:
    """Write each square's distance from the nearest start into `distances`, row by row."""
    for number, start in enumerate(starts):
        for index in range(rows * cols):
            if (number * rows * cols + index) % POLL_SQUARES == POLL_SQUARES - 1:
                meter.poll()
            moves = distance((rows, cols), start, divmod(index, cols))
            if not number or 0 <= moves < distances[index] or distances[index] == UNREACHABLE:
                distances[index] = moves
