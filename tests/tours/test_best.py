"""`best_tour`."""

import subprocess
import sys

import numpy as np
import pytest
from judge import assert_tour, has_symmetry
from measures import score

from knight import (
    HORSE,
    Board,
    GaveUpError,
    NoTourError,
    Piece,
    TooLargeError,
    best_tour,
    iter_tours,
    solve_tour,
)

KING = Piece.leaper((0, 1), (1, 1))
# The least and the most among closed tours of 8x8: Knuth, TAOCP, pre-fascicle 8a.
EXTREMES = {
    37: (4, 29),
    53: (0, 30),
    90: (2, 39),
    127: (0, 33),
    143: (0, 25),
    180: (0, 19),
    "acute": (4, 42),
    "obtuse": (4, 47),
    "crossings": (69, 126),
}


@pytest.mark.parametrize("goal", EXTREMES)
def test_the_published_extremes_of_the_chessboard(goal):
    for keyword, extreme in zip(("minimize", "maximize"), EXTREMES[goal], strict=True):
        tour = best_tour(8, closed=True, max_nodes=256_000, **{keyword: goal})
        assert_tour(tour, (8, 8), closed=True)
        assert score(tour, goal, True) == extreme


@pytest.mark.parametrize("goal", ["turns", "crossings", "acute"])
@pytest.mark.parametrize(
    ("shape", "question"),
    [
        ((5, 5), {"end": (1, 1)}),
        ((4, 5), {}),
        ((5, 5), {"start": (0, 0), "end": (2, 2)}),
        ((3, 10), {"closed": True, "start": (1, 4), "end": (0, 2)}),
        ((5, 6), {"closed": True, "end": (2, 2)}),
        ((3, 4), {"closed": True, "start": (1, 1), "leaper": KING}),
        ((3, 3), {"leaper": Piece.leaper((0, 1), (0, 2))}),
    ],
)
def test_it_matches_the_best_of_all_tours(shape, question, goal):
    closed = question.get("closed", False)
    scores = [score(tour, goal, closed) for tour in iter_tours(shape, **question)]
    for keyword, best in (("minimize", min), ("maximize", max)):
        tour = best_tour(shape, max_nodes=60_000, **question, **{keyword: goal})
        assert_tour(tour, shape, **question)
        assert score(tour, goal, closed) == best(scores)


@pytest.mark.parametrize("goal", ["turns", "crossings"])
@pytest.mark.parametrize(
    ("shape", "symmetry", "closed", "leaper"),
    [
        ((6, 6), "half-turn", True, (1, 2)),
        ((6, 6), "quarter-turn", True, (1, 2)),
        ((7, 6), "left-right", True, (1, 2)),
        ((4, 7), "half-turn", False, (1, 2)),
        ((5, 5), "half-turn", False, (1, 2)),
        ((4, 4), "left-right", True, KING),
        ((3, 4), "left-right", False, KING),
    ],
)
def test_it_matches_the_best_of_all_symmetric_tours(shape, symmetry, closed, leaper, goal):
    question = {"symmetry": symmetry, "closed": closed, "leaper": leaper}
    scores = [score(tour, goal, closed) for tour in iter_tours(shape, **question)]
    for keyword, best in (("minimize", min), ("maximize", max)):
        tour = best_tour(shape, **question, **{keyword: goal})
        assert_tour(tour, shape, closed=closed, leaper=leaper)
        assert has_symmetry(tour, shape, symmetry, closed)
        assert score(tour, goal, closed) == best(scores)


@pytest.mark.parametrize("scale", [1, 1e-30, 1e300])
def test_weights_of_either_sign_and_any_size(scale):
    weights = np.random.default_rng(0).integers(-3, 4, (5, 5)).tolist()
    most = max(score(tour, "acute", False, weights) for tour in iter_tours(5, "c3"))
    tour = best_tour(5, "c3", maximize="acute", weights=np.multiply(weights, scale))
    assert score(tour, "acute", False, weights) == most


def test_weights_draw_a_shape():
    inside = np.hypot(*np.ogrid[-20:20, -20:20]) < 12
    tour = best_tour(40, maximize="turns", weights=np.where(inside, 1, -1), max_nodes=10**6)
    assert score(tour, "turns", False, inside.tolist()) > 0.9 * inside.sum()
    assert score(tour, "turns", False, (~inside).tolist()) < 0.4 * (~inside).sum()


def test_a_large_board_starts_from_parallel_lines():
    free = np.ones((100, 100), bool)
    free[50, 50:52] = False
    tour = best_tour(Board.from_mask(free), (20, 20), minimize="turns", max_nodes=10**6)
    assert_tour(tour, free, start=(20, 20))
    assert tour.geometry().turns < 1500  # From an ordinary tour, this effort leaves thousands.


def test_a_seed_gives_the_same_tour_on_any_number_of_cores(monkeypatch):
    tours = set()
    for cores in (1, 3):
        monkeypatch.setattr("knight.tours.best.annealing.usable_cores", lambda cores=cores: cores)
        tours.add(best_tour(12, minimize="turns", seed=1, max_nodes=100_000))
    assert len(tours) == 1
    assert best_tour(12, minimize="turns", seed=2, max_nodes=100_000) not in tours


def test_at_a_limit_it_returns_the_best_so_far():
    reports = []
    tour = best_tour(20, minimize="turns", seconds=3600, max_nodes=300_001, progress=reports.append)
    assert tour.stats.algorithm == "anneal"
    assert 299_000 < tour.stats.nodes <= 300_001
    assert tour.geometry().turns < 250
    assert all(report.fraction is None or 0 <= report.fraction < 1 for report in reports)
    assert_tour(best_tour(20, minimize="turns", seconds=0), (20, 20))
    assert_tour(best_tour(20, minimize="turns", seconds=3600, timeout=0.2), (20, 20))
    with pytest.raises(GaveUpError):
        best_tour(20, minimize="turns", max_nodes=5)


def test_where_there_is_no_tour_it_raises_the_proof():
    with pytest.raises(NoTourError) as expected:
        solve_tour(5, closed=True)
    with pytest.raises(NoTourError) as caught:
        best_tour(5, closed=True, minimize="turns")
    assert str(caught.value) == str(expected.value)


@pytest.mark.parametrize("length", [1, 2, 3])
def test_the_smallest_boards(length):
    assert len(best_tour((1, length), minimize="turns", leaper=(0, 1))) == length


@pytest.mark.parametrize(
    ("keywords", "error", "words"),
    [
        ({"minimize": None}, ValueError, "exactly one of minimize and maximize"),
        ({"maximize": 90}, ValueError, "exactly one"),
        ({"minimize": 45}, ValueError, r"\(37, 53, 90, 127, 143, 180\), not 45"),
        ({"minimize": ["turns"]}, ValueError, "must be 'turns'"),
        ({"weights": np.ones((8, 7))}, ValueError, "8 rows of 8, not 8x7"),
        ({"weights": [[1], [1, 2]]}, ValueError, "rows differ"),
        ({"weights": "logo.png"}, TypeError, "a number for each square"),
        ({"weights": np.diag([np.nan] * 8)}, ValueError, "finite, but a8"),
        ({"weights": np.ones((8, 8)), "minimize": "crossings"}, ValueError, "cannot go with"),
        ({"seconds": -1}, ValueError, "0 or more"),
        ({"seconds": float("nan")}, ValueError, "finite"),
        ({"seconds": "5"}, TypeError, "a number"),
        ({"leaper": Piece([(0, 1), (1, -1)])}, ValueError, "undo every move"),
        ({"board": Board(8, blocked=["d4"]), "leaper": HORSE}, ValueError, "undo every move"),
        ({"board": 1001}, TooLargeError, "at most 1,000,000"),
    ],
)
def test_bad_arguments(keywords, error, words):
    with pytest.raises(error, match=words):
        best_tour(**{"minimize": "turns"} | keywords)


@pytest.mark.skipif(sys.platform == "emscripten", reason="it starts a process")
def test_it_needs_neither_numpy_nor_threads():
    program = """
import sys, threading, knight
def refuse(thread): raise RuntimeError("can't start new thread")
threading.Thread.start = refuse
knight.best_tour(34, minimize="turns", max_nodes=50_000).geometry()
assert "numpy" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], check=True)
