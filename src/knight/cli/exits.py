"""Every way in which the command can end, none of them a traceback.

Python and Click both exit with 1 on an interrupt, a closed pipe or a fault. Here 1 means "proved
impossible", so each of those needs a status of its own.
"""

import errno
import io
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout, suppress
from enum import IntEnum
from typing import NoReturn, TextIO

from knight.cli.spelling import describe


class Status(IntEnum):
    FOUND = 0
    IMPOSSIBLE = 1
    BAD_INPUT = 2
    GAVE_UP = 3
    FAULT = 70  # EX_SOFTWARE. Those below are 128 plus the signal, as a shell reports them.
    INTERRUPTED = 130
    PIPE_CLOSED = 141
    TERMINATED = 143


OUT_OF_MEMORY = "gave up: out of memory; the question is not settled"


def guarded(run: Callable[[], int]) -> int:
    """Call `run`, and turn whatever it raises into a line on stderr and a status."""
    with _safe_streams(), _unwinding_on_sigterm():
        try:
            status = run()
            sys.stdout.flush()
        except (Exception, KeyboardInterrupt) as error:
            status, message = _ending(error)
            if message:
                with suppress(OSError):
                    print(message, file=sys.stderr)
        return status


def _ending(error: BaseException) -> tuple[Status, str | None]:
    if isinstance(error, KeyboardInterrupt):
        return Status.INTERRUPTED, "interrupted; the question is not settled"
    if _is_closed_pipe(error):
        return Status.PIPE_CLOSED, None
    if isinstance(error, MemoryError):
        return Status.GAVE_UP, OUT_OF_MEMORY
    if isinstance(error, ValueError | OSError | ImportError):
        return Status.BAD_INPUT, f"Error: {describe(error)}"
    if os.environ.get("KNIGHT_TRACEBACK"):
        sys.excepthook(type(error), error, error.__traceback__)
    return Status.FAULT, (
        f"Error: a fault in knight itself ({type(error).__name__}: {describe(error)}). "
        "Please report it; KNIGHT_TRACEBACK=1 shows where it arose."
    )


def _is_closed_pipe(error: BaseException) -> bool:
    if sys.platform == "win32" and isinstance(error, OSError) and error.filename is None:
        return error.errno in (errno.EPIPE, errno.EINVAL)
    return isinstance(error, BrokenPipeError)


@contextmanager
def _safe_streams() -> Iterator[None]:
    """Make stdout and stderr exist, take any character, and raise nothing more at exit."""
    with ExitStack() as stack:
        for stream, redirect in ((sys.stdout, redirect_stdout), (sys.stderr, redirect_stderr)):
            if stream is None:
                stack.enter_context(redirect(stack.enter_context(open(os.devnull, "w"))))
            elif isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="backslashreplace")
                stack.callback(_flush_or_discard, stream)
        yield


def _flush_or_discard(stream: TextIO) -> None:
    try:
        stream.flush()
    except (OSError, KeyboardInterrupt):
        with open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), stream.fileno())


@contextmanager
def _unwinding_on_sigterm() -> Iterator[None]:
    """Turn SIGTERM into an exit that removes a half-written file and restores the cursor."""

    def terminate(number: int, frame: object) -> NoReturn:
        sys.exit(Status.TERMINATED)

    with ExitStack() as stack:
        with suppress(ValueError):  # Only the main thread may handle signals.
            stack.callback(signal.signal, signal.SIGTERM, signal.signal(signal.SIGTERM, terminate))
        yield
