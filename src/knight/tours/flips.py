"""The "flips" algorithm: random tours of a wide board, from a long walk of small changes.

kernels/tours/flips.pyx explains the walk. Nobody has proved that it reaches every tour, or how soon
it forgets where it began. So it runs only on the kinds of board where benchmarks/sampling.py has
measured that. On 4x5, for example, it misses most tours.
"""

from __future__ import annotations

from math import log
from operator import methodcaller
from typing import TYPE_CHECKING

from knight.runtime.backend import core, np
from knight.runtime.machine import usable_cores
from knight.runtime.threads import share
from knight.tours.problem import ANY, Problem

if TYPE_CHECKING:
    from numpy.random import Generator
    from numpy.typing import NDArray

SIDES = range(6, 101)
_TRIES = 12  # times n log n, for n squares: each end's tries between one tour and the next
_WARM_UP = 4  # tours that each walk drops, so that it owes nothing to the tour that it began with
_MOST_WALKS = 64
_TOURS_PER_WALK = 16  # at least, or warming up would take too much of the time
_WORK_PER_ROUND = 3 * 10**7  # tries times squares, for each thread between polls: about 10 ms


def is_trusted(problem: Problem) -> bool:
    graph = problem.graph
    return graph.is_rectangle and graph.rows in SIDES and graph.cols in SIDES


def walk(
    problem: Problem, tour: NDArray[np.int32], tours: NDArray[np.int32], random: Generator
) -> None:
    """Fill `tours` with tours of the problem, from any start and in either direction.

    `tour` is one tour to begin with. The number of walks does not depend on the number of cores,
    so a seed gives the same tours on every machine.
    """
    meter, graph, threads = problem.meter, problem.graph, usable_cores()
    meter.algorithm, meter.states, meter.memory = "flips", 0, 0
    ends = problem.end, problem.start
    if problem.closed:
        # A cycle uses both moves of the corner, so cycles match the paths that lack one of them.
        tour = np.roll(tour, -int(tour.argmin()))
        ends = tour[-1], tour[0]
    turns = [(end, _visits(problem, end)) for end in map(int, ends)]
    parts = np.array_split(tours, min(len(tours) // _TOURS_PER_WALK + 1, _MOST_WALKS))
    seeds = random.integers(2**63, size=len(parts)).tolist()
    walks = [
        core.FlipWalk(graph.grid(meter), tour, turns, _WARM_UP, part, seed)
        for part, seed in zip(parts, seeds, strict=True)
    ]
    earlier_nodes = meter.nodes
    most_tries = _WORK_PER_ROUND * min(threads, len(walks)) // graph.size
    while (filled := sum(each.rows_filled for each in walks)) < len(tours):
        meter.fraction = filled / len(tours)
        if not (tries := min(most_tries, meter.max_nodes - meter.nodes) // len(walks)):
            meter.out_of_nodes()
        share(methodcaller("advance", tries), walks, threads, meter.poll)
        meter.nodes = earlier_nodes + sum(each.tries for each in walks)


def _visits(problem: Problem, end: int) -> int:
    """Return how many tries must leave a moving end on the square `end`, which may be ANY."""
    graph = problem.graph
    tries = _TRIES * graph.size * log(graph.size)
    if end == ANY:
        return round(tries)
    # An end keeps its colour, so it has half the squares. It favours those with few neighbours.
    return round(tries / (graph.size / 2) * len(graph.moves) / len(graph.neighbours(end)))
