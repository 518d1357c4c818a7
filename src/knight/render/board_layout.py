"""What a board looks like: bare, under a proof's witness, or as a heat map of distances."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from knight.render import colours, marks
from knight.render.frame import Frame, frame_around
from knight.render.margins import LONGEST_NAMED, Bar, Margins, Sign, Words
from knight.render.scene import Ground, board_name, hole_count
from knight.render.shapes import Drawing, Label, Shape, Tiles
from knight.runtime.backend import Array
from knight.runtime.messages import Option, counted, refusal
from knight.square import Square

if TYPE_CHECKING:
    from knight.render.scene import Integers

# Every table of tiles begins its palette with these; the shades of a scale follow.
GROUND = (
    colours.LIGHT_SQUARE,
    colours.DARK_SQUARE,
    colours.HOLE,
    colours.WITNESS_SQUARE,
    colours.UNREACHABLE,
)
LIGHT, DARK, HOLE, WITNESS, UNREACHABLE = range(len(GROUND))
SHADES = 64

SMALLEST_CHEQUER = 8  # pixels; finer than this, a chequer only shimmers
SMALLEST_MARK = 9  # pixels of radius, however small the squares
SMALLEST_NUMBERED = 26  # pixels; finer squares are numbered only on request
MOST_NUMBERS = 2500
MOST_WITNESS_MARKS = 400
LONGEST_NAMED_WITNESS = 10**6  # a proof names its squares, so its picture should too


def ground(frame: Frame, board: Ground | None) -> Tiles:
    """The bare board. As on a chessboard, the bottom left square is dark."""
    codes = np.full((frame.down, frame.across), LIGHT, dtype=np.uint8)
    if not frame.reduced and frame.scale >= SMALLEST_CHEQUER:
        corner = (frame.top + frame.left + (board.rows if board else 0)) % 2
        codes[np.indices(codes.shape).sum(axis=0) % 2 != corner] = DARK
    codes[frame.holes(board)] = HOLE
    return Tiles(frame.box, codes, GROUND)


def shaded(tiles: Tiles, values: Array, highest: int, stops: Sequence[str]) -> Tiles:
    """Colour the free cells by their values, from 0 to `highest`; negative ones are left alone."""
    shades = min(highest + 1, SHADES)
    codes = len(GROUND) + np.rint(values * ((shades - 1) / max(highest, 1)))
    codes = np.where((values >= 0) & (tiles.codes != HOLE), codes, tiles.codes)
    return Tiles(tiles.box, codes.astype(np.uint8), [*GROUND, *colours.ramp(stops, shades)])


def cell_numbers(tiles: Tiles, values: Array, spell: Callable[[Any], str] = str) -> list[Shape]:
    """Write each shaded cell's value on it."""
    cells = [
        ((col, row), spell(values[row, col]), colours.ink_on(tiles.palette[int(code)]))
        for (row, col), code in np.ndenumerate(tiles.codes)
        if code >= len(GROUND)
    ]
    size = min(0.4, 1.3 / max((len(text) for _, text, _ in cells), default=1))
    return [Label(at, text, size, ink) for at, text, ink in cells]


def wants_numbers(numbers: bool | None, frame: Frame, count: int, smallest: int) -> bool:
    """Settle the `numbers` option, for `count` of them on squares of at least `smallest` pixels."""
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


def board_drawing(board: Ground, witness: Sequence[Square], words: Words) -> Drawing:
    frame = frame_around(board, [*witness, *board.marks.values()] if witness else ())
    margins = Margins(
        frame, board, LONGEST_NAMED_WITNESS if witness else LONGEST_NAMED, words.labels
    )
    tiles, radius = ground(frame, board), mark_radius(frame)
    shapes: list[Shape] = [tiles, *margins.border()]
    key: list[Sign] = []
    for letter, square in board.marks.items():
        at = frame.point(*square)
        if letter == "T":
            shapes += marks.end_mark(at, radius)
            key.append(Sign(marks.end_mark, f"target {margins.name(square)}"))
        else:
            shapes += marks.start_mark(at, radius)
            shapes += marks.horse(at, 0.78 * radius, marks.START_COLOUR)
            key.append(Sign(marks.start_mark, f"start {margins.name(square)}"))
    shapes += highlighted(tiles, frame, witness, "witness", key)
    description = f"A board of {board_name(board)} with {hole_count(board):,} squares blocked."
    return margins.around(shapes, [*key, *hole_key(tiles)], words, description)


def puzzle_drawing(board: Ground, clues: Mapping[int, Square], words: Words) -> Drawing:
    frame = frame_around(board, (), exact=True)
    margins, tiles = Margins(frame, board, labels=words.labels), ground(frame, board)
    size = min(0.46, 1.3 / len(str(board.size)))
    numbers = [
        Label(frame.point(*square), str(step), size, colours.INK, bold=True)
        for step, square in clues.items()
    ]
    description = f"A puzzle of {counted(len(clues), 'clue')} on a board of {board_name(board)}."
    return margins.around([tiles, *margins.border(), *numbers], hole_key(tiles), words, description)


def highlighted(
    tiles: Tiles, frame: Frame, squares: Sequence[Square], name: str, key: list[Any]
) -> list[Shape]:
    """Colour those squares' tiles and add to the key. Returns a mark for each, if they are few."""
    for square in squares:
        if tiles.codes[cell := frame.cell(*square)] != HOLE:
            tiles.codes[cell] = WITNESS
    if len(squares) > MOST_WITNESS_MARKS:
        key.append(swatch(colours.WITNESS_SQUARE, name))
        return []
    key += [Sign(marks.witness_mark, name)] if squares else []
    radius = 0.6 * mark_radius(frame)
    return [shape for at in squares for shape in marks.witness_mark(frame.point(*at), radius)]


def heat_drawing(
    board: Ground,
    distances: Integers,
    numbers: bool | None,
    words: Words,
    colour: str | None = None,
) -> Drawing:
    frame = frame_around(board, ())
    margins = Margins(frame, board, labels=words.labels)
    values, farthest = distances[np.ix_(*frame.middles())], max(int(distances.max()), 0)
    tiles = ground(frame, board)
    tiles.codes[tiles.codes != HOLE] = UNREACHABLE
    tiles = shaded(tiles, values, farthest, colours.tints(colour, colours.HEAT))
    shapes: list[Shape] = [tiles, *margins.border()]
    moves = f"{farthest:,} move{'s' * (farthest != 1)}"
    key: list[Sign | Bar] = [Bar("0", tiles.palette[len(GROUND) :], moves)]
    if wants_numbers(numbers, frame, values.size, SMALLEST_NUMBERED):
        shapes += cell_numbers(tiles, values)
    if (nearest := _only_zero(distances)) is not None:
        at, radius = frame.point(*nearest), mark_radius(frame)
        shapes += marks.start_mark(at, radius)
        shapes += marks.horse(at, 0.78 * radius, marks.START_COLOUR)
        key.insert(0, Sign(marks.start_mark, f"start {margins.name(nearest)}"))
    if (tiles.codes == UNREACHABLE).any():
        key.append(swatch(colours.UNREACHABLE, "unreachable"))
    description = f"Distances of up to {moves} on a board of {board_name(board)}."
    return margins.around(shapes, [*key, *hole_key(tiles)], words, description)


def _only_zero(distances: Integers) -> Square | None:
    zeros = distances == 0
    if np.count_nonzero(zeros) != 1:
        return None
    return Square(*divmod(int(zeros.argmax()), distances.shape[1]))
