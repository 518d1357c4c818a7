"""From a file, in whatever encoding it was saved, to tidy lines of text."""

import contextlib
import os
import re
import sys
from collections.abc import Callable, Iterator
from typing import IO, Any, TypeVar

from charset_normalizer import from_bytes

from knight.formats.atomic import File
from knight.runtime.errors import TooLargeError
from knight.runtime.machine import require_memory
from knight.runtime.messages import Message, message_of, refusal, show

Parsed = TypeVar("Parsed")

MAX_TEXT_BYTES = 256 * 2**20
MAX_LINES = 20_000_000
_BYTES_PER_CHARACTER = 16  # about what a reader needs at its peak

_NOT_TEXT = {
    b"PK\x03\x04": "a workbook or a zip archive; save the sheet as CSV",
    b"\xd0\xcf\x11\xe0": "an old Office document; save it as CSV or text",
    b"\x1f\x8b": "compressed; unpack it first",
    b"\x89PNG": "a picture; routes are read from .txt, .csv, .json or .npy",
    b"%PDF": "a PDF; routes are read from .txt, .csv, .json or .npy",
    b"\x93NUMPY": "a NumPy array, where text is needed",
}
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "gbk", "cp1252"]

# What keyboards, word processors and terminals produce, and the ASCII that it stands for.
_FANCY = {
    "": "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\ufe0e\ufe0f",
    " ": "\xa0\u2002\u2003\u2007\u2009\u202f\u3000",
    "\n": "\x85\u2028\u2029",
    "-": "\u2010\u2011\u2012\u2013\u2014\u2015\u2212",
    "=": "\u2500\u2501\u2504\u2505\u2508\u2509\u254c\u254d\u2550",
    "|": "\xa6\u2502\u2503\u2506\u2507\u250a\u250b\u254e\u254f\u2551",
    ">": "\u2192\u21d2\u2794\u279c\u27a1\u27f6",
    ".": "\xb7\u2022\u22c5\u3002\u30fb",
    "...": "\u2026\u22ee\u22ef",
    "x": "\xd7\u2715\u2717",
    "#": "\u2588\u25a0",
}
_LOOK_ALIKES: dict[int, int | str] = {
    **{code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)},  # full-width forms
    **dict.fromkeys(range(0x2500, 0x2580), "+"),  # box corners and crossings
    **str.maketrans("\u201c\u201d\u2018\u2019\u3001\u3010\u3011", "\"\"'',[]"),
    **{ord(char): plain for plain, chars in _FANCY.items() for char in chars},
}


def quote(text: str) -> str:
    """Quote a little of the user's text for an error message, in ASCII."""
    text = text.strip()
    return ascii(text if len(text) <= 40 else text[:37] + "...")


def abbreviated(index: int) -> ValueError:
    """Return the error for a line with an ellipsis."""
    template = "line {} shows that the text is abbreviated; save the whole of it to a file"
    return refusal(template, index + 1)


@contextlib.contextmanager
def open_input(file: File) -> Iterator[IO[Any]]:
    """Yield a stream for a path or an open stream. Errors in its content name it, if possible."""
    with contextlib.ExitStack() as stack:
        if isinstance(file, str | os.PathLike):
            path = os.fsdecode(file)
            if "\n" in path:
                raise refusal("file must be a path, not the text {}; use io.StringIO", quote(path))
            name, file = ascii(path), stack.enter_context(open(path, "rb"))
        elif hasattr(file, "read"):
            name = "standard input" if file is getattr(sys.stdin, "buffer", None) else ""
        else:
            raise TypeError(f"file must be a path or an open stream, not {show(file)}")
        try:
            yield file
        except ValueError as error:
            if name and type(error) in (ValueError, TooLargeError):
                raise type(error)(Message("{}: {}", name, message_of(error))) from None
            raise


def parsed(source: File, parse: Callable[[str], Parsed]) -> Parsed:
    """Parse a str, which is the text itself, or the text of a Path or an open stream."""
    if isinstance(source, str):
        return parse(source)
    if not (isinstance(source, os.PathLike) or hasattr(source, "read")):
        raise TypeError(f"text must be a str, a Path or an open stream, not {show(source)}")
    with open_input(source) as stream:
        return parse(read_text(stream))


def read_text(stream: IO[Any], head: bytes | str | None = None) -> str:
    """Read the rest of a stream, of which `head` has been read, and decode it."""
    with contextlib.suppress(OSError, AttributeError):  # A file tells its size unread.
        _check_size(os.fstat(stream.fileno()).st_size)
    parts, size = [head] if head else [], 0
    while part := stream.read(2**22):
        parts.append(part)
        _check_size(size := size + len(part))
    data: Any = parts[0][:0].join(parts) if parts else ""  # type: ignore[arg-type]
    return data if isinstance(data, str) else decode(data)


def _check_size(size: int) -> None:
    if size > MAX_TEXT_BYTES:
        raise TooLargeError(
            f"the text is larger than the limit of {MAX_TEXT_BYTES // 2**20} MiB; "
            "a route of that size belongs in a .npy file"
        )


def decode(data: bytes) -> str:
    """Decode UTF-8, UTF-16, UTF-32, GBK or Windows-1252, whichever it is."""
    for signature, what in _NOT_TEXT.items():
        if data.startswith(signature):
            raise ValueError(f"the file is {what}")
    # The library takes boxes and arrows for garbled text, so it must return every decoding.
    texts = from_bytes(data, threshold=10, cp_isolation=_ENCODINGS, preemptive_behaviour=False)
    if not texts:
        raise ValueError("the file is not text in UTF-8, UTF-16, UTF-32, GBK or Windows-1252")
    return min(map(str, texts), key=lambda text: len(re.sub("[\t-~]+", "", plain(text[: 2**16]))))


def plain(text: str) -> str:
    """Replace full-width digits, box drawing and the like by their ASCII look-alikes."""
    if text.isascii():
        return text
    return re.sub(r"[^\0-\x7f][^\n]*", lambda rest: rest[0].translate(_LOOK_ALIKES), text)


def tidy_lines(text: str) -> list[str]:
    """Split text into plain lines. Line n of the text is item n - 1, whatever is blanked."""
    _check_size(len(text))
    require_memory(_BYTES_PER_CHARACTER * len(text), "reading this text")
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    text = plain(text).rstrip("\0\x1a")  # padding, and the end-of-file mark of DOS
    if "\0" in text:
        raise ValueError("the file is not text: it holds NUL bytes")
    if "\x1b" in text:
        text = re.sub(r"\x1b\[[0-9;]*[A-Za-z]", "", text)  # terminal colours
    if (end := text.find("abbreviated)")) >= 0:
        raise abbreviated(text.count("\n", 0, end))
    if text.count("\n") > MAX_LINES:
        raise TooLargeError(f"the text has more lines than the limit of {MAX_LINES:,}")
    if "```" in text or "sep=" in text[:8]:  # a Markdown fence, or Excel's hint
        text = re.sub(r"(?m)^(?: *```\w* *|\"?sep=.\"?)$", "", text)
    lines = text.split("\n")
    if not any(map(str.strip, lines)):
        raise ValueError("the text is empty")
    return lines
