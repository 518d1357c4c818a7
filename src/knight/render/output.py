"""The file formats of pictures and charts, and the checks of their text and resolution."""

from __future__ import annotations

import re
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

# XML has no way to write these characters, not even escaped. Line breaks are kept.
_UNWRITABLE = re.compile("[\0-\t\v-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def clean_text(text: object, argument: str) -> str:
    """Check a user's text, and return it with spaces in place of control characters."""
    if not isinstance(text, str | None):
        raise TypeError(f"{argument} must be a string, not {show(text)}")
    if text and len(text) > LONGEST_TEXT:
        raise ValueError(f"{argument} may have {LONGEST_TEXT:,} characters, not {len(text):,}")
    return _UNWRITABLE.sub(" ", text or "")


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
