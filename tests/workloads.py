"""Calls that between them run every phase of every algorithm, at any size.

`side` sets the size of those on the compiled backend. The Python ones get a board of about a sixth
the side. Each call takes `timeout`, `max_nodes` and `progress`.
"""

from collections import deque
from functools import partial
from itertools import islice

import numpy as np

import knight
from knight import Board


def holed(side):
    """An even board with pairs of holes, one of each colour, well apart. It has a closed tour."""
    free = np.ones((side, side), dtype=bool)
    free[5:-5:9, 5:-6:8] = free[5:-5:9, 6:-5:8] = False
    return Board.from_mask(free)


def walled(side, gap):
    """Two halves, with a wall between them that has `gap` free columns at its far end."""
    free = np.ones((side, side), dtype=bool)
    free[side // 2 - 1 : side // 2 + 1, : side - gap] = False
    return Board.from_mask(free)


def pinched(side):
    """It passes the quick proofs, but (0, 0) and (3, 3) force a cycle of four squares."""
    free = np.ones((side, side), dtype=bool)
    free[[1, 2, 4, 5, 5, 4], [4, 5, 5, 4, 2, 1]] = False  # (3, 3) keeps the neighbours of (0, 0)
    free[[-5, -5, -5, -7, -7, -7], [-5, -7, -9, -5, -7, -9]] = False  # as many of the other colour
    return Board.from_mask(free)


def first(count, function, *args, **keywords):
    """The last of an iterator's first few items."""
    return list(deque(islice(function(*args, **keywords), count), maxlen=1))


def finite(side):
    """Calls that end by themselves, in time roughly proportional to side * side."""
    side += side % 2
    small = max(side // 12 * 2, min(side, 50))
    return (
        _tours(side, small) | _listings(side, small) | _paths(side, small) | _batches(side, small)
    )


def _tours(side, small):
    solve, python = knight.solve_tour, {"backend": "python"}
    return {
        "tour: dfs": partial(solve, side, algorithm="dfs"),
        "tour: dfs in Python": partial(solve, small, algorithm="dfs", **python),
        "tour: warnsdorff": partial(solve, small, algorithm="warnsdorff"),
        "tour: plain-dfs": partial(solve, (1, side**2), leaper=(0, 1), algorithm="plain-dfs"),
        "tour: blocks": partial(solve, 5 * side, (7, 9), closed=True),
        "tour: blocks, a strip": partial(solve, (3, 8 * side**2)),
        "tour: cover": partial(solve, holed(side), closed=True),
        "tour: cover, seeded": partial(solve, side, end=(3, 3), closed=True, seed=1),
        "tour: cover, a prefix": partial(solve, holed(side), prefix=[(0, 0), (1, 2), (2, 4)]),
        "tour: cover, a leaper": partial(solve, side, leaper=(2, 3)),
        "tour: cover, split": partial(solve, holed(side), leaper=knight.HORSE),
        "tour: cover, required moves": partial(
            solve, side, require=[((0, 2), (1, 4))], forbid=[((2, 2), (3, 4))]
        ),
        "tour: symmetric": partial(solve, side, closed=True, symmetry="half-turn", seed=1),
        "tour: a king": partial(solve, side, leaper=knight.Piece.leaper((0, 1), (1, 1))),
        "tour: a one-way piece": partial(solve, (1, side**2), leaper=knight.Piece([(0, -1)])),
        "longest: a king": partial(
            knight.longest_route,
            walled(small, 0),
            (0, 0),
            exact=True,  # Otherwise a limit is no error: the best route so far comes back.
            leaper=knight.Piece.leaper((0, 1), (1, 1)),
        ),
        "longest": partial(knight.longest_route, pinched(side), closed=True, exact=True),
        "best tour": partial(
            _length_of_best, holed(small), minimize="turns", max_nodes=40 * small**2
        ),
        "no tour: pieces": partial(solve, walled(side, 0)),
        "no tour: pieces in Python": partial(solve, walled(small, 0), **python),
        "no tour: a witness": partial(solve, pinched(side), closed=True),
    }


def _length_of_best(board, **keywords):
    """A limit changes which tour comes back, so only its length can be compared."""
    return len(knight.best_tour(board, **keywords))


def _listings(side, small):
    count = knight.count_tours
    return {
        "list: edges": partial(first, 4, knight.iter_tours, side, closed=True),
        "list: symmetric": partial(first, 4, knight.iter_tours, side + 1, symmetry="half-turn"),
        "list: dfs": partial(first, 2, knight.iter_tours, side, algorithm="dfs"),
        "list: trace": partial(first, small**2, knight.trace, small),
        "count: a few": partial(count, holed(side), limit=100),
        "count: sweep": partial(count, (3, side), closed=True, algorithm="sweep"),
        "sample: sweep": partial(knight.sample_tours, (3, side), closed=True, count=side, seed=1),
        "count: auto": partial(count, (3, side // 2)),
    }


def _paths(side, small):
    path, calls = knight.shortest_path, {}
    for name, length, backend in (("", side, "cython"), (" in Python", small, "python")):
        round_the_wall = walled(length, 4), (0, 0), (length - 1, 0)
        across = (0, 0), (length - 1, length // 3)
        named = {
            "path: bfs": partial(path, *round_the_wall, algorithm="bfs"),
            "path: astar": partial(path, *round_the_wall, algorithm="astar"),
            "path: auto": partial(path, *round_the_wall),
            "path: bfs, a strip": partial(
                path, (3, length**2 // 3), (0, 0), (0, length**2 // 3 - 1), algorithm="bfs"
            ),
            "path: formula": partial(path, None, (0, 0), (4 * side**2 + 10**5, 1)),
            "path: bridge": partial(
                path, Board(10**9, blocked=[(1, 2)]), (0, 0), (4 * length**2, 4 * length**2)
            ),
            "no path": partial(path, walled(2 * length, 0), (0, 0), (2 * length - 1, 0)),
            "paths: list": partial(first, 200, knight.all_shortest_paths, holed(length), *across),
            "paths: count": partial(knight.count_shortest_paths, holed(length), *across),
        }
        calls |= {key + name: partial(call, backend=backend) for key, call in named.items()}
    calls["paths: count by formula"] = partial(
        knight.count_shortest_paths, None, (0, 0), (500 * side, 300 * side)
    )
    return calls


def _batches(side, small):
    calls = {}
    for name, length, backend in (("", side, "cython"), (" in Python", small, "python")):
        starts, ends = np.random.default_rng(0).integers(0, 5, (2, length**2, 2))
        named = {
            "map: bfs": partial(knight.distance_map, holed(length), (0, 0), algorithm="bfs"),
            "map: auto": partial(knight.distance_map, holed(2 * length), (0, 0)),
            "map: auto, a strip": partial(
                knight.distance_map, Board(3, length**2, blocked=[(1, 1)]), (0, 0)
            ),
            "map: a horse": partial(
                knight.distance_map, holed(length), (0, 0), leaper=knight.HORSE
            ),
            "map: several starts": partial(knight.distance_map, 2 * length, [(0, 0), (9, length)]),
            "map: formula": partial(knight.distance_map, 2 * length, (0, 0)),
            "pairs: formula": partial(knight.distances, length, starts, ends),
            "pairs: search": partial(knight.distances, holed(24), starts, ends),
        }
        calls |= {key + name: partial(call, backend=backend) for key, call in named.items()}
    return calls


def endless():
    """Calls that would run for hours at the least, in little memory at first."""
    count, calls = knight.count_tours, {}
    for backend in ("cython", "python"):
        calls |= {
            f"{algorithm}, {side}x{side}, {backend}": partial(
                count, side, algorithm=algorithm, backend=backend
            )
            for algorithm in ("plain-dfs", "dfs")
            for side in (8, 20)
        }
    return calls | {
        "one tour": partial(knight.solve_tour, 20, algorithm="plain-dfs"),
        "edges": partial(count, 8, algorithm="edges"),
        "symmetric": partial(count, 12, closed=True, symmetry="half-turn", limit=10**15),
        "sweep": partial(count, 8, algorithm="sweep"),
        "clues": partial(count, 8, clues={30: "e4"}),
        "auto": partial(count, (7, 40)),
        "flips": partial(knight.sample_tours, 100, count=2000),
        "iter_tours": partial(first, None, knight.iter_tours, 8),
        "trace": partial(first, None, knight.trace, 20, algorithm="plain-dfs"),
        "all paths": partial(first, None, knight.all_shortest_paths, 200, (0, 0), (199, 0)),
    }


def outcome(call, **limits):
    """The answer or the proof, in a form that `==` compares."""
    try:
        answer = call(**limits)
    except knight.ImpossibleError as proof:
        return type(proof)
    return answer.tobytes() if isinstance(answer, np.ndarray) else answer
