"""The table of the optional keywords of the calls about tours, with a check for each.

These are the keywords that some algorithms cannot honour. The library, the checker and the command
line all read the table. To add a keyword:

1. Give it a row in KEYWORDS. Its checked value then appears in `problem.given`.
2. Write it in the signature of each public call that takes it.
3. Name it in the row of each algorithm that honours it, in runtime/algorithms.py. All other
   algorithms will refuse it.
4. If `check_tour` takes it, give it a function in checking/constraints.py.
"""

from __future__ import annotations

from array import array
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple

from knight.board import Board, index_of, place_at, square_at
from knight.graph import Edge, MoveGraph, edge
from knight.leaper import Leaper, leaper_name, ordered_offsets
from knight.piece import Offsets
from knight.pure.tie_breaks import TIE_BREAKS, Rank
from knight.route.legality import first_fault, is_legal
from knight.route.storage import Stored, of_indices
from knight.runtime.arguments import boolean, bulk_indices, integer, is_listing, is_ordered, one_of
from knight.runtime.machine import within_memory
from knight.runtime.messages import Option, Phrase, refusal, show
from knight.runtime.meter import PYTHON_POLL_NODES, Meter

if TYPE_CHECKING:
    from knight.symmetry import Symmetry

# The role of a keyword: it decides which tours count, or which of them are reported, or the order
# of the search, or what the search may use.
CONSTRAINT, SELECTION, STEERING, RESOURCE = "constraint", "selection", "steering", "resource"

_MOVE_FORM = "a pair of squares, such as ('a1', 'b3')"

Check = Callable[[Any, str, MoveGraph, Meter], Any]


class Keyword(NamedTuple):
    default: object
    check: Check
    """Takes the user's value and the keyword's name. Returns the value that drivers use."""
    role: str


def _prefix(squares: object, name: str, graph: MoveGraph, meter: Meter) -> Sequence[int]:
    if not is_ordered(squares):
        raise TypeError(f"{name} must be a list of squares in order, not {show(squares)}")
    return _prefix_in_bulk(squares, graph) or _prefix_by_steps(squares, graph, meter)


def _prefix_in_bulk(squares: object, graph: MoveGraph) -> Sequence[int]:
    """Check a long prefix with NumPy. Return nothing if the prefix is short, or has a fault."""
    indices = bulk_indices(graph.shape, squares)
    if indices is None:
        return ()
    route = of_indices(Stored, graph.board, graph.leaper, indices)
    return array("q", indices.tobytes()) if is_legal(route) else ()


def _prefix_by_steps(squares: Iterable[Any], graph: MoveGraph, meter: Meter) -> Sequence[int]:
    """Check a prefix one square at a time, and name its first fault."""
    board, indices = graph.board, []

    def located() -> Iterator[tuple[int, int]]:
        for step, square in enumerate(squares):
            if step and not step % PYTHON_POLL_NODES:
                meter.poll()
            indices.append(index_of(board, square, f"prefix[{step}]"))
            yield divmod(indices[-1], graph.cols)

    if (fault := first_fault(board, graph.leaper, located())) is None:
        return tuple(indices)
    step, place = _step(fault.step), place_at(board, indices[-1])
    if fault.first_visit is not None:
        template = "{} visits {} twice, as {} and {}; a tour visits each square once"
        raise refusal(template, Option("prefix"), place, _step(fault.first_visit), step)
    move = _step(fault.step - 1), step, place_at(board, indices[-2]), place
    where, piece = Phrase("", "in --prefix, "), leaper_name(graph.leaper)
    raise refusal("{}{} to {}, {} to {}, is not a {}'s move", where, *move, piece)


def _step(at: int) -> Phrase:
    return Phrase(f"prefix[{at}]", f"step {at + 1}")


def _moves(moves: object, name: str, graph: MoveGraph, meter: Meter) -> tuple[Edge, ...]:
    """Return the moves sorted and without repeats, so that their order cannot change the answer."""
    board, role, edges = graph.board, f"each square in {name}", set()
    for squares in meter.polling(listed_moves(moves, name)):
        first, second = index_of(board, squares[0], role), index_of(board, squares[1], role)
        if not (graph.is_move(first, second) or graph.is_move(second, first)):
            raise not_a_move(name, place_at(board, first), place_at(board, second), graph.leaper)
        edges.add(edge(first, second))
    return tuple(sorted(edges))


def listed_moves(moves: object, name: str) -> Iterator[tuple[Any, Any]]:
    """Yield the two squares of each move, as the user wrote them."""
    if not is_listing(moves):
        raise TypeError(f"{name} must be a list of moves, each {_MOVE_FORM}, not {show(moves)}")
    for move in within_memory(moves, name):
        squares = [*islice(move, 3)] if is_listing(move) else []
        if len(squares) != 2:
            raise TypeError(f"each move in {name} must be {_MOVE_FORM}, not {show(move)}")
        yield squares[0], squares[1]


def not_a_move(name: str, first: str, second: str, leaper: Leaper) -> ValueError:
    template = "in {}, {} to {} is not a {}'s move"
    return refusal(template, Option(name), first, second, leaper_name(leaper))


def _clues(clues: object, name: str, graph: MoveGraph, meter: Meter) -> dict[int, int] | None:
    return checked_clues(graph.board, clues) or None


def checked_clues(board: Board, clues: object, name: str = "clues") -> dict[int, int]:
    """Map each step, counted from 0, to the index of its square. The steps are in order."""
    return {
        step - 1: index_of(board, square, f"{name}[{show(step)}]")
        for step, square in sorted(listed_clues(clues, board, name), key=lambda clue: clue[0])
    }


def listed_clues(
    clues: object, board: Board | None, name: str = "clues"
) -> Iterator[tuple[int, Any]]:
    """Yield each step, counted from 1, with its square as the user wrote it."""
    if not isinstance(clues, Mapping):
        raise TypeError(f"{name} must be a dict such as {{15: 'c6'}}, not {show(clues)}")
    for given, square in clues.items():
        step = integer(given, f"each step in {name}")
        if step < 1 or (board and step > board.size):
            last = f" to {show(board.size)}, the number of free squares" if board else ""
            raise refusal("steps in {} count from 1{}, not {}", Option(name), last, show(step))
        yield step, square


def _symmetry(value: object, name: str, graph: MoveGraph, meter: Meter) -> Symmetry | None:
    """A symmetry that moves no free square asks for nothing."""
    from knight.symmetry import checked_symmetry, moves_a_square

    symmetry = checked_symmetry(value, graph.board, graph.leaper, name)
    return symmetry if moves_a_square(symmetry, graph.board) else None


def _move_order(order: object, name: str, graph: MoveGraph, meter: Meter) -> Offsets:
    return ordered_offsets(graph.leaper, order)


def _tie_break(rule: Any, name: str, graph: MoveGraph, meter: Meter) -> str | Rank:
    if not callable(rule):
        return one_of(rule, Option(name), TIE_BREAKS)

    # The user's rule may be random. Asking it once for each square keeps a trace consistent.
    @cache
    def rank(index: int) -> Any:
        key = rule(square_at(graph.board, index))
        try:
            bool(key < key)
        except (TypeError, ValueError):
            raise TypeError(
                "tie_break must return something to sort by, such as a number, "
                f"but for {place_at(graph.board, index)} it returned {show(key)}"
            ) from None
        return key

    return rank


def _executor(executor: Any, name: str, graph: MoveGraph, meter: Meter) -> Any:
    if not callable(getattr(executor, "submit", None)):
        raise TypeError(f"{name} must be a concurrent.futures.Executor, not {show(executor)}")
    is_dask_client = hasattr(executor, "get_executor")  # its own futures are of another kind
    return executor.get_executor() if is_dask_client else executor


def _flag(value: object, name: str, graph: MoveGraph, meter: Meter) -> bool:
    return boolean(value, name)


def _integer_from(minimum: int | None) -> Check:
    return lambda value, name, graph, meter: integer(value, name, minimum)


KEYWORDS = {
    "prefix": Keyword((), _prefix, CONSTRAINT),
    "require": Keyword((), _moves, CONSTRAINT),
    "forbid": Keyword((), _moves, CONSTRAINT),
    "clues": Keyword(None, _clues, CONSTRAINT),
    "symmetry": Keyword(None, _symmetry, CONSTRAINT),
    "distinct": Keyword(False, _flag, SELECTION),
    "move_order": Keyword(None, _move_order, STEERING),
    "proofs": Keyword(True, _flag, STEERING),
    "tie_break": Keyword(None, _tie_break, STEERING),
    "seed": Keyword(None, _integer_from(None), STEERING),
    "max_memory": Keyword(None, _integer_from(1), RESOURCE),
    "split": Keyword(True, _flag, RESOURCE),
    "workers": Keyword(None, _integer_from(1), RESOURCE),
    "executor": Keyword(None, _executor, RESOURCE),
}
_DEFAULTS = [(name, keyword.default) for name, keyword in KEYWORDS.items()]


def keywords_with_role(role: str) -> list[str]:
    return [name for name, keyword in KEYWORDS.items() if keyword.role == role]


def given_keywords(arguments: Mapping[str, Any], graph: MoveGraph, meter: Meter) -> dict[str, Any]:
    """Check the keywords among a call's arguments. Return those that differ from their defaults."""
    given = {}
    for name, default in _DEFAULTS:
        if name in arguments and arguments[name] is not default:
            value = KEYWORDS[name].check(arguments[name], name, graph, meter)
            if value != default:  # an empty list of moves, for example, asks for nothing
                given[name] = value
    return given
