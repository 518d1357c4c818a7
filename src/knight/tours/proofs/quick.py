"""The quick proofs that no tour exists, applied before any search.

Each takes constant or linear time. It returns None if its argument does not apply, which does not
mean that there is a tour.
"""

from knight.errors import Proof
from knight.leaper import CHESSBOARD, leaper_name, shortest_cycle
from knight.runtime.algorithms import require_room
from knight.runtime.messages import Message, show_count
from knight.tours.problem import ANY, Problem
from knight.tours.proofs.moves import refute_moves
from knight.tours.proofs.rectangles import refute_rectangle
from knight.tours.proofs.traps import refute_by_trap
from knight.tours.proofs.wording import names, restated


def refute(problem: Problem) -> Proof | None:
    """Try every quick proof that suits the problem."""
    if not problem.proofs:
        return refute_ends(problem)  # Without this check, a search could return a wrong tour.
    if "symmetry" in problem.given:
        from knight.tours.proofs.symmetry import refute_symmetry

        if proof := refute_symmetry(problem, problem.given["symmetry"]):
            return proof
    graph, has_end = problem.graph, problem.end != ANY
    has_moves = problem.required or graph.forbidden
    if (has_end or graph.size < 4 or has_moves) and (proof := refute_ends(problem)):
        return proof
    if graph.is_rectangle:
        if (has_end or graph.size % 2) and (proof := _refute_colours(problem, graph.size % 2)):
            return proof
        if graph.width <= 5 and (proof := _refute_strip(problem)):
            return proof
        if len(problem.prefix) <= 1 and not graph.forbidden:
            return None
    proof = _refute_board(problem.remainder())
    return proof and restated(problem, proof)


def refute_ends(problem: Problem) -> Proof | None:
    """Look for a contradiction among the ends, the prefix and the moves that were given."""
    prefix, end, size = problem.prefix, problem.end, problem.board.size
    if problem.closed and size < (least := shortest_cycle(problem.graph.leaper)):
        why = f"a closed tour has at least {least} squares, and this board has {size}"
        return Proof("too-small", why)
    if end != ANY and end in prefix and not (end == prefix[-1] and len(prefix) == size):
        why = Message("the prefix has already used the end, {}", names(problem, [end]))
        return Proof("ends", why, [end])
    if (problem.required or problem.graph.forbidden) and (proof := refute_moves(problem)):
        return proof
    if problem.closed and prefix and end != ANY and not problem.graph.is_move(end, prefix[0]):
        ends = [prefix[0], end]
        why = Message("its two ends must be a move apart, and {} are not", names(problem, ends))
        if not problem.graph.reversible:
            why = Message(
                "no move leads from {1} back to {0}", *(names(problem, [at]) for at in ends)
            )
        return Proof("ends", why, ends)
    return None


def _refute_strip(problem: Problem) -> Proof | None:
    """Try the proofs for the knight on a narrow rectangle whose colours allow a tour."""
    if problem.graph.shape == (3, 3):
        return _refute_board(problem) if not problem.graph.forbidden else None
    return refute_rectangle(problem) or refute_by_trap(problem)


def _refute_board(problem: Problem) -> Proof | None:
    """Try the proofs that look at every square. The problem must have no prefix."""
    graph, method = problem.graph, problem.method
    if graph.size == 1:
        return None
    if proof := _refute_by_arithmetic(problem):
        return proof
    if not graph.small:
        require_room(graph.shape, method.algorithm, method.backend)  # now, not after a long survey
    surplus, isolated, dead_ends, piece, sources, sinks = graph.survey(
        method.compiled, problem.meter
    )
    if isolated != ANY:
        template = "the {} has no way in or out of {}"
        why = Message(template, leaper_name(graph.leaper), names(problem, [isolated]))
        return Proof("isolated", why, [isolated])
    if piece:
        template = "the board is in pieces: no move joins the {:,} squares {} to the rest"
        return Proof("pieces", Message(template, len(piece), names(problem, piece)), piece)
    proof = _refute_colours(problem, surplus) if graph.traits.colouring else None
    if sources or sinks:
        proof = proof or _refute_one_way(problem, sources, sinks)
    return proof or (_refute_dead_ends(problem, dead_ends) if dead_ends else None)


def _refute_by_arithmetic(problem: Problem) -> Proof | None:
    """Try the proofs that visit no squares, and so work on a board of any size."""
    graph = problem.graph
    if graph.traits.colouring == CHESSBOARD:
        surplus = graph.listed_surplus()
        return None if surplus is None else _refute_colours(problem, surplus)
    # A piece can never reach the square next to it if all its moves are multiples of one number, or
    # if no move changes the parity of row + col.
    scale = graph.traits.scale
    if not (graph.plain and (scale > 1 or graph.traits.keeps_colour)):
        return None
    habit = "keeps to one colour" if scale == 1 else "moves in multiples of its legs' gcd"
    template = "the {} {}, so it can never visit both of {}"
    why = Message(template, leaper_name(graph.leaper), habit, names(problem, [0, 1]))
    return Proof("unreachable", why, [0, 1])


def _refute_colours(problem: Problem, surplus: int) -> Proof | None:
    """Count the colours, for a piece that changes colour with every move.

    `surplus` is the number of free squares of colour 0, minus the number of colour 1.
    """
    graph, start, end = problem.graph, problem.prefix[:1], problem.end
    witness: list[int] = []
    if not surplus:
        if end == ANY or not start or graph.colour(start[0]) != graph.colour(end):
            return None
        witness, outcome = [start[0], end], "so a tour's ends must differ in colour, but {} do not"
    elif problem.closed:
        outcome = "but a closed tour has as many of each"
    elif abs(surplus) > 1:
        outcome = "but in a tour those numbers differ by at most 1"
    elif witness := [at for at in problem.given_ends if graph.colour(at) == (surplus > 0)][:1]:
        outcome = "so a tour must start and end on the commoner colour, but {} has the other"
    else:
        return None
    fewer = (graph.size - abs(surplus)) // 2
    pattern = ""
    if graph.traits.colouring != CHESSBOARD:
        pattern = " (colouring the squares by whether they are an even number of moves apart)"
    template = (
        "every move changes colour{}. There are {} squares of one colour and {} of the other, "
    )
    counts = show_count(fewer + abs(surplus)), show_count(fewer)
    why = Message(template + outcome, pattern, *counts, names(problem, witness))
    return Proof("colour", why, witness)


def _refute_dead_ends(problem: Problem, dead_ends: list[int]) -> Proof | None:
    """A square with one neighbour cannot be both entered and left, so it must be an end."""
    given = [] if problem.closed else problem.given_ends
    spare = 0 if problem.closed else 2 - len(given)
    witness = [square for square in dead_ends if square not in given][: spare + 1]
    if len(witness) <= spare:
        return None
    verb = "each have only one neighbour, so each" if spare else "has only one neighbour, so"
    ends = "a closed tour has none"
    if not problem.closed:
        ends = ("both ends are taken", "only one end is free", "a tour has only two")[spare]
    why = Message("{} {} must be an end of the tour, and {}", names(problem, witness), verb, ends)
    return Proof("dead-ends", why, witness)


def _refute_one_way(problem: Problem, sources: list[int], sinks: list[int]) -> Proof | None:
    """Only the first square of a tour needs no way in, and only the last no way out."""
    for squares, given, way, role in (
        (sources, problem.start, "into", "first"),
        (sinks, problem.end, "out of", "last"),
    ):
        is_taken = problem.closed or given != ANY
        others = [square for square in squares if problem.closed or square != given]
        if len(witness := others[: 2 - is_taken]) == 2 - is_taken:
            tour = "a closed tour has no such square" if problem.closed else "a tour has only one"
            if is_taken and not problem.closed:
                tour = Message("that is {}", names(problem, [given]))
            template = "no move leads {} {}, so {} would have to be the {} square, and {}"
            values = way, names(problem, witness), "it" if is_taken else "each", role, tour
            return Proof("one-way", Message(template, *values), witness)
    return None
