"""A film as one web page that needs no network. player.html holds the controls and the script."""

from __future__ import annotations

import base64
import json
import zlib
from collections.abc import Sequence
from html import escape
from importlib.resources import files
from string import Template

from knight.render.film import Film, Stamp
from knight.render.svg import UNITS, fragment, to_svg

_CONTROLS_PIXELS = 190


def to_html(film: Film) -> str:
    """Return the whole web page, in ASCII."""
    drawing = film.backdrop
    page = Template(files("knight.render").joinpath("player.html").read_text("ascii")).substitute(
        title=escape(drawing.title or drawing.description),
        board=to_svg(drawing),
        last=len(film.shots) - 1,
        film=_packed(film),
    )
    return page.encode("ascii", "xmlcharrefreplace").decode("ascii")


def to_iframe(film: Film) -> str:
    """Return the page in an iframe, which keeps it apart from a notebook's styles and keys."""
    drawing = film.backdrop
    height = drawing.box.height * drawing.scale + drawing.heading_pixels + _CONTROLS_PIXELS
    return (
        f'<iframe sandbox="allow-scripts" title="{escape(drawing.description)}" '
        f'style="width:100%;height:{height:.0f}px;border:0" srcdoc="{escape(to_html(film))}">'
        "</iframe>"
    )


def _packed(film: Film) -> str:
    """Return the film as compressed JSON, in base64.

    Each distinct stamp is stored once, as a "sprite" of SVG. A shot lists its stamps as the number
    of the sprite, x and y.
    """
    numbers: dict[str, int] = {}
    sprites: list[str] = []

    def listed(stamps: Sequence[Stamp]) -> list[tuple[int, float, float]]:
        found = []
        for elements, (x, y) in stamps:
            if (number := numbers.setdefault(repr(elements), len(sprites))) == len(sprites):
                sprites.append(fragment(elements))
            found.append((number, round(x * UNITS, 1), round(y * UNITS, 1)))
        return found

    shots = [(kept, listed(added), listed(over), words) for kept, added, over, words in film.shots]
    text = json.dumps({"sprites": sprites, "shots": shots}, separators=(",", ":"))
    return base64.b64encode(zlib.compress(text.encode("ascii"))).decode("ascii")
