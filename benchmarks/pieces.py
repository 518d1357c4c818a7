"""Tours by other pieces, and with required and forbidden moves."""

import random
from functools import partial
from itertools import pairwise

from boards import KING, balanced_holes, piece_question, random_holes, recorded
from cp_sat import circuit_model, has_tour
from harness import best_times, duration, report, report_speedup

from knight import HORSE, Board, NoTourError, Piece, check_tour, solve_tour

GENERATED = 3000  # boards for each piece


def settles(mask, keywords):
    """Whether there is a tour."""
    try:
        return bool(solve_tour(Board.from_mask(mask), **keywords, timeout=10))
    except NoTourError:
        return False


def seconds_for(mask, keywords):
    return best_times(partial(settles, mask, keywords), rounds=2)[0]


def against_cp_sat(work, questions):
    """CP-SAT gets the better of 1 and 8 workers. Building its model is not timed."""
    ours, theirs = [], []
    for mask, keywords in questions:
        model = circuit_model(mask, **keywords)
        assert has_tour(model, 10) == settles(mask, keywords)
        ours.append(seconds_for(mask, keywords))
        theirs.append(min(best_times(*(partial(has_tour, model, 2, n) for n in (1, 8)), rounds=1)))
    report(f"{work}, the slowest", f"{duration(max(ours))} (target 0.1 s)", max(ours) <= 0.1)
    report_speedup("  in sum, against CP-SAT", sum(ours), sum(theirs), 20)


def horses_and_kings():
    against_cp_sat("the recorded boards", (question[:2] for question in recorded("tours")))
    for name, piece in ("horse", HORSE), ("king", KING):
        questions = [piece_question(piece, seed) for seed in range(GENERATED)]
        against_cp_sat(f"20 generated boards for the {name}", questions[:20])
        slowest = max(seconds_for(*question) for question in questions)
        report(
            f"  the slowest of {GENERATED:,}", f"{duration(slowest)} (target 0.1 s)", slowest <= 0.1
        )
    for work, piece, holes in (
        ("the horse on 100x100 with 4% holes", HORSE, partial(balanced_holes, 100, 0.04)),
        ("the king on 100x100 with 10% holes", KING, partial(random_holes, 100, 0.1)),
    ):
        questions = [
            (holes(seed), {"leaper": piece, "closed": seed % 2 == 1}) for seed in range(20)
        ]
        slowest = max(seconds_for(*question) for question in questions)
        tours = sum(settles(*question) for question in questions)
        figure = f"{duration(slowest)}; {tours} have a tour (target 1 s)"
        report(f"{work}, the slowest of 20", figure, slowest <= 1)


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
    horses_and_kings()
    compound_leaper()
    slowest = max(given_moves(closed, seed) for closed in (False, True) for seed in range(10))
    work = "100x100 with 1,000 required and 1,000 forbidden moves, the slowest of 20"
    report(work, duration(slowest), slowest <= 0.2)
