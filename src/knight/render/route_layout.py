"""The layout of a route: a line that changes colour as it goes, or squares shaded by step."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from knight.render import colours, marks
from knight.render.board_layout import (
    BASE_PALETTE,
    SHADES,
    SMALLEST_NUMBERED,
    board_tiles,
    cell_numbers,
    highlight,
    line_width,
    mark_radius,
    on_board,
    shaded,
    wants_numbers,
)
from knight.render.frame import Frame, Sample, frame_around
from knight.render.margins import Bar, Margins, Sign
from knight.render.scene import RouteView
from knight.render.shapes import Disc, Drawing, Element, Label, Line, Motion, Point
from knight.render.style import CHESS, LINE, Style
from knight.render.text import route_summary
from knight.runtime.messages import Option, refusal
from knight.square import Square

if TYPE_CHECKING:
    from knight.render.scene import Integers

MOST_DRAWN = 128 * 128  # squares; by default a longer route is shaded, and has no line
MOST_DRAWN_ON_REQUEST = 10**6
LONGEST_EXACT = 5000  # a longer side is always reduced, as viewers refuse so wide a bitmap
MOST_ANIMATED = 2500
MOST_SAMPLES = 2 * 10**6  # about twenty for each cell of a reduced frame
SMALLEST_DISCS = 54  # pixels; on smaller squares, numbered discs would hide the line
SMALLEST_DOTS = 20


def route_drawing(
    route: RouteView, closed: bool, style: Style, left_out: Sequence[Square]
) -> Drawing:
    """Draw the route, and mark the squares in `left_out`, which a longest route misses."""
    sample = Sample(route, MOST_SAMPLES)
    colour = style.color or (colours.ROUTE[1] if style.smooth else None)
    frame, line = _frame_and_line(route, [*sample.corners(), *left_out], wants_line(style))
    margins = Margins(frame, route.board, style)
    numbers = wants_numbers(
        style.numbers, frame, len(route), SMALLEST_DISCS if line else SMALLEST_NUMBERED
    )
    tiles = board_tiles(frame, route.board)
    start_sign = partial(marks.start_mark, ink=colour or marks.START_COLOUR)
    key: list[Sign | Bar] = [Sign(start_sign, f"start {margins.name(route[0])}")]
    if len(route) > 1:
        end_sign = partial(marks.end_mark, ink=colour or marks.END_COLOUR)
        key.append(Sign(end_sign, f"end {margins.name(route[-1])}"))

    elements: list[Element]
    points = corner_points(route, frame) if line else []
    if line:
        width = margins.line_width(line_width(frame))
        if colour and len(points) > 1:
            elements = [one_line(points, closed, style, colour, width)]
        else:
            elements = _shaded_lines(points, closed, width)
        elements += _stops(points, frame, numbers, colour)
    else:
        steps = _last_steps(sample, frame)
        tiles = shaded(tiles, steps, len(route) - 1, colours.tints(colour, colours.ROUTE))
        elements = cell_numbers(tiles, steps + 1) if numbers else []
        key.append(Bar("step 1", tiles.palette[len(BASE_PALETTE) :], f"{len(route):,}"))
    missed = highlight(tiles, frame, left_out, f"{len(left_out):,} left out", key)
    elements = [*missed, *elements, *_ends(route, frame, numbers, colour)]
    description = f"A route of {route_summary(route, closed)}."
    drawing = on_board(margins, tiles, elements, key, description)
    return animated(drawing, points, closed, frame, style)


def wants_line(style: Style) -> bool | None:
    """Return whether the user's options call for a line, or None if they do not say."""
    causes = [name for name in ("animate", "smooth", "width") if getattr(style, name)]
    if style.style == LINE:
        causes.append("style")
    if causes and style.line is False:
        cause = Option(causes[0], getattr(style, causes[0]))
        raise refusal("{} draws the line, so it cannot go with {}", cause, Option("line", False))
    return True if causes else style.line


def animated(
    drawing: Drawing, points: list[Point], closed: bool, frame: Frame, style: Style
) -> Drawing:
    """Add the knight's motion to the drawing, if the user asked for it."""
    if not style.animate or len(points) == 1:
        return drawing
    track = points + points[:1] if closed else points
    piece = [] if style.style == LINE else marks.moving_piece(1.1 * mark_radius(frame))
    return drawing._replace(motion=Motion(piece, track, len(track) - 1))


def _frame_and_line(
    route: RouteView, corners: list[Square], line: bool | None
) -> tuple[Frame, bool]:
    """Choose the frame, and whether to draw a line in it.

    A route that fills a large frame is shaded, unless the user asks for its line.
    """
    frame = frame_around(route.board, corners)
    if 4 * len(route) < frame.rows * frame.cols:
        return frame, line is not False
    if line is None:
        return frame, len(route) <= MOST_DRAWN and not frame.reduced
    if line and len(route) > MOST_DRAWN_ON_REQUEST:
        raise ValueError(
            f"line=True takes at most {MOST_DRAWN_ON_REQUEST:,} squares, not {len(route):,}"
        )
    exact = line and max(frame.rows, frame.cols) <= LONGEST_EXACT
    return frame_around(route.board, corners, exact=exact), line


def corner_points(route: RouteView, frame: Frame) -> list[Point]:
    """Return the corners of the line. A reduced frame is too coarse to need all of them."""
    sample = Sample(route, MOST_ANIMATED if frame.reduced else len(route))
    (x, y), box = frame.point(*route[0]), frame.box
    xs = x + sample.right * (box.width / frame.cols)
    ys = y + sample.down * (box.height / frame.rows)
    return list(zip(xs.tolist(), ys.tolist(), strict=True))


def one_line(points: list[Point], closed: bool, style: Style, colour: str, width: float) -> Line:
    """Return the whole route as a single line. A route of one square is a dot."""
    points = points + points[:1] if closed or len(points) == 1 else points
    joined = closed and (style.smooth or style.style != CHESS)
    return Line(points, colour, width, (0, len(points) - 1), closed=joined, smooth=style.smooth)


def _shaded_lines(points: list[Point], closed: bool, width: float) -> list[Element]:
    """Return a line for each shade, and a dashed line for the move that closes a tour."""
    moves = len(points) - 1
    shades = colours.ramp(colours.ROUTE, min(moves, SHADES))
    cuts = [moves * i // max(len(shades), 1) for i in range(len(shades) + 1)]
    lines: list[Element] = [
        Line(points[start : stop + 1], colour, width, (start, stop))
        for colour, (start, stop) in zip(shades, pairwise(cuts), strict=True)
    ]
    if closed:
        lines.append(Line([points[-1], points[0]], colours.INK, width, (moves + 1,) * 2, True))
    return lines


def _stops(points: list[Point], frame: Frame, numbers: bool, colour: str | None) -> list[Element]:
    """A numbered disc or a dot on each square between the ends, if there is room."""
    if not numbers and (frame.reduced or frame.scale < SMALLEST_DOTS):
        return []
    elements: list[Element] = []
    shades = [colour] * len(points) if colour else colours.ramp(colours.ROUTE, len(points))
    radius = (0.25 if len(points) < 100 else 0.31) if numbers else 0.1
    for step in range(1, len(points) - 1):
        elements.append(Disc(points[step], radius, shades[step], step))
        if numbers:
            elements.append(_number(points[step], step, len(points), colour))
    return elements


def _number(at: Point, step: int, length: int, disc_colour: str | None) -> Label:
    size = 0.27 if length < 1000 else 0.22
    ink = colours.ink_on(disc_colour) if disc_colour else colours.PAPER
    return Label(at, str(step + 1), size, ink, bold=True, step=step)


def _ends(route: RouteView, frame: Frame, numbers: bool, colour: str | None) -> list[Element]:
    start, end = frame.point(*route[0]), frame.point(*route[-1])
    radius, last = mark_radius(frame), len(route) - 1
    elements = marks.end_mark(end, radius, last, colour or marks.END_COLOUR) if last else []
    if numbers and last:
        elements.append(_number(end, last, len(route), colour))
    ink = colour or marks.START_COLOUR
    if not numbers:
        return elements + marks.knight_at_start(start, radius, ink)
    elements += marks.start_mark(start, radius, 0, ink)
    return [*elements, _number(start, 0, len(route), colour)]


def _last_steps(sample: Sample, frame: Frame) -> Integers:
    """Return the latest sampled step in each cell, or -1 where the cell has no step."""
    rows = _cells(sample.down, sample.first.row - frame.top, frame.rows, frame.down)
    cols = _cells(sample.right, sample.first.col - frame.left, frame.cols, frame.across)
    latest = np.full(frame.down * frame.across, -1, dtype=np.int64)
    np.maximum.at(latest, rows * frame.across + cols, sample.steps)
    return latest.reshape(frame.down, frame.across)


def _cells(offsets: Integers, first: int, squares: int, cells: int) -> Integers:
    """Turn offsets along one axis into the numbers of their cells.

    Floats cannot overflow here. But they may round up past the last cell, so the result is clipped.
    """
    positions = offsets + (first + 0.5)
    positions *= cells / squares
    return positions.astype(np.int32).clip(0, cells - 1)
