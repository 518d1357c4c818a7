# A map by the formula, from the nearest of any number of starts.
#
# A patch of the board needs only the starts that can be nearest somewhere in it. So the board is
# halved again and again, dropping starts on the way, until a patch has one left or is small.
# Time is about linear in the area.
#
# From formula.pyx: the distances. From common/: Arena, Watch, Point, Shape and checked_map.

cdef enum:
    SMALL_PATCH = 400  # squares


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
    if 3 * rows > cols:  # long rows suit vector instructions
        first.bottom = second.top = patch.top + rows // 2
    else:
        first.right = second.left = patch.left + cols // 2
    map_patch(board, first, starts, count, distance, watch)
    return map_patch(board, second, starts, count, distance, watch)


cdef inline int64_t sixths(int64_t down, int64_t right) noexcept nogil:
    """Six times the formula's lower bound, before any rounding: the greatest of eight planes."""
    down, right = magnitude(down), magnitude(right)
    return max(3 * max(down, right), 2 * (down + right))


cdef Py_ssize_t keep_contenders(Patch patch, Point* starts, Py_ssize_t count) noexcept nogil:
    """Move to the front the starts that may be nearest somewhere in the patch, and count them."""
    cdef Point middle = Point((patch.top + patch.bottom) // 2, (patch.left + patch.right) // 2)
    cdef int64_t far, least = INT64_MAX
    cdef Py_ssize_t at, kept = 1
    for at in range(count):
        far = sixths(middle.row - starts[at].row, middle.col - starts[at].col)
        if far < least:
            least, starts[0], starts[at] = far, starts[at], starts[0]
    for at in range(1, count):
        if not is_beaten(starts[at], starts[0], patch, middle):
            starts[kept], starts[at] = starts[at], starts[kept]
            kept += 1
    return kept


cdef inline bint is_beaten(Point start, Point rival, Patch patch, Point middle) noexcept nogil:
    """True only if the rival is as near as the start to every square of the patch.

    No distance is below its rounded bound, or over 1 above it; or over 4, on a short trip. The
    start's bound is at least any one of its planes, and the rival's bound less a plane is convex,
    so it is greatest in a corner.
    """
    cdef int64_t down = middle.row - start.row, right = middle.col - start.col, row, col
    cdef int64_t by_row = 2, by_col = 2
    cdef int corner, slack = 1
    if -NEAR <= rival.row - patch.top < patch.bottom - patch.top + NEAR:
        if -NEAR <= rival.col - patch.left < patch.right - patch.left + NEAR:
            slack = 4
    if magnitude(down) > 2 * magnitude(right):
        by_row, by_col = 3, 0
    elif magnitude(right) > 2 * magnitude(down):
        by_row, by_col = 0, 3
    by_row, by_col = -by_row if down < 0 else by_row, -by_col if right < 0 else by_col
    for corner in range(4):
        row = patch.top if corner & 1 else patch.bottom - 1
        col = patch.left if corner & 2 else patch.right - 1
        if sixths(row - rival.row, col - rival.col) + 6 * slack > (
            by_row * (row - start.row) + by_col * (col - start.col)
        ):
            return False
    return True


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
