"""The library's messages for the shell: with flags, and the user's own coordinates and letters."""

import os
import re
from collections.abc import Callable
from typing import Any

from knight.runtime.messages import Option, Pairs, Phrase, Place, Shape, message_of, rewritten

# A speller is given a square and the shape of its board, and writes the square.
Speller = Callable[[tuple[int, int], Shape | None], str]

_ESCAPE = re.compile(r"\\(?:\\|x[0-9a-f]{2}|u[0-9a-f]{4}|U000[0-9a-f]{5})")
# Control characters, those that break or reorder a line, and bytes of a name that are not text.
_UNSAFE = re.compile("[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def spelt(value: Any, square: Speller | None = None) -> Any:
    """Rewrite a message with flags for keywords, and with squares as `square` spells them."""
    return rewritten(value, lambda part: _spelt_part(part, square))


def _spelt_part(value: Any, square: Speller | None) -> Any:
    match value:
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
    """Return the message of an error, as the command line prints it."""
    if isinstance(error, OSError) and error.strerror:
        place = "" if error.filename is None else f"{os.fsdecode(error.filename)!a}: "
        message = place + error.strerror
    elif isinstance(error, ImportError) and error.__cause__ is not None:
        message = str(error).strip().splitlines()[-1]  # NumPy's is a page long.
    else:
        message = spelt(message_of(error))
    return unescaped(message)


def unescaped(message: str) -> str:
    """Put back the visible characters that a message has escaped.

    The library quotes a user's text in ASCII, so that any program can print its messages. The
    command line has no need of that, since its streams escape whatever they cannot encode.
    """

    def character(escape: re.Match[str]) -> str:
        meant = escape[0].encode().decode("unicode_escape")
        return meant if meant.isprintable() else escape[0]

    return _ESCAPE.sub(character, message)


def file_name(name: str) -> str:
    """Return a file's name as it is, except for characters that could garble a line of output."""
    return _UNSAFE.sub(lambda unsafe: ascii(unsafe[0])[1:-1], name)
