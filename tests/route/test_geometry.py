"""`Route.geometry`."""

import pickle
import random
from collections import Counter
from itertools import pairwise

import pytest
from measures import angles_at, crossings_of

from knight import Piece, Route, Tour, iter_tours, solve_tour

SLIDER = Piece.leaper((0, 1), (0, 2), (0, 3), (1, 1), (2, 2), (1, 2))  # moves overlap and touch
IMAGES = {
    "half-turn": lambda row, col, rows, cols: (rows - 1 - row, cols - 1 - col),
    "quarter-turn": lambda row, col, rows, cols: (col, rows - 1 - row),
    "left-right": lambda row, col, rows, cols: (row, cols - 1 - col),
    "top-bottom": lambda row, col, rows, cols: (rows - 1 - row, col),
    "diagonal": lambda row, col, rows, cols: (col, row),
    "antidiagonal": lambda row, col, rows, cols: (cols - 1 - col, rows - 1 - row),
}


def assert_measured(route, closed):
    geometry, angles = route.geometry(closed), Counter(angles_at(route, closed).values())
    assert Counter(geometry.angles) == angles
    assert geometry.turns == angles.total() - angles[180]
    assert geometry.crossings == crossings_of(route, closed)


@pytest.mark.parametrize("closed", [False, True])
@pytest.mark.parametrize("side", [6, 16])
def test_a_knights_tour(side, closed):
    assert_measured(solve_tour(side, closed=True, seed=side), closed)


@pytest.mark.parametrize("piece", [SLIDER, Piece([(0, 1), (1, -2), (-2, 1), (0, -2)])])
@pytest.mark.parametrize("seed", range(5))
def test_a_tangled_walk_on_the_unbounded_board(piece, seed):
    rng, walk = random.Random(seed), [(0, 0)]
    for _ in range(60 * (seed + 1)):
        onward = {(walk[-1][0] + down, walk[-1][1] + right) for down, right in piece.moves}
        if onward := sorted(onward - {*walk}):
            walk.append(min(onward, key=lambda at: abs(complex(*at)) + 4 * rng.random()))
    assert_measured(Route(None, walk, leaper=piece), False)


def test_very_long_moves_take_no_longer():
    far = 10**12
    squares = [(0, 0), (far, far + 1), (0, 2 * far + 2), (far + 1, far + 2), (1, 1)]
    assert_measured(Route(None, squares, leaper=(far, far + 1)), False)


@pytest.mark.parametrize(
    ("shape", "leaper", "closed"),
    [((4, 3), (1, 2), False), ((5, 6), (1, 2), True), ((4, 4), (0, 1), True)],
)
def test_symmetries_match_their_definition(shape, leaper, closed):
    seen = set()
    for tour in iter_tours(shape, closed=closed, leaper=leaper):
        moves = {frozenset(move) for move in pairwise([*tour, *tour[:closed]])}
        expected = tuple(
            name
            for name, image in IMAGES.items()
            if moves == {frozenset(image(*at, *shape) for at in move) for move in moves}
        )
        assert tour.geometry(closed).symmetries == expected
        seen.update(expected)
    assert seen


def test_only_the_unbounded_board_takes_the_routes_own_centre():
    diamond = [(0, 0), (1, 2), (3, 3), (2, 1)]
    assert Route(8, diamond).geometry(True).symmetries == ("diagonal",)
    far = Route(None, [(row - 9, col + 10**30) for row, col in diamond])
    assert far.geometry(True).symmetries == ("half-turn", "diagonal", "antidiagonal")


def test_only_a_tour_that_closes_is_closed_by_default():
    tour = solve_tour(6, closed=True)
    assert sum(tour.geometry().angles.values()) == 36
    assert sum(Route(6, tour).geometry().angles.values()) == 34
    with pytest.raises(ValueError, match="no move from the last square closes"):
        solve_tour(5).geometry(closed=True)
    with pytest.raises(TypeError, match="closed"):
        tour.geometry("yes")


def test_it_is_a_plain_value():
    geometry = Tour(1, [(0, 0)]).geometry()
    assert geometry.angles == dict.fromkeys([37, 53, 90, 127, 143, 180], 0)
    geometry.angles[90] = 1
    assert geometry.turns == geometry.crossings == 0
    assert {pickle.loads(pickle.dumps(geometry))} == {geometry}
    with pytest.raises(AttributeError):
        geometry.crossings = 1
