"""Many pictures on a page, and on as many pages as they need."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from knight.formats.atomic import File, chosen_format
from knight.render import Pictured, colours
from knight.render.margins import LEADING, TEXT, wrapped
from knight.render.output import PAPERS, PIXELS_PER_UNIT, STILL_FORMATS, clean_text
from knight.render.picture import Picture, image_tag, save_pages
from knight.render.shapes import Box, Drawing, Element, Inset, Label
from knight.render.svg import to_svg
from knight.runtime.arguments import integer, is_ordered, one_of
from knight.runtime.machine import within_memory
from knight.runtime.messages import Option, counted, refusal, show
from knight.values import pickled, public

# A page is measured in pixels.
MARGIN = 12 * PIXELS_PER_UNIT["mm"]
TITLE, TITLE_LEADING = 24, 34
GAP = 0.04  # between two pictures, as a share of their width
MOST_ON_A_PAGE = 10_000
SMALLEST_ZOOM = 0.25  # by default, a PDF takes another page rather than shrink pictures further


@pickled
class Section(NamedTuple):
    """What one call of `sheet` was given. A section begins on a new page."""

    drawings: Sequence[Drawing]
    columns: int | None
    per_page: int | None
    title: str
    caption: str
    paper: str


@public
@dataclass(frozen=True, eq=False)
class Sheet:
    """Pictures laid out in rows, as `sheet` returns them.

    `first + second` is a sheet with the pages of both, such as puzzles and then their solutions.
    """

    _sections: tuple[Section, ...]

    @property
    def pages(self) -> int:
        """The number of pages as a PDF."""
        return len(self._pages(on_paper=True))

    def svg(self) -> str:
        """Return all the pictures as one SVG document, which is as tall as they need."""
        return to_svg(self._one_page())

    def save(self, file: File, format: str | None = None, *, dpi: float | None = None) -> None:
        """Write the sheet to a file. If writing fails, the old file stays as it was.

        Args:
            file: A path, or an open stream.
            format: "pdf", which has pages; or "svg" or "png", which hold all the pictures in one
                image. The default is the file's suffix.
            dpi: Dots per inch, for "png" and "pdf".

        Raises:
            ValueError: The format is unknown.
            ImportError: Matplotlib is missing. Only "svg" works without it.
        """
        format = chosen_format(file, format, STILL_FORMATS)
        pages = self._pages(on_paper=True) if format == "pdf" else [self._one_page()]
        save_pages(pages, file, format, dpi)

    def _pages(self, on_paper: bool) -> list[Drawing]:
        pages = [page for each in self._sections for page in _Layout(each, on_paper).pages()]
        if not on_paper or len(pages) == 1:
            return pages
        return [_numbered(page, number) for number, page in enumerate(pages, 1)]

    def _one_page(self) -> Drawing:
        """Put the pages one below the other."""
        pages, insets, height = self._pages(on_paper=False), [], 0.0
        for page in pages:
            insets.append(Inset(page.elements, (0, height), 1))
            height += page.box.height
        widest = max(pages, key=lambda page: page.box.width)
        box = widest.box._replace(height=height)
        description = f"A sheet of {self._contents()}."
        return pages[0]._replace(
            elements=insets, box=box, size=widest.size, description=description
        )

    def __add__(self, other: Sheet) -> Sheet:
        if not isinstance(other, Sheet):
            return NotImplemented
        return Sheet(self._sections + other._sections)

    def _repr_svg_(self) -> str:
        return self.svg()

    def _repr_html_(self) -> str:
        return image_tag(self._one_page())

    def _contents(self) -> str:
        return counted(sum(len(section.drawings) for section in self._sections), "picture")

    def __repr__(self) -> str:
        return f"<Sheet: {self._contents()} on {counted(self.pages, 'page')}>"


@public
def sheet(
    pictures: Iterable[Picture | Pictured],
    *,
    columns: int | None = None,
    per_page: int | None = None,
    title: str | None = None,
    caption: str | None = None,
    paper: str = "A4",
) -> Sheet:
    """Lay out many pictures in rows, on as many pages as they need.

    All the pictures are scaled alike to fit the page. But if any has a `size`, none is scaled.

    Args:
        pictures: Pictures, or anything that has a picture, such as tours or puzzles.
        columns: The number of pictures in a row. By default, the number that makes them largest.
        per_page: The number of pictures on a page. By default, as many as fit.
        title: A heading for every page.
        caption: Text below the heading of the first page, such as the rules of a puzzle.
        paper: "A4" or "Letter".

    Returns:
        The sheet, to show in a notebook or save.

    Raises:
        TypeError: An item of `pictures` has no picture.
        ValueError: There are no pictures, one is animated, or their `size` does not fit the page.

    >>> import knight
    >>> tours = knight.iter_tours((3, 4))
    >>> sheet([tour.picture(style="line") for tour in tours], per_page=6)
    <Sheet: 16 pictures on 3 pages>
    """
    columns, per_page = _checked_count(columns, "columns"), _checked_count(per_page, "per_page")
    title, caption = clean_text(title, "title"), clean_text(caption, "caption")
    paper = one_of(paper.capitalize() if isinstance(paper, str) else paper, Option("paper"), PAPERS)
    if isinstance(pictures, Pictured) or not is_ordered(pictures):
        raise TypeError(f"pictures must be a list of pictures, not {show(pictures)}")
    drawings = tuple(map(_drawing, within_memory(pictures, "pictures")))
    if not drawings:
        raise ValueError("pictures is empty; a sheet needs at least one")
    section = Section(drawings, columns, per_page, title, caption, paper)
    _Layout(section, on_paper=True)  # Pictures that do not fit are refused now, not when saved.
    return Sheet((section,))


def _checked_count(count: object, name: str) -> int | None:
    if count is None:
        return None
    if (number := integer(count, name, 1)) > MOST_ON_A_PAGE:
        raise refusal("{} must be at most {:,}, not {}", Option(name), MOST_ON_A_PAGE, show(count))
    return number


def _drawing(item: object) -> Drawing:
    picture = item.picture() if isinstance(item, Pictured) else item
    if not isinstance(picture, Picture):
        raise TypeError(f"pictures must hold pictures, routes, boards or puzzles, not {show(item)}")
    return picture._still_drawing("a sheet")  # noqa: SLF001


class _Layout:
    """Chooses the columns and the zoom of a section, and makes its pages.

    Every picture gets a slot of the same size. A page that is not `on_paper` has the width of the
    paper, but is as tall as its pictures need.
    """

    def __init__(self, section: Section, on_paper: bool) -> None:
        self.section, self.on_paper = section, on_paper
        (width, height), unit = PAPERS[section.paper]
        self.size = width, unit
        self.paper = Box(0, 0, width * PIXELS_PER_UNIT[unit], height * PIXELS_PER_UNIT[unit])
        self.room_across = self.paper.width - 2 * MARGIN
        self.room_down = self.paper.height - MARGIN - self._heading(first=True)[1]
        if self.room_down < self.paper.height / 4:
            raise ValueError("the title and the caption leave no room for pictures on the page")
        widths, heights = zip(*(each.pixels for each in section.drawings), strict=True)
        self.gap: float = GAP * max(widths)
        self.slot_width: float = max(widths) + self.gap
        self.slot_height: float = max(heights) + self.gap
        if any(each.size for each in section.drawings):
            self.columns, self.zoom = self._at_true_size()
        else:
            self.columns, self.zoom = self._scaled_to_fit()
        fitting = self.columns * _times(self.slot_height, self.room_down / self.zoom + self.gap)
        self.per_page = section.per_page or (fitting if on_paper else len(section.drawings))

    def _zoom(self, columns: int, count: int) -> float:
        """Return the largest zoom at which `count` pictures fit on a page."""
        width = columns * self.slot_width - self.gap
        height = -(-count // columns) * self.slot_height - self.gap
        return min(self.room_across / width, self.room_down / height)

    def _columns_at(self, zoom: float) -> int:
        return max(_times(self.slot_width, self.room_across / zoom + self.gap), 1)

    def _scaled_to_fit(self) -> tuple[int, float]:
        columns, per_page = self.section.columns, self.section.per_page
        if columns:
            return columns, self._zoom(columns, per_page or columns)
        count = per_page or len(self.section.drawings)
        tried = range(1, min(count, len(self.section.drawings)) + 1)
        columns = max(tried, key=lambda columns: self._zoom(columns, count))
        if self.on_paper and not per_page and self._zoom(columns, count) < SMALLEST_ZOOM:
            columns = count = self._columns_at(SMALLEST_ZOOM)
        return columns, self._zoom(columns, count)

    def _at_true_size(self) -> tuple[int, float]:
        count = self.section.per_page or len(self.section.drawings)
        columns = self.section.columns or min(self._columns_at(1), count)
        if self._zoom(columns, self.section.per_page or columns) < 1 - 1e-9:
            template = "pictures of that {} do not fit on {}. Make them smaller, or put fewer there"
            raise refusal(template, Option("size"), self.section.paper)
        return columns, 1

    def pages(self) -> Iterator[Drawing]:
        drawings = self.section.drawings
        for first in range(0, len(drawings), self.per_page):
            yield self._page(drawings[first : first + self.per_page], first == 0)

    def _page(self, drawings: Sequence[Drawing], first: bool) -> Drawing:
        elements, top = self._heading(first)
        gap, down = self.gap * self.zoom, self.slot_height * self.zoom
        across = (self.room_across + gap) / self.columns
        if self.on_paper and self.section.per_page:  # The rows are spread over the whole page.
            spare = (self.room_down + gap) / -(-self.per_page // self.columns) - down
            top, down = top + spare / 3, down + spare
        for at, drawing in enumerate(drawings):
            row, col = divmod(at, self.columns)
            width = drawing.pixels[0] * self.zoom
            left = MARGIN + col * across + (across - gap - width) / 2
            elements.append(drawing.inset((left, top + row * down), width))
        bottom = top + -(-len(drawings) // self.columns) * down - gap + MARGIN
        box = self.paper if self.on_paper else self.paper._replace(height=bottom)
        return Drawing(elements, box, 1, (), self.section.title, "", size=self.size)

    def _heading(self, first: bool) -> tuple[list[Element], float]:
        """Return the text at the top of a page, and the height at which the pictures begin."""
        labels: list[Element] = []
        middle, y = self.paper.width / 2, MARGIN
        title = self.section.title, TITLE, TITLE_LEADING, True
        caption = self.section.caption if first else "", TEXT, LEADING, False
        for text, size, leading, bold in title, caption:
            for line in wrapped(text, self.room_across / size, bold=bold):
                labels.append(
                    Label((middle, y + leading / 2), line, size, colours.BLACK, bold=bold)
                )
                y += leading
        return labels, y + LEADING * bool(labels)


def _times(length: float, room: float) -> int:
    """Return how often `length` fits into `room`, forgiving the rounding of an exact fit."""
    return int(room / length + 1e-6)


def _numbered(page: Drawing, number: int) -> Drawing:
    at = page.box.width / 2, page.box.height - 0.65 * MARGIN
    return page._replace(elements=[*page.elements, Label(at, str(number), 11, colours.BLACK)])
