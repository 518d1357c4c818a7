"""Using the board's symmetry: the sweep counts some tours several times, and drops their images.

For closed tours, that is a Fold in the middle of the sweep. For open tours, it is a choice of the
squares on which each end may lie. While an end may be placed on any square, the sweep carries both
the states that have placed it and those that have not. So it pays to keep one end off the squares
that are swept early.
"""

from collections.abc import Callable, Iterator
from itertools import product
from typing import NamedTuple

from knight.graph import edge
from knight.symmetry import ALL_EIGHT
from knight.tours.problem import Problem
from knight.tours.sweep.order import Order, freedom

SquareMap = Callable[[int], int]  # a symmetry, as the function from a square to its image

_FOLD_REACH = 6  # a fold that is more steps than this from the middle saves nothing
_FOLD_SQUARES = 200  # a fold thins only a few steps, which hardly helps a larger board


def symmetries_of(problem: Problem, squares: list[int]) -> Iterator[SquareMap]:
    """Yield the turns and reflections that keep the squares, their moves and the required moves."""
    graph, required = problem.graph, set(problem.required)
    rows, cols = zip(*(divmod(square, graph.cols) for square in squares), strict=True)
    # They act on the box around the squares, which a prefix may have moved off the board's centre.
    top, left = min(rows), min(cols)
    box = max(rows) - top + 1, max(cols) - left + 1
    places = [(row - top, col - left) for row, col in zip(rows, cols, strict=True)]
    for symmetry in (symmetry for symmetry in ALL_EIGHT if symmetry.fits(box)):
        moved = (symmetry.square(place, box) for place in places)
        images = [graph.index((top + row, left + col)) for row, col in moved]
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


class Fold(NamedTuple):
    """After `steps` steps, compare the edges of two frontier squares with those of their images.

    Sound: a symmetry swaps the squares with their images, and keeps the set of swept squares. It
    maps the tours in which the squares have more edges, one to one, to the tours in which the
    images have more. So the first kind can count twice, and the second kind be dropped.
    """

    steps: int
    squares: tuple[int, ...]
    images: tuple[int, ...]


def best_fold(problem: Problem, order: Order) -> Fold | None:
    """Find a fold near the middle, on the squares whose edges stay unchanged for the most steps."""
    squares, neighbours = order.squares, problem.graph.neighbours
    if not problem.closed or len(squares) > _FOLD_SQUARES:
        return None
    step_of = {square: step for step, square in enumerate(squares)}

    def worth(pair: tuple[int, int], steps: int) -> float:
        touches = [step_of[other] for square in pair for other in (square, *neighbours(square))]
        before, after = [at for at in touches if at < steps], [at for at in touches if at >= steps]
        if not before:
            return 0
        return (min(after) - max(before)) * freedom(len(before) // 2, len(neighbours(pair[0])))

    middle = len(squares) // 2
    cuts = range(max(middle - _FOLD_REACH, 1), min(middle + _FOLD_REACH, len(squares)))
    symmetries = list(symmetries_of(problem, squares))
    for steps, image in product(sorted(cuts, key=lambda cut: abs(cut - middle)), symmetries):
        if all(step_of[image(square)] < steps for square in squares[:steps]):
            pairs = [(a, b) for a in squares[steps:] if a < (b := image(a)) and image(b) == a]
            best = sorted((w, pair) for pair in pairs if (w := worth(pair, steps)) > 0)[::-1][:2]
            if best:
                return Fold(steps, *zip(*(pair for _, pair in best), strict=True))
    return None


class EndWeights(NamedTuple):
    """For each end of an open tour: the squares where it may lie, and a weight for each square.

    A tour counts as many times as the product of its two weights. A closed tour has no ends, so
    both tables are empty. If the tables are equal, the first end is the one that is swept first.
    """

    first: dict[int, int]
    last: dict[int, int]
    copies: int = 1
    """The weighted count is this many times the true count."""


def end_weights(problem: Problem, order: list[int]) -> EndWeights:
    """Work out where the ends may lie, and leave out the squares that symmetry stands in for.

    If every move changes colour, the ends have the same colour exactly when the length is odd.
    For any other piece, all squares are taken to have one colour.
    """
    if problem.closed:
        return EndWeights({}, {})
    given, has_colours = problem.given_ends, "two colours" in problem.graph.facts
    if len(given) == 2:
        return EndWeights({given[0]: 1}, {given[1]: 1})
    steps = {square: step for step, square in enumerate(order)}
    colours = {square: problem.graph.colour(square) if has_colours else 0 for square in order}
    sides = [{square for square in order if colours[square] == side} for side in (0, 1)]
    ends_differ = has_colours and len(order) % 2 == 0
    symmetries = list(symmetries_of(problem, order))

    def thinned(first: set[int], last: set[int]) -> EndWeights:
        """Among squares that are images of each other, allow the first end only on the latest.

        Sound: a symmetry that keeps both sets maps the tours with their first end on a square, one
        to one, to those with it on the square's image. Such symmetries form a group, so each square
        is in just one set of images.
        """
        group = [s for s in symmetries if set(map(s, first)) == first and set(map(s, last)) == last]
        classes = {frozenset(symmetry(square) for symmetry in group) for square in first}
        weights = {max(images, key=steps.__getitem__): len(images) for images in classes}
        return EndWeights(weights, dict.fromkeys(last, 1))

    if given:
        return thinned(sides[colours[given[0]] ^ ends_differ] - {given[0]}, {given[0]})
    if ends_differ:
        choices = thinned(*sides), thinned(*sides[::-1])
        return max(choices, key=lambda ends: sorted(map(steps.__getitem__, ends.first)))
    # Either end of a tour can be called the first, so these weights count each tour twice.
    first, last, _ = thinned(*[max(sides, key=len)] * 2)
    unmoved = [square for square, weight in first.items() if weight == 1]
    if len(symmetries) < len(ALL_EIGHT) or len(unmoved) > 1:
        return EndWeights(last, last)  # too little symmetry to make up for counting twice
    for centre in unmoved:  # It is swept early, and as many tours end there as start there.
        del first[centre]
        last[centre] = 2
    return EndWeights(first, last, 2)
