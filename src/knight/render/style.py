"""The options of a picture, checked once and then read by the layouts.

To add an option, give it a field here, a keyword in `Pictured.picture` (and in `Board.picture`, if
boards take it), and a flag in cli/options.py. Then read it in a layout.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields, replace
from typing import Any

from knight.render import colours
from knight.render.letters import checked_text
from knight.render.output import LABELS, PIXELS_PER_UNIT, Length, checked_length, clean_text
from knight.runtime.arguments import boolean, one_of
from knight.runtime.messages import Option, refusal, show

CHESS, LINE, GRID = STYLES = "chess", "line", "grid"
FOR_EVERY_PICTURE = "style", "title", "caption", "labels", "legend", "background", "size"
NO_BACKGROUND = "none"
SMALLEST_SIZE, LARGEST_SIZE = 5, 5000  # millimetres


@dataclass
class Style:
    """`Pictured.picture` explains each option. None leaves the choice to the layout."""

    style: str = CHESS
    title: str | None = None
    caption: str | None = None
    numbers: bool | None = None
    line: bool | None = None
    animate: bool = False
    color: str | None = None
    labels: str | None = None
    legend: bool = True
    smooth: bool = False
    width: float | str | None = None
    background: str | None = None
    size: float | str | None = None
    text: str | Iterable[str] | None = None

    def __post_init__(self) -> None:
        one_of(self.style, Option("style"), STYLES)
        for name in "title", "caption":
            if (text := getattr(self, name)) is not None:
                setattr(self, name, clean_text(text, name))
        for name in "numbers", "line":
            if (choice := getattr(self, name)) is not None:
                setattr(self, name, boolean(choice, name))
        for name in "animate", "legend", "smooth":
            setattr(self, name, boolean(getattr(self, name), name))
        if self.labels is not None:
            one_of(self.labels, Option("labels"), LABELS)
        self.color = colours.checked_colour(self.color, "color")
        if not isinstance(self.background, str) or self.background != NO_BACKGROUND:
            self.background = colours.checked_colour(self.background, "background")
        self.text = checked_text(self.text)
        self.line_width = checked_length(self.width, "width", (*PIXELS_PER_UNIT, "%"))
        self.page_width = _checked_size(self.size)

    @classmethod
    def of_arguments(cls, arguments: Mapping[str, Any]) -> Style:
        """Pick the options from the `locals()` of a method, so that none can be forgotten."""
        return cls(**{name: arguments[name] for name in STYLE_OPTIONS if name in arguments})

    @property
    def paper(self) -> str | None:
        """The colour behind the picture, or None if the picture is transparent."""
        if self.background is None:
            return None if self.style == LINE else colours.PAPER
        return None if self.background == NO_BACKGROUND else self.background

    @property
    def ink(self) -> str:
        """The colour of text, which can be read on the paper."""
        ink = colours.ink_on(self.paper or colours.PAPER)
        return colours.BLACK if ink == colours.INK and self.style != CHESS else ink

    def with_default_text(self, *, title: str | None = None, caption: str | None = None) -> Style:
        """Return a copy with this title and this caption, where the user gave none."""
        return replace(
            self,
            title=title if self.title is None else self.title,
            caption=caption if self.caption is None else self.caption,
        )

    def allow_only(self, subject: str, *names: str) -> None:
        """For a `subject` that is not a route, refuse each option that its picture would ignore."""
        if self.style == LINE:
            raise refusal("{} is for routes, not for {}", Option("style", LINE), subject)
        for field in fields(self):
            value = getattr(self, field.name)
            if value != field.default and field.name not in (*FOR_EVERY_PICTURE, *names):
                raise refusal("{} does not apply to {}", Option(field.name, value), subject)


STYLE_OPTIONS = tuple(field.name for field in fields(Style))


def _checked_size(size: object) -> Length | None:
    if (length := checked_length(size, "size", PIXELS_PER_UNIT)) is None:
        return None
    number, unit = length
    if not SMALLEST_SIZE <= number * PIXELS_PER_UNIT[unit] / PIXELS_PER_UNIT["mm"] <= LARGEST_SIZE:
        template = "{} must be from {}mm to {}mm, not {}. A number with no unit counts pixels"
        raise refusal(template, Option("size"), SMALLEST_SIZE, LARGEST_SIZE, show(size))
    return length
