"""Run each release's own tests, and its manual's examples, against the `knight` that is installed.

    python .ci/released.py                        every release
    python .ci/released.py 1.0.0 -k count -n 2    one release, with options for pytest
    python .ci/released.py --runxfail             let the accepted tests fail too

The tests come from the history of this repository. A release promises only its public behaviour,
so whatever uses a private name is left out: see `PublicPart`. A test that fails is a broken
promise, unless released.toml accepts the difference and gives the reason.
"""

import ast
import io
import os
import re
import signal
import subprocess
import sys
import tarfile
import tempfile
import tomllib
from pathlib import Path

import pytest

HERE = Path(__file__).resolve().parent
SETTINGS = tomllib.loads((HERE / "released.toml").read_text())
PRIVATE_ATTRIBUTE = re.compile(r"_(?!asdict|fields|replace)[a-z]\w*[^_]")  # `_repr_svg_` is public
CPU_SECONDS_PER_TEST = 60


class PublicPart:
    """Rewrites a release's test files without the top-level statements that use a private name.

    The public names are those in the release's `knight.__all__`, and `knight.cli.main`. Every other
    name in the package is private, whether it is imported, reached through dots, or written in a
    string. So is an attribute that starts with an underscore. A helper or a fixture that uses a
    private name becomes private too, and so the tests that need it are left out.
    """

    def __init__(self, folder):
        package = ast.parse((folder / "src/knight/__init__.py").read_text())
        exported = next(each.value for each in package.body if "__all__" in defined_by(each))
        self.public = {*ast.literal_eval(exported), "__all__", "__file__", "__version__"}
        self.tests = folder / "tests"
        self.left_out = {}  # for each file that is done, the names that it has lost

    def rewrite(self, file):
        """Rewrite the file, unless that is done. Return the names that it has lost."""
        if file in self.left_out:
            return self.left_out[file]
        private = self.left_out[file] = set()
        module = ast.parse(file.read_text(encoding="utf-8"))
        for node in module.body:
            if isinstance(node, ast.ImportFrom):
                lost = [name for name in node.names if self.is_private(node.module, name.name)]
                private.update(name.asname or name.name for name in lost)
                node.names = [name for name in node.names if name not in lost]
                if node.module.startswith("knight.") and node.module != "knight.cli":
                    node.module = "knight"
        module.body = [node for node in module.body if getattr(node, "names", True)]
        while lost := [node for node in module.body if self.uses(private, node)]:
            private.update(*map(defined_by, lost))
            module.body = [node for node in module.body if node not in lost]
        file.write_text(ast.unparse(module), encoding="utf-8")
        return private

    def is_private(self, module, name):
        if module == "knight.cli":
            return name != "main"
        if module.partition(".")[0] == "knight":
            return name not in self.public
        helper = self.tests.joinpath(*module.split("."))
        files = [helper.with_suffix(".py"), helper / "__init__.py"]
        return any(name in self.rewrite(file) for file in files if file.exists())

    def uses(self, private, statement):
        """Whether the statement uses one of the file's `private` names, or one of the package's."""
        for node in ast.walk(statement):
            match node:
                case ast.Name(id=name) | ast.arg(arg=name) if name in private:
                    return True
                case ast.Attribute(attr=name) if PRIVATE_ATTRIBUTE.fullmatch(name):
                    return True
                case ast.Attribute(ast.Name(module), name) if self.is_private(module, name):
                    return True
                case ast.ImportFrom(module, names):
                    if any(self.is_private(module, each.name) for each in names):
                        return True
                case ast.Call(ast.Attribute(attr="usefixtures"), fixtures):
                    if any(fixture.value in private for fixture in fixtures):
                        return True
                case ast.Constant(str(text)):
                    for name in re.findall(r"\bknight\.(?!cli import main)(\w+)", text):
                        if name not in self.public:
                            return True
        return False


def defined_by(statement):
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return {statement.name}
    targets = [node for target in getattr(statement, "targets", []) for node in ast.walk(target)]
    return {node.id for node in targets if isinstance(node, ast.Name)}


# A release's tests read named tuples by name, but its users may unpack them.
TEST_OF_NAMED_TUPLES = """
import knight, pytest

FIELDS = {}

@pytest.mark.parametrize("name", FIELDS)
def test_a_named_tuple_has_the_same_fields(name):
    assert getattr(knight, name)._fields == FIELDS[name]
"""


def named_tuples(folder):
    """Ask the release's own source for the fields of its public named tuples."""
    code = """import knight
kinds = {name: getattr(knight, name) for name in knight.__all__}
print({name: kind._fields for name, kind in kinds.items() if hasattr(kind, "_fields")})"""
    command = [sys.executable, "-W", "ignore", "-c", code]  # it warns that it has no compiled core
    return subprocess.check_output(command, cwd=folder / "src", text=True)


def check(release, options):
    """Run the public part of one release's tests. Return pytest's exit status."""
    archive = ["git", "-C", HERE.parent, "archive", SETTINGS["releases"][release]]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with tarfile.open(fileobj=io.BytesIO(subprocess.check_output(archive))) as files:
            files.extractall(folder, filter="data")
        part = PublicPart(folder)
        lost = [name for file in part.tests.rglob("*.py") for name in part.rewrite(file)]
        count = sum(name.startswith("test_") for name in lost)
        print(f"== {release}, without {count} test functions that use private names", flush=True)
        for page in folder.rglob("*.md"):  # a traceback shows the private module of an error
            page.write_bytes(page.read_bytes().replace(b"knight.errors.", b"knight."))
        test = TEST_OF_NAMED_TUPLES.format(named_tuples(folder))
        (part.tests / "test_named_tuples.py").write_text(test)
        path = os.pathsep.join(filter(None, [str(HERE), os.environ.get("PYTHONPATH")]))
        command = [sys.executable, "-m", "pytest", "-p", "released", "--quiet", "-rfE", *options]
        environment = os.environ | {"PYTHONPATH": path, "KNIGHT_RELEASE": release}
        return subprocess.call(command, cwd=folder, env=environment)


# The hooks below run inside pytest, which loads this file as a plugin.


def pytest_collection_modifyitems(items):
    """Expect each accepted difference. One that is no longer there fails, and can be struck out."""
    for difference in SETTINGS["accepted"]:
        names = tuple(difference.get(os.environ["KNIGHT_RELEASE"], ()))
        reason, run = difference["reason"], difference.get("run", True)
        for item in items:
            if item.name.startswith(names):
                item.add_marker(pytest.mark.xfail(reason=reason, run=run, strict=True))
            # The other examples of a page must still pass.
            for example in item.dtest.examples if isinstance(item, pytest.DoctestItem) else ():
                if f"{item.name}: {example.source}".startswith(names):
                    example.want, example.exc_msg = "...", example.exc_msg and "..."


@pytest.fixture(autouse=True)
def _limit_cpu_time():
    """Fail a test whose call used to end at once, and now runs on."""
    signal.signal(signal.SIGPROF, lambda *_: pytest.fail("out of CPU time"))
    signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS_PER_TEST)
    yield
    signal.setitimer(signal.ITIMER_PROF, 0)


if __name__ == "__main__":
    releases = [word for word in sys.argv[1:] if word in SETTINGS["releases"]]
    options = [word for word in sys.argv[1:] if word not in releases]
    sys.exit(max(check(release, options) for release in releases or SETTINGS["releases"]))
