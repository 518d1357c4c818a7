"""Everything around the board: coordinates, the key, the caption and the title."""

from __future__ import annotations

import textwrap
from collections.abc import Callable, Sequence
from itertools import count, pairwise
from typing import NamedTuple

import numpy as np

from knight.formats.coordinates import Coordinates
from knight.render import colours
from knight.render.frame import Frame
from knight.render.letters import width_in_ems
from knight.render.output import PIXELS_PER_UNIT
from knight.render.scene import BoardView
from knight.render.shapes import TITLE_PIXELS, Box, Drawing, Element, Label, Line, Point, Tiles
from knight.render.style import CHESS, LINE, Style
from knight.runtime.messages import Option, refusal
from knight.square import Square, file_letters, square_name

# These lengths are in pixels, so that the margins look alike on every board.
TEXT = 13
LEADING = 19
PADDING = 14
WIDE_PADDING = 36  # around a line that has a background, like the mount of a framed print
RANK_GAP = 10
NARROWEST = 400
NARROWEST_PRINTED = 280  # in the other styles, which are widened only if they have words
SIGN_RADIUS = 8
BAR_WIDTH, BAR_HEIGHT = 130, 10
LETTER_WIDTH = 0.6  # of the font size; generous, since the viewer chooses the font
USUAL_LETTER, USUAL_BOLD_LETTER = 0.54, 0.66  # the same for sentences, which have spaces

LONGEST_NAMED = 52  # the side of the largest board whose squares go by name
LARGEST_COORDINATE = 10**12  # longer labels would crowd out the board


class Sign(NamedTuple):
    """An entry of the key: a symbol, made by `draw(centre, radius)`, and its meaning."""

    draw: Callable[[Point, float], Sequence[Element]]
    meaning: str


class Bar(NamedTuple):
    """An entry of the key: a colour scale between two words."""

    low: str
    palette: Sequence[str]
    high: str


class Margins:
    """Lays out what surrounds the board in one picture."""

    def __init__(
        self,
        frame: Frame,
        board: BoardView | None,
        style: Style,
        longest_named: int = LONGEST_NAMED,
        *,
        names_squares: bool = False,
        coordinates: Coordinates | None = None,
    ) -> None:
        """If the text of a picture `names_squares`, even a ruled grid has labels by default."""
        self.frame, self.style = frame, style
        self._board, self._coordinates = board, coordinates or Coordinates()
        labels = style.labels or (None if style.style == CHESS or names_squares else "none")
        self.pixel = 1 / frame.scale
        named = labels == "names"
        if board is not None and labels is None:
            named = max(board.rows, board.cols) <= longest_named
        elif named and board is None:
            raise refusal(
                "squares of the unbounded board have no names, for {}", Option("labels", labels)
            )
        self._ranks = board.rows if board is not None and named else None
        corner = abs(frame.top) + frame.rows, abs(frame.left) + frame.cols
        self._labelled = labels != "none" and max(*corner, self._ranks or 0) < LARGEST_COORDINATE
        self._labels = [*self._rank_labels(), *self._file_labels()] if self._labelled else []
        self._is_snug = style.style != CHESS and not self._labelled  # no room is kept for labels
        self._padding = WIDE_PADDING if style.style == LINE and style.paper else PADDING

    def _page_width(self, has_key: bool = False) -> float:
        """Return the width of the picture in pixels, before any `size` is applied."""
        widest_label = max((_width(label.text) for label in self._labels), default=0)
        side = self._padding + (0 if self._is_snug else RANK_GAP) + widest_label
        has_words = has_key or self.style.title or self.style.caption
        narrowest = NARROWEST if self.style.style == CHESS else NARROWEST_PRINTED * bool(has_words)
        return max(self.frame.box.width / self.pixel + 2 * side, narrowest)

    def line_width(self, default: float) -> float:
        """Return the width of a route's line in cells: the user's `width`, or else `default`."""
        if self.style.line_width is None:
            return default
        number, unit = self.style.line_width
        if unit == "%":
            return number / 100 * self.frame.box.width / self.frame.cols
        cells = number * PIXELS_PER_UNIT[unit] * self.pixel
        if size := self.style.page_width:  # The picture will be scaled, but not its line.
            cells *= self._page_width() / (size[0] * PIXELS_PER_UNIT[size[1]])
        return cells

    def name(self, square: Square) -> str:
        """Name a square in the coordinates that the margins show."""
        if not self._labelled:
            return ""
        if self._ranks is not None:
            return square_name(*square, self._ranks)
        return self._coordinates.spell(*square)

    def cell_labels(self) -> tuple[list[str], list[str]]:
        """Return a label for every row of cells, and for every column."""
        rows, cols = self.frame.middles() if self._labelled else ([], [])
        return list(map(self._row_label, rows)), list(map(self._col_label, cols))

    def _row_label(self, row: int) -> str:
        return str(row + self._coordinates.one_based if self._ranks is None else self._ranks - row)

    def _col_label(self, col: int) -> str:
        return str(col + self._coordinates.one_based) if self._ranks is None else file_letters(col)

    def around(
        self, elements: Sequence[Element], key: Sequence[Sign | Bar], description: str
    ) -> Drawing:
        """Return the whole drawing: the board's `elements`, with the margins around them."""
        board, pixel = self.frame.box, self.pixel
        width, style = self._page_width(bool(key) and self.style.legend), self.style
        title, caption = style.title or "", style.caption or ""
        middle = board.left + board.width / 2

        if any(self.cut_sides()) and style.style != LINE:
            key = [*key, Sign(self._cut_sign, "the board goes on")]
        below: list[Element] = []
        y = board.bottom + (PADDING / 2 if self._is_snug else LEADING + 2) * pixel
        for entries in _key_lines(key if style.legend else (), width - 2 * PADDING):
            y += (LEADING + 4) * pixel
            below += self._key_line(entries, middle, y - LEADING / 2 * pixel)
        y += 4 * pixel if caption else 0
        for line in wrapped(caption, (width - 2 * PADDING) / TEXT):
            y += LEADING * pixel
            below.append(self._text((middle, y - LEADING / 2 * pixel), line))

        top = board.top - (PADDING if title else self._padding) * pixel
        bottom = y + (self._padding - PADDING / 2) * pixel
        box = Box(middle - width / 2 * pixel, top, width * pixel, bottom - top)
        heading = wrapped(title, (width - 2 * PADDING) / TITLE_PIXELS, bold=True)
        everything = [*elements, *self._labels, *below]
        drawing = Drawing(everything, box, self.frame.scale, heading, title, description)
        return drawing._replace(background=style.paper, ink=style.ink, size=style.page_width)

    def border(self) -> list[Line]:
        """Return the four sides, dashed where the board goes on. A grid has its own solid sides."""
        corners = self.frame.box.corners
        sides = zip(pairwise([*corners, corners[0]]), self.cut_sides(), strict=True)
        return [
            self._cut(ends) if cut else Line(ends, colours.BORDER, self.pixel)
            for ends, cut in sides
            if cut or self.style.style == CHESS
        ]

    def cut_sides(self) -> tuple[bool, ...]:
        """Tell for each side, clockwise from the top, whether the board goes on beyond it."""
        frame, board = self.frame, self._board
        if board is None:
            return (True,) * 4
        right, bottom = frame.left + frame.cols, frame.top + frame.rows
        return frame.top > 0, right < board.cols, bottom < board.rows, frame.left > 0

    def _cut(self, ends: Sequence[Point]) -> Line:
        return Line(ends, colours.FAINT_INK, 2 * self.pixel, dashed=True)

    def _cut_sign(self, at: Point, radius: float) -> list[Element]:
        return [self._cut([(at[0] - radius, at[1]), (at[0] + radius, at[1])])]

    def _text(self, at: Point, text: str, faint: bool = False) -> Label:
        ink = self.style.ink
        return Label(
            at, text, TEXT * self.pixel, colours.FAINT_INK if faint and ink == colours.INK else ink
        )

    def _rank_labels(self) -> list[Label]:
        frame, x = self.frame, self.frame.box.left - RANK_GAP * self.pixel
        room = frame.box.height / self.pixel / (1.1 * LEADING)
        if self._ranks is None:
            rows = _ticks(frame.top, frame.rows, room)
        else:
            lowest = self._ranks - frame.top - frame.rows + 1
            rows = [self._ranks - rank for rank in _ticks(lowest, frame.rows, room)]
        texts = {row: self._row_label(row) for row in rows}
        return [
            self._text((x, frame.point(row, frame.left)[1]), text, faint=True)._replace(
                align="right"
            )
            for row, text in texts.items()
        ]

    def _file_labels(self) -> list[Label]:
        frame, y = self.frame, self.frame.box.bottom + 12 * self.pixel
        spell = self._col_label
        widest = max(_width(spell(col)) for col in (frame.left, frame.left + frame.cols - 1))
        room = frame.box.width / self.pixel / (widest + 8)
        return [
            self._text((frame.point(frame.top, col)[0], y), spell(col), faint=True)
            for col in _ticks(frame.left, frame.cols, room)
        ]

    def _key_line(self, entries: Sequence[Sign | Bar], middle: float, y: float) -> list[Element]:
        elements: list[Element] = []
        pixel = self.pixel
        x = middle - (sum(map(_entry_width, entries)) - LEADING) / 2 * pixel
        for entry in entries:
            if isinstance(entry, Sign):
                elements += entry.draw((x + SIGN_RADIUS * pixel, y), SIGN_RADIUS * pixel)
                edge, text = x + 2 * SIGN_RADIUS * pixel, entry.meaning
            else:
                left = x + (_width(entry.low) + 6) * pixel
                bar = Box(left, y - BAR_HEIGHT / 2 * pixel, BAR_WIDTH * pixel, BAR_HEIGHT * pixel)
                codes = np.arange(len(entry.palette), dtype=np.uint8)[np.newaxis]
                low = self._text((left - 6 * pixel, y), entry.low)._replace(align="right")
                elements += [low, Tiles(bar, codes, entry.palette)]
                edge, text = bar.right, entry.high
            elements.append(self._text((edge + 6 * pixel, y), text)._replace(align="left"))
            x += _entry_width(entry) * pixel
        return elements


def _ticks(first: int, length: int, room: float) -> Sequence[int]:
    """Choose which of `length` positions, counted from `first`, get a label.

    There is room for `room` labels. If not all fit, round numbers fill about half of that room.
    """
    if length <= max(room, 1):
        return range(first, first + length)
    strides = (digit * 10**power for power in count() for digit in (1, 2, 5))
    stride = next(stride for stride in strides if stride * max(room / 2, 1) >= length)
    return range(first + -first % stride, first + length, stride)


def _width(text: str) -> float:
    return len(text) * LETTER_WIDTH * TEXT


def _entry_width(entry: Sign | Bar) -> float:
    if isinstance(entry, Sign):
        return 2 * SIGN_RADIUS + 6 + _width(entry.meaning) + LEADING
    return _width(entry.low) + 12 + BAR_WIDTH + _width(entry.high) + LEADING


def _key_lines(key: Sequence[Sign | Bar], width: float) -> list[list[Sign | Bar]]:
    lines: list[list[Sign | Bar]] = []
    for entry in key:
        if not lines or sum(map(_entry_width, [*lines[-1], entry])) - LEADING > width:
            lines.append([])
        lines[-1].append(entry)
    return lines


def wrapped(text: str, ems: float, *, bold: bool = False) -> list[str]:
    """Break text into lines about `ems` font sizes wide. A line may reach into the padding."""
    for letters in range(max(int(ems / (USUAL_BOLD_LETTER if bold else USUAL_LETTER)), 1), 0, -1):
        lines = [line for part in text.splitlines() for line in textwrap.wrap(part, letters)]
        if all(width_in_ems(line, bold=bold) <= ems + 1 for line in lines):
            break
    return lines
