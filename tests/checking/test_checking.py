"""check_tour accepts every tour, refuses everything else, and says where the fault is."""

import itertools
import math
import pickle
import random
import sys

import numpy as np
import pytest
from judge import assert_tour
from samples import GRID, HOLY_GRID, HOLY_TOUR, OPEN_GRID, OPEN_TOUR, TOUR, table

from knight import Board, Route, check_tour, solve_tour


def faults(report):
    assert bool(report) == (not report.problems)
    return [(fault.code, str(fault)) for fault in report.problems]


def edited(grid, **changes):
    grid = np.array(grid)
    board = Board(*grid.shape)
    for name, number in changes.items():
        grid[board.square(name)] = number
    return grid


@pytest.mark.parametrize(
    "form",
    [
        lambda tour: tour,
        lambda tour: tour.reversed(),
        lambda tour: tour[:],
        lambda tour: tour.names(),
        lambda tour: (name.upper() for name in tour.names()),
        list,
        iter,
        str,
        np.asarray,
        lambda tour: list(np.asarray(tour)),
        lambda tour: np.asarray(tour).tolist(),
        lambda tour: np.array(tour.names()),
        lambda tour: tour.grid(),
        lambda tour: tour.grid(0).astype(np.uint8),
        lambda tour: tour.grid().astype(">f4"),
        lambda tour: np.asfortranarray(tour.grid()),
        lambda tour: tour.grid().tolist(),
        lambda tour: tour.grid().astype(str),
        lambda tour: str(tour).splitlines(),
        lambda tour: str(tour).encode(),
    ],
)
def test_every_form_of_a_tour(form):
    for tour, closed in ((TOUR, True), (OPEN_TOUR, False)):
        report = check_tour(form(tour))
        assert (faults(report), report.board, report.closed) == ([], tour.board, closed)
        assert str(report).startswith(f"valid {'closed' if closed else 'open'} tour")


def test_holes_in_arrays():
    grid = np.array(HOLY_GRID)
    for form in (
        np.where(grid < 0, np.nan, grid),
        np.where(grid < 0, None, grid),
        np.ma.masked_less(grid, 0),
    ):
        report = check_tour(form)
        assert (report.complete, report.board) == (True, HOLY_TOUR.board)


def test_a_repeated_number_and_a_gap():
    assert faults(check_tour(edited(GRID, h8=23))) == [
        ("repeated-number", "23 appears twice, on h8 and g6"),
        ("missing-number", "24 is missing"),
    ]
    gap = np.array(GRID)
    gap[gap > 40] += 3
    assert faults(check_tour(gap)) == [("missing-number", "41 to 43 are missing")]
    assert faults(check_tour(np.array(GRID) + 1)) == [("missing-number", "1 is missing")]
    assert faults(check_tour(edited(OPEN_GRID, a2=-7))) == [
        ("bad-number", "-7, on a2, is no step number")
    ]


def test_one_wrong_move():
    squares = [*TOUR[:17], *TOUR[17:][::-1]]
    grid = np.zeros((8, 8), dtype=int)
    grid[tuple(np.transpose(squares))] = range(1, 65)
    (fault,) = check_tour(grid).problems
    assert fault == (
        "bad-move",
        17,
        ((7, 5), (2, 3)),
        "step 17 to 18, f1 to d6, is not a knight's move",
    )
    assert check_tour(grid - 1).problems[0].step == 16
    assert str(check_tour(squares).problems[0]).endswith("move [(7, 5), (2, 3)]")


def test_zeros():
    two = edited(GRID, d6=0, f5=0)
    assert faults(check_tour(two)) == [
        ("unvisited", "d6 is never visited"),
        ("unvisited", "f5 is never visited"),
    ]
    assert check_tour(two).board == Board(8)
    assert check_tour(two, partial=True)
    assert check_tour(two, Board(8, blocked=["d6", "f5"])).complete
    assert faults(check_tour(two, first=0))[0] == (
        "repeated-number",
        "0 appears twice, on d6 and f5",
    )
    assert faults(check_tour(np.zeros((3, 3), dtype=int), partial=True))[0][0] == "empty"


def test_one_zero():
    one = edited(OPEN_GRID, a2=0)
    assert "first=1" in str(check_tour(one))
    assert faults(check_tour(one, first=1)) == [("unvisited", "a2 is never visited")]
    assert check_tour(one, Board(3, 4, blocked=["a2"])).complete
    report = check_tour(one, partial=True)
    assert (bool(report), report.length, len(report.notes)) == (True, 11, 1)


def test_the_report_names_what_it_assumed():
    assert str(check_tour(edited(OPEN_GRID, a2=-1))) == (
        "valid open tour of the 3x4 board with 1 hole\n"
        "note: no board was given; assumed 1 hole at a2"
    )
    assert faults(check_tour(edited(OPEN_GRID, a2=-1), (3, 4))) == [
        ("unvisited", "a2 is never visited")
    ]
    assert "3x2 is the smallest from a1" in str(check_tour("a1 b3"))
    assert check_tour(OPEN_TOUR.names(), (3, 4)).notes == ()


def test_dots_beside_hashes_are_not_visited():
    report = check_tour("1 . #\n. . 2", partial=True)
    assert (report.board, report.complete) == (Board(2, 3, blocked=[(0, 2)]), False)


def test_faults_of_a_list():
    report = check_tour("a1 b3 a1 c2 e3", Board(3, 3, blocked=["c2", "b2"]), partial=True)
    assert faults(report) == [
        ("off-board", "step 5, e3, is off the 3x3 board"),
        ("blocked", "step 4, c2, is blocked"),
        ("repeated-square", "a1 is visited twice, at steps 1 and 3"),
    ]
    assert [fault.step for fault in report.problems] == [5, 4, 3]
    assert faults(check_tour([(0, 0), (-1, 2)], 3))[0] == (
        "off-board",
        "step 2, (-1, 2), is off the 3x3 board",
    )


def test_a_grid_of_another_size():
    assert faults(check_tour(table(GRID), 5)) == [
        ("wrong-size", "the grid is 8x8, but the board is 5x5")
    ]


def test_closed():
    assert check_tour(TOUR, closed=True)
    assert faults(check_tour(OPEN_TOUR, closed=True)) == [
        ("not-closed", "the tour is not closed: a2 back to a3 is not a knight's move")
    ]
    assert check_tour(TOUR[:9], 8, closed=True, partial=True)
    assert check_tour([[1]])
    assert not check_tour([[1]], closed=True)
    assert not check_tour([[1, -1, -1], [-1, -1, 2]], closed=True)


def test_other_leapers():
    tour = solve_tour(4, leaper=(0, 1))
    assert check_tour(tour)
    assert check_tour(tour.grid(), leaper=(1, 0))
    assert not check_tour(tour, leaper=(1, 2))
    assert "leaper=(0, 1)" in str(check_tour(tour.grid()))


def test_huge_and_unbounded_boards_cost_nothing():
    report = check_tour("a1 b3", 10**9)
    assert (len(report.problems), report.omitted) == (1000, 10**18 - 1002)
    assert len(str(report).splitlines()) == 22
    far = 10**40
    assert check_tour([(far, far), (far + 1, far + 2)], partial=True)
    assert not check_tour([(2**63 - 1, 0), (-(2**63), 2)], partial=True)
    route = Route(None, [(0, 0), (1, 2)])
    assert check_tour(route, partial=True).board is None
    assert faults(check_tour(route))[0][0] == "unvisited"


def test_a_fault_in_any_chunk_is_found():
    squares = np.asarray(solve_tour(400))
    assert check_tour(squares)
    for at in (2**16 - 1, 2**16, len(squares) - 2):
        cut = np.delete(squares, at, axis=0)
        assert [(f.code, f.step) for f in check_tour(cut).problems] == [
            ("bad-move", at),
            ("unvisited", None),
        ]


def test_agrees_with_the_judge():
    rng = random.Random(1)
    verdicts = set()
    for _ in range(400):
        tour = rng.choice([TOUR, OPEN_TOUR, HOLY_TOUR])
        squares, closed = list(tour), rng.random() < 0.3
        at, other = rng.randrange(len(squares)), rng.randrange(len(squares))
        match rng.randrange(5):
            case 0:
                squares[at:] = squares[at:][::-1]
            case 1:
                squares = squares[at:] + squares[:at]
            case 2:
                squares[at] = squares[other]
            case 3:
                squares[at] = rng.randrange(-1, 9), rng.randrange(-1, 9)
            case 4:
                del squares[-at]
        try:
            assert_tour(squares, tour.board.mask, closed=closed)
            valid = True
        except (AssertionError, IndexError):
            valid = False
        assert bool(check_tour(squares, tour.board, closed=closed)) == valid
        verdicts.add(valid)
    assert verdicts == {True, False}


def test_reports_pickle():
    report = check_tour("a1 b2")
    assert pickle.loads(pickle.dumps(report)) == report


@pytest.mark.parametrize(
    ("tour", "options", "error", "message"),
    [
        (8, {}, TypeError, "tour must be"),
        (None, {}, TypeError, "tour must be"),
        ({(0, 0)}, {}, TypeError, "tour must be"),
        ([0, 10, 20], {}, TypeError, "item 0 is 0"),
        ([(0, 0), "b3"], {}, TypeError, "item 1 is 'b3'"),
        ([(0, True)], {}, TypeError, "whole numbers"),
        ([(0, 0.5)], {}, ValueError, "'0.5' is not a whole number"),
        ([[1, 2, 3], [4]], {}, ValueError, "item 1 of tour has 1"),
        ([], {}, ValueError, "empty"),
        (np.arange(4), {}, ValueError, "shape"),
        (np.ones((3, 3), dtype=bool), {}, ValueError, "whole numbers"),
        (np.full((3, 3), np.inf), {}, ValueError, r"at \(0, 0\), inf"),
        (np.broadcast_to(np.int8(1), (math.isqrt(sys.maxsize),) * 2), {}, ValueError, "memory"),
        (itertools.repeat((0, 0)), {}, ValueError, "more than"),
        (TOUR, {"first": 2}, ValueError, "first must be 0 or 1"),
        (TOUR, {"layout": "table"}, ValueError, "layout must be"),
        (TOUR, {"closed": "yes"}, TypeError, "closed must be"),
    ],
)
def test_bad_input(tour, options, error, message):
    with pytest.raises(error, match=message):
        check_tour(tour, **options)
