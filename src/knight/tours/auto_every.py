"""Listing and counting tours: the tables of drivers, and how "auto" chooses among them.

A count can be made by listing, which costs a node or two for each tour, or by a sweep, whose cost
depends on the board's width. Either can be millions of times quicker than the other, and the
forecasts of their costs are rough. So the forecasts only decide which goes first, and for how long.
The two then take longer and longer turns until one of them is done.
"""

from collections.abc import Callable, Iterator
from functools import partial

from knight.errors import Proof
from knight.runtime.algorithms import ALGORITHMS, AUTO, require_room
from knight.runtime.messages import Option, message_of, refusal
from knight.runtime.meter import NO_LIMIT, take_turns
from knight.tours import backtracking, clues, cover, sweep, symmetric
from knight.tours.auto import backtracking_algorithm, quickest_tour
from knight.tours.edges import HOPELESS_NODES, EdgeListing, directed, directions
from knight.tours.problem import Problem
from knight.tours.proofs.quick import refute
from knight.tours.sweep.order import MAX_SQUARES, Order, best_order
from knight.tours.sweep.running import EXECUTOR, DoesNotFit, Resources
from knight.tours.symmetric import distinct

Counter = Callable[[Problem, int | None], int]  # counts the tours, up to a limit

# These share the time between "edges" and a sweep. The unit is a node of "edges".
_HEAD_START = 2000  # no longer than making the forecast
_PLANNING_NODES = 600  # per square: as long as the cheapest sweep
_NODES_PER_TOUR = 2
_BEARABLE_NODES = 1e10  # minutes
_SWEEP_NODES_PER_LISTING_NODE = 20  # in equal time
_SWEEP_OPTIMISM = 1000  # by how much a sweep may beat its forecast on a board with few tours


def list_tours(problem: Problem) -> Iterator[bytes]:
    if refute(problem):
        return iter(())
    tours = LISTERS[_settled_algorithm(problem)](problem)
    return distinct.representatives(problem, tours) if "distinct" in problem.given else tours


def count_tours(problem: Problem, limit: int | None) -> int:
    if "executor" in problem.given and not problem.method.can_use("sweep"):
        template = "only {} can use {}, and it cannot answer this question as it is asked"
        raise refusal(template, Option("algorithm", "sweep"), EXECUTOR)
    if limit == 0 or refute(problem):
        return 0
    count = partial(COUNTERS[_settled_algorithm(problem)], problem)
    if "distinct" not in problem.given:
        return count(limit)
    if problem.graph.reversible:
        return distinct.count(problem, limit, count)
    return sum(1 for _ in zip(range(limit or NO_LIMIT), list_tours(problem), strict=False))


def _settled_algorithm(problem: Problem) -> str:
    """Return the algorithm to run. It is still "auto" if "edges" or the sweep should be chosen."""
    method = problem.method
    if method.algorithm != AUTO:
        return method.algorithm
    if "symmetry" in problem.given:
        return "edges"
    if problem.clues:
        return "clues"
    # "edges" searches once for each pair of ends, and one-way moves make most pairs hopeless.
    if not method.can_use("edges") or (not problem.graph.reversible and method.can_use("dfs")):
        problem.meter.algorithm = backtracking_algorithm(problem)
        return problem.meter.algorithm
    return AUTO if method.facts.issuperset(ALGORITHMS["sweep"].needs) else "edges"


def _list_by_backtracking(problem: Problem) -> Iterator[bytes]:
    if _is_refuted_by_cover(problem):
        return iter(())
    return backtracking.tours(problem, backtracking_algorithm(problem))


def _count_by_backtracking(problem: Problem, limit: int | None) -> int:
    if _is_refuted_by_cover(problem):
        return 0
    return backtracking.count(problem, backtracking_algorithm(problem), limit)


def _is_refuted_by_cover(problem: Problem) -> bool:
    """Backtracking can take for ever on a board with no tour, so "auto" asks "cover" first."""
    is_usable = problem.method.algorithm == AUTO and problem.method.can_use("cover")
    return is_usable and cover.refute_quickly(problem) is not None


def _list_by_edges(problem: Problem) -> Iterator[bytes]:
    if "symmetry" in problem.given:
        return symmetric.tours(problem)
    return directed(problem, _listing(problem.remainder(), None) or ())


def _count_directed(count: Counter, problem: Problem, limit: int | None) -> int:
    """Run a `count` that takes no prefix, and that counts a tour and its reverse as one."""
    copies = directions(problem)
    try:
        tours = copies * count(problem.remainder(), None if limit is None else -(-limit // copies))
    except DoesNotFit as obstacle:
        raise problem.meter.gave_up_error(message_of(obstacle)) from None
    return tours if limit is None else min(tours, limit)


def _listing(problem: Problem, limit: int | None) -> EdgeListing | None:
    """Find a first tour to list from; None if there is none."""
    require_room(problem.graph.shape, "edges", "cython")
    guide = quickest_tour(problem)
    if isinstance(guide, Proof):
        return None
    problem.meter.algorithm = "edges"
    return EdgeListing(problem, guide, limit)


def _count_by_edges(problem: Problem, limit: int | None) -> int:
    if "symmetry" in problem.given:
        return symmetric.count(problem, limit)
    return _count_directed(_count_listed, problem, limit)


def _count_listed(problem: Problem, limit: int | None) -> int:
    listing = _listing(problem, limit)
    return 0 if listing is None else take_turns(problem.meter, edges=listing.turns())


def _count_by_sweep(problem: Problem, limit: int | None) -> int:
    if (order := best_order(problem)) is None:
        raise sweep.too_large(problem)
    turns = sweep.turns(problem, order, limit, Resources.of(problem))
    return take_turns(problem.meter, sweep=turns)


def _count_by_either(problem: Problem, limit: int | None) -> int:
    """Let "edges" and the sweep take turns, as the top of this file describes."""
    if "executor" in problem.given:
        return _count_by_sweep(problem, limit)
    if (listing := _listing(problem, limit)) is None:
        return 0
    meter, size = problem.meter, problem.board.size
    if limit is None and size > MAX_SQUARES:
        raise sweep.too_large(problem)
    if listing.run(size + _HEAD_START):
        return listing.tours
    turn, optimism = listing.estimate(), _SWEEP_OPTIMISM
    if limit is not None and size + _NODES_PER_TOUR * limit < turn:
        turn, optimism = size + _NODES_PER_TOUR * limit, 1  # tours abound, so states do too
    if turn < _PLANNING_NODES * size and listing.run(_PLANNING_NODES * size):
        return listing.tours
    if (order := best_order(problem)) is None:
        if turn > HOPELESS_NODES:
            raise sweep.too_large(problem)
        return take_turns(meter, edges=listing.turns())

    def sweeping(order: Order) -> Iterator[int | None]:
        nodes = turn * _SWEEP_NODES_PER_LISTING_NODE
        while nodes <= order.cost / optimism:  # it sits out the turns that are far too short
            yield None
            nodes *= 4
        try:
            yield from sweep.turns(problem, order, limit, Resources.of(problem), nodes, 4)
        except DoesNotFit:
            if turn > _BEARABLE_NODES:  # else listing goes on alone
                raise

    return take_turns(meter, sweep=sweeping(order), edges=listing.turns(turn, 4))


LISTERS: dict[str, Callable[[Problem], Iterator[bytes]]] = {
    AUTO: _list_by_edges,
    "plain-dfs": _list_by_backtracking,
    "dfs": _list_by_backtracking,
    "edges": _list_by_edges,
    "clues": clues.tours,
}

COUNTERS: dict[str, Counter] = {
    AUTO: partial(_count_directed, _count_by_either),
    "plain-dfs": _count_by_backtracking,
    "dfs": _count_by_backtracking,
    "edges": _count_by_edges,
    "sweep": partial(_count_directed, _count_by_sweep),
    "clues": clues.count,
}
