"""Which algorithms answer a question about tours, and all that "auto" means.

For one tour, it means the quickest algorithm that is sure to settle the question.

For a count, listing costs a node or two a tour, and a sweep's cost depends on the board's width.
Each can be millions of times quicker than the other, and both forecasts are rough. So the forecasts
decide who goes first and for how long, and the two then take ever longer turns until one is done.
"""

from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from typing import TypeVar

from knight.errors import Proof
from knight.leaper import KNIGHT
from knight.runtime.algorithms import ALGORITHMS, AUTO, require_room
from knight.runtime.messages import message_of
from knight.runtime.meter import Meter
from knight.tours import backtracking, blocks, clues, cover, lame, sweep
from knight.tours.edges import EdgeListing, directed, directions
from knight.tours.problem import ANY, Problem
from knight.tours.proofs.quick import refute
from knight.tours.proofs.wording import exhausted
from knight.tours.sweep.adding import DoesNotFit
from knight.tours.sweep.means import Means
from knight.tours.sweep.order import MAX_SQUARES, Order, best_order

Answer = TypeVar("Answer")

BLOCKS_SIZE = 6000  # squares from which planning the blocks costs less than a search
_COVER_KEYWORDS = frozenset(ALGORITHMS["cover"].keywords)
_LUCKY_AREA = 150  # up to which "dfs" usually gets past holes and to a given end at its first try
_DFS_SPARE_NODES = 30  # a search that has backtracked more than this is seldom nearly done

# "cover" against a sweep.
_EFFORT_PER_SQUARE = 20_000  # about as long as it takes to plan a sweep
_LEAST_EFFORT = 10**7  # some tens of milliseconds
_SWEEP_NODES_PER_EFFORT = 0.5  # in equal time
_NARROW_COST = 1e10  # a sweep that ends in seconds

# "edges" against a sweep, in nodes of "edges".
_HEAD_START = 2000  # no longer than making the forecast
_PLANNING_NODES = 600  # per square: as long as the cheapest sweep
_NODES_PER_TOUR = 2
_BEARABLE_NODES = 1e10  # minutes
_HOPELESS_NODES = 1e14  # months
_SWEEP_NODES_PER_LISTING_NODE = 20  # in equal time
_SWEEP_OPTIMISM = 1000  # by how much a sweep may beat its forecast on a board with few tours


def walk_for(problem: Problem, meter: Meter) -> str | None:
    """The algorithm, if it is one that walks: by name, or since only such a one can serve."""
    method = problem.method
    algorithm = method.algorithm
    if algorithm != AUTO:
        return algorithm if algorithm in backtracking.WALKS else None
    if "cover" in method.able:
        return None
    textbook = "move_order" in method.keywords and "plain-dfs" in method.able
    meter.algorithm = algorithm = "plain-dfs" if textbook else "dfs"
    return algorithm


def _by_clues(problem: Problem) -> bool:
    method = problem.method
    if problem.clues or method.algorithm == "clues":
        return True
    return bool(problem.required) and "cover" not in method.able


def take_turns(meter: Meter, **rivals: Iterator[Answer | None]) -> Answer:
    """Give each algorithm a turn, round and round, until one has the answer.

    Each yields None after a turn that settled nothing. All but one may withdraw, by ending.
    """
    waiting = deque(rivals.items())
    while True:
        meter.algorithm, turns = rival = waiting.popleft()
        meter.states, meter.memory, meter.fraction, meter.seconds_left = 0, 0, None, None
        for answer in turns:
            if answer is not None:
                return answer
            waiting.append(rival)
            break


# One tour


def find_tour(problem: Problem, meter: Meter) -> bytes | memoryview | Proof:
    if proof := refute(problem, meter):
        return proof
    if _by_clues(problem):
        return clues.find_tour(problem, meter)
    algorithm = problem.method.algorithm
    if algorithm in backtracking.WALKS:
        return backtracking.find_tour(problem, algorithm, meter) or exhausted(meter.nodes)
    if algorithm == AUTO:
        return _quickest_tour(problem, meter)
    if algorithm == "blocks" and (squares := blocks.find_tour(problem, meter)):
        return squares
    meter.algorithm = "cover"
    return cover.find_tour(problem, meter)


def _quickest_tour(problem: Problem, meter: Meter) -> bytes | memoryview | Proof:
    graph, method = problem.graph, problem.method
    squares: bytes | memoryview | None = None
    if graph.size >= BLOCKS_SIZE and "blocks" in method.able:
        meter.algorithm = "blocks"
        squares = blocks.find_tour(problem, meter)
    elif ("blocks" in method.able and problem.end == ANY) or (
        graph.area <= _LUCKY_AREA
        and graph.legs is KNIGHT
        and method.compiled
        and not method.keywords
    ):
        meter.algorithm = "dfs"
        squares = backtracking.find_tour(problem, "dfs", meter, graph.size + _DFS_SPARE_NODES)
    elif not (method.compiled and _COVER_KEYWORDS.issuperset(method.keywords)):
        walk = walk_for(problem, meter) or "dfs"
        return backtracking.find_tour(problem, walk, meter) or exhausted(meter.nodes)
    if squares:
        return squares
    effort = _LEAST_EFFORT + _EFFORT_PER_SQUARE * graph.size
    if "cover" not in method.able:  # because of the piece
        if settled := lame.settle_by_cover(problem, meter, effort):
            return settled
        meter.algorithm = "dfs"
        return backtracking.find_tour_with_restarts(problem, meter) or exhausted(meter.nodes)
    searching, refuting = cover.turns(problem, meter, effort), _refuting(problem, meter, effort)
    return take_turns(meter, cover=searching, sweep=refuting)


def _refuting(problem: Problem, meter: Meter, effort: int) -> Iterator[Proof | None]:
    """A sweep yields no tour, but its time is linear in the board's length, whatever the answer."""
    rest = problem.remainder()
    if (order := best_order(rest, meter, _NARROW_COST)) is not None:
        nodes = effort * _SWEEP_NODES_PER_EFFORT
        with suppress(DoesNotFit):
            for tours in sweep.turns(rest, order, meter, 1, Means(workers=1), nodes, 2):
                if tours:
                    return
                yield None if tours is None else cover.explain(problem, meter)


# Every tour


def list_tours(problem: Problem, meter: Meter) -> Iterator[bytes]:
    if refute(problem, meter):
        return iter(())
    if _by_clues(problem):
        return clues.tours(problem, meter)
    if walk := walk_for(problem, meter):
        return backtracking.tours(problem, walk, meter)
    return directed(problem, _listing(problem.remainder(), meter, None) or ())


def count_tours(problem: Problem, meter: Meter, limit: int | None, means: Means) -> int:
    if limit == 0 or refute(problem, meter):
        return 0
    if _by_clues(problem):
        return clues.count(problem, meter, limit)
    if walk := walk_for(problem, meter):
        return backtracking.count(problem, walk, meter, limit)
    rest, copies = problem.remainder(), directions(problem)
    wanted = None if limit is None else -(-limit // copies)
    try:
        tours = copies * _count_undirected(rest, meter, wanted, means)
    except DoesNotFit as obstacle:
        raise meter.surrender(message_of(obstacle)) from None
    return tours if limit is None else min(tours, limit)


def _listing(problem: Problem, meter: Meter, limit: int | None) -> EdgeListing | None:
    """Find a first tour to list from; None if there is none."""
    require_room(problem.graph.shape, "edges", "cython")
    guide = _quickest_tour(problem, meter)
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
