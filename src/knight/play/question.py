"""A question from the page: its checked values, its time limit, and its calls as Python code."""

import json
import re
from collections.abc import Callable, Collection
from time import monotonic
from typing import Any, TypeVar

import knight
from knight.leaper import KNIGHT, PIECES
from knight.runtime.messages import show

MAX_SIDE = 100
MAX_SECONDS = 30
_SECONDS_BETWEEN_REPORTS = 0.05

_JSON_TYPES = {
    bool: "true or false",
    int: "a whole number",
    str: "a string",
    list: "a list",
    dict: "an object",
}

T = TypeVar("T")
Report = Callable[[str], object]


class Question:
    """A question about one board and one piece. Its squares are names, such as "e4".

    Args:
        text: A JSON object.
        report: Called now and then during a search, with its progress as JSON. Whatever this
            function raises stops the search.
    """

    def __init__(self, text: str, report: Report) -> None:
        try:
            self._values = json.loads(text)
        except (ValueError, RecursionError) as error:
            raise ValueError(f"the question is not JSON: {error}") from None
        if not isinstance(self._values, dict):
            raise ValueError("the question must be a JSON object")
        self._report = report
        self._started = self._reported = monotonic()

        rows, cols, holes = self.get("rows", 8), self.get("cols", 8), self.squares("holes")
        if not (1 <= rows <= MAX_SIDE and 1 <= cols <= MAX_SIDE):
            raise ValueError(f"rows and cols must be from 1 to {MAX_SIDE}")
        self.board = knight.Board(rows, cols, blocked=holes)
        self.leaper = PIECES[self.choice("piece", PIECES)]
        self.closed = self.get("closed", False)
        self._lines = [f"board = Board({_arguments(str(rows), str(cols), blocked=holes or None)})"]

    def get(self, name: str, default: T) -> T:
        """Return a value, which must have the type of its default."""
        value: T = self._values.get(name, default)
        if type(value) is not type(default):
            raise ValueError(f"{name} must be {_JSON_TYPES[type(default)]}, not {show(value)}")
        return value

    def choice(self, name: str, choices: Collection[str]) -> str:
        """Return one of the choices. The first is the default."""
        value = self.get(name, next(iter(choices)))
        if value not in choices:
            raise ValueError(f"{name} must be one of {', '.join(choices)}, not {show(value)}")
        return value

    def rules(self) -> dict[str, Any]:
        """Return those of the keywords `start`, `end` and `closed` that the question sets."""
        rules = {"start": self.get("start", ""), "end": self.get("end", ""), "closed": self.closed}
        return {keyword: value for keyword, value in rules.items() if value}

    def squares(self, name: str) -> list[str]:
        return self.get(name, list[str]())

    def steps(self, name: str) -> dict[int, str]:
        """Return the square of each step. In JSON, the steps are strings."""
        steps = self.get(name, dict[str, str]())
        if not all(map(str.isdecimal, steps)):
            raise ValueError(f"the keys of {name} must be step numbers")
        return {int(step): square for step, square in steps.items()}

    def limits(self) -> dict[str, Any]:
        """Return the keywords that make a search report its progress and end in time."""
        seconds_left = round(self._started + MAX_SECONDS - monotonic())
        return {"timeout": max(seconds_left, 0), "progress": self._progress}

    def _progress(self, stats: knight.Stats) -> None:
        if (now := monotonic()) >= self._reported + _SECONDS_BETWEEN_REPORTS:
            self._reported = now
            self._report(json.dumps({"progress": {"nodes": stats.nodes}}))

    def call(self, name: str, function: Callable[..., T], *inner: Any, **keywords: Any) -> T:
        """Call a public function on the board, and write the call as `name = function(...)`.

        Args:
            name: The variable for the result, in the code. A new call replaces the line of an
                earlier call that has the same variable.
            function: The function to call.
            inner: For `replay` and `compare`, the function that they run.
            keywords: The arguments. Any that is None is left out.
        """
        keywords = {keyword: value for keyword, value in keywords.items() if value is not None}
        if self.leaper != KNIGHT:
            keywords["leaper"] = self.leaper
        arguments = _arguments(*(each.__name__ for each in inner), "board", **keywords)
        self._lines = [line for line in self._lines if not line.startswith(f"{name} = ")]
        self.write(f"{name} = {function.__name__}({arguments})")
        return function(*inner, self.board, **keywords, **self.limits())

    def puzzle(self) -> knight.Puzzle:
        """Return the puzzle that has the question's clues, and write it in the code."""
        rules = self.rules()
        if self.leaper != KNIGHT:
            rules["leaper"] = self.leaper
        clues = self.steps("clues")
        self.write(f"puzzle = Puzzle({_arguments('board', repr(clues), **rules)})")
        return knight.Puzzle(self.board, clues, **rules)

    def write(self, line: str) -> None:
        """Add a line to the code."""
        self._lines.append(line)

    def code(self) -> str:
        """Return a Python program that makes the calls so far."""
        body = "\n".join(self._lines).replace("'", '"')
        names = sorted(set(re.findall(r"(?<=[ =(])\w+(?=[(),.])", body)) & set(knight.__all__))
        return f"from knight import {', '.join(names)}\n\n{body}\n"


def _arguments(*words: str, **keywords: object) -> str:
    named = (f"{name}={value!r}" for name, value in keywords.items() if value is not None)
    return ", ".join([*words, *named])
