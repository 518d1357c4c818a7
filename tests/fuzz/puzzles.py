"""Any piece, with clues, given moves, shards and several starts, judged by brute force."""

import io
from contextlib import suppress
from itertools import pairwise

import numpy as np
from brute import all_routes, neighbours_of, small_question
from pencil import Pencil
from pieces import can_undo, random_piece

import knight
from fuzz.answers import board_of
from fuzz.hostile import inspect_result, refusing_clearly
from fuzz.readers import damaged
from knight import Board, ImpossibleError, Piece, Puzzle


def _conditions(rng, graph, guide, closed):
    """Keywords, some of them true of the guide, and the test of a tour."""
    moves = [(first, second) for first in graph for second in graph[first]]
    likely = [*pairwise(guide)] or moves
    require = rng.sample(likely, min(len(likely), rng.choice([0, 0, 1, 3])))
    forbid = rng.sample(moves, min(len(moves), rng.choice([0, 0, 1, 2])))
    steps = rng.sample(range(len(graph)), min(len(graph), rng.choice([0, 0, 1, 3])))
    clues = {step + 1: guide[step] if guide else rng.choice([*graph]) for step in steps}

    def obeys(tour):
        made = {*map(frozenset, pairwise(tour + tour[:closed]))}
        return (
            made.issuperset(map(frozenset, require))
            and made.isdisjoint(map(frozenset, forbid))
            and all(tour[step - 1] == square for step, square in clues.items())
        )

    return {"require": require, "forbid": forbid, "clues": clues}, obeys


def puzzles(rng):
    piece, most = rng.choice([(random_piece(rng), 7), (Piece.leaper((1, 2)), 16)])
    free, question = small_question(rng.random(), most, piece)
    board, routes = board_of(rng, free), [*all_routes(free, **question)]
    with suppress(ImpossibleError):
        assert len(knight.longest_route(board, exact=True, **question)) == max(map(len, routes))
    tours = [route for route in routes if len(route) == board.size]
    guide = rng.choice(tours) if tours else ()
    conditions, obeys = _conditions(rng, neighbours_of(free, piece), guide, question["closed"])
    tours = {*filter(obeys, tours)}
    count = len(tours)
    if question["closed"] and not (
        question.keys() & {"start", "end", "prefix"} or conditions["clues"]
    ):
        count //= board.size * (1 + can_undo(piece, board))
    question |= conditions
    try:
        assert tuple(knight.solve_tour(board, seed=rng.choice([None, 1]), **question)) in tours
    except ImpossibleError:
        assert not tours
    listed = [*map(tuple, knight.iter_tours(board, **question))]
    assert len(listed) == len(tours.intersection(listed)) == count
    assert knight.count_tours(board, algorithm=rng.choice(["auto", "clues"]), **question) == count


def grades(rng):
    """Some steps of a tour as clues: the grade, and each hint, against every tour that fits."""
    piece, most = rng.choice([(random_piece(rng), 8), (Piece.leaper((0, 1), (1, 2)), 10)])
    free, question = small_question(rng.random(), most, piece)
    question = {"closed": question["closed"], "leaper": piece}
    board = Board.from_mask(free)
    tours = [route for route in all_routes(free, **question) if len(route) == board.size]
    if not tours:
        return
    written = dict(
        rng.sample([*enumerate(rng.choice(tours), 1)], rng.randint(1, board.size) // 2 + 1)
    )
    puzzle = Puzzle(board, written, **question)
    tours = [tour for tour in tours if written.items() <= {*enumerate(tour, 1)}]
    assert puzzle.difficulty == (Pencil(puzzle).grade(written) if len(tours) == 1 else None)
    while hint := puzzle.hint(written):
        left = [tour for tour in tours if tour[hint.step - 1] == hint.square]
        assert left == tours or (left and hint.rule == "expert")
        written[hint.step], tours = hint.square, left
    assert len(written) == board.size


def shards(rng):
    """A sweep in little memory, on a board that is often symmetric, against listing."""
    free = np.ones((rng.randint(3, 5), rng.randint(4, 6)), dtype=bool)
    for _ in range(rng.choice([0, 1, 1, 2])):
        row, col = map(rng.randrange, free.shape)
        free[row, col] = free[rng.choice([row, ~row]), rng.choice([col, ~col])] = False
    leaper = rng.choice(
        [(1, 2), (1, 2), (0, 1), Piece([(1, 2), (-1, -2), (0, 1), (0, -1), (1, 0), (-1, 0)])]
    )
    graph, closed = neighbours_of(free, leaper), rng.random() < 0.4
    question, _ = _conditions(rng, graph, (), closed)
    start, end = rng.sample([*graph, *[None] * len(graph)], 2)
    question |= {"clues": None, "start": start, "end": end, "closed": closed, "leaper": leaper}
    board, means = Board.from_mask(free), {"max_memory": 2 ** rng.randint(12, 18), "workers": 2}
    with suppress(knight.GaveUpError):
        swept = knight.count_tours(board, algorithm="sweep", max_nodes=10**5, **question, **means)
        assert swept == knight.count_tours(board, algorithm="edges", **question)


def nearest(rng):
    shape = tuple(rng.randint(1, rng.choice([4, 20, 60])) for _ in range(2))
    free = np.random.default_rng(rng.getrandbits(32)).random(shape) >= rng.choice([0, 0, 0.2])
    free[0, 0] = True
    leaper = rng.choice([(1, 2), (1, 2), (2, 3), random_piece(rng)])
    graph, board = neighbours_of(free, leaper), board_of(rng, free)
    starts, ends = (rng.choices([*graph], k=rng.randint(1, 9)) for _ in range(2))
    truth, layer = np.full(shape, -1), {*starts}
    for depth in range(free.size):
        for square in layer:
            truth[square] = depth
        layer = {later for square in layer for later in graph[square] if truth[later] < 0}
    farthest = rng.choice([0, 2, 10**9])
    found = knight.distance_map(board, starts, max_distance=farthest, leaper=leaper)
    assert (found == np.where(truth > farthest, -1, truth)).all()
    lengths = [truth[end] for end in ends if truth[end] >= 0]
    try:
        path = knight.shortest_path(board, starts, ends, leaper=leaper)
    except ImpossibleError:
        assert not lengths
    else:
        assert (path[0] in starts, path[-1] in ends, path.moves) == (True, True, min(lengths))
        assert all(second in graph[first] for first, second in pairwise(path))


def puzzle_files(rng):
    board = rng.choice([Board(5), Board(6, blocked=["c3", "c4"]), Board(3, 10), Board(12)])
    rules = {
        "closed": board.size % 2 == 0,
        "leaper": rng.choice([(1, 2), (1, 2), random_piece(rng)]),
    }
    squares = rng.sample([*board], rng.randint(1, 9))
    puzzle = Puzzle(board, dict(zip(rng.sample(range(1, 26), 9), squares, strict=False)), **rules)
    puzzle.save(file := io.BytesIO(), rng.choice(["txt", "json"]))
    assert Puzzle.parse(io.BytesIO(file.getvalue())) == puzzle
    with refusing_clearly():
        parsed = Puzzle.parse(io.BytesIO(damaged(rng, file.getvalue())))
        assert repr(parsed).isascii()
        inspect_result(parsed.solve(max_nodes=200))
