"""The driver of the algorithms that walk square by square: "plain-dfs", "dfs" and "warnsdorff".

A walk needs a first square, and must know where it may stop. So the driver splits a problem into
openings, and gives them to the search one by one. Every tour has exactly one of the openings, so no
tour is missed or listed twice.

The searches are in pure/dfs.py and pure/warnsdorff.py, and compiled in kernels/tours/dfs.pyx.
"""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from knight.board import is_free
from knight.pure.chance import random_bits
from knight.pure.dfs import plain_dfs, pruned_dfs
from knight.pure.tie_breaks import CENTRE, TIE_BREAKS, ranking
from knight.pure.walk import Event, Walk
from knight.pure.warnsdorff import warnsdorff
from knight.route import Route
from knight.route.storage import of_indices
from knight.runtime.algorithms import require_room
from knight.runtime.backend import core
from knight.runtime.errors import GaveUpError
from knight.runtime.meter import NO_LIMIT
from knight.tours.problem import ANY, Problem

# An opening has three parts: the first squares; the squares on which the walk may stop, where none
# means any; and the square from which the tie-break "outermost" measures distance.
Opening = tuple[tuple[int, ...], tuple[int, ...], int]

DEAD_END = "Warnsdorff's rule met a dead end, and it never backtracks"
_GREEDY_STARTS = 64  # Warnsdorff's failures prove nothing, so there is no point in trying them all
_SMALL_PLAIN_AREA = 64
_TIE_BREAK_NUMBERS: dict[object, int] = {name: number for number, name in enumerate(TIE_BREAKS)}


def find_tour(problem: Problem, algorithm: str, last_node: int = NO_LIMIT) -> bytes | None:
    """Return the first tour, or None. The compiled "dfs" also stops at node `last_node`."""
    search = _search(problem, algorithm)
    try:
        if (squares := search.next_tour(last_node)) is None and algorithm == "warnsdorff":
            problem.meter.give_up(DEAD_END)
    except GaveUpError as error:
        keep_longest(error, problem, search)
        raise
    return squares


def tours(problem: Problem, algorithm: str) -> Iterator[bytes]:
    search = _search(problem, algorithm)
    try:
        yield from iter(search.next_tour, None)
    except GaveUpError as error:
        keep_longest(error, problem, search)
        raise


def count(problem: Problem, algorithm: str, limit: int | None) -> int:
    search = _search(problem, algorithm)
    try:
        return search.count(NO_LIMIT if limit is None else min(limit, NO_LIMIT))
    except GaveUpError as error:
        keep_longest(error, problem, search)
        raise


def keep_longest(error: GaveUpError, problem: Problem, search: core.Walk | PythonSearch) -> None:
    """Attach to the error the longest route that the search saw."""
    if problem.meter.raised(error) and (squares := search.longest()):
        error.partial = of_indices(Route, problem.board, problem.graph.leaper, squares, error.stats)


def _search(problem: Problem, algorithm: str) -> core.Walk | PythonSearch:
    """Set up the search: the compiled kernel, or else its Python twin."""
    graph = problem.graph
    if not problem.method.compiled:
        return PythonSearch(problem, algorithm)
    if not graph.small:
        require_room(graph.shape, algorithm, "cython")
    kernel: type[core.Walk] = core.PrunedDfs
    if algorithm == "plain-dfs":
        is_small = graph.area <= _SMALL_PLAIN_AREA and graph.reversible and len(graph.moves) <= 8
        kernel = core.SmallPlainDfs if is_small else core.PlainDfs
    openings, tie_break = (
        _openings(problem, algorithm),
        _TIE_BREAK_NUMBERS[problem.tie_break],
    )
    return kernel(graph.grid(problem.meter), openings, tie_break, problem.seed or 0, problem.meter)


class PythonSearch:
    """A Python algorithm, with the methods of the compiled `Walk`."""

    def __init__(self, problem: Problem, algorithm: str, tracing: bool = False) -> None:
        meter = problem.meter
        if not problem.graph.small:
            require_room(problem.graph.shape, algorithm, "python")
        graph = problem.graph
        self.walk = Walk(graph.table(meter), graph.links(meter), graph.size, meter, tracing)
        self.events = _events(self.walk, problem, algorithm)

    def next_tour(self, last_node: int = NO_LIMIT) -> bytes | None:
        return array("i", self.walk.path).tobytes() if next(self.events, None) else None

    def count(self, limit: int) -> int:
        return sum(1 for _ in zip(range(limit), self.events, strict=False))

    def longest(self) -> bytes:
        return array("i", self.walk.longest()).tobytes()


def _events(walk: Walk, problem: Problem, algorithm: str) -> Iterator[Event]:
    openings = _openings(problem, algorithm)
    most = _GREEDY_STARTS if algorithm == "warnsdorff" else None
    for squares, finishes, focus in islice(openings, most):
        yield from walk.begin(squares, finishes, focus)
        if algorithm == "plain-dfs":
            yield from plain_dfs(walk)
        else:
            rank = ranking(problem.tie_break, *problem.graph.shape, focus, problem.seed or 0)
            yield from (pruned_dfs if algorithm == "dfs" else warnsdorff)(walk, walk.watched(rank))


def _openings(problem: Problem, algorithm: str) -> Iterable[Opening]:
    graph, prefix, end = problem.graph, tuple(problem.prefix), problem.end
    if not (graph.reversible or problem.closed) and problem.proofs:
        # A square with no way in has to be the first, and one with no way out the last.
        survey = graph.survey(problem.method.compiled, problem.meter)
        prefix = prefix or tuple(survey.sources[:1])
        end = survey.sinks[0] if survey.sinks and end == ANY else end
    if not prefix:
        if problem.closed:
            return _cycles(problem)
        return _starts(problem, end, algorithm) if problem.proofs else _every_start(problem)
    if end != ANY:
        return ((prefix, (end,), end),)
    if problem.closed:
        return _if_it_can_stop(prefix, graph.backward().neighbours(prefix[0]))
    return ((prefix, (), CENTRE),)


def _if_it_can_stop(prefix: tuple[int, ...], finishes: tuple[int, ...]) -> list[Opening]:
    return [(prefix, finishes, prefix[0])] if finishes else []  # none would mean "anywhere"


def _cycles(problem: Problem) -> Iterator[Opening]:
    if problem.end != ANY:
        for start in sorted(problem.graph.neighbours(problem.end)):
            yield (start,), (problem.end,), problem.end
        return
    home = next(iter(_free_squares(problem)))
    if not problem.graph.reversible:  # a cycle's reverse, if that can be made, is another cycle
        yield from _if_it_can_stop((home,), problem.graph.backward().neighbours(home))
        return
    # A cycle passes through any square by two of its neighbours. Leaving by the earlier one
    # and returning by the later lists each cycle once.
    around = problem.graph.neighbours(home)
    for at in range(len(around) - 1):
        yield (home, around[at]), around[at + 1 :], home


def _every_start(problem: Problem) -> Iterator[Opening]:
    end = problem.end
    for square in _free_squares(problem):
        if end == ANY:
            yield (square,), (), CENTRE
        elif square != end or problem.graph.size == 1:
            yield (square,), (end,), end


def _starts(problem: Problem, end: int, algorithm: str) -> Iterator[Opening]:
    """Yield an opening for each square that colours and dead ends allow as a start."""
    graph = problem.graph
    surplus, _, dead_ends, *_ = graph.survey(problem.method.compiled, problem.meter)
    squares = _free_squares(problem)
    if dead_ends := dead_ends and [square for square in dead_ends if square != end]:
        if len(dead_ends) + (end != ANY) >= 2 and graph.size > 2:
            squares = dead_ends  # the tour's two ends are both taken by dead ends
        elif algorithm != "plain-dfs":  # a dead end is easy to start from, and hard to arrive at
            squares = chain(dead_ends, (square for square in squares if square not in dead_ends))
    for square in squares:
        if not graph.traits.colouring:
            allowed = square != end or graph.size == 1
        elif surplus:
            allowed = graph.colour(square) == (surplus < 0) and (square != end or graph.size == 1)
        else:
            allowed = end == ANY or graph.colour(square) != graph.colour(end)
        if allowed:
            yield ((square,), (), CENTRE) if end == ANY else ((square,), (end,), end)


def _free_squares(problem: Problem) -> Iterable[int]:
    """List the free squares row by row. With a seed, begin at a random square and wrap round."""
    board, area = problem.board, problem.graph.area
    squares: Iterable[int] = range(area)
    if problem.seed is not None:
        first = random_bits(problem.seed, area) % area
        squares = chain(range(first, area), range(first))
    return squares if problem.graph.plain else (at for at in squares if is_free(board, at))
