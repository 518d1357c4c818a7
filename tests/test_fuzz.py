"""The first few cases of each fuzz target. .ci/sanitize runs many more."""

import sys

import fuzz
import pytest
from fuzz import hostile

import knight

CASES = {"tours": 8, "arguments": 600, "pickles": 100, "route_files": 50, "commands": 50}


@pytest.mark.parametrize("target", fuzz.TARGETS)
def test_fuzz(target):
    fuzz.run(target, range(CASES.get(target, 40)))


def test_the_cap_on_memory_reaches_every_module(monkeypatch):
    def sizes_seen():
        modules = [module for name, module in sys.modules.items() if name.startswith("knight.")]
        return {module.total_memory() for module in modules if "total_memory" in vars(module)}

    seen, before = [], sizes_seen()
    monkeypatch.setitem(fuzz.TARGETS, "probe", lambda _: seen.append(sizes_seen()))
    fuzz.run("probe", [0])
    assert (seen, sizes_seen()) == ([{2**28}], before)


def test_every_public_function_gets_hostile_arguments():
    fuzzed = {getattr(call, "func", call).__name__ for call in hostile.calls()}
    assert {name for name in knight.__all__ if name.islower()} <= fuzzed


@pytest.mark.parametrize("accident", [lambda: int("x"), lambda: knight.Board(8).name()])
def test_an_accidental_error_is_no_clear_refusal(accident):
    with pytest.raises((ValueError, TypeError)), hostile.refusing_clearly():
        accident()
