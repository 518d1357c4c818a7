"""Judges of answers. They share no code with the package: only the rules of the game."""

import numpy as np


def moves_of(leaper):
    if hasattr(leaper, "moves"):
        return set(leaper.moves)
    legs = tuple(leaper), tuple(leaper[::-1])
    return {(i * down, j * right) for down, right in legs for i in (1, -1) for j in (1, -1)}


def is_move(first, second, leaper=(1, 2)):
    return (second[0] - first[0], second[1] - first[1]) in moves_of(leaper)


def assert_route(squares, leaper=(1, 2)):
    down, right = np.diff(np.asarray(squares).astype(np.int64), axis=0).T
    legal = sum((down == move[0]) & (right == move[1]) for move in moves_of(leaper))
    assert legal.all(), "an illegal move"


def symmetries_of_rectangle(rows, cols):
    """Each turn or reflection, by name, as a function of a row and a column."""
    maps = {
        "none": lambda row, col: (row, col),
        "half-turn": lambda row, col: (rows - 1 - row, cols - 1 - col),
        "left-right": lambda row, col: (row, cols - 1 - col),
        "top-bottom": lambda row, col: (rows - 1 - row, col),
    }
    of_square = {
        "quarter-turn": lambda row, col: (col, rows - 1 - row),
        "three quarter-turns": lambda row, col: (rows - 1 - col, row),
        "diagonal": lambda row, col: (col, row),
        "antidiagonal": lambda row, col: (rows - 1 - col, rows - 1 - row),
    }
    return maps | of_square if rows == cols else maps


def figure(squares, closed=False):
    """A route's moves, without their directions."""
    squares = [*map(tuple, squares)]
    return frozenset(map(frozenset, zip(squares, squares[1:] + squares[:closed], strict=False)))


def image_of(moves, symmetry):
    return frozenset(frozenset(symmetry(*square) for square in move) for move in moves)


def has_symmetry(squares, shape, name, closed=False):
    moves = figure(squares, closed)
    return image_of(moves, symmetries_of_rectangle(*shape)[name]) == moves


def assert_tour(
    tour, free, *, start=None, end=None, closed=False, prefix=(), leaper=(1, 2), walls=None
):
    """`free` is the board, as (rows, cols) or as a 2-D array that is true where free.

    `walls` is the board whose holes block a lame piece, if that is another.
    """
    free = np.ones(free, dtype=bool) if isinstance(free, tuple) else np.asarray(free, dtype=bool)
    squares = np.asarray(tour)
    assert squares.shape == (free.sum(), 2), "the wrong number of squares"
    assert (squares >= 0).all(), "a square off the board"
    seen = np.zeros_like(free)
    seen[squares[:, 0], squares[:, 1]] = True
    assert (seen == free).all(), "not every free square"
    assert_route(squares, leaper)
    first, last = tuple(squares[0].tolist()), tuple(squares[-1].tolist())
    assert start is None or first == tuple(start), "the wrong start"
    assert end is None or last == tuple(end), "the wrong end"
    assert squares[: len(prefix)].tolist() == [list(square) for square in prefix], "not the prefix"
    assert not closed or (len(squares) >= 3 and is_move(last, first, leaper)), "not closed"
    if getattr(leaper, "lame", False):
        assert_unblocked(
            [*squares, *squares[:1]] if closed else squares, free if walls is None else walls
        )


def assert_unblocked(squares, free):
    """A lame piece first steps along the longer side of its move."""
    moves = np.diff(squares, axis=0)
    steps = np.sign(moves) * (np.abs(moves) == np.abs(moves).max(axis=1, keepdims=True, initial=0))
    assert free[tuple((np.asarray(squares)[:-1] + steps).T)].all(), "a blocked move"
