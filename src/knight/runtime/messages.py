"""Messages that can be worded both for Python and for the command line.

Each class here is a str that holds the wording for Python. It also keeps the parts that it was made
of. The command line uses those parts to write a keyword as a flag, and a square in the coordinates
that its user chose.
"""

import reprlib
import warnings
from collections.abc import Callable, Sequence
from typing import Any, Protocol, Self

from knight.square import Square, square_name

Shape = tuple[int, int]


class _Spelt(str):
    parts: tuple[Any, ...]

    @classmethod
    def _of(cls, text: str, *parts: object) -> Self:
        self = str.__new__(cls, text)
        self.parts = parts
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return str, (str(self),)


class Message(_Spelt):
    """A template filled in by `str.format`. A user's text must be a value, never the template."""

    def __new__(cls, template: str, /, *values: object, **named: object) -> Self:
        return cls._of(template.format(*values, **named), template, values, named)


class Place(_Spelt):
    """A square. It is given by name, unless a side of its board is longer than `longest_named`."""

    def __new__(cls, square: Shape, shape: Shape | None, longest_named: float = 10**30) -> Self:
        named = shape is not None and max(shape) <= longest_named
        text = square_name(*square, shape[0]) if shape and named else show(tuple(square))
        return cls._of(text, square, shape)


class Option(_Spelt):
    """A keyword, alone or with a value."""

    def __new__(cls, name: str, *value: object) -> Self:
        return cls._of("=".join([name, *map(show, value)]), name, *value)


class Phrase(_Spelt):
    """Two wordings of the same thing: one for Python, and one for the command line."""

    def __new__(cls, in_python: str, in_shell: str) -> Self:
        return cls._of(in_python, in_shell)


class Pairs(_Spelt):
    """The (row, col) pairs of squares that were just named. Left out if the names are pairs too."""

    def __new__(cls, pairs: Sequence[str]) -> Self:
        return cls._of(f" [{', '.join(pairs)}]")


def rewritten(value: Any, rewrite: Callable[[Any], Any]) -> Any:
    """Fill in a message again, with `rewrite(part)` in place of each of its parts."""
    if not isinstance(value, Message):
        return rewrite(value)
    template, values, named = value.parts
    named = {name: rewritten(each, rewrite) for name, each in named.items()}
    return template.format(*(rewritten(each, rewrite) for each in values), **named)


def with_squares(message: str, name: Callable[[Square], str] | None) -> str:
    """Return the message with its squares as `name` writes them, or unchanged if that is None."""

    def rewrite(part: Any) -> Any:
        if name and isinstance(part, Place):
            return name(Square(*part.parts[0]))
        return "" if name and isinstance(part, Pairs) else part

    return str(rewritten(message, rewrite))


def refusal(template: str, /, *values: object) -> ValueError:
    return ValueError(Message(template, *values))


def warn_unused(option: str, why: str) -> None:
    """Say that an option changes nothing. It is no error, since earlier releases accepted it."""
    warnings.warn(UserWarning(Message("{} has no effect: {}", option, why)), stacklevel=2)


def message_of(error: BaseException) -> str:
    """Return the error's message, as a Message if it is one."""
    return error.args[0] if error.args and isinstance(error.args[0], Message) else str(error)


class _Shortener(reprlib.Repr):
    def repr_int(self, x: int, level: int) -> str:
        repr(x)  # raises for too many digits, where newer Pythons would print an address
        return super().repr_int(x, level)


def show(value: object) -> str:
    """A short ASCII repr, safe for a value of any size."""
    if type(value) is int and abs(value) < 10**30:
        return str(value)
    try:
        text = _Shortener().repr(value)
    except ValueError:  # an integer with more digits than Python will print
        text = f"<an enormous {type(value).__name__}>"
    return text.encode("ascii", "backslashreplace").decode()


def show_shape(shape: Shape) -> str:
    return f"{show(shape[0])}x{show(shape[1])}"


class _Board(Protocol):
    rows: int
    cols: int
    size: int


def board_name(board: _Board | None, *, with_holes: bool = False) -> str:
    """Name a board in a message: "5x8", "5x8 with 2 blocked" or "the unbounded board"."""
    if board is None:
        return "the unbounded board"
    name = show_shape((board.rows, board.cols))
    if with_holes and (holes := board.rows * board.cols - board.size):
        return f"{name} with {holes:,} blocked"
    return name


def show_count(count: int) -> str:
    """Write a count with commas, or in scientific notation if it is very long."""
    if count < 10**30:
        return f"{count:,}"
    from decimal import Decimal  # a float would overflow

    return f"about {Decimal(count):.3e}"


def show_duration(seconds: float) -> str:
    """Write a rough length of time, such as "3 hours"."""
    for unit, length in ("year", 31_557_600), ("day", 86_400), ("hour", 3600), ("minute", 60):
        if seconds >= 2 * length:
            return counted(round(seconds / length), unit)
    return counted(round(seconds), "second")


def counted(count: int, noun: str) -> str:
    return f"{show_count(count)} {noun}{'s' * (count != 1)}"


def some_of(words: Sequence[str], total: int) -> Message:
    """Join the first few of `total` things, as in "a1, b2 and 7 more"."""
    if total > len(words):
        words = [*words, f"{show_count(total - len(words))} more"]
    template = ", ".join(["{}"] * (len(words) - 1))
    return Message(template + " and " * bool(template) + "{}" * bool(words), *words)
