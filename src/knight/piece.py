"""Pieces: any set of moves, which may be one-way or lame."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice
from typing import Any

from knight.runtime.arguments import boolean, integer_pair, is_listing
from knight.runtime.errors import TooLargeError
from knight.runtime.messages import show
from knight.values import Frozen, public

Legs = tuple[int, int]  # of an ordinary leaper, the shorter first
Offset = tuple[int, int]
Offsets = tuple[Offset, ...]

MOST_MOVES = 32
_MOST_READ = 1000  # A list may repeat moves, but an endless list must be refused.


def checked_legs(leaper: object, form: str = "two integers, such as (1, 2)") -> Legs:
    short, long = integer_pair(leaper, "leaper", form)
    if short > long:
        short, long = long, short
    if short < 0 or long == 0:
        raise ValueError(f"leaper must be two lengths of 0 or more, not both 0: {show(leaper)}")
    return short, long


def leaps(legs: Legs) -> Offsets:
    """The 8 (or 4) moves of an ordinary leaper, clockwise from the top."""
    a, b = legs
    clockwise = (-b, a), (-a, b), (a, b), (b, a), (b, -a), (a, -b), (-a, -b), (-b, -a)
    return tuple(dict.fromkeys(clockwise))


def first_step(move: Offset) -> Offset:
    """Return a lame piece's first step: one square along the move's longer side, or diagonally."""
    longer = max(map(abs, move))
    down, right = (side // longer if abs(side) == longer else 0 for side in move)
    return down, right


@public
class Piece(Frozen):
    """A piece with any set of moves. Pass it to a function as `leaper=`.

    Two pieces are equal when they can make the same moves.

    Args:
        moves: Every move that the piece can make, as a (row, col) offset.
        lame: A lame piece first steps one square along the longer side of its move. It cannot make
            the move if that square is blocked. A visited square does not block the move.

    >>> Piece([(-2, 1), (-1, 2), (1, 2), (2, 1)])  # a knight that only moves right
    Piece([(-2, 1), (-1, 2), (1, 2), (2, 1)])
    """

    __slots__ = ("lame", "moves")
    moves: Offsets
    """The (row, col) offsets of the moves."""
    lame: bool
    """Whether a blocked square can stand in the way of a move."""

    def __new__(cls, moves: Iterable[Offset], *, lame: bool = False) -> Piece:
        if not is_listing(moves):
            raise TypeError(f"moves must be a list such as [(1, 2), (2, 1)], not {show(moves)}")
        form = "a (row, col) offset"
        given = [integer_pair(move, "each move", form) for move in islice(moves, _MOST_READ)]
        distinct = tuple(dict.fromkeys(given))
        if len(distinct) > MOST_MOVES or len(given) == _MOST_READ:
            raise TooLargeError(f"a piece has at most {MOST_MOVES} moves, and this one has more")
        if not distinct or (0, 0) in distinct:
            raise ValueError(f"a piece needs a move, and (0, 0) is none: {show(given)}")
        self = object.__new__(cls)
        object.__setattr__(self, "moves", distinct)
        can_be_blocked = any(first_step(move) != move for move in distinct)
        object.__setattr__(self, "lame", boolean(lame, "lame") and can_be_blocked)
        return self

    @classmethod
    def leaper(cls, *leapers: tuple[int, int], lame: bool = False) -> Piece:
        """Make a piece that moves as any of these leapers does, in every direction."""
        return cls([move for legs in leapers for move in leaps(checked_legs(legs))], lame=lame)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Piece):
            return NotImplemented
        return self.lame == other.lame and set(self.moves) == set(other.moves)

    def __hash__(self) -> int:
        return hash((self.lame, frozenset(self.moves)))

    def __reduce__(self) -> tuple[Any, ...]:
        return Piece._unpickle, (self.moves, self.lame)

    @classmethod
    def _unpickle(cls, moves: Offsets, lame: bool) -> Piece:
        return cls(moves, lame=lame)

    def __repr__(self) -> str:
        if self == HORSE:
            return "HORSE"
        lame = ", lame=True" * self.lame
        if leapers := leapers_in(self):
            return f"Piece.leaper({', '.join(map(show, leapers))}{lame})"
        return f"Piece([{', '.join(map(show, self.moves))}]{lame})"


def leapers_in(piece: Piece) -> list[Legs]:
    """Return the leapers that together have exactly the piece's moves, if there are any."""
    leapers = sorted({checked_legs((abs(down), abs(right))) for down, right in piece.moves})
    return leapers if sum(len(leaps(legs)) for legs in leapers) == len(piece.moves) else []


HORSE = Piece.leaper((1, 2), lame=True)
