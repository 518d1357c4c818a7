"""Where an open tour's two ends may be, and how the board's symmetry narrows that.

While an end may be placed on any square, the sweep carries both the states that have placed it and
those that have not. So it pays to keep one end off the squares that are swept early.
"""

from typing import NamedTuple

from knight.tours.problem import Problem
from knight.tours.sweep.symmetry import symmetries_of

_ALL_SYMMETRIES = 8


class Ends(NamedTuple):
    """The squares that each end may be on, and how many times a tour that has it there counts.

    A closed tour has none. If the two are equal, the first end is the one that is swept first.
    """

    first: dict[int, int]
    last: dict[int, int]
    copies: int = 1
    """How many times that counts each tour, in all."""


def possible_ends(problem: Problem, order: list[int]) -> Ends:
    """Every move changes colour, so the ends have one colour exactly when the length is odd."""
    if problem.closed:
        return Ends({}, {})
    given, colour, odd = problem.given_ends, problem.graph.colour, len(order) % 2
    if len(given) == 2:
        return Ends({given[0]: 1}, {given[1]: 1})
    steps = {square: step for step, square in enumerate(order)}
    sides = [{square for square in order if colour(square) == side} for side in (0, 1)]
    symmetries = list(symmetries_of(problem, order))

    def folded(first: set[int], last: set[int]) -> Ends:
        """Of squares that are images of each other, only the latest is left to the first end.

        Sound: a symmetry that keeps both sets maps the tours with their first end on a square, one
        to one, to those with it on the square's image. Such symmetries form a group, so each square
        is in just one set of images.
        """
        group = [s for s in symmetries if set(map(s, first)) == first and set(map(s, last)) == last]
        classes = {frozenset(symmetry(square) for symmetry in group) for square in first}
        weights = {max(images, key=steps.__getitem__): len(images) for images in classes}
        return Ends(weights, dict.fromkeys(last, 1))

    if given:
        return folded(sides[colour(given[0]) ^ (not odd)] - {given[0]}, {given[0]})
    if not odd:
        choices = folded(*sides), folded(*sides[::-1])
        return max(choices, key=lambda ends: sorted(map(steps.__getitem__, ends.first)))
    # Either end of a tour can be called the first, so folding counts each tour twice.
    first, last, _ = folded(*[max(sides, key=len)] * 2)
    unmoved = [square for square, weight in first.items() if weight == 1]
    if len(symmetries) < _ALL_SYMMETRIES or len(unmoved) > 1:
        return Ends(last, last)  # too little symmetry to pay for that
    for centre in unmoved:  # it is swept early; as many tours go to it as come from it
        del first[centre]
        last[centre] = 2
    return Ends(first, last, 2)
