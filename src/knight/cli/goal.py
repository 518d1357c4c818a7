"""The options with which `knight tour` searches for a best tour."""

from __future__ import annotations

from dataclasses import dataclass

import knight
from knight.cli import options, values
from knight.cli.boards import source
from knight.cli.options import QUESTION, SEARCH, GroupedOption
from knight.cli.output import suffix_of
from knight.cli.questions import Keywords, keywords_for
from knight.cli.reply import Reply
from knight.formats.text.source import open_input, read_text
from knight.runtime.backend import Array, np


@dataclass
class GoalOptions:
    """The options that are passed on as keywords of `best_tour`."""

    minimize: str | int | None
    maximize: str | int | None
    weights: str | None
    seconds: float | None

    @property
    def flag(self) -> str | None:
        """The option that names the goal, or None if there is no goal."""
        if self.minimize is not None:
            return "--minimize"
        return None if self.maximize is None else "--maximize"

    def __post_init__(self) -> None:
        options.needs("--weights", self.weights, "--minimize or --maximize", self.flag)
        options.needs("--seconds", self.seconds, "--minimize or --maximize", self.flag)

    def answer(self, question: Keywords, reply: Reply) -> int:
        """Search, write the tour, and remark on its geometry. Return the exit status."""
        question = keywords_for(knight.best_tour, question, str(self.flag)) | vars(self)
        if self.weights is not None:
            question["weights"] = _read_weights(self.weights)
        outcome = reply.ask(knight.best_tour, question)
        status = reply.route(outcome)
        if not (outcome.failed or reply.output.quiet):
            counts = str(outcome.result.geometry(question["closed"])).replace("\n", "; ")
            reply.output.remark(f"the best found, and a better may exist: {counts}")
        return status


def _goal(word: str) -> str | int:
    word = values.tidy(word).lower()
    return int(word) if word.isdecimal() and len(word) <= 3 else word


def _read_weights(file: str) -> Array:
    """Read a .npy file, or rows of numbers with spaces or commas between them."""
    with open_input(source(file)) as stream:
        if suffix_of(file) == "npy":
            return np.asarray(np.lib.format.read_array(stream))
        if not (text := read_text(stream).replace(",", " ")).strip():
            raise ValueError("there are no weights")
        return np.asarray(np.loadtxt(text.splitlines(), ndmin=2, comments=None))


goal_options = options.bundle(
    "goal",
    GoalOptions,
    GroupedOption(
        QUESTION,
        "--minimize",
        "Seek few turns, crossings, acute or obtuse angles, or angles of so many degrees.",
        type=_goal,
        metavar="GOAL",
    ),
    GroupedOption(QUESTION, "--maximize", "Seek many of them.", type=_goal, metavar="GOAL"),
    GroupedOption(QUESTION, "--weights", "How much each square's angle counts.", metavar="FILE"),
    GroupedOption(
        SEARCH, "--seconds", "How long to seek the goal.", type=values.SECONDS, metavar="SECONDS"
    ),
)
