"""Pieces with any moves: one-way, lame, or of several kinds."""

import io
import json
import pickle
import random
import re
from collections import Counter
from functools import partial
from itertools import pairwise

import numpy as np
import pytest
from brute import all_routes, all_tours, neighbours_of, small_question
from pieces import KING, NEAR, can_undo, random_piece
from workloads import holed, outcome

import knight
from knight import HORSE, Board, Piece, count_tours, distance, distance_map, measure, solve_tour
from knight.render.svg import UNITS

RIGHTWARD = Piece([(-2, 1), (-1, 2), (1, 2), (2, 1)])


def tour_question(seed):
    piece = random_piece(random.Random(seed))
    mask, question = small_question(seed, 9, piece)
    return Board.from_mask(mask), mask, question


@pytest.mark.parametrize("first", range(0, 900, 300))
def test_tours_against_brute_force(first):
    solvable = 0
    for seed in range(first, first + 300):
        board, mask, question = tour_question(seed)
        tours = all_tours(mask, **question)
        total, solvable = len(tours), solvable + bool(tours)
        if question["closed"] and not question.keys() & {"start", "end", "prefix"}:
            total //= board.size * (1 + can_undo(question["leaper"], board))
        for algorithm in ("auto", "dfs", "plain-dfs"):
            for proofs in (True, False):
                search = {"algorithm": algorithm, "proofs": proofs, **question}
                listed, stats = measure(knight.iter_tours, board, **search)
                assert len({*listed}) == len(listed) == total, (seed, algorithm)
                assert {*map(tuple, listed)} <= {*tours}
                if algorithm != "auto":
                    twin, twin_stats = measure(knight.iter_tours, board, backend="python", **search)
                    assert (twin, twin_stats[2:4]) == (listed, stats[2:4]), (seed, algorithm)
        assert count_tours(board, **question) == total
        for algorithm in ("auto", "warnsdorff"):
            try:
                tour = solve_tour(board, algorithm=algorithm, **question)
            except knight.NoTourError:
                assert not tours, seed
            except knight.GaveUpError:
                assert algorithm == "warnsdorff"
            else:
                assert tuple(tour) in tours
                assert knight.check_tour(tour, closed=question["closed"])
    assert solvable > 50


@pytest.mark.parametrize("exact", [False, True])
def test_longest_routes_against_brute_force(exact):
    for seed in range(300):
        board, mask, question = tour_question(seed)
        routes = {*all_routes(mask, **question)}
        try:
            route = knight.longest_route(board, exact=exact, **question)
        except knight.ImpossibleError:
            assert not routes, seed
        else:
            assert tuple(route) in routes, seed
            assert len(route) == max(map(len, routes)) == route.bound, seed


def path_question(seed):
    rng = random.Random(seed)
    piece = rng.choice([random_piece(rng), random_piece(rng), Piece.leaper((1, 2)), Piece(NEAR)])
    shape = rng.randint(1, 11), rng.randint(1, 11)
    mask = np.random.default_rng(seed).random(shape) > rng.choice([0, 0.1, 0.3])
    mask[0, 0] = True
    graph = neighbours_of(mask, piece)
    edges = [(a[0] * shape[1] + a[1], b[0] * shape[1] + b[1]) for a in graph for b in graph[a]]
    matrix = np.zeros((mask.size, mask.size))
    for edge in edges:
        matrix[edge] = 1
    return rng, Board.from_mask(mask), piece, graph, edges, matrix


@pytest.mark.parametrize("backend", ["cython", "python"])
def test_paths_against_scipy(backend):
    csgraph = pytest.importorskip("scipy.sparse.csgraph")
    for seed in range(150):
        rng, board, piece, graph, edges, matrix = path_question(seed)
        assert board.edges(piece).tolist() == [*map(list, edges)]
        assert all(sorted(board.neighbors(at, leaper=piece)) == graph[at] for at in graph)
        table = csgraph.shortest_path(matrix, unweighted=True).reshape(board.shape * 2)
        table[:, :, ~board.mask] = np.inf
        starts, ends = (rng.choices([*graph], k=rng.choice([1, 1, 3])) for _ in "se")
        farthest = rng.choice([None, 0, 1, 3])
        nearest = np.min([table[start] for start in starts], axis=0)
        wanted = np.where(nearest <= (999 if farthest is None else farthest), nearest, -1)
        fewest = min(nearest[end] for end in ends)
        pairs = knight.distances(board, starts[:1], [*graph], leaper=piece, backend=backend)
        assert pairs.tolist() == [np.nan_to_num(table[starts[0]][at], posinf=-1) for at in graph]
        pairs = knight.distances(board, [*graph], ends[:1], leaper=piece, backend=backend)
        assert pairs.tolist() == [np.nan_to_num(table[at][ends[0]], posinf=-1) for at in graph]
        for algorithm in ("auto", "bfs"):
            how = {"leaper": piece, "algorithm": algorithm, "backend": backend}
            assert (distance_map(board, starts, max_distance=farthest, **how) == wanted).all(), seed
            if fewest == np.inf:
                with pytest.raises(knight.NoPathError):
                    distance(board, starts, ends, **how)
                continue
            route = knight.shortest_path(board, starts, ends, **how)
            assert (route[0] in starts, route[-1] in ends) == (True, True)
            assert all(second in graph[first] for first, second in pairwise(route))
            assert route.moves == distance(board, starts, ends, **how) == fewest
            first, last = (row * board.cols + col for row, col in (route[0], route[-1]))
            ways = np.linalg.matrix_power(matrix, route.moves)[first, last]
            assert knight.count_shortest_paths(board, route[0], route[-1], **how) == ways
            if ways < 200:
                every = {*knight.all_shortest_paths(board, route[0], route[-1], **how)}
                assert len(every) == ways
                assert all(knight.check_tour(each, shortest=True) for each in [*every][:3])


def test_the_breadth_first_twins_agree_node_for_node():
    for seed in range(150):
        rng, board, piece, graph, *_ = path_question(seed)
        starts, ends = (rng.choices([*graph], k=2) for _ in "se")
        for function, *rest in (knight.shortest_path, ends), (distance_map,):
            call = partial(function, board, starts, *rest, leaper=piece, algorithm="bfs")
            cython, python = (measure(outcome, call, backend=on) for on in ("cython", "python"))
            assert (cython[0], cython[1].nodes) == (python[0], python[1].nodes)


def test_a_horse_is_blocked_one_way():
    board = Board(4, 5, blocked=[(0, 1)])
    assert distance(board, (0, 0), (1, 2), leaper=HORSE) == 3
    assert distance(board, (1, 2), (0, 0), leaper=HORSE) == distance(board, (0, 0), (1, 2)) == 1
    (fault,) = knight.check_tour([(0, 0), (1, 2)], board, leaper=HORSE, partial=True).problems
    assert "a4 to c3, is blocked by b4" in fault.message
    assert fault.squares == ((0, 0), (1, 2))  # which a picture joins
    with pytest.raises(ValueError, match="is not a horse's move"):
        knight.Route(board, [(0, 0), (1, 2)], leaper=HORSE)


@pytest.mark.parametrize(("side", "cycles"), [(2, 3), (3, 16), (4, 2830), (5, 2_462_064)])
def test_closed_kings_tours(side, cycles):  # OEIS A140519
    assert count_tours(side, closed=True, leaper=KING) == cycles


def test_a_king_can_close_a_tour_of_three_squares():
    assert solve_tour(Board(2, blocked=["a1"]), closed=True, leaper=KING).closed


@pytest.mark.parametrize(
    ("side", "piece", "closed"),
    [(10, Piece.leaper((0, 3), (2, 2)), False), (8, Piece.leaper((0, 5), (3, 4)), True)],
)
def test_compound_leapers_tour_from_every_square(side, piece, closed):
    graph = neighbours_of(np.ones((side, side)), piece)
    for start in graph:
        tour = [*solve_tour(side, start, leaper=piece, closed=closed, max_nodes=10**6)]
        assert (tour[0], sorted(tour)) == (start, [*graph])
        assert all(second in graph[first] for first, second in pairwise(tour + tour[:closed]))


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ({"board": (5, 9), "leaper": RIGHTWARD}, "no move leads into a5 and a4, so each"),
        ({"board": (1, 4), "leaper": Piece([(0, 1), (0, 2)]), "start": "b1"}, "that is b1"),
        ({"board": (1, 4), "leaper": Piece([(0, 1), (0, 2)]), "closed": True}, "has no such"),
    ],
)
def test_one_way_reasons(question, words):
    with pytest.raises(knight.NoTourError, match=words) as caught:
        solve_tour(**question)
    assert caught.value.reason == "one-way"


def test_an_end_with_no_way_in_is_named():
    with pytest.raises(knight.NoPathError, match="a9 is walled in: every piece's move to it"):
        distance(9, "a1", "a9", leaper=RIGHTWARD)


def test_a_piece_with_one_leapers_moves_is_that_leaper():
    camel = Piece(random.Random(0).sample(Piece.leaper((3, 1)).moves, 8))
    assert knight.shortest_path(None, (0, 0), (9, 7), leaper=camel).leaper == (1, 3)
    assert solve_tour(8, leaper=Piece.leaper((1, 2))) == solve_tour(8)
    assert solve_tour(4, leaper=Piece.leaper((0, 1), lame=True)).leaper == (0, 1)


def test_auto_uses_what_the_piece_has_the_facts_for():
    assert solve_tour(100, leaper=HORSE).stats.algorithm == "blocks"
    assert solve_tour(8, leaper=HORSE).leaper == HORSE
    assert measure(distance, None, (0, 0), (99, 0), leaper=HORSE)[1].algorithm == "formula"
    assert count_tours(6, closed=True, leaper=HORSE) == 9862
    lopsided = Piece([(1, 2), (-1, -2), (0, 1), (0, -1), (1, 0), (-1, 0)])
    assert solve_tour(30, leaper=lopsided).stats.algorithm == "cover"


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: count_tours(5, leaper=RIGHTWARD, algorithm="sweep"), ValueError, "undo every"),
        (lambda: distance(5, "a1", "b2", leaper=KING, algorithm="astar"), ValueError, "ordinary"),
        (lambda: distance(None, (0, 0), (1, 1), leaper=KING), ValueError, "a board with edges"),
        (lambda: distance(10**9, "a1", "b2", leaper=KING), knight.TooLargeError, "'bfs' on"),
        (lambda: Piece([]), ValueError, "needs a move"),
        (lambda: Piece([(0, 0), (1, 2)]), ValueError, "is none"),
        (lambda: Piece((1, 2)), TypeError, "each move must be a"),
        (lambda: Piece([(0, n) for n in range(1, 34)]), knight.TooLargeError, "at most 32"),
        (lambda: Piece([(0, 1)], lame="yes"), TypeError, "True or False"),
        (lambda: solve_tour((1, 3), leaper=Piece([(0, 1)])).reversed(), ValueError, "be reversed"),
    ],
)
def test_refusals(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_thirty_two_one_way_moves():
    piece = Piece([(down, right) for down in range(1, 5) for right in range(-4, 4)])
    assert distance(20, (0, 0), (19, 19), leaper=piece) == 7
    assert count_tours((5, 1), leaper=piece, algorithm="dfs", proofs=False) == 1


@pytest.mark.parametrize("piece", [HORSE, KING, RIGHTWARD, Piece([(3, 1), (0, 1)], lame=True)])
def test_a_piece_is_a_value(piece):
    assert pickle.loads(pickle.dumps(piece)) == piece == eval(repr(piece))
    assert {piece} == {Piece(piece.moves[::-1], lame=piece.lame)}
    with pytest.raises(AttributeError):
        piece.lame = False


def routes():
    board = Board(6, blocked=["a1", "f1"])
    return [
        solve_tour(board, leaper=HORSE),
        solve_tour(5, leaper=HORSE),
        solve_tour((3, 2), leaper=KING, closed=True),
        knight.shortest_path((5, 9), "a1", "i5", leaper=RIGHTWARD),
        knight.shortest_path(None, (0, 0), (-5, 7), leaper=HORSE),
    ]


def lines_in(svg):
    """Each straight line of a picture, as the rows and the columns that it spans."""
    for path in re.findall(r'<path d="(.*?)" fill="none"', svg):
        _, *lines = np.array(re.findall(r"-?[\d.]+", path), float).reshape(-1, 2)
        yield from ((down / UNITS, across / UNITS) for across, down in lines)


@pytest.mark.parametrize("route", routes(), ids=repr)
def test_routes_keep_their_piece(route):
    assert pickle.loads(pickle.dumps(route)) == knight.load(io.StringIO(str(route))) == route
    moves = Counter(map(tuple, np.diff(list(route), axis=0)))
    assert moves <= Counter(lines_in(route.picture().svg()))
    for format in ("txt", "csv", "json", "npy"):
        for layout in (None, "list"):
            route.save(file := io.BytesIO(), format, layout=layout)
            assert knight.load(io.BytesIO(file.getvalue())) == route
            if format == "json":
                assert json.loads(file.getvalue())["version"] == 2
            elif format != "npy":
                assert b"leaper: (0, 0)" in file.getvalue()  # which release 1.0.0 refuses


@pytest.mark.parametrize("closed", [False, True])
def test_a_horse_tours_a_large_board_with_holes(closed):
    board = holed(120)
    prefix = [(4, 6), (3, 4), (5, 3)]
    tour = solve_tour(board, prefix=prefix, closed=closed, leaper=HORSE)
    graph, squares = neighbours_of(board.mask, HORSE), [*tour]
    assert (squares[:3], sorted(squares), tour.stats.algorithm) == (prefix, [*graph], "cover")
    assert all(second in graph[first] for first, second in pairwise(squares + squares[:closed]))


def test_what_stops_the_knight_stops_the_horse():
    with pytest.raises(knight.NoTourError, match="could be made both ways") as caught:
        solve_tour(Board(4, 60, blocked=[(1, 30), (0, 30)]), closed=True, leaper=HORSE)
    assert caught.value.squares


def test_the_longest_route_of_a_piece_that_cannot_turn_back():
    route = knight.longest_route(60, leaper=RIGHTWARD)
    assert (len(route), route.proved) == (60, True)
    with pytest.raises(knight.ImpossibleError, match="no closed route"):
        knight.longest_route(60, leaper=RIGHTWARD, closed=True, max_nodes=1000)
