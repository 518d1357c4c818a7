"""The quick proofs that no tour has a given symmetry. They take constant time on a plain board.

A symmetry of a tour maps neighbouring steps to neighbouring steps. So if it moves any square:

* It reverses an open tour. The middle square, or the middle move, is then its own image.
* It shifts a closed tour along by a half or a quarter of its length, and no square is its own
  image. Or else it reverses the closed tour, which then has two opposite places that are their own
  images. Each is a square or a move. A quarter-turn cannot reverse a tour: doing it twice would
  leave every square where it is.

These arguments are classical: see Knuth, The Art of Computer Programming, pre-fascicle 8a.
"""

from collections.abc import Iterator
from itertools import islice

from knight.board import free_indices
from knight.errors import Proof
from knight.graph import Edge, MoveGraph, edge
from knight.leaper import leaper_name
from knight.piece import Offset
from knight.runtime.messages import Message, Option, show_count
from knight.symmetry import HALF_TURN, Symmetry, group_of
from knight.tours.problem import ANY, Problem
from knight.tours.proofs.wording import names


def refute_symmetry(problem: Problem, symmetry: Symmetry) -> Proof | None:
    """Return a quick proof that no tour has the symmetry, which must move some free square."""
    shifting = refute_shifting(problem, symmetry)
    if_closed = shifting and _refute_reversing(problem, symmetry, shifting)
    if problem.closed:
        return if_closed
    if (proof := _refute_open(problem, symmetry)) and not if_closed:
        why = Message("{}. A closed tour may have it: pass {}", proof.why, Option("closed", True))
        return proof._replace(why=why)
    return proof or _refute_open_ends(problem, symmetry)


def refute_shifting(problem: Problem, symmetry: Symmetry) -> Proof | None:
    """Say why the symmetry cannot shift a closed tour along, if there is a quick reason."""
    graph, parts = problem.graph, len(group_of(symmetry))
    claim = "a quarter-turn must shift the tour along by a quarter of its length"
    if parts == 2:
        claim = "the symmetry cannot shift the tour along by half its length"
    if fixed := fixed_squares(graph, symmetry)[:1]:
        why = "{}, but {} is its own image" if parts == 4 else "{}, because {} is its own image"
        return _proof(fixed, why, claim, names(problem, fixed))
    if not graph.traits.colouring:
        return None
    square, moves = next(free_indices(graph.board)), graph.size // parts
    pair = [square, symmetry.on(graph.shape)(square)]
    if not (clash := _colour_clash(problem, pair, moves)):
        return None
    why = "{}. That puts {}" if parts == 4 else "{}, which would put {}"
    return _proof(pair, why, claim, clash)


def _colour_clash(problem: Problem, pair: list[int], moves: int) -> str | None:
    """Say why the two squares cannot be so many moves apart, if their colours forbid it."""
    differ = problem.graph.colour(pair[0]) != problem.graph.colour(pair[1])
    if differ == moves % 2:
        return None
    template = "{} at {} moves from its image {}. Every move changes colour, but those two have {}"
    square, image = (names(problem, [at]) for at in pair)
    colours = "different colours" if differ else "the same colour"
    return Message(template, square, show_count(moves), image, colours)


def _refute_reversing(problem: Problem, symmetry: Symmetry, shifting: Proof) -> Proof | None:
    """Finish the proof for a closed tour, given the reason why the symmetry cannot shift it."""
    if len(group_of(symmetry)) == 4:
        return shifting
    graph, fixed = problem.graph, fixed_squares(problem.graph, symmetry)
    template = (
        "{}. So it would have to reverse the tour, and then exactly two of the tour's squares "
        "and moves are their own images. But {}"
    )
    if len(fixed) > 2:
        obstacle = Message("{} all are", names(problem, fixed))
    elif len(fixed) + len(moves := central_moves(graph, symmetry, 2)) < 2:
        obstacle = Message("no square or {}'s move on this board is", leaper_name(graph.leaper))
        if only := fixed or [square for move in moves for square in move]:
            kind = "" if fixed else "the move between "
            obstacle = Message("only {}{} is", kind, names(problem, only))
    elif (
        len(fixed) == 2
        and graph.traits.colouring
        and _colour_clash(problem, fixed, graph.size // 2)
    ):
        obstacle = Message(
            "{} would then be {} moves apart, and their colours do not allow that",
            names(problem, fixed),
            show_count(graph.size // 2),
        )
    else:
        return None
    return _proof(fixed or list(shifting.indices), template, shifting.why, obstacle)


def _refute_open(problem: Problem, symmetry: Symmetry) -> Proof | None:
    """The symmetry must reverse an open tour, about a middle square or a middle move."""
    graph = problem.graph
    if len(group_of(symmetry)) == 4:
        why = (
            "a symmetry of an open tour keeps its two ends or swaps them. Doing it twice keeps the "
            "ends, and so every square; but two quarter-turns do not"
        )
        return _proof([], why)
    template = "the symmetry must reverse an open tour, so {}"
    if len(fixed := fixed_squares(graph, symmetry)[:2]) == 2:
        why = "only the middle square can be its own image. But {} both are"
        return _proof(fixed, template, Message(why, names(problem, fixed)))
    if not fixed and not central_moves(graph, symmetry, 1):
        why = "the middle move must be its own image. But no {}'s move on this board is"
        return _proof([], template, Message(why, leaper_name(graph.leaper)))
    return None


def _refute_open_ends(problem: Problem, symmetry: Symmetry) -> Proof | None:
    image = symmetry.on(problem.graph.shape)
    for end, other in (problem.start, problem.end), (problem.end, problem.start):
        if end != ANY and (image(end) == end or other not in (ANY, image(end))):
            template = "the symmetry must swap the ends of an open tour, but it takes {} to {}"
            where = names(problem, [image(end)]) if image(end) != end else "itself"
            return _proof([end], template, names(problem, [end]), where)
    return None


def _proof(witness: list[int], template: str, *values: object) -> Proof:
    return Proof("symmetry", Message(template, *values), witness)


def fixed_squares(graph: MoveGraph, symmetry: Symmetry) -> list[int]:
    """Return the first three free squares that are their own images."""
    return [graph.index(square) for square in islice(_moved_by(graph, symmetry, (0, 0)), 3)]


def central_moves(graph: MoveGraph, symmetry: Symmetry, most: int) -> list[Edge]:
    """Return up to `most` moves that lead from a square to its image, whatever their direction."""
    found: dict[Edge, None] = {}
    image = symmetry.on(graph.shape)
    for move in graph.moves:
        for square in map(graph.index, _moved_by(graph, symmetry, move)):
            if graph.is_move(square, image(square)):
                found[edge(square, image(square))] = None
            if len(found) == most:
                return list(found)
    return list(found)


def _moved_by(graph: MoveGraph, symmetry: Symmetry, move: Offset) -> Iterator[tuple[int, int]]:
    """Yield the free squares whose images lie at this offset. A quarter-turn counts as two."""
    if len(group_of(symmetry)) == 4:
        symmetry = HALF_TURN
    down, right = move
    if symmetry.move(move) != (-down, -right):
        return iter(())
    rows = range(max(-down, 0), graph.rows - max(down, 0))
    cols = range(max(-right, 0), graph.cols - max(right, 0))
    squares: Iterator[tuple[int, int]]
    if symmetry.down[1]:  # a diagonal mirror
        squares = zip(rows, cols if symmetry.down[1] > 0 else cols[::-1], strict=True)
    else:
        rows = _middle(rows) if symmetry.down[0] < 0 else rows
        cols = _middle(cols) if symmetry.right[1] < 0 else cols
        squares = ((row, col) for row in (rows if cols else ()) for col in cols)
    return (square for square in squares if graph.has(*square))


def _middle(lines: range) -> range:
    """Return the middle line as a range. It is empty if the number of lines is even."""
    count = max(lines.stop - lines.start, 0)
    return lines[count // 2 : (count + 1) // 2]
