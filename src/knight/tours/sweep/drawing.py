"""Drawing random tours from a sweep. kernels/tours/sweep/drawing.pyx explains why that is fair."""

from __future__ import annotations

from typing import TYPE_CHECKING

from knight.runtime.backend import core, np
from knight.runtime.machine import total_memory, usable_cores
from knight.runtime.meter import Meter
from knight.tours.problem import Problem
from knight.tours.sweep.running import OutOfRoom, Sweep, finish
from knight.tours.sweep.shards import Shard
from knight.tours.sweep.stages import Stages
from knight.tours.sweep.symmetry import symmetries_of

if TYPE_CHECKING:
    from numpy.random import Generator
    from numpy.typing import NDArray

MAX_MEMORY = 850_000_000  # enough for the closed tours of 8x8
_MOST_DRAWS = 300  # for each tour; if the other draws have several loops, another method is better


def draw(problem: Problem, shard: Shard, tours: NDArray[np.int32], random: Generator) -> bool:
    """Fill `tours` with tours of the whole `shard`, from any start and in either direction.

    Return False if the sweep does not fit in memory, or if its draws are hardly ever one loop.
    """
    meter, squares = problem.meter, shard.order.squares
    meter.algorithm = "sweep"
    memory = min(MAX_MEMORY, total_memory() // 2)
    sweep = Sweep(shard, meter, memory, usable_cores(), keeps_steps=True)
    try:
        finish(sweep.steps())
    except OutOfRoom:
        return False
    meter.states, meter.memory = sweep.peaks()
    seed = int(random.integers(2**63))
    joins = _joins(shard, meter)
    drawing = core.SweepDraw(sweep.kept, joins, len(squares) + (not problem.closed), seed)
    if not drawing.fill(tours, _MOST_DRAWS):
        return False
    # The sweep lets some tours stand for their images, so a random image makes all equally likely.
    ends = [] if problem.closed else problem.given_ends
    symmetries = [s for s in symmetries_of(problem, squares) if [*map(s, ends)] == ends]
    picks = random.integers(len(symmetries), size=len(tours), dtype=np.int8)
    for number, symmetry in enumerate(symmetries):
        meter.poll()
        rows = picks == number
        tours[rows] = np.array([*map(symmetry, squares)], np.int32)[tours[rows]]
    return True


def _joins(shard: Shard, meter: Meter) -> NDArray[np.int32]:
    """Make the kernel's table of the vertices that each choice of each stage joins."""
    squares, stages = shard.order.squares, list(meter.polling(Stages(shard)))
    vertex = {square: at for at, square in enumerate(squares)}
    joins = np.full((len(stages), max(len(stage.choices) for stage in stages), 3), -1, np.int32)
    for table, stage in meter.polling(zip(joins, stages, strict=True)):
        if stage.square is not None:
            ahead = [vertex.get(other, len(squares)) for other in stage.ahead]  # or it is an end
            for row, choice in zip(table, stage.choices, strict=False):
                joined = vertex[stage.square], *(ahead[at] for at in choice.taken)
                row[: len(joined)] = joined
    return joins
