"""Timing a call, and comparing its time on the two backends."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from html import escape
from math import prod
from statistics import median
from time import perf_counter, process_time
from typing import Any, Literal, NamedTuple

from knight.board import as_board
from knight.errors import ImpossibleError
from knight.paths.batch import distance_map, distances
from knight.paths.every import all_shortest_paths, count_shortest_paths
from knight.paths.single import distance, shortest_path
from knight.runtime.algorithms import AUTO, MAX_SEARCH_AREA
from knight.runtime.backend import np
from knight.runtime.errors import BackendMismatchError, GaveUpError
from knight.runtime.messages import show
from knight.runtime.meter import Meter, observed_meters
from knight.stats import Stats
from knight.values import pickled, public

Status = Literal["found", "impossible", "gave-up"]

# One run of a quick call would time cold caches, so it is repeated and the best run kept.
REPEAT_SECONDS = 0.02
LEAST_REPEATS, MOST_REPEATS = 3, 200
PATIENCE = 0.2  # seconds

# Other programs make a long run wait for the processor, and the processor's own clock leaves that
# out. It is used from this many seconds. On Windows that clock ticks only 64 times a second.
_CPU_CLOCK_FROM = 0.2 if sys.platform == "win32" else 0.001

_HEADINGS = "algorithm", "backend", "outcome", "time", "nodes", "speed-up"

# On a board too large for "bfs", these calls choose the same algorithm on both backends.
_ALIKE_ON_BOTH = shortest_path, distance, distances
_PATH_CALLS = *_ALIKE_ON_BOTH, distance_map, all_shortest_paths, count_shortest_paths


@pickled
class Row(NamedTuple):
    """One timed call. `result` is its answer if the status is "found", and its error otherwise."""

    algorithm: str
    backend: str
    status: Status
    seconds: float
    nodes: int
    backtracks: int
    result: Any


class Repeats(NamedTuple):
    """The best of several runs of one call, and the times of them all."""

    best: Row
    times: list[float]

    @property
    def spread(self) -> float | None:
        """How much longer the median run took than the fastest, as a fraction."""
        fastest = min(self.times)
        return median(self.times) / fastest - 1 if len(self.times) > 1 and fastest else None


@public
class Comparison:
    """The times of one call on both backends, which print as a table.

    `rows` holds the row for Cython, then the row for Python. A row has the fields `algorithm`,
    `backend`, `status`, `seconds`, `nodes`, `backtracks` and `result`. The status is "found",
    "impossible" or "gave-up". The result is the answer if there is one, and otherwise the error.
    """

    __slots__ = ("rows",)

    def __init__(self, cython: Row, python: Row) -> None:
        self.rows = cython, python

    @property
    def speedup(self) -> float | None:
        """Python's time divided by Cython's, or None if a limit made their work unequal."""
        cython, python = self.rows
        stopped = [row.status == "gave-up" for row in self.rows]
        same_work = not any(stopped) or (all(stopped) and cython.nodes == python.nodes)
        return python.seconds / cython.seconds if same_work and cython.seconds else None

    def _table(self) -> list[tuple[str, ...]]:
        table: list[tuple[str, ...]] = [_HEADINGS]
        for row, speedup in zip(self.rows, (format_speedup(self.speedup), ""), strict=True):
            words = row.algorithm, row.backend, row.status.replace("-", " ")
            table.append((*words, format_seconds(row.seconds), f"{row.nodes:,}", speedup))
        return table

    def __repr__(self) -> str:
        return "\n".join(aligned(self._table(), 3))

    def _repr_html_(self) -> str:
        def line(tag: str, cells: Sequence[str]) -> str:
            return f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells)}</tr>"

        headings, *rows = self._table()
        body = "".join(line("td", cells) for cells in rows)
        return f"<table><thead>{line('th', headings)}</thead><tbody>{body}</tbody></table>"


@public
def measure(function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> tuple[Any, Stats]:
    """Call a function once, and report the time and the work that it took.

    Args:
        function: any function, such as `solve_tour`.
        args, kwargs: the arguments to call it with.

    Returns:
        The function's result and a Stats. An iterator works only while it is read, so it is read
        into a list. The time is that of the whole call. The nodes are summed over all the searches
        that the call starts in this thread.

    Raises:
        TypeError: `function` cannot be called. Errors from the call itself pass through.

    >>> tour, stats = measure(solve_tour, 8, "a1", algorithm="warnsdorff")
    >>> stats.nodes
    64
    """
    _require_callable(function)
    with _observing() as meters:
        result, seconds = _timed(function, args, kwargs)
    return result, _summed(meters, seconds, function)


@public
def compare(function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Comparison:
    """Time a call on both backends, Cython and Python, and check that the answers agree.

    With `algorithm="auto"`, both backends run the best algorithm that exists in both languages.
    A quick call is repeated, and its best time is kept. Time spent waiting for the processor is
    left out, so other programs disturb the result less.

    Args:
        function: a function such as `solve_tour`. A function of your own must take the keywords
            `algorithm` and `backend`.
        args, kwargs: the arguments to call it with, without `backend`.

    Returns:
        A Comparison, which prints as a table. If the call proves that there is no answer, or
        reaches a limit, the table says so and nothing is raised.

    Raises:
        TypeError: `function` cannot be called, or `backend` was given.
        BackendMismatchError: the backends gave different answers, which is a bug.

    >>> comparison = compare(solve_tour, 8, "a1", algorithm="dfs")
    >>> [(row.backend, row.nodes) for row in comparison.rows]
    [('cython', 64), ('python', 64)]
    """
    _require_callable(function)
    while isinstance(function, partial):
        args, kwargs = function.args + args, function.keywords | kwargs
        function = function.func
    if "backend" in kwargs:
        raise TypeError("compare runs both backends, so it takes no backend=; measure runs one")
    args, kwargs = _reusable(args, kwargs)

    def run(backend: str, **choice: str) -> Row:
        return time_call(function, *args, **kwargs | choice, backend=backend)

    algorithm = kwargs.get("algorithm", AUTO)
    if (
        algorithm == AUTO
        and function in _PATH_CALLS
        and _fits(args[0] if args else kwargs.get("board"))
    ):
        algorithm = "bfs"
    if algorithm != AUTO or function in _ALIKE_ON_BOTH:
        cython, python = run("cython", algorithm=algorithm), run("python", algorithm=algorithm)
    else:
        # On the Python backend, "auto" always ends with an algorithm that Cython has too. If "auto"
        # did other work first, the nodes differ, and Python is timed again on that algorithm alone.
        python = run("python")
        cython = run("cython", algorithm=python.algorithm)
        if python.nodes != cython.nodes and python.status != "gave-up":
            python = run("python", algorithm=python.algorithm)
    require_agreement(cython, python)
    return Comparison(cython, python)


def _fits(board: object) -> bool:
    """Tell whether the board is small enough for breadth-first search."""
    return board is not None and prod(as_board(board).shape) <= MAX_SEARCH_AREA


def time_call(function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Row:
    """Time a call, whatever its outcome. A quick call is repeated, and its best run returned."""
    return repeat_call(partial(function, *args, **kwargs), PATIENCE).best


def repeat_call(call: partial[Any], patience: float) -> Repeats:
    """Run a call again and again until that has taken REPEAT_SECONDS.

    A slower call still runs LEAST_REPEATS times, if that takes at most `patience` seconds.
    """
    args, kwargs = _reusable(call.args, call.keywords)
    best = _run(call.func, args, kwargs)
    times = [best.seconds]
    while len(times) < MOST_REPEATS and (
        sum(times) < REPEAT_SECONDS
        or (len(times) < LEAST_REPEATS and sum(times) + best.seconds <= patience)
    ):
        row = _run(call.func, args, kwargs)
        times.append(row.seconds)
        best = min(best, row, key=lambda run: (run.status == "gave-up", run.seconds))
    return Repeats(best, times)


def format_seconds(seconds: float) -> str:
    """Write a time with three significant figures and a unit, in ASCII."""
    for unit, scale in (("us", 1e6), ("ms", 1e3), ("s", 1)):
        if seconds * scale < 999.5:
            return f"{seconds * scale:#.3g}".rstrip(".") + f" {unit}"
    return f"{seconds:,.0f} s"


def format_speedup(speedup: float | None) -> str:
    return "-" if speedup is None else f"{speedup:,.1f}x"


def aligned(table: Sequence[Sequence[str]], words: int) -> list[str]:
    """Return the lines of a table. The first `words` columns align left, and the others right."""
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    sides = "<" * words + ">" * len(widths)
    return ["  ".join(map("{:{}{}}".format, cells, sides, widths)).rstrip() for cells in table]


def _run(function: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]) -> Row:
    status: Status = "found"
    with _observing() as meters:
        cpu_started, started = process_time(), perf_counter()
        try:
            result, seconds = _timed(function, args, kwargs)
        except (ImpossibleError, GaveUpError) as error:
            seconds = perf_counter() - started
            status = "gave-up" if isinstance(error, GaveUpError) else "impossible"
            result = error.with_traceback(None)  # the traceback would keep the search's memory
    if seconds >= _CPU_CLOCK_FROM:  # with several threads at work, the CPU time is the longer one
        seconds = min(seconds, process_time() - cpu_started or seconds)
    stats = _summed(meters, seconds, function)
    return Row(
        stats.algorithm, stats.backend, status, seconds, stats.nodes, stats.backtracks, result
    )


def _timed(
    function: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]
) -> tuple[Any, float]:
    started = perf_counter()
    result = function(*args, **kwargs)
    finished = perf_counter()
    if isinstance(result, Iterator):
        result, finished = list(result), perf_counter()
    return result, finished - started


def _read(value: Any) -> Any:
    return list(value) if isinstance(value, Iterator) else value


def _reusable(
    args: tuple[Any, ...], kwargs: dict[str, Any]
) -> tuple[tuple[Any, ...], dict[str, Any]]:
    """Turn iterators among the arguments into lists, so that every run gets the same values."""
    return tuple(map(_read, args)), {name: _read(value) for name, value in kwargs.items()}


@contextmanager
def _observing() -> Iterator[list[Meter]]:
    """Collect the Meter of every search that starts in this thread during the `with` block."""
    outer = observed_meters.get()
    meters: list[Meter] = []
    token = observed_meters.set(meters)
    try:
        yield meters
    finally:
        observed_meters.reset(token)
        if outer is not None:
            outer += meters


def _summed(meters: list[Meter], seconds: float, function: object) -> Stats:
    """Combine the meters of all the searches of one call into one Stats."""
    if not meters:
        return Stats(
            getattr(function, "__name__", type(function).__name__), "python", 0, 0, seconds
        )
    return Stats(
        "+".join(dict.fromkeys(meter.algorithm for meter in meters)),
        "+".join(dict.fromkeys(meter.backend for meter in meters)),
        sum(meter.nodes for meter in meters),
        sum(meter.backtracks for meter in meters),
        seconds,
        max(meter.states for meter in meters),
        max(meter.memory for meter in meters),
        shards=sum(meter.shards for meter in meters),
    )


def _require_callable(function: object) -> None:
    if not callable(function):
        raise TypeError(
            f"function must be the function itself, followed by its arguments, as in "
            f"(solve_tour, 8, 'a1'), not {show(function)}"
        )


def require_agreement(cython: Row, python: Row) -> None:
    """Raise if the two answers differ. A search that gave up has no answer to compare."""
    if "gave-up" in (cython.status, python.status):
        return
    if cython.status != python.status or not _same(cython.result, python.result):
        raise BackendMismatchError(
            f"the backends disagree about {cython.algorithm!r}: cython gave "
            f"{cython.result!a:.200}, but python gave {python.result!a:.200}"
        )


def _same(one: Any, other: Any) -> bool:
    if isinstance(one, ImpossibleError) and isinstance(other, ImpossibleError):
        return (type(one), one.reason) == (type(other), other.reason)
    if isinstance(one, list | tuple) and isinstance(other, list | tuple):
        return len(one) == len(other) and all(map(_same, one, other))
    if hasattr(one, "shape") and hasattr(one, "dtype"):
        return bool(np.array_equal(one, other))
    return bool(one == other)
