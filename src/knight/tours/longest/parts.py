"""The parts of a board in which a longest route can lie.

A part is made of biconnected components, which kernels/tours/longest/biconnected.pyx finds.
"""

from collections import defaultdict
from heapq import nlargest
from itertools import groupby
from typing import NamedTuple

from knight.runtime.backend import core
from knight.runtime.meter import PYTHON_POLL_NODES, Meter
from knight.tours.problem import ANY, Problem


class Part(NamedTuple):
    """A set of components. Every route lies within one part."""

    most_squares: int
    components: list[int]
    likeliest: list[int]
    """The chain of components, in this part, that has room for the longest route."""


class _Component(NamedTuple):
    head: int
    above: int
    most_moves: int


class _Chain(NamedTuple):
    """A chain of components, named by its highest one. The list `below` holds the rest.

    Nested tuples would be simpler, but freeing them overflows WebAssembly's stack.
    """

    most_moves: int = 0
    component: int = -1

    def components(self, below: list[int]) -> list[int]:
        component, components = self.component, []
        while component >= 0:
            components.append(component)
            component = below[component]
        return components


_NO_CHAIN = _Chain()


def find_parts(problem: Problem, found: "core.Biconnected") -> list[Part]:
    """Return the parts, the largest first. The problem must have no prefix."""
    has_colours = "two colours" in problem.graph.facts
    components = [
        _Component(head, above, _most_moves(first, second, has_colours, problem.closed))
        for head, above, first, second in problem.meter.polling(found.components)
    ]
    if problem.closed:
        parts = [
            Part(component.most_moves, [number], [number])
            for number, component in enumerate(components)
            if component.most_moves > 2 and problem.start in (component.head, ANY)
        ]
    elif len(problem.given_ends) == 2:
        chain = [found.last_component]
        while (above := components[chain[-1]].above) >= 0:
            chain.append(above)
        parts = [Part(1 + sum(components[at].most_moves for at in chain), chain, chain)]
    else:
        parts = _pieces(components, bool(problem.given_ends), problem.meter)
    return sorted(parts, key=lambda part: -part.most_squares)


def _most_moves(first: int, second: int, has_colours: bool, closed: bool) -> int:
    """Return the most moves of a route in a component with so many squares of each colour."""
    if not has_colours:
        return first + second - (not closed)
    return 2 * min(first, second) - (first == second and not closed)


def _pieces(components: list[_Component], from_root: bool, meter: Meter) -> list[Part]:
    """Make a part of each connected piece of the board, and find its longest chain of components.

    The components form a tree, and the list has each component after all that hang below it.
    """
    roots = [0] * len(components)
    for component, (head, above, _) in reversed([*enumerate(components)]):
        roots[component] = head if above < 0 else roots[above]
    by_square: dict[int, dict[int, _Chain]] = defaultdict(dict)  # the best chains from each head
    below = [-1] * len(components)  # the next component of each one's chain
    parts = []
    for root, numbers in groupby(range(len(components)), roots.__getitem__):
        piece, best = list(numbers), (_NO_CHAIN, _NO_CHAIN)
        for component in piece:
            if component % PYTHON_POLL_NODES == PYTHON_POLL_NODES - 1:
                meter.poll()
            head, above, most_moves = components[component]
            deepest, second = nlargest(
                2, [*by_square.pop(component, {}).values(), _NO_CHAIN, _NO_CHAIN]
            )
            chain = _Chain(most_moves + deepest.most_moves, component)
            below[component] = deepest.component
            beside = by_square[above].get(head, _NO_CHAIN)
            by_square[above][head] = max(chain, beside)
            # A route turns round in its highest component, or at a square that two of them share.
            best = max(best, (chain, second), (chain, beside), key=_total)
        if from_root:
            best = by_square[-1][root], _NO_CHAIN
        parts.append(
            Part(1 + _total(best), piece, best[0].components(below) + best[1].components(below))
        )
    return parts


def _total(chains: tuple[_Chain, _Chain]) -> int:
    return chains[0].most_moves + chains[1].most_moves
