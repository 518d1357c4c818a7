"""The picture that users hold: it shows itself in a notebook, saves itself, and plots itself."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from knight.formats.atomic import chosen_format, open_output
from knight.leaper import KNIGHT, Leaper, leaper_name
from knight.render import text
from knight.render.board_layout import board_drawing, heat_drawing, puzzle_drawing
from knight.render.colours import HEAT, checked_colour, tints
from knight.render.film import Film, film_of
from knight.render.heat_layout import Scale, value_drawing
from knight.render.margins import Words
from knight.render.output import FILM_FORMATS, LABELS, PICTURE_FORMATS, checked_dpi, clean_text
from knight.render.route_layout import route_drawing
from knight.render.scene import Ground, Track, checked_distances, checked_values
from knight.render.shapes import Drawing
from knight.render.svg import to_svg
from knight.runtime.arguments import boolean, one_of
from knight.runtime.messages import Option
from knight.square import Square
from knight.values import public

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from numpy.typing import ArrayLike

    from knight.formats.atomic import File


@public
class Picture:
    """What `.picture()` gives for a route, a board or a proof. `str` is the same view as text."""

    __slots__ = ("_drawing", "_text")

    def __init__(self, drawing: Drawing, text: str) -> None:
        self._drawing = drawing
        self._text = text

    def svg(self) -> str:
        """The picture as an SVG document."""
        return to_svg(self._drawing)

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw into Matplotlib axes, new ones by default, and return them.

        On a board shown square by square and whole, square (row, col) is at x = col, y = row.
        """
        self._require_still("Matplotlib")
        from knight.render.plot import plot

        return plot(self._drawing, ax)

    def save(self, file: File, format: str | None = None, *, dpi: float | None = None) -> None:
        """Write "svg", "png", "pdf" or "gif"; all but the first need Matplotlib, and take `dpi`.

        The file's suffix is the default format. A failed write leaves the old file whole.
        """
        format = chosen_format(file, format, PICTURE_FORMATS)
        if format == "gif":
            return save_film(film_of(self._drawing), file, format, dpi)
        dpi = checked_dpi(dpi, format)
        if format == "svg":
            data = self.svg().encode("ascii")
        else:
            self._require_still(format.upper())
            from knight.render.plot import figure_bytes, to_figure

            data = figure_bytes(to_figure(self._drawing), format, dpi)
        with open_output(file, binary=format != "svg") as write:
            write(data)

    def _require_still(self, medium: str) -> None:
        if self._drawing.motion is not None:
            raise ValueError(f"animate=True works only in SVG and GIF, not in {medium}")

    def _repr_svg_(self) -> str:
        return self.svg()

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"<Picture: {self._drawing.description}>"


def save_film(film: Film, file: File, format: str | None, dpi: float | None) -> None:
    format = chosen_format(file, format, FILM_FORMATS)
    dpi = checked_dpi(dpi, format)
    if format == "html":
        from knight.render.player import to_html

        chunks = iter([to_html(film).encode("ascii")])
    else:
        from knight.render.gif import gif_chunks

        chunks = gif_chunks(film, dpi)
    with open_output(file, binary=format == "gif") as write:
        for chunk in chunks:
            write(chunk)


def route_picture(
    route: Track,
    closed: bool,
    title: str | None,
    caption: str | None,
    numbers: bool | None,
    line: bool | None,
    animate: bool,
    color: str | None = None,
    labels: str | None = None,
    left_out: Sequence[Square] = (),
) -> Picture:
    options = _choice(numbers, "numbers"), _choice(line, "line"), boolean(animate, "animate")
    words = checked_words(title, caption, labels)
    drawing = route_drawing(route, closed, words, *options, checked_colour(color), left_out)
    return Picture(drawing, text.route_text(route))


def board_picture(
    board: Ground,
    title: str | None,
    caption: str | None,
    witness: Sequence[Square],
    distances: ArrayLike | None,
    numbers: bool | None,
    values: ArrayLike | None = None,
    color: str | None = None,
    labels: str | None = None,
) -> Picture:
    words, numbers = checked_words(title, caption, labels), _choice(numbers, "numbers")
    colour = checked_colour(color)
    if distances is not None and values is not None:
        raise ValueError("a heat map shows distances or values, not both")
    if distances is None and values is None:
        if numbers or colour:
            option = "numbers=True" if numbers else "color"
            raise ValueError(f"{option} needs distances or values; a bare board has neither")
        drawing = board_drawing(board, witness, words)
        return Picture(drawing, text.board_text(board, witness, labels=bool(witness)))
    if witness:
        raise ValueError("a picture shows a witness or a heat map, not both")
    if values is not None:
        table = checked_values(values, board)
        drawing = value_drawing(board, table, numbers, words, Scale(tints(colour, HEAT)))
        return Picture(drawing, text.value_text(board, table))
    table = checked_distances(distances, board)
    drawing = heat_drawing(board, table, numbers, words, colour)
    return Picture(drawing, text.distance_text(board, table))


def puzzle_picture(
    board: Ground,
    clues: Mapping[int, Square],
    closed: bool,
    leaper: Leaper,
    title: str | None,
    caption: str | None,
    labels: str | None,
) -> Picture:
    text.require_whole(board)
    if caption is None and (closed or leaper != KNIGHT):
        caption = f"Find the {'closed ' * closed}tour of the {leaper_name(leaper)}."
    drawing = puzzle_drawing(board, clues, checked_words(title, caption, labels))
    return Picture(drawing, text.puzzle_text(board, clues, closed, leaper))


def checked_words(title: str | None, caption: str | None, labels: str | None = None) -> Words:
    if labels is not None:
        one_of(labels, Option("labels"), LABELS)
    return Words(clean_text(title, "title"), clean_text(caption, "caption"), labels)


def _choice(value: object, argument: str) -> bool | None:
    """None leaves the choice to the picture."""
    return None if value is None else boolean(value, argument)
