"""The meter that every search runs under: its counts, its clock and the user's limits."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from math import inf
from numbers import Real
from time import perf_counter
from typing import NoReturn, TypeVar

from knight.runtime.algorithms import Method
from knight.runtime.arguments import integer
from knight.runtime.errors import GaveUpError
from knight.runtime.messages import Message, show
from knight.stats import Stats

Answer = TypeVar("Answer")
Item = TypeVar("Item")
Progress = Callable[[Stats], object]
Totals = tuple[str, str, int, int, float]

NO_LIMIT = 2**63 - 1
POLL_SECONDS = 0.02
PYTHON_POLL_NODES = 1024

# While this holds a list, every new Meter joins it. That is how `measure` sees inside any call.
observed_meters: ContextVar[list["Meter"] | None] = ContextVar("observed_meters", default=None)


class Meter:
    """Measures one public call, and enforces its limits.

    A search adds to the meter's counts, and calls `poll` now and then.

    `algorithm` and `backend` are only labels for the user. They name what is running, so at the end
    they name what settled the question. The label "auto" means that a quick proof settled it.
    """

    # Class attributes are the defaults, so that a small search pays only for what it uses.
    states = 0
    memory = 0
    fraction: float | None = None
    shards = 0
    seconds_left: float | None = None
    _timeout = inf
    _progress: Progress | None = None
    _next_progress = 0.0
    _paused_at: float | None = None
    _final_stats: Stats | None = None

    def __init__(
        self,
        method: Method,
        timeout: float | None = None,
        max_nodes: int | None = None,
        progress: Progress | None = None,
    ) -> None:
        self.algorithm = method.algorithm
        self.backend = method.backend
        self.nodes = self.backtracks = 0
        self.max_nodes = NO_LIMIT
        if timeout is not None:
            self._timeout = _checked_timeout(timeout)
        if max_nodes is not None:
            self.max_nodes = min(integer(max_nodes, "max_nodes", 0), NO_LIMIT)
        if progress is not None:
            if not callable(progress):
                raise TypeError(f"progress must be a function of one Stats, not {show(progress)}")
            self._progress = progress
        if (meters := observed_meters.get()) is not None:
            meters.append(self)
        self._started = perf_counter()

    def totals(self) -> Totals:
        """Return the first five fields of a Stats. A plain tuple is much quicker to make."""
        seconds = (self._paused_at or perf_counter()) - self._started
        return self.algorithm, self.backend, self.nodes, self.backtracks, seconds

    def stats(self) -> Stats:
        sweep = self.states, self.memory, self.fraction, self.shards, self.seconds_left
        return Stats(*self.totals(), *sweep)

    def time_allowed(self) -> float:
        """The seconds until the timeout."""
        return max(self._timeout - (perf_counter() - self._started), 0)

    def poll(self) -> float:
        """Report progress and enforce the timeout. Returns the seconds until the next poll."""
        elapsed = perf_counter() - self._started
        if elapsed >= self._timeout:
            self.give_up(f"the timeout of {self._timeout:g} s was reached")
        if self._progress is not None and elapsed >= self._next_progress:
            self._next_progress = elapsed + POLL_SECONDS / 2
            self._report_to(self._progress)
        return min(POLL_SECONDS, self._timeout - elapsed)

    def polling(self, items: Iterable[Item]) -> Iterator[Item]:
        """Yield the items, and poll now and then, so that a long loop over them can be stopped."""
        for count, item in enumerate(items, 1):
            if count % PYTHON_POLL_NODES == 0:
                self.poll()
            yield item

    def _report_to(self, progress: Progress) -> None:
        try:
            progress(self.stats())
        except StopIteration as error:
            # A loop over tours would take a StopIteration for the end of the tours.
            raise RuntimeError("progress raised StopIteration") from error

    def checkpoint(self, nodes: int, backtracks: int = 0) -> int:
        """Poll from a Python loop, before it places a node. Return the count for the next poll."""
        self.nodes, self.backtracks = nodes, backtracks
        if nodes >= self.max_nodes:
            self.out_of_nodes()
        if nodes:
            self.poll()
        return min(nodes + PYTHON_POLL_NODES, self.max_nodes)

    def pause(self) -> None:
        """Stop the clock while an iterator's consumer has control."""
        self._paused_at = perf_counter()

    def resume(self) -> None:
        if self._paused_at is not None:
            self._started += perf_counter() - self._paused_at
            self._paused_at = None

    def out_of_nodes(self) -> NoReturn:
        self.give_up(f"the limit of {self.max_nodes:,} nodes was reached")

    def give_up(self, why: str) -> NoReturn:
        raise self.gave_up_error(why)

    def gave_up_error(self, why: str) -> GaveUpError:
        stats = self._final_stats = self.stats()
        return GaveUpError(Message("gave up: {}; the question is not settled", why), stats)

    def raised(self, error: GaveUpError) -> bool:
        """Whether this meter raised the error. A user's `progress` can raise one of its own."""
        return error.stats is self._final_stats


def take_turns(meter: Meter, **rivals: Iterator[Answer | None]) -> Answer:
    """Give each algorithm a turn, round and round, until one has the answer.

    Each rival is an iterator that yields None after a turn that settled nothing. A rival may
    withdraw by ending, but at least one must go on to an answer.
    """
    waiting = deque(rivals.items())
    while True:
        meter.algorithm, turns = rival = waiting.popleft()
        meter.states, meter.memory, meter.fraction, meter.seconds_left = 0, 0, None, None
        for answer in turns:
            if answer is not None:
                return answer
            waiting.append(rival)
            break


def _checked_timeout(timeout: object) -> float:
    if isinstance(timeout, bool) or not isinstance(timeout, (int, float, Real)):
        raise TypeError(f"timeout must be a number of seconds, not {show(timeout)}")
    if timeout < 0 or timeout != timeout:
        raise ValueError(f"timeout must be 0 seconds or more, not {show(timeout)}")
    return float(timeout) if timeout < NO_LIMIT else inf
