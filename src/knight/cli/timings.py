"""Reporting what `knight bench` measured, and on what machine: as text, Markdown, CSV or JSON."""

import os
import platform
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from math import inf
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

import click

from knight import __version__
from knight.bench import Row, aligned, format_seconds, format_speedup
from knight.board import Board
from knight.cli import terminal
from knight.cli.notation import Notation
from knight.cli.output import Output
from knight.cli.spelling import file_name
from knight.formats.json_lines import json_line
from knight.runtime.algorithms import AUTO, BACKENDS
from knight.runtime.backend import np
from knight.runtime.messages import board_name, counted
from knight.square import Square

_HEADINGS = "board", "start", "algorithm", "task", "outcome", "nodes", *BACKENDS, "speed-up"
_MARKUP = re.compile(r"[][\\`*_<>|&~$]")
_SUMMARY_HEADINGS = "board", "algorithm", "solved", "", "nodes", *BACKENDS

# Lays out groups of rows under their headings. The number says how many columns hold text.
Table = Callable[[list[list[Sequence[str]]], Sequence[str], int], str]


class Trial(NamedTuple):
    """One search to be timed."""

    word: str  # the BOARD argument
    board: Board
    start: Square | None
    algorithm: str
    is_one_of_many: bool  # The user named no board, or several starts.
    leads: bool = False  # The trial is in the first table, and runs with no limit.

    @property
    def board_name(self) -> str:
        return file_name(self.word) if os.path.isfile(self.word) else board_name(self.board)

    def start_name(self, notation: Notation) -> str:
        return "any" if self.start is None else notation.spell(self.start, self.board)


class Run(NamedTuple):
    """A trial and its measurements."""

    trial: Trial
    task: str
    rows: list[Row]  # one for each backend
    speedup: float | None
    spreads: list[float | None]  # one for each row

    @property
    def algorithm(self) -> str:
        asked = self.trial.algorithm
        return f"auto: {self.rows[0].algorithm}" if asked == AUTO else asked

    @property
    def shown_name(self) -> str:
        """The algorithm that ran, followed by the one that was asked for if they differ."""
        return (
            f"{self.rows[0].algorithm} (for {self.algorithm})" if self.stood_in else self.algorithm
        )

    @property
    def stood_in(self) -> bool:
        """Whether another algorithm ran in place of the one that was named."""
        return self.trial.algorithm not in (AUTO, self.rows[0].algorithm)

    @property
    def searched(self) -> bool:
        """Whether a search ran. It did not if a quick proof answered."""
        return self.rows[0].status != "impossible" or self.rows[0].nodes > 0


def write(runs: Sequence[Run], output: Output, notation: Notation, spread: bool) -> None:
    if output.format in ("text", "markdown"):
        table = _text_table if output.format == "text" else _markdown_table
        output.print("\n\n".join(_paragraphs(runs, notation, table, spread)))
        return
    records = [record for run in runs for record in _records(run, notation, spread)]
    if output.format == "json":
        output.write([json_line({"status": "found", "rows": records, "machine": _machine_facts()})])
    else:
        output.write_records(records)
        output.remark(machine_description())


def conclusion(runs: Sequence[Run]) -> str:
    twins = [run for run in runs if len(run.rows) == 2]
    settled = sum(all(row.status != "gave-up" for row in run.rows) for run in twins)
    if not settled:
        return "no search ran to its end on both backends, so no answers were compared"
    agreed = (
        f"Cython and Python agreed on every answer that both reached: {counted(settled, 'run')}"
    )
    if stopped := len(twins) - settled:
        return f"{agreed}. In {stopped:,} more a limit stopped the search first"
    return agreed


def by_algorithm(runs: Sequence[Run]) -> list[list[Run]]:
    """Group the runs that differ only in their starts."""
    groups: dict[tuple[str, str], list[Run]] = {}
    for run in runs:
        groups.setdefault((run.trial.word, run.trial.algorithm), []).append(run)
    return list(groups.values())


def group_name(group: Sequence[Run]) -> str:
    names = {run.shown_name for run in group if run.searched}
    return names.pop() if len(names) == 1 else group[0].trial.algorithm


def has_several_starts(runs: Sequence[Run]) -> bool:
    return any(len({run.trial.start for run in group}) > 1 for group in by_algorithm(runs))


def _paragraphs(
    runs: Sequence[Run], notation: Notation, table: Table, spread: bool
) -> Iterator[str]:
    if lead := [run for run in runs if run.trial.leads]:
        trial = lead[0].trial
        yield f"The textbook's searches on {trial.board_name}, from {trial.start_name(notation)}:"
        yield table(
            [[cells[2:] for run in lead for cells in _lines(run, notation, spread)]],
            _HEADINGS[2:],
            3,
        )
        yield "A node is a square placed, or taken from the queue. warnsdorff has no Cython twin."
        yield "Other boards and algorithms:"
    boards: dict[str, list[Sequence[str]]] = {}
    for run in runs[len(lead) :]:
        boards.setdefault(run.trial.word, []).extend(_lines(run, notation, spread))
    yield table(list(boards.values()), _HEADINGS, 5)
    if spread:
        yield "Times are the best of several runs. The median run was slower by the percentage."
    yield machine_description()
    if has_several_starts(runs):
        yield (
            "Over all the starts. Median and worst leave out those that a quick proof settled;\n"
            "'>' marks a figure that would be higher if no search had given up."
        )
        yield table([list(_summary(group)) for group in by_algorithm(runs)], _SUMMARY_HEADINGS, 4)


def _text_table(groups: list[list[Sequence[str]]], headings: Sequence[str], words: int) -> str:
    """Lay out a table, with a blank line between groups. The first `words` columns hold text."""
    heading, *lines = aligned([headings, *(cells for group in groups for cells in group)], words)
    styled = (
        click.style(line, **terminal.FAINT) if "  gave up  " in line else line for line in lines
    )
    body = "\n\n".join("\n".join(next(styled) for _ in group) for group in groups)
    return f"{click.style(heading, bold=True)}\n{body}"


def _markdown_table(groups: list[list[Sequence[str]]], headings: Sequence[str], words: int) -> str:
    """Write the same table in Markdown. Signs are escaped, so that a file's name stays text."""
    rule = ["---" if at < words else "---:" for at in range(len(headings))]
    rows = ([_MARKUP.sub(r"\\\g<0>", cell) for cell in row] for group in groups for row in group)
    return "\n".join(f"| {' | '.join(cells)} |" for cells in (headings, rule, *rows))


def _summary(group: Sequence[Run]) -> Iterator[Sequence[str]]:
    statuses: list[str] = [
        min(run.rows, key=lambda row: row.status == "gave-up").status for run in group
    ]
    solved = f"{statuses.count('found'):,} of {len(group):,}"
    others = (
        f"{count:,} {words}"
        for status, words in (("impossible", "impossible"), ("gave-up", "gave up"))
        if (count := statuses.count(status))
    )
    searches = [run.rows for run in group if run.searched]
    columns = [_median_and_worst([rows[0] for rows in searches], "nodes", "{:,.0f}".format)]
    for backend in BACKENDS:
        on_it = [row for rows in searches for row in rows if row.backend == backend]
        columns.append(_median_and_worst(on_it, "seconds", format_seconds))
    middles, worsts = zip(*columns, strict=True)
    yield group[0].trial.board_name, group_name(group), solved, "median", *middles
    yield "", "", ", ".join(others), "worst", *worsts


def _median_and_worst(
    rows: Sequence[Row], field: str, spell: Callable[[float], str]
) -> tuple[str, str]:
    """Return the median and the worst cost, with '>' if runs that gave up make it too low."""
    if not rows:
        return "-", "-"
    costs = [getattr(row, field) for row in rows]
    unbounded = [inf if row.status == "gave-up" else getattr(row, field) for row in rows]
    middle, worst = (">" * (of(unbounded) > of(costs)) + spell(of(costs)) for of in (median, max))
    return middle, worst


def _lines(run: Run, notation: Notation, spread: bool) -> Iterator[Sequence[str]]:
    """Yield the table's line for a run, or two if a timeout stopped the backends differently."""
    for status, nodes in dict.fromkeys((row.status, row.nodes) for row in run.rows):
        times = {
            row.backend: format_seconds(row.seconds)
            + (f" +{extra:.0%}" if spread and extra is not None else "")
            for row, extra in zip(run.rows, run.spreads, strict=True)
            if (row.status, row.nodes) == (status, nodes)
        }
        yield (
            run.trial.board_name,
            run.trial.start_name(notation),
            run.shown_name,
            run.task,
            status.replace("-", " "),
            f"{nodes:,}",
            times.get("cython", "-"),
            times.get("python", "-"),
            format_speedup(run.speedup),
        )


def _records(run: Run, notation: Notation, spread: bool) -> Iterator[dict[str, Any]]:
    trial = run.trial
    for row, extra in zip(run.rows, run.spreads, strict=True):
        yield {
            "board": trial.board_name,
            "squares": trial.board.size,
            "start": trial.start_name(notation),
            "algorithm": run.algorithm,
            "task": run.task,
            "backend": row.backend,
            "status": row.status,
            "seconds": float(f"{row.seconds:.4g}"),
            "nodes": row.nodes,
            "backtracks": row.backtracks,
            "speedup": round(run.speedup, 2) if run.speedup and row.backend == "cython" else None,
        } | ({"spread": extra and round(extra, 3)} if spread else {})


def _machine_facts() -> dict[str, str]:
    """Return the processor and the versions, without which a timing cannot be repeated."""
    return {
        "knight": __version__,
        "python": f"{platform.python_implementation()} {platform.python_version()}",
        "numpy": np.__version__,
        "system": f"{platform.system()} {platform.machine()}",
        "processor": f"{_processor()}, {counted(os.cpu_count() or 1, 'logical core')}",
    }


def machine_description() -> str:
    text = "knight {knight}, {python}, NumPy {numpy}\n{processor}, {system}".format(
        **_machine_facts()
    )
    return text.encode("ascii", "replace").decode()


def _processor() -> str:
    with suppress(OSError):  # On Linux, `platform` does not know the model.
        if model := re.search(r"(?m)^model name\s*: (.+)", Path("/proc/cpuinfo").read_text()):
            return model[1].strip()
    return platform.processor() or "an unnamed processor"
