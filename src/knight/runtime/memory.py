"""Refusing work that cannot fit in memory, before any of it is done."""

import os
import sys
from collections.abc import Iterable, Iterator, Sized
from functools import cache
from typing import TypeVar

from knight.runtime.cgroups import settings
from knight.runtime.errors import TooLargeError
from knight.runtime.messages import show

Item = TypeVar("Item")

_BYTES_PER_ITEM = 128  # a square or an index as Python objects, with its place in a list or set
_ALWAYS_FITS = 1 << 24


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
    limits = settings("memory", "memory.max") + settings("memory", "memory.limit_in_bytes")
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
    """A user's items, which are about to be stored: they may be vast, or have no end."""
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
