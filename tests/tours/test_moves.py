"""require= and forbid=."""

import random
from itertools import pairwise

import numpy as np
import pytest
from brute import all_tours, neighbours_of, small_question
from judge import assert_tour

import knight
from knight import Board, NoTourError, count_tours, iter_tours, solve_tour


def moves_in(tour, closed=False):
    squares = list(map(tuple, tour))
    return set(map(frozenset, pairwise(squares + squares[:closed])))


def question_with_moves(seed):
    """(mask, keywords, the tours that obey them). Half take their moves from a real tour."""
    mask, question = small_question(seed, 16)
    rng, closed = random.Random(seed), question["closed"]
    tours = all_tours(mask, **question)
    graph = neighbours_of(mask, question["leaper"])
    pool = [(first, second) for first in graph for second in graph[first]]
    wanted = (
        sorted(map(sorted, moves_in(rng.choice(tours), closed))) if tours and seed % 2 else pool
    )
    require = rng.sample(wanted, min(len(wanted), rng.choice([0, 1, 2, 4, 30])))
    forbid = rng.sample(pool, min(len(pool), rng.choice([0, 1, 1, 2])))
    musts, must_nots = (set(map(frozenset, moves)) for moves in (require, forbid))
    tours = [t for t in tours if musts <= (made := moves_in(t, closed)) and not must_nots & made]
    return mask, question | {"require": require, "forbid": forbid}, tours


@pytest.mark.parametrize("first", range(0, 1200, 200))
def test_against_filtering_every_tour(first):
    solvable = 0
    for seed in range(first, first + 200):
        mask, question, tours = question_with_moves(seed)
        board, solvable = Board.from_mask(mask), solvable + bool(tours)
        try:
            assert tuple(solve_tour(board, seed=seed % 3 or None, **question)) in tours
        except NoTourError:
            assert not tours, seed
        is_cycle = question["closed"] and not question.keys() & {"start", "end", "prefix"}
        total = len(tours) // (2 * board.size) if is_cycle else len(tours)
        for algorithm in ["auto", "edges"] + ["dfs", "plain-dfs"] * (not question["require"]):
            listed = list(map(tuple, iter_tours(board, algorithm=algorithm, **question)))
            assert len(set(listed)) == len(listed) == total, (seed, algorithm)
            assert set(listed) <= set(tours)
            assert count_tours(board, algorithm=algorithm, **question) == total
    assert solvable > 10


@pytest.mark.parametrize("algorithm", ["edges"])
@pytest.mark.parametrize(
    ("shape", "question"), [((5, 5), {}), ((6, 6), {"closed": True}), ((5, 6), {"start": (0, 0)})]
)
def test_a_move_is_made_or_it_is_not(shape, question, algorithm):
    total = count_tours(shape, **question)
    graph = neighbours_of(np.ones(shape, bool))
    for move in random.Random(1).sample([(a, b) for a in graph for b in graph[a]], 6):
        ways = [{"require": [move]}, {"forbid": [move]}]
        assert sum(count_tours(shape, algorithm=algorithm, **question, **w) for w in ways) == total


@pytest.mark.parametrize("closed", [False, True])
@pytest.mark.parametrize(("side", "count"), [(8, 30), (20, 300), (100, 1000)])
def test_moves_that_a_known_tour_satisfies(side, count, closed):
    rng, made = random.Random(side), moves_in(solve_tour(side, closed=closed, seed=7), closed)
    graph = neighbours_of(np.ones((side, side), bool))
    unused = [(a, b) for a in graph for b in graph[a] if a < b and frozenset((a, b)) not in made]
    require, forbid = rng.sample(sorted(map(sorted, made)), count), rng.sample(unused, count)
    tour = solve_tour(side, closed=closed, require=require, forbid=forbid)
    assert_tour(tour, (side, side), closed=closed)
    assert set(map(frozenset, require)) <= moves_in(tour, closed)
    assert not set(map(frozenset, forbid)) & moves_in(tour, closed)


def path(names):
    return list(pairwise(names.split()))


@pytest.mark.parametrize(
    ("question", "reason", "words"),
    [
        ({"require": path("a1 b3"), "forbid": path("b3 a1")}, "moves", "b3 and a1 is forbidden"),
        ({"prefix": ["a1", "b3"], "forbid": path("a1 b3")}, "moves", "is forbidden"),
        ({"start": "a1", "end": "b3", "closed": True, "forbid": path("a1 b3")}, "moves", "forbid"),
        ({"require": path("a1 b3 c5") + path("b3 d4")}, "moves", "b3 has to be joined to c5, d4"),
        ({"require": path("a1 b3 c5"), "end": "b3"}, "moves", "an end is joined to only one"),
        ({"require": path("a1 b3 d4 c2 a1")}, "moves", "a loop of 4 squares"),
        ({"require": path("a1 b3 d4 c6"), "start": "a1", "end": "c6"}, "moves", "only 4 squares"),
        ({"forbid": path("b3 a1 c2")}, "isolated", "leaving out the forbidden moves"),
        ({"require": path("b3 d4 c2"), "closed": True}, "short-cycle", "the required moves must"),
    ],
)
def test_reasons(question, reason, words):
    with pytest.raises(NoTourError, match=words) as caught:
        solve_tour(8, **question)
    assert caught.value.reason == reason
    assert caught.value.squares


@pytest.mark.parametrize(
    ("question", "error", "words"),
    [
        ({"require": [("a1", "a2")]}, ValueError, "in require, a1 to a2 is not a knight's move"),
        ({"forbid": [("a1", "z9")]}, ValueError, "each square in forbid must be on the 8x8"),
        ({"require": ("a1", "b3")}, TypeError, "each move in require must be a pair"),
        ({"require": [(0, 0), (1, 2)]}, TypeError, "each square in require must be a square"),
        ({"forbid": "a1-b3"}, TypeError, "forbid must be a list of moves"),
        ({"require": path("a1 b3"), "algorithm": "dfs"}, ValueError, "cannot honour require"),
        ({"require": path("a1 b3"), "backend": "python"}, ValueError, "has no python backend"),
        ({"require": path("a1 b3"), "tie_break": "order"}, ValueError, "require and tie_break"),
    ],
)
def test_bad_input(question, error, words):
    with pytest.raises(error, match=words):
        solve_tour(8, **question)


def test_forbidden_moves_do_not_outlive_the_call():
    before = solve_tour(8, "a1", backend="python")
    assert solve_tour(8, "a1", forbid=[before[:2]], backend="python")[1] != before[1]
    assert solve_tour(8, "a1", backend="python") == before
    assert before[1] not in next(knight.trace(8, "a1", forbid=[before[:2]])).candidates


@pytest.mark.parametrize("first", [0, 150])
def test_the_checker_agrees(first):
    for seed in range(first, first + 150):
        mask, question, tours = question_with_moves(seed)
        demands = {key: question.pop(key) for key in ("require", "forbid")}
        board, rules = Board.from_mask(mask), {key: question[key] for key in ("closed", "leaper")}
        for tour in all_tours(mask, **question)[:6]:
            assert bool(knight.check_tour(tour, board, **demands, **rules)) == (tour in tours)
            if tour in tours:
                unfinished = tour[: 1 + seed % len(tour)]
                assert knight.check_tour(unfinished, board, partial=True, **demands, **rules)


@pytest.mark.parametrize(
    ("demand", "code", "step", "words"),
    [
        ({"require": path("b3 d4")}, "missing-move", None, "between d4 and b3 is not made"),
        ({"forbid": path("c5 b3")}, "forbidden-move", 2, "between c5 and b3 is forbidden"),
        ({"clues": {2: "c2"}}, "broken-clue", 2, "step 2 on c2, which is not visited"),
        ({"clues": {9: "b3"}}, "broken-clue", 9, "step 9 on b3, which is step 2"),
    ],
)
def test_faults_of_an_unfinished_tour(demand, code, step, words):
    assert knight.check_tour("a1 b3 c5", 8, partial=True, require=path("c5 d7"), clues={9: "h8"})
    (fault,) = knight.check_tour("a1 b3 c5", 8, partial=True, **demand).problems
    assert (fault.code, fault.step) == (code, step)
    assert words in fault.message


def test_clues_count_from_one_whatever_the_grid_does():
    tour = solve_tour(5)
    assert knight.check_tour(tour.grid(0), clues={1: tour[0], 25: tour.names()[-1]})
    assert not knight.check_tour(tour.grid(0), clues={1: tour[1]})
    with pytest.raises(ValueError, match="in forbid, a2 to a1 is not a knight's move"):
        knight.check_tour(tour.grid(), forbid=path("a1 a2"))


@pytest.mark.parametrize(
    ("clues", "moves", "words"),
    [
        ({1: "c3", 2: "e4"}, {"forbid": path("c3 e4")}, "forbidden moves, step 1 on c3 and"),
        ({20: "a1"}, {"forbid": path("a1 b3")}, "forbidden moves, the steps and moves"),
        ({1: "a1", 2: "b3"}, {"require": path("a1 c2")}, "together with the required moves"),
    ],
)
def test_clues_are_not_blamed_alone(clues, moves, words):
    assert solve_tour(8, clues=clues)
    with pytest.raises(NoTourError, match=words):
        solve_tour(8, clues=clues, algorithm="clues", **moves)
