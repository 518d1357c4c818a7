"""Arrays of integers: keeping them exact, and writing them as .npy and CSV a block at a time."""

from __future__ import annotations

import io
from collections.abc import Callable, Iterator
from typing import Any, TypeAlias

import numpy as np

from knight.formats.digits import format_rows

# The dtype is usually int64. Far out on the unbounded board it is object, for Python's integers.
Integers: TypeAlias = "np.ndarray[Any, np.dtype[Any]]"
WriteProgress = Callable[[int, int], object]  # called with the work done and the total

# A grid's cell that holds no number gets a value that no file will use. In the file, EMPTY is
# nothing, HOLE is - or nan, CROSS is x or *, PIECE is the knight's letter or figure, HASH is #,
# DOT is a dot, and UNVISITED is _.
EMPTY, HOLE, CROSS, PIECE, HASH, DOT, UNVISITED = (n - 1_111_111_111_111_111_117 for n in range(7))

_CHUNK = 1 << 16  # numbers


def integers(values: Any) -> Integers:
    """Make an array in which the difference of any two values is exact."""
    try:
        array = np.asarray(values, dtype=np.int64)
    except OverflowError:
        return np.array(values, dtype=object)
    if array.size and max(int(array.max()), -int(array.min())) >= 2**61:
        return array.astype(object)
    return array


def is_mark(cells: Integers) -> Integers:
    """Return a mask of the cells that hold no number."""
    return (cells >= np.int64(EMPTY)) & (cells <= np.int64(UNVISITED))


def whole_numbers(array: np.ndarray[Any, Any]) -> Integers:
    """Convert an array of any numeric type. NaN, a spreadsheet's empty cell, becomes EMPTY."""
    if array.dtype.kind == "f":
        array = array.astype(np.float64)
        missing = np.isnan(array)
        odd = ~missing & ((array != np.floor(array)) | (np.abs(array) > 2**53))
        if odd.any():
            where = tuple(np.argwhere(odd)[0].tolist())
            raise ValueError(f"the value at {where}, {array[where]}, is not an exact whole number")
        return np.where(missing, np.int64(EMPTY), np.where(missing, 0, array).astype(np.int64))
    if array.dtype.kind not in "iu":
        raise ValueError(f"the array must hold whole numbers, not {array.dtype}")
    if array.dtype == np.int32 and array.size and -(2**30) < array.min() <= array.max() < 2**30:
        return array  # Differences cannot overflow, so no copy is needed.
    return integers(
        array.astype(object) if array.dtype.kind == "u" and array.max(initial=0) >= 2**61 else array
    )


def blocks(array: Integers, progress: WriteProgress) -> Iterator[Integers]:
    """Yield a few whole rows at a time, and report progress after each block."""
    rows = max(_CHUNK * len(array) // max(array.size, 1), 1)
    for first in range(0, len(array), rows):
        yield array[first : first + rows]
        progress(min(first + rows, len(array)), len(array))


def csv_rows(table: Integers) -> bytes:
    return format_rows(",".join(["%d"] * table.shape[1]) + "\n", table)


def npy_header(shape: tuple[int, ...], dtype: str) -> bytes:
    header = io.BytesIO()
    np.lib.format.write_array_header_1_0(
        header, {"descr": dtype, "fortran_order": False, "shape": shape}
    )
    return header.getvalue()


def npy_values(values: Integers, dtype: str) -> bytes:
    try:
        return values.astype(dtype, copy=False).tobytes()
    except OverflowError:
        raise ValueError("these numbers do not fit in .npy's 64 bits; use .json") from None


def npy_file(
    array: Integers, progress: WriteProgress = lambda done, total: None
) -> Iterator[bytes]:
    dtype = "<i4" if array.dtype == np.int32 else "<i8"
    yield npy_header(array.shape, dtype)
    yield from (npy_values(block, dtype) for block in blocks(array, progress))
