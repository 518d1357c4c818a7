"""Strong components: the largest sets of squares that can all reach one another."""

from collections.abc import Iterator

from knight.pure.graph import POLL_SQUARES, Neighbours
from knight.runtime.meter import Meter


def room_ahead(
    neighbours: Neighbours, previous: Neighbours, closed: bool, meter: Meter
) -> list[int]:
    """For each square, the most squares that a route from there can have.

    A route never returns to a component that it has left. So a cycle lies in one, and a path in a
    chain of them. They are found by Kosaraju's method, each before all that it leads to.
    """
    room, components, taken = [0] * len(neighbours), [], bytearray(len(neighbours))
    for square in reversed(_by_finish(neighbours, meter)):
        if not taken[square]:
            taken[square] = True
            components.append(component := [square])
            for member in component:
                if member % POLL_SQUARES == POLL_SQUARES - 1:
                    meter.poll()
                for other in previous[member]:
                    if not taken[other]:
                        taken[other] = True
                        component.append(other)
    for component in reversed(components):
        beyond = (room[later] for member in component for later in neighbours[member])
        most = len(component) + (0 if closed else max(beyond, default=0))
        for member in component:
            room[member] = most
            if member % POLL_SQUARES == POLL_SQUARES - 1:
                meter.poll()
    return room


def _by_finish(neighbours: Neighbours, meter: Meter) -> list[int]:
    """The squares in the order in which a depth-first search is done with them."""
    seen, finished = bytearray(len(neighbours)), list[int]()
    stack: list[tuple[int, Iterator[int]]] = [(-1, iter(range(len(neighbours))))]
    while stack:
        square = next((other for other in stack[-1][1] if not seen[other]), -1)
        if square < 0:
            finished.append(stack.pop()[0])
            continue
        seen[square] = True
        stack.append((square, iter(neighbours[square])))
        if square % POLL_SQUARES == POLL_SQUARES - 1:
            meter.poll()
    return finished[:-1]
