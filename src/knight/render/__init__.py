"""Boards, routes and proofs as text and as pictures.

A picture is made in three stages:

1. `Pictured.picture` checks the user's options, and puts them in a `Style` (style.py).
2. A layout (*_layout.py) reads the `Style`, and describes the picture as a `Drawing` (shapes.py).
   frame.py chooses the part of the board to show, and margins.py adds what surrounds the board.
3. A `Picture` (picture.py) paints the `Drawing` as SVG (svg.py) or with Matplotlib (plot.py).
   An animation becomes a `Film` (film.py), which gif.py and player.py show.

Only this file is loaded by `import knight`. The others load when the first picture is made.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from knight.formats.atomic import File
    from knight.render.picture import Picture
    from knight.render.style import Style


class Pictured:
    """The base of every class that has a picture. A subclass provides `_picture`."""

    __slots__ = ()

    def picture(
        self,
        *,
        title: str | None = None,
        caption: str | None = None,
        numbers: bool | None = None,
        line: bool | None = None,
        animate: bool = False,
        color: str | None = None,
        labels: str | None = None,
    ) -> Picture:
        """Make a picture, to show in a notebook, save or plot.

        Args:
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

        Returns:
            The picture.

        Raises:
            ValueError: An option has a wrong value, or does not apply to this kind of picture.

        >>> import knight
        >>> knight.shortest_path(8, "a1", "b3").picture(title="One move")
        <Picture: A route of 2 squares on 8x8 from (7, 0) to (5, 1).>
        """
        from knight.render.style import Style

        return self._picture(
            Style(
                title=title,
                caption=caption,
                numbers=numbers,
                line=line,
                animate=animate,
                color=color,
                labels=labels,
            )
        )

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
