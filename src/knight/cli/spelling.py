"""The library's messages in the command line's terms: flags, and the user's own coordinates."""

import os
import re
from collections.abc import Callable
from typing import Any

from knight.runtime.messages import Message, Option, Pairs, Phrase, Place, Shape, message_of

# A speller is given a square and the shape of its board, and writes the square.
Speller = Callable[[tuple[int, int], Shape | None], str]


def spelt(value: Any, square: Speller | None = None) -> Any:
    """Rewrite a message with flags for keywords, and with squares as `square` spells them."""
    match value:
        case Message(parts=(template, values, named)):
            named = {name: spelt(each, square) for name, each in named.items()}
            return template.format(*(spelt(each, square) for each in values), **named)
        case Option(parts=parts):
            return _flag(*parts)
        case Phrase(parts=(in_shell,)):
            return in_shell
        case Place(parts=parts) if square:
            return square(*parts)
        case Pairs() if square:
            return ""
    return value


def _flag(name: str, value: object = True) -> str:
    flag = name.replace("_", "-")
    if name in ("blocked", "start", "target") and isinstance(value, str):
        flag += "-chars"
    if isinstance(value, bool):
        return f"--{flag}" if value else f"--no-{flag}"
    word = ",".join(map(str, value)) if isinstance(value, tuple) else str(value)
    return f"--{flag} {word}" if re.fullmatch(r"-?\w[\w,-]*", word) else f'--{flag} "{word}"'


def describe(error: BaseException) -> str:
    """Return the message of an error, in ASCII."""
    if isinstance(error, OSError) and error.strerror:
        place = "" if error.filename is None else f"{os.fsdecode(error.filename)!a}: "
        message = place + error.strerror
    elif isinstance(error, ImportError) and error.__cause__ is not None:
        message = str(error).strip().splitlines()[-1]  # NumPy's is a page long.
    else:
        message = spelt(message_of(error))
    return message.encode("ascii", "backslashreplace").decode()
