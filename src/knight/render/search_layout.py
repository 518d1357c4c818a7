"""The layout of a search, step by step: a path that grows and shrinks, or layers that spread."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial

from knight.render import colours, marks
from knight.render.board_layout import SHADES, board_tiles, line_width, mark_radius, on_board
from knight.render.film import Film, Shot, Stamp
from knight.render.frame import Frame, frame_around
from knight.render.margins import Bar, Margins, Sign
from knight.render.scene import BoardView
from knight.render.shapes import Disc, Element, Label, Line, Point
from knight.render.story import Story
from knight.render.style import Style
from knight.square import Square
from knight.step import Recorded, Step

_SMALLEST_NUMBERED = 22  # pixels
_HERE = 0, 0


def search_film(
    board: BoardView,
    recorded: Sequence[Recorded],
    end: Square | None,
    style: Style,
    subject: str,
    verdict: str,
) -> Film:
    """Make a shot of the empty board, then a shot for each step. The last tells the verdict."""
    steps, goals = [step for step, _ in recorded], [end] if end else []
    touched = {square for step in steps for square in (step.square, *step.candidates)}
    frame = frame_around(board, [*touched, *goals])
    margins = Margins(frame, board, style)
    story = Story(board.size, lambda square: margins.name(square) or str(tuple(square)))
    kind = _Layers if steps and steps[0].kind == "visit" else _Backtracking
    layout = kind(frame, story, steps)
    tiles, key = board_tiles(frame, board), layout.key()
    key += [Sign(_goal, f"end {margins.name(goal)}") for goal in goals]
    targets = [layout.stamp(_goal(_HERE, mark_radius(frame)), goal) for goal in goals]

    def shots() -> Iterator[Shot]:
        yield Shot(0, (), targets, (subject, "0 nodes"))
        for step, exits in recorded:
            kept, added, passing, _ = layout.shot(step, exits)
            knight = [layout.stamp(layout.piece, story.head)] if story.head else []
            counts = f" (exits: {' '.join(map(str, exits))})" if exits else ""
            told = story.caption(step) + counts, story.status()
            yield Shot(kept, added, [*passing, *targets, *knight], told)

    *earlier, last = shots()
    backdrop = on_board(margins, tiles, (), key, subject)
    return Film(backdrop, [*earlier, last._replace(words=(*last.words, verdict))])


class _Layout:
    def __init__(self, frame: Frame, story: Story, steps: Sequence[Step]) -> None:
        self.frame, self.story = frame, story
        self.deepest = max((step.depth for step in steps), default=0)
        self.piece = marks.moving_piece(mark_radius(frame))
        self.width = line_width(frame)

    def stamp(self, elements: Sequence[Element], square: Square) -> Stamp:
        return Stamp(elements, self.frame.point(*square))

    def line(self, start: Square, end: Square, colour: str, weight: float = 1) -> Stamp:
        (x, y), (to_x, to_y) = self.frame.point(*start), self.frame.point(*end)
        return self.stamp([Line([_HERE, (to_x - x, to_y - y)], colour, weight * self.width)], start)

    def number(self, value: int, colour: str, size: float = 0.3) -> list[Element]:
        """Return a label with the value, or no label if the squares are too small."""
        if self.frame.reduced or self.frame.scale < _SMALLEST_NUMBERED:
            return []
        return [Label(_HERE, str(value), size, colour, bold=True)]


class _Backtracking(_Layout):
    """A depth-first search. A move adds two stamps: its line, and the square that it leaves."""

    def __init__(self, frame: Frame, story: Story, steps: Sequence[Step]) -> None:
        super().__init__(frame, story, steps)
        self.shades = colours.ramp(colours.ROUTE, SHADES)

    def key(self) -> list[Sign | Bar]:
        return [
            Sign(partial(_ring, fill=colours.NEXT), "next, with its exits"),
            Sign(_ring, "later"),
            Sign(_cross, "undone"),
        ]

    def shot(self, step: Step, exits: Sequence[int]) -> Shot:
        before = self.story.head
        self.story.apply(step)
        if step.kind == "undo":
            cross = self.stamp(_cross(_HERE, 0.8 * mark_radius(self.frame)), step.square)
            return Shot(2 * max(step.depth - 1, 0), (), [cross])
        candidates: list[Stamp] = []
        for square, count in zip(step.candidates, exits, strict=True):
            ring = _ring(_HERE, 0.34, colours.PAPER if candidates else colours.NEXT)
            candidates.append(self.stamp(ring + self.number(count, colours.INK, 0.38), square))
        if before is None:
            return Shot(0, (), candidates)
        colour = self.shades[(step.depth - 2) * SHADES // self.deepest]
        number = self.number(step.depth - 1, colours.PAPER)
        stop = self.stamp([Disc(_HERE, 0.3 if number else 0.15, colour), *number], before)
        return Shot(
            2 * (step.depth - 2), [self.line(before, step.square, colour), stop], candidates
        )


class _Layers(_Layout):
    """A breadth-first search. A queued square is a ring; a visited one has its layer's colour."""

    def __init__(self, frame: Frame, story: Story, steps: Sequence[Step]) -> None:
        super().__init__(frame, story, steps)
        self.shades = colours.ramp(colours.HEAT, min(self.deepest + 1, SHADES))
        self.stamps = 0

    def key(self) -> list[Sign | Bar]:
        return [
            Bar("layer 0", self.shades, f"{self.deepest:,}"),
            Sign(partial(_ring, fill=colours.NEXT), "next"),
            Sign(_ring, "in the queue"),
        ]

    def shot(self, step: Step, exits: Sequence[int]) -> Shot:
        story, before = self.story, self.story.head
        story.apply(step)
        passing = []
        if step.kind == "back" and before:
            stop = [Disc(_HERE, 0.3, colours.INK), *self.number(step.depth + 1, colours.PAPER)]
            added = [self.line(before, step.square, colours.INK), self.stamp(stop, before)]
        else:
            colour = self.shades[step.depth * len(self.shades) // (self.deepest + 1)]
            tile = [marks.square_mark(_HERE, 0.5, colour)]
            tile += self.number(step.depth, colours.ink_on(colour), 0.38)
            waiting = [self._waiting(square, colours.PAPER) for square in step.candidates]
            added = [self.stamp(tile, step.square), *waiting]
            passing = [self.line(step.square, to, colours.INK, 0.5) for to in step.candidates]
            passing += waiting
            if story.queue:
                passing.append(self._waiting(story.queue[0], colours.NEXT))
        self.stamps += len(added)
        return Shot(self.stamps - len(added), added, passing)

    def _waiting(self, square: Square, fill: str) -> Stamp:
        number = self.number(self.story.depths[square], colours.INK, 0.38)
        return self.stamp(_ring(_HERE, 0.34, fill) + number, square)


def _ring(at: Point, radius: float, fill: str = colours.PAPER) -> list[Element]:
    return [Disc(at, radius, colours.INK), Disc(at, 0.88 * radius, fill)]


def _cross(at: Point, radius: float) -> list[Element]:
    (x, y), reach = at, 0.7 * radius
    strokes = ([(x - reach, y - rise), (x + reach, y + rise)] for rise in (reach, -reach))
    return [Line(stroke, colours.WITNESS, 0.35 * radius) for stroke in strokes]


def _goal(at: Point, radius: float) -> list[Element]:
    """Mark the end square. The mark is an outline, as the search draws on that square too."""
    corners = (-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)
    points = [(at[0] + dx * 1.08 * radius, at[1] + dy * 1.08 * radius) for dx, dy in corners]
    return [Line(points, marks.END_COLOUR, 0.2 * radius)]
