"""What a search did."""

from typing import NamedTuple

from knight.values import public


@public
class Stats(NamedTuple):
    """What a search did. Read the fields by name, because a later release may add more."""

    algorithm: str
    """The algorithm that gave the answer. It is "auto" if a quick proof did."""
    backend: str
    """Which version of the algorithm ran: "cython" or "python"."""
    nodes: int = 0
    """Squares placed, the start included. An algorithm that places none has its own unit."""
    backtracks: int = 0
    """Squares taken back. For "cover", the number of clashes."""
    seconds: float = 0.0
    """The time spent."""
    states: int = 0
    """Frontier states that a sweep holds."""
    memory: int = 0
    """Bytes that a sweep holds."""
    fraction: float | None = None
    """How much of the work is done, from 0 to 1, or None if that is not known."""
    shards: int = 0
    """The parts counted so far, if a sweep was split into parts."""
    seconds_left: float | None = None
    """An estimate of the time that is left, if a sweep was split. Otherwise None."""
