"""`--watch`: showing a search step by step, in the terminal or in a file."""

import shutil
import sys
import textwrap
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import TYPE_CHECKING

import knight
from knight.board import Board
from knight.cli import terminal
from knight.cli.exits import Status
from knight.cli.notation import Notation
from knight.cli.output import EVERY_FORMAT, Output
from knight.cli.questions import Keywords
from knight.cli.reply import Outcome, Reply
from knight.cli.spelling import file_name
from knight.cli.viewport import Cell, Viewport
from knight.render.output import FILM_FORMATS
from knight.render.story import Story, failure
from knight.render.text import FREE, WITNESS
from knight.runtime.algorithms import TRACE, TRACE_PATH, algorithms_for
from knight.runtime.messages import counted, with_squares
from knight.square import Square
from knight.step import Question, Recorded

if TYPE_CHECKING:
    from knight.replaying import Recording

FORMATS = (*EVERY_FORMAT, "html")

FIRST_DELAY = 0.12  # seconds a step
SLOW_STEPS = 100
FRAME_SECONDS = 1 / 30
LONGEST_DELAY = 3600.0

_WORDS_ROOM = 480  # The board leaves room for this many characters about a step.
_KNIGHT = "\N{BLACK CHESS KNIGHT}"
_CANDIDATE: terminal.TextStyle = {"fg": "cyan", "bold": True}


@dataclass
class Watching:
    """The option --watch, and the options that go with it."""

    watch: bool
    delay: float | None
    max_steps: int | None

    def __post_init__(self) -> None:
        for name, value in ("--delay", self.delay), ("--max-steps", self.max_steps):
            if value is not None and not self.watch:
                raise ValueError(f"{name} needs --watch")

    def prepare(self, output: Output, answer: str) -> None:
        """Call `output.prepare` for an answer that is one route, and check these options too."""
        output.prepare(FORMATS, answer)
        if not self._records(output):
            if output.format == "html":
                raise ValueError("html is a player of the search, so it needs --watch")
            if self.max_steps is not None:
                raise ValueError("--max-steps needs -o FILE.html or -o FILE.gif")
        elif output.file is None:
            raise ValueError(f"--watch writes {output.format} only to a file; pass -o FILE")
        elif self.delay is not None:
            raise ValueError(f"--delay is for the terminal, not for {output.format}")
        elif odd := sorted(output.picture_options.keys() - {"title", "caption", "labels"}):
            raise ValueError(f"--{odd[0]} does not apply to a recorded search")

    def _records(self, output: Output) -> bool:
        return self.watch and output.format in FILM_FORMATS

    def answer(self, function: Callable[..., object], question: Keywords, reply: Reply) -> int:
        """Find a route and report it. With --watch, show the search first."""
        if not self.watch:
            return reply.route(reply.ask(function, question))
        from knight.replaying import MAX_STEPS, Recording

        watchable = algorithms_for(TRACE if function is knight.solve_tour else TRACE_PATH)
        if question["algorithm"] not in watchable or question["backend"] == "cython":
            raise ValueError(
                f"--watch shows the Python searches: {', '.join(watchable)}; not "
                f"--algorithm {question['algorithm']} --backend {question['backend']}"
            )
        recording, output = Recording(function, **question), reply.output
        board, notation = recording.board, reply.notation
        if self._records(output):
            replay = recording.replay(self.max_steps or MAX_STEPS)
            stats = recording.meter.stats()
            labels = "numbers" if notation.uses_numbers(board.shape) else "names"
            options = {"labels": labels, **output.picture_options, **notation.coordinates.keywords}
            replay.save(output.target, output.format, dpi=output.dpi, **options)
            output.remark(
                f"'{file_name(str(output.file))}' has {counted(len(replay.steps), 'step')}"
            )
            reply = Reply(board, Output(None, "text", output.quiet), notation)
        else:
            animate(recording, notation, self.delay, output)
            stats = recording.meter.stats()
        if recording.result is None:
            words = "gave up: the recording is full, and the search goes on; see --max-steps"
            terminal.say(terminal.wrapped(words, sys.stderr), aside=True)
            return Status.GAVE_UP
        outcome = Outcome(recording.result, stats)
        if not outcome.failed:
            return reply.route(outcome)
        goal = with_squares(recording.question.goal, lambda square: notation.spell(square, board))
        status = reply.failure(outcome, failure(outcome.result, goal))
        if status == Status.IMPOSSIBLE and not stats.nodes and question.get("proofs"):
            output.remark(
                "a quick proof answered first; to watch the search fail, pass --no-proofs"
            )
        return status


def animate(
    recording: "Recording", notation: Notation, delay: float | None, output: Output
) -> None:
    """Play the steps on stderr. If that is not a terminal, list them."""
    if not (first := list(islice(recording.steps, 1))):  # After that, the algorithm is known.
        return
    steps = chain(first, recording.steps)
    story = TerminalStory(recording.meter.algorithm, recording.question, recording.board, notation)
    if terminal.is_interactive(sys.stderr):
        return _play(steps, story, delay)
    output.remark(f"{story.heading()} {story.rule()}")
    for recorded in steps:
        story.apply(recorded)
        print("; ".join(story.words()), file=sys.stderr)
        if delay:
            time.sleep(min(delay, LONGEST_DELAY))


def default_delay(steps_shown: int) -> float:
    """Return the wait after a step. Waits shrink, so that they add up to 24 s at most."""
    return FIRST_DELAY * min(1.0, SLOW_STEPS / steps_shown) ** 2


class TerminalStory(Story):
    """Draws the board as text, as it stands after the steps so far."""

    def __init__(
        self, algorithm: str, question: Question, board: Board, notation: Notation
    ) -> None:
        super().__init__(algorithm, question, board.size, lambda at: notation.spell(at, board))
        self.board = board
        self.notation = notation
        self.knight = _KNIGHT if terminal.can_show(_KNIGHT, sys.stderr) else "N"
        self.viewport: Viewport | None = None

    def words(self) -> list[str]:
        """Add the exits of the candidates, for which the text's squares have no room."""
        action, *reasons = super().words()
        exits = " ".join(f"{self.name(each.square)}={each.exits}" for each in self.choice.untried)
        return [f"{action} (exits: {exits})" if exits else action, *reasons]

    def frame(self) -> str:
        choice, step, head = self.choice, self.latest.step, self.head
        waiting = self.queue or [candidate.square for candidate in choice.untried]
        signs: dict[Square, Cell] = dict.fromkeys(self.blamed, (WITNESS, terminal.ALARM))
        signs |= dict.fromkeys([step.square, *choice.tried], ("x", terminal.ALARM))
        signs |= dict.fromkeys(choice.skipped, ("-", terminal.ALARM))
        signs |= dict.fromkeys(waiting, ("+", _CANDIDATE))
        signs |= dict.fromkeys(islice(waiting, 1), ("*", _CANDIDATE))

        def cell(square: Square) -> Cell:
            if square == head:
                return self.knight, terminal.ALARM if self.latest.is_dead_end else terminal.END
            if square in self.path:
                depth = self.path[square]
                return str(depth), terminal.START if self.depths or depth == 1 else {}
            if square in signs:
                return signs[square]
            if square in self.depths:
                return str(self.depths[square]), {}
            return FREE, terminal.FAINT

        columns, lines = shutil.get_terminal_size()

        def fitted(*sentences: str) -> list[str]:
            return [line for sentence in sentences for line in textwrap.wrap(sentence, columns)]

        key = "* next, + " + ("later" if self.depths else "other, - skipped, ! cause, x undone")
        above = fitted(f"{self.heading()} {self.rule()}")
        room = lines - len(above) - max(_WORDS_ROOM // columns, 4), columns
        board = self._viewport_on(head or step.square, room).draw(cell)
        return "\n".join([*above, board, *fitted(*self.words(), f"{self.status()}. {key}")])

    def _viewport_on(self, square: Square, room: tuple[int, int]) -> Viewport:
        """Return a part of the board that shows the square. The part moves only when it must."""
        if self.viewport is None or not self.viewport.shows(square):
            widest = len(str(self.board.size))
            self.viewport = Viewport.around(self.board, self.notation, square, room, widest)
        return self.viewport


def _play(steps: Iterator[Recorded], story: TerminalStory, delay: float | None) -> None:
    from rich.console import Console
    from rich.live import Live
    from rich.text import Text

    console = Console(stderr=True, color_system="auto" if terminal.has_colour(sys.stderr) else None)
    with Live(console=console, auto_refresh=False, transient=True, redirect_stdout=False) as live:
        owed, next_frame = 0.0, 0.0
        for count, recorded in enumerate(steps, 1):
            story.apply(recorded)
            owed += default_delay(count) if delay is None else min(delay, LONGEST_DELAY)
            if time.perf_counter() + owed >= next_frame:  # Steps faster than the eye are skipped.
                frame = Text.from_ansi(story.frame(), no_wrap=True, overflow="crop")
                live.update(frame, refresh=True)
                time.sleep(owed)
                owed, next_frame = 0.0, time.perf_counter() + FRAME_SECONDS
