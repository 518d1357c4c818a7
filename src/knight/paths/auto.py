"""Finding a shortest path: the table of drivers, and how "auto" chooses among them.

"auto" uses the formula if no square is blocked and the piece is the knight. Otherwise the bridge
and A* go first, because they pay only for the squares that they visit. If they do not settle the
question soon, a search of the whole board takes over.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import product

from knight.board import hole_count
from knight.errors import Proof
from knight.graph import MoveGraph, Moves
from knight.paths import astar, bridge, formula, whole_board
from knight.paths.problem import Trip
from knight.paths.reasons import refute_by_pocket, refute_colours, stranded
from knight.pure import formula as pure_formula
from knight.pure.formula import UNREACHABLE, Point
from knight.pure.geodesics import MAX_SQUARES, out_of_room
from knight.route.storage import Runs, length_of
from knight.runtime.algorithms import AUTO, MAP, MAX_SEARCH_AREA, Method, choose_method
from knight.runtime.backend import Array
from knight.runtime.errors import TooLargeError
from knight.runtime.machine import require_memory
from knight.runtime.messages import Message, Option, show
from knight.runtime.meter import PYTHON_POLL_NODES, Meter

_FAR = 1000  # moves; on a shorter trip, A* is quicker than a bridge
_SQUARES_PER_NODE = 128  # A* gets a fraction of the time that the whole board would take
_NODES_PER_CALL = 256  # what starting an A* search costs, in nodes
_SQUARES_PER_PAIR = 1000  # flooded in the time that Python takes over a pair of squares
_BYTES_PER_PAIR = 160


def uses_formula(method: Method, meter: Meter) -> bool:
    if method.algorithm == AUTO and method.can_use("formula"):
        meter.algorithm = "formula"
        return True
    return method.algorithm == "formula"


def mapper(method: Method, graph: MoveGraph, may_use_formula: bool = True) -> str:
    """Choose the algorithm that will map or search a whole graph, which may be part of a board."""
    if method.algorithm != AUTO:
        return method.algorithm
    method = choose_method(MAP, AUTO, method.backend, graph.facts)
    if may_use_formula and method.can_use("formula"):
        return "formula"
    return "flood" if method.can_use("flood") else "bfs"


def searchable(graph: Moves) -> MoveGraph | None:
    """Return the graph if it is small enough to search whole, and otherwise None."""
    return graph if isinstance(graph, MoveGraph) and graph.area <= MAX_SEARCH_AREA else None


def make_map(
    graph: MoveGraph,
    starts: Sequence[Point],
    method: Method,
    meter: Meter,
    farthest: int = MAX_SEARCH_AREA,
) -> Array:
    may_use_formula = len(starts) == 1 or (method.compiled and graph.width > 3)
    meter.algorithm = algorithm = mapper(method, graph, may_use_formula)
    return whole_board.make_map(graph, starts, algorithm, method, meter, farthest)


def find_length(trip: Trip, meter: Meter) -> int | Proof:
    if not trip.several and uses_formula(trip.method, meter):
        return formula.find_length(trip, meter)
    if trip.several and _goes_by_pairs(trip):
        return _nearest_pair(trip, meter)
    found = find_path(trip, meter)
    return found if isinstance(found, Proof) else length_of(found)


def find_path(trip: Trip, meter: Meter) -> Runs | Proof:
    if trip.several:
        return _find_nearest(trip, meter)
    return DRIVERS[trip.method.algorithm](trip, meter)


def _by_auto(trip: Trip, meter: Meter) -> Runs | Proof:
    if uses_formula(trip.method, meter):
        return formula.find_path(trip, meter)
    if not trip.method.can_use("astar"):
        meter.algorithm = "bfs"
        return _by_whole_board(trip, meter)
    if (whole := searchable(trip.graph)) is None:
        return _by_nearby_search(trip, meter)
    found = _search_nearby(trip, whole.area // _SQUARES_PER_NODE, meter)
    return _search_whole_board(trip, meter) if found is None else found


def _by_whole_board(trip: Trip, meter: Meter) -> Runs | Proof:
    return refute_colours(trip) or _search_whole_board(trip, meter)


def _search_whole_board(trip: Trip, meter: Meter) -> Runs | Proof:
    assert isinstance(trip.graph, MoveGraph)
    meter.algorithm = algorithm = mapper(trip.method, trip.graph, may_use_formula=False)
    return whole_board.find_path(trip, trip.graph, algorithm, meter)


def _by_nearby_search(trip: Trip, meter: Meter) -> Runs | Proof:
    found = _search_nearby(trip, MAX_SQUARES, meter)
    return _last_resort(trip, meter) if found is None else found


DRIVERS: dict[str, Callable[[Trip, Meter], Runs | Proof]] = {
    AUTO: _by_auto,
    "formula": formula.find_path,
    "bfs": _by_whole_board,
    "flood": _by_whole_board,
    "astar": _by_nearby_search,
    "bridge": _by_nearby_search,
}


def _find_nearest(trip: Trip, meter: Meter) -> Runs | Proof:
    if _goes_by_pairs(trip):
        length = _nearest_pair(trip, meter)
        if isinstance(length, Proof):
            return length
        return find_path(trip.between(trip.start, trip.end), meter)
    return _search_whole_board(trip, meter)


def _goes_by_pairs(trip: Trip) -> bool:
    """Whether to try each start with each end, and not search from all the starts at once."""
    method, whole, (starts, ends) = trip.method, searchable(trip.graph), trip.choices
    if method.algorithm != AUTO:
        return method.algorithm not in whole_board.SEARCHES
    if whole is None:
        return method.can_use("astar")
    return method.can_use("formula") and _SQUARES_PER_PAIR * len(starts) * len(ends) < whole.area


def _nearest_pair(trip: Trip, meter: Meter) -> int | Proof:
    """Find the nearest start and end, make them the trip's own, and return their distance.

    Pairs are tried in the order of their lower bounds, so most need no search.
    """
    starts, ends = trip.choices
    require_memory(_BYTES_PER_PAIR * len(starts) * len(ends), "a search for each start and end")
    bounded = []
    for count, (start, end) in enumerate(product(starts, ends), 1):
        if not count % PYTHON_POLL_NODES:
            meter.poll()
        bounded.append((trip.between(start, end).fewest_moves(), count, start, end))
    best: int | None = None
    for bound, _, start, end in sorted(bounded):
        if best is not None and bound >= best:
            break
        meter.poll()
        length = find_length(trip.between(start, end), meter)
        if not isinstance(length, Proof) and (best is None or length < best):
            best, trip.start, trip.end = length, start, end
    return Proof("region", "no start has a path to any end") if best is None else best


def find_lengths(trip: Trip, graph: MoveGraph, goals: Array, meter: Meter) -> Sequence[int] | Array:
    """Return the distance from the trip's start to each goal, which is an index.

    Each goal gets its own search while that looks cheaper than one map of the board.
    """
    last_node = meter.nodes + graph.area // _SQUARES_PER_NODE - _NODES_PER_CALL * len(goals)
    if trip.method.algorithm == AUTO and trip.method.can_use("astar") and last_node > meter.nodes:
        trips = [trip.between(trip.start, divmod(goal, graph.cols)) for goal in goals.tolist()]
        if len(trips) == 1:
            return [length_or_unreachable(trips[0], meter)]
        lengths = []
        for each in trips:
            meter.poll()
            if (found := _search_nearby(each, last_node - meter.nodes, meter)) is None:
                break
            lengths.append(UNREACHABLE if isinstance(found, Proof) else length_of(found))
        else:
            return lengths
    return make_map(graph, [trip.start], trip.method, meter).take(goals)


def length_or_unreachable(trip: Trip, meter: Meter) -> int:
    length = find_length(trip, meter)
    return UNREACHABLE if isinstance(length, Proof) else length


def _search_nearby(trip: Trip, budget: int, meter: Meter) -> Runs | Proof | None:
    """Try the methods that need not look at the whole board. Return None if they all fail."""
    method = trip.method
    if trip.start == trip.end:
        return []
    if proof := refute_colours(trip):
        return proof
    is_knight = "knight" in trip.graph.facts
    if is_knight and pure_formula.distance(trip.graph.shape, trip.start, trip.end) == UNREACHABLE:
        return stranded(trip, None)  # blocking squares cannot open a way
    if method.algorithm == "bridge" or (
        method.algorithm == AUTO
        and method.can_use("bridge")
        and trip.board is not None
        and trip.fewest_moves() > max(_FAR, hole_count(trip.board))
    ):
        meter.algorithm = "bridge"
        if (runs := bridge.find_path(trip, meter)) is not None or method.algorithm == "bridge":
            return runs
    if not _within_reach(trip, budget):
        return None
    meter.algorithm, meter.backend = "astar", method.backend  # the bridge may have left the kernel
    return astar.find_path(trip, budget, meter)


def _within_reach(trip: Trip, budget: int) -> bool:
    """A* goes from both ends, so it places at least two squares for each move."""
    return 2 * trip.fewest_moves() + 16 <= budget


def _last_resort(trip: Trip, meter: Meter) -> Proof:
    """Look for an end that is shut in, after every search has failed. Otherwise give up."""
    if proof := refute_by_pocket(trip):
        return proof
    if trip.method.algorithm == "bridge":
        template = "no clear bridge was found, though {} may find a path"
        meter.give_up(Message(template, Option("algorithm", AUTO)))
    if not _within_reach(trip, MAX_SQUARES):
        raise TooLargeError(
            f"start and end are at least {show(trip.fewest_moves())} moves apart, which is too "
            f"far for a search of at most {MAX_SQUARES:,} squares, two or more for each move"
        )
    out_of_room(meter)
