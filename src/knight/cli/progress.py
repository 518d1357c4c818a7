"""A progress bar on stderr. Quick work never shows it, and so never loads Rich."""

from __future__ import annotations

import sys
from time import perf_counter
from typing import TYPE_CHECKING, Self

from knight.cli.terminal import is_interactive
from knight.runtime.machine import format_bytes
from knight.runtime.messages import counted, show_duration
from knight.stats import Stats

if TYPE_CHECKING:
    from rich.progress import Progress

PATIENCE = 0.4  # seconds of work before the bar appears
_LONG_WRITE = 10**7  # squares; a grid of them takes longer than that to yield its first line


class ProgressBar:
    """A context manager. With `animated=False` it works only when told, so it spoils no timing."""

    def __init__(self, wanted: bool = True, *, animated: bool = True) -> None:
        self._wanted = wanted and is_interactive(sys.stderr)
        self._animated = animated and sys.platform != "emscripten"  # which has no threads
        self._started = perf_counter()
        self._display: Progress | None = None

    def searching(self, stats: Stats) -> None:
        """The `progress=` of a search."""
        detail = f"{stats.nodes:,} nodes"
        if stats.states:
            detail = f"{stats.states:,} states, {format_bytes(stats.memory)}"
        if stats.seconds_left is not None:
            left = show_duration(stats.seconds_left)
            detail = f"{counted(stats.shards, 'shard')} done, about {left} left"
        self.update(stats.algorithm, stats.fraction, detail)

    def writing(self, done: int, total: int) -> None:
        """The `progress=` of a writer."""
        report = self.show if total >= _LONG_WRITE else self.update
        report("writing", done / total, f"{done:,} of {total:,}")

    def update(self, work: str, fraction: float | None = None, detail: str = "") -> None:
        if self._display is not None or perf_counter() - self._started >= PATIENCE:
            self.show(work, fraction, detail)

    def show(self, work: str, fraction: float | None = None, detail: str = "") -> None:
        """Appear at once."""
        if not self._wanted:
            return
        display = self._display = self._display or self._new_display()
        task = display.tasks[0]
        # Assigned, since Progress.update cannot go back to an unknown total.
        task.total, task.completed = None if fraction is None else 1, fraction or 0
        display.update(task.id, description=work, detail=detail, refresh=not self._animated)
        display.start()

    def _new_display(self) -> Progress:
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
