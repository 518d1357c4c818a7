"""Seeded questions about tours, and a brute-force oracle that shares no code with the package."""

import random

import numpy as np
from judge import moves_of

LEAPERS = [(1, 2)] * 6 + [(0, 1), (1, 1), (1, 3), (0, 2), (2, 3)]


def neighbours_of(mask, leaper=(1, 2)):
    """`leaper` is two legs, or anything with `moves` and `lame`."""
    free = set(map(tuple, np.argwhere(mask).tolist()))

    def can_begin(row, col, down, right):
        step = np.sign(down) * (abs(down) >= abs(right)), np.sign(right) * (abs(right) >= abs(down))
        return (row + step[0], col + step[1]) in free

    moves, lame = sorted(moves_of(leaper)), getattr(leaper, "lame", False)
    return {
        (row, col): [
            (row + down, col + right)
            for down, right in moves
            if (row + down, col + right) in free and (not lame or can_begin(row, col, down, right))
        ]
        for row, col in sorted(free)
    }


def small_question(seed, most=18, piece=None):
    """(mask, keywords). The board is grown along a random walk, so that tours are common."""
    rng = random.Random(seed)
    leaper = piece or rng.choice(LEAPERS)
    reach = np.abs([*moves_of(leaper)]).max()
    mask = np.zeros((rng.randint(2, 4) + reach - 1, rng.randint(3, 5) + reach - 1), bool)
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
            not closed or (len(path) > 2 and path[0] in graph[path[-1]])
        ):
            yield path

    openings = [tuple(prefix)] if prefix else [(first,) for first in ([start] if start else graph)]
    return (route for opening in openings for route in extend(opening))


def all_tours(mask, **question):
    size = np.sum(mask)
    return [route for route in all_routes(mask, **question) if len(route) == size]


def mask_of(rows):
    return np.array([[cell == "." for cell in row] for row in rows])
