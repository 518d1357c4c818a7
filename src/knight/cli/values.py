"""The types of the options' values."""

import re
import unicodedata
from collections.abc import Callable
from typing import Any

import click

from knight.leaper import PIECES, Leaper, as_leaper
from knight.runtime.algorithms import our_name_for
from knight.runtime.messages import show

WHOLE = r"[0-9]{1,2000}"  # Python prints up to 4,300 digits, and a board's area has twice these.

_UNITS = "kmgt"


def tidy(word: str) -> str:
    """Undo what input methods and word processors do to digits, commas and signs."""
    plain = unicodedata.normalize("NFKC", word).strip()
    return plain.translate({0xD7: "x", 0x2212: "-", 0x2013: "-", 0x2192: ">"})


class AlgorithmName(click.Choice[str]):
    """One of our algorithms. The error for a textbook's name, such as "greedy", gives ours."""

    def get_invalid_choice_message(self, value: Any, ctx: click.Context | None) -> str:
        message = super().get_invalid_choice_message(value, ctx)
        return f"{message.rstrip('.')}{our_name_for(value, self.choices)}."


def _leaper(word: str) -> Leaper | None:
    match = re.fullmatch(rf"\(?({WHOLE}) *[,x ] *({WHOLE})\)?", word)
    legs = (int(match[1]), int(match[2])) if match else (0, 0)
    return as_leaper(legs) if any(legs) else PIECES.get(word)


def _count(word: str) -> int | None:
    match = re.fullmatch(
        rf"({WHOLE}|[0-9]{{1,3}}(?:[,_][0-9]{{3}}){{1,99}})(?:e([0-9]{{1,2}}))?", word
    )
    count = int(re.sub("[,_]", "", match[1])) * 10 ** int(match[2] or 0) if match else 0
    return count or None


def _seconds(word: str) -> float | None:
    match = re.fullmatch(r"((?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e-?[0-9]+)?) *(ms|s|m|h)?", word)
    return float(match[1]) * {"ms": 1e-3, "m": 60, "h": 3600}.get(match[2], 1) if match else None


def _size(word: str) -> int | None:
    match = re.fullmatch(rf"([0-9]{{1,30}}(?:\.[0-9]+)?) *(?:([{_UNITS}])(i?)b?|b)", word)
    if not match:
        return None
    unit = (1024 if match[3] else 1000) ** (_UNITS.index(match[2]) + 1) if match[2] else 1
    return int(float(match[1]) * unit) or None


def _converter(parse: Callable[[str], Any], wanted: str) -> Callable[[str], Any]:
    def convert(word: str) -> Any:
        value = parse(tidy(word).lower())
        if value is None:
            raise click.BadParameter(f"must be {wanted}, not {show(word)}")
        return value

    return convert


LEAPER = _converter(
    _leaper, f"two lengths that are not both 0, such as 2,3, or one of {', '.join(PIECES)}"
)
COUNT = _converter(_count, "a whole number from 1 up, such as 500 or 1e6")
SECONDS = _converter(_seconds, "a number of seconds, such as 10 or 0.5")
SIZE = _converter(_size, "a size with its unit, such as 500MB or 2GB")
