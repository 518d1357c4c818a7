"""The text of a word puzzle: one letter or syllable for each step of a route."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice

from knight.render.output import MOST_NUMBERS, clean_text
from knight.runtime.arguments import is_ordered
from knight.runtime.messages import Option, counted, refusal, show

BOLD_WIDTH = 1.1  # how many times wider bold text is
_WIDTHS = {
    0.32: " ijlI.,:;'",
    0.42: "frt!()[]-",
    0.56: "csz",
    1.0: "mwMW%@#&\xc6\xe6\u0152\u0153\u0416\u0428\u0429\u042e\u0436\u0448\u0449\u044e",
}
_LONGEST_TEXT = 20 * MOST_NUMBERS
# These join the next character to their letter: the zero-width joiner, and the viramas of
# Devanagari, Bengali, Gujarati, Oriya, Telugu and Malayalam.
_JOINERS = "\u200d\u094d\u09cd\u0acd\u0b4d\u0c4d\u0d4d"
# Like accents, these belong to the letter before them: the zero-width joiner and non-joiner, the
# vowel "am" of Thai and Lao, and the skin tones of emoji.
_TRAILING = "\u200c\u200d\u0e33\u0eb3\U0001f3fb\U0001f3fc\U0001f3fd\U0001f3fe\U0001f3ff"


def checked_text(text: object) -> str | tuple[str, ...] | None:
    """Check the option `text`, and return a string as a string, and any list as a tuple."""
    if text is None:
        return None
    if isinstance(text, str):
        return clean_text(text, "text", _LONGEST_TEXT)
    if not is_ordered(text):
        raise TypeError(f"text must be a string or a list of strings, not {show(text)}")
    parts = list(islice(text, MOST_NUMBERS + 1))
    if not all(isinstance(part, str) for part in parts):
        raise TypeError(f"each part of text must be a string, but it has {show(parts)}")
    return tuple(" ".join(clean_text(part, "each part of text").split()) for part in parts)


def one_for_each_step(text: str | Iterable[str], steps: int) -> list[str]:
    """Cut the text into `steps` parts: into letters, or else at its spaces and hyphens.

    There are never fewer letters than syllables, and if there are as many, they are the same.
    So the number of steps tells which of the two the user means.
    """
    if isinstance(text, str):
        letters = [letter for word in text.split() for letter in _letters(word)]
        syllables = re.findall(r"[^\s\N{SOFT HYPHEN}\N{HYPHEN}-]+", text)
        readings = {"letter": letters, "syllable": syllables}
    else:
        readings = {"part": list(text)}
    for parts in readings.values():
        if len(parts) == steps:
            return parts
    has = " or ".join(counted(len(parts), name) for name, parts in readings.items())
    raise refusal("{} has {}, but the route has {}", Option("text"), has, counted(steps, "square"))


def width_in_ems(text: str, *, bold: bool = False) -> float:
    """Estimate the width of the text, in font sizes.

    The viewer chooses the font. So the widths follow DejaVu Sans, the widest of the likely fonts.
    """
    return sum(map(_character_width, text)) * (BOLD_WIDTH if bold else 1)


@lru_cache(maxsize=1024)
def _character_width(character: str) -> float:
    category = unicodedata.category(character)
    if category in ("Mn", "Cf"):  # Accents and joiners take no room.
        return 0
    if unicodedata.east_asian_width(character) in "WF":
        return 1.25 if category == "So" else 1  # Emoji are wider than Chinese characters.
    letter = unicodedata.normalize("NFD", character)[0]
    usual = {"Lu": 0.78, "Sm": 0.84}.get(category, 0.64)  # capitals, and signs such as + and <
    return next((width for width, letters in _WIDTHS.items() if letter in letters), usual)


def is_right_to_left(text: str) -> bool:
    """Tell whether the text begins in a script such as Arabic or Hebrew."""
    directions = map(unicodedata.bidirectional, text)
    return next((each for each in directions if each in ("L", "R", "AL")), "L") != "L"


def _letters(word: str) -> list[str]:
    """Split a word into what its reader sees as letters. An accent stays on its letter."""
    letters: list[str] = []
    for character in unicodedata.normalize("NFC", word):
        trails = unicodedata.category(character).startswith("M") or character in _TRAILING
        if letters and (trails or letters[-1][-1] in _JOINERS):
            letters[-1] += character
        else:
            letters.append(character)
    return letters
