"""The lengths that a route may have, as far as a largest matching can tell."""

from __future__ import annotations

from collections.abc import Iterator
from heapq import merge
from itertools import product

from knight.leaper import Colouring
from knight.runtime.backend import core
from knight.tours.cover import SPLIT, Skipped, colourings
from knight.tours.problem import Problem

Counts = tuple[int, int]  # squares of each colour


def new_trimmer(
    part: Problem, seed: int | None, colouring: Colouring | None = None
) -> core.Trimmer:
    """Find a largest matching of a part, from which a route can be made."""
    graph, ends = part.graph, (part.start, part.end, part.closed)
    colouring = colouring or colourings(graph)[0]
    return core.Trimmer(graph.grid(part.meter), *ends, *colouring, seed, part.meter)


def possible_skips(part: Problem, trimmer: core.Trimmer, most: int) -> Iterator[Skipped]:
    """Return how many squares of each colour a route may leave out, the fewest first.

    The `trimmer` must not have made a route yet. No route has more than `most` squares.
    """
    first, *others = colourings(part.graph)
    if first is SPLIT:
        # A route's moves are a matching of exits with entries.
        most = min(most, trimmer.matched() + (not part.closed))
        if not others:
            return ((part.board.size - length, 0) for length in range(most, 0, -1))
        trimmer = new_trimmer(part, None, *others)
    totals = trimmer.totals()
    counts = _possible_counts(part, totals, [trimmer.shortfall(0), trimmer.shortfall(1)])
    return ((totals[0] - of_0, totals[1] - of_1) for of_0, of_1 in counts if of_0 + of_1 <= most)


def _possible_counts(
    problem: Problem, totals: Counts, shortfalls: list[tuple[int, int]]
) -> Iterator[Counts]:
    """Yield how many squares of each colour a route may have, the longest first."""
    given = [problem.graph.colour(end) for end in problem.given_ends]
    if problem.closed:
        given = [0, 1]  # it alternates colours as a path with such ends does
    runs = []
    for free in {tuple(sorted(ends)) for ends in product((0, 1), repeat=2 - len(given))}:
        most = []
        for colour, (left_out, odd) in enumerate(shortfalls):
            # An end saves a square in a set that lacks an odd number of edges; elsewhere two do.
            ends = free.count(colour)
            saved = min(ends, odd) + max(ends - odd, 0) // 2
            most.append(totals[colour] - max(left_out - saved, 0))
        surplus = 1 - sum([*given, *free])  # of colour 0
        runs.append(_descending(min(most[0] - surplus, most[1]), surplus))
    return merge(*runs, key=lambda counts: (sum(counts), counts), reverse=True)


def _descending(most_of_1: int, surplus: int) -> Iterator[Counts]:
    return ((count + surplus, count) for count in range(most_of_1, 0, -1))
