"""`Report` and `Fault`: the verdict on a route, as values, as text and as a picture."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from html import escape
from itertools import groupby, pairwise, product
from typing import TYPE_CHECKING, NamedTuple

from knight.board import Board, hole_count
from knight.leaper import KNIGHT, Leaper
from knight.render import Pictured
from knight.route.legality import can_move
from knight.runtime.backend import Array
from knight.runtime.messages import Message, Phrase, board_name, counted, show_count
from knight.square import Square
from knight.values import public

if TYPE_CHECKING:
    from knight.render.picture import Picture
    from knight.render.style import Style

MOST_PICTURED = 128 * 128  # squares; the report on a longer route keeps only its faults
_FAULTS_SHOWN = 20
_FAULTS_CAPTIONED, _LONGEST_LINE = 6, 300
_REPEATS_JOINED = 8  # the picture draws moves from so many squares that share a step
_MOVES = ("bad-move", "not-closed")


@public
class Fault(NamedTuple):
    """One thing that is wrong. `str(fault)` says what and where."""

    code: str
    """Short and stable, such as "bad-move"; docs/checking.md lists them."""
    step: int | None
    """The step, in the input's own numbering (from 1 where it has none). For a move, its first."""
    squares: tuple[Square, ...]
    """The squares at fault."""
    message: str
    """What is wrong, in words."""

    def __str__(self) -> str:
        return str(self.message)


@public
@dataclass(frozen=True, kw_only=True)
class Report(Pictured):
    """What `check_tour` found. It is true when there are no problems, and prints as sentences."""

    board: Board | None
    """The board on which the input was judged; None for the unbounded one."""
    problems: tuple[Fault, ...]
    """The faults, up to 1,000 of each kind."""
    omitted: int
    """How many more faults there are."""
    length: int
    """The number of steps."""
    complete: bool
    """Whether the route is valid and visits every free square, even with `partial=True`."""
    closed: bool
    """Whether the route is complete, and ends one move from its start."""
    notes: tuple[str, ...]
    """What had to be assumed, and options that would change the reading."""
    # The pickles of 1.0.0 lack the fields below, so they have defaults and are not compared.
    assumed_holes: int = field(default=0, compare=False)
    """How many of a grid's squares were taken for holes, since no board was given."""
    dead_end: bool = field(default=False, compare=False)
    """True if no move leads from the last step to an assumed hole: the solver may be stuck."""
    fewest_moves: int | None = field(default=None, compare=False)
    """With `shortest=True`, the distance between the ends of a legal path."""
    lines: tuple[int, int] | None = field(default=None, compare=False)
    """The first and the last line of the route in a text, from 1."""
    _route: Array | None = field(default=None, compare=False)  # (step, row, col) for the picture
    _leaper: Leaper = field(default=KNIGHT, compare=False)

    def __bool__(self) -> bool:
        return not self.problems

    def __repr__(self) -> str:
        return f"<Report: {_verdict(self)}>"

    def __str__(self) -> str:
        return str(report_text(self))

    def _picture(self, style: Style) -> Picture:
        from knight.render.picture import Picture
        from knight.render.report_layout import MarkedRoute, report_drawing

        style.allow_only("a report")
        title, caption = picture_words(str(self))
        style = style.with_default_text(title=title, caption=caption)
        rows = [] if self._route is None else self._route.tolist()
        steps, route = [row[0] for row in rows], [Square(*row[1:]) for row in rows]
        marked = MarkedRoute(route, steps, list(self._legal_moves(steps, route)), [], [], [])
        for code, _, squares, _ in self.problems:
            if code in _MOVES:
                marked.wrong_moves.append(squares)
            elif code == "unvisited":
                marked.unvisited.extend(squares)
            else:  # Of a wrong end, the second square is the one that was wanted.
                marked.squares.extend(squares[:1] if code.startswith("wrong") else squares)
        return Picture(report_drawing(self.board, marked, style, _verdict(self)), str(self))

    def _legal_moves(self, steps: list[int], route: list[Square]) -> Iterator[Sequence[Square]]:
        """Yield each legal move from a step to the next. A repeated step has several squares."""
        by_step = groupby(zip(steps, route, strict=True), key=lambda pair: pair[0])
        groups = [
            (step, [square for _, square in pairs][:_REPEATS_JOINED]) for step, pairs in by_step
        ]
        for (step, starts), (following, ends) in pairwise(groups):
            for move in product(starts, ends) if following == step + 1 else ():
                if can_move(self.board, self._leaper, *move):
                    yield move

    def _repr_html_(self) -> str:
        return f"<pre>{escape(str(self))}</pre>{self.picture(title='', caption='').svg()}"


def picture_words(text: str) -> tuple[str, str]:
    """Split a report's text into a picture's title and caption."""
    verdict, *details = (line.strip()[:_LONGEST_LINE] for line in text.split("\n"))
    more = ["..."] * (len(details) > _FAULTS_CAPTIONED)
    return verdict, "\n".join(details[:_FAULTS_CAPTIONED] + more)


def report_text(report: Report) -> Message:
    lines = [Message("  {}", fault.message) for fault in report.problems[:_FAULTS_SHOWN]]
    if more := max(len(report.problems) - _FAULTS_SHOWN, 0) + report.omitted:
        lines.append(Message("  and {} more", show_count(more)))
    lines += [Message("note: {}", note) for note in report.notes]
    return Message("{}" + "\n{}" * len(lines), _verdict(report), *lines)


def _verdict(report: Report) -> str:
    board = f"the {board_name(report.board)} board" if report.board else board_name(None)
    if report.board and hole_count(report.board):
        board += f" with {counted(hole_count(report.board), 'hole')}"
    if report.problems:
        return f"not valid on {board}: {counted(len(report.problems) + report.omitted, 'problem')}"
    if report.fewest_moves is not None:
        return f"valid shortest path of {counted(report.fewest_moves, 'move')} on {board}"
    if report.complete:
        verdict = f"valid {'closed' if report.closed else 'open'} tour of {board}"
        if not (report.dead_end and report.board):
            return verdict
        option = Phrase(f"board={report.board.shape}", f"--board {board_name(report.board)}")
        template = "{}, if those are holes; if not ({}), a dead end after {}"
        return Message(template, verdict, option, counted(report.length, "square"))
    return f"valid so far: {counted(report.length, 'square')} of {board}"
