"""knight check"""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass

import click

import knight
from knight.checking.claim import Claim
from knight.checking.judging import Judge
from knight.checking.report import Report
from knight.cli import options, terminal
from knight.cli.boards import BoardReader, source
from knight.cli.commands import verdicts
from knight.cli.commands.verdicts import Verdict
from knight.cli.exits import Status
from knight.cli.notation import Notation
from knight.cli.options import QUESTION, TOUR_FILES
from knight.cli.output import TABLES, Output
from knight.cli.questions import ConstraintOptions, agreed_piece
from knight.cli.spelling import describe, file_name
from knight.formats.reading import read_file, read_string
from knight.formats.text.layouts import Reading
from knight.formats.text.source import open_input, read_text
from knight.leaper import Leaper
from knight.render.output import PICTURE_FORMATS
from knight.route.storage import of_pairs
from knight.runtime.errors import GaveUpError

_FORMATS = (*TABLES, *PICTURE_FORMATS)
_SLOW_BYTES = 8_000_000

_EXAMPLES = """\b
Examples:
  knight check tour.txt
  knight check tour.csv --closed
  knight check tour.txt --geometry
  knight check moves.txt --board 8 --partial
  knight check answers/*.txt --board 8 --start a1 -o marks.csv
  knight check path.txt --board 8 --start a1 --end h8 --shortest
  knight check tour.txt -o faults.svg
  knight tour 8 | knight check -
  knight tour 5 --all | knight check - --each-line
"""


@dataclass
class Demands:
    """The options that are passed on as keywords of `check_tour`."""

    closed: bool
    partial: bool
    shortest: bool
    leaper: Leaper | None
    layout: str | None
    first: int | None
    timeout: float | None
    max_nodes: int | None


@click.command(cls=options.Command, epilog=_EXAMPLES)
@click.argument("files", nargs=-1, metavar="[FILE]...")
@options.option(
    QUESTION,
    "--board board_word",
    "A size or a file. By default, what the tour shows.",
    metavar="BOARD",
)
@options.bundle(
    "demands",
    options.with_piece(Demands),
    options.GroupedOption(QUESTION, "--closed", "Demand a closed tour.", is_flag=True),
    options.GroupedOption(
        QUESTION, "--partial", "Accept an unfinished tour, or a path.", is_flag=True
    ),
    options.GroupedOption(
        QUESTION, "--shortest", "Demand a path with the fewest moves.", is_flag=True
    ),
    *options.PIECE,
    options.choice(TOUR_FILES, "--layout", "Where it is unclear: {}.", ("grid", "list")),
    options.GroupedOption(
        TOUR_FILES, "--first", "The first number.", type=click.IntRange(0, 1), metavar="0|1"
    ),
    *options.LIMITS,
)
@options.option(QUESTION, "--start", "Demand this first square.", metavar="SQUARE")
@options.option(QUESTION, "--end", "Demand this last square.", metavar="SQUARE")
@options.constraints
@options.option(QUESTION, "--geometry", "Also count turns, crossings and angles.", is_flag=True)
@options.option(TOUR_FILES, "--each-line", "Every line is a tour of its own.", is_flag=True)
@options.board_reader
@options.output(_FORMATS, *options.ANY_PICTURE)
@options.notation
def check(
    *,
    files: tuple[str, ...],
    board_word: str | None,
    demands: Demands,
    start: str | None,
    end: str | None,
    constraints: ConstraintOptions,
    geometry: bool,
    each_line: bool,
    reader: BoardReader,
    output: Output,
    notation: Notation,
) -> int:
    """Check a tour, and say where it goes wrong.

    Each FILE holds numbered grids or lists of squares: as text, CSV, JSON or .npy. Every route gets
    a verdict. With no FILE, or with -, standard input is read.
    """
    files = files or ("-",)
    options.needs("--blocked", reader.blocked or None, "--board", board_word or constraints.clues)
    if not demands.shortest and (demands.timeout, demands.max_nodes) != (None, None):
        output.remark("note: only --shortest makes a search, so the limits do not apply")
    readers = {"--board -": board_word == "-"} | constraints.from_standard_input()
    options.at_most_one(readers | {"a tour from -": "-" in files})
    for file in files:
        if re.fullmatch(r"[0-9]+(x[0-9]+)?", file) and not os.path.exists(file):
            size = file[:40]
            raise ValueError(f"there is no file {size!a}; to give the board, pass --board {size}")
    output.prepare(TABLES if geometry else _FORMATS, "--geometry" if geometry else "a verdict")
    given = constraints.keywords(board_word, reader, notation)
    board, demands.closed = given["board"], given.pop("closed", False) or demands.closed
    demands.leaper = agreed_piece(demands.leaper, given.pop("leaper", None))
    judge = Judge(
        **given,
        start=None if start is None else notation.square_or_name(start, board, "--start"),
        end=None if end is None else notation.square_or_name(end, board, "--end"),
        **vars(demands),
        **notation.coordinates.keywords,
    )
    worst = Status.FOUND

    def judged() -> Iterator[Verdict]:
        nonlocal worst
        for file in files:
            with output.search_bar() as bar:
                if os.path.isfile(file) and os.path.getsize(file) > _SLOW_BYTES:
                    bar.show("checking")
                found = list(_verdicts(file, len(files) > 1, each_line, geometry, judge))
            for verdict in found:
                worst = max(worst, verdict.status)
                if isinstance(verdict.result, Exception):
                    _complain(verdict, output)
                yield verdict

    try:
        verdicts.write(judged(), output, notation, geometry)
    except GaveUpError as error:
        terminal.say(describe(error), aside=True)
    return worst


def _complain(verdict: Verdict, output: Output) -> None:
    """Report a route that could not be judged. If no record would show the error, raise it."""
    assert isinstance(verdict.result, Exception)
    if output.is_picture or (output.format == "text" and not verdict.source):
        raise verdict.result
    if not (output.format == "text" and output.is_terminal):
        name = "" if verdict.file == "-" else f"'{file_name(verdict.file)}': "
        terminal.say(f"Error: {name}{verdicts.reason(verdict)}", aside=True)


def _verdicts(
    file: str, is_named: bool, each_line: bool, geometry: bool, judge: Judge
) -> Iterator[Verdict]:
    """Judge each route in a file. A file that cannot be read gets one verdict, its error."""
    name = file_name(file) if is_named else ""
    try:
        routes = _each_line(file, judge) if each_line else read_file(source(file), judge.hints)
    except (ValueError, OSError) as error:
        yield Verdict(file, name, error)
        return
    for number, route in enumerate(routes, 1):
        place = f"line {route.lines[0] + 1}" if route.lines else f"route {number}"
        label = ", ".join(filter(None, [name, place * (each_line or len(routes) > 1)]))
        try:
            claim = judge.claim(route, unfinished=judge.partial)
            report = judge.report(route, claim)
            measured = _geometry(claim, report) if geometry and report else None
            yield Verdict(file, label, report, measured)
        except (ValueError, GaveUpError) as error:
            yield Verdict(file, label, error)


def _geometry(claim: Claim, report: Report) -> knight.Geometry:
    """Measure a valid route."""
    return of_pairs(knight.Route, claim.board, claim.leaper, claim.squares).geometry(report.closed)


def _each_line(file: str, judge: Judge) -> list[Reading]:
    with open_input(source(file)) as stream:
        text = read_text(stream)
        if not text.strip():
            raise ValueError("the text is empty")
    routes = []
    for index, line in enumerate(text.splitlines()):
        try:
            found = read_string(line, judge.hints) if line.strip() else []
        except ValueError as error:
            found = [Reading.failed(error)]
        routes += [route._replace(lines=range(index, index + 1)) for route in found]
    return routes
