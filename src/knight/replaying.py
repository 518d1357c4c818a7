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
from knight.formats.coordinates import Coordinates
from knight.paths import problem as path_problem
from knight.paths import tracing as path_tracing
from knight.paths.single import shortest_path
from knight.render.story import verdict
from knight.route import Route
from knight.runtime.algorithms import AUTO, TRACE, TRACE_PATH
from knight.runtime.arguments import integer
from knight.runtime.errors import GaveUpError, KnightError
from knight.runtime.machine import require_memory
from knight.runtime.messages import board_name, counted, show
from knight.runtime.meter import Meter
from knight.runtime.threads import SharedIterator
from knight.square import Square
from knight.step import Question, Recorded, Step
from knight.tours import problem as tour_problem
from knight.tours import tracing as tour_tracing
from knight.tours.solve import solve_tour
from knight.values import public

if TYPE_CHECKING:
    from knight.formats.atomic import File
    from knight.render.film import Film
    from knight.render.style import Style

MAX_STEPS = 2000
_BYTES_PER_STEP = 1200


class Recording:
    """A call of `solve_tour` or `shortest_path`, which runs as its `steps` are read.

    When they have ended, `result` is what the call would have returned or raised.
    """

    board: Board
    end: Square | None
    question: Question
    result: Route | KnightError | None = None

    def __init__(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> None:
        if function is not solve_tour and function is not shortest_path:
            raise TypeError(
                "function must be solve_tour or shortest_path itself, followed by its arguments, "
                f"as in (solve_tour, 5, 'a1'), not {show(function)}"
            )
        call = signature(function).bind(*args, **kwargs)
        call.apply_defaults()
        given = call.arguments
        if given.pop("_misplaced", ()):
            tour_problem.reject_extra_arguments("solve_tour", *args)
        search: Generator[Recorded, None, Route | KnightError]
        if function is solve_tour:
            problem = tour_problem.validate(TRACE, given)
            self.meter, self.board = problem.meter, problem.board
            self.end = None if given["end"] is None else square_at(self.board, problem.end)
            self.question, search = tour_tracing.question(problem), tour_tracing.record(problem)
        else:
            if given["board"] is None:
                raise ValueError("breadth-first search can be watched only on a board with edges")
            limits = [given.pop(name) for name in ("timeout", "max_nodes", "progress")]
            trip = path_problem.validate(TRACE_PATH, **given)
            assert trip.board is not None
            self.meter = Meter(trip.method, *limits)
            self.board = trip.board
            self.end = Square(*trip.end) if len(trip.choices[1]) == 1 else None
            self.question, search = (
                path_tracing.question(trip),
                path_tracing.record(trip, self.meter),
            )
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
        return Replay(
            self.board,
            self.meter.algorithm,
            tuple(each.step for each in recorded),
            tuple(each.exits for each in recorded),
            self.result,
            self.end,
            tuple(self.question),
            tuple(each[2:] for each in recorded),
        )


@public
@dataclass(frozen=True, repr=False)
class Replay:
    """A recorded search. In a notebook it is a player; `save` writes that as a page, or a GIF."""

    board: Board
    """The board that was searched."""
    algorithm: str
    """The algorithm that ran, or "auto" if a quick proof gave the answer first."""
    steps: tuple[Step, ...]
    """The steps of the search, in order."""
    exits: tuple[tuple[int, ...], ...]
    """For each step of a tour's search, the exits of each of its candidates."""
    result: Route | KnightError | None = field(hash=False)
    """What the call would have returned or raised; None if `max_steps` came first."""
    _end: Square | None
    # Plain tuples keep private classes out of pickles. A pickle of release 1.1 has neither field.
    _question: tuple[Any, ...] = field(default=(), compare=False)
    _reasons: tuple[tuple[Any, ...], ...] = field(default=(), compare=False)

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
        one_based: bool = False,
        xy: bool = False,
    ) -> None:
        """Write the search as a web page that plays it, or as an animated GIF.

        Args:
            file: A path, or an open stream.
            format: "html", which needs no network, or "gif". The default is the file's suffix.
            title: A heading above the board.
            caption: Text below the board.
            labels: What to write along the edges: "names", "numbers" or "none".
            dpi: Dots per inch, for a GIF.
            one_based: Write squares as numbers that count from 1.
            xy: Write squares as numbers, with the column first.

        Raises:
            ValueError: The format is unknown, or an option has a wrong value.
            ImportError: A GIF needs Matplotlib, which is missing.
        """
        from knight.formats.atomic import chosen_format
        from knight.render.output import FILM_FORMATS
        from knight.render.picture import save_film
        from knight.render.style import Style

        format = chosen_format(file, format, FILM_FORMATS)
        coordinates = Coordinates.checked(one_based, xy)
        if labels is None and any(coordinates):
            labels = "numbers"
        style = Style(title=title, caption=caption, labels=labels)
        save_film(self._film(style, coordinates, format == "html"), file, format, dpi)

    def _film(self, style: Style, coordinates: Coordinates, for_player: bool) -> Film:
        from knight.render.search_layout import Search, search_film

        rows = zip(self.steps, self.exits, self._reasons or [()] * len(self.steps), strict=True)
        recorded = [Recorded(step, exits, *reasons) for step, exits, reasons in rows]
        question = Question(*self._question)
        search = Search(self.board, self.algorithm, question, recorded, self.result, self._end)
        return search_film(search, style, coordinates, for_player)

    def _repr_html_(self) -> str:
        from knight.render.player import to_iframe
        from knight.render.style import Style

        return to_iframe(self._film(Style(), Coordinates(), for_player=True))

    def __repr__(self) -> str:
        name = "a quick proof" if self.algorithm == AUTO else self.algorithm
        subject = f"{name} on {board_name(self.board)}, {counted(len(self.steps), 'step')}"
        ending = verdict(self.result, Question(*self._question).goal)
        return f"<Replay: {subject}; {ending}>"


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
