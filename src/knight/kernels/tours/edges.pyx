# Listing tours by choosing edges; tours/edges.py explains the method.
#
# It lists the ways to give every square two edges that form one cycle. A path between two given
# ends is such a cycle with one imaginary edge. Exponential time at worst, and memory in proportion
# to the board however many tours there are.
#
# From common/: Arena, Watch, Grid and pack_squares.

cdef struct EdgeSquare:
    int32_t mate       # the other end of its path: itself while it has no edge, stale once two
    uint8_t undecided  # moves neither taken nor dropped
    uint8_t taken
    uint8_t needed     # edges still to take
    uint8_t spare      # undecided moves beyond those


cdef struct EdgeChange:
    int32_t square
    EdgeSquare before


cdef struct EdgeBranch:
    int32_t square, move       # taken now; to be dropped on the way back
    int32_t edges_left, unfinished_count
    EdgeChange* trail_end


cdef enum:
    CHANGES_PER_SQUARE = 10    # of its four edges, one is taken (4 changes), three dropped (2 each)
    PATIENCE = 200             # branches without a tour, after which a search counts as stuck


@cython.final
cdef class EdgeSearch:
    """EdgeSearch(grid, required, meter). Each call to `begin` starts a search."""

    cdef Grid grid
    cdef Watch watch
    cdef Arena arena
    cdef IntList required              # a square and a move for each
    cdef int32_t step[MAX_MOVES]       # copies of the grid's, one pointer nearer
    cdef uint8_t back[MAX_MOVES]
    cdef uint8_t* moves_across         # the moves from any square s to s + gap, by gap
    cdef EdgeSquare* squares
    cdef int32_t* unfinished           # squares that need edges first; undo restores only the count
    cdef int32_t* place                # where each square is in `unfinished`
    cdef int32_t* forced               # squares with no edge to spare, waiting for `deduce`
    cdef int32_t* path
    cdef uint32_t* blame               # how many contradictions each square has met
    cdef int64_t patience
    cdef EdgeChange* trail
    cdef EdgeChange* trail_end
    cdef EdgeBranch* branches
    cdef Py_ssize_t depth, forced_count
    cdef int32_t head, edges_left, unfinished_count
    cdef int32_t guided                # steps of the guide, kept in `path`, not yet followed
    cdef bint alive                    # the choices so far are consistent, and not yet explored

    def __cinit__(self, Grid grid not None, required, meter):
        cdef Arena arena = new_arena()
        cdef size_t size = grid.size + 1
        cdef int k
        grid.require_bytes_both_ways()
        self.grid, self.watch, self.arena = grid, watch_for(meter), arena
        self.required = grid.listed_moves(required)
        self.squares = <EdgeSquare*> arena.take(grid.area, sizeof(EdgeSquare))
        self.place = <int32_t*> arena.take(grid.area, sizeof(int32_t))
        self.blame = <uint32_t*> arena.take(grid.area, sizeof(uint32_t))
        self.unfinished = <int32_t*> arena.take(size, 3 * sizeof(int32_t))
        self.forced = self.unfinished + size
        self.path = self.forced + size
        self.trail = <EdgeChange*> arena.take(size, CHANGES_PER_SQUARE * sizeof(EdgeChange))
        self.branches = <EdgeBranch*> arena.take(size, sizeof(EdgeBranch))
        self.moves_across = <uint8_t*> arena.take(grid.area, 2) + grid.area
        for k in range(grid.move_count):
            self.step[k], self.back[k] = grid.step[k], grid.back[k]
            self.moves_across[grid.step[k]] |= 1 << k

    def begin(self, int64_t head, int64_t tail, const int32_t[::1] guide=None):
        """Search for the paths from `head` to `tail`; if they are equal, for the cycles.

        `guide` is one of them. It is found first, without a wrong turn.
        """
        self.head = self.grid.checked(head)
        self.grid.checked(tail)
        self.alive, self.depth, self.guided = False, 0, 0
        self.patience = PATIENCE
        self.watch.catch_up()
        if guide is not None:
            if guide.shape[0] != self.grid.size:
                raise ValueError("the guide must list every free square")
            memcpy(self.path, &guide[0], self.grid.size * sizeof(int32_t))
            self.guided = self.grid.size - 1
        with nogil:
            self.alive = self.set_up(self.head, tail) and self.take_required() and self.deduce()

    cdef int set_up(self, int32_t head, int32_t tail) except -1 nogil:
        cdef int32_t square, needed, spare
        self.trail_end, self.forced_count, self.unfinished_count = self.trail, 0, 0
        self.edges_left = self.grid.size - (head != tail)
        for square in range(self.grid.area):
            self.watch.work(1)
            if self.grid.is_free(square):
                needed = 2 - ((square == head) != (square == tail))
                spare = count_moves(self.grid.moves[square]) - needed
                if spare < 0:
                    return False
                self.squares[square] = EdgeSquare(
                    square, self.grid.moves[square], 0, needed, spare
                )
                self.place[square] = self.unfinished_count
                self.unfinished[self.unfinished_count] = self.forced[self.forced_count] = square
                self.unfinished_count += 1
                self.forced_count += spare == 0
        self.squares[head].mate, self.squares[tail].mate = tail, head
        return self.keep_open(head, tail)

    cdef int take_required(self) except -1 nogil:
        cdef int32_t at, square, k
        for at in range(0, self.required.size, 2):
            square, k = self.required.items[at], self.required.items[at + 1]
            if not (self.squares[square].undecided >> k & 1 and self.take(square, k)):
                return False
            self.watch.work(4)
        return True

    cdef inline EdgeSquare* change(self, int32_t square) noexcept nogil:
        self.trail_end.square, self.trail_end.before = square, self.squares[square]
        self.trail_end += 1
        return &self.squares[square]

    cdef inline bint lose(self, int32_t square, uint8_t move_bit) noexcept nogil:
        """One end's half of dropping an edge. Here and below, false means a contradiction."""
        cdef EdgeSquare* loser = self.change(square)
        if loser.spare == 0:
            self.blame[square] += 1
            return False
        loser.undecided ^= move_bit
        loser.spare -= 1
        self.forced[self.forced_count] = square
        self.forced_count += loser.spare == 0
        return True

    cdef inline bint drop(self, int32_t square, int k) noexcept nogil:
        return self.lose(square, 1 << k) and self.lose(square + self.step[k], self.back[k])

    cdef inline bint keep_open(self, int32_t end, int32_t other_end) noexcept nogil:
        """An edge between a path's two ends would close it, which only the last edge may do."""
        cdef uint32_t closing = self.moves_across[other_end - end] & self.squares[end].undecided
        return closing == 0 or self.edges_left == 1 or self.drop(end, lowest_bit(closing))

    cdef inline bint finish(self, int32_t square) noexcept nogil:
        """A square that has its edges can take no more, so its neighbours lose it."""
        cdef uint32_t moves = self.squares[square].undecided
        cdef int32_t last = self.unfinished_count - 1
        cdef int32_t swapped = self.unfinished[last], place = self.place[square]
        cdef int k
        self.unfinished[place], self.place[swapped] = swapped, place
        self.unfinished[last], self.place[square] = square, last
        self.unfinished_count = last
        self.squares[square].undecided = 0
        while moves:
            k = lowest_bit(moves)
            moves &= moves - 1
            if not self.lose(square + self.step[k], self.back[k]):
                return False
        return True

    cdef inline bint take(self, int32_t square, int k) noexcept nogil:
        cdef int32_t neighbour = square + self.step[k]
        cdef EdgeSquare* here = self.change(square)
        cdef EdgeSquare* there = self.change(neighbour)
        cdef int32_t end = here.mate, other_end = there.mate
        self.change(end).mate = other_end
        self.change(other_end).mate = end
        here.undecided ^= 1 << k
        here.taken |= 1 << k
        here.needed -= 1
        there.undecided ^= self.back[k]
        there.taken |= self.back[k]
        there.needed -= 1
        self.edges_left -= 1
        return (
            (here.needed or self.finish(square))
            and (there.needed or self.finish(neighbour))
            and self.keep_open(end, other_end)
        )

    cdef inline int deduce(self) except -1 nogil:
        """A square with no edge to spare must take all that it has left."""
        cdef int32_t square
        while self.forced_count:
            self.forced_count -= 1
            square = self.forced[self.forced_count]
            while self.squares[square].undecided:
                if not self.take(square, lowest_bit(self.squares[square].undecided)):
                    return False
            self.watch.work(4)
        return True

    cdef inline int ways(self, int32_t square) noexcept nogil:
        """Ranks squares by how many ways they have to go on."""
        return 2 * self.squares[square].spare + self.squares[square].needed

    cdef inline int32_t tightest(self) except -1 nogil:
        cdef int32_t at, square, best = self.unfinished[0]
        cdef int ways, fewest = 2 * MAX_MOVES
        for at in range(self.unfinished_count):
            square = self.unfinished[at]
            ways = self.ways(square)
            best = square if ways < fewest else best
            fewest = min(ways, fewest)
        self.watch.work(self.unfinished_count)
        return best

    cdef int follow_guide(self, EdgeBranch* branch) except -1 nogil:
        """Branch on the guide's next undecided edge, if it has one."""
        cdef int32_t square, before
        cdef uint32_t move_bit
        while self.guided:
            square, before = self.path[self.guided], self.path[self.guided - 1]
            self.guided -= 1
            if not (0 <= square < self.grid.area and 0 <= before < self.grid.area):
                raise ValueError("the guide leaves the board")
            move_bit = self.moves_across[before - square] & self.squares[square].undecided
            if move_bit:
                branch.square, branch.move = square, lowest_bit(move_bit)
                return True
        return False

    cdef int32_t most_blamed(self) except -1 nogil:
        """For a stuck search. If one spot cannot be solved, every choice made elsewhere doubles
        the time to find that out; so go where the contradictions have been."""
        cdef int32_t at, square, best = self.unfinished[0]
        cdef uint64_t score, highest = 0
        for at in range(self.unfinished_count):
            square = self.unfinished[at]
            score = (<uint64_t> self.blame[square] + 1) * 64 // self.ways(square)
            if score > highest:
                best, highest = square, score
        self.watch.work(self.unfinished_count)
        return best

    cdef inline EdgeBranch* choose(self) except NULL nogil:
        cdef EdgeBranch* branch = &self.branches[self.depth]
        self.watch.count_node()
        if not (self.guided and self.follow_guide(branch)):
            self.patience -= 1
            branch.square = self.tightest() if self.patience > 0 else self.most_blamed()
            branch.move = lowest_bit(self.squares[branch.square].undecided)
        branch.edges_left, branch.unfinished_count = self.edges_left, self.unfinished_count
        branch.trail_end = self.trail_end
        self.depth += 1
        return branch

    cdef inline EdgeBranch* undo(self) noexcept nogil:
        cdef EdgeBranch* branch = &self.branches[self.depth - 1]
        cdef EdgeChange* change = self.trail_end
        cdef EdgeSquare* squares = self.squares
        while change != branch.trail_end:
            change -= 1
            squares[change.square] = change.before
        self.edges_left, self.unfinished_count = branch.edges_left, branch.unfinished_count
        self.trail_end, self.forced_count = change, 0
        self.depth -= 1
        self.watch.backtracks += 1
        return branch

    cdef int advance(self, int64_t last_node) except -1 nogil:
        """Go on to the next tour. False if there is none, or none by the node `last_node`."""
        cdef EdgeBranch* branch
        while self.alive or self.depth:
            if not self.alive:
                branch = self.undo()
                self.alive = self.drop(branch.square, branch.move)
            elif self.edges_left == 0:
                self.alive, self.guided, self.patience = False, 0, PATIENCE
                return True
            elif self.watch.nodes < last_node:
                branch = self.choose()
                self.alive = self.take(branch.square, branch.move)
            else:
                break
            self.alive = self.alive and self.deduce()
        return False

    cdef int trace_path(self) except -1 nogil:
        cdef int32_t at, square = self.head
        cdef uint32_t way_back = 0
        cdef int k
        for at in range(self.grid.size - 1):
            self.path[at] = square
            k = lowest_bit(self.squares[square].taken ^ way_back)
            square, way_back = square + self.step[k], self.back[k]
            self.watch.work(1)
        self.path[self.grid.size - 1] = square
        return 0

    @property
    def exhausted(self):
        return not (self.alive or self.depth)

    def next_tour(self):
        """The next tour as packed int32, from the head, or None."""
        cdef bint found
        with nogil:
            found = self.advance(INT64_MAX)
            if found:
                self.trace_path()
        self.watch.report()
        return pack_squares(self.path, self.grid.size) if found else None

    def count(self, int64_t limit, int64_t last_node):
        """The number of tours still to come, up to `limit` and up to the node `last_node`."""
        cdef int64_t tours = 0
        self.watch.catch_up()
        with nogil:
            while tours < limit and self.advance(last_node):
                tours += 1
        self.watch.report()
        return tours

    def probe(self, uint64_t seed, int deepest):
        """Walk down a search just begun, tossing a coin at each branch. Returns the depth."""
        cdef int depth = 0
        cdef int32_t square
        cdef int k
        with nogil:
            while self.alive and self.edges_left and depth < deepest:
                square = self.tightest()
                k = lowest_bit(self.squares[square].undecided)
                if random_bits(seed, depth) & 1:
                    self.alive = self.take(square, k) and self.deduce()
                else:
                    self.alive = self.drop(square, k) and self.deduce()
                depth += 1
        return depth
