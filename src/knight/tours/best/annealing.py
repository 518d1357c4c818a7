"""The driver of the annealing kernel, which kernels/tours/anneal/search.pyx explains.

Several independent runs cool side by side, in short stages that the cores share. The best tour of
any run is the answer. With a fixed effort, the number of runs and their nodes follow from the
question alone, so the answer is the same on every machine.
"""

from __future__ import annotations

from array import array
from collections.abc import Iterator
from itertools import cycle
from time import perf_counter

from knight.pure.chance import random_bits
from knight.runtime.backend import core
from knight.runtime.errors import GaveUpError
from knight.runtime.machine import total_memory, usable_cores
from knight.runtime.threads import share
from knight.tours.best.goals import Goal
from knight.tours.best.starts import starting_tours
from knight.tours.problem import ANY, Problem

BYTES_PER_SQUARE = 72  # of one run

# The fixed effort, in nodes as quick as those of the knight's angles.
_MOST_NODES = 24_000_000
_RUN_NODES_PER_SQUARE = 4000
_MOST_RUNS = 8
_STAGE_NODES = 50_000  # some milliseconds
_FEWEST_STAGES = 32

# Temperatures, as fractions of the cost of one angle or crossing.
_HOT, _COLD = 0.28, 0.1


def improved(problem: Problem, goal: Goal, first: bytes, seconds: float | None) -> array[int]:
    """Return the best tour that annealing finds. At a limit, return the best so far."""
    graph, meter = problem.graph, problem.meter
    # A node takes longer if the piece has more moves, or if its crossings must be counted.
    slowness = max(len(graph.moves) + sum(map(len, goal.crossings)) // 6, 8) / 8
    effort = min(int(_MOST_NODES / slowness), meter.max_nodes - meter.nodes)
    count = min(max(effort // (_RUN_NODES_PER_SQUARE * graph.size), 1), _MOST_RUNS)
    deadline = perf_counter() + min((seconds or 0) - meter.stats().seconds, meter.time_allowed())
    starts = starting_tours(problem, goal, first, count)
    if seconds is None:
        nodes = min(effort // count, _RUN_NODES_PER_SQUARE * graph.size)
        stages = _stages_of_nodes(nodes, int(_STAGE_NODES / slowness))
    else:
        room = total_memory() // (4 * BYTES_PER_SQUARE * graph.area)
        count = max(min(usable_cores(), room), 1)
        stages = _stages_until(deadline, int(_STAGE_NODES / slowness))
    runs = [
        core.Annealer(
            goal.costed_moves(),
            memoryview(start).cast("i"),
            problem.closed,
            _fixed_moves(problem),
            random_bits(~(problem.seed or 0), run),
        )
        for run, start in zip(range(count), cycle(starts))
    ]
    meter.algorithm = "anneal"
    try:
        for fraction, nodes in stages:
            _run_stage(problem, goal, runs, fraction, nodes)
    except GaveUpError as error:
        if not meter.raised(error):
            raise
    meter.fraction = None
    return _from_start_to_end(problem, min(runs, key=lambda run: run.best_cost).best_tour())


def _stages_of_nodes(nodes: int, stage_nodes: int) -> Iterator[tuple[float, int]]:
    """Yield, for each stage, the fraction of the work that is done and the nodes of each run."""
    stages = max(nodes // stage_nodes, _FEWEST_STAGES)
    return ((stage / stages, (nodes + stage) // stages) for stage in range(stages))


def _stages_until(deadline: float, stage_nodes: int) -> Iterator[tuple[float, int]]:
    started = perf_counter()
    while (now := perf_counter()) < deadline:
        yield (now - started) / (deadline - started), stage_nodes


def _run_stage(
    problem: Problem, goal: Goal, runs: list[core.Annealer], fraction: float, nodes: int
) -> None:
    meter = problem.meter
    meter.fraction = fraction
    meter.poll()
    if meter.max_nodes - meter.nodes < len(runs):
        meter.out_of_nodes()
    nodes = min(nodes, (meter.max_nodes - meter.nodes) // len(runs))
    temperature = round(goal.typical_cost * (_HOT + (_COLD - _HOT) * fraction))
    share(lambda run: run.run(nodes, temperature), runs, min(usable_cores(), len(runs)), meter.poll)
    meter.nodes += nodes * len(runs)


def _fixed_moves(problem: Problem) -> list[tuple[int, int]]:
    """Return what must stay as it is to keep the given ends, in the form that the kernel takes."""
    return [*problem.moves_made()] if problem.closed else [(end, end) for end in problem.given_ends]


def _from_start_to_end(problem: Problem, packed: bytes) -> array[int]:
    """Reverse a tour, or begin a closed tour elsewhere, so that it has the given ends."""
    tour, start, end = array("i", packed), problem.start, problem.end
    if problem.closed and problem.given_ends:
        at = tour.index(end) + 1 if start == ANY else tour.index(start)
        tour = tour[at:] + tour[:at]
        return tour if end in (ANY, tour[-1]) else tour[:1] + tour[:0:-1]
    return tour if start in (ANY, tour[0]) and end in (ANY, tour[-1]) else tour[::-1]
