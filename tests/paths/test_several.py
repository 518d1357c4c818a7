"""Several starts or ends, and maps that stop early. test_pieces.py compares them with SciPy."""

import random

import numpy as np
import pytest

import knight
from knight import Board, distance, distance_map, measure, shortest_path


@pytest.mark.parametrize("algorithm", ["auto", "formula", "flood"])
@pytest.mark.parametrize("shape", [(3, 3), (2, 40), (3, 700), (4, 4), (900, 4), (150, 230)])
def test_a_map_is_the_least_of_each_starts(shape, algorithm):
    rng = random.Random(1)
    for count in (2, 7, 150):
        starts = [(rng.randrange(shape[0]), rng.randrange(shape[1])) for _ in range(count)]
        maps = [distance_map(shape, start, algorithm="bfs").view(np.uint32) for start in starts]
        wanted = np.min(maps, axis=0).view(np.int32)
        assert (distance_map(shape, np.array(starts), algorithm=algorithm) == wanted).all()
        limited = distance_map(shape, starts=starts, max_distance=5, algorithm=algorithm)
        assert (limited == np.where(wanted > 5, -1, wanted)).all()


def test_the_python_formula_agrees():
    starts = ["a1", "b2", "c1"]
    assert knight.compare(distance_map, 3, starts, algorithm="formula").speedup


@pytest.mark.parametrize("algorithm", ["auto", "formula", "astar", "bridge", "flood", "bfs"])
def test_every_algorithm_finds_the_nearest(algorithm):
    starts, ends = [(0, 0), (90, 5), (91, 5)], [(199, 199), (100, 30), (0, 60)]
    route = shortest_path(200, starts, ends, algorithm=algorithm)
    assert route.moves == min(distance(200, start, end) for start in starts for end in ends)
    assert (route[0] in starts, route[-1]) == (True, (100, 30))


def test_the_unbounded_board_skips_what_cannot_be_reached():
    assert shortest_path(None, (0, 0), [(0, 1), (30, 10)], leaper=(1, 3))[-1] == (30, 10)
    with pytest.raises(knight.NoPathError, match=r"to any of \(0, 1\) and \(1, 0\)"):
        distance(None, (0, 0), [(0, 1), (1, 0)], leaper=(1, 3))


@pytest.mark.parametrize(
    "ends", [["b3", "h8"], ("b3", "h8"), {"b3", (0, 7)}, np.array([[5, 1], [0, 7]]), ["b3"]]
)
def test_ways_to_list_squares(ends):
    assert shortest_path(8, "a1", ends).names() == shortest_path(8, "a1", iter(ends)).names()
    assert distance(8, [7, 0], ends) == 1


def test_a_limited_map_visits_only_what_is_in_reach():
    board = Board(2000, blocked=[(5, 5)])
    moves, stats = measure(distance_map, board, (900, 900), max_distance=2, algorithm="bfs")
    assert stats.nodes == np.count_nonzero(moves >= 0) == 41


def test_a_search_from_several_starts_can_be_watched():
    replay = knight.replay(shortest_path, 8, ["a1", "h1"], ["g6", "a8"])
    assert replay.result.moves == distance(8, ["a1", "h1"], ["g6", "a8"])
    assert [(step.square, step.depth) for step in replay.steps[:2]] == [((7, 0), 0), ((7, 7), 0)]


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: distance(8, ("a", 1), "b2"), TypeError, "start must be a square"),
        (lambda: distance(8, "a1", []), ValueError, "end is empty"),
        (lambda: distance(8, "a1", ["b2", "z9"]), ValueError, r"end\[1\] must be on the 8x8"),
        (lambda: distance_map(8, "a1", max_distance=-1), ValueError, "at least 0"),
        (lambda: distance_map(8, "a1", starts=["b2"]), TypeError, "only one"),
        (lambda: knight.count_shortest_paths(8, "a1", ["b2", "c3"]), TypeError, "one end"),
    ],
)
def test_bad_input(call, error, words):
    with pytest.raises(error, match=words):
        call()
