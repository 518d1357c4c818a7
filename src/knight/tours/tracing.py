"""Watching a search at work, step by step."""

from array import array
from collections.abc import Generator, Iterable, Iterator
from functools import partial

from knight.board import BoardLike, is_free, square_at
from knight.errors import conditions
from knight.leaper import KNIGHT, Leaper
from knight.pure.tie_breaks import CENTRE, TieBreak
from knight.route import Tour
from knight.route.storage import of_indices
from knight.runtime.algorithms import TRACE
from knight.runtime.errors import GaveUpError, KnightError
from knight.runtime.messages import Message, board_name
from knight.runtime.meter import Progress
from knight.runtime.threads import SharedIterator
from knight.square import MoveLike, SquareLike
from knight.step import Question, Recorded, Step
from knight.tours import auto, backtracking, seeded
from knight.tours.problem import ANY, Problem, reject_extra_arguments, validate
from knight.tours.proofs.quick import refute
from knight.tours.proofs.wording import exhausted, no_tour, premises
from knight.values import public

_MOST_WITH_MOVES = 400  # On a board with more squares, a picture of all the moves is a tangle.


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
    return SharedIterator((recorded.step for recorded in record(problem)), problem.meter)


def question(problem: Problem) -> Question:
    """Describe the problem for a replay."""
    board, graph, prefix = problem.board, problem.graph, problem.prefix
    tour = f"{'closed ' * problem.closed}tour of {board_name(board, with_holes=True)}"
    square = partial(square_at, board)
    origins = range(graph.area if graph.area <= _MOST_WITH_MOVES else 0)
    moves = ((at, to) for at in origins if is_free(board, at) for to in graph.neighbours(at))
    return Question(
        Message("{}{}", tour, conditions(board, premises(problem))),
        problem.tie_break if isinstance(problem.tie_break, str) else "function",
        problem.closed or problem.end != ANY,
        tuple(map(square, prefix)),
        tuple((square(at), square(to)) for at, to in moves),
        tuple((square(at), square(to)) for at, to in sorted(problem.given.get("forbid", ()))),
    )


def record(problem: Problem) -> Generator[Recorded, None, Tour | KnightError]:
    """Yield the steps. Then return the tour or the error that `solve_tour` would end with."""
    meter = problem.meter
    if proof := refute(problem):
        return no_tour(problem, proof)
    algorithm = meter.algorithm = auto.backtracking_algorithm(problem)
    if seeded.needs_random_start(problem, algorithm):
        started = seeded.with_random_start(problem)
        if seeded.short_search(started, auto.find_tour):  # Repeat it, this time with its steps.
            problem, meter.nodes, meter.backtracks = started, 0, 0
    search = backtracking.PythonSearch(problem, algorithm, True)
    square, walk, path = partial(square_at, problem.board), search.walk, search.walk.path
    try:
        for kind, index, onward, notes in search.events:
            if kind == "tour":
                leaper, squares = problem.graph.leaper, array("i", path).tobytes()
                return of_indices(Tour, problem.board, leaper, squares, meter.totals())
            candidates, exits, grades = zip(*onward, strict=True) if onward else ((), (), ())
            step = Step(kind, square(index), len(path), tuple(map(square, candidates)))
            rules = tuple(
                (rule, tuple(map(square, skipped)), tuple(map(square, blamed)))
                for rule, skipped, blamed in notes
            )
            focus = None if walk.focus == CENTRE else square(walk.focus)
            yield Recorded(step, exits, grades, rules, focus)
    except GaveUpError as error:
        backtracking.keep_longest(error, problem, search)
        raise
    if algorithm != "warnsdorff":
        return no_tour(problem, exhausted(meter.nodes))
    dead_end = meter.gave_up_error(backtracking.DEAD_END)
    backtracking.keep_longest(dead_end, problem, search)
    return dead_end
