"""Puzzles as files: JSON, or a grid of clues as text. docs/puzzles.md describes both."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from knight.formats import records
from knight.formats.atomic import File
from knight.formats.coordinates import Coordinates
from knight.formats.facts import take_facts
from knight.formats.text.board_rows import characters
from knight.formats.text.clue_grids import read_clue_grid
from knight.formats.text.source import parsed, tidy_lines
from knight.leaper import KNIGHT, Leaper
from knight.runtime.messages import Option, refusal, show, warn_unused

JSON_FORMAT = "knight-puzzle"

_CLOSED = re.compile(r"(?i)[#/ \"]*closed: *(?:(yes|true)|no|false)[,;\" \t]*")


class PuzzleData(NamedTuple):
    shape: tuple[int, int]
    blocked: Sequence[tuple[int, int]]
    clues: Mapping[int, tuple[int, int]]  # steps count from 1
    closed: bool
    leaper: Leaper


def puzzle_json(puzzle: PuzzleData, **extra: object) -> str:
    (rows, cols), blocked, clues, closed, leaper = puzzle
    head = {"format": JSON_FORMAT, "version": records.JSON_VERSION, **records.leaper_keys(leaper)}
    board = {"rows": rows, "cols": cols, "blocked": blocked}
    return json.dumps({**extra, **head, "closed": closed, "board": board, "clues": dict(clues)})


def read_puzzle(source: File, free: object, blocked: object) -> PuzzleData:
    """Read a puzzle from text (a str) or from a file. The options are those of `Puzzle.parse`."""
    unknown, holes = _marks(free, "free"), _marks(blocked, "blocked")
    if both := set(unknown or "") & set(holes or ""):
        raise ValueError(f"free and blocked must differ, but both hold {show(min(both))}")
    return parsed(source, lambda text: _parse(text, unknown, holes or ""))


def _marks(value: object, name: str) -> str | None:
    marks = None if value is None else characters(value, name)
    if taken := set(marks or "") & set("123456789,;|:\t\"'()[]{}"):
        template = "{} cannot be used on a grid of clues, whose steps and separators hold {}"
        raise refusal(template, Option(name, value), show(min(taken)))
    return marks


def _parse(text: str, free: str | None, holes: str) -> PuzzleData:
    lines = tidy_lines(text)
    if records.is_json(lines):
        if free is not None or holes:
            warn_unused("an option for a grid", "the puzzle is JSON")
        return _from_json(records.parse_json(lines))
    facts, closed = take_facts(lines), False
    for at, line in enumerate(lines):
        if stated := _CLOSED.fullmatch(line):
            lines[at], closed = "", bool(stated[1])
    grid = read_clue_grid(lines, facts, free, holes)
    blocked = [*facts.blocked, *((row, col) for row, col in np.argwhere(grid < 0).tolist())]
    clues = {grid.item(row, col): (row, col) for row, col in np.argwhere(grid > 0).tolist()}
    return PuzzleData(grid.shape, blocked, clues, closed, facts.leaper or KNIGHT)


def _from_json(documents: list[Any]) -> PuzzleData:
    document = documents[0]
    if len(documents) > 1 or not isinstance(document, dict) or "clues" not in document:
        raise ValueError('the JSON holds no puzzle: it must be one object, with "clues"')
    if document.get("format", JSON_FORMAT) != JSON_FORMAT:
        raise ValueError(f'"format" must be "{JSON_FORMAT}", not {show(document["format"])}')
    clues = document["clues"]
    if not (isinstance(clues, dict) and all(re.fullmatch("[1-9][0-9]{0,17}", s) for s in clues)):
        raise ValueError(f'"clues" must be like {{"1": [0, 0], "15": [2, 3]}}, not {show(clues)}')
    for step, square in clues.items():
        if not (
            isinstance(square, list) and len(square) == 2 and {*map(type, square)} <= {int, float}
        ):
            raise ValueError(f"clue {step} must be [row, col], not {show(square)}")
    # All the rest is written as for a route.
    as_route = document | {
        "format": records.JSON_FORMAT,
        "status": "found",
        "squares": [*clues.values()],
    }
    squares, facts, _ = records.json_route(as_route, Coordinates())
    if facts.shape is None:
        raise ValueError('the JSON holds no "board" with rows and cols')
    steps = dict(zip(map(int, clues), map(tuple, squares.tolist()), strict=True))
    blocked = list(map(tuple, facts.blocked.tolist()))
    return PuzzleData(facts.shape, blocked, steps, facts.closed, facts.leaper or KNIGHT)
