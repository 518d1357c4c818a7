"""Pictures, judged by reading the files back: the SVG as XML, and the bitmaps as pixels."""

import base64
import io
import os
import pickle
import re
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest
from snakes import snake

import knight
from knight import Board, NoPathError, NoTourError, Route, solve_tour
from knight.render import colours
from knight.render.svg import UNITS

mpl_image = pytest.importorskip("matplotlib.image")
Figure = pytest.importorskip("matplotlib.figure").Figure

TOUR = solve_tour(6, "c3", closed=True)
HOLED = Board(5, 6, blocked=["b3", "c2"])
AWKWARD = '$5 <b>&amp; "$6" ]]> \\frac'


def elements(picture, tag):
    root = ElementTree.fromstring(picture if isinstance(picture, str) else picture.svg())
    return list(root.iter(f"{{http://www.w3.org/2000/svg}}{tag}"))


def texts(picture):
    return [element.text for element in elements(picture, "text")]


def square_at(x, y):
    return round(float(y) / UNITS), round(float(x) / UNITS)


def numbers_on(picture, board):
    """The text that stands on each square."""
    placed = {square_at(e.get("x"), e.get("y")): e.text for e in elements(picture, "text")}
    return {square: text for square, text in placed.items() if square in board}


def squares_along(path):
    moves = np.array(re.findall(r"-?[\d.]+", path), dtype=float).reshape(-1, 2)
    return [square_at(*point) for point in moves.cumsum(axis=0)]


def line_of(picture):
    """The squares that the route's solid line joins, in order."""
    squares = []
    for path in elements(picture, "path"):
        if path.get("stroke") not in (None, colours.BORDER, colours.FAINT_INK, colours.INK):
            first, *rest = squares_along(path.get("d"))
            assert not squares or squares[-1] == first, "the line is broken"
            squares += rest if squares else [first, *rest]
    return squares


def tiles_in(picture, colour):
    paths = [path.get("d") for path in elements(picture, "path") if path.get("fill") == colour]
    runs = re.findall(r"M(\d+) (\d+)h(\d+)", "".join(paths))
    return {(int(row), int(col) + at) for col, row, length in runs for at in range(int(length))}


def bitmap_of(picture):
    (image,) = elements(picture, "image")
    data = image.get("{http://www.w3.org/1999/xlink}href").partition(",")[2]
    return mpl_image.imread(io.BytesIO(base64.b64decode(data)))


def colour_of(pixel):
    return "#" + bytes(round(255 * float(channel)) for channel in pixel[:3]).hex()


def proof_for(*args, **kwargs):
    with pytest.raises(NoTourError) as proof:
        solve_tour(*args, **kwargs)
    return proof.value


@pytest.mark.parametrize("shape", [(1, 1), (3, 4), (8, 8), (40, 25)])
def test_the_line_follows_the_tour(shape):
    tour = solve_tour(shape)
    assert line_of(tour.picture()) == (list(tour) if tour.moves else [])


def test_only_a_closed_tour_has_a_dashed_closing_move():
    def dashed(route):
        paths = elements(route.picture(), "path")
        return [squares_along(path.get("d")) for path in paths if path.get("stroke-dasharray")]

    assert dashed(TOUR) == [[TOUR[-1], TOUR[0]]]
    assert dashed(solve_tour(5)) == []


@pytest.mark.parametrize("line", [True, False])
def test_step_numbers(line):
    expected = {square: str(step) for step, square in enumerate(TOUR, 1)}
    assert numbers_on(TOUR.picture(line=line), TOUR.board) == expected
    assert numbers_on(TOUR.picture(line=line, numbers=False), TOUR.board) == {}
    assert {"start c3", f"end {TOUR.names()[-1]}"} <= set(texts(TOUR.picture(line=line)))


def test_holes_colours_and_coordinates():
    picture = HOLED.picture()
    assert tiles_in(picture, colours.HOLE) == HOLED.blocked
    dark = {square for square in HOLED if sum(square) % 2 == sum(HOLED.square("a1")) % 2}
    assert tiles_in(picture, colours.DARK_SQUARE) == dark
    placed = {e.text: square_at(e.get("x"), e.get("y")) for e in elements(picture, "text")}
    assert (placed["2"][0], placed["e"][1]) == HOLED.square("e2")
    assert {"start a2", "target c1"} <= set(texts(Board.parse("S..\n..T").picture()))


def test_a_proof_shows_its_witness_and_its_argument():
    proof = proof_for(5, (0, 1))
    assert tiles_in(proof.picture(), colours.WITNESS_SQUARE) == {(0, 1)}
    assert str(proof).replace("no tour", "no tour from b5") in " ".join(texts(proof.picture()))
    assert proof._repr_svg_() == proof.picture().svg()


def test_a_proof_about_the_unbounded_board_is_left_to_its_text():
    proof = NoPathError("no path", "colour")
    assert proof._repr_svg_() is None
    with pytest.raises(ValueError, match="unbounded"):
        proof.picture()


def test_heat_map():
    distances = knight.distance_map(HOLED, "e4")
    picture = HOLED.picture(distances=distances)
    reached = {square: str(distances[square]) for square in HOLED if distances[square] >= 0}
    assert numbers_on(picture, HOLED) == reached
    assert tiles_in(picture, colours.UNREACHABLE) == {HOLED.square("a1")}
    assert tiles_in(picture, colours.HOLE) == HOLED.blocked
    farthest = {square for square in HOLED if distances[square] == distances.max()}
    assert farthest <= tiles_in(picture, colours.HEAT[-1])
    assert "start e4" in texts(picture)


def test_animation():
    picture = TOUR.picture(animate=True)
    (motion,) = elements(picture, "animateMotion")
    assert squares_along(motion.get("path")) == [*TOUR, TOUR[0]]
    assert line_of(picture) == list(TOUR)  # what a viewer without SMIL shows
    for animate in elements(picture, "animate"):
        times = [float(time) for time in animate.get("keyTimes").split(";")]
        assert times == sorted(times)
        assert (times[0], times[-1], len(times)) == (0, 1, animate.get("values").count(";") + 1)
    numbered = {int(e.text): e[0].get("keyTimes") for e in elements(picture, "text") if len(e)}
    assert sorted(numbered, key=numbered.get) == list(range(2, 37))
    assert elements(TOUR.picture(), "animate") == []


def test_a_large_tour_is_shaded_by_step_with_no_gaps():
    pixels = bitmap_of(snake(2100, 1500).picture())
    shades = colours.ramp(colours.ROUTE, 64)
    order = [shades.index(colour_of(pixel)) for pixel in pixels[:, 77]]
    assert order == sorted(order)
    assert (order[0], order[-1]) == (0, 63)
    assert {colour_of(pixel) for pixel in np.unique(pixels[::9].reshape(-1, 4), axis=0)} <= {
        *shades
    }


def test_one_hole_is_not_lost_on_a_huge_board():
    pixels = bitmap_of(Board(10**9, blocked=[(0, 10**9 - 1)]).picture())
    assert colour_of(pixels[0, -1]) == colours.HOLE != colour_of(pixels[-1, 0])


def test_a_short_path_on_a_huge_board_is_shown_close_up():
    far = 10**8
    picture = Route(
        Board(10**9, blocked=[(far, far + 1)]), [(far, far), (far + 1, far + 2)]
    ).picture()
    assert line_of(picture) == [(2, 2), (3, 4)]
    assert tiles_in(picture, colours.HOLE) == {(2, 3)}
    assert {str(far), "the board goes on"} <= set(texts(picture))
    assert "the board goes on" not in texts(TOUR.picture())


def noisy(side):
    return Board.from_mask(np.random.default_rng(0).random((side, side)) < 0.7)


@pytest.mark.parametrize(
    "subject",
    [
        lambda: snake(128, 128),
        lambda: snake(129, 129),
        lambda: snake(3, 200_000),
        lambda: snake(5000, 1),
        lambda: noisy(1000),
        lambda: Board(10**400),
        lambda: Board(1, 10**30),
        lambda: Route(None, [(10**400 + step, -2 * step) for step in range(20_000)]),
        lambda: Route(None, [(0, 0), (1, 10**15)], leaper=(1, 10**15)),
        lambda: proof_for(Board(10**9 + 1), closed=True),
        lambda: proof_for(Board(10**9 + 1), (0, 1)),
        lambda: NoTourError("no tour", "pieces", tuple(Board(150)), Board(1000)),
    ],
)
def test_notebook_pictures_stay_small(subject):
    svg = subject()._repr_svg_()
    assert len(svg) < 150_000
    (root,) = elements(svg, "svg")
    assert 50 < float(root.get("width")) < 1400
    assert 50 < float(root.get("height")) < 1000


def test_the_line_of_a_large_tour_on_request():
    tour = snake(40, 500)
    assert line_of(tour.picture()) == []
    assert line_of(tour.picture(line=True)) == list(tour)


def test_titles_stay_text():
    picture = TOUR.picture(title=AWKWARD, caption="\u9a91\u58eb\0\ud800<script>")
    assert picture.svg().isascii()
    assert {AWKWARD, "\u9a91\u58eb  <script>"} <= set(texts(picture))
    assert elements(picture, "title")[0].text == AWKWARD
    ax = TOUR.plot(Figure().add_subplot(), title=AWKWARD)
    ax.figure.savefig(io.BytesIO(), dpi=20)  # as a formula, the title would be an error here
    assert ax.get_title() == AWKWARD


def test_plot_puts_squares_at_col_and_row():
    ax = Figure().add_subplot()
    assert solve_tour((3, 4)).plot(ax) is ax
    moves = [line.get_xydata()[:, ::-1].tolist() for line in ax.lines[4:]]  # after the border
    assert [move[0] for move in moves] == np.asarray(solve_tour((3, 4)))[:-1].tolist()
    assert ax.yaxis_inverted()


def test_plot_scales_its_text_with_the_axes():
    def font_size(inches):
        ax = Board(3).plot(Figure((inches, inches)).add_subplot())
        ax.figure.savefig(io.BytesIO(), dpi=20)
        return ax.texts[0].get_fontsize()

    assert font_size(8) == pytest.approx(2 * font_size(4))


def test_plot_makes_its_own_axes():
    plt = pytest.importorskip("matplotlib.pyplot")
    plt.switch_backend("agg")
    ax = proof_for(3).plot()
    assert plt.get_fignums() == [ax.figure.number]
    plt.close(ax.figure)


def test_save_pictures(tmp_path):
    route = Route(HOLED, ["a5", "c4"])
    for name in "a.svg", "a.PNG", "a.pdf":
        route.save(tmp_path / name, title="A path")
    assert (tmp_path / "a.svg").read_bytes().decode() == route.picture(title="A path").svg()
    assert (tmp_path / "a.pdf").read_bytes().startswith(b"%PDF")
    pixels = mpl_image.imread(tmp_path / "a.PNG", format="png")
    seen = {colour_of(pixel) for pixel in pixels[::10, ::10].reshape(-1, 4)}
    assert {colours.HOLE, colours.DARK_SQUARE, colours.ROUTE[0], colours.ROUTE[-1]} <= seen
    assert len(os.listdir(tmp_path)) == 3
    stream = io.StringIO()
    route.save(stream, "svg")
    assert stream.getvalue() == route._repr_svg_()


@pytest.mark.parametrize("suffix", ["txt", "csv", "json", "npy"])
def test_save_data(suffix, tmp_path):
    TOUR.save(tmp_path / f"tour.{suffix}")
    assert knight.load(tmp_path / f"tour.{suffix}") == TOUR


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("a.bmp", {}, r"'a\.bmp' names no format.*\.txt.*\.svg"),
        ("a", {}, "names no format"),
        ("a.svg", {"format": "bmp"}, "format='bmp'"),
        ("a.png", {"animate": True}, "only in SVG"),
        ("a.txt", {"title": "A"}, "no option 'title'"),
        ("a.svg", {"xy": True}, "no option 'xy'"),
        ("a.svg", {"title": 5}, "title must be a string"),
        ("a.svg", {"caption": "a" * 10**6}, "caption may have"),
        ("a.svg", {"numbers": "yes"}, "numbers must be True or False"),
        ("a.svg", {"animate": True, "line": False}, "line=False"),
    ],
)
def test_a_refused_save_leaves_the_old_file(name, options, message, tmp_path):
    (tmp_path / name).write_text("old")
    with pytest.raises((ValueError, TypeError), match=message):
        TOUR.save(tmp_path / name, **options)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        (lambda: snake(60, 60).picture(numbers=True), "at most 2,500"),
        (lambda: snake(60, 60).picture(animate=True), "at most 2,500"),
        (lambda: snake(1001, 1000).picture(line=True), "at most 1,000,000"),
        (lambda: HOLED.picture(distances=np.zeros((6, 5), int)), "shape of the 5x6 board"),
        (lambda: HOLED.picture(distances=np.zeros((5, 6))), "must be integers"),
        (lambda: HOLED.picture(distances=np.zeros((5, 6), int), witness=["a1"]), "not both"),
        (lambda: HOLED.picture(witness=["h8"]), "off it"),
        (lambda: HOLED.picture(witness="a1"), "list of squares"),
        (lambda: HOLED.picture(numbers=True), "needs distances"),
        (lambda: HOLED.plot("axes"), "ax must be"),
    ],
)
def test_bad_options(draw, message):
    with pytest.raises((ValueError, TypeError), match=message):
        draw()


def test_a_picture_pickles():
    assert pickle.loads(pickle.dumps(TOUR.picture())).svg() == TOUR.picture().svg()


def test_without_matplotlib_svg_works_and_png_says_what_to_install(tmp_path):
    code = (
        "import sys, knight; sys.modules['matplotlib'] = None; tour = knight.solve_tour(5);"
        "tour.save(sys.argv[1] + '.svg'); tour.save(sys.argv[1] + '.png')"
    )
    run = [sys.executable, "-c", code, tmp_path / "a"]
    assert "pip install matplotlib" in subprocess.run(run, capture_output=True, text=True).stderr
    assert os.listdir(tmp_path) == ["a.svg"]


def test_chart(tmp_path):
    from knight.render.chart import Timing, chart, save_chart

    timings = [Timing("dfs", "cython", 8, 8, seconds) for seconds in (1e-5, 9e-5, 2e-5)] + [
        Timing("dfs", "cython", 5, 6, 0.0),
        Timing("dfs", "cython", 6, 6, 1.0, gave_up=True),
        Timing("$a$", "python", 8, 8, 2.0, gave_up=True),
    ]
    line, dots, arrows, stopped, *_ = chart(timings, "").axes[0].lines
    np.testing.assert_array_equal(line.get_xydata(), [[30, 1e-7], [36, np.nan], [64, 2e-5]])
    assert np.isnan(stopped.get_ydata()).all()
    for bound in dots, arrows:
        assert (bound.get_xydata().tolist(), bound.get_linestyle()) == ([[36, 1.0]], "None")
    save_chart(timings, tmp_path / "chart.svg", AWKWARD)
    words = set(texts((tmp_path / "chart.svg").read_text(encoding="utf-8")))
    assert {
        AWKWARD,
        "dfs (cython)",
        "$a$ (python)",
        "gave up: the true",
        "5x6",
        "10 ms",
        "1 s",
    } <= words
