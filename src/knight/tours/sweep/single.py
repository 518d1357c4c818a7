"""One sweep, from its first square to its last, on the threads of this process."""

from collections.abc import Generator

from knight.runtime.backend import core
from knight.runtime.meter import Meter
from knight.runtime.threads import share
from knight.tours.sweep.shards import Shard
from knight.tours.sweep.stages import Stages

_LOOK_AHEAD = 40  # the plan is kept between this many steps and twice as many ahead of the counts
_MAX_CEILING = 2**39  # the kernel can cap counts that stay within one limb
_PLANNING_SHARE = 0.2  # of the work, for the progress report
_PARTS_PER_THREAD = 2  # at least, or starting it would gain too little


class OutOfRoom(Exception):
    """A shard does not fit in its memory, and has to be split. This is no failure."""

    def __init__(self, step: int) -> None:
        super().__init__(step)
        self.step = step


class Sweep:
    def __init__(self, shard: Shard, meter: Meter, memory: int, threads: int) -> None:
        self._shard, self._meter, self._threads = shard, meter, threads
        self._allowance = core.Allowance(memory)
        self._most_states = 0
        self._heaviest = 0, 0  # the most nodes in a step, and which step that was

    def steps(self) -> Generator[None, None, int]:
        """Yield after each step, and return the shard's count, or at least its limit."""
        try:
            return (yield from self._steps())
        except core.OverAllowance:
            pass  # its traceback holds the sweep's memory
        raise OutOfRoom(self._heaviest[1] + 1)

    def peaks(self) -> tuple[int, int]:
        """Of states, and of bytes."""
        return self._most_states, self._allowance.peak

    def _steps(self) -> Generator[None, None, int]:
        """Plan and count in batches, and prune after each batch of planning."""
        shard, meter = self._shard, self._meter
        stages = Stages(shard)
        upcoming, length = iter(stages), len(stages)
        ceiling = shard.limit if shard.limit and shard.limit <= _MAX_CEILING else 0
        plan = core.SweepPlan(self._allowance, meter)
        counts = core.SweepCounts(plan, shard.order.slots, ceiling)
        planned = counted = 0
        try:
            while counted < length and plan.pattern_count and counts.state_count:
                horizon = min((counted // _LOOK_AHEAD + 2) * _LOOK_AHEAD, length)
                nodes = meter.nodes
                if planned < horizon:
                    plan.extend(*next(upcoming))
                    self._heaviest = max(self._heaviest, (meter.nodes - nodes, planned))
                    planned += 1
                    if planned == horizon:
                        plan.prune()
                else:
                    parts = counts.begin()
                    threads = min(self._threads, len(parts) // _PARTS_PER_THREAD)
                    share(counts.fill, parts, threads, meter.poll)
                    counts.finish()
                    self._heaviest = max(self._heaviest, (meter.nodes - nodes, counted))
                    counted += 1
                meter.states = counts.state_count + plan.pattern_count
                meter.memory = self._allowance.held
                self._most_states = max(self._most_states, meter.states)
                if not shard.quotas:
                    meter.fraction = (counted + _PLANNING_SHARE * (planned - counted)) / length
                meter.poll()
                yield
            if shard.board.size == 1:
                return shard.ends.copies * bool(shard.ends.last)  # a tour with no edge
            return counts.total() if plan.pattern_count else 0
        finally:
            del plan, counts  # or a traceback would keep their gigabytes alive
