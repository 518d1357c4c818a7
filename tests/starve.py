"""Runs workloads with too little address space; test_memory.py starts it. Linux only.

Each gets a little more room each time, so that one allocation after another is the one to fail.
It prints, for each workload, how often it raised MemoryError before it gave the true answer.
"""

import ctypes
import json
import resource
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

from workloads import finite, outcome

# The kernels use this allocator. Free-threaded Python keeps its own objects in another heap.
malloc = ctypes.CFUNCTYPE(ctypes.c_void_p, ctypes.c_size_t)(("malloc", ctypes.CDLL(None)))


@contextmanager
def room_for(size):
    before = resource.getrlimit(resource.RLIMIT_AS)
    in_use = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (in_use + size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_AS, before)


def fill_gaps():
    """Take the large free blocks that earlier calls left in the heap. No limit applies to those."""
    with suppress(MemoryError), room_for(0):
        while malloc(2**14):
            pass


def failures(call, growth):
    truth, room, failed = outcome(call), 2**14, 0
    fill_gaps()
    while True:
        try:
            with room_for(room):
                found = outcome(call)
        except MemoryError:
            room, failed = int(room * growth), failed + 1
        else:
            assert found == truth
            return failed


if __name__ == "__main__":
    side, growth = int(sys.argv[1]), float(sys.argv[2])
    calls = {name: call for name, call in finite(side).items() if "Python" not in name}
    print(json.dumps({name: failures(call, growth) for name, call in calls.items()}))
