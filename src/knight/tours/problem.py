"""A question about tours, validated and put in the terms that kernels use: indices."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from functools import cache
from itertools import pairwise
from types import MappingProxyType
from typing import Any

from knight.board import (
    Board,
    index_of,
    locate,
    place_at,
    square_at,
    start_mark,
    without,
)
from knight.graph import Edge, MoveGraph, edge, prepare
from knight.leaper import KNIGHT, leaper_name, ordered_offsets
from knight.pure.chance import fold_seed
from knight.pure.tie_breaks import TIE_BREAKS, Rank
from knight.route.legality import misplaced, revisit, wrong_move
from knight.route.storage import Stored, of_indices
from knight.runtime.algorithms import Method, require_honoured
from knight.runtime.arguments import boolean, bulk_indices, integer, is_integer, is_ordered, one_of
from knight.runtime.messages import Option, Phrase, refusal, show
from knight.runtime.meter import PYTHON_POLL_NODES, Meter
from knight.square import Square
from knight.tours.conditions import checked_clues, checked_moves

ANY = -1  # in place of a start or an end that is left open
_NONE = ()


class Problem:
    """Tour `board`, beginning with `prefix`, finishing on `end`, closed or not.

    `prefix` holds the opening squares, the start included; it is empty when any start will do.
    """

    board: Board
    graph: MoveGraph
    method: Method
    meter: Meter
    prefix: Sequence[int]
    end: int
    closed: bool
    required: tuple[Edge, ...] = ()  # forbidden moves are simply missing from the graph
    clues: Mapping[int, int] = MappingProxyType({})  # the square of each given step, from 0
    proofs = True
    tie_break: str | Rank = "outermost"
    seed: int | None = None  # folded to 64 bits
    _remainder: Problem | None = None

    @property
    def start(self) -> int:
        return self.prefix[0] if self.prefix else ANY

    @property
    def given_ends(self) -> list[int]:
        """The start and the end, as far as they are given."""
        return [end for end in (self.start, self.end) if end != ANY]

    def moves_made(self) -> set[Edge]:
        """Those of the prefix, and the one that closes a tour between given ends."""
        ends = self.given_ends if self.closed else []
        return {edge(*move) for squares in (self.prefix, ends) for move in pairwise(squares)}

    def remainder(self) -> Problem:
        """What is left to decide: the same question with no prefix beyond its start.

        It is closed only if it has no end. It has a tour exactly when this problem has, provided
        that `quick.refute_ends` finds nothing. It takes no account of clues.
        """
        prefix, end = self.prefix, self.end
        if len(prefix) <= 1 and not (self.closed and end != ANY):
            return self
        if self._remainder is None:
            rest = copy(self)
            # A cycle can be turned to end anywhere. Read from its end, it needs turning by one.
            rest.prefix, rest.end, played = (end,), ANY, prefix[:-1]
            if prefix:
                rest.prefix, rest.end, rest.closed = prefix[-1:], end, False
                if self.closed and end == ANY:
                    rest.end, played = prefix[0], played[1:]  # a path back to the start
            if played:
                rest.board = without(self.board, played)
                rest.graph = self.graph.within(rest.board)
            if self.required:
                rest.required = tuple(sorted({*self.required} - self.moves_made()))
            self._remainder = rest
        return self._remainder

    def completed(self, rest: bytes) -> bytes:
        """The route, as packed int32, that a route on the remainder stands for."""
        if self.remainder() is self:
            return rest
        if not self.prefix:
            return rest[4:] + rest[:4]
        comes_home = self.closed and self.end == ANY  # the start must not be listed twice
        return array("i", self.prefix[:-1]).tobytes() + (rest[:-4] if comes_home else rest)


def validate(
    task: str,
    board: Any,
    start: Any = None,
    end: Any = None,
    closed: Any = False,
    prefix: Any = (),
    leaper: Any = KNIGHT,
    algorithm: Any = "auto",
    backend: Any = "auto",
    move_order: Any = None,
    tie_break: Any = None,
    seed: Any = None,
    proofs: Any = True,
    timeout: Any = None,
    max_nodes: Any = None,
    progress: Any = None,
    require: Any = (),
    forbid: Any = (),
    clues: Any = None,
) -> Problem:
    """Check the arguments that the calls about tours share, and start the meter."""
    problem = Problem()
    checked, problem.graph, problem.method = prepare(task, board, leaper, algorithm, backend)
    problem.board, problem.prefix = checked, ()
    problem.meter = Meter(problem.method, timeout, max_nodes, progress)
    if start is not None:
        try:
            row, col = locate(checked, start, "start")
        except TypeError:
            _refuse_a_number(board, start)
            raise
        problem.prefix = (row * checked.cols + col,)
    if not (prefix is require is forbid is _NONE and clues is None):
        given, forbidden = _add_conditions(problem, prefix, require, forbid, clues)
        _add_steering(problem, task, backend, given, move_order, tie_break, seed, proofs)
        if forbidden:
            problem.graph = problem.graph.within(checked, forbidden)
    elif not (move_order is tie_break is seed is None and proofs is True):
        _add_steering(problem, task, backend, {}, move_order, tie_break, seed, proofs)
    if not problem.prefix and (mark := start_mark(checked)) is not None:
        problem.prefix = (index_of(checked, mark, "the start mark"),)
    problem.end = ANY if end is None else _checked_end(checked, problem.prefix, end)
    problem.closed = closed if closed is False or closed is True else boolean(closed, "closed")
    return problem


def _add_conditions(
    problem: Problem, prefix: Any, require: Any, forbid: Any, clues: Any
) -> tuple[dict[str, object], tuple[Edge, ...]]:
    """Returns those that were given, since not every algorithm honours them, and the forbidden."""
    given: dict[str, object] = {}
    if prefix is not _NONE:
        problem.prefix = _checked_prefix(problem, prefix)
        if len(problem.prefix) > 1:
            given["prefix"] = problem.prefix
    if require is forbid is _NONE and clues is None:
        return given, ()
    problem.required = checked_moves(problem.graph, require, "require", problem.meter)
    forbidden = checked_moves(problem.graph, forbid, "forbid", problem.meter)
    if clues is not None:
        problem.clues = checked_clues(problem.board, clues)
    conditions = {"require": problem.required, "forbid": forbidden, "clues": problem.clues}
    return given | {name: value for name, value in conditions.items() if value}, forbidden


def _add_steering(
    problem: Problem,
    task: str,
    backend: str,
    given: dict[str, object],
    order: Any,
    tie_break: Any,
    seed: Any,
    proofs: Any,
) -> None:
    """Add the keywords that steer a search, and settle the method in the light of all `given`."""
    algorithm, leaper = problem.method.algorithm, problem.graph.leaper
    if order is not None:
        given["move_order"] = order = ordered_offsets(leaper, order)
    if not boolean(proofs, "proofs"):
        given["proofs"] = problem.proofs = False
    if callable(tie_break):
        if backend == "cython":
            template = "a function as {} runs only in Python, so it cannot go with {}"
            raise refusal(template, Option("tie_break"), Option("backend", backend))
        given["tie_break"] = problem.tie_break = _users_rank(problem.board, tie_break)
        backend = "python"
    elif tie_break is not None:
        given["tie_break"] = problem.tie_break = one_of(tie_break, Option("tie_break"), TIE_BREAKS)
    if seed is not None:
        given["seed"] = seed = integer(seed, "seed")
        if tie_break not in (None, "random"):
            template = "{} leaves nothing to chance, so it cannot honour {}"
            raise refusal(template, Option("tie_break", tie_break), Option("seed", seed))
        problem.tie_break, problem.seed = "random", fold_seed(seed)
    require_honoured(task, algorithm, given)
    _, problem.graph, problem.method = prepare(
        task, problem.board, leaper, algorithm, backend, order, *given
    )
    problem.meter.backend = problem.method.backend


def _users_rank(board: Board, rule: Callable[[Square], Any]) -> Rank:
    """The rule is asked once about a square, so even a random one is traced as it was followed."""

    @cache
    def rank(index: int) -> Any:
        key = rule(square_at(board, index))
        try:
            bool(key < key)
        except (TypeError, ValueError):
            raise TypeError(
                "tie_break must return something to sort by, such as a number, "
                f"but for {place_at(board, index)} it returned {show(key)}"
            ) from None
        return key

    return rank


def _refuse_a_number(board: object, start: object) -> None:
    if is_integer(start):
        raise TypeError(
            f"start must be a square, such as (0, 0) or 'e4', not the number {show(start)}. "
            f"A rectangle is one argument, as in solve_tour(({show(board)}, {show(start)})), "
            f"and so is a square, as in solve_tour({show(board)}, (0, 0))"
        ) from None


def reject_extra_arguments(function: str, board: object, *numbers: object) -> None:
    """Explain the commonest first guess, solve_tour(8, 0, 0)."""
    raise TypeError(
        f"{function}() takes a board and a start; the rest are keywords. A square is one "
        f"argument: write {function}({show(board)}, (0, 0)) or {function}({show(board)}, 'a1'), "
        f"with end=... for a last square, not {function}{show((board, *numbers))}"
    )


def _checked_end(board: Board, opening: Sequence[int], end: object) -> int:
    last = index_of(board, end, "end")
    if opening and last == opening[0] and board.size > 1:
        template = (
            "start and end are both {}, but a tour lists each square once. "
            "For a tour that returns to its start, pass {} and no end"
        )
        raise refusal(template, place_at(board, last), Option("closed", True))
    return last


def _checked_prefix(problem: Problem, squares: object) -> Sequence[int]:
    if not is_ordered(squares):
        raise TypeError(f"prefix must be a list of squares in order, not {show(squares)}")
    board, start = problem.board, problem.prefix
    prefix = _prefix_in_bulk(problem.graph, squares) or _prefix_by_steps(problem, squares) or start
    if start and prefix[0] != start[0]:
        template = "{} begins on {} but start is {}; the prefix includes the start"
        firsts = place_at(board, prefix[0]), place_at(board, start[0])
        raise refusal(template, Option("prefix"), *firsts)
    return prefix


def _prefix_in_bulk(graph: MoveGraph, squares: object) -> Sequence[int]:
    """Empty if it is short, or has a fault, which `_prefix_by_steps` will name."""
    indices = bulk_indices(graph.shape, squares)
    if indices is None:
        return ()
    route = of_indices(Stored, graph.board, graph.leaper, indices)
    if misplaced(route, graph.board) or wrong_move(route) or revisit(route):
        return ()
    return array("q", indices.tobytes())


def _prefix_by_steps(problem: Problem, squares: Iterable[Any]) -> Sequence[int]:
    board, graph = problem.board, problem.graph
    steps: dict[int, int] = {}
    previous = ANY
    for step, square in enumerate(squares):
        if step and not step % PYTHON_POLL_NODES:
            problem.meter.poll()
        index = index_of(board, square, f"prefix[{step}]")
        if index in steps:
            template = "{} visits {} twice, as {} and {}; a tour visits each square once"
            values = Option("prefix"), place_at(board, index), _step(steps[index]), _step(step)
            raise refusal(template, *values)
        if previous != ANY and not graph.is_move(previous, index):
            move = _step(step - 1), _step(step), place_at(board, previous), place_at(board, index)
            template = "{}{} to {}, {} to {}, is not a {}'s move"
            where = Phrase("", "in --prefix, ")
            raise refusal(template, where, *move, leaper_name(graph.leaper))
        steps[index] = step
        previous = index
    return tuple(steps)


def _step(at: int) -> Phrase:
    return Phrase(f"prefix[{at}]", f"step {at + 1}")
