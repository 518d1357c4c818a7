"""Which algorithms find one tour. "auto" means the quickest that is sure to settle the question.

Those that few calls need are imported on use, which keeps `import knight` light.
"""

from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from typing import TypeVar

from knight.errors import Proof
from knight.leaper import KNIGHT
from knight.runtime.algorithms import ALGORITHMS, AUTO
from knight.runtime.meter import Meter
from knight.tours import backtracking, blocks, cover, lame
from knight.tours.problem import ANY, Problem
from knight.tours.proofs.quick import refute
from knight.tours.proofs.wording import exhausted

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


def walk_for(problem: Problem, meter: Meter) -> str | None:
    """The algorithm, if it is one that walks: by name, or since only such a one can serve."""
    method = problem.method
    algorithm = method.algorithm
    if algorithm != AUTO:
        return algorithm if algorithm in backtracking.WALKS else None
    if "cover" in method.usable:
        return None
    textbook = "move_order" in method.keywords and "plain-dfs" in method.usable
    meter.algorithm = algorithm = "plain-dfs" if textbook else "dfs"
    return algorithm


def by_clues(problem: Problem) -> bool:
    method = problem.method
    if problem.clues or method.algorithm == "clues":
        return True
    return bool(problem.required) and "cover" not in method.usable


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


def find_tour(problem: Problem, meter: Meter) -> bytes | memoryview | Proof:
    if proof := refute(problem, meter):
        return proof
    if by_clues(problem):
        from knight.tours import clues

        return clues.find_tour(problem, meter)
    algorithm = problem.method.algorithm
    if algorithm in backtracking.WALKS:
        return backtracking.find_tour(problem, algorithm, meter) or exhausted(meter.nodes)
    if algorithm == AUTO:
        return quickest_tour(problem, meter)
    if algorithm == "blocks" and (squares := blocks.find_tour(problem, meter)):
        return squares
    meter.algorithm = "cover"
    return cover.find_tour(problem, meter)


def quickest_tour(problem: Problem, meter: Meter) -> bytes | memoryview | Proof:
    graph, method = problem.graph, problem.method
    squares: bytes | memoryview | None = None
    if graph.size >= BLOCKS_SIZE and "blocks" in method.usable:
        meter.algorithm = "blocks"
        squares = blocks.find_tour(problem, meter)
    elif ("blocks" in method.usable and problem.end == ANY) or (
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
    if "cover" not in method.usable:  # because of the piece
        if settled := lame.settle_by_cover(problem, meter, effort):
            return settled
        meter.algorithm = "dfs"
        return backtracking.find_tour_with_restarts(problem, meter) or exhausted(meter.nodes)
    searching, refuting = cover.turns(problem, meter, effort), _refuting(problem, meter, effort)
    return take_turns(meter, cover=searching, sweep=refuting)


def _refuting(problem: Problem, meter: Meter, effort: int) -> Iterator[Proof | None]:
    """A sweep yields no tour, but its time is linear in the board's length, whatever the answer."""
    from knight.tours import sweep
    from knight.tours.sweep.adding import DoesNotFit
    from knight.tours.sweep.means import Means
    from knight.tours.sweep.order import best_order

    rest = problem.remainder()
    if (order := best_order(rest, meter, _NARROW_COST)) is not None:
        nodes = effort * _SWEEP_NODES_PER_EFFORT
        with suppress(DoesNotFit):
            for tours in sweep.turns(rest, order, meter, 1, Means(workers=1), nodes, 2):
                if tours:
                    return
                yield None if tours is None else cover.explain(problem, meter)
