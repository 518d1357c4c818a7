"""Hostile values in every argument of every public callable, and tampered pickles."""

import dis
import inspect
import io
import pickle
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from fractions import Fraction
from functools import cache, partial
from itertools import islice
from pathlib import Path

import numpy as np
from judge import is_move

import knight
from knight import Board, Route, Tour

_PACKAGE = str(Path(knight.__file__).parent)
_LONGEST_LINE = 1000

INTEGERS = [
    0,
    1,
    -1,
    2,
    3,
    7,
    64,
    2**31 - 1,
    2**31,
    2**32,
    2**62,
    2**63 - 1,
    2**63,
    -(2**63),
    2**64,
]
INTEGERS += [10**30, -(10**30), 10**400, 10**5000, np.int8(3), np.uint8(200), np.uint64(2**64 - 1)]
NUMBERS = [*INTEGERS, True, False, np.True_, 0.0, 2.0, 2.5, -0.0, 1e300, 1j, np.float32(3)]
NUMBERS += [float("nan"), float("inf"), -float("inf"), Fraction(1, 3), Decimal(2), Decimal("sNaN")]
TEXTS = ["", " ", "a1", "A1", "a0", "z99", "a" * 5000, "a" + "9" * 5000, "8", "1,2", "auto", "\0"]
TEXTS += ["\u0661", "a\u0661", "\ud800", "\N{BLACK CHESS KNIGHT}", "<a>&", "=1", "{0}%s", "a\nb"]
OTHERS = [None, ..., object(), int, len, (), [], {}, {0: 1, 1: 2}, {1, 2}, b"", b"a1", range(2)]
OTHERS += [slice(None), [[]], [None], [[0, 0], [1]], ["a1", (1, 2)], (1, 2, 3), Board(1), Board(9)]
_DTYPES = ["?", "i1", "u1", ">i4", "i8", "u8", "f2", "f8", "c8", "O", "U2", "S2", "m8[s]", "i4,i4"]
_SHAPES = [(), (0,), (1,), (2,), (0, 2), (2, 0), (1, 2), (3, 2), (2, 3), (5, 5), (2, 2, 2)]


def hostile_array(rng):
    shape = rng.choice(_SHAPES)
    numbers = [rng.choice([0, 1, 1, 2, -1]) for _ in range(int(np.prod(shape)))]
    array = np.array(numbers, dtype=np.int64).reshape(shape).astype(rng.choice(_DTYPES))
    if array.dtype.kind in "fO" and array.size and rng.random() < 0.5:
        array.flat[0] = rng.choice([np.nan, np.inf] if array.dtype.kind == "f" else NUMBERS)
    form = rng.randrange(7)
    if form == 0:
        return np.flip(array)
    if form == 1:
        return np.asfortranarray(array)
    if form == 2:  # read-only, and perhaps vast
        return np.broadcast_to(
            array, (rng.choice([1, 2, min(2**40, sys.maxsize // max(array.nbytes, 16))]), *shape)
        )
    if form == 3:
        return np.ma.masked_array(array, mask=rng.random() < 0.5)
    if form == 4 and array.dtype != object:  # read-only and misaligned
        return np.frombuffer(b"\0" + array.tobytes(), array.dtype, offset=1).reshape(shape)
    return array


def hostile_value(rng):
    def pair():
        return rng.choice([tuple, list])(rng.choices(rng.choice([INTEGERS, NUMBERS]), k=2))

    makers = [partial(rng.choice, values) for values in (INTEGERS, NUMBERS, TEXTS, OTHERS)]
    makers += [pair, pair, partial(hostile_array, rng), partial(hostile_array, rng)]
    makers += [lambda: [pair(), pair()], lambda: iter([pair(), rng.choice(OTHERS)])]
    return rng.choice(makers)()


@contextmanager
def refusing_clearly():
    """Allow only errors that the package raises on purpose, in a short ASCII message."""
    try:
        yield
    except (ValueError, TypeError, IndexError, knight.KnightError) as error:
        innermost = error.__traceback__
        while innermost.tb_next:
            innermost = innermost.tb_next
        code = innermost.tb_frame.f_code
        deliberate = code.co_code[innermost.tb_lasti] == dis.opmap["RAISE_VARARGS"]
        if not (deliberate and code.co_filename.startswith(_PACKAGE)):
            raise
        if isinstance(error, IndexError) and code.co_name != "select":  # indexing a route
            raise
        message = str(error)
        assert message.isascii(), "a message that is not ASCII"
        assert 0 < max(map(len, message.split("\n"))) <= _LONGEST_LINE, "empty or endless"
        inspect_result(error)


def assert_sound(route):
    squares = list(route)
    assert len(set(squares)) == len(squares) == len(route) > 0
    assert all(map(partial(is_move, leaper=route.leaper), squares, squares[1:]))
    if route.board is not None:
        assert all(square in route.board for square in squares)
        assert not isinstance(route, Tour) or len(route) == route.board.size


def inspect_result(result):
    """Whatever comes back must be fit to print, to pickle and to draw."""
    if isinstance(result, Iterator):
        for item in islice(result, 2):
            inspect_result(item)
    elif isinstance(result, Route | Board | knight.Puzzle | knight.Report | knight.KnightError):
        assert (repr(result) + str(result)).isascii()
        twin = pickle.loads(pickle.dumps(result))
        assert str(twin) == str(result) if isinstance(result, Exception) else twin == result
        if isinstance(result, Route) and len(result) < 10_000:
            assert_sound(result)
        getattr(result, "_repr_svg_", str)()
    elif isinstance(result, knight.Picture | knight.Sheet):
        assert (repr(result) + result.svg()).isascii()


@cache
def calls():
    """Each public callable, with sound arguments."""
    holed = Board(6, blocked=["c3", "c4"])
    tour, path = knight.solve_tour(6, closed=True), knight.shortest_path(None, (0, 0), (-5, 7))
    limits = {"max_nodes": 2000, "timeout": 0.5}
    trip = {"start": (0, 0), "end": (4, 5), **limits}
    found = []
    for board in (6, holed):
        for function in (knight.solve_tour, knight.iter_tours, knight.count_tours, knight.trace):
            found.append(partial(function, board=board, **limits))
        found.append(partial(knight.sample_tours, board=board, count=2, **limits))
        found.append(partial(knight.longest_route, board=board, **limits))
        found.append(partial(knight.best_tour, board=board, minimize="turns", **limits))
        found.append(partial(knight.make_puzzle, board=board, seed=1, **limits))
        found.append(partial(knight.solve_tour, board=board, clues={9: "a1"}, **limits))
        found.append(partial(knight.distance_map, board=board, start=(0, 0), **limits))
    for piece in (knight.HORSE, knight.Piece.leaper((0, 1), (1, 1), (1, 2))):
        for function in (knight.solve_tour, knight.longest_route, knight.distance_map):
            found.append(partial(function, board=holed, start=(0, 0), leaper=piece, **limits))
    for board in (6, holed, None):
        for name in ("shortest_path", "distance", "all_shortest_paths", "count_shortest_paths"):
            found.append(partial(getattr(knight, name), board=board, **trip))
        found.append(partial(knight.distances, board=board, starts=(0, 0), ends=[(1, 2)], **limits))
    for route in (tour, path):
        found += [route.picture, route.grid, route.geometry, partial(route.index, value=route[1])]
        found += [partial(knight.check_tour, tour=form) for form in (route, list(route))]
        for format, option in (
            ("txt", "layout"),
            ("csv", "xy"),
            ("npy", "progress"),
            ("svg", "dpi"),
        ):
            found.append(partial(_save, route, format, option))
        found += [partial(_get, route), partial(_get, route[1:])]
    return [
        *found,
        partial(knight.Piece, moves=[(1, 2)]),
        holed.edges,
        partial(tour.picture, style="line", size="9cm"),
        partial(knight.sheet, pictures=[tour.picture("grid"), holed]),
        partial(Board, rows=5),
        partial(knight.Puzzle, board=holed, clues={9: "a1"}),
        partial(knight.Puzzle.parse, text="1 . .\n. # ."),
        knight.Puzzle(holed, {9: "a1"}).picture,
        partial(knight.Puzzle(6, {1: "a1"}).hint, filled={2: "b3"}, **limits),
        partial(knight.make_puzzle, board=6, difficulty="hard", pattern="diagonal", **limits),
        partial(Board.from_mask, array=[[1]]),
        partial(Board.parse, text="S..\n.#.\n..T"),
        partial(holed.neighbors, square="a1"),
        partial(Route, board=None, squares=list(path)),
        partial(Route, board=6, squares=tour[:3]),
        partial(Tour, board=6, squares=tour),
        partial(knight.check_tour, tour=tour.grid()),
        partial(knight.check_tours, source="a1 b3 c5\nb1 c3 d5", shortest=True),
        partial(knight.load, file="a1 b3 c1"),
        *(holed.square, holed.name, holed.picture, holed.__contains__),
        *(tour.starting_at, tour.count, tour.__eq__),
        *(measure, compare, replay),
    ]


def measure(board):
    return knight.measure(knight.solve_tour, board, max_nodes=2000)[0]


def compare(board):
    return repr(knight.compare(knight.distance, board, (0, 0), (4, 5), max_nodes=2000))


def replay(board=5, max_steps=20, end=None, title=None):
    recording = knight.replay(knight.solve_tour, board, end=end, max_steps=max_steps, max_nodes=50)
    recording.save(io.StringIO(), title=title)


def _save(route, format, option, value):
    route.save(io.BytesIO(), format, **{option: value})


def _get(route, index):
    return route[index]


def parameters(call):
    listed = inspect.signature(call).parameters.values()
    return [each.name for each in listed if each.kind is not each.VAR_POSITIONAL]


def try_call(call, changes):
    file = changes.get("file", getattr(call, "keywords", {}).get("file"))
    if isinstance(file, str):
        changes = {**changes, "file": io.StringIO(file)}  # open no file of that name
    if any(
        map(callable, (changes.get("progress"), changes.get("value"), changes.get("tie_break")))
    ):
        return  # what a function raises is its own affair
    with refusing_clearly():
        inspect_result(call(**changes))


def arguments(rng):
    call = rng.choice(calls())
    names = parameters(call)
    changes = {rng.choice(names): hostile_value(rng) for _ in range(rng.choice([1, 1, 2]))}
    try:
        try_call(call, changes)
    except Exception as error:
        error.add_note(f"{getattr(call, 'func', call).__qualname__}, with hostile {list(changes)}")
        raise


def pickles(rng):
    """Change one part of what a pickle holds. Loading refuses it, or gives a sound value."""
    holed = Board(6, blocked=["c3", "c4"])
    marked = Board.parse("S....\n..#..\n....T")
    value = rng.choice(
        [
            *(holed, marked, Board(10**20), knight.solve_tour(holed), knight.solve_tour(5)),
            knight.shortest_path(marked),
            knight.shortest_path(None, (0, 0), (9, -9)),
            knight.shortest_path(10**20, (0, 0), (9, 9)),
        ]
    )
    restore, parts = value.__reduce__()
    parts, at = list(parts), rng.randrange(len(parts))
    if isinstance(parts[at], bytes) and rng.random() < 0.8:
        changed = bytearray(parts[at][: rng.choice([None, None, -1, -4, -8])])
        changed[rng.randrange(len(changed))] = rng.choice([0, 1, 2, 127, 128, 255])
        parts[at] = bytes(changed)
    else:
        parts[at] = hostile_value(rng)
    with refusing_clearly():
        loaded = restore(*parts)
        inspect_result(loaded)
        if isinstance(loaded, Board):
            inspect_result(knight.solve_tour(loaded, max_nodes=2000))
