"""The same questions put to OR-Tools CP-SAT, as a peer for speed and as a judge of refutations."""

import sys
from pathlib import Path

from ortools.sat.python import cp_model

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from brute import neighbours_of

OUTSIDE = 0  # a node that joins an open tour's two ends into a circuit


def circuit_model(mask, leaper=(1, 2), closed=False, start=None, end=None, longest=False):
    graph = neighbours_of(mask, leaper)
    node = {square: at for at, square in enumerate(graph, 1)}
    arcs = [(node[square], node[later]) for square in graph for later in graph[square]]
    model = cp_model.CpModel()
    if not closed:
        arcs += [(OUTSIDE, at) for square, at in node.items() if start in (None, square)]
        arcs += [(at, OUTSIDE) for square, at in node.items() if end in (None, square)]
    skips = [(at, at, model.new_bool_var("")) for at in node.values() if longest]
    if longest:
        model.minimize(sum(skipped for *_, skipped in skips))
    elif len({square for arc in arcs for square in arc} - {OUTSIDE}) < len(node):
        model.add_bool_or([])  # the constraint would overlook a square with no arc
    model.add_circuit([(tail, head, model.new_bool_var("")) for tail, head in arcs] + skips)
    return model


def _solver(seconds, workers):
    """Eight workers bring in CP-SAT's whole portfolio."""
    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds = seconds
    solver.parameters.num_workers = workers
    return solver


def fewest_left_out(model, seconds, workers=8):
    """For a model of the longest route. None if time ran out before the proof."""
    solver = _solver(seconds, workers)
    return round(solver.objective_value) if solver.solve(model) == cp_model.OPTIMAL else None


def has_tour(model, seconds, workers=8):
    """True, False, or None if time ran out."""
    solver = _solver(seconds, workers)
    verdicts = {cp_model.OPTIMAL: True, cp_model.FEASIBLE: True, cp_model.INFEASIBLE: False}
    return verdicts.get(solver.solve(model))
