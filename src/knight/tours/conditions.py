"""The conditions that a puzzle puts on a tour, validated: clues, and moves to make or to avoid."""

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any

from knight.board import Board, index_of, place_at
from knight.graph import Edge, MoveGraph, edge
from knight.leaper import Leaper, leaper_name
from knight.runtime.arguments import integer, is_listing
from knight.runtime.machine import within_memory
from knight.runtime.messages import Option, refusal, show
from knight.runtime.meter import PYTHON_POLL_NODES, Meter

_MOVE_FORM = "a pair of squares, such as ('a1', 'b3')"


def listed_moves(moves: object, name: str) -> Iterator[tuple[Any, Any]]:
    """The two squares of each move, as the user wrote them."""
    if not is_listing(moves):
        raise TypeError(f"{name} must be a list of moves, each {_MOVE_FORM}, not {show(moves)}")
    for move in within_memory(moves, name):
        squares = [*islice(move, 3)] if is_listing(move) else []
        if len(squares) != 2:
            raise TypeError(f"each move in {name} must be {_MOVE_FORM}, not {show(move)}")
        yield squares[0], squares[1]


def checked_moves(graph: MoveGraph, moves: object, name: str, meter: Meter) -> tuple[Edge, ...]:
    """Each once and sorted, so that neither order nor direction has a say in the answer."""
    board, role, edges = graph.board, f"each square in {name}", set()
    for count, squares in enumerate(listed_moves(moves, name), 1):
        if not count % PYTHON_POLL_NODES:
            meter.poll()
        first, second = index_of(board, squares[0], role), index_of(board, squares[1], role)
        if not (graph.is_move(first, second) or graph.is_move(second, first)):
            raise not_a_move(name, place_at(board, first), place_at(board, second), graph.leaper)
        edges.add(edge(first, second))
    return tuple(sorted(edges))


def not_a_move(name: str, first: str, second: str, leaper: Leaper) -> ValueError:
    template = "in {}, {} to {} is not a {}'s move"
    return refusal(template, Option(name), first, second, leaper_name(leaper))


def listed_clues(clues: object, board: Board | None) -> Iterator[tuple[int, Any]]:
    """Each step, counted from 1, and its square as the user wrote it."""
    if not isinstance(clues, Mapping):
        raise TypeError(f"clues must be a dict such as {{15: 'c6'}}, not {show(clues)}")
    for given, square in clues.items():
        step = integer(given, "each step in clues")
        if step < 1 or (board and step > board.size):
            last = f" to {show(board.size)}, the number of free squares" if board else ""
            raise refusal("steps in {} count from 1{}, not {}", Option("clues"), last, show(step))
        yield step, square


def checked_clues(board: Board, clues: object) -> dict[int, int]:
    """The index of the square for each step, counted from 0, in order."""
    return {
        step - 1: index_of(board, square, f"clues[{show(step)}]")
        for step, square in sorted(listed_clues(clues, board), key=lambda clue: clue[0])
    }
