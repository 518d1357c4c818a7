"""The plain rectangles on which the colours allow a knight's tour, and yet there is none.

Each message is a whole proof, and names the squares that it uses: its witness. The proofs for small
rectangles are written for a board that is wider than it is tall. They hold for any ends and prefix.
"""

from knight.board import place_at
from knight.errors import Proof
from knight.runtime.messages import Message
from knight.tours.problem import Problem
from knight.tours.proofs.traps import Trap
from knight.tours.proofs.wording import names

_CUT = (
    "take away {{all}}, and the rest falls into {} pieces with no move between them. "
    "But a tour with {} squares taken out falls into {} pieces at most"
)
_LOOP = (
    "{0} and {2} have the same two neighbours, {1} and {3}, and no others. "
    "To enter and leave both, a tour would have to close a loop of those 4 squares"
)
_LOOP_SQUARES = (1, 0), (0, 2), (1, 4), (2, 2)

# The key is the short side, the long side, and whether the tour must be closed.
_SMALL = {
    (4, 4, False): Trap(_CUT.format(6, 4, 5), ((1, 1), (1, 2), (2, 1), (2, 2))),
    (3, 5, False): Trap(
        "every move changes colour, so both ends have the commoner colour, and {0} and {2} do "
        "not. But " + _LOOP,
        _LOOP_SQUARES,
    ),
    (3, 6, False): Trap(_CUT.format(8, 6, 7), ((0, 2), (1, 2), (2, 2), (0, 3), (1, 3), (2, 3))),
    (3, 6, True): Trap(_LOOP, _LOOP_SQUARES),
    (3, 8, True): Trap(
        "a square with two neighbours must be joined to both. That forces the stretches "
        "{0}-{1}-{2} and {3}-{4}-{5}, and leaves {6} and {7} no moves but those to the corners. "
        "Take away the two stretches, and the moves that remain leave 3 separate pieces. "
        "But a closed tour with 2 stretches taken out falls into 2 pieces at most",
        ((0, 2), (1, 0), (2, 2), (0, 5), (1, 7), (2, 5), (1, 2), (1, 5)),
    ),
}


def refute_rectangle(problem: Problem) -> Proof | None:
    """Return the proof for this rectangle, if there is one. The survey refutes 3x3 instead."""
    width, length = sorted(problem.graph.shape)
    if width <= 2:
        return _refute_narrow(problem, width) if length > 1 else None
    if (width == 4 or (length == 4 and problem.closed)) and (proof := _refute_four_wide(problem)):
        return proof
    if (trap := _SMALL.get((width, length, problem.closed))) is None:
        return None
    witness = [_index(problem, width, *square) for square in trap.squares]
    places = (place_at(problem.board, index) for index in witness)
    return Proof("rectangle", Message(trap.why, *places, all=names(problem, witness)), witness)


def _index(problem: Problem, width: int, across: int, along: int) -> int:
    graph = problem.graph
    return graph.index((across, along) if graph.rows == width else (along, across))


def _refute_narrow(problem: Problem, width: int) -> Proof:
    habit = "1 square wide a knight has no move"
    if width == 2:
        habit = "2 squares wide every move goes 2 squares along it"
    witness = [0, _index(problem, width, 0, 1)]
    why = Message("on a board {}, so no route holds both {}", habit, names(problem, witness))
    return Proof("rectangle", why, witness)


def _refute_four_wide(problem: Problem) -> Proof | None:
    """Try Posa's argument. The witness is the end at fault, if any, and two outer squares."""
    graph = problem.graph
    axis, lines = (0, "rows") if graph.rows == 4 else (1, "columns")
    inner = [end for end in problem.given_ends if divmod(end, graph.cols)[axis] in (1, 2)][:1]
    if problem.closed:
        tour, inner = "a closed tour", []
    elif inner:
        tour = Message("a tour with an end on the inner square {}", names(problem, inner))
    else:
        return None
    outer = [0, _index(problem, 4, 0, 1)]
    template = (
        "the two outer {} hold half of the squares, and no move joins two of those, so {} "
        "would have to alternate between outer and inner squares. It also alternates colours, "
        "so all outer squares would have one colour, but {} differ"
    )
    return Proof("rectangle", Message(template, lines, tour, names(problem, outer)), inner + outer)
