"""Gathering the facts that the quick proofs need, in one pass over the board."""

from typing import NamedTuple

from knight.leaper import Colouring
from knight.pure.graph import POLL_SQUARES, Neighbours
from knight.runtime.meter import Meter

FEW = 3  # a tour has two ends, so three squares that must be ends prove that there is none


class Survey(NamedTuple):
    """Facts about a board. Two squares are linked if a move leads from either to the other."""

    surplus: int
    """The number of free squares of colour 0, minus the number of colour 1."""
    isolated: int
    """The first square with no link, or -1."""
    dead_ends: list[int]
    """The first few squares with one link."""
    piece: list[int]
    """Empty if the board is connected. Otherwise the squares connected to the first free square,
    or all the other squares if they are fewer."""
    sources: list[int]
    """The first few squares with links but no way in."""
    sinks: list[int]
    """The first few squares with links but no way out."""


def survey(
    neighbours: Neighbours,
    links: Neighbours,
    cells: bytes,
    cols: int,
    colouring: Colouring,
    meter: Meter,
) -> Survey:
    """Count the colours, and find the squares that a tour would have trouble with."""
    surplus, isolated = 0, -1
    dead_ends, sources, sinks = list[int](), list[int](), list[int]()
    scale, chequered = colouring
    for square, free in enumerate(cells):
        if square and square % POLL_SQUARES == 0:
            meter.poll()
        if free:
            row, col = divmod(square, cols)
            surplus += -1 if (row // scale + chequered * (col // scale)) % 2 else 1
            if not links[square]:
                isolated = square if isolated < 0 else isolated
            elif links is not neighbours:
                if not neighbours[square]:
                    sinks.append(square)
                if not any(square in neighbours[other] for other in links[square]):
                    sources.append(square)
            if len(links[square]) == 1:
                dead_ends.append(square)
    piece = _stray_piece(links, cells, meter)
    return Survey(surplus, isolated, dead_ends[:FEW], piece, sources[:FEW], sinks[:FEW])


def _stray_piece(neighbours: Neighbours, cells: bytes, meter: Meter) -> list[int]:
    """Return the squares for `Survey.piece`, found by breadth-first search."""
    queue = [cells.index(1)]
    reached = bytearray(len(cells))
    reached[queue[0]] = True
    for done, square in enumerate(queue, 1):
        if done % POLL_SQUARES == 0:
            meter.poll()
        for neighbour in neighbours[square]:
            if not reached[neighbour]:
                reached[neighbour] = True
                queue.append(neighbour)
    size = cells.count(1)
    if len(queue) == size:
        return []
    smaller = 2 * len(queue) <= size
    return [square for square, free in enumerate(cells) if free and reached[square] == smaller]
