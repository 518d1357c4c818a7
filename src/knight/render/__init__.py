"""Boards, routes and proofs as text and as pictures.

A picture is made in three stages:

1. `Pictured.picture` checks the user's options, and puts them in a `Style` (style.py).
2. A layout (*_layout.py) reads the `Style`, and describes the picture as a `Drawing` (shapes.py).
   frame.py chooses the part of the board to show, and margins.py adds what surrounds the board.
3. A `Picture` (picture.py) paints the `Drawing` as SVG (svg.py) or with Matplotlib (plot.py).
   An animation becomes a `Film` (film.py), which gif.py and player.py show.
   sheets.py puts many drawings on a page.

Only this file is loaded by `import knight`. The others load when the first picture is made.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from collections.abc import Iterable

    from matplotlib.axes import Axes

    from knight.formats.atomic import File
    from knight.render.picture import Picture
    from knight.render.style import Style


class Pictured:
    """The base of every class that has a picture. A subclass provides `_picture`."""

    __slots__ = ()

    def picture(
        self,
        style: str = "chess",
        *,
        title: str | None = None,
        caption: str | None = None,
        numbers: bool | None = None,
        line: bool | None = None,
        animate: bool = False,
        color: str | None = None,
        labels: str | None = None,
        legend: bool = True,
        smooth: bool = False,
        width: float | str | None = None,
        background: str | None = None,
        size: float | str | None = None,
        text: str | Iterable[str] | None = None,
    ) -> Picture:
        """Make a picture, to show in a notebook, save or plot.

        Args:
            style: "chess" is a chequered board, "grid" a ruled grid as in a puzzle book, and
                "line" a route alone, as one path.
            title: A heading above the board. A report's default is its verdict.
            caption: Text below the board. The default is a proof's argument, a report's faults,
                or the rules that a puzzle's grid cannot show.
            numbers: Whether to write the step on each square of a route. By default the steps
                are written if there is room.
            line: True joins the squares of a route with a line, and False shades them by step.
                By default only a very large route is shaded.
            animate: Whether a knight draws the route. Only SVG and GIF can show that.
            color: One colour for the whole route, as a name or as "#rrggbb".
            labels: What to write along the edges: "names", "numbers" or "none".
            legend: Whether to explain the marks in a key below the board.
            smooth: Whether to round the corners of a route's line.
            width: The width of a route's line: a number of pixels, a length such as "0.5mm", or
                a share of a square such as "30%".
            background: A colour, or "none". The default is white, and none for the style "line".
            size: The width of the whole picture: a number of pixels, or a length such as "150mm".
            text: Letters or syllables to write along a route, one on each square. Give a list,
                or a string, in which spaces or hyphens separate syllables.

        Returns:
            The picture.

        Raises:
            ValueError: An option has a wrong value, or does not apply to this kind of picture.

        >>> import knight
        >>> knight.shortest_path(8, "a1", "b3").picture(title="One move")
        <Picture: A route of 2 squares on 8x8 from (7, 0) to (5, 1).>
        """
        from knight.render.style import Style

        return self._picture(Style.of_arguments(locals()))

    def plot(self, ax: Axes | None = None, **options: Any) -> Axes:
        """Draw the picture with Matplotlib.

        Args:
            ax: The axes to draw into. By default a new figure is made.
            **options: The options of `picture`.

        Returns:
            The axes.
        """
        return self.picture(**options).plot(ax)

    def _picture(self, style: Style) -> Picture:
        raise NotImplementedError

    def _save_picture(self, file: File, format: str, options: dict[str, Any]) -> None:
        """Do the work of `save` for the formats that are pictures."""
        from knight.render.style import STYLE_OPTIONS

        dpi = options.pop("dpi", None)
        if unknown := options.keys() - STYLE_OPTIONS:
            known = ", ".join([*STYLE_OPTIONS, "dpi"])
            raise TypeError(f".{format} has no option {min(unknown)!a}, only {known}")
        self.picture(**options).save(file, format, dpi=dpi)

    def _repr_svg_(self) -> str | None:
        return self.picture().svg()
