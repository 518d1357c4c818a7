"""Breadth-first search: shortest paths for any piece on any board.

Take squares from a queue, first in, first out, and put each one's unseen neighbours at the
back. The queue then holds the start, the squares one move away, those two moves away, and so
on, so the first way found to a square is a shortest one. Each square remembers the square it was
first seen from, its predecessor; following predecessors from the end spells the path backwards.
With several starts, the queue simply begins with them all.

Time and memory are linear in the board's area. A node is a square taken from the queue.
"""

from array import array
from collections.abc import Iterable, Iterator, Sequence

from knight.piece import Offsets
from knight.pure.graph import POLL_SQUARES
from knight.runtime.meter import Meter

# An event is one of:
#   ("visit", a square taken from the queue, the squares that it adds to the queue)
#   ("back", the next predecessor on the way back from the end, ())
#   ("path", the start, the numbers of a shortest path's moves)
Event = tuple[str, int, Sequence[int]]


class PaddedBoard:
    """The board in one flat list, inside a border so thick that no move needs a bounds check."""

    def __init__(
        self, rows: int, cols: int, cells: bytes, moves: Offsets, first_steps: Offsets, meter: Meter
    ) -> None:
        fitting = [(down, right) for down, right in moves if abs(down) < rows and abs(right) < cols]
        self.cols = cols
        self.width = cols + max((abs(right) for _, right in fitting), default=0)
        # A step is what a move adds to a position in the list. Map each step to its move's number.
        self.steps = {
            down * self.width + right: moves.index((down, right)) for down, right in fitting
        }
        self.margin = max(map(abs, self.steps), default=0)
        self.unseen = bytearray(rows * self.width + 2 * self.margin)
        for row in range(rows):
            if row % POLL_SQUARES == POLL_SQUARES - 1:
                meter.poll()
            first = self.pad(row * cols)
            self.unseen[first : first + cols] = cells[row * cols : (row + 1) * cols]
        # A lame piece must find the square of its first step free.
        self.first_steps = {
            step: first_steps[number][0] * self.width + first_steps[number][1]
            for step, number in self.steps.items()
            if first_steps
        }
        self.free = bytes(self.unseen) if first_steps else b""

    def unblocked(self, square: int) -> list[int]:
        """Return the steps that a lame piece can make from `square`."""
        return [step for step, first in self.first_steps.items() if self.free[square + first]]

    def pad(self, index: int) -> int:
        """Convert row * cols + col to a position in the padded list."""
        row, col = divmod(index, self.cols)
        return self.margin + row * self.width + col

    def unpad(self, square: int) -> tuple[int, int]:
        """Convert a position in the padded list to a row and a column."""
        return divmod(square - self.margin, self.width)


def search(
    board: PaddedBoard,
    starts: Iterable[int],
    ends: Iterable[int],
    meter: Meter,
    tracing: bool = False,
) -> Iterator[Event]:
    """Search from `starts` to the nearest of `ends`, and yield a "path" event if there is a path.

    With `tracing`, first yield a "visit" or a "back" event for each step of the search.
    """
    origins, goals = dict.fromkeys(map(board.pad, starts)), set(map(board.pad, ends))
    unseen, steps, is_lame = board.unseen, list(board.steps), bool(board.first_steps)
    predecessor = array("Q", [0]) * len(unseen)
    nodes = checkpoint = meter.nodes
    queue, reported = list(origins), len(origins)
    for square in queue:
        unseen[square] = False
    for square in queue:
        if nodes == checkpoint:
            checkpoint = meter.checkpoint(nodes)
        nodes += 1
        if square in goals:
            break
        for step in board.unblocked(square) if is_lame else steps:
            neighbour = square + step
            if unseen[neighbour]:
                unseen[neighbour] = False
                predecessor[neighbour] = square
                queue.append(neighbour)
        if tracing:
            yield "visit", square, queue[reported:]
            reported = len(queue)
    meter.nodes = nodes
    if square not in goals:
        return
    if tracing:
        yield "visit", square, ()
    moves = bytearray()
    while square not in origins:
        moves.append(board.steps[square - predecessor[square]])
        square = predecessor[square]
        if len(moves) % POLL_SQUARES == 0:
            meter.poll()
        if tracing:
            yield "back", square, ()
    yield "path", square, moves[::-1]


def fill_map(
    board: PaddedBoard, starts: Iterable[int], farthest: int, distances: memoryview, meter: Meter
) -> None:
    """Write each square's distance from the nearest start into `distances`.

    A square that cannot be reached in `farthest` moves gets -1.
    """
    unseen, steps, is_lame = board.unseen, list(board.steps), bool(board.first_steps)
    distance = array("i", [-1]) * len(unseen)
    nodes = checkpoint = meter.nodes
    # The frontier is the part of the queue that is `depth` moves away.
    frontier, depth = list(dict.fromkeys(map(board.pad, starts))), 0
    for square in frontier:
        unseen[square] = False
    while frontier and depth <= farthest:
        following = []
        for square in frontier:
            if nodes == checkpoint:
                checkpoint = meter.checkpoint(nodes)
            nodes += 1
            distance[square] = depth
            for step in board.unblocked(square) if is_lame else steps:
                neighbour = square + step
                if unseen[neighbour]:
                    unseen[neighbour] = False
                    following.append(neighbour)
        frontier, depth = following, depth + 1
    meter.nodes = nodes
    for row, index in enumerate(range(0, len(distances), board.cols), 1):
        if row % POLL_SQUARES == 0:
            meter.poll()
        first = board.pad(index)
        distances[index : index + board.cols] = distance[first : first + board.cols]
