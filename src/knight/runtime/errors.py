"""The errors that any layer may raise. The errors that hold a proof are in knight/errors.py."""

from typing import Any

from knight.stats import Stats
from knight.values import public


@public
class KnightError(Exception):
    """The base of every error of this package."""


@public
class GaveUpError(KnightError):
    """The search stopped without an answer. This says nothing about whether one exists.

    `stats` says what the search did. `partial` is the longest Route that the search saw, or None.
    A longer route may exist.
    """

    def __init__(self, message: str, stats: Stats, partial: Any = None) -> None:
        super().__init__(message)
        self.stats = stats
        self.partial = partial

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (str(self), self.stats), self.__dict__


@public
class BackendMismatchError(KnightError, RuntimeError):
    """`compare` got different answers from the two backends."""


@public
class TooLargeError(KnightError, ValueError):
    """The request is past a stated limit, and was refused before any work."""
