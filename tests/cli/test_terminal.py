"""Help, colour, progress bars and the animation."""

import re
import shlex
from itertools import islice
from pathlib import Path

import click
import pytest
from command import knight
from judge import assert_tour

from knight import Board, __version__, solve_tour
from knight.cli import app, watch
from knight.cli.notation import Notation
from knight.replaying import Recording

MANUAL = Path(__file__).parents[2] / "docs" / "command-line.md"
ESCAPE = re.compile(r"\x1b\[[?0-9;]*[A-Za-z]")
COLOURED = ["tour 6", "tour 5 b5", "distance 8 a1", "path 8 a1 h8", "check --partial"]


def command(name):
    return app.knight.get_command(click.Context(app.knight), name)


def test_version_and_help():
    assert knight("--version")[:2] == (0, f"knight {__version__}\n".encode())
    assert knight("").out == knight("--help").out
    assert knight("help path").out == knight("path -h").out


@pytest.mark.parametrize("name", app.COMMANDS)
def test_the_examples_in_the_help_parse(name):
    text = knight(f"{name} --help").out
    assert max(map(len, text.splitlines())) <= 80
    examples = re.findall(rf"(?m)^ +(?:.*\| )?knight {name}((?: \S+)*)", text.split("Examples:")[1])
    assert len(examples) >= 4
    for example in examples:
        command(name).make_context(name, shlex.split(example))


@pytest.mark.parametrize("name", app.COMMANDS)
def test_the_manual_has_every_option(name):
    manual = MANUAL.read_text("utf-8") + MANUAL.with_name("checking.md").read_text("utf-8")
    names = [word for option in command(name).params for word in option.opts if word[0] == "-"]
    assert [word for word in names if not re.search(rf"{word}\b(?!-)", manual)] == []


@pytest.mark.parametrize("line", COLOURED)
def test_colour_only_on_a_terminal(line):
    piped = knight(line, stdin="a1 b3", FORCE_COLOR="1")
    shown = knight(line, stdin="a1 b3", terminal=True)
    assert "\x1b" not in piped.out + piped.err
    assert "\x1b" in shown.out
    assert ESCAPE.sub("", shown.out).split() == piped.out.split()
    for setting in ({"NO_COLOR": "1"}, {"TERM": "dumb"}):
        assert "\x1b" not in knight(line, stdin="a1 b3", terminal=True, **setting).out


def test_a_file_is_never_coloured(tmp_path):
    knight("tour 6 -o", tmp_path / "tour.txt", terminal=True)
    assert (tmp_path / "tour.txt").read_bytes() == knight("tour 6").data


@pytest.mark.parametrize("line", ["tour 100", "distance 100 a1", "path inf 0,0 9999,0"])
def test_a_terminal_is_not_flooded(line):
    result = knight(line, terminal=True)
    assert "abbreviated" in result.out
    assert len(result.out.splitlines()) < 10
    assert "-o FILE" in result.err


def test_a_proof_about_a_large_board_fits_the_terminal():
    lines = knight("tour 1001 500,501", terminal=True, NO_COLOR="1").out.splitlines()
    assert len(lines) <= 24
    assert max(map(len, lines)) <= 80
    assert "".join(lines).count("!") == 1


def test_a_terminal_gets_no_binary():
    assert knight("tour 6 --format npy", terminal=True)[:2] == (2, b"")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (
            "count 8 --closed --algorithm sweep --max-nodes 1e6",
            r"sweep .* [\d,]+ states, [\d.]+ [kM]B",
        ),
        ("tour 8 e4 --algorithm plain-dfs --max-nodes 3e6", r"plain-dfs .* [\d,]+ nodes"),
        ("tour 300 -o tour.npy", r"writing .*100% 90,000 of 90,000"),
        ("bench 5 --algorithm cover", r"timing .* cover on 5x5"),
    ],
)
def test_progress_bars(line, words, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("knight.cli.terminal.PATIENCE", 0)
    shown = knight(line, terminal=True, encoding="gbk").err
    assert re.search(words, ESCAPE.sub("", shown))
    assert shown.isascii()


def test_no_progress_bar_when_quiet_or_redirected(monkeypatch, tmp_path):
    monkeypatch.setattr("knight.cli.terminal.PATIENCE", 0)
    assert knight("tour 60 -q -o", tmp_path / "t.npy", terminal=True).err == ""
    assert "writing" not in knight("tour 60 -o", tmp_path / "t.npy").err


def test_watching_without_a_terminal_lists_the_steps():
    result = knight("tour 5 a5 --watch --algorithm plain-dfs")
    kinds = [line.split()[0] for line in result.err.splitlines()[1:-1]]
    assert (kinds.count("place"), kinds.count("undo")) == (41, 16)
    rule, first, *_ = result.err.splitlines()
    assert rule.startswith("Plain backtracking (plain-dfs): is there a tour of 5x5 from a5? Take")
    assert first.startswith("place 1 on a5 (exits: c4=5 b3=5); next is c4: of the untried moves")
    assert result.out == knight("tour 5 a5 --algorithm plain-dfs").out


@pytest.mark.parametrize(("encoding", "piece"), [("utf-8", "\u265e"), ("gbk", "N"), ("ascii", "N")])
def test_the_animation_suits_the_console(encoding, piece):
    result = knight("tour 5 --watch --delay 0", terminal=True, encoding=encoding, NO_COLOR="1")
    assert f"5   {piece}  ." in ESCAPE.sub("", result.err)
    assert result.err.replace(piece, "").isascii()
    assert not re.search(r"\x1b\[[0-9;]*m", result.err)
    assert_tour(result.squares, (5, 5))


def test_watching_ends_in_the_right_outcome():
    assert knight("tour 3 --watch").status == 1
    assert knight("tour 8 5,4 --watch --algorithm warnsdorff --tie-break order").status == 3
    assert knight("tour 8 --watch --max-nodes 5").status == 3


def test_each_frame_shows_the_knight_and_fits_the_terminal(monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    monkeypatch.setenv("LINES", "24")
    recording = Recording(solve_tour, 16)
    scene = watch.TerminalStory("dfs", recording.question, Board(16), Notation())
    for recorded in recording.steps:
        scene.apply(recorded)
        lines = click.unstyle(scene.frame()).splitlines()
        assert sum(line.split().count(scene.knight) for line in lines) == 1
        assert len(lines) <= 24
        assert max(map(len, lines)) <= 40


def test_the_terminal_marks_what_is_skipped_and_tried_and_keeps_the_rule(monkeypatch):
    monkeypatch.setenv("COLUMNS", "300")
    recording = Recording(solve_tour, 4, "a1", proofs=False)
    scene = watch.TerminalStory("dfs", recording.question, Board(4), Notation())
    for recorded in islice(recording.steps, 13):
        scene.apply(recorded)
    rule, *lines, _ = click.unstyle(scene.frame()).replace(scene.knight, "N").splitlines()
    assert "fewest exits first" in rule
    assert lines == [
        "4   *  .  6  3",
        "3   5  2  N  .",
        "2   -  .  4  7",
        "1   1  8  .  x",
        "    a  b  c  d",
        "undo 10 on d1 (exits: a4=1)",
        "next is a4: the only move left",
    ]


@pytest.mark.parametrize("options", ["", "-o search.html"])
def test_the_verdict_of_a_watched_search_names_its_conditions(options, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    line = "tour 3x4 2,3 --one-based --xy --no-proofs --algorithm dfs"
    result = knight(f"{line} --watch {options}")
    assert result.err.splitlines()[-1].startswith("no tour of 3x4 from (2, 3); dfs")
    assert result[:2] == knight(line)[:2]
    assert not options or "no tour of 3x4 from (2, 3): " in (tmp_path / "search.html").read_text()


def test_the_default_pace_adds_little_to_a_long_search():
    assert sum(map(watch.default_delay, range(1, 100_000))) < 24


def test_the_manuals_examples_print_what_it_says():
    blocks = "".join(re.findall(r"(?s)```console\n(.*?)```", MANUAL.read_text("utf-8")))
    examples = re.findall(r"(?m)^\$ (.*)\n((?:(?!\$).*\n)*)", blocks)
    assert len(examples) == blocks.count("$ knight")
    for line, expected in examples:
        printed = b""
        for stage in line.split("|"):
            printed = knight(stage.strip().removeprefix("knight"), stdin=printed).data
        assert printed.decode() == expected
