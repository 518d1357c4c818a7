"""Colour, labels, resolution, heat maps of any numbers, fonts and GIFs."""

import io
import re
from inspect import signature

import numpy as np
import pytest
from svg_reader import found

from knight import Board, check_tour, replay, shortest_path, solve_tour
from knight.render import colours
from knight.render.style import STYLE_OPTIONS

pytest.importorskip("matplotlib")
Image = pytest.importorskip("PIL.Image")

SMALL = solve_tour((3, 4), "a1")


def words(picture):
    return [element.text for element in found(picture, "text")]


def saved(subject, format, **options):
    stream = io.BytesIO()
    subject.save(stream, format, **options)
    return Image.open(stream)


def frames(gif):
    return [np.asarray(gif.seek(at) or gif.convert("RGB"), int) for at in range(gif.n_frames)]


@pytest.mark.parametrize("closed", [False, True])
@pytest.mark.parametrize(
    ("color", "ink"), [("Black", "#000000"), ("#F80", "#ff8800"), ("tab:blue", "#1f77b4")]
)
def test_one_colour_makes_one_path(closed, color, ink):
    tour = solve_tour(40, closed=closed)
    picture = tour.picture(color=color)
    (line,) = (path for path in found(picture, "path") if path.get("stroke") == ink)
    assert len(re.findall(r"-?\d+", line.get("d"))) == 2 * (len(tour) + tour.closed)
    assert not set(colours.ROUTE) & set(re.findall(r"#\w{6}", picture.svg()))


def test_labels_are_names_numbers_or_none():
    names, numbers, none = (
        words(SMALL.picture(numbers=False, labels=kind)) for kind in ("names", "numbers", "none")
    )
    assert names[:8] == [*"123abcd", "start a1"]
    assert numbers[:8] == [*"0120123", "start (2, 0)"]
    assert none == ["start ", "end "]
    assert "a" in words(Board(100).picture(labels="names"))


def test_dpi_scales_a_bitmap():
    low, high = (saved(SMALL, "png", dpi=dpi) for dpi in (48, 144))
    assert (low.width, high.width, round(high.info["dpi"][0])) == (200, 600, 144)


def test_a_heat_map_of_floats():
    board = Board(2, 3, blocked=[(1, 2)])
    picture = board.picture(values=[[-1.5, 0.25, np.nan], [2.0, np.inf, 1e9]])
    assert str(picture).split() == ["-1.5", "0.25", "_", "2", "inf", "#"]
    assert words(picture)[:3] == ["-1.5", "0.25", "2"]
    assert words(picture)[-5:] == ["-1.5", "2", "infinite", "no value", "blocked"]
    fills = {path.get("d"): path.get("fill") for path in found(picture, "path")}
    assert (fills["M0 0h1v1h-1z"], fills["M0 1h1v1h-1z"]) == (colours.HEAT[0], colours.HEAT[-1])


@pytest.mark.parametrize(
    ("values", "text"),
    [
        ([[7, 7]], "7 7"),
        ([[None, 10**30]], "_ 1e+30"),
        ([[-1e308, 1e308]], "-1e+308 1e+308"),
        ([[True, False]], "1 0"),
        ([[np.nan, np.nan]], "_ _"),
        (np.ma.masked_equal([[1234567, -1]], -1), "1234567 _"),
    ],
)
def test_awkward_values(values, text):
    picture = Board(1, 2).picture(values=values)
    assert str(picture).split() == text.split()
    assert set(text.split()) - {"_"} <= set(words(picture))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: SMALL.picture(color='red" onload="x'), "color must be #rrggbb"),
        (lambda: SMALL.picture(color=(0, 0, 0)), "color must be a string"),
        (lambda: SMALL.picture(labels="letters"), "labels must be one of 'names'"),
        (lambda: shortest_path(None, (0, 0), (1, 2)).picture(labels="names"), "no names"),
        (lambda: saved(SMALL, "png", dpi=float("nan")), "dpi must be from 36"),
        (lambda: saved(SMALL, "svg", dpi=300), "not for svg"),
        (lambda: Board(2).picture(color="red"), "needs distances or values"),
        (lambda: Board(2).picture(values=[[1, 2]]), "shape of the 2x2"),
        (lambda: Board(1).picture(values=[["a"]]), "real numbers"),
        (lambda: Board(1).picture(values=[[1]], distances=[[1]]), "not both"),
        (lambda: Board(1).picture(distances=[[0.5]]), "values="),
    ],
)
def test_bad_options(call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call()


def test_a_title_borrows_the_characters_that_its_font_lacks():
    ax = pytest.importorskip("matplotlib.figure").Figure().gca()
    SMALL.plot(ax, title="\u29bf")  # of Matplotlib's own fonts, only STIX has it
    assert len(ax.title.get_fontfamily()) == 2
    ax.figure.savefig(io.BytesIO(), dpi=48)  # which would warn of a missing glyph


def test_a_character_that_no_font_has_gets_one_warning_with_advice():
    with pytest.warns(UserWarning, match="Noto Sans CJK.*font.family") as caught:
        saved(SMALL, "png", title="\U0010fffd\U0010fffc", dpi=48)
    assert len(caught) == 1


@pytest.mark.parametrize("route", [SMALL, solve_tour((3, 10), closed=True)])
def test_a_route_as_a_gif_grows_into_its_picture(route):
    gif, still = saved(route, "gif"), np.asarray(saved(route, "png", dpi=96).convert("RGB"), int)
    wrong = [(abs(frame - still).max(axis=2) > 90).mean() for frame in frames(gif)]
    assert (gif.info["loop"], len(wrong)) == (0, len(route) + route.closed + 1)
    assert wrong[0] > wrong[len(route) // 2] > 5 * wrong[-1]


def test_a_search_as_a_gif_takes_its_moves_back():
    recording = replay(solve_tour, 3, "a1", algorithm="plain-dfs")
    boards = [frame[:90] for frame in frames(saved(recording, "gif", dpi=48))]
    assert len(boards) == len(recording.steps) + 1
    inked = [np.count_nonzero(abs(board - boards[0]).max(axis=2) > 60) for board in boards]
    assert inked[8] > 8 * inked[-1] > 0  # all eight squares, and at last only the cross


def test_every_field_of_the_style_is_a_keyword_of_picture():
    assert set(signature(SMALL.picture).parameters) == set(STYLE_OPTIONS)


def test_a_report_takes_the_options_that_apply_to_it():
    report = check_tour(["a1", "b3", "c3"], board=4)
    assert "a" in words(report.picture())
    assert "a" not in words(report.picture(labels="none"))
    with pytest.raises(ValueError, match="animate=True does not apply to a report"):
        report.picture(animate=True)
