"""The parts of a board in which a longest route can lie: see kernels/tours/longest/lobes.pyx."""

from collections import defaultdict
from heapq import nlargest
from itertools import groupby
from typing import NamedTuple

from knight.runtime.backend import core
from knight.runtime.meter import PYTHON_POLL_NODES, Meter
from knight.tours.problem import ANY, Problem


class Part(NamedTuple):
    """Every route lies within one part."""

    most_squares: int
    lobes: list[int]
    likeliest: list[int]
    """The chain of those lobes that has room for the longest route."""


class _Chain(NamedTuple):
    """Lobes from this one down. Nested tuples, when freed, would overflow WebAssembly's stack."""

    most_moves: int = 0
    lobe: int = -1

    def lobes(self, below: list[int]) -> list[int]:
        lobe, lobes = self.lobe, []
        while lobe >= 0:
            lobes.append(lobe)
            lobe = below[lobe]
        return lobes


_NO_CHAIN = _Chain()


def find_parts(problem: Problem, found: "core.Lobes") -> list[Part]:
    """For a problem with no prefix, whose lobes were found from a given end. The largest first."""
    lobes = found.lobes
    if problem.closed:
        parts = [
            Part(2 * min(counts), [lobe], [lobe])
            for lobe, (head, _, *counts) in enumerate(lobes)
            if min(counts) > 1 and problem.start in (head, ANY)
        ]
    elif len(problem.given_ends) == 2:
        chain = [found.last_lobe]
        while (above := lobes[chain[-1]][1]) >= 0:
            chain.append(above)
        parts = [Part(1 + sum(_most_moves(*lobes[lobe][2:]) for lobe in chain), chain, chain)]
    else:
        parts = _pieces(lobes, bool(problem.given_ends), problem.meter)
    return sorted(parts, key=lambda part: -part.most_squares)


def _most_moves(first: int, second: int) -> int:
    """In a lobe with so many squares of each colour. Every move changes colour."""
    return 2 * min(first, second) - (first == second)


def _pieces(lobes: list[tuple[int, int, int, int]], from_root: bool, meter: Meter) -> list[Part]:
    """The longest chain in each piece. The lobes below any one come before it in the list."""
    roots = [0] * len(lobes)
    for lobe, (head, above, _, _) in reversed([*enumerate(lobes)]):
        roots[lobe] = head if above < 0 else roots[above]
    by_square: dict[int, dict[int, _Chain]] = defaultdict(dict)  # of a lobe: the best from each
    below = [-1] * len(lobes)  # the next lobe of each one's chain
    parts = []
    for root, numbers in groupby(range(len(lobes)), roots.__getitem__):
        piece, best = list(numbers), (_NO_CHAIN, _NO_CHAIN)
        for lobe in piece:
            if lobe % PYTHON_POLL_NODES == PYTHON_POLL_NODES - 1:
                meter.poll()
            head, above, *counts = lobes[lobe]
            deepest, second = nlargest(2, [*by_square.pop(lobe, {}).values(), _NO_CHAIN, _NO_CHAIN])
            chain = _Chain(_most_moves(*counts) + deepest.most_moves, lobe)
            below[lobe] = deepest.lobe
            beside = by_square[above].get(head, _NO_CHAIN)
            by_square[above][head] = max(chain, beside)
            # A route turns round in its highest lobe, or at the square that two lobes share.
            best = max(best, (chain, second), (chain, beside), key=_total)
        if from_root:
            best = by_square[-1][root], _NO_CHAIN
        parts.append(Part(1 + _total(best), piece, best[0].lobes(below) + best[1].lobes(below)))
    return parts


def _total(chains: tuple[_Chain, _Chain]) -> int:
    return chains[0].most_moves + chains[1].most_moves
