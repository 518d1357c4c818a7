"""Checking the constraints that the caller puts on a route: its ends, moves, clues and symmetry.

The board may not be known until a route has been read, so a square's name is placed only then.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import numpy as np

from knight.board import Board, locate
from knight.checking.claim import Claim
from knight.checking.faults import Findings, square_keys
from knight.formats.arrays import integers
from knight.route.legality import can_move
from knight.runtime.messages import Option, refusal, show
from knight.square import Square, SquareLike, parse_name
from knight.symmetry import Symmetry, checked_symmetry
from knight.tours import keywords

Check = Callable[[Findings], None]  # adds the faults of a route that has at least one square


_UNVISITED = -(2**70)  # in place of a step


def constraint_checks(options: Mapping[str, Any], board: Board | None) -> list[Check]:
    """Validate each constraining keyword among the `options`, and return a check for each."""
    return [
        _CHECKS[name](options[name], name, board)
        for name in sorted(keywords.keywords_with_role(keywords.CONSTRAINT))
        if name in options and options[name] is not keywords.KEYWORDS[name].default
    ]


def checked(square: SquareLike | None, board: Board | None, role: str) -> SquareLike | None:
    """Validate a square. If there is no board yet, a name such as "e4" stays a name."""
    if square is None or (board is None and isinstance(square, str) and parse_name(square, 1)):
        return square
    return locate(Board(1) if board is None and isinstance(square, str) else board, square, role)


def placed(square: SquareLike | None, board: Board | None) -> Square | None:
    """Place a square on a route's board. If it lies off an assumed board, the route is wrong."""
    return None if square is None else _on(board, square)


def _on(board: Board | None, square: SquareLike | None) -> Square:
    named = parse_name(square, board.rows) if isinstance(square, str) and board else None
    return named or Square(*locate(None, square, "each square demanded"))


def _clues(clues: object, name: str, board: Board | None) -> Check:
    listed = keywords.listed_clues(clues, board)
    given = {step: checked(square, board, f"{name}[{show(step)}]") for step, square in listed}
    return partial(_check_clues, given)


def _check_clues(given: Mapping[int, SquareLike | None], found: Findings) -> None:
    """An unfinished route does not break a clue that it can still meet."""
    claim, broken = found.claim, []
    clues = {step: _on(claim.board, square) for step, square in sorted(given.items())}
    steps, last = _steps_of(claim, list(clues.values())), _last_step(claim)
    for step, square in clues.items():
        if steps.get(square, step if step > last else None) != step:
            where = f"is step {steps[square]:,}" if square in steps else "is not visited"
            text = f"a clue puts step {show(step)} on {{}}, which {where}"
            broken.append((step + _offset(claim), [square], text))
    found.add("broken-clue", broken)


def _moves(moves: object, name: str, board: Board | None) -> Check:
    listed, role = keywords.listed_moves(moves, name), f"each square in {name}"
    given = [[checked(square, board, role) for square in move] for move in listed]
    return partial(_check_moves, name, given)


def _check_moves(name: str, given: list[list[SquareLike | None]], found: Findings) -> None:
    """Check the moves of "require" or "forbid". An unfinished route may make a move later."""
    claim = found.claim
    moves = sorted({tuple(sorted(_on(claim.board, square) for square in move)) for move in given})
    steps, last = _steps_of(claim, [square for move in moves for square in move]), _last_step(claim)
    open_steps = {_UNVISITED, last, 1 if found.closed else last}  # These can still gain a move.
    faults: list[tuple[int | None, tuple[Square, ...], str]] = []
    for move in moves:
        if not any(can_move(claim.board, claim.leaper, *way) for way in (move, move[::-1])):
            first, second = (claim.name(*square) for square in move)
            raise keywords.not_a_move(name, first, second, claim.leaper)
        low, high = sorted(steps.get(square, _UNVISITED) for square in move)
        made = low if high == low + 1 else None
        if found.closed and found.covered and (low, high) == (1, last):
            made = last
        may_follow = found.partial and not found.covered and {low, high} <= open_steps
        if name == "forbid" and made is not None:
            faults.append((made + _offset(claim), move, "the move between {} and {} is forbidden"))
        elif name == "require" and made is None and not may_follow:
            faults.append((None, move, "the required move between {} and {} is not made"))
    found.add("forbidden-move" if name == "forbid" else "missing-move", faults)


def _symmetry(value: object, name: str, board: Board | None) -> Check:
    return partial(_check_symmetry, checked_symmetry(value, board, None, name))


def _check_symmetry(symmetry: Symmetry, found: Findings) -> None:
    """Report the first move whose image is not made, unless an unfinished route can yet make it."""
    claim, option = found.claim, Option("symmetry", symmetry.name)
    board, squares, count = claim.board, claim.squares, len(claim.squares)
    if board is None:
        raise refusal("{} needs a board with edges", option)
    checked_symmetry(symmetry.name, None, claim.leaper)
    if not symmetry.fits(board.shape):  # The board came with the route, so the route is wrong.
        why = f"the board is not square, so the route cannot have {symmetry.name} symmetry"
        return found.add("asymmetric", [(None, [], why)])
    if max(board.shape) >= 2**61:
        squares = squares.astype(object)
    images = np.stack(symmetry.square(tuple(squares.T), board.shape), axis=1)
    keys = square_keys(np.concatenate([squares, images]))
    order = np.argsort(keys[:count])
    visits = order[np.searchsorted(keys[:count], keys[count:], sorter=order) % count]
    visits[keys[visits] != keys[count:]] = -2 * count  # The route does not visit these images.
    gaps = np.abs(np.roll(visits, -1) - visits)
    is_made = (gaps == 1) | ((gaps == count - 1) & found.closes)
    closed = found.closes and (claim.closed or (found.closed and found.covered))
    is_met = is_made if closed else (gaps == 1)[:-1]
    if found.partial and not (found.covered or closed):
        can_gain = np.isin(visits, [-2 * count, count - 1, 0 if found.closed else count - 1])
        is_met |= can_gain[:-1] & can_gain[1:]
    if not is_met.all():
        at = int(is_met.argmin())
        ends = [at, (at + 1) % count]
        places = [Square(*pair) for pair in (*squares[ends].tolist(), *images[ends].tolist())]
        text = f"the move between {{}} and {{}} has no {symmetry.name} image between {{}} and {{}}"
        if is_made.all():
            text += "; the tour has the symmetry only when it is taken as closed"
        found.add("asymmetric", [(claim.step(at), places, text)])


# Each constraining keyword of `check_tour` has a function here. It takes the user's value, the
# keyword's name and the board, if there is one yet. It validates the value, and returns the Check.
_CHECKS: dict[str, Callable[[Any, str, Board | None], Check]] = {
    "clues": _clues,
    "forbid": _moves,
    "require": _moves,
    "symmetry": _symmetry,
}


def _last_step(claim: Claim) -> int:
    return claim.step(len(claim.squares) - 1) - _offset(claim)


def _offset(claim: Claim) -> int:
    """Return what to add to a step counted from 1, to get the input's own number for it."""
    return 0 if claim.steps is None else claim.first - 1


def _steps_of(claim: Claim, squares: list[Square]) -> dict[Square, int]:
    """Return the step, counted from 1, on which the route visits each of the `squares`."""
    keys = square_keys(np.concatenate([claim.squares, integers(squares).reshape(-1, 2)]))
    visits = np.flatnonzero(np.isin(keys[: len(claim.squares)], keys[len(claim.squares) :]))
    return {
        Square(*claim.squares[at].tolist()): claim.step(at) - _offset(claim) for at in visits[::-1]
    }
