"""Grades, graded puzzles and patterns, judged by a plain solver that knows the stated rules."""

import numpy as np
import pytest
from pencil import DIFFICULTIES, Pencil

from knight import HORSE, Board, GaveUpError, Piece, Puzzle, count_tours, iter_tours, make_puzzle

IMAGES = {
    "half-turn": lambda cells: np.rot90(cells, 2),
    "quarter-turn": np.rot90,
    "left-right": np.fliplr,
    "top-bottom": np.flipud,
    "diagonal": np.transpose,
    "antidiagonal": lambda cells: np.rot90(cells, 2).T,
}


def with_clues(puzzle, clues):
    return Puzzle(puzzle.board, clues, closed=puzzle.closed, leaper=puzzle.leaper)


def is_harder_without(puzzle, squares):
    """Or ambiguous."""
    rest = with_clues(puzzle, {s: at for s, at in puzzle.clues.items() if at not in squares})
    return rest.difficulty not in DIFFICULTIES[: DIFFICULTIES.index(puzzle.difficulty) + 1]


def clue_cells(puzzle, squares):
    cells = np.zeros(puzzle.board.shape, bool)
    cells[tuple(zip(*squares, strict=True))] = True
    return cells


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
@pytest.mark.parametrize(
    ("board", "question"),
    [
        (8, {}),
        (6, {"closed": True}),
        ((4, 6), {}),
        (Board(6, blocked=["c3", "c4"]), {}),
        (Board(6, blocked=["a1", "f1"]), {"leaper": HORSE}),
        (4, {"leaper": Piece.leaper((0, 1), (1, 1)), "closed": True}),
        (5, {"leaper": Piece([(0, 1), (1, 0), (-1, -1), (0, -1)])}),
    ],
)
def test_exactly_that_difficulty_with_both_ends_and_no_clue_to_spare(board, question, difficulty):
    puzzle = make_puzzle(board, difficulty=difficulty, seed=1, **question)
    assert Pencil(puzzle).grade(puzzle.clues) == puzzle.difficulty == difficulty
    assert count_tours(board, clues=puzzle.clues, limit=2, **question) == 1
    first, *middle, last = puzzle.clues
    assert (first, last) == (1, puzzle.board.size)
    assert all(is_harder_without(puzzle, [puzzle.clues[step]]) for step in middle)


@pytest.mark.parametrize(("board", "closed"), [(5, False), ((5, 6), True)])
def test_puzzles_that_hide_their_ends_are_graded_too(board, closed):
    grades = set()
    for clues in range(5, 20):
        puzzle = make_puzzle(board, closed=closed, clues=clues, seed=clues)
        assert puzzle.difficulty == Pencil(puzzle).grade(puzzle.clues)
        grades.add(puzzle.difficulty)
    assert len(grades) >= 3


def test_only_a_puzzle_with_one_solution_has_a_difficulty():
    tour = next(iter_tours(5))
    assert Puzzle(5, dict(enumerate(tour, 1))).difficulty == "easy"
    assert Puzzle(5, {1: "a1"}).difficulty is None
    assert Puzzle(5, {1: "a1", 2: "a2"}).difficulty is None
    assert Puzzle(4, {}).difficulty is None
    assert Puzzle(Board(3, blocked=["b2"]), {}, closed=True).difficulty is None


@pytest.mark.parametrize("pattern", IMAGES)
@pytest.mark.parametrize(("side", "difficulty"), [(6, None), (6, "easy"), (7, "hard")])
def test_a_pattern_is_kept_and_no_set_of_images_can_go(pattern, side, difficulty):
    puzzle = make_puzzle(side, pattern=pattern, difficulty=difficulty, seed=1)
    cells = clue_cells(puzzle, puzzle.clues.values())
    assert (cells == IMAGES[pattern](cells)).all()
    assert puzzle.difficulty in ([difficulty] if difficulty else DIFFICULTIES)
    ends = {puzzle.clues[1], puzzle.clues[side**2]} if difficulty else set()
    for square in puzzle.clues.values():
        orbit = clue_cells(puzzle, [square])
        for _ in range(3):
            orbit = orbit | IMAGES[pattern](orbit)
        squares = {*map(tuple, np.argwhere(orbit).tolist())}
        assert ends & squares or is_harder_without(puzzle, squares)


@pytest.mark.parametrize(
    ("side", "clues", "difficulty", "pattern"),
    [
        (6, 30, "easy", None),
        (8, 36, "medium", None),
        (8, 28, "hard", "half-turn"),
        (8, 20, "expert", None),
        (7, 21, None, "quarter-turn"),
        (7, 20, None, "quarter-turn"),
        (6, 15, "medium", "diagonal"),
    ],
)
def test_more_clues_leave_the_difficulty_and_the_pattern(side, clues, difficulty, pattern):
    puzzle = make_puzzle(side, clues=clues, difficulty=difficulty, pattern=pattern, seed=1)
    assert len(puzzle.clues) == clues
    assert puzzle.difficulty in ([difficulty] if difficulty else DIFFICULTIES)
    cells = clue_cells(puzzle, puzzle.clues.values())
    assert pattern is None or (cells == IMAGES[pattern](cells)).all()


def test_a_marked_start_stays_with_its_images():
    puzzle = make_puzzle(Board(6, marks={"S": "b1"}), pattern="left-right", seed=1)
    assert puzzle.clues[1] == puzzle.board.square("b1")
    assert puzzle.board.square("e1") in puzzle.clues.values()


@pytest.mark.parametrize(
    ("board", "question", "error", "words"),
    [
        ((3, 4), {"difficulty": "expert"}, GaveUpError, "was expert; the board may be too small"),
        (1, {"difficulty": "medium"}, GaveUpError, "too small"),
        (5, {"difficulty": "easy", "clues": 2}, GaveUpError, "down to clues=2; the fewest was"),
        (5, {"difficulty": "hard", "clues": 24}, GaveUpError, "still hard with clues=24; the most"),
        (32, {"difficulty": "easy", "timeout": 0.01}, GaveUpError, "timeout"),
        (6, {"difficulty": "tricky"}, ValueError, "difficulty must be one of 'easy'"),
        (6, {"pattern": "round"}, ValueError, "pattern must be one of"),
        ((5, 6), {"pattern": "diagonal"}, ValueError, "pattern='diagonal' needs a square board"),
        (Board(6, blocked=["a1", "f1"]), {"pattern": "half-turn"}, ValueError, "is blocked"),
        (6, {"pattern": "half-turn", "clues": 11}, ValueError, "clues=11 cannot go with pattern"),
    ],
)
def test_what_cannot_be_made_says_why(board, question, error, words, monkeypatch):
    monkeypatch.setattr("knight.puzzles.making._GRADED_SQUARES", 0)  # give up sooner
    with pytest.raises(error, match=words):
        make_puzzle(board, seed=1, **question)
