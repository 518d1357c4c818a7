"""JSON objects, each on one line. A long list is written in pieces, so it is never held whole."""

import json
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager

_CUT = "\0"
LONG_LIST = (_CUT,)  # In a document, this stands for a list whose items are given separately.


@contextmanager
def any_number_of_digits() -> Iterator[None]:
    """Lift Python's limit of 4,300 digits on printing an integer. A count can be longer."""
    limit = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(0)
    try:
        yield
    finally:
        sys.set_int_max_str_digits(limit)


def json_line(document: Mapping[str, object]) -> bytes:
    with any_number_of_digits():
        return f"{json.dumps(document)}\n".encode()


def json_frame(document: Mapping[str, object]) -> list[bytes]:
    """Return the document's line, cut between the brackets of each LONG_LIST."""
    return json_line(document).split(json.dumps(_CUT).encode())


def json_chunks(document: Mapping[str, object], *lists: Iterable[bytes]) -> Iterator[bytes]:
    """Yield the document's line, with one of `lists` in the place of each LONG_LIST.

    A list arrives in pieces. Each piece is the text of some items, such as `[0, 1], [2, 2]`.
    """
    opening, *rest = json_frame(document)
    yield opening
    for pieces, closing in zip(lists, rest, strict=True):
        for at, piece in enumerate(pieces):
            yield b", " + piece if at else piece
        yield closing
