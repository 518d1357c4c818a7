"""The elements that every picture is made of: tiles, lines, discs, polygons and labels.

A layout describes a picture in these elements. svg.py and plot.py only paint them, so the two
always agree. Lengths are in cells: the centre of the cell in row r and column c is at x = c,
y = r, and y grows downwards.

Saved pickles name this module and its classes. Keep those names, and add fields only at the end.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple

from knight.runtime.backend import np
from knight.values import pickled

if TYPE_CHECKING:
    from numpy.typing import NDArray

Point = tuple[float, float]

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


Element = Tiles | Line | Disc | Polygon | Label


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

    @property
    def heading_pixels(self) -> float:
        return TITLE_PIXELS * TITLE_LEADING * (len(self.heading) + 0.4) if self.heading else 0
