"""Which blocks of a text are routes, and what each of them says."""

import re
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum, auto
from itertools import chain, compress, groupby, islice, pairwise

import numpy as np

from knight.formats.arrays import DOT, UNVISITED, integers
from knight.formats.coordinates import ROLES
from knight.formats.facts import take_facts
from knight.formats.text import cells, layouts, tables
from knight.formats.text.blocks import Text, TextBlock
from knight.formats.text.columns import Columns
from knight.formats.text.layouts import SMALLEST_TOUR, Hints, Reading
from knight.formats.text.move_lists import NAME, Names, Worded, ranks_and_cols
from knight.formats.text.source import quote

_HEADERS = [("step", "row", "col"), ("row", "col"), ("square",)]
_START = re.compile(r"(?i)start|begin|initial|enter|input|\?|\u8d77|\u8f93\u5165")
# a square, three numbers, or a row of a board
_DATA = re.compile(r"\b[A-Za-z]\d+\b|\d, ?-?\d|(?:\d++[ ,]++){2}\d|^[^\w]*+[\d_]|[.#]{3}|\. +\.")


def read_routes(lines: list[str], hints: Hints) -> list[Reading]:
    """Return the routes of a text, at least one. Their `passed` name all other lines of data."""
    stated = lines.copy()
    facts = take_facts(lines)
    layout = hints.layout or ("list" if facts.unbounded else None)
    routes = _Finder(lines, hints._replace(layout=layout, shape=hints.shape or facts.shape)).find()
    done = 0
    for at, route in enumerate(routes):
        stop = route.lines.stop if at + 1 < len(routes) else len(lines)
        if len(routes) > 1 and (own := take_facts(stated[done:stop])) != take_facts([]):
            facts = own
        around = (*range(done, route.lines.start), *range(route.lines.stop, stop))
        others = [index for index in around if not cells.column_letters(lines[index])]
        blocked = hints.coordinates.read(integers(facts.blocked).reshape(-1, 2))
        routes[at] = route._replace(
            facts=facts._replace(blocked=blocked),
            passed=list(_spans(index for index in others if _DATA.search(lines[index]))),
            skipped=[i for i in others if not (cells.is_drawn(lines[i]) or _DATA.search(lines[i]))],
        )
        done = stop
    return routes


def _spans(indices: Iterable[int]) -> Iterator[str]:
    """Name each run of lines, as in "lines 2-6"."""
    for _, run in groupby(enumerate(indices), lambda pair: pair[1] - pair[0]):
        first, *rest = (index + 1 for _, index in run)
        yield f"lines {first}-{rest[-1]}" if rest else f"line {first}"


class _Rank(IntEnum):
    """Only the blocks of the highest rank in a text are its routes."""

    NUMBERS = auto()  # 8 x 8
    REMARK = auto()  # Corners: a1 a8 h1 h8
    STUB = auto()  # two squares, or a header such as c1,c2,c3
    ROUTE = auto()


class _Finder:
    def __init__(self, lines: list[str], hints: Hints) -> None:
        self.hints, self.worded = hints, Worded(hints.coordinates.xy)
        kinds = [tables.Numbers(), Names(), self.worded]
        columns = [] if hints.layout == "grid" else [Columns(ROLES.get, _HEADERS)]
        self.text = Text(lines, [*columns, *kinds])
        self._known: dict[tuple[int, int], Reading] = {}

    def find(self) -> list[Reading]:
        blocks = [part for block in self.text.blocks for part in self._cut(block)]
        if self.hints.layout == "grid":
            blocks = [block for block in blocks if not isinstance(block.kind, Names)]
        if not blocks:
            lines = self.text.lines
            at = max(range(len(lines)), key=lambda at: sum(map(str.isalnum, lines[at][:80])))
            raise ValueError(
                "expected a numbered grid, or squares such as a1 b3 or (0, 0) (1, 2), but no line "
                f"holds only those; line {at + 1} is {quote(lines[at])}"
            )
        longest = max(self._read(block).length for block in blocks)
        ranks = [self._rank(block, longest) for block in blocks]
        best = max(ranks)
        for (one, other), rank in zip(pairwise(blocks), map(max, pairwise(ranks)), strict=True):
            are_alike = rank == best and one.kind is other.kind
            if are_alike and layouts.goes_on(self._read(one), self._read(other)):
                raise self.text.interruption(one)
        routes = list(map(self._read, compress(blocks, map(best.__eq__, ranks))))
        return list(map(self._with_start, layouts.without_puzzles(routes)))

    def _cut(self, block: TextBlock) -> Iterable[TextBlock]:
        """Split a block into its routes, at the first set of cuts where each part starts anew."""
        for cuts in filter(None, self._cuts(block)):
            parts = (self._read(part) for part in block.parts(cuts) if not self._is_too_short(part))
            anew = (layouts.starts_anew(one, other) for one, other in pairwise(parts))
            if next(anew, False) and all(anew):
                return chain.from_iterable(map(self._cut, block.parts(cuts)))
        if self._is_remarked(block) and cells.is_list(block.rows[0]) and len(block.rows) > 1:
            one, other = map(self._read, block.parts([1]))
            if one.is_list and other.is_list and not layouts.goes_on(one, other):
                return chain.from_iterable(map(self._cut, block.parts([1])))  # "Corners: a1 a8 h1"
        return [block]

    def _cuts(self, block: TextBlock) -> Iterator[Sequence[int]]:
        """Yield each set of rows at which new routes could begin."""
        rows, shape = block.rows, self.hints.shape
        if shape and len(rows) == shape[0] and self._read(block).values.shape == shape:
            return
        yield list(gaps := self.text.wide_gaps(block))
        widest = max(gaps.values(), default=0)
        yield [at for at in gaps if gaps[at] == widest]  # The rows of a route may be spaced too.
        if len(rows) > 1:
            yield range(1, len(rows)) if self._is_list(rows[0]) else ()
            ends = {1, len(rows) - 1}  # A list on one line may touch a grid.
            yield [at for at in sorted(ends) if ("(" in rows[at - 1]) != ("(" in rows[at])]
            route = self._read(block)  # Tours of one board may follow each other without a gap.
            tours, rest = divmod(route.length, max(route.area, SMALLEST_TOUR))
            if tours > 1 and not rest and len(rows) % tours == 0:
                yield range(len(rows) // tours, len(rows), len(rows) // tours)

    def _is_remarked(self, block: TextBlock) -> bool:
        """Does the block begin with words, such as "Corners:", that do not announce a route?"""
        has_words = block.line_of[0] in self.text.labels or block.kind is self.worded
        return has_words and not cells.ROUTE_WORD.match(self.text.lines[block.line_of[0]])

    def _is_list(self, row: str) -> bool:
        found = cells.words(row[:500])
        return cells.is_list(row) or (len(found) >= SMALLEST_TOUR and not cells.is_ruler(found))

    def _is_too_short(self, block: TextBlock) -> bool:
        """Is the block too short for a route, as the size "8 x 8" or the time "17" is?"""
        if len(block.rows) > 1 or self._is_list(block.rows[0]):  # "1" above "5 4" is short too.
            is_header = len(block.rows) == 2 and all(map(cells.stated_size, block.rows))
            return is_header and self._read(block).error is not None
        route = self._read(block)  # A puzzle's only row of clues has rows of dots beside it.
        is_grid = len(route.lines) == len(route.values) > 1
        return not (is_grid and np.isin(route.values, (DOT, UNVISITED)).any())

    def _rank(self, block: TextBlock, longest: int) -> _Rank:
        route = self._read(block)
        if route.error:  # Nothing is lost with a board of 0 and 1.
            is_blank = not re.search(r"[2-9]|\d\d", "".join(block.rows[:100]))
            return _Rank.NUMBERS if is_blank or self._is_too_short(block) else _Rank.ROUTE
        is_short = len(block.rows) == 1 or route.is_list
        if is_short and self._is_remarked(block) and not route.is_whole:
            least = longest // 2 if block.kind is self.worded else 0
            return _Rank.REMARK if route.length < max(least, SMALLEST_TOUR) else _Rank.ROUTE
        if not route.is_list or route.length < 2:
            return _Rank.NUMBERS if self._is_too_short(block) else _Rank.ROUTE
        is_header = route.form == "names" and (route.values[:, 1] == route.values[0, 1]).all()
        return _Rank.STUB if route.length < 3 or is_header else _Rank.ROUTE

    def _read(self, block: TextBlock) -> Reading:
        span = block.line_of[0], block.line_of[-1] + 1
        if span not in self._known:
            try:
                self.text.refuse_typos(block)
                self._known[span] = self._parse(block, range(*span))
            except ValueError as error:
                self._known[span] = Reading.failed(error, range(*span))
        return self._known[span]

    def _parse(self, block: TextBlock, span: range) -> Reading:
        hints, kind = self.hints, block.kind
        if isinstance(kind, Columns) and "row" in kind.place_of:
            values = cells.parse_cells(block.rows, block.line_of, None)
            if len(values) != len(block.rows) * len(kind.place_of):
                raise ValueError(f"each of the columns {', '.join(kind.place_of)} needs one number")
            table = values.reshape(len(block.rows), -1)
            squares = hints.coordinates._replace(xy=False).read(table[:, -2:])
            written = hints.coordinates._replace(xy=kind.place_of["col"] < kind.place_of["row"])
            steps = table[:, 0] if "step" in kind.place_of else None
            return Reading("pairs", squares, coordinates=written, steps=steps, lines=span)
        if not NAME.search(row := block.rows[0][:200]) or tables.as_row(row):
            return layouts.interpret(tables.read_table(self.text, block, hints.shape), hints)
        for at in compress(block.line_of, (not NAME.search(row) for row in block.rows)):
            raise Names().fault(self.text.lines[at], at)
        squares = layouts.without_echoes(ranks_and_cols("\n".join(block.rows)))
        return Reading("names", squares, lines=span)

    def _with_start(self, route: Reading) -> Reading:
        """Take "Start at a1", or "Size? Step 1: a1", for the first step of a list that lacks it."""
        first = cells.outline(self.text.lines[route.lines.start][:200])
        for at in islice(self.text.beyond(route.lines.start, -1), route.is_list * 2):
            line = self.text.lines[at]
            is_start = _START.search(line) or cells.outline(line).endswith(first)
            if is_start and (row := self.worded.squares(line)):
                start = self._read(TextBlock(self.worded, [row], [at]))
                if start.form == route.form and start.length == 1:
                    squares = np.concatenate([start.values, route.values])
                    longer = route._replace(values=squares, lines=range(at, route.lines.stop))
                    if longer.is_whole or layouts.goes_on(start, route):
                        return longer._replace(steps=None)
        return route
