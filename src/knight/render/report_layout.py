"""The layout of a report: the route as it was given, with its faults in red."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from knight.render import colours, marks
from knight.render.board_layout import (
    HOLE,
    WITNESS,
    board_tiles,
    line_sign,
    mark_radius,
    on_board,
    swatch,
)
from knight.render.frame import Frame, frame_around
from knight.render.margins import Margins, Sign
from knight.render.route_layout import SMALLEST_DISCS
from knight.render.scene import BoardView
from knight.render.shapes import Disc, Drawing, Element, Label, Line
from knight.render.style import Style
from knight.square import Square

_ROUTE = colours.ROUTE[1]  # one calm colour, so that red means only a fault


class MarkedRoute(NamedTuple):
    """The squares of a route and of its faults. Any of the squares may be off the board."""

    route: Sequence[Square]
    steps: Sequence[int]  # the user's number for each square of the route
    legal_moves: list[Sequence[Square]]  # the two ends of each
    wrong_moves: list[Sequence[Square]]
    squares: list[Square]
    unvisited: list[Square]


def report_drawing(
    board: BoardView | None, marked: MarkedRoute, style: Style, verdict: str
) -> Drawing:
    def is_shown(square: Square) -> bool:
        return board is None or (0 <= square.row < board.rows and 0 <= square.col < board.cols)

    faults = [
        *(end for move in marked.wrong_moves for end in move),
        *marked.squares,
        *marked.unvisited,
    ]
    subject = list(filter(is_shown, faults or marked.route))
    frame = frame_around(board, subject or ([] if board else [Square(0, 0)]))
    margins = Margins(frame, board, style, names_squares=True)
    tiles, radius = board_tiles(frame, board), mark_radius(frame)
    elements: list[Element] = []
    key: list[Sign] = []
    for square in marked.unvisited:
        if tiles.codes[cell := frame.cell(*square)] != HOLE:
            tiles.codes[cell] = WITNESS
    width = min(3 / frame.scale, 0.2)
    for ends in marked.legal_moves:
        elements += _line(frame, ends, _ROUTE, width)
    for ends in marked.wrong_moves:
        elements += _line(frame, ends, colours.WITNESS, 4 / frame.scale, dashed=True)
    if marked.route and frame.holds(marked.route[0]):
        elements += marks.start_mark(frame.point(*marked.route[0]), radius)
        key.append(Sign(marks.start_mark, f"start {margins.name(marked.route[0])}"))
    # A move that leaves the picture is marked at the end that is in it.
    cut = [end for move in marked.wrong_moves if not all(map(frame.holds, move)) for end in move]
    wrong = {square for square in (*marked.squares, *cut) if frame.holds(square)}
    for square in sorted(wrong):
        elements += marks.witness_mark(frame.point(*square), 0.88 * radius)
    if frame.scale >= SMALLEST_DISCS:
        elements += _numbers(frame, marked, wrong)
    key += [line_sign(colours.WITNESS, "wrong move", dashed=True)] * bool(marked.wrong_moves)
    key += [Sign(marks.witness_mark, "wrong square")] * bool(wrong)
    key += [swatch(colours.WITNESS_SQUARE, "never visited")] * bool(marked.unvisited)
    return on_board(margins, tiles, elements, key, verdict)


def _line(
    frame: Frame, ends: Sequence[Square], colour: str, width: float, *, dashed: bool = False
) -> list[Element]:
    if not all(frame.holds(end) for end in ends):
        return []
    return [Line([frame.point(*end) for end in ends], colour, width, dashed=dashed)]


def _numbers(frame: Frame, marked: MarkedRoute, wrong: set[Square]) -> list[Element]:
    """Write the step on each square. A square that is visited twice shows its last step."""
    elements: list[Element] = []
    for square, step in dict(zip(marked.route, marked.steps, strict=True)).items():
        if frame.holds(square) and abs(step) < 10**5:
            at, text = frame.point(*square), str(step)
            if square not in wrong and square != marked.route[0]:
                elements.append(Disc(at, 0.25, _ROUTE))
            elements.append(Label(at, text, min(0.27, 0.7 / len(text)), colours.PAPER, bold=True))
    return elements
