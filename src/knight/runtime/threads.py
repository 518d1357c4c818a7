"""Threads: sharing one job among several, and iterators that several can read."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import suppress
from threading import RLock
from typing import TypeVar

from knight.runtime.meter import Meter

Part = TypeVar("Part")


def share(
    work: Callable[[Part], object], parts: Iterable[Part], threads: int, poll: Callable[[], object]
) -> None:
    """Call `work` on every part, using up to `threads` threads.

    The calling thread is one of them, and calls `poll` after each of its parts. If any thread
    raises an error, that error is raised here when all the threads have stopped.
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
    except BaseException as error:
        errors.insert(0, error)
    finally:
        waiting.clear()
        for helper in helpers:
            helper.join()
    del errors[1:]  # A traceback leads back to this list, so it would keep `work`'s memory alive.
    if errors:
        raise errors.pop()


Item = TypeVar("Item")


class SharedIterator(Iterator[Item]):
    """An iterator that several threads can read. Each item goes to exactly one thread.

    The meter's clock runs only while the generator is working.

    A bare generator refuses a second thread, and on free-threaded Python may not even do that.
    The lock is re-entrant so that a `progress` callback which reads its own iterator meets the
    generator's ValueError, and not a deadlock.
    """

    __slots__ = ("_items", "_meter", "_turn")

    def __init__(self, items: Generator[Item, None, None], meter: Meter) -> None:
        self._items = items
        self._meter = meter
        meter.pause()
        self._turn = RLock()

    def __next__(self) -> Item:
        with self._turn:
            self._meter.resume()
            item = next(self._items)
            self._meter.pause()
            return item

    def close(self) -> None:
        """End the search, and free its memory."""
        with self._turn:
            self._items.close()
