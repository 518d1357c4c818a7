"""Paint a drawing as SVG, still or animated.

The markup has no ids, style sheets or scripts. Many pictures can therefore share one notebook
page without disturbing each other, and sites that strip active content still show them. An
animation uses SVG's own <animate> elements. A viewer that ignores them shows the finished picture.
"""

from __future__ import annotations

import base64
import struct
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from html import escape
from itertools import groupby, pairwise, starmap
from math import dist

from knight.render import colours
from knight.render.film import LONGEST_SECONDS, PAUSE_SECONDS, SECONDS_PER_MOVE
from knight.render.letters import is_right_to_left
from knight.render.shapes import (
    BASELINE,
    Box,
    Disc,
    Drawing,
    Element,
    Inset,
    Label,
    Line,
    Motion,
    Point,
    Polygon,
    Tiles,
)
from knight.runtime.backend import Array

FONTS = "Helvetica,Arial,'DejaVu Sans',sans-serif"
ANCHORS = {"left": "start", "center": "middle", "right": "end"}
UNITS = 20  # SVG units to a cell: whole numbers for moves, and no font too small to lay out
MOST_VECTOR_TILES = 2500  # more than this are smaller as a bitmap
SHARP_PIXELS = 720


def to_svg(drawing: Drawing) -> str:
    """Return the whole SVG document, in ASCII."""
    page, background = drawing.page, drawing.background
    clock = _Clock(drawing.motion.steps) if drawing.motion else None
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f"{_size(drawing)} "
        f'viewBox="{_numbers(*page)}" font-family="{FONTS}" text-anchor="middle" '
        f'stroke-linecap="round" stroke-linejoin="round" role="img">',
        f"<title>{escape(drawing.title or drawing.description)}</title>",
        f"<desc>{escape(drawing.description)}</desc>",
        *([f'<rect {_place(page)} fill="{background}"/>'] if background else []),
        *(_paint(element, clock) for element in (*drawing.heading_labels(), *drawing.elements)),
    ]
    if drawing.motion and clock:
        parts.append(_moving_piece(drawing.motion, clock))
    return "\n".join([*parts, "</svg>\n"]).encode("ascii", "xmlcharrefreplace").decode("ascii")


def fragment(elements: Sequence[Element]) -> str:
    """Return the markup of the elements, not animated, for use inside an SVG document."""
    return "".join(_paint(element, None) for element in elements)


def _size(drawing: Drawing) -> str:
    width, height = drawing.pixels
    if drawing.size is None:
        return f'width="{width:.0f}" height="{height:.0f}"'
    number, unit = drawing.size
    return f'width="{number:g}{unit}" height="{number * height / width:g}{unit}"'


class _Clock:
    """Turns the steps of a route into moments of an endless loop."""

    def __init__(self, steps: int) -> None:
        travel = min(steps * SECONDS_PER_MOVE, LONGEST_SECONDS)
        self._seconds = travel + PAUSE_SECONDS
        self._share_per_step = travel / self._seconds / steps

    def timing(self, *steps: float) -> str:
        moments = ";".join(f"{step * self._share_per_step:.4f}" for step in steps)
        return f'keyTimes="0;{moments};1" dur="{self._seconds:.1f}s" repeatCount="indefinite"'

    def appear(self, step: float) -> str:
        if not step:
            return ""
        return (
            f'<animate attributeName="opacity" values="0;1;1" calcMode="discrete" '
            f"{self.timing(step)}/>"
        )


def _paint(element: Element, clock: _Clock | None) -> str:
    if isinstance(element, Tiles):
        return (
            _vector_tiles(element) if element.codes.size <= MOST_VECTOR_TILES else _bitmap(element)
        )
    if isinstance(element, Line):
        return _line(element, clock)
    if isinstance(element, Inset):
        place = f"translate({_numbers(*element.origin)}) scale({element.zoom:g})"
        return f'<g transform="{place}">{fragment(element.elements)}</g>'
    content = clock.appear(element.step) if clock else ""
    if isinstance(element, Disc):
        x, y = element.centre
        tag, place = (
            "circle",
            f'cx="{_numbers(x)}" cy="{_numbers(y)}" r="{_numbers(element.radius)}"',
        )
    elif isinstance(element, Polygon):
        tag, place = "path", f'd="{_path(element.points)}z"'
    else:
        tag, place, content = "text", _text_place(element), escape(element.text) + content
    return _element(tag, f'{place} fill="{element.colour}"', content)


def _element(tag: str, attributes: str, content: str) -> str:
    return f"<{tag} {attributes}>{content}</{tag}>" if content else f"<{tag} {attributes}/>"


def _text_place(label: Label) -> str:
    # Office programs ignore dominant-baseline, so the baseline is lowered by half a digit here.
    x, y = label.at[0], label.at[1] + BASELINE * label.size
    place = f'x="{_numbers(x)}" y="{_numbers(y)}" font-size="{_numbers(label.size)}"'
    if label.align != "center":
        place += f' text-anchor="{ANCHORS[label.align]}"'
    elif is_right_to_left(label.text):  # Otherwise a full stop would be put at the wrong end.
        place += ' direction="rtl"'
    return place + (' font-weight="bold"' if label.bold else "")


def _line(line: Line, clock: _Clock | None) -> str:
    path = _curved_path(line.curves()) if line.smooth else _path(line.points)
    # The usual two decimals would change a very thin line too much, or make it vanish.
    width = _numbers(line.width) if line.width * UNITS > 0.25 else f"{line.width * UNITS:.3g}"
    attributes = (
        f'd="{path}{"z" * line.closed}" fill="none" stroke="{line.colour}" stroke-width="{width}"'
    )
    animation = clock.appear(line.steps[0]) if clock and line.steps else ""
    if line.dashed:
        attributes += f' stroke-dasharray="{_numbers(line.width, 2 * line.width)}"'
    elif clock and line.steps:
        # The line is drawn as a single dash, and the animation makes that dash longer.
        length = _numbers(sum(dist(a, b) for a, b in pairwise(line.points)))
        none, whole = f"0 {length}", f"{length} {length}"
        animation += (
            f'<animate attributeName="stroke-dasharray" values="{none};{none};{whole};{whole}" '
            f"{clock.timing(*line.steps)}/>"
        )
    return _element("path", attributes, animation)


def _moving_piece(motion: Motion, clock: _Clock) -> str:
    """Return the piece, which stays hidden unless the viewer plays animations.

    The piece travels at a constant speed. That keeps it in step, as a knight's moves are equal.
    """
    piece = fragment(motion.piece)
    return (
        f'<g opacity="0">{piece}<animate attributeName="opacity" values="1;0;0" '
        f'calcMode="discrete" {clock.timing(motion.steps)}/>'
        f'<animateMotion path="{_path(motion.track)}" keyPoints="0;1;1" calcMode="linear" '
        f"{clock.timing(motion.steps)}/></g>"
    )


def _vector_tiles(tiles: Tiles) -> str:
    """One path for each colour, made of the runs of that colour along the rows."""
    runs = defaultdict(list)
    for row, codes in enumerate(tiles.codes.tolist()):
        col = 0
        for code, run in groupby(codes):
            length = len(list(run))
            runs[code].append(f"M{col} {row}h{length}v1h-{length}z")
            col += length
    (rows, cols), box = tiles.codes.shape, tiles.box
    paths = "".join(f'<path fill="{tiles.palette[c]}" d="{"".join(d)}"/>' for c, d in runs.items())
    return (
        f'<g transform="translate({_numbers(box.left, box.top)}) '
        f'scale({box.width * UNITS / cols:g} {box.height * UNITS / rows:g})" '
        f'shape-rendering="crispEdges">{paths}</g>'
    )


def _bitmap(tiles: Tiles) -> str:
    data = base64.b64encode(b"".join(_png(tiles))).decode("ascii")
    return (
        f'<image {_place(tiles.box)} preserveAspectRatio="none" image-rendering="optimizeSpeed" '
        f'style="image-rendering:pixelated" xlink:href="data:image/png;base64,{data}"/>'
    )


def _png(tiles: Tiles) -> Iterator[bytes]:
    """Yield the bytes of a PNG file. Writing it here lets SVG work without an imaging library."""
    # Some viewers blur a bitmap that they enlarge, so it is enlarged here, which compresses well.
    zoom = max(SHARP_PIXELS // max(tiles.codes.shape), 1)
    pixels = tiles.codes.repeat(zoom, axis=0).repeat(zoom, axis=1)
    rows, cols = pixels.shape
    chunks = {
        b"IHDR": struct.pack(">IIBBBBB", cols, rows, 8, 3, 0, 0, 0),  # 8 bits, palette
        b"PLTE": b"".join(map(colours.channels, tiles.palette)),
        b"IDAT": zlib.compress(b"".join(b"\0" + row.tobytes() for row in pixels)),
        b"IEND": b"",
    }
    yield b"\x89PNG\r\n\x1a\n"
    for name, data in chunks.items():
        yield struct.pack(">I", len(data)) + name + data
        yield struct.pack(">I", zlib.crc32(name + data))


def _path(points: Sequence[Point]) -> str:
    """Return the SVG path through the points, as relative moves, which are short to write.

    The points are rounded before they are subtracted, so that rounding errors cannot add up.
    """
    rounded = [(round(x, 3), round(y, 3)) for x, y in points]
    moves = " ".join(_offset(x - a, y - b) for (a, b), (x, y) in pairwise(rounded))
    return f"M{_numbers(*rounded[0])}l{moves}".replace(" -", "-")


def _curved_path(curves: Array) -> str:
    """Do the same for cubic curves, each of four points."""
    rounded = curves.round(3)
    offsets = (rounded[:, 1:] - rounded[:, :1]).reshape(-1, 2).round(3) + 0.0  # with no -0.0
    moves = " ".join(starmap(_offset, offsets.tolist()))
    return f"M{_numbers(*rounded[0, 0])}c{moves}".replace(" -", "-")


@lru_cache(maxsize=256)
def _offset(right: float, down: float) -> str:
    """A route has few different moves, so most offsets have been written before."""
    return _numbers(right, down)


def _place(box: Box) -> str:
    x, y, width, height = map(_numbers, box)
    return f'x="{x}" y="{y}" width="{width}" height="{height}"'


def _numbers(*lengths: float) -> str:
    return " ".join(f"{length * UNITS:.2f}".rstrip("0").rstrip(".") for length in lengths)
