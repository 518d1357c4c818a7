"""Old files survive when there is no answer, names keep their letters, and JSON keeps marks."""

import csv
import io
import json
import sys
from pathlib import Path

import pytest
from command import knight, launch

from knight import load, solve_tour

NAMES = ["Jos\xe9.txt", "\u5f20\u4e09.txt", "\u0639\u0644\u06cc\u200c\u0631\u0636\u0627.txt"]
GIVES_UP = "--algorithm plain-dfs --max-nodes 9"


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def answers():
    for name in NAMES:
        solve_tour(5).save(name)


@pytest.mark.parametrize(
    ("line", "suffixes", "status"),
    [
        ("tour 4 --all", "txt", 1),
        (f"tour 8 --all {GIVES_UP}", "txt", 3),
        ("path 3 a1 b2 --all", "txt", 1),
        ("tour 4", "txt csv npy", 1),
        (f"tour 8 {GIVES_UP}", "txt csv npy svg", 3),
        ("path 3 a1 b2", "txt csv npy", 1),
        ("distance 3 a1 b2", "txt", 1),
        ("distance 300 a1 --algorithm bfs --max-nodes 9", "txt csv npy svg", 3),
        ("distance 8 --pairs -", "txt", 0),
        (f"count 6 {GIVES_UP}", "txt", 3),
        ("puzzle 4", "txt", 1),
        ("check missing.txt", "txt svg", 2),
    ],
)
def test_with_no_answer_a_file_stays_as_it_was(line, suffixes, status):
    for suffix in suffixes.split():
        old, new = Path(f"old.{suffix}"), Path(f"new.{suffix}")
        old.write_text("old")
        for path in old, new:
            assert knight(line, "-o", path, stdin="r1,c1,r2,c2\n").status == status
        assert (list(Path().iterdir()), old.read_text()) == ([old], "old")
        old.unlink()


def test_json_says_that_there_is_no_answer():
    assert knight("tour 4 --all -o out.json").status == 1
    assert json.loads(Path("out.json").read_text())["status"] == "impossible"


def test_the_tours_found_before_a_limit_are_kept():
    assert knight("tour 5 a1 --all --algorithm dfs --max-nodes 200 -o out.txt").status == 3
    assert knight("check out.txt --each-line").status == 0


def sources(data):
    return [row["source"] for row in csv.DictReader(io.StringIO(data.decode("utf-8-sig")))]


@pytest.mark.usefixtures("answers")
def test_names_keep_their_letters_in_every_format():
    for suffix in "txt", "json", "csv":
        assert knight(f"check -o marks.{suffix}", *NAMES).status == 0
    text, lines, table = (Path(f"marks.{end}").read_bytes() for end in ("txt", "json", "csv"))
    assert [line.partition(":")[0] for line in text.decode().splitlines()] == NAMES
    assert [json.loads(line)["source"] for line in lines.splitlines()] == NAMES
    assert sources(table) == NAMES
    assert knight("check", *NAMES).data == text


@pytest.mark.usefixtures("answers")
def test_only_a_file_that_excel_would_misread_has_a_byte_order_mark(monkeypatch):
    marked = "\ufeffsource,".encode()
    knight("check -o marks.csv", *NAMES)
    assert Path("marks.csv").read_bytes().startswith(marked)
    assert knight("check --format csv", *NAMES).data.startswith(b"source,")
    knight("check - -o plain.csv", stdin=str(solve_tour(5)))
    assert Path("plain.csv").read_bytes().startswith(b"source,")
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    with open("shell.csv", "wb") as out, launch("check --format csv", *NAMES, stdout=out) as run:
        assert run.wait() == 0
    assert Path("shell.csv").read_bytes() == Path("marks.csv").read_bytes()


@pytest.mark.parametrize(
    "line",
    [
        "check {}",
        "check {0} {0}",
        "tour {}",
        "tour 5 -o {}/t.txt",
        "tour 5 -o {}.doc",
        "tour 5 --seed {}",
        "tour 5 --leaper {}",
        "tour 5 --watch -o {}.html",
        "bench 5 --plot {}",
        "{}",
    ],
)
def test_errors_and_remarks_keep_the_letters(line):
    result = knight(line.format("\xe9\u5f20"))
    assert "\xe9\u5f20" in result.err
    assert "\\" not in result.err


def test_a_record_quotes_the_letters_in_a_file():
    Path(NAMES[0]).write_text('{"squares": [[0, 0], "\u5f20"]}', encoding="utf-8")
    record = knight("check --format json", NAMES[0]).json
    assert record["error"].endswith("not '\u5f20'")
    assert "Jos" not in record["error"]


def test_bench_keeps_the_name_of_a_board(monkeypatch):
    monkeypatch.setattr("knight.bench.MOST_REPEATS", 1)
    Path(NAMES[1]).write_text("....\n" * 3)
    line = f"bench {NAMES[1]} --algorithm warnsdorff"
    assert NAMES[1] in knight(line).data.decode()
    assert knight(f"{line} --format json").json["rows"][0]["board"] == NAMES[1]
    knight(f"{line} -o times.csv")
    assert Path("times.csv").read_bytes().decode("utf-8-sig").split("\n")[1].startswith(NAMES[1])


@pytest.mark.usefixtures("answers")
def test_a_console_escapes_only_the_letters_that_it_lacks():
    lines = knight("check", *NAMES[:2], encoding="cp1252").data.decode("cp1252").splitlines()
    assert [line.partition(":")[0] for line in lines] == [NAMES[0], r"\u5f20\u4e09.txt"]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_a_name_cannot_garble_the_output_or_become_a_formula():
    written = {
        "a\x1b[2J\n": r"a\x1b[2J\n",
        "b\udcff\u202e": r"b\udcff\u202e",
        r"c\xe9": r"c\xe9",
        "\uff1d1+2": "'\uff1d1+2",
    }
    result = knight("check -o marks.csv", *written)
    assert sources(Path("marks.csv").read_bytes()) == list(written.values())
    assert result.err.replace("\n", "").isprintable()
    assert r"'c\xe9'" in knight("tour", r"c\xe9").err


def test_a_letter_that_only_looks_latin_is_explained():
    assert "Latin alphabet" in knight("tour 8 \u04301").err


@pytest.mark.parametrize(
    ("options", "marks"),
    [
        ("--xy", "ST"),
        ("--all --limit 1 --one-based", "ST"),
        (GIVES_UP, "ST"),
        ("--longest --blocked f1", "S"),  # which blocks the T
    ],
)
def test_a_route_in_json_keeps_the_marks_of_its_board(options, marks):
    knight(f"tour - -o out.json {options}", stdin=".S....\n" + "......\n" * 3 + ".....T\n")
    squares = {"S": (0, 1), "T": (4, 5)}
    assert load("out.json").board.marks == {letter: squares[letter] for letter in marks}
