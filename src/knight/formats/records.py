"""The formats that are meant for programs: JSON, and NumPy's .npy."""

from __future__ import annotations

import json
import math
import re
import tokenize
import warnings
from collections.abc import Iterator, Mapping
from itertools import chain
from typing import IO, Any

import numpy as np

from knight.formats.arrays import Integers, integers, whole_numbers
from knight.formats.coordinates import ROLES, Coordinates
from knight.formats.facts import NO_LEAPER, Facts
from knight.leaper import Leaper, offsets
from knight.piece import Piece
from knight.runtime.errors import TooLargeError
from knight.runtime.messages import show

JSON_FORMAT = "knight-tour"
JSON_VERSION = 1
PIECE_VERSION = 2  # only for the routes of a Piece, which an older reader must refuse
MAX_JSON_DEPTH = 100
OWN_KEYS = {"format", "squares", "partial"}

NPY_MAGIC = b"\x93NUMPY"
MAX_NPY_BYTES = 4 * 2**30

_INTEGER = r"(?:[1-9][0-9]{0,17}+|0)"
_PAIR = rf"\[{_INTEGER}, {_INTEGER}\]"
_LAST_SQUARES = re.compile(rf', "squares": (\[{_PAIR}(?:, {_PAIR})*+\])\}}\s*+\Z')
_NOT_SPACE = re.compile(r"\S")
_SIGNS = bytes.maketrans(b"[{]}", b"\1\1\xff\xff")
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[{]}"))


def is_json(lines: list[str]) -> bool:
    """Is the text a JSON object, or a list of objects? Lists of numbers are read as plain text."""
    text = "\n".join(line[:200] for line in lines[:100])
    return bool(re.match(r'\s*+(?://.*+\s*+)*+[\[\s]*+\{\s*+(?:["}]|\'\w+\' ?:)', text))


def parse_json(lines: list[str]) -> list[Any]:
    """Parse one document or several. For speed, NumPy parses the squares of a file of ours."""
    text = "\n".join(lines)
    text = re.sub(r"\A(?:\s*+//.*+)++", lambda comments: "\n" * comments[0].count("\n"), text)
    tail = _LAST_SQUARES.match(text, max(text.rfind(', "squares"'), 0))
    text = text[: tail.start(1)] + "0}" if tail else text
    brackets = re.sub(r'"(?:[^"\\]++|\\.)*+"?', "", text).encode("ascii", "ignore")
    signs = np.frombuffer(brackets.translate(_SIGNS, _NOT_BRACKETS), dtype=np.int8)
    if np.cumsum(signs, dtype=np.int32).max(initial=0) > MAX_JSON_DEPTH:
        raise TooLargeError(f"the JSON is nested too deeply: the limit is {MAX_JSON_DEPTH} levels")
    documents, end, decoder = [], 0, json.JSONDecoder()
    try:
        while more := _NOT_SPACE.search(text, end):
            document, end = decoder.raw_decode(text, more.start())
            documents.append(document)
    except json.JSONDecodeError as error:
        raise ValueError(f"line {error.lineno}: the JSON is damaged: {error.msg}") from None
    except ValueError:
        raise ValueError("the JSON holds a number with too many digits") from None
    if tail:
        numbers = tail[1].translate(str.maketrans("[],", "   "))
        documents[-1]["squares"] = np.fromstring(numbers, dtype=np.int64, sep=" ").reshape(-1, 2)
    is_own = all(isinstance(each, dict) and each.keys() & OWN_KEYS for each in documents)
    return documents if is_own or len(documents) == 1 else [documents]


def json_lists(value: Any, xy: bool, key: str = "") -> Iterator[tuple[str, list[Any]]]:
    """Yield each list of squares or of rows, at any depth, and the key that it stands under."""
    if isinstance(value, dict):
        for name, item in value.items():
            yield from json_lists(item, xy, name)
    elif isinstance(value, list) and value:
        items = [_json_square(item, xy) for item in value]
        kind = type(items[0] or items[-1])
        if items[0] or items[-1]:
            for item, square in zip(value, items, strict=True):
                if type(square) is not kind:
                    raise ValueError(f"{show(item)} in {show(key)} is not a square")
            yield key, items
        elif len(value) > 3 and all(type(item) is int for item in value):
            yield key, value
        else:
            for item in value:
                yield from json_lists(item, xy, key)


def json_size(document: dict[str, Any]) -> tuple[int, int] | None:
    """Return the "rows" and "cols" of another program's object, or of an object within it."""
    for each in (document, *document.values()):
        if isinstance(each, dict):
            rows, cols = each.get("rows"), each.get("cols", each.get("columns"))
            if type(rows) is int and type(cols) is int:
                return rows, cols
    return None


def _json_square(item: Any, xy: bool) -> Any:
    """Return an item as a name, a row of a grid, or a pair in the order of `xy`; or else None."""
    if isinstance(item, dict):
        parts = {ROLES.get(name.lower()): part for name, part in item.items()}
        pair = [parts.get(role) for role in (("col", "row") if xy else ("row", "col"))]
        if all(map(_is_whole, pair)):
            return (parts["step"], *pair) if _is_whole(parts.get("step")) else tuple(pair)
        item = parts.get("square")
    if isinstance(item, str):
        return item if re.fullmatch(r"[A-Za-z]{1,2}\d+", item) else None
    is_row = isinstance(item, list) and all(cell is None or _is_whole(cell) for cell in item)
    return item if is_row and item else None


def json_route(document: dict[str, Any], given: Coordinates) -> tuple[Integers, Facts, Coordinates]:
    """Return the squares of a JSON object, what it says of them, and how it writes them."""
    coordinates = _json_coordinates(document, given)
    status = document.get("status", "found")
    key = "partial" if status == "gave-up" else "squares"  # as the command line writes them
    if document.get(key) is None or status not in ("found", "gave-up"):
        why = f'it has no "{key}"' if status == "found" else f"its status is {show(status)}"
        raise ValueError(f"the JSON holds no route: {why}")
    if document.get("kind", "route") not in ("tour", "route"):
        raise ValueError(f'"kind" must be "tour" or "route", not {show(document["kind"])}')
    facts = json_board(document, given)._replace(
        closed=_flag(document, "closed"), complete=document.get("kind") == "tour"
    )
    if "leaper" in document:
        facts = facts._replace(leaper=_json_leaper(document["leaper"]))
    return coordinates.read(_json_pairs(document[key], key)), facts, coordinates


def leaper_keys(leaper: Leaper) -> dict[str, object]:
    """Return the keys and values with which a JSON object names its piece."""
    if isinstance(leaper, Piece):
        return {"version": PIECE_VERSION, "leaper": {"moves": offsets(leaper), "lame": leaper.lame}}
    return {"leaper": leaper}


def _json_leaper(value: Any) -> Leaper:
    if isinstance(value, dict):
        return Piece(_json_pairs(value.get("moves"), "moves").tolist(), lame=_flag(value, "lame"))
    short, long = _json_pairs([value], "leaper")[0].tolist()
    return short, long


def json_board(document: dict[str, Any], given: Coordinates) -> Facts:
    """Return what a JSON object says of its board."""
    if "board" not in document:
        return Facts()
    board = document["board"]
    if board is None:
        return Facts(unbounded=True)
    if isinstance(board, dict):
        sides = [board.get("rows"), board.get("cols")]
    else:
        sides, board = [board, board] if type(board) is int else board, {}
    if not (isinstance(sides, list) and len(sides) == 2 and all(map(_is_whole, sides))):
        raise ValueError(f'"board" must give whole numbers of rows and cols, not {show(sides)}')
    coordinates = _json_coordinates(document, given)
    blocked = coordinates.read(_json_pairs(board.get("blocked", []), "blocked"))
    marks = _json_marks(board.get("marks"), coordinates)
    return Facts(shape=(int(sides[0]), int(sides[1])), blocked=blocked, marks=marks)


def marks_keys(marks: Mapping[str, tuple[int, int]], coordinates: Coordinates) -> dict[str, object]:
    """Return the key that gives a JSON board its marks, or no key if there are no marks."""
    pairs = {letter: coordinates.pair(square) for letter, square in marks.items()}
    return {"marks": pairs} if pairs else {}


def _json_marks(marks: Any, coordinates: Coordinates) -> dict[str, tuple[int, int]]:
    """Read S, K and T. Anything else under "marks" is another program's, and is ignored."""
    return {
        letter: coordinates.square(*_json_pairs([marks[letter]], "marks")[0].tolist())
        for letter in (marks if isinstance(marks, dict) else ())
        if letter in ("S", "K", "T")
    }


def _json_coordinates(document: dict[str, Any], given: Coordinates) -> Coordinates:
    """Check the format and its version. Our own files say how they write squares."""
    if document.get("format", JSON_FORMAT) != JSON_FORMAT:
        raise ValueError(f'"format" must be "{JSON_FORMAT}", not {show(document["format"])}')
    version = document.get("version", JSON_VERSION)
    if not _is_whole(version) or version not in (JSON_VERSION, PIECE_VERSION):
        is_later = _is_whole(version) and version > PIECE_VERSION
        advice = "; that needs a later release of knight" if is_later else ""
        raise ValueError(
            f'"version" must be {JSON_VERSION} or {PIECE_VERSION}, not {show(version)}{advice}'
        )
    stated = Coordinates(_flag(document, "one_based"), _flag(document, "xy"))
    return stated if "format" in document or any(stated) else given


def _flag(document: dict[str, Any], key: str) -> bool:
    value = document.get(key, False)
    if not isinstance(value, bool):
        raise ValueError(f'"{key}" must be true or false, not {show(value)}')
    return value


def _is_whole(value: object) -> bool:
    return type(value) is int or (type(value) is float and value.is_integer())


def _json_pairs(value: Any, key: str) -> Integers:
    if isinstance(value, np.ndarray):
        return value
    if not isinstance(value, list):
        raise ValueError(f'"{key}" must be a list of pairs of whole numbers, not {show(value)}')
    for pair in value:
        if not (type(pair) is list and len(pair) == 2 and _is_whole(pair[0]) & _is_whole(pair[1])):
            raise ValueError(f'"{key}" needs a pair of whole numbers, not {show(pair)}')
    return integers(list(map(int, chain.from_iterable(value)))).reshape(-1, 2)


def trailing_arrays(shape: tuple[int, int] | None, leaper: Leaper, blocked: Any) -> list[Integers]:
    """Return the arrays that follow the squares in a .npy file.

    The rows of the file's second array are the board's shape, or (0, 0) if it is unbounded; the
    leaper; and the holes. For a Piece the leaper is (0, 0), and a third array follows. Its first
    row is the version and whether the piece is lame. Its other rows are the moves.
    """
    legs = NO_LEAPER if isinstance(leaper, Piece) else leaper
    arrays = [np.concatenate([integers([shape or (0, 0), legs]), blocked])]
    if isinstance(leaper, Piece):
        arrays.append(integers([(PIECE_VERSION, leaper.lame), *offsets(leaper)]))
    return arrays


def read_npy(stream: IO[bytes]) -> tuple[Integers, Facts | None]:
    """Read a .npy file whose magic string has been read: its array, and its board if it has one."""
    array = _read_array(stream)
    if (board := _next_pairs(stream, "second array should tell the board")) is None:
        return array, None
    (rows, cols), leaper = map(tuple, board[:2].tolist())
    shape = None if rows == cols == 0 else (rows, cols)
    facts = Facts(shape, shape is None, board[2:], leaper)
    if leaper == NO_LEAPER:
        piece = _next_pairs(stream, "third array should tell the piece")
        if piece is None or piece[0].tolist() not in ([PIECE_VERSION, 0], [PIECE_VERSION, 1]):
            raise ValueError("the .npy file's piece is missing, or needs a later release of knight")
        facts = facts._replace(leaper=Piece(piece[1:].tolist(), lame=bool(piece[0, 1])))
    return array, facts


def _next_pairs(stream: IO[bytes], purpose: str) -> Integers | None:
    if stream.read(len(NPY_MAGIC)) != NPY_MAGIC:
        return None
    pairs = _read_array(stream)
    if pairs.ndim != 2 or pairs.shape[1] != 2 or len(pairs) < 2:
        raise ValueError(f"the {purpose}, but has shape {pairs.shape}")
    return whole_numbers(pairs)


def _read_array(stream: IO[bytes]) -> Integers:
    """Like numpy.load, but this checks the size first, and needs no seeking."""
    read_header = np.lib.format.read_array_header_1_0
    if stream.read(2)[:1] != b"\1":
        read_header = np.lib.format.read_array_header_2_0
    try:
        with warnings.catch_warnings(action="ignore"):
            shape, by_columns, dtype = read_header(stream)
    except (ValueError, TypeError, SyntaxError, RecursionError, MemoryError, tokenize.TokenError):
        raise ValueError("the header of the .npy file is damaged") from None
    if dtype.kind not in "biuf" or min(shape, default=0) < 0:
        raise ValueError(f"the array must hold numbers, not {show(shape)} of {show(dtype)}")
    size = math.prod(shape) * dtype.itemsize
    if size > MAX_NPY_BYTES:
        raise TooLargeError(f"the array is larger than the limit of {MAX_NPY_BYTES // 2**30} GiB")
    data = bytearray()
    while len(data) < size and (part := stream.read(min(size - len(data), 2**22))):
        data += part
    if len(data) < size:
        raise ValueError(f"the .npy file is cut short: it has {len(data):,} of {size:,} bytes")
    return np.frombuffer(data, dtype=dtype).reshape(shape, order="F" if by_columns else "C")
