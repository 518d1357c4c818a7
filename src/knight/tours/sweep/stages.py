"""Turns an order of squares into the stages that the kernel runs. The kernel sees no board.

A frontier square holds a slot until it is swept. A pattern has two bits per slot: the low one is
set once the square has an edge, and the high one once it has two.

An open tour becomes a cycle through two extra squares, FIRST and LAST, which are joined to each
other and next to the squares where each end may be. Each needs one edge, so they share a slot
of the pattern. The pairing has no field for it (kernels/tours/sweep/pairings.pyx).
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations, count, product
from typing import NamedTuple

from knight.graph import edge
from knight.tours.sweep.order import MAX_SLOTS, Frontier, Neighbours
from knight.tours.sweep.shards import Shard

FIRST, LAST = -2, -3
_ENDS_SLOT = MAX_SLOTS - 1
_ONE, _TWO = 0b01, 0b10

# A mask and a value: a pattern passes if pattern & mask == value. No pattern passes None.
Test = tuple[int, int] | None


class Choice(NamedTuple):
    """One way for the swept square to take the edges that it lacks."""

    mask: int
    value: int
    """The choice fits the patterns with `pattern & mask == value`."""
    gains: int
    """The low bit of each slot that gains an edge, or the bit of an end."""
    first: int
    second: int
    """The two slots whose paths are joined. They are equal if no pairing changes."""
    weight: int
    places_end: bool
    taken: tuple[int, ...] = ()
    """The squares that it joins, by their places in the stage's `ahead`."""


class Stage(NamedTuple):
    """What the kernel needs to know to sweep one square."""

    own_bits: int
    """The bits of the swept square's slot, which it now gives up."""
    choices: tuple[Choice, ...]
    finished: int | None
    """The pattern of a complete tour, once every square is swept or on the frontier."""
    square: int | None = None
    """The swept square. A fold has none."""
    ahead: Sequence[int] = ()
    """The squares that it may join, which may include FIRST and LAST."""


class Neighbour(NamedTuple):
    """A square that the swept one may join."""

    slot: int
    gains: int
    tests: tuple[Test, Test]
    """The test that a pattern must pass to leave this square out, and the test to join it."""
    weight: int = 1
    is_end: bool = False


class Stages:
    """The stages of a shard, one per square and one for its fold."""

    def __init__(self, shard: Shard) -> None:
        self._shard = shard
        self._required = set(shard.required)
        self._ends = {FIRST: list(shard.ends.first), LAST: list(shard.ends.last)}
        self._ends_are_alike = shard.ends.first == shard.ends.last
        self._neighbours = _with_ends(shard.graph().neighbours, self._ends)
        self._frontier = Frontier(self._neighbours)
        self._slots: dict[int, int] = {}
        self._promised: Counter[int] = Counter()  # the forced edges that later steps decide

    def __len__(self) -> int:
        return len(self._shard.order.squares) + bool(self._shard.fold)

    def __iter__(self) -> Iterator[Stage]:
        order, slots = self._shard.order.squares, self._slots
        ends = _bits(_ENDS_SLOT, _ONE | _TWO) if self._shard.ends.last else 0
        for step, square in enumerate(order):
            if (fold := self._shard.fold) and step == fold.steps:
                yield Stage(
                    0, tuple(_folding([slots[at] for at in fold.squares + fold.images])), None
                )
            own_slot = slots.pop(square, None)
            ahead = self._frontier.ahead(square)
            neighbours = [
                self._end(square, other) if other in self._ends else self._square(step, other)
                for other in ahead
            ]
            self._frontier.sweep(square)
            finished = None
            if step + 1 + len(slots) == len(order):
                finished = ends + sum(_bits(slot, _ONE | _TWO) for slot in slots.values())
            own_bits = 0 if own_slot is None else _bits(own_slot, _ONE | _TWO)
            choices = _kept_choices(self._shard.paired, own_slot, *neighbours)
            yield Stage(own_bits, choices, finished, square, ahead)

    def _square(self, step: int, other: int) -> Neighbour:
        """Describe the neighbour `other` of the square that is swept at `step`.

        Afterwards it must still be able to meet its quotas, and to end with two edges. It can gain
        at most the edges that later steps decide, and it will gain those of them that are forced.
        """
        slots, around = self._slots, self._neighbours(other)
        if other not in slots:
            slots[other] = next(slot for slot in count() if slot not in slots.values())
            self._promised[other] = sum(self._forced(other, to) for to in around)
        order, behind = self._shard.order.squares, self._frontier.behind.get(other, 0)
        forced = self._forced(order[step], other)
        self._promised[other] -= forced
        later = len(around) - behind - 1 - (FIRST in around and LAST in around)  # not both
        fewest, most = 2 - later, 2 - self._promised[other]
        for square, steps, edges in self._shard.quotas:
            if square == other and step < steps:
                chances = len(set(around).intersection(order[step + 1 : steps]))
                fewest, most = max(fewest, edges - chances), min(most, edges)
        slot = slots[other]
        passed = None if forced else _test(slot, behind, fewest, most)
        return Neighbour(
            slot, _bits(slot, _ONE), (passed, _test(slot, behind, fewest - 1, most - 1))
        )

    def _end(self, square: int, end: int) -> Neighbour:
        """Describe an end as a neighbour of `square`. It must be placed by its last chance."""
        bit = _bits(_ENDS_SLOT, _ONE if end == FIRST else _TWO)
        is_last_chance = self._frontier.behind.get(end, 0) + 1 == len(self._ends[end])
        passed = (bit, bit) if is_last_chance else (0, 0)
        first, last, _ = self._shard.ends
        earlier = _bits(_ENDS_SLOT, _ONE) if end == LAST and self._ends_are_alike else 0
        weight = (first if end == FIRST else last)[square]
        return Neighbour(_ENDS_SLOT, bit, (passed, (bit | earlier, earlier)), weight, is_end=True)

    def _forced(self, square: int, other: int) -> bool:
        """Return whether every tour has this edge.

        It may be required. Or a square has only two neighbours, or an end only one.
        """
        return (
            edge(square, other) in self._required
            or len(self._neighbours(square)) == 2
            or len(self._neighbours(other)) == (1 if other in self._ends else 2)
        )


def _with_ends(neighbours: Neighbours, ends: dict[int, list[int]]) -> Neighbours:
    """Return `neighbours`, extended by the extra squares FIRST and LAST."""
    joined = dict(ends)
    for end, squares in ends.items():
        for square in squares:
            joined[square] = [*joined.get(square, neighbours(square)), end]
    return lambda square: joined[square] if square in joined else neighbours(square)


def _bits(slot: int, bits: int) -> int:
    return bits << 2 * slot


@lru_cache(maxsize=512)  # along a strip, the same few come round again
def _kept_choices(paired: bool, own_slot: int | None, *ahead: Neighbour) -> tuple[Choice, ...]:
    choices = _choices(own_slot, ahead)
    if paired:
        return tuple(choices)
    return tuple(choice._replace(first=0, second=0, places_end=False) for choice in choices)


def _choices(own_slot: int | None, ahead: Sequence[Neighbour]) -> Iterator[Choice]:
    """Yield the ways to take the 0, 1 or 2 edges that a square lacks. None takes both ends."""
    own = own_slot or 0
    for lacking, own_degree in enumerate((_ONE | _TWO, _ONE, 0)):
        if own_slot is None and own_degree:
            continue
        for taken in combinations(range(len(ahead)), lacking):
            mask = 0 if own_slot is None else _bits(own, _ONE | _TWO)
            value, gains, weight = _bits(own, own_degree), 0, 1
            for at, other in enumerate(ahead):
                if (test := other.tests[at in taken]) is None:
                    break
                mask, value = mask | test[0], value | test[1]
                if at in taken:
                    gains, weight = gains | other.gains, weight * other.weight
            else:
                ends = sum(ahead[at].is_end for at in taken)
                first, second = [own, own, *(ahead[at].slot for at in taken)][-2:]
                if ends < 2:
                    yield Choice(mask, value, gains, first, second, weight, bool(ends), taken)


def _folding(slots: list[int]) -> Iterator[Choice]:
    """Yield the choices of a Fold, which add no edge, but weigh or drop patterns.

    `slots` lists the slots of its squares, and then those of their images.
    """
    mask, half = sum(_bits(slot, _ONE | _TWO) for slot in slots), len(slots) // 2
    for degrees in product((0, _ONE, _ONE | _TWO), repeat=len(slots)):
        if degrees[:half] >= degrees[half:]:
            value = sum(map(_bits, slots, degrees))
            yield Choice(mask, value, 0, 0, 0, 1 + (degrees[:half] > degrees[half:]), False)


def _test(slot: int, behind: int, fewest: int, most: int) -> Test:
    """Make the test that a square with `behind` swept neighbours has `fewest` to `most` edges."""
    fewest = max(fewest, 0)
    if fewest > min(most, behind):
        return None
    if not behind:
        return 0, 0  # its slot is new, or still the swept square's
    must_be_set = (0, _ONE, _ONE | _TWO)[fewest]
    must_be_clear = (_ONE | _TWO, _TWO, 0)[most]
    return _bits(slot, must_be_set | must_be_clear), _bits(slot, must_be_set)
