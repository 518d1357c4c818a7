"""From the words of a command to the keywords of a library call."""

import os
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from inspect import signature
from itertools import chain
from typing import Any

import knight
from knight.board import Board, hole_indices, start_mark, without
from knight.cli.boards import BoardReader, is_file, source
from knight.cli.notation import Notation
from knight.leaper import KNIGHT, Leaper, as_leaper, offsets
from knight.piece import HORSE, Piece
from knight.runtime.messages import Option, board_name, refusal, show
from knight.square import Square

Keywords = dict[str, Any]


@dataclass
class EndWords:
    """The first and last squares, given after the board or by option."""

    squares: tuple[str, ...]
    start: str | None
    end: str | None

    def read(self, board: Board | None, notation: Notation) -> tuple[Square | None, Square | None]:
        start, end = self._words(board)
        return (
            None if start is None else notation.square(start, board, "the start"),
            None if end is None else notation.square(end, board, "the end"),
        )

    def _words(self, board: Board | None) -> tuple[str | None, str | None]:
        words = [word.strip() for word in self.squares]
        if words and all(re.fullmatch(r"-?[0-9]+", word) for word in words):
            raise ValueError(_bare_numbers(words, board))
        if len(words) > 2:
            raise ValueError(
                f"after the board come at most a start and an end, not {show(' '.join(words))}; "
                "write each without spaces"
            )
        start, end, *_ = *words, None, None
        for role, word, option in (("start", start, self.start), ("end", end, self.end)):
            if word is not None and option is not None:
                raise ValueError(f"the {role} is given twice, as {show(word)} and by --{role}")
        return self.start if start is None else start, self.end if end is None else end


def _bare_numbers(numbers: list[str], board: Board | None) -> str:
    """Return the message for a common mistake, such as `tour 8 8` or `tour 8 0 0`."""
    message = f"a square is one word, such as e4 or 3,4, not {show(' '.join(numbers))}"
    if len(numbers) in (2, 4):
        squares = map("{:.20},{:.20}".format, numbers[::2], numbers[1::2])
        return f"{message}; write {' '.join(squares)}"
    if board is not None:
        return f"{message}; so is a rectangle: write {show(board.rows)}x{numbers[0]:.20}"
    return message


def piece_of(
    leapers: Sequence[Leaper], moves: Sequence[str], lame: bool, notation: Notation
) -> Leaper | None:
    """Return the piece that has all the moves given, or None if no option names a piece."""
    if not (leapers or moves or lame):
        return None
    exact = notation.offsets(" ".join(moves), "--moves") if moves else []
    if HORSE in leapers and not lame and (exact or {*leapers} != {HORSE}):
        raise ValueError(
            "a piece is lame in all its moves or in none; to add to the horse's, pass --lame too"
        )
    every = [*chain(*map(offsets, leapers)), *exact] or offsets(KNIGHT)
    return as_leaper(Piece(every, lame=lame or HORSE in leapers))


class ConstraintOptions:
    """The options that say which tours count, as `tour`, `count` and `check` take them.

    The clues and the moves must be read on a board. Any `others` reach the library as they are.
    """

    def __init__(
        self, clues: str | None, require: tuple[str, ...], forbid: tuple[str, ...], **others: Any
    ) -> None:
        self.clues, self.require, self.forbid, self.others = clues, require, forbid, others

    def __bool__(self) -> bool:
        return any([self.clues, self.require, self.forbid, *self.others.values()])

    def from_standard_input(self) -> dict[str, bool]:
        words = {"clues": (self.clues,), "require": self.require, "forbid": self.forbid}
        return {f"--{name} -": "-" in texts for name, texts in words.items()}

    def keywords(self, word: str | None, reader: BoardReader, notation: Notation) -> Keywords:
        """Return the library's keywords, the board among them.

        Without a `word` the clues give the board, or else it is None. A file of clues also gives
        `closed` and `leaper`. --free and --blocked-chars describe a board's file, or else the grid.
        """
        if (word == "-") + sum(self.from_standard_input().values()) > 1:
            raise ValueError("only one thing can be read from -")
        marks = {}
        if self.clues is not None and not (word and is_file(word)):
            marks = {"free": reader.free, "blocked": reader.blocked_chars}
            reader = replace(reader, free=None, blocked_chars=None)
        if word is None:
            reader.warn_unless_drawn()
        board = None if word is None else reader.bounded(word, notation)
        found: Keywords = {"clues": None}
        if self.clues is not None:
            puzzle = knight.Puzzle.parse(source(self.clues), **marks)
            board = board or reader.bounded(board_name(puzzle.board), notation)
            if board.shape != puzzle.board.shape:
                shapes = f"{board_name(puzzle.board)}, but the board is {board_name(board)}"
                raise ValueError(f"the grid of --clues is {shapes}; leave the board out")
            board = without(board, [*hole_indices(puzzle.board)])
            found = {"clues": dict(puzzle.clues), "closed": puzzle.closed, "leaper": puzzle.leaper}
        for name, texts in ("require", self.require), ("forbid", self.forbid):
            words = " ".join(map(_moves_in, texts))
            found[name] = notation.moves(words, board, f"--{name}") if texts else ()
        return found | self.others | {"board": board}


def agreed_piece(chosen: Leaper | None, of_clues: Leaper | None) -> Leaper | None:
    """Return the piece. Options may replace only the knight, which is a grid's default."""
    if chosen and of_clues not in (None, KNIGHT, chosen):
        raise ValueError("the file of --clues names another piece; leave the piece's options out")
    return chosen or of_clues


def _moves_in(text: str) -> str:
    """Return the contents of the file that `text` names, or else `text` itself."""
    if text != "-" and not os.path.lexists(text):
        return text
    from knight.formats.text.source import open_input, read_text

    with open_input(source(text)) as stream:
        return read_text(stream)


@dataclass
class Searching:
    """The piece, and the options that say how to search."""

    leaper: Leaper | None
    algorithm: str
    backend: str
    timeout: float | None
    max_nodes: int | None

    @property
    def keywords(self) -> Keywords:
        return vars(self) | {"leaper": self.leaper or KNIGHT}


def tour_question(
    rules: Keywords, given: Keywords, ends: EndWords, searching: Searching, notation: Notation
) -> Keywords:
    """Put together the keywords of a call about tours.

    `rules` has the values of `options.tour_rules`, and `given` is from `ConstraintOptions`.
    """
    board = given["board"]
    question = rules | searching.keywords | given
    question["closed"] = rules["closed"] or given.get("closed", False)
    question["start"], question["end"] = ends.read(board, notation)
    question["leaper"] = leaper = agreed_piece(searching.leaper, given.get("leaper")) or KNIGHT
    parts = [_opening(text, board, leaper, notation) for text in rules["prefix"]]
    # A single part is kept as it is, since the library checks a Route in bulk.
    question["prefix"] = parts[0] if len(parts) == 1 else tuple(chain(*parts))
    order = rules["move_order"]
    question["move_order"] = notation.offsets(" ".join(order), "--move-order") if order else None
    return question


def keywords_for(function: Callable[..., object], question: Keywords, flag: str) -> Keywords:
    """Narrow a question for `solve_tour` to the keywords of another function.

    Any other option that the user gave is refused, since it cannot go with the option `flag`.
    """
    taken, usual = signature(function).parameters, signature(knight.solve_tour).parameters
    for name, value in question.items():
        if name not in taken and value != usual[name].default:
            option = Option(name, value) if isinstance(value, bool) else Option(name)
            raise refusal("{} cannot go with {}", flag, option)
    return {name: value for name, value in question.items() if name in taken}


def _opening(text: str, board: Board, leaper: Leaper, notation: Notation) -> Sequence[Square]:
    """Read one --prefix: either squares, or a file, which may hold a partly numbered grid."""
    if text == "-" or os.path.lexists(text):
        return knight.load(source(text), board, leaper=leaper, **notation.coordinates.keywords)
    return notation.squares(text, board, "--prefix")


@dataclass
class PathEndWords(EndWords):
    """The ends of a path. There may be several starts and several ends to choose from."""

    starts: tuple[str, ...]
    ends: tuple[str, ...]

    def __bool__(self) -> bool:
        return any(vars(self).values())

    def choices(self, board: Board | None, notation: Notation) -> tuple[list[Square], list[Square]]:
        """Return the starts and the ends that the user gave. Either list may be empty."""
        start, end = self.read(board, notation)
        return (
            _listed(start) + notation.squares(" ".join(self.starts), board, "--starts"),
            _listed(end) + notation.squares(" ".join(self.ends), board, "--ends"),
        )


def _listed(square: Square | None) -> list[Square]:
    return [] if square is None else [square]


def marked(
    board: Board | None, starts: list[Square], ends: list[Square]
) -> tuple[list[Square], list[Square]]:
    """Return the starts and the ends, with the board's marks in place of any not given."""
    if board is None:
        return starts, ends
    return starts or _listed(start_mark(board)), ends or _listed(board.marks.get("T"))


def required(squares: list[Square], role: str, board: Board | None) -> Square | list[Square]:
    if not squares:
        how = "inf 0,0 -3,4"
        if board is not None:
            how = f"8 a1 h8, or mark it with {'S' if role == 'start' else 'T'} in a board file"
        raise ValueError(f"the {role} is missing: give it after the board, as in {how}")
    return squares if len(squares) > 1 else squares[0]
