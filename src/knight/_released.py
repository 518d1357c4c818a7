"""The old module names that pickles of 1.0.0 use. Later pickles name only `knight`.

tests/test_releases.py opens such pickles, so it fails if moved code needs a new line here.
"""

import sys
from functools import partial

from knight import board, checking, errors, route, tours

# Unpickling imports `knight` before any module inside it, and `knight` has every public name.
_package = sys.modules["knight"]
sys.modules["knight.counting"] = sys.modules["knight.tracing"] = _package


def _moved(names: tuple[str, ...], name: str) -> object:
    if name not in names:
        raise AttributeError(name)
    return getattr(_package, name)


vars(tours)["__getattr__"] = partial(_moved, ("solve_tour",))
vars(checking)["__getattr__"] = partial(_moved, ("check_tour", "load"))
vars(errors)["__getattr__"] = partial(
    _moved, ("BackendMismatchError", "GaveUpError", "TooLargeError")
)
vars(board)["_restore_board"] = board.Board._unpickle
vars(route)["_restore_route"] = route.Route._unpickle
