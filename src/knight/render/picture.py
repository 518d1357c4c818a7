"""`Picture`, and the functions that choose a layout for each subject."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Collection, Mapping, Sequence
from html import escape
from typing import TYPE_CHECKING

from knight.formats.atomic import chosen_format, open_output
from knight.leaper import KNIGHT, Leaper, leaper_name
from knight.render import text
from knight.render.board_layout import Premises, board_drawing, puzzle_drawing
from knight.render.film import Film, film_of
from knight.render.heat_layout import Wording, distance_drawing, value_drawing
from knight.render.output import FILM_FORMATS, PICTURE_FORMATS, PIXELS_PER_INCH, checked_dpi
from knight.render.print_layout import print_drawing
from knight.render.route_layout import MOST_ANIMATED, route_drawing
from knight.render.scene import BoardView, RouteView, checked_distances, checked_values
from knight.render.shapes import Drawing
from knight.render.style import CHESS, Style
from knight.render.svg import to_svg
from knight.runtime.messages import Option, refusal
from knight.square import Square
from knight.values import public

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from numpy.typing import ArrayLike

    from knight.formats.atomic import File


@public
class Picture:
    """A picture of a route, board, proof, report or puzzle. `str` gives the same as text."""

    __slots__ = ("_drawing", "_text")

    def __init__(self, drawing: Drawing, text: str) -> None:
        self._drawing = drawing
        self._text = text

    def svg(self) -> str:
        """Return the picture as an SVG document."""
        return to_svg(self._drawing)

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw the picture with Matplotlib.

        If the whole board is shown square by square, square (row, col) is at x = col, y = row.

        Args:
            ax: The axes to draw into. By default a new figure is made.

        Returns:
            The axes.

        Raises:
            ValueError: The picture is animated.
        """
        drawing = self._still_drawing("Matplotlib")
        from knight.render.plot import plot

        return plot(drawing, ax)

    def save(self, file: File, format: str | None = None, *, dpi: float | None = None) -> None:
        """Write the picture to a file. If writing fails, the old file stays as it was.

        Args:
            file: A path, or an open stream.
            format: "svg", "png", "pdf" or "gif". The default is the file's suffix.
            dpi: Dots per inch, for every format but "svg".

        Raises:
            ValueError: The format is unknown, or cannot show an animation.
            ImportError: Matplotlib is missing. Only "svg" works without it.
        """
        format = chosen_format(file, format, PICTURE_FORMATS)
        if format == "gif":
            return save_film(film_of(self._drawing), file, format, dpi)
        drawing = self._drawing if format == "svg" else self._still_drawing(format.upper())
        save_pages([drawing], file, format, dpi)

    def _still_drawing(self, medium: str) -> Drawing:
        """Return the drawing, for a medium that cannot show an animation."""
        if self._drawing.motion is not None:
            raise ValueError(f"animate=True works only in SVG and GIF, not in {medium}")
        return self._drawing

    def _repr_svg_(self) -> str:
        return self.svg()

    def _repr_html_(self) -> str | None:
        """marimo removes the animation from SVG in a page, but leaves an image file alone."""
        return None if self._drawing.motion is None else image_tag(self._drawing)

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"<Picture: {self._drawing.description}>"


def image_tag(drawing: Drawing) -> str:
    """Return an HTML image of the drawing, which shrinks to fit a narrow notebook."""
    data, alt = b64encode(to_svg(drawing).encode()).decode(), escape(drawing.description)
    return f'<img src="data:image/svg+xml;base64,{data}" alt="{alt}" style="max-width: 100%">'


def save_pages(pages: Sequence[Drawing], file: File, format: str, dpi: float | None) -> None:
    """Write a still image. Only a PDF can have more than one page."""
    if dpi is None and format == "png" and pages[0].size and pages[0].size[1] == "px":
        dpi = PIXELS_PER_INCH  # The user asked for that many pixels.
    dpi = checked_dpi(dpi, format)
    if format == "svg":
        data = to_svg(pages[0]).encode("ascii")
    else:
        from knight.render.plot import figure_bytes, pdf_bytes, to_figure

        is_pdf = format == "pdf"
        data = pdf_bytes(pages, dpi) if is_pdf else figure_bytes(to_figure(pages[0]), format, dpi)
    with open_output(file, binary=format != "svg") as write:
        write(data)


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
    route: RouteView,
    closed: bool,
    style: Style,
    left_out: Sequence[Square],
    clues: Collection[int],
) -> Picture:
    """A longest route has `left_out` squares, and a puzzle's solution the steps of its `clues`."""
    if style.animate and len(route) > MOST_ANIMATED:
        template = "{} takes at most {:,} squares, not {:,}"
        raise refusal(template, Option("animate", True), MOST_ANIMATED, len(route))
    if style.smooth and style.animate:
        raise refusal("{} cannot go with {}", Option("smooth", True), Option("animate", True))
    if style.style == CHESS and style.text is None:
        drawing = route_drawing(route, closed, style, left_out)
    else:
        drawing = print_drawing(route, closed, style, clues)
    return Picture(drawing, text.route_text(route))


def board_picture(
    board: BoardView,
    style: Style,
    witness: Sequence[Square],
    distances: ArrayLike | None = None,
    values: ArrayLike | None = None,
    premises: Premises | None = None,
) -> Picture:
    if distances is not None and values is not None:
        raise ValueError("a heat map shows distances or values, not both")
    if distances is None and values is None:
        if style.numbers or style.color:
            option = "numbers=True" if style.numbers else "color"
            raise ValueError(f"{option} needs distances or values; a bare board has neither")
        style.allow_only("a board", "numbers")
        drawing = board_drawing(board, witness, premises or Premises(), style)
        return Picture(drawing, text.board_text(board, witness, labels=bool(witness)))
    if witness:
        raise ValueError("a picture shows a witness or a heat map, not both")
    if values is not None:
        table = checked_values(values, board)
        return Picture(value_drawing(board, table, style, Wording()), text.value_text(board, table))
    table = checked_distances(distances, board)
    return Picture(distance_drawing(board, table, style), text.distance_text(board, table))


def puzzle_picture(
    board: BoardView, clues: Mapping[int, Square], closed: bool, leaper: Leaper, style: Style
) -> Picture:
    style.allow_only("a puzzle")
    text.require_whole(board)
    if closed or leaper != KNIGHT:
        rules = f"Find the {'closed ' * closed}tour of the {leaper_name(leaper)}."
        style = style.with_default_text(caption=rules)
    drawing = puzzle_drawing(board, clues, style)
    return Picture(drawing, text.puzzle_text(board, clues, closed, leaper))
