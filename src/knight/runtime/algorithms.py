"""The table of algorithms. Validation, its errors, timing and the command line all read it."""

from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import NamedTuple

from knight.runtime.arguments import is_integer, one_of
from knight.runtime.backend import COMPILED
from knight.runtime.errors import TooLargeError
from knight.runtime.machine import require_memory
from knight.runtime.messages import Message, Option, Phrase, Shape, refusal, show_shape, some_of

AUTO = "auto"
BACKENDS = "cython", "python"
SOLVE, LIST, COUNT, PATH, MAP = "solve", "list", "count", "path", "map"
_TRACING = TRACE, TRACE_PATH = "trace", "trace path"  # only Python can be watched
TASKS = SOLVE, LIST, COUNT, PATH, MAP, *_TRACING
MAX_SEARCH_AREA = 2**29  # kernels index in int32, and some use a few indices per square
MAX_FLOOD_LEG = 7

# The facts about a graph that an algorithm may need. With each, why it is refused otherwise.
FACTS = {
    "knight": "takes only the knight",
    "leaper": "takes only an ordinary leaper",
    "reversible": "takes only pieces that can undo every move",
    "two colours": "takes only pieces that change colour with every move",
    "plain": "takes only boards with nothing blocked",
    "edges": Message("needs a board with edges, not {}", Phrase("board=None", "inf")),
    "short legs": f"takes only leapers with legs up to {MAX_FLOOD_LEG}",
}


class Algorithm(NamedTuple):
    """A row of the table. For each task, the algorithm also needs a driver."""

    tasks: tuple[str, ...]
    backends: dict[str, int]
    """Its backends, the best first, each with the bytes that it needs for a square."""
    keywords: tuple[str, ...] = ()
    """The keywords of tours/keywords.py that it honours."""
    needs: tuple[str, ...] = ()
    """The FACTS that must be true of the graph."""


_WALKING = SOLVE, LIST, COUNT, TRACE
_TEXTBOOK = "prefix", "forbid", "move_order", "proofs"
_BY_EDGES = "prefix", "require", "forbid"
_RESOURCES = "max_memory", "split", "workers", "executor"
_SYMMETRIC = "symmetry", "distinct"
_STEERED = *_TEXTBOOK, "tie_break", "seed"

ALGORITHMS = {
    AUTO: Algorithm(
        TASKS,
        {"cython": 64, "python": 800},
        (*_STEERED, "require", "clues", *_SYMMETRIC, *_RESOURCES),
    ),
    "plain-dfs": Algorithm(_WALKING, {"cython": 24, "python": 800}, _TEXTBOOK),
    "dfs": Algorithm(_WALKING, {"cython": 24, "python": 800}, _STEERED),
    "warnsdorff": Algorithm((SOLVE, TRACE), {"python": 800}, _STEERED),
    "cover": Algorithm((SOLVE,), {"cython": 64}, (*_BY_EDGES, "seed", *_SYMMETRIC)),
    "blocks": Algorithm((SOLVE,), {"cython": 4}, needs=("knight", "plain")),
    "edges": Algorithm((LIST, COUNT), {"cython": 8}, (*_BY_EDGES, "seed", *_SYMMETRIC)),
    "sweep": Algorithm(
        (COUNT,), {"cython": 8}, (*_BY_EDGES, "distinct", *_RESOURCES), ("reversible",)
    ),
    "clues": Algorithm((SOLVE, LIST, COUNT), {"cython": 0}, (*_BY_EDGES, "clues", "seed")),
    "formula": Algorithm((PATH, MAP), {"cython": 0, "python": 0}, needs=("knight", "plain")),
    "bfs": Algorithm((PATH, MAP, TRACE_PATH), {"cython": 12, "python": 64}, needs=("edges",)),
    "flood": Algorithm((PATH, MAP), {"cython": 3}, needs=("edges", "leaper", "short legs")),
    "astar": Algorithm((PATH,), {"cython": 0, "python": 0}, needs=("leaper",)),
    "bridge": Algorithm((PATH,), {"cython": 0, "python": 0}, needs=("knight",)),
}


def algorithms_for(*tasks: str) -> list[str]:
    return [name for name, row in ALGORITHMS.items() if any(task in row.tasks for task in tasks)]


_NAMES = {task: algorithms_for(task) for task in TASKS}  # "auto" is first in each
_ALGORITHM, _BACKEND = Option("algorithm"), Option("backend")


# Names that textbooks use, and the algorithms that they stand for.
_OTHER_NAMES = {
    "plain-dfs": "backtracking backtrack brute-force bruteforce naive recursive",
    "dfs": "depth-first depth-first-search",
    "warnsdorff": "greedy heuristic warnsdorf warnsdorffs warnsdorff's",
    "bfs": "breadth-first breadth-first-search dijkstra",
    "astar": "a* a-star",
}


def our_name_for(name: object, allowed: Collection[str]) -> str:
    """Return the end of an error's message: our name for that algorithm, if it has one."""
    word = name.lower().replace("_", "-").replace(" ", "-") if isinstance(name, str) else ""
    ours = [ours for ours in allowed if word in (ours, *_OTHER_NAMES.get(ours, "").split())]
    return f". We call that algorithm {ours[0]!r}" if ours else ""


def has_twins(algorithm: str) -> bool:
    """Whether the algorithm is written both in Cython and in Python."""
    return algorithm != AUTO and len(ALGORITHMS[algorithm].backends) == 2


class Method:
    """How a call is to be answered: the user's algorithm and backend, checked against the table.

    `facts` are those of the board and the piece, and `keywords` those that the user gave.
    """

    __slots__ = ("algorithm", "backend", "backend_is_named", "compiled", "facts", "keywords")

    def __init__(
        self, task: str, algorithm: str, backend: str, facts: frozenset[str], *keywords: str
    ) -> None:
        self.algorithm = one_of(algorithm, _ALGORITHM, _NAMES[task], our_name_for)
        self.backend_is_named = one_of(backend, _BACKEND, (AUTO, *BACKENDS)) != AUTO
        self.backend = _settled_backend(task, algorithm, backend)
        self.compiled = self.backend == "cython"
        self.facts, self.keywords = facts, frozenset(keywords)
        for fact in ALGORITHMS[algorithm].needs:
            if fact not in facts:
                options = Option("algorithm", algorithm), Option("algorithm", AUTO)
                raise refusal("{0} {2}; {1} takes any", *options, FACTS[fact])
        if algorithm == AUTO and not any(map(self.can_use, _NAMES[task][1:])):
            raise _none_is_usable(task, self.backend, facts, keywords)

    def can_use(self, algorithm: str) -> bool:
        """Whether an algorithm has this backend, suits the graph, and honours every keyword."""
        row = ALGORITHMS[algorithm]
        return (
            self.backend in row.backends
            and self.facts.issuperset(row.needs)
            and (not self.keywords or self.keywords.issubset(row.keywords))
        )


def _none_is_usable(
    task: str, backend: str, facts: frozenset[str], keywords: tuple[str, ...]
) -> ValueError:
    """Explain why "auto" has no algorithm to choose."""
    obstacles = []
    for name in algorithms_for(task)[1:]:
        row = ALGORITHMS[name]
        if set(keywords).issubset(row.keywords):
            lacking = (FACTS[fact] for fact in row.needs if fact not in facts)
            obstacles.append(Message("{!r} {}", name, next(lacking, f"has no {backend} backend")))
    if obstacles:
        return refusal(
            "no algorithm can answer this: " + "; ".join(["{}"] * len(obstacles)), *obstacles
        )
    honoured = {word for name in algorithms_for(task)[1:] for word in ALGORITHMS[name].keywords}
    keywords = tuple(word for word in keywords if word not in honoured)[:1] or keywords
    options = some_of([Option(name) for name in keywords], len(keywords))
    watched, together = (
        " that can be watched" * (task in _TRACING),
        " together" * (len(keywords) > 1),
    )
    return refusal("no algorithm{} honours {}{}", watched, options, together)


_cached_method = lru_cache(maxsize=256)(Method)


def choose_method(
    task: str, algorithm: str, backend: str, facts: frozenset[str], *keywords: str
) -> Method:
    """Return the Method for these arguments."""
    # A name that is no string may be unhashable. Method says clearly what is wrong with it.
    make = _cached_method if type(algorithm) is type(backend) is str else Method
    return make(task, algorithm, backend, facts, *keywords)


def _backends(task: str, algorithm: str) -> list[str]:
    return ["python"] if task in _TRACING else list(ALGORITHMS[algorithm].backends)


def _settled_backend(task: str, algorithm: str, backend: str) -> str:
    """Replace "auto" by the best backend that there is, and refuse one that there is not."""
    backends = _backends(task, algorithm)
    if backend == AUTO:
        backend = backends[0] if COMPILED else backends[-1]
    if backend not in backends:
        pairs = (f"{on!r} on {' or '.join(_backends(task, on))}" for on in algorithms_for(task))
        template = "{} has no {}. The pairs that exist: {}"
        raise refusal(
            template, Option("algorithm", algorithm), Option("backend", backend), "; ".join(pairs)
        )
    if backend == "cython" and not COMPILED:
        template = (
            "{} on the cython backend needs the compiled core, which is missing. "
            "Install a wheel, or leave algorithm and backend as 'auto'"
        )
        raise refusal(template, Option("algorithm", algorithm))
    return backend


def require_honoured(task: str, algorithm: str, keywords: Mapping[str, object]) -> None:
    """Refuse the first keyword that the algorithm cannot honour."""
    for name, value in keywords.items():
        if name not in ALGORITHMS[algorithm].keywords:
            others = [
                repr(other) for other in algorithms_for(task) if name in ALGORITHMS[other].keywords
            ]
            given = Option(name, value) if is_integer(value) or value is False else Option(name)
            template = "{} cannot honour {}; only {} can"
            raise refusal(template, Option("algorithm", algorithm), given, ", ".join(others))


def require_room(shape: Shape, algorithm: str, backend: str, extra_bytes: int = 0) -> None:
    """Refuse a board that is too large for a search that keeps state for every square."""
    area, board = shape[0] * shape[1], f"the {show_shape(shape)} board"
    needed = area * (ALGORITHMS[algorithm].backends[backend] + extra_bytes)
    require_memory(needed, f"{algorithm!r} on {board}")
    if area > MAX_SEARCH_AREA:
        raise TooLargeError(
            f"{board} has {area:,} squares, and {algorithm!r} takes at most {MAX_SEARCH_AREA:,}"
        )
