"""A picture that changes step by step. player.py and gif.py both show it, so they always agree.

A search adds moves to a path, and takes the latest moves back. So the marks that stay on the board
are kept as a stack of stamps, and each shot of the film says how that stack changes.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from knight.render import colours
from knight.render.margins import Bar, Sign
from knight.render.shapes import Drawing, Element, Line, Point

SECONDS_PER_MOVE = 0.3
LONGEST_SECONDS = 30.0
PAUSE_SECONDS = 2.5  # the finished picture rests before an animation starts again


class Stamp(NamedTuple):
    """Elements drawn around (0, 0), and their place. Equal stamps are painted only once."""

    elements: Sequence[Element]
    at: Point = (0, 0)
    raised: bool = False  # It lies above the rest of the stack, so that no line crosses a number.


class Shot(NamedTuple):
    """One step of a film.

    The first `kept` stamps of the stack stay, and the `added` stamps go on top of them. The
    `passing` stamps and the `words` are shown in this shot only. A close-up keeps `focus` in view.
    """

    kept: int
    added: Sequence[Stamp]
    passing: Sequence[Stamp]
    words: Sequence[str] = ()
    focus: Point | None = None


class Surround(NamedTuple):
    """What the player sets around a bare board, to suit the screen. A GIF's backdrop has it all."""

    key: Sequence[Sign | Bar] = ()
    caption: str = ""
    row_labels: Sequence[str] = ()
    col_labels: Sequence[str] = ()


class Film(NamedTuple):
    """The `rule` is shown with every shot, and the `verdict` with the last."""

    backdrop: Drawing
    shots: Sequence[Shot]
    rule: str = ""
    verdict: str = ""
    verdict_colour: str = colours.INK
    surround: Surround = Surround()


def film_of(drawing: Drawing) -> Film:
    """Cut an animated drawing into a shot for each move. A still drawing is one shot."""
    if (motion := drawing.motion) is None:
        return Film(drawing, [Shot(0, (), ())])
    below: list[Element] = []
    moves: dict[int, list[Element]] = defaultdict(list)
    stops: dict[int, list[Element]] = defaultdict(list)
    for element in drawing.elements:
        if isinstance(element, Line) and element.steps:
            last, count = int(element.steps[1]), len(element.points) - 1
            for at in range(count):
                moves[last - count + at + 1].append(
                    element._replace(points=element.points[at : at + 2], closed=False)
                )
        elif not moves:
            below.append(element)
        else:
            stops[getattr(element, "step", 0)].append(element)
    # A square's disc is added after the piece has left, so that the disc covers both of its moves.
    above = Stamp(stops.pop(0, []))
    shots = [
        Shot(step, [Stamp(moves[step] + stops[step - 1])], [above, Stamp(motion.piece, at)])
        for step, at in enumerate(motion.track)
    ]
    shots.append(Shot(len(shots), [Stamp(stops[motion.steps])], [above]))
    return Film(drawing._replace(elements=below, motion=None), shots)
