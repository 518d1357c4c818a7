"""Asking for a tour, and checking the answer, whichever it is."""

from judge import assert_tour
from witnesses import assert_witness

from knight import Board, NoTourError
from knight.errors import Proof
from knight.route import Tour
from knight.route.storage import of_indices
from knight.tours import cover
from knight.tours.problem import validate
from knight.tours.proofs.quick import refute_ends
from knight.tours.proofs.wording import no_tour


def kernel_alone(board, start=None, end=None, closed=False, prefix=(), leaper=(1, 2), seed=None):
    """ "cover" with no quick proof in front of it."""
    problem = validate("solve", locals() | {"algorithm": "cover", "max_nodes": 10**7})
    found = refute_ends(problem) or cover.find_tour(problem)
    if isinstance(found, Proof):
        raise no_tour(problem, found)
    return of_indices(Tour, problem.board, problem.graph.leaper, found)


def settle(solver, mask, question, **options):
    """ "tour" or the reason for none, either of them checked."""
    try:
        tour = solver(Board.from_mask(mask), **question, **options)
    except NoTourError as error:
        assert_witness(error, mask, **question)
        return error.reason
    assert_tour(tour, mask, **question)
    return "tour"
