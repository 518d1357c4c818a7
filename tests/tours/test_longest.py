"""The longest route, and its bound. A bound that is too low is as grave as a false "no tour"."""

import json
import pickle
from pathlib import Path

import numpy as np
import pytest
from brute import all_routes, mask_of, small_question
from judge import assert_tour
from pieces import KING

from knight import (
    HORSE,
    Board,
    GaveUpError,
    ImpossibleError,
    LongestRoute,
    TooLargeError,
    load,
    longest_route,
)

CASES = json.loads((Path(__file__).parents[1] / "data" / "longest.json").read_text())["cases"]
OTHERS = json.loads((Path(__file__).parents[1] / "data" / "other_pieces.json").read_text())
PIECES = {"knight": (1, 2), "horse": HORSE, "king": KING}


def holes(side, share, seed):
    return np.random.default_rng(seed).random((side, side)) >= share


def checked(mask, question, **options):
    """A route is a tour of the squares that it does not leave out."""
    route = longest_route(Board.from_mask(mask), **question, **options)
    visited = mask.copy()
    for square in route.left_out:
        assert visited[square]
        visited[square] = False
    assert_tour(route, visited, **question, walls=mask)
    assert route.proved == (len(route) == route.bound)
    return route


@pytest.mark.parametrize("case", CASES)
def test_lengths_agree_with_cp_sat(case):
    question = {name: case[name] for name in ("start", "end", "closed")}
    route = checked(mask_of(case["board"]), question, exact=True)
    assert len(route) == route.bound == case["squares"]


@pytest.mark.parametrize(
    ("closed", "lengths"),
    [
        (False, {(1, 1): 1, (2, 2): 1, (3, 3): 8, (3, 5): 14, (3, 6): 17, (4, 4): 15}),
        (True, {(3, n): most for n, most in enumerate([8, 10, 12, 14, 20, 22, 26], 3)}),
        (True, {(4, n): 4 * n - 2 for n in (4, 5, 6, 7, 8, 100)}),
        (True, {(5, 5): 24, (7, 7): 48, (101, 101): 10200, (100, 100): 10000}),
    ],
)
def test_published_lengths(closed, lengths):
    for shape, most in lengths.items():
        route = checked(np.ones(shape, bool), {"closed": closed})
        assert len(route) == route.bound == most, shape


def test_small_boards_agree_with_brute_force():
    kinds = set()
    for seed in range(900):
        mask, question = small_question(seed, 14)
        mask |= np.random.default_rng(seed).random(mask.shape) < seed % 2 / 10
        most = max(map(len, all_routes(mask, **question)), default=0)
        if not most:
            with pytest.raises(ImpossibleError) as refusal:
                checked(mask, question)
            kinds.add(refusal.value.reason)
            continue
        route = checked(mask, question, seed=seed % 3 or None)
        assert len(route) <= most <= route.bound, seed
        assert len(checked(mask, question, exact=True)) == most, seed
        kinds.add(most == mask.sum())
    assert kinds == {True, False, "unreachable", "no-cycle", "ends", "too-small"}


@pytest.mark.parametrize("closed", [False, True])
@pytest.mark.parametrize("share", [0.1, 0.25])
def test_a_large_board_is_nearly_filled_and_always_alike(share, closed):
    route = checked(holes(100, share, 0), {"closed": closed})
    assert len(route) >= 0.995 * route.bound
    assert route == checked(holes(100, share, 0), {"closed": closed})


@pytest.mark.parametrize("case", OTHERS["longest"])
def test_crowded_boards_and_other_pieces_come_near_the_optimum(case):
    question = {"leaper": PIECES[case["piece"]], "closed": case["closed"]}
    route = checked(mask_of(case["board"]), question)
    assert 0.97 * case["squares"] <= len(route) <= case["squares"] <= route.bound
    assert route.proved or not case["closed"]


@pytest.mark.parametrize("case", [case for case in OTHERS["longest"] if case["piece"] == "horse"])
def test_the_horse_s_optimum_is_proved(case):
    question = {"leaper": HORSE, "closed": case["closed"]}
    route = checked(mask_of(case["board"]), question, exact=True, max_nodes=2_000_000)
    assert len(route) == route.bound == case["squares"]


def test_a_king_leaves_out_only_the_square_that_hangs_by_one_move():
    route = longest_route(Board(20, blocked=["s1", "t2"]), leaper=KING, closed=True)
    assert (len(route), route.proved, route.left_out) == (397, True, ((19, 19),))


@pytest.mark.parametrize("question", [{"closed": True}, {"start": (30, 30), "end": (9, 9)}])
@pytest.mark.parametrize("piece", [HORSE, KING])
def test_other_pieces_nearly_fill_a_large_board(piece, question):
    route = checked(holes(60, 0.06, 0), {"leaper": piece, **question})
    assert len(route) >= 0.99 * route.bound


@pytest.mark.parametrize("seed", range(2))
def test_an_open_route_is_never_shorter_than_the_closed_one(seed):
    mask = holes(30, 0.55, seed)
    assert len(checked(mask, {})) >= len(checked(mask, {"closed": True}))


def test_the_route_lies_in_the_best_piece_which_need_not_be_the_largest():
    mask = np.zeros((7, 40), bool)
    mask[:2], mask[4:, :4] = True, True  # four lines of 20 squares with no cycle, and a 3x4 board
    assert len(checked(mask, {})) == 20
    assert len(checked(mask, {"closed": True})) == 10


def test_a_long_chain_of_components():
    route = checked(np.ones((2, 20_001), bool), {})
    assert len(route) == route.bound == 10_001


def test_a_limit_keeps_the_best_route_and_a_true_bound():
    mask = holes(30, 0.25, 1)
    most, stopped = len(checked(mask, {}, exact=True)), 0
    for nodes in 0, 1, 300, 700, 1500, 3000:
        route = checked(mask, {}, max_nodes=nodes)
        assert len(route) <= most <= route.bound
        if not route.proved:
            with pytest.raises(GaveUpError) as stop:
                checked(mask, {}, max_nodes=nodes, exact=True)
            assert (stop.value.partial, stop.value.partial.bound) == (route, route.bound)
            stopped += 1
    assert stopped >= 3


def test_an_error_from_progress_is_not_taken_for_a_limit():
    def progress(_):
        longest_route(9, closed=True, max_nodes=0, exact=True)

    with pytest.raises(GaveUpError):
        longest_route(301, closed=True, progress=progress)


def test_it_is_a_value_that_can_be_kept(tmp_path):
    route = longest_route(Board.from_mask(holes(30, 0.25, 1)), max_nodes=0)
    again = pickle.loads(pickle.dumps(route))
    assert (type(again), again, again.bound) == (LongestRoute, route, route.bound)
    assert f"none has over {route.bound}" in repr(route)
    with pytest.raises(ValueError, match="damaged: its bound"):
        again.__setstate__(len(route) - 1)
    for suffix in "txt", "csv", "json":
        route.save(tmp_path / f"route.{suffix}")
        assert load(tmp_path / f"route.{suffix}") == route
    assert LongestRoute(3, ["a1", "b3"]).bound == 9


def test_views_show_what_is_left_out():
    route = longest_route(3)
    assert route.left_out == ((1, 1),)
    assert str(route).split()[4] == "_"
    assert "1 left out" in route.picture().svg()


@pytest.mark.parametrize("question", [{"closed": True}, {"start": (0, 0), "end": (0, 1)}, {}])
def test_a_route_that_a_limit_leaves_meets_the_conditions(question):
    route = checked(np.ones((8, 8), bool), question, max_nodes=10)
    assert 10 < len(route) < route.bound == 64


@pytest.mark.parametrize("share", [0.5, 0.7])
def test_the_default_effort_is_in_proportion_to_the_board(share):
    small, large = (checked(holes(side, share, 1), {}).stats.nodes for side in (100, 200))
    assert large < 6 * small


def test_a_board_in_very_many_pieces():
    mask = np.tile(np.pad(np.ones((4, 4), bool), (0, 2)), (30, 30))
    route = checked(mask, {})
    assert (len(route), route.stats.nodes < 10_000) == (15, True)


@pytest.mark.parametrize("question", [{}, {"start": (10**8, 5)}, {"closed": True}])
def test_an_enormous_board_is_refused(question):
    with pytest.raises(TooLargeError):
        longest_route(10**9, **question)
