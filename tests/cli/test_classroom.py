"""`knight bench` as a lab report needs it, and `--watch` into a file."""

import platform
import re
from pathlib import Path

import click
import pytest
from command import knight

from knight import Board, replay, shortest_path, solve_tour
from knight.cli import watch
from knight.cli.commands import bench
from knight.cli.notation import Notation
from knight.replaying import Recording


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("knight.bench.MOST_REPEATS", 1)


def cells(text):
    return [re.split(r"  +", line.strip()) for line in text.splitlines()]


def chart_words(file):
    return re.findall(r">([^<]+)</text>", Path(file).read_text(encoding="utf-8"))


def test_the_first_table_runs_past_the_default_limit(monkeypatch):
    monkeypatch.setattr(bench, "DEFAULT_BOARDS", ("6", "7"))
    monkeypatch.setattr(bench, "_LEAD_BOARD", "6")  # 8x8 takes Python seconds
    monkeypatch.setattr(bench, "SPARE_NODES", 100)
    title, lead, _, _, rest, *_, machine = knight("bench").out.split("\n\n")
    assert "on 6x6, from a6" in title
    assert [(row[0], row[2], row[3]) for row in cells(lead)[1:]] == [
        ("plain-dfs", "found", "5,422"),
        *((name, "found", "36") for name in ("dfs", "warnsdorff", "bfs")),
    ]
    assert [row[2] for row in cells(rest)[1:]] == ["cover"]
    assert platform.python_version() in machine


def test_plain_dfs_finishes_from_the_first_tables_start():
    assert solve_tour(
        int(bench._LEAD_BOARD), bench._LEAD_START, algorithm="plain-dfs", max_nodes=4 * 10**6
    )


def test_on_a_named_board_the_limit_is_time(monkeypatch):
    monkeypatch.setattr(bench, "SPARE_NODES", 100)
    line = "bench 6 --start a6 --algorithm plain-dfs"
    assert cells(knight(line).out)[1][4:6] == ["found", "5,422"]
    assert cells(knight(f"{line} --start b6").out)[1][4:6] == ["gave up", "172"]
    monkeypatch.setattr(bench, "_USUAL_SPEEDUP", 10**9)  # so Python could not end it in time
    assert cells(knight("bench 20 --algorithm plain-dfs").out)[1][4:6] == ["gave up", "900"]


def test_markdown_has_the_spread_and_keeps_a_name_as_text(monkeypatch):
    monkeypatch.setattr("knight.bench.MOST_REPEATS", 3)
    Path("a_[b].txt").write_text("....\n" * 3)
    assert knight("bench a_[b].txt --algorithm dfs -o table.md").status == 0
    headings, rule, row = Path("table.md").read_text().splitlines()[:3]
    assert headings.startswith("| board | start |")
    assert rule == "| --- " * 5 + "| ---: " * 4 + "|"
    assert re.fullmatch(r"\| a\\_\\\[b\\]\.txt \|.*( [\d.]+ .?s \+\d+% \|){2} .*x \|", row)


def test_records_have_a_spread_only_on_request(monkeypatch):
    monkeypatch.setattr("knight.bench.MOST_REPEATS", 3)
    line = "bench 5 --algorithm dfs --format json"
    assert "spread" not in knight(line).json["rows"][0]
    assert knight(line, "--spread").json["rows"][0]["spread"] >= 0


@pytest.mark.parametrize(
    ("line", "ours"),
    [
        ("tour 8 --algorithm Backtracking", "plain-dfs"),
        ("bench --algorithm greedy", "warnsdorff"),
        ("path 8 a1 h8 --algorithm a*", "astar"),
    ],
)
def test_a_textbooks_name_is_answered_with_ours(line, ours):
    assert f"We call that algorithm '{ours}'" in knight(line).err
    with pytest.raises(ValueError, match="We call that algorithm 'warnsdorff'"):
        solve_tour(algorithm="greedy")


def test_records_keep_the_name_that_was_asked_for():
    answer = knight("bench 5 --algorithm blocks --format json").json
    assert answer["rows"][0]["algorithm"] == "blocks"
    assert platform.python_version() in answer["machine"]["python"]


def test_several_starts_end_in_a_summary():
    line = "bench 5 --start all --algorithm plain-dfs,dfs --max-nodes 2000"
    rows = knight(line, "--format", "json").json["rows"]
    solved = sum(row["status"] == "found" for row in rows if row["algorithm"] == "plain-dfs") // 2
    *_, median, worst, _, pruned, _ = cells(knight(line).out)
    assert median[1:5] == ["plain-dfs", f"{solved} of 25", "median", ">2,000"]
    assert worst[:3] == [f"12 impossible, {13 - solved} gave up", "worst", ">2,000"]
    assert pruned[1:5] == ["dfs", "13 of 25", "median", "25"]


def test_every_start_is_charted_as_a_heat_map():
    pytest.importorskip("matplotlib")
    knight("bench 5 --start all --algorithm plain-dfs --max-nodes 2000 --plot a.svg --metric nodes")
    assert {"41", "gave up: over 2k", "no tour, or not tried", "nodes, by start"} <= {
        *chart_words("a.svg")
    }
    knight("bench 3x4 --start a1 a2 --algorithm dfs --plot b.svg")
    assert {"time in Cython, by start", "time in Python, by start"} <= {*chart_words("b.svg")}


def test_watching_into_a_file_still_answers():
    for line in "tour 5", "path 8 a1 h8 --algorithm bfs":
        result = knight(line, "--watch", "-o", "search.html", "--title", "A <b>")
        assert result[:2] == knight(line)[:2]
        assert "<title>A &lt;b&gt;</title>" in Path("search.html").read_text()


def test_a_full_recording_settles_nothing():
    result = knight("tour 8 --watch --max-steps 10 -o search.html")
    assert (result.status, result.out) == (3, "")
    assert "--max-steps" in result.err
    assert 'max="10"' in Path("search.html").read_text()


def test_a_proof_that_forestalls_the_search_names_the_option():
    proved, searched = knight("tour 4 a1 --watch"), knight("tour 4 a1 --watch --no-proofs")
    assert (proved.status, searched.status) == (1, 1)
    assert ("--no-proofs" in proved.err, "--no-proofs" in searched.err) == (True, False)
    assert "undo 1 on a1" in searched.err


def test_gifs_of_a_search_and_of_a_route():
    image = pytest.importorskip("PIL.Image")
    knight("path 4 a1 d4 --watch -o search.gif --dpi 48")
    knight("path 4 a1 d4 -o route.gif --color navy --labels none")
    with image.open("search.gif") as search, image.open("route.gif") as route:
        assert search.n_frames == len(replay(shortest_path, 4, "a1", "d4").steps) + 1
        assert (route.n_frames, route.width) == (4, 2 * search.width)


def test_the_terminal_shows_the_layers_and_the_queue():
    recording = Recording(shortest_path, 4, "a1", "d4")
    scene = watch.TerminalStory("bfs", recording.question, Board(4), Notation())
    for recorded in [*recording.steps][:2]:
        scene.apply(recorded)
    assert click.unstyle(scene.frame()).replace(scene.knight, "N").splitlines()[-8:] == [
        "4   .  .  .  +",
        "3   .  N  .  .",
        "2   .  .  *  +",
        "1   0  .  +  .",
        "    a  b  c  d",
        "visit b3 in layer 1, add d4 d2 c1",
        "b3 was at the front of the queue",
        "2 nodes; queue: c2 d4 d2 c1. * next, + later",
    ]
