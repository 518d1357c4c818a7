"""Notes for a report. A route may fail only because it was misread, so they name options to try."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np

from knight.checking.claim import Claim
from knight.checking.report import Fault
from knight.formats.arrays import UNVISITED, Integers
from knight.formats.text.layouts import Reading
from knight.leaper import traits
from knight.runtime.messages import Message, Option, some_of

_MOST_NAMED = 20


def advice(reading: Reading, claim: Claim, faults: Sequence[Fault]) -> Iterator[str]:
    codes = {fault.code for fault in faults}
    if "bad-move" in codes and (leap := _only_leap(claim)) not in (None, traits(claim.leaper).legs):
        yield Message(
            "every move is a {} leap; if that is meant, pass {}", leap, Option("leaper", leap)
        )
    if claim.lone_zero and any(fault.step == 0 for fault in faults):
        template = "the one 0 was taken for the start; if it marks no step, pass {}"
        yield Message(template, Option("first", 1))
    if reading.form == "grid":
        yield from _about_grid(reading.values, codes)
    if codes & {"off-board", "unvisited"}:
        yield from _about_coordinates(claim)
    if reading.ranks_ascend:
        yield "squares are named with a1 at the bottom left, whatever the grid's own labels"
    if reading.skipped:
        lines = some_of([str(index + 1) for index in reading.skipped[:6]], len(reading.skipped))
        yield f"skipped as text: line{'s' * (len(reading.skipped) > 1)} {lines}"


def _about_grid(grid: Integers, codes: set[str]) -> Iterator[str]:
    for sign, value, least in (("0", 0, 2), ("_", UNVISITED, 1)):
        if "unvisited" in codes and np.count_nonzero(grid == value) >= least:
            yield f"{sign} marks a square not visited; for holes write #, or give the board"


def passed_over(reading: Reading) -> Iterator[str]:
    """Name the data that was not judged, whatever the verdict is."""
    if reading.passed:
        places = some_of(reading.passed[:_MOST_NAMED], len(reading.passed))
        yield f"passed over, as no route: {places}"


def _only_leap(claim: Claim) -> tuple[int, int] | None:
    """Return the two lengths of the route's moves, if every move has the same lengths."""
    moves = np.abs(np.diff(claim.squares, axis=0))
    short, long = np.minimum(*moves.T), np.maximum(*moves.T)
    if len(moves) > 1 and long[0] and (short == short[0]).all() and (long == long[0]).all():
        return int(short[0]), int(long[0])
    return None


def _about_coordinates(claim: Claim) -> Iterator[str]:
    if not (claim.coordinates and claim.board and len(claim.squares)):
        return
    row, col = claim.squares.T
    rows, cols, board = int(row.max()) + 1, int(col.max()) + 1, claim.board
    if row.min() == col.min() == 1 and not claim.coordinates.one_based:
        template = "row 0 and column 0 are empty; to count from 1, pass {}"
        yield Message(template, Option("one_based", True))
    elif rows != cols and (cols, rows) == board.shape and not claim.coordinates.xy:
        template = "the squares span {}x{}; if columns come first, pass {}"
        yield Message(template, rows, cols, Option("xy", True))
