"""Fair samples of tours. The first of these methods that can serve is used:

    sweep/drawing.py   exact, for small and narrow boards
    flips.py           a Markov chain, for the knight on wide rectangles
    listing            exact, for any board and piece that have few tours

Listing goes first if it takes less time than drawing the sample would.

Whether a method is dropped does not depend on which tours it drew, so the choice adds no bias.
"""

from __future__ import annotations

from itertools import islice
from typing import TYPE_CHECKING

from knight.board import BoardLike
from knight.errors import Proof
from knight.leaper import KNIGHT, Leaper
from knight.pure.chance import fold_seed
from knight.runtime.algorithms import LIST
from knight.runtime.arguments import integer
from knight.runtime.backend import np
from knight.runtime.errors import TooLargeError
from knight.runtime.machine import require_memory
from knight.runtime.messages import Message, Option, board_name, show
from knight.runtime.meter import Progress
from knight.square import SquareLike
from knight.tours import auto, auto_every, flips
from knight.tours.edges import EdgeListing, directions
from knight.tours.problem import ANY, Problem, reject_extra_arguments, validate
from knight.tours.proofs.wording import no_tour
from knight.tours.sweep.drawing import draw
from knight.tours.sweep.order import best_order
from knight.tours.sweep.shards import Shard
from knight.values import public

if TYPE_CHECKING:
    from numpy.random import Generator
    from numpy.typing import NDArray

_CHEAP_COST = 5e7  # the forecast up to which a sweep with pairings is tried first
_MOST_COST = 5e9  # and the forecast up to which a sweep without them may fit in memory
_OPTIMISM = 100  # a board with holes may beat its forecast by this much
_MOST_LISTED = 20_000_000  # squares, in all the tours together
_BYTES_PER_SQUARE = 12  # of the sample, with room for working copies


@public
def sample_tours(
    board: BoardLike = 8,
    start: SquareLike | None = None,
    *_misplaced: object,
    count: int,
    end: SquareLike | None = None,
    closed: bool = False,
    leaper: Leaper = KNIGHT,
    seed: int | None = None,
    timeout: float | None = None,
    max_nodes: int | None = None,
    progress: Progress | None = None,
) -> NDArray[np.int32]:
    """Draw independent random tours. Each tour that `iter_tours` would yield is equally likely.

    That is exact on small and narrow boards. On wide ones, a Markov chain called "flips" comes
    close to it. `measure` tells which method ran.

    Args:
        board, start: as for `solve_tour`, and so are the keywords that are not listed here.
        count: how many tours to draw. The same tour can be drawn more than once.
        seed: an integer that makes the sample repeatable. Without it, every call differs.

    Returns:
        An array with a row for each tour, which lists its squares as row * cols + col.

    Raises:
        NoTourError: there is no such tour. The message is the proof.
        TooLargeError: no method is known to be fair here, or the sample would not fit in memory.
        GaveUpError: a limit was reached.

    >>> tours = sample_tours(6, "a1", count=1000, seed=1)
    >>> tours.shape, int(tours[0, 0])
    ((1000, 36), 30)
    """
    if _misplaced:
        reject_extra_arguments("sample_tours", board, start, *_misplaced)
    problem = validate(LIST, locals() | {"seed": None})  # The seed steers no search.
    count, size = integer(count, "count", 0), problem.board.size
    random = np.random.default_rng(None if seed is None else fold_seed(integer(seed, "seed")))
    if isinstance(tour := auto.find_tour(problem), Proof):
        raise no_tour(problem, tour)
    require_memory(_BYTES_PER_SQUARE * count * size, f"a sample of {show(count)} tours")
    tours = np.empty((count, size), np.int32)
    if not count:
        return tours
    rest = problem.remainder()
    if _lists_quickly(rest, tour, count):
        return _pick_from_list(problem, count, random)
    can_flip = problem.method.compiled and flips.is_trusted(rest)
    if not _draw_by_sweep(rest, tours, random, 1 if can_flip else _OPTIMISM):
        if not can_flip:
            return _pick_from_list(problem, count, random)
        flips.walk(rest, np.frombuffer(tour, np.int32), tours, random)
    problem.meter.poll()
    _orient(problem, tours, random)
    return tours


def _lists_quickly(problem: Problem, tour: bytes | memoryview, count: int) -> bool:
    """Count the tours by listing, for a small part of the time that `count` draws would take."""
    if not (problem.method.compiled and problem.graph.reversible):
        return False
    most = _MOST_LISTED // (2 * problem.board.size)  # Each may be listed in both directions.
    listing = EdgeListing(problem, tour)
    return listing.run(count) and listing.tours <= most


def _draw_by_sweep(
    problem: Problem, tours: NDArray[np.int32], random: Generator, optimism: float
) -> bool:
    """Try a sweep with pairings, and one without, which is smaller but wastes some draws."""
    if not problem.method.can_use("sweep") or problem.board.size == 1:
        return False
    if (order := best_order(problem, _MOST_COST * optimism)) is None:
        return False
    paired = Shard.whole(problem, order, None)
    shards = [paired, paired._replace(paired=False)]
    if order.cost > _CHEAP_COST:
        shards.reverse()
    return any(draw(problem, shard, tours, random) for shard in shards)


def _orient(problem: Problem, tours: NDArray[np.int32], random: Generator) -> None:
    """Give tours of the remainder the start and the direction that the problem asks for."""
    rest = problem.remainder()
    if rest.closed:
        home = tours[0].min() if rest.start == ANY else rest.start
        places = (tours == home).argmax(axis=1)
        for place in np.unique(places):
            rows = places == place
            tours[rows] = np.roll(tours[rows], -place, axis=1)
    if directions(problem) == 2:
        backwards = random.integers(2, size=len(tours), dtype=bool)
    elif rest.closed:  # A cycle counts once, so it is always written the same way.
        backwards = tours[:, 1] > tours[:, -1]
    else:
        backwards = tours[:, -1] != rest.end if rest.start == ANY else tours[:, 0] != rest.start
    movable = tours[:, 1:] if rest.closed else tours
    movable[backwards] = movable[backwards, ::-1]
    if rest.closed and problem.end != ANY:
        tours[:] = np.roll(tours, -1, axis=1)


def _pick_from_list(problem: Problem, count: int, random: Generator) -> NDArray[np.int32]:
    size, listed = problem.board.size, bytearray()
    most = _MOST_LISTED // size + 1
    problem.meter.states = problem.meter.memory = 0
    for tour in islice(auto_every.list_tours(problem), most + 1):
        listed += tour
    tours = np.frombuffer(listed, np.int32).reshape(-1, size)
    if len(tours) <= most:
        return tours[random.integers(len(tours), size=count)]
    template = (
        "no method is known to sample {} fairly: it has too many tours to list, it cannot be swept "
        "in memory, and 'flips' is trusted only for the knight on boards with sides from {} to {} "
        "and nothing blocked. For variety without fairness, find tours with {}"
    )
    name, sides = board_name(problem.board, with_holes=True), flips.SIDES
    raise TooLargeError(Message(template, name, sides[0], sides[-1], Option("seed")))
