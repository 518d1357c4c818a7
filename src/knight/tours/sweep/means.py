"""What a count may use: memory, threads and an executor."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

from knight.runtime.algorithms import COUNT, require_honoured
from knight.runtime.arguments import integer
from knight.runtime.machine import usable_cores
from knight.runtime.messages import Option, Phrase, refusal, show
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


def checked_means(problem: Problem, max_memory: Any, workers: Any, executor: Any) -> Means:
    if executor is not None and not callable(getattr(executor, "submit", None)):
        raise TypeError(f"executor must be a concurrent.futures.Executor, not {show(executor)}")
    if hasattr(executor, "get_executor"):  # a Dask client, whose own futures differ
        executor = executor.get_executor()
    means = Means(
        None if max_memory is None else integer(max_memory, "max_memory", 1),
        None if workers is None else integer(workers, "workers", 1),
        executor,
    )
    method = problem.method
    given = {name: value for name, value in means._asdict().items() if value is not None}
    require_honoured(COUNT, method.algorithm, given)
    if executor is not None and "sweep" not in method.usable:
        template = "only {} can use {}, and it cannot answer this question as it is asked"
        raise refusal(template, Option("algorithm", "sweep"), EXECUTOR)
    return means
