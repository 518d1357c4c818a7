"""Hostile values get a clear error, and awkward ones the right answer. fuzz/ tries many more."""

import io
import pickle
import sys
from itertools import cycle, repeat
from math import isqrt

import numpy as np
import pytest
from judge import assert_tour
from small_machine import memory_of
from workloads import walled

import knight
from knight import Board, NoPathError, NoTourError, Route, TooLargeError

NAN = float("nan")
VAST = np.broadcast_to(np.int8(0), (min(2**40, sys.maxsize // 2), 2))
NO_DIMENSIONS = np.array(3)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: knight.solve_tour(int), TypeError, "board must be"),
        (lambda: knight.solve_tour(np.array(2.5)), TypeError, "board must be"),
        (lambda: knight.solve_tour(NAN), TypeError, "board must be"),
        (lambda: knight.solve_tour(-(10**5000)), ValueError, "board must be at least 1"),
        (lambda: knight.solve_tour(2**64), TooLargeError, "memory"),
        (lambda: knight.solve_tour(isqrt(sys.maxsize // 4)), TooLargeError, "memory"),
        (lambda: knight.solve_tour(8, (2**64, 0)), ValueError, "start must be on"),
        (lambda: knight.solve_tour(8, (-1, 0)), ValueError, "start must be on"),
        (lambda: knight.solve_tour(8, timeout=NAN), ValueError, "timeout must be"),
        (lambda: knight.solve_tour(8, prefix=NO_DIMENSIONS), TypeError, "prefix must be"),
        (lambda: knight.solve_tour(8, move_order=NO_DIMENSIONS), TypeError, "move_order must"),
        (lambda: knight.solve_tour(8, prefix=cycle(["a1", "b3"])), ValueError, "twice"),
        (lambda: knight.distances(8, [[NAN, 0]], "a1"), ValueError, r"starts\[0\]"),
        (lambda: knight.distances(8, np.ones((1, 2), complex), "a1"), TypeError, "complex"),
        (lambda: knight.distances(8, VAST, "a1"), TooLargeError, "starts"),
        (lambda: Board(8, blocked=NO_DIMENSIONS), TypeError, "blocked must be"),
        (lambda: Board(8, blocked=VAST), TooLargeError, "blocked"),
        (lambda: Board.from_mask([[1, 1], [1]]), ValueError, "rows of equal length"),
        (lambda: Board.from_mask([[1, NAN]]), ValueError, "nan"),
        (lambda: Board(2).picture(distances=[[0, 0], [1]]), ValueError, "rows of equal length"),
        (lambda: Board(8).picture(witness=VAST), TooLargeError, "witness"),
        (lambda: Route(8, NO_DIMENSIONS), TypeError, "squares must be"),
        (lambda: Route(8, cycle(["a1", "b3"])), ValueError, "visited twice"),
        (lambda: Route(None, VAST), TooLargeError, "squares"),
        (lambda: knight.solve_tour(5).index("a1", 0.5), TypeError, "start must be"),
        (lambda: knight.load(io.StringIO(f'{{"rows": {"9" * 5000}}}')), ValueError, "the JSON"),
    ],
)
def test_a_clear_error(call, error, words):
    with pytest.raises(error, match=words):
        call()


@pytest.mark.parametrize(
    "call",
    [
        lambda squares: Board(8, blocked=squares),
        lambda squares: Board(8).picture(witness=squares),
        lambda squares: Route(None, squares),
        lambda squares: knight.distances(8, squares, "a1"),
    ],
)
def test_endless_squares_are_refused_before_memory_is_full(call):
    with memory_of(10**5), pytest.raises(TooLargeError, match="more than memory can hold"):
        call(repeat((0, 0)))


def awkward_copies(array):
    yield np.asfortranarray(array)
    yield np.repeat(array, 2, axis=1)[:, ::2]
    yield np.flip(np.flip(array).copy())
    yield array.astype(">i4")
    yield array.astype(np.float16)
    yield np.frombuffer(b"\0" + array.tobytes(), array.dtype, offset=1).reshape(array.shape)


def test_strided_swapped_misaligned_and_read_only_arrays():
    board = Board(6, 7, blocked=["c3", "c4"])
    assert all(Board.from_mask(mask) == board for mask in awkward_copies(board.mask.astype(int)))
    tour = knight.solve_tour(board)
    for squares in awkward_copies(np.asarray(tour).astype(np.int64)):
        assert knight.check_tour(squares, board)
        for either in (board, 7):
            assert set(knight.distances(either, squares[1:], squares[:-1]).tolist()) == {1}


def test_a_mask_of_bytes_other_than_0_and_1():
    assert_tour(knight.solve_tour(Board.from_mask(np.full((5, 5), 7, "u1").view(bool))), (5, 5))


def test_a_mask_changed_after_the_call():
    mask = np.ones((5, 5), dtype=bool)
    board = Board.from_mask(mask)
    tours = knight.iter_tours(board, "a1")
    mask[:] = False
    assert (board, len(list(tours))) == (Board(5), 304)


def test_arrays_that_are_shared_cannot_be_written():
    board = Board(6, blocked=["c3", "c4"])
    for array in (board.mask, knight.solve_tour(board).indices, knight.solve_tour(90).indices):
        with pytest.raises(ValueError, match="WRITEABLE"):
            array.flags.writeable = True


@pytest.mark.parametrize("algorithm", ["formula", "bfs"])
def test_pairs_changed_during_the_call_reach_no_kernel_unchecked(algorithm):
    pairs = np.zeros((200_000, 2), dtype=np.int64)

    def spoil(stats):
        pairs[:] = -(2**62)

    with pytest.raises(ValueError, match="must be on the 8x8 board"):
        knight.distances(8, pairs, (1, 2), algorithm=algorithm, progress=spoil)


@pytest.mark.parametrize("leg", [8, 2**31, 2**63, 10**30])
def test_a_leaper_larger_than_the_board(leg, backend):
    how = {"leaper": (leg - 1, leg), "backend": backend}
    with pytest.raises(NoTourError):
        knight.solve_tour(8, **how)
    with pytest.raises(NoPathError):
        knight.shortest_path(8, "a1", "b1", **how)
    assert (knight.count_tours(8, **how), knight.count_tours(1, **how)) == (0, 1)
    assert (knight.distance_map(8, "a1", **how) == -1).sum() == 63


def test_a_pickled_board_with_damaged_marks():
    restore, (*parts, _) = Board(8).__reduce__()
    with pytest.raises(ValueError, match="damaged"):
        restore(*parts, [(1, 2, 3)])


def test_numbers_with_more_digits_than_python_will_print():
    side = 10**5000 + 1
    with pytest.raises(NoTourError, match="colour"):
        knight.solve_tour(side, closed=True)
    assert knight.count_tours(side, (0, 1)) == 0
    assert "enormous" in repr(Board(side, blocked=[(side - 1, 0)]))
    assert "enormous" in str(knight.shortest_path(side, (0, 0), (1, 2)))
    assert "enormous" in str(knight.check_tour([(0, 0), (10**5000, 0)], 8))


def test_a_witness_becomes_squares_only_when_asked():
    with pytest.raises(NoTourError) as caught:
        knight.solve_tour(walled(8, 0), prefix=["a8", "b6"])
    twin = pickle.loads(pickle.dumps(caught.value))
    assert "squares" not in vars(caught.value)
    assert twin.squares == caught.value.squares != ()
