"""Recorded searches. tests/browser/player.py drives their player."""

import io
import pickle
import random
import re
import subprocess
import sys
from collections import deque
from dataclasses import replace
from html import unescape

import numpy as np
import pytest
from brute import neighbours_of

from knight import (
    Board,
    GaveUpError,
    NoPathError,
    NoTourError,
    Piece,
    Stats,
    Tour,
    replay,
    shortest_path,
    solve_tour,
    trace,
)
from knight.formats.coordinates import Coordinates
from knight.render.style import Style

HOLED = Board(5, 6, blocked=["c3", "c4"])


def page(recording, **options):
    stream = io.StringIO()
    recording.save(stream, **options)
    return stream.getvalue()


@pytest.mark.parametrize("algorithm", ["plain-dfs", "dfs", "warnsdorff"])
def test_a_tour_is_recorded_as_it_is_traced_and_solved(algorithm):
    recording = replay(solve_tour, 5, "a5", algorithm=algorithm)
    tour = solve_tour(5, "a5", algorithm=algorithm)
    assert recording.steps == tuple(trace(5, "a5", algorithm=algorithm))
    assert (recording.result, recording.complete) == (tour, True)
    assert recording.result.stats[2:4] == tour.stats[2:4]
    graph, visited = neighbours_of(np.ones((5, 5), bool)), set()
    for step, exits in zip(recording.steps, recording.exits, strict=True):
        visited ^= {step.square}
        assert exits == tuple(len(set(graph[square]) - visited) for square in step.candidates)


@pytest.mark.parametrize("leaper", [(1, 2), (0, 1), (2, 3)])
def test_breadth_first_search_keeps_a_queue_and_walks_back(leaper):
    path = shortest_path(HOLED, "a1", "f5", leaper=leaper, algorithm="bfs")
    recording = replay(shortest_path, HOLED, "a1", "f5", leaper=leaper)
    visits, back = recording.steps[: path.stats.nodes], recording.steps[path.stats.nodes :]
    graph, queue, seen = neighbours_of(HOLED.mask, leaper), deque([(path[0], 0)]), {path[0]}
    for step in visits:
        assert step[:3] == ("visit", *queue.popleft())
        unseen = set() if step.square == path[-1] else set(graph[step.square]) - seen
        assert sorted(step.candidates) == sorted(unseen)
        queue += [(square, step.depth + 1) for square in step.candidates]
        seen |= unseen
    assert [step[:3] for step in back[::-1]] == [("back", path[at], at) for at in range(path.moves)]
    assert recording.result == path


def told(recording):
    """Return the words of each step, without the counts."""
    film = recording._film(Style(), Coordinates(), for_player=True)
    return [" / ".join(shot.words[:-1]) for shot in film.shots[1:]]


ONE_WAY = Piece([(0, 1), (1, 0), (-1, -1), (1, -2)])
PRUNING = [
    (4, "a1", {}),
    (4, "a1", {"end": "c2"}),
    ((3, 6), None, {"closed": True}),
    (HOLED, "a1", {"closed": True}),
    (5, None, {"prefix": ["c3", "a2"], "forbid": [("a1", "b3")]}),
    (4, None, {"leaper": ONE_WAY, "end": "b2"}),
]


@pytest.mark.parametrize("algorithm", ["plain-dfs", "dfs", "warnsdorff"])
@pytest.mark.parametrize(("board", "start", "options"), PRUNING)
def test_every_legal_move_is_a_candidate_or_is_skipped_for_a_reason(
    algorithm, board, start, options
):
    recording = replay(solve_tour, board, start, algorithm=algorithm, max_steps=300, **options)
    board, path = recording.board, []
    jumps = [(r, c) for r in range(-2, 3) for c in range(-2, 3) if abs(r * c) == 2]
    jumps = ONE_WAY.moves if "leaper" in options else jumps
    forbidden = [{(4, 0), (2, 1)}] * ("forbid" in options)

    def onward(at):
        reached = ((at[0] + down, at[1] + right) for down, right in jumps)
        return {
            to for to in reached if to in board and to not in path and {at, to} not in forbidden
        }

    for step, (_, notes, _), words in zip(
        recording.steps, recording._reasons, told(recording), strict=True
    ):
        if step.kind == "undo":
            path.pop()
            continue
        path.append(step.square)
        skipped = [square for _, squares, _ in notes for square in squares]
        assert sorted([*step.candidates, *skipped]) == sorted(onward(step.square))
        is_tour = isinstance(recording.result, Tour) and path == list(recording.result)
        assert ("a dead end" in words) == (not step.candidates and not is_tour)
        for rule, _, blamed in notes:
            assert not {*blamed} & {*path}
            assert all(
                len(onward(square)) <= (rule != "cut-off")
                for square in blamed
                if rule != "no-way-in"
            )
            assert len(blamed) >= {"too-many-dead-ends": 2, "dead-end-first": 1}.get(rule, 0)


@pytest.mark.parametrize(
    ("board", "start", "options", "words"),
    [
        (
            8,
            "e4",
            {"algorithm": "warnsdorff"},
            "g3, f2, g5 and d2 tie at 5 exits; g3 and f2 are farthest from the centre, "
            "and g3 comes first in the order of moves",
        ),
        (8, "e4", {"tie_break": "order"}, "tie at 5 exits; g5 comes first in the order of moves"),
        (8, "e4", {"end": "h8"}, "d2 is farthest from h8"),
        (8, "e4", {"seed": 1}, "was drawn at random"),
        (8, "e4", {"tie_break": lambda square: square.col}, "d2 is ranked first by your tie-break"),
        (4, "a1", {}, "place 2 on b3 / next is d4: it has the fewest exits, 1"),
        (4, "a1", {}, "skip a2: a4 and d1 have at most one exit each. Only one can come last"),
        (4, "a1", {}, "place 11 on b2: a dead end / skip d3 and a4: a4 has no exit"),
        (4, "a1", {}, "undo 10 on d1 / next is a4: the only move left"),
        (4, "a1", {}, "undo 11 on b2 / no move from d1 is left to try"),
        (4, "a1", {"algorithm": "warnsdorff"}, "a dead end / skip b4: it has no exit"),
        (4, None, {"algorithm": "warnsdorff"}, "clear the board, to try another start"),
        (5, "a1", {"end": "c2", "algorithm": "warnsdorff"}, "skip c2: no other square is left"),
        (
            5,
            "a5",
            {"closed": True, "algorithm": "plain-dfs"},
            "a dead end / the board is full",
        ),
    ],
)
def test_each_step_gives_its_reason(board, start, options, words):
    recording = replay(solve_tour, board, start, max_steps=100, **options)
    assert words in "\n".join(told(recording))


def test_tracing_asks_a_tie_break_no_more_often_than_solving():
    def by_chance():
        draw = random.Random(3).random
        return lambda square: draw()

    recording = replay(solve_tour, 6, "a1", tie_break=by_chance())
    assert recording.result == solve_tour(6, "a1", algorithm="dfs", tie_break=by_chance())


@pytest.mark.parametrize(
    ("call", "options", "verdict"),
    [
        ((solve_tour, (3, 4), "b1"), {}, "no tour of 3x4 from b1: an exhaustive"),
        (
            (solve_tour, 5),
            {"closed": True, "proofs": True, "algorithm": "dfs"},
            "no closed tour of 5x5: every",
        ),
        (
            (solve_tour, 4),
            {"prefix": ["a1", "b3"], "end": "d1", "forbid": [("a2", "c3")]},
            "no tour of 4x4 from a1 through b3 to d1 with 1 move forbidden: ",
        ),
        (
            (solve_tour, HOLED),
            {"leaper": (1, 3)},
            "no tour of 5x6 with 2 blocked by the (1, 3) leaper: ",
        ),
        ((solve_tour, 4, "a1"), {"algorithm": "warnsdorff"}, "gave up on a tour of 4x4 from a1: "),
        ((shortest_path, 3, "a1", "b2"), {}, "no path on 3x3 from a1 to b2: b2 is walled in"),
    ],
)
def test_a_verdict_names_its_conditions(call, options, verdict):
    recording = pickle.loads(pickle.dumps(replay(*call, **options)))
    assert verdict in repr(recording)
    assert verdict in unescape(page(recording))
    assert recording._film(Style(), Coordinates(), for_player=False).verdict.startswith(verdict)


def test_a_proof_is_worded_in_the_coordinates_that_were_asked_for():
    text = page(replay(solve_tour, 4, "a1", proofs=True), one_based=True, xy=True)
    assert "no tour of 4x4 from (1, 4): take away (2, 2), (3, 2), (2, 3) and (3, 3)" in text


def test_a_recording_without_reasons_plays_and_makes_none_up():
    recording = replay(solve_tour, 4, "a1", max_steps=20)
    old = replace(recording)
    del old.__dict__["_question"], old.__dict__["_reasons"]  # as in a pickle of release 1.1
    assert old == recording
    assert told(old)[0] == "place 1 on a1 / next is b3"
    assert told(old)[10] == "place 11 on b2"


def test_max_steps_cuts_only_a_longer_search():
    whole, cut = (replay(solve_tour, 5, max_steps=steps) for steps in (25, 24))
    assert (whole.complete, cut.complete, cut.result) == (True, False, None)
    assert cut.steps == whole.steps[:24]
    assert len(replay(solve_tour, 8, "e4", algorithm="plain-dfs").steps) == 2000


@pytest.mark.parametrize(
    ("call", "options", "steps", "kind", "words"),
    [
        ((solve_tour, 3, "a1"), {"algorithm": "plain-dfs"}, 30, NoTourError, "exhaustive"),
        ((solve_tour, 3, "a1"), {"proofs": True}, 0, NoTourError, "no way in"),
        ((solve_tour, 4, "a1"), {"algorithm": "warnsdorff"}, 14, GaveUpError, "dead end"),
        ((solve_tour, 8), {"max_nodes": 5}, 5, GaveUpError, "limit of 5"),
        ((shortest_path, 3, "a1", "b2"), {}, 8, NoPathError, "walled in"),
        ((shortest_path, 4, "a1", "a2"), {"leaper": (1, 1)}, 8, NoPathError, "one colour"),
    ],
)
def test_a_failure_is_the_result(call, options, steps, kind, words):
    recording = pickle.loads(pickle.dumps(replay(*call, **options)))
    assert (len(recording.steps), type(recording.result)) == (steps, kind)
    assert words in repr(recording)
    assert f'max="{steps}"' in page(recording)


def test_what_progress_raises_is_not_taken_for_the_result():
    def progress(stats):
        raise GaveUpError("another question", Stats("", ""))

    with pytest.raises(GaveUpError, match="another"):
        replay(solve_tour, 8, algorithm="plain-dfs", progress=progress, max_steps=5000)


@pytest.mark.parametrize(
    ("call", "options", "error", "words"),
    [
        ((trace, 5), {}, TypeError, "solve_tour or shortest_path"),
        ((solve_tour, 8, 0, 0), {}, TypeError, "A square is one argument"),
        ((solve_tour, 8), {"colour": 1}, TypeError, "colour"),
        ((solve_tour, 8), {"max_steps": 0}, ValueError, "max_steps must be at least 1"),
        ((solve_tour, 8), {"algorithm": "cover"}, ValueError, "'warnsdorff', not 'cover'"),
        ((solve_tour, 8), {"backend": "cython"}, ValueError, "'dfs' on python"),
        ((shortest_path, 8, "a1", "b1"), {"algorithm": "astar"}, ValueError, "'bfs', not"),
        ((shortest_path, None, (0, 0), (1, 1)), {}, ValueError, "board with edges"),
        ((shortest_path, 10**7, (0, 0), (1, 1)), {}, ValueError, "would need"),
    ],
)
def test_bad_calls(call, options, error, words):
    with pytest.raises(error, match=words):
        replay(*call, **options)


@pytest.mark.parametrize("call", [(solve_tour, 400), (shortest_path, 60, (30, 30), (0, 0))])
def test_two_thousand_steps_make_a_small_page_that_needs_no_network(call):
    recording = replay(*call)
    text = page(recording)
    assert len(recording.steps) == 2000
    assert len(text) < 300_000
    assert set(re.findall(r"https?://([^/]+)", text)) == {"www.w3.org"}  # SVG's namespaces


def test_the_users_words_stay_text():
    text = page(replay(solve_tour, 5), title="<script>\u9a6c", caption="<img src=x>")
    assert text.isascii()
    assert (text.count("<script"), text.count("<img")) == (1, 0)


def test_the_class_does_not_hide_the_function():
    code = "import knight; knight.Replay; assert callable(knight.replay)"
    subprocess.run([sys.executable, "-c", code], check=True)
