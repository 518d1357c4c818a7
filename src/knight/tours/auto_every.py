"""Which algorithms list or count tours: what "auto" means for those.

For a count, listing costs a node or two a tour, and a sweep's cost depends on the board's width.
Each can be millions of times quicker than the other, and both forecasts are rough. So the forecasts
decide who goes first and for how long, and the two then take ever longer turns until one is done.
"""

from collections.abc import Iterator

from knight.errors import Proof
from knight.runtime.algorithms import require_room
from knight.runtime.messages import message_of
from knight.runtime.meter import Meter
from knight.tours import backtracking, clues, sweep
from knight.tours.auto import by_clues, quickest_tour, take_turns, walk_for
from knight.tours.edges import EdgeListing, directed, directions
from knight.tours.problem import Problem
from knight.tours.proofs.quick import refute
from knight.tours.sweep.adding import DoesNotFit
from knight.tours.sweep.means import Means
from knight.tours.sweep.order import MAX_SQUARES, Order, best_order

# "edges" against a sweep, in nodes of "edges".
_HEAD_START = 2000  # no longer than making the forecast
_PLANNING_NODES = 600  # per square: as long as the cheapest sweep
_NODES_PER_TOUR = 2
_BEARABLE_NODES = 1e10  # minutes
_HOPELESS_NODES = 1e14  # months
_SWEEP_NODES_PER_LISTING_NODE = 20  # in equal time
_SWEEP_OPTIMISM = 1000  # by how much a sweep may beat its forecast on a board with few tours


def list_tours(problem: Problem, meter: Meter) -> Iterator[bytes]:
    if refute(problem, meter):
        return iter(())
    if by_clues(problem):
        return clues.tours(problem, meter)
    if walk := walk_for(problem, meter):
        return backtracking.tours(problem, walk, meter)
    return directed(problem, _listing(problem.remainder(), meter, None) or ())


def count_tours(problem: Problem, meter: Meter, limit: int | None, means: Means) -> int:
    if limit == 0 or refute(problem, meter):
        return 0
    if by_clues(problem):
        return clues.count(problem, meter, limit)
    if walk := walk_for(problem, meter):
        return backtracking.count(problem, walk, meter, limit)
    rest, copies = problem.remainder(), directions(problem)
    wanted = None if limit is None else -(-limit // copies)
    try:
        tours = copies * _count_undirected(rest, meter, wanted, means)
    except DoesNotFit as obstacle:
        raise meter.gave_up_error(message_of(obstacle)) from None
    return tours if limit is None else min(tours, limit)


def _listing(problem: Problem, meter: Meter, limit: int | None) -> EdgeListing | None:
    """Find a first tour to list from; None if there is none."""
    require_room(problem.graph.shape, "edges", "cython")
    guide = quickest_tour(problem, meter)
    if isinstance(guide, Proof):
        return None
    meter.algorithm = "edges"
    return EdgeListing(problem, guide, meter, limit)


def _count_undirected(problem: Problem, meter: Meter, limit: int | None, means: Means) -> int:
    """The tours of a problem without a prefix, up to `limit`; a tour and its reverse are one."""
    algorithm, size = problem.method.algorithm, problem.board.size
    if algorithm == "sweep" or means.executor is not None:
        if (order := best_order(problem, meter)) is None:
            raise sweep.too_large(problem)
        return take_turns(meter, sweep=sweep.turns(problem, order, meter, limit, means))
    if (listing := _listing(problem, meter, limit)) is None:
        return 0
    if algorithm == "edges":
        return take_turns(meter, edges=listing.turns())
    if limit is None and size > MAX_SQUARES:
        raise sweep.too_large(problem)
    if listing.run(size + _HEAD_START):
        return listing.tours
    turn, optimism = listing.estimate(), _SWEEP_OPTIMISM
    if limit is not None and size + _NODES_PER_TOUR * limit < turn:
        turn, optimism = size + _NODES_PER_TOUR * limit, 1  # tours abound, so states do too
    if turn < _PLANNING_NODES * size and listing.run(_PLANNING_NODES * size):
        return listing.tours
    if (order := best_order(problem, meter)) is None:
        if turn > _HOPELESS_NODES:
            raise sweep.too_large(problem)
        return take_turns(meter, edges=listing.turns())

    def sweeping(order: Order) -> Iterator[int | None]:
        nodes = turn * _SWEEP_NODES_PER_LISTING_NODE
        while nodes <= order.cost / optimism:  # it sits out the turns that are far too short
            yield None
            nodes *= 4
        try:
            yield from sweep.turns(problem, order, meter, limit, means, nodes, 4)
        except DoesNotFit:
            if turn > _BEARABLE_NODES:  # else listing goes on alone
                raise

    return take_turns(meter, sweep=sweeping(order), edges=listing.turns(turn, 4))
