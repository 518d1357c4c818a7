"""knight puzzle"""

import re

import pytest
from command import knight

from knight import Board, Puzzle, load, make_puzzle


def test_it_prints_the_librarys_puzzle():
    run = knight("puzzle 6 --seed 1 --closed --clues 9 --blocked c3 c4")
    made = make_puzzle(Board(6, blocked=["c3", "c4"]), closed=True, clues=9, seed=1)
    assert (run.status, run.out) == (0, f"{made}\n")
    assert "closed puzzle of 9 clues on 6x6 with 2 blocked" in run.err


def test_it_tells_the_seed_that_it_chose():
    run = knight("puzzle 6")
    assert knight("puzzle 6 --seed", re.search(r"seed\s+(\d+)", run.err)[1]).out == run.out


@pytest.mark.parametrize(("name", "other"), [("p.txt", "s.json"), ("p.json", "s.csv")])
def test_it_writes_the_puzzle_and_its_solution(name, other, tmp_path):
    puzzle, solution = tmp_path / name, tmp_path / other
    run = knight("puzzle 5x6 --seed 2 --leaper 0,1 -o", puzzle, "--solution", solution)
    assert (run.status, run.out) == (0, "")
    assert Puzzle.parse(puzzle).solve() == load(solution)


def test_it_draws_the_puzzle():
    run = knight("puzzle 5 --seed 1 --format svg --title Sunday")
    assert run.out == make_puzzle(5, seed=1).picture(title="Sunday").svg()


@pytest.mark.parametrize(
    ("line", "status", "words"),
    [
        ("4", 1, "no tour"),
        ("6 --clues 1", 3, "--clues 1"),
        ("6 --clues 40", 2, "--clues must be from 0"),
        ("40", 2, "at most 1,024"),
        ("6 -o p.npy", 2, "a puzzle can be written as"),
        ("6 --solution s.doc", 2, "a solution can be written as"),
        ("6 -o p.txt --solution p.txt", 2, "would overwrite"),
        ("6 --format json --solution -", 2, "cannot follow json"),
    ],
)
def test_failures_have_their_status(line, status, words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run = knight(f"puzzle {line}")
    assert (run.status, list(tmp_path.iterdir())) == (status, [])
    assert words in " ".join((run.out + run.err).split())


@pytest.mark.parametrize("format", ["txt", "json"])
@pytest.mark.parametrize("rules", ["6", "6 --closed", "6 --blocked a1 f1 --leaper horse"])
def test_a_made_puzzle_is_solved_counted_and_checked(tmp_path, rules, format):
    puzzle, solution = tmp_path / f"puzzle.{format}", tmp_path / "solution.txt"
    assert knight(f"puzzle {rules} --seed 1 -o", puzzle, "--solution", solution).status == 0
    assert knight("tour --clues", puzzle).out == solution.read_text()
    assert knight("count --clues -", stdin=puzzle.read_bytes()).out == "1\n"
    assert knight("check", solution, "--clues", puzzle).status == 0
    other = knight("check - --clues", puzzle, stdin=knight(f"tour {rules} --seed 2").data)
    assert (other.status, "a clue puts step" in other.out) == (1, True)


def test_clues_that_cannot_be_met_are_named_as_the_user_counts():
    result = knight("count --clues - --one-based", stdin="1 . . . 2\n" + ". . . . .\n" * 4)
    assert (result.status, result.out) == (1, "0\n")
    assert "step 2 on (1, 5)" in " ".join(result.err.split())


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("tour 8 --clues -", "is 3x4, but the board is 8x8"),
        ("tour - --clues -", "only one thing"),
        ("check --clues -", "--clues - cannot go with a tour from -"),
        ("tour --clues - --longest", "--longest cannot go with --clues"),
        ("tour --clues - --watch", "no algorithm that can be watched honours --clues"),
        ("count", "Missing argument"),
    ],
)
def test_clues_that_do_not_fit_the_command(line, words):
    result = knight(line, stdin="1 . . .\n. . . .\n. . . .\n")
    assert (result.status, words in result.err) == (2, True)


def test_a_puzzles_own_piece_is_not_replaced():
    result = knight("count --clues - --lame", stdin="leaper: (0, 1)\n1 . .\n. . .\n")
    assert (result.status, "names another piece" in result.err) == (2, True)


def test_the_options_for_a_drawing_describe_the_clues(tmp_path):
    grid, solved = "1 0 0 0\n0 11 0 0\n0 6 0 .", " 1  4  7 10\n 8 11  2  5\n 3  6  9  #\n"
    assert '--blocked-chars "."' in knight("tour --clues -", stdin=grid).err
    for board in "", "3x4":
        assert (
            knight(f"tour {board} --clues - --free 0 --blocked-chars .", stdin=grid).out == solved
        )
    (drawn := tmp_path / "board.txt").write_text("1111\n1111\n1110")
    line = "tour --clues - --free 1 --blocked-chars 0"
    assert knight(line, drawn, stdin=grid.replace(".", "0")).out == solved


SMALL_GRID = " 1  .  .  .\n .  .  2  .\n .  6  .  .\n"


@pytest.mark.parametrize(
    ("line", "option", "value"),
    [
        ("tour --clues -", "--cell-width", "2"),
        ("count --clues -", "--start-chars", "1"),
        ("tour 8", "--blocked-chars", "a1"),
        ("distance inf 0,0 1,1", "--free", "0"),
        ("check - --partial", "--free", "0"),
    ],
)
def test_an_option_for_a_drawing_gets_a_note_if_nothing_is_drawn(line, option, value):
    plain, noted, quiet = (
        knight(f"{line} {more}", stdin=SMALL_GRID)
        for more in ("", f"{option} {value}", f"{option} {value} -q")
    )
    assert (noted.status, noted.out) == (plain.status, plain.out)
    assert noted.err.count(f"note: {option} has no effect: it is for a board drawn in a file") == 1
    assert "no effect" not in plain.err + quiet.err


def test_a_grid_of_clues_is_not_a_board():
    result = knight("tour -", stdin=SMALL_GRID)
    assert result.status == 2
    assert "For a grid of clues, use knight tour --clues" in result.err
