"""What a search did."""

from typing import NamedTuple

from knight.values import public


@public
class Stats(NamedTuple):
    """What ran, and how hard it worked. Read the fields by name: more may be added."""

    algorithm: str
    backend: str
    nodes: int = 0
    """Squares placed, the start included. An algorithm that places none has its own unit."""
    backtracks: int = 0
    seconds: float = 0.0
    states: int = 0
    """Frontier states that a sweep holds."""
    memory: int = 0
    """Bytes that a sweep holds."""
    fraction: float | None = None
    """How much of the work is done, from 0 to 1, where that can be known."""
    shards: int = 0
    """The parts counted so far, if a sweep was split into parts."""
    seconds_left: float | None = None
    """An estimate of the time to go, if a sweep was split."""
