"""What a file says about a route besides its squares: the board, the leaper, the closure.

In text these are lines of their own, written only where the squares cannot show them:

    board: 1000x1000          (or "board: unbounded")
    blocked: (3, 4) (5, 6)
    leaper: (1, 3)
    piece: lame (1, 2) (2, 1)  (or "piece: horse")

A `piece` line comes after "leaper: (0, 0)". That is no leaper, so release 1.0.0 refuses the file,
where it would otherwise skip the line and take the route for a knight's.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

from knight.leaper import KNIGHT, Leaper, offsets
from knight.piece import HORSE, Piece

NO_LEAPER = 0, 0
_BLOCKED_PER_LINE = 8

_PAIR = r"\(? *(\d{1,30}) *, *(\d{1,30}) *\)?"
_MOVE = r"\((-?\d{1,999}), ?(-?\d{1,999})\)"
_FACT = re.compile(r"[#/ \"]*(board|blocked|leaper|piece): *(.*)", re.IGNORECASE)


class Facts(NamedTuple):
    """The defaults mean that the file does not say."""

    shape: tuple[int, int] | None = None
    unbounded: bool = False
    blocked: Any = ()  # (row, col) pairs, as a sequence or an array
    leaper: Leaper | None = None
    closed: bool = False
    complete: bool = False  # the file claims to hold a whole tour
    marks: Mapping[str, tuple[int, int]] = MappingProxyType({})  # Only JSON has these.


def fact_lines(
    shape: tuple[int, int] | None,
    blocked: Iterable[Sequence[int]],
    leaper: Leaper,
    *,
    grid: bool,
) -> list[str]:
    """Return the lines that a numbered grid, or else a move list, needs to read back."""
    lines = []
    if shape is None:
        lines.append("board: unbounded")
    elif not grid or shape[1] == 2:  # Two columns of numbers could pass for coordinates.
        lines.append(f"board: {shape[0]}x{shape[1]}")
    if not grid:
        holes = [f"({row}, {col})" for row, col in blocked]
        for start in range(0, len(holes), _BLOCKED_PER_LINE):
            lines.append("blocked: " + " ".join(holes[start : start + _BLOCKED_PER_LINE]))
    if isinstance(leaper, Piece):
        moves = "lame " * leaper.lame + " ".join(map(str, offsets(leaper)))
        lines += [f"leaper: {NO_LEAPER}", f"piece: {'horse' if leaper == HORSE else moves}"]
    elif leaper != KNIGHT:
        lines.append(f"leaper: ({leaper[0]}, {leaper[1]})")
    return lines


def take_facts(lines: list[str]) -> Facts:
    """Read the facts among `lines`, and blank the lines that held them."""
    facts = Facts()
    blocked: list[tuple[int, int]] = []
    piece = None
    for index, line in enumerate(lines):
        if ":" not in line or not (match := _FACT.match(line)):
            continue
        key, value = match[1].lower(), match[2].rstrip(',;" \t').lower()
        if key == "board" and value == "unbounded":
            facts = facts._replace(unbounded=True)
        elif key == "board" and (size := re.fullmatch(r"(\d{1,999}) *x *(\d{1,999})", value)):
            facts = facts._replace(shape=(int(size[1]), int(size[2])))
        elif key == "leaper" and (leap := re.fullmatch(_PAIR, value)):
            facts = facts._replace(leaper=(int(leap[1]), int(leap[2])))
        elif key == "piece" and value == "horse":
            piece = HORSE
        elif key == "piece" and re.fullmatch(rf"(?:lame +)?(?:{_MOVE}[ ,]*)+", value):
            moves = [(int(down), int(right)) for down, right in re.findall(_MOVE, value)]
            piece = Piece(moves, lame=value.startswith("lame"))
        elif key == "blocked" and re.fullmatch(r"(?:\(\d{1,999}, ?\d{1,999}\)[ ,]*)+", value):
            blocked += [(int(row), int(col)) for row, col in re.findall(r"(\d+), ?(\d+)", value)]
        else:
            continue
        lines[index] = ""
    return facts._replace(blocked=blocked, leaper=piece or facts.leaper)
