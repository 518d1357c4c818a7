"""The machine and the versions, without which a timing cannot be repeated."""

import os
import platform
import re
from contextlib import suppress
from pathlib import Path

from knight import __version__
from knight.runtime.backend import np
from knight.runtime.messages import counted


def facts() -> dict[str, str]:
    return {
        "knight": __version__,
        "python": f"{platform.python_implementation()} {platform.python_version()}",
        "numpy": np.__version__,
        "system": f"{platform.system()} {platform.machine()}",
        "processor": f"{_processor()}, {counted(os.cpu_count() or 1, 'logical core')}",
    }


def description() -> str:
    text = "knight {knight}, {python}, NumPy {numpy}\n{processor}, {system}".format(**facts())
    return text.encode("ascii", "replace").decode()


def _processor() -> str:
    with suppress(OSError):  # On Linux, `platform` does not know the model.
        if model := re.search(r"(?m)^model name\s*: (.+)", Path("/proc/cpuinfo").read_text()):
            return model[1].strip()
    return platform.processor() or "an unnamed processor"
