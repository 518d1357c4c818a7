"""What a symmetry adds to a problem: the images of its ends, and of its given moves."""

from __future__ import annotations

from array import array
from collections.abc import Iterator
from functools import cached_property

from knight.board import free_indices
from knight.errors import Proof
from knight.graph import Edge, edge, graph_for
from knight.runtime.backend import core
from knight.runtime.messages import Message
from knight.symmetry import Group, group_of, moves_a_square
from knight.tours.problem import ANY, Problem
from knight.tours.proofs.quick import refute
from knight.tours.proofs.symmetry import (
    central_moves,
    fixed_squares,
    refute_shifting,
    refute_symmetry,
)
from knight.tours.proofs.wording import names


class Question:
    """A request for the tours that have every symmetry of a group.

    `problem` has no symmetry among its keywords, but has all the conditions that follow from it.
    `symmetries` leaves out the identity, and any other symmetry that moves no free square. `maps`
    has the same symmetries as functions of an index.
    """

    def __init__(self, asked: Problem, group: Group) -> None:
        graph = asked.graph
        self.symmetries = [member for member in group if moves_a_square(member, asked.board)]
        self.maps = [symmetry.on(graph.shape) for symmetry in self.symmetries]
        self.is_cyclic = self.symmetries == list(group_of(self.symmetries[0])[1:])
        self._asked = asked
        prefix, end = asked.prefix, asked.end
        if not asked.closed and asked.given_ends:
            prefix = prefix or [self.maps[0](end)]
            end = self.maps[0](prefix[0])
        if graph.forbidden:
            graph = graph.within(asked.board, self.with_images(graph.forbidden))
        required = tuple(sorted(self.with_images({*asked.required, *asked.moves_made()})))
        given = {**asked.given, "require": required}
        given.pop("symmetry", None)
        self.problem = Problem(
            asked.board, graph, asked.method, asked.meter, prefix, end, asked.closed, given
        )

    def with_images(self, moves: set[Edge] | frozenset[Edge]) -> set[Edge]:
        """Return the moves together with all their images."""
        return {*moves, *(edge(*map(image, move)) for image in self.maps for move in moves)}

    @cached_property
    def images(self) -> core.Images:
        """The kernels' table of images."""
        graph, meter = self.problem.graph, self.problem.meter
        formulas = [symmetry.formula(graph.shape) for symmetry in self.symmetries]
        return core.Images(graph.grid(meter), formulas, meter)

    def can_shift(self) -> bool:
        """Whether the quick proofs let the first symmetry shift the tour rather than reverse it."""
        return self.problem.closed and not refute_shifting(self.problem, self.symmetries[0])

    def forced_moves(self) -> list[Edge]:
        """Return the moves that are their own images, if a reversed tour needs all there are."""
        graph, needed = self.problem.graph, 1 + self.problem.closed
        if graph.size % 2 or self.can_shift() or fixed_squares(graph, self.symmetries[0]):
            return []
        moves = central_moves(graph, self.symmetries[0], needed + 1)
        return moves if len(moves) == needed else []

    def restated(self, proof: Proof) -> Proof:
        """Restate a proof about `problem` for the user, who did not ask for the images."""
        problem, asked = self.problem, self._asked
        if problem.required or problem.graph.forbidden:
            why = "a given move brings its images with it, and then {}"
            proof = proof._replace(why=Message(why, proof.why))
        if problem.given_ends != asked.given_ends:
            why = "the ends are images of each other, so they are {}, and then {}"
            proof = proof._replace(why=Message(why, names(problem, problem.given_ends), proof.why))
        return proof


def question_for(problem: Problem, group: Group) -> Question | Proof:
    """Return the question, or a quick proof that it has no answer. The group must move a square."""
    question = Question(problem, group)
    for symmetry in question.symmetries:
        if proof := refute_symmetry(problem, symmetry):
            return proof
    piece = graph_for(problem.board, problem.graph.leaper)
    for move in question.problem.required:  # A hole can block the image of a lame piece's move.
        if not (piece.is_move(*move) or piece.is_move(*move[::-1])):
            why = Message("there is no move between {}", names(problem, move))
            return question.restated(Proof("moves", why, move))
    proof = refute(question.problem)
    return question.restated(proof) if proof else question


def numberings(problem: Problem, squares: bytes, either_way: bool = False) -> Iterator[bytes]:
    """Yield the tours of the problem that make the same moves as `squares`, all as packed int32.

    A closed tour with no given square starts on the first free square. Such a tour keeps its
    direction, and so does the tour of a one-way piece, unless `either_way` is set.
    """
    graph, prefix, end = problem.graph, array("i", problem.prefix), problem.end
    either_way = either_way or (graph.reversible and bool(problem.given_ends or not problem.closed))
    forwards = array("i", squares)
    for tour in [forwards, forwards[::-1]] if either_way else [forwards]:
        if problem.closed:
            first = next(free_indices(problem.board))
            at = tour.index(prefix[0] if prefix else first if end == ANY else end)
            at += not prefix and end != ANY
            tour = tour[at:] + tour[:at]
        if tour[: len(prefix)] == prefix and end in (ANY, tour[-1]):
            yield tour.tobytes()
