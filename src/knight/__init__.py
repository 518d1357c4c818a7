"""Knight's tours and shortest knight paths: the answer, or the reason there is none.

The names in `__all__` are the public interface. Every submodule is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from knight import _released  # noqa: F401
from knight.board import Board
from knight.errors import ImpossibleError, NoPathError, NoTourError
from knight.paths.batch import distance_map, distances
from knight.paths.single import distance, shortest_path
from knight.piece import HORSE, Piece
from knight.route import Route, Tour
from knight.runtime.errors import BackendMismatchError, GaveUpError, KnightError, TooLargeError
from knight.square import Square
from knight.stats import Stats
from knight.tours.solve import solve_tour

__version__ = "1.2.0"

__all__ = [
    "HORSE",
    "BackendMismatchError",
    "Board",
    "Comparison",
    "Fault",
    "GaveUpError",
    "Geometry",
    "Hint",
    "ImpossibleError",
    "KnightError",
    "LongestRoute",
    "NoPathError",
    "NoTourError",
    "Picture",
    "Piece",
    "Puzzle",
    "Replay",
    "Report",
    "Route",
    "Sheet",
    "Square",
    "Stats",
    "Step",
    "TooLargeError",
    "Tour",
    "all_shortest_paths",
    "best_tour",
    "check_tour",
    "check_tours",
    "compare",
    "count_shortest_paths",
    "count_tours",
    "distance",
    "distance_map",
    "distances",
    "iter_tours",
    "load",
    "longest_route",
    "make_puzzle",
    "measure",
    "replay",
    "sample_tours",
    "sheet",
    "shortest_path",
    "solve_tour",
    "trace",
]

# The rest is loaded on first use, which keeps `import knight` light.
if TYPE_CHECKING:
    from knight.bench import Comparison, compare, measure
    from knight.checking.check import check_tour, check_tours
    from knight.checking.loading import load
    from knight.checking.report import Fault, Report
    from knight.paths.every import all_shortest_paths, count_shortest_paths
    from knight.puzzles.hints import Hint
    from knight.puzzles.making import make_puzzle
    from knight.puzzles.puzzle import Puzzle
    from knight.render.picture import Picture
    from knight.render.sheets import Sheet, sheet
    from knight.replaying import Replay, replay
    from knight.route.geometry import Geometry
    from knight.route.longest import LongestRoute
    from knight.step import Step
    from knight.tours.best.call import best_tour
    from knight.tours.counting import count_tours, iter_tours
    from knight.tours.longest.call import longest_route
    from knight.tours.sampling import sample_tours
    from knight.tours.tracing import trace
else:
    # Names that begin with an underscore are for pickles: see values.py.
    _MODULES = {
        "bench": "Comparison compare measure _Row",
        "checking.check": "check_tour check_tours",
        "checking.loading": "load",
        "checking.report": "Fault Report",
        "paths.every": "all_shortest_paths count_shortest_paths",
        "puzzles.hints": "Hint",
        "puzzles.making": "make_puzzle",
        "puzzles.puzzle": "Puzzle",
        "render.picture": "Picture",
        "render.shapes": "_Box _Disc _Drawing _Label _Line _Motion _Polygon _Tiles",
        "render.sheets": "Sheet sheet _Section",
        "route.geometry": "Geometry",
        "route.longest": "LongestRoute",
        "tours.best.call": "best_tour",
        "tours.counting": "count_tours iter_tours",
        "replaying": "Replay replay",
        "step": "Step",
        "tours.longest.call": "longest_route",
        "tours.sampling": "sample_tours",
        "tours.tracing": "trace",
    }

    def __getattr__(name: str) -> object:
        for module, names in _MODULES.items():
            if name in names.split():
                value = getattr(import_module(f"knight.{module}"), name.removeprefix("_"))
                globals()[name] = value
                return value
        raise AttributeError(f"module 'knight' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
