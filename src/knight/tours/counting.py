"""Listing and counting tours."""

from __future__ import annotations

from collections.abc import Generator, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING

from knight.board import BoardLike
from knight.leaper import KNIGHT, Leaper
from knight.pure.tie_breaks import TieBreak
from knight.route import Tour
from knight.route.storage import of_indices
from knight.runtime.algorithms import COUNT, LIST
from knight.runtime.arguments import integer
from knight.runtime.meter import Meter, Progress
from knight.runtime.threads import SharedIterator
from knight.square import MoveLike, SquareLike
from knight.tours import auto_every
from knight.tours.problem import Problem, reject_extra_arguments, validate
from knight.tours.sweep.means import checked_means
from knight.values import public

if TYPE_CHECKING:
    from concurrent.futures import Executor


@public
def iter_tours(
    board: BoardLike = 8,
    start: SquareLike | None = None,
    *_misplaced: object,
    end: SquareLike | None = None,
    closed: bool = False,
    prefix: Iterable[SquareLike] = (),
    require: Iterable[MoveLike] = (),
    forbid: Iterable[MoveLike] = (),
    clues: Mapping[int, SquareLike] | None = None,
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
) -> Iterator[Tour]:
    """Every tour, each once, found as it is asked for; none if there is no tour.

    The keywords are those of `solve_tour`, and the tours those that `count_tours` counts. Memory
    does not grow with their number. `timeout` counts only the time spent inside the iterator.

    >>> sum(1 for tour in iter_tours(5, "a1"))
    304
    """
    if _misplaced:
        reject_extra_arguments("iter_tours", board, start, *_misplaced)
    problem = validate(
        LIST, board, start, end, closed, prefix, leaper,
        algorithm, backend, move_order, tie_break, seed, proofs, timeout, max_nodes, progress,
        require, forbid, clues,
    )  # fmt: skip
    meter = problem.meter
    return SharedIterator(_tours(problem, meter), meter)


def _tours(problem: Problem, meter: Meter) -> Generator[Tour, None, None]:
    for squares in auto_every.list_tours(problem, meter):
        yield of_indices(Tour, problem.board, problem.graph.leaper, squares, meter.totals())


@public
def count_tours(
    board: BoardLike = 8,
    start: SquareLike | None = None,
    *_misplaced: object,
    end: SquareLike | None = None,
    closed: bool = False,
    prefix: Iterable[SquareLike] = (),
    require: Iterable[MoveLike] = (),
    forbid: Iterable[MoveLike] = (),
    clues: Mapping[int, SquareLike] | None = None,
    leaper: Leaper = KNIGHT,
    algorithm: str = "auto",
    backend: str = "auto",
    move_order: Iterable[tuple[int, int]] | None = None,
    tie_break: TieBreak | None = None,
    seed: int | None = None,
    proofs: bool = True,
    limit: int | None = None,
    max_memory: int | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    timeout: float | None = None,
    max_nodes: int | None = None,
    progress: Progress | None = None,
) -> int:
    """The exact number of tours that `iter_tours` yields, or `limit` if there are more.

    A tour and its reverse are two, except that with `closed=True` and no start, end or prefix each
    cycle counts once. "sweep" counts without listing, in up to `workers` threads (by default one a
    core). Rather than hold more than `max_memory` bytes (by default half the machine's), it splits
    the count into shards; an `executor` runs those elsewhere. "auto" picks the quicker way.

    >>> count_tours(6, closed=True)
    9862
    """
    if _misplaced:
        reject_extra_arguments("count_tours", board, start, *_misplaced)
    problem = validate(
        COUNT, board, start, end, closed, prefix, leaper,
        algorithm, backend, move_order, tie_break, seed, proofs, timeout, max_nodes, progress,
        require, forbid, clues,
    )  # fmt: skip
    meter = problem.meter
    if limit is not None:
        limit = integer(limit, "limit", 0)
    return auto_every.count_tours(
        problem, meter, limit, checked_means(problem, max_memory, workers, executor)
    )
