"""The memory and the cores of this machine, and the refusal of work that cannot fit.

On Linux, a container or a job scheduler can give a process less than the whole machine. Such limits
are read from the files of its control groups.
"""

import os
import sys
from collections.abc import Iterable, Iterator, Sized
from contextlib import suppress
from functools import cache
from typing import TypeVar

from knight.runtime.errors import TooLargeError
from knight.runtime.messages import show

Item = TypeVar("Item")

_BYTES_PER_ITEM = 128  # a square or an index as Python objects, with its place in a list or set
_ALWAYS_FITS = 1 << 24
_MEMBERSHIPS = "/proc/self/cgroup"
_ROOT = "/sys/fs/cgroup"


@cache
def total_memory() -> int:
    """The bytes of memory in this machine, or fewer if a control group limits this process."""
    if sys.platform == "win32":
        import ctypes

        status = (ctypes.c_uint64 * 8)(64)  # MEMORYSTATUSEX: its own size, then the total
        ctypes.windll.kernel32.GlobalMemoryStatusEx(status)
        total = int(status[1])
    else:
        total = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    limits = _group_limits("memory", "memory.max") + _group_limits(
        "memory", "memory.limit_in_bytes"
    )
    total = min([total, *(limit for numbers in limits for limit in numbers)])
    return min(total, sys.maxsize - _ALWAYS_FITS)  # on 32 bits, a size must have room for padding


def format_bytes(size: int) -> str:
    for power, unit in enumerate(("bytes", "kB", "MB", "GB", "TB", "PB", "EB")):
        if size < 999.5 * 1000**power:
            return f"{size / 1000**power:.3g} {unit}"
    return f"{show(size)} bytes"


def require_memory(size: int, what: str) -> None:
    """Raise TooLargeError if `what` needs more bytes than there are."""
    if size > _ALWAYS_FITS and size > total_memory():
        raise TooLargeError(
            f"{what} would need {format_bytes(size)} of memory, "
            f"and this machine has {format_bytes(total_memory())}"
        )


def within_memory(items: Iterable[Item], argument: str) -> Iterable[Item]:
    """Return a user's items, but refuse to go on if there are more than memory can hold."""
    if not isinstance(items, Sized):
        return _counted(items, argument)
    require_memory(_BYTES_PER_ITEM * len(items), f"{argument}, with {len(items):,} items,")
    return items


def _counted(items: Iterable[Item], argument: str) -> Iterator[Item]:
    most = total_memory() // _BYTES_PER_ITEM
    for count, item in enumerate(items):
        if count == most:
            raise TooLargeError(f"{argument} has over {most:,} items, more than memory can hold")
        yield item


def usable_cores() -> int:
    """The number of cores that this process may run on, and is given enough time to use."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min([cores or 1, *_core_quotas()])


@cache
def _core_quotas() -> list[int]:
    times = _group_limits("cpu", "cpu.max") + _group_limits(
        "cpu", "cpu.cfs_quota_us", "cpu.cfs_period_us"
    )
    return [-(-allowed // period) for allowed, period in times if allowed > 0]


def _group_limits(controller: str, *files: str) -> list[list[int]]:
    """Read the numbers in these files, for this process's control groups and their parents."""
    found = []
    for folder in _folders(controller):
        with suppress(OSError, ValueError):  # no such file, or "max"
            found.append(
                [int(word) for name in files for word in _read(f"{folder}/{name}").split()]
            )
    return found


def _folders(controller: str) -> set[str]:
    """Return the folders of this process's control groups, and of their parents.

    Version 2 of control groups has one tree, and version 1 has a tree for each controller.
    A container may see only its own group, as the root, whatever path it is told.
    """
    folders = {_ROOT, f"{_ROOT}/{controller}"}
    with suppress(OSError, ValueError):
        for line in _read(_MEMBERSHIPS).splitlines():
            _, controllers, path = line.split(":", 2)
            if not controllers or controller in controllers.split(","):
                tree = f"{_ROOT}/{controller}" if controllers else _ROOT
                while path.strip("/"):
                    folders.add(tree + path)
                    path = path.rpartition("/")[0]
    return folders


def _read(path: str) -> str:
    with open(path, "rb") as file:
        return os.fsdecode(file.read())
