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
from knight.render.margins import Bar, Sign
from knight.render.svg import UNITS, fragment, to_svg

_NOTEBOOK_PIXELS = 560


def to_html(film: Film) -> str:
    """Return the whole web page, in ASCII."""
    drawing = film.backdrop
    page = Template(files("knight.render").joinpath("player.html").read_text("ascii")).substitute(
        name=escape(drawing.title or drawing.description),
        title=escape(drawing.title),
        heading=escape(drawing.description),
        rule=escape(film.rule),
        board=to_svg(drawing),
        key="".join(map(_key_entry, film.surround.key)),
        caption=escape(film.surround.caption),
        verdict=escape(film.verdict),
        verdict_colour=film.verdict_colour,
        last=len(film.shots) - 1,
        film=_packed(film),
    )
    return page.encode("ascii", "xmlcharrefreplace").decode("ascii")


def to_iframe(film: Film) -> str:
    """Return the page in an iframe, which keeps it apart from a notebook's styles and keys."""
    return (
        f'<iframe sandbox="allow-scripts" title="{escape(film.backdrop.description)}" '
        f'style="width:100%;height:{_NOTEBOOK_PIXELS}px;border:0" srcdoc="{escape(to_html(film))}">'
        "</iframe>"
    )


def _key_entry(entry: Sign | Bar) -> str:
    if isinstance(entry, Sign):
        sign = fragment(entry.draw((0.5, 0.5), 0.42))
        return f'<li><svg viewBox="0 0 {UNITS} {UNITS}">{sign}</svg>{escape(entry.meaning)}</li>'
    shades = "".join(f'<i style="background:{colour}"></i>' for colour in entry.palette)
    return f"<li>{escape(entry.low)}<span>{shades}</span>{escape(entry.high)}</li>"


def _packed(film: Film) -> str:
    """Return the film as compressed JSON, in base64.

    Each distinct stamp is stored once, as a "sprite" of SVG. A shot lists its stamps as the number
    of the sprite, x, y, and whether it is raised.
    """
    numbers: dict[str, int] = {}
    sprites: list[str] = []

    def listed(stamps: Sequence[Stamp]) -> list[tuple[int, float, float, int]]:
        found = []
        for elements, (x, y), raised in stamps:
            if (number := numbers.setdefault(repr(elements), len(sprites))) == len(sprites):
                sprites.append(fragment(elements))
            found.append((number, round(x * UNITS, 1), round(y * UNITS, 1), int(raised)))
        return found

    shots = [(kept, listed(added), listed(over), *rest) for kept, added, over, *rest in film.shots]
    content = {
        "sprites": sprites,
        "shots": shots,
        "units": UNITS,
        "size": [film.backdrop.box.width, film.backdrop.box.height],
        "labels": [film.surround.col_labels, film.surround.row_labels],
    }
    text = json.dumps(content, separators=(",", ":"))
    return base64.b64encode(zlib.compress(text.encode("ascii"))).decode("ascii")
