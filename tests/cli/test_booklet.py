"""knight puzzle: difficulties, booklets and --grade."""

import io
import json
import re

import pytest
from command import knight

from knight import Puzzle, load, make_puzzle

BOOK = "puzzle 6 --difficulty easy,hard --count 4 --seed 1"
TITLES = ["1. Easy", "2. Easy", "3. Hard", "4. Hard"]


def test_a_difficulty_and_a_pattern_reach_the_library():
    run = knight("puzzle 6 --difficulty Medium --pattern half-turn --seed 1")
    assert run.out == f"{make_puzzle(6, difficulty='medium', pattern='half-turn', seed=1)}\n"
    assert "medium puzzle of" in run.err


def test_json_has_a_difficulty_only_if_a_new_option_asks():
    assert "difficulty" not in knight("puzzle 5 --format json").json
    assert knight("puzzle 5 --format json --difficulty easy").json["difficulty"] == "easy"


def test_a_booklet_as_text(tmp_path):
    rules, *blocks = knight(f"{BOOK} --solution", tmp_path / "s.txt").out.split("\n\n")
    assert rules.startswith("Write the numbers 1 to 36")
    heading, *answers = (tmp_path / "s.txt").read_text().split("\n\n")
    assert heading == "Solutions"
    for title, block, answer in zip(TITLES, blocks, answers, strict=True):
        puzzle = Puzzle.parse(block.removeprefix(title))
        assert block.startswith(title[:3] + puzzle.difficulty.title())
        assert answer.rstrip() == f"{title}\n{puzzle.solve()}"


def test_a_booklet_as_json_lines(tmp_path):
    lines = knight("puzzle 5 --count 3 --format json --solution", tmp_path / "s.jsonl").out
    answers = (tmp_path / "s.jsonl").read_text().splitlines()
    assert len(answers) == 3
    for line, answer in zip(lines.splitlines(), answers, strict=True):
        puzzle = Puzzle.parse(line)
        assert json.loads(line)["difficulty"] == puzzle.difficulty
        assert load(io.StringIO(answer)) == puzzle.solve()


def test_a_booklet_as_a_picture_states_its_rules_once(tmp_path):
    book = knight(f"{BOOK} --closed --format svg --title Sunday --solution", tmp_path / "s.svg").out
    answers = (tmp_path / "s.svg").read_text()
    for svg, heading, times in (book, "Sunday", 1), (answers, "Solutions", 0):
        texts = re.findall("<text.*?>(.*?)</text>", svg)
        assert [text for text in texts if re.match(r"\d+\. [EH]", text)] == TITLES
        assert heading in texts
        assert " ".join(texts).count("36 back to 1") == times
    assert "Find the closed" not in book


def test_a_booklet_has_pages(tmp_path):
    pytest.importorskip("matplotlib")
    assert knight("puzzle 5 --count 3 --per-page 2 -o", tmp_path / "b.pdf").status == 0
    assert b"/Count 2" in (tmp_path / "b.pdf").read_bytes()


@pytest.mark.parametrize(
    ("piece", "words"),
    [
        ("", "A move is 2 squares along a row or column, then 1 to the side."),
        ("--leaper 0,1 --leaper 1,1", "1 square along a row or column; or 1 square diagonally."),
        ("--leaper horse --blocked a1 f1", "on its way is blocked. Blocked squares get no number."),
        ("--moves 0,1 1,0 0,-1 -1,-1", "(rows down, columns right): (0, 1), (1, 0),"),
    ],
)
def test_the_rules_fit_the_piece(piece, words):
    assert words in " ".join(knight(f"puzzle 6 --count 1 --seed 1 {piece}").out.split())


@pytest.mark.parametrize(
    ("grid", "status", "words"),
    [
        (str(make_puzzle(6, difficulty="hard", closed=True, seed=1)), 0, "hard\n"),
        ("1 . . .\n. . . .\n. . . .\n", 1, "more than one solution"),
        ("1 2 . .\n. . . .\n. . . .\n", 1, "no tour: step 1 on a3 and step 2 on b3"),
    ],
)
def test_a_grade(grid, status, words):
    run = knight("puzzle --grade -", stdin=grid)
    assert (run.status, words in run.out) == (status, True)
    record = knight("puzzle --grade - --format json", stdin=grid).json
    assert record.get("difficulty") == (None if status else "hard")


def test_a_grade_takes_the_rules_and_the_limits_from_options():
    grid = str(make_puzzle(5, difficulty="medium", leaper=(0, 1), seed=1)).partition("\n")[2]
    assert knight("puzzle --grade - --leaper 0,1", stdin=grid).out == "medium\n"
    assert knight("puzzle --grade - --max-nodes 1", stdin="1 . . . .\n" + ". . . . .\n" * 4)[0] == 3


@pytest.mark.parametrize(
    ("line", "status", "words"),
    [
        ("3x4 --difficulty expert -o p.txt", 3, "too small"),
        ("1 --count 2 -o p.txt", 3, "was new"),
        ("--difficulty easy,tricky", 2, "--difficulty must be one of"),
        ("--difficulty easy,hard --count 1", 2, "too few for 2 difficulties"),
        ("5x6 --pattern diagonal", 2, "--pattern diagonal needs a square board"),
        ("--count 2 --solution s.csv", 2, "solutions can be written as"),
        ("--per-page 2 -o p.svg", 2, "--per-page is for many pictures"),
        ("--grade - --seed 0", 2, "--grade cannot go with --seed"),
        ("6 --grade -", 2, "--grade cannot go with a BOARD"),
    ],
)
def test_failures_have_their_status(line, status, words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run = knight(f"puzzle {line}")
    assert (run.status, list(tmp_path.iterdir())) == (status, [])
    assert words in " ".join((run.out + run.err).split())
