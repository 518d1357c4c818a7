# A map by the formula, from the nearest of any number of starts.
#
# A patch of the board needs only the starts that can be nearest somewhere in it. So the board is
# halved again and again, dropping starts on the way, until a patch has one left or is small.
# Time is about linear in the area.
#
# From formula.pyx: the distances. From common/: Arena, Watch, Point, Shape and checked_map.

cdef enum:
    SMALL_PATCH = 1024  # squares


cdef struct Patch:
    int32_t top, bottom, left, right  # the bottom row and the right column lie outside it


def formula_map(int32_t rows, int32_t cols, starts, int32_t[::1] distances not None, meter):
    """Write each square's distance from the nearest start, or UNREACHABLE."""
    cdef Watch watch = watch_for(meter)
    cdef Arena arena = new_arena()
    cdef Shape board = as_shape((rows, cols))
    cdef int32_t* distance = checked_map(distances, board.rows * board.cols)
    cdef Py_ssize_t at, count = len(starts)
    cdef Point* origins = <Point*> arena.take(count, sizeof(Point))
    for at in range(count):
        origins[at] = as_point(board, starts[at])
    with nogil:
        map_patch(board, Patch(0, rows, 0, cols), origins, count, distance, watch)


cdef int map_patch(
    Shape board, Patch patch, Point* starts, Py_ssize_t count, int32_t* distance, Watch watch
) except -1 nogil:
    cdef int64_t rows = patch.bottom - patch.top, cols = patch.right - patch.left
    cdef Patch first = patch, second = patch
    cdef Py_ssize_t at
    if count > 1 and min(board.rows, board.cols) > 3:  # where every square can be reached
        count = keep_contenders(patch, starts, count)
        watch.work(8 * count)
    if count == 1 or rows * cols <= SMALL_PATCH:
        for at in range(count):
            fill_patch(board, patch, starts[at], distance, at > 0, watch)
        return 0
    if 4 * rows > cols:  # long rows suit vector instructions
        first.bottom = second.top = patch.top + rows // 2
    else:
        first.right = second.left = patch.left + cols // 2
    map_patch(board, first, starts, count, distance, watch)
    return map_patch(board, second, starts, count, distance, watch)


cdef Py_ssize_t keep_contenders(Patch patch, Point* starts, Py_ssize_t count) noexcept nogil:
    """Move to the front the starts that may be nearest somewhere in the patch, and count them.

    `least_moves` grows with both offsets, and no distance is below it or more than 4 above. So a
    start is of no use if at best it is further than another start is at worst.
    """
    cdef int64_t worst = INT64_MAX, down, right
    cdef Py_ssize_t at, kept = 0
    for at in range(count):
        down = max(starts[at].row - patch.top, patch.bottom - 1 - starts[at].row)
        right = max(starts[at].col - patch.left, patch.right - 1 - starts[at].col)
        worst = min(worst, least_moves(down, right) + 4)
    for at in range(count):
        down = max(patch.top - starts[at].row, starts[at].row - patch.bottom + 1, 0)
        right = max(patch.left - starts[at].col, starts[at].col - patch.right + 1, 0)
        if least_moves(down, right) <= worst:
            starts[kept], starts[at] = starts[at], starts[kept]
            kept += 1
    return kept


cdef int fill_patch(
    Shape board, Patch patch, Point start, int32_t* distance, bint lowering, Watch watch
) except -1 nogil:
    """Write the distances from one start; if `lowering`, only where they are less."""
    cdef int32_t row, col, first, last, rows_apart
    cdef uint32_t moves  # so that UNREACHABLE is the greatest
    cdef int32_t* line
    for row in range(patch.top, patch.bottom):
        line, first = distance + row * board.cols, patch.left
        rows_apart = <int32_t> magnitude(row - start.row)
        while first < patch.right:
            last = first + min(patch.right - first, <int32_t> STRETCH)
            if min(board.rows, board.cols) <= 2 or (
                rows_apart <= NEAR and first - NEAR <= start.col < last + NEAR
            ):
                for col in range(first, last):
                    moves = <uint32_t> plain_distance(board, start, Point(row, col))
                    line[col] = min(moves, <uint32_t> line[col]) if lowering else moves
            elif lowering:
                for col in range(first, last):
                    line[col] = min(line[col], far_distance(rows_apart, col - <int32_t> start.col))
            else:
                for col in range(first, last):
                    line[col] = far_distance(rows_apart, col - <int32_t> start.col)
            watch.work(last - first)
            first = last
    return 0


cdef inline int32_t far_distance(int32_t x, int32_t y) noexcept nogil:
    """`general_rule` again in 32 bits, which compilers turn into vector instructions."""
    cdef uint32_t three = 3
    y = y if y > 0 else -y
    cdef int32_t moves = max((max(x, y) + 1) >> 1, <int32_t> (<uint32_t> (x + y + 2) // three))
    return moves + ((moves + x + y) & 1)
