"""The layout of a route in one ink: a line alone, a ruled grid of steps, or a word puzzle."""

from __future__ import annotations

from collections.abc import Collection

from knight.render import colours
from knight.render.board_layout import (
    NUMBER_ROOM,
    board_tiles,
    line_width,
    on_board,
    square_ink,
    wants_numbers,
)
from knight.render.frame import Sample, frame_around
from knight.render.letters import one_for_each_step, width_in_ems
from knight.render.margins import Margins
from knight.render.output import MOST_NUMBERS
from knight.render.route_layout import (
    MOST_DRAWN_ON_REQUEST,
    animated,
    corner_points,
    one_line,
    wants_line,
)
from knight.render.scene import RouteView
from knight.render.shapes import Disc, Drawing, Element, Label, Point
from knight.render.style import CHESS, GRID, LINE, Style
from knight.render.text import route_summary
from knight.runtime.messages import Option, board_name, refusal

SMALLEST_NUMBERED = 12  # pixels; paper shows finer detail than a screen
THINNEST = 2  # pixels, for a line that leaves most of its board empty
DISC = 0.33  # the radius of the disc that keeps the line away from a number or a letter


def print_drawing(route: RouteView, closed: bool, style: Style, clues: Collection[int]) -> Drawing:
    """Draw the route as a line, numbers or text. The steps in `clues`, from 0, are bold."""
    if len(route) > MOST_DRAWN_ON_REQUEST:
        option = Option("style", style.style) if style.text is None else Option("text")
        raise refusal("{} takes at most {:,} squares", option, MOST_DRAWN_ON_REQUEST)
    # A line alone has no tiles, so its frame need never be reduced.
    extent = Sample(route, len(route)).corners()
    frame = frame_around(route.board, extent, exact=style.style == LINE)
    margins, line, numbers = Margins(frame, route.board, style), wants_line(style), style.numbers
    if numbers is None and (line or style.text is not None):
        numbers = False
    numbers = wants_numbers(numbers, frame, len(route), SMALLEST_NUMBERED)
    if line is None:  # A line would give a word puzzle away.
        line = not numbers and style.text is None
    points, ink = corner_points(route, frame), square_ink(style)
    description = f"A route of {route_summary(route, closed)}."

    elements: list[Element] = []
    if line:
        is_sparse = 4 * len(route) < frame.rows * frame.cols
        usual = max(line_width(frame), is_sparse * THINNEST / frame.scale)
        # A line as heavy as the letters would make them hard to read.
        width = margins.line_width(usual if style.text is None else usual / 2)
        elements.append(one_line(points, closed, style, style.color or ink, width))
        if numbers or style.text is not None:
            elements += [Disc(at, DISC, _disc_colour(style)) for at in points]
        elif style.style == GRID:  # The dot tells the start from the end.
            elements.append(Disc(points[0], max(0.14, width), style.color or ink))
    elif style.color:
        ink = style.color
    room = 2 * DISC if line else 0.84 if style.text else NUMBER_ROOM
    if style.text is not None:
        if frame.reduced or len(route) > MOST_NUMBERS:
            template = "{} needs a route of at most {:,} squares, with every square drawn"
            raise refusal(template, Option("text"), MOST_NUMBERS)
        parts, start = one_for_each_step(style.text, len(route)), [0] if line else []
        elements += _labels(points, parts, room, 0.56, ink, start)
        description = description if line else f"A word puzzle on {board_name(route.board)}."
    if numbers:
        steps = [str(step) for step in range(1, len(route) + 1)]
        if style.text is None:
            elements += _labels(points, steps, room, 0.42, ink, clues)
        else:  # The steps move to the corners, as in a crossword.
            corners = [(x - 0.31, y - 0.33) for x, y in points]
            elements += [Disc(at, 0.14, _disc_colour(style)) for at in corners if line]
            elements += _labels(corners, steps, 0.28, 0.18, ink)
    if style.style == LINE:
        drawing = margins.around(elements, (), description)
    else:
        drawing = on_board(margins, board_tiles(frame, route.board), elements, (), description)
    return animated(drawing, points, closed, frame, style)


def _disc_colour(style: Style) -> str:
    """Return a colour on which `square_ink` can be read."""
    return style.paper if style.paper and style.style != CHESS else colours.PAPER


def _labels(
    points: list[Point],
    texts: list[str],
    room: float,
    largest: float,
    ink: str,
    bold: Collection[int] = (),
) -> list[Label]:
    """Write a text at each point, at most `room` wide. Nine in ten get the same size."""
    fitting = [min(largest, room / max(width_in_ems(text, bold=bool(bold)), 1)) for text in texts]
    usual = sorted(fitting)[len(fitting) // 10]
    labels = [
        Label(at, text, min(size, usual), ink, bold=step in bold)
        for step, (at, text, size) in enumerate(zip(points, texts, fitting, strict=True))
        if text
    ]
    # They are sorted row by row, so that copying the text from the file does not solve a puzzle.
    return sorted(labels, key=lambda label: label.at[::-1])
