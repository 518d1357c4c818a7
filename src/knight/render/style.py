"""The options of a picture, checked once and then read by the layouts.

To add an option, give it a field here, a keyword in `Pictured.picture` (and in `Board.picture`, if
boards take it), and a flag in cli/options.py. Then read it in a layout.
"""

from __future__ import annotations

from dataclasses import dataclass, fields, replace

from knight.render.colours import checked_colour
from knight.render.output import LABELS, clean_text
from knight.runtime.arguments import boolean, one_of
from knight.runtime.messages import Option, refusal

FOR_EVERY_PICTURE = "title", "caption", "labels"


@dataclass
class Style:
    """`Pictured.picture` explains each option. None leaves the choice to the layout."""

    title: str | None = None
    caption: str | None = None
    numbers: bool | None = None
    line: bool | None = None
    animate: bool = False
    color: str | None = None
    labels: str | None = None

    def __post_init__(self) -> None:
        for name in "title", "caption":
            if (text := getattr(self, name)) is not None:
                setattr(self, name, clean_text(text, name))
        for name in "numbers", "line":
            if (choice := getattr(self, name)) is not None:
                setattr(self, name, boolean(choice, name))
        self.animate = boolean(self.animate, "animate")
        self.color = checked_colour(self.color)
        if self.labels is not None:
            one_of(self.labels, Option("labels"), LABELS)

    def with_default_text(self, *, title: str | None = None, caption: str | None = None) -> Style:
        """Return a copy with this title and this caption, where the user gave none."""
        return replace(
            self,
            title=title if self.title is None else self.title,
            caption=caption if self.caption is None else self.caption,
        )

    def allow_only(self, subject: str, *names: str) -> None:
        """Refuse any option that was given, but that a picture of `subject` would ignore."""
        for field in fields(self):
            value = getattr(self, field.name)
            if value != field.default and field.name not in (*FOR_EVERY_PICTURE, *names):
                raise refusal("{} does not apply to {}", Option(field.name, value), subject)


STYLE_OPTIONS = tuple(field.name for field in fields(Style))
