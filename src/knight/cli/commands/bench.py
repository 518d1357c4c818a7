"""knight bench"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import click

import knight
from knight.bench import compare, time_call
from knight.board import Board, start_mark
from knight.cli import options, timings
from knight.cli.boards import BoardReader
from knight.cli.exits import Status
from knight.cli.notation import Notation
from knight.cli.options import OUTPUT, QUESTION, SEARCH
from knight.cli.output import (
    TABLES,
    Output,
    require_matplotlib,
    suffix_of,
)
from knight.cli.reply import preload_numpy
from knight.cli.spelling import describe, file_name
from knight.cli.timings import Run, Trial
from knight.formats.atomic import check_writable
from knight.leaper import KNIGHT, Leaper
from knight.render.output import STILL_FORMATS
from knight.runtime.algorithms import AUTO, SOLVE, algorithms_for, has_twins
from knight.runtime.backend import COMPILED
from knight.runtime.messages import board_name
from knight.square import Square

DEFAULT_BOARDS = ("5", "6", "8", "20", "50", "100")
DEFAULT_TIMEOUT = 5.0
SPARE_NODES = 500_000  # By default a search may use so many, and 2 more for each square.
MOST_STARTS = 10_000

_MAP = "bfs"
_KNOWN = *algorithms_for(SOLVE), _MAP
_LEAD = "plain-dfs", "dfs", "warnsdorff", _MAP
_LEAD_BOARD, _LEAD_START = "8", Square(0, 0)  # From most squares, plain-dfs would not finish.
_USUAL = [name for name in _KNOWN if name not in (AUTO, "clues")]

_EXAMPLES = """\b
Examples:
  knight bench
  knight bench 8 --start a8 --algorithm plain-dfs --max-nodes 1e7
  knight bench 6 --start all --algorithm dfs -o times.csv
  knight bench 6 --start all --algorithm plain-dfs --plot --metric nodes
  knight bench board.txt --closed --format json
  knight bench 8 16 32 64 128 --plot times.png
"""


@dataclass
class RunSettings:
    """The options that all the runs share."""

    closed: bool
    leaper: Leaper | None
    timeout: float | None
    max_nodes: int | None

    def keywords(self, trial: Trial) -> dict[str, Any]:
        """Return the piece and the limits for a trial.

        A limit on nodes stops both backends at the same point, so their times can be compared.
        """
        limits = {"timeout": self.timeout, "max_nodes": self.max_nodes}
        if self.timeout is None and self.max_nodes is None and not trial.leads:
            limits = {"timeout": DEFAULT_TIMEOUT, "max_nodes": SPARE_NODES + 2 * trial.board.size}
        return {"leaper": self.leaper or KNIGHT, **limits}


@click.command(cls=options.Command, epilog=_EXAMPLES)
@click.argument("boards", nargs=-1, metavar="[BOARD]...")
@options.option(
    QUESTION,
    "--start starts",
    "The squares to start from, or 'all'. By default, any.",
    multiple=True,
    metavar="SQUARES",
)
@options.option(
    SEARCH,
    "--algorithm algorithms",
    f"Which to time, of {', '.join(_USUAL)} and auto. By default, all that apply but auto.",
    multiple=True,
    metavar="NAMES",
)
@options.bundle(
    "settings", options.with_piece(RunSettings), options.CLOSED, *options.PIECE, *options.LIMITS
)
@options.board_reader
@options.output(TABLES)
@options.option(
    OUTPUT,
    "--plot",
    "A chart against size, or by start, as .svg, .png or .pdf (default knight-bench.png).",
    metavar="[FILE]",
    is_flag=False,
    flag_value="knight-bench.png",
)
@options.parameters(options.choice(OUTPUT, "--metric", "What --plot shows: {}.", ("time", "nodes")))
@options.notation
def bench(
    *,
    boards: tuple[str, ...],
    starts: tuple[str, ...],
    algorithms: tuple[str, ...],
    settings: RunSettings,
    reader: BoardReader,
    output: Output,
    plot: str | None,
    metric: str | None,
    notation: Notation,
) -> int:
    """Time the algorithms, in Cython and in Python.

    An algorithm with twins runs on both backends, and the answers must agree. bfs maps the
    distances from the start; the others find a tour. By default the textbook's searches come first,
    each run to its end on 8x8. Unless you set a limit, any other gives up after 5 s, or after
    500,000 nodes and 2 more for each square.
    """
    options.needs("--metric", metric, "--plot", plot)
    output.prepare(TABLES, "timings")
    if plot is not None:
        _prepare_plot(plot)
    preload_numpy()
    named = _named_algorithms(algorithms)
    if settings.closed and named == [_MAP]:
        output.remark(f"note: {_MAP} makes a map of distances, so --closed does not apply")
    words = boards or (("8",) if starts or reader.blocked else DEFAULT_BOARDS)
    trials = [
        Trial(word, board, start, algorithm)
        for word, board in ((word, reader.bounded(word, notation, words)) for word in words)
        for start in _starts(starts, board, notation)
        for algorithm in named or _USUAL
    ]
    if words is DEFAULT_BOARDS and not (named or settings.closed or settings.leaper):
        trials = _with_lead(trials)
    runs, skipped = _run_all(trials, settings, output, may_skip=not named)
    timings.write(runs, output, notation)
    for reason in skipped:
        output.remark(f"left out: {reason}")
    output.remark(timings.conclusion(runs))
    if plot is not None:
        from knight.cli.charts import save

        by_start = "all" in starts or (len(words) == 1 and timings.has_several_starts(runs))
        save(runs, plot, by_start=by_start, nodes=metric == "nodes")
        output.remark(f"the chart is in {file_name(plot)}")
    return Status.FOUND


def _with_lead(trials: list[Trial]) -> list[Trial]:
    """Put the textbook's searches on the chessboard first."""
    leading = [at for at in trials if at.word == _LEAD_BOARD and at.algorithm in _LEAD]
    rest = [trial for trial in trials if trial not in leading]
    return [*(trial._replace(start=_LEAD_START, leads=True) for trial in leading), *rest]


def _prepare_plot(file: str) -> None:
    if suffix_of(file) not in STILL_FORMATS:
        raise ValueError(f"--plot must be a file that ends in .svg, .png or .pdf, not {file!a}")
    check_writable(file)
    require_matplotlib()


def _named_algorithms(texts: Sequence[str]) -> list[str]:
    names = list(dict.fromkeys(" ".join(texts).replace(",", " ").lower().split()))
    for name in names:
        if name not in _KNOWN:
            raise ValueError(f"--algorithm must be among {', '.join(_KNOWN)}, not {name!a}")
    return names


def _starts(texts: Sequence[str], board: Board, notation: Notation) -> Sequence[Square | None]:
    words = [text for text in texts if text != "all"]
    given = [start for word in words for start in notation.squares(word, board, "--start")]
    if "all" not in texts:
        return given or [start_mark(board)]
    if board.size > MOST_STARTS:
        raise ValueError(
            f"--start all takes up to {MOST_STARTS:,} squares, not {board_name(board)}"
        )
    return list(board)


def _run_all(
    trials: list[Trial], settings: RunSettings, output: Output, *, may_skip: bool
) -> tuple[list[Run], list[str]]:
    """Return the runs, and why any algorithm that the user did not name could not be used."""
    runs: list[Run] = []
    refusals: dict[str, ValueError] = {}
    with output.search_bar(animated=False) as bar:
        for done, trial in enumerate(trials):
            bar.show(
                "timing", done / len(trials), f"{trial.algorithm} on {board_name(trial.board)}"
            )
            try:
                runs.append(_run(trial, settings))
            except ValueError as error:
                if not may_skip:
                    raise
                refusals.setdefault(trial.algorithm, error)
    if not runs:
        raise next(iter(refusals.values()))
    return runs, list(map(describe, refusals.values()))


def _run(trial: Trial, settings: RunSettings) -> Run:
    keywords = settings.keywords(trial) | {"algorithm": trial.algorithm}
    function: Any = knight.distance_map
    if trial.algorithm == _MAP:
        task = "map"
        trial = trial._replace(start=trial.start or next(iter(trial.board)))
    else:
        task = "closed tour" if settings.closed else "tour"
        function, keywords["closed"] = knight.solve_tour, settings.closed
    if has_twins(trial.algorithm) and COMPILED:
        comparison = compare(function, trial.board, trial.start, **keywords)
        rows, speedup = list(comparison.rows), comparison.speedup
    else:
        rows, speedup = [time_call(function, trial.board, trial.start, **keywords)], None
    # The answers are dropped, since those of large boards would fill the memory.
    return Run(trial, task, [row._replace(result=None) for row in rows], speedup)
