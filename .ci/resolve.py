"""Check that every wheel of the Wheels workflow can install what its tests need.

    python .ci/resolve.py FREE_THREADED_PYTHON PYODIDE_LOCK    from the folder of pyproject.toml

cibuildwheel says which wheels it builds and what it installs for each. uv then resolves that for
the wheel's own platform, from wheels alone, as the workflow does. uv can take the free-threaded
ABI only from a real interpreter, so this script needs one, of any version. Pyodide has packages of
its own, which its file pyodide-lock.json lists.
"""

import json
import os
import subprocess
import sys
import tomllib
from pathlib import Path

from cibuildwheel.architecture import Architecture
from cibuildwheel.options import CommandLineArguments, compute_options
from cibuildwheel.platforms import ALL_PLATFORM_MODULES
from packaging.requirements import Requirement

# The workflow's platforms: the name in cibuildwheel's identifiers, and the name that uv takes.
PLATFORMS = {
    "manylinux_x86_64": "x86_64-manylinux_2_28",
    "manylinux_aarch64": "aarch64-manylinux_2_28",
    "musllinux_x86_64": "x86_64-unknown-linux-musl",
    "musllinux_aarch64": "aarch64-unknown-linux-musl",
    "macosx_x86_64": "x86_64-apple-darwin",
    "macosx_arm64": "aarch64-apple-darwin",
    "win_amd64": "x86_64-pc-windows-msvc",
    "win_arm64": "aarch64-pc-windows-msvc",
    "pyodide_wasm32": "wasm32-pyemscripten_2026_0",
}
MACOS = "15.0"  # the oldest of the workflow's machines


def wheels(pyodide_packages):
    """Yield each wheel's identifier, and what must come from PyPI to test that wheel."""
    project = tomllib.loads(Path("pyproject.toml").read_text())["project"]
    for system in "linux", "macos", "windows", "pyodide":
        options = compute_options(system, CommandLineArguments.defaults(), {})
        for wheel in ALL_PLATFORM_MODULES[system].get_python_configurations(
            options.globals.build_selector, Architecture.all_archs(system)
        ):
            if wheel.identifier.partition("-")[2] in PLATFORMS:
                build = options.build_options(wheel.identifier)
                needs = [*project["dependencies"], *build.test_requires]
                for extra in filter(None, build.test_extras.strip("[]").split(",")):
                    needs += project["optional-dependencies"][extra]
                if system == "pyodide":
                    needs = [n for n in needs if Requirement(n).name not in pyodide_packages]
                yield wheel.identifier, needs


def resolves(identifier, needs, free_threaded_python):
    python, _, platform = identifier.partition("-")
    command = [
        "uv", "pip", "compile", "-", "--quiet", "--only-binary", ":all:",
        "--python", free_threaded_python if python.endswith("t") else sys.executable,
        "--python-version", "3." + python.removeprefix("cp3").removesuffix("t"),
        "--python-platform", PLATFORMS[platform],
    ]  # fmt: skip
    environment = os.environ | {"MACOSX_DEPLOYMENT_TARGET": MACOS}
    run = subprocess.run(
        command, input="\n".join(needs), text=True, stdout=subprocess.DEVNULL, env=environment
    )
    print(identifier, "FAILED" if run.returncode else "resolves", flush=True)
    return run.returncode == 0


if __name__ == "__main__":
    _, python, lock = sys.argv
    packages = json.loads(Path(lock).read_text())["packages"]
    verdicts = [resolves(*wheel, python) for wheel in wheels(packages)]
    print(f"{sum(verdicts)} of {len(verdicts)} wheels can install their tests")
    sys.exit(not verdicts or not all(verdicts))
