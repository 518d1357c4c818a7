"""The `knight` command.

app.py  commands/                     the commands, each loaded only when it runs
options.py  values.py                 the options that they share, and the types of their values
boards.py  notation.py  questions.py  from words to the library's arguments
reply.py  watch.py                    calling the library and reporting; showing the search too
output.py  documents.py               where an answer goes; its JSON
terminal.py  viewport.py              colour and progress bars; a labelled part of a board
exits.py  spelling.py                 exit statuses; errors in the command line's own terms
timings.py  charts.py  cluster.py     the tables and charts of `bench`; Dask for `count`

NumPy and Rich each take longer to load than most questions take to answer, so they are imported
only where they are used.
"""

import os
import sys
from collections.abc import Sequence

from knight.cli.exits import Status, guarded

__all__ = ["main"]


def main(args: Sequence[str] | None = None) -> int:
    """Run the command line, and return its exit status."""

    def run() -> int:
        from knight.cli.app import dispatch  # here, so that an early Ctrl-C is caught too

        if args is not None:
            return dispatch(list(args))
        words = sys.argv[1:]
        if sys.platform == "win32":  # There each program enables colour and expands wildcards.
            from colorama import just_fix_windows_console

            just_fix_windows_console()
            words = expand_wildcards(words)
        return dispatch(words)

    # No linear algebra is done here, and its threads would cost NumPy time and memory to start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        return int(guarded(run))
    except KeyboardInterrupt:  # a second one, while the first was being reported
        return int(Status.INTERRUPTED)


def expand_wildcards(words: list[str]) -> list[str]:
    """Expand * and ? as a POSIX shell would. A bracket on Windows is only a part of a name."""
    from glob import glob

    return [name for word in words for name in sorted(glob(word.replace("[", "[[]"))) or [word]]
