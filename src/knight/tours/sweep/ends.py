"""Where an open tour's two ends may be, and how the board's symmetry narrows that.

While an end may be placed on any square, the sweep carries both the states that have placed it and
those that have not. So it pays to keep one end off the squares that are swept early.
"""

from collections.abc import Callable, Iterator
from itertools import product
from typing import NamedTuple

from knight.graph import edge
from knight.tours.problem import Problem

Symmetry = Callable[[int], int]


class Ends(NamedTuple):
    """A closed tour has no squares in either."""

    first: dict[int, int]
    """Each square that one end may be on, and how many times a tour that has it there counts."""
    last: frozenset[int]
    copies: int = 1
    """How many times that counts each tour, in all."""


def possible_ends(problem: Problem, order: list[int]) -> Ends:
    """Every move changes colour, so the ends have one colour exactly when the length is odd."""
    if problem.closed:
        return Ends({}, frozenset())
    given, colour, odd = problem.given_ends, problem.graph.colour, len(order) % 2
    sides = [frozenset(square for square in order if colour(square) == side) for side in (0, 1)]
    if len(given) == 2:
        return Ends({given[0]: 1}, frozenset(given[1:]))
    if given:
        pairs = [(sides[colour(given[0]) ^ (not odd)] - {given[0]}, frozenset(given))]
    elif odd:
        pairs = [(max(sides, key=len),) * 2]
    else:
        pairs = [(sides[0], sides[1]), (sides[1], sides[0])]
    symmetries = list(_symmetries(problem, order))
    steps = {square: step for step, square in enumerate(order)}
    folds = [
        Ends(_folded(*pair, symmetries, steps), pair[1], 1 + (pair[0] == pair[1])) for pair in pairs
    ]
    return max(folds, key=lambda ends: sorted(map(steps.__getitem__, ends.first)))


def _folded(
    first: frozenset[int], last: frozenset[int], symmetries: list[Symmetry], steps: dict[int, int]
) -> dict[int, int]:
    """Of each set of squares of `first` that are images of each other, the latest, and their number.

    Sound: a symmetry that keeps both sets maps the tours with their first end on a square, one to
    one, to those with it on the square's image. Such symmetries form a group, so images of each
    other are a class, and each square is in just one.
    """
    group = [
        image
        for image in symmetries
        if set(map(image, first)) == first and set(map(image, last)) == last
    ]
    classes = {frozenset(image(square) for image in group) for square in first}
    return {max(squares, key=steps.__getitem__): len(squares) for squares in classes}


def _symmetries(problem: Problem, squares: list[int]) -> Iterator[Symmetry]:
    """The turns and reflections that keep the free squares, their moves, and the required ones."""
    graph, required = problem.graph, set(problem.required)
    rows, cols = zip(*(divmod(square, graph.cols) for square in squares), strict=True)
    top, bottom, left, right = min(rows), max(rows), min(cols), max(cols)
    for downs, rights, transposed in product(
        ([row - top for row in rows], [bottom - row for row in rows]),
        ([col - left for col in cols], [right - col for col in cols]),
        (False, True)[: 1 + (bottom - top == right - left)],
    ):
        offsets = zip(rights, downs, strict=True) if transposed else zip(downs, rights, strict=True)
        images = [graph.index((top + down, left + across)) for down, across in offsets]
        image = dict(zip(squares, images, strict=True)).__getitem__
        if (
            set(images) == set(squares)
            and {edge(*map(image, move)) for move in required} == required
            and all(
                set(map(image, graph.neighbours(square))) == set(graph.neighbours(image(square)))
                for square in squares
            )
        ):
            yield image
