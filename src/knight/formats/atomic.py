"""Output that either arrives whole or leaves the old file as it was."""

from __future__ import annotations

import contextlib
import errno
import io
import os
import re
import stat
import sys
from collections.abc import Callable, Iterator
from typing import IO, Any, TypeAlias

from knight.runtime.messages import show

File: TypeAlias = "str | os.PathLike[str] | IO[Any]"
Write: TypeAlias = Callable[[bytes], object]


def chosen_format(file: object, format: object, allowed: tuple[str, ...]) -> str:
    """Return `format`, or else the file's suffix. A stream gets the first allowed format."""
    if format is not None:
        name, culprit = str(format), f"format={show(format)}"
    elif isinstance(file, str | os.PathLike):
        path = os.fsdecode(file)
        name, culprit = os.path.splitext(path)[1], f"the file name {show(os.path.basename(path))}"
    else:
        return allowed[0]
    if (name := name.lower().removeprefix(".")) not in allowed:
        choices = ", ".join(f".{suffix}" for suffix in allowed)
        raise ValueError(f"{culprit} names no format that can be written here; use {choices}")
    return name


def check_writable(file: str) -> None:
    """Raise OSError if the file cannot be written, so that no long search is wasted."""
    folder = os.path.dirname(file) or os.curdir
    if os.path.islink(file) and not os.path.exists(file):
        folder = os.path.dirname(os.path.realpath(file))
    if os.path.isdir(file):
        fault = errno.EISDIR
    elif not file or not os.path.isdir(folder):
        fault = errno.ENOENT
    elif not os.access(file if os.path.exists(file) else folder, os.W_OK):
        fault = errno.EACCES
    else:
        return
    raise OSError(fault, os.strerror(fault), file)


@contextlib.contextmanager
def open_output(file: File, *, binary: bool = False) -> Iterator[Write]:
    """Yield a function that writes bytes to a path (atomically) or to an open stream.

    A stream is flushed and left open. Unless `binary` is set, the bytes are UTF-8 text.
    """
    if isinstance(file, str | os.PathLike):
        with _writing(os.fsdecode(file)) as stream:
            yield stream.write
    elif hasattr(file, "write"):
        yield _stream_writer(file, binary)
        if hasattr(file, "flush"):
            file.flush()
    else:
        raise TypeError(f"file must be a path or an open stream, not {show(file)}")


def _stream_writer(stream: IO[Any], binary: bool) -> Write:
    if isinstance(stream, io.RawIOBase):
        return lambda data: _write_fully(stream, data)
    if not hasattr(stream, "encoding"):  # Wrappers of text streams share no base class.
        return stream.write
    buffer = getattr(stream, "buffer", None)

    def write(data: bytes) -> object:
        if not binary:
            with contextlib.suppress(UnicodeDecodeError):
                return stream.write(data.decode())
        if buffer is None:
            raise TypeError("file is a text stream, but this format is binary: open it with 'wb'")
        stream.flush()
        return buffer.write(data)

    return write


def _write_fully(stream: io.RawIOBase, data: bytes) -> None:
    """Write all the data. An unbuffered stream may take only part of it in one call."""
    rest = memoryview(data)
    while rest:
        written = stream.write(rest)
        if written is None:
            raise BlockingIOError("file is a non-blocking stream, and it is full")
        rest = rest[written:]


def _writing(path: str) -> contextlib.AbstractContextManager[IO[bytes]]:
    """Open a path for writing, in the safest way that suits the file.

    Renaming a new file over the old one is atomic, so that is the first choice. But it would
    break hard links, change the owner, and cut off a shell that has the old file open.
    """
    try:
        old = os.stat(path)
    except FileNotFoundError:
        return _replacing(path, None)
    if not stat.S_ISREG(old.st_mode):  # a pipe, or /dev/null
        return open(path, "wb")
    named = re.findall(r"^/(?:dev|proc/\w+)/fd/(\d+)$", os.path.abspath(path))
    for descriptor in (*map(int, named), 1, 2):
        with contextlib.suppress(OSError):
            if os.path.samestat(old, os.fstat(descriptor)):  # as in `-o /dev/stdout > log`
                for stream in filter(None, (sys.stdout, sys.stderr)):
                    stream.flush()
                return open(descriptor, "wb", closefd=False)
    open(path, "ab").close()  # Refuse a read-only file, which a rename would replace.
    is_shared = old.st_nlink > 1 or (hasattr(os, "geteuid") and old.st_uid != os.geteuid())
    if is_shared or not os.access(os.path.dirname(os.path.realpath(path)), os.W_OK):
        return _overwriting(path)
    return _replacing(path, old.st_mode)


@contextlib.contextmanager
def _overwriting(path: str) -> Iterator[IO[bytes]]:
    """Write elsewhere, and copy into `path` only when all has gone well."""
    import shutil
    import tempfile

    with tempfile.TemporaryFile() as draft:
        yield draft
        draft.seek(0)
        with open(path, "wb") as stream:
            shutil.copyfileobj(draft, stream)


@contextlib.contextmanager
def _replacing(path: str, old_mode: int | None) -> Iterator[IO[bytes]]:
    """Write beside `path`, and rename over it only when all has gone well."""
    target = os.path.realpath(path)  # Keep a symbolic link, and replace what it points to.
    draft = os.path.join(os.path.dirname(target), f".knight-{os.urandom(8).hex()}.tmp")
    try:
        with open(draft, "xb") as stream:
            if old_mode is not None:
                os.chmod(draft, stat.S_IMODE(old_mode))
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        os.replace(draft, target)
    except BaseException as error:
        with contextlib.suppress(OSError):
            os.remove(draft)
        if isinstance(error, OSError) and error.filename == draft:
            raise OSError(error.errno, error.strerror, path) from None
        raise
