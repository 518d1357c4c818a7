"""Pins a release: its signatures, its commands' options, and a pickle of every public type.

With the release installed, run `python tests/release.py`. It writes a new folder in
tests/data/releases/, to which test_releases.py holds every later version.
"""

import inspect
import json
import pickle
from functools import partial
from pathlib import Path

import click

import knight
from knight.cli import app

RELEASES = Path(__file__).parent / "data" / "releases"
PROTOCOLS = (2, 5)


def _parameters(function):
    return [
        {"name": each.name, "kind": each.kind.name}
        | ({} if each.default is each.empty else {"default": repr(each.default)})
        for each in inspect.signature(function).parameters.values()
    ]


def _is_ours(kind):
    return kind.__module__.partition(".")[0] == "knight"


def signatures():
    """The parameters of each public function and method; None for a class or an attribute."""
    found = {}
    for name in knight.__all__:
        value = getattr(knight, name)
        found[name] = _parameters(value) if inspect.isfunction(value) else None
        for kind in filter(_is_ours, getattr(value, "__mro__", ())):
            for member in {*vars(kind), *inspect.get_annotations(kind)}:
                method = getattr(value, member, None)
                is_method = inspect.isfunction(method) or inspect.ismethod(method)
                if member in ("__init__", "__new__") or not member.startswith("_"):
                    found[f"{name}.{member}"] = _parameters(method) if is_method else None
        for base in getattr(value, "__mro__", ())[1:-1]:
            if not _is_ours(base) or base.__name__ in knight.__all__:
                found[f"{name} is a {base.__name__}"] = None
    return dict(sorted(found.items()))


def options():
    """For each spelling of each command's options: whether it takes a value, and its choices."""
    found = {}
    for name in ("", *app.COMMANDS):
        command = app.knight.get_command(None, name) if name else app.knight
        for each in command.params:
            if isinstance(each, click.Option):
                for flag in (*each.opts, *each.secondary_opts):
                    choices = sorted(getattr(each.type, "choices", ()))
                    found[f"{name} {flag}".strip()] = {"flag": each.is_flag, "choices": choices}
    return found


def _raised(function, *args, **keywords):
    try:
        function(*args, **keywords)
    except knight.KnightError as error:
        return error
    raise AssertionError("it raised nothing")


def samples():
    maze = knight.Board.parse("S...\n..#.\n....\n...T")
    holed = knight.Board(6, blocked=["c3", "c4"])
    tour, far = knight.solve_tour(holed, closed=True), 10**30
    report = knight.check_tour([(1, 1), (2, 3), (3, 3)], (3, 4))
    comparison = knight.compare(knight.solve_tour, 5, "a1")
    return {
        "Board": holed,
        "Board, drawn": maze,
        "Board, enormous": knight.Board(far, blocked=[(1, 2)]),
        "Piece": knight.Piece([(2, 1), (-1, 2)], lame=True),
        "Route, of a horse": knight.shortest_path(maze, leaper=knight.HORSE),
        "Square": knight.Square(3, 4),
        "Stats": tour.stats,
        "Geometry": tour.geometry(),
        "Tour": tour,
        "Tour, reversed": tour.reversed(),
        "LongestRoute": knight.longest_route(4),
        "Puzzle": knight.Puzzle(holed, {1: "a1", 9: "b2"}, closed=True),
        "Hint": knight.Puzzle(5, {1: "a1"}).hint(),
        "Route": knight.shortest_path(maze),
        "Route, wide": knight.shortest_path(10**9, (5, 5), (9, 9)),
        "Route, unbounded": knight.shortest_path(None, (-far, 0), (7 - far, 3), leaper=(2, 3)),
        "Route, long legs": knight.shortest_path(None, (0, 0), (3, 3 * 2**60), leaper=(1, 2**60)),
        "Step": next(knight.trace(5)),
        "Replay": knight.replay(knight.solve_tour, (3, 4), "a1"),
        "Report": report,
        "Fault": report.problems[0],
        "Comparison": comparison,
        "Comparison, of proofs": knight.compare(knight.solve_tour, 3),
        "Comparison's row": comparison.rows[0],
        "Picture": tour.picture(title="A tour", animate=True),
        "Picture, of a map": maze.picture(distances=knight.distance_map(maze)),
        "Sheet": knight.sheet([tour.picture("line"), maze], title="Two"),
        "KnightError": knight.KnightError("a message"),
        "ImpossibleError": knight.ImpossibleError("a message", "exhausted"),
        "NoTourError": _raised(knight.solve_tour, knight.Board(8, blocked=["b3", "c2"])),
        "NoPathError": _raised(knight.distance, (2, 9), "a1", "b1"),
        "GaveUpError": _raised(knight.solve_tour, 8, algorithm="plain-dfs", max_nodes=30),
        "TooLargeError": _raised(knight.count_tours, 20),
        "BackendMismatchError": knight.BackendMismatchError("a message"),
    } | {
        name: partial(function)
        for name in knight.__all__
        if inspect.isfunction(function := getattr(knight, name))
    }


_CONTENTS = """
    rows cols blocked marks board leaper stats reason squares partial result speedup problems notes
    omitted length complete closed code step func steps exits bound clues
    turns crossings angles symmetries
""".split()  # noqa: SIM905


def describe(value):
    """All that a value holds, as JSON, read through the public interface."""
    if inspect.isfunction(value):
        return value.__name__
    if isinstance(value, str | int | float | None):
        return value
    if isinstance(value, frozenset):
        return list(map(describe, sorted(value)))
    if hasattr(value, "items"):
        return {str(key): describe(item) for key, item in value.items()}
    found = {name: describe(getattr(value, name)) for name in _CONTENTS if hasattr(value, name)}
    if isinstance(value, tuple | knight.Route):
        items = value[:8] if isinstance(value, knight.Stats) else value  # it may gain fields
        found["items"] = list(map(describe, items))
    if isinstance(value, knight.Piece):
        found["text"] = repr(value)
    if isinstance(value, BaseException | knight.Picture):
        found["text"] = str(value)
    if isinstance(value, knight.Picture):
        found["svg"] = {tag: value.svg().count(f"<{tag} ") for tag in ("circle", "text", "animate")}
    return {"type": type(value).__name__, **found}


def _write(file, entries):
    lines = (f"{json.dumps(name)}: {json.dumps(entry)}" for name, entry in entries.items())
    file.write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    folder, values = RELEASES / knight.__version__, samples()
    folder.mkdir(parents=True)
    _write(folder / "signatures.json", signatures())
    _write(folder / "options.json", options())
    _write(folder / "contents.json", {name: describe(value) for name, value in values.items()})
    for protocol in PROTOCOLS:
        (folder / f"protocol{protocol}.pickle").write_bytes(pickle.dumps(values, protocol))
