"""Judges of shortest paths, built on SciPy and on matrix powers, and seeded boards to try."""

import numpy as np
import pytest
from judge import assert_route

from knight import Board

LEAPERS = [(1, 2), (1, 2), (1, 2), (0, 1), (1, 1), (1, 3), (2, 3), (2, 4), (0, 7), (6, 7), (1, 8)]
SEARCHES = [
    ("auto", "auto"),
    ("auto", "python"),
    ("bfs", "cython"),
    ("bfs", "python"),
    ("astar", "cython"),
    ("astar", "python"),
    ("flood", "cython"),
]


def searches(leaper, *, but=()):
    """The keywords for each search that takes this leaper."""
    return [
        {"leaper": leaper, "algorithm": algorithm, "backend": backend}
        for algorithm, backend in SEARCHES
        if algorithm not in but and (algorithm != "flood" or max(leaper) < 8)
    ]


def move_graph(free, leaper=(1, 2)):
    rows, cols = np.nonzero(free)
    moves = {(s * a, t * b) for a, b in (leaper, leaper[::-1]) for s in (1, -1) for t in (1, -1)}
    reach = max(leaper)
    padded = np.pad(free, reach)
    tails, heads = [], []
    for down, right in moves:
        legal = padded[rows + down + reach, cols + right + reach]
        tails.append(rows[legal] * free.shape[1] + cols[legal])
        heads.append(tails[-1] + down * free.shape[1] + right)
    edges = np.concatenate(tails).astype(np.int32), np.concatenate(heads).astype(np.int32)
    sparse = pytest.importorskip("scipy.sparse")
    return sparse.csr_array((np.ones(len(edges[0])), edges), shape=(free.size, free.size))


def true_distances(free, leaper=(1, 2), start=None):
    """A map from `start`, or else a matrix of all pairs; -1 where unreachable."""
    index = None if start is None else start[0] * free.shape[1] + start[1]
    shortest_path = pytest.importorskip("scipy.sparse.csgraph").shortest_path
    found = shortest_path(move_graph(free, leaper), method="D", unweighted=True, indices=index)
    found = np.where(np.isinf(found), -1, found).astype(int)
    return found if start is None else found.reshape(free.shape)


def true_count(free, start, end, leaper=(1, 2)):
    """Walks of the least length, by repeated products with the adjacency matrix."""
    tails, heads = move_graph(free, leaper).nonzero()
    length = true_distances(free, leaper, start)[end]
    walks = np.zeros(free.size, dtype=object)
    walks[start[0] * free.shape[1] + start[1]] = int(length >= 0)
    for _ in range(length):
        longer = np.zeros(free.size, dtype=object)
        np.add.at(longer, heads, walks[tails])
        walks = longer
    return walks[end[0] * free.shape[1] + end[1]]


def assert_path(path, free, start, end, moves, leaper=(1, 2)):
    squares = np.asarray(path)
    assert (tuple(path[0]), tuple(path[-1]), len(path) - 1) == (start, end, moves)
    assert (squares >= 0).all(), "a square off the board"
    assert free[squares[:, 0], squares[:, 1]].all(), "a blocked square"
    assert_route(squares, leaper)


def random_trips(count, longest_side, seed):
    """(free, board, leaper, start, end). Boards are made from masks and from lists in turn."""
    chance = np.random.default_rng(seed)
    for number in range(count):
        shape = tuple(chance.integers(1, longest_side + 1, 2).tolist())
        free = chance.random(shape) >= chance.choice([0, 0.05, 0.2, 0.4, 0.6])
        start, end = (tuple(chance.integers(0, shape).tolist()) for _ in range(2))
        free[start] = free[end] = True
        listed = number % 2
        board = Board(*shape, blocked=np.argwhere(~free)) if listed else Board.from_mask(free)
        yield free, board, LEAPERS[number % len(LEAPERS)], start, end
