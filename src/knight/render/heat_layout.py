"""A heat map of any numbers, one for each square."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from knight.render import colours
from knight.render.board_layout import (
    GROUND,
    HOLE,
    SHADES,
    SMALLEST_NUMBERED,
    UNREACHABLE,
    WITNESS,
    cell_numbers,
    ground,
    hole_key,
    shaded,
    swatch,
    wants_numbers,
)
from knight.render.frame import frame_around
from knight.render.margins import Bar, Margins, Sign, Words
from knight.render.scene import Ground, board_name
from knight.render.shapes import Drawing, Shape
from knight.render.text import number_text
from knight.runtime.backend import Array


class Scale(NamedTuple):
    """The colours, the words for a value, and what NaN and infinity stand for."""

    stops: Sequence[str] = colours.HEAT
    spell: Callable[[float], str] = number_text
    missing: str = "no value"
    infinite: str = "infinite"


def value_drawing(
    board: Ground, table: Array, numbers: bool | None, words: Words, scale: Scale
) -> Drawing:
    """The scale spans the values that are shown: neither holes nor squares left out count."""
    frame = frame_around(board, ())
    margins = Margins(frame, board, labels=words.labels)
    values, tiles = table[np.ix_(*frame.middles())].astype(float), ground(frame, board)
    free = tiles.codes != HOLE
    tiles.codes[free] = np.where(np.isinf(values), WITNESS, UNREACHABLE)[free]
    key: list[Sign | Bar] = []
    if (known := free & np.isfinite(values)).any():
        low, high = float(values[known].min()), float(values[known].max())
        span = high / 2 - low / 2  # halved, so that it cannot overflow
        shares = (np.where(known, values, low) / 2 - low / 2) / (span or 1)
        highest = SHADES - 1 if span else 0
        tiles = shaded(tiles, np.where(known, shares * highest, -1), highest, scale.stops)
        key.append(Bar(scale.spell(low), tiles.palette[len(GROUND) :], scale.spell(high)))
    shapes: list[Shape] = [tiles, *margins.border()]
    if wants_numbers(numbers, frame, values.size, SMALLEST_NUMBERED):
        shapes += cell_numbers(tiles, values, scale.spell)
    for code, meaning in (WITNESS, scale.infinite), (UNREACHABLE, scale.missing):
        if (tiles.codes == code).any():
            key.append(swatch(GROUND[code], meaning))
    description = f"A heat map on a board of {board_name(board)}."
    return margins.around(shapes, [*key, *hole_key(tiles)], words, description)
