"""Pictures for paper: the styles "line" and "grid", word puzzles, physical sizes and sheets."""

import io
import pickle
import re
from base64 import b64decode
from itertools import pairwise

import numpy as np
import pytest
from svg_reader import found, root, stops, written

from knight import Board, Puzzle, Route, sheet, shortest_path, solve_tour
from knight.render.svg import UNITS

OPEN, CLOSED = solve_tour((3, 4), "a1"), solve_tour(6, closed=True)
SHAPED = Board.parse("#...\n....\n....")


def saved(subject, format, **options):
    pytest.importorskip("matplotlib")
    stream = io.BytesIO()
    subject.save(stream, format, **options)
    return stream.getvalue()


def pixels(subject, format="png", **options):
    data = io.BytesIO(saved(subject, format, **options))
    return np.asarray(pytest.importorskip("PIL.Image").open(data).convert("RGBA"))


def pages_in_mm(pdf):
    boxes = re.findall(rb"/MediaBox \[ 0 0 ([\d.]+) ([\d.]+) \]", pdf)
    return [tuple(round(float(side) / 72 * 25.4, 1) for side in box) for box in boxes]


@pytest.mark.parametrize("smooth", [False, True])
@pytest.mark.parametrize("route", [OPEN, CLOSED, solve_tour(SHAPED), Route(8, ["a1", "b3"])])
def test_a_line_is_one_path_through_every_square(route, smooth):
    picture, closed = route.picture(style="line", smooth=smooth), route is CLOSED
    assert [each.tag.split("}")[1] for each in root(picture)] == ["title", "desc", "path"]
    (path,) = found(picture, "path")
    assert path.get("d").count("M") == 1
    assert (path.get("d").endswith("z"), "c" in path.get("d")) == (closed, smooth)
    assert stops(path) == [*route, *route[:closed]]


def test_a_smooth_line_has_no_corner_even_where_it_closes():
    (path,) = found(CLOSED.picture("line", smooth=True), "path")
    curves = np.array(re.findall(r"-?[\d.]+", path.get("d")), float)[2:].reshape(-1, 3, 2)
    assert np.allclose(curves[:, 2] - curves[:, 1], np.roll(curves[:, 0], -1, axis=0))
    assert np.abs(curves[:, 0]).sum(axis=1).min() > 0


def test_a_long_line_is_neither_sampled_nor_stretched():
    for route in solve_tour((4, 5002)), shortest_path((3, 9000), (0, 0), (0, 8999)):
        (path,) = found(route.picture("line"), "path")
        assert np.ptp(np.array(stops(path)) - np.array(route), axis=0).max() == 0


@pytest.mark.parametrize(
    ("width", "mm"),
    [("0.005mm", 0.005), ("0.5mm", 0.5), ("2pt", 0.7056), (4, 1.0583), ("10%", 2.3077)],
)
def test_size_and_width_are_physical(width, mm):
    picture = CLOSED.picture("line", size="150mm", width=width)
    svg, (path,) = root(picture), found(picture, "path")
    assert (svg.get("width"), svg.get("height")) == ("150mm", "150mm")
    mm_per_unit = 150 / float(svg.get("viewBox").split()[2])
    assert float(path.get("stroke-width")) * mm_per_unit == pytest.approx(mm, rel=0.02)


def test_pdf_and_png_have_the_size():
    assert pages_in_mm(saved(CLOSED, "pdf", style="line", size="15cm")) == [(150, 150)]
    assert pixels(CLOSED, style="line", size="1in", dpi=100).shape[:2] == (100, 100)
    assert pixels(CLOSED, style="line", size=120).shape[:2] == (120, 120)


@pytest.mark.parametrize(
    ("options", "corner", "ink"),
    [
        ({}, (255, 255, 255, 0), (0, 0, 0, 255)),
        ({"background": "navy", "smooth": True}, (0, 0, 128, 255), (255, 255, 255, 255)),
        ({"background": "white", "color": "red"}, (255, 255, 255, 255), (255, 0, 0, 255)),
    ],
)
def test_the_colours_of_a_line(options, corner, ink):
    image = pixels(CLOSED, style="line", width="30%", size=204, **options)
    first = 32 if options else 24  # the middle of the top left square
    assert (tuple(image[0, 0]), tuple(image[first, first])) == (corner, ink)
    assert len(found(CLOSED.picture("line", **options), "rect")) == bool(options)


def test_a_line_draws_itself_in_a_gif():
    first = pixels(OPEN, "gif", style="line", background="navy", dpi=36)
    assert np.ptp(first.reshape(-1, 4), axis=0).max() == 0  # nothing yet, and no knight
    assert "<animate " in OPEN.picture("line", animate=True).svg()


def test_a_grid_rules_each_side_of_each_free_square_once():
    picture, widths = SHAPED.picture("grid"), {}
    for path in found(picture, "path"):
        (row, col), (to_row, to_col) = stops(path)
        count = round(to_row - row + to_col - col)
        points = np.linspace((row, col), (to_row, to_col), count + 1)
        for start, end in pairwise(points):
            middle = tuple(((start + end) / 2).round(1))
            assert middle not in widths
            widths[middle] = float(path.get("stroke-width"))
    halves = (0.5, 0), (-0.5, 0), (0, 0.5), (0, -0.5)
    sides = [(row + down, col + right) for row, col in SHAPED for down, right in halves]
    thick = max(widths.values())
    assert {side: width == thick for side, width in widths.items()} == {
        side: sides.count(side) == 1 for side in sides
    }
    assert set(re.findall(r'"#\w{6}"', picture.svg())) == {'"#000000"', '"#ffffff"'}
    assert not found(picture, "text")


def test_a_solution_has_its_clues_in_bold():
    puzzle = Puzzle((3, 4), {1: OPEN[0], 5: OPEN[4], 12: OPEN[11]})
    assert written(puzzle.picture("grid")).keys() == set(puzzle.clues.values())
    solution = puzzle.solve()
    for tour in solution, pickle.loads(pickle.dumps(solution)):
        cells = written(tour.picture("grid"))
        assert [cells[square].text for square in tour] == list(map(str, range(1, 13)))
        assert {int(each.text) for each in cells.values() if each.get("font-weight")} == {1, 5, 12}
    assert "bold" not in OPEN.picture("grid").svg()


@pytest.mark.parametrize("style", ["chess", "grid"])
def test_the_legend_can_be_left_out(style):
    full, bare = (SHAPED.picture(style, witness=["b2"], legend=keep) for keep in (True, False))
    assert ">witness<" in full.svg()
    assert not re.search(">(witness|blocked)<", bare.svg())
    assert float(root(bare).get("height")) < float(root(full).get("height"))


@pytest.mark.parametrize("style", ["chess", "grid"])
@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("a b\ncd", "a b c d"),
        ("Rös-sel-sprung eins", "Rös sel sprung eins"),
        ("e\u0301te\u0301s", "\xe9 t \xe9 s"),
        ("马踏棋盘", "马 踏 棋 盘"),
        ("नमस्ते जी", "न म स्ते जी"),
        ("น้ำดีมา", "น้ำ ดี ม า"),
        ("שָׁלוֹם", "שָׁ ל וֹ ם"),
        (["<b>", "&", "$x$", "]]>"], "<b> & $x$ ]]>"),
    ],
)
def test_text_follows_the_route(style, text, parts):
    route = Route((3, 4), OPEN[:4])
    picture = route.picture(style, text=text, labels="none")
    cells = written(picture)
    assert [cells[square].text for square in route] == parts.split()
    # Nothing gives the answer away: no line, no start, and not the order in the file.
    assert list(cells) == sorted(route)
    assert "from" not in picture.svg()
    assert len(found(route.picture(style, text=text, line=True), "path")) == 1 + len(
        found(picture, "path")
    )


def extents(picture):
    """Return the left and the right of each text, in squares, as Matplotlib really sets it."""
    ax = pytest.importorskip("matplotlib.figure").Figure((12, 12)).gca()
    picture.plot(ax).figure.draw_without_rendering()
    texts = [each for each in (*ax.texts, ax.title) if each.get_text()]
    return np.array(
        [each.get_window_extent().transformed(ax.transData.inverted()).intervalx for each in texts]
    ), ax.get_xlim()


def test_numbers_and_syllables_keep_clear_of_the_rules():
    tour = solve_tour(12)
    puzzle = Puzzle(12, {step: tour[step - 1] for step in range(2, 145)})
    wide = OPEN.picture("grid", text="WWW <b> mum MOW Щи ill a 100 HEAD @@ wow ÆON")
    for picture, room in (
        (puzzle.picture("grid"), 0.76),
        (puzzle.solve().picture("grid"), 0.76),
        (wide, 0.88),
    ):
        assert 0.65 < np.ptp(extents(picture)[0], axis=1).max() < room


def test_a_title_in_capitals_stays_inside_the_picture():
    words = "WOMEN WHO MOW A MEADOW " * 4
    spans, (left, right) = extents(CLOSED.picture("line", title=words, caption=words))
    assert left < spans.min() < spans.max() < right


def test_the_solution_of_a_word_puzzle_has_its_start_in_bold():
    texts = found(OPEN.picture("grid", text="Rösselsprung", line=True), "text")
    assert [each.text for each in texts if each.get("font-weight")] == ["R"]


def test_text_that_runs_from_the_right_says_so():
    texts = found(Route(3, ["a3", "b1"]).picture("grid", text=["«لا»", "no!"]), "text")
    assert [each.get("direction") for each in texts] == ["rtl", None]


def test_a_matplotlib_that_cannot_join_letters_is_named(monkeypatch):
    monkeypatch.setattr(pytest.importorskip("matplotlib"), "__version_info__", (3, 10, 0))
    with pytest.warns(UserWarning, match="before 3.11 does not join"):
        saved(OPEN, "pdf", style="grid", text=["سلام"] * 12)
    saved(OPEN, "pdf", style="grid", text=["س"] * 12)  # One letter needs no joining.


def test_an_animation_and_a_sheet_reach_a_notebook_as_images_that_fit():
    tag = r'<img src="data:image/svg\+xml;base64,(.*)" alt=".*" style="max-width: 100%">'
    for each in OPEN.picture(animate=True), sheet([OPEN, CLOSED]):
        assert b64decode(re.fullmatch(tag, each._repr_html_())[1]).decode() == each.svg()
    assert OPEN.picture()._repr_html_() is None


def places(page):
    """Return the left, top and zoom of each picture of a sheet, in pixels."""
    moves = re.findall(r"translate\((\S+) (\S+)\) scale\(([^ )]+)\)\"><path", page.svg())
    return np.array(moves, float) / (UNITS, UNITS, 1)


@pytest.mark.parametrize(
    ("count", "options", "columns", "pages"),
    [
        (1, {}, 1, 1),
        (6, {}, 2, 1),
        (7, {"per_page": 6}, 2, 2),
        (13, {"columns": 3}, 3, 2),
        (5, {"columns": 4, "per_page": 2}, 2, 3),
        (200, {}, 12, 3),
    ],
)
def test_a_sheet_has_every_picture_and_none_overlap(count, options, columns, pages):
    page = sheet([CLOSED.picture("line")] * count, **options)
    x, y, zoom = places(page).T
    assert (len(x), len(set(x)), page.pages) == (count, columns, pages)
    side = 6.5 * zoom[0]
    x -= 0.75 * zoom  # from the middle of the first square to the picture's edge
    assert 0 < x.min() <= x.max() + side < 210 / 25.4 * 96
    assert (
        np.diff(np.unique(x)).min(initial=side) >= side <= np.diff(np.unique(y)).min(initial=side)
    )


def test_the_rows_of_a_page_share_its_spare_room():
    (page,) = sheet([CLOSED.picture("line")] * 4, per_page=4)._pages(on_paper=True)
    first, second = sorted({inset.origin[1] - inset.zoom / 2 for inset in page.elements})
    below = page.box.height - second - 6 * page.elements[0].zoom
    assert first < below < 1.5 * first


def test_a_pdf_has_pages_of_its_paper():
    lines = [OPEN.picture("line")] * 3
    both = sheet(lines, per_page=2, title="One") + sheet([Board(3)], paper="letter")
    assert pages_in_mm(saved(both, "pdf")) == [(210, 297), (210, 297), (215.9, 279.4)]
    assert repr(pickle.loads(pickle.dumps(both))) == "<Sheet: 4 pictures on 3 pages>"


def test_a_title_heads_each_page_and_a_caption_the_first():
    page = sheet([OPEN.picture("line", title="T")] * 2, per_page=1, title="A<B", caption="Rules")
    assert [each.text for each in found(page, "text")] == ["A<B", "Rules", "T", "A<B", "T"]


def test_a_sheet_keeps_the_size_of_its_pictures():
    page = sheet([CLOSED.picture("line", size="80mm", background="black")] * 7)
    is_dark = pixels(page, dpi=50.8)[..., 0] < 128  # two pixels to a millimetre
    assert page.pages == 2
    assert is_dark[26].sum() == pytest.approx(2 * 160, abs=4)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: OPEN.picture("lines"), "style must be one of 'chess'"),
        (lambda: SHAPED.picture("line"), "is for routes"),
        (lambda: Board(400).picture("grid"), "at most 300 squares"),
        (lambda: solve_tour((4, 301)).picture("grid"), "at most 300 squares"),
        (lambda: Puzzle(4, {}).picture(smooth=True), "does not apply to a puzzle"),
        (lambda: OPEN.picture("line", line=False), "cannot go with line=False"),
        (lambda: OPEN.picture(smooth=True, animate=True), "cannot go with animate"),
        (lambda: OPEN.picture(size='9mm" onload="x'), "size must be a positive number"),
        (lambda: OPEN.picture(size="50%"), "size must be a positive number"),
        (lambda: OPEN.picture(size=15), "no unit counts pixels"),
        (lambda: OPEN.picture(width=float("nan")), "width must be a positive number"),
        (lambda: OPEN.picture(width=0), "width must be a positive number"),
        (lambda: OPEN.picture(background="url(x)"), "background must be #rrggbb"),
        (lambda: OPEN.picture(text="too short"), "8 letters or 2 syllables, but the route has 12"),
        (lambda: OPEN.picture(text=range(12)), "each part of text must be a string"),
        (lambda: OPEN.picture(text=[None] * 12), "each part of text must be a string"),
        (lambda: sheet([]), "empty"),
        (lambda: sheet(OPEN), "a list of pictures"),
        (lambda: sheet([OPEN], columns=0), "at least 1"),
        (lambda: sheet([OPEN], paper="A3"), "paper must be one of"),
        (lambda: sheet([OPEN.picture(animate=True)]), "not in a sheet"),
        (lambda: sheet([OPEN.picture(size="100mm")], columns=2), "do not fit on A4"),
    ],
)
def test_bad_options(call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call()
