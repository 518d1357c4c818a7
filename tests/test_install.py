"""What an installation gives its user, with the compiled core and without it."""

import json
import os
import subprocess
import sys
import sysconfig
from importlib.resources import files

import pytest
from judge import assert_tour

# Importing a module that is None in sys.modules fails, as if it had never been built.
HIDE_THE_CORE = "import sys; sys.modules['knight._core'] = None\n"
NOTICE = "compiled core is missing"


def python(code, *arguments):
    """Run code in a new interpreter that shows every warning, repeated ones too."""
    command = [sys.executable, "-W", "always", "-c", code, *arguments]
    environment = {name: value for name, value in os.environ.items() if name != "PYTHON_GIL"}
    return subprocess.run(command, capture_output=True, text=True, env=environment, check=False)


def command_without_core(*arguments):
    return python(HIDE_THE_CORE + "from knight.cli import main; sys.exit(main())", *arguments)


def test_type_information_is_installed():
    assert {"py.typed", "_core.pyi"} <= {file.name for file in files("knight").iterdir()}


def test_the_player_needs_no_matplotlib_and_a_gif_says_what_to_install():
    run = python(
        "import io, sys, knight; sys.modules['matplotlib'] = sys.modules['PIL'] = None\n"
        "search = knight.replay(knight.solve_tour, 5)\n"
        "search.save(sys.stdout); search.save(io.BytesIO(), 'gif')"
    )
    assert run.stdout.startswith("<!DOCTYPE html>")
    assert "pip install matplotlib" in run.stderr


def test_with_the_core_nothing_is_said_and_no_dependency_is_loaded():
    run = python(
        "import sys, knight\n"
        "print(knight.solve_tour(8).stats.backend, *{'numpy', 'click', 'rich'} & set(sys.modules))"
    )
    assert (run.stdout.split(), run.stderr) == (["cython"], "")


@pytest.mark.skipif(
    not sysconfig.get_config_var("Py_GIL_DISABLED"), reason="needs free-threaded Python"
)
def test_the_core_leaves_the_gil_off():
    run = python("import sys, knight._core; print(sys._is_gil_enabled())")
    assert (run.stdout.split(), run.stderr) == (["False"], "")


def test_without_the_core_the_python_algorithms_answer_and_it_is_said_once():
    run = python(
        HIDE_THE_CORE
        + """
import io, json, knight
for name in knight.__all__:
    getattr(knight, name)
tour = knight.solve_tour(8, "e4", closed=True)
saved = io.StringIO()
tour.save(saved)
saved.seek(0)
print(json.dumps({
    "squares": list(tour),
    "holed": list(knight.solve_tour(knight.Board(6, blocked=["a1", "b1"]))),
    "backend": tour.stats.backend,
    "checked": bool(knight.check_tour(tour)),
    "loaded": knight.load(saved) == tour,
    "counted": knight.count_tours((3, 7)),
    "listed": len(list(knight.iter_tours((3, 4)))),
    "distance": knight.distance(8, "a1", "h8"),
    "drawn": "<svg" in tour.picture().svg(),
}))
"""
    )
    assert (run.returncode, run.stderr.count("Warning:"), run.stderr.count(NOTICE)) == (0, 1, 1)
    answers = json.loads(run.stdout)
    assert_tour(answers.pop("squares"), (8, 8), start=(4, 4), closed=True)
    assert_tour(answers.pop("holed"), [[1] * 6] * 5 + [[0, 0, 1, 1, 1, 1]])
    assert answers == {
        "backend": "python",
        "checked": True,
        "loaded": True,
        "counted": 104,
        "listed": 16,
        "distance": 6,
        "drawn": True,
    }


@pytest.mark.parametrize(
    ("arguments", "status"),
    [("tour 8", 0), ("tour 4", 1), ("count 3x4", 0), ("path 8 a1 h8", 0)],
)
def test_without_the_core_the_command_works_and_says_so_once(arguments, status):
    run = command_without_core(*arguments.split())
    assert (run.returncode, run.stderr.count(NOTICE)) == (status, 1)
    assert NOTICE not in run.stdout


@pytest.mark.parametrize("choice", ["--backend=cython", "--algorithm=cover"])
def test_without_the_core_a_named_kernel_is_refused_and_not_swapped(choice):
    run = command_without_core("tour", "8", choice)
    assert (run.returncode, run.stdout) == (2, "")
    assert "needs the compiled core" in run.stderr
