"""The one pass that splits a text into blocks of data and the prose around them.

A reader says which kinds of data it knows. Each line is then one of these:

    data    a row of some kind, perhaps after a label or a prompt
    a gap   blank, drawn or a comment; a block runs on across it
    a typo  nearly data. Skipping the line would change the answer, so its block is refused
    prose   anything else; it ends a block
"""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, compress, count, groupby, islice, pairwise
from typing import NamedTuple

import numpy as np

from knight.formats.text import cells
from knight.formats.text.source import abbreviated, quote
from knight.runtime.messages import message_of, refusal

# A label ends with one of these signs or, failing that, with a word.
_LABEL_SIGN = re.compile(r"[:?=]>?|>")
_LABEL_WORD = re.compile(r"(?:[^\W\d]{3}|[\u4e00-\u9fff])[.!]*+(?![\w?:])|[\u4e00-\u9fff](?=\d)")
_LONGEST_LABEL = 200


class Kind:
    """A kind of data, such as rows of numbers. The defaults suit rows that are made of words."""

    complaint = "does not fit"

    def row(self, line: str) -> str:
        """Return the data in a line, without its decoration, or "" if it is not of this kind."""
        return ""

    def rows(self, lines: list[str]) -> Iterable[tuple[int, str]]:
        """Yield the index and the row of each line of this kind."""
        return ((at, row) for at in compress(count(), lines) if (row := self.row(lines[at])))

    def fits(self, word: str) -> object:
        return self.row(word)

    def is_gap(self, line: str) -> bool:
        is_marks = "..." not in line and all(map(cells.is_mark, cells.words(line)))
        return cells.is_drawn(line) or bool(cells.is_comment(line)) or is_marks

    def after_label(self, label: str, row: str, near: Sequence[str]) -> str:
        """Return a labelled row, lined up with the rows `near`, or "" if it ends a sentence."""
        return row

    def is_mistyped(self, line: str, beside: str) -> bool:
        """Is this line a row with a typo? `beside` is the row next to the line, or ""."""
        found = cells.words(re.sub(r"[-=]?>|\d ?[xX*] ?\d(?! \d)", " ", line))
        fitting = "".join("+" if self.fits(word) else " " for word in found)
        good, width = fitting.count("+"), len(cells.words(beside))
        if cells.is_ruler(found[1:]):  # a header: r/c 0 1 2
            return False
        if not beside or cells.is_timing(line):
            return good >= max(6, 0.75 * len(found))  # a long row: 1 4 7 1O 12 9 2
        if line.lstrip().startswith(("(", "[")) and {"(", "["} & set(beside):
            return 2 * good >= len(found) and not cells.has_word(line.lstrip()[:3])  # (2, four)
        if width == len(found) <= 2:  # a bad pair: "3,O", but not "Tour 3"
            misfit = "".join(word for word in found if not self.fits(word))
            return 0 < len(misfit) < 2 + good or misfit.startswith("#")
        is_near = abs(len(found) - width) <= width // 4 and 4 * good >= 3 * len(found) - 1
        has_bad_cell = is_near and not cells.has_label(line)  # 12 9 two 5
        is_marks = width == len(found) > len(set(found)) and not cells.has_word(line)  # o o 7 o
        holds_row = "+" * max(width - 1, 4) in fitting and good < 2 * width  # 3 6 11 8 was found
        return has_bad_cell or is_marks or holds_row

    def fault(self, line: str, index: int) -> ValueError:
        if "..." in line:
            return abbreviated(index)
        misfit = next((word for word in cells.words(line) if not self.fits(word)), line)
        return ValueError(f"line {index + 1}: {quote(misfit)} {self.complaint}")


class TextBlock(NamedTuple):
    kind: Kind
    rows: list[str]
    line_of: list[int]  # the index of each row's line

    def parts(self, cuts: Iterable[int]) -> Iterator[TextBlock]:
        for start, stop in pairwise(chain([0], cuts, [len(self.rows)])):
            yield TextBlock(self.kind, self.rows[start:stop], self.line_of[start:stop])


class Text:
    """Lines sorted into `blocks` of data and prose. A line belongs to the first kind that fits."""

    def __init__(self, lines: list[str], kinds: Sequence[Kind]) -> None:
        self.lines = lines
        self.rows = [""] * len(lines)
        self.labels: dict[int, str] = {}  # A labelled row begins a new block.
        self._kinds: list[Kind | None] = [None] * len(lines)
        rest = lines.copy()
        for kind in kinds:
            for at, row in kind.rows(rest):
                self.rows[at], self._kinds[at], rest[at] = row, kind, ""
        self._prose = {at for at in compress(count(), rest) if not kinds[0].is_gap(rest[at])}
        self._mistyped: list[int] = []
        for at in sorted(self._prose):
            if not cells.ASIDE.match(lines[at]):
                self._examine(at, kinds)
        self.blocks = []
        for start, stop in pairwise(sorted({0, *self._prose, *self.labels, len(lines)})):
            data = filter(self.rows.__getitem__, range(start, stop))
            for owner, group in groupby(data, self._kinds.__getitem__):
                line_of = list(group)
                assert owner is not None
                self.blocks.append(TextBlock(owner, [self.rows[at] for at in line_of], line_of))

    def beyond(self, at: int, step: int) -> Iterator[int]:
        """Yield the lines above or below `at`, nearest first, without the gaps."""
        further = range(at + step, len(self.lines) if step > 0 else -1, step)
        return (at for at in further if self.rows[at] or at in self._prose)

    def wide_gaps(self, block: TextBlock) -> dict[int, int]:
        """Map each row that stands unusually far from the last to the number of gaps between."""
        at, gaps = block.line_of, np.diff(block.line_of)
        wide = {
            n + 1: sum(len(cells.words(line)) < 2 or "---" in line for line in between)
            for n in np.flatnonzero(gaps > gaps.min(initial=len(self.lines))).tolist()
            for between in [self.lines[at[n] + 1 : at[n + 1]]]
        }
        return {row: size for row, size in wide.items() if size}

    def _examine(self, at: int, kinds: Sequence[Kind]) -> None:
        """Take a line out of the prose if it is a row after a label, or a row with a typo."""
        line = self.lines[at]
        above, below = list(islice(self.beyond(at, -1), 1)), list(islice(self.beyond(at, 1), 2))
        tails = list(_tails(line, kinds))
        for label, kind, tail in tails:
            near = [each for each in below if self._kinds[each] is kind]
            near = near or [each for each in above if self._kinds[each] is kind and each == at - 1]
            if row := kind.after_label(label, tail, [self.rows[each] for each in near]):
                self.rows[at], self._kinds[at], self.labels[at] = row, kind, label
                return self._prose.remove(at)
        suspects = [(self._kinds[each], self.rows[each]) for each in above + below[:1]]
        for owner, beside in [*suspects, *((kind, "") for kind in kinds if not tails)]:
            if owner and (
                self._is_inside(at, above + below[:1]) or owner.is_mistyped(line, beside)
            ):
                self.rows[at], self._kinds[at] = line, owner
                self._mistyped.append(at)
                return self._prose.remove(at)

    def _is_inside(self, at: int, around: list[int]) -> bool:
        """Is the line between two rows, and "..." or of their shape? "Tour 2" is a heading."""
        found = cells.words(self.lines[at])
        rows = [cells.words(self.lines[each]) for each in around if self.rows[each]]
        if len(rows) < 2 or not found or found == ["..."]:
            return len(rows) == 2 and bool(found)
        is_heading = cells.has_word(found[0]) and found[0] != rows[0][0]
        return around == [at - 1, at + 1] and {*map(len, rows)} == {len(found)} and not is_heading

    def refuse_typos(self, block: TextBlock) -> None:
        first = bisect_left(self._mistyped, block.line_of[0])
        for at in self._mistyped[first : first + 1]:
            if at <= block.line_of[-1]:
                raise block.kind.fault(self.lines[at], at)

    def interruption(self, block: TextBlock) -> ValueError:
        """Return the error for the prose that stands between `block` and the rest of its data."""
        at = next(self.beyond(block.line_of[-1], 1))
        fault = block.kind.fault(self.lines[at], at)
        return refusal("{}; text may stand only above or below the data", message_of(fault))


def _tails(line: str, kinds: Sequence[Kind]) -> Iterator[tuple[str, Kind, str]]:
    """Yield each way to read a line as a label and a row, such as "Size?" and "1 4 7 10"."""
    head = line[:_LONGEST_LABEL]
    words = _LABEL_WORD.finditer(
        head, 0, digit.end() if (digit := cells.has_digit(head)) else len(head)
    )
    for end in chain(islice(_LABEL_SIGN.finditer(head), 4), islice(words, 12)):
        label = line[: end.end()]
        for kind in kinds:
            is_data = all(map(kind.fits, cells.words(label)[:1]))
            if not is_data and (row := kind.row(line[end.end() :])):
                yield label, kind, row
