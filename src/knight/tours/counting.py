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
from knight.runtime.meter import Progress
from knight.runtime.threads import SharedIterator
from knight.square import MoveLike, SquareLike
from knight.tours import auto_every
from knight.tours.problem import Problem, reject_extra_arguments, validate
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
    symmetry: str | None = None,
    distinct: bool = False,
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
    """Yield every tour once. Each tour is found when it is asked for, so memory does not grow.

    Args:
        board, start: as for `solve_tour`, and so are the keywords.
        distinct: yield one tour of each class. Tours are in one class if one is the reverse of the
            other, or its image under a symmetry of the board, the piece and the given squares.
        timeout: counts only the time that is spent inside the iterator.

    Returns:
        An iterator of the tours that `count_tours` counts. It is empty if there is no tour.

    Raises:
        GaveUpError: a limit was reached. The iterator raises this, not the call.

    >>> sum(1 for tour in iter_tours(5, "a1"))
    304
    """
    if _misplaced:
        reject_extra_arguments("iter_tours", board, start, *_misplaced)
    problem = validate(LIST, locals())
    return SharedIterator(_tours(problem), problem.meter)


def _tours(problem: Problem) -> Generator[Tour, None, None]:
    for squares in auto_every.list_tours(problem):
        yield of_indices(Tour, problem.board, problem.graph.leaper, squares, problem.meter.totals())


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
    symmetry: str | None = None,
    distinct: bool = False,
    leaper: Leaper = KNIGHT,
    algorithm: str = "auto",
    backend: str = "auto",
    move_order: Iterable[tuple[int, int]] | None = None,
    tie_break: TieBreak | None = None,
    seed: int | None = None,
    proofs: bool = True,
    limit: int | None = None,
    max_memory: int | None = None,
    split: bool = True,
    workers: int | None = None,
    executor: Executor | None = None,
    timeout: float | None = None,
    max_nodes: int | None = None,
    progress: Progress | None = None,
) -> int:
    """Count the tours that `iter_tours` would yield, usually without listing them.

    A tour and its reverse count as two. The exception is `closed=True` with no start, end or
    prefix: then each cycle counts once.

    Args:
        board, start: as for `solve_tour`, and so are the keywords that are not listed here.
        distinct: count classes of tours, as for `iter_tours`.
        algorithm: "sweep" counts without listing. "edges", "clues", "dfs" and "plain-dfs" list the
            tours. "auto" picks the quickest way.
        limit: stop counting at this number.
        max_memory: the most bytes for a sweep to hold, by default half of the machine's. A sweep
            that needs more is split into parts, called shards.
        split: with False, a sweep gives up at `max_memory` instead.
        workers: the most threads for a sweep to use, by default one for each core.
        executor: a concurrent.futures.Executor on which to run the shards.

    Returns:
        The exact number of tours, or `limit` if there are more.

    Raises:
        GaveUpError: a limit on time, nodes or memory was reached.
        TooLargeError: the board is too wide to sweep, and has too many tours to list.

    >>> count_tours(6, closed=True)
    9862
    """
    if _misplaced:
        reject_extra_arguments("count_tours", board, start, *_misplaced)
    problem = validate(COUNT, locals())
    if limit is not None:
        limit = integer(limit, "limit", 0)
    return auto_every.count_tours(problem, limit)
