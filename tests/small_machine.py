"""Making the package believe that the machine has little memory."""

from contextlib import contextmanager
from unittest import mock

from knight.runtime import machine


@contextmanager
def memory_of(size):
    """Act as a control group that allows `size` bytes.

    Replacing `total_memory` itself would miss every module that has imported it by name.
    """

    def limits(controller, *files):
        return [[size]] if controller == "memory" else real_limits(controller, *files)

    real_limits = machine._group_limits
    machine.total_memory.cache_clear()
    try:
        with mock.patch.object(machine, "_group_limits", limits):
            yield
    finally:
        machine.total_memory.cache_clear()
