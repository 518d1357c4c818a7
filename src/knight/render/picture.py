"""`Picture`, and the functions that choose a layout for each subject."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from knight.formats.atomic import chosen_format, open_output
from knight.leaper import KNIGHT, Leaper, leaper_name
from knight.render import text
from knight.render.board_layout import board_drawing, puzzle_drawing
from knight.render.film import Film, film_of
from knight.render.heat_layout import Wording, distance_drawing, value_drawing
from knight.render.output import FILM_FORMATS, PICTURE_FORMATS, checked_dpi
from knight.render.route_layout import route_drawing
from knight.render.scene import BoardView, RouteView, checked_distances, checked_values
from knight.render.shapes import Drawing
from knight.render.style import Style
from knight.render.svg import to_svg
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
        self._require_still("Matplotlib")
        from knight.render.plot import plot

        return plot(self._drawing, ax)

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
    route: RouteView, closed: bool, style: Style, left_out: Sequence[Square]
) -> Picture:
    return Picture(route_drawing(route, closed, style, left_out), text.route_text(route))


def board_picture(
    board: BoardView,
    style: Style,
    witness: Sequence[Square],
    distances: ArrayLike | None = None,
    values: ArrayLike | None = None,
) -> Picture:
    if distances is not None and values is not None:
        raise ValueError("a heat map shows distances or values, not both")
    if distances is None and values is None:
        if style.numbers or style.color:
            option = "numbers=True" if style.numbers else "color"
            raise ValueError(f"{option} needs distances or values; a bare board has neither")
        drawing = board_drawing(board, witness, style)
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
