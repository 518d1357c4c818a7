"""Writing out a plan as the flat array of its squares."""

from __future__ import annotations

from knight.runtime.backend import core
from knight.runtime.machine import usable_cores
from knight.runtime.meter import Meter
from knight.runtime.threads import share
from knight.tours.blocks.plans import Block, Plan, Transposed

STRETCH = 2**22  # squares written between polls: a few milliseconds' worth
MAX_THREADS = 4  # the speed of memory is the limit, so more threads do not help


def write_tour(plan: Plan, cols: int, wide: bool, meter: Meter) -> memoryview:
    """Return the plan's squares as row * cols + col: as int64 if `wide`, or else as int32."""
    writer = core.PatternWriter(_pattern(plan, cols, 1, {}), wide)
    _fill(writer, plan.size, meter)
    return writer.squares


def _pattern(
    plan: Plan, row_step: int, col_step: int, made: dict[tuple[Plan, int], core.Pattern]
) -> core.Pattern:
    """Convert a plan for the kernel. The steps say what one row or column adds to an index."""
    if isinstance(plan, Transposed):
        return _pattern(plan.plan, col_step, row_step, made)
    key = plan, row_step
    if key not in made:
        if isinstance(plan, Block):
            made[key] = core.block_pattern(plan.squares, plan.cols, row_step, col_step)
        else:
            made[key] = core.spliced_pattern(
                _pattern(plan.host, row_step, col_step, made),
                plan.split.host_col * col_step,
                _pattern(plan.guest, row_step, col_step, made),
                plan.split.guest_col * col_step,
                plan.at,
            )
    return made[key]


def _fill(writer: core.PatternWriter, size: int, meter: Meter) -> None:
    """Write all the squares, a stretch at a time. Several threads share a long tour."""
    earlier_nodes, written = meter.nodes, list[int]()

    def write(first: int) -> None:
        writer.write(first, min(first + STRETCH, size))
        written.append(first)

    def poll() -> None:
        if (done := len(written) * STRETCH) < size:
            meter.nodes, meter.fraction = earlier_nodes + done, done / size
            meter.poll()

    poll()
    threads = min(MAX_THREADS, usable_cores()) if size >= 2 * STRETCH else 1
    share(write, range(0, size, STRETCH), threads, poll)
    meter.nodes, meter.fraction = earlier_nodes + size, None
