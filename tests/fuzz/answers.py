"""Sound questions, whose answers are judged by brute force, by SciPy, or by construction."""

from contextlib import nullcontext, suppress
from itertools import islice

import numpy as np
from brute import all_tours, neighbours_of, small_question
from judge import assert_route, assert_tour, is_move, moves_of
from path_judge import LEAPERS, assert_path, searches, true_count, true_distances
from pieces import can_undo, random_piece

import knight
from knight import Board, GaveUpError, NoPathError, NoTourError, TooLargeError

_WALKS = [
    {"algorithm": algorithm, "backend": backend}
    for algorithm in ("dfs", "plain-dfs")
    for backend in ("cython", "python")
]


def board_of(rng, free):
    """A board keeps either a mask or a list of holes, and the two take different paths."""
    if rng.random() < 0.5:
        return Board.from_mask(free)
    return Board(*free.shape, blocked=np.argwhere(~free).tolist())


def _method(rng, *others):
    method = dict(rng.choice([{}, *_WALKS, *({"algorithm": name} for name in others)]))
    if method.get("algorithm") not in ("plain-dfs", "sweep") and rng.random() < 0.3:
        method["seed"] = rng.randint(-(2**70), 2**70)
    if rng.random() < 0.2:
        method["max_nodes"] = rng.randrange(60)
    return method


def _allowing_limit(method):
    may_give_up = "max_nodes" in method or method.get("algorithm") == "warnsdorff"
    return suppress(GaveUpError) if may_give_up else nullcontext()


def _solve(board, **keywords):
    try:
        return knight.solve_tour(board, **keywords)
    except NoTourError:
        return None


def small_tours(rng):
    """Every call about tours, against a brute-force list."""
    free, question = small_question(rng.random(), most=16)
    board, tours = board_of(rng, free), set(all_tours(free, **question))
    cycles = question["closed"] and not question.keys() & {"start", "end", "prefix"}
    count = len(tours) // (2 * board.size) if cycles else len(tours)
    with _allowing_limit(method := _method(rng, "cover", "warnsdorff")):
        tour = _solve(board, **question, **method)
        assert not tours if tour is None else tuple(tour) in tours
    with _allowing_limit(method := _method(rng, "edges")):
        listed = [tuple(tour) for tour in knight.iter_tours(board, **question, **method)]
        assert len(listed) == len(tours.intersection(listed)) == count
    with _allowing_limit(method := _method(rng, "edges", "sweep")):
        limit = rng.choice([None, None, 0, 1, 2, 7])
        counted = knight.count_tours(board, **question, **method, limit=limit)
        assert counted == (count if limit is None else min(count, limit))
    path = []
    for step in knight.trace(board, **question):
        path[step.depth - (step.kind == "place") :] = [step.square] * (step.kind == "place")
    assert tuple(path) in tours if tours else not path


def samples(rng):
    """Whichever method draws them, the rows of a sample are tours of the question."""
    shape = rng.choice([(rng.randint(1, 5), rng.randint(1, 7)), (9, rng.randint(9, 12))])
    free = np.ones(shape, dtype=bool)
    leaper = rng.choice([(1, 2), (0, 1), knight.Piece.leaper((0, 1), (1, 1))])
    for _ in range(rng.choice([0, 0, 1, 2]) if free.size > 2 else 0):
        free[tuple(map(rng.randrange, shape))] = False
    start, end = rng.sample([*neighbours_of(free, leaper), *[None] * free.size], 2)
    question = {"start": start, "end": end, "closed": rng.random() < 0.4, "leaper": leaper}
    with suppress(GaveUpError, NoTourError, TooLargeError):
        limits = {"count": 2, "seed": rng.getrandbits(70), "max_nodes": 300_000}
        for tour in knight.sample_tours(board_of(rng, free), **question, **limits).tolist():
            assert_tour([divmod(index, shape[1]) for index in tour], free, **question)


def _planted(rng):
    """(free, leaper, walk): a board made of the squares of a walk, so it has that tour."""
    leaper = rng.choice([(1, 2)] * 5 + [(0, 1), (1, 3), (2, 3), (1, 4)])
    if rng.random() < 0.3:
        leaper = knight.Piece(random_piece(rng).moves)  # not lame, as new holes would block it
    reach = np.abs([*moves_of(leaper)]).max()
    free = np.zeros((rng.randint(3, 14) + reach, rng.randint(3, 30) + reach), dtype=bool)
    graph = neighbours_of(~free, leaper)
    walk = {rng.choice(list(graph)): None}
    whim = rng.choice([0.5, 1.5, 3])
    while onward := [square for square in graph[next(reversed(walk))] if square not in walk]:
        exits = [sum(far not in walk for far in graph[near]) or 9 for near in onward]
        walk[min(zip((n + whim * rng.random() for n in exits), onward, strict=True))[1]] = None
    walk = list(walk)
    if rng.random() < 0.3:
        closing = [at for at, square in enumerate(walk) if is_move(square, walk[0], leaper)]
        walk = walk[: max(closing, default=0) + 1]
    free[tuple(np.transpose(walk))] = True
    return free, leaper, walk


def tours(rng):
    """Irregular boards too large for brute force. "No tour" is wrong where one was planted."""
    free, leaper, walk = _planted(rng)
    question = {"leaper": leaper, "prefix": walk[: rng.choice([0, 1, 1, 2, len(walk) // 2])]}
    question["closed"] = len(walk) > 3 and is_move(walk[-1], walk[0], leaper)
    question["end"] = rng.choice([None, walk[-1]])
    if spoilt := len(walk) > 12 and rng.random() < 0.4:
        at = rng.randrange(len(walk) // 2, len(walk) - 3)
        free[walk[at]] = free[walk[at + 1]] = False
    board, verdicts = board_of(rng, free), set() if spoilt else {True}
    for method in ({}, {"algorithm": "cover", "seed": rng.randrange(99)}, {"algorithm": "dfs"}):
        with suppress(GaveUpError):
            tour = _solve(board, **question, **method, max_nodes=20_000)
            verdicts.add(tour is not None)
            if tour is not None:
                assert_tour(tour, free, **question)
    with suppress(GaveUpError):
        listed = list(islice(knight.iter_tours(board, **question, max_nodes=20_000), 5))
        verdicts.add(bool(listed))
        for tour in listed:
            assert_tour(tour, free, **question)
        for algorithm in ("auto", "sweep") if can_undo(leaper, board) else ("auto",):
            with suppress(TooLargeError):
                limits = {"algorithm": algorithm, "limit": 5, "max_nodes": 100_000}
                assert knight.count_tours(board, **question, **limits) == len(set(listed))
    assert len(verdicts) <= 1, "one method found a tour where another proved that there is none"


def routes(rng):
    """Boards too large for brute force. No bound may be less than the walk that was planted."""
    free, leaper, walk = _planted(rng)
    free |= np.random.default_rng(rng.getrandbits(32)).random(free.shape) < rng.choice([0.1, 0.3])
    closed = len(walk) > 3 and is_move(walk[-1], walk[0], leaper)
    prefix = walk[: rng.choice([0, 0, 1, 2, len(walk) // 2])]
    end, seed = rng.choice([None, *walk[1:][-1:]]), rng.choice([None, rng.randrange(99)])
    question = {"leaper": leaper, "closed": closed, "prefix": prefix, "end": end}
    with suppress(GaveUpError):
        route = knight.longest_route(board_of(rng, free), **question, seed=seed, max_nodes=1000)
        visited = np.zeros_like(free)
        visited[tuple(np.transpose([*route]))] = True
        assert_tour(route, free & visited, **question)
        assert route.bound >= max(len(route), len(walk))


def rectangles(rng):
    """The construction, against the search."""
    shape = rng.choice([3, 4, 5, rng.randint(1, 40)]), rng.randint(1, rng.choice([12, 40, 150]))
    shape = shape[:: rng.choice([1, -1])]
    start, end = (rng.choice([None, tuple(map(rng.randrange, shape))]) for _ in range(2))
    question = {"start": start, "end": None if end == start else end, "closed": rng.random() < 0.2}
    found = [_solve(shape, algorithm=name, **question) for name in ("blocks", "auto")]
    if found != [None, None]:
        for tour in found:
            assert_tour(tour, shape, **question)


def paths(rng):
    """Every call about paths, against SciPy. The sides straddle those of the kernels' tiles."""
    shape = tuple(rng.randint(1, rng.choice([4, 9, 20, 70])) for _ in range(2))
    holes = rng.choice([0, 0, 0.02, 0.2, 0.5])
    free = np.random.default_rng(rng.getrandbits(32)).random(shape) >= holes
    start, end = (tuple(map(rng.randrange, shape)) for _ in range(2))
    free[start] = free[end] = True
    board, leaper = board_of(rng, free), rng.choice(LEAPERS)
    truth = true_distances(free, leaper, start)
    moves, method = truth[end], rng.choice(searches(leaper))
    try:
        path = knight.shortest_path(board, start, end, **method)
    except NoPathError:
        assert moves == -1
    else:
        assert_path(path, free, start, end, moves, leaper)
        assert knight.distance(board, end, start, **method) == moves
    count = true_count(free, start, end, leaper)
    assert knight.count_shortest_paths(board, start, end, **method) == count
    listed = list(islice(knight.all_shortest_paths(board, start, end, **method), 5))
    assert len(set(listed)) == min(count, 5)
    for path in listed:
        assert_path(path, free, start, end, moves, leaper)
    ends = np.argwhere(free)[:: rng.choice([1, -1]) * (1 + free.sum() // 9)]
    assert (knight.distances(board, start, ends, **method) == truth[tuple(ends.T)]).all()
    method = rng.choice(searches(leaper, but=["astar"]))
    assert (knight.distance_map(board, start, **method) == truth).all()


def far_paths(rng):
    """A trip moved to the edge of what machine integers hold must keep its length."""
    reach = rng.choice([2**15, 2**30, 2**31, 2**32, 2**59, 2**60, 2**61, 2**62, 2**63, 2**64])
    scale = rng.choice([1, 1, 1, 2**14, 2**29, 2**30, 2**31, 2**58, 2**62])
    leaper = rng.choice([(1, 2), (1, 2), (0, 1), (2, 3), (1, 3)])
    squares = rng.sample([(row, col) for row in range(20, 28) for col in range(20, 28)], 12)
    free = np.ones((48, 48), dtype=bool)
    bounded = rng.random() < 0.7
    holes = squares[2 : rng.choice([2, 12])] if bounded else []
    for hole in holes:
        free[hole] = False
    moves = true_distances(free, leaper, squares[0])[squares[1]]
    corner = [rng.choice([0, reach - rng.randrange(50)]) for _ in range(2)]
    corner = corner if bounded else [rng.choice([1, -1]) * at for at in corner]

    def moved(square):
        return tuple(at + scale * along for at, along in zip(corner, square, strict=True))

    board = Board(*moved((48, 48)), blocked=map(moved, holes)) if bounded else None
    start, end = map(moved, squares[:2])
    method = {"leaper": tuple(scale * leg for leg in leaper), "max_nodes": 10**6}
    with suppress(TooLargeError):
        assert knight.distances(board, [start, end], [end, start], **method).tolist() == [moves] * 2
        count = true_count(free, *squares[:2], leaper)
        assert knight.count_shortest_paths(board, start, end, **method) == count
        if moves >= 0:
            path = knight.shortest_path(board, start, end, **method)
            assert (path[0], path[-1], path.moves) == (start, end, moves)
            back = [((row - corner[0]) // scale, (col - corner[1]) // scale) for row, col in path]
            assert_route(back, leaper)
            assert knight.check_tour(path, partial=True)
