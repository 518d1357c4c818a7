"""The layout of a board, a proof and a puzzle, and the tiles that all layouts start from."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from knight.render import colours, marks
from knight.render.frame import Frame, frame_around
from knight.render.margins import LONGEST_NAMED, Margins, Sign
from knight.render.scene import BoardView, hole_count
from knight.render.shapes import Drawing, Element, Label, Tiles
from knight.render.style import Style
from knight.runtime.backend import Array
from knight.runtime.messages import Option, board_name, counted, refusal
from knight.square import Square

# Every palette of tiles begins with these colours. The shades of a colour scale follow them.
BASE_PALETTE = (
    colours.LIGHT_SQUARE,
    colours.DARK_SQUARE,
    colours.HOLE,
    colours.WITNESS_SQUARE,
    colours.UNREACHABLE,
)
LIGHT, DARK, HOLE, WITNESS, UNREACHABLE = range(len(BASE_PALETTE))
SHADES = 64

SMALLEST_CHEQUER = 8  # pixels; smaller squares all get one colour, as a fine pattern shimmers
SMALLEST_MARK = 9  # pixels of radius, however small the squares
SMALLEST_NUMBERED = 26  # pixels; smaller squares are numbered only on request
MOST_NUMBERS = 2500
MOST_WITNESS_MARKS = 400
LONGEST_NAMED_WITNESS = 10**6  # a proof names its squares, so its picture should too


def board_tiles(frame: Frame, board: BoardView | None) -> Tiles:
    """Return the tiles of the empty board. As on a chessboard, the bottom left square is dark."""
    codes = np.full((frame.down, frame.across), LIGHT, dtype=np.uint8)
    if not frame.reduced and frame.scale >= SMALLEST_CHEQUER:
        corner = (frame.top + frame.left + (board.rows if board else 0)) % 2
        codes[np.indices(codes.shape).sum(axis=0) % 2 != corner] = DARK
    codes[frame.holes(board)] = HOLE
    return Tiles(frame.box, codes, BASE_PALETTE)


def shaded(tiles: Tiles, values: Array, highest: int, stops: Sequence[str]) -> Tiles:
    """Colour the free cells by their values, from 0 to `highest`. Skip the negative values."""
    shades = min(highest + 1, SHADES)
    codes = len(BASE_PALETTE) + np.rint(values * ((shades - 1) / max(highest, 1)))
    codes = np.where((values >= 0) & (tiles.codes != HOLE), codes, tiles.codes)
    return Tiles(tiles.box, codes.astype(np.uint8), [*BASE_PALETTE, *colours.ramp(stops, shades)])


def cell_numbers(tiles: Tiles, values: Array, spell: Callable[[Any], str] = str) -> list[Element]:
    """Write each shaded cell's value on it."""
    cells = [
        ((col, row), spell(values[row, col]), colours.ink_on(tiles.palette[int(code)]))
        for (row, col), code in np.ndenumerate(tiles.codes)
        if code >= len(BASE_PALETTE)
    ]
    size = min(0.4, 1.3 / max((len(text) for _, text, _ in cells), default=1))
    return [Label(at, text, size, ink) for at, text, ink in cells]


def wants_numbers(numbers: bool | None, frame: Frame, count: int, smallest: int) -> bool:
    """Decide whether to write `count` numbers, given the user's option `numbers`.

    By default they are written if a square is at least `smallest` pixels wide.
    """
    possible = count <= MOST_NUMBERS and not frame.reduced
    if numbers and not possible:
        raise refusal(
            "{} needs a picture of at most {:,} numbers, with every square drawn; "
            "this one is larger",
            Option("numbers", True),
            MOST_NUMBERS,
        )
    return possible and frame.scale >= smallest if numbers is None else numbers


def mark_radius(frame: Frame) -> float:
    return max(0.41, SMALLEST_MARK / frame.scale)


def swatch(colour: str, meaning: str) -> Sign:
    return Sign(lambda at, radius: [marks.square_mark(at, 0.85 * radius, colour)], meaning)


def hole_key(tiles: Tiles) -> list[Sign]:
    return [swatch(colours.HOLE, "blocked")] if (tiles.codes == HOLE).any() else []


def board_drawing(board: BoardView, witness: Sequence[Square], style: Style) -> Drawing:
    frame = frame_around(board, [*witness, *board.marks.values()] if witness else ())
    margins = Margins(frame, board, style, LONGEST_NAMED_WITNESS if witness else LONGEST_NAMED)
    tiles, radius = board_tiles(frame, board), mark_radius(frame)
    elements: list[Element] = [tiles, *margins.border()]
    key: list[Sign] = []
    for letter, square in board.marks.items():
        at = frame.point(*square)
        if letter == "T":
            elements += marks.end_mark(at, radius)
            key.append(Sign(marks.end_mark, f"target {margins.name(square)}"))
        else:
            elements += marks.knight_at_start(at, radius)
            key.append(Sign(marks.start_mark, f"start {margins.name(square)}"))
    elements += highlight(tiles, frame, witness, "witness", key)
    description = f"A board of {board_name(board)} with {hole_count(board):,} squares blocked."
    return margins.around(elements, [*key, *hole_key(tiles)], description)


def puzzle_drawing(board: BoardView, clues: Mapping[int, Square], style: Style) -> Drawing:
    frame = frame_around(board, (), exact=True)
    margins, tiles = Margins(frame, board, style), board_tiles(frame, board)
    size = min(0.46, 1.3 / len(str(board.size)))
    numbers = [
        Label(frame.point(*square), str(step), size, colours.INK, bold=True)
        for step, square in clues.items()
    ]
    description = f"A puzzle of {counted(len(clues), 'clue')} on a board of {board_name(board)}."
    return margins.around([tiles, *margins.border(), *numbers], hole_key(tiles), description)


def highlight(
    tiles: Tiles, frame: Frame, squares: Sequence[Square], name: str, key: list[Any]
) -> list[Element]:
    """Colour the tiles of `squares`, and add an entry called `name` to `key`.

    Return a mark for each square, or no marks if there are too many squares.
    """
    for square in squares:
        if tiles.codes[cell := frame.cell(*square)] != HOLE:
            tiles.codes[cell] = WITNESS
    if len(squares) > MOST_WITNESS_MARKS:
        key.append(swatch(colours.WITNESS_SQUARE, name))
        return []
    key += [Sign(marks.witness_mark, name)] if squares else []
    radius = 0.6 * mark_radius(frame)
    return [element for at in squares for element in marks.witness_mark(frame.point(*at), radius)]
