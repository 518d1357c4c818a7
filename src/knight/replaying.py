"""Recording a Python search, to be watched in a notebook, a browser, a GIF or the terminal.

The module is not called `replay`, since importing it would then hide the function of that name.
"""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass, field
from inspect import signature
from itertools import islice
from typing import TYPE_CHECKING, Any

from knight.board import Board, square_at
from knight.paths import problem as path_problem
from knight.paths import tracing as path_tracing
from knight.paths.single import shortest_path
from knight.route import Route, Tour
from knight.runtime.algorithms import AUTO, TRACE, TRACE_PATH
from knight.runtime.arguments import integer
from knight.runtime.errors import GaveUpError, KnightError
from knight.runtime.machine import require_memory
from knight.runtime.messages import board_name, counted, show
from knight.runtime.meter import Meter
from knight.runtime.threads import SharedIterator
from knight.square import Square
from knight.step import Recorded, Step
from knight.tours import problem as tour_problem
from knight.tours import tracing as tour_tracing
from knight.tours.solve import solve_tour
from knight.values import public

if TYPE_CHECKING:
    from knight.formats.atomic import File
    from knight.render.film import Film
    from knight.render.style import Style

MAX_STEPS = 2000
_BYTES_PER_STEP = 800


class Recording:
    """A call of `solve_tour` or `shortest_path`, which runs as its `steps` are read.

    When they have ended, `result` is what the call would have returned or raised.
    """

    board: Board
    end: Square | None
    result: Route | KnightError | None = None

    def __init__(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> None:
        if function is not solve_tour and function is not shortest_path:
            raise TypeError(
                "function must be solve_tour or shortest_path itself, followed by its arguments, "
                f"as in (solve_tour, 5, 'a1'), not {show(function)}"
            )
        call = signature(function).bind(*args, **kwargs)
        call.apply_defaults()
        question = call.arguments
        if question.pop("_misplaced", ()):
            tour_problem.reject_extra_arguments("solve_tour", *args)
        search: Generator[Recorded, None, Route | KnightError]
        if function is solve_tour:
            problem = tour_problem.validate(TRACE, question)
            self.meter, self.board = problem.meter, problem.board
            self.end = None if question["end"] is None else square_at(self.board, problem.end)
            search = tour_tracing.record(problem)
        else:
            if question["board"] is None:
                raise ValueError("breadth-first search can be watched only on a board with edges")
            limits = [question.pop(name) for name in ("timeout", "max_nodes", "progress")]
            trip = path_problem.validate(TRACE_PATH, **question)
            assert trip.board is not None
            self.meter = Meter(trip.method, *limits)
            self.board = trip.board
            self.end = Square(*trip.end) if len(trip.choices[1]) == 1 else None
            search = path_tracing.record(trip, self.meter)
        self.steps: Iterator[Recorded] = SharedIterator(self._run(search), self.meter)

    def _run(
        self, search: Generator[Recorded, None, Route | KnightError]
    ) -> Generator[Recorded, None, None]:
        try:
            self.result = yield from search
        except GaveUpError as error:
            if not self.meter.raised(error):
                raise
            self.result = error.with_traceback(None)  # which frees the search's memory

    def replay(self, max_steps: int) -> Replay:
        max_steps = integer(max_steps, "max_steps", 1)
        require_memory(_BYTES_PER_STEP * max_steps, f"a recording of {show(max_steps)} steps")
        # One more tells a search that is cut short from one that has just ended.
        recorded = list(islice(self.steps, max_steps + 1))[:max_steps]
        steps, exits = zip(*recorded, strict=True) if recorded else ((), ())
        return Replay(self.board, self.meter.algorithm, steps, exits, self.result, self.end)


@public
@dataclass(frozen=True, repr=False)
class Replay:
    """A recorded search. In a notebook it is a player; `save` writes that as a page, or a GIF."""

    board: Board
    algorithm: str
    """What ran; "auto" if a quick proof forestalled it."""
    steps: tuple[Step, ...]
    exits: tuple[tuple[int, ...], ...]
    """For each step of a tour's search, the exits of each of its candidates."""
    result: Route | KnightError | None = field(hash=False)
    """What the call would have returned or raised; None if `max_steps` came first."""
    _end: Square | None

    @property
    def complete(self) -> bool:
        """Whether the steps go on to the end of the call."""
        return self.result is not None

    def save(
        self,
        file: File,
        format: str | None = None,
        *,
        title: str | None = None,
        caption: str | None = None,
        labels: str | None = None,
        dpi: float | None = None,
    ) -> None:
        """Write the search as a web page that plays it, or as an animated GIF.

        Args:
            file: A path, or an open stream.
            format: "html", which needs no network, or "gif". The default is the file's suffix.
            title: A heading above the board.
            caption: Text below the board.
            labels: What to write along the edges: "names", "numbers" or "none".
            dpi: Dots per inch, for a GIF.

        Raises:
            ValueError: The format is unknown, or an option has a wrong value.
            ImportError: A GIF needs Matplotlib, which is missing.
        """
        from knight.render.picture import save_film
        from knight.render.style import Style

        save_film(self._film(Style(title=title, caption=caption, labels=labels)), file, format, dpi)

    def _film(self, style: Style) -> Film:
        from knight.render.search_layout import search_film

        recorded = list(zip(self.steps, self.exits, strict=True))
        return search_film(self.board, recorded, self._end, style, self._subject(), self._verdict())

    def _subject(self) -> str:
        name = "a quick proof" if self.algorithm == AUTO else self.algorithm
        return f"{name} on {board_name(self.board)}, {counted(len(self.steps), 'step')}"

    def _verdict(self) -> str:
        result = self.result
        if result is None:
            return "the recording stops here, and the search goes on"
        if isinstance(result, Tour):
            return f"found {'a closed' if result.closed else 'an open'} tour"
        if isinstance(result, Route):
            return f"found a path of {counted(result.moves, 'move')}"
        return str(result)

    def _repr_html_(self) -> str:
        from knight.render.player import to_iframe
        from knight.render.style import Style

        return to_iframe(self._film(Style()))

    def __repr__(self) -> str:
        return f"<Replay: {self._subject()}; {self._verdict()}>"


@public
def replay(
    function: Callable[..., Any], /, *args: Any, max_steps: int = MAX_STEPS, **kwargs: Any
) -> Replay:
    """Record up to `max_steps` steps of `solve_tour(...)` or `shortest_path(...)`, in Python.

    The algorithm is "dfs" (the default), "plain-dfs" or "warnsdorff" for a tour, and "bfs" for a
    path. The search is what is wanted here, so `proofs` is False unless it is given. A proof that
    there is no answer, or a search that gives up, is the `result` and is not raised.

    >>> replay(solve_tour, 5, "a5", algorithm="plain-dfs")
    <Replay: plain-dfs on 5x5, 57 steps; found an open tour>
    """
    if function is solve_tour:
        kwargs.setdefault("proofs", False)
    return Recording(function, *args, **kwargs).replay(max_steps)
