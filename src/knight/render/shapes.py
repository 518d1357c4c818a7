"""The elements that every picture is made of: tiles, lines, discs, polygons and labels.

A layout describes a picture in these elements. svg.py and plot.py only paint them, so the two
always agree. Lengths are in cells: the centre of the cell in row r and column c is at x = c,
y = r, and y grows downwards.

Saved pickles name this module and its classes. Keep those names, and add fields only at the end.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple

from knight.render import colours
from knight.render.output import PIXELS_PER_UNIT, Length
from knight.runtime.backend import np
from knight.values import pickled

if TYPE_CHECKING:
    from numpy.typing import NDArray

Point = tuple[float, float]

ROUNDNESS = 0.2  # of a smooth line; 0 would leave its corners sharp
TITLE_PIXELS = 19
TITLE_LEADING = 1.25
BASELINE = 0.36  # of the font size: how far the baseline lies below the middle of a digit


@pickled
class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def corners(self) -> list[Point]:
        """Clockwise from the top left."""
        left, top, right, bottom = self.left, self.top, self.right, self.bottom
        return [(left, top), (right, top), (right, bottom), (left, bottom)]


@pickled
class Tiles(NamedTuple):
    """A table of coloured rectangles that fills a box; `codes` are positions in `palette`."""

    box: Box
    codes: NDArray[np.uint8]
    palette: Sequence[str]


@pickled
class Line(NamedTuple):
    """A line through the points. In an animation it grows from one of its `steps` to the other."""

    points: Sequence[Point]
    colour: str
    width: float
    steps: tuple[float, float] | None = None
    dashed: bool = False
    closed: bool = False  # The last point repeats the first, and the line is joined there.
    smooth: bool = False

    def curves(self) -> NDArray[np.float64]:
        """Return a smooth line as cubic curves, one for each move. Each curve is four points.

        The line passes through each point in the direction from the point before to the point
        after. That is a cardinal spline. Its control points are kept on the board.
        """
        points = np.array(self.points, dtype=float)
        first, last = (points[-2], points[1]) if self.closed else (points[0], points[-1])
        around = np.vstack([first, points, last])
        tangents = (around[2:] - around[:-2]) * ROUNDNESS
        curves = points[:-1], (points + tangents)[:-1], (points - tangents)[1:], points[1:]
        low, high = points.min(axis=0) - 0.5, points.max(axis=0) + 0.5
        return np.stack(curves, axis=1).clip(low, high)


@pickled
class Disc(NamedTuple):
    """A filled circle. Like a polygon and a label, it appears at `step` in an animation."""

    centre: Point
    radius: float
    colour: str
    step: int = 0


@pickled
class Polygon(NamedTuple):
    points: Sequence[Point]
    colour: str
    step: int = 0


@pickled
class Label(NamedTuple):
    """One line of text, centred on the height of `at`."""

    at: Point
    text: str
    size: float
    colour: str
    align: Literal["left", "center", "right"] = "center"
    bold: bool = False
    step: int = 0


class Inset(NamedTuple):
    """Elements that are enlarged by `zoom`, and then moved so that their (0, 0) is at `origin`."""

    elements: Sequence[Element]
    origin: Point
    zoom: float


Element = Tiles | Line | Disc | Polygon | Label | Inset


@pickled
class Motion(NamedTuple):
    """What an animation adds: a piece, drawn around (0, 0), that travels along a track."""

    piece: Sequence[Element]
    track: Sequence[Point]
    steps: int


@pickled
class Drawing(NamedTuple):
    """A picture: its elements from back to front, the box around them, and pixels per cell."""

    elements: Sequence[Element]
    box: Box
    scale: float
    heading: Sequence[str]  # the title broken into lines, to be set above the box
    title: str
    description: str  # for people who cannot see the picture
    motion: Motion | None = None
    background: str | None = colours.PAPER
    ink: str = colours.INK  # of the heading
    size: Length | None = None  # the width of the whole picture, if the user chose it

    @property
    def heading_pixels(self) -> float:
        return TITLE_PIXELS * TITLE_LEADING * (len(self.heading) + 0.4) if self.heading else 0

    @property
    def page(self) -> Box:
        """The box, with room above it for the heading."""
        box, room = self.box, self.heading_pixels / self.scale
        return Box(box.left, box.top - room, box.width, box.height + room)

    @property
    def pixels(self) -> tuple[float, float]:
        """The width and the height of the finished picture."""
        page, scale = self.page, self.scale
        if self.size:
            scale = self.size[0] * PIXELS_PER_UNIT[self.size[1]] / page.width
        return page.width * scale, page.height * scale

    def heading_labels(self) -> list[Label]:
        page, size = self.page, TITLE_PIXELS / self.scale
        middle, leading = page.left + page.width / 2, size * TITLE_LEADING
        return [
            Label((middle, page.top + leading * row), line, size, self.ink, bold=True)
            for row, line in enumerate(self.heading, 1)
        ]

    def tint(self) -> list[Polygon]:
        """Return the background as an element, unless it is transparent or white like a page."""
        if self.background is None or self.background == colours.PAPER:
            return []
        return [Polygon(self.page.corners, self.background)]

    def inset(self, corner: Point, width: float) -> Inset:
        """Return the whole picture as one element of that width, with its top left at `corner`."""
        page = self.page
        zoom = width / page.width
        origin = corner[0] - page.left * zoom, corner[1] - page.top * zoom
        return Inset([*self.tint(), *self.heading_labels(), *self.elements], origin, zoom)
