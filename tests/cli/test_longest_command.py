"""`knight tour --longest`."""

import json

import pytest
from command import knight

from knight import load


def test_the_remark_after_no_tour_points_to_it():
    assert "--longest" in knight("tour 4").err
    assert "--longest" not in knight("tour 5").err


def test_text_shows_and_names_what_is_left_out():
    result = knight("tour 3 --longest --exact")
    assert result.out.split()[4] == "_"
    assert "8 of the 9 squares" in result.err
    assert "proved longest; left out: b2" in result.err


def test_json_says_how_good_it_is():
    answer = json.loads(knight("tour 3 --longest --format json").out)
    assert (answer["bound"], answer["proved"], answer["left_out"]) == (8, True, [[1, 1]])
    stopped = json.loads(
        knight("tour 9 --closed --longest --exact --max-nodes 5 --format json").out
    )
    assert (stopped["status"], stopped["proved"]) == ("gave-up", False)
    assert len(stopped["partial"]) < 80 <= stopped["bound"]


@pytest.mark.parametrize("side", [5, 61])
@pytest.mark.parametrize("suffix", ["txt", "csv", "json", "npy", "svg", "png"])
def test_every_format(side, suffix, tmp_path, monkeypatch):
    if suffix == "png":
        pytest.importorskip("matplotlib")
    monkeypatch.chdir(tmp_path)
    file = tmp_path / f"route.{suffix}"
    assert knight(f"tour {side} --closed --longest -o {file.name}").status == 0
    if suffix in ("svg", "png"):
        assert (b"1 left out" if suffix == "svg" else b"PNG") in file.read_bytes()
    else:
        assert len(load(file, side)) == side * side - 1


@pytest.mark.parametrize(
    ("options", "status", "words"),
    [
        ("2 --longest --closed", 1, "no closed route"),
        ("3 a1 b2 --longest", 1, "no sequence of moves joins a1 and b2"),
        ("--exact", 2, "--exact needs --longest"),
        ("--longest --all", 2, "--all cannot go with --longest"),
        ("--longest --algorithm dfs", 2, "--longest cannot go with --algorithm"),
    ],
)
def test_refusals(options, status, words):
    result = knight(f"tour {options}")
    assert result.status == status
    assert words in result.out + result.err
