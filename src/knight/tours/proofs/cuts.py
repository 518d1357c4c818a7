"""The proof by cut squares. A cut square is one without which the board falls into pieces."""

from knight.errors import Proof
from knight.runtime.backend import core
from knight.runtime.messages import Message
from knight.runtime.meter import Meter
from knight.tours.problem import ANY, Problem
from knight.tours.proofs.wording import names

_SEVERAL = -1


def refute_by_cut(problem: Problem) -> Proof | None:
    """Look for more pockets than the ends of a tour can serve. The problem must have no prefix.

    A pocket is a biconnected component with only one cut square. A tour cannot both enter and
    leave by that square, so one of its ends must lie in the rest of the pocket.
    """
    graph, ends = problem.graph, [] if problem.closed else problem.given_ends
    root, end, *_ = *ends, ANY, ANY
    grid = graph.grid(problem.meter)
    found = core.Biconnected(grid, None, root, end, True, *graph.colouring(), problem.meter)
    components, last = found.components, found.last_component
    if len(components) < 2:
        return None
    meeting, pockets = _pockets(components, problem.meter)
    entrances = [  # of the pockets that hold no given end
        cut
        for number, cut in pockets.items()
        if not (components[number][0] == root != cut or (number == last and end != cut))
    ]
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


def _pockets(
    components: list[tuple[int, int, int, int]], meter: Meter
) -> tuple[dict[int, int], dict[int, int]]:
    """Return how many components meet at each head, and the cut square of each pocket by number."""
    meeting: dict[int, int] = {}
    lower_cut: dict[int, int] = {}  # for a component, where the components below it are attached
    for head, above, _, _ in meter.polling(components):
        # The component above meets there too, unless the head is a root.
        meeting[head] = meeting.get(head, int(above >= 0)) + 1
        if above >= 0:
            lower_cut[above] = head if lower_cut.get(above, head) == head else _SEVERAL
    pockets = {}
    for number, (head, _, _, _) in enumerate(meter.polling(components)):
        cuts = [head] if meeting[head] > 1 else []
        if number in lower_cut:
            cuts.append(lower_cut[number])
        if len(cuts) == 1 and cuts[0] != _SEVERAL:
            pockets[number] = cuts[0]
    return meeting, pockets
