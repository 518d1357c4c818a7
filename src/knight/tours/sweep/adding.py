"""Adding up the shards of a count: one after another, or on an executor."""

from __future__ import annotations

from collections.abc import Generator
from time import perf_counter
from typing import TYPE_CHECKING

from knight.runtime.algorithms import COUNT, choose_method
from knight.runtime.errors import GaveUpError
from knight.runtime.machine import format_bytes, total_memory, usable_cores
from knight.runtime.messages import Message, Option, show_count, show_duration
from knight.runtime.meter import NO_LIMIT, Meter
from knight.tours.sweep.means import EXECUTOR, Means
from knight.tours.sweep.shards import Forecast, Shard
from knight.tours.sweep.single import OutOfRoom, Sweep

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

_DAY = 86_400
_FIRST_SPLITS = 2  # so that an executor has work for several workers from the start


class DoesNotFit(Exception):
    """Shards are no remedy. Its argument is a Message that says why."""


def _memory(max_memory: int | None, share: float = 1) -> int:
    return min(max_memory or int(total_memory() * share) // 2, NO_LIMIT)


class Tally:
    """The sum so far, and what the meter is told of it."""

    def __init__(self, shards: list[Shard], meter: Meter, memory: str) -> None:
        self.tours = 0
        self._limit, self._meter = shards[0].limit, meter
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


def add_here(whole: Shard, meter: Meter, means: Means) -> Generator[None, None, int]:
    """Yield after each step of each shard, and return the sum."""
    memory, threads = _memory(means.max_memory), means.threads()
    waiting, peaks = [whole], []
    tally = Tally(waiting, meter, f"its limit of {format_bytes(memory)}")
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


def add_on(executor: Executor, whole: Shard, meter: Meter, means: Means) -> int:
    """Submit the shards, and the pieces of those that do not fit. Where and when is not our say."""
    from queue import Empty, SimpleQueue

    running: dict[Future[int], Shard] = {}
    done: SimpleQueue[Future[int]] = SimpleQueue()  # futures.wait would miss a cancelled one

    def submit(shards: list[Shard]) -> None:
        for shard in shards:
            limits = means.max_memory, means.threads(), meter.time_allowed(), meter.max_nodes
            future = executor.submit(count_shard, shard, *limits)
            running[future] = shard
            future.add_done_callback(done.put)

    shards = [whole]
    for _ in range(_FIRST_SPLITS):
        shards = [piece for shard in shards for piece in shard.split(whole.order.peak) or [shard]]
    tally = Tally(shards, meter, "a worker's limit")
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
                meter.poll()  # a shard's time ends after ours
                meter.out_of_nodes()
    finally:
        for future in running:
            future.cancel()
    return tally.tours


def count_shard(
    shard: Shard, max_memory: int | None, threads: int, timeout: float, max_nodes: int
) -> int:
    """What an executor runs. By default, it has the share of memory that goes with its threads."""
    meter = Meter(choose_method(COUNT, "sweep", "cython", shard.graph().facts), timeout, max_nodes)
    memory = _memory(max_memory, min(threads / usable_cores(), 1))
    steps = Sweep(shard, meter, memory, threads).steps()
    while True:
        try:
            next(steps)
        except StopIteration as end:
            return int(end.value)
