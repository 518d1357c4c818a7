"""What the user claims to be a tour, in one form: a board, a leaper, and squares in order.

Whatever has to be assumed on the way is put in the claim's notes, so that nothing is guessed
silently.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from itertools import islice
from math import inf

import numpy as np

from knight.board import Board, hole_count, hole_indices, place_at
from knight.formats.arrays import (
    CROSS,
    DOT,
    EMPTY,
    HASH,
    PIECE,
    UNVISITED,
    Integers,
    integers,
    is_mark,
)
from knight.formats.coordinates import Coordinates
from knight.formats.facts import Facts
from knight.formats.text.layouts import SMALLEST_TOUR, Reading
from knight.leaper import Leaper, is_move, offsets
from knight.runtime.messages import (
    Message,
    Option,
    Place,
    board_name,
    counted,
    refusal,
    show,
    some_of,
)

_HOLES_NAMED = 12


@dataclass
class Claim:
    board: Board | None
    leaper: Leaper
    squares: Integers  # (row, col) pairs, in the order of their steps
    steps: Integers | None = None  # the user's numbers, sorted; None means 1, 2, 3, ...
    first: int = 1  # the number that the first step should have
    closed: bool = False  # the input itself says that it is closed
    coordinates: Coordinates | None = None  # how the user wrote pairs, if they did
    wrong_shape: tuple[int, ...] | None = None  # the grid's shape, if it is not the board's
    is_named: bool = False  # the user wrote squares as names
    lone_zero: bool = False  # a grid's one 0 was taken for its first step
    numbered_from: int | None = None  # the number of the top left square, if squares are numbers
    assumed_holes: int = 0
    doubtful_holes: Integers | None = None  # a mask of the holes that may be unvisited squares
    notes: list[str] = field(default_factory=list)

    def step(self, at: int) -> int:
        return int(at + 1 if self.steps is None else self.steps[at])

    def name(self, row: int, col: int) -> str:
        """Name a square for a message. A square off the board is named as the user wrote it."""
        board = self.board
        is_on = board and 0 <= row < board.rows and 0 <= col < board.cols
        if board and not is_on and self.numbered_from is not None:
            return show(row * board.cols + col + self.numbered_from)
        if board and row <= board.rows < 10**9 and 0 <= col < 10**9:
            place = Place((row, col), board.shape, inf)
            if is_on or self.is_named:
                return place if is_on else str(place)
        return (self.coordinates or Coordinates()).spell(row, col)

    def numbered(self) -> Integers:
        """Return an array with a row (step, row, col) for each step."""
        steps = np.arange(1, len(self.squares) + 1) if self.steps is None else self.steps
        return np.column_stack([steps, self.squares])

    def is_stuck(self) -> bool:
        """Are there doubtful holes, but no move from the last square to any of them?"""
        holes = self.doubtful_holes
        if holes is None:
            return False
        row, col = self.squares[-1].tolist()
        landings = ((row + down, col + right) for down, right in offsets(self.leaper))
        return not any(
            0 <= r < len(holes) and 0 <= c < holes.shape[1] and holes[r, c] for r, c in landings
        )


def from_numbers(
    reading: Reading, board: Board | None, leaper: Leaper, first: int | None, layout: str | None
) -> Claim:
    """Read a line of numbers as squares, row by row from the top left, or as a grid's steps."""
    board = board or _stated_board(reading.facts.shape or (1, 1), reading.facts)
    numbers, area = reading.values.ravel(), board.rows * board.cols
    if layout == "grid":
        grid = numbers.reshape(board.shape if len(numbers) == area else (1, -1))
        return from_grid(reading._replace(values=grid), board, leaper, first, False)
    if first is None:
        has_zero, has_area = (numbers == 0).any(), (numbers == area).any()
        if not (has_zero or has_area):
            where = f"line {reading.lines[0] + 1}: " if reading.lines else ""
            template = "{}the squares could be numbered from 0 or from 1; pass {} or {}"
            raise refusal(template, where, Option("first", 0), Option("first", 1))
        first = 0 if has_zero else 1
    indices = (
        numbers.astype(object)
        if area >= 2**61
        else numbers.astype(np.result_type(numbers, np.int64))
    ) - first
    squares = np.column_stack([indices // board.cols, indices % board.cols])
    claim = from_list(reading._replace(form="pairs", values=squares), board, leaper, None, False)
    claim.numbered_from = first
    claim.notes.append(f"the numbers were read as squares, row by row from {first} at the top left")
    return claim


def from_list(
    reading: Reading, board: Board | None, leaper: Leaper, first: int | None, partial: bool
) -> Claim:
    """Place a list of squares on a board: the caller's, the file's, or the smallest that fits."""
    facts = reading.facts
    notes: list[str] = []
    if board is None and facts.shape:
        board = _stated_board(facts.shape, facts)
    if not partial and (counted_from_one := _counted_from_one(reading, board)):
        reading, template = counted_from_one, "row 0 and column 0 are empty, so {} was assumed"
        notes.append(Message(template, Option("one_based", True)))
    squares = reading.values
    if board is None and not facts.unbounded:
        board = _smallest_board(reading, partial)
        corner = (
            "a1" if reading.form == "names" else (reading.coordinates or Coordinates()).spell(0, 0)
        )
        if board is None:
            notes.append("no board was given; with negative coordinates, it is the unbounded one")
        else:
            notes.append(
                f"no board was given; {board_name(board)} is the smallest from {corner} that holds "
                "these squares"
            )
    if reading.form == "names":
        if board is None:
            raise ValueError("squares of the unbounded board have no names; give rows and columns")
        squares = integers([board.rows, 0]) + squares * [-1, 1]
    claim = Claim(board, leaper, squares, closed=facts.closed, coordinates=reading.coordinates)
    claim.notes += notes
    claim.is_named = reading.form == "names"
    steps = reading.steps
    if board and len(squares) - 1 == board.size > 2 and (squares[0] == squares[-1]).all():
        claim.squares, claim.closed = squares[:-1], True  # The list repeats its start, to close.
        steps = None if steps is None else steps[:-1]
    if steps is not None:
        order = np.argsort(steps, kind="stable")
        claim.squares, claim.steps = claim.squares[order], steps[order]
        claim.first = int((steps != 0).all()) if first is None else first
    return claim


def _counted_from_one(reading: Reading, board: Board | None) -> Reading | None:
    """Read pairs again from (1, 1), if they span the board from there, as a tour must."""
    squares, coordinates, facts = reading.values, reading.coordinates, reading.facts
    if not coordinates or coordinates.one_based or facts.unbounded or len(facts.blocked):
        return None
    if len(squares) < SMALLEST_TOUR or squares.min(axis=0).tolist() != [1, 1]:
        return None
    rows, cols = squares.max(axis=0).tolist()
    if (rows, cols) != board.shape if board else len(squares) < rows * cols:
        return None
    return reading._replace(values=squares - 1, coordinates=coordinates._replace(one_based=True))


def _stated_board(shape: tuple[int, int], facts: Facts) -> Board:
    """Make a board of this shape, with the holes and the marks that the file states."""
    try:
        return Board(
            *shape, blocked=map(tuple, integers(facts.blocked).tolist()), marks=facts.marks
        )
    except ValueError as error:
        raise ValueError(f"the file states an impossible board, {show(shape)}: {error}") from None


def _smallest_board(reading: Reading, partial: bool) -> Board | None:
    squares, blocked = reading.values, integers(reading.facts.blocked).reshape(-1, 2)
    if not len(squares):
        raise ValueError("tour is empty, and there is no board to judge it on")
    if partial and reading.form == "pairs" and squares.min() < 0:
        return None
    rows, cols = (
        max(int(squares[:, axis].max()), int(blocked[:, axis].max(initial=0))) + 1
        for axis in (0, 1)
    )
    shape = max(rows - 1, 1) if reading.form == "names" else rows, cols
    return _stated_board(shape, reading.facts)


def from_grid(
    reading: Reading, board: Board | None, leaper: Leaper, first: int | None, unfinished: bool
) -> Claim:
    """Sort a grid's numbered squares. `unfinished` says that some square may have no number."""
    grid = reading.values
    if board is not None and board.shape != grid.shape:
        return Claim(board, leaper, integers([]).reshape(0, 2), wrong_shape=grid.shape)
    notes: list[str] = []
    assumed, doubtful = 0, None
    if grid.min() < -1:
        grid = _with_piece_numbered(grid, leaper, notes)
    if board is None:
        holes = _holes(grid)
        board = Board.from_mask(~holes)
        notes += _assumed_holes(board)
        if (assumed := hole_count(board)) and (
            mask := holes & (grid != HASH) & (grid != EMPTY)
        ).any():
            doubtful = mask
    zeros = np.argwhere((grid == 0) & board.mask)
    if first is None and len(zeros) > 1 and _counts_from_zero(grid, board, zeros, leaper):
        first = 0
    lone_zero = first is None and len(zeros) == 1
    if lone_zero and unfinished and _zero_is_the_square_left(grid, board, zeros[0], leaper):
        lone_zero = False
        notes.append("the one 0 was taken for a square not visited, since it is no move from 1")
    if first is None:
        first = 0 if lone_zero else 1
    numbered = (grid > 0) | ((grid < -1) & ~is_mark(grid))
    if first == 0:
        numbered[tuple(zeros.T)] = True
    places, steps = _in_step_order(np.flatnonzero(numbered), grid[numbered], first)
    squares = np.empty((len(places), 2), dtype=places.dtype)
    np.divmod(places, board.cols, out=(squares[:, 0], squares[:, 1]))
    claim = Claim(board, leaper, squares, steps, first, lone_zero=lone_zero, notes=notes)
    claim.assumed_holes, claim.doubtful_holes = assumed, doubtful
    return claim


def _is_beside(grid: Integers, square: Integers, step: int, leaper: Leaper) -> bool:
    """Is `square` one move, in either direction, from a cell that holds `step`?"""
    apart = (np.argwhere(grid == step)[:9] - square).tolist()
    return any(is_move(leaper, down, to) or is_move(leaper, -down, -to) for down, to in apart)


def _counts_from_zero(grid: Integers, board: Board, zeros: Integers, leaper: Leaper) -> bool:
    """Does a grid with several zeros count from 0? Usually those zeros mark unvisited squares."""
    is_full = len(zeros) < 4 and grid.max() == board.size - 1
    return is_full and any(_is_beside(grid, zero, 1, leaper) for zero in zeros)


def _with_piece_numbered(grid: Integers, leaper: Leaper, notes: list[str]) -> Integers:
    """Replace the knight's figure by the first or the last step. A lone x or * may stand for 1."""
    places = np.argwhere(grid == PIECE)
    if not len(places):
        places = np.argwhere(grid == CROSS)
        if len(places) != 1 or (grid == 1).any() or not _is_beside(grid, places[0], 2, leaper):
            return grid
    names = [Place(tuple(at), (len(grid), grid.shape[1])) for at in places[:2].tolist()]
    if len(places) > 1:
        raise refusal("the knight is marked on both {} and {}; write each hole as #", *names)
    step, last = int(not (grid == 1).any()), int(grid.max())
    has_start = np.count_nonzero(grid == 0) == 1 or not _is_beside(grid, places[0], 1, leaper)
    if not step and has_start and _is_beside(grid, places[0], last, leaper):
        step = last + 1
    elif not step and np.count_nonzero(grid == 0) > 1:
        grid = np.where(grid == 0, UNVISITED, grid)
    notes.append(Message("the mark on {} was taken for step {}", names[0], step))
    grid = grid.copy()
    grid[tuple(places[0])] = step
    return grid


def _holes(grid: Integers) -> Integers:
    """Return a mask of the holes: -1 and every mark but `_`. Beside `#`, a dot is a free square."""
    marks = is_mark(grid)
    if marks.any():
        marks &= grid != UNVISITED
        if (grid == HASH).any():
            marks &= grid != DOT
    return np.asarray(marks | (grid == -1))


def _assumed_holes(board: Board) -> list[str]:
    count = hole_count(board)
    if not count:
        return []
    names = [place_at(board, at) for at in islice(hole_indices(board), _HOLES_NAMED)]
    template = "no board was given; assumed {} at {}"
    return [Message(template, counted(count, "hole"), some_of(names, count))]


def _zero_is_the_square_left(grid: Integers, board: Board, zero: Integers, leaper: Leaper) -> bool:
    """Is the only 0 an unvisited square? Yes, if all others are numbered and 1 is no move away."""
    is_full = np.count_nonzero(grid > 0) + 1 == board.size
    return is_full and np.count_nonzero(grid == 1) == 1 and not _is_beside(grid, zero, 1, leaper)


def _in_step_order(places: Integers, steps: Integers, first: int) -> tuple[Integers, Integers]:
    """Sort by step: in linear time when the steps are first, first + 1, ... once each."""
    if len(steps) and steps.min() == first and steps.max() == first + len(steps) - 1:
        ordered = np.full(len(steps), -1, dtype=np.int32 if places[-1] < 2**31 else np.int64)
        ordered[(steps - first).astype(np.intp, copy=False)] = places
        if ordered.min() >= 0:
            return ordered, np.arange(first, first + len(steps))
    order = np.argsort(steps, kind="stable")
    return places[order], steps[order]
