"""Every symmetric tour, by "edges": each move is taken or dropped together with its images."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain, islice, pairwise

from knight.board import free_indices
from knight.runtime.backend import core
from knight.runtime.errors import TooLargeError
from knight.runtime.messages import Message, Phrase, board_name
from knight.runtime.meter import NO_LIMIT
from knight.tours.edges import HOPELESS_NODES, EndPair, estimate_leaves, new_search
from knight.tours.problem import Problem
from knight.tours.proofs.quick import refute
from knight.tours.symmetric.question import Question


def tours(question: Question, guide: bytes) -> Iterator[bytes]:
    """Yield each tour once, the guide first. With reversible moves, reverses are left out."""
    yield guide  # before the kernel is set up, in case one tour is enough
    found = (iter(search.next_tour, None) for search in searches(question, guide))
    yield from islice(chain.from_iterable(found), 1, None)


def count(question: Question, guide: bytes, limit: int | None) -> int:
    """Count what `tours` yields, up to the limit."""
    if limit is None:
        _refuse_if_hopeless(question, guide)
    most, found = min(limit or NO_LIMIT, NO_LIMIT), 0
    for search in searches(question, guide) if most > 1 else ():
        if (found := found + search.count(most - found, NO_LIMIT)) == most:
            break
    return max(found, 1)


def _refuse_if_hopeless(question: Question, guide: bytes) -> None:
    ends = _ends_of(question, memoryview(guide).cast("i"))
    if estimate_leaves(next(searches(question, guide)), ends) > HOPELESS_NODES:
        template = "the {} board has too many symmetric tours to list, and so to count; pass {}"
        advice = Phrase("a limit", "--limit N")
        raise TooLargeError(Message(template, board_name(question.problem.board), advice))


def _ends_of(question: Question, tour: memoryview) -> EndPair:
    return tour[0], tour[0 if question.problem.closed else -1]


def searches(
    question: Question, guide: bytes | None = None, seed: int | None = None
) -> Iterator[core.EdgeSearch]:
    """Yield searches that have just begun, the guide's first. Each tour belongs to just one."""
    problem = question.problem
    squares = None if guide is None else memoryview(guide).cast("i")
    closing = [problem.end] if problem.closed and len(problem.given_ends) == 2 else []
    made = list(pairwise([*closing, *problem.prefix]))
    required = *problem.required, *question.forced_moves()
    for reverses in _reversals(question, squares):
        search = new_search(
            problem, required, made=made, images=question.images, reverses=reverses, seed=seed
        )
        done: set[EndPair] = set()
        if squares is not None:
            head, tail = _ends_of(question, squares)
            done = {(head, tail), (tail, head)} if problem.graph.reversible else {(head, tail)}
            search.begin(head, tail, squares)
            squares = None
            yield search
            if problem.closed:
                continue
        for ends in _ends(question, seed):
            if ends not in done:
                search.begin(*ends)
                yield search


def _reversals(question: Question, guide: memoryview | None) -> list[bool]:
    """List whether the symmetry reverses the tour, for each search that the direction calls for.

    With reversible moves a tour has no direction, so one search finds both kinds.
    """
    problem, image = question.problem, question.maps[0]
    if problem.graph.reversible or len(question.maps) > 1:
        return [False]
    if not question.can_shift():
        return [True]
    shifts = guide is None or all(image(guide[at]) == guide[len(guide) // 2 + at] for at in (0, 1))
    return [False, True] if shifts else [True, False]


def _ends(question: Question, seed: int | None) -> Iterator[EndPair]:
    """Yield the pairs of ends that every symmetry keeps or swaps, and that no quick proof refutes.

    The search itself is blind to colours, so it could take very long over a hopeless pair.
    """
    problem = question.problem
    if problem.closed:
        head = problem.start if problem.prefix else next(free_indices(problem.board))
        yield head, head
        return
    heads = problem.prefix[:1] or list(free_indices(problem.board))
    first = (seed or 0) % len(heads)
    for head in chain(heads[first:], heads[:first]):
        problem.meter.poll()
        tail = question.maps[0](head)
        is_repeat = head > tail and problem.graph.reversible and not problem.prefix
        if head != tail and not is_repeat and all(image(head) == tail for image in question.maps):
            setting = problem.board, problem.graph, problem.method, problem.meter
            between = Problem(*setting, [head], tail, False, problem.given)
            if problem.prefix or not refute(between):
                yield head, tail
