"""Redraw the pictures of the README and the manual: python docs/images/draw.py"""

import doctest
from contextlib import chdir
from pathlib import Path

from matplotlib.figure import Figure

import knight
from knight.cli import main

HERE = Path(__file__).parent

COURTYARD = knight.Board.parse("""
#......#
........
........
...##...
...##...
........
........
#......#
""")


def proof():
    try:
        knight.solve_tour(knight.Board(8, blocked=["b3", "c7", "g6"]))
    except knight.NoTourError as error:
        return error
    raise AssertionError("this board has three dead ends")


def heat_map(**words):
    return COURTYARD.picture(distances=knight.distance_map(COURTYARD, "c2"), **words)


def overview():
    tour = knight.solve_tour(8, "e4", closed=True)
    pictures = [
        tour.picture(title="A tour", numbers=False),
        proof().picture(title="Or the reason there is none"),
        heat_map(title="Shortest paths"),
    ]
    figure = Figure((13.5, 5.4))
    for at, picture in enumerate(pictures):
        picture.plot(figure.add_axes((at / 3, 0, 1 / 3, 0.92), anchor="N"))
    figure.savefig(HERE / "overview.png", dpi=120, bbox_inches="tight", pad_inches=0.05)


def symmetry():
    figure = Figure((13.5, 4.9))
    boards = {"quarter-turn": 14, "left-right": (13, 14), "half-turn": 14}
    for at, (name, board) in enumerate(boards.items()):
        tour = knight.solve_tour(board, closed=True, symmetry=name, seed=2)
        axes = figure.add_axes((at / 3, 0, 1 / 3, 0.92), anchor="N")
        tour.picture(style="line", title=name).plot(axes)
    figure.savefig(HERE / "symmetry.png", dpi=80, bbox_inches="tight", pad_inches=0.05)


def gallery():
    """Run the gallery's own examples, in the folder where its pictures belong."""
    page = (HERE.parent / "gallery.md").resolve()
    with chdir(HERE / "gallery"):
        doctest.testfile(str(page), module_relative=False, encoding="utf-8", raise_on_error=True)


if __name__ == "__main__":
    gallery()
    overview()
    symmetry()
    knight.solve_tour(8, "e4", closed=True).save(HERE / "tour.svg", title="A closed tour")
    knight.solve_tour(COURTYARD, "c2").save(HERE / "animated.svg", animate=True, numbers=False)
    proof().picture().save(HERE / "proof.svg")
    heat_map().save(HERE / "distances.svg")
    knight.replay(knight.solve_tour, 5, "a5", algorithm="plain-dfs").save(HERE / "search.gif")
    by_size = "bench 8 16 32 64 128 --start 0,0 --algorithm dfs,warnsdorff --plot"
    main([*by_size.split(), str(HERE / "times.png")])
    by_start = "bench 6 --start all --algorithm plain-dfs --metric nodes --plot"
    main([*by_start.split(), str(HERE / "starts.png")])
