"""The complete solver, for pieces that are one-way, lame, or have no two colours."""

import json
import random
from collections import Counter
from itertools import pairwise, product
from pathlib import Path

import numpy as np
import pytest
from brute import all_tours, mask_of, neighbours_of, small_question
from pieces import KING, random_piece
from settling import kernel_alone, settle

from knight import HORSE, Board, NoTourError, Piece, count_tours, iter_tours, solve_tour

CASES = json.loads((Path(__file__).parents[1] / "data" / "other_pieces.json").read_text())
FARTHER = [move for move in product(range(-3, 4), repeat=2) if any(move)]


@pytest.mark.parametrize("case", CASES["tours"])
def test_verdicts_agree_with_cp_sat(case):
    mask = mask_of(case["board"])
    question = {"leaper": {"horse": HORSE, "king": KING}[case["piece"]], "closed": case["closed"]}
    assert (settle(solve_tour, mask, question, max_nodes=5000) == "tour") == case["tour"]
    if not case["tour"]:
        assert not list(iter_tours(Board.from_mask(mask), **question, max_nodes=5000))
        assert count_tours(Board.from_mask(mask), **question, max_nodes=5000) == 0


def test_small_boards_agree_with_brute_force_and_every_witness_holds():
    outcomes = Counter()
    for seed in range(500):
        mask, question = small_question(seed, 9, random_piece(random.Random(seed)))
        outcome = settle(kernel_alone, mask, question, seed=seed % 3 or None)
        assert (outcome == "tour") == bool(all_tours(mask, **question)), seed
        outcomes[outcome] += 1
    assert outcomes.keys() >= {"tour", "cut", "too-few-neighbours", "short-cycle", "exhausted"}


def test_required_and_forbidden_moves_agree_with_brute_force():
    outcomes = Counter()
    for seed in range(400):
        rng = random.Random(seed)
        mask, question = small_question(seed, 8, random_piece(rng))
        graph = neighbours_of(mask, question["leaper"])
        moves = [frozenset((a, b)) for a in graph for b in graph[a]]
        if len(moves := sorted({*moves}, key=sorted)) < 3:
            continue
        forbidden, *required = rng.sample(moves, rng.randint(2, 3))
        wanted = set()
        for tour in all_tours(mask, **question):
            made = {*map(frozenset, pairwise(tour + tour[: question["closed"]]))}
            if forbidden not in made and made.issuperset(required):
                wanted.add(tour)
        question |= {"require": [*map(tuple, required)], "forbid": [tuple(forbidden)]}
        try:
            assert tuple(solve_tour(Board.from_mask(mask), algorithm="cover", **question)) in wanted
        except NoTourError:
            assert not wanted, seed
        outcomes[bool(wanted)] += 1
    assert min(outcomes[True], outcomes[False]) > 30


@pytest.mark.parametrize("seed", [None, 1])
@pytest.mark.parametrize(
    "piece",
    [
        KING,
        Piece(random.Random(0).sample(FARTHER, 32)),
        Piece([move for move in FARTHER if sum(move) % 2]),
        Piece.leaper((1, 2), (0, 1), (2, 3), (1, 4), lame=True),
    ],
)
def test_pieces_with_up_to_32_moves_tour_a_large_board(piece, seed):
    mask = np.ones((60, 60), bool)
    mask[10:50:6, 10:50:5] = False
    for question in {"closed": True}, {"start": (30, 31)}:
        assert settle(solve_tour, mask, {"leaper": piece, **question}, seed=seed) == "tour"


def test_three_pockets_need_three_ends():
    mask = mask_of(["..#..#..", "..#..#..", "#.##.##.", "........", "........"])
    with pytest.raises(NoTourError, match="is the only way into a part") as refusal:
        solve_tour(Board.from_mask(mask), leaper=KING)
    assert len(refusal.value.squares) == 3
    assert settle(solve_tour, mask, {"leaper": KING}) == "cut"
