"""A seed can reach every start that has a tour."""

from contextlib import suppress

import pytest

from knight import (
    Board,
    NoTourError,
    Piece,
    longest_route,
    make_puzzle,
    replay,
    solve_tour,
)

QUESTIONS = [
    (Board(4, 5), {}),
    (Board(5), {}),
    (Board(3, 7), {"end": "a1"}),
    (Board(6), {"closed": True, "end": "c3"}),
    (Board(5, 6), {"closed": True}),
    (Board(6, blocked=["b3", "c1"]), {}),  # a1 is a dead end
    (Board(4), {"leaper": Piece([(0, 1), (1, 0), (-1, -1), (0, -2)])}),
]


def assert_reaches_every_start(solve, board, question):
    unseen = set()
    for square in board:
        with suppress(NoTourError, ValueError):  # it has no tour, or it is the end
            unseen.add(solve_tour(board, square, **question)[0])
    assert len(unseen) > 1
    for seed in range(2000):
        unseen.discard(solve(seed)[0])
        if not unseen:
            return
    pytest.fail(f"no seed starts on {unseen}")


@pytest.mark.parametrize("algorithm", ["auto", "cover", "dfs", "clues"])
@pytest.mark.parametrize(("board", "question"), QUESTIONS)
def test_every_algorithm(board, question, algorithm):
    def solve(seed):
        return solve_tour(board, seed=seed, algorithm=algorithm, **question)

    assert_reaches_every_start(solve, board, question)


@pytest.mark.parametrize(("board", "question"), QUESTIONS)
def test_longest_routes(board, question):
    assert_reaches_every_start(
        lambda seed: longest_route(board, seed=seed, **question), board, question
    )


@pytest.mark.parametrize(("board", "closed"), [(Board(4, 7), False), (Board(6), True)])
def test_symmetric_tours(board, closed):
    question = {"symmetry": "half-turn", "closed": closed}
    assert_reaches_every_start(
        lambda seed: solve_tour(board, seed=seed, **question), board, question
    )


def test_puzzles():
    board = Board(4, 5)
    assert_reaches_every_start(lambda seed: make_puzzle(board, seed=seed).solve(), board, {})


@pytest.mark.parametrize("seed", range(6))
def test_a_replay_ends_in_the_same_tour(seed):
    question = {"closed": True, "end": "c3", "algorithm": "dfs", "seed": seed, "proofs": True}
    recorded = replay(solve_tour, 6, max_steps=10**5, **question)
    assert recorded.result == solve_tour(6, **question)
