"""Counting on a Dask cluster, for `knight count --dask`. Each way to fail gets one line."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import perf_counter
from typing import Any

import knight
from knight.runtime.errors import GaveUpError
from knight.runtime.messages import show
from knight.runtime.meter import Progress
from knight.stats import Stats

_SECONDS_BETWEEN_CHECKS = 1.0


def count_on_cluster(
    address: str, remark: Callable[[str], object], progress: Progress, **keywords: Any
) -> int:
    """Call `count_tours` on the cluster of the scheduler at `address`."""
    if not address.strip():
        raise ValueError("--dask needs a scheduler's address, such as tcp://10.0.0.1:8786")
    try:
        from distributed import CancelledError, Client, KilledWorker
    except ImportError as error:
        advice = "--dask needs Dask: pip install distributed (the 'dask' extra)"
        raise ImportError(advice, name="distributed") from error
    with _without_logs():
        try:
            client = Client(address, set_as_default=False)
        except (OSError, ValueError) as error:
            why = f"no Dask scheduler answers at {show(address)}: {error}"
            raise ConnectionError(why) from error
        with client:
            try:
                watch = _ClusterWatch(client, remark, progress)
                return knight.count_tours(**keywords, executor=client, progress=watch)
            except KilledWorker:
                why = "one shard keeps killing its Dask worker, so a lower --max-memory may help"
            except (CancelledError, OSError):
                why = f"the Dask scheduler at {show(address)} was lost, or cancelled the count"
    raise GaveUpError(f"gave up: {why}; the question is not settled", Stats("", ""))


class _ClusterWatch:
    """A `progress=` function that also checks each new worker, and says when there is none."""

    def __init__(self, client: Any, remark: Callable[[str], object], progress: Progress) -> None:
        self._client, self._remark, self._progress = client, remark, progress
        self._workers: set[str] | None = None
        _require_knight("the Dask scheduler", client.run_on_scheduler)
        self._check_workers()

    def __call__(self, stats: Stats) -> None:
        self._progress(stats)
        if perf_counter() >= self._next_check and self._client.status == "running":
            self._check_workers()

    def _check_workers(self) -> None:
        workers, known = set(self._client.nthreads()), self._workers
        if not workers and workers != known:  # A cluster may grow later, so this is no error.
            self._remark("the Dask cluster has no workers; waiting for one that has knight")
        for worker in sorted(workers - (known or set())):
            _require_knight(f"the Dask worker at {worker}", self._client.run, workers=[worker])
        self._workers, self._next_check = workers, perf_counter() + _SECONDS_BETWEEN_CHECKS


def _require_knight(machine: str, run: Callable[..., object], **keywords: object) -> None:
    """Import the code of a shard on another machine, by a function that every Python has."""
    from pkgutil import resolve_name

    try:
        run(resolve_name, "knight.tours.sweep.running:count_shard.__name__", **keywords)
    except ImportError as error:
        advice = f"install knight-tour {knight.__version__} there"
        raise ImportError(f"{machine} cannot run this count ({error}); {advice}") from error
    except OSError:
        pass  # It has just gone. The count goes on without a worker, and notices a lost scheduler.


@contextmanager
def _without_logs() -> Iterator[None]:
    """Dask logs a traceback for each connection that it loses."""
    import logging

    logging.disable()
    try:
        yield
    finally:
        logging.disable(logging.NOTSET)
