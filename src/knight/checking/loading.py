"""Loading a route from a file. The route is judged as `check_tour` would judge it."""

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
    """Read a route from a file, such as one that `Route.save` wrote.

    Args:
        file: A path or an open stream. The content tells the format.
        board: The route's board. By default it is the board that the file states, or else the
            smallest board that holds the route.
        leaper: The piece. By default it is the piece that the file states, or else the knight.
        layout: "grid" or "list", for numbers that could be read as either.
        first: The first number, 0 or 1, of a grid's steps or of numbered squares.
        one_based: Rows and columns in the file count from 1.
        xy: Pairs of numbers in the file give the column first.

    Returns:
        A Tour if the route visits every free square, and otherwise a Route.

    Raises:
        ValueError: The file cannot be read, its route has a fault, or it holds different routes.
        TypeError: `file` or an option is of the wrong type.
        OSError: The file cannot be opened.

    >>> import io
    >>> load(io.StringIO("a1 b3 d4"), 8).names()
    ['a1', 'b3', 'd4']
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
    """Refuse a tour written from (1, 1). Read from (0, 0), it is a route on a larger board."""
    board, coordinates = claim.board, claim.coordinates
    if board is None or coordinates is None or coordinates.one_based:
        return
    if claim.squares.min() == 1 and len(claim.squares) == (board.rows - 1) * (board.cols - 1):
        template = (
            "these squares are a tour of {}x{} if they count from 1; pass {}, or else the board"
        )
        raise refusal(template, board.rows - 1, board.cols - 1, Option("one_based", True))
