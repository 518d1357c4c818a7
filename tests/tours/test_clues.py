"""Tours with clues, against filtering full lists of tours, and the reasons against their claims."""

import json
import random
from collections import Counter
from functools import cache
from itertools import islice, pairwise
from pathlib import Path

import pytest
from brute import all_tours, mask_of, neighbours_of, small_question
from judge import assert_tour

import knight
from knight import (
    HORSE,
    Board,
    GaveUpError,
    NoTourError,
    Piece,
    TooLargeError,
    count_tours,
    iter_tours,
    solve_tour,
)
from knight.tours.problem import validate

CASES = json.loads((Path(__file__).parents[1] / "data/clue_puzzles.json").read_text())["cases"]
PIECES = [
    HORSE,
    Piece.leaper((0, 1), (1, 1)),
    Piece.leaper((0, 1), (1, 1), (0, 2), (1, 2), (2, 2), lame=True),
    Piece([(0, 1), (1, 0), (-1, -1), (0, -1), (-1, 0)]),
    Piece([(0, 1), (1, 0), (-1, 0), (1, -2), (-1, -2)]),
]


def has_clues(tour, clues):
    return all(tuple(tour[step - 1]) == square for step, square in clues.items())


def moves_of(tour, closed):
    return {frozenset(move) for move in pairwise([*tour, *tour[:closed]])}


def some_clues(rng, tour, count, slips=0):
    clues = {step + 1: tuple(tour[step]) for step in rng.sample(range(len(tour)), count)}
    return clues | {rng.randint(1, len(tour)): tuple(rng.choice(tour)) for _ in range(slips)}


def assert_answers(board, expected, **question):
    assert sorted(map(tuple, iter_tours(board, **question))) == sorted(expected)
    assert count_tours(board, **question) == len(expected)
    assert count_tours(board, limit=2, **question) == min(len(expected), 2)
    if expected:
        assert tuple(solve_tour(board, **question)) in expected
    else:
        with pytest.raises(NoTourError):
            solve_tour(board, **question)


@pytest.mark.parametrize("case", CASES)
def test_counts_agree_with_cp_sat(case):
    mask = mask_of(case["board"])
    board = Board.from_mask(mask)
    clues = {int(step): tuple(square) for step, square in case["clues"].items()}
    assert count_tours(board, clues=clues, limit=2) == case["count_up_to_2"]
    for tour in islice(iter_tours(board, clues=clues), 2):
        assert_tour(tour, mask)
        assert has_clues(tour, clues)


def test_small_questions_agree_with_brute_force():
    solvable = 0
    for seed in range(500):
        piece = PIECES[seed // 2 % len(PIECES)] if seed % 2 else None
        rng, (mask, question) = random.Random(seed), small_question(seed, 6 if piece else 14, piece)
        graph, tours = neighbours_of(mask, question["leaper"]), all_tours(mask, **question)
        model = rng.choice(tours or [list(graph)])
        clues = some_clues(rng, model, rng.randint(1, min(3, len(model))), rng.random() < 0.2)
        moves = [(one, other) for one in graph for other in graph[one]]
        require, forbid = (rng.sample(moves, min(rng.choice([0, 0, 1]), len(moves))) for _ in "rf")
        expected = [
            tour
            for tour in tours
            if has_clues(tour, clues)
            and (made := moves_of(tour, question["closed"])).issuperset(map(frozenset, require))
            and made.isdisjoint(map(frozenset, forbid))
        ]
        question |= {"clues": clues, "require": require, "forbid": forbid}
        assert_answers(Board.from_mask(mask), expected, seed=seed % 3 or None, **question)
        solvable += bool(expected)
    assert solvable > 50


@cache
def numberings(shape, closed, leaper):
    """By another algorithm, with every rotation and reversal of a cycle."""
    tours = [tuple(tour) for tour in iter_tours(shape, closed=closed, leaper=leaper)]
    if closed:
        tours += [tour[::-1] for tour in tours]
        tours = [tour[turn:] + tour[:turn] for tour in tours for turn in range(len(tour))]
    return tours


@pytest.mark.parametrize(
    ("shape", "closed", "leaper"),
    [((5, 5), False, (1, 2)), ((3, 8), False, (1, 2)), ((5, 6), True, (1, 2)),
     ((4, 5), False, (1, 2)), ((6, 4), False, (1, 2)),
     ((3, 10), True, (1, 2)), ((4, 4), True, (0, 1)), ((4, 5), False, (0, 1))],
)  # fmt: skip
def test_rectangles_agree_with_filtering_the_full_list(shape, closed, leaper):
    tours, rng = numberings(shape, closed, leaper), random.Random(1)
    for _ in range(40):
        clues = some_clues(rng, rng.choice(tours), rng.randint(1, 4), rng.random() < 0.3)
        require = [tuple(move) for move in rng.sample([*pairwise(rng.choice(tours))], 2)]
        del require[rng.randrange(3) :]
        expected = [
            tour
            for tour in tours
            if has_clues(tour, clues) and moves_of(tour, closed).issuperset(map(frozenset, require))
        ]
        assert_answers(shape, expected, clues=clues, require=require, closed=closed, leaper=leaper)


@pytest.mark.parametrize("closed", [False, True])
@pytest.mark.parametrize("piece", PIECES[1:4], ids=["king", "lame", "one-way"])
def test_it_takes_required_moves_for_a_piece_that_cover_cannot(piece, closed):
    question = {"board": Board(3, blocked=["c1"] * piece.lame), "leaper": piece, "closed": closed}
    move = (1, 1), (0, 0)
    every = (moves_of(list(tour), closed) for tour in iter_tours(**question))
    expected = sum(frozenset(move) in moves for moves in every)
    assert count_tours(require=[move], **question) == expected > 0
    assert len({*iter_tours(require=[move], **question)}) == expected


@pytest.mark.parametrize("closed", [False, True])
@pytest.mark.parametrize(
    ("side", "count"), [(8, 1), (10, 3), (10, 16), (12, 20), (16, 5), (18, 130), (32, 600)]
)
def test_clues_cut_from_a_tour_are_met(side, count, closed):
    clues = some_clues(random.Random(side), list(solve_tour(side, closed=closed, seed=1)), count)
    tour = solve_tour(side, clues=clues, closed=closed, max_nodes=100_000)
    assert_tour(tour, (side, side), closed=closed)
    assert has_clues(tour, clues)
    assert tour.stats.algorithm == "clues"


def test_the_tours_through_a_square_split_by_its_step():
    """These searches are long enough to start again before their first tour."""
    clues = some_clues(random.Random(1), list(solve_tour(10, seed=1)), 22)
    total = count_tours(10, clues=clues)
    square = next(square for square in Board(10) if square not in clues.values())
    steps = [step for step in range(1, 101) if step not in clues]
    assert total == sum(count_tours(10, clues=clues | {step: square}) for step in steps) > 1


@pytest.mark.parametrize(("shape", "closed"), [((3, 7), False), ((5, 6), True), ((1, 1), False)])
def test_without_clues_it_answers_as_the_other_algorithms_do(shape, closed):
    def cycles(**how):
        return Counter(frozenset(moves_of(list(t), closed)) for t in iter_tours(shape, **how))

    assert cycles(closed=closed, algorithm="clues") == cycles(closed=closed)
    assert count_tours(shape, closed=closed, algorithm="clues") == count_tours(shape, closed=closed)


@pytest.mark.parametrize(
    ("board", "question", "reason", "witness", "words"),
    [
        (8, {"clues": {2: "a1", 9: "a1"}}, "clash", "a1", "step 2 on a1 and step 9 on a1"),
        (8, {"clues": {1: "a1"}, "start": "b1"}, "clash", "a1 b1", "step 1 on b1"),
        (8, {"clues": {1: "a1", 21: "c3", 30: "e5", 41: "g7"}}, "colour", "c3 e5", "9 moves apart"),
        (
            8,
            {"clues": {1: "a1", 21: "c4"}},
            "colour",
            "a1 c4",
            "need one colour, but they have two",
        ),
        (5, {"clues": {2: "a1"}}, "colour", "a1", "odd steps"),
        (8, {"clues": {1: "e5", 9: "a1", 13: "h8"}}, "too-far", "a1 h8", "4 moves.*needs 6"),
        (8, {"clues": {2: "a1", 64: "h8"}, "closed": True}, "too-far", "h8 a1", "2 moves"),
        (8, {"clues": {5: "a1", 6: "b3"}, "forbid": [("a1", "b3")]}, "too-far", "a1 b3", "needs"),
        ((4, 20), {"clues": {42: "c2"}}, "rectangle", "c2", "odd steps up to 40"),
        ((3, 4), {"clues": {4: "a1", 6: "b2"}}, "too-far", "a1 b2", "needs"),
        (
            8,
            {"clues": {10: "b3", 20: "c2", 31: "e5", 40: "d5", 45: "a1"}},
            "clues",
            "c2 a1",
            "step",
        ),
    ],
)
def test_reasons_name_the_clues_at_fault(board, question, reason, witness, words):
    with pytest.raises(NoTourError, match=words) as caught:
        solve_tour(board, **question)
    error = caught.value
    assert (error.reason, " ".join(map(error.board.name, error.squares))) == (reason, witness)


def test_the_clues_at_fault_have_no_tour_by_themselves():
    reasons = Counter()
    for seed in range(400):
        rng, closed = random.Random(seed), seed % 2 == 0
        tours = numberings((5, 6) if closed else (5, 5), closed, (1, 2))
        tour, board = list(rng.choice(tours)), Board(5, 5 + closed)
        one = rng.randrange(len(tour))
        other = rng.randrange(one % 2, len(tour), 2)
        tour[one], tour[other] = tour[other], tour[one]
        clues = some_clues(rng, tour, rng.randint(2, 14))
        try:
            solve_tour(board, clues=clues, closed=closed)
        except NoTourError as error:
            reasons[error.reason] += 1
            blamed = {step: at for step, at in clues.items() if at in (error.squares or tour)}
            assert not any(has_clues(tour, blamed) for tour in tours)
            if error.reason == "no-step":
                assert_no_step(board, error.squares[0], blamed, closed)
    assert reasons.keys() >= {"too-far", "no-step", "clues"}


def assert_no_step(board, square, clues, closed):
    def apart(step, other):
        return min(abs(step - other), board.size - abs(step - other) if closed else board.size)

    away = knight.distance_map(board, square)
    for step in range(1, board.size + 1):
        assert any(step == given or away[at] > apart(step, given) for given, at in clues.items())


def test_a_board_with_no_tour_is_refuted_whatever_its_clues():
    board = Board(12, blocked=[(1, 4), (2, 5), (4, 5), (5, 4), (5, 2), (4, 1)])
    board = Board(12, blocked=[*board.blocked, (7, 7), (7, 5), (7, 3), (9, 7), (9, 5), (9, 3)])
    with pytest.raises(NoTourError) as caught:
        solve_tour(board, clues={9: (11, 11)}, closed=True, max_nodes=1000)
    assert caught.value.reason == "short-cycle"


def test_a_seed_varies_the_tour_repeatably():
    tours = [solve_tour(8, clues={30: "e4"}, seed=seed) for seed in (1, 2, 1)]
    assert tours[0] == tours[2] != tours[1]


@pytest.mark.parametrize("limit", [{"max_nodes": 500}, {"timeout": 0.01}])
def test_a_limit_is_never_taken_for_an_answer(limit):
    with pytest.raises(GaveUpError):
        count_tours(8, clues={30: "e4"}, **limit)


@pytest.mark.parametrize("board", [(25, 41), 10**6])
def test_a_large_board_is_refused(board):
    with pytest.raises(TooLargeError, match="at most 1,024"):
        solve_tour(board, clues={9: (0, 0)})


@pytest.mark.parametrize("closed", [False, True])
@pytest.mark.parametrize(
    ("clues", "others", "is_put_as_ends"),
    [
        ({1: "a3"}, {}, True),
        ({30: "b1"}, {}, True),
        ({1: "a3", 2: "b1", 3: "c3", 30: "c2"}, {}, True),
        ({2: "b1"}, {"start": "a3", "end": "c2"}, True),
        ({2: "b1"}, {}, False),
        ({1: "a3", 3: "c3"}, {}, False),
        ({1: "a3", 2: "b3"}, {}, False),
        ({1: "a3", 30: "a3"}, {}, False),
        ({1: "a3"}, {"start": "a1"}, False),
    ],
)
def test_clues_at_the_ends_need_no_clue_search(clues, others, is_put_as_ends, closed):
    question = {"clues": clues, "closed": closed, **others}
    assert_answers(
        (3, 10), [*map(tuple, iter_tours((3, 10), algorithm="clues", **question))], **question
    )
    assert (not validate("count", {"board": (3, 10), **question}).clues) == is_put_as_ends
