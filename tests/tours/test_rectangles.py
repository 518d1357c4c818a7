"""The argument for each rectangle, followed from its witness with no code from the package."""

import re

import numpy as np
import pytest
from brute import neighbours_of
from witnesses import Remainder

from knight import NoTourError, solve_tour


def refutation(shape, **question):
    """The graph, the witness and the sentence, which must name all of the witness."""
    with pytest.raises(NoTourError) as refusal:
        solve_tour(shape, max_nodes=0, **question)
    error = refusal.value
    assert error.reason == "rectangle"
    assert set(re.findall(r"\b[a-z]\d+\b", str(error))) == set(map(error.board.name, error.squares))
    return neighbours_of(np.ones(shape, bool)), list(map(tuple, error.squares)), str(error)


def pieces(graph, without=()):
    rest = Remainder(np.ones((1, 1), bool))
    rest.graph = {at: set(near) - {*without} for at, near in graph.items() if at not in without}
    return list(rest.pieces())


def colour(square):
    return sum(square) % 2


@pytest.mark.parametrize("shape", [(4, 4), (3, 6), (6, 3)])
def test_too_many_pieces_are_left(shape):
    graph, cut, words = refutation(shape)
    left = len(pieces(graph, cut))
    assert left > len(cut) + 1
    assert re.findall(r"\b\d+\b", words) == [str(left), str(len(cut)), str(len(cut) + 1)]


@pytest.mark.parametrize(
    ("shape", "closed"), [((3, 5), False), ((5, 3), False), ((3, 6), True), ((6, 3), True)]
)
def test_two_squares_force_a_loop(shape, closed):
    graph, (one, left, other, right), _ = refutation(shape, closed=closed)
    assert one != other
    assert graph[one] == graph[other] == sorted([left, right])
    for square in () if closed else (one, other):  # neither can be an end
        assert 2 * sum(colour(at) == colour(square) for at in graph) < len(graph)


@pytest.mark.parametrize("shape", [(3, 8), (8, 3)])
def test_two_forced_stretches_leave_three_pieces(shape):
    graph, witness, _ = refutation(shape, closed=True)
    for before, middle, after in witness[:3], witness[3:6]:
        assert graph[middle] == sorted([before, after])
    for square in witness[6:]:
        corners = [at for at in graph[square] if len(graph[at]) == 2]
        assert len(corners) == 2
        graph = {
            at: [to for to in near if to != square or at in corners] for at, near in graph.items()
        }
        graph[square] = corners
    assert len(pieces(graph, witness[:6])) == 3


@pytest.mark.parametrize(
    ("shape", "question"),
    [
        *((shape, {"closed": True}) for shape in [(3, 4), (4, 3), (4, 4), (4, 7), (10, 4)]),
        ((4, 5), {"start": (1, 0)}),
        ((6, 4), {"end": (3, 2)}),
        ((4, 6), {"start": (0, 0), "end": (2, 1)}),
    ],
)
def test_outer_squares_would_have_one_colour(shape, question):
    graph, (*ends, one, other), words = refutation(shape, **question)
    axis = 0 if "outer rows" in words else 1
    outer = {square for square in graph if square[axis] in (0, shape[axis] - 1)}
    assert 2 * len(outer) == len(graph)
    assert all(outer.isdisjoint(graph[square]) for square in outer)
    assert "closed" in question or (ends[0] in question.values() and ends[0] not in outer)
    assert {one, other} <= outer
    assert colour(one) != colour(other)


@pytest.mark.parametrize("shape", [(1, 2), (6, 1), (2, 2), (2, 7), (7, 2)])
def test_no_route_joins_two_squares_of_a_narrow_board(shape):
    graph, witness, _ = refutation(shape)
    assert not any(set(witness) <= set(piece) for piece in pieces(graph))


@pytest.mark.parametrize("shape", [(3, 3), (4, 4), (3, 5), (6, 3)])
def test_the_argument_stands_after_a_prefix(shape):
    with pytest.raises(NoTourError) as bare:
        solve_tour(shape)
    with pytest.raises(NoTourError) as begun:
        solve_tour(shape, prefix=[(0, 0), (1, 2)])
    assert str(begun.value) == str(bare.value)
