"""The proof by cut squares. A cut square is one without which the board falls into pieces."""

from collections import Counter

from knight.errors import Proof
from knight.runtime.backend import core
from knight.runtime.messages import Message
from knight.tours.problem import ANY, Problem
from knight.tours.proofs.wording import names


def refute_by_cut(problem: Problem) -> Proof | None:
    """Look for more pockets than the ends of a tour can serve. The problem must have no prefix.

    A pocket is a biconnected component with only one cut square. A tour cannot both enter and
    leave by that square, so one of its ends must lie in the rest of the pocket.
    """
    graph, ends = problem.graph, [] if problem.closed else problem.given_ends
    root, end, *_ = *ends, ANY, ANY
    grid = graph.grid(problem.meter)
    found = core.Biconnected(grid, None, root, end, True, *graph.colouring(), problem.meter)
    if len(components := found.components) < 2:
        return None
    # How many components meet at each head. The one above counts too, unless the head is a root.
    meeting = Counter(head for head, *_ in components)
    meeting.update({head for head, above, *_ in components if above >= 0})
    cuts = [{head} if meeting[head] > 1 else set() for head, *_ in components]
    for head, above, *_ in components:
        if above >= 0:
            cuts[above].add(head)
    entrances = []
    for number, (head, *_) in enumerate(components):
        if len(cuts[number]) == 1:
            (cut,) = cuts[number]
            if not (head == root != cut or (number == found.last_component and end != cut)):
                entrances.append(cut)  # The pocket holds no given end.
    free_ends = 0 if problem.closed else 2 - len(ends)
    if len(entrances) <= free_ends:
        return None
    busiest = max(entrances, key=meeting.__getitem__)
    witness = [busiest] if meeting[busiest] > 2 else sorted({*entrances[: free_ends + 1]})
    limit = "a closed tour has no ends" if problem.closed else "the ends cannot do that"
    template = (
        "without {} the board falls into {} or more pieces. A tour passes there only once, "
        "so each piece must hold one of its ends, and {}"
    )
    if len(witness) > 1:
        template = (
            "each of {0} is the only way into a part of the board. A tour passes there only once, "
            "so each of those parts must hold one of its ends, and {2}"
        )
    why = Message(template, names(problem, witness), meeting[witness[0]], limit)
    return Proof("cut", why, witness)
