"""The "sweep" algorithm: counting tours without listing them.

Take the squares one at a time, and let each choose its missing edges among the squares still to
come. The edges chosen so far form paths, whose ends lie on the frontier: the squares still to come
that are next to a swept one. The rest of the board cannot tell two such choices apart if they
agree on

    the pattern   how many edges each frontier square has, and
    the pairing   which of those with one edge are the two ends of the same path.

So it is enough to keep a count for each such state. This is the frontier method of Knuth's DYNAHAM.

Patterns are far fewer than states, so they run ahead alone (kernels/tours/sweep/plan.pyx). Looking
back from there shows which of them can never be completed, and only the others are given pairings
(kernels/tours/sweep/counts.pyx).

    order.py      in which order to take the squares
    symmetry.py   which tours can stand for their images, and where an open tour may end
    shards.py     splitting a sweep that does not fit in memory
    stages.py     each square's choices, as the kernel takes them
    running.py    running the shards on threads, or on an executor
"""

from collections.abc import Iterator
from contextlib import closing
from math import inf

from knight.runtime.errors import TooLargeError
from knight.runtime.messages import Message, Option, Phrase, board_name
from knight.tours.problem import Problem
from knight.tours.sweep.order import MAX_SLOTS, MAX_SQUARES, Order
from knight.tours.sweep.running import Resources, count_here, count_on
from knight.tours.sweep.shards import Shard

_NODES_PER_STEP = 2000  # this many nodes take as long as the Python code of one step


def turns(
    problem: Problem,
    order: Order,
    limit: int | None = None,
    resources: Resources = Resources(),  # noqa: B008  (a tuple)
    nodes: float = inf,
    growth: int = 1,
) -> Iterator[int | None]:
    """Count the tours of a problem that has no prefix. A tour and its reverse count as one.

    Yield None after `nodes` nodes, and again after each later turn, which is `growth` times as long
    as the one before. At last, yield the count, up to `limit`. An executor takes only one turn.
    Raise DoesNotFit if the count needs too much memory even in shards.
    """
    whole, meter = Shard.whole(problem, order, limit), problem.meter
    if resources.executor is not None:
        tours = count_on(resources.executor, whole, meter, resources)
    else:
        with closing(count_here(whole, meter, resources)) as steps:
            last_node = meter.nodes + nodes
            try:
                while True:
                    next(steps)
                    last_node -= _NODES_PER_STEP
                    if meter.nodes >= last_node:
                        yield None
                        nodes *= growth
                        last_node = meter.nodes + nodes
            except StopIteration as end:
                tours = end.value
    tours //= whole.ends.copies
    yield tours if limit is None else min(tours, limit)


def too_large(problem: Problem) -> TooLargeError:
    """Return the error for a problem that has no `best_order`."""
    board = problem.board
    why = (
        f"is too wide: 'sweep' takes a frontier of at most {MAX_SLOTS} squares, "
        f"or {MAX_SLOTS - 1} for open tours (the knight's is twice the board's width)"
    )
    if board.size > MAX_SQUARES:
        why = f"has {board.size:,} free squares, and 'sweep' takes at most {MAX_SQUARES:,}"
    template = "the {} board {}. To count by listing, pass {} and {}"
    advice = Option("algorithm", "edges"), Phrase("a limit", "--limit N")
    return TooLargeError(Message(template, board_name(board), why, *advice))
