"""Judge "auto" on many generated boards: python cover_verdicts.py [how many]

Tours go to the tests' checker, witnesses to theirs, and the other refutations to CP-SAT.
"""

import sys
from collections import Counter
from pathlib import Path
from time import perf_counter

import numpy as np
from boards import KING, SHAPES, piece_question, question
from cp_sat import circuit_model, has_tour
from harness import duration, report

from knight import HORSE, Board, NoTourError, Piece, solve_tour

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from judge import assert_tour
from witnesses import UNWITNESSED, assert_witness

OTHER_LEAPERS = (0, 1), (2, 3), (1, 4)


def judge(mask, keywords, seed):
    """(outcome, seconds). A wrong answer is an AssertionError."""
    board = Board.from_mask(mask)
    started = perf_counter()
    try:
        tour = solve_tour(board, seed=seed, timeout=10, **keywords)
    except NoTourError as error:
        seconds = perf_counter() - started
        if error.reason not in UNWITNESSED:
            assert_witness(error, mask, **keywords)
            return error.reason, seconds
        verdict = has_tour(circuit_model(mask, **keywords), 30)
        assert not verdict, "CP-SAT found a tour"
        return f"{error.reason} ({'CP-SAT agrees' if verdict is False else 'UNCONFIRMED'})", seconds
    seconds = perf_counter() - started
    assert_tour(tour, mask, **keywords)
    return "tour", seconds


def any_piece(case):
    """A board for the horse, for the king, or for a piece with 8 to 16 random moves."""
    mask, keywords = piece_question((HORSE, KING)[case % 2], case)
    if case % 3 == 0:
        rng = np.random.default_rng(case)
        moves = [move for move in np.ndindex(5, 5) if move != (2, 2)]
        moves = rng.choice(moves, rng.integers(8, 17), replace=False) - 2
        keywords["leaper"] = Piece(moves.tolist(), lame=bool(rng.integers(2)))
    return mask, keywords


def main(count):
    outcomes, times = Counter(), []
    for case in range(count):
        shape = SHAPES[case % len(SHAPES)]
        leaper = OTHER_LEAPERS[case % 3] if case % 20 == 0 else (1, 2)
        mask, keywords = question(shape, np.random.default_rng(case), leaper=leaper)
        if case % 5 == 4:
            shape, (mask, keywords) = "another piece", any_piece(case)
        outcome, seconds = judge(mask, keywords, case if case % 4 == 1 else None)
        outcomes[outcome] += 1
        times.append((seconds, f"case {case}, {shape} {mask.shape}, {outcome}"))
    for outcome, number in outcomes.most_common():
        print(f"{number:8,}  {outcome}")
    times.sort()
    slowest, which = times[-1]
    figure = f"median {duration(times[count // 2][0])}, slowest {duration(slowest)} ({which})"
    report(f"{count:,} boards, none answered wrongly", figure, slowest < 1)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 21_000)
