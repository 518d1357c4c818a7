"""Depth-first search: try a move, go on from there, and take it back if that leads nowhere.

The recursion is kept in a list, `untried`, so a board of any size fits: untried[d] holds the
squares not yet tried as step d. A node is a square placed, and a backtrack a square removed.
kernels/tours/dfs.pyx is the same search over C arrays, and visits the same nodes.

The lines under `if tracing` only report what happens, for a replay. Skip them at first reading.
"""

from collections.abc import Iterator

from knight.pure.tie_breaks import Rank
from knight.pure.walk import Event, Walk


def plain_dfs(walk: Walk) -> Iterator[Event]:
    """Try every unvisited neighbour in a fixed order, as textbooks do. The time is exponential."""
    neighbours, size, finishes, path = walk.neighbours, walk.size, walk.finishes, walk.path
    opening, meter, tracing = walk.opening, walk.meter, walk.tracing
    visited = [False] * len(neighbours)
    untried = [iter(opening[:1])]
    nodes = checkpoint = meter.nodes
    backtracks = meter.backtracks
    depth, given, record = 0, len(opening), len(walk.record)

    while True:
        for square in untried[-1]:
            if visited[square]:
                continue
            # Place the square.
            if nodes == checkpoint:
                checkpoint = meter.checkpoint(nodes, backtracks)
            nodes += 1
            visited[square] = True
            path.append(square)
            depth += 1
            candidates = neighbours[square] if depth >= given else [opening[depth]]
            untried.append(iter(candidates))
            if tracing:
                yield _placed_plainly(walk, candidates, visited)
            if depth == size and (square in finishes or not finishes):
                meter.nodes, meter.backtracks = nodes, backtracks
                yield "tour", square, (), ()
            break
        else:
            # Nothing is left to try here: undo the last move.
            if depth == 0:
                break
            if depth > record:
                record, walk.record = depth, path.copy()
            backtracks += 1
            untried.pop()
            square = path.pop()
            visited[square] = False
            depth -= 1
            if tracing:
                yield "undo", square, (), ()
    meter.nodes, meter.backtracks = nodes, backtracks


def pruned_dfs(walk: Walk, rank: Rank) -> Iterator[Event]:
    """Search like `plain_dfs`, but try the square with fewest exits first, and skip hopeless moves.

    exits[s] counts the unvisited neighbours of s, plus one if s is among the finishes, since
    stopping there is a way out too. A dead end is an unvisited square with at most one exit.

    The pruning rules depend only on which squares can be next to each other in a tour. So they
    also hold for a piece with one-way moves, if a move in either direction makes two squares
    neighbours. `_follow_arrows` then takes the directions into account.
    """
    neighbours, size, finishes, path = walk.links, walk.size, walk.finishes, walk.path
    opening, meter, tracing, one_way = walk.opening, walk.meter, walk.tracing, walk.one_way
    visited = [False] * len(neighbours)
    exits = list(map(len, neighbours))
    for square in finishes:
        exits[square] += 1
    dead_ends = exits.count(1)
    finishes_left = len(finishes)
    spare_ends = 0 if finishes else 1

    def worth_trying(onward: list[int]) -> list[int]:
        """Return the unvisited neighbours that could come next, best first."""
        if depth < len(opening):
            return [opening[depth]]
        if finishes and not finishes_left:
            if tracing:
                walk.skip("no-finish", onward)
            return []  # nowhere is left to stop
        if depth == size - 1:
            return onward
        # A square that does not come next needs two exits: an unvisited square before it, and a
        # way out after it. If the tour may stop anywhere, its last square needs only one, so one
        # dead end can be spared. Any other dead end must come next, and only one square can.
        if dead_ends > spare_ends + 1:
            if tracing:
                walk.skip("too-many-dead-ends", onward, dead_end_squares(onward))
            return []
        if dead_ends > spare_ends:
            urgent = [square for square in onward if exits[square] <= 1]
            if tracing:
                walk.skip("dead-end-first", {*onward} - {*urgent}, dead_end_squares(onward))
            onward = urgent
        # A neighbour with no exit can only be entered now, and then the tour would stop too soon.
        for square in onward:
            if exits[square] == 0:
                if tracing:
                    walk.skip("cut-off", onward, [square])
                return []
        # The last place to stop must be kept for the last move.
        if finishes_left == 1:
            if tracing:
                walk.skip("last-finish", finishes)
            onward = [square for square in onward if square not in finishes]
        if len(onward) > 1:
            return sorted(onward, key=lambda square: (exits[square], rank(square)))
        return onward

    def dead_end_squares(changed: list[int]) -> set[int]:
        """Return the dead ends. Only the squares in `changed` can be new among them."""
        return {at for at in (*known_dead_ends, *changed) if not visited[at] and exits[at] <= 1}

    known_dead_ends = {at for at, count in enumerate(exits) if count == 1} if tracing else set()
    untried = [iter(opening[:1])]
    lowered: list[list[int]] = []  # for each step, the squares whose exits it lowered
    nodes = checkpoint = meter.nodes
    backtracks = meter.backtracks
    depth, record = 0, len(walk.record)

    while True:
        for square in untried[-1]:
            # Place the square.
            if nodes == checkpoint:
                checkpoint = meter.checkpoint(nodes, backtracks)
            nodes += 1
            visited[square] = True
            path.append(square)
            depth += 1
            dead_ends -= exits[square] <= 1
            finishes_left -= square in finishes
            onward = []
            for neighbour in neighbours[square]:
                if not visited[neighbour]:
                    onward.append(neighbour)
                    exits[neighbour] -= 1
                    if exits[neighbour] == 1:
                        dead_ends += 1
            lowered.append(onward)
            candidates = worth_trying(onward)
            if one_way and depth >= len(opening):
                candidates = _follow_arrows(walk, visited, onward, candidates)
            untried.append(iter(candidates))
            if tracing:
                known_dead_ends = dead_end_squares(onward)
                yield walk.placed(candidates, visited, exits.__getitem__)
            if depth == size and (square in finishes or not finishes):
                meter.nodes, meter.backtracks = nodes, backtracks
                yield "tour", square, (), ()
            break
        else:
            # Nothing is left to try here: undo the last move.
            if depth == 0:
                break
            if depth > record:
                record, walk.record = depth, path.copy()
            backtracks += 1
            untried.pop()
            square = path.pop()
            visited[square] = False
            depth -= 1
            for neighbour in lowered.pop():
                if exits[neighbour] == 1:
                    dead_ends -= 1
                exits[neighbour] += 1
            finishes_left += square in finishes
            dead_ends += exits[square] <= 1
            if tracing:
                known_dead_ends = dead_end_squares([square])
                yield "undo", square, (), ()
    meter.nodes, meter.backtracks = nodes, backtracks


def _follow_arrows(
    walk: Walk, visited: list[bool], linked: list[int], candidates: list[int]
) -> list[int]:
    """Return the candidates that remain possible for a piece with one-way moves.

    `linked` holds the unvisited squares that are joined, in either direction, to the square just
    placed. Each of them has one possible neighbour fewer than before.
    """
    leads_to = walk.neighbours
    for square in linked:
        around = [other for other in walk.links[square] if not visited[other]]
        # If no unvisited square leads to this square, it must be entered now.
        if not any(square in leads_to[other] for other in around):
            if walk.tracing:
                walk.skip("no-way-in", {*candidates} - {square}, [square])
            candidates = [square] if square in candidates else []
        # If it leads to no unvisited square, it must come last, so it must be a place to stop.
        can_stop = square in walk.finishes or not walk.finishes
        if not (can_stop or any(other in leads_to[square] for other in around)):
            if walk.tracing:
                walk.skip("no-way-out", candidates, [square])
            return []
    return [square for square in candidates if square in leads_to[walk.path[-1]]]


def _placed_plainly(walk: Walk, squares: list[int], visited: list[bool]) -> Event:
    """Return the event for a square of the plain search, which counts exits only to show them."""
    candidates = [square for square in squares if not visited[square]]
    return walk.placed(
        candidates, visited, lambda square: sum(not visited[at] for at in walk.neighbours[square])
    )
