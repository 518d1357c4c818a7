"""Running a count: one sweep on several threads, and its shards here or on an executor."""

from __future__ import annotations

import sys
from collections.abc import Generator
from math import inf
from time import perf_counter
from typing import TYPE_CHECKING, NamedTuple

from knight.runtime.algorithms import COUNT, choose_method
from knight.runtime.backend import core
from knight.runtime.errors import GaveUpError
from knight.runtime.machine import format_bytes, total_memory, usable_cores
from knight.runtime.messages import Message, Option, Phrase, show_count, show_duration
from knight.runtime.meter import NO_LIMIT, Meter, Progress
from knight.runtime.threads import share
from knight.stats import Stats
from knight.tours.problem import Problem
from knight.tours.sweep.shards import Forecast, Shard
from knight.tours.sweep.stages import Stages

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

EXECUTOR = Phrase("an executor", "--dask")

_LOOK_AHEAD = 40  # the plan is kept between this many steps and twice as many ahead of the counts
_MAX_CEILING = 2**35  # the kernel can cap only counts that fit in one limb
_PLANNING_SHARE = 0.2  # planning's share of the work, for the progress report
_PARTS_PER_THREAD = 2  # a thread with fewer parts is not worth starting
_FIRST_SPLITS = 2  # so that an executor has work for several workers from the start
_DAY = 86_400


class Resources(NamedTuple):
    """What a count may use. None stands for the default."""

    max_memory: int | None = None
    workers: int | None = None
    executor: Executor | None = None
    split: bool = True

    @classmethod
    def of(cls, problem: Problem) -> Resources:
        """Return the resources that the user gave as keywords."""
        return cls(**{name: problem.given[name] for name in cls._fields if name in problem.given})

    def threads(self) -> int:
        """Return the threads for one shard. An executor usually runs a shard on each core."""
        return self.workers or (usable_cores() if self.executor is None else 1)


class OutOfRoom(Exception):
    """A shard does not fit in its memory, and has to be split. This is no failure."""

    def __init__(self, step: int) -> None:
        super().__init__(step)
        self.step = step


class Sweep:
    """The sweep of one shard, from its first square to its last, in this process.

    With `keeps_steps` it forgets nothing, and leaves its counts in `kept`, to draw tours from.
    """

    kept: core.SweepCounts

    def __init__(
        self, shard: Shard, meter: Meter, memory: int, threads: int, keeps_steps: bool = False
    ) -> None:
        self._shard, self._meter, self._threads = shard, meter, threads
        self._keeps_steps = keeps_steps
        self._allowance = core.Allowance(memory)
        self._most_states = 0
        self._heaviest = 0, 0  # the most nodes in a step, and which step that was

    def steps(self) -> Generator[None, None, int]:
        """Yield after each step. Return the shard's count, which may stop early at its limit."""
        try:
            return (yield from self._steps())
        except core.OverAllowance:
            pass  # Raise outside, as this error's traceback would keep the sweep's memory alive.
        raise OutOfRoom(self._heaviest[1] + 1)

    def peaks(self) -> tuple[int, int]:
        """Return the most states and the most bytes that the sweep held."""
        return self._most_states, self._allowance.peak

    def _steps(self) -> Generator[None, None, int]:
        """Plan and count in batches, and prune after each batch of planning."""
        shard, meter = self._shard, self._meter
        stages = Stages(shard)
        upcoming, length = iter(stages), len(stages)
        ceiling = shard.limit if shard.limit and shard.limit <= _MAX_CEILING else 0
        slots = shard.order.slots if shard.paired else 0
        plan = core.SweepPlan(self._allowance, meter)
        counts = core.SweepCounts(plan, slots, ceiling, self._keeps_steps)
        planned = counted = 0
        try:
            while counted < length and plan.pattern_count and counts.state_count:
                horizon = min((counted // _LOOK_AHEAD + 2) * _LOOK_AHEAD, length)
                nodes = meter.nodes
                if planned < horizon:
                    stage = next(upcoming)
                    plan.extend(stage.own_bits, stage.choices, stage.finished)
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
            if self._keeps_steps:
                self.kept = counts
            if shard.board.size == 1:
                return shard.ends.copies * bool(shard.ends.last)  # a tour with no edge
            return counts.total() if plan.pattern_count else 0
        finally:
            del plan, counts  # or a traceback would keep their gigabytes alive


class DoesNotFit(Exception):
    """A count needs too much memory, and shards do not help. The argument says why."""


def _memory(max_memory: int | None, fraction: float = 1) -> int:
    return min(max_memory or int(total_memory() * fraction) // 2, NO_LIMIT)


class Tally:
    """Adds up the counts of shards, and tells the meter how far the whole count has come."""

    def __init__(self, shards: list[Shard], meter: Meter, memory: str, may_split: bool) -> None:
        self.tours = 0
        self._limit, self._meter, self._may_split = shards[0].limit, meter, may_split
        self._forecast, self._started = Forecast(shards), perf_counter()
        self._too_much = Message("the sweep needs more than {} ({})", memory, Option("max_memory"))

    def is_settled(self) -> bool:
        reached = self._limit is not None and self.tours >= self._limit
        return reached or not self._forecast.to_try()

    def add(self, shard: Shard, tours: int) -> None:
        self.tours += tours
        self._meter.shards += bool(shard.quotas)
        self._record(shard, 0)

    def split(self, shard: Shard, step: int) -> list[Shard]:
        if not self._may_split:
            raise DoesNotFit(
                Message("{}, and {} rules out shards", self._too_much, Option("split", False))
            )
        if not (pieces := shard.split(step)):
            raise DoesNotFit(Message("{}, however it is split", self._too_much))
        self._record(shard, len(pieces))
        return pieces

    def require_within_a_day(self) -> None:
        if (seconds := self._meter.seconds_left or 0) > _DAY:
            raise DoesNotFit(
                Message(
                    "{}. Split to fit, it would take an estimated {} shards and {} here, or more. "
                    "Allow more memory, or pass {}",
                    self._too_much,
                    show_count(round(self._forecast.to_try())),
                    show_duration(seconds),
                    EXECUTOR,
                )
            )

    def _record(self, shard: Shard, pieces: int) -> None:
        self._forecast.record(shard, pieces)
        tried, to_try = self._forecast.tried(), self._forecast.to_try()
        self._meter.fraction = tried / (tried + to_try)
        if shard.quotas or pieces:
            self._meter.seconds_left = (perf_counter() - self._started) / tried * to_try


def count_here(whole: Shard, meter: Meter, resources: Resources) -> Generator[None, None, int]:
    """Count the shards one after another. Yield after each step, and return the sum."""
    memory, threads = _memory(resources.max_memory), resources.threads()
    waiting, peaks = [whole], []
    tally = Tally(waiting, meter, f"its limit of {format_bytes(memory)}", resources.split)
    while not tally.is_settled():
        shard = waiting.pop()
        sweep = Sweep(shard, meter, memory, threads)
        try:
            tally.add(shard, (yield from sweep.steps()))
        except OutOfRoom as overflow:
            waiting += tally.split(shard, overflow.step)
            tally.require_within_a_day()
        peaks.append(sweep.peaks())
    meter.states, meter.memory = map(max, zip(*peaks, strict=True))
    return tally.tours


def count_on(executor: Executor, whole: Shard, meter: Meter, resources: Resources) -> int:
    """Count the shards on an executor. If a shard does not fit, submit its pieces instead."""
    from queue import Empty, SimpleQueue
    from uuid import uuid4

    max_memory, threads = resources.max_memory, resources.threads()
    running: dict[Future[int], Shard] = {}
    done: SimpleQueue[Future[int]] = SimpleQueue()  # futures.wait would miss a cancelled one

    def submit(shards: list[Shard]) -> None:
        for shard in shards:
            limits = Limits(max_memory, threads, meter.time_allowed(), meter.max_nodes)
            # Dask takes equal calls for one task, so cancelling one would cancel the others.
            future = executor.submit(count_shard, shard, limits, uuid4().hex)
            running[future] = shard
            future.add_done_callback(done.put)

    shards = [whole]
    for _ in range(_FIRST_SPLITS if resources.split else 0):
        shards = [piece for shard in shards for piece in shard.split(whole.order.peak) or [shard]]
    tally = Tally(shards, meter, "a worker's limit", resources.split)
    try:
        submit(shards)
        while not tally.is_settled():
            try:
                future = done.get(timeout=meter.poll())
            except Empty:
                continue
            shard = running.pop(future)
            try:
                tally.add(shard, future.result())
            except OutOfRoom as overflow:
                submit(tally.split(shard, overflow.step))
            except GaveUpError:
                meter.poll()  # If the shard ran out of time, so has the whole count.
                meter.out_of_nodes()
    finally:
        for future in running:
            future.cancel()
    return tally.tours


class Limits(NamedTuple):
    """The limits of one shard on an executor."""

    max_memory: int | None = None
    threads: int = 1
    timeout: float = inf
    max_nodes: int = NO_LIMIT


def count_shard(shard: Shard, limits: Limits, unique: str = "") -> int:
    """Count one shard. An executor runs this function; `unique` only tells the calls apart.

    By default, the shard's share of the machine's memory is its share of the cores.
    """
    method = choose_method(COUNT, "sweep", "cython", shard.graph().facts)
    meter = Meter(method, limits.timeout, limits.max_nodes, _dask_cancellation())
    memory = _memory(limits.max_memory, min(limits.threads / usable_cores(), 1))
    return finish(Sweep(shard, meter, memory, limits.threads).steps())


def _dask_cancellation() -> Progress | None:
    """Inside a Dask task, return a `progress` function that raises once the task is cancelled.

    Dask cannot interrupt a running task. It only marks the task, and waits for it to end.
    """
    if (distributed := sys.modules.get("distributed")) is None:
        return None
    try:
        worker = distributed.get_worker()
        task = worker.state.tasks[worker.get_current_task()]
    except (ValueError, KeyError):  # Dask is loaded, but some other executor runs this shard.
        return None

    def stop_if_cancelled(stats: Stats) -> None:
        if task.state == "cancelled":
            raise distributed.CancelledError

    return stop_if_cancelled


def finish(steps: Generator[None, None, int]) -> int:
    """Run all the steps of a count, and return its result."""
    while True:
        try:
            next(steps)
        except StopIteration as end:
            return int(end.value)
