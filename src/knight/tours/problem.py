"""A question about tours, checked and put in the terms that kernels use.

Here a square is an index: row * cols + col.
"""

from __future__ import annotations

from array import array
from collections.abc import Mapping, Sequence
from itertools import pairwise, starmap
from types import MappingProxyType
from typing import Any

from knight.board import Board, as_board, index_of, place_at, start_mark, without
from knight.graph import Edge, MoveGraph, edge, graph_for
from knight.leaper import KNIGHT
from knight.pure.chance import fold_seed
from knight.pure.tie_breaks import Rank
from knight.runtime.algorithms import AUTO, Method, choose_method, require_honoured
from knight.runtime.arguments import boolean, is_integer
from knight.runtime.messages import Option, refusal, show
from knight.runtime.meter import Meter
from knight.tours.keywords import KEYWORDS, RESOURCE, given_keywords

ANY = -1  # in place of a start or an end that is left open


def validate(task: str, arguments: Mapping[str, Any]) -> Problem:
    """Check the arguments of a call about tours, start its meter, and return the problem.

    `arguments` maps the names in the call's signature to their values. A public call passes
    `locals()`, so it cannot forget one. A name that is left out takes its default.
    """
    board = as_board(arguments["board"])
    graph = graph_for(board, arguments.get("leaper", KNIGHT))
    algorithm, backend = arguments.get("algorithm", AUTO), arguments.get("backend", AUTO)
    method = choose_method(task, algorithm, backend, graph.facts)
    meter = Meter(
        method, arguments.get("timeout"), arguments.get("max_nodes"), arguments.get("progress")
    )
    given = given_keywords(arguments, graph, meter)
    prefix = _opening(board, arguments.get("start"), given)
    end = ANY if arguments.get("end") is None else _last_square(board, arguments["end"], prefix)
    closed = boolean(arguments.get("closed", False), "closed")
    if "clues" in given and algorithm == AUTO and method.can_use("clues"):
        prefix, end = _clues_as_ends(graph, prefix, end, given)
    if given:
        method = _method_that_honours(given, task, algorithm, backend, graph)
        meter.backend = method.backend
        if "move_order" in given:
            graph = graph_for(board, graph.leaper, given["move_order"])
        if "forbid" in given:
            graph = graph.within(board, given["forbid"])
    return Problem(board, graph, method, meter, prefix, end, closed, given)


class Problem:
    """A request to tour `board`, beginning with `prefix` and finishing on `end`.

    `prefix` holds the opening squares, the start included. It is empty when any start will do.
    `given` holds the checked values of the keywords that the user gave: see keywords.py.
    """

    # What a problem has if no keyword says otherwise. Forbidden moves are missing from the graph.
    required: tuple[Edge, ...] = ()
    clues: Mapping[int, int] = MappingProxyType({})  # the square of each given step, from 0
    proofs = True
    tie_break: str | Rank = "outermost"
    seed: int | None = None  # folded to 64 bits
    _remainder: Problem | None = None

    def __init__(
        self,
        board: Board,
        graph: MoveGraph,
        method: Method,
        meter: Meter,
        prefix: Sequence[int],
        end: int,
        closed: bool,
        given: Mapping[str, Any],
    ) -> None:
        self.board, self.graph, self.given = board, graph, given
        self.method, self.meter = method, meter
        self.prefix, self.end, self.closed = prefix, end, closed
        if given:
            self.required, self.clues = given.get("require", ()), given.get("clues", {})
            self.proofs = given.get("proofs", True)
            self.tie_break = given.get("tie_break", self.tie_break)
        if "seed" in given:
            self.seed, self.tie_break = fold_seed(given["seed"]), "random"

    @property
    def start(self) -> int:
        return self.prefix[0] if self.prefix else ANY

    @property
    def given_ends(self) -> list[int]:
        """The start and the end, leaving out any that is not given."""
        return [end for end in (self.start, self.end) if end != ANY]

    def moves_made(self) -> set[Edge]:
        """Return the moves of the prefix, and the closing move if both ends are given."""
        ends = self.given_ends if self.closed else []
        return {edge(*move) for squares in (self.prefix, ends) for move in pairwise(squares)}

    def remainder(self) -> Problem:
        """Return the problem of touring the squares that are left after the prefix.

        The remainder starts on the last square of the prefix, and is closed only if it has no end.
        If `quick.refute_ends` finds no fault, the remainder has a tour exactly when this problem
        has one. Clues are not taken into account.
        """
        if len(self.prefix) <= 1 and not (self.closed and self.end != ANY):
            return self
        if self._remainder is None:
            self._remainder = self._after_prefix()
        return self._remainder

    def _after_prefix(self) -> Problem:
        opening, end, closed, played = self.prefix[-1:], self.end, False, self.prefix[:-1]
        if not self.prefix:  # the cycle starts on its end, which `completed` moves to the back
            opening, end, closed = (self.end,), ANY, True
        elif self.closed and end == ANY:  # what is left is a path back to the start
            end, played = self.start, played[1:]
        board = without(self.board, played) if played else self.board
        graph = self.graph.within(board) if played else self.graph
        rest = Problem(board, graph, self.method, self.meter, opening, end, closed, self.given)
        rest.seed = self.seed  # which `make_puzzle` changes between tours
        if self.required:
            rest.required = tuple(sorted({*self.required} - self.moves_made()))
        return rest

    def completed(self, rest: bytes) -> bytes:
        """Turn a route of the remainder into a route of this problem. Both are packed int32."""
        if self.remainder() is self:
            return rest
        if not self.prefix:
            return rest[4:] + rest[:4]
        comes_home = self.closed and self.end == ANY  # the start must not be listed twice
        return array("i", self.prefix[:-1]).tobytes() + (rest[:-4] if comes_home else rest)


def _opening(board: Board, start: object, given: dict[str, Any]) -> Sequence[int]:
    """Return the squares with which the tour must begin: the prefix, or the start, or none."""
    prefix: Sequence[int] = given.get("prefix", ())
    if len(prefix) == 1:
        del given["prefix"]  # it is only a start, which every algorithm honours
    if start is None:
        mark = None if prefix else start_mark(board)
        return prefix if mark is None else (index_of(board, mark, "the start mark"),)
    try:
        first = index_of(board, start, "start")
    except TypeError:
        _refuse_a_number(board, start)
        raise
    if prefix and prefix[0] != first:
        template = "{} begins on {} but start is {}; the prefix includes the start"
        firsts = place_at(board, prefix[0]), place_at(board, first)
        raise refusal(template, Option("prefix"), *firsts)
    return prefix or (first,)


def _last_square(board: Board, end: object, opening: Sequence[int]) -> int:
    last = index_of(board, end, "end")
    if opening and last == opening[0] and board.size > 1:
        template = (
            "start and end are both {}, but a tour lists each square once. "
            "For a tour that returns to its start, pass {} and no end"
        )
        raise refusal(template, place_at(board, last), Option("closed", True))
    return last


def _clues_as_ends(
    graph: MoveGraph, prefix: Sequence[int], end: int, given: dict[str, Any]
) -> tuple[Sequence[int], int]:
    """If the clues only give the opening or the end, return those and drop the clues from `given`.

    The algorithms that take a prefix and an end are much quicker than "clues". Clues that
    contradict each other are left as they are, because "clues" explains them best.
    """
    steps = dict(enumerate(prefix)) | ({} if end == ANY else {graph.size - 1: end})
    if any(steps.setdefault(step, square) != square for step, square in given["clues"].items()):
        return prefix, end
    is_repeated = len({*steps.values()}) < len(steps)
    last = ANY if len(steps) == graph.size else steps.pop(graph.size - 1, ANY)
    opening = tuple(steps.get(step, ANY) for step in range(len(steps)))
    if is_repeated or ANY in opening or not all(starmap(graph.is_move, pairwise(opening))):
        return prefix, end
    del given["clues"]
    if len(opening) > 1:
        given["prefix"] = opening
    return opening, last


def _method_that_honours(
    given: Mapping[str, Any], task: str, algorithm: str, backend: str, graph: MoveGraph
) -> Method:
    """Choose the method again, now that the keywords are known. Refuse keywords that clash."""
    tie_break = given.get("tie_break")
    if callable(tie_break):
        if backend == "cython":
            template = "a function as {} runs only in Python, so it cannot go with {}"
            raise refusal(template, Option("tie_break"), Option("backend", backend))
        backend = "python"
    if "seed" in given and tie_break not in (None, "random"):
        template = "{} leaves nothing to chance, so it cannot honour {}"
        raise refusal(template, Option("tie_break", tie_break), Option("seed", given["seed"]))
    require_honoured(task, algorithm, given)
    # A resource is only an upper limit, so it rules out no algorithm for "auto".
    demands = [name for name in given if KEYWORDS[name].role != RESOURCE]
    return choose_method(task, algorithm, backend, graph.facts, *demands)


def _refuse_a_number(board: Board, start: object) -> None:
    """Explain a common first guess, solve_tour(8, 8)."""
    if is_integer(start):
        side = show(board.rows)
        raise TypeError(
            f"start must be a square, such as (0, 0) or 'e4', not the number {show(start)}. "
            f"A rectangle is one argument, as in solve_tour(({side}, {show(start)})), "
            f"and so is a square, as in solve_tour({side}, (0, 0))"
        ) from None


def reject_extra_arguments(function: str, board: object, *numbers: object) -> None:
    """Explain a common first guess, solve_tour(8, 0, 0)."""
    raise TypeError(
        f"{function}() takes a board and a start; the rest are keywords. A square is one "
        f"argument: write {function}({show(board)}, (0, 0)) or {function}({show(board)}, 'a1'), "
        f"with end=... for a last square, not {function}{show((board, *numbers))}"
    )
