"""Best tours, for any piece, holes, ends and symmetry. The kernel's cost must match a recount."""

from unittest.mock import patch

import numpy as np
from brute import neighbours_of
from judge import assert_tour, has_symmetry
from measures import score

import knight
from knight import Board, GaveUpError, NoTourError, Piece
from knight.tours.best import annealing

_PIECES = [
    *[(1, 2)] * 4,
    (0, 1),
    Piece.leaper((0, 1), (1, 1)),
    Piece.leaper((0, 1), (0, 2), (2, 2)),
    Piece.leaper((1, 2), (1, 3), (2, 3), (1, 14)),
]


def best_tours(rng):
    free = np.ones((rng.randint(2, 9), rng.randint(3, 9)), bool)
    symmetry = rng.choice([None, None, "half-turn", "quarter-turn", "left-right", "diagonal"])
    if symmetry in ("quarter-turn", "diagonal"):
        free = np.ones((len(free[0]),) * 2, bool)
    for _ in range(0 if symmetry else rng.choice([0, 1, 2])):
        free[rng.randrange(len(free)), rng.randrange(len(free[0]))] = False
    question = {"leaper": rng.choice(_PIECES), "closed": rng.random() < 0.4}
    ends = rng.sample(list(neighbours_of(free)), 2)
    question |= {name: ends.pop() for name in ("start", "end") if rng.random() < 0.3}
    goal, weights = rng.choice(["turns", "crossings", "acute", "obtuse", 90]), None
    if goal != "crossings" and rng.random() < 0.5:
        weights = np.reshape([rng.choice([-1, 0, 1]) for _ in free.flat], free.shape).tolist()
    keyword = rng.choice(["minimize", "maximize"])
    search = {keyword: goal, "weights": weights, "seed": rng.randrange(99), "max_nodes": 20_000}
    search["symmetry"] = symmetry
    with patch.object(annealing, "_run_stage", wraps=annealing._run_stage) as stage:
        try:
            tour = knight.best_tour(Board.from_mask(free), **question, **search)
        except (NoTourError, GaveUpError):
            return
    closed = question.pop("closed")
    assert_tour(tour, free, **question)
    assert tour.closed or not closed
    assert not symmetry or has_symmetry(tour, free.shape, symmetry, closed)
    cost = min(run.best_cost for run in stage.call_args.args[2]) / 2**24
    assert round(cost if keyword == "minimize" else -cost) == score(tour, goal, closed, weights)
