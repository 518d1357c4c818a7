"""The signs for the start and the end, and the knight itself."""

from knight.render import colours
from knight.render.shapes import Disc, Element, Point, Polygon

START_COLOUR, END_COLOUR = colours.ROUTE[0], colours.ROUTE[-1]

# The outline of a horse's head that faces left, on a grid from -50 to 50, clockwise from the foot.
_HORSE = (
    (-24, 36), (-24, 29), (-19, 28), (-17, 21), (-11, 13), (-4, 6), (-2, -2), (-9, 3), (-18, 5),
    (-24, 12), (-29, 13), (-36, 8), (-37, 2), (-27, -13), (-23, -22), (-16, -28), (-16, -41),
    (-8, -33), (-3, -42), (2, -31), (12, -27), (21, -18), (27, -5), (29, 11), (28, 28), (32, 29),
    (32, 36),
)  # fmt: skip
_EYE = (-15, -16)


def start_mark(at: Point, radius: float, step: int = 0, ink: str = START_COLOUR) -> list[Element]:
    """A ringed disc. The end's mark is a square, so the two differ even in black and white."""
    rings = (1.12, colours.PAPER), (1, ink), (0.88, colours.PAPER), (0.78, ink)
    return [Disc(at, radius * share, colour, step) for share, colour in rings]


def end_mark(at: Point, radius: float, step: int = 0, ink: str = END_COLOUR) -> list[Element]:
    rings = (1.02, colours.PAPER), (0.9, ink), (0.78, colours.PAPER), (0.68, ink)
    return [square_mark(at, radius * share, colour, step) for share, colour in rings]


def square_mark(at: Point, radius: float, colour: str, step: int = 0) -> Element:
    x, y = at
    corners = (-1, -1), (1, -1), (1, 1), (-1, 1)
    return Polygon([(x + dx * radius, y + dy * radius) for dx, dy in corners], colour, step)


def witness_mark(at: Point, radius: float) -> list[Element]:
    return [Disc(at, radius, colours.PAPER), Disc(at, 0.8 * radius, colours.WITNESS)]


def horse(at: Point, radius: float, background: str) -> list[Element]:
    """A white knight that fits a disc of that radius. The eye has the colour of the disc."""

    def place(point: Point) -> Point:
        return at[0] + point[0] * radius / 58, at[1] + point[1] * radius / 58

    outline = [place(point) for point in _HORSE]
    return [Polygon(outline, colours.PAPER), Disc(place(_EYE), radius / 18, background)]


def knight_at_start(at: Point, radius: float, ink: str = START_COLOUR) -> list[Element]:
    return [*start_mark(at, radius, 0, ink), *horse(at, 0.78 * radius, ink)]


def moving_piece(radius: float) -> list[Element]:
    discs = Disc((0, 0), radius, colours.PAPER), Disc((0, 0), 0.92 * radius, colours.INK)
    return [*discs, *horse((0, 0), 0.88 * radius, colours.INK)]
