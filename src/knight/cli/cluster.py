"""Reaching a Dask cluster, for `knight count --dask`."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from knight.runtime.messages import show

if TYPE_CHECKING:
    from concurrent.futures import Executor


@contextmanager
def dask_executor(address: str | None) -> Iterator[Executor | None]:
    """Connect to the Dask scheduler at `address` and yield its executor; with no address, None."""
    if address is None:
        yield None
        return
    if not address.strip():
        raise ValueError("--dask needs a scheduler's address, such as tcp://10.0.0.1:8786")
    try:
        from distributed import CancelledError, Client, KilledWorker
    except ImportError as error:
        advice = "--dask needs Dask: pip install distributed (the 'dask' extra)"
        raise ImportError(advice, name="distributed") from error
    try:
        client = Client(address, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ConnectionError(f"no Dask scheduler answers at {show(address)}: {error}") from error
    with client:
        try:
            yield client.get_executor()
        except (CancelledError, KilledWorker) as error:
            why = str(error) or "it was cancelled"
            raise ConnectionError(
                f"the cluster lost a shard, so there is no count: {why}"
            ) from error
