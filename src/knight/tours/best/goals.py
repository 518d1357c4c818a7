"""What `best_tour` counts, and the tables from which the kernel works out a tour's cost.

The kernel always minimizes. To maximize a count, each thing counted gets a negative cost.
"""

from __future__ import annotations

from array import array
from collections.abc import Callable
from itertools import product
from typing import Any

from knight.board import cells_of, place_at
from knight.graph import MoveGraph
from knight.leaper import leaper_name
from knight.route.geometry import STRAIGHT, angle, crossing_offsets, possible_angles
from knight.runtime.arguments import integer, is_integer
from knight.runtime.backend import Array, core, np
from knight.runtime.messages import Option, refusal, show, show_shape
from knight.symmetry import IDENTITY
from knight.tours.problem import Problem

CROSSINGS = "crossings"
_COUNTS: dict[str, Callable[[int], bool]] = {
    "turns": lambda degrees: degrees != STRAIGHT,
    CROSSINGS: lambda degrees: False,
    "acute": lambda degrees: degrees < 90,
    "obtuse": lambda degrees: degrees > 90,
}
_UNIT = 2**24  # the cost of one crossing, or of one angle on the square of greatest weight


class Goal:
    """The checked values of `minimize`, `maximize` and `weights`.

    `costs` has the cost of a counted angle on each square. `typical_cost` is roughly what one move
    adds to the cost or takes from it, and sets the scale of the temperature.
    """

    def __init__(self, problem: Problem, minimize: object, maximize: object, weights: Any) -> None:
        graph = self._graph = problem.graph
        self._problem = problem
        if (minimize is None) == (maximize is None):
            template = "give exactly one of {} and {}, with a goal such as 'turns'"
            raise refusal(template, Option("minimize"), Option("maximize"))
        keyword, self.name = ("minimize", minimize) if maximize is None else ("maximize", maximize)
        self._counts = _counted_angles(self.name, keyword, graph)
        unit = _UNIT if maximize is None else -_UNIT
        self.crossing_cost = unit * (self.name == CROSSINGS)
        self.typical_cost = _UNIT * 3 // 2 if self.crossing_cost else _UNIT
        if weights is None:
            self.costs = array("i", [unit - self.crossing_cost]) * graph.area
        elif self.crossing_cost:
            template = "{} apply to the angles at squares, so they cannot go with {}"
            raise refusal(template, Option("weights"), Option(keyword, CROSSINGS))
        else:
            costs = np.rint(_scaled_weights(weights, graph) * unit).astype(np.int32)
            self.costs = array("i", costs.tobytes())
            weighted = max(int(np.count_nonzero(costs)), 1)
            self.typical_cost = int(abs(costs).sum(dtype=np.int64)) // weighted
        # Moves too long for the board are never used. The kernel looks for each crossing move at
        # its upper end.
        moves = [(at, move) for at, move in enumerate(graph.moves) if graph.steps[at]]
        pairs = list(product(moves, moves))
        self._counted = [(i, j) for (i, one), (j, two) in pairs if self._counts(angle(one, two))]
        self.crossings: list[list[tuple[int, int, int]]] = [[] for _ in graph.moves]
        for (i, one), (j, two) in pairs if self.crossing_cost else ():
            if two > (0, 0):
                self.crossings[i] += [(*offset, j) for offset in crossing_offsets(one, two)]

    def favours_lines(self) -> bytes:
        """Return a byte for each square, which is 1 if a straight line through it is best."""
        if self.crossing_cost:
            return bytes([self.crossing_cost > 0]) * self._graph.area
        sign = -1 if self._counts(STRAIGHT) else 1
        return bytes(sign * cost > 0 for cost in self.costs)

    def costed_moves(self) -> core.CostedMoves:
        """Return the kernel's tables, with no move in use yet."""
        graph, symmetry = self._graph, self._problem.given.get("symmetry", IDENTITY)
        return core.CostedMoves(
            graph.grid(self._problem.meter),
            self.costs,
            self._counted,
            self.crossings,
            self.crossing_cost,
            symmetry.formula(graph.shape),
            [graph.moves.index(symmetry.move(move)) for move in graph.moves],
        )


def _counted_angles(goal: object, keyword: str, graph: MoveGraph) -> Callable[[int], bool]:
    """Check a goal. Return the function that tells whether the goal counts an angle."""
    if isinstance(goal, str) and goal in _COUNTS:
        return _COUNTS[goal]
    angles = possible_angles(graph.moves)
    if is_integer(goal) and (wanted := integer(goal, keyword)) in angles:
        return lambda degrees: degrees == wanted
    names, numbers = ", ".join(map(repr, _COUNTS)), ", ".join(map(str, angles))
    template = "{} must be {}, or one of the {}'s angles in degrees ({}), not {}"
    raise refusal(template, Option(keyword), names, leaper_name(graph.leaper), numbers, show(goal))


def _scaled_weights(weights: Any, graph: MoveGraph) -> Array:
    """Check the weights. Return them row by row, from -1 to 1, with 0 on blocked squares."""
    wanted = f"a number for each square, in {graph.rows} rows of {graph.cols}"
    try:
        table = np.asarray(weights)
    except ValueError:
        raise refusal("{} must be {}, but its rows differ", Option("weights"), wanted) from None
    if table.dtype.kind not in "biuf":
        raise TypeError(f"weights must be {wanted}, not {show(weights)}")
    if table.shape != graph.shape:
        shape = show_shape(table.shape) if table.ndim == 2 else f"of shape {table.shape}"
        raise refusal("{} must be {}, not {}", Option("weights"), wanted, shape)
    free = np.frombuffer(cells_of(graph.board), np.uint8)
    values = np.where(free, table.ravel(), 0).astype(float)
    if len(faults := np.flatnonzero(~np.isfinite(values))):
        place = place_at(graph.board, int(faults[0]))
        raise refusal(
            "{} must be finite, but {} has {}", Option("weights"), place, values[faults[0]]
        )
    return np.asarray(values / (abs(values).max() or 1))
