"""--leaper, --moves, --require, --forbid, and several starts or ends."""

import pytest
from command import knight


@pytest.mark.parametrize(
    ("line", "out"),
    [
        ("distance 4x5 0,0 1,2 --blocked 0,1 --leaper horse", "3"),
        ("distance 4x5 0,0 1,2 --blocked 0,1 --lame", "3"),
        ("distance 4x5 0,0 1,2 --blocked 0,1 --leaper knight", "1"),
        ("count 4 --closed --leaper 0,1 --leaper 1,1", "2830"),
        ("distance 1x7 0,6 0,0 --moves 0,-3 0,1", "2"),
        ("distance 1x7 6,0 0,0 --moves -3,0 --xy", "2"),
        ("distance 8 a1 --ends h8 c5", "2"),
        ("distance 8 --starts a1 g6 --end h8", "1"),
        ("distance 3 --starts a1 c3 --max-distance 1", "_ 1 0\n1 _ 1\n0 1 _"),
        ("path 8 a1 --ends h8 b3 --layout line", "a1 b3"),
        ("count 5 a1 --require a1-b3", "152"),
        ("count 5 a1 --forbid a1 b3", "152"),
        ("count 5 --require 4,0-2,1-0,2 --require e1->d3", None),
    ],
)
def test_answers(line, out):
    result = knight(line)
    assert result.status == 0, result.err
    assert result.out.strip() == (out or knight("count 5 --require a1-b3 b3-c5 e1-d3").out.strip())


@pytest.mark.parametrize("format", ["text", "json", "csv"])
def test_check_learns_the_piece_from_the_output(format):
    tour = knight(f"tour 10 --leaper 0,3 --leaper 2,2 --format {format}")
    assert "valid" in knight("check -", stdin=tour.data).out
    assert knight("check - --leaper 0,3", stdin=tour.data).status == 1


def test_listed_tours_carry_the_piece_and_its_version():
    line = knight("tour 5 --leaper horse --all --limit 1 --format json")
    assert (line.json["version"], line.json["leaper"]["lame"]) == (2, True)
    assert knight("check -", stdin=line.data).status == 0


def test_check_moves(tmp_path):
    (moves := tmp_path / "moves.txt").write_text("a1-b3-c5\r\ne4-f6\r\n", "utf-16")
    tour = knight("tour 8 --require", moves).data
    assert knight("check - --require a1-b3 f6-e4", stdin=tour).status == 0
    assert "c5 and b3 is forbidden" in knight("check - --forbid b3-c5", stdin=tour).out


def test_a_count_of_none_gives_the_reason():
    result = knight("count 6 --closed --forbid a1-b3")
    assert (result.status, result.out) == (1, "0\n")
    assert "leaving out the forbidden moves" in result.err


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("tour 8 --leaper horse --leaper 0,1", "pass --lame too"),
        ("tour 8 --moves 0,0", "(0, 0) is none"),
        ("tour 8 --require a1", "--require must be moves"),
        ("tour 8 --require a1-b3 c5", "--require must be moves"),
        ("tour 8 --forbid a1-a2", "in --forbid, a1 to a2 is not a knight's move"),
        ("tour 8 --require a1-b3 --longest", "--longest cannot go with --require"),
        ("tour 8 --require a1-b3 --algorithm dfs", "--algorithm dfs cannot honour --require"),
        ("path 8 a1 --ends b2 c3 --count", "--count cannot go with several"),
        ("distance 8 a1 h8 --max-distance 2", "--max-distance cannot go with an end"),
    ],
)
def test_errors(line, words):
    result = knight(line)
    assert result.status == 2
    assert words in " ".join(result.err.split())
