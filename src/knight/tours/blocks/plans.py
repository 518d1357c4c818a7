"""Plans: the path over a region, described by how its parts fit together.

Equal regions share one plan, so a board of 10^8 squares needs only about a hundred. Each kind of
plan can say at which step its path visits a square, which is how a detour finds its place.
"""

from __future__ import annotations

from array import array
from functools import lru_cache
from itertools import product

from knight.board import board_of
from knight.errors import Proof
from knight.runtime.algorithms import SOLVE
from knight.tours import cover
from knight.tours.blocks.regions import Region, Split, split_columns
from knight.tours.problem import validate


class UnsolvedBlock(Exception):
    """A block has no path, though `Region.has_path` expected one."""


class Block:
    """A region too small to cut, with the path that the solver found, as row * cols + col."""

    __slots__ = ("cols", "size", "squares")

    def __init__(self, cols: int, squares: array[int]) -> None:
        self.cols = cols
        self.squares = squares
        self.size = len(squares)

    def step_of(self, row: int, col: int) -> int:
        return self.squares.index(row * self.cols + col)


class Transposed:
    """A plan with its rows and columns swapped. With this, every cut is between columns."""

    __slots__ = ("plan", "size")

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.size: int = plan.size

    def step_of(self, row: int, col: int) -> int:
        return self.plan.step_of(col, row)


class Splice:
    """The host's path, with the whole of the guest's inserted before step number `at`."""

    __slots__ = ("at", "guest", "host", "size", "split")

    def __init__(self, split: Split, host: Plan, guest: Plan, at: int) -> None:
        self.split = split
        self.host = host
        self.guest = guest
        self.at = at
        self.size: int = host.size + guest.size

    def step_of(self, row: int, col: int) -> int:
        split = self.split
        if 0 <= col - split.guest_col < split.guest.cols:
            return self.at + self.guest.step_of(row, col - split.guest_col)
        step = self.host.step_of(row, col - split.host_col)
        return step if step < self.at else step + self.guest.size


Plan = Block | Transposed | Splice


@lru_cache(maxsize=2048)
def plan_region(region: Region) -> Plan:
    """Cut between columns for as long as possible, then between rows, then call the solver."""
    if split := split_columns(region):
        return plan_split(split)
    if split := split_columns(region.transposed()):
        return Transposed(plan_split(split))
    return Block(region.cols, solve_block(region))


def plan_split(split: Split) -> Splice:
    """Plan both parts of a split, and find the step at which the guest's path is inserted."""
    host, guest = plan_region(split.host), split.guest
    if split.replaced is None:
        return Splice(split, host, plan_region(guest), host.size)
    a, b = (host.step_of(*square) for square in split.replaced)
    if b < a:  # the host makes this move backwards, so the detour must run backwards too
        guest = guest.reversed()
    return Splice(split, host, plan_region(guest), max(a, b))


def solve_block(region: Region) -> array[int]:
    """Find a block's path with "cover".

    The search has a meter of its own. Otherwise a call's node count would depend on which blocks
    were already cached.
    """
    rows, cols, start, end = region
    board = board_of((rows, cols), bytes(map(region.holds, product(range(rows), range(cols)))))
    problem = validate(SOLVE, {"board": board, "start": start, "end": end, "algorithm": "cover"})
    if isinstance(squares := cover.find_tour(problem), Proof):
        raise UnsolvedBlock
    return array("i", squares)
