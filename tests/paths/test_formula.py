"""The formula, and arrays of pairs."""

import numpy as np
import pytest
from judge import assert_route
from path_judge import assert_path, random_trips, searches, true_distances

from knight import (
    Board,
    GaveUpError,
    TooLargeError,
    distance,
    distance_map,
    distances,
    shortest_path,
)

RECTANGLES = [(rows, cols) for rows in range(1, 17) for cols in range(1, 17)]
STRIPS = [shape for width in range(1, 6) for shape in ((width, 40), (40, width))]


def squares_of(shape):
    return np.argwhere(np.ones(shape))


def all_pairs(shape, **keywords):
    squares = squares_of(shape)
    return distances(shape, squares[:, None], squares, **keywords)


def test_the_formula_equals_bfs_on_rectangles_and_strips():
    for shape in RECTANGLES + STRIPS:
        assert np.array_equal(all_pairs(shape), all_pairs(shape, algorithm="bfs")), shape


def test_long_batches_equal_short_ones():
    chance = np.random.default_rng(0)
    for shape in [(1, 5), (2, 64), (3, 3), (3, 4), (4, 3), (4, 9), (8, 8), (64, 64), (65, 3)]:
        starts, ends = chance.integers(0, shape, (2, 60_000, 2))
        halves = [distances(shape, starts[half::2], ends[half::2]) for half in (0, 1)]
        assert np.array_equal(distances(shape, starts, ends), np.stack(halves, axis=1).ravel())
        ends[-1] = shape
        with pytest.raises(ValueError, match=r"ends\[59999\]"):
            distances(shape, starts, ends)


def test_the_python_formula_equals_the_compiled_one():
    for shape in [shape for shape in RECTANGLES if max(shape) <= 7] + STRIPS[:6]:
        assert np.array_equal(all_pairs(shape, backend="python"), all_pairs(shape)), shape


def test_maps_by_the_formula_equal_bfs(backend):
    chance = np.random.default_rng(1)
    large = [(211, 97), (9, 5000), (700, 501)] if backend == "cython" else []
    for shape in RECTANGLES[::5] + STRIPS + large:
        for start in [(0, 0), (shape[0] - 1, 0), *chance.integers(0, shape, (2, 2))]:
            found = distance_map(shape, start, algorithm="formula", backend=backend)
            assert np.array_equal(found, distance_map(shape, start, algorithm="bfs"))


def test_paths_by_the_formula_are_shortest(backend):
    chance = np.random.default_rng(2)
    for shape in RECTANGLES[::3] + STRIPS * 4 + [(60, 75)] * 30:
        free, start = np.ones(shape, bool), tuple(chance.integers(0, shape).tolist())
        truth = distance_map(shape, start, algorithm="bfs")
        for end in map(tuple, chance.permutation(np.argwhere(truth >= 0))[:10].tolist()):
            path = shortest_path(shape, start, end, backend=backend)
            assert_path(path, free, start, end, truth[end])
            assert path.stats[:2] == ("formula", backend)


def test_known_distances(backend):
    for start, end, moves in [("a1", "b2", 4), ("a1", "h8", 6), ("d5", "d4", 3), ("e4", "E4", 0)]:
        assert distance(8, start, end, backend=backend) == moves
    for end, moves in [((1, 1), 2), ((-1, -1), 2), ((0, 2), 2), ((2, 2), 4)]:
        assert distance(None, (0, 0), end, backend=backend) == moves


def test_the_unbounded_board_is_the_middle_of_a_large_one(backend):
    truth = true_distances(np.ones((61, 61), bool), start=(30, 30))[10:-10, 10:-10]
    found = distances(None, (-7, 5), squares_of((41, 41)) - (27, 15), backend=backend)
    assert np.array_equal(found, truth.ravel())


def test_a_million_by_a_million(backend):
    path = shortest_path(10**6, (0, 0), (10**6 - 1, 10**6 - 1), backend=backend)
    assert (path.moves, path[0], path[-1]) == (666_666, (0, 0), (10**6 - 1, 10**6 - 1))
    squares = np.stack(np.divmod(path.indices, 10**6), axis=1)
    assert squares.min() == 0
    assert squares.max() == 10**6 - 1
    assert_route(squares)


@pytest.mark.parametrize("far", [2**31, 2**59, 2**60, 2**62, 2**63, 2**64, 10**400])
def test_integers_of_any_size(far):
    assert distance(None, (-far, -far), (2 * far, 2 * far)) == 2 * far
    assert distance(4 * far + 1, (0, 0), (0, 4 * far)) == 2 * far
    assert distances(None, (-far, 0), [(far, 0), (-far, 1)]).tolist() == [far, 3]
    assert distances(far, (far - 1, far - 1), [(far - 2, far - 2)]).tolist() == [4]
    assert shortest_path(None, (far, far), (far, far - 1)).moves == 3
    assert shortest_path(None, (far, 0), (far, 40)).moves == 20
    path = shortest_path(far, (far - 1, far - 1), (far - 3, far - 2))
    assert list(path) == [(far - 1, far - 1), (far - 3, far - 2)]


def test_extreme_int64_does_not_wrap():
    low, high = np.array([[-(2**63), 0]]), np.array([[2**63 - 4, 0]])
    assert distances(None, low, high).tolist() == [2**63 - 2]
    assert distances(None, (0, 0), np.array([[2**64 - 4, 0]], np.uint64)).tolist() == [2**63 - 2]
    with pytest.raises(TooLargeError, match="backend='cython'"):
        distances(None, low, high, backend="cython")


@pytest.mark.parametrize(
    "ends",
    [
        [(6, 1), (0, 7)],
        ["b2", "H8"],
        ["b2", (0, 7)],
        ("b2", "h8"),
        [(6.0, 1), (np.int8(0), 7)],
        np.array(["b2", "h8"]),
        np.array([[6, 1], [0, 7]], np.uint8),
        np.array([[6, 1], [0, 7]], ">i8"),
        np.array([[6, 1], [0, 7]], np.float16),
        np.loadtxt(["6 1", "0 7"]),
        np.array([[0, 9, 7], [6, 9, 1]])[::-1, ::2],
        np.frombuffer(b"\0" + np.array([6, 1, 0, 7]).tobytes(), int, offset=1).reshape(2, 2),
    ],
)
def test_squares_in_every_form(ends):
    for board in (8, Board(8, blocked=["a8"])):
        found = distances(board, "a1", ends)
        assert (found.tolist(), found.dtype) == ([4, 6], np.int64)
        assert distances(board, iter(ends), (7, 0)).tolist() == [4, 6]


@pytest.mark.parametrize("board", [8, Board(8, blocked=["a1"]), None])
def test_broadcasting(board):
    assert distances(board, (0, 0), (1, 2)).shape == ()
    assert distances(board, (0, 0), []).shape == (0,)
    assert distances(board, np.ones((3, 1, 2)), np.ones((4, 2))).shape == (3, 4)
    with pytest.raises(ValueError, match="broadcast"):
        distances(board, np.ones((3, 2)), np.ones((4, 2)))


@pytest.mark.parametrize(
    ("ends", "error", "words"),
    [
        ([(0, 1), (8, 0)], ValueError, r"ends\[1\] must be on the 8x8 board"),
        ([[(0, 1), (0, 1)], [(0, -1), (0, 1)]], ValueError, r"ends\[1, 0\] must be on"),
        ([(0, 1), (10**30, 0)], ValueError, r"ends\[1\] must be on"),
        (["a1", "a1", "z9"], ValueError, r"ends\[2\] must be on"),
        (["a1", "??"], ValueError, r"ends\[1\] must be a square"),
        (np.array([[0, 1], [0.5, 1]]), ValueError, r"ends\[1\] must be two whole numbers"),
        (np.array([[0, 1], [np.nan, 1]]), ValueError, r"ends\[1\] must be two whole numbers"),
        (np.array([[np.inf, 1]]), ValueError, r"ends\[0\] must be two whole numbers"),
        (np.array([[1e17, 1]]), ValueError, r"ends\[0\] must be two whole numbers"),
        ([(0, 1), (True, 1)], TypeError, r"ends\[1\] must be two whole numbers"),
        ([(0, 1), (1,)], TypeError, r"ends\[1\] must be a square"),
        (np.ones((2, 2), bool), TypeError, "dtype bool"),
        (np.ones((2, 2), complex), TypeError, "dtype complex"),
        (np.ma.array([[0, 1]], mask=[[0, 1]]), ValueError, "masked"),
        ([1, 2, 3], ValueError, "shape"),
        (5, ValueError, "shape"),
        ({(0, 1)}, TypeError, "in order"),
    ],
)
def test_a_bad_square_is_named_by_position(ends, error, words, backend):
    for board in (8, Board(8, blocked=["d4"])):
        with pytest.raises(error, match=words):
            distances(board, "a1", ends, backend=backend)


@pytest.mark.parametrize("side", [8, 10**6, 10**30])
def test_a_blocked_square_is_named_by_position(side):
    with pytest.raises(ValueError, match=r"starts\[2\] must be a free square"):
        distances(Board(side, blocked=[(3, 4)]), [(0, 0), (4, 3), (3, 4)], (0, 0))


def test_batches_agree_with_scipy():
    chance = np.random.default_rng(3)
    for free, board, leaper, _, _ in random_trips(33, 14, seed=3):
        squares = np.argwhere(free)
        starts, ends = chance.choice(squares, 12), chance.choice(squares[:5], 12)
        indices = (side @ (free.shape[1], 1) for side in (starts, ends))
        truth = true_distances(free, leaper)[tuple(indices)]
        for keywords in searches(leaper):
            assert np.array_equal(distances(board, starts, ends, **keywords), truth)


def test_near_pairs_do_not_cost_a_large_board(backend):
    for side in (10_000, 10**9):
        board = Board(side, blocked=[(1, 2), (2, 1)])
        found = distances(board, (5, 5), [(0, 0), (5, 6), (9, 7)], backend=backend, max_nodes=999)
        assert found.tolist() == [-1, 3, 2]


def test_limits_stop_batches_and_maps(backend):
    with pytest.raises(GaveUpError):
        distances(8, (0, 0), np.ones((50_000, 2), int), timeout=0, backend=backend)
    with pytest.raises(GaveUpError):
        distance_map(500, (0, 0), timeout=0, backend=backend)
    with pytest.raises(GaveUpError):
        shortest_path(None, (0, 0), (10**6, 0), timeout=0, backend=backend)
    with pytest.raises(TooLargeError):
        distance_map(10**6, (0, 0), backend=backend)
    with pytest.raises(ValueError, match="unbounded"):
        distance_map(None, (0, 0), backend=backend)


@pytest.mark.parametrize("side", [65, 2**29, 2**29 + 1])
def test_a_batch_agrees_with_single_calls_and_sees_every_stray_coordinate(side):
    rng = np.random.default_rng(side)
    lines = [0, 1, 2, 3, side // 2, side - 3, side - 2, side - 1]
    pairs = rng.choice(lines, (2, 600, 2))
    singly = [distance(side, start, end) for start, end in zip(*pairs.tolist(), strict=True)]
    assert distances(side, *pairs).tolist() == singly
    for which, axis in np.ndindex(2, 2):
        for stray in -1, side, 2**32 + 1, -(2**63), 2**63 - 1:
            spoilt = pairs.astype(np.int64)
            spoilt[which, 555, axis] = stray
            with pytest.raises(ValueError, match=r"\[555\]"):
                distances(side, *spoilt)
