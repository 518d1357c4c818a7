"""What a count may use: memory, threads and an executor."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from knight.runtime.machine import usable_cores
from knight.runtime.messages import Phrase
from knight.tours.problem import Problem

if TYPE_CHECKING:
    from concurrent.futures import Executor

EXECUTOR = Phrase("an executor", "--dask")


class Means(NamedTuple):
    max_memory: int | None = None
    workers: int | None = None
    executor: Executor | None = None

    def threads(self) -> int:
        """For one shard. An executor is taken to run a shard on every core."""
        return self.workers or (usable_cores() if self.executor is None else 1)


def means_of(problem: Problem) -> Means:
    return Means(*map(problem.given.get, Means._fields))
