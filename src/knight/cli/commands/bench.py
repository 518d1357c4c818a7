"""knight bench"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

import click

import knight
from knight.bench import PATIENCE, Comparison, repeat_call, require_agreement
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
from knight.errors import ImpossibleError
from knight.formats.atomic import check_writable
from knight.leaper import KNIGHT, Leaper
from knight.render.output import STILL_FORMATS
from knight.runtime.algorithms import AUTO, BACKENDS, SOLVE, algorithms_for, has_twins, our_name_for
from knight.runtime.backend import COMPILED
from knight.runtime.errors import GaveUpError
from knight.runtime.messages import board_name
from knight.square import Square

DEFAULT_BOARDS = ("5", "6", "8", "20", "50", "100")
DEFAULT_TIMEOUT = 15.0
SPARE_NODES = 500_000  # A search that is cut short gets so many, and 2 more for each square.
MOST_STARTS = 10_000

_USUAL_SPEEDUP = 50
_SPREAD_PATIENCE = 3 * DEFAULT_TIMEOUT
_FORMATS = (*TABLES, "markdown")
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
  knight bench 5 6 8 --start 0,0 -o table.md
"""


@dataclass
class RunSettings:
    """The options that all the runs share."""

    closed: bool
    leaper: Leaper | None
    timeout: float | None
    max_nodes: int | None

    def limits(self, trial: Trial, twins: Callable[..., object] | None) -> dict[str, Any]:
        """Return the limits for a trial. `twins` is its call, if that runs on both backends."""
        if self.timeout is not None or self.max_nodes is not None or trial.leads:
            return {"timeout": self.timeout, "max_nodes": self.max_nodes}
        if not trial.is_one_of_many and (twins is None or _ends_in_time(twins)):
            return {"timeout": DEFAULT_TIMEOUT}
        # A limit on nodes stops both backends at the same point, so their times can be compared.
        return {"timeout": DEFAULT_TIMEOUT, "max_nodes": SPARE_NODES + 2 * trial.board.size}


def _ends_in_time(call: Callable[..., object]) -> bool:
    """Try the search in Cython, to see whether Python would end it before the timeout."""
    try:
        with suppress(ImpossibleError):
            call(backend="cython", timeout=DEFAULT_TIMEOUT / _USUAL_SPEEDUP)
    except GaveUpError:
        return False
    return True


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
@options.output(_FORMATS)
@options.option(
    OUTPUT,
    "--plot",
    "A chart against size, or by start, as .svg, .png or .pdf (default knight-bench.png).",
    metavar="[FILE]",
    is_flag=False,
    flag_value="knight-bench.png",
)
@options.parameters(options.choice(OUTPUT, "--metric", "What --plot shows: {}.", ("time", "nodes")))
@options.option(
    OUTPUT, "--spread", "Add the spread of each time. Markdown always has it.", is_flag=True
)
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
    spread: bool,
    notation: Notation,
) -> int:
    """Time the algorithms, in Cython and in Python.

    An algorithm with twins runs on both backends, and the answers must agree. bfs maps the
    distances from the start; the others find a tour. By default the textbook's searches come first,
    each run to its end on 8x8. Unless you set a limit, a search on a board that you name may
    take 15 s. A search that would take longer is cut short after about 500,000 nodes.
    """
    options.needs("--metric", metric, "--plot", plot)
    output.prepare(_FORMATS, "timings")
    if plot is not None:
        _prepare_plot(plot)
    preload_numpy()
    named = _named_algorithms(algorithms)
    if settings.closed and named == [_MAP]:
        output.remark(f"note: {_MAP} makes a map of distances, so --closed does not apply")
    words = boards or (("8",) if starts or reader.blocked else DEFAULT_BOARDS)
    trials = []
    for word in words:
        board = reader.bounded(word, notation, words)
        squares = _starts(starts, board, notation)
        is_one_of_many = words is DEFAULT_BOARDS or len(squares) > 1
        trials += [
            Trial(word, board, start, algorithm, is_one_of_many)
            for start in squares
            for algorithm in named or _USUAL
        ]
    if words is DEFAULT_BOARDS and not (named or settings.closed or settings.leaper):
        trials = _with_lead(trials)
    spread = spread or output.format == "markdown"
    runs, skipped = _run_all(trials, settings, output, may_skip=not named, spread=spread)
    if not named:  # On a board too small to cut, "blocks" would only repeat the row of "cover".
        runs = [run for run in runs if not run.stood_in]
    timings.write(runs, output, notation, spread)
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
            raise ValueError(
                f"--algorithm must be among {', '.join(_KNOWN)}, not {name!a}"
                + our_name_for(name, _KNOWN)
            )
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
    trials: list[Trial], settings: RunSettings, output: Output, *, may_skip: bool, spread: bool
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
                runs.append(_run(trial, settings, spread))
            except ValueError as error:
                if not may_skip:
                    raise
                refusals.setdefault(trial.algorithm, error)
    if not runs:
        raise next(iter(refusals.values()))
    return runs, list(map(describe, refusals.values()))


def _run(trial: Trial, settings: RunSettings, spread: bool) -> Run:
    keywords: dict[str, Any] = {"leaper": settings.leaper or KNIGHT, "algorithm": trial.algorithm}
    function: Any = knight.distance_map
    if trial.algorithm == _MAP:
        task = "map"
        trial = trial._replace(start=trial.start or next(iter(trial.board)))
    else:
        task = "closed tour" if settings.closed else "tour"
        function, keywords["closed"] = knight.solve_tour, settings.closed
    call = partial(function, trial.board, trial.start, **keywords)
    has_both = has_twins(trial.algorithm) and COMPILED
    limits = settings.limits(trial, call if has_both else None)
    patience = _SPREAD_PATIENCE if spread else PATIENCE
    repeats = [
        repeat_call(partial(call, backend=backend, **limits), patience)
        for backend in (BACKENDS if has_both else [AUTO])
    ]
    rows, speedup = [each.best for each in repeats], None
    if has_both:
        require_agreement(*rows)
        speedup = Comparison(*rows).speedup
    # The answers are dropped, since those of large boards would fill the memory.
    rows = [row._replace(result=None) for row in rows]
    return Run(trial, task, rows, speedup, [each.spread for each in repeats])
