"""The sweep and "edges", judged by published counts, by plain DFS and by each other."""

import json
import random
from math import factorial
from pathlib import Path

import numpy as np
import pytest
from judge import is_move

from knight import Board, Piece, count_tours, iter_tours
from knight.tours import sweep
from knight.tours.problem import validate
from knight.tours.sweep.order import Order, best_order

PUBLISHED = json.loads((Path(__file__).parents[1] / "data/tour_counts.json").read_text())["counts"]
LEAPERS = [(1, 2), (1, 2), (1, 2), (0, 1), (1, 1), (1, 3), (2, 3), (0, 2)]


def published(keep):
    return [
        pytest.param((case["rows"], case["cols"]), case["closed"], case["count"], id=str(case))
        for case in PUBLISHED
        if keep(case)
    ]


def random_question(rng):
    """A small board made of a random walk, so that it usually has tours, and keywords for it."""
    leaper = rng.choice(LEAPERS)
    rows, cols = (rng.randint(leaper[1] + 1, leaper[1] + 4) for _ in range(2))
    squares = [(row, col) for row in range(rows) for col in range(cols)]
    walk = [rng.choice(squares)]
    for _ in range(rng.choice([0, 1, 3, 11, 15, 17, 19, 20, 21, 22])):
        onward = [to for to in squares if to not in walk and is_move(walk[-1], to, leaper)]
        walk += rng.sample(onward, min(1, len(onward)))
    keywords = {"leaper": leaper, "closed": rng.random() < 0.4}
    while keywords["closed"] and len(walk) > 4 and not is_move(walk[0], walk[-1], leaper):
        walk.pop()
    board = Board(rows, cols, blocked=set(squares) - set(walk))
    keywords["prefix"] = walk[: rng.choice([0, 0, 0, 1, 1, 2, 3, len(walk) - 1, len(walk)])]
    end = rng.choice([None, None, None, walk[-1], walk[-1], rng.choice(walk)])
    if end != walk[0] or len(walk) == 1:
        keywords["end"] = end
    return board, keywords


def edges(tour):
    """A cycle, whatever its start and direction."""
    squares = tour.indices.tolist()
    return sorted(map(sorted, zip(squares, squares[1:] + squares[:1], strict=True)))


def raw_sweep(board, order=None, *, start=None, end=None, closed=False, leaper=(1, 2)):
    """The sweep alone, with no quick proof before it; in any order of squares."""
    problem = validate("count", locals() | {"algorithm": "sweep"})
    return next(sweep.turns(problem, order or best_order(problem)))


@pytest.mark.parametrize("algorithm", ["auto", "sweep"])
@pytest.mark.parametrize(
    ("shape", "closed", "count"),
    published(lambda case: case["rows"] <= 5 or (case["rows"] == 6 and case["closed"])),
)
def test_published_counts(shape, closed, count, algorithm):
    if algorithm == "sweep":
        shape = shape[::-1]
    assert count_tours(shape, closed=closed, algorithm=algorithm) == count


@pytest.mark.parametrize(("shape", "closed", "count"), published(lambda case: case["count"] < 2e5))
def test_published_counts_by_listing(shape, closed, count):
    assert count_tours(shape, closed=closed, algorithm="edges") == count


@pytest.mark.parametrize(("shape", "closed", "count"), published(lambda case: not case["count"]))
def test_the_sweep_finds_no_tour_without_the_theorems(shape, closed, count):
    assert raw_sweep(shape, closed=closed) == count


@pytest.mark.parametrize("algorithm", ["auto", "sweep"])
@pytest.mark.parametrize(("side", "count"), [(4, 2830), (5, 2_462_064), (6, 22_853_860_116)])
def test_published_counts_for_the_king(side, count, algorithm):
    """From OEIS A140519."""
    king = Piece.leaper((0, 1), (1, 1))
    assert count_tours(side, closed=True, leaper=king, algorithm=algorithm, timeout=60) == count


def test_a_piece_with_32_moves():
    """On 3x4, a move joins every two squares but for one pair of corners."""
    moves = [(down, to) for down in range(-2, 3) for to in range(-3, 4) if down or to][1:-1]
    swept = count_tours((3, 4), leaper=Piece(moves), algorithm="sweep")
    assert swept == factorial(12) - 2 * factorial(11)


def test_all_algorithms_agree_with_plain_dfs():
    rng = random.Random(6)
    with_several = 0
    for _ in range(600):
        board, keywords = random_question(rng)
        expected = list(iter_tours(board, algorithm="plain-dfs", **keywords))
        with_several += len(expected) > 2
        for algorithm in "auto", "sweep", "edges":
            limit = rng.randint(1, 9)
            assert count_tours(board, algorithm=algorithm, **keywords) == len(expected)
            capped = count_tours(board, algorithm=algorithm, limit=limit, **keywords)
            assert capped == min(limit, len(expected))
        listed = list(iter_tours(board, seed=rng.choice([None, 1]), **keywords))
        cycles = keywords["closed"] and not keywords["prefix"] and not keywords.get("end")
        form = edges if cycles else lambda tour: tour.indices.tolist()
        assert sorted(map(form, listed)) == sorted(map(form, expected))
    assert with_several > 60


@pytest.mark.parametrize("closed", [False, True])
def test_any_order_gives_the_same_count(closed):
    """Shuffled orders need up to 30 slots, so they exercise the pairings of several words."""
    board = Board(5, 6, blocked=[] if closed else [(2, 2), (2, 3), (0, 0)])
    expected = count_tours(board, closed=closed, algorithm="dfs")
    assert expected > 0
    squares = [row * 6 + col for row, col in board]
    for seed, slots in enumerate([24, 24, 32]):
        random.Random(seed).shuffle(squares)
        assert raw_sweep(board, Order(squares, slots, 0), closed=closed) * (2 - closed) == expected


def test_counts_over_all_starts_and_ends_add_up():
    board = Board(4, 7, blocked=[(0, 0)])
    total = count_tours(board, algorithm="dfs")
    assert total > 0
    assert sum(count_tours(board, start, algorithm="sweep") for start in board) == total
    assert sum(count_tours(board, end=end, algorithm="sweep") for end in board) == total


@pytest.mark.parametrize("start", [None, (0, 0), (1, 37), (0, 69)])
@pytest.mark.parametrize("end", [None, (1, 0), (1, 68)])
def test_ends_on_a_board_longer_than_the_look_ahead(start, end):
    question = {"end": end, "leaper": (0, 1)}
    listed = count_tours((2, 70), start, algorithm="edges", **question)
    assert count_tours((2, 70), start, algorithm="sweep", **question) == listed


def test_transposing_changes_nothing():
    mask = Board(5, 30, blocked=[(2, 7), (0, 20)]).mask
    counts = {
        count_tours(Board.from_mask(view), closed=True, algorithm="sweep")
        for view in (mask, mask.T, mask[::-1, ::-1])
    }
    assert len(counts) == 1
    assert counts.pop() > 2**64


def test_counts_of_many_limbs_are_exact():
    """The cycles of a rook's single steps on 4 x n obey a short recurrence."""
    cycles = [0, 1, 2, 6]
    while len(cycles) < 300:
        cycles.append(2 * cycles[-1] + 2 * cycles[-2] - 2 * cycles[-3] + cycles[-4])
    question = {"closed": True, "leaper": (0, 1), "algorithm": "sweep"}
    assert count_tours((4, 300), **question) == cycles[-1] > 2**380
    for limit in 2**35, 2**35 + 1, 2**64, cycles[-1] - 1, cycles[-1] + 1:
        assert count_tours((4, 300), limit=limit, **question) == min(limit, cycles[-1])


def test_a_ring_is_swept_along_itself():
    mask = np.ones((24, 24), dtype=bool)
    mask[2:-2, 2:-2] = False
    question = {"closed": True, "leaper": (0, 1)}
    ring = Board.from_mask(mask)
    assert count_tours(ring, algorithm="sweep", **question) == count_tours(
        ring, algorithm="edges", **question
    )
    mask[2, :] = mask[-3, :] = mask[:, 2] = mask[:, -3] = True
    problem = validate("count", {"board": Board.from_mask(mask), "closed": True})
    assert best_order(problem).slots <= 18


@pytest.mark.parametrize(("shape", "answer"), [((4, 60), 0), ((3, 60), 1), ((3, 8), 0)])
def test_deciding_a_narrow_board(shape, answer):
    problem = validate("count", {"board": shape, "closed": True})
    *pauses, tours = sweep.turns(problem, best_order(problem), limit=1, nodes=100)
    assert (set(pauses), tours) == ({None}, answer)


def test_a_wide_board_is_forecast_to_be_slow():
    problem = validate("count", {"board": 12, "closed": True})
    assert best_order(problem).cost > 1e10
