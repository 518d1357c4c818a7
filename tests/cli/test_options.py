"""Every option is honoured or refused. One that a release passed over gets a note instead."""

import pytest
from command import knight

from knight import Piece, Puzzle, distance_map


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("distance inf 0,0 --max-distance 2", "--max-distance cannot go with the unbounded board"),
        ("bench 5 --start all --start h8", "h8 is off it"),
    ],
)
def test_an_option_that_would_do_nothing_is_refused(line, message):
    result = knight(line)
    assert result.status == 2
    assert message in result.err


@pytest.mark.parametrize(
    ("line", "stdin"),
    [
        ("check - --partial --board 8 --timeout 0", "a1 b3"),
        ("check - --partial --board 8 --max-nodes 1", "a1 b3"),
        ("path 8 --pairs - --layout line", "a1 b3"),
        ("bench 5 --algorithm bfs --closed", ""),
    ],
)
def test_a_harmless_option_that_a_release_took_gets_a_note(line, stdin):
    result = knight(line, stdin=stdin)
    assert (result.status, result.err.count("not apply")) == (0, 1)


def test_a_proof_says_which_options_were_for_the_route():
    result = knight("tour 3 --format svg --color red --title Three")
    assert (result.status, result.err.count("does not apply")) == (1, 1)
    assert "--color does not apply" in result.err


def test_a_list_of_steps_keeps_to_the_delay(monkeypatch):
    waits = []
    monkeypatch.setattr("time.sleep", waits.append)
    knight("tour 5 --watch -q")
    assert not waits
    steps = knight("tour 5 --watch -q --delay 2").err.splitlines()
    assert waits == [2] * len(steps)


def test_a_puzzle_in_json_follows_the_coordinates():
    line = "puzzle 5x6 --seed 1 --format json --blocked a1"
    plain, turned = knight(line), knight(f"{line} --one-based --xy")
    assert turned.json["board"]["blocked"] == [[1, 5]]
    assert Puzzle.parse(turned.out) == Puzzle.parse(plain.out)


@pytest.mark.parametrize(
    ("name", "leaper"),
    [
        ("King", Piece.leaper((0, 1), (1, 1))),
        ("wazir", (0, 1)),
        ("camel", (1, 3)),
        ("zebra", (2, 3)),
        ("giraffe", (1, 4)),
    ],
)
def test_pieces_by_name(name, leaper):
    found = knight(f"distance 9 a1 --format json --leaper {name}").json["distances"]
    assert found == distance_map(9, "a1", leaper=leaper).tolist()
