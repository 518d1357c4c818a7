"""The limits of Linux's control groups, which containers, systemd and Slurm all set."""

import os
from contextlib import suppress

_MEMBERSHIPS = "/proc/self/cgroup"
_ROOT = "/sys/fs/cgroup"


def settings(controller: str, *files: str) -> list[list[int]]:
    """The numbers in these files, for each group of this process, or above it, that sets them."""
    found = []
    for folder in _folders(controller):
        with suppress(OSError, ValueError):  # no such file, or "max"
            found.append(
                [int(word) for name in files for word in _read(f"{folder}/{name}").split()]
            )
    return found


def _folders(controller: str) -> set[str]:
    """Version 2 has one tree, and version 1 one for each controller.

    A container may see only its own group, as the root, whatever path it is told.
    """
    folders = {_ROOT, f"{_ROOT}/{controller}"}
    with suppress(OSError, ValueError):
        for line in _read(_MEMBERSHIPS).splitlines():
            _, controllers, path = line.split(":", 2)
            if not controllers or controller in controllers.split(","):
                tree = f"{_ROOT}/{controller}" if controllers else _ROOT
                while path.strip("/"):
                    folders.add(tree + path)
                    path = path.rpartition("/")[0]
    return folders


def _read(path: str) -> str:
    with open(path, "rb") as file:
        return os.fsdecode(file.read())
