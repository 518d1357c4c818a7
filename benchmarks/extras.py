"""Code that exists only for speed, against the plain way to do the same. Each must pay its way."""

import math
from functools import partial

import numpy as np
from harness import best_times, report_speedup

from knight import distances
from knight.formats.digits import format_rows
from knight.paths.orderings import _binomial
from knight.runtime.algorithms import PATH, choose_method
from knight.runtime.meter import Meter

WORTHWHILE = 1.5


def pair_table():
    """On a board too long for the table, the same pairs take the general loop."""
    starts, ends = np.random.default_rng(0).integers(0, 8, (2, 10**6, 2))
    times = best_times(*(partial(distances, board, starts, ends) for board in (8, (8, 65))))
    report_speedup("a million pairs on 8x8, by the table", *times, WORTHWHILE)


def digits():
    table = np.random.default_rng(0).integers(0, 3000, (2**16, 2))

    def plain():
        return ("(%d, %d)\n" * len(table) % tuple(table.ravel().tolist())).encode()

    times = best_times(partial(format_rows, "(%d, %d)\n", table), plain)
    report_speedup("65,536 squares as text, against the % operator", *times, WORTHWHILE)


def prime_sieve():
    meter = Meter(choose_method(PATH, "auto", "auto", frozenset({"edges"})))
    sieved, plain = (
        partial(_binomial, 666_666, 333_333, meter),
        partial(math.comb, 666_666, 333_333),
    )
    times = best_times(sieved, plain, rounds=1)
    report_speedup("the binomial for 10^6 x 10^6, against math.comb", *times, WORTHWHILE)


if __name__ == "__main__":
    pair_table()
    digits()
    prime_sieve()
