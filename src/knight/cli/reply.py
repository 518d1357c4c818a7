"""Calling the library, and reporting the outcome: an answer, and a remark on stderr."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from importlib import import_module
from itertools import chain, islice
from typing import Any, NamedTuple, TextIO

import knight
from knight.bench import format_seconds, measure
from knight.board import Board, hole_count
from knight.cli import documents, terminal
from knight.cli.exits import OUT_OF_MEMORY, Status
from knight.cli.notation import Notation
from knight.cli.output import Output
from knight.cli.questions import Keywords
from knight.cli.spelling import spelt
from knight.cli.viewport import witness_drawing
from knight.errors import ImpossibleError
from knight.formats.json_lines import any_number_of_digits, json_line
from knight.render.style import FOR_EVERY_PICTURE, LINE
from knight.render.text import MOST_LISTED, fits
from knight.route import CoveringRoute, Route, Tour, route_data
from knight.route.longest import LongestRoute
from knight.route.storage import of_indices
from knight.runtime.backend import np
from knight.runtime.errors import GaveUpError, TooLargeError
from knight.runtime.messages import board_name, counted, message_of
from knight.square import Square
from knight.stats import Stats
from knight.tours.keywords import CONSTRAINT, keywords_with_role

_MOST_ON_A_SHEET = 2000
_SPELT_OUT = 16  # the most squares that a summary names
# These keywords decide whether there is an answer. The others only steer the search.
_QUESTION = {"board", "start", "end", "closed", "leaper", *keywords_with_role(CONSTRAINT)}
_REASON_SECONDS = 1.0


class Outcome(NamedTuple):
    """What a call gave, and what it cost. `result` is the answer, or the error in its place."""

    result: Any
    stats: Stats

    @property
    def status(self) -> Status:
        if isinstance(self.result, ImpossibleError):
            return Status.IMPOSSIBLE
        return Status.GAVE_UP if isinstance(self.result, GaveUpError) else Status.FOUND

    @property
    def failed(self) -> bool:
        return self.status != Status.FOUND


def attempt(work: Callable[[], object]) -> Outcome:
    """Call `work` and measure it. An ImpossibleError or a GaveUpError becomes the result."""

    def caught() -> object:
        try:
            return work()
        except (ImpossibleError, GaveUpError) as error:
            return error.with_traceback(None)  # The traceback would keep the search's memory.
        except MemoryError:
            return GaveUpError(OUT_OF_MEMORY, Stats("", ""))

    return Outcome(*measure(caught))


def why_none(solve: Callable[..., object], question: Keywords) -> ImpossibleError:
    """Find the reason for a count of 0 or an empty list, by giving `solve` a short time."""
    facts = {name: question[name] for name in question.keys() & _QUESTION}
    try:
        solve(**facts, timeout=_REASON_SECONDS)
    except ImpossibleError as proof:
        return proof
    except (GaveUpError, TooLargeError, MemoryError):
        return ImpossibleError("none: an exhaustive search tried every possibility", "exhausted")
    raise RuntimeError(f"one search found none, but {solve.__name__} finds one")


def preload_numpy() -> None:
    """Load NumPy now, so that its loading is not counted in the time of a search."""
    import_module("numpy")


class Reply:
    """Reports the outcome of a question about one board. Reporting returns the exit status."""

    def __init__(self, board: Board | None, output: Output, notation: Notation) -> None:
        self.board = board
        self.output = output
        self.notation = notation

    def ask(self, function: Callable[..., object], question: Keywords) -> Outcome:
        with self.output.search_bar() as bar:
            return attempt(lambda: function(**question, progress=bar.searching))

    def summarise(self, what: str, stats: Stats) -> None:
        """Make the remark that ends a command: what was found, by which algorithm, how fast."""
        work = f"{counted(stats.nodes, 'node')}, " if stats.nodes else ""
        name = "quick proofs" if stats.algorithm == "auto" else stats.algorithm
        how = f"{name} ({stats.backend}), {work}{format_seconds(stats.seconds)}"
        self.output.remark(f"{what}; {how}")

    def document(self, status: str, stats: Stats, **keys: object) -> dict[str, object]:
        keys |= self.notation.coordinates.keywords
        return {"status": status, **keys, "stats": documents.stats_object(stats)}

    @property
    def board_name(self) -> str:
        return board_name(self.board, with_holes=True)

    # Found

    def route(self, outcome: Outcome) -> Status:
        if outcome.failed:
            return self.failure(outcome)
        route, output = outcome.result, self.output
        if output.is_picture:
            route.save(output.target, output.format, dpi=output.dpi, **output.picture_options)
        elif output.layout == "line":
            output.write(documents.LineWriter(self.board, self.notation).chunks(route))
        elif output.format == "text" and output.layout != "list" and _is_small(self.board):
            output.print(_numbered(route))
        elif (
            output.format == "text" and output.is_terminal and not output.layout and _is_long(route)
        ):
            output.print(self._abbreviated(route))
            output.remark("for all of it, pass -o FILE or use a pipe")
        else:
            self._save(route, outcome.stats)
        self.summarise(self._route_summary(route), outcome.stats)
        return Status.FOUND

    def _save(self, route: Route, stats: Stats) -> None:
        from knight.formats.writing import write_route

        output, layout = self.output, self.output.layout
        if output.format == "text" and not isinstance(route, CoveringRoute):
            layout = layout or "list"
        with output.writing_bar() as bar:
            write_route(
                route_data(route),
                output.target,
                "txt" if output.format == "text" else output.format,
                layout=layout,
                **self.notation.coordinates.keywords,
                progress=bar.writing,
                extra={
                    "status": "found",
                    "moves": route.moves,
                    **self._longest_keys(route),
                    "stats": documents.stats_object(stats),
                },
            )

    def _longest_keys(self, route: Route) -> dict[str, object]:
        if not isinstance(route, LongestRoute) or self.output.format != "json":
            return {}
        left_out = self.notation.pairs(route.left_out)
        return {"bound": route.bound, "proved": route.proved, "left_out": left_out}

    def _abbreviated(self, route: Route) -> str:
        if isinstance(route, CoveringRoute):
            return _numbered(route)
        first, last = (" ".join(map(self._spell, part)) for part in (route[:3], route[-3:]))
        return f"{first} ... {last}\n({len(route):,} squares, abbreviated)"

    def _route_summary(self, route: Route) -> str:
        ends = f"from {self._spell(route[0])} to {self._spell(route[-1])}"
        if isinstance(route, Tour):
            return f"{'closed' if route.closed else 'open'} tour of {self.board_name} {ends}"
        if isinstance(route, LongestRoute):
            return self._longest_summary(route, ends)
        moves = f"{counted(route.moves, 'move')} on {self.board_name}"
        if len(route) > _SPELT_OUT:
            return f"{moves} {ends}"
        return f"{moves}: {' '.join(map(self._spell, route))}"

    def _longest_summary(self, route: LongestRoute, ends: str) -> str:
        share = f"{len(route):,} of the {counted(route.board.size, 'square')} of {self.board_name}"
        verdict = "proved longest" if route.proved else f"no route has over {route.bound:,}"
        summary = f"{'closed' if route.closed else 'open'} route over {share} {ends}, {verdict}"
        if 0 < route.board.size - len(route) <= _SPELT_OUT:
            summary += f"; left out: {' '.join(map(self._spell, route.left_out))}"
        return summary

    def _spell(self, square: Square) -> str:
        return self.notation.spell(square, self.board)

    def number(self, key: str, value: int, what: str, stats: Stats, **keys: object) -> Status:
        if self.output.format == "json":
            document = self.document("found", stats, **{key: value}, **keys)
            self.output.write([json_line(document)])
        else:
            with any_number_of_digits():
                self.output.print(str(value))
        self.summarise(what, stats)
        return Status.FOUND

    def stream(
        self,
        function: Callable[..., Iterator[Route]],
        question: Keywords,
        limit: int | None,
        noun: str,
        solve: Callable[..., object],
    ) -> Status:
        """Write routes as they are found, one a line. They are kept even if the search gives up.

        If there is no route, `solve` is asked for the reason.
        """
        if self.output.is_picture:
            return self._sheet(function, question, limit, noun, solve)
        as_json = self.output.format == "json"
        writer = self._line_writer(question)
        count = 0

        def report(stats: Stats) -> None:
            sys.stdout.flush()  # The reader of a pipe must not wait for a slow search.
            bar.update(stats.algorithm, count / limit if limit else None, counted(count, noun))

        def write_all() -> None:
            nonlocal count
            for route in islice(
                function(**question, progress=report), limit and min(limit, sys.maxsize)
            ):
                for chunk in writer.chunks(route):
                    write(chunk)
                count += 1

        with self.output.writing_bar() as bar, self.output.writer() as write:
            outcome = attempt(write_all)
            if not (outcome.failed or count):
                outcome = outcome._replace(result=why_none(solve, question))
            if outcome.failed and as_json:
                write(json_line(self._failure_document(outcome, count=count)))
        if outcome.failed and not as_json:
            self._aside(outcome.result)
        self.summarise(f"{counted(count, noun)} on {self.board_name}", outcome.stats)
        return outcome.status

    def _line_writer(self, question: Keywords) -> documents.LineWriter:
        if self.output.format != "json":
            return documents.LineWriter(self.board, self.notation)
        head: dict[str, object] = {"status": "found"}
        if "closed" in question:  # A path is short, so it leaves its board out.
            head |= documents.setting_keys(self.board, question["leaper"], self.notation)
        return documents.LineWriter(self.board, self.notation, head)

    def sample(self, question: Keywords, count: int) -> Status:
        """Draw random tours, and write them as one array, on a sheet, or one a line."""
        from knight.formats.arrays import npy_file

        if self.output.is_picture and count > _MOST_ON_A_SHEET:
            raise ValueError(f"a sheet holds at most {_MOST_ON_A_SHEET:,} tours")
        outcome = self.ask(knight.sample_tours, question | {"count": count})
        if outcome.failed:
            return self.failure(outcome)
        tours = (of_indices(Tour, self.board, question["leaper"], row) for row in outcome.result)
        if self.output.format == "npy":
            self.output.write(npy_file(outcome.result))
        elif self.output.is_picture:
            self.output.save_sheet(tours)
        else:
            self.output.write(chain.from_iterable(map(self._line_writer(question).chunks, tours)))
        self.summarise(f"{counted(count, 'random tour')} on {self.board_name}", outcome.stats)
        return Status.FOUND

    def _sheet(
        self,
        function: Callable[..., Iterator[Route]],
        question: Keywords,
        limit: int | None,
        noun: str,
        solve: Callable[..., object],
    ) -> Status:
        """Do as `stream` does, but draw the routes on a sheet."""
        routes: list[Route] = []
        most = min(limit or _MOST_ON_A_SHEET + 1, _MOST_ON_A_SHEET + 1)
        outcome = self.ask(lambda **given: routes.extend(islice(function(**given), most)), question)
        if len(routes) > _MOST_ON_A_SHEET:
            raise ValueError(f"a sheet holds at most {_MOST_ON_A_SHEET:,} {noun}s; pass --limit N")
        if not routes:
            return self.failure(
                outcome if outcome.failed else outcome._replace(result=why_none(solve, question))
            )
        self.output.save_sheet(routes)
        if outcome.failed:
            self._aside(outcome.result)
        self.summarise(f"{counted(len(routes), noun)} on {self.board_name}", outcome.stats)
        return outcome.status

    # Impossible, or not settled

    def none(self, stats: Stats, solve: Callable[..., object], question: Keywords) -> Status:
        """Report a count of 0. The number is the answer, and the reason is a remark."""
        outcome = Outcome(why_none(solve, question), stats)
        if self.output.format == "json":
            self.output.write([json_line(self._failure_document(outcome, count=0))])
        else:
            self.output.print("0")
            if not self.output.quiet:
                self._aside(outcome.result)
        self.summarise(f"none on {self.board_name}", outcome.stats)
        return Status.IMPOSSIBLE

    def failure(self, outcome: Outcome, summary: str = "") -> Status:
        error, output = outcome.result, self.output
        is_proof = isinstance(error, ImpossibleError)
        if output.format == "json":
            self._write_failure(outcome)
        elif is_proof and (output.format == "text" or output.file is not None):
            terminal.say(self._explanation(error, sys.stdout))
        else:
            self._aside(error)
        if is_proof and output.is_picture and error.board is not None:
            given = output.picture_options  # Some of them may apply only to a route.
            options = {name: given[name] for name in FOR_EVERY_PICTURE if name in given}
            if options.get("style") == LINE:
                del options["style"]
            caption = error._caption(self._spelt)  # noqa: SLF001
            picture = error.picture(**{"caption": caption, **options})
            picture.save(output.target, output.format, dpi=output.dpi)
            for name in sorted(given.keys() - options.keys()):
                output.remark(f"note: the picture shows the proof, so --{name} does not apply")
        verdict = "proved impossible" if is_proof else "not settled"
        self.summarise(summary or f"{verdict} on {self.board_name}", outcome.stats)
        return outcome.status

    def _write_failure(self, outcome: Outcome) -> None:
        partial = getattr(outcome.result, "partial", None)
        document = self._failure_document(outcome)
        if partial is None:
            self.output.write([json_line(document)])
            return

        document |= documents.setting_keys(self.board, partial.leaper, self.notation)
        document |= self._longest_keys(partial)
        squares = self.notation.coordinates.write(np.asarray(partial))
        with self.output.writing_bar() as bar:
            self.output.write(documents.json_with_array(document, "partial", squares, bar.writing))

    def _failure_document(self, outcome: Outcome, **keys: object) -> dict[str, object]:
        error, stats = outcome
        keys["message"] = self._message(error)
        if isinstance(error, GaveUpError):
            return self.document("gave-up", stats, **keys)
        witness = self.notation.pairs(error.squares)
        return self.document("impossible", stats, reason=error.reason, **keys, witness=witness)

    def _message(self, error: Exception) -> str:
        return self._spelt(message_of(error))

    def _spelt(self, message: str) -> str:
        return str(spelt(message, self.notation.spell_on))

    def _aside(self, error: ImpossibleError | GaveUpError) -> None:
        terminal.say(self._explanation(error, sys.stderr), aside=True)

    def _explanation(self, error: ImpossibleError | GaveUpError, stream: TextIO) -> str:
        """Return the error's message, above a drawing of its witness or of the longest route."""
        sentence = terminal.wrapped(self._message(error), stream)
        board = self.board
        if isinstance(error, GaveUpError):
            if error.partial is None or not _is_small(board) or self.output.quiet:
                return sentence
            longest = f"the longest route seen has {counted(len(error.partial), 'square')}:"
            return f"{sentence}\n{longest}\n{_numbered(error.partial)}"
        if board is None or not (error.squares or (_is_small(board) and hole_count(board))):
            return sentence
        drawing = witness_drawing(board, error.squares, self.notation, terminal.width(stream))
        return f"{sentence}\n\n{drawing}"


def _is_small(board: Board | None) -> bool:
    return board is not None and fits(board)


def _is_long(route: Route) -> bool:
    return isinstance(route, CoveringRoute) or len(route) > MOST_LISTED


def _numbered(route: Route) -> str:
    return terminal.painted(str(route), {str(len(route)): terminal.END, "1": terminal.START}.get)
