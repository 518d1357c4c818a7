# A long route, and a limit on all routes, from a largest matching.
#
# Where no cover exists, a largest matching leaves some squares short of edges. A square with one
# edge is a half. Along alternating paths, two halves of one colour become a whole square and an
# empty one, which is left out. A half that can reach no other becomes an end, or is left out too.
# What remains is a cover, and its loops are joined as in "cover", but with no going back: where a
# loop has no way out that keeps every square, it gets one that costs a few.
#
# In a split graph, a half is an exit or an entry with no edge, and it is left out with its twin.
#
# About linear time. It proves nothing but `shortfall`; how long its route is, is partly luck.
#
# From cover/: CoverGraph, Matcher, Joiner and push_to_largest. From common/: IntList.

cdef enum:
    NEAR_HALF = 64       # squares that the first search for another half may expand
    WAYS_TRIED = 24      # out of one loop, before it is given a way that costs squares
    EFFORT_PER_WAY = 20000
    CAREFUL = 500        # effort for each square, after which halves no longer wait for each other,
    HASTY = 1500         # and after which all searches are short
    IDLE_ROUNDS = 4      # of joining, that leave no fewer loops


@cython.final
cdef class Trimmer:
    """Trimmer(grid, start, end, closed, scale, chequered, seed, meter); `seed` may be None."""

    cdef CoverGraph graph
    cdef Matcher matcher
    cdef Joiner joiner
    cdef IntList halves, postponed, group, ways
    cdef int32_t* best
    cdef int32_t best_length
    cdef int free_ends
    cdef bint is_joining  # if so, an empty square can no longer be taken in again
    cdef uint64_t seed, draws

    def __cinit__(
        self, Grid grid not None, int32_t start, int32_t end, bint closed, int32_t scale,
        bint chequered, seed, meter,
    ):
        self.graph = CoverGraph(grid, start, end, closed, scale, chequered, watch_for(meter))
        self.matcher, self.joiner = Matcher(self.graph), Joiner(self.graph)
        self.halves, self.postponed = new_list(), new_list()
        self.group, self.ways = new_list(), new_list()
        self.best = <int32_t*> self.graph.arena.take(self.graph.size, sizeof(int32_t))
        self.free_ends, self.seed = self.graph.free_ends, seed or 0
        if self.graph.split and self.free_ends == 2:
            self.free_ends = 0  # Its halves could not pair up to let an end go where it is needed.
        cdef bint seeded = seed is not None
        with nogil:
            self.matcher.begin(seeded, self.seed)
            self.matcher.pair_off_squares(PAIRING_EFFORT)
            self.enlarge()
        self.graph.watch.report()

    cdef int enlarge(self) except -1 nogil:
        self.halves.size = 0
        return push_to_largest(self.graph, INT64_MAX, self.halves)

    @property
    def effort(self):
        return self.graph.effort

    def totals(self):
        """The squares of each colour."""
        cdef int32_t square, of_1 = 0
        for square in self.graph.listed[:self.graph.size]:
            of_1 += self.graph.vertices[square].colour
        return self.graph.size - of_1, of_1

    def matched(self):
        """The edges in the largest matching."""
        cdef int32_t vertex
        cdef int64_t ends = 0
        for vertex in self.graph.listed[:self.graph.size]:
            ends += count_bits(self.graph.moves(vertex, COVERED))
        return ends // 2

    def shortfall(self, int colour):
        """(the fewest squares of that colour that a cycle leaves out, how many an end could save).

        Split all that alternating paths reach from lacking squares of the colour into connected
        sets. The matching is largest, so each neighbour reached is full, and gives all its edges to
        the set; to any other neighbour the set uses every move. So the set lacks at least as many
        edges in any route as it does now. A square left out accounts for two, and a free end for
        one. This holds only before `find_route`, which changes the matching.
        """
        cdef int32_t square, lack, left_out = 0, odd = 0
        cdef const Vertex* vertices = self.graph.vertices
        cdef Arena scratch = new_arena()
        cdef uint8_t* is_short = <uint8_t*> scratch.take(self.graph.area, 1)
        with nogil:
            self.matcher.begin_search(NO_SQUARE)
            for square in self.graph.listed[:self.graph.size]:
                if vertices[square].colour == colour and vertices[square].lack:
                    self.matcher.mark(square, NO_SQUARE)
            self.matcher.spread(colour)
            for square in self.graph.listed[:self.graph.size]:
                is_short[square] = self.matcher.has_reached(square)
            for square in self.graph.listed[:self.graph.size]:
                if is_short[square]:
                    lack = self.take_connected(square, is_short)
                    left_out, odd = left_out + (lack + 1) // 2, odd + lack % 2
        return left_out, odd

    cdef int32_t take_connected(self, int32_t square, uint8_t* is_short) except -1 nogil:
        """Unmark one connected set. Returns the edges that it lacks."""
        cdef int32_t neighbour, lack = 0
        cdef uint32_t moves
        is_short[square] = False
        self.group.append(square)
        while self.group.size:
            square = self.group.pop()
            lack += self.graph.vertices[square].lack
            moves = self.graph.moves(square, ALIVE)
            while moves:
                neighbour = self.graph.along(square, lowest_bit(moves))
                moves &= moves - 1
                if is_short[neighbour]:
                    is_short[neighbour] = False
                    self.group.append(neighbour)
            self.graph.spend(2)
        return lack

    def find_route(self, bytes cells not None):
        """A route on the squares where `cells` is 1, as packed int32; empty if it has no luck."""
        cdef const uint8_t* is_wanted = cells
        cdef int32_t square
        if len(cells) != self.graph.grid.area:
            raise ValueError("there must be one cell per square")
        self.graph.watch.catch_up()
        with nogil:
            for square in self.graph.listed[:self.graph.size]:
                if not is_wanted[square >> self.graph.split] and not square & self.graph.split:
                    self.leave_out(square)
            if self.make_whole() and self.use_both_ends():
                self.join_loops()
        self.graph.watch.report()
        return self.graph.packed(self.best, self.best_length)

    cdef inline bint is_required(self, int32_t square) noexcept nogil:
        return self.graph.is_given(square)

    cdef inline bint is_half(self, int32_t square) noexcept nogil:
        """Whether it cannot stay as it is."""
        cdef int32_t lack = self.graph.vertices[square].lack
        return lack == 1 or (lack == 2 and square == self.graph.kept)

    cdef int leave_out(self, int32_t square) except -1 nogil:
        if self.graph.split:
            self.remove(self.graph.twin(square))
        return self.remove(square)

    cdef int remove(self, int32_t square) except -1 nogil:
        cdef int32_t slot
        while (slot := self.graph.next_edge(square, ALIVE, 0)) != NO_SLOT:
            if self.graph.is_covered(square, slot):
                self.halves.append(self.graph.across(square, slot))
            self.graph.change(square, slot, self.graph.state_of(square, slot), DROPPED)
        self.graph.vertices[square].demand = self.graph.vertices[square].lack = 0
        self.graph.length -= 1
        return self.graph.spend(8)

    cdef int make_end(self, int32_t square) except -1 nogil:
        cdef Vertex* end = &self.graph.vertices[square]
        end.demand, end.lack = end.demand - 1, end.lack - 1
        self.free_ends -= 1
        if self.graph.start == NO_SQUARE:
            self.graph.start = square
        else:
            self.graph.end = square
        return 0

    cdef inline bint can_be_end(self, int32_t half) noexcept nogil:
        """In a split graph, only an entry can be the start, and only an exit the end."""
        return self.free_ends and (
            not self.graph.split or half & 1 == (self.graph.start == NO_SQUARE)
        )

    cdef int make_whole(self) except -1 nogil:
        """Leave no half. Each loss may free an edge that another square can use, so match again."""
        cdef int32_t square
        cdef int outcome = STUCK
        cdef int rounds = 0
        while outcome == STUCK:
            self.enlarge()
            self.halves.size = 0
            for square in self.graph.listed[:self.graph.size]:
                if self.is_half(square):
                    self.halves.append(square)
            self.graph.spend(self.graph.size // 8)
            rounds += 1
            outcome = self.pair_halves(rounds < 8)
        return outcome == MENDED

    cdef int pair_halves(self, bint stop_at_loss) except -1 nogil:
        """MENDED if no half is left, UNFINISHED if that is hopeless, STUCK if it stops early.

        Searches are short at first. A half with room to move waits for one that has none. Such
        care can take quadratic time, so it is rationed.
        """
        cdef int64_t bound = NEAR_HALF
        cdef int32_t square, at, least_room, tightest = NO_SQUARE
        cdef int outcome
        cdef bint lost = False
        while self.halves.size:
            self.postponed.size = self.group.size = 0
            least_room = INT32_MAX
            while self.halves.size:
                square = self.halves.pop()
                if self.is_joining and self.graph.vertices[square].lack:
                    if not self.is_half(square):
                        self.leave_out(square)
                bound = 8 * NEAR_HALF if self.has_spent(HASTY) else bound
                outcome = self.pass_on(square, bound) if self.is_half(square) else MENDED
                if outcome != MENDED and self.has_spent(CAREFUL if outcome == STUCK else HASTY):
                    if not self.give_up_on(square):
                        return UNFINISHED
                elif outcome == STUCK:
                    self.group.append(square)
                    if self.matcher.reached.size < least_room:
                        tightest, least_room = square, self.matcher.reached.size
                elif outcome == UNFINISHED:
                    self.postponed.append(square)
            for at in range(self.postponed.size):
                self.halves.append(self.postponed.items[at])
            for at in range(self.group.size):
                square = self.group.items[at]
                if bound > NEAR_HALF and (self.postponed.size or square != tightest):
                    self.halves.append(square)  # another may yet come to it
                elif self.is_half(square):
                    if not self.give_up_on(square):
                        return UNFINISHED
                    lost = True
            if lost and stop_at_loss:
                return STUCK
            bound = bound * 8 if self.postponed.size else NEAR_HALF
        return MENDED

    cdef inline bint has_spent(self, int64_t effort_each) noexcept nogil:
        return self.graph.effort > effort_each * (self.graph.size + 5000)

    cdef int pass_on(self, int32_t half, int64_t bound) except -1 nogil:
        """Give a half an edge: from a lacking square of the other colour, or from another half."""
        cdef int colour = self.graph.vertices[half].colour
        cdef int32_t square, at = 0
        self.matcher.begin_search(NO_SQUARE)
        self.matcher.mark(half, NO_SQUARE)
        while at < min(self.matcher.reached.size, bound):
            square = self.matcher.reached.items[at]
            if at and self.graph.vertices[square].lack:
                if self.graph.vertices[square].colour != colour or not self.is_required(square):
                    return self.take_edge(half, square)
            self.matcher.mark_onward(square, colour)
            at += 1
        return STUCK if at == self.matcher.reached.size else UNFINISHED

    cdef int take_edge(self, int32_t half, int32_t giver) except -1 nogil:
        self.matcher.swap_along(giver)
        self.matcher.rerouted.size = 0
        self.halves.append(giver)
        self.halves.append(half)
        return MENDED

    cdef int give_up_on(self, int32_t half) except -1 nogil:
        """For a half that can reach no other. False if it is required, and nothing can be taken."""
        cdef int colour = self.graph.vertices[half].colour
        cdef int32_t at, square
        if not self.is_required(half):
            return (self.make_end(half) if self.can_be_end(half) else self.leave_out(half)) + 1
        self.matcher.begin_search(NO_SQUARE)
        self.matcher.mark(half, NO_SQUARE)
        self.matcher.spread(colour)
        for at in range(self.matcher.reached.size - 1, 0, -1):
            square = self.matcher.reached.items[at]
            if self.graph.vertices[square].colour == colour and not self.is_required(square):
                self.take_edge(half, square)
                return True
        return False

    cdef int use_both_ends(self) except -1 nogil:
        """Ends that nothing has needed can take in a square. Then all the empty ones are out."""
        cdef int32_t square
        for square in self.graph.listed[:self.graph.size]:
            if self.graph.vertices[square].lack:
                if self.free_ends == 2 and self.graph.moves(square, SPARE):
                    self.make_end(square)
                    return self.make_whole() and self.use_both_ends()
        for square in self.graph.listed[:self.graph.size]:
            if self.graph.vertices[square].lack:
                self.leave_out(square)
        self.graph.closed, self.free_ends = self.graph.start == NO_SQUARE, 0
        self.is_joining = True
        return True

    cdef int join_loops(self) except -1 nogil:
        """A costly link can undo another, so keep the best route, and stop if none can beat it."""
        cdef int32_t group, fewest = INT32_MAX
        cdef int idle = 0
        while idle < IDLE_ROUNDS and self.graph.length > self.best_length:
            self.joiner.join_all()
            idle = 0 if self.joiner.groups < fewest and not self.has_spent(HASTY) else idle + 1
            fewest = min(fewest, self.joiner.groups)
            self.keep_if_best()
            for group in range(self.joiner.parent.size):
                if self.joiner.root(group) == group and group != self.joiner.largest:
                    self.list_ways_out(group)
                    if self.ways.size and not self.link():
                        return 0
        return 0

    cdef int keep_if_best(self) except -1 nogil:
        cdef int32_t first = self.graph.start
        if self.graph.kept != NO_SQUARE:
            first = self.graph.kept << self.graph.split
        elif self.graph.closed:
            first = self.joiner.members[self.joiner.offset.items[self.joiner.largest]]
        first |= self.graph.split  # From an entry, a route is followed forwards.
        cdef int32_t hubs = 0 if self.graph.closed else 2
        if self.joiner.weight.items[self.joiner.group_of(first)] - hubs > self.best_length:
            self.best_length = self.graph.follow(first, self.best, INT32_MAX)
        return 0

    cdef int list_ways_out(self, int32_t group) except -1 nogil:
        """Each as a square and a slot."""
        cdef int32_t at, square, neighbour
        cdef uint32_t moves
        self.joiner.list_group(group, self.group)
        self.ways.size = 0
        for at in range(self.group.size):
            square = self.group.items[at]
            moves = self.graph.moves(square, ALIVE) if square < self.graph.area else 0
            while moves:
                neighbour = self.graph.along(square, lowest_bit(moves))
                if self.joiner.group_of(neighbour) != group:
                    if self.graph.moves(square, USED) and self.graph.moves(neighbour, USED):
                        self.ways.append(square)
                        self.ways.append(lowest_bit(moves))
                moves &= moves - 1
        return 0

    cdef int link(self) except -1 nogil:
        """Fix one of the ways out in the cover: for nothing if that can be done."""
        cdef int32_t at, count = self.ways.size // 2
        cdef const int32_t* way
        cdef bint mended
        for at in range(count):
            way = self.ways.items + 2 * at
            if self.graph.state_of(way[0], way[1]) != SPARE:
                return True  # an earlier mending has come this way
        for at in range(min(count, <int32_t> WAYS_TRIED) + 1):
            self.draws += 1
            way = self.ways.items + 2 * (random_bits(self.seed, self.draws) % count)
            if at < count <= WAYS_TRIED:
                way = self.ways.items + 2 * at
            if not self.fix(way[0], way[1]):
                continue
            if at == min(count, <int32_t> WAYS_TRIED):
                return self.pay()
            self.matcher.limit_effort(EFFORT_PER_WAY)
            mended = self.matcher.mend()
            self.matcher.last_effort = INT64_MAX
            if mended:
                break
            self.graph.change(way[0], way[1], FIXED, USED)
            self.matcher.mend()
        self.matcher.rerouted.size = 0
        return True

    cdef int fix(self, int32_t square, int32_t slot) except -1 nogil:
        cdef int32_t other = self.graph.across(square, slot)
        if not (self.graph.moves(square, USED) and self.graph.moves(other, USED)):
            return False
        self.graph.change(square, slot, self.graph.state_of(square, slot), FIXED)
        self.matcher.disturbed.append(other)
        self.matcher.disturbed.append(square)
        return True

    cdef int pay(self) except -1 nogil:
        """Take an edge from each end of the fixed one, and do away with the halves that makes."""
        cdef int32_t square, slot
        while self.matcher.disturbed.size:
            square = self.matcher.disturbed.pop()
            if self.graph.vertices[square].lack < 0:
                slot = self.graph.next_edge(square, USED, 0)
                self.graph.change(square, slot, USED, SPARE)
                self.halves.append(self.graph.across(square, slot))
        return self.pair_halves(False) == MENDED
