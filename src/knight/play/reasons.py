"""For each reason why there is no tour or path, one sentence that a child can follow."""

from typing import Any

from knight import ImpossibleError, NoPathError

_NO_TOUR = {
    "too-small": "There are too few squares to go round and come back.",
    "ends": "A tour cannot both start and end where you asked.",
    "moves": "The moves that must be made get in each other's way.",
    "colour": "Every move goes from light to dark or back, and the colours here do not add up.",
    "rectangle": "This board is too narrow for such a tour.",
    "unreachable": "This piece can never get from one red square to the other.",
    "isolated": "The red square is cut off: no move leads there.",
    "pieces": "No move joins the red squares to the others.",
    "one-way": "There is no way in to the red squares, or no way out.",
    "dead-ends": "Each red square is a dead end: once you go in, you cannot come out.",
    "cut": "You would have to land on a red square more than once.",
    "too-few-neighbours": "The red squares have too few neighbours to share between them.",
    "short-cycle": "The red squares force you along a route that ends too soon.",
    "sealed": "You cannot visit all the red squares and all the others too.",
    "regions": "The board has more closed-off parts than one tour can join.",
    "symmetry": "No tour here looks the same when it is turned or mirrored in that way.",
    "no-cycle": "There is no way to go round and come back.",
    "too-far": "Two of the given numbers are too far apart.",
    "no-step": "No number can reach one of the squares.",
    "clues": "The given numbers get in each other's way.",
    "exhausted": "The computer tried every way, and each one got stuck.",
}
_NO_PATH = {
    "colour": "This piece always stays on one colour, and the end is on the other.",
    "walled-in": "One of the two squares has no move at all.",
    "region": "However far the piece goes, it never lands on that square.",
}


def explain(error: ImpossibleError) -> dict[str, Any]:
    """Return the simple sentence, the full argument, and the squares that it is about."""
    sentences = _NO_PATH if isinstance(error, NoPathError) else _NO_TOUR
    board = error.board
    return {
        "sentence": sentences.get(error.reason, "It cannot be done."),
        "argument": str(error),
        "squares": [board.name(square) for square in error.squares] if board else [],
    }
