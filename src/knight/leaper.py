"""The `leaper` argument, and what follows from a piece's moves on any board.

A leaper is a Piece, or the two legs of an ordinary leaper, which jumps a squares one way and b
squares the other way. The knight is (1, 2).
"""

from functools import lru_cache
from itertools import chain
from math import gcd
from typing import NamedTuple

from knight.piece import (
    HORSE,
    Legs,
    Offset,
    Offsets,
    Piece,
    checked_legs,
    first_step,
    leapers_in,
    leaps,
)
from knight.runtime.algorithms import MAX_FLOOD_LEG
from knight.runtime.arguments import integer_pair, is_ordered
from knight.runtime.messages import Message, Option, show

Leaper = Legs | Piece

KNIGHT: Legs = (1, 2)

# The pieces that the command line and the playground know by name.
PIECES: dict[str, Leaper] = {
    "knight": KNIGHT,
    "horse": HORSE,
    "king": Piece.leaper((0, 1), (1, 1)),
    "wazir": (0, 1),
    "camel": (1, 3),
    "zebra": (2, 3),
    "giraffe": (1, 4),
}


def as_leaper(leaper: object) -> Leaper:
    """Check a user's leaper, and return its simplest form: two legs if possible, else a Piece.

    The knight is always the object KNIGHT, so that code can test for it with `is`.
    """
    if leaper is KNIGHT:
        return KNIGHT
    if isinstance(leaper, Piece):
        return leaper if leaper.lame else traits(leaper).legs or leaper
    return _interned(checked_legs(leaper, "two integers, such as (1, 2), or a Piece"))


def _interned(legs: Legs) -> Legs:
    return KNIGHT if legs == KNIGHT else legs


def leaper_name(leaper: Leaper) -> str:
    if isinstance(leaper, Piece):
        return "horse" if leaper == HORSE else "piece"
    return "knight" if leaper == KNIGHT else f"{show(leaper)} leaper"


@lru_cache(maxsize=64)
def offsets(leaper: Leaper) -> Offsets:
    """The moves as (row, col) offsets, clockwise from the top."""
    if not isinstance(leaper, Piece):
        return leaps(leaper)

    def bearing(move: Offset) -> tuple[bool, float, int, Offset]:
        down, right = move
        length = abs(down) + abs(right)
        return right < 0, (-down if right < 0 else down) / length, length, move

    return tuple(sorted(leaper.moves, key=bearing))


def ordered_offsets(leaper: Leaper, move_order: object) -> Offsets:
    """The user's `move_order`, checked to be a permutation of the leaper's moves."""
    moves = offsets(leaper)
    listed = f"({', '.join(map(show, moves))})"
    wanted = f"each of the {leaper_name(leaper)}'s (row, col) offsets once, such as {listed}"
    why = Message("{} must list {}, not {}", Option("move_order"), wanted, show(move_order))
    if not is_ordered(move_order):
        raise TypeError(why)
    order = tuple(
        integer_pair(move, "each move in move_order", "a (row, col) offset")
        for _, move in zip(range(len(moves) + 1), move_order, strict=False)
    )
    if sorted(order) != sorted(moves):
        raise ValueError(why)
    return order


def is_lame(leaper: Leaper) -> bool:
    return isinstance(leaper, Piece) and leaper.lame


def is_move(leaper: Leaper, down: int, right: int) -> bool:
    """Whether the offset is one of the leaper's moves. A lame piece may still be blocked."""
    return (down, right) in offsets(leaper)


class Colouring(NamedTuple):
    """Two colours in blocks of scale x scale squares: chequered, or else in stripes of rows."""

    scale: int
    chequered: bool

    def of(self, row: int, col: int) -> int:
        """0 for the colour of the top left square, else 1."""
        return (row // self.scale + (col // self.scale if self.chequered else 0)) % 2


CHESSBOARD = Colouring(1, True)


class Traits(NamedTuple):
    """What proofs and algorithms may take for granted about a set of moves."""

    moves: Offsets
    lame: bool
    legs: Legs | None
    """The legs of the ordinary leaper that has exactly these moves, if there is one."""
    reach: int
    """The most rows or columns that a move covers."""
    scale: int
    """Every move covers a multiple of so many rows and columns."""
    keeps_colour: bool
    """In units of `scale`, no move changes the parity of row + col."""
    colouring: Colouring | None
    """A pattern on which every move changes colour. An ordinary leaper always has one: in units
    of `scale`, either one leg is odd, or both are."""
    reversible: bool
    """Every move can be undone, as long as no first step is blocked."""
    retraces: bool
    """A move and its reverse take their first steps to the same square, so both are blocked or
    neither is."""
    facts: frozenset[str]
    """The `algorithms.FACTS` that are true of the piece, on a board where nothing blocks it."""


def traits(leaper: Leaper) -> Traits:
    return _KNIGHT_TRAITS if leaper is KNIGHT else _work_out_traits(leaper)


@lru_cache(maxsize=64)
def _work_out_traits(leaper: Leaper) -> Traits:
    moves = offsets(leaper)
    leapers = leapers_in(leaper) if isinstance(leaper, Piece) else [leaper]
    scale = gcd(*chain(*moves))
    changes = {(down + right) // scale % 2 for down, right in moves}
    chequered = changes == {1}
    has_colours = chequered or all(down // scale % 2 for down, _ in moves)
    legs = _interned(leapers[0]) if len(leapers) == 1 else None
    reach = max(map(abs, chain(*moves)))
    reversible = all((-down, -right) in moves for down, right in moves)
    facts = {
        "knight": legs is KNIGHT,
        "leaper": legs is not None,
        "short legs": reach <= MAX_FLOOD_LEG,
        "reversible": reversible,
        "two colours": has_colours,
    }
    return Traits(
        moves=moves,
        lame=is_lame(leaper),
        legs=legs,
        reach=reach,
        scale=scale,
        keeps_colour=changes == {0},
        colouring=Colouring(scale, chequered) if has_colours else None,
        reversible=reversible,
        retraces=all(
            move in (step, (2 * step[0], 2 * step[1]))
            for move, step in zip(moves, map(first_step, moves), strict=True)
        ),
        facts=frozenset(filter(facts.get, facts)),
    )


_KNIGHT_TRAITS = _work_out_traits(KNIGHT)  # nearly every call needs these


def shortest_cycle(leaper: Leaper) -> int:
    """The fewest squares in a closed tour. One move and its reverse do not make a tour."""
    return 4 if traits(leaper).colouring else 3


def octant(down: int, right: int) -> int:
    """Which eighth of the compass a direction lies in."""
    return 4 * (down < 0) + 2 * (right < 0) + (abs(down) < abs(right))


@lru_cache(maxsize=64)
def move_orders(leaper: Legs) -> tuple[bytes, ...]:
    """For each octant, the numbers of the moves, sorted by how far they go in its direction."""
    moves = offsets(leaper)

    def order(down: int, right: int) -> bytes:
        progress = [down * move[0] + right * move[1] for move in moves]
        return bytes(sorted(range(len(moves)), key=progress.__getitem__))

    inside = {octant(*direction): direction for direction in offsets((2, 5))}
    return tuple(order(*inside[number]) for number in range(8))
