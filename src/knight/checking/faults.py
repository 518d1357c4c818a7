"""Finding every fault of a claim. Each check works on whole arrays, for speed."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

import numpy as np

from knight.board import Board, are_free, free_indices, hole_count, square_at
from knight.checking.claim import Claim
from knight.checking.report import Fault
from knight.formats.arrays import Integers
from knight.leaper import is_move, leaper_name, shortest_cycle
from knight.piece import first_step
from knight.route.legality import CHUNK, bad_moves, can_move
from knight.runtime.messages import Message, Pairs, Place, board_name, counted, show, some_of
from knight.square import Square

MOST_OF_A_KIND = 1000
_PLACES_NAMED = 6


class Findings:
    """The faults of a claim. With `partial`, squares may be left unvisited."""

    def __init__(self, claim: Claim, *, closed: bool, partial: bool) -> None:
        self.claim, self.closed, self.partial = claim, closed, partial
        self.faults: list[Fault] = []
        self.omitted = 0
        self.covered = self.closes = False
        board, squares = claim.board, claim.squares
        if claim.wrong_shape and board:
            rows, cols = claim.wrong_shape
            self._add_one(
                "wrong-size", f"the grid is {rows}x{cols}, but the board is {board_name(board)}"
            )
            return
        if not len(squares):
            self._add_one("empty", "no square is visited")
            return
        self._check_numbers()
        self._check_moves()
        free = self._check_places(board) if board else None
        visited = _Visited(board, squares if free is None else squares[free])
        if visited.count < len(squares):
            self._check_revisits()
        covered = board is not None and visited.count == board.size
        if not (covered or partial):
            self._report_unvisited(visited)
        closes = len(squares) >= shortest_cycle(claim.leaper) and can_move(
            board, claim.leaper, *squares[[-1, 0]].tolist()
        )
        if (claim.closed or (closed and (covered or not partial))) and not closes:
            self._report_open()
        self.covered, self.closes = covered, closes

    def check_ends(self, start: Square | None, end: Square | None) -> None:
        """Report a wrong start or end. It goes first, where a long list cannot hide it."""
        claim = self.claim
        for role, wanted, at in (("end", end, len(claim.squares) - 1), ("start", start, 0)):
            if wanted is None or not len(claim.squares) or wanted == self._square(at):
                continue
            # A route that is written as closed also ends on its first square.
            if not (claim.closed and wanted == self._square(0)):
                text, squares = (
                    f"the route {role}s on {{}}, not on {{}}",
                    (self._square(at), wanted),
                )
                self.faults.insert(0, self._fault(f"wrong-{role}", claim.step(at), squares, text))

    def check_length(self, fewest: int) -> None:
        if (moves := len(self.claim.squares) - 1) > fewest:
            suffice = f"{fewest:,} suffice{'s' * (fewest == 1)}"
            self._add_one("not-shortest", f"legal, but {counted(moves, 'move')} where {suffice}")

    def add(self, code: str, faults: Sequence[tuple[int | None, Iterable[Square], str]]) -> None:
        """Add faults that have the same code. Each is given as (step, squares, text)."""
        self._add(len(faults), (self._fault(code, *fault) for fault in faults))

    def _add(self, count: int, faults: Iterable[Fault]) -> None:
        self.faults += islice(faults, MOST_OF_A_KIND)
        self.omitted += max(count - MOST_OF_A_KIND, 0)

    def _add_one(self, code: str, message: str) -> None:
        self.faults.append(Fault(code, None, (), message))

    def _fault(self, code: str, step: int | None, squares: Iterable[Square], text: str) -> Fault:
        """Make a Fault. `text` has {} for each square. A user who wrote pairs sees pairs too."""
        claim, squares = self.claim, tuple(squares)
        names = [claim.name(*square) for square in squares[:_PLACES_NAMED]]
        message = Message(text, *names)
        if claim.coordinates and any(isinstance(name, Place) for name in names):
            spelled = [claim.coordinates.spell(*square) for square in squares[:_PLACES_NAMED]]
            message = Message("{}{}", message, Pairs(spelled))
        return Fault(code, step, squares, message)

    def _square(self, at: int) -> Square:
        return Square(*self.claim.squares[at].tolist())

    def _check_numbers(self) -> None:
        """Check that the sorted steps are first, first + 1, and so on, once each."""
        steps, first = self.claim.steps, self.claim.first
        if steps is None:
            return
        low = int(np.searchsorted(steps, first))
        self._add(low, (self._bad_number(at) for at in range(low)))
        rises = np.diff(steps[low:], prepend=first - 1)
        is_repeat = rises == 0
        repeats = low + np.flatnonzero(is_repeat[1:] & ~is_repeat[:-1])
        self._add(len(repeats), (self._repeated_number(steps, int(at)) for at in repeats))
        gaps = np.flatnonzero(rises > 1)
        self._add(len(gaps), (_gap(int(steps[low + at]), int(rises[at]) - 1) for at in gaps))

    def _bad_number(self, at: int) -> Fault:
        step = self.claim.step(at)
        return self._fault(
            "bad-number", step, [self._square(at)], f"{show(step)}, on {{}}, is no step number"
        )

    def _repeated_number(self, steps: Integers, at: int) -> Fault:
        step = self.claim.step(at)
        count = int(np.searchsorted(steps, step, side="right") - at)
        squares = map(self._square, range(at, at + min(count, MOST_OF_A_KIND)))
        places = some_of(["{}"] * min(count, _PLACES_NAMED), count)
        return self._fault(
            "repeated-number", step, squares, f"{show(step)} appears {_times(count)}, on {places}"
        )

    def _check_moves(self) -> None:
        squares, steps = self.claim.squares, self.claim.steps
        wrong = bad_moves(self.claim.board, self.claim.leaper, squares)
        if steps is not None and wrong.any():
            # Beside a missing or repeated number there is no telling which move was meant.
            rises = np.concatenate([[1], np.diff(steps), [1]])
            wrong &= (rises[1:-1] == 1) & (rises[:-2] != 0) & (rises[2:] != 0)
        moves = np.flatnonzero(wrong)
        self._add(len(moves), (self._bad_move(int(at)) for at in moves))

    def _bad_move(self, at: int) -> Fault:
        step = self.claim.step(at)
        why, squares = self._why_not(at, at + 1)
        text = f"step {show(step)} to {show(step + 1)}, {{}} to {{}}, {why}"
        return self._fault("bad-move", step, squares, text)._replace(squares=(*squares[:2],))

    def _why_not(self, at: int, following: int) -> tuple[str, list[Square]]:
        """Say why a move is illegal. Also return its two squares, and any hole that blocks it."""
        first, second = self._square(at), self._square(following)
        move = second.row - first.row, second.col - first.col
        if not is_move(self.claim.leaper, *move):
            return f"is not a {leaper_name(self.claim.leaper)}'s move", [first, second]
        down, right = first_step(move)
        return "is blocked by {}", [first, second, Square(first.row + down, first.col + right)]

    def _check_places(self, board: Board) -> Integers | None:
        """Report the steps that are on no free square. If there are any, mask the good steps."""
        row, col = self.claim.squares.T
        fits = int(row.max()) < board.rows and int(col.max()) < board.cols
        if fits and self.claim.squares.min() >= 0 and not hole_count(board):
            return None
        inside = (row >= 0) & (row < board.rows) & (col >= 0) & (col < board.cols)
        free = inside.copy()
        free[inside] = are_free(board, _indices(board, self.claim.squares[inside]))
        for code, where, text in (
            ("off-board", ~inside, f"is off the {board_name(board)} board"),
            ("blocked", inside & ~free, "is blocked"),
        ):
            found = np.flatnonzero(where)
            self._add(len(found), (self._misplaced(code, int(at), text) for at in found))
        return None if free.all() else free

    def _misplaced(self, code: str, at: int, text: str) -> Fault:
        step = self.claim.step(at)
        return self._fault(code, step, [self._square(at)], f"step {show(step)}, {{}}, {text}")

    def _check_revisits(self) -> None:
        keys = square_keys(self.claim.squares)
        order = np.argsort(keys, kind="stable")
        starts = np.flatnonzero(np.diff(keys[order], prepend=-1, append=-1))
        repeated = np.flatnonzero(np.diff(starts) > 1)
        repeated = repeated[np.argsort(order[starts[repeated] + 1])]  # by their second visit
        visits = (order[starts[group] : starts[group + 1]] for group in repeated)
        self._add(len(repeated), map(self._revisit, visits))

    def _revisit(self, visits: Integers) -> Fault:
        steps = some_of([show(self.claim.step(at)) for at in visits[:_PLACES_NAMED]], len(visits))
        text = f"{{}} is visited {_times(len(visits))}, at steps {steps}"
        return self._fault(
            "repeated-square", self.claim.step(visits[1]), [self._square(visits[0])], text
        )

    def _report_unvisited(self, visited: _Visited) -> None:
        board = self.claim.board
        if board is None:
            self._add_one("unvisited", "no route visits every square of the unbounded board")
            return
        squares = (square_at(board, index) for index in visited.others(board))
        faults = (self._fault("unvisited", None, [at], "{} is never visited") for at in squares)
        self._add(board.size - visited.count, faults)

    def _report_open(self) -> None:
        last = len(self.claim.squares) - 1
        why, squares = self._why_not(last, 0)
        text = f"the tour is not closed: {{}} back to {{}} {why}"
        if last + 1 < (least := shortest_cycle(self.claim.leaper)):
            words, squares = "four" if least == 4 else "three", squares[:2]
            text = (
                f"the tour from {{1}} to {{0}} is not closed: that takes at least {words} squares"
            )
        fault = self._fault("not-closed", self.claim.step(last), squares, text)
        self.faults.append(fault._replace(squares=fault.squares[:2]))


class _Visited:
    """The set of squares in an array: a byte for each square of the board, if that is not huge."""

    def __init__(self, board: Board | None, squares: Integers) -> None:
        self._squares = squares
        self._seen = None
        if board is None or not _is_dense(board, len(squares)):
            self.count = len(np.unique(square_keys(squares))) if len(squares) else 0
            return
        self._seen = np.zeros(board.rows * board.cols, dtype=bool)
        for start in range(0, len(squares), CHUNK):
            self._seen[_indices(board, squares[start : start + CHUNK])] = True
        self.count = int(np.count_nonzero(self._seen))

    def others(self, board: Board) -> Iterator[int]:
        """Yield the index of each free square that is not visited, row by row."""
        if self._seen is not None:
            return map(int, np.flatnonzero(board.mask.ravel() & ~self._seen))
        seen = set(_indices(board, self._squares).tolist())
        return (index for index in free_indices(board) if index not in seen)


def _is_dense(board: Board, squares: int) -> bool:
    return board.rows * board.cols <= 16 * squares + 2**20


def _indices(board: Board, squares: Integers) -> Integers:
    """Return row * cols + col for each square. The squares must be on the board."""
    wide = squares.astype(np.int64 if board.rows * board.cols < 2**62 else object)
    return np.asarray(wide[:, 0] * board.cols + wide[:, 1])


def square_keys(squares: Integers) -> Integers:
    """Give each square a number from 0, so that only equal squares have equal numbers."""
    moved = squares - squares.min(axis=0)
    rows, cols = (int(side) + 1 for side in moved.max(axis=0))
    return _indices(Board(rows, cols), moved)


def _gap(after: int, count: int) -> Fault:
    first = after - count
    numbers = f"{show(first)} is" if count == 1 else f"{show(first)} to {show(after - 1)} are"
    return Fault("missing-number", first, (), f"{numbers} missing")


def _times(count: int) -> str:
    return "twice" if count == 2 else f"{count:,} times"
