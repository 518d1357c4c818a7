"""A* search (Hart, Nilsson and Raphael, 1968), from both ends in turn.

A square's estimate is the moves made to reach it plus a lower bound on the moves still needed.
A* visits squares in order of estimate, so it heads straight for its goal, and pays only for the
squares that it visits: the board may be huge, or unbounded.

The bound has the right parity and changes by exactly 1 with each move, so a move leaves the
estimate as it is or raises it by 2. No heap is needed. The search runs in rounds, each with an
allowance 2 higher than the last, and a round places every square whose estimate equals its
allowance. A square is therefore first reached by a shortest way: a shorter one would have had a
lower estimate, and an earlier round would have placed it.

A search gets round an obstacle cheaply when the obstacle is near its origin, and it soon runs out
of squares when its origin is walled in. So one search starts from each end, and the first to
finish gives the answer. A node is a square placed by either search.
"""

from collections.abc import Callable

from knight.leaper import KNIGHT, Leaper, move_orders, octant, offsets, traits
from knight.piece import Legs
from knight.pure.formula import Point, open_distance
from knight.runtime.meter import Meter

IsFree = Callable[[int, int], bool]

NEITHER_SIDE = -1
POLL_TURNS = 128


def lower_bound(leaper: Leaper, rows_apart: int, cols_apart: int) -> int:
    """Return a lower bound on the moves that cover an offset, which must be reachable."""
    if leaper == KNIGHT:
        return open_distance(rows_apart, cols_apart)
    x, y, known = abs(rows_apart), abs(cols_apart), traits(leaper)
    if not (known.legs and known.colouring):
        return -(-max(x, y) // known.reach)
    short, long = known.legs
    # A move covers at most `long` along one axis, and `short + long` along both together.
    moves = max(-(-max(x, y) // long), -(-(x + y) // (short + long)))
    return moves + (moves + known.colouring.of(x, y)) % 2  # every move changes colour


class Seeker:
    """One of the two A* searches. Each call of `expand` advances it by one square."""

    def __init__(self, origin: Point, goal: Point, leaper: Legs, is_free: IsFree) -> None:
        self.origin, self.goal, self.leaper, self.is_free = origin, goal, leaper, is_free
        self.moves, self.orders = offsets(leaper), move_orders(leaper)
        self.allowance = lower_bound(leaper, goal[0] - origin[0], goal[1] - origin[1])
        self.last_move: dict[Point, int] = {}  # for each square placed, the move that led to it
        self.stack: list[tuple[Point, int]] = []  # squares to expand, with the moves made
        self.this_round: list[tuple[Point, int]] = []

    def place(self, square: Point, made: int, move: int, meter: Meter) -> None:
        """Record that `move` reaches `square`, which is `made` moves from the origin."""
        if meter.nodes >= meter.max_nodes:
            meter.out_of_nodes()
        meter.nodes += 1
        self.last_move[square] = move
        self.stack.append(entry := (square, made))
        self.this_round.append(entry)

    def expand(self, meter: Meter) -> None:
        """Take the newest square, and place its neighbours whose estimate equals the allowance."""
        (row, col), made = self.stack.pop()
        to_row, to_col = self.goal[0] - row, self.goal[1] - col
        left = self.allowance - made - 1
        for move in self.orders[octant(to_row, to_col)]:
            down, right = self.moves[move]
            neighbour = row + down, col + right
            if (
                neighbour not in self.last_move
                and lower_bound(self.leaper, to_row - down, to_col - right) == left
                and self.is_free(*neighbour)
            ):
                self.place(neighbour, made + 1, move, meter)
        if not self.stack:
            # Only this round's squares can still have unplaced neighbours, and the next round
            # places all of them. So if a round places nothing, no more squares can be reached.
            self.stack, self.this_round = self.this_round, []
            self.allowance += 2

    def moves_to_goal(self) -> bytes:
        """Return the numbers of the moves from the origin to the goal, in order."""
        numbers = bytearray()
        row, col = self.goal
        while (row, col) != self.origin:
            numbers.append(move := self.last_move[row, col])
            row, col = row - self.moves[move][0], col - self.moves[move][1]
        return bytes(numbers[::-1])


def search(
    start: Point, end: Point, leaper: Legs, is_free: IsFree, budget: int, meter: Meter
) -> tuple[int, int, bytes | None]:
    """Search from both ends until one search finishes, or `budget` squares have been placed.

    Return the side that finished, the number of squares it placed, and the numbers of its moves
    (None if there is no path). Side 0 searched from the start, and side 1 from the end. The side
    is NEITHER_SIDE if the budget ran out.
    """
    seekers = Seeker(start, end, leaper, is_free), Seeker(end, start, leaper, is_free)
    last_node = meter.nodes + budget
    for seeker in seekers:
        seeker.place(seeker.origin, 0, 0, meter)
    turns = 0
    while meter.nodes < last_node:
        for side, seeker in enumerate(seekers):
            seeker.expand(meter)
            if seeker.goal in seeker.last_move:
                return side, len(seeker.last_move), seeker.moves_to_goal()
            if not seeker.stack:
                return side, len(seeker.last_move), None
        turns += 1
        if turns % POLL_TURNS == 0:
            meter.poll()
    return NEITHER_SIDE, 0, None
