import os
import re
import signal
import sys
from pathlib import Path

import pytest
from hypothesis import settings

import knight._core

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# What the tests, and the processes that they start, must not inherit from the shell.
signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
for name in list(os.environ):
    if name.startswith(("KNIGHT_TRACEBACK", "TTY_", "COLORTERM")):
        del os.environ[name]


@pytest.fixture(params=["cython", "python"])
def backend(request):
    return request.param


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    """On WebAssembly, skip a test that starts a thread or a process. The package must need none."""
    try:
        return (yield)
    except (RuntimeError, OSError):
        caught = pytest.ExceptionInfo.from_current()
        package = Path(knight.__file__).parent
        if (
            sys.platform == "emscripten"
            and re.search("can't start new thread|does not support processes", str(caught.value))
            and not any(Path(entry.path).is_relative_to(package) for entry in caught.traceback)
        ):
            pytest.skip("WebAssembly has no threads or processes")
        raise
