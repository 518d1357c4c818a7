# What the depth-first searches share: the state of a walk. The twin of pure/walk.py.
#
#   path[d]       the square of step d
#   untried[d]    the moves from that square not yet tried, as a MoveSet
#   is_finish[s]  whether the walk may stop on square s
#
# From common/: Arena, Watch, Grid and pack_squares.


cdef class Walk:
    """Walk(grid, openings, tie_break, seed, meter): every tour that begins with an opening.

    `openings` is described in tours/backtracking.py. A subclass supplies `prepare` and `search`.
    """

    cdef Grid grid
    cdef Watch watch
    cdef Arena arena
    cdef object openings
    cdef int tie_break
    cdef int32_t focus
    cdef uint64_t seed
    cdef int32_t* path
    cdef uint8_t* untried
    cdef uint8_t* is_finish
    cdef int32_t finishes              # how many; with none, the walk may stop anywhere
    cdef int32_t given                 # the length of the opening, whose moves are in `untried`
    cdef int32_t depth
    cdef int32_t* record               # the longest path that had to be taken back
    cdef int32_t record_depth
    cdef int32_t shared                # path and record agree on this many squares

    def __cinit__(self, Grid grid not None, openings, int tie_break, uint64_t seed, meter):
        self.grid, self.watch, self.arena = grid, watch_for(meter), new_arena()
        self.openings, self.tie_break, self.seed = iter(openings), tie_break, seed
        cdef size_t set_size = sizeof(uint64_t) if grid.wide else 1
        self.path = <int32_t*> self.arena.take(grid.area, 2 * sizeof(int32_t) + set_size + 1)
        self.record = self.path + grid.area
        self.untried = <uint8_t*> (self.record + grid.area)
        self.is_finish = self.untried + grid.area * set_size

    cdef int prepare(self) except -1 nogil:
        """Set the arrays up for a new opening."""
        return 0

    cdef int search(self, int64_t last_node) except -1 nogil:
        """Go on to this opening's next tour. False if it has no more."""
        return False

    cdef int take_opening(self) except -1:
        """False if none is left."""
        cdef tuple opening, finishes
        cdef int32_t square
        cdef tuple following = None if self.openings is None else next(self.openings, None)
        if following is None:
            self.openings = None
            return False
        opening, finishes, self.focus = following
        if not 0 < len(opening) <= self.grid.size:
            raise ValueError("an opening must have between one square and all of them")
        if self.given:
            self.watch.poll()
            memset(self.is_finish, False, self.grid.area)
        self.given, self.finishes = 0, len(finishes)
        for square in opening:
            self.path[self.given] = self.grid.checked(square)
            if self.given:
                move = self.grid.move_to(self.path[self.given - 1], square)
                self.grid.write(self.untried, self.given - 1, move)
            self.given += 1
        for square in finishes:
            self.is_finish[self.grid.checked(square)] = True
        return True

    cdef int64_t find_tours(self, int64_t limit, int64_t last_node) except -1:
        """Go past `limit` tours, or as many as come by the node `last_node`. Returns how many."""
        cdef int64_t tours = 0
        if self.given and last_node != INT64_MAX:  # it is taking turns with others
            self.watch.catch_up()
        while tours < limit and self.watch.nodes < last_node:
            if not (self.depth or self.take_opening()):
                break
            with nogil:
                if not self.depth:
                    self.prepare()
                while tours < limit and self.search(last_node):
                    tours += 1
                    self.watch.work(self.grid.size)
        self.watch.report()
        return tours

    def next_tour(self, int64_t last_node=INT64_MAX):
        """The next tour as packed int32, or None.

        A pruned search also returns None at the node `last_node`, and can go on from there.
        """
        return pack_squares(self.path, self.depth) if self.find_tours(1, last_node) else None

    def count(self, int64_t limit):
        """The number of tours still to come, up to `limit`."""
        return self.find_tours(limit, INT64_MAX)

    @property
    def exhausted(self):
        return self.openings is None

    def longest(self):
        if self.depth > self.record_depth:
            self.keep_record(self.depth)
        return pack_squares(self.record, self.record_depth)

    cdef inline bint is_tour(self, Py_ssize_t depth, Py_ssize_t square) noexcept nogil:
        return depth == self.grid.size and (self.is_finish[square] or not self.finishes)

    cdef inline void note_undo(self, Py_ssize_t depth) noexcept nogil:
        if depth > self.record_depth:
            self.keep_record(depth)
        self.shared = min(self.shared, <int32_t> depth - 1)

    cdef void keep_record(self, int32_t depth) noexcept nogil:
        cdef size_t changed = depth - self.shared
        memcpy(self.record + self.shared, self.path + self.shared, changed * sizeof(int32_t))
        self.record_depth = self.shared = depth

    cdef inline bint save(self, int64_t nodes, int32_t depth) noexcept nogil:
        """Store a loop's counts. Returns whether it stopped at a tour."""
        self.watch.backtracks += (nodes - self.watch.nodes) - (depth - self.depth)
        self.watch.nodes, self.depth = nodes, depth
        return depth > 0

    cdef int64_t checkpoint(self, int64_t nodes, int32_t depth) except -1 nogil:
        self.watch.backtracks += (nodes - self.watch.nodes) - (depth - self.depth)
        self.depth = depth
        return self.watch.checkpoint(nodes)
