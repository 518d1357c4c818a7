"""Writing many puzzles, or their solutions, as one numbered booklet."""

import io
import textwrap
from collections.abc import Sequence
from dataclasses import replace

from knight.board import Board, hole_count
from knight.cli.notation import Notation
from knight.cli.output import Output
from knight.leaper import KNIGHT, leaper_name, offsets
from knight.piece import Piece, leapers_in
from knight.puzzles.making import Made
from knight.puzzles.puzzle import Puzzle
from knight.render import Pictured
from knight.runtime.messages import counted

# In millimetres: the room for grids on A4 and on Letter, and the least side of a cell.
_ROOM_ACROSS, _ROOM_DOWN = 185, 240
_CELL_TO_WRITE_IN, _CELL_TO_READ = 9, 6


def write_puzzles(book: Sequence[Made], output: Output) -> None:
    """Write the puzzles as text or as pictures, below their rules."""
    first = book[0].puzzle
    heading = "Knight's tour puzzles" if first.leaper == KNIGHT else "Tour puzzles"
    puzzles = [made.puzzle for made in book]
    _write(book, puzzles, output, heading, _rules(first), _CELL_TO_WRITE_IN)


def write_solutions(book: Sequence[Made], output: Output, notation: Notation) -> None:
    tours = [made.solution for made in book]
    if output.format != "json":
        return _write(book, tours, output, "Solutions", "", _CELL_TO_READ)
    lines = io.BytesIO()
    for tour in tours:
        tour.save(lines, "json", **notation.coordinates.keywords)
    output.write([lines.getvalue()])


def _write(
    book: Sequence[Made],
    grids: Sequence[Pictured],
    output: Output,
    heading: str,
    rules: str,
    cell: int,
) -> None:
    titles = [f"{number}. {made.difficulty.title()}" for number, made in enumerate(book, 1)]
    if not output.is_picture:
        blocks = [f"{title}\n{grid}" for title, grid in zip(titles, grids, strict=True)]
        return output.print("\n\n".join([textwrap.fill(rules or heading), *blocks]))
    style = {"style": "grid", "title": heading, "caption": rules} | output.picture_options
    layout = output.sheet_options
    if not ("size" in style or layout.keys() & {"columns", "per_page"}):
        layout = layout | {"per_page": min(_per_page(book[0].puzzle.board, cell), len(book))}
    replace(output, picture_options=style, sheet_options=layout).save_sheet(grids, titles)


def _per_page(board: Board, cell: int) -> int:
    """Count the grids that fit on a page, with a cell's room beside each and two for its title."""
    across = _ROOM_ACROSS // (cell * (board.cols + 1))
    down = _ROOM_DOWN // (cell * (board.rows + 2))
    return max(across * down, 1)


def _rules(puzzle: Puzzle) -> str:
    """State the rules for a reader who has never seen such a puzzle."""
    piece, last = puzzle.leaper, puzzle.board.size
    leapers = leapers_in(piece) if isinstance(piece, Piece) else [piece]
    if leapers:
        move = "; or ".join(_leap(*legs) for legs in leapers)
    else:
        move = f"one of these, as (rows down, columns right): {', '.join(map(str, offsets(piece)))}"
    sentences = [
        f"Write the numbers 1 to {last} in the grid, one in each square.",
        f"Each number must be one move of the {leaper_name(piece)} from the number before it.",
        f"A move is {move}.",
    ]
    if isinstance(piece, Piece) and piece.lame:
        sentences.append("A move cannot be made if the first square on its way is blocked.")
    if puzzle.closed:
        sentences.append(f"One more move must lead from {last} back to 1.")
    if hole_count(puzzle.board):
        sentences.append("Blocked squares get no number.")
    return " ".join([*sentences, "Each puzzle has exactly one solution."])


def _leap(short: int, long: int) -> str:
    if short == long:
        return f"{counted(long, 'square')} diagonally"
    straight = f"{counted(long, 'square')} along a row or column"
    return f"{straight}, then {short} to the side" if short else straight
