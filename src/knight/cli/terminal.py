"""What the terminal can do: colour, wrapped lines and a progress bar."""

from __future__ import annotations

import os
import re
import shutil
import sys
import textwrap
from collections.abc import Callable
from time import perf_counter
from typing import TYPE_CHECKING, Any, Self, TextIO

import click

from knight.runtime.machine import format_bytes
from knight.runtime.messages import counted, show_duration
from knight.stats import Stats

if TYPE_CHECKING:
    import rich.progress

TextStyle = dict[str, Any]

START: TextStyle = {"fg": "green", "bold": True, "reverse": True}
END: TextStyle = {"fg": "magenta", "bold": True, "reverse": True}
FAINT: TextStyle = {"dim": True}
ALARM: TextStyle = {"fg": "red", "bold": True}
GOOD: TextStyle = {"fg": "green", "bold": True}

PATIENCE = 0.4  # seconds of work before a progress bar appears
_LONG_WRITE = 10**7  # Writing so many squares shows the bar at once, as the first line is slow.
_WIDEST = 100  # characters in a line


def is_interactive(stream: TextIO) -> bool:
    """Whether the stream is a terminal that can move its cursor."""
    return stream.isatty() and os.environ.get("TERM") != "dumb"


def has_colour(stream: TextIO) -> bool:
    return is_interactive(stream) and not os.environ.get("NO_COLOR")


def can_show(characters: str, stream: TextIO) -> bool:
    """Whether the stream can show these characters.

    A console that does not use Unicode lacks them, or draws them two cells wide.
    """
    return characters.isascii() or (stream.encoding or "").lower().startswith("utf")


def width(stream: TextIO) -> int:
    return min(shutil.get_terminal_size().columns, _WIDEST) if stream.isatty() else _WIDEST


def wrapped(sentence: str, stream: TextIO) -> str:
    """Break a sentence into lines for a terminal. A pipe or a file gets one line."""
    if not stream.isatty():
        return sentence
    return textwrap.fill(sentence, width(stream), break_long_words=False, break_on_hyphens=False)


def painted(grid: str, style_of: Callable[[str], TextStyle | None]) -> str:
    """Colour each cell of a board according to its text. Other lines stay plain."""

    def paint(cell: re.Match[str]) -> str:
        style = FAINT if cell[0] in ("#", "_", "...") else style_of(cell[0])
        return click.style(cell[0], **style) if style else cell[0]

    lines = grid.split("\n")
    return "\n".join(
        line if re.search("[:(]", line) else re.sub(r"\S+", paint, line) for line in lines
    )


def say(text: str, *, aside: bool = False) -> None:
    """Print on stdout, or on stderr with `aside`. Colour is dropped where it is unwanted."""
    stream = sys.stderr if aside else sys.stdout
    click.echo(text, stream, color=has_colour(stream))


class ProgressBar:
    """A progress bar on stderr, used in a `with`. Quick work shows none, and never loads Rich.

    With `animated=False` no thread redraws the bar, so it cannot spoil a timing.
    """

    def __init__(self, wanted: bool = True, *, animated: bool = True) -> None:
        self._wanted = wanted and is_interactive(sys.stderr)
        self._animated = animated and sys.platform != "emscripten"  # which has no threads
        self._started = perf_counter()
        self._display: rich.progress.Progress | None = None

    def searching(self, stats: Stats) -> None:
        """Show how far a search has come. Pass this method as its `progress=`."""
        detail = f"{stats.nodes:,} nodes"
        if stats.states:
            detail = f"{stats.states:,} states, {format_bytes(stats.memory)}"
        if stats.seconds_left is not None:
            left = show_duration(stats.seconds_left)
            detail = f"{counted(stats.shards, 'shard')} done, about {left} left (or try --no-split)"
        self.update(stats.algorithm, stats.fraction, detail)

    def writing(self, done: int, total: int) -> None:
        """Show how much is written. Pass this method as a writer's `progress=`."""
        report = self.show if total >= _LONG_WRITE else self.update
        report("writing", done / total, f"{done:,} of {total:,}")

    def update(self, work: str, fraction: float | None = None, detail: str = "") -> None:
        if self._display is not None or perf_counter() - self._started >= PATIENCE:
            self.show(work, fraction, detail)

    def show(self, work: str, fraction: float | None = None, detail: str = "") -> None:
        """Show the bar now, however short the work has been."""
        if not self._wanted:
            return
        display = self._display = self._display or self._new_display()
        task = display.tasks[0]
        # These are set directly, since Rich's `update` cannot go back to an unknown total.
        task.total, task.completed = None if fraction is None else 1, fraction or 0
        display.update(task.id, description=work, detail=detail, refresh=not self._animated)
        display.start()

    def _new_display(self) -> rich.progress.Progress:
        from rich import progress
        from rich.console import Console
        from rich.table import Column

        def text(template: str) -> progress.TextColumn:
            column = Column(no_wrap=True, overflow="crop")
            return progress.TextColumn(template, markup=False, table_column=column)

        display = progress.Progress(
            text("{task.description}"),
            progress.BarColumn(bar_width=24),
            progress.TaskProgressColumn(),
            text("{task.fields[detail]}"),
            progress.TimeElapsedColumn(),
            console=Console(stderr=True),
            auto_refresh=self._animated,
            transient=True,
            redirect_stdout=False,
            get_time=perf_counter,
        )
        display.add_task("", detail="")
        display.tasks[0].start_time = self._started
        return display

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        if self._display is not None:
            self._display.stop()
