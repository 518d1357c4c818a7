"""Paint a drawing with Matplotlib, which also makes the PNG and PDF files."""

from __future__ import annotations

import io
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import numpy as np

from knight.render import colours
from knight.render.output import DEFAULT_DPI, PIXELS_PER_INCH
from knight.render.shapes import (
    BASELINE,
    TITLE_PIXELS,
    Disc,
    Drawing,
    Element,
    Inset,
    Label,
    Line,
    Point,
    Polygon,
    Tiles,
)
from knight.runtime.machine import require_memory

try:
    import matplotlib as mpl
    from matplotlib import lines, patches, text
    from matplotlib.artist import Artist
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.figure import Figure
    from matplotlib.path import Path
    from matplotlib.transforms import Affine2D, Transform
    from PIL import Image

    from knight.render.fonts import text_keywords
except ImportError as error:
    raise ImportError(
        "plots, PNG, PDF and GIF need Matplotlib: pip install matplotlib (the 'plot' extra)",
        name="matplotlib",
    ) from error

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.backend_bases import RendererBase

POINTS_PER_INCH = 72
_BYTES_PER_PIXEL = 12  # the canvas, and the copies that saving it makes


def plot(drawing: Drawing, ax: Axes | None) -> Axes:
    """Draw into `ax`, or into a new pyplot figure."""
    if ax is None:
        from matplotlib import pyplot as plt

        ax = _fill(plt.figure(), drawing)
    elif not isinstance(ax, mpl.axes.Axes):
        raise TypeError(f"ax must be a Matplotlib Axes or None, not {type(ax).__name__}")
    sizer = _Sizer(ax)
    for tint in drawing.tint():
        patch = patches.Polygon(tint.points, color=tint.colour, linewidth=0, clip_on=False)
        ax.add_artist(patch).set_zorder(-1)
    artists = list(_paint_all(ax, drawing.elements, sizer, ax.transData))
    for depth, artist in enumerate(artists):
        # Matplotlib's own z-orders begin at 1, so whatever the user adds is drawn on top.
        artist.set_zorder(depth / len(artists))
    box = drawing.box
    ax.set(xlim=(box.left, box.right), ylim=(box.bottom, box.top), aspect="equal")
    ax.set_axis_off()
    if drawing.heading:
        title = "\n".join(drawing.heading)
        heading = ax.set_title(title, color=drawing.ink, pad=0, **text_keywords(title, bold=True))
        heading.set_linespacing(1.2)  # The lines of a tall font would otherwise leave the picture.
        sizer.sizes.append((heading, TITLE_PIXELS / drawing.scale))
    return ax


def to_figure(drawing: Drawing) -> Figure:
    """Return a figure that pyplot does not know of, so no window opens and nothing leaks."""
    figure = Figure()
    plot(drawing, _fill(figure, drawing))
    return figure


def new_figure(width: float, height: float) -> Figure:
    """Return an empty figure of that many inches, which lays out its own contents."""
    return Figure((width, height), layout="constrained", facecolor=colours.PAPER)


def figure_bytes(figure: Figure, kind: str, dpi: float = DEFAULT_DPI["png"]) -> bytes:
    """Return a PNG, PDF or SVG file. Text stays text, and no date is written into the file."""
    if kind == "png":
        width, height = (round(inches * dpi) for inches in figure.get_size_inches())
        require_memory(_BYTES_PER_PIXEL * width * height, f"a PNG of {width:,}x{height:,} pixels")
    undated = {"pdf": {"CreationDate": None}, "svg": {"Date": None}}.get(kind)
    stream = io.BytesIO()
    with _saving():
        figure.savefig(stream, format=kind, dpi=dpi, metadata=undated)
    return stream.getvalue()


def pdf_bytes(pages: Iterable[Drawing], dpi: float) -> bytes:
    """Return a PDF file with a page for each drawing."""
    from matplotlib.backends.backend_pdf import PdfPages

    stream = io.BytesIO()
    with _saving(), PdfPages(stream, metadata={"CreationDate": None}) as pdf:
        for page in pages:
            pdf.savefig(to_figure(page), dpi=dpi)
    return stream.getvalue()


@contextmanager
def _saving() -> Iterator[None]:
    """Keep text as text, and a figure's size and background, whatever the user's settings."""
    fonts = {"pdf.fonttype": 42, "svg.fonttype": "none", "svg.hashsalt": "knight"}
    page = {"savefig.bbox": None, "savefig.facecolor": "auto", "savefig.transparent": False}
    settings: Any = fonts | page
    with mpl.rc_context(settings), warnings.catch_warnings():
        # Matplotlib would warn of each missing character. `text_keywords` has warned once.
        warnings.filterwarnings("ignore", "Glyph .* missing from|Matplotlib currently does not")
        yield


class Rasterizer:
    """Makes bitmaps: of a drawing, and of elements to be laid over it."""

    def __init__(self, drawing: Drawing, dpi: float) -> None:
        figure = to_figure(drawing)
        figure.set(dpi=dpi, facecolor=drawing.background or colours.PAPER)
        canvas: Any = FigureCanvasAgg(figure)  # whose methods have no types
        self._canvas = canvas
        self._ax, self._box = figure.axes[0], drawing.box
        with _saving():
            canvas.draw()
        self.backdrop = self._canvas_image().convert("RGB")
        self._to_pixels: Any = self._ax.transData.frozen()

    def pixel_at(self, at: Point) -> tuple[int, int]:
        x, y = self._to_pixels.transform(at)
        return round(x), round(self.backdrop.height - y)

    def bitmap(self, elements: Sequence[Element], at: Point) -> tuple[Image.Image, tuple[int, int]]:
        """Paint the elements at `at`, on a transparent background.

        Return the image, cropped to what was painted, and the position of its top left pixel.
        """
        ax, box, (x, y) = self._ax, self._box, at
        renderer, sizer = self._canvas.get_renderer(), _Sizer(ax)
        artists: list[Artist] = [sizer, *_paint_all(ax, elements, sizer, ax.transData)]
        ax.set(xlim=(box.left - x, box.right - x), ylim=(box.bottom - y, box.top - y))
        renderer.clear()
        for artist in artists:
            artist.draw(renderer)
            artist.remove()
        image = self._canvas_image()
        crop = image.getbbox() or (0, 0, 1, 1)
        return image.crop(crop), crop[:2]

    def _canvas_image(self) -> Image.Image:
        return Image.fromarray(np.asarray(self._canvas.buffer_rgba()))


def _fill(figure: Figure, drawing: Drawing) -> Axes:
    """Size an empty figure for the drawing, and return axes that fill it below the title."""
    # An old Matplotlib rounds down, so it would turn 119.999999999 pixels into 119.
    width, height = (pixels + 1e-9 for pixels in drawing.pixels)
    figure.set_size_inches(width / PIXELS_PER_INCH, height / PIXELS_PER_INCH)
    figure.set_facecolor(drawing.background or "none")
    return figure.add_axes((0, 0, 1, drawing.box.height / drawing.page.height))


class _Sizer(Artist):
    """Keeps text and lines in proportion to the board, however large the axes turn out.

    Matplotlib measures fonts and line widths in points, and a drawing measures them in cells.
    This artist is drawn first. By then the size of a cell is known, so it can convert them.
    """

    def __init__(self, ax: Axes) -> None:
        super().__init__()
        self._ax = ax
        self.sizes: list[tuple[text.Text | lines.Line2D | patches.Patch, float]] = []
        self.set(zorder=-1, in_layout=False)
        ax.add_artist(self)

    def draw(self, renderer: RendererBase) -> None:
        (left, _), (right, _) = self._ax.transData.transform([(0, 0), (1, 0)])
        points_per_cell = abs(right - left) * POINTS_PER_INCH / self._ax.figure.dpi
        for artist, size in self.sizes:
            if isinstance(artist, text.Text):
                artist.set_fontsize(max(size * points_per_cell, 1))
            else:
                artist.set_linewidth(size * points_per_cell)


def _paint_all(
    ax: Axes, elements: Sequence[Element], sizer: _Sizer, place: Transform, zoom: float = 1
) -> Iterator[Artist]:
    """Paint the elements. `place` maps their points to the screen, and enlarges them by `zoom`."""
    for element in elements:
        if isinstance(element, Inset):
            inner = Affine2D().scale(element.zoom).translate(*element.origin) + place
            yield from _paint_all(ax, element.elements, sizer, inner, zoom * element.zoom)
        else:
            artist = _paint(ax, element, sizer, zoom)
            artist.set_transform(place)
            yield artist


def _paint(
    ax: Axes, element: Tiles | Line | Disc | Polygon | Label, sizer: _Sizer, zoom: float
) -> Artist:
    match element:
        case Tiles(box, codes, palette):
            table = np.array([list(colours.channels(colour)) for colour in palette], np.uint8)
            extent = (box.left, box.right, box.bottom, box.top)
            return ax.imshow(table[codes], extent=extent, origin="upper", interpolation="none")
        case Line(_, colour, width) if element.smooth or element.closed:
            patch = patches.PathPatch(_path(element), fill=False, color=colour, snap=False)
            patch.set(capstyle="round", joinstyle="round")
            sizer.sizes.append((patch, width * zoom))
            return ax.add_artist(patch)
        case Line(points, colour, width, _, dashed):
            x, y = np.transpose(points)
            line = lines.Line2D(x, y, color=colour, linestyle=(0, (1, 2)) if dashed else "-")
            line.set(solid_capstyle="round", dash_capstyle="round", solid_joinstyle="round")
            sizer.sizes.append((line, width * zoom))
            return ax.add_line(line)
        case Disc(centre, radius, colour):
            return ax.add_artist(patches.Circle(centre, radius, color=colour, linewidth=0))
        case Polygon(points, colour):
            return ax.add_artist(patches.Polygon(points, color=colour, linewidth=0))
        case Label((x, y), _, size, colour, align, bold):
            style = {"color": colour, **text_keywords(element.text, bold)}
            label = ax.text(x, y + BASELINE * size, element.text, ha=align, va="baseline", **style)
            label.set(clip_on=True, in_layout=False)
            sizer.sizes.append((label, size * zoom))
            return label


def _path(line: Line) -> Path:
    start, kind = line.points[0], Path.CURVE4 if line.smooth else Path.LINETO
    rest = line.curves()[:, 1:].reshape(-1, 2).tolist() if line.smooth else line.points[1:]
    kinds = [Path.MOVETO, *[kind] * len(rest), *[Path.CLOSEPOLY] * line.closed]
    return Path([start, *rest, *[start] * line.closed], kinds)
