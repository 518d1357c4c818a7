"""Knight's tours of plain rectangles in linear time, with no search beyond a few small blocks.

Every question is first turned into one about a path between two given squares: a closed tour is
a path whose ends are a move apart, and an end that is left open goes in a corner. Then:

    regions.py   cuts the rectangle in two, so that both parts have paths that can be joined
    plans.py     repeats that down to small blocks, planning each distinct part once, and has
                 "cover" find the path in each block
    writing.py   has kernels/tours/blocks.pyx write out the squares

This package never says that there is no tour. The quick proofs do that for large boards, and any
other tour that the blocks cannot build is left to "cover".
"""

from collections.abc import Iterator
from contextlib import suppress

from knight.route.storage import index_type
from knight.runtime.machine import require_memory
from knight.runtime.messages import board_name
from knight.tours.blocks.plans import Plan, Transposed, UnsolvedBlock, plan_region, plan_split
from knight.tours.blocks.regions import Region, shortest_part, split_halves
from knight.tours.blocks.writing import write_tour
from knight.tours.problem import ANY, Problem


def find_tour(problem: Problem) -> memoryview | None:
    """Build a knight's tour of a plain rectangle, or return None if the blocks cannot.

    The quick proofs must have run first. The problem may have a start, but no longer prefix.
    """
    meter = problem.meter
    board = problem.board
    width, length = sorted(board.shape)
    if width < 3 or length < 2 * shortest_part(width):
        return None  # the board is a single block
    wide = index_type(board) != "i"
    require_memory(board.size * (8 if wide else 4), f"a tour of the {board_name(board)} board")
    if meter.nodes + board.size > meter.max_nodes:
        meter.out_of_nodes()
    for region in _regions(problem):
        with suppress(UnsolvedBlock):  # other ends may still work
            if plan := _plan_board(region):
                return write_tour(plan, board.cols, wide, meter)
    return None


def _regions(problem: Problem) -> Iterator[Region]:
    """Yield the whole board as a region, once for each pair of ends that is worth trying."""
    board, start, end = problem.board, problem.start, problem.end
    if start == end == ANY:
        start = 0
    if problem.closed:
        choices = list(problem.graph.neighbours(end if start == ANY else start))
    else:
        choices = [0, board.cols - 1, board.size - board.cols, board.size - 1]
    for first in choices if start == ANY else [start]:
        for last in choices if end == ANY else [end]:
            yield Region(*board.shape, divmod(first, board.cols), divmod(last, board.cols))


def _plan_board(board: Region) -> Plan | None:
    if board.rows > board.cols:
        plan = _plan_board(board.transposed())
        return plan and Transposed(plan)
    if board.rows == 4:
        split = split_halves(board)
        return split and plan_split(split)
    return plan_region(board) if board.has_path() else None
