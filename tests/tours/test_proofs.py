"""The quick proofs, and the arguments of the calls about tours."""

import pickle
from itertools import product

import numpy as np
import pytest
from judge import assert_tour
from small_machine import memory_of

from knight import Board, NoTourError, TooLargeError, count_tours, iter_tours, solve_tour, trace
from knight.leaper import offsets

MUTILATED = Board(8, blocked=["a1", "h8"])


@pytest.mark.parametrize(
    ("board", "question", "reason", "words"),
    [
        (1, {"closed": True}, "too-small", "at least 4 squares"),
        (3, {}, "isolated", "no way in or out of b2"),
        (4, {}, "rectangle", "b3, c3, b2 and c2, and the rest falls into 6 pieces"),
        (5, {"start": (0, 1)}, "colour", "13 squares of one colour and 12"),
        (8, {"start": "a1", "end": "h8"}, "colour", "a1 and h8"),
        (8, {"start": "a1", "end": "h1", "closed": True}, "ends", "a move apart"),
        (8, {"prefix": ["a1", "b3", "c5"], "end": "b3"}, "ends", "already used"),
        (MUTILATED, {}, "colour", "32 squares of one colour and 30"),
        ((2, 50), {}, "rectangle", "2 squares wide"),
        ((4, 50), {"closed": True}, "rectangle", "outer rows"),
        ((50, 4), {"start": (9, 1)}, "rectangle", "outer columns"),
        ((3, 8), {"closed": True}, "rectangle", "c3-a2-c1 and f3-h2-f1"),
        (Board(8, blocked=["b3", "b4"]), {"closed": True}, "dead-ends", "a1"),
        (Board(8, blocked=["b3", "b4"]), {"closed": True, "start": "a1"}, "dead-ends", "a1"),
        (Board(5, 12, blocked=product(range(5), (5, 6))), {}, "pieces", "25"),
        (10**9 + 1, {"closed": True}, "colour", "one colour"),
        (Board(10**9, blocked=[(0, 0), (1, 1)]), {}, "colour", "one colour"),
        (10**9, {"leaper": (2, 4)}, "unreachable", "can never visit both"),
        (8, {"leaper": (1, 10**30)}, "isolated", "no way in"),
    ],
)
def test_a_quick_proof_needs_no_search(board, question, reason, words, backend):
    options = {"backend": backend, "max_nodes": 0, **question}
    with pytest.raises(NoTourError, match=words) as refusal:
        solve_tour(board, **options)
    assert refusal.value.reason == reason
    assert str(refusal.value).isascii()
    copy = pickle.loads(pickle.dumps(refusal.value))
    assert (str(copy), copy.reason, copy.squares) == (
        str(refusal.value),
        reason,
        refusal.value.squares,
    )
    assert count_tours(board, **options) == 0
    assert list(iter_tours(board, **options)) == []


@pytest.mark.parametrize("algorithm", ["auto", "cover", "blocks", "dfs", "plain-dfs", "warnsdorff"])
def test_one_square_has_one_open_tour(algorithm):
    for ends in {}, {"start": "a1"}, {"end": "a1"}, {"start": "a1", "end": "a1"}:
        tour = solve_tour(1, algorithm=algorithm, **ends)
        assert_tour(tour, (1, 1))
        assert not tour.closed


@pytest.mark.parametrize("function", [solve_tour, iter_tours, count_tours, trace])
@pytest.mark.parametrize(
    ("args", "keywords", "error", "words"),
    [
        ((0,), {}, ValueError, "board must be at least 1, not 0"),
        (((5, -5),), {}, ValueError, "board"),
        ((8.0,), {}, TypeError, "board must be .* not 8.0"),
        ((True,), {}, TypeError, "board must be .* not True"),
        ((None,), {}, TypeError, "board"),
        ((8, 0, 0), {}, TypeError, r"\(8, \(0, 0\)\)"),
        ((8, 8), {}, TypeError, r"solve_tour\(\(8, 8\)\)"),
        ((8, (8, 0)), {}, ValueError, "start .* off it"),
        ((8, (-1, 0)), {}, ValueError, "start .* off it"),
        ((8, (True, 0)), {}, TypeError, "start"),
        ((8, (0.0, 0)), {}, TypeError, "start"),
        ((8, "i9"), {}, ValueError, "start .* off it"),
        ((8, "four"), {}, ValueError, "start must be a square"),
        ((MUTILATED, "a1"), {}, ValueError, "start .* blocked"),
        ((MUTILATED,), {"end": "h8"}, ValueError, "end .* blocked"),
        ((8, "a1"), {"end": "a1"}, ValueError, "closed=True"),
        ((8,), {"closed": "yes"}, TypeError, "closed"),
        ((8,), {"prefix": {(0, 0), (1, 2)}}, TypeError, "prefix must be a list"),
        ((8,), {"move_order": set(offsets((1, 2)))}, TypeError, "move_order must list"),
        ((8,), {"algorithm": ["dfs"]}, ValueError, "algorithm must be one of"),
        ((8,), {"prefix": "a1 b3"}, TypeError, "prefix must be a list"),
        ((8,), {"prefix": ["a1", "b2"]}, ValueError, "a1 to b2, is not a knight's move"),
        ((8,), {"prefix": ["a1", "b3", "a1"]}, ValueError, "a1 twice"),
        ((8, "h8"), {"prefix": ["a1", "b3"]}, ValueError, "prefix includes the start"),
        ((8,), {"leaper": (0, 0)}, ValueError, "leaper"),
        ((8,), {"leaper": (-1, 2)}, ValueError, "leaper"),
        ((8,), {"algorithm": "magic"}, ValueError, "algorithm must be one of 'auto'"),
        ((8,), {"backend": "rust"}, ValueError, "backend must be one of"),
        ((8,), {"move_order": [(1, 2)] * 8}, ValueError, "move_order"),
        ((8,), {"tie_break": "best"}, ValueError, "tie_break must be one of"),
        ((8,), {"algorithm": "plain-dfs", "tie_break": "order"}, ValueError, "cannot honour"),
        ((8,), {"algorithm": "plain-dfs", "seed": 1}, ValueError, "cannot honour seed"),
        ((8,), {"seed": 1.5}, TypeError, "seed"),
        ((8,), {"timeout": float("nan")}, ValueError, "timeout"),
        ((8,), {"max_nodes": -1}, ValueError, "max_nodes"),
        ((8,), {"progress": True}, TypeError, "progress"),
    ],
)
def test_bad_input_is_named_at_the_call(function, args, keywords, error, words):
    with pytest.raises(error, match=words):
        function(*args, **keywords)


def test_a_named_pair_is_never_swapped():
    with pytest.raises(ValueError, match="'warnsdorff' on python"):
        solve_tour(8, algorithm="warnsdorff", backend="cython")
    with pytest.raises(ValueError, match="'cover' on cython"):
        solve_tour(8, algorithm="cover", backend="python")
    with pytest.raises(ValueError, match="only the knight"):
        solve_tour(10, algorithm="blocks", leaper=(2, 3))


@pytest.mark.parametrize("algorithm", ["auto", "cover", "blocks", "dfs", "plain-dfs", "warnsdorff"])
def test_a_board_that_cannot_fit_is_refused(algorithm):
    with pytest.raises(TooLargeError, match=r"would need .*B of memory"):
        solve_tour(10**7, algorithm=algorithm)


def test_a_board_too_large_to_search_is_refused_before_it_is_surveyed():
    with memory_of(20 * 10**6), pytest.raises(TooLargeError, match="64 MB"):
        solve_tour(Board(1000, blocked=[(0, 0), (0, 1)]), progress=pytest.fail)


def test_numpy_integers_and_squares_in_any_spelling():
    for start in "E4", np.array([4, 4]), [4, 4], (np.int8(4), np.uint64(4)):
        assert solve_tour(np.int64(8), start) == solve_tour(8, (4, 4))


@pytest.mark.parametrize(
    ("board", "options", "algorithm"),
    [
        (8, {}, "dfs"),
        (100, {}, "blocks"),
        (100, {"seed": 1}, "cover"),
        (8, {"end": "a1"}, "dfs"),
        (20, {"end": "a1"}, "cover"),
    ],
)
def test_stats_say_what_auto_ran(board, options, algorithm):
    assert solve_tour(board, **options).stats[:2] == (algorithm, "cython")
