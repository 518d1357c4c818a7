"""A failed allocation is MemoryError, and nothing leaks, however a call ends."""

import ctypes
import gc
import json
import os
import re
import subprocess
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from garbage import leaving_no_garbage
from workloads import endless, holed, pinched, walled

import knight
from knight import Board, KnightError

PROCESS = ctypes.CDLL(None) if sys.platform == "linux" else None
SANITIZED = hasattr(PROCESS, "__asan_init")
GLIBC = hasattr(PROCESS, "mallinfo2")
counts_blocks = pytest.mark.skipif(sys.platform == "emscripten", reason="allocations are uncounted")

# Python keeps up to 4,096 attribute names, and takes thousands of calls to fill their places.
clear_type_cache = getattr(sys, "_clear_internal_caches", None) or sys._clear_type_cache


class MallocInfo(ctypes.Structure):
    _fields_ = [("counts", ctypes.c_size_t * 10)]


def bytes_in_use():
    """What the C allocator has handed out where it will say, and Python's objects everywhere."""
    objects = 32 * sys.getallocatedblocks()
    if SANITIZED:
        allocated = PROCESS["__sanitizer_get_current_allocated_bytes"]
        allocated.restype = ctypes.c_size_t
        return objects + allocated()
    if GLIBC:
        PROCESS.mallinfo2.restype = MallocInfo
        counts = PROCESS.mallinfo2().counts
        return objects + counts[4] + counts[7]  # hblkhd and uordblks: mapped, and on the heap
    return objects


def growth(call, times):
    """Bytes gained over so many calls: the least of four runs, since caches fill only once."""
    marks = []
    for _ in range(5):
        clear_type_cache()
        gc.collect()
        marks.append(bytes_in_use())
        for _ in range(times // 4 if len(marks) < 5 else 0):
            with suppress(KnightError, ValueError, ZeroDivisionError):
                call()
    return 4 * int(np.diff(marks).min())


@pytest.fixture(autouse=True, scope="module")
def quick_collections():
    gc.freeze()
    yield
    gc.unfreeze()


def abandon(function, *args, **keywords):
    return lambda: next(function(*args, **keywords))


def failing(stats):
    return 1 / 0


HOLED, WALLED, LARGE = Board(6, blocked=["c3", "c4"]), walled(8, 0), holed(130)
TRIP = HOLED, "a1", "f6"
CALLS = {
    "a tour": (50_000, partial(knight.solve_tour, 8)),
    "bad input": (8000, partial(knight.solve_tour, 8, "z9")),
    "a quick proof": (8000, partial(knight.solve_tour, 5, "a2")),
    "a proof by survey": (2000, partial(knight.solve_tour, WALLED)),
    "a proof by search": (400, partial(knight.solve_tour, pinched(14), closed=True)),
    "cover": (4000, partial(knight.solve_tour, HOLED, seed=1)),
    "blocks": (400, partial(knight.solve_tour, 30, algorithm="blocks")),
    "max_nodes": (4000, partial(knight.solve_tour, 8, algorithm="plain-dfs", max_nodes=9)),
    "a timeout": (4000, partial(knight.solve_tour, 200, algorithm="dfs", timeout=0)),
    "a timeout in cover": (400, partial(knight.solve_tour, LARGE, timeout=0)),
    "progress raises": (400, partial(knight.count_tours, 8, algorithm="dfs", progress=failing)),
    "edges": (2000, partial(knight.count_tours, (3, 4), algorithm="edges")),
    "sweep": (200, partial(knight.count_tours, (3, 4), algorithm="sweep")),
    "max_memory": (200, partial(knight.count_tours, (3, 4), algorithm="sweep", max_memory=2000)),
    "abandoned tours": (2000, abandon(knight.iter_tours, 6, algorithm="dfs")),
    "abandoned edges": (1000, lambda: list(zip(range(3), knight.iter_tours(6), strict=False))),
    "abandoned steps": (400, abandon(knight.trace, 5)),
    "abandoned paths": (400, abandon(knight.all_shortest_paths, *TRIP)),
    "bfs": (2000, partial(knight.shortest_path, *TRIP, algorithm="bfs")),
    "flood": (2000, partial(knight.shortest_path, *TRIP, algorithm="flood")),
    "astar": (2000, partial(knight.shortest_path, *TRIP, algorithm="astar")),
    "astar gives up": (1000, partial(knight.distance, *TRIP, algorithm="astar", max_nodes=2)),
    "no path": (400, partial(knight.distance, 3, "a1", "b2", algorithm="bfs")),
    "a count of paths": (1000, partial(knight.count_shortest_paths, *TRIP)),
    "a map": (4000, partial(knight.distance_map, HOLED, "a1")),
    "pairs": (1000, partial(knight.distances, 8, (0, 0), np.ones((3, 2), dtype=int))),
}


@counts_blocks
@pytest.mark.parametrize("name", CALLS)
def test_nothing_leaks(name):
    times, call = CALLS[name]
    assert growth(call, times) < 8 * times  # the least that one call can leak is 16 bytes


@counts_blocks
def test_the_leak_check_is_long_enough_and_sees_a_leak():
    assert sum(times for times, _ in CALLS.values()) >= 10**5
    kept = []
    assert growth(lambda: kept.append(object()), 1000) >= 8 * 1000
    if GLIBC:
        assert growth(lambda: PROCESS.malloc(16), 1000) >= 8 * 1000


@pytest.mark.parametrize("name", endless())
def test_a_stopped_search_frees_its_memory_without_the_garbage_collector(name):
    with leaving_no_garbage(), suppress(knight.GaveUpError):
        endless()[name](max_nodes=3000)


@pytest.mark.skipif(not GLIBC or SANITIZED, reason="needs glibc's malloc, and a limit on addresses")
def test_a_failed_allocation_is_memory_error():
    # These make malloc ask the system for every large block, and not reuse what it has freed.
    settings = {"MALLOC_MMAP_THRESHOLD_": "8192", "MALLOC_TOP_PAD_": "0", "MALLOC_ARENA_MAX": "1"}
    command = [sys.executable, str(Path(__file__).parents[1] / "starve.py"), "200", "1.6"]
    run = subprocess.run(command, capture_output=True, text=True, env=os.environ | settings)
    assert (run.returncode, run.stderr) == (0, "")
    failures = json.loads(run.stdout)
    if not any(failures.values()):
        pytest.skip("the limit has no effect here, as under an emulator")
    kernels = "tour: dfs", "tour: cover", "tour: blocks", "list: edges", "path: astar", "map: bfs"
    assert all(failures[name] for name in kernels), failures


def test_no_kernel_has_a_list_comprehension():
    """One can crash when memory runs out: see `as_list` in kernels/common/answers.pyx."""
    kernels = [*(Path(__file__).parents[2] / "src").rglob("*.pyx")]
    if not kernels:
        pytest.skip("the source is not beside the tests")
    comprehension = re.compile(r"(\[|\blist\(|\bsorted\().* for .* in |^ +for .* in [^:(]*$")
    for path in kernels:
        for line in path.read_text(encoding="utf-8").splitlines():
            assert not comprehension.search(line.partition("#")[0]), f"{path.name}: {line}"
