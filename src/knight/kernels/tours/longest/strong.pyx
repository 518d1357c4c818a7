# The strong components of a board: the largest sets of squares that can all reach one another.
#
# They matter for a piece with one-way moves. A route never returns to a strong component that it
# has left, so a cycle lies in one component, and a path runs through a chain of them. Tarjan's
# depth-first search finishes each component after all those that it leads to.
#
# Linear time, and 24 bytes a square.
#
# From cover/pruning.pyx: Visit. From common/: Arena, Watch and Grid.


@cython.final
cdef class Strong:
    """Strong(grid, start, end, closed, meter)."""

    cdef readonly int32_t most_squares  # that any route can have
    cdef Grid grid
    cdef Watch watch
    cdef Arena arena
    cdef int32_t* label    # 0 before a square's visit, then the time of arrival, then its component
    cdef int32_t* room     # the most squares in a route from each square; 0 if no route uses it
    cdef int32_t* pending  # the squares whose component is not finished
    cdef int32_t pending_count, time, end
    cdef bint closed

    def __cinit__(self, Grid grid not None, int32_t start, int32_t end, bint closed, meter):
        cdef Arena scratch = new_arena()
        cdef Visit* visits
        cdef int32_t square
        self.grid, self.watch, self.arena = grid, watch_for(meter), new_arena()
        self.end, self.closed = end, closed
        with nogil:
            self.label = <int32_t*> self.arena.take(grid.area, sizeof(int32_t))
            self.room = <int32_t*> self.arena.take(grid.area, sizeof(int32_t))
            self.pending = <int32_t*> scratch.take(grid.size, sizeof(int32_t))
            visits = <Visit*> scratch.take(grid.size, sizeof(Visit))
            for square in range(grid.area):
                if start in (square, NO_SQUARE) and grid.is_free(square):
                    self.explore(square, visits)
                    self.most_squares = max(self.most_squares, self.room[square])
                self.watch.work(1)

    cdef int explore(self, int32_t square, Visit* visits) except -1 nogil:
        """Labels of components are greater than all times."""
        cdef int32_t depth = 0
        cdef Visit* top
        cdef uint64_t moves
        while depth or not self.label[square]:
            self.watch.work(2)
            if not self.label[square]:
                self.time += 1
                self.label[square], visits[depth] = self.time, Visit(square, 0, self.time)
                self.pending[self.pending_count] = square
                depth, self.pending_count = depth + 1, self.pending_count + 1
            top = &visits[depth - 1]
            if moves := self.grid.read(self.grid.moves, top.vertex) >> top.slot:
                top.slot += lowest_bit(moves) + 1
                square = top.vertex + self.grid.step[top.slot - 1]
                top.low = min(top.low, self.label[square] or INT32_MAX)
                continue
            depth -= 1
            if top.low < self.label[top.vertex]:
                visits[depth - 1].low = min(visits[depth - 1].low, top.low)
            else:
                self.finish(top.vertex)
        return 0

    cdef int finish(self, int32_t first) except -1 nogil:
        """Label the pending squares from `first` on as one component, and work out their room."""
        cdef int32_t square = NO_SQUARE, beyond = 0, last = self.pending_count
        cdef bint can_stop = self.closed or self.end == NO_SQUARE
        cdef uint64_t moves
        while square != first:
            self.pending_count -= 1
            square = self.pending[self.pending_count]
            can_stop |= square == self.end
            moves = 0 if self.closed else self.grid.read(self.grid.moves, square)
            while moves:
                beyond = max(beyond, self.room[square + self.grid.step[lowest_bit(moves)]])
                moves &= moves - 1
            self.watch.work(4)
        for square in self.pending[self.pending_count:last]:
            self.label[square] = self.grid.area + 1 + first
            self.room[square] = last - self.pending_count + beyond if can_stop or beyond else 0
        return 0

    cdef inline bint may_join(self, int32_t square, int32_t other) noexcept nogil:
        """False if no route makes a move between the two squares."""
        if self.closed:
            return self.label[square] == self.label[other]
        return self.room[square] and self.room[other]
