"""Counting the knight's shortest paths without visiting their squares.

With nothing in the way, a path is a bag of moves in any order, and a bag has a multinomial
number of orders. There are only a few bags. Measure progress towards the end: along the nearest
axis, or along both axes if the trip is closer to a diagonal. Two main moves make the most
progress, and every other wastes some. A shortest path has little to waste, so it holds very few
of the other moves, and once those are chosen two equations give the numbers of the main ones.
"""

from collections.abc import Iterator
from itertools import compress
from math import comb, factorial, isqrt, perm, prod

from knight.leaper import KNIGHT, offsets
from knight.paths.problem import Trip
from knight.pure.formula import Point
from knight.runtime.errors import TooLargeError
from knight.runtime.messages import show
from knight.runtime.meter import Meter

Bag = list[tuple[Point, int]]  # each move and how often it is made, the two main moves first

MAX_MOVES = 1_000_000
_POLL_PRIMES = 4096
_QUICK_BITS = 50_000  # math.comb cannot be interrupted, and is slow on larger answers


def count_orderings(trip: Trip, length: int, meter: Meter) -> int | None:
    """Count the knight's paths of `length` moves. Return None if an edge might cut some off."""
    bags = list(_bags(trip.offset, length))
    if not all(_stays_on_board(trip, bag) for bag in bags):
        return None
    # The bags differ by little, so one large binomial serves them all.
    least_first, least_second = (min(bag[main][1] for bag in bags) for main in (0, 1))
    shared = _binomial(least_first + least_second, min(least_first, least_second), meter)
    shared *= perm(length, length - least_first - least_second)
    total = 0
    for (_, first), (_, second), *others in bags:
        repeats = perm(first, first - least_first) * perm(second, second - least_second)
        total += shared // (repeats * prod(factorial(count) for _, count in others))
    return total


def _bags(offset: Point, length: int) -> Iterator[Bag]:
    down, right = offset
    row_weight = (-1 if down < 0 else 1) * (2 * abs(down) >= abs(right))
    col_weight = (-1 if right < 0 else 1) * (2 * abs(right) >= abs(down))

    def progress(move: Point) -> int:
        return row_weight * move[0] + col_weight * move[1]

    first, second, *others = sorted(offsets(KNIGHT), key=progress, reverse=True)
    best = progress(first)
    wastes = [(move, best - progress(move)) for move in others]
    determinant = first[0] * second[1] - first[1] * second[0]
    for extras in _ways_to_waste(wastes, best * length - progress(offset)):
        rows = down - sum(move[0] * count for move, count in extras)
        cols = right - sum(move[1] * count for move, count in extras)
        firsts, remainder = divmod(rows * second[1] - cols * second[0], determinant)
        seconds = length - firsts - sum(count for _, count in extras)
        if remainder == 0 and firsts >= 0 and seconds >= 0:
            yield [(first, firsts), (second, seconds), *extras]


def _ways_to_waste(wastes: list[tuple[Point, int]], spare: int) -> Iterator[Bag]:
    if not wastes:
        if spare == 0:
            yield []
        return
    move, waste = wastes[0]
    for count in range(spare // waste + 1):
        for rest in _ways_to_waste(wastes[1:], spare - count * waste):
            yield [(move, count), *rest]


def _stays_on_board(trip: Trip, bag: Bag) -> bool:
    """Whether every order of the moves stays on the board. The worst go to an edge first."""
    lowest, highest = (
        [
            trip.start[axis] + sum(pick(move[axis], 0) * count for move, count in bag)
            for axis in (0, 1)
        ]
        for pick in (min, max)
    )
    return trip.graph.has(*lowest) and trip.graph.has(*highest)


def _binomial(n: int, k: int, meter: Meter) -> int:
    if k * n.bit_length() <= _QUICK_BITS:
        return comb(n, k)
    if n > MAX_MOVES:
        raise TooLargeError(
            f"paths are counted up to a length of {MAX_MOVES:,} moves, and these have {show(n)} "
            "or more"
        )
    return _product([prime ** _exponent(prime, n, k) for prime in _primes_up_to(n, meter)], meter)


def _exponent(prime: int, n: int, k: int) -> int:
    """The exponent of a prime in n! / (k! (n - k)!), by Legendre's formula."""
    exponent, power = 0, prime
    while power <= n:
        exponent += n // power - k // power - (n - k) // power
        power *= prime
    return exponent


def _product(factors: list[int], meter: Meter) -> int:
    """Multiply by halves, because Python is quickest with numbers of similar size."""
    if len(factors) <= 64:
        return prod(factors)
    product = _product(factors[::2], meter) * _product(factors[1::2], meter)
    meter.poll()
    return product


def _primes_up_to(n: int, meter: Meter) -> Iterator[int]:
    is_prime = bytearray(b"\0\0" + b"\1" * (n - 1))
    for number in range(2, isqrt(n) + 1):
        if is_prime[number]:
            is_prime[number**2 :: number] = bytes(len(range(number**2, n + 1, number)))
    for count, prime in enumerate(compress(range(n + 1), is_prime)):
        if count % _POLL_PRIMES == 0:
            meter.poll()
        yield prime
