# Breadth-first search with a predecessor array. Twin of pure/bfs.py, which explains it.
#
# Time is linear in the area, and memory is 11 bytes a square with the Grid.
#   seen[s]         1 once s has been queued
#   queue[:queued]  the squares seen, nearest first; those before `head` have been taken
#   predecessor[i]  the place in the queue of the square that queue[i] was first seen from
#
# From common/: Arena, Watch, Grid and cleared_map.

cdef struct Stepper:  # what the loop needs of a Grid, where no store to `seen` can touch it
    int32_t step[MAX_WIDE_MOVES]
    const uint8_t* moves
    int wide_moves  # how many moves, if the Grid is wide


cdef inline Stepper stepper_for(Grid grid) noexcept:
    cdef Stepper stepper
    stepper.step, stepper.moves = grid.step, grid.moves
    stepper.wide_moves = grid.move_count if grid.wide else 0
    return stepper


cdef inline Py_ssize_t queue_neighbours(
    const Stepper* stepper, const MoveSet* table, Py_ssize_t square, uint8_t* seen, int32_t* queue,
    Py_ssize_t queued, int32_t* predecessor, int32_t place,
) noexcept nogil:
    """Append the unseen neighbours, with no branch for the processor to guess wrong."""
    cdef MoveSet moves = table[square]
    cdef Py_ssize_t neighbour
    cdef int k
    for k in range(MAX_MOVES if MoveSet is uint8_t else stepper.wide_moves):
        # An illegal move becomes a step of 0, onto the square itself, which has been seen.
        neighbour = square + (stepper.step[k] & -<int32_t> ((moves >> k) & 1))
        queue[queued] = neighbour
        if predecessor != NULL:
            predecessor[queued] = place
        queued += 1 - seen[neighbour]
        seen[neighbour] = True
    return queued


cdef inline Py_ssize_t visit(
    const Stepper* stepper, Py_ssize_t square, uint8_t* seen, int32_t* queue, Py_ssize_t queued,
    int32_t* predecessor, int32_t place,
) noexcept nogil:
    cdef const uint64_t* wide = <const uint64_t*> stepper.moves
    if stepper.wide_moves:
        return queue_neighbours(stepper, wide, square, seen, queue, queued, predecessor, place)
    return queue_neighbours(stepper, stepper.moves, square, seen, queue, queued, predecessor, place)


cdef Py_ssize_t queue_starts(Grid grid, tuple starts, uint8_t* seen, int32_t* queue) except -1:
    cdef Py_ssize_t square, queued = 0
    for start in starts:
        queue[queued] = square = grid.checked(start)
        queued += 1 - seen[square]
        seen[square] = True
    return queued


def bfs_path(Grid grid not None, tuple starts not None, tuple ends not None, meter):
    """(the first square, the numbers of the moves) of a shortest path, or None if there is none."""
    cdef Watch watch = watch_for(meter)
    cdef Arena arena = new_arena()
    cdef int32_t* queue = <int32_t*> arena.take(grid.area + 1, 2 * sizeof(int32_t) + 2)
    cdef int32_t* predecessor = queue + grid.area + 1
    cdef uint8_t* seen = <uint8_t*> (predecessor + grid.area + 1)
    cdef uint8_t* is_end = seen + grid.area + 1
    cdef Py_ssize_t origins = queue_starts(grid, starts, seen, queue)
    cdef Py_ssize_t square, at, head = 0, queued = origins
    cdef Stepper stepper = stepper_for(grid)
    cdef int64_t nodes = watch.nodes, checkpoint = nodes
    cdef int32_t lowest = grid.area, highest = 0  # so that one end needs no look at the array
    for end in ends:
        square = grid.checked(end)
        is_end[square], lowest, highest = True, min(lowest, square), max(highest, square)
    cdef uint32_t span = highest - lowest
    with nogil:
        while head < queued:
            if nodes == checkpoint:
                checkpoint = watch.checkpoint(nodes)
            nodes += 1
            square = queue[head]
            if <uint32_t> (square - lowest) <= span and is_end[square]:
                break
            queued = visit(&stepper, square, seen, queue, queued, predecessor, head)
            head += 1
    watch.nodes = nodes
    watch.report()
    if head == queued:
        return None
    cdef char* moves = <char*> seen  # which has served its purpose
    at = queued
    while head >= origins:
        at -= 1
        moves[at] = lowest_bit(grid.move_to(queue[predecessor[head]], queue[head]))
        head = predecessor[head]
        watch.work(8)
    return queue[head], moves[at:queued]


def bfs_map(
    Grid grid not None, tuple starts not None, int32_t farthest, int32_t[::1] distances not None,
    meter,
):
    """Write each square's distance from the nearest start; -1 if it has none up to `farthest`."""
    cdef Watch watch = watch_for(meter)
    cdef Arena arena = new_arena()
    cdef int32_t* distance = cleared_map(distances, grid.area, watch)
    cdef uint8_t* seen = <uint8_t*> arena.take(grid.area, 1)
    cdef int32_t* queue = <int32_t*> arena.take(grid.size + 1, sizeof(int32_t))
    cdef Py_ssize_t square, frontier_end, head = 0, queued = queue_starts(grid, starts, seen, queue)
    cdef int32_t depth = 0
    cdef Stepper stepper = stepper_for(grid)
    cdef int64_t nodes = watch.nodes, checkpoint = nodes
    with nogil:
        while head < queued and depth <= farthest:
            frontier_end = queued
            while head < frontier_end:
                if nodes == checkpoint:
                    checkpoint = watch.checkpoint(nodes)
                nodes += 1
                square = queue[head]
                head += 1
                distance[square] = depth
                queued = visit(&stepper, square, seen, queue, queued, NULL, 0)
            depth += 1
    watch.nodes = nodes
    watch.report()
