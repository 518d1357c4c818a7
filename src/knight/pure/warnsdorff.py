"""Warnsdorff's rule (1823): always move to the square with the fewest exits, and never look back.

It takes linear time and usually succeeds. When it fails, that proves nothing.
"""

from collections.abc import Iterator

from knight.pure.tie_breaks import Rank
from knight.pure.walk import Event, Walk

NOWHERE = -1
MANY_EXITS = 99  # more than any square has


def warnsdorff(walk: Walk, rank: Rank) -> Iterator[Event]:
    """Yield one tour. At a dead end, stop and leave the unfinished route in `walk.path`."""
    neighbours, size, finishes, path = walk.neighbours, walk.size, walk.finishes, walk.path
    opening, meter, tracing = walk.opening, walk.meter, walk.tracing
    visited = [False] * len(neighbours)
    exits = list(map(len, neighbours))
    for square in finishes:
        exits[square] += 1  # stopping there is a way out too
    finishes_left = len(finishes)
    nodes = checkpoint = meter.nodes
    # When a square is placed, each neighbour loses one exit: the move back. With one-way moves
    # there may be no move back, so the exits are lowered separately.
    lost = int(not walk.one_way)

    square = opening[0]
    while square != NOWHERE:
        if nodes == checkpoint:
            checkpoint = meter.checkpoint(nodes)
        meter.nodes = nodes = nodes + 1
        visited[square] = True
        path.append(square)
        finishes_left -= square in finishes
        if not lost:
            for earlier in walk.links[square]:
                exits[earlier] -= square in neighbours[earlier]
        # Keep a square with no exits for the last move, and also the only place left to stop.
        last_move = len(path) == size - 1
        kept = finishes if finishes_left == 1 else ()
        candidates, best, fewest = [], NOWHERE, MANY_EXITS
        for later in neighbours[square]:
            if not visited[later]:
                exits[later] = left = exits[later] - lost
                if last_move or (left and later not in kept):
                    candidates.append(later)
                    if left < fewest or (left == fewest and rank(later) < rank(best)):
                        best, fewest = later, left
                elif tracing:
                    walk.skip("last-finish" if later in kept else "no-exit", [later])
        if len(path) < len(opening):
            best = opening[len(path)]
            candidates = [best]
        if tracing:
            candidates.sort(key=lambda later: (later != best, exits[later], rank(later)))
            yield walk.placed(candidates, visited, exits.__getitem__)
        square = best
    if len(path) == size and (path[-1] in finishes or not finishes):
        yield "tour", path[-1], (), ()
