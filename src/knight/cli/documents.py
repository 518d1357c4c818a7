"""Answers as chunks of bytes: JSON objects, and routes on one line each."""

from __future__ import annotations

import json
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from itertools import islice
from typing import Any

from knight.board import Board
from knight.cli.notation import Notation
from knight.leaper import Leaper
from knight.route import Route
from knight.route.storage import indices_of
from knight.runtime.backend import Array
from knight.stats import Stats

Progress = Callable[[int, int], object]

_CHUNK = 1 << 16  # squares


@contextmanager
def any_number_of_digits() -> Iterator[None]:
    """A count can pass the 4,300 digits at which Python refuses to print."""
    limit = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(0)
    try:
        yield
    finally:
        sys.set_int_max_str_digits(limit)


def stats_object(stats: Stats) -> dict[str, Any]:
    """`states` and `memory` are left out where no sweep ran, and `shards` where it was whole."""
    names = ["algorithm", "backend", "nodes", "backtracks", "seconds"]
    names += ["states", "memory"] if stats.states else []
    names += ["shards"] if stats.shards else []
    return {name: getattr(stats, name) for name in names}


def notation_keys(notation: Notation) -> dict[str, bool]:
    """An object says so when its squares are not [row, col] from 0."""
    return {name: True for name, is_set in notation.keywords.items() if is_set}


def board_object(board: Board | None, notation: Notation) -> dict[str, object] | None:
    if board is None:
        return None
    blocked = notation.pairs(sorted(board.blocked))
    return {"rows": board.rows, "cols": board.cols, "blocked": blocked}


def setting_keys(board: Board | None, leaper: Leaper, notation: Notation) -> dict[str, object]:
    """What a reader needs in order to put squares back on their board."""
    from knight.formats.records import leaper_keys

    return {**leaper_keys(leaper), "board": board_object(board, notation)}


def json_line(document: Mapping[str, object]) -> bytes:
    with any_number_of_digits():
        return f"{json.dumps(document)}\n".encode()


def json_with_array(
    document: Mapping[str, object], key: str, array: Array, progress: Progress
) -> Iterator[bytes]:
    """The object, with the array as its last value."""
    from knight.formats.arrays import blocks

    yield json_line({**document, key: []}).removesuffix(b"]}\n")
    for at, block in enumerate(blocks(array, progress)):
        yield b", " * (at > 0) + json.dumps(block.tolist())[1:-1].encode()
    yield b"]}\n"


class LineWriter:
    """Writes routes of one board, each on a line, as text or, given its `head`, as JSON."""

    def __init__(
        self, board: Board | None, notation: Notation, head: Mapping[str, object] | None = None
    ) -> None:
        self._opening, self._between, self._closing = "", " ", "\n"
        if head:
            empty = json.dumps({**head, **notation_keys(notation), "squares": []})
            self._opening, self._between, self._closing = empty.removesuffix("]}"), ", ", "]}\n"

        def word(square: tuple[int, int]) -> str:
            return str(list(notation.pair(square))) if head else notation.spell(square, board)

        self._word = word
        cols = board.cols if board else 0
        self._word_at = lru_cache(_CHUNK)(lambda index: word(divmod(index, cols)))

    def chunks(self, route: Route) -> Iterator[bytes]:
        if len(route) <= _CHUNK and (indices := indices_of(route)) is not None:
            # Tours come by the million, and looking up indices is four times as fast.
            words = self._between.join(map(self._word_at, indices))
            yield f"{self._opening}{words}{self._closing}".encode()
            return
        squares = iter(route)
        for first in range(0, len(route), _CHUNK):
            words = self._between.join(map(self._word, islice(squares, _CHUNK)))
            yield f"{self._between if first else self._opening}{words}".encode()
        yield self._closing.encode()
