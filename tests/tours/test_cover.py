"""The complete solver, and "auto", which ends in it."""

import hashlib
import json
from collections import Counter
from itertools import combinations, count, pairwise, product
from pathlib import Path

import numpy as np
import pytest
from brute import all_tours, mask_of, small_question
from judge import assert_tour
from settling import kernel_alone, settle
from witnesses import assert_witness

from knight import Board, NoTourError, longest_route, measure, solve_tour
from knight.tours import auto, sweep

VERDICTS = json.loads((Path(__file__).parents[1] / "data" / "verdicts.json").read_text())


@pytest.mark.parametrize("solver", [solve_tour, kernel_alone])
def test_verdicts_agree_with_cp_sat(solver):
    for case in VERDICTS["cases"]:
        board = case["board"]
        mask = mask_of(board) if isinstance(board[0], str) else np.ones(board, bool)
        assert (settle(solver, mask, case["question"]) == "tour") == case["tour"], case


@pytest.mark.parametrize("case", VERDICTS["ends"], ids=lambda case: "{rows}x{cols}".format(**case))
def test_every_pair_of_ends_on_narrow_rectangles(case):
    shape = case["rows"], case["cols"]
    refuted, found = set(), 0
    for start, end in combinations(np.ndindex(shape), 2):
        try:
            assert_tour(solve_tour(shape, start, end=end), shape, start=start, end=end)
            found += 1
        except NoTourError:
            refuted.add(start + end)
    assert found == case["pairs_with_tour"]
    assert refuted >= set(map(tuple, case["pairs_without"]))


def test_small_boards_agree_with_brute_force_and_every_witness_holds():
    outcomes = Counter()
    for seed in range(1200):
        mask, question = small_question(seed)
        exists = bool(all_tours(mask, **question))
        for solver, options in (solve_tour, {}), (kernel_alone, {"seed": seed % 3 or None}):
            outcome = settle(solver, mask, question, **options)
            assert (outcome == "tour") == exists, seed
            outcomes[outcome] += 1
    kinds = "tour colour isolated pieces dead-ends ends cut too-few-neighbours short-cycle"
    assert set(kinds.split()) <= set(outcomes)


def test_holed_boards_agree_with_exhaustive_plain_dfs():
    rng = np.random.default_rng(1)
    outcomes = Counter()
    for _ in range(300):
        mask = np.ones((rng.integers(3, 6), 6), bool)
        for colour in 0, 1:
            squares = np.argwhere(np.indices(mask.shape).sum(axis=0) % 2 == colour)
            mask[tuple(rng.choice(squares, len(mask) - 2, replace=False).T)] = False
        question = {"closed": bool(rng.random() < 0.4)}
        plain = settle(solve_tour, mask, question, algorithm="plain-dfs")
        assert (settle(kernel_alone, mask, question) == "tour") == (plain == "tour")
        outcomes[plain] += 1
    assert outcomes["tour"] > 20
    assert outcomes["exhausted"] > 20


def test_the_witness_checker_can_fail():
    mask = np.ones((6, 6), bool)
    for reason in [
        "colour",
        "isolated",
        "pieces",
        "dead-ends",
        "cut",
        "too-few-neighbours",
        "sealed",
        "regions",
    ]:
        with pytest.raises(AssertionError):
            assert_witness(NoTourError("into 2 regions", reason, ((0, 0),)), mask, closed=True)


def has_tour_by_theorem(rows, cols, closed):
    width, length = sorted((rows, cols))
    if closed:
        small = (width, length) in ((3, 4), (3, 6), (3, 8))
        return rows * cols % 2 == 0 and width not in (1, 2, 4) and not small
    return length == 1 or (width > 2 and (width, length) not in ((3, 3), (3, 5), (3, 6), (4, 4)))


@pytest.mark.parametrize("closed", [False, True])
def test_the_kernel_agrees_with_the_existence_theorems(closed):
    for shape in product(range(1, 41), repeat=2):
        if has_tour_by_theorem(*shape, closed):
            assert_tour(kernel_alone(shape, closed=closed), shape, closed=closed)
        else:
            with pytest.raises(NoTourError):
                kernel_alone(shape, closed=closed)


def test_the_kernel_refutes_a_long_closed_four_wide_tour():
    with pytest.raises(NoTourError) as refusal:
        kernel_alone((4, 10000), closed=True)
    assert refusal.value.reason == "sealed"
    assert len(refusal.value.squares) == 20000


def test_other_leapers():
    assert_tour(solve_tour(10, leaper=(2, 3)), (10, 10), leaper=(2, 3))
    with pytest.raises(NoTourError, match="keeps to one colour"):
        solve_tour(8, leaper=(1, 3))
    dark = np.indices((8, 8)).sum(axis=0) % 2 == 1
    assert_tour(solve_tour(Board.from_mask(dark), leaper=(3, 1)), dark, leaper=(1, 3))


@pytest.mark.parametrize("closed", [False, True])
def test_a_large_board_with_holes(closed):
    mask = np.ones((200, 200), bool)
    rows, cols = np.random.default_rng(2).permutation(np.argwhere(mask[:96, :95]))[:800].T
    mask[4 + 2 * rows, 4 + 2 * cols + np.arange(800) % 2] = False
    assert settle(solve_tour, mask, {"closed": closed, "start": (0, 0)}) == "tour"


def test_a_search_that_must_learn_says_so_and_counts_its_nodes():
    board = Board(3, 12, blocked=[(0, 5), (0, 6), (1, 10), (2, 8)])
    with pytest.raises(NoTourError, match=r"exhaustive search of [\d,]+ nodes") as refusal:
        solve_tour(board, closed=True, algorithm="cover")
    assert refusal.value.reason == "exhausted"


@pytest.mark.parametrize("side", [20, 40, 120])
def test_the_ends_cannot_join_the_regions_of_an_even_frame(side):
    mask = np.ones((side + 2, side), bool)
    mask[2:-2, 2:-2] = False
    assert settle(solve_tour, mask, {}, max_nodes=50 * mask.size) == "regions"


@pytest.mark.parametrize(
    ("shape", "leaper"), [((24, 24), (3, 4)), ((10, 300), (2, 5)), ((26, 44), (3, 8))]
)
def test_free_ends_are_placed_without_much_search(shape, leaper):
    settle(solve_tour, np.ones(shape, bool), {"leaper": leaper}, max_nodes=20_000)


def test_progress_moves_while_edges_are_scarce(monkeypatch):
    # On this clock a report is due at every poll, so the work alone decides how many there are.
    monkeypatch.setattr("knight.runtime.meter.perf_counter", count(1.0).__next__)
    monkeypatch.setattr("knight.runtime.meter.POLL_SECONDS", 0.0)
    mask = np.random.default_rng(0).random((500, 500)) > 0.15
    nodes = []
    longest_route(Board.from_mask(mask), closed=True, progress=lambda now: nodes.append(now.nodes))
    assert len(nodes) > 1000
    assert len(set(nodes)) > len(nodes) // 2


@pytest.mark.parametrize(("shape", "algorithm"), [((22, 20), "sweep"), ((21, 12), "cover")])
def test_auto_lets_a_sweep_decide_when_the_search_is_slow(shape, algorithm, monkeypatch):
    monkeypatch.setattr(auto, "_LEAST_EFFORT", 10)
    monkeypatch.setattr(auto, "_EFFORT_PER_SQUARE", 0)
    monkeypatch.setattr(auto, "_SWEEP_NODES_PER_EFFORT", 10**6)
    mask = np.ones(shape, bool)
    mask[2:-2, 2:-2] = False
    outcome, stats = measure(settle, solve_tour, mask, {})
    assert (outcome, stats.algorithm) == (
        "regions" if algorithm == "sweep" else "tour",
        algorithm,
    )


def test_a_sweep_that_runs_out_of_memory_leaves_the_search_to_finish(monkeypatch):
    monkeypatch.setattr(auto, "_LEAST_EFFORT", 10)
    monkeypatch.setattr(auto, "_EFFORT_PER_SQUARE", 0)
    monkeypatch.setattr(sweep.running, "total_memory", lambda: 2)
    mask = np.ones((21, 12), bool)
    mask[2:-2, 2:-2] = False
    assert settle(solve_tour, mask, {}) == "tour"


def test_a_hint_finishes_or_refutes_a_game_in_progress():
    game = list(solve_tour(8, "d4", seed=3))[:40]
    assert_tour(solve_tour(8, prefix=game), (8, 8), prefix=game)
    with pytest.raises(NoTourError, match=r"after the prefix.* a1") as refusal:
        solve_tour(8, prefix=["b3", "d4", "c2", "e3"])
    assert refusal.value.squares == ((7, 0),)


@pytest.mark.parametrize(
    ("board", "question", "words"),
    [
        ((5, 6), {"prefix": ["b5", "c3", "e4"], "end": "f2"}, "finished route of only 6"),
        ((7, 3), {"prefix": ["c3", "a2"]}, "the colour opposite to that of a2. So b1 needs"),
        ((3, 4), {"start": "b1"}, "the other end has the colour opposite to that of b1"),
        (8, {"prefix": ["b3", "d4", "c2", "e3"], "end": "c1", "closed": True}, "from e3 to c1,"),
    ],
)
def test_a_sentence_states_all_that_its_argument_uses(board, question, words):
    with pytest.raises(NoTourError, match=words):
        solve_tour(board, **question)


def test_seeds_give_many_different_tours_and_starts():
    tours = [solve_tour(8, closed=True, seed=seed) for seed in range(200)]
    assert len(set(tours)) == 200
    assert len({tour[0] for tour in tours}) > 50
    assert len({solve_tour(5, (0, 0), seed=seed) for seed in range(600)}) > 150  # of 304


def test_a_large_random_tour_favours_no_direction_and_has_no_pattern():
    tour = solve_tour(120, seed=1)
    assert_tour(tour, (120, 120))
    moves = [tuple(move) for move in np.diff(np.asarray(tour), axis=0).tolist()]
    shares = np.array(list(Counter(moves).values())) / len(moves)
    assert len(shares) == 8
    assert shares.min() > 0.11
    assert max(Counter(pairwise(moves)).values()) / len(moves) < 0.03  # 1/56 if uniform


def test_a_seed_means_the_same_on_every_platform():
    names = " ".join(solve_tour(30, seed=2024).names())
    assert hashlib.sha256(names.encode()).hexdigest()[:12] == "58a4058ff258"


def test_seeds_of_any_size_and_sign_differ():
    assert len({solve_tour(8, "a1", seed=seed) for seed in (0, 1, -1, 2**64, 2**64 + 1)}) == 5
