"""File formats, units of length and sizes of paper, and the checks of a user's values."""

from __future__ import annotations

import re
from collections.abc import Collection
from numbers import Real

from knight.runtime.messages import Option, refusal, show

STILL_FORMATS = ("svg", "png", "pdf")
PICTURE_FORMATS = (*STILL_FORMATS, "gif")
FILM_FORMATS = ("html", "gif")
LABELS = ("names", "numbers", "none")
PIXELS_PER_INCH = 96  # as in SVG, so that all kinds of file come out the same size
DEFAULT_DPI = {"png": 192, "pdf": 192, "gif": PIXELS_PER_INCH}
LEAST_DPI, MOST_DPI = 36, 1200
LONGEST_TEXT = 2000
MOST_NUMBERS = 2500  # the most squares that a picture writes on

Length = tuple[float, str]  # a number and its unit
_UNITS_PER_INCH = {"mm": 25.4, "cm": 2.54, "in": 1, "pt": 72, "px": PIXELS_PER_INCH}
PIXELS_PER_UNIT = {unit: PIXELS_PER_INCH / count for unit, count in _UNITS_PER_INCH.items()}
PAPERS = {"A4": ((210, 297), "mm"), "Letter": ((8.5, 11), "in")}

# XML has no way to write these characters, not even escaped. Line breaks are kept.
_UNWRITABLE = re.compile("[\0-\t\v-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def clean_text(text: object, argument: str, longest: int = LONGEST_TEXT) -> str:
    """Check a user's text, and return it with spaces in place of control characters."""
    if not isinstance(text, str | None):
        raise TypeError(f"{argument} must be a string, not {show(text)}")
    if text and len(text) > longest:
        raise ValueError(f"{argument} may have {longest:,} characters, not {len(text):,}")
    return _UNWRITABLE.sub(" ", text or "")


def checked_length(length: object, argument: str, units: Collection[str]) -> Length | None:
    """Read a length such as "150mm". As in SVG, a number with no unit counts pixels."""
    if length is None:
        return None
    if isinstance(length, bool) or not isinstance(length, str | Real):
        raise TypeError(f"{argument} must be a number or a string like '5mm', not {show(length)}")
    if isinstance(length, str):
        text = length
    else:  # A float cannot hold every integer.
        text = f"{float(length):f}" if length < 1e9 and not length <= 0 else ""
    match = re.fullmatch(r"(\d{0,9}\.?\d{1,20}) ?([a-z%]*)", text.strip().lower())
    if not match or (unit := match[2] or "px") not in units or not 0 < float(match[1]) < 1e9:
        template = "{} must be a positive number, alone or followed by one of {}, not {}"
        raise refusal(template, Option(argument), ", ".join(units), show(length))
    return float(match[1]), unit


def checked_dpi(dpi: object, format: str) -> float:
    """Check the dots per inch for a file of that format. None gives the format's default."""
    if dpi is None:
        return DEFAULT_DPI.get(format, PIXELS_PER_INCH)
    if isinstance(dpi, bool) or not isinstance(dpi, Real):
        raise TypeError(f"dpi must be a number, not {show(dpi)}")
    if format not in DEFAULT_DPI:
        raise refusal("{} is for png, pdf and gif, not for {}", Option("dpi"), format)
    if not (dpi <= MOST_DPI and not dpi < LEAST_DPI):
        template = "{} must be from {} to {:,}, not {}"
        raise refusal(template, Option("dpi"), LEAST_DPI, MOST_DPI, show(dpi))
    return float(dpi)
