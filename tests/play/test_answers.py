"""The playground's answers, judged without a browser."""

import json
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from judge import assert_route, assert_tour

import knight
from knight.leaper import PIECES
from knight.play import question, reasons
from knight.play.answers import answer
from knight.render import colours

PAGE = Path(question.__file__).with_name("page")
ENDLESS = {"ask": "puzzle", "rows": 32, "cols": 32, "difficulty": "expert"}
CLUES = {"rows": 3, "cols": 4, "clues": {"1": "a3", "5": "d2", "12": "a2"}}


def ask(ask, report=lambda progress: None, **values):
    return json.loads(answer(json.dumps({"ask": ask, **values}), report))


def squares(names, rows):
    return [(rows - int(name[1:]), ord(name[0]) - ord("a")) for name in names]


def run(code):
    exec(code, variables := {})
    return variables


@pytest.fixture(autouse=True)
def in_an_empty_folder(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    "values",
    [
        {"start": "e4", "end": "f6"},
        {"closed": True, "seed": 3},
        {"holes": ["d4", "d5"]},
        {"piece": "king"},
        {"piece": "horse"},
        {"symmetry": "any"},
        {"rows": 5, "cols": 5, "straight": True},
    ],
    ids=str,
)
def test_a_tour_is_right_and_its_code_gives_the_same(values):
    found = ask("tour", **values)
    rows = values.get("rows", 8)
    free = knight.Board(rows, blocked=values.get("holes", [])).mask
    leaper = PIECES[values.get("piece", "knight")]
    assert_tour(squares(found["route"], rows), free, closed=found["closes"], leaper=leaper)
    assert found["closes"] or "closed" not in values
    assert found["symmetries"] or "symmetry" not in values
    assert run(found["code"])["tour"].names() == found["route"]
    assert Path("tour.svg").exists()


def test_a_symmetry_tries_both_kinds_of_tour_and_explains_a_failure():
    assert "half-turn" in ask("tour", rows=5, cols=5, symmetry="any")["symmetries"]
    lopsided = ask("tour", holes=["b1"], symmetry="any")["impossible"]
    assert lopsided["argument"].count("b1 is blocked") == 6
    assert ask("tour", symmetry="half-turn")["closes"]
    assert "no closed tour" in ask("tour", symmetry="quarter-turn")["impossible"]["argument"]
    with pytest.raises(ValueError, match="needs a square board"):
        run(ask("tour", rows=7, symmetry="diagonal")["code"])
    apart = ask("tour", start="a1", end="b1", symmetry="half-turn")["impossible"]["argument"]
    assert apart.endswith("But no knight's move on this board is.")
    hobbled = ask("tour", piece="horse", holes=["d4", "e4"], symmetry="left-right", straight=True)
    assert "undo every move" in hobbled["error"]
    no_tour = ask("tour", rows=3, cols=3, symmetry="any")["impossible"]
    assert no_tour == ask("tour", rows=3, cols=3)["impossible"]


def test_no_tour_has_a_sentence_an_argument_and_its_squares():
    found = ask("tour", holes=["b3", "c7", "g6"])
    assert "dead end" in found["impossible"]["sentence"]
    assert sorted(found["impossible"]["squares"]) == ["a1", "a8", "h8"]
    with pytest.raises(knight.NoTourError, match=re.escape(found["impossible"]["argument"])):
        run(found["code"])


def test_every_reason_in_the_manual_has_a_sentence():
    manual = (Path(__file__).parents[2] / "docs/reference.md").read_text("utf-8")
    listed = re.findall(r'(?m)^\| `"([a-z-]+)"`', manual.split("### Why there is no tour")[1])
    assert len(listed) > 15
    assert set(listed) <= set(reasons._NO_TOUR)


def test_the_longest_route():
    found = ask("longest", rows=4, cols=4)
    assert len(set(found["route"])) == found["bound"] == 15
    assert_route(squares(found["route"], 4))


def test_safe_moves_and_rewinding_agree_with_a_list_of_all_tours():
    board = {"rows": 5, "cols": 5}
    tours = [tour.names() for tour in knight.iter_tours(5, "a1")]
    moves = ask("moves", **board)["moves"]
    game = next(tour for tour in tours if tour[:5] == ["a1", "b3", "c5", "a4", "b2"])
    mistakes = 0
    for length in range(1, 20):
        opening = game[:length]
        offered = [square for square in moves[opening[-1]] if square not in opening]
        good = {tour[length] for tour in tours if tour[:length] == opening}
        assert set(ask("finish", **board, game=opening, offered=offered)["safe"]) == good
        for bad in set(offered) - good:
            further = [square for square in moves[bad] if square not in opening][:1]
            assert ask("rewind", **board, game=[*opening, bad, *further])["kept"] == length
            mistakes += 1
    assert mistakes > 3
    assert ask("rewind", **board, game=["b1", "c3"])["kept"] == 0
    assert ask("finish", **board, game=game[:9])["route"][:9] == game[:9]


def test_a_puzzle_has_its_difficulty_and_hints_solve_it():
    board = {"rows": 5, "cols": 5}
    clues, filled = ask("puzzle", **board, difficulty="medium")["clues"], {}
    assert run(ask("clues", **board, clues=clues)["code"])["puzzle"].difficulty == "medium"
    while hint := ask("hint", **board, clues=clues, filled=filled)["hint"]:
        filled[str(hint["step"])] = hint["square"]
    assert_tour(squares([(clues | filled)[str(step)] for step in range(1, 26)], 5), (5, 5))


def test_paths():
    found = ask("distances", rows=3, cols=3, start="a3")
    assert found["distances"] == [[0, 3, 2], [3, -1, 1], [2, 1, 4]]
    assert run(found["code"])["distances"].tolist() == found["distances"]
    found = ask("path", start="a1", end="h8")
    assert (len(found["route"]), found["count"]) == (7, "108")
    assert run(found["code"])["path"].names() == found["route"]
    assert "colour" in ask("path", start="a1", end="a2", piece="camel")["impossible"]["sentence"]


@pytest.mark.parametrize("algorithm", ["plain-dfs", "warnsdorff", "dfs", "bfs"])
def test_the_player_is_the_one_that_the_code_saves(algorithm):
    found = ask("replay", rows=5, cols=5, algorithm=algorithm, start="a5", end="c3")
    run(found["code"])
    assert Path("search.html").read_text("ascii") == found["page"]


def test_timings_have_both_languages():
    found = ask("timings", algorithm="warnsdorff", start="a1")
    assert (found["algorithm"], found["nodes"]) == ("dfs", 64)
    assert found["cython"] > 0 < found["python"]
    assert run(found["code"])["times"].rows[1].nodes == 64


@pytest.mark.parametrize(
    ("values", "text"),
    [
        ({"route": ["a1", "b3", "c5"], "numbers": True}, "start a1"),
        (CLUES, "12"),
        ({"start": "a1"}, "6 moves"),
        ({"witness": ["a1"], "caption": "<b>why</b>"}, "<b>why</b>"),
    ],
)
def test_pictures(values, text):
    assert text in "".join(ElementTree.fromstring(ask("picture", **values)["svg"]).itertext())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not JSON"),
        ("[]", "a JSON object"),
        ('{"ask": "dance"}', "ask must be one of tour, "),
        ('{"rows": 101}', "from 1 to 100"),
        ('{"rows": true}', "rows must be a whole number"),
        ('{"holes": "a1"}', "holes must be a list"),
        ('{"holes": [null]}', "square"),
        ('{"piece": "queen"}', "piece must be one of knight, "),
        ('{"start": "z9"}', "z9"),
        ('{"ask": "finish", "game": ["a1", "a2"]}', "a2"),
        ('{"ask": "hint", "clues": {"one": "a1"}}', "step numbers"),
        ('{"ask": "puzzle", "rows": 40, "cols": 40}', "too large for a puzzle"),
    ],
)
def test_a_bad_question_gets_its_cause(text, cause):
    found = json.loads(answer(text, print))
    assert list(found) == ["error"]
    assert cause in found["error"]


def test_a_search_reports_and_can_be_stopped():
    def stop(progress):
        raise InterruptedError(progress)

    with pytest.raises(InterruptedError, match=r"progress.*nodes"):
        ask(**ENDLESS, report=stop)


def test_a_question_has_a_time_limit(monkeypatch):
    monkeypatch.setattr(question, "MAX_SECONDS", 0)
    assert "not settled" in ask(**ENDLESS)["error"]


def test_the_page_has_the_pieces_and_the_colours_of_the_package():
    pieces = re.search(r'(?s)name="piece".*?</select>', (PAGE / "index.html").read_text("utf-8"))
    assert set(re.findall(r'value="(\w+)"', pieces[0])) == set(PIECES)
    light = (PAGE / "page.css").read_text("utf-8").split("\n\n  --next-square")[0]
    variables = re.findall(r"--([a-z-]+?)(?:-(\d))?: (#\w+)", light)
    assert len(variables) > 20
    for name, index, value in variables:
        colour = getattr(colours, name.upper().replace("-", "_"))
        assert value == (colour[int(index)] if index else colour)
