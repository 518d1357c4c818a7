"""A contact sheet of line pictures: python benchmarks/pictures.py"""

import io
from functools import partial

from harness import best_times, duration, report

import knight


def contact_sheet(tours, format, smooth):
    pictures = [tour.picture(style="line", smooth=smooth) for tour in tours]
    knight.sheet(pictures).save(io.BytesIO(), format)


if __name__ == "__main__":
    tours = [knight.solve_tour(20, closed=True, seed=seed) for seed in range(200)]
    for name, smooth in ("line", False), ("smooth line", True):
        svg, pdf = best_times(*(partial(contact_sheet, tours, to, smooth) for to in ("svg", "pdf")))
        figure = f"{duration(svg)} as SVG (target 1 s), {duration(pdf)} as PDF"
        report(f"200 {name} pictures of 20x20 on a sheet", figure, svg < 1)
