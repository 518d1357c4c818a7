"""`knight tour --minimize`, and `knight check --geometry`."""

import csv
import json
from contextlib import chdir

import numpy as np
import pytest
from command import knight

from knight import best_tour, load, solve_tour


@pytest.fixture(autouse=True)
def folder(tmp_path):
    with chdir(tmp_path):
        yield


@pytest.mark.parametrize(
    ("words", "goal"),
    [("--minimize Turns", {"minimize": "turns"}), ("--maximize 90", {"maximize": 90})],
)
def test_a_goal(words, goal):
    result = knight(f"tour 6 --closed {words} --max-nodes 50000 -o tour.json")
    tour = best_tour(6, closed=True, max_nodes=50_000, **goal)
    assert load("tour.json") == tour
    assert f"a better may exist: {tour.geometry().turns} turns" in result.err


@pytest.mark.parametrize("file", ["weights.npy", "weights.csv", "weights.txt"])
def test_weights(file):
    weights = np.linspace(-1, 1, 25).reshape(5, 5)
    np.save("weights.npy", weights)
    np.savetxt("weights.csv", weights, delimiter=",", newline="\r\n", encoding="utf-8-sig")
    np.savetxt("weights.txt", weights, delimiter="\t", encoding="utf-16")
    knight(f"tour 5 --maximize acute --weights {file} --max-nodes 9000 -o tour.json")
    assert load("tour.json") == best_tour(5, maximize="acute", weights=weights, max_nodes=9000)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--seconds 1", "--seconds needs --minimize or --maximize"),
        ("--minimize turns --maximize 90", "exactly one of --minimize and --maximize"),
        ("--minimize turns --all", "--all cannot go with --minimize"),
        ("--maximize 90 --forbid a1-b3", "--maximize cannot go with --forbid"),
        ("--minimize bends", "--minimize must be 'turns'"),
    ],
)
def test_bad_options(words, message):
    assert message in knight(f"tour 8 {words}").err


def test_check_gives_the_geometry_of_valid_routes_in_every_format():
    tour = solve_tour(6, closed=True)
    tour.save("good.txt")
    with open("bad.txt", "w") as file:
        file.write("a1 a2 a3")
    geometry = tour.geometry()
    assert knight("check good.txt --geometry").out.endswith(f"board\n{geometry}\n")
    check = "check bad.txt good.txt --geometry --format"
    bad, good = map(json.loads, knight(f"{check} json").out.splitlines())
    assert "geometry" not in bad
    assert good["geometry"]["crossings"] == geometry.crossings
    assert good["geometry"]["angles"]["90"] == geometry.angles[90]
    rows = csv.DictReader(knight(f"{check} csv").out.splitlines())
    assert [row["turns"] for row in rows] == ["", str(geometry.turns)]
