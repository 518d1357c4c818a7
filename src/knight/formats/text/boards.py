"""Boards drawn as text.

The danger here is a silent misreading, since the solver would then prove something about
another board. So the width of a cell is measured, not assumed; every character must have a
meaning; and text that can be read in two ways is refused, with the option that settles it.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from knight.formats import records
from knight.formats.atomic import File
from knight.formats.coordinates import Coordinates
from knight.formats.text import cells
from knight.formats.text.board_rows import FIGURINES, SEPARATORS, WITNESS, Legend, Rows, find_rows
from knight.formats.text.source import parsed, quote, tidy_lines
from knight.runtime.arguments import integer
from knight.runtime.messages import Option, refusal, show, warn_unused

Codes: TypeAlias = NDArray[np.uint32]  # a rectangle of characters
Mask: TypeAlias = NDArray[np.bool_]

# These give characters or numbers meanings of their own: MovingAI's T is a tree.
_OTHER_MAPS = {
    r"type octile": "a MovingAI map",
    r"P[1-6]\s+[#\d]": "a Netpbm picture",
    r"<\?xml|<map\b": "an XML map, such as Tiled's",
    r"(?:[1-8pnbrqkPNBRQK]+/){7}": "a FEN position",
}


class DrawnBoard(NamedTuple):
    """A board: a mask of the free squares or, from JSON, a list of the blocked ones."""

    shape: tuple[int, int]
    free: Mask | None
    marks: dict[str, tuple[int, int]]
    blocked: Sequence[tuple[int, int]] = ()


def read_board(source: File, legend: Legend, cell_width: int | None) -> DrawnBoard:
    """Read a str or a file. `cell_width` is how many characters apart the columns are."""
    width = None if cell_width is None else integer(cell_width, "cell_width", 1)
    return parsed(source, lambda text: _parse(text, legend, width))


def _parse(text: str, legend: Legend, cell_width: int | None) -> DrawnBoard:
    lines = tidy_lines(text)
    for pattern, name in _OTHER_MAPS.items():
        if re.match(pattern, text[:200].lstrip("\ufeff \r\n")):
            raise ValueError(f"line 1 opens {name}, which is not read; draw the board with . and #")
    if records.is_json(lines):
        document = records.parse_json(lines)[0]
        facts = records.json_board(document if isinstance(document, dict) else {}, Coordinates())
        if facts.shape is None:
            raise ValueError('the JSON holds no "board" with rows and cols')
        if cell_width or not legend.is_default:
            warn_unused("an option for a drawing", "the board is JSON")
        return DrawnBoard(facts.shape, None, {**facts.marks}, [*map(tuple, facts.blocked.tolist())])
    rows = find_rows(lines if text.isascii() else [s.translate(FIGURINES) for s in lines], legend)
    if (codes := _delimited_cells(rows, legend)) is None:
        codes = _aligned_cells(rows, legend, cell_width)
    elif cell_width:
        warn_unused(Option("cell_width"), "the cells have separators")
    if rows.size and codes.shape not in (rows.size, rows.size[::-1]):
        raise ValueError(
            f"the size above the board says {rows.size[0]}x{rows.size[1]}, but the drawing is "
            f"{codes.shape[0]}x{codes.shape[1]}; write every hole out, or delete that line"
        )
    if rows.labelled_cols > 1 and rows.labelled_cols != codes.shape[1]:
        raise ValueError(
            f"{rows.labelled_cols} columns are labelled, but {codes.shape[1]} are drawn; write "
            "every hole out, or delete the labels"
        )
    return _interpret(codes, rows.line_of, legend)


def _rectangle(texts: list[str]) -> Codes:
    width = max(map(len, texts))
    cells.check_area(len(texts), width, sum(map(len, texts)) + len(texts))
    padded = "".join(text.ljust(width) for text in texts).encode("utf-32-le", "replace")
    return np.frombuffer(padded, dtype="<u4").reshape(len(texts), width)


def _inside_frame(texts: list[str], legend: Legend) -> list[str] | None:
    """Return the rows without the bars at their two ends, or None if a row has no such bars."""
    bare = [text.strip(" ") for text in texts]
    if "|" in legend.visible or not all(text[:1] == "|" == text[1:][-1:] for text in bare):
        return None
    return [text[1:-1] for text in bare]


def _delimited_cells(rows: Rows, legend: Legend) -> Codes | None:
    """Return a character for each cell, or None if no separators stand between the cells."""
    framed = _inside_frame(rows.texts, legend)
    text = "\n".join(framed or rows.texts)
    separators = "".join(char for char in SEPARATORS if char in text and char not in legend.visible)
    separators = separators.replace("\t", "") or separators  # Beside others, tabs only pad.
    if not separators:
        return None
    cell = f"[{re.escape(''.join(sorted(legend.visible)))}]"
    between_cells = re.search(rf"{cell}[ \t]*+[{separators}][^\n]*?{cell}", text)
    if not between_cells and re.search(rf"{cell} *+{cell}", text):
        return None
    texts = []
    lines = text.translate(dict.fromkeys(map(ord, separators), "\0")).split("\n")
    for line, index in zip(lines, rows.line_of, strict=True):
        parts = [part.strip() or " " for part in line.split("\0")]
        if len(longest := max(parts, key=len)) > 1:
            raise refusal(
                "line {}: a cell must be one character, not {}", index + 1, quote(longest)
            )
        texts.append("".join(parts))
    codes = _rectangle(texts)
    if framed or " " in legend.free:
        return codes
    used = _used_columns(codes)
    return codes[:, used[0] : used[-1] + 1]


def _used_columns(codes: Codes) -> NDArray[np.intp]:
    used = np.flatnonzero((codes != ord(" ")).any(axis=0))
    if not len(used):
        raise ValueError("the text holds no square, only punctuation")
    return used


def _aligned_cells(rows: Rows, legend: Legend, cell_width: int | None) -> Codes:
    """Return a character for each cell, taking its column from its position on the line."""
    framed = _inside_frame(rows.texts, legend)
    frame = {ord(char): " " for char in ",;|:" if char not in legend.visible}
    codes = _rectangle([text.translate(frame).expandtabs() for text in framed or rows.texts])
    if " " in legend.free:
        if not (framed or cell_width) and _used_columns(codes)[0]:
            raise refusal(
                "the spaces at the left could be indentation or free squares; delete them, "
                "or pass {} if they are squares",
                Option("cell_width", 1),
            )
        return codes[:, :: cell_width or 1]
    used, drawn = _used_columns(codes), codes != ord(" ")
    if not legend.explains_spaces:
        _check_indentation(drawn, _holding(codes, legend.blocked).any(), rows.line_of)
    pitch = min(cell_width or _measure_cells(drawn, used), codes.shape[1])
    if len(strays := used[(used - used[0]) % pitch != 0]):
        line = rows.line_of[int(drawn[:, strays[0]].argmax())] + 1
        template = "line {} has a square between the columns of {}"
        raise refusal(template, line, Option("cell_width", pitch))
    return codes[:, used[0] : used[-1] + 1 : pitch]


def _check_indentation(drawn: Mask, holes_are_drawn: object, line_of: list[int]) -> None:
    """Refuse a full rectangle with a row pushed aside, as the first is in a triple-quoted str."""
    outlines = [row.tobytes().rstrip(b"\0") for row in drawn]
    if len(set(outlines)) == 1 or len({outline.lstrip(b"\0") for outline in outlines}) > 1:
        return
    if holes_are_drawn or len(set(outlines[1:])) == 1:
        odd = next(row for row, outline in enumerate(outlines) if outline != outlines[-1])
        raise refusal(
            "line {} is not indented as the last row is; line them up or, if the spaces "
            "are holes, add a space to the blocked characters: {}",
            line_of[odd] + 1,
            Option("blocked", "# "),
        )


def _measure_cells(drawn: Mask, used: NDArray[np.intp]) -> int:
    """How many characters apart are the columns?

    All squares lie on multiples of that width. But one shifted line in a spaced drawing brings
    their common divisor down to 1, so neighbours in a row must mostly bear it out.
    """
    if len(used) == 1:
        return 1
    pitch = int(np.gcd.reduce(used - used[0]))
    touching = np.count_nonzero(drawn[:, pitch:] & drawn[:, :-pitch])
    spaced = np.count_nonzero(drawn[:, 2:] & drawn[:, :-2] & ~drawn[:, 1:-1])
    if not touching or (pitch == 1 and spaced > touching):
        raise refusal(
            "the spaces could be holes, or gaps between cells that do not line up; line "
            "the columns up, or pass {} if every space is a hole, or 2 if not",
            Option("cell_width", 1),
        )
    return pitch


def _holding(codes: Codes, chars: str) -> Mask:
    return np.isin(codes, list(map(ord, chars)), kind="sort")


def _interpret(codes: Codes, line_of: list[int], legend: Legend) -> DrawnBoard:
    free = _holding(codes, legend.free)
    if not (free.any() or legend.explains_spaces) and _holding(codes, " ").any():
        template = "no square is {}, so the blanks could be free; pass {} if they are, or else {}"
        options = Option("free", " "), Option("blocked", legend.blocked + " ")
        raise refusal(template, show(legend.free[:1]), *options)
    marks: dict[str, tuple[int, int]] = {}
    for char, letter in legend.marks.items():
        for row, col in np.argwhere(codes == ord(char))[:2].tolist():
            if letter in marks:
                template = "lines {} and {} both have the mark {}; keep one, or free it with {}"
                lines = line_of[marks[letter][0]] + 1, line_of[row] + 1
                option = Option("free", legend.free.removesuffix(WITNESS) + char)
                raise refusal(template, *lines, show(char), option)
            marks[letter] = row, col
            free[row, col] = True
    return DrawnBoard((len(free), free.shape[1]), free, marks)
