"""Sharing one job among threads."""

import os
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from typing import TypeVar

from knight.runtime.cgroups import settings

Part = TypeVar("Part")


def usable_cores() -> int:
    """Those that this process may run on, or as many as its control groups give it time for."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min([cores or 1, *_core_quotas()])


@cache
def _core_quotas() -> list[int]:
    times = settings("cpu", "cpu.max") + settings("cpu", "cpu.cfs_quota_us", "cpu.cfs_period_us")
    return [-(-allowed // period) for allowed, period in times if allowed > 0]


def share(
    work: Callable[[Part], object], parts: Iterable[Part], threads: int, poll: Callable[[], object]
) -> None:
    """Work on every part, in up to so many threads. This one is among them, and also polls.

    Whatever any of them raises is raised here, once all have stopped.
    """
    waiting, errors = deque(parts), list[BaseException]()

    def take_parts(between: Callable[[], object]) -> None:
        while not errors:
            try:
                part = waiting.popleft()
            except IndexError:
                return
            work(part)
            between()

    def assist() -> None:
        try:
            take_parts(lambda: None)
        except BaseException as error:
            errors.append(error)

    helpers = []
    try:
        with suppress(RuntimeError):  # the system has no thread to spare, or none at all
            for _ in range(threads - 1):
                from threading import Thread

                helper = Thread(target=assist)
                helper.start()
                helpers.append(helper)
        take_parts(poll)
    finally:
        waiting.clear()
        for helper in helpers:
            helper.join()
    del errors[1:]
    if errors:
        raise errors.pop()  # no reference to it stays here, so its traceback is no cycle
