"""The layout of a search, step by step: a path that grows and shrinks, or layers that spread."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from math import dist
from typing import Any, NamedTuple

from knight.formats.coordinates import Coordinates
from knight.render import colours, marks
from knight.render.board_layout import (
    HOLE,
    SHADES,
    Premises,
    board_tiles,
    given_moves,
    line_sign,
    line_width,
    mark_radius,
    on_board,
    proof_marks,
    swatch,
)
from knight.render.film import Film, Shot, Stamp, Surround
from knight.render.frame import Frame, frame_around
from knight.render.letters import width_in_ems
from knight.render.margins import Bar, Margins, Sign
from knight.render.scene import BoardView
from knight.render.shapes import Disc, Drawing, Element, Label, Line, Point
from knight.render.story import Story, verdict
from knight.render.style import Style
from knight.runtime.errors import GaveUpError
from knight.square import Square
from knight.step import Question, Recorded, Step

_SMALLEST_NUMBERED = 20  # pixels of a square
_SMALLEST_TYPE = 11  # pixels
_CLOSE_UP_LINE = 1 / 16  # of a square
_HERE = 0, 0


class Search(NamedTuple):
    """What a film shows. The fields are those of a Replay."""

    board: BoardView
    algorithm: str
    question: Question
    recorded: Sequence[Recorded]
    result: Any
    end: Square | None


def search_film(search: Search, style: Style, coordinates: Coordinates, for_player: bool) -> Film:
    """Make a shot of the empty board, then a shot for each step."""
    board, algorithm, question, recorded, result, end = search
    steps, goals = [each.step for each in recorded], [end] if end else []
    witness = () if steps else getattr(result, "squares", ())
    touched = {square for step in steps for square in (step.square, *step.candidates)}
    frame = frame_around(board, [*touched, *goals, *witness, *question.prefix])
    margins = Margins(frame, board, style, coordinates=coordinates)

    def name(square: Square) -> str:
        return margins.name(square) or coordinates.spell(*square)

    story = Story(algorithm, question, board.size, name)
    kind = _Layers if algorithm == "bfs" else _Backtracking
    layout = kind(frame, story, steps, for_player and not frame.reduced)
    tiles, key = board_tiles(frame, board), layout.key(recorded) if steps else []
    shown = [move for move in question.forbidden if all(map(frame.holds, move))]
    if steps:
        fixed = given_moves(Premises(forbidden=shown), frame, layout.width / 2, key)
    else:
        fixed = _every_move(layout, question, key)
        fixed += proof_marks(
            margins, tiles, witness, Premises(question.prefix, forbidden=shown), key
        )
    key += [Sign(_goal, f"end {name(goal)}") for goal in goals]
    targets = [layout.stamp(_goal(_HERE, layout.radius), goal) for goal in goals]

    first = frame.point(*steps[0].square) if steps else None
    shots = [Shot(0, (), targets, ["the board is empty"] if steps else [], first)]
    for count, each in enumerate(recorded, 1):
        kept, added, passing, *_ = layout.shot(each)
        piece = layout.ending(result) if count == len(recorded) else layout.knight()
        words, focus = [*story.words(), story.status()], story.head or each.step.square
        shots.append(Shot(kept, added, [*passing, *targets, *piece], words, frame.point(*focus)))

    heading, ending = story.heading(), verdict(result, question.goal, name)
    colour = colours.WITNESS if isinstance(result, Exception) else marks.START_COLOUR
    if result is None or isinstance(result, GaveUpError):
        colour = colours.INK  # Nothing is settled.
    if not for_player:
        backdrop = on_board(margins, tiles, fixed, key, heading)
        return Film(backdrop, shots, f"{heading}\n{story.rule()}", ending, colour)
    key += [swatch(colours.HOLE, "blocked")] if (tiles.codes == HOLE).any() else []
    elements = [tiles, *margins.border(), *fixed]
    bare = Drawing(elements, frame.box, frame.scale, (), style.title or "", heading)
    surround = Surround(key, style.caption or "", *margins.cell_labels())
    return Film(bare, shots, story.rule(), ending, colour, surround)


def _every_move(layout: _Layout, question: Question, key: list[Sign | Bar]) -> list[Element]:
    """Draw all the moves of a small board, so that a quick proof can be checked by eye."""
    key += [line_sign(colours.FAINT_INK, "move")] if question.moves else []
    return [
        Line([layout.frame.point(*end) for end in move], colours.FAINT_INK, layout.width / 4)
        for move in sorted({tuple(sorted(move)) for move in question.moves})
    ]


class _Layout:
    """If the viewer `can_zoom`, marks are drawn for a close-up, however large the board is."""

    def __init__(self, frame: Frame, story: Story, steps: Sequence[Step], can_zoom: bool) -> None:
        self.frame, self.story, self.can_zoom = frame, story, can_zoom
        self.deepest = max((step.depth for step in steps), default=0)
        self.radius = 0.41 if can_zoom else mark_radius(frame)
        self.piece = marks.moving_piece(self.radius)
        self.width = _CLOSE_UP_LINE if can_zoom else line_width(frame)

    def stamp(self, elements: Sequence[Element], square: Square) -> Stamp:
        return Stamp(elements, self.frame.point(*square))

    def line(self, start: Square, end: Square, colour: str, weight: float = 1) -> Stamp:
        (x, y), (to_x, to_y) = self.frame.point(*start), self.frame.point(*end)
        return self.stamp([Line([_HERE, (to_x - x, to_y - y)], colour, weight * self.width)], start)

    def number(self, value: int, colour: str) -> list[Label]:
        """Return a label with the value, or no label if it would be too small to read."""
        text, scale = str(value), self.frame.scale
        size = 0.38 if self.can_zoom else max(0.38, _SMALLEST_TYPE / scale)
        size = min(size, 0.92 / width_in_ems(text, bold=True))
        is_legible = scale >= _SMALLEST_NUMBERED and size * scale >= 0.85 * _SMALLEST_TYPE
        if not self.can_zoom and (self.frame.reduced or not is_legible):
            return []
        return [Label(_HERE, text, size, colour, bold=True)]

    def stop(self, square: Square, value: int, colour: str) -> Stamp:
        """Mark a square of the path with its number."""
        labels, radius = self.number(value, colours.PAPER), 0.15
        for label in labels:
            radius = max(0.3, 0.04 + label.size * width_in_ems(label.text, bold=True) / 2)
        return self.stamp([Disc(_HERE, radius, colour), *labels], square)._replace(
            raised=bool(labels)
        )

    def knight(self) -> list[Stamp]:
        return [self.stamp(self.piece, self.story.head)] if self.story.head else []

    def ending(self, result: Any) -> list[Stamp]:
        """Draw the last square. The knight steps aside, to show the square's number."""
        if (head := self.story.head) is None or not self.number(self.story.path[head], colours.INK):
            return [*self._closing_move(result), *self.knight()]
        x, y = self.frame.point(*head)
        aside = Stamp(marks.moving_piece(0.2), (x + 0.3, y - 0.3))
        last = self.stop(head, self.story.path[head], colours.INK)
        return [*self._closing_move(result), last, aside]

    def _closing_move(self, result: Any) -> list[Stamp]:
        """Draw the move that closes a tour. The line stops short of the first square's number."""
        if not getattr(result, "closed", False):
            return []
        last, first = self.frame.point(*result[-1]), self.frame.point(*result[0])
        share = max(1 - 0.36 / dist(last, first), 0.5)
        tip = share * (first[0] - last[0]), share * (first[1] - last[1])
        return [Stamp([Line([_HERE, tip], colours.INK, self.width, dashed=True)], last)]


class _Backtracking(_Layout):
    """A depth-first search. A move adds two stamps: its line, and the square that it leaves."""

    def __init__(self, frame: Frame, story: Story, steps: Sequence[Step], can_zoom: bool) -> None:
        super().__init__(frame, story, steps, can_zoom)
        self.shades = colours.ramp(colours.ROUTE, SHADES)

    def key(self, recorded: Sequence[Recorded]) -> list[Sign | Bar]:
        """Explain the marks that this search shows."""
        notes = [note for each in recorded for note in each.notes]
        has_cause = any(blamed for _, _, blamed in notes)
        signs = {
            Sign(partial(_ring, fill=colours.NEXT), "next, with its exits"): True,
            Sign(_ring, "other move"): True,
            Sign(_barred, "skipped"): any(skipped for _, skipped, _ in notes),
            Sign(_halo, "cause or dead end"): has_cause
            or any(each.is_dead_end for each in recorded),
            Sign(_cross, "undone"): any(each.step.kind == "undo" for each in recorded),
        }
        return [sign for sign, is_used in signs.items() if is_used]

    def shot(self, recorded: Recorded) -> Shot:
        story, step, before = self.story, recorded.step, self.story.head
        story.apply(recorded)
        choice, small = story.choice, 0.8 * self.radius
        trouble = [*story.blamed, *[step.square] * recorded.is_dead_end]
        undone = choice.tried or [step.square] * (step.kind == "undo")
        passing = [self.stamp(_halo(_HERE, 1.2 * self.radius), square) for square in trouble]
        passing += [self.stamp(_barred(_HERE, small), square) for square in choice.skipped]
        passing += [self.stamp(_cross(_HERE, small), square) for square in undone]
        for at, (square, exits, _) in enumerate(choice.untried):
            ring = _ring(_HERE, 0.34, colours.PAPER if at else colours.NEXT)
            passing.append(self.stamp([*ring, *self.number(exits, colours.INK)], square))
        if step.kind == "undo" or before is None:
            return Shot(2 * max(step.depth - 1, 0), (), passing)
        colour = self.shades[(step.depth - 2) * SHADES // self.deepest]
        added = [self.line(before, step.square, colour), self.stop(before, step.depth - 1, colour)]
        return Shot(2 * (step.depth - 2), added, passing)


class _Layers(_Layout):
    """A breadth-first search. A queued square is a ring; a visited one has its layer's colour."""

    def __init__(self, frame: Frame, story: Story, steps: Sequence[Step], can_zoom: bool) -> None:
        super().__init__(frame, story, steps, can_zoom)
        self.shades = colours.ramp(colours.HEAT, min(self.deepest + 1, SHADES))
        self.stamps = 0

    def key(self, recorded: Sequence[Recorded]) -> list[Sign | Bar]:
        return [
            Bar("layer 0", self.shades, f"{self.deepest:,}"),
            Sign(partial(_ring, fill=colours.NEXT), "next"),
            Sign(_ring, "in the queue"),
        ]

    def shot(self, recorded: Recorded) -> Shot:
        story, step, before = self.story, recorded.step, self.story.head
        story.apply(recorded)
        passing = []
        if step.kind == "back" and before:
            stop = self.stop(before, step.depth + 1, colours.INK)
            added = [self.line(before, step.square, colours.INK), stop]
        else:
            colour = self.shades[step.depth * len(self.shades) // (self.deepest + 1)]
            tile = [marks.square_mark(_HERE, 0.5, colour)]
            tile += self.number(step.depth, colours.ink_on(colour))
            waiting = [self._waiting(square, colours.PAPER) for square in step.candidates]
            added = [self.stamp(tile, step.square), *waiting]
            passing = [self.line(step.square, to, colours.INK, 0.5) for to in step.candidates]
            passing += waiting
            if story.queue:
                passing.append(self._waiting(story.queue[0], colours.NEXT))
        self.stamps += len(added)
        return Shot(self.stamps - len(added), added, passing)

    def _waiting(self, square: Square, fill: str) -> Stamp:
        number = self.number(self.story.depths[square], colours.INK)
        return self.stamp([*_ring(_HERE, 0.34, fill), *number], square)


def _ring(at: Point, radius: float, fill: str = colours.PAPER) -> list[Element]:
    return [Disc(at, radius, colours.INK), Disc(at, 0.88 * radius, fill)]


def _barred(at: Point, radius: float) -> list[Element]:
    """Draw a no-entry sign."""
    (x, y), reach = at, 0.5 * radius
    bar = Line([(x - reach, y), (x + reach, y)], colours.PAPER, 0.3 * radius)
    return [Disc(at, radius, colours.FAINT_INK), bar]


def _halo(at: Point, radius: float) -> list[Element]:
    return [Disc(at, radius, colours.WITNESS), Disc(at, 0.85 * radius, colours.WITNESS_SQUARE)]


def _cross(at: Point, radius: float) -> list[Element]:
    (x, y), reach = at, 0.7 * radius
    strokes = ([(x - reach, y - rise), (x + reach, y + rise)] for rise in (reach, -reach))
    return [Line(stroke, colours.WITNESS, 0.35 * radius) for stroke in strokes]


def _goal(at: Point, radius: float) -> list[Element]:
    """Mark the end square. The mark is an outline, as the search draws on that square too."""
    corners = (-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)
    points = [(at[0] + dx * 1.08 * radius, at[1] + dy * 1.08 * radius) for dx, dy in corners]
    return [Line(points, marks.END_COLOUR, 0.2 * radius)]
