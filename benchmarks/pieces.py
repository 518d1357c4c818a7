"""Tours by other pieces, and with required and forbidden moves."""

import random
from functools import partial
from itertools import pairwise

from harness import best_times, duration, report

from knight import Board, Piece, check_tour, solve_tour


def compound_leaper():
    solve = partial(solve_tour, 10, leaper=Piece.leaper((0, 3), (2, 2)))
    assert all(check_tour(solve(start), start=start) for start in Board(10))
    slowest = max(best_times(*(partial(solve, start) for start in Board(10)), rounds=3))
    report("(0, 3) and (2, 2) on 10x10, the slowest start", duration(slowest), slowest <= 0.1)


def given_moves(closed, seed):
    rng, tour = random.Random(seed), solve_tour(100, closed=closed, seed=seed)
    made = {*pairwise(tour), (tour[-1], tour[0])}
    moves = [(divmod(a, 100), divmod(b, 100)) for a, b in tour.board.edges().tolist() if a < b]
    unused = [move for move in moves if move not in made and move[::-1] not in made]
    demands = {"require": rng.sample([*pairwise(tour)], 1000), "forbid": rng.sample(unused, 1000)}
    solve = partial(solve_tour, 100, closed=closed, **demands)
    assert check_tour(solve(), closed=closed, **demands)
    return best_times(solve, rounds=3)[0]


if __name__ == "__main__":
    compound_leaper()
    slowest = max(given_moves(closed, seed) for closed in (False, True) for seed in range(10))
    work = "100x100 with 1,000 required and 1,000 forbidden moves, the slowest of 20"
    report(work, duration(slowest), slowest <= 0.2)
