"""Searching without the quick proofs, and with a tie-break of one's own."""

import random
from itertools import pairwise, product

import numpy as np
import pytest
from brute import all_tours, small_question
from judge import assert_tour

from knight import (
    Board,
    GaveUpError,
    NoTourError,
    Square,
    count_tours,
    iter_tours,
    solve_tour,
    trace,
)


def questions():
    for seed in range(250):
        yield small_question(seed, 12)
    for shape, closed in product([(1, 1), (1, 2), (2, 2), (2, 3), (3, 3), (3, 4)], [False, True]):
        for ends in {}, {"start": (0, 0)}, {"end": (0, 0)}:
            for leaper in (1, 2), (0, 1):
                yield np.ones(shape, bool), {"closed": closed, "leaper": leaper, **ends}


@pytest.mark.parametrize("algorithm", ["auto", "dfs", "plain-dfs"])
def test_without_proofs_the_answers_are_those_of_brute_force(algorithm, backend):
    for mask, question in questions():
        board, expected = Board.from_mask(mask), all_tours(mask, **question)
        options = {"algorithm": algorithm, "backend": backend, "proofs": False, **question}
        found = list(map(tuple, iter_tours(board, **options)))
        assert set(found) <= set(expected)
        assert count_tours(board, **options) == len(found) == count_tours(board, **question)
        if expected:
            assert tuple(solve_tour(board, **options)) in expected
        else:
            with pytest.raises(NoTourError):
                solve_tour(board, **options)


def test_without_proofs_warnsdorff_finds_a_tour_or_claims_nothing():
    solvable = solved = 0
    for mask, question in questions():
        solvable += bool(all_tours(mask, **question))
        try:
            tour = solve_tour(
                Board.from_mask(mask), algorithm="warnsdorff", proofs=False, **question
            )
        except NoTourError as error:
            assert error.reason in ("ends", "too-small")  # noqa: PT017
        except GaveUpError:
            pass
        else:
            assert_tour(tour, mask, **question)
            solved += 1
    assert solved > 0.9 * solvable  # the rule seldom fails on boards this small


def test_backtracking_can_be_seen_to_fail(backend):
    steps = list(trace(4, "a1", algorithm="plain-dfs", proofs=False))
    assert (len(steps), steps[-1].depth) == (2 * 2223, 0)
    with pytest.raises(NoTourError, match="exhaustive search of 2,223 nodes"):
        solve_tour(4, "a1", algorithm="plain-dfs", backend=backend, proofs=False)


def test_without_proofs_every_start_is_tried_whatever_its_colour():
    steps = trace(3, proofs=False)
    assert [step.square for step in steps if step[::2] == ("place", 1)] == list(Board(3))


@pytest.mark.parametrize(
    ("function", "algorithm"),
    [(solve_tour, "cover"), (solve_tour, "blocks"), (iter_tours, "edges"), (count_tours, "sweep")],
)
def test_algorithms_that_rest_on_the_proofs_refuse(function, algorithm):
    with pytest.raises(ValueError, match=r"cannot honour proofs=False; only .*'plain-dfs'"):
        function(4, algorithm=algorithm, proofs=False)


@pytest.mark.parametrize("algorithm", ["auto", "dfs", "warnsdorff"])
def test_a_function_can_restate_a_named_tie_break(algorithm):
    def outermost(square):
        return -((square.row - 3.5) ** 2 + (square.col - 5.5) ** 2)

    for rule, name in (outermost, "outermost"), (lambda square: (0, 0), "order"):
        tour = solve_tour((8, 12), "c2", algorithm=algorithm, tie_break=rule)
        assert tour == solve_tour((8, 12), "c2", algorithm=algorithm, tie_break=name)
        assert tour.stats.backend == "python"
    assert count_tours((3, 7), tie_break=outermost) == 104


def test_a_random_rule_is_traced_as_it_is_followed():
    rng, asked = random.Random(1), []

    def rule(square):
        asked.append(square)
        return rng.random()

    steps = list(trace(8, "d4", algorithm="warnsdorff", tie_break=rule))
    assert all(step.candidates[0] == after.square for step, after in pairwise(steps))
    assert len(asked) == len(set(asked))
    assert {type(square) for square in asked} == {Square}


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"proofs": "no"}, TypeError, "proofs must be True or False"),
        ({"tie_break": sum, "backend": "cython"}, ValueError, "only in Python"),
        ({"tie_break": sum, "algorithm": "cover"}, ValueError, "cannot honour tie_break"),
        ({"tie_break": sum, "seed": 1}, ValueError, "cannot honour seed"),
        ({"tie_break": lambda square: None}, TypeError, r"for [a-h]\d it returned None"),
        ({"tie_break": lambda square: 1 / 0}, ZeroDivisionError, "division"),
    ],
)
def test_bad_options(options, error, words):
    with pytest.raises(error, match=words):
        solve_tour(8, **options)
