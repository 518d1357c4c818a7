"""A film as a GIF. Matplotlib paints each stamp once, and Pillow puts the frames together.

Each frame is written as soon as it is made, so a long film needs no more memory than a short one.
Only the pixels that differ from the frame before are written.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from knight.render import colours
from knight.render.film import LONGEST_SECONDS, PAUSE_SECONDS, SECONDS_PER_MOVE, Film, Stamp
from knight.render.margins import LEADING, PADDING, TEXT, wrapped
from knight.render.plot import Rasterizer
from knight.render.shapes import Label

# isort: split
from PIL import GifImagePlugin, Image  # after `plot`, whose error tells what to install

_SHORTEST_SECONDS = 0.02  # browsers slow down anything quicker
_SAMPLE_FRAMES = 4
_UNCHANGED = 255  # the transparent code; the colours take the others


def gif_chunks(film: Film, dpi: float) -> Iterator[bytes]:
    painter = _FramePainter(film, dpi)
    palette, before = painter.palette(), None
    seconds = max(min(SECONDS_PER_MOVE, LONGEST_SECONDS / len(film.shots)), _SHORTEST_SECONDS)
    for number, frame in enumerate(painter.frames(range(len(film.shots))), 1):
        codes, corner = frame.quantize(palette=palette, dither=Image.Dither.NONE), (0, 0)
        now = np.asarray(codes)
        if before is None:
            codes.putpalette(bytes(palette.getpalette() or ()).ljust(3 * 256))  # up to _UNCHANGED
            yield from GifImagePlugin.getheader(codes, info={"loop": 0, "optimize": False})[0]
        else:
            changed = now != before
            box = Image.fromarray(changed).getbbox() or (0, 0, 1, 1)
            codes, corner = Image.fromarray(np.where(changed, now, _UNCHANGED)).crop(box), box[:2]
        shown = PAUSE_SECONDS if number == len(film.shots) else seconds
        timing = {"duration": round(1000 * shown), "disposal": 1, "transparency": _UNCHANGED}
        yield from GifImagePlugin.getdata(codes, corner, **timing)
        before = now
    yield b";"


class _Text(NamedTuple):
    line: str
    colour: str = colours.INK
    bold: bool = False


class _FramePainter:
    """Paints the shots of a film as bitmaps."""

    def __init__(self, film: Film, dpi: float) -> None:
        self.shots, drawing = film.shots, film.backdrop
        box, self.pixel = drawing.box, 1 / drawing.scale
        ems = (box.width * drawing.scale - 2 * PADDING) / TEXT
        rule = [_Text(line, colours.FAINT_INK) for line in wrapped(film.rule, ems)]
        self.lines = [[*map(_Text, wrapped("\n".join(shot.words), ems))] for shot in film.shots]
        verdict = wrapped(film.verdict, ems, bold=True)
        self.lines[-1][:0] = [_Text(line, film.verdict_colour, bold=True) for line in verdict]
        self.below = box.left + box.width / 2, box.bottom
        self.rule_rows = len(rule)
        most = len(rule) + max(map(len, self.lines))
        room = (most * LEADING + PADDING / 2) * self.pixel if most else 0
        self.rasterizer = Rasterizer(
            drawing._replace(box=box._replace(height=box.height + room)), dpi
        )
        self.bitmaps: dict[str, tuple[Image.Image, tuple[int, int]]] = {}
        self._write(self.rasterizer.backdrop, rule, 0)

    def palette(self) -> Image.Image:
        """Choose the colours from a few frames. All frames share them, so nothing flickers."""
        last = len(self.shots) - 1
        sample = list(
            self.frames([last * at // _SAMPLE_FRAMES for at in range(_SAMPLE_FRAMES + 1)])
        )
        width, height = sample[0].size
        sheet = Image.new("RGB", (width, height * len(sample)))
        for at, frame in enumerate(sample):
            sheet.paste(frame, (0, at * height))
        # Pillow looks a colour up by its top six bits, so a palette with several near whites
        # would turn the paper grey.
        return sheet.quantize(_UNCHANGED, Image.Quantize.FASTOCTREE)

    def frames(self, wanted: Sequence[int]) -> Iterator[Image.Image]:
        stack: list[Stamp] = []
        canvas, painted = self.rasterizer.backdrop.copy(), 0
        for number, shot in enumerate(self.shots):
            stack[shot.kept :] = shot.added
            if shot.kept < painted:
                canvas, painted = self.rasterizer.backdrop.copy(), 0
            if number in wanted:
                self._stamp(canvas, [stamp for stamp in stack[painted:] if not stamp.raised])
                frame, painted = canvas.copy(), len(stack)
                self._stamp(frame, [*(stamp for stamp in stack if stamp.raised), *shot.passing])
                self._write(frame, self.lines[number], self.rule_rows)
                yield frame

    def _stamp(self, canvas: Image.Image, stamps: Sequence[Stamp]) -> None:
        for elements, at, _ in stamps:
            x, y = self.rasterizer.pixel_at(at)
            if (key := repr(elements)) not in self.bitmaps:
                image, (left, top) = self.rasterizer.bitmap(elements, at)
                self.bitmaps[key] = image, (left - x, top - y)
            image, (right, down) = self.bitmaps[key]
            canvas.paste(image, (x + right, y + down), image)

    def _write(self, frame: Image.Image, lines: Sequence[_Text], first_row: int) -> None:
        size, leading = TEXT * self.pixel, LEADING * self.pixel
        labels = [
            Label((0, (row + 0.5) * leading), line, size, colour, bold=bold)
            for row, (line, colour, bold) in enumerate(lines, first_row)
        ]
        image, corner = self.rasterizer.bitmap(labels, self.below)
        frame.paste(image, corner, image)
