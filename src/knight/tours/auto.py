"""Finding one tour: the table of drivers, and how "auto" chooses among them.

A driver takes a Problem, runs an algorithm, and returns a tour or a Proof that there is none.
Algorithms that few calls need are imported on use, which keeps `import knight` light.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress

from knight.errors import Proof
from knight.runtime.algorithms import ALGORITHMS, AUTO
from knight.runtime.meter import take_turns
from knight.tours import backtracking, cover
from knight.tours.problem import ANY, Problem
from knight.tours.proofs.quick import refute
from knight.tours.proofs.wording import exhausted

Found = bytes | memoryview | Proof  # the indices of a tour's squares, or why there is no tour
Driver = Callable[[Problem], Found]

BLOCKS_SIZE = 6000  # From this many squares, planning the blocks costs less than a search.
_LUCKY_AREA = 150  # Up to this area, "dfs" usually finds its way past holes at the first try.
_DFS_SPARE_NODES = 30  # A search that has backtracked more than this is seldom nearly done.

# These share the time between "cover" and a sweep.
_EFFORT_PER_SQUARE = 20_000  # about as long as it takes to plan a sweep
_LEAST_EFFORT = 10**7  # some tens of milliseconds
_SWEEP_NODES_PER_EFFORT = 0.5  # in equal time
_NARROW_COST = 1e10  # a sweep that ends in seconds


def find_tour(problem: Problem) -> Found:
    """Try the quick proofs that there is no tour. If none applies, run the algorithm's driver."""
    driver = DRIVERS[problem.method.algorithm]
    return refute(problem) or from_random_start(problem, driver) or driver(problem)


def from_random_start(problem: Problem, driver: Driver) -> bytes | memoryview | None:
    """With a seed, make a short search from a square that the seed picks: see seeded.py."""
    if problem.seed is None:
        return None
    from knight.tours import seeded

    algorithm = problem.method.algorithm
    if algorithm == AUTO and needs_clue_search(problem):
        algorithm = "clues"
    elif algorithm == AUTO and "symmetry" not in problem.given:
        algorithm = "dfs" if _only_backtracking_serves(problem) else "cover"
    if not seeded.needs_random_start(problem, algorithm):
        return None
    started = seeded.with_random_start(problem)
    return None if refute(started) else seeded.short_search(started, driver)


def quickest_tour(problem: Problem) -> Found:
    """Try a quick method if one suits the problem. Then run a search that always settles it."""
    graph, method, meter = problem.graph, problem.method, problem.meter
    squares: bytes | memoryview | None = None
    if graph.size >= BLOCKS_SIZE and method.can_use("blocks"):
        squares = _try_blocks(problem)
    elif _suits_short_dfs(problem):
        meter.algorithm = "dfs"
        squares = backtracking.find_tour(problem, "dfs", graph.size + _DFS_SPARE_NODES)
    elif "symmetry" in problem.given:
        return _by_cover(problem)
    elif needs_clue_search(problem):
        return _by_clues(problem)
    elif _only_backtracking_serves(problem):
        return _by_backtracking(problem)
    return squares or _complete_search(problem)


def needs_clue_search(problem: Problem) -> bool:
    """Whether only "clues" can meet the conditions."""
    return bool(problem.clues or (problem.required and not problem.method.can_use("cover")))


def _suits_short_dfs(problem: Problem) -> bool:
    """Whether the compiled "dfs" is likely to find a tour with hardly any backtracking."""
    graph, method = problem.graph, problem.method
    if "knight" not in graph.facts or not method.compiled or method.keywords:
        return False
    return graph.area <= _LUCKY_AREA or (graph.plain and problem.end == ANY)


def _only_backtracking_serves(problem: Problem) -> bool:
    method = problem.method
    return not (method.compiled and method.keywords.issubset(ALGORITHMS["cover"].keywords))


def backtracking_algorithm(problem: Problem) -> str:
    """Return the name of the backtracking algorithm to run: the user's choice, or else ours."""
    method = problem.method
    if method.algorithm != AUTO:
        return method.algorithm
    # Someone who gives an order of moves expects the tour that a textbook's search would find.
    is_textbook = "move_order" in method.keywords and method.can_use("plain-dfs")
    return "plain-dfs" if is_textbook else "dfs"


def _by_backtracking(problem: Problem) -> Found:
    problem.meter.algorithm = algorithm = backtracking_algorithm(problem)
    return backtracking.find_tour(problem, algorithm) or exhausted(problem.meter.nodes)


def _by_clues(problem: Problem) -> Found:
    from knight.tours import clues

    return clues.find_tour(problem)


def _by_cover(problem: Problem) -> Found:
    if "symmetry" in problem.given:
        from knight.tours import symmetric

        return symmetric.find_tour(problem)
    problem.meter.algorithm = "cover"
    return cover.find_tour(problem)


def _by_blocks(problem: Problem) -> Found:
    return _try_blocks(problem) or _by_cover(problem)


def _try_blocks(problem: Problem) -> memoryview | None:
    from knight.tours import blocks

    problem.meter.algorithm = "blocks"
    return blocks.find_tour(problem)


DRIVERS: dict[str, Driver] = {
    AUTO: quickest_tour,
    "plain-dfs": _by_backtracking,
    "dfs": _by_backtracking,
    "warnsdorff": _by_backtracking,
    "cover": _by_cover,
    "blocks": _by_blocks,
    "clues": _by_clues,
}


def _complete_search(problem: Problem) -> Found:
    meter, effort = problem.meter, _LEAST_EFFORT + _EFFORT_PER_SQUARE * problem.graph.size
    searching, refuting = cover.turns(problem, effort), _refute_by_sweep(problem, effort)
    return take_turns(meter, cover=searching, sweep=refuting)


def _refute_by_sweep(problem: Problem, effort: int) -> Iterator[Proof | None]:
    """Count the tours of a narrow board, in turns, and yield a Proof if there are none.

    A sweep cannot produce a tour. But its time is linear in the board's length, whatever the
    answer, so it refutes long boards on which "cover" would be slow.
    """
    from knight.tours import sweep
    from knight.tours.sweep.order import best_order
    from knight.tours.sweep.running import DoesNotFit, Resources

    rest = problem.remainder()
    can_sweep = rest.graph.facts.issuperset(ALGORITHMS["sweep"].needs)
    if can_sweep and (order := best_order(rest, _NARROW_COST)) is not None:
        nodes = effort * _SWEEP_NODES_PER_EFFORT
        with suppress(DoesNotFit):
            for tours in sweep.turns(rest, order, 1, Resources(workers=1), nodes, 2):
                if tours:
                    return
                yield None if tours is None else cover.explain(problem)
