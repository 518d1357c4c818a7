# The arrays that kernels hand back: the squares of a route, and maps of distances.
#
# Takes Watch, and MAX_WIDE_MOVES from grid.pyx.

cdef enum:
    UNREACHABLE = -1


cdef inline bytes pack_squares(const int32_t* squares, Py_ssize_t count):
    """The form in which a Route takes over a kernel's array."""
    return (<const char*> squares)[:count * <Py_ssize_t> sizeof(int32_t)]


cdef list as_list(const int32_t* squares, Py_ssize_t count):
    """Kernels use this or a loop, and never a list comprehension. If memory runs out in one, the
    code from Cython 3.3 frees the last item twice, and the interpreter crashes."""
    cdef list listed = []
    cdef int32_t square
    for square in squares[:count]:
        listed.append(square)
    return listed


def running_totals(bytes moves not None, tuple steps not None, int64_t total, bint wide):
    """`total`, and its value after each of the steps that `moves` numbers; as int32, or int64."""
    cdef uint64_t[MAX_WIDE_MOVES] step
    cdef const uint8_t* move = moves
    cdef Py_ssize_t at, count = len(moves) + 1
    cdef bytes packed = PyBytes_FromStringAndSize(NULL, count * (8 if wide else 4))
    cdef char* totals = packed
    cdef uint64_t running = total
    for at in range(MAX_MOVES if len(steps) <= MAX_MOVES else MAX_WIDE_MOVES):
        step[at] = <int64_t> steps[at] if at < len(steps) else 0
    for at in range(count):
        if wide:
            (<uint64_t*> totals)[at] = running
        else:
            (<uint32_t*> totals)[at] = <uint32_t> running
        running += step[move[at] % MAX_WIDE_MOVES]  # bytes end with a spare 0
    return packed


cdef int32_t* cleared_map(int32_t[::1] distances, int64_t area, Watch watch) except NULL:
    """Set every distance to UNREACHABLE."""
    cdef int32_t* distance = checked_map(distances, area)
    cdef int64_t first = 0, count
    with nogil:
        while first < area:
            count = min(area - first, <int64_t> STRETCH)
            memset(distance + first, 0xFF, count * sizeof(int32_t))
            watch.work(count)
            first += count
    return distance


cdef int32_t* checked_map(int32_t[::1] distances, int64_t area) except NULL:
    if area < 1 or distances.shape[0] != area:
        raise ValueError("a distance map has one entry per square")
    return &distances[0]
