"""Recorded searches. tests/browser/player.py drives their player."""

import io
import pickle
import re
import subprocess
import sys
from collections import deque

import numpy as np
import pytest
from brute import neighbours_of

from knight import (
    Board,
    GaveUpError,
    NoPathError,
    NoTourError,
    Stats,
    replay,
    shortest_path,
    solve_tour,
    trace,
)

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
