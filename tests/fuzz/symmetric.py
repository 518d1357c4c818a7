"""Symmetric and distinct tours of any piece."""

from contextlib import suppress
from itertools import pairwise, product
from unittest.mock import patch

import numpy as np
from brute import all_tours, neighbours_of
from judge import assert_tour, figure, has_symmetry, image_of, moves_of, symmetries_of_rectangle
from pieces import can_undo

import knight
from knight import Board, Piece
from knight.tours import symmetric as drivers

# Each with the most squares that brute force can take.
LEAPERS = [
    ([(1, 2)], 18),
    ([(0, 1)], 14),
    ([(0, 1), (1, 1)], 7),
    ([(1, 1), (1, 2)], 9),
    ([(0, 1), (1, 2)], 8),
    ([(0, 1), (0, 2)], 8),
    ([(0, 2), (1, 2)], 10),
]


def _piece_has(piece, symmetry):
    moves = moves_of(piece) | {(-down, -right) for down, right in moves_of(piece)}
    return {tuple(np.subtract(symmetry(*move), symmetry(0, 0))) for move in moves} == moves


def _setting(rng):
    """A mask, a piece, and the name of a symmetry that both have."""
    while True:
        legs, most = rng.choice(LEAPERS)
        moves = Piece.leaper(*legs).moves
        if rng.random() < 0.4:
            moves = rng.sample(moves, len(moves) * 3 // 4)
        piece, rows = Piece(moves, lame=rng.random() < 0.25), rng.randint(1, 5)
        shape = rows, rng.choice([rows, rng.randint(1, 7)])
        maps = symmetries_of_rectangle(*shape)
        name, other = rng.choices([*maps][1:], k=2)
        free = np.ones(shape, bool)
        for _ in range(rng.choice([0, 0, 1, 2, 4])):
            free[rng.randrange(shape[0]), rng.randrange(shape[1])] = False
        for symmetry in [maps[name], maps[rng.choice([name, other])]] * 3:
            free[symmetry(*np.nonzero(~free))] = False
        is_named = name != "three quarter-turns"
        if 0 < free.sum() <= most and is_named and _piece_has(piece, maps[name]):
            return free, piece, name


def _conditions(rng, moves, guide):
    options = {
        "start": guide[0],
        "end": guide[-1],
        "prefix": guide[: rng.randint(2, len(guide))],
        "require": [rng.choice(rng.choice([moves, [*pairwise(guide)]])) for _ in range(2)],
        "forbid": [rng.choice(moves)],
    }
    return {name: value for name, value in options.items() if rng.random() < 0.2}


def _group(free, piece, name, closed, given):
    """The symmetries that the whole question has."""
    maps, prefix = symmetries_of_rectangle(*free.shape), given.get("prefix", ())
    ends = {*prefix[:1], given.get("start"), given.get("end")} - {None}
    made = figure(prefix) | figure(ends if closed else ())
    kept = [
        given.get("require", ()),
        given.get("forbid", ()),
        made,
        [ends],
        [*zip(neighbours_of(free))],
    ]
    own = maps[name or "none"]
    if all(own(*square) == square for square in neighbours_of(free)) or name == "quarter-turn":
        own = maps["none"]
    return [
        symmetry
        for symmetry in maps.values()
        if _piece_has(piece, symmetry)
        and all(image_of(sets, symmetry) == image_of(sets, maps["none"]) for sets in kept)
        and all(symmetry(*own(*at)) == own(*symmetry(*at)) for at in product((0, 1), repeat=2))
    ]


def seams(rng):
    """A seeded tour of a larger board is made of copies, and then its seam is hidden."""
    free = np.ones((rng.randint(13, 20),) * 2, bool)
    maps = symmetries_of_rectangle(*free.shape)
    name = rng.choice(["half-turn", "quarter-turn", "left-right", "diagonal"])
    for _ in range(rng.choice([0, 1, 3])):
        free[rng.randrange(len(free)), rng.randrange(len(free))] = False
    for _ in range(3):
        free[maps[name](*np.nonzero(~free))] = False
    piece, closed = Piece.leaper(*rng.choice(LEAPERS)[0]), rng.random() < 0.7
    search = {"symmetry": name, "seed": rng.randrange(99), "max_nodes": 5000}
    with suppress(knight.NoTourError, knight.GaveUpError):
        tour = knight.solve_tour(Board.from_mask(free), leaper=piece, closed=closed, **search)
        assert_tour(tour, free, leaper=piece, closed=closed)
        assert has_symmetry(tour, free.shape, name, closed)


def symmetric(rng):
    """Every call that takes a symmetry, against filtering every tour of a small board."""
    free, piece, name = _setting(rng)
    board, closed = Board.from_mask(free), rng.random() < 0.5
    tours = all_tours(free, leaper=piece, closed=closed)
    options = {"closed": closed, "leaper": piece, "symmetry": name}
    for tour in rng.sample(tours, min(len(tours), 2)):
        verdict = knight.check_tour([*tour], board, layout="list", **options)
        assert bool(verdict) == has_symmetry(tour, free.shape, name, closed)
    if rng.random() < 0.2:
        name = options["symmetry"] = None
    tours = [tour for tour in tours if has_symmetry(tour, free.shape, name or "none", closed)]
    moves = [(a, b) for a, others in neighbours_of(free, piece).items() for b in others]
    given = _conditions(rng, moves, rng.choice(tours)) if tours and board.size > 2 else {}
    options |= given

    def obeys(tour):
        made, prefix = figure(tour, closed), given.get("prefix", ())
        return (
            (tour[0], tour[-1]) == (given.get("start", tour[0]), given.get("end", tour[-1]))
            and tour[: len(prefix)] == prefix
            and made.issuperset(map(frozenset, given.get("require", ())))
            and made.isdisjoint(map(frozenset, given.get("forbid", ())))
        )

    tours = {*filter(obeys, tours)}
    count = len(tours)
    if closed and not given.keys() & {"start", "end", "prefix"}:
        count //= board.size * (1 + can_undo(piece, board))
    seed = rng.choice([None, rng.randrange(100)])
    with patch.object(drivers, "_SMALL", rng.choice([0, 100])):  # which method goes first
        try:
            assert tuple(knight.solve_tour(board, seed=seed, **options)) in tours
        except knight.NoTourError:
            assert not tours
        listed = [*map(tuple, knight.iter_tours(board, algorithm="edges", seed=seed, **options))]
    assert len(listed) == len(tours.intersection(listed)) == count
    assert knight.count_tours(board, **options) == count

    group = _group(free, piece, name, closed, given)

    def class_of(tour):
        return frozenset(image_of(figure(tour, closed), symmetry) for symmetry in group)

    classes = {*map(class_of, listed)}
    chosen = [*knight.iter_tours(board, distinct=True, **options)]
    assert len(chosen) == len(classes & {*map(class_of, chosen)}) == len(classes)
    limit = rng.choice([None, None, 1, 3])
    wanted = min(len(classes), limit or len(classes))
    assert knight.count_tours(board, distinct=True, limit=limit, **options) == wanted
