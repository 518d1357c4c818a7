"""What the shell and the console do elsewhere, and on Windows leave to the program."""

import subprocess
import sys

import pytest
from command import knight, launch

from knight.cli import expand_wildcards

windows_only = pytest.mark.skipif(sys.platform != "win32", reason="needs Windows")


@pytest.fixture
def answers(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "bo.txt", "al.txt", "al[2].txt", "al2.csv":
        knight("tour 5 -o", name)


@pytest.mark.usefixtures("answers")
@pytest.mark.parametrize(
    ("word", "names"),
    [
        ("*.txt", ["al.txt", "al[2].txt", "bo.txt"]),
        ("??.txt", ["al.txt", "bo.txt"]),
        ("al[2].*", ["al[2].txt"]),
        ("*.json", ["*.json"]),
        ("[[0, 0], [1, 2]]", ["[[0, 0], [1, 2]]"]),
        ("", [""]),
    ],
)
def test_wildcards(word, names):
    assert expand_wildcards(["check", word, "-"]) == ["check", *names, "-"]


@pytest.mark.usefixtures("answers")
def test_the_command_expands_wildcards_only_where_no_shell_has():
    with launch("check ??.txt") as process:
        printed, _ = process.communicate()
    expected = knight("check al.txt bo.txt" if sys.platform == "win32" else "check ??.txt")
    assert (process.returncode, printed.split()) == (expected.status, expected.data.split())


@windows_only
def test_the_classic_console_is_told_to_obey_escape_codes():
    code = """
import ctypes, msvcrt, sys
from knight.cli import main

kernel, mode = ctypes.windll.kernel32, ctypes.c_ulong()
console = ctypes.c_void_p(msvcrt.get_osfhandle(1))
kernel.SetConsoleMode(console, 3)
main()
kernel.GetConsoleMode(console, ctypes.byref(mode))
sys.exit(mode.value)
"""
    command = [sys.executable, "-c", code, "tour", "5"]
    run = subprocess.run(command, creationflags=subprocess.CREATE_NO_WINDOW)  # a console of its own
    assert run.returncode == 3 | 4  # ENABLE_VIRTUAL_TERMINAL_PROCESSING
