"""What `knight check` writes: a record for each route, as text, JSON or CSV."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

import click

from knight.checking.report import Report, picture_words, report_text
from knight.cli import documents, terminal
from knight.cli.exits import Status
from knight.cli.notation import Notation
from knight.cli.output import Output
from knight.cli.spelling import describe, file_name, spelt, unescaped
from knight.formats.json_lines import json_line
from knight.route.geometry import Geometry
from knight.runtime.errors import GaveUpError
from knight.runtime.messages import board_name

_WORDS = {
    Status.FOUND: "valid",
    Status.IMPOSSIBLE: "invalid",
    Status.BAD_INPUT: "unreadable",
    Status.GAVE_UP: "gave-up",
}
_COLUMNS = "source status verdict board length complete closed assumed_holes problems details notes"
_GEOMETRY = "turns", "crossings", "angles", "symmetries"


class Verdict(NamedTuple):
    file: str
    source: str  # the file's name and the line, each only if it is needed to tell routes apart
    result: Report | Exception
    geometry: Geometry | None = None  # with --geometry, if the route is valid

    @property
    def status(self) -> Status:
        if isinstance(self.result, Report):
            return Status.FOUND if self.result else Status.IMPOSSIBLE
        return Status.GAVE_UP if isinstance(self.result, GaveUpError) else Status.BAD_INPUT


def write(verdicts: Iterable[Verdict], output: Output, notation: Notation, geometry: bool) -> None:
    if output.format == "csv":
        rows = [
            _as_row(each, notation) | (_geometry_cells(each) if geometry else {})
            for each in verdicts
        ]
        output.write_records(rows)
    elif output.is_picture:
        (_, _, report, _), *others = verdicts
        if others:
            raise ValueError(f"a picture shows one route, but there are {1 + len(others):,}")
        assert isinstance(report, Report)
        title, caption = picture_words(_reworded(report_text(report), notation))
        options = {"title": title, "caption": caption, **output.picture_options}
        report.picture(**options).save(output.target, output.format, dpi=output.dpi)
    else:
        as_line = _as_json if output.format == "json" else _as_text
        output.print_each(as_line(verdict, notation) for verdict in verdicts)


def _as_text(verdict: Verdict, notation: Notation) -> str:
    _, source, result, geometry = verdict
    if isinstance(result, Report):
        first, *details = _reworded(report_text(result), notation).split("\n")
    else:
        first, details = f"{_WORDS[verdict.status]}: {reason(verdict)}", []
    details += str(geometry).splitlines() if geometry else []
    first = click.style(first, **(terminal.ALARM if verdict.status else terminal.GOOD))
    return "\n".join([f"{source}: {first}" if source else first, *details])


def reason(verdict: Verdict) -> str:
    """Return why a route could not be judged, without the file's name, which the record has."""
    assert isinstance(verdict.result, Exception)
    return describe(verdict.result).removeprefix(unescaped(f"{verdict.file!a}: "))


def _as_json(verdict: Verdict, notation: Notation) -> str:
    _, source, report, geometry = verdict
    document: dict[str, object] = {"status": _WORDS[verdict.status]}
    document |= {"source": source} if source else {}
    if not isinstance(report, Report):
        return json_line({**document, "error": reason(verdict)}).decode().rstrip()
    problems = [
        {
            "code": fault.code,
            "step": fault.step,
            "squares": notation.pairs(fault.squares),
            "message": _reworded(fault.message, notation),
        }
        for fault in report.problems
    ]
    document |= {
        "complete": report.complete,
        "closed": report.closed,
        "length": report.length,
        **notation.coordinates.keywords,
        "board": documents.board_object(report.board, notation),
        "assumed_holes": report.assumed_holes,
        "dead_end": report.dead_end,
        **({} if report.fewest_moves is None else {"fewest_moves": report.fewest_moves}),
        "problems": problems,
        "omitted": report.omitted,
        "notes": [_reworded(note, notation) for note in report.notes],
    }
    if geometry:
        document["geometry"] = {name: getattr(geometry, name) for name in _GEOMETRY}
    return json_line(document).decode().rstrip()


def _as_row(verdict: Verdict, notation: Notation) -> dict[str, object]:
    file, source, report, _ = verdict
    row: dict[str, object] = dict.fromkeys(_COLUMNS.split())
    name = "standard input" if file == "-" else file_name(file)
    if not source.startswith(name):
        source = f"{name}, {source}" if source else name
    row |= {"source": source, "status": _WORDS[verdict.status]}
    if not isinstance(report, Report):
        return row | {"verdict": reason(verdict)}
    first, *lines = _reworded(report_text(report), notation).split("\n")
    return row | {
        "verdict": first,
        "board": board_name(report.board) if report.board else "unbounded",
        "length": report.length,
        "complete": report.complete,
        "closed": report.closed,
        "assumed_holes": report.assumed_holes,
        "problems": len(report.problems) + report.omitted,
        "details": "; ".join(line.strip() for line in lines if line.startswith(" ")),
        "notes": "; ".join(_reworded(note, notation) for note in report.notes),
    }


def _geometry_cells(verdict: Verdict) -> dict[str, object]:
    if (geometry := verdict.geometry) is None:
        return dict.fromkeys(_GEOMETRY)
    angles = "; ".join(f"{count} of {degrees}" for degrees, count in geometry.angles.items())
    cells = geometry.turns, geometry.crossings, angles, "; ".join(geometry.symmetries)
    return dict(zip(_GEOMETRY, cells, strict=True))


def _reworded(sentence: str, notation: Notation) -> str:
    """Spell a sentence for the shell. Its squares change only under --one-based or --xy."""
    return unescaped(spelt(sentence, notation.spell_on if any(notation.coordinates) else None))
