"""A picture shows what its words rest on, and claims nothing that is false."""

import pickle
import re

import numpy as np
import pytest
from svg_reader import found, stops, written

import knight
from knight.render import colours


def proof_of(search, *arguments, **options):
    with pytest.raises(knight.ImpossibleError) as caught:
        search(*arguments, **options)
    return pickle.loads(pickle.dumps(caught.value)).picture(labels="none", caption="", legend=False)


def lines(picture, colour):
    return [stops(path) for path in found(picture, "path") if path.get("stroke") == colour]


@pytest.mark.parametrize("search", [knight.solve_tour, knight.longest_route])
def test_a_proof_shows_its_prefix(search):
    prefix = [(5, 1), (4, 3), (6, 2), (5, 4)]
    picture = proof_of(search, 8, prefix=prefix, end="a1")
    assert lines(picture, colours.PREFIX) == [prefix]
    assert [written(picture)[square].text for square in prefix] == ["1", "2", "3", "4"]


def test_a_proof_shows_its_clues_and_moves():
    moves = {"require": [((6, 4), (5, 6))], "forbid": [((2, 1), (1, 3))]}
    picture = proof_of(knight.solve_tour, 8, clues={5: (7, 0), 7: (0, 7)}, **moves)
    assert {at: each.text for at, each in written(picture).items()} == {(7, 0): "5", (0, 7): "7"}
    assert lines(picture, colours.REQUIRED) == [[(5, 6), (6, 4)]]
    assert lines(picture, colours.FAINT_INK) == [[(1, 3), (2, 1)]]


@pytest.mark.parametrize(
    ("search", "board", "options", "verdict"),
    [
        (knight.solve_tour, 4, {}, "no tour"),
        (knight.solve_tour, (3, 4), {"start": "b1"}, "no tour from b1"),
        (knight.solve_tour, 8, {"start": "a1", "end": "h8"}, "no tour from a1 to h8"),
        (knight.solve_tour, 5, {"end": "b1"}, "no tour to b1"),
        (
            knight.solve_tour,
            6,
            {"leaper": (2, 3), "closed": True},
            "no closed tour by the (2, 3) leaper",
        ),
        (knight.solve_tour, 5, {"prefix": ["b1", "c3"]}, "no tour from b1 through c3"),
        (
            knight.solve_tour,
            8,
            {"clues": {5: "a1", 7: "h8"}, "forbid": [("b6", "d7")]},
            "no tour with 2 clues and 1 move forbidden",
        ),
        (knight.longest_route, 3, {"start": "a1", "end": "b2"}, "no route from a1 to b2"),
        (
            knight.shortest_path,
            8,
            {"start": "a1", "end": "a2", "leaper": (1, 3)},
            "no path from a1 to a2 by the (1, 3) leaper",
        ),
    ],
)
def test_the_verdict_of_a_proof_names_its_conditions(search, board, options, verdict):
    with pytest.raises(knight.ImpossibleError) as caught:
        search(board, **options)
    picture = pickle.loads(pickle.dumps(caught.value)).picture(labels="none", legend=False)
    words = " ".join(each.text for each in found(picture, "text") if not each.get("font-weight"))
    assert words == f"{verdict}: {str(caught.value).partition(': ')[2]}"


def test_a_proof_marks_the_ends_that_were_asked_for_and_no_others():
    with pytest.raises(knight.NoTourError) as caught:
        knight.solve_tour(knight.Board.parse("S...\n....\n...."), "b1", end="c3")
    assert re.findall(">((?:start|end) ..)<", caught.value.picture().svg()) == [
        "start b1",
        "end c3",
    ]


@pytest.mark.parametrize(
    ("grid", "legal"),
    [("1 4 7 10\n4 9 2 5\n3 6 11 8", 10), ("1 4 7 10\n12 9 2 5\n3 6 11 20", 9)],
)
def test_a_report_draws_only_legal_moves_as_ordinary_ones(grid, legal):
    drawn = lines(knight.check_tour(grid, (3, 4)).picture(), colours.ROUTE[1])
    assert [sorted(abs(np.subtract(*move))) for move in drawn] == [[1, 2]] * legal


def test_a_report_does_so_past_the_faults_that_it_lists():
    report = knight.check_tour([(row, col) for row in range(36) for col in range(36)], 36)
    assert report.omitted
    assert not lines(report.picture(), colours.ROUTE[1])


@pytest.mark.parametrize(
    ("side", "start", "options", "meaning"),
    [
        (8, "a1", {"max_distance": 2}, "not within 2 moves"),
        (8, "a1", {"max_distance": 0}, "not within 0 moves"),
        (8, ["a1", "h8"], {"max_distance": 1}, "not within 1 move"),
        (8, "d4", {"max_distance": 1, "leaper": (1, 3)}, "not within 1 move"),
        (8, "d4", {"leaper": (1, 3)}, "unreachable"),
        (3, "a1", {"max_distance": 7}, "unreachable"),
    ],
)
def test_a_map_says_unreachable_only_if_it_is_complete(side, start, options, meaning):
    picture = knight.Board(side).picture(distances=knight.distance_map(side, start, **options))
    assert re.findall(">(unreachable|not within.*?)<", picture.svg()) == [meaning]


def test_equal_lines_of_a_chart_can_all_be_seen():
    pytest.importorskip("matplotlib")
    from knight.render.chart import Timing, chart

    scales = {"first": 1, "second": 1, "third": 1, "apart": 9}
    runs = [Timing(name, "", n, n, scale * n * n) for name, scale in scales.items() for n in (5, 6)]
    drawn = {line.get_label(): line for line in chart(runs, "", nodes=True).axes[0].lines}
    first, second, third, apart = (drawn[name].get_linewidth() for name in scales)
    assert first - 2 > second > third + 2
    assert third == apart


@pytest.mark.parametrize(("most", "labels"), [(64, "10 20 50 100"), (5000, "10 100 1k 10k")])
def test_a_chart_has_enough_labels_to_read_its_values(most, labels):
    pytest.importorskip("matplotlib")
    from knight.render.chart import Timing, chart

    ax = chart([Timing("a", "", 5, 5, 25), Timing("a", "", 8, 8, most)], "", nodes=True).axes[0]
    assert [each.get_text() for each in ax.get_yticklabels()] == labels.split()
