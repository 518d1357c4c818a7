"""Damaged files and texts. A reader refuses them clearly, or gives something sound."""

import io
import re

import numpy as np
from judge import assert_tour

import knight
from fuzz.answers import board_of
from fuzz.hostile import assert_sound, inspect_result, refusing_clearly
from knight import Board

_TOKENS = [b"", b" ", b"\n", b"\r", b"\t", b",", b";", b"|", b"#", b".", b"-", b'"', b"\0", b"\xff"]
_TOKENS += [b"[", b"]", b"{", b"}", b"(", b")", b"S", b"T", b"a1", b"null", b"true", b"[]", b"{}"]
_TOKENS += [b"\xef\xbb\xbf", b"\xff\xfe", "\u265e\u0663\u00b2".encode(), b"[" * 3000, b"|O", b"<f8"]
_NUMBERS = [b"0", b"1", b"-1", b"7", b"1.5", b"1e3", b"1e999", b"NaN", b"null", b'"1"', b"[1]"]
_NUMBERS += [b"%d" % number for number in (2**31, 2**32, 2**62, 2**63, -(2**63), 2**64, 10**40)]
_NUMBERS += [b"9" * 5000]
_HEADINGS = ["", "Size? ", "Result: ", "Case 2:\n", "Start: (0, 0)\n", "-----\n"]


def damaged(rng, data):
    for _ in range(rng.choice([1, 1, 2, 5])):
        first = rng.randint(0, len(data))
        last = min(first + rng.choice([0, 1, 1, 4, 30, len(data)]), len(data))
        choices = [rng.choice(_TOKENS), rng.randbytes(1), data[first:last] * 2, b""]
        words = list(re.finditer(rb"-?\d+|true|false|null", data))
        if words and rng.random() < 0.5:
            first, last = rng.choice(words[: rng.choice([6, None])]).span()
            choices = _NUMBERS
        data = data[:first] + rng.choice(choices) + data[last:]
    return data


def some_route(rng):
    holed = Board(6, 7, blocked=["c3", "c4"])
    seed, far = rng.randrange(99), rng.choice([0, 2**31, 2**63, 10**30])
    return rng.choice(
        [
            lambda: knight.solve_tour(rng.choice([1, 5, (3, 4), (7, 12), holed]), seed=seed),
            lambda: knight.solve_tour(4, leaper=(0, 1), closed=True, seed=seed),
            lambda: knight.solve_tour(holed, leaper=knight.Piece.leaper((0, 1), (2, 2), lame=True)),
            lambda: knight.shortest_path(holed, "a1", rng.choice(list(holed))),
            lambda: knight.shortest_path(None, (far, -far), (far + seed, 3 - far)),
            lambda: knight.shortest_path(far + 100, (far, far), (far + 5, far + seed)),
        ]
    )()


def saved(rng, route):
    """The route in one of the formats that can be loaded, or None if that cannot hold it."""
    file, format = io.BytesIO(), rng.choice(["txt", "csv", "json", "npy"])
    layout = rng.choice([{}, {}, {"layout": "grid"}, {"layout": "list"}])
    with refusing_clearly():
        route.save(file, format, **layout)
        return file.getvalue()
    return None


def route_files(rng):
    route = some_route(rng)
    if (data := saved(rng, route)) is None:
        return
    assert list(knight.load(io.BytesIO(data), route.board, leaper=route.leaper)) == list(route)
    data = damaged(rng, data)
    options = rng.choice([{}, {}, {"board": route.board}, {"one_based": True}, {"layout": "grid"}])
    with refusing_clearly():
        loaded = knight.load(io.BytesIO(data), **options)
        assert_sound(loaded)
        inspect_result(loaded)
    with refusing_clearly():
        given = rng.choice([data, data.decode("utf-8", "surrogateescape")])
        inspect_result(knight.check_tour(given, partial=rng.random() < 0.5, **options))


def pasted_outputs(rng):
    """Routes among prose get a report each, whatever their form and whichever of them is wrong."""
    parts, verdicts = [], []
    for _ in range(rng.randint(1, 3)):
        board = rng.choice([Board(5), Board(6), Board(3, 10), Board(4, 3)])
        squares = list(knight.solve_tour(board, seed=rng.randrange(999)))
        verdicts.append(rng.random() < 0.6)
        if not verdicts[-1]:  # Squares of two colours change places.
            at = rng.randrange(1, len(squares) - 2)
            squares[at], squares[at + 1] = squares[at + 1], squares[at]
        grid = np.zeros(board.shape, dtype=int)
        grid[tuple(np.transpose(squares))] = range(1, len(squares) + 1)
        forms = [
            "\n".join(" ".join(f"{step:2}" for step in row) for row in grid),
            " ".join(map(board.name, squares)),
            str(list(map(tuple, squares))),
        ]
        steps = "\n".join(f"Hop {n}: to {board.name(at)}" for n, at in enumerate(squares, 1))
        parts.append(rng.choice(_HEADINGS) + rng.choice(forms) if rng.random() < 0.8 else steps)
        parts[-1] += rng.choice(["", "\nTook 12 ms", "\n\n1234"])
    text = "\n\n".join(parts)
    assert list(map(bool, knight.check_tours(text))) == verdicts, text
    with refusing_clearly():
        for report in knight.check_tours(damaged(rng, text.encode())):
            inspect_result(report)
            report.picture().svg()


def board_texts(rng):
    shape = rng.randint(1, 9), rng.randint(1, 9)
    free = np.random.default_rng(rng.getrandbits(32)).random(shape) > 0.3
    free[0, 0] = True
    between, newline = rng.choice(["", "", " ", ","]), rng.choice(["\n", "\r\n"])
    plain = newline.join(between.join("#."[cell] for cell in row) for row in free.tolist())
    text = rng.choice([plain, str(board_of(rng, free))])
    assert np.array_equal(Board.parse(text).mask, free)
    data = damaged(rng, text.encode())
    with refusing_clearly():
        board = Board.parse(rng.choice([io.BytesIO(data), data.decode("utf-8", "replace")]))
        inspect_result(board)
        assert all(mark in board for mark in board.marks.values())


def checker(rng):
    """`check_tour` and the independent judge must agree on a tour that may have been spoilt."""
    board = rng.choice([Board(5), Board(6), Board(3, 10), Board(6, 7, blocked=["c3", "c4"])])
    squares = [list(square) for square in knight.solve_tour(board, seed=rng.randrange(999))]
    first, last = sorted(rng.sample(range(len(squares)), 2))
    match rng.randrange(6):
        case 0:
            squares[first], squares[last] = squares[last], squares[first]
        case 1:
            squares[first:] = squares[first:][::-1]
        case 2:
            squares[first][rng.randrange(2)] += rng.choice([-1, 1, -board.cols, 2**32, 2**64])
        case 3:
            squares[last] = squares[first]
        case 4:
            squares = squares[last:] + squares[: rng.choice([first, last])]
    closed = rng.random() < 0.3
    try:
        assert_tour(squares, board.mask, closed=closed)
    except (AssertionError, IndexError):
        valid = False
    else:
        valid = True
    text = "\n".join(f"{row},{col}" for row, col in squares)
    given = rng.choice([squares, np.array(squares), text])
    assert bool(knight.check_tour(given, board, closed=closed, layout="list")) == valid
