"""Calling the library, so that each of its three outcomes comes back with what it cost."""

from collections.abc import Callable
from importlib import import_module
from typing import Any, NamedTuple

from knight.bench import measure
from knight.cli.exits import OUT_OF_MEMORY, Status
from knight.cli.questions import Keywords
from knight.errors import ImpossibleError
from knight.runtime.errors import GaveUpError, TooLargeError
from knight.stats import Stats

_FACTS = {"board", "start", "end", "closed", "prefix", "require", "forbid", "clues", "leaper"}
_REASON_SECONDS = 1.0


class Outcome(NamedTuple):
    """`result` is the answer, or else an ImpossibleError or a GaveUpError."""

    result: Any
    stats: Stats

    @property
    def status(self) -> Status:
        if isinstance(self.result, ImpossibleError):
            return Status.IMPOSSIBLE
        return Status.GAVE_UP if isinstance(self.result, GaveUpError) else Status.FOUND

    @property
    def failed(self) -> bool:
        return self.status != Status.FOUND


def attempt(work: Callable[[], object]) -> Outcome:
    def caught() -> object:
        try:
            return work()
        except (ImpossibleError, GaveUpError) as error:
            return error.with_traceback(None)  # which frees the search's memory
        except MemoryError:
            return GaveUpError(OUT_OF_MEMORY, Stats("", ""))

    return Outcome(*measure(caught))


def why_none(solve: Callable[..., object], question: Keywords) -> ImpossibleError:
    """A count of 0 and an empty list come without a reason, so ask `solve` for one, briefly."""
    facts = {name: question[name] for name in question.keys() & _FACTS}
    try:
        solve(**facts, timeout=_REASON_SECONDS)
    except ImpossibleError as proof:
        return proof
    except (GaveUpError, TooLargeError, MemoryError):
        return ImpossibleError("none: an exhaustive search tried every possibility", "exhausted")
    raise RuntimeError(f"one search found none, but {solve.__name__} finds one")


def preload_numpy() -> None:
    """Otherwise the first call that needs NumPy would be charged for loading it."""
    import_module("numpy")
