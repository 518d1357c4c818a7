"""Boards, routes, witnesses and distance maps as ASCII text.

What is printed in full can be read back. A large board shows only its four corners, as a large
NumPy array does, and a last line says that it is abbreviated.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import zip_longest
from math import isnan
from typing import TYPE_CHECKING

from knight.formats.facts import fact_lines
from knight.leaper import KNIGHT, Leaper, leaper_name, traits
from knight.render.scene import BoardView, RouteView, checked_distances, hole_count
from knight.runtime.backend import Array, np
from knight.runtime.errors import TooLargeError
from knight.runtime.messages import board_name, show
from knight.square import Square, file_letters

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

MOST_SQUARES = 2500  # the largest board that is shown in full
MOST_LISTED = 1000  # the longest list of squares that is shown in full
EDGE = 3  # rows, columns or steps kept at each end of an abbreviation
LINE_WIDTH = 79

FREE = "."
BLOCKED = "#"
WITNESS = "!"
UNVISITED = "_"  # not ".", which other programs' numbered grids use for a hole
GAP = "..."


def route_summary(route: RouteView, closed: bool) -> str:
    """Describe a route, as in "64 squares on 8x8 from (0, 0) to (1, 2), closed"."""
    squares = f"{len(route):,} squares" if len(route) > 1 else "1 square"
    ends = f"from {_pair(route[0])} to {_pair(route[-1])}"
    piece = "" if route.leaper == KNIGHT else f", by the {leaper_name(route.leaper)}"
    return f"{squares} on {board_name(route.board)} {ends}{piece}{', closed' if closed else ''}"


def route_text(route: RouteView) -> str:
    """Draw a numbered board. If that would be large and mostly empty, list the squares."""
    board = route.board
    if board is not None and fits(board):
        steps = {square: step for step, square in enumerate(route, 1)}
    elif board is not None and 2 * len(route) >= board.rows * board.cols:
        steps = _steps_in_corners(route, board)
    else:
        return _listed(route)
    grid = _grid(board, lambda square: str(steps.get(square, UNVISITED)))
    return "\n".join([*fact_lines((board.rows, board.cols), (), route.leaper, grid=True), grid])


def puzzle_text(board: BoardView, clues: Mapping[int, Square], closed: bool, leaper: Leaper) -> str:
    steps = {square: str(step) for step, square in clues.items()}
    grid = _grid(board, lambda square: steps.get(square, FREE))
    facts = fact_lines((board.rows, board.cols), (), leaper, grid=True)
    return "\n".join([*facts, *["closed: yes"] * closed, grid])


def board_text(board: BoardView, witness: Iterable[Square] = (), *, labels: bool = False) -> str:
    """Draw the board with its marks, and with `!` on the squares of a proof's witness."""
    signs = {square: letter for letter, square in board.marks.items()}
    signs.update(dict.fromkeys(witness, WITNESS))
    return _grid(board, lambda square: signs.get(square, FREE), labels)


def distance_text(board: BoardView, distances: ArrayLike) -> str:
    """Draw the number of moves to each square, and `_` on a square that cannot be reached."""
    table = checked_distances(distances, board)

    def sign(square: Square) -> str:
        moves = table.item(square)
        return str(moves) if moves >= 0 else UNVISITED

    return _grid(board, sign)


def value_text(board: BoardView, table: Array) -> str:
    """Draw a number on each square, and `_` in place of NaN."""

    def sign(square: Square) -> str:
        return UNVISITED if isnan(value := table.item(square)) else number_text(value)

    return _grid(board, sign)


def number_text(value: float) -> str:
    """Round to three figures, but keep all the whole digits of a number below ten million."""
    return f"{value:.0f}" if 100 <= abs(value) < 1e7 else f"{value + 0.0:.3g}"


def fits(board: BoardView) -> bool:
    """Whether the board is small enough to be shown in full."""
    return board.rows * board.cols <= MOST_SQUARES


def require_whole(board: BoardView) -> None:
    """Refuse a board that would be abbreviated, since part of a puzzle is of no use."""
    if not fits(board):
        raise TooLargeError(
            f"a puzzle's grid has at most {MOST_SQUARES:,} cells, and {board_name(board)} has "
            "more; write it as JSON"
        )


def grid_text(
    cells: Sequence[Sequence[str]],
    row_labels: Sequence[str] = (),
    col_labels: Sequence[str] = (),
    *,
    labels_above: bool = False,
    least_width: int = 1,
    length: Callable[[str], int] = len,
) -> str:
    """Line up rows of cells in columns of one width, with any labels at the left and below.

    `length` gives the width of a text on the screen, which colour codes do not add to.
    """

    def padded(text: str, width: int) -> str:
        return " " * (width - length(text)) + text

    rows = list(zip_longest(row_labels, cells, fillvalue=""))
    if col_labels:
        rows.insert(0 if labels_above else len(rows), ("", col_labels))
    width = max(least_width, *(length(text) for _, row in rows for text in row))
    margin = max(map(length, row_labels), default=0)
    return "\n".join(
        (f"{padded(label, margin)}  " if row_labels else "")
        + " ".join(padded(text, width) for text in row)
        for label, row in rows
    )


def _grid(board: BoardView, sign: Callable[[Square], str], labels: bool = False) -> str:
    """Draw the board, with `sign(square)` on each free square. Labels are ranks and files."""

    def cell(row: int | None, col: int | None) -> str:
        if row is None or col is None:
            return GAP
        return sign(Square(row, col)) if not has_holes or (row, col) in board else BLOCKED

    whole, has_holes = fits(board), hole_count(board) > 0
    rows, cols = _shown(board.rows, whole), _shown(board.cols, whole)
    table = [[cell(row, col) for col in cols] for row in rows]
    ranks = ["" if row is None else show(board.rows - row) for row in rows if labels]
    files = [GAP if col is None else file_letters(col) for col in cols if labels]
    text = grid_text(table, ranks, files)
    return text if whole else f"{text}\n({board_name(board)}, abbreviated)"


def _shown(count: int, whole: bool) -> Sequence[int | None]:
    """Return the positions to show out of `count`. None stands for those left out."""
    if whole or count <= 2 * EDGE:
        return range(count)
    return [*range(EDGE), None, *range(count - EDGE, count)]


def _steps_in_corners(route: RouteView, board: BoardView) -> dict[Square, int]:
    """Find the step numbers of the squares in the corners, without reading the whole route.

    A move covers at most `reach` squares, so a stretch of 2k steps whose middle is more than
    k * reach from every corner cannot enter one. Drop those stretches, halve the others, and
    repeat. This reads less than a thousandth of a tour of 10000x10000.
    """
    first, reach, stretch = route[0], traits(route.leaper).reach, 2048
    steps = np.arange(0, len(route), stretch)
    while True:
        half = stretch // 2
        down, right = route._offsets(np.minimum(steps + half, len(route) - 1))
        rows, cols = down + first.row, right + first.col
        from_corner = np.maximum(
            np.minimum(rows, board.rows - 1 - rows), np.minimum(cols, board.cols - 1 - cols)
        )
        steps = steps[from_corner < EDGE + half * reach]
        if stretch == 1:
            return {route[step]: step + 1 for step in steps.tolist()}
        steps, stretch = np.concatenate([steps, steps + half]), half
        steps = steps[steps < len(route)]


def _listed(route: RouteView) -> str:
    """Join the squares with arrows, below lines that give the board and the piece."""
    board = route.board
    holes = hole_count(board) if board else 0
    whole = len(route) <= MOST_LISTED
    words = [GAP if step is None else _pair(route[step]) for step in _shown(len(route), whole)]
    lines = _wrapped(words)
    unprintable = "<" in board_name(board) + show(route.leaper)  # past Python's limit on digits
    cut_short = unprintable or any(GAP in word or "<" in word for word in words)
    if not whole or holes > MOST_LISTED or cut_short:
        summary = f"({len(route):,} squares on {board_name(board, with_holes=True)}, abbreviated)"
        return "\n".join([*lines, summary])
    shape, squares = None, []
    if board is not None:
        shape = board.rows, board.cols
        squares = sorted(board.blocked)
    return "\n".join([*fact_lines(shape, squares, route.leaper, grid=False), *lines])


def _pair(square: Square) -> str:
    return f"({show(square.row)}, {show(square.col)})"


def _wrapped(words: list[str]) -> list[str]:
    lines = words[:1]
    for word in words[1:]:
        if len(f"{lines[-1]} -> {word} ->") <= LINE_WIDTH:
            lines[-1] += f" -> {word}"
        else:
            lines[-1] += " ->"
            lines.append(word)
    return lines
