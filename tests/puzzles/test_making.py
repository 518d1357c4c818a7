"""Made puzzles have one solution, and no clue to spare."""

import pytest
from judge import assert_tour

from knight import (
    HORSE,
    Board,
    GaveUpError,
    NoTourError,
    Piece,
    TooLargeError,
    count_tours,
    iter_tours,
    make_puzzle,
)
from knight.puzzles import making


def solutions(puzzle, clues):
    question = {"closed": puzzle.closed, "leaper": puzzle.leaper}
    return count_tours(puzzle.board, clues=clues, limit=2, **question)


def spare_clues(puzzle):
    others = ({s: at for s, at in puzzle.clues.items() if s != step} for step in puzzle.clues)
    return [clues for clues in others if clues and solutions(puzzle, clues) == 1]


def test_on_5x5_the_full_list_of_tours_confirms_them():
    tours = [set(enumerate(tour, 1)) for tour in iter_tours(5)]
    for seed in range(30):
        clues = set(make_puzzle(5, seed=seed).clues.items())
        assert sum(clues <= tour for tour in tours) == 1
        assert all(sum(clues - {clue} <= tour for tour in tours) > 1 for clue in clues)


@pytest.mark.parametrize(
    ("board", "question"),
    [
        (8, {}),
        (8, {"closed": True}),
        ((3, 10), {"closed": True}),
        (Board(7, blocked=["d4"]), {}),
        (Board(3, blocked=["b2"]), {"closed": True}),
        (6, {"leaper": (0, 1)}),
        (10, {"leaper": (2, 3)}),
        (5, {"leaper": Piece.leaper((0, 1), (1, 1)), "closed": True}),
        (5, {"leaper": Piece([(0, 1), (1, 0), (-1, -1), (0, -1)])}),
        (Board(7, blocked=["d4"]), {"leaper": HORSE}),
        (1, {}),
    ],
)
def test_one_solution_and_no_clue_to_spare(board, question):
    for seed in range(2):
        puzzle = make_puzzle(board, seed=seed, **question)
        assert_tour(puzzle.solve(), puzzle.board.mask, **question)
        assert solutions(puzzle, puzzle.clues) == 1
        assert not spare_clues(puzzle)


def test_a_seed_means_the_same_everywhere():
    puzzle = make_puzzle(6, seed=1)
    assert {step: puzzle.board.name(at) for step, at in puzzle.clues.items()} == {
        5: "e2",
        12: "e1",
        13: "f3",
        17: "a2",
        27: "b1",
        29: "b5",
        31: "f5",
    }
    assert make_puzzle(6, seed=2) != puzzle
    assert make_puzzle(8) != make_puzzle(8)


@pytest.mark.parametrize("count", [6, 12, 36])
def test_as_many_clues_as_were_asked_for(count):
    puzzle = make_puzzle(6, clues=count, seed=1)
    assert (len(puzzle.clues), solutions(puzzle, puzzle.clues)) == (count, 1)


def test_a_clue_stays_if_the_proof_is_too_long(monkeypatch):
    monkeypatch.setattr(making, "_EFFORT", 0)
    puzzle = make_puzzle(8, seed=1)
    assert solutions(puzzle, puzzle.clues) == 1
    assert spare_clues(puzzle)


def test_a_marked_start_is_the_first_clue():
    puzzle = make_puzzle(Board(6, marks={"S": "c3"}), closed=True, seed=1)
    assert (puzzle.clues[1], puzzle.board.marks) == (puzzle.board.square("c3"), {})
    assert solutions(puzzle, puzzle.clues) == 1


@pytest.mark.parametrize(
    ("board", "question", "error", "words"),
    [
        (4, {}, NoTourError, "no tour"),
        (5, {"closed": True}, NoTourError, "no closed tour"),
        (6, {"clues": 1}, GaveUpError, "down to clues=1; the fewest was"),
        (6, {"clues": 37}, ValueError, "from 0 to the 36 squares"),
        (6, {"clues": {1: "a1"}}, TypeError, "clues must be an integer"),
        (10, {"max_nodes": 50}, GaveUpError, "50 nodes"),
        (10**6, {}, TooLargeError, "at most 1,024"),
    ],
)
def test_what_cannot_be_made_says_why(board, question, error, words):
    with pytest.raises(error, match=words):
        make_puzzle(board, seed=1, **question)
