"""The parts of the JSON that commands write, and routes written on one line each."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import islice
from typing import TYPE_CHECKING, Any

from knight.board import Board, free_marks
from knight.cli.notation import Notation
from knight.formats.json_lines import LONG_LIST, json_chunks, json_frame
from knight.leaper import Leaper
from knight.route import Route
from knight.route.storage import indices_of
from knight.runtime.backend import Array
from knight.stats import Stats

if TYPE_CHECKING:
    from knight.formats.arrays import WriteProgress

_CHUNK = 1 << 16  # squares


def stats_object(stats: Stats) -> dict[str, Any]:
    """Return the stats for JSON. Only a sweep has `states`, and only a split one has `shards`."""
    names = ["algorithm", "backend", "nodes", "backtracks", "seconds"]
    names += ["states", "memory"] if stats.states else []
    names += ["shards"] if stats.shards else []
    return {name: getattr(stats, name) for name in names}


def board_object(board: Board | None, notation: Notation) -> dict[str, object] | None:
    if board is None:
        return None
    blocked = notation.pairs(sorted(board.blocked))
    return {"rows": board.rows, "cols": board.cols, "blocked": blocked}


def setting_keys(board: Board | None, leaper: Leaper, notation: Notation) -> dict[str, object]:
    """Return the keys that give the piece and the board, so that a route can be read back."""
    from knight.formats.records import leaper_keys, marks_keys

    stated = board_object(board, notation)
    if board and stated:
        stated |= marks_keys(free_marks(board), notation.coordinates)
    return {**leaper_keys(leaper), "board": stated}


def json_with_array(
    document: Mapping[str, object], key: str, array: Array, progress: WriteProgress
) -> Iterator[bytes]:
    """Write the document as a line of JSON, with the array added last under `key`."""
    from knight.formats.arrays import blocks

    pieces = (json.dumps(block.tolist())[1:-1].encode() for block in blocks(array, progress))
    return json_chunks({**document, key: LONG_LIST}, pieces)


class LineWriter:
    """Writes each route on one line: as text, or as JSON that starts with the keys of `head`."""

    def __init__(
        self, board: Board | None, notation: Notation, head: Mapping[str, object] | None = None
    ) -> None:
        self._opening, self._between, self._closing = "", " ", "\n"
        if head:
            frame = json_frame({**head, **notation.coordinates.keywords, "squares": LONG_LIST})
            self._opening, self._closing = (part.decode() for part in frame)
            self._between = ", "

        def word(square: tuple[int, int]) -> str:
            if head:
                return str(list(notation.coordinates.pair(square)))
            return notation.spell(square, board)

        self._word = word
        cols = board.cols if board else 0
        self._word_at = lru_cache(_CHUNK)(lambda index: word(divmod(index, cols)))

    def chunks(self, route: Route) -> Iterator[bytes]:
        if len(route) <= _CHUNK and (indices := indices_of(route)) is not None:
            # There may be millions of tours, and a cached word for each index is 4 times as fast.
            words = self._between.join(map(self._word_at, indices))
            yield f"{self._opening}{words}{self._closing}".encode()
            return
        squares = iter(route)
        for first in range(0, len(route), _CHUNK):
            words = self._between.join(map(self._word, islice(squares, _CHUNK)))
            yield f"{self._between if first else self._opening}{words}".encode()
        yield self._closing.encode()
