"""Why there is no path, in a sentence that a student can check."""

from collections.abc import Sequence

from knight.errors import ImpossibleError, NoPathError, Proof
from knight.graph import Moves
from knight.leaper import leaper_name
from knight.paths.problem import Trip
from knight.pure.formula import Point
from knight.runtime.messages import Message, Place, show, show_count, some_of
from knight.square import Square

WITNESS_SQUARES = 1000  # a region up to this size is listed in the error
_NAMED = 4
_CHESS_LIKE = 702  # up to file zz, messages use algebraic names


def no_path(trip: Trip, proof: Proof) -> ImpossibleError:
    """Make the error. It gives the simplest true reason, whichever search failed."""
    if not trip.several:
        proof = refute_colours(trip) or refute_by_pocket(trip) or proof
    verdict = Message("no path from {} to {}", *(places(trip, side) for side in trip.choices))
    return proof.error(NoPathError, verdict, trip.board, {"leaper": trip.graph.leaper})


def refute_colours(trip: Trip) -> Proof | None:
    """Prove that the piece could not cover this offset even on the unbounded board.

    All moves are multiples of their gcd, so every offset reached is too. In those units, they may
    all keep the parity of row + col. For an ordinary leaper, nothing else stands in the way.
    """
    scale, keeps_colour = trip.graph.traits.scale, trip.graph.traits.keeps_colour
    if scale == 1 and not keeps_colour:
        return None
    rows_apart, cols_apart = map(abs, trip.offset)
    apart = f"these squares' rows differ by {show(rows_apart)} and columns by {show(cols_apart)}"
    if rows_apart % scale or cols_apart % scale:
        why = f"changes row and column by multiples of {show(scale)}, but {apart}"
    elif not keeps_colour or (rows_apart + cols_apart) % (2 * scale) == 0:
        return None
    elif scale > 1:
        why = f"changes row + column by a multiple of {show(2 * scale)}, but {apart}"
    else:
        why = "stays on one colour, and these squares differ in colour"
    ends = Square(*trip.start), Square(*trip.end)
    return Proof(
        "colour", f"every move of the {leaper_name(trip.graph.leaper)} {why}", squares=ends
    )


def refute_by_pocket(trip: Trip) -> Proof | None:
    """Prove that the start or the end is shut in a small region."""
    regions = (
        _small_region(trip.graph, trip.start, trip.end),
        _small_region(trip.graph.backward(), trip.end, trip.start),
    )
    if (pocket := min(filter(None, regions), key=len, default=None)) is None:
        return None
    squares = tuple(Square(*square) for square in sorted(pocket))
    return stranded(trip, len(pocket), from_end=pocket[0] == trip.end)._replace(squares=squares)


def _small_region(graph: Moves, origin: Point, other_end: Point) -> list[Point] | None:
    region: list[Point] = []
    for ring in graph.rings(origin):
        region += ring
        if len(region) > WITNESS_SQUARES or other_end in ring:
            return None
    return region


def stranded(trip: Trip, size: int | None, from_end: bool = False) -> Proof:
    """Say that the region around one end, of `size` squares, does not hold the other end.

    `size` is None on a board two squares wide, where the reason needs no count.
    """
    here, there = (places(trip, side) for side in trip.choices[:: -1 if from_end else 1])
    is_backward = from_end and not trip.graph.reversible
    if size == 1:
        template = "{} is walled in: every {}'s move from it leaves the board or is blocked"
        if is_backward:
            template = "{} is walled in: every {}'s move to it is from off the board or is blocked"
        return Proof("walled-in", Message(template, here, leaper_name(trip.graph.leaper)))
    if size is None:
        template = (
            "on a board two wide, every move goes two along it and changes side, "
            "and no such moves from {} reach {}"
        )
        return Proof("region", Message(template, here, there))
    region = "from which {} can be reached" if is_backward else "that can be reached from {}"
    template = "the region {} has {} squares, and {} is not one of them"
    if len(trip.choices[1]) > 1:
        template = "the region {} has {} squares, and does not hold {}"
    return Proof("region", Message(template, Message(region, here), show_count(size), there))


def places(trip: Trip, squares: Sequence[Point]) -> Message:
    places = [Place(square, trip.graph.shape, _CHESS_LIKE) for square in squares[:_NAMED]]
    return Message("{}{}", "any of " * (len(squares) > 1), some_of(places, len(squares)))
