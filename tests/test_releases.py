"""Programs written against a release keep working, and its pickles still open."""

import json
import pickle
import pickletools
import subprocess
import sys

import numpy as np
import pytest
import release

import knight

each_release = pytest.mark.parametrize(
    "folder", sorted(release.RELEASES.iterdir()), ids=lambda folder: folder.name
)
needs_numpy_2 = pytest.mark.skipif(
    np.__version__.startswith("1."), reason="NumPy 1 cannot open the arrays that NumPy 2 pickled"
)


def pinned(folder, name):
    text = (folder / f"{name}.json").read_text()
    # One default is sys.maxsize, and was pinned on 64 bits.
    return json.loads(text.replace(str(2**63 - 1), str(sys.maxsize)))


def accepts_the_old_calls(new, old):
    """A parameter keeps its name, kind, place and default; a new one must be optional."""

    def positional(parameters):
        return [each["name"] for each in parameters if each["kind"].startswith("POSITIONAL")]

    added = [each for each in new if each not in old]
    return (
        all(each in new for each in old)
        and positional(new)[: len(positional(old))] == positional(old)
        and all("default" in each for each in added)
    )


@each_release
def test_every_released_name_takes_the_same_calls(folder):
    now = release.signatures()
    for name, parameters in pinned(folder, "signatures").items():
        assert name in now
        assert parameters is None or accepts_the_old_calls(now[name], parameters), name


def test_a_changed_signature_would_be_noticed():
    first, second, *rest = old = release.signatures()["solve_tour"]
    needed = {"name": "colour", "kind": "KEYWORD_ONLY"}
    assert accepts_the_old_calls([*old, needed | {"default": "None"}], old)
    for new in [second, first, *rest], old[:-1], [*old, needed]:
        assert not accepts_the_old_calls(new, old)


@each_release
def test_every_released_option_takes_the_same_values(folder):
    now = release.options()
    for name, old in pinned(folder, "options").items():
        assert now[name]["flag"] == old["flag"], name
        assert not now[name]["choices"] or set(old["choices"]) <= set(now[name]["choices"]), name


@needs_numpy_2
@each_release
@pytest.mark.parametrize("protocol", release.PROTOCOLS)
def test_a_released_pickle_opens_whole(folder, protocol):
    values = pickle.loads((folder / f"protocol{protocol}.pickle").read_bytes())
    described = {name: release.describe(value) for name, value in values.items()}
    assert described == pinned(folder, "contents")


@needs_numpy_2
@each_release
def test_a_released_pickle_opens_before_knight_is_imported(folder):
    code = "import pickle, sys; print(len(pickle.load(sys.stdin.buffer)))"
    data = (folder / "protocol5.pickle").read_bytes()
    run = subprocess.run([sys.executable, "-c", code], input=data, capture_output=True, check=True)
    assert int(run.stdout) == len(pinned(folder, "contents"))


def test_the_samples_hold_every_public_type():
    kinds = {type(value).__name__ for value in release.samples().values()}
    assert kinds >= {name for name in knight.__all__ if isinstance(getattr(knight, name), type)}


def test_new_pickles_name_no_private_module():
    values = release.samples()
    data = pickle.dumps(values, 2)
    named = {text.split()[0] for op, text, _ in pickletools.genops(data) if op.name == "GLOBAL"}
    assert {module for module in named if module.startswith("knight")} == {"knight"}
    assert release.describe(pickle.loads(data)) == release.describe(values)
