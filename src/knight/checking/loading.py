"""Loading a route from a file. It is judged as any other input is."""

from __future__ import annotations

import os

from knight.board import BoardLike
from knight.checking.claim import Claim
from knight.checking.judging import Judge
from knight.checking.report import report_text
from knight.formats import reading
from knight.formats.atomic import File
from knight.formats.text.layouts import Reading
from knight.leaper import Leaper
from knight.route import Route, Tour
from knight.route.storage import of_pairs
from knight.runtime.messages import Option, refusal, show
from knight.values import public


@public
def load(
    file: File,
    board: BoardLike | None = None,
    *,
    leaper: Leaper | None = None,
    layout: str | None = None,
    first: int | None = None,
    one_based: bool = False,
    xy: bool = False,
) -> Tour | Route:
    """Read a path or an open stream: a Tour if it visits every free square, else a Route.

    It takes the files and the options of `check_tour`, and raises ValueError on any fault.
    """
    judge = Judge(board, leaper=leaper, layout=layout, first=first, one_based=one_based, xy=xy)
    name = show(os.fsdecode(file)) if isinstance(file, str | os.PathLike) else "the file"
    route, *others = (_route(judge, read, name) for read in reading.read_file(file, judge.hints))
    if any(other != route for other in others):
        raise ValueError(f"{name} holds {1 + len(others):,} routes, and they differ; keep one")
    return route


def _route(judge: Judge, read: Reading, name: str) -> Tour | Route:
    judge.partial = not read.facts.complete or judge.board is not None
    claim = judge.claim(read, unfinished=False)
    if not (report := judge.report(read, claim)):
        raise refusal("{} is {}", name, report_text(report))
    if judge.board is None and not (read.facts.shape or read.facts.unbounded):
        _refuse_one_based_tour(claim)
    return of_pairs(Tour if report.complete else Route, claim.board, claim.leaper, claim.squares)


def _refuse_one_based_tour(claim: Claim) -> None:
    """Counted from 0, a whole tour counted from 1 is a legal route on a board one size larger."""
    board, coordinates = claim.board, claim.coordinates
    if board is None or coordinates is None or coordinates.one_based:
        return
    if claim.squares.min() == 1 and len(claim.squares) == (board.rows - 1) * (board.cols - 1):
        template = (
            "these squares are a tour of {}x{} if they count from 1; pass {}, or else the board"
        )
        raise refusal(template, board.rows - 1, board.cols - 1, Option("one_based", True))
