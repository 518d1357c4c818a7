"""The charts of a benchmark: against the board's size, or by start square.

If a run gave up, its real cost is higher than the cost measured. So it gets a mark of its own.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import cycle
from statistics import median
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from knight.formats.atomic import File, chosen_format, open_output
from knight.render import colours
from knight.render.fonts import text_keywords
from knight.render.heat_layout import Wording, value_drawing
from knight.render.output import PIXELS_PER_INCH, STILL_FORMATS, clean_text
from knight.render.plot import figure_bytes, new_figure, plot
from knight.render.scene import BoardView
from knight.render.shapes import Drawing
from knight.render.style import Style
from knight.square import Square

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from numpy.typing import ArrayLike

MOST_TICKS = 9
MOST_ACROSS = 3  # heat maps
FOOTNOTE_PIXELS = 40
_AT_LEAST = [(0, 0), (0, 10), (-2, 7), (0, 10), (2, 7)]  # an arrow upwards from the point


class Timing(NamedTuple):
    """The cost of one run. Runs on boards of the same size are drawn as their median."""

    algorithm: str
    backend: str
    rows: int
    cols: int
    cost: float  # in seconds, or in nodes
    gave_up: bool = False


class StartMap(NamedTuple):
    """The cost of a search from each start. Searches that gave up are in `bounds`."""

    title: str
    board: BoardView
    costs: dict[Square, float]
    bounds: dict[Square, float]


def save_chart(
    timings: Iterable[Timing],
    file: File,
    title: str = "Time to find a tour",
    nodes: bool = False,
    footnote: str = "",
) -> None:
    """Write the chart to an .svg, .png or .pdf file. All three need Matplotlib."""
    _save(chart(timings, title, nodes), file, footnote)


def save_start_chart(maps: Sequence[StartMap], file: File, nodes: bool, footnote: str) -> None:
    _save(_start_chart(maps, nodes), file, footnote)


def _save(figure: Figure, file: File, footnote: str) -> None:
    format = chosen_format(file, None, STILL_FORMATS)
    figure.supxlabel(
        footnote, size=8, color=colours.FAINT_INK, wrap=True, **text_keywords(footnote)
    )
    data = figure_bytes(figure, format)
    with open_output(file, binary=format != "svg") as write:
        write(data)


def chart(timings: Iterable[Timing], title: str, nodes: bool = False) -> Figure:
    """Plot cost against board size. On its logarithmic axes, a fixed ratio is a fixed gap."""
    runs = [run._replace(cost=_positive(run.cost, nodes)) for run in timings]
    figure, title = new_figure(9, 5.2), clean_text(title, "title")
    ax = figure.add_subplot(xscale="log", yscale="log")
    ax.set_title(title, loc="left", color=colours.INK, **text_keywords(title, bold=True))
    _draw_lines(ax, runs)
    _draw_axes(ax, runs, nodes)
    for label in figure.legend(loc="outside right center", frameon=False).get_texts():
        label.set(**text_keywords(label.get_text()))
    return figure


def _start_chart(maps: Sequence[StartMap], nodes: bool) -> Figure:
    """Draw the heat maps side by side. Each has its own logarithmic scale."""
    drawings = [_start_drawing(each, nodes) for each in maps]
    across = min(len(maps), MOST_ACROSS) if len(maps) != 4 else 2
    down = -(-len(maps) // across)
    width = max(each.box.width * each.scale for each in drawings)
    height = max(each.box.height * each.scale + each.heading_pixels for each in drawings)
    total_width, total_height = across * width, down * height + FOOTNOTE_PIXELS
    figure = new_figure(total_width / PIXELS_PER_INCH, total_height / PIXELS_PER_INCH)
    figure.set_layout_engine("none")  # A layout engine cannot know how large the titles will be
    for at, drawing in enumerate(drawings):
        row, col = divmod(at, across)
        tall = drawing.box.height * drawing.scale / total_height
        top = 1 - (row * height + drawing.heading_pixels) / total_height
        plot(drawing, figure.add_axes((col / across, top - tall, 1 / across, tall)))
    return figure


def _start_drawing(starts: StartMap, nodes: bool) -> Drawing:
    table = np.full((starts.board.rows, starts.board.cols), np.nan)
    for square, cost in (starts.costs | dict.fromkeys(starts.bounds, math.inf)).items():
        table[square] = math.log10(_positive(cost, nodes))
    spell = _count if nodes else _duration
    least = spell(math.log10(_positive(min(starts.bounds.values(), default=0), nodes)))
    wording = Wording(spell, "no tour, or not tried", f"gave up: over {least}")
    return value_drawing(starts.board, table, Style(title=starts.title), wording)


def _positive(cost: float, nodes: bool) -> float:
    """Raise a cost of zero to a small positive cost, which a logarithmic scale can show."""
    return max(cost, 1 if nodes else 1e-7)


def _draw_lines(ax: Axes, runs: list[Timing]) -> None:
    """Draw a line for each series. The colour shows the algorithm, and dashes the backend."""
    algorithms = dict.fromkeys(run.algorithm for run in runs)
    colour = dict(zip(algorithms, cycle(colours.SERIES), strict=False))
    series: dict[tuple[str, str], dict[int, list[Timing]]] = defaultdict(lambda: defaultdict(list))
    for run in runs:
        series[run.algorithm, run.backend][run.rows * run.cols].append(run)
    medians = [
        {size: median(run.cost for run in group) for size, group in sorted(by_size.items())}
        for by_size in series.values()
    ]
    decades = math.log10(max(run.cost for run in runs) / min(run.cost for run in runs)) + 1
    for at, ((algorithm, backend), by_size) in enumerate(series.items()):
        sizes, costs = np.array(list(medians[at].items()), dtype=float).T
        capped = np.array([any(run.gave_up for run in by_size[size]) for size in medians[at]])
        # Later lines are drawn on top. A line is made wider for each that would hide it.
        wider = 4 * sum(_covers(later, medians[at], decades) for later in medians[at + 1 :])
        look: dict[str, Any] = {"lw": 1.5 + wider, "ms": 5 + 1.25 * wider}
        ink, label = colour[algorithm], f"{algorithm} ({backend})" if backend else algorithm
        line, dot = ("--", "s") if backend == "python" else ("-", "o")
        ax.plot(sizes, np.where(capped, np.nan, costs), line + dot, color=ink, **look, label=label)
        ax.plot(sizes[capped], costs[capped], dot, color=ink, **look, mfc=colours.PAPER, zorder=4)
        _draw_bounds(ax, sizes[capped], costs[capped], ink)
    if any(run.gave_up for run in runs):
        _draw_bounds(ax, [], [], colours.FAINT_INK, "\ngave up: the true\ncost is higher\n")


def _covers(line: dict[int, float], other: dict[int, float], decades: float) -> bool:
    """Tell whether `line` would hide `other`, on an axis that spans so many powers of ten."""
    shared = line.keys() & other.keys()
    close = sum(abs(math.log10(line[size] / other[size])) < decades / 200 for size in shared)
    return close >= min(2, len(other))


def _draw_bounds(ax: Axes, sizes: ArrayLike, costs: ArrayLike, ink: str, label: str = "") -> None:
    style: dict[str, Any] = {"ls": "", "ms": 36, "mfc": "none", "mew": 1.4, "zorder": 3}
    ax.plot(sizes, costs, marker=_AT_LEAST, color=ink, label=label, **style)


def _draw_axes(ax: Axes, runs: list[Timing], nodes: bool) -> None:
    names = {run.rows * run.cols: f"{run.rows}x{run.cols}" for run in runs}
    ticks = _spaced(sorted(names))
    ax.set_xticks(ticks, [names[size] for size in ticks])
    # The axis runs between powers of ten, so that it always has at least two labels.
    low = math.floor(math.log10(min(run.cost for run in runs) / 1.2))
    high = math.ceil(math.log10(max(run.cost * (3 if run.gave_up else 1.2) for run in runs)))
    between = (2, 5) if high - low <= 2 else ()  # Two or three labels are too few to read a value.
    powers = [low + at + math.log10(step) for at in range(high - low) for step in (1, *between)]
    powers.append(high)
    ax.set_yticks([10.0**power for power in powers], map(_count if nodes else _duration, powers))
    ax.set(xlabel="board (spaced by number of squares)", ylabel="nodes" if nodes else "time")
    ax.minorticks_off()
    ax.grid(axis="y", color="#e5e7eb")
    ax.spines[["top", "right"]].set_visible(False)


def _spaced(sizes: list[int]) -> list[int]:
    """Return the sizes that get a label. A label must not run into the label before it."""
    least_ratio = (sizes[-1] / sizes[0]) ** (1 / MOST_TICKS)
    kept = sizes[:1]
    for size in sizes[1:]:
        if size >= kept[-1] * least_ratio:
            kept.append(size)
    return kept


def _duration(power: float) -> str:
    """Write 10 ** `power` seconds in a suitable unit."""
    return _scaled(power + 9, (" ns", " \N{MICRO SIGN}s", " ms", " s"))


def _count(power: float) -> str:
    return _scaled(power, ("", "k", "M", "G"))


def _scaled(power: float, units: Sequence[str]) -> str:
    """Write 10 ** `power` to three figures. Each of the `units` is 1,000 times the last."""
    value = float(f"{10.0**power:.3g}")
    unit = min(max(int(math.log10(value)) // 3, 0), len(units) - 1)
    return f"{value / 1000**unit:g}{units[unit]}"
