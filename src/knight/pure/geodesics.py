"""Listing and counting every shortest path, once their length is known.

Both jobs use a guide: a function that gives a lower bound on the moves from a square to the end,
or -1 if no path can use the square. A shortest path never visits a square whose bound exceeds the
moves that are left, so such squares are skipped. An exact guide, such as a distance map, leaves
only the squares of shortest paths. A loose guide gives the same answers more slowly.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import NoReturn

from knight.piece import Offset
from knight.pure.formula import Point
from knight.runtime.meter import Meter

Guide = Callable[[int, int], int]
MovesFrom = Callable[[Point], Iterable[tuple[int, Offset]]]  # each move's number and offset

MAX_SQUARES = 10_000_000  # the limit for a search that stores every square that it visits
_REMEMBERED_SQUARES = 2**16


def out_of_room(meter: Meter) -> NoReturn:
    meter.give_up(f"the limit of {MAX_SQUARES:,} squares for this kind of search was reached")


def list_paths(
    start: Point, length: int, moves: MovesFrom, guide: Guide, meter: Meter
) -> Iterator[bytes]:
    """Yield each shortest path as the numbers of its moves. Paths are sorted by their squares."""

    @lru_cache(maxsize=_REMEMBERED_SQUARES)
    def onward(square: Point, left: int) -> list[tuple[int, Point]]:
        ranked = sorted(moves(square), key=lambda numbered: numbered[1])
        landings = [
            (number, (square[0] + down, square[1] + right)) for number, (down, right) in ranked
        ]
        return [(number, landing) for number, landing in landings if 0 <= guide(*landing) < left]

    learnt: dict[Point, int] = {}  # higher bounds, for squares where the guide's was too low
    path = bytearray()
    found = 0
    checkpoint = meter.checkpoint(meter.nodes)
    meter.nodes += 1
    # An entry holds a square of the path, its untried moves, and the count of paths found so far.
    stack = [(start, iter(onward(start, length)), found)]
    while stack:
        square, untried, found_before = stack[-1]
        left = length - len(path)
        if left == 0:
            found += 1
            yield bytes(path)
        for number, landing in untried:
            if learnt.get(landing, 0) < left:
                if meter.nodes >= checkpoint:
                    checkpoint = meter.checkpoint(meter.nodes)
                meter.nodes += 1
                path.append(number)
                stack.append((landing, iter(onward(landing, left - 1)), found))
                break
        else:
            if found == found_before:
                # The end is not `left` moves from here. Nor is it nearer, or there would be a path
                # shorter than the shortest.
                learnt[square] = left + 1
                if len(learnt) > MAX_SQUARES:
                    out_of_room(meter)
            del stack[-1], path[-1:]


def count_paths(start: Point, length: int, moves: MovesFrom, guide: Guide, meter: Meter) -> int:
    """Count the shortest paths, one layer of squares for each move.

    The number of ways to reach a square is the sum of the ways to the squares that lead to it.
    """
    last_node = meter.nodes + MAX_SQUARES
    checkpoint = meter.nodes
    behind: dict[Point, int] = {}
    layer = {start: 1}
    for left in range(length, 0, -1):
        ahead: dict[Point, int] = {}
        for (row, col), ways in layer.items():
            if meter.nodes >= checkpoint:
                checkpoint = meter.checkpoint(meter.nodes)
                if meter.nodes > last_node:
                    out_of_room(meter)
            meter.nodes += 1
            for _, (down, right) in moves((row, col)):
                square = row + down, col + right
                if square in ahead:
                    ahead[square] += ways
                elif square not in behind and 0 <= guide(*square) < left:
                    ahead[square] = ways
        behind, layer = layer, ahead
    return sum(layer.values())  # only the end has a bound of 0
