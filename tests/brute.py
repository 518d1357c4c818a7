"""Seeded questions about tours, and a brute-force oracle that shares no code with the package."""

import random

import numpy as np
from judge import is_move

LEAPERS = [(1, 2)] * 6 + [(0, 1), (1, 1), (1, 3), (0, 2), (2, 3)]


def neighbours_of(mask, leaper=(1, 2)):
    short, long = leaper
    legs = (short, long), (long, short)
    moves = {(i * down, j * right) for down, right in legs for i in (1, -1) for j in (1, -1)}
    free = set(map(tuple, np.argwhere(mask).tolist()))
    return {
        (row, col): sorted(free & {(row + down, col + right) for down, right in moves})
        for row, col in sorted(free)
    }


def small_question(seed, most=18):
    """(mask, keywords). The board is grown along a random walk, so that tours are common."""
    rng = random.Random(seed)
    leaper = rng.choice(LEAPERS)
    mask = np.zeros((rng.randint(2, 4) + leaper[1] - 1, rng.randint(3, 5) + leaper[1] - 1), bool)
    graph = neighbours_of(~mask, leaper)
    walk = [rng.choice(list(graph))]
    for _ in range(rng.randint(most // 3, most) - 1):
        if onward := [square for square in graph[walk[-1]] if square not in walk]:
            walk.append(rng.choice(onward))
    for square in walk + rng.sample(list(graph), rng.choice([0, 0, 1, 2])):
        mask[square] = True
    graph = neighbours_of(mask, leaper)
    keywords = {"leaper": leaper, "closed": rng.random() < 0.3}
    start = rng.choice([None, walk[0], rng.choice(list(graph))])
    end = rng.choice([None, None, walk[-1], rng.choice(list(graph))])
    if start is not None:
        prefix = [start]
        for _ in range(rng.choice([0, 0, 1, 2, 5, 30])):
            if onward := [square for square in graph[prefix[-1]] if square not in prefix]:
                prefix.append(rng.choice(onward))
        keywords |= {"prefix": prefix} if len(prefix) > 1 else {"start": start}
    if end is not None and end != start:
        keywords["end"] = end
    return mask, keywords


def all_routes(mask, leaper=(1, 2), closed=False, start=None, end=None, prefix=()):
    """Every route, as a directed sequence, by brute force."""
    graph = neighbours_of(mask, leaper)

    def extend(path):
        for square in graph[path[-1]]:
            if square not in path:
                yield from extend((*path, square))
        if end in (None, path[-1]) and (
            not closed or (len(path) >= 4 and is_move(path[0], path[-1], leaper))
        ):
            yield path

    openings = [tuple(prefix)] if prefix else [(first,) for first in ([start] if start else graph)]
    return (route for opening in openings for route in extend(opening))


def all_tours(mask, **question):
    size = np.sum(mask)
    return [route for route in all_routes(mask, **question) if len(route) == size]


def mask_of(rows):
    return np.array([[cell == "." for cell in row] for row in rows])
