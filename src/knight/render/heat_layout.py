"""Heat maps: a board whose squares are shaded by their distances, or by any other numbers."""

from __future__ import annotations

from collections.abc import Callable
from itertools import permutations, product
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from knight.leaper import KNIGHT, offsets
from knight.render import colours, marks
from knight.render.board_layout import (
    BASE_PALETTE,
    HOLE,
    SHADES,
    SMALLEST_NUMBERED,
    UNREACHABLE,
    WITNESS,
    board_tiles,
    cell_numbers,
    mark_radius,
    on_board,
    shaded,
    swatch,
    wants_numbers,
)
from knight.render.frame import Frame, frame_around
from knight.render.margins import Bar, Margins, Sign
from knight.render.scene import BoardView
from knight.render.shapes import Drawing, Element
from knight.render.style import Style
from knight.render.text import number_text
from knight.runtime.backend import Array
from knight.runtime.messages import board_name, counted
from knight.square import Square

if TYPE_CHECKING:
    from knight.render.scene import Integers


class Wording(NamedTuple):
    """How a heat map writes a value, and what its key calls a missing or an infinite value."""

    spell: Callable[[Any], str] = number_text
    missing: str = "no value"
    infinite: str = "infinite"


class _Heat(NamedTuple):
    """The numbers of a heat map, one for each cell of its frame."""

    values: Array
    levels: Array  # each value's place on the colour scale, from 0 to `highest`; -1 if it has none
    highest: int
    ends: tuple[str, str] | None  # the words at the two ends of the scale, if there is a scale
    wording: Wording
    subject: str
    start: Square | None = None


def distance_drawing(board: BoardView, distances: Integers, style: Style) -> Drawing:
    """Draw a distance map. The scale runs from 0 to the greatest distance."""
    frame = frame_around(board, ())
    shown, farthest = distances[np.ix_(*frame.middles())], max(int(distances.max()), 0)
    zeros, moves = distances == 0, counted(farthest, "move")
    start = Square(*divmod(int(zeros.argmax()), board.cols)) if zeros.sum() == 1 else None
    is_cut = _is_cut_short(board, distances, farthest, start)
    missing = f"not within {moves}" if is_cut else "unreachable"
    wording, subject = Wording(str, missing), f"Distances of up to {moves}"
    heat = _Heat(shown, shown, farthest, ("0", moves), wording, subject, start)
    return _heat_drawing(board, frame, heat, style)


def _is_cut_short(
    board: BoardView, distances: Integers, farthest: int, start: Square | None
) -> bool:
    """Tell whether one more move would reach a free square that the map gives no distance.

    That happens when `max_distance` stops the search. The array does not name its piece. So the
    moves are taken to be those from the start, with their mirror images, or else the knight's.
    """
    first_moves = (np.argwhere(distances == 1) - start).tolist() if start else []
    legs = {pair for move in first_moves or offsets(KNIGHT) for pair in permutations(move)}
    moves = {move for a, b in legs for move in product((a, -a), (b, -b))}
    last_ring = np.argwhere(distances == farthest)
    for move in moves:
        beyond = last_ring + move
        beyond = beyond[((beyond >= 0) & (beyond < distances.shape)).all(axis=1)]
        if any((row, col) in board for row, col in beyond[distances[*beyond.T] < 0].tolist()):
            return True
    return False


def value_drawing(board: BoardView, table: Array, style: Style, wording: Wording) -> Drawing:
    """Draw any numbers. The scale runs from the least to the greatest value that is shown."""
    frame = frame_around(board, ())
    shown = table[np.ix_(*frame.middles())].astype(float)
    levels, highest, ends = np.full(shown.shape, -1.0), 0, None
    if (known := ~frame.holes(board) & np.isfinite(shown)).any():
        low, high = float(shown[known].min()), float(shown[known].max())
        span = high / 2 - low / 2  # The values are halved so that this cannot overflow.
        highest, ends = SHADES - 1 if span else 0, (wording.spell(low), wording.spell(high))
        levels[known] = (shown[known] / 2 - low / 2) / (span or 1) * highest
    heat = _Heat(shown, levels, highest, ends, wording, "A heat map")
    return _heat_drawing(board, frame, heat, style)


def _heat_drawing(board: BoardView, frame: Frame, heat: _Heat, style: Style) -> Drawing:
    style.allow_only("a heat map", "numbers", "color")
    margins, tiles = Margins(frame, board, style), board_tiles(frame, board)
    free = tiles.codes != HOLE
    tiles.codes[free] = np.where(np.isinf(heat.values), WITNESS, UNREACHABLE)[free]
    key: list[Sign | Bar] = []
    if heat.ends:
        tiles = shaded(tiles, heat.levels, heat.highest, colours.tints(style.color, colours.HEAT))
        key.append(Bar(heat.ends[0], tiles.palette[len(BASE_PALETTE) :], heat.ends[1]))
    elements: list[Element] = []
    if wants_numbers(style.numbers, frame, heat.values.size, SMALLEST_NUMBERED):
        elements += cell_numbers(tiles, heat.values, heat.wording.spell)
    if heat.start:
        elements += marks.knight_at_start(frame.point(*heat.start), mark_radius(frame))
        key.insert(0, Sign(marks.start_mark, f"start {margins.name(heat.start)}"))
    for code, meaning in (WITNESS, heat.wording.infinite), (UNREACHABLE, heat.wording.missing):
        if (tiles.codes == code).any():
            key.append(swatch(BASE_PALETTE[code], meaning))
    description = f"{heat.subject} on a board of {board_name(board)}."
    return on_board(margins, tiles, elements, key, description)
