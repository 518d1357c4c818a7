"""Where the answer goes, and in what format."""

from __future__ import annotations

import os
import stat
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from itertools import chain, repeat
from typing import Any, TextIO

import click

from knight.cli import terminal
from knight.cli.terminal import ProgressBar
from knight.formats.atomic import Write, check_writable, open_output
from knight.render import Pictured
from knight.render.output import PICTURE_FORMATS, STILL_FORMATS, checked_dpi
from knight.render.style import Style
from knight.runtime.messages import Option, refusal

PLAIN = ("text", "json")
TABLES = (*PLAIN, "csv")
LISTS = (*PLAIN, *STILL_FORMATS)
ARRAYS = (*TABLES, "npy")
EVERY_FORMAT = (*ARRAYS, *PICTURE_FORMATS)

_BINARY = ("npy", "png", "pdf", "gif")
_USUAL_SUFFIX = {"text": "txt", "markdown": "md"}
_SUFFIX_MEANS = {"": "text", "txt": "text", "out": "text", "jsonl": "json", "md": "markdown"}


@dataclass
class Output:
    """The options that say how to write the answer."""

    file: str | None
    format: str | None
    quiet: bool
    layout: str | None = None
    dpi: int | None = None
    picture_options: dict[str, Any] = field(default_factory=dict)  # only those that were given
    sheet_options: dict[str, Any] = field(default_factory=dict)

    def prepare(
        self, formats: Sequence[str], answer: str, *, one_line: bool = False, many: bool = False
    ) -> None:
        """Choose the format and check the options, so that no long search is wasted.

        An answer of `many` parts becomes a sheet, if the format is that of a picture.
        """
        if one_line and self.layout not in (None, "line"):
            raise ValueError(f"--layout {self.layout} does not apply to {answer}")
        if self.file == "-":
            self.file = None
        self.format = self.format or self._format_of_suffix(formats, answer)
        if self.format not in formats:
            raise ValueError(
                f"--format must be one of {', '.join(formats)} for {answer}, not {self.format}"
            )
        self._check_options()
        if self.sheet_options and not (many and self.is_picture):
            option = Option(next(iter(self.sheet_options)))
            raise refusal("{} is for many pictures in one file, such as -o FILE.pdf", option)
        if self.file is not None:
            check_writable(self.file)
        elif self.format in _BINARY and sys.stdout.isatty():
            raise ValueError(f"{self.format} is not for a terminal; pass -o FILE.{self.format}")
        if self.format in ("png", "pdf", "gif"):
            require_matplotlib()

    def _format_of_suffix(self, formats: Sequence[str], answer: str) -> str:
        suffix = suffix_of(self.file or "")
        if (format := _SUFFIX_MEANS.get(suffix, suffix)) not in formats:
            suffixes = ", ".join(f".{_USUAL_SUFFIX.get(name, name)}" for name in formats)
            raise ValueError(
                f"{answer} can be written as {suffixes}, not as {self.file!a}; "
                "change the suffix, or pass --format"
            )
        return format

    def _check_options(self) -> None:
        if self.format not in (*PICTURE_FORMATS, "html") and (given := self.picture_options):
            raise ValueError(f"--{next(iter(given))} is for pictures; pass -o FILE.svg")
        if Style(**self.picture_options).animate and self.format not in ("svg", "gif"):
            raise ValueError(f"--animate works only in svg and gif, not in {self.format}")
        checked_dpi(self.dpi, str(self.format))
        laid_out = ("text",) if self.layout == "line" else ("text", "csv")
        if self.layout and self.format not in laid_out:
            raise ValueError(f"--layout {self.layout} does not apply to {self.format}")

    @property
    def is_picture(self) -> bool:
        return self.format in PICTURE_FORMATS

    def save_sheet(self, subjects: Iterable[Pictured], titles: Iterable[str] = ()) -> None:
        """Write the pictures on one sheet. The options' title and caption are those of the sheet.

        A picture that gets one of `titles` shows no other words.
        """
        from knight.render.sheets import sheet

        style = self.picture_options.copy()
        words = {name: style.pop(name, None) for name in ("title", "caption")}
        styles = chain((style | {"title": title, "caption": ""} for title in titles), repeat(style))
        pictures = (each.picture(**own) for each, own in zip(subjects, styles, strict=False))
        sheet(pictures, **words, **self.sheet_options).save(self.target, self.format, dpi=self.dpi)

    @property
    def target(self) -> str | TextIO:
        return sys.stdout if self.file is None else self.file

    @property
    def is_terminal(self) -> bool:
        return self.file is None and sys.stdout.isatty()

    @property
    def is_file(self) -> bool:
        """Whether the answer goes to a file, either by -o or by the shell's `>`."""
        if self.file is None:
            with suppress(OSError):
                return stat.S_ISREG(os.fstat(sys.stdout.fileno()).st_mode)
        return self.file is not None

    @contextmanager
    def writer(self) -> Iterator[Write]:
        """Yield a function that writes bytes. If it is never called, the file stays as it was."""
        with ExitStack() as stack:

            @cache
            def opened() -> Write:
                return stack.enter_context(open_output(self.target, binary=self.format in _BINARY))

            yield lambda chunk: opened()(chunk)

    def print(self, text: str) -> None:
        """Write a short answer, which may be coloured."""
        self.print_each([text])

    def print_each(self, texts: Iterable[str]) -> None:
        if self.file is not None:
            self.write(f"{click.unstyle(text)}\n".encode() for text in texts)
            return
        for text in texts:
            terminal.say(text)

    def write(self, chunks: Iterable[bytes]) -> None:
        with self.writer() as write:
            for chunk in filter(None, chunks):
                write(chunk)

    def write_records(self, records: Sequence[Mapping[str, object]]) -> None:
        """Write CSV. Excel reads a file as UTF-8 only if it starts with a byte order mark."""
        from knight.formats.spreadsheet import csv_records

        text = csv_records(records)
        needs_mark = self.is_file and not text.isascii()
        with open_output(self.target, binary=needs_mark) as write:
            write(text.encode("utf-8-sig" if needs_mark else "utf-8"))

    def remark(self, text: str) -> None:
        if not self.quiet:
            terminal.say(terminal.wrapped(text, sys.stderr), aside=True)

    def search_bar(self, *, animated: bool = True) -> ProgressBar:
        return ProgressBar(not self.quiet, animated=animated)

    def writing_bar(self) -> ProgressBar:
        """Return a bar that shows only if the answer goes to a file, not to a screen or pager."""
        return ProgressBar(self.is_file and not self.quiet)


def suffix_of(file: str) -> str:
    return os.path.splitext(file)[1][1:].lower()


def require_matplotlib() -> None:
    """If Matplotlib is missing, raise an ImportError that says how to install it."""
    import_module("knight.render.plot")
