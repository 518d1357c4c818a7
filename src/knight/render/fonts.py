"""Fonts for the characters that Matplotlib's own lacks, such as those of a Chinese title."""

from __future__ import annotations

import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any

import matplotlib as mpl
from matplotlib import font_manager
from matplotlib.ft2font import FT2Font

# Hebrew, Arabic and the scripts of South Asia, Tibet, Myanmar and Cambodia join or reorder their
# letters. Matplotlib does that from release 3.11.
_SHAPED = re.compile("[\u0590-\u0dff\u0f00-\u109f\u1780-\u17ff]{2}")


def text_keywords(text: str, bold: bool = False) -> dict[str, Any]:
    """Return the keywords with which Matplotlib shows `text` as it is, never as a formula."""
    style = {"parse_math": False, "usetex": False, "weight": "bold" if bold else "normal"}
    if text.isascii():
        return style
    if mpl.__version_info__ < (3, 11) and _SHAPED.search(text):
        warnings.warn(
            "Matplotlib before 3.11 does not join or order the letters of scripts such as Arabic, "
            "Hebrew and Devanagari. Upgrade Matplotlib, or save as SVG",
            stacklevel=1,
        )
    chosen = tuple(mpl.rcParams["font.family"])
    added, missing = _fallbacks(chosen, frozenset(text) - {"\n"})
    if missing:
        warnings.warn(
            f"no installed font has {missing[:20]!a}, which will show as boxes. Install one that "
            "does, such as Noto Sans CJK; or add a font file with matplotlib.font_manager."
            "fontManager.addfont(file) and name it in matplotlib.rcParams['font.family']; "
            "or save as SVG, which leaves the font to the viewer",
            stacklevel=2,
        )
    # Few such fonts have a bold face.
    return style | {"family": [*chosen, *added], "weight": "normal"} if added else style


@lru_cache(maxsize=256)
def _fallbacks(chosen: tuple[str, ...], characters: frozenset[str]) -> tuple[list[str], str]:
    """Return the font families to add to `chosen`, and the characters that no font has."""
    missing = set(characters)
    for family in chosen:
        file = font_manager.findfont(font_manager.FontProperties(family=[family]))
        missing -= _covered(file, missing)
    added = []
    fonts = _installed()
    while missing and (font := next(fonts, None)):
        if covered := _covered(font.fname, missing):
            added.append(font.name)
            missing -= covered
    return added, "".join(sorted(missing))


def _covered(file: str, characters: set[str]) -> set[str]:
    with suppress(OSError, RuntimeError):  # a font that is gone, or damaged
        font = FT2Font(file)
        return {each for each in characters if font.get_char_index(ord(each))}
    return set()


def _installed() -> Iterator[font_manager.FontEntry]:
    """Yield the installed fonts. Upright, regular and sans-serif fonts come first."""
    manager = font_manager.fontManager
    # Matplotlib caches its list of fonts, so it misses a font that the user has just installed.
    for file in set(font_manager.findSystemFonts()) - {font.fname for font in manager.ttflist}:
        with suppress(OSError, RuntimeError):
            manager.addfont(file)
    # "Last Resort" has a box for every character.
    real = (font for font in manager.ttflist if not font.name.startswith(("Last", ".Last")))
    yield from sorted(
        real,
        key=lambda font: (
            font.style != "normal",
            font.weight != 400,
            "Serif" in font.name,
            font.name,
        ),
    )
