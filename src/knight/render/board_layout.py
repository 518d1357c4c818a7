"""The layout of a board, a proof and a puzzle, and the tiles that all layouts start from."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from knight.render import colours, marks
from knight.render.frame import MOST_CELLS, Frame, frame_around
from knight.render.grid_rules import rules
from knight.render.letters import width_in_ems
from knight.render.margins import LONGEST_NAMED, Bar, Margins, Sign
from knight.render.output import MOST_NUMBERS
from knight.render.scene import BoardView, hole_count
from knight.render.shapes import Disc, Drawing, Element, Label, Line, Point, Tiles
from knight.render.style import CHESS, GRID, Style
from knight.runtime.backend import Array
from knight.runtime.messages import Option, board_name, counted, refusal
from knight.square import Square

# Every palette of tiles begins with these colours. The shades of a colour scale follow them.
BASE_PALETTE = (
    colours.LIGHT_SQUARE,
    colours.DARK_SQUARE,
    colours.HOLE,
    colours.WITNESS_SQUARE,
    colours.UNREACHABLE,
)
LIGHT, DARK, HOLE, WITNESS, UNREACHABLE = range(len(BASE_PALETTE))
SHADES = 64

SMALLEST_CHEQUER = 8  # pixels; smaller squares all get one colour, as a fine pattern shimmers
SMALLEST_MARK = 9  # pixels of radius, however small the squares
SMALLEST_NUMBERED = 26  # pixels; smaller squares are numbered only on request
NUMBER_ROOM = 0.74  # the share of a square's width that a number may fill, between ruled lines
MOST_WITNESS_MARKS = 400
LONGEST_NAMED_WITNESS = 10**6  # a proof names its squares, so its picture should too


def board_tiles(frame: Frame, board: BoardView | None) -> Tiles:
    """Return the tiles of the empty board. As on a chessboard, the bottom left square is dark."""
    codes = np.full((frame.down, frame.across), LIGHT, dtype=np.uint8)
    if not frame.reduced and frame.scale >= SMALLEST_CHEQUER:
        corner = (frame.top + frame.left + (board.rows if board else 0)) % 2
        codes[np.indices(codes.shape).sum(axis=0) % 2 != corner] = DARK
    codes[frame.holes(board)] = HOLE
    return Tiles(frame.box, codes, BASE_PALETTE)


def shaded(tiles: Tiles, values: Array, highest: int, stops: Sequence[str]) -> Tiles:
    """Colour the free cells by their values, from 0 to `highest`. Skip the negative values."""
    shades = min(highest + 1, SHADES)
    codes = len(BASE_PALETTE) + np.rint(values * ((shades - 1) / max(highest, 1)))
    codes = np.where((values >= 0) & (tiles.codes != HOLE), codes, tiles.codes)
    return Tiles(tiles.box, codes.astype(np.uint8), [*BASE_PALETTE, *colours.ramp(stops, shades)])


def cell_numbers(tiles: Tiles, values: Array, spell: Callable[[Any], str] = str) -> list[Element]:
    """Write each shaded cell's value on it."""
    cells = [
        ((col, row), spell(values[row, col]), colours.ink_on(tiles.palette[int(code)]))
        for (row, col), code in np.ndenumerate(tiles.codes)
        if code >= len(BASE_PALETTE)
    ]
    size = min(0.4, 1.3 / max((len(text) for _, text, _ in cells), default=1))
    return [Label(at, text, size, ink) for at, text, ink in cells]


def wants_numbers(numbers: bool | None, frame: Frame, count: int, smallest: int) -> bool:
    """Decide whether to write `count` numbers, given the user's option `numbers`.

    By default they are written if a square is at least `smallest` pixels wide.
    """
    possible = count <= MOST_NUMBERS and not frame.reduced
    if numbers and not possible:
        raise refusal(
            "{} needs a picture of at most {:,} numbers, with every square drawn; "
            "this one is larger",
            Option("numbers", True),
            MOST_NUMBERS,
        )
    return possible and frame.scale >= smallest if numbers is None else numbers


def mark_radius(frame: Frame) -> float:
    return max(0.41, SMALLEST_MARK / frame.scale)


def line_width(frame: Frame) -> float:
    pixels = 2.5 if frame.reduced else min(3.5, 0.6 + frame.scale / 11, frame.scale / 4)
    return pixels / frame.scale


def swatch(colour: str, meaning: str) -> Sign:
    return Sign(lambda at, radius: [marks.square_mark(at, 0.85 * radius, colour)], meaning)


def line_sign(colour: str, meaning: str, *, dashed: bool = False) -> Sign:
    def draw(at: Point, radius: float) -> list[Element]:
        ends = [(at[0] - radius, at[1]), (at[0] + radius, at[1])]
        return [Line(ends, colour, radius / 3, dashed=dashed)]

    return Sign(draw, meaning)


def on_board(
    margins: Margins,
    tiles: Tiles,
    elements: Sequence[Element],
    key: Sequence[Sign | Bar],
    description: str,
) -> Drawing:
    """Finish a drawing: put a chequered or a ruled board under the elements, and add margins."""
    style, holes = margins.style, tiles.codes == HOLE
    board: list[Element] = []
    if style.style == CHESS:
        board = [tiles, *margins.border()]
        key = [*key, swatch(colours.HOLE, "blocked")] if holes.any() else key
    else:
        if margins.frame.reduced:
            template = "{} draws at most {} squares along a side; this picture has more"
            raise refusal(template, Option("style", GRID), MOST_CELLS)
        if (tiles.codes > HOLE).any():  # Only the squares whose colour has a meaning keep it.
            plain = [style.paper or colours.PAPER] * (HOLE + 1)
            board = [tiles._replace(palette=[*plain, *tiles.palette[HOLE + 1 :]])]
        board += [*rules(~holes, margins.cut_sides(), style.ink), *margins.border()]
    return margins.around([*board, *elements], key, description)


def square_ink(style: Style) -> str:
    """Return the colour for text on an empty square."""
    return colours.INK if style.style == CHESS else style.ink


class Premises(NamedTuple):
    """What the user demanded of a route, and so what a proof that there is none may rest on."""

    prefix: Sequence[Square] = ()
    clues: Sequence[tuple[int, Square]] = ()
    required: Sequence[Sequence[Square]] = ()  # the two ends of each move
    forbidden: Sequence[Sequence[Square]] = ()
    end: Sequence[Square] = ()  # one square, or none

    @classmethod
    def of_indices(cls, cols: int, **given: Any) -> Premises:
        """Read the checked keywords of a search, in which a square is row * cols + col."""

        def squares(indices: Iterable[int]) -> list[Square]:
            return [Square(*divmod(index, cols)) for index in indices]

        return cls(
            squares(given.get("prefix", ())),
            [
                (step + 1, Square(*divmod(index, cols)))
                for step, index in given.get("clues", {}).items()
            ],
            list(map(squares, given.get("require", ()))),
            list(map(squares, given.get("forbid", ()))),
            squares(given.get("end", ())),
        )

    @property
    def opening(self) -> Sequence[Square]:
        """The prefix, unless it is only a start."""
        return self.prefix if len(self.prefix) > 1 else ()

    def squares(self) -> list[Square]:
        """Return the squares that must be shown. A far start or end would spoil a close-up."""
        ends = (end for move in (*self.required, *self.forbidden) for end in move)
        return [*self.opening, *(square for _, square in self.clues), *ends]


def board_drawing(
    board: BoardView, witness: Sequence[Square], premises: Premises, style: Style
) -> Drawing:
    subject = [*witness, *premises.squares()]
    frame = frame_around(board, [*subject, *board.marks.values()] if subject else ())
    names_squares = bool(subject or premises.prefix or premises.end)
    longest_named = LONGEST_NAMED_WITNESS if names_squares else LONGEST_NAMED
    margins = Margins(frame, board, style, longest_named, names_squares=names_squares)
    tiles = board_tiles(frame, board)
    key: list[Sign | Bar] = []
    elements: list[Element] = []
    for letter, square in board.marks.items():
        if not (premises.end if letter == "T" else premises.prefix):  # These overrule a mark.
            elements += _start_or_end(margins, square, "target" if letter == "T" else "start", key)
    elements += proof_marks(margins, tiles, witness, premises, key)
    description = f"A board of {board_name(board)} with {hole_count(board):,} squares blocked."
    return on_board(margins, tiles, elements, key, description)


def proof_marks(
    margins: Margins,
    tiles: Tiles,
    witness: Sequence[Square],
    premises: Premises,
    key: list[Sign | Bar],
) -> list[Element]:
    """Draw a proof's witness and what the proof rests on, and add them to the key."""
    frame, start = margins.frame, () if premises.opening else premises.prefix
    ends: list[Element] = []
    for role, squares in ("start", start), ("end", premises.end):
        for square in filter(frame.holds, squares):
            ends += _start_or_end(margins, square, role, key)
    witness_marks = highlight(tiles, frame, witness, "witness", key)
    moves = given_moves(premises, frame, line_width(frame), key)
    return [*moves, *ends, *witness_marks, *_steps(premises, frame, set(witness), key)]


def _start_or_end(
    margins: Margins, square: Square, role: str, key: list[Sign | Bar]
) -> list[Element]:
    is_start, frame = role == "start", margins.frame
    key.append(
        Sign(marks.start_mark if is_start else marks.end_mark, f"{role} {margins.name(square)}")
    )
    draw = marks.knight_at_start if is_start else marks.end_mark
    return draw(frame.point(*square), mark_radius(frame))


def given_moves(
    premises: Premises, frame: Frame, width: float, key: list[Sign | Bar]
) -> list[Element]:
    """Draw the prefix, the required moves and the forbidden moves, and add them to the key."""
    lines: list[Element] = []
    for meaning, routes, colour, dashed in (
        ("prefix", [premises.opening] if premises.opening else [], colours.PREFIX, False),
        ("required", premises.required, colours.REQUIRED, False),
        ("forbidden", premises.forbidden, colours.FAINT_INK, True),
    ):
        for squares in routes:
            points = [frame.point(*square) for square in squares]
            lines.append(Line(points, colour, width, dashed=dashed))
        if routes:
            key.append(line_sign(colour, meaning, dashed=dashed))
    return lines


def _steps(
    premises: Premises, frame: Frame, witness: set[Square], key: list[Sign | Bar]
) -> list[Element]:
    """Draw a disc on each square of the prefix and on each clue, with its step if there is room."""
    elements: list[Element] = []
    has_room = frame.scale >= SMALLEST_NUMBERED and not frame.reduced
    prefix = enumerate(premises.opening if has_room else premises.opening[-1:], 1)
    for steps, colour in (prefix, colours.PREFIX), (premises.clues, colours.INK):
        for step, square in steps:
            at, text = frame.point(*square), str(step)
            radius = (0.73 if has_room else 0.4) * mark_radius(frame)
            elements.append(Disc(at, radius, colours.WITNESS if square in witness else colour))
            if has_room:
                elements.append(
                    Label(at, text, min(0.32, 0.8 / len(text)), colours.PAPER, bold=True)
                )
    if premises.clues:
        key.append(Sign(lambda at, radius: [Disc(at, 0.8 * radius, colours.INK)], "clue"))
    return elements


def puzzle_drawing(board: BoardView, clues: Mapping[int, Square], style: Style) -> Drawing:
    frame = frame_around(board, (), exact=True)
    margins, tiles = Margins(frame, board, style), board_tiles(frame, board)
    size = min(0.46, 1.3 / len(str(board.size)))
    if style.style == GRID:
        size = min(size, NUMBER_ROOM / width_in_ems(str(board.size), bold=True))
    numbers = [
        Label(frame.point(*square), str(step), size, square_ink(style), bold=True)
        for step, square in clues.items()
    ]
    description = f"A puzzle of {counted(len(clues), 'clue')} on a board of {board_name(board)}."
    return on_board(margins, tiles, numbers, (), description)


def highlight(
    tiles: Tiles, frame: Frame, squares: Sequence[Square], name: str, key: list[Sign | Bar]
) -> list[Element]:
    """Colour the tiles of `squares`, and add an entry called `name` to `key`.

    Return a mark for each square, or no marks if there are too many squares.
    """
    for square in squares:
        if tiles.codes[cell := frame.cell(*square)] != HOLE:
            tiles.codes[cell] = WITNESS
    if len(squares) > MOST_WITNESS_MARKS:
        key.append(swatch(colours.WITNESS_SQUARE, name))
        return []
    key += [Sign(marks.witness_mark, name)] if squares else []
    radius = 0.6 * mark_radius(frame)
    return [element for at in squares for element in marks.witness_mark(frame.point(*at), radius)]
