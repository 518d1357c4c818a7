"""Writing arrays of integers as text, without a Python object for each number.

Every number gets a field of the same width, filled four digits at a time from a table. If the
columns need not line up, the padding is then deleted in one pass.
"""

from __future__ import annotations

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

PAD = b"\0"
_MOST_COLUMNS = 16  # Fields are filled a column at a time, which is slow for a wider table.


@cache
def _four_digits() -> NDArray[np.uint32]:
    """Return the text of 0 to 9999 twice, with four bytes in each item.

    The first 10,000 items begin a number, so they are padded, and 0 is all padding. The others
    continue a number, so they have leading zeros.
    """
    leading = (str(value or "").encode().rjust(4, PAD) for value in range(10_000))
    later = (b"%04d" % value for value in range(10_000))
    return np.frombuffer(b"".join([*leading, *later]), dtype=np.uint32)


def fill_digits(fields: NDArray[np.uint8], values: NDArray[Any]) -> None:
    """Write each value, which is 0 or more, at the right of its row of `fields`."""
    count, width = fields.shape
    groups = np.empty((count, -(-width // 4)), dtype=np.uint32)
    rest = values
    for column in reversed(range(groups.shape[1])):
        higher = rest // 10_000
        groups[:, column] = _four_digits()[rest - 10_000 * (higher - (higher > 0))]
        rest = higher
    fields[:] = groups.view(np.uint8)[:, -width:]
    fields[values == 0, -1] = ord("0")


def format_rows(template: str, table: NDArray[Any]) -> bytes:
    """Return `template % row` for each row of `table`, joined. Each %d takes one column."""
    if table.dtype == object or table.shape[1] > _MOST_COLUMNS or (table < 0).any():
        return ((template * len(table)) % tuple(table.ravel().tolist())).encode()
    widths = [len(str(column.max(initial=0))) for column in table.T]
    blank = template.replace("%d", "%s") % tuple("\0" * width for width in widths)
    text = np.tile(np.frombuffer(blank.encode(), dtype=np.uint8), (len(table), 1))
    at = 0
    for before, width, column in zip(template.split("%d"), widths, table.T, strict=False):
        at += len(before) + width
        fill_digits(text[:, at - width : at], column)
    return text.tobytes().translate(None, PAD)
