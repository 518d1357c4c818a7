"""Symmetric and distinct tours. fuzz/symmetric.py judges them against brute force."""

import json
import subprocess
import sys
from itertools import islice, product
from pathlib import Path

import fuzz
import numpy as np
import pytest
from brute import mask_of
from command import knight as run
from judge import assert_tour, figure, has_symmetry, image_of, symmetries_of_rectangle

from knight import (
    HORSE,
    Board,
    NoTourError,
    Piece,
    TooLargeError,
    check_tour,
    count_tours,
    iter_tours,
    solve_tour,
)
from knight.symmetry import ALL_EIGHT, SYMMETRIES, unmatched_move

CASES = json.loads((Path(__file__).parents[1] / "data/symmetric_tours.json").read_text())["cases"]
KING = Piece.leaper((0, 1), (1, 1))
ACROSS = [((5, 20), (6, 22)), ((9, 19), (10, 21))]
HUGE = 10**20


def solved(board, symmetry, seed=None, require=(), forbid=(), **question):
    """The tour, once judged; or None."""
    free = np.ones(board, bool) if isinstance(board, tuple) else board
    moves = {"require": require, "forbid": forbid}
    try:
        tour = solve_tour(Board.from_mask(free), symmetry=symmetry, seed=seed, **moves, **question)
    except NoTourError:
        return None
    closed = question.get("closed", False)
    assert_tour(tour, free, **question)
    assert has_symmetry(tour, free.shape, symmetry, closed)
    assert figure(tour, closed) >= {*map(frozenset, require)}
    assert figure(tour, closed).isdisjoint(map(frozenset, forbid))
    return tour


def test_more_small_boards_agree_with_brute_force():
    fuzz.run("symmetric", range(40, 240))


# Knuth, pre-fascicle 8a; the open ones are four times OEIS A328340.
@pytest.mark.parametrize(
    ("symmetry", "closed", "counts"),
    [
        ("half-turn", True, {(5, 6): 0, (3, 12): 0, (6, 6): 78, (7, 6): 564, (3, 16): 48}),
        ("half-turn", True, {(5, 10): 1706, (7, 8): 21968}),
        ("quarter-turn", True, {(6, 6): 10}),
        ("left-right", True, {(5, 6): 4, (7, 6): 530, (9, 6): 20582}),
        ("top-bottom", True, {(6, 7): 530}),
        ("half-turn", False, {(4, 3): 8, (4, 5): 12, (4, 7): 68, (4, 11): 2480}),
    ],
)
def test_published_counts(symmetry, closed, counts):
    assert {
        shape: count_tours(shape, closed=closed, symmetry=symmetry) for shape in counts
    } == counts


def test_published_counts_of_classes():
    assert count_tours(6, closed=True, distinct=True) == 1245
    assert count_tours(6, closed=True, distinct=True, algorithm="sweep") == 1245
    assert count_tours(6, closed=True, distinct=True, symmetry="quarter-turn") == 5
    assert count_tours(5, distinct=True) == sum(1 for _ in iter_tours(5, distinct=True)) == 112


def test_distinct_tours_of_a_large_board_come_at_once():
    maps = symmetries_of_rectangle(12, 12).values()
    tours = islice(iter_tours(12, closed=True, distinct=True, max_nodes=10_000), 20)
    assert len({frozenset(image_of(figure(tour, True), at) for at in maps) for tour in tours}) == 20


@pytest.mark.parametrize("symmetry", SYMMETRIES)
def test_which_rectangles_have_a_closed_one(symmetry):
    for rows, cols in product(range(3, 15), repeat=2):
        short, long = sorted((rows, cols))
        has_any = rows * cols % 2 == 0 and short != 4 and (short > 3 or long >= 10)
        expected = has_any and {
            "half-turn": (short, long) not in ((3, 12), (5, 6)),
            "quarter-turn": rows % 4 == 2,
            "left-right": rows % 2 == 1 and cols % 4 == 2,
            "top-bottom": cols % 2 == 1 and rows % 4 == 2,
        }.get(symmetry, False)
        if symmetry in symmetries_of_rectangle(rows, cols):
            assert bool(solved((rows, cols), symmetry, closed=True)) == expected, (rows, cols)


@pytest.mark.parametrize("case", CASES)
def test_verdicts_of_cp_sat(case):
    assert bool(solved(mask_of(case["board"]), case["symmetry"], closed=True)) == case["tour"]


def test_a_ring_whose_halves_are_far_from_balanced():
    """No region has a route, and the first search by "edges" is trapped."""
    top = mask_of(
        [
            "#########...#..#########",
            "######............######",
            "#####..............#####",
            "####.....#.......#.#####",
            "###...#.............####",
            "##...........#.#......##",
            "#..#......####....#....#",
            "#.......########.......#",
            "#......##########......#",
            ".......##########.......",
            "......############......",
            "......############...#..",
        ]
    )
    ring = Board.from_mask(np.vstack([top, top[::-1]]))
    tour = solve_tour(ring, closed=True, symmetry="top-bottom", max_nodes=3_000_000)
    assert_tour(tour, ring.mask, closed=True)
    assert has_symmetry(tour, ring.shape, "top-bottom", closed=True)


def disc(side, hole=0):
    radius = np.hypot(*(np.indices((side, side)) - (side - 1) / 2))
    return (hole <= radius) & (radius <= side / 2)


@pytest.mark.parametrize("seed", [None, 1])
@pytest.mark.parametrize(
    ("board", "symmetry", "question"),
    [
        ((40, 40), "half-turn", {"closed": True, "start": (7, 30)}),
        ((39, 40), "half-turn", {"closed": True, "end": (3, 3)}),
        ((41, 41), "half-turn", {"start": (30, 2)}),
        ((4, 201), "half-turn", {"end": (0, 7)}),
        ((3, 200), "half-turn", {"closed": True}),
        ((42, 42), "quarter-turn", {"closed": True, "forbid": [((20, 20), (21, 22))]}),
        ((41, 42), "left-right", {"closed": True, "require": ACROSS}),
        ((40, 40), "half-turn", {"closed": True, "prefix": [(2 * k, k) for k in range(4, 17)]}),
        ((39, 40), "half-turn", {"prefix": [(2 * k, k) for k in range(4, 17)]}),
        (disc(40, 10), "half-turn", {"closed": True}),
        ((30, 30), "half-turn", {"closed": True, "leaper": (2, 3)}),
        ((30, 30), "quarter-turn", {"closed": True, "leaper": KING}),
        ((30, 30), "top-bottom", {"leaper": KING}),
        (disc(30, 5), "half-turn", {"closed": True, "leaper": HORSE}),
        ((21, 21), "half-turn", {"leaper": Piece([(0, 1), (1, 0), (-1, -1), (0, -2), (-1, 1)])}),
    ],
)  # fmt: skip
def test_larger_boards(board, symmetry, question, seed):
    assert solved(board, symmetry, seed, **question)


@pytest.mark.parametrize(
    ("shape", "symmetry"), [((41, 42), "left-right"), ((42, 42), "quarter-turn")]
)
def test_seeded_tours_vary_everywhere_and_have_no_seam(shape, symmetry):
    tours = [solve_tour(shape, closed=True, symmetry=symmetry, seed=seed) for seed in range(12)]
    assert tours[3] == solve_tour(shape, closed=True, symmetry=symmetry, seed=3)
    assert len(frozenset.intersection(*(figure(tour, True) for tour in tours))) <= 16  # corners
    sides = np.array(tours)[:, :, 1, None] <= np.arange(8, 33)
    crossings = (sides != np.roll(sides, 1, axis=1)).sum(
        axis=(0, 1)
    )  # of each line between columns
    assert crossings.min() > 0.85 * crossings.mean()


@pytest.mark.parametrize(
    ("board", "symmetry", "question", "words"),
    [
        (8, "quarter-turn", {"closed": True}, "a8 at 16 moves from its image h8"),
        (HUGE, "quarter-turn", {"closed": True}, "have different colours"),
        (Board(HUGE, blocked=[(0, 0), (HUGE - 1, HUGE - 1)]), "diagonal", {}, "both are"),
        (HUGE, "antidiagonal", {"closed": True}, "all are"),
        (HUGE, "left-right", {"closed": True}, "no square or knight's move on this board is"),
        ((HUGE, HUGE + 1), "left-right", {"closed": True}, "all are"),
        (HUGE, "half-turn", {}, "the middle move must be its own image.* pass closed=True"),
        (6, "quarter-turn", {}, "two quarter-turns do not"),
        (5, "half-turn", {"closed": True, "leaper": KING}, "only c3 is"),
        (7, "half-turn", {"start": "a1", "end": "a7"}, "it takes a1 to g7"),
        (7, "half-turn", {"end": "d4"}, "it takes d4 to itself"),
        (8, "half-turn", {"closed": True, "forbid": [("c3", "b5")], "require": [("f6", "g4")]},
         "brings its images with it"),
    ],
)  # fmt: skip
def test_quick_proofs(board, symmetry, question, words):
    with pytest.raises(NoTourError, match=f"tour with {symmetry} symmetry: .*{words}"):
        solve_tour(board, symmetry=symmetry, max_nodes=0, **question)
    assert count_tours(board, symmetry=symmetry, max_nodes=0, **question) == 0


@pytest.mark.parametrize(
    ("board", "question", "words"),
    [
        (8, {"symmetry": "mirror"}, "must be one of 'half-turn'"),
        ((6, 8), {"symmetry": "diagonal"}, "the image of h6 is off the board"),
        (Board(8, blocked=["b2"]), {"symmetry": "half-turn"}, "b2 is blocked and its image g7"),
        (Board.parse("...\n..#\n..."), {"symmetry": "left-right"}, "c2 is blocked and its"),
        (8, {"symmetry": "left-right", "leaper": Piece([(1, 2), (0, 1)])}, r"the move \(1, 2\)"),
        (8, {"symmetry": "half-turn", "clues": {9: "a1"}}, "honours clues and symmetry together"),
        (8, {"symmetry": "half-turn", "algorithm": "dfs"}, "cannot honour symmetry"),
    ],
)  # fmt: skip
def test_refusals(board, question, words):
    for call in solve_tour, iter_tours, count_tours:
        with pytest.raises(ValueError, match=words):
            call(board, **question)


def test_a_hopeless_count_is_refused():
    with pytest.raises(TooLargeError, match="too many symmetric tours"):
        count_tours((5, 100), closed=True, distinct=True)
    assert count_tours(30, closed=True, symmetry="half-turn", distinct=True, limit=5) == 5


def test_the_checker():
    tour, turn = solve_tour(8, closed=True, symmetry="half-turn"), {"symmetry": "half-turn"}
    assert check_tour(tour, closed=True, **turn)
    assert check_tour([*tour, tour[0]], 8, **turn)
    assert "only when it is taken as closed" in check_tour(tour, **turn).problems[0].message
    (fault,) = check_tour(tour, closed=True, symmetry="diagonal").problems
    assert fault.code == "asymmetric"
    assert frozenset(fault.squares[2:]) not in figure(tour, True)
    assert all(check_tour(tour[:steps], 8, closed=True, partial=True, **turn) for steps in (1, 40))
    assert not check_tour(["b3", "c5", "e4", "g3", "f5"], 8, partial=True, symmetry="left-right")
    assert not check_tour(solve_tour((5, 6)).grid(), symmetry="diagonal")
    with pytest.raises(ValueError, match="needs a square board"):
        check_tour(tour, (8, 9), symmetry="diagonal")


def test_the_test_of_a_route():
    maps = symmetries_of_rectangle(6, 6)
    tours = [*islice(iter_tours(6, closed=True, symmetry="half-turn"), 78)]
    for tour, name, closed in product(tours, SYMMETRIES, (True, False)):
        fault = unmatched_move(SYMMETRIES[name], (6, 6), tour.indices.tolist(), closed)
        assert (fault is None) == has_symmetry(tour, (6, 6), name, closed)
    assert {each.square((0, 1), (6, 6)) for each in ALL_EIGHT} == {at(0, 1) for at in maps.values()}


def test_the_command_line():
    assert run("count 6 --closed --distinct").out == "1245\n"
    assert run("count 6 --closed --symmetry half-turn").out == "78\n"
    listed = run("tour 6 --closed --symmetry quarter-turn --all --distinct").out
    assert len(listed.splitlines()) == 5
    assert "a quarter of its length" in run("tour 8 --closed --symmetry quarter-turn").out


def test_numpy_is_not_needed():
    program = (
        "import sys, knight; knight.solve_tour(14, closed=True, symmetry='quarter-turn', seed=1); "
        "knight.count_tours(6, closed=True, symmetry='half-turn'); sys.exit('numpy' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], check=True)
