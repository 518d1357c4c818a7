"""The driver of the annealing kernel, which kernels/tours/anneal/search.pyx explains.

Several independent runs cool side by side, in short stages that the cores share. The best tour of
any run is the answer. With a fixed effort, the number of runs and their nodes follow from the
question alone, so the answer is the same on every machine.
"""

from __future__ import annotations

from array import array
from collections.abc import Iterator
from itertools import cycle
from math import ceil
from time import perf_counter

from knight.pure.chance import random_bits
from knight.runtime.backend import core
from knight.runtime.errors import GaveUpError
from knight.runtime.machine import total_memory, usable_cores
from knight.runtime.threads import share
from knight.tours.best.goals import Goal
from knight.tours.best.starts import starting_tours
from knight.tours.problem import ANY, Problem

Stages = Iterator[tuple[float, int]]  # the fraction of the work done, and the nodes to run next

_BYTES_PER_SQUARE = 72  # of one run

# These nodes are as quick as those for the knight's angles.
_MOST_NODES = 24_000_000  # the fixed effort
_NODES_PER_SECOND = 7_000_000  # roughly, on one core
_RUN_NODES_PER_SQUARE = 4000
_MOST_RUNS = 8
_STAGE_NODES = 50_000  # some milliseconds
_FEWEST_STAGES = 32

# Temperatures, as fractions of the cost of one angle or crossing.
_HOT, _COLD = 0.3, 0.12


def improved(problem: Problem, goal: Goal, first: bytes, seconds: float | None) -> array[int]:
    """Return the best tour that annealing finds. At a limit, return the best so far."""
    meter = problem.meter
    # A node takes longer if the piece has more moves, or if its crossings must be counted.
    slowness = max(len(problem.graph.moves) + sum(map(len, goal.crossings)) // 6, 8) / 8
    if seconds is None:
        count, stages = _plan_by_nodes(problem, slowness)
    else:
        count, stages = _plan_by_time(problem, slowness, seconds)
    starts = starting_tours(problem, goal, first, min(count, _runs_for(_MOST_NODES, problem)))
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


def _runs_for(nodes: float, problem: Problem) -> int:
    """Return how many runs should share the nodes. One long run may settle in a poor pattern."""
    return min(max(int(nodes // (_RUN_NODES_PER_SQUARE * problem.graph.size)), 1), _MOST_RUNS)


def _plan_by_nodes(problem: Problem, slowness: float) -> tuple[int, Stages]:
    """Return the number of runs and their stages, for the fixed effort or for `max_nodes`."""
    effort = min(int(_MOST_NODES / slowness), problem.meter.max_nodes - problem.meter.nodes)
    count = _runs_for(effort, problem)
    nodes = min(effort // count, _RUN_NODES_PER_SQUARE * problem.graph.size)
    stages = max(int(nodes * slowness) // _STAGE_NODES, _FEWEST_STAGES)
    return count, ((stage / stages, (nodes + stage) // stages) for stage in range(stages))


def _plan_by_time(problem: Problem, slowness: float, seconds: float) -> tuple[int, Stages]:
    """Return the number of runs and their stages, which end when the call has taken `seconds`.

    If `max_nodes` would end the search sooner, the runs cool in step with their nodes.
    """
    meter = problem.meter
    left = min(seconds - meter.stats().seconds, meter.time_allowed())
    deadline = perf_counter() + left
    each_core = _runs_for(min(left * _NODES_PER_SECOND, meter.max_nodes / usable_cores()), problem)
    room = total_memory() // (4 * _BYTES_PER_SQUARE * problem.graph.area)
    most_nodes = meter.max_nodes / (_FEWEST_STAGES * usable_cores())  # of one run in one stage

    def stages() -> Stages:
        started = perf_counter()
        while (now := perf_counter()) < deadline:
            fraction = max((now - started) / (deadline - started), meter.nodes / meter.max_nodes)
            yield fraction, ceil(min(_STAGE_NODES / slowness / each_core, most_nodes))

    return max(min(each_core * usable_cores(), room), 1), stages()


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
