"""From a file, text or an array to the numbered grids and lists of squares that it holds."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy as np

from knight.formats import records
from knight.formats.arrays import integers, whole_numbers
from knight.formats.atomic import File
from knight.formats.facts import Facts
from knight.formats.text import cells, move_lists
from knight.formats.text.layouts import Hints, Reading, interpret, without_puzzles
from knight.formats.text.routes import read_routes
from knight.formats.text.source import open_input, plain, read_text, tidy_lines
from knight.formats.text.tables import Table
from knight.runtime.arguments import is_integer
from knight.runtime.messages import show

_UNSOLVED = ("impossible", "gave-up", "valid", "invalid")  # as the command line writes them


def read_file(file: File, hints: Hints) -> list[Reading]:
    """Read a path or an open stream. The content tells the format; the suffix does not matter."""
    with open_input(file) as stream:
        head = stream.read(len(records.NPY_MAGIC))
        if not (isinstance(head, bytes) and head == records.NPY_MAGIC):
            return read_string(read_text(stream, head), hints)
        array, facts = records.read_npy(stream)
        if facts is None:
            return read_array(array, hints)
        return [read_array(array, hints._replace(layout="list"))[0]._replace(facts=facts)]


def read_string(text: str, hints: Hints) -> list[Reading]:
    """Read every route in a text. If there are several, an unreadable route carries its error."""
    lines = tidy_lines(text)
    if records.is_json(lines):
        return [route for each in records.parse_json(lines) for route in _read_json(each, hints)]
    routes = read_routes(lines, hints)
    if len(routes) == 1 and routes[0].error:
        raise routes[0].error
    return routes


def _read_json(document: Any, hints: Hints) -> list[Reading]:
    """Read a JSON document. In another program's, a route is any long list of squares."""
    document = document if isinstance(document, dict) else {"": document}
    is_own = document.keys() & records.OWN_KEYS or document.get("status") in _UNSOLVED
    if is_own and ("format" in document or not _has_objects(document.get("squares"))):
        return [Reading("pairs", *records.json_route(document, hints.coordinates))]
    facts = Facts(shape=records.json_size(document))
    hints = hints._replace(shape=hints.shape or facts.shape)
    found = []
    for key, items in records.json_lists(document, hints.coordinates.xy):
        if hints.shape or not is_integer(items[0]):
            layout = "list" if isinstance(items[0], tuple) else hints.layout
            found.append((key, read_sequence(items, hints._replace(layout=layout))[0]))
    wanted = [(key, route) for key, route in found if not cells.ASIDE.match(f"{key}:")]
    longest = max((route.length for _, route in wanted), default=0)
    if not longest:
        raise ValueError('the JSON holds no route: it has no "squares", nor any list of them')
    routes = [r for key, r in wanted if 2 * r.length > longest or cells.ROUTE_WORD.match(key)]
    used = {id(route): route._replace(facts=facts) for route in without_puzzles(routes)}
    first, *others = used.values()
    return [first._replace(passed=[show(k) for k, r in found if id(r) not in used]), *others]


def _has_objects(squares: object) -> bool:
    return isinstance(squares, list) and bool(squares) and isinstance(squares[0], dict | str)


def read_sequence(items: Sequence[Any], hints: Hints) -> list[Reading]:
    """Read names, pairs, or the rows of a grid."""
    if all(isinstance(item, str) for item in items) and items:
        if all(move_lists.NAME.fullmatch(item) for item in items):
            return [Reading("names", move_lists.ranks_and_cols(" ".join(items)))]
        return read_string("\n".join(items), hints)
    if hints.shape and items and all(map(is_integer, items)):
        return [Reading("numbers", integers(items))]
    rows = items
    if not all(issubclass(kind, list | tuple) for kind in set(map(type, items))):
        rows = [_as_row(item, at) for at, item in enumerate(items)]
    width = len(rows[0]) if rows else 2
    if len(set(map(len, rows))) > 1:
        at = next(at for at, row in enumerate(rows) if len(row) != width)
        raise ValueError(f"item {at} of tour has {len(rows[at])} values, but item 0 has {width}")
    flat = list(chain.from_iterable(rows))
    if set(map(type, flat)) != {int}:
        flat = list(map(_as_cell, flat))
    table = integers(flat).reshape(len(rows), width)
    return [interpret(Table(table, tuples=not rows or isinstance(rows[0], tuple)), hints)]


def _as_row(item: Any, at: int) -> Sequence[Any]:
    row = item.tolist() if isinstance(item, np.ndarray) else item
    if not isinstance(row, list | tuple):
        raise TypeError(
            "tour must hold only pairs such as (0, 0), only names such as 'e4', or only rows of "
            f"a grid, but item {at} is {show(item)}"
        )
    return row


def _as_cell(cell: Any) -> int:
    if is_integer(cell):
        return int(cell)
    if cell is None or isinstance(cell, str | float | np.floating):
        return cells.cell_value(plain(str(cell)))
    raise TypeError(f"tour must hold whole numbers, not {show(cell)}")


def read_array(array: np.ndarray[Any, Any], hints: Hints) -> list[Reading]:
    """Read a numbered grid or an (n, 2) array of squares."""
    if array.dtype.kind in "OU" and array.ndim:
        return read_sequence(array.tolist(), hints)
    if array.ndim == 1 and hints.shape:
        return [Reading("numbers", whole_numbers(array))]
    if array.ndim != 2:
        raise ValueError(f"the array must be a grid or have shape (n, 2), not {array.shape}")
    return [interpret(Table(whole_numbers(array)), hints)]
