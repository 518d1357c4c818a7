"""The colours of every picture."""

import re
from collections.abc import Sequence
from contextlib import suppress

from knight.runtime.messages import Option, refusal, show

PAPER = "#ffffff"
BLACK = "#000000"
INK = "#1f2937"
FAINT_INK = "#6b7280"
LIGHT_SQUARE = "#f7f4ec"
DARK_SQUARE = "#e4ddcc"
BORDER = "#b8b09c"
UNREACHABLE = "#d9dce1"
HOLE = "#252b36"
WITNESS = "#d92d20"
WITNESS_SQUARE = "#fbc4b8"
NEXT = "#fcd34d"

# Every colour of a route is dark enough to carry a white step number.
ROUTE = ("#0b8a78", "#1570c4", "#5b48d0", "#b02a9b", "#d92d4b", "#d9620a")
REQUIRED, PREFIX = ROUTE[:2]
# Each colour is darker than the last, so a heat map can be read in grey, or if colour-blind.
HEAT = ("#fdf0b0", "#c3e6a8", "#7bcfb6", "#45a9c8", "#3d78c2", "#5b45ad")
# Okabe and Ito's colours, which colour-blind readers can tell apart.
SERIES = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")

# The names that work without Matplotlib, with their values in CSS.
_NAMED = {
    "black": "#000000", "white": "#ffffff", "gray": "#808080", "grey": "#808080",
    "red": "#ff0000", "green": "#008000", "blue": "#0000ff", "navy": "#000080",
    "teal": "#008080", "purple": "#800080", "orange": "#ffa500", "brown": "#a52a2a",
}  # fmt: skip


def checked_colour(color: object, argument: str) -> str | None:
    """Return a user's colour as `#rrggbb`. No other text from the user may reach a file."""
    if color is None:
        return None
    if not isinstance(color, str):
        raise TypeError(
            f"{argument} must be a string, such as 'red' or '#1570c4', not {show(color)}"
        )
    colour = _NAMED.get(color.lower(), color.lower())
    if re.fullmatch("#([0-9a-f]{3}){1,2}", colour):
        return colour if len(colour) == 7 else "#" + "".join(2 * digit for digit in colour[1:])
    with suppress(ImportError, ValueError):
        from matplotlib.colors import to_hex

        if colour != "none":
            return to_hex(color)
    template = "{} must be #rrggbb, one of {}, or with Matplotlib any colour that it names, not {}"
    raise refusal(template, Option(argument), ", ".join(_NAMED), show(color))


def tints(colour: str | None, otherwise: Sequence[str]) -> Sequence[str]:
    """Return the two ends of a scale from pale to `colour`, or `otherwise` if that is None."""
    return (_blend((PAPER, colour), 0.12), colour) if colour else otherwise


def channels(colour: str) -> bytes:
    """Return the red, green and blue of `#rrggbb`."""
    return bytes.fromhex(colour[1:])


def ramp(stops: Sequence[str], count: int) -> list[str]:
    """Return `count` colours spread evenly from the first stop to the last."""
    return [_blend(stops, i / max(count - 1, 1)) for i in range(count)]


def ink_on(colour: str) -> str:
    """Return a colour for text that can be read on a background of `colour`."""
    red, green, blue = channels(colour)
    return INK if 0.299 * red + 0.587 * green + 0.114 * blue > 140 else PAPER


def _blend(stops: Sequence[str], fraction: float) -> str:
    position = fraction * (len(stops) - 1)
    below = min(int(position), len(stops) - 2)
    pairs = zip(channels(stops[below]), channels(stops[below + 1]), strict=True)
    return "#" + bytes(round(a + (b - a) * (position - below)) for a, b in pairs).hex()
