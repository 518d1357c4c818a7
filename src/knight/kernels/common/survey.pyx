# One look at every square, for the facts that the quick proofs need. Twin of pure/survey.py.
#
# Takes Arena, Watch, Grid and as_list.

cdef enum:
    FEW = 3


cdef struct FirstFew:
    int32_t squares[FEW]
    int count


cdef inline void note(FirstFew* few, int32_t square) noexcept nogil:
    if few.count < FEW:
        few.squares[few.count] = square
        few.count += 1


cdef list few_listed(FirstFew* few):
    return as_list(few.squares, few.count)


def survey(Grid grid not None, int32_t scale, bint chequered, meter):
    """Returns (surplus, isolated, dead_ends, piece, sources, sinks)."""
    cdef Watch watch = watch_for(meter)
    cdef FirstFew dead_ends, sources, sinks
    cdef int32_t row, col, square = 0, surplus = 0, isolated = NO_SQUARE, first = NO_SQUARE
    cdef uint64_t links
    dead_ends.count = sources.count = sinks.count = 0
    with nogil:
        for row in range(grid.rows):
            for col in range(grid.cols):
                if grid.is_free(square):
                    surplus += 1 - 2 * colour_at(row, col, scale, chequered)
                    links = grid.read(grid.links, square)
                    if first == NO_SQUARE:
                        first = square
                    if links == 0:
                        isolated = square if isolated == NO_SQUARE else isolated
                    elif grid.one_way:
                        if not grid.read(grid.moves, square):
                            note(&sinks, square)
                        if not grid.read(grid.entries, square):
                            note(&sources, square)
                    if links and links & (links - 1) == 0:
                        note(&dead_ends, square)
                square += 1
                watch.work(1)
    piece = stray_piece(grid, grid.checked(first), watch)
    return (
        surplus, isolated, few_listed(&dead_ends), piece, few_listed(&sources), few_listed(&sinks)
    )


cdef list stray_piece(Grid grid, int32_t first, Watch watch):
    cdef Arena arena = new_arena()
    cdef uint8_t* reached = <uint8_t*> arena.take(grid.area, 1)
    cdef int32_t* queue = <int32_t*> arena.take(grid.size + 1, sizeof(int32_t))
    cdef int32_t square, neighbour, done = 0, queued = 1
    cdef uint64_t moves
    with nogil:
        queue[0] = first
        reached[first] = True
        while done < queued:
            square = queue[done]
            done += 1
            moves = grid.read(grid.links, square)
            while moves:
                neighbour = square + grid.step[lowest_bit(moves)]
                moves &= moves - 1
                queue[queued] = neighbour  # kept only if it is new, which spares a branch
                queued += not reached[neighbour]
                reached[neighbour] = True
            watch.work(2)
    cdef bint smaller = 2 * queued <= grid.size
    cdef list piece = []
    if queued < grid.size:
        for square in range(grid.area):
            if grid.is_free(square) and reached[square] == smaller:
                piece.append(square)
            watch.work(2)
    return piece
