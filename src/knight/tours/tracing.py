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
from knight.runtime.meter import Meter, Progress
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
    """Each step and undo of the Python search, up to the tour that `solve_tour` would return.

    It takes the arguments of `solve_tour`, but for `require` and `clues`; "auto" means "dfs". If
    there is no tour the steps end with the board empty, and there are none if a quick proof
    applies, unless `proofs=False`. Warnsdorff's steps end at its dead end.
    """
    if _misplaced:
        reject_extra_arguments("trace", board, start, *_misplaced)
    problem = validate(
        TRACE, board, start, end, closed, prefix, leaper,
        algorithm, backend, move_order, tie_break, seed, proofs, timeout, max_nodes, progress,
        forbid=forbid,
    )  # fmt: skip
    meter = problem.meter
    return SharedIterator((step for step, _ in record(problem, meter)), meter)


def record(problem: Problem, meter: Meter) -> Generator[Recorded, None, Tour | KnightError]:
    """The steps, and then what `solve_tour` would return or raise. Only a limit is raised here."""
    if proof := refute(problem, meter):
        return no_tour(problem, proof)
    algorithm = auto.walk_for(problem, meter) or "dfs"
    search = backtracking.PythonSearch(problem, algorithm, meter, True)
    square, path = partial(square_at, problem.board), search.walk.path
    try:
        for kind, index, onward in search.events:
            if kind == "tour":
                leaper, squares = problem.graph.leaper, array("i", path).tobytes()
                return of_indices(Tour, problem.board, leaper, squares, meter.totals())
            candidates, exits = zip(*onward, strict=True) if onward else ((), ())
            yield Step(kind, square(index), len(path), tuple(map(square, candidates))), exits
    except GaveUpError as error:
        backtracking.keep_longest(error, problem, search, meter)
        raise
    if algorithm != "warnsdorff":
        return no_tour(problem, exhausted(meter.nodes))
    dead_end = meter.gave_up_error(backtracking.DEAD_END)
    backtracking.keep_longest(dead_end, problem, search, meter)
    return dead_end
