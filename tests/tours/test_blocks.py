"""Tours built from blocks, judged by the independent checker and against "cover"."""

import random
import threading
import tracemalloc
from itertools import permutations, product

import numpy as np
import pytest
from judge import assert_tour, is_move

from knight import Board, GaveUpError, NoTourError, TooLargeError, solve_tour
from knight.errors import Proof
from knight.route import storage
from knight.tours import cover
from knight.tours.blocks import plans, regions, writing
from knight.tours.problem import validate
from knight.tours.proofs.quick import refute_ends
from knight.tours.proofs.traps import find_trap


def by_blocks(shape, start=None, **question):
    """The checked tour, or None if there is said to be none."""
    try:
        tour = solve_tour(shape, start, algorithm="blocks", **question)
    except NoTourError:
        return None
    assert_tour(tour, shape, start=start, **question)
    width, length = sorted(shape)
    is_one_block = width < 3 or length < (32 if width == 3 else 16)
    assert tour.stats.algorithm == ("cover" if is_one_block else "blocks")
    return tour


def assert_refuted_by_cover(shape, start, end, closed=False):
    """By the solver itself, with no quick proofs before it."""
    problem = validate("solve", {"board": shape, "start": start, "end": end, "closed": closed})
    assert isinstance(refute_ends(problem) or cover.find_tour(problem), Proof)


def assert_agrees_with_cover(shape, start=None, end=None, closed=False):
    """A checked tour speaks for itself; only a refusal needs a second opinion."""
    if by_blocks(shape, start, end=end, closed=closed) is None:
        assert_refuted_by_cover(shape, start, end, closed)


def squares_of(shape):
    return list(product(*map(range, shape)))


def test_every_rectangle_up_to_40_agrees_with_the_existence_theorems():
    for shape in product(range(1, 41), repeat=2):
        m, n = sorted(shape)
        no_open = (m <= 2 and n > 1) or (m, n) in [(3, 3), (3, 5), (3, 6), (4, 4)]
        no_closed = m * n % 2 == 1 or m in (1, 2, 4) or (m, n) in [(3, 4), (3, 6), (3, 8)]
        assert (by_blocks(shape) is None) == no_open, shape
        assert (by_blocks(shape, closed=True) is None) == no_closed, shape


@pytest.mark.parametrize(
    "shape", [(3, 34), (35, 3), (4, 17), (18, 4), (18, 5), (5, 19), (6, 17), (17, 17), (17, 16)]
)
def test_every_square_as_the_only_given_end(shape):
    for square, closed in product(squares_of(shape), (False, True)):
        assert_agrees_with_cover(shape, square, closed=closed)
        assert_agrees_with_cover(shape, end=square, closed=closed)


@pytest.mark.parametrize("shape", [(3, 32), (16, 5), (16, 7)])
def test_closed_tours_between_every_two_neighbours(shape):
    for start, end in permutations(squares_of(shape), 2):
        if is_move(start, end):
            assert_agrees_with_cover(shape, start, end=end, closed=True)


def awkward_square(chance, shape):
    """Often in a corner, or beside a line where the board may be cut."""

    def line(count):
        from_edge = chance.choice([0, 0, 8, 16, 32, chance.randrange(count)])
        from_edge = (from_edge + chance.randint(-3, 3)) % count
        return chance.choice([from_edge, count - 1 - from_edge])

    return line(shape[0]), line(shape[1])


@pytest.mark.parametrize("width", [3, 4, 5, 6, 7, 11, 16, 17, 33])
def test_seeded_pairs_of_ends(width):
    chance = random.Random(width)
    for _ in range(400):
        shape = (width, chance.randint(16, 70))[:: chance.choice([1, -1])]
        start = awkward_square(chance, shape)
        nearby = tuple((at + chance.randint(-2, 2)) % n for at, n in zip(start, shape, strict=True))
        end = chance.choice([nearby, awkward_square(chance, shape)])
        if start != end:
            assert_agrees_with_cover(shape, start, end=end)


@pytest.mark.parametrize("shape", [(3, 32), (33, 3), (16, 4), (5, 16), (17, 5)])
def test_every_pair_of_ends_near_the_short_sides_of_a_strip(shape):
    axis, length = shape.index(max(shape)), max(shape)
    for lines in range(4), range(length - 4, length):
        near = [square for square in squares_of(shape) if square[axis] in lines]
        for start, end in permutations(near, 2):
            assert_agrees_with_cover(shape, start, end=end)


@pytest.mark.parametrize(
    ("shape", "start", "question"),
    [
        ((1001, 777), (500, 388), {}),
        ((3, 200_000), None, {"closed": True}),
        ((200_001, 3), (100_000, 0), {}),
        ((4, 200_000), (3, 77_777), {}),
        ((200_001, 4), (5, 0), {"end": (199_000, 0)}),
        ((5, 100_001), (2, 70_000), {"end": (1, 333)}),
        ((1000, 1000), (999, 999), {"end": (0, 501)}),
    ],
)
def test_large_boards(shape, start, question):
    assert by_blocks(shape, start, **question) is not None


@pytest.mark.parametrize(
    ("shape", "start", "question", "reason"),
    [
        ((4, 200_000), (1, 5), {}, "rectangle"),
        ((200_001, 3), (100_000, 1), {}, "colour"),
        (10**9 + 1, None, {"closed": True}, "colour"),
        ((3, 10**18), (1, 2), {"end": (0, 1000)}, "ends"),
        ((10**18, 5), (7, 0), {"end": (10**18 - 2, 2)}, "ends"),
        ((3, 10**18 + 1), (0, 2), {"end": (2, 2)}, "ends"),
        ((10**18 + 1, 3), (3, 1), {"end": (2, 2)}, "ends"),
    ],
)
def test_the_impossible_is_proved_at_any_size(shape, start, question, reason):
    with pytest.raises(NoTourError) as caught:
        solve_tour(shape, start, algorithm="blocks", **question)
    assert caught.value.reason == reason


@pytest.mark.parametrize("width", [3, 5])
def test_traps_are_sound_on_short_strips_too(width):
    sprung = 0
    for length in range(1, 11):
        for shape in (width, length), (length, width):
            for start, end in permutations(squares_of(shape), 2):
                if find_trap(*shape, start, end):
                    sprung += 1
                    assert_refuted_by_cover(shape, start, end)
    assert sprung > 1000


def test_a_trap_names_the_squares_of_its_argument():
    with pytest.raises(NoTourError, match=r"the corners a1 and e1 .* joined to c2") as caught:
        solve_tour((100, 5), "c2", end="a51", algorithm="blocks")
    assert caught.value.squares == ((99, 0), (99, 4), (98, 2))

    with pytest.raises(NoTourError, match="the path has 9 squares") as caught:
        solve_tour((3, 101), (2, 98), end=(1, 97), algorithm="blocks")
    path = caught.value.squares
    assert (path[0], path[-1], len(set(path))) == ((2, 98), (1, 97), 9)


def test_stats_name_the_algorithm_that_made_the_tour():
    made_by = [solve_tour(side, algorithm="blocks").stats.algorithm for side in (15, 16)]
    assert made_by == ["cover", "blocks"]


def test_a_failed_construction_is_handed_to_the_solver(monkeypatch):
    monkeypatch.setattr(regions.Region, "has_path", lambda region: False)
    tour = solve_tour(20, (3, 3), algorithm="blocks")
    assert_tour(tour, (20, 20), start=(3, 3))
    assert tour.stats.algorithm == "cover"


def test_a_block_without_a_path_refutes_nothing(monkeypatch):
    hopeless = regions.Region(8, 8, (0, 0), (1, 1))
    solve_block = plans.solve_block
    monkeypatch.setattr(plans, "solve_block", lambda region: solve_block(hopeless))
    plans.plan_region.cache_clear()
    assert_tour(solve_tour(20, algorithm="blocks"), (20, 20))


def test_auto_builds_large_plain_rectangles_unless_seeded():
    assert solve_tour(200, (3, 4)).stats.algorithm == "blocks"
    assert solve_tour(200, (3, 4), seed=1).stats.algorithm != "blocks"


def test_the_answer_does_not_depend_on_earlier_calls():
    plans.plan_region.cache_clear()
    cold = by_blocks((50, 61), (7, 9))
    by_blocks((61, 50), closed=True)
    warm = by_blocks((50, 61), (7, 9))
    assert cold == warm
    assert cold.stats.nodes == warm.stats.nodes == 50 * 61


def test_a_board_too_large_for_memory_is_refused_with_its_size():
    with pytest.raises(TooLargeError, match="800 TB"):
        solve_tour(10**7, algorithm="blocks")
    with pytest.raises(TooLargeError):
        solve_tour(Board(3, 10**400), algorithm="blocks")


def test_memory_is_little_more_than_the_answer():
    tracemalloc.start()
    try:
        tour = solve_tour(2000, closed=True, algorithm="blocks")
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert 4 <= peak / len(tour) < 5


def test_indices_widen_past_the_threshold(monkeypatch):
    narrow = by_blocks((70, 99), (33, 44))
    monkeypatch.setattr(storage, "MAX_INT32_AREA", 70 * 99)
    assert by_blocks((70, 99), (33, 44)).indices.dtype == np.int32
    monkeypatch.setattr(storage, "MAX_INT32_AREA", 70 * 99 - 1)
    wide = by_blocks((70, 99), (33, 44))
    assert wide.indices.dtype == np.int64
    assert wide == narrow


@pytest.fixture
def four_threads(monkeypatch):
    """Small boards are written as large ones are: in many stretches, by several threads."""
    monkeypatch.setattr(writing, "STRETCH", 997)
    monkeypatch.setattr(writing, "usable_cores", lambda: 4)


@pytest.mark.usefixtures("four_threads")
def test_threads_share_the_writing():
    assert by_blocks((301, 299), (150, 150), end=(7, 201)) is not None


@pytest.mark.usefixtures("four_threads")
def test_the_tour_is_written_even_if_no_thread_can_start(monkeypatch):
    def refuse(thread):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    assert by_blocks((100, 100), closed=True) is not None


@pytest.mark.usefixtures("four_threads")
def test_limits_stop_the_writing_and_leave_no_thread_behind():
    def interrupt(stats):
        assert 0 <= stats.fraction < 1
        raise KeyboardInterrupt

    def refute(stats):
        solve_tour(3)

    threads = threading.active_count()
    with pytest.raises(NoTourError):
        solve_tour(500, algorithm="blocks", progress=refute)
    with pytest.raises(KeyboardInterrupt):
        solve_tour(500, algorithm="blocks", progress=interrupt)
    with pytest.raises(GaveUpError, match="timeout"):
        solve_tour(500, algorithm="blocks", timeout=0)
    with pytest.raises(GaveUpError, match="nodes"):
        solve_tour(500, algorithm="blocks", max_nodes=500 * 500 - 1)
    assert len(solve_tour(500, algorithm="blocks", max_nodes=500 * 500)) == 500 * 500
    assert threading.active_count() == threads
