"""Judging each route that was read against the caller's options, to make a Report."""

from __future__ import annotations

from typing import Any

import numpy as np

from knight.board import BoardLike, as_board, start_mark
from knight.checking.advice import advice, passed_over
from knight.checking.claim import Claim, from_grid, from_list, from_numbers
from knight.checking.constraints import checked, constraint_checks, placed
from knight.checking.faults import Findings
from knight.checking.report import MOST_PICTURED, Report
from knight.formats.coordinates import Coordinates
from knight.formats.text.layouts import SMALLEST_TOUR, Hints, Reading
from knight.formats.writing import LAYOUTS
from knight.leaper import KNIGHT, as_leaper
from knight.paths.single import distance
from knight.runtime.arguments import boolean, integer, one_of
from knight.runtime.messages import Option, Phrase, board_name, refusal, show

_BOARD = Phrase("board=", "--board")
_LIMITS = "timeout", "max_nodes", "progress"


class Judge:
    """Judges routes under the keywords of `check_tour`, which are validated once."""

    def __init__(self, board: BoardLike | None = None, **options: Any) -> None:
        self.closed, partial, self.shortest, one_based, xy = (
            boolean(options.get(name, False), name)
            for name in ("closed", "partial", "shortest", "one_based", "xy")
        )
        start, end, leaper, layout, first = map(
            options.get, ("start", "end", "leaper", "layout", "first")
        )
        if self.closed and self.shortest:
            raise refusal("{} cannot go with {}", Option("closed", True), Option("shortest", True))
        self.partial = partial or self.shortest
        self.board = None if board is None else as_board(board)
        self.first = None if first is None else integer(first, "first")
        if self.first not in (None, 0, 1):
            raise ValueError(f"first must be 0 or 1, not {show(first)}")
        self.hints = Hints(
            None if layout is None else one_of(layout, "layout", LAYOUTS),
            Coordinates(one_based, xy),
            self.board.shape if self.board else None,
        )
        self.leaper = None if leaper is None else as_leaper(leaper)
        if self.shortest and self.board:  # as for shortest_path
            start = start_mark(self.board) if start is None else start
            end = self.board.marks.get("T") if end is None else end
        self._ends = checked(start, self.board, "start"), checked(end, self.board, "end")
        self._checks = constraint_checks(options, self.board)
        self._limits = {name: value for name, value in options.items() if name in _LIMITS}

    def claim(self, read: Reading, *, unfinished: bool) -> Claim:
        if read.error:
            raise read.error
        leaper = self.leaper or as_leaper(read.facts.leaper or KNIGHT)
        if read.form == "grid":
            return from_grid(read, self.board, leaper, self.first, unfinished)
        if read.form == "numbers":
            first = 1 if self.hints.coordinates.one_based and self.first is None else self.first
            return from_numbers(read, self.board, leaper, first, self.hints.layout)
        return from_list(read, self.board, leaper, self.first, self.partial)

    def report(self, read: Reading, claim: Claim | None = None) -> Report:
        claim = claim or self.claim(read, unfinished=self.partial)
        found = Findings(claim, closed=self.closed, partial=self.partial)
        if found.faults and not self.hints.layout:
            self._refuse_other_readings(read, claim, {fault.code for fault in found.faults})
        for check in self._checks if len(claim.squares) else ():
            check(found)
        found.check_ends(*(placed(square, claim.board) for square in self._ends))
        fewest = self._fewest_moves(claim) if self.shortest and not found.faults else None
        if fewest is not None:
            found.check_length(fewest)
        notes = [*claim.notes, *passed_over(read)]
        return Report(
            board=claim.board,
            problems=tuple(found.faults),
            omitted=found.omitted,
            length=len(claim.squares),
            complete=found.covered and not found.faults,
            closed=found.covered and found.closes and not found.faults,
            notes=(*notes, *(advice(read, claim, found.faults) if found.faults else ())),
            assumed_holes=claim.assumed_holes,
            dead_end=not found.faults and claim.is_stuck(),
            fewest_moves=fewest,
            lines=(read.lines[0] + 1, read.lines[-1] + 1) if read.lines else None,
            _route=claim.numbered() if len(claim.squares) <= MOST_PICTURED else None,
            _leaper=claim.leaper,
        )

    def _fewest_moves(self, claim: Claim) -> int:
        if claim.doubtful_holes is not None:
            template = "the squares with no number could be holes or free; for {}, pass {}"
            raise refusal(template, Option("shortest", True), _BOARD)
        start, end = map(tuple, claim.squares[[0, -1]].tolist())
        return distance(claim.board, start, end, leaper=claim.leaper, **self._limits)

    def _refuse_other_readings(self, read: Reading, claim: Claim, codes: set[str]) -> None:
        """Raise an error, in place of "not valid", if the numbers could mean something else."""
        values, board = read.values, claim.board
        if read.is_list or board is None:
            return
        where = f"line {read.lines[0] + 1}: " if read.lines else ""
        grid, listing = Option("layout", "grid"), Option("layout", "list")
        if read.form == "grid" and 1 in values.shape and "bad-move" in codes and not self.board:
            template = "{}bare numbers could be a grid or number the squares; pass {}, or else {}"
            raise refusal(template, where, grid, _BOARD)
        if read.form == "grid" and "repeated-number" in codes and read.lines:
            counts = np.bincount(values[(values > 0) & (values <= SMALLEST_TOUR)].astype(np.intp))
            if len(counts) > SMALLEST_TOUR and counts[1:].min() > 1:
                template = (
                    "{}the numbers start more than once; put a blank line between tours, or pass "
                    "{} if this is one"
                )
                raise refusal(template, where, grid)
        if "bad-move" in codes and values.size == board.size == board.rows * board.cols:
            layout = "grid" if read.form == "numbers" else "list"
            first = int(values.min() > 0)
            other = from_numbers(read, board, claim.leaper, first, layout)
            if not Findings(other, closed=False, partial=False).faults:
                template = (
                    "{}these numbers are a tour of {} if each is {}, but not as they stand; "
                    "pass {} or {}"
                )
                each = "the step on a square" if layout == "grid" else "the number of a square"
                raise refusal(template, where, board_name(board), each, grid, listing)
