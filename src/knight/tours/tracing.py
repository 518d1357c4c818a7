"""Watching a search at work, step by step."""

from array import array
from collections.abc import Generator, Iterable, Iterator
from functools import partial

from knight.board import BoardLike, square_at
from knight.leaper import KNIGHT, Leaper
from knight.pure.tie_breaks import TieBreak
from knight.route import Tour
from knight.route.storage import of_indices
from knight.runtime.algorithms import TRACE
from knight.runtime.errors import GaveUpError, KnightError
from knight.runtime.meter import Progress
from knight.runtime.threads import SharedIterator
from knight.square import MoveLike, SquareLike
from knight.step import Recorded, Step
from knight.tours import auto, backtracking
from knight.tours.problem import Problem, reject_extra_arguments, validate
from knight.tours.proofs.quick import refute
from knight.tours.proofs.wording import exhausted, no_tour
from knight.values import public


@public
def trace(
    board: BoardLike = 8,
    start: SquareLike | None = None,
    *_misplaced: object,
    end: SquareLike | None = None,
    closed: bool = False,
    prefix: Iterable[SquareLike] = (),
    forbid: Iterable[MoveLike] = (),
    leaper: Leaper = KNIGHT,
    algorithm: str = "auto",
    backend: str = "auto",
    move_order: Iterable[tuple[int, int]] | None = None,
    tie_break: TieBreak | None = None,
    seed: int | None = None,
    proofs: bool = True,
    timeout: float | None = None,
    max_nodes: int | None = None,
    progress: Progress | None = None,
) -> Iterator[Step]:
    """Yield each step and undo of the Python search, up to the tour that it finds.

    Args:
        board, start: as for `solve_tour`, and so are the keywords.
        algorithm: "dfs", "plain-dfs" or "warnsdorff". Here "auto" means "dfs".

    Returns:
        An iterator of Steps. If there is no tour, the steps end with the board empty. If a quick
        proof applies there are no steps, unless `proofs=False`. Warnsdorff's rule stops at its
        dead end.

    Raises:
        GaveUpError: a limit was reached. The iterator raises this, not the call.

    >>> [step.square for step in trace(5, "a1")][:2]
    [Square(row=4, col=0), Square(row=2, col=1)]
    """
    if _misplaced:
        reject_extra_arguments("trace", board, start, *_misplaced)
    problem = validate(TRACE, locals())
    return SharedIterator((step for step, _ in record(problem)), problem.meter)


def record(problem: Problem) -> Generator[Recorded, None, Tour | KnightError]:
    """Yield the steps. Then return the tour or the error that `solve_tour` would end with."""
    meter = problem.meter
    if proof := refute(problem):
        return no_tour(problem, proof)
    algorithm = meter.algorithm = auto.backtracking_algorithm(problem)
    search = backtracking.PythonSearch(problem, algorithm, True)
    square, path = partial(square_at, problem.board), search.walk.path
    try:
        for kind, index, onward in search.events:
            if kind == "tour":
                leaper, squares = problem.graph.leaper, array("i", path).tobytes()
                return of_indices(Tour, problem.board, leaper, squares, meter.totals())
            candidates, exits = zip(*onward, strict=True) if onward else ((), ())
            yield Step(kind, square(index), len(path), tuple(map(square, candidates))), exits
    except GaveUpError as error:
        backtracking.keep_longest(error, problem, search)
        raise
    if algorithm != "warnsdorff":
        return no_tour(problem, exhausted(meter.nodes))
    dead_end = meter.gave_up_error(backtracking.DEAD_END)
    backtracking.keep_longest(dead_end, problem, search)
    return dead_end
