"""The squares, moves and clues demanded of a route, whose board may not be known yet."""

from __future__ import annotations

from functools import partial

import numpy as np

from knight.board import Board, locate
from knight.checking.claim import Claim
from knight.checking.faults import Findings, square_keys
from knight.formats.arrays import integers
from knight.route.legality import can_move
from knight.runtime.messages import show
from knight.square import Square, SquareLike, parse_name
from knight.tours.keywords import listed_clues, listed_moves, not_a_move

_UNVISITED = -(2**70)  # in place of a step


def checked(square: SquareLike | None, board: Board | None, role: str) -> SquareLike | None:
    """Without a board, a name must wait for each route's own."""
    if square is None or (board is None and isinstance(square, str) and parse_name(square, 1)):
        return square
    return locate(Board(1) if board is None and isinstance(square, str) else board, square, role)


def placed(square: SquareLike | None, board: Board | None) -> Square | None:
    """It may lie off a board that was assumed. Then the route is wrong, not the demand."""
    return None if square is None else _on(board, square)


def _on(board: Board | None, square: SquareLike | None) -> Square:
    named = parse_name(square, board.rows) if isinstance(square, str) and board else None
    return named or Square(*locate(None, square, "each square demanded"))


class Conditions:
    """An unfinished route fails one only when no way of going on could meet it."""

    def __init__(self, board: Board | None, require: object, forbid: object, clues: object) -> None:
        self._moves = [
            (name, [checked(square, board, f"each square in {name}") for square in squares])
            for name, moves in (("require", require), ("forbid", forbid))
            for squares in listed_moves(moves, name)
        ]
        given = () if clues is None else listed_clues(clues, board)
        self._clues = {step: checked(at, board, f"clues[{show(step)}]") for step, at in given}

    def check(self, found: Findings, closed: bool) -> None:
        claim = found.claim
        if not (self._moves or self._clues) or not len(claim.squares):
            return
        place = partial(_on, claim.board)
        moves = sorted(
            {(name, min(map(place, ends)), max(map(place, ends))) for name, ends in self._moves}
        )
        clues = {step: place(square) for step, square in sorted(self._clues.items())}
        steps = _steps_of(claim, [*clues.values(), *(at for move in moves for at in move[1:])])
        last = claim.step(len(claim.squares) - 1) - _offset(claim)
        broken, forbidden, missing = [], [], []
        for step, square in clues.items():
            if steps.get(square, step if step > last else None) != step:
                where = f"is step {steps[square]:,}" if square in steps else "is not visited"
                text = f"a clue puts step {show(step)} on {{}}, which {where}"
                broken.append((step + _offset(claim), [square], text))
        for name, first, second in moves:
            ways = (first, second), (second, first)
            if not any(can_move(claim.board, claim.leaper, *way) for way in ways):
                raise not_a_move(name, claim.name(*first), claim.name(*second), claim.leaper)
            low, high = sorted(steps.get(square, _UNVISITED) for square in (first, second))
            made = low if high == low + 1 else None
            if closed and found.covered and (low, high) == (1, last):
                made = last
            if name == "forbid" and made is not None:
                text = "the move between {} and {} is forbidden"
                forbidden.append((made + _offset(claim), ways[0], text))
            elif name == "require" and made is None:
                # Only these steps of an unfinished route can still gain a move.
                is_open = {low, high} <= {_UNVISITED, last, 1 if closed else last}
                if not (is_open and found.partial and not found.covered):
                    text = "the required move between {} and {} is not made"
                    missing.append((None, ways[0], text))
        found.add("broken-clue", broken)
        found.add("forbidden-move", forbidden)
        found.add("missing-move", missing)


def _offset(claim: Claim) -> int:
    """What the input's own numbering adds to a step counted from 1."""
    return 0 if claim.steps is None else claim.first - 1


def _steps_of(claim: Claim, squares: list[Square]) -> dict[Square, int]:
    """The step, counted from 1, of each of those squares that the route visits."""
    keys = square_keys(np.concatenate([claim.squares, integers(squares)]))
    visits = np.flatnonzero(np.isin(keys[: len(claim.squares)], keys[len(claim.squares) :]))
    return {
        Square(*claim.squares[at].tolist()): claim.step(at) - _offset(claim) for at in visits[::-1]
    }
