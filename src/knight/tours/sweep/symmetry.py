"""The board's symmetries, and their use for closed tours. ends.py has that for open ones."""

from collections.abc import Callable, Iterator
from itertools import product
from typing import NamedTuple

from knight.graph import edge
from knight.tours.problem import Problem
from knight.tours.sweep.order import Order, freedom

Symmetry = Callable[[int], int]

_REACH = 6  # steps from the middle, past which a fold saves nothing
_MAX_SQUARES = 200  # a fold thins a few steps, which is nothing to a long board


class Fold(NamedTuple):
    """After so many steps, compare the edges of two frontier squares with those of their images.

    Sound: a symmetry that swaps them, and keeps the swept squares, maps the tours in which the
    squares have more edges, one to one, to those in which the images have. So the first kind can
    count twice, and the second be dropped.
    """

    steps: int
    squares: tuple[int, ...]
    images: tuple[int, ...]


def best_fold(problem: Problem, order: Order) -> Fold | None:
    """It is near the middle, and on squares whose edges stay as they are for the most steps."""
    squares, neighbours = order.squares, problem.graph.neighbours
    if not problem.closed or len(squares) > _MAX_SQUARES:
        return None
    step_of = {square: step for step, square in enumerate(squares)}

    def worth(pair: tuple[int, int], steps: int) -> float:
        touches = [step_of[other] for square in pair for other in (square, *neighbours(square))]
        before, after = [at for at in touches if at < steps], [at for at in touches if at >= steps]
        if not before:
            return 0
        return (min(after) - max(before)) * freedom(len(before) // 2, len(neighbours(pair[0])))

    middle = len(squares) // 2
    cuts = range(max(middle - _REACH, 1), min(middle + _REACH, len(squares)))
    symmetries = list(symmetries_of(problem, squares))
    for steps, image in product(sorted(cuts, key=lambda cut: abs(cut - middle)), symmetries):
        if all(step_of[image(square)] < steps for square in squares[:steps]):
            pairs = [(a, b) for a in squares[steps:] if a < (b := image(a)) and image(b) == a]
            best = sorted((w, pair) for pair in pairs if (w := worth(pair, steps)) > 0)[::-1][:2]
            if best:
                return Fold(steps, *zip(*(pair for _, pair in best), strict=True))
    return None


def symmetries_of(problem: Problem, squares: list[int]) -> Iterator[Symmetry]:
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
