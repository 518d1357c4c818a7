"""Long knight trips past a few blocked squares, in time that does not grow with the distance.

Search r moves out from each end. Any shortest path crosses both outer rings, and between them
it can do no better than the formula, so it has at least 2r + m moves, where m is the least
formula distance from a square of one ring to a square of the other. If a formula path between
such a pair misses every blocked square, it bridges the gap, and the whole is proved shortest.

The rings take care of obstacles near the ends, and offer many parallel bridges past those in
between. When none is clear this proves nothing, and a real search must take over.
"""

from collections.abc import Iterator
from itertools import islice

from knight.board import hole_indices
from knight.errors import Proof
from knight.graph import MoveGraph
from knight.leaper import KNIGHT
from knight.paths import formula
from knight.paths.formula import Measure, backwards
from knight.paths.problem import Trip
from knight.pure.formula import UNREACHABLE, Point
from knight.route.storage import Runs
from knight.runtime.meter import Meter

RADII = (0, 1, 2, 4, 8)
_PAIRS_TRIED = 24  # for each radius


def find_path(trip: Trip, meter: Meter) -> Runs | None:
    """A shortest path, or None if this method finds none. A node is a square of a ring."""
    board, graph, measure = trip.board, trip.graph, formula.measure_for(trip, meter)
    holes = frozenset(() if board is None else hole_indices(board))
    rings = zip(graph.rings(trip.start), graph.rings(trip.end), strict=False)
    last_radius = min(RADII[-1], trip.fewest_moves() // 2)  # so the rings cannot cross
    for radius, (outward, inward) in enumerate(islice(rings, last_radius + 1)):
        for _ in range(len(outward) + len(inward)):
            meter.checkpoint(meter.nodes)
            meter.nodes += 1
        if radius not in RADII:
            continue
        for near, far in _closest_pairs(measure, list(outward), list(inward), meter):
            for span in _spans(trip.between(near, far), meter):
                if not isinstance(graph, MoveGraph) or _is_clear(graph, holes, near, span, meter):
                    return [(outward[near], 1), *span, *backwards([(inward[far], 1)], KNIGHT)]
    return None


def _closest_pairs(
    measure: Measure, outward: list[Point], inward: list[Point], meter: Meter
) -> list[tuple[Point, Point]]:
    """An even sample of the pairs that the formula puts closest."""
    by_distance: dict[int, list[tuple[Point, Point]]] = {}
    for near in outward:
        meter.poll()
        for far in inward:
            by_distance.setdefault(measure(near, far), []).append((near, far))
    least = min(by_distance)
    pairs = [] if least == UNREACHABLE else by_distance[least]
    return pairs[:: 1 + len(pairs) // _PAIRS_TRIED]


def _spans(gap: Trip, meter: Meter) -> Iterator[Runs]:
    """Yield the formula's path as planned from each end. The two take different lines."""
    for trip in gap, gap.between(gap.end, gap.start):
        if not isinstance(runs := formula.find_path(trip, meter), Proof):
            yield runs if trip is gap else backwards(runs, KNIGHT)


def _is_clear(
    graph: MoveGraph, holes: frozenset[int], square: Point, runs: Runs, meter: Meter
) -> bool:
    steps, index = graph.steps, graph.index(square)
    for pattern, repeats in runs:
        stride = sum(steps[number] for number in pattern)
        for number in pattern:
            # The landings of any one move of the pattern are evenly spaced.
            index += steps[number]
            landings = range(index, index + repeats * stride, stride)
            meter.poll()
            # Look through the landings or through the holes, whichever are fewer.
            if repeats <= len(holes):
                if not holes.isdisjoint(landings):
                    return False
            elif any(hole in landings for hole in holes):
                return False
        index += (repeats - 1) * stride
    return True
