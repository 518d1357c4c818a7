"""measure and compare."""

import pickle
from functools import partial
from itertools import count
from xml.etree import ElementTree

import numpy as np
import pytest
from workloads import walled

import knight
from knight import (
    GaveUpError,
    KnightError,
    NoTourError,
    compare,
    count_tours,
    iter_tours,
    measure,
    solve_tour,
)
from knight.bench import Comparison, Repeats, Row, format_seconds, time_call
from knight.runtime.meter import observed_meters


def test_measure_returns_the_result_and_its_stats(backend):
    tour, stats = measure(solve_tour, 6, (0, 0), algorithm="plain-dfs", backend=backend)
    assert tour == solve_tour(6, (0, 0), algorithm="plain-dfs")
    assert stats[:4] == tour.stats[:4]
    assert (stats.algorithm, stats.backend) == ("plain-dfs", backend)
    assert stats.seconds >= tour.stats.seconds > 0


def test_measure_sees_inside_counts_and_iterators():
    count, counted = measure(count_tours, 5, (0, 0), algorithm="dfs")
    tours, listed = measure(iter_tours, 5, (0, 0), algorithm="dfs")
    assert count == len(tours) == 304
    assert counted.nodes == listed.nodes > 304


def test_measure_adds_up_a_function_of_several_searches():
    def both(function):
        first = solve_tour(5, algorithm="warnsdorff")
        return first.stats.nodes + measure(function, 6, algorithm="dfs")[1].nodes

    nodes, stats = measure(both, function=solve_tour)
    assert (stats.algorithm, stats.backend, stats.nodes) == (
        "warnsdorff+dfs",
        "python+cython",
        nodes,
    )


def test_measure_of_a_function_that_searches_nothing():
    result, stats = measure(sorted, [2, 1])
    assert (result, stats.algorithm, stats.nodes) == ([1, 2], "sorted", 0)


def test_measure_lets_errors_through_and_stops_watching():
    with pytest.raises(NoTourError):
        measure(solve_tour, 3)
    assert observed_meters.get() is None


@pytest.mark.parametrize(
    ("function", "args", "kwargs", "algorithm"),
    [
        (solve_tour, (8, "e4"), {}, "dfs"),
        (solve_tour, (5,), {"algorithm": "plain-dfs"}, "plain-dfs"),
        (solve_tour, (5,), {"move_order": knight.leaper.offsets((1, 2))[::-1]}, "plain-dfs"),
        (partial(solve_tour, closed=True), (6,), {"algorithm": "auto"}, "dfs"),
        (count_tours, ((3, 7),), {}, "dfs"),
        (iter_tours, ((3, 4),), {}, "dfs"),
        (lambda **choice: solve_tour(5, **choice), (), {}, "dfs"),
        (knight.shortest_path, (8, "a1", "h8"), {}, "bfs"),
        (partial(knight.distance, 8), ("a1", "h8"), {}, "bfs"),
        (knight.distance_map, (), {"board": 8, "start": "a1"}, "bfs"),
        (knight.shortest_path, (None, (0, 0), (4, 4)), {"leaper": (2, 3)}, "astar"),
        (knight.count_shortest_paths, (None, (0, 0), (40, 3)), {"leaper": (2, 3)}, "astar"),
        (knight.all_shortest_paths, (None, (0, 0), (9, 2)), {"leaper": (2, 3)}, "astar"),
        (lambda **how: knight.distance(walled(60, 4), (0, 0), (59, 0), **how), (), {}, "bfs"),
    ],
)
def test_compare_times_like_against_like(function, args, kwargs, algorithm):
    comparison = compare(function, *args, **kwargs)
    cython, python = comparison.rows
    assert cython[:3] == (algorithm, "cython", "found")
    assert python[:3] == (algorithm, "python", "found")
    assert cython.nodes == python.nodes > 0
    assert comparison.speedup == python.seconds / cython.seconds
    assert str(pickle.loads(pickle.dumps(comparison))) == str(comparison)


def test_compare_asks_every_run_the_same_question():
    rows = compare(solve_tour, 8, prefix=iter(["a1", "b3"])).rows
    assert [row.result.names()[:2] for row in rows] == [["a1", "b3"]] * 2


def test_a_proof_is_a_row():
    rows = compare(solve_tour, 4).rows
    assert [(row.status, type(row.result)) for row in rows] == [("impossible", NoTourError)] * 2


def test_a_limit_is_a_row():
    comparison = compare(solve_tour, 8, algorithm="plain-dfs", max_nodes=5000)
    outcomes = [(row.status, row.nodes, type(row.result)) for row in comparison.rows]
    assert outcomes == [("gave-up", 5000, GaveUpError)] * 2
    assert comparison.speedup > 0  # the same work on both sides
    assert str(comparison).count("gave up") == 2


def test_unequal_work_has_no_speedup():
    def python_is_cut_short(**choice):
        return solve_tour(8, max_nodes=10 if choice["backend"] == "python" else None, **choice)

    comparison = compare(python_is_cut_short, algorithm="dfs")
    assert [row.status for row in comparison.rows] == ["found", "gave-up"]
    assert comparison.speedup is None


def test_warnsdorffs_dead_end_is_a_row():
    row = time_call(solve_tour, 8, (5, 4), algorithm="warnsdorff", tie_break="order")
    assert row[:3] == ("warnsdorff", "python", "gave-up")


@pytest.mark.parametrize(
    "answer",
    [
        lambda fast: solve_tour(6, (0, fast)),
        lambda fast: solve_tour(5, (0, fast)),
        lambda fast: solve_tour(3 + fast),
        lambda fast: fast,
        lambda fast: np.array([1, fast]),
        lambda fast: iter(range(1 + fast)),
    ],
)
def test_disagreement_is_an_error(answer):
    with pytest.raises(KnightError, match="backends disagree"):
        compare(lambda algorithm, backend: answer(int(backend == "cython")), algorithm="dfs")


def test_the_table():
    cython = Row("dfs", "cython", "found", 0.0025, 12345, 0, None)
    python = Row("dfs", "python", "found", 1.5, 12345, 0, None)
    assert str(Comparison(cython, python)).splitlines() == [
        "algorithm  backend  outcome     time   nodes  speed-up",
        "dfs        cython   found    2.50 ms  12,345    600.0x",
        "dfs        python   found     1.50 s  12,345",
    ]
    times = [format_seconds(seconds) for seconds in (3e-7, 9.996e-4, 0.25, 1234.5)]
    assert times == ["0.300 us", "1.00 ms", "250 ms", "1,234 s"]


def test_bad_calls():
    for timer in measure, compare:
        with pytest.raises(TypeError, match="the function itself"):
            timer(solve_tour(5))
    with pytest.raises(TypeError, match="runs both backends"):
        compare(solve_tour, 8, backend="python")
    with pytest.raises(ValueError, match="pairs that exist"):
        compare(solve_tour, 8, algorithm="warnsdorff")


def test_a_comparison_is_a_table_in_a_notebook():
    def solve(**how):
        return 1

    solve.__name__ = "<b>"
    table = ElementTree.fromstring(compare(solve)._repr_html_())
    assert [cell.text for cell in table.iter("th")][:3] == ["algorithm", "backend", "outcome"]
    assert [row[0].text for row in table.find("tbody")] == ["<b>", "<b>"]


def test_time_that_the_processor_spends_elsewhere_is_left_out(monkeypatch):
    monkeypatch.setattr("knight.bench.perf_counter", count(step=10).__next__)
    monkeypatch.setattr("knight.bench.process_time", count(step=3).__next__)
    assert time_call(solve_tour, 5).seconds == 3
    monkeypatch.setattr("knight.bench.process_time", count(step=40).__next__)  # four threads
    assert time_call(solve_tour, 5).seconds == 10


def test_the_spread_compares_the_median_run_with_the_fastest():
    assert Repeats(None, [9.0, 2.0, 3.0]).spread == 0.5
    assert Repeats(None, [9.0]).spread is None
