# Listing tours by choosing edges; tours/edges.py explains the method.
#
# It lists the ways to give every square two edges that form one cycle. A path between two given
# ends is such a cycle with one imaginary edge. Exponential time at worst, and memory in proportion
# to the board however many tours there are.
#
# If some moves are one-way, each square counts as two: its exit, which keeps the square's index,
# and its entry, at index + area. The two begin as the ends of one path, and need one edge each.
# Move k joins an exit to an entry, and has the number k at both.
#
# To list symmetric tours, each edge is taken or dropped together with its images. Sound and exact:
# a symmetric tour agrees with one side of every such branch. And a tour that is found is the only
# one that agrees with the branches above it. Its image agrees with them too, so the two are equal.
#
# From images.pyx: Images. From common/: Arena, IntList, Watch, Grid and pack_squares.

cdef struct EdgeSquare:
    int32_t mate        # the other end of its path: itself while it has no edge, stale once two
    uint32_t undecided  # moves neither taken nor dropped
    uint32_t taken
    uint16_t needed     # edges still to take
    uint16_t spare      # undecided moves beyond those


cdef struct EdgeChange:
    int32_t square
    EdgeSquare before


cdef struct EdgeBranch:
    int32_t first, second      # their move is taken now, and is to be dropped on the way back
    int32_t edges_left, unfinished_count
    EdgeChange* trail_end


cdef enum:
    EDGE_MOVES = 32            # the most that a piece has
    PATIENCE = 200             # branches without a tour, after which a search counts as stuck


@cython.final
cdef class EdgeSearch:
    """EdgeSearch(grid, required, meter, made, images, reverses, seed). `begin` starts a search.

    A tour makes the `required` moves in either direction, and the `made` ones as they are written.
    With `images` it is symmetric, and the symmetry `reverses` its direction or does not, which
    matters only with one-way moves. With a `seed`, the edges are tried in a random order.
    """

    cdef Grid grid
    cdef Watch watch
    cdef Arena arena
    cdef IntList required, made        # two squares for each move
    cdef int32_t entry                 # what a square's entry adds to its index; 0 if it has none
    cdef int32_t area                  # of the squares, entries included
    cdef int32_t step[2][EDGE_MOVES]   # from a square or an exit, and from an entry
    cdef uint32_t back[EDGE_MOVES]
    cdef uint32_t* moves               # each square's moves whose images are all moves too
    cdef uint32_t* moves_across        # the moves from any square s to s + gap, by gap
    cdef Images images
    cdef bint reverses, seeded
    cdef uint64_t seed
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

    def __cinit__(
        self, Grid grid not None, required, meter, made=(), Images images=None,
        bint reverses=False, seed=None,
    ):
        cdef Arena arena = new_arena()
        cdef size_t size = (1 + grid.one_way) * <size_t> grid.size + 1
        # Taking an edge makes four changes. Dropping one makes two, one for each end's move.
        cdef size_t changes = 2 + (1 + grid.one_way) * grid.move_count
        self.grid, self.watch, self.arena = grid, watch_for(meter), arena
        self.entry = grid.area if grid.one_way else 0
        self.area = grid.area + self.entry
        self.required, self.made = new_list(), new_list()
        self.list_squares(required, self.required if grid.one_way else self.made)
        self.list_squares(made, self.made)
        self.squares = <EdgeSquare*> arena.take(self.area, sizeof(EdgeSquare))
        self.place = <int32_t*> arena.take(self.area, sizeof(int32_t))
        self.blame = <uint32_t*> arena.take(self.area, sizeof(uint32_t))
        self.moves = <uint32_t*> arena.take(self.area, sizeof(uint32_t))
        self.unfinished = <int32_t*> arena.take(size, 3 * sizeof(int32_t))
        self.forced = self.unfinished + size
        self.path = self.forced + size
        self.trail = <EdgeChange*> arena.take(grid.size + 1, changes * sizeof(EdgeChange))
        self.branches = <EdgeBranch*> arena.take(grid.size + 1, sizeof(EdgeBranch))
        self.moves_across = <uint32_t*> arena.take(self.area, 2 * sizeof(uint32_t)) + self.area
        self.images = images or Images(grid, (), meter)
        if self.images.grid is not grid:
            raise ValueError("the images are those of another grid")
        self.reverses, self.seeded, self.seed = reverses, seed is not None, seed or 0
        self.number_moves()
        with nogil:
            self.find_moves()

    cdef int list_squares(self, moves, IntList squares) except -1:
        for first, second in moves:
            squares.append(self.grid.checked(first))
            squares.append(self.grid.checked(second))
        return 0

    cdef void number_moves(self) noexcept:
        cdef int k
        for k in range(self.grid.move_count):
            self.step[0][k] = self.grid.step[k] + self.entry
            self.step[1][k] = -self.step[0][k]
            self.back[k] = 1u << (k if self.entry else self.grid.reverse[k])
            self.moves_across[self.step[0][k]] |= 1u << k
            if self.entry:
                self.moves_across[self.step[1][k]] |= 1u << k

    cdef int find_moves(self) except -1 nogil:
        cdef int32_t square
        cdef uint64_t moves
        cdef int k
        for square in range(self.grid.area):
            moves = self.grid.read(self.grid.moves, square)
            if not (self.entry or self.images.count):  # nothing to leave out, or to add
                self.moves[square], moves = <uint32_t> moves, 0
            while moves:
                k = lowest_bit(moves)
                moves &= moves - 1
                if self.images.are_moves(square, square + self.grid.step[k], self.reverses):
                    self.moves[square] |= 1u << k
                    self.moves[self.across(square, k)] |= self.back[k]
            self.watch.work(16)
        return 0

    cdef inline int32_t across(self, int32_t square, int k) noexcept nogil:
        return square + self.steps_from(square)[k]

    cdef inline const int32_t* steps_from(self, int32_t square) noexcept nogil:
        return &self.step[self.entry != 0 and square >= self.entry][0]

    def begin(self, int64_t head, int64_t tail, const int32_t[::1] guide=None):
        """Search for the paths from `head` to `tail`; if they are equal, for the cycles.

        `guide` is one of them. It is found first, without a wrong turn.
        """
        cdef Py_ssize_t step
        self.head = self.grid.checked(head)
        self.grid.checked(tail)
        self.alive, self.depth, self.guided = False, 0, 0
        self.patience = PATIENCE
        self.watch.catch_up()
        if guide is not None:
            if guide.shape[0] != self.grid.size:
                raise ValueError("the guide must list every free square")
            for step in range(self.grid.size):
                self.path[step] = self.grid.checked(guide[step])
            self.guided = self.grid.size - 1
        with nogil:
            self.alive = self.set_up(self.head, tail) and self.take_made() and self.deduce()

    cdef int set_up(self, int32_t head, int32_t tail) except -1 nogil:
        cdef int32_t square, mate, needed, spare
        cdef bint is_open = head != tail
        self.trail_end, self.forced_count, self.unfinished_count = self.trail, 0, 0
        self.edges_left = self.grid.size - is_open
        for square in range(self.area):
            self.watch.work(1)
            mate = square + self.entry if square < self.grid.area else square - self.entry
            if self.grid.is_free(min(square, mate)):
                needed = 2 - (mate != square)
                needed -= is_open and (square == tail or square == head + self.entry)
                spare = count_bits(self.moves[square]) - needed
                if spare < 0:
                    return False
                self.squares[square] = EdgeSquare(mate, self.moves[square], 0, needed, spare)
                self.place[square] = self.unfinished_count
                self.unfinished[self.unfinished_count] = self.forced[self.forced_count] = square
                self.unfinished_count += 1
                self.forced_count += spare == 0
        return not is_open or self.join(tail, head + self.entry)  # the imaginary edge

    cdef int take_made(self) except -1 nogil:
        cdef int32_t at
        for at in range(0, self.made.size, 2):
            if not self.decide(self.made.items[at], self.made.items[at + 1], True):
                return False
            self.watch.work(4)
        return True

    cdef inline EdgeSquare* change(self, int32_t square) noexcept nogil:
        self.trail_end.square, self.trail_end.before = square, self.squares[square]
        self.trail_end += 1
        return &self.squares[square]

    cdef inline bint lose(self, int32_t square, uint32_t move_bit) noexcept nogil:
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
        return self.lose(square, 1u << k) and self.lose(self.across(square, k), self.back[k])

    cdef inline bint keep_open(self, int32_t end, int32_t other_end) noexcept nogil:
        """An edge between a path's two ends would close it, which only the last edge may do."""
        cdef uint32_t closing = self.moves_across[other_end - end] & self.squares[end].undecided
        return closing == 0 or self.edges_left == 1 or self.drop(end, lowest_bit(closing))

    cdef inline bint finish(self, int32_t square) noexcept nogil:
        """A square that has its edges can take no more, so its neighbours lose it."""
        cdef uint32_t moves = self.squares[square].undecided
        cdef const int32_t* step = self.steps_from(square)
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
            if not self.lose(square + step[k], self.back[k]):
                return False
        return True

    cdef inline bint take(self, int32_t square, int k) noexcept nogil:
        cdef int32_t neighbour = self.across(square, k)
        cdef EdgeSquare* here = self.change(square)
        cdef EdgeSquare* there = self.change(neighbour)
        here.undecided ^= 1u << k
        here.taken |= 1u << k
        here.needed -= 1
        there.undecided ^= self.back[k]
        there.taken |= self.back[k]
        there.needed -= 1
        self.edges_left -= 1
        return self.join(square, neighbour)

    cdef inline bint join(self, int32_t square, int32_t other) noexcept nogil:
        """Make one path of the two that end on these squares, now that an edge joins them."""
        cdef int32_t end = self.squares[square].mate, other_end = self.squares[other].mate
        self.change(end).mate = other_end
        self.change(other_end).mate = end
        return (
            (self.squares[square].needed or self.finish(square))
            and (self.squares[other].needed or self.finish(other))
            and self.keep_open(end, other_end)
        )

    cdef inline bint decide(self, int32_t first, int32_t second, bint wanted) noexcept nogil:
        """Take or drop the move from the first square to the second, and all its images."""
        cdef const int32_t* firsts = self.images.of(second if self.reverses else first)
        cdef const int32_t* seconds = self.images.of(first if self.reverses else second)
        cdef uint32_t move_bit
        cdef Py_ssize_t at = 0
        while True:
            if not (move_bit := self.if_undecided(first, second)):
                if self.is_taken(first, second) != wanted:
                    return False
            elif wanted:
                if not self.take(first, lowest_bit(move_bit)):
                    return False
            elif not self.drop(first, lowest_bit(move_bit)):
                return False
            if at == self.images.count:
                return True
            first, second, at = firsts[at], seconds[at], at + 1

    cdef inline uint32_t if_undecided(self, int32_t first, int32_t second) noexcept nogil:
        """The bit of the move from the first square to the second; 0 if it is decided."""
        return self.moves_across[second + self.entry - first] & self.squares[first].undecided

    cdef inline bint is_taken(self, int32_t first, int32_t second) noexcept nogil:
        return self.moves_across[second + self.entry - first] & self.squares[first].taken != 0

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
        cdef int ways, fewest = INT32_MAX
        for at in range(self.unfinished_count):
            square = self.unfinished[at]
            ways = self.ways(square)
            best = square if ways < fewest else best
            fewest = min(ways, fewest)
        self.watch.work(self.unfinished_count)
        return best

    cdef bint propose(self, EdgeBranch* branch, int32_t first, int32_t second) noexcept nogil:
        """Branch on the move from the first square to the second, if it is undecided."""
        branch.first, branch.second = first, second
        return self.if_undecided(first, second) != 0

    cdef inline void propose_at(self, EdgeBranch* branch, int32_t square) noexcept nogil:
        """Branch on one of the undecided edges of a square, an exit or an entry."""
        cdef uint32_t moves = self.squares[square].undecided
        cdef int _
        if self.seeded:
            for _ in range(<int> (random_bits(self.seed, self.watch.nodes) % count_bits(moves))):
                moves &= moves - 1
        cdef int32_t other = self.across(square, lowest_bit(moves))
        if square >= self.grid.area:
            square, other = other, square
        branch.first, branch.second = square, other - self.entry

    cdef bint follow_guide(self, EdgeBranch* branch) noexcept nogil:
        """Branch on the guide's next undecided edge, if it has one."""
        while self.guided:
            self.guided -= 1
            if self.propose(branch, self.path[self.guided], self.path[self.guided + 1]):
                return True
        return False

    cdef int32_t* unmet_requirement(self) noexcept nogil:
        """The two squares of a required move that has not been taken in either direction."""
        cdef int32_t* ends = self.required.items
        cdef int32_t _
        for _ in range(self.required.size // 2):
            if not (self.is_taken(ends[0], ends[1]) or self.is_taken(ends[1], ends[0])):
                return ends
            ends += 2
        return NULL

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

    cdef inline int take_next(self) except -1 nogil:
        """Open a branch: the guide's edges come first, and then the required ones."""
        cdef EdgeBranch* branch = &self.branches[self.depth]
        cdef const int32_t* ends
        self.watch.count_node()
        if self.guided and self.follow_guide(branch):
            pass
        elif self.required.size and (ends := self.unmet_requirement()) != NULL:
            self.watch.work(self.required.size)
            if not self.propose(branch, ends[0], ends[1]):
                if not self.propose(branch, ends[1], ends[0]):
                    return False
        else:
            self.patience -= 1
            self.propose_at(branch, self.tightest() if self.patience > 0 else self.most_blamed())
        branch.edges_left, branch.unfinished_count = self.edges_left, self.unfinished_count
        branch.trail_end = self.trail_end
        self.depth += 1
        return self.decide(branch.first, branch.second, True)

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
                self.alive = self.decide(branch.first, branch.second, False)
            elif self.edges_left == 0:
                self.alive, self.guided, self.patience = False, 0, PATIENCE
                if self.unmet_requirement() == NULL:
                    return True
            elif self.watch.nodes < last_node:
                self.alive = self.take_next()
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
            square, way_back = square + self.grid.step[k], 0 if self.entry else self.back[k]
            self.watch.work(1)
        self.path[self.grid.size - 1] = square
        return 0

    @property
    def exhausted(self):
        return not (self.alive or self.depth)

    def next_tour(self, int64_t last_node=INT64_MAX):
        """The next tour as packed int32, from the head; None if there is none by `last_node`."""
        cdef bint found
        self.watch.catch_up()
        with nogil:
            found = self.advance(last_node)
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
        cdef EdgeBranch branch
        with nogil:
            while self.alive and self.edges_left and depth < deepest:
                self.propose_at(&branch, self.tightest())
                self.alive = self.decide(branch.first, branch.second, random_bits(seed, depth) & 1)
                self.alive = self.alive and self.deduce()
                depth += 1
        return depth
