# A long route for any piece, by simulated annealing.
#
# The route is kept as a cycle. An open route is closed through one more square, `outside`. Square s
# has two ports, 2s for the way in and 2s + 1 for the way out, and `mate` pairs the ports that the
# route joins. If every move can be undone, the two ports are alike, and a stretch can be reversed.
#
# A change begins by cutting one move. One loose port is the target. The other, the head, walks at
# random. At each step it takes in a square that was left out, or leaves out its own square, or
# takes over another square's port, whose old mate becomes the head. When the head can reach the
# target, the change is kept if it leaves one cycle, and loses no more squares than chance allows.
#
# It proves nothing, except that `begin` finds a route whenever there is one from its root.
#
# From strong.pyx: Strong. From cover/graph.pyx: EFFORT_PER_NODE.
# From common/: Arena, IntList, Watch, Grid, random_bits and pack_squares.

cdef enum:
    LOOSE = -1           # the mate of a port that is joined to nothing
    WALK_STEPS = 20      # of one change; each square gained allows two more
    RETRACT = 20         # the chance, in 256, that a step leaves out a square
    HEAT = 30            # the first chance, in 256, that a change may lose one more square
    LONGEST_CHECK = 600  # squares walked each way to see that a change leaves one cycle
    COOLING_STAGES = 16


@cython.final
cdef class Lengthener:
    """Lengthener(grid, strong, start, end, closed, least, seed, meter); `strong` may be None.

    A route must have at least `least` squares.
    """

    cdef readonly int64_t effort
    cdef Grid grid
    cdef Strong strong
    cdef Watch watch
    cdef Arena arena
    cdef const uint8_t* cells  # 1 for the squares that a route may use
    cdef IntList listed        # those squares
    cdef IntList log           # a port and its old mate for each write, to undo a change
    cdef int32_t* mate
    cdef int64_t* marks        # for each square, the value of `mark` when it was last marked
    cdef int32_t* best
    cdef int32_t best_length, length, least, start, end, outside
    cdef int32_t anchor        # a port from which to read the route
    cdef int64_t mark
    cdef bint closed
    cdef uint64_t seed, draws

    def __cinit__(
        self, Grid grid not None, Strong strong, int32_t start, int32_t end, bint closed,
        int32_t least, uint64_t seed, meter,
    ):
        self.grid, self.strong, self.watch = grid, strong, watch_for(meter)
        self.start = start if start == NO_SQUARE else grid.checked(start)
        self.end = end if end == NO_SQUARE else grid.checked(end)
        self.closed, self.least, self.seed, self.outside = closed, least, seed, grid.area
        self.arena, self.listed, self.log = new_arena(), new_list(), new_list()
        self.mate = <int32_t*> self.arena.take(grid.area + 1, 2 * sizeof(int32_t))
        self.marks = <int64_t*> self.arena.take(grid.area + 1, sizeof(int64_t))
        self.best = <int32_t*> self.arena.take(grid.size, sizeof(int32_t))

    cdef inline uint64_t draw(self) noexcept nogil:
        self.draws += 1
        return random_bits(self.seed, self.draws)

    cdef int keep_to(self, bytes cells) except -1:
        cdef int32_t square
        if len(cells) != self.grid.area:
            raise ValueError("there must be one cell per square")
        self.cells, self.listed.size = cells, 0
        self.watch.catch_up()
        with nogil:
            for square in range(self.grid.area):
                if self.cells[square]:
                    self.listed.append(square)
                self.watch.work(1)
        self.effort += self.grid.area // 8
        if not self.listed.size:
            raise ValueError("a route needs a square")
        return 0

    def begin(self, bytes cells not None):
        """A first route on the squares where `cells` is 1, as packed int32; empty if none is found.

        It begins on the start, or else on a random square among those with most room.
        """
        cdef int32_t at, root, square
        cdef uint64_t firsts
        self.keep_to(cells)
        self.best_length, root = 0, self.start
        cdef bint backwards = root == NO_SQUARE != self.end
        with nogil:
            if backwards:
                root = self.end
            elif root == NO_SQUARE:
                root = self.listed.items[self.draw() % self.listed.size]
                for square in self.listed.items[:self.listed.size]:
                    root = square if self.room(square) > self.room(root) else root
            # The first moves are tried apart, as one may hide another's way back to the root.
            firsts = self.moves_from(2 * root + (not backwards))
            self.search_from(root, firsts, backwards)
            while firsts and not self.best_length:
                self.search_from(root, firsts & -firsts, backwards)
                firsts &= firsts - 1
            for at in range(self.best_length // 2 if backwards else 0):
                square = self.best_length - 1 - at
                self.best[at], self.best[square] = self.best[square], self.best[at]
        return pack_squares(self.best, self.best_length)

    cdef inline int32_t room(self, int32_t square) noexcept nogil:
        return 0 if self.strong is None else self.strong.room[square]

    cdef inline uint64_t moves_from(self, int32_t port) noexcept nogil:
        return self.grid.read(self.grid.moves if port & 1 else self.grid.entries, port >> 1)

    cdef int search_from(self, int32_t root, uint64_t firsts, bint backwards) except -1 nogil:
        """Search depth-first, and keep the longest branch that is a route.

        Each square is visited once. Here `mate` holds the square from which it was reached.
        """
        cdef int32_t later, port, at, square = root, last = root, depth = 1
        self.mark += 1
        self.marks[root] = self.mark
        while depth:
            if depth > self.best_length and depth >= self.least:
                if backwards or self.can_stop(root, square):
                    last, self.best_length = square, depth
            later, port = NO_SQUARE, 2 * square + (not backwards)
            if square != self.end or backwards:
                later = self.next_square(port, firsts if depth == 1 else self.moves_from(port))
            if later == NO_SQUARE:
                square, depth = self.mate[square], depth - 1
            else:
                self.marks[later], self.mate[later] = self.mark, square
                square, depth = later, depth + 1
            self.effort += 2
            self.watch.work(16)
        for at in range(self.best_length - 1, -1, -1):
            self.best[at], last = last, self.mate[last]
        return 0

    cdef inline bint can_stop(self, int32_t root, int32_t square) noexcept nogil:
        if self.closed:
            return self.grid.move_to(square, root) != 0
        return self.end in (square, NO_SQUARE)

    cdef int32_t next_square(self, int32_t port, uint64_t moves) noexcept nogil:
        """The unvisited neighbour with most room ahead; among those, one at random."""
        cdef int32_t other, chosen = NO_SQUARE
        cdef int64_t rank, highest = -1
        while moves:
            other = (port >> 1) + self.grid.step[lowest_bit(moves)]
            moves &= moves - 1
            if self.cells[other] and self.marks[other] != self.mark:
                rank = self.room(other) if port & 1 else INT32_MAX - self.room(other)
                rank = 0 if other == self.end else 1 + (rank << 16 | self.draw() & 0xFFFF)
                if rank > highest:
                    chosen, highest = other, rank
        return chosen

    def improve(self, bytes cells not None, bytes route not None, int32_t enough, int64_t effort):
        """Anneal a route, and return the longest one met. Stop at `enough` squares or `effort`."""
        cdef int stage
        cdef int64_t first_effort
        self.keep_to(cells)
        self.load(route)
        with nogil:
            first_effort = self.effort
            for stage in range(1, COOLING_STAGES + 1):
                while self.effort < first_effort + effort * stage // COOLING_STAGES:
                    if self.length >= enough:
                        break
                    self.try_change(HEAT * (COOLING_STAGES + 1 - stage) // COOLING_STAGES)
                self.keep_if_best()
        self.watch.report()
        return pack_squares(self.best, self.best_length)

    cdef int load(self, bytes route) except -1:
        cdef int32_t at, length = len(route) // sizeof(int32_t)
        cdef int32_t* best = self.best
        if not self.least <= length <= self.grid.size:
            raise ValueError("that is no route")
        memcpy(best, <const char*> route, length * sizeof(int32_t))
        memset(self.mate, 0xFF, (self.grid.area + 1) * 2 * sizeof(int32_t))
        self.length = self.best_length = length
        self.anchor = 2 * (self.grid.checked(best[length - 1]) if self.closed else self.outside) + 1
        cdef int32_t port = self.anchor
        for at in range(length):
            self.mate[port], self.mate[2 * best[at]] = 2 * self.grid.checked(best[at]), port
            port = 2 * best[at] + 1
        if not self.closed:
            self.mate[port], self.mate[2 * self.outside] = 2 * self.outside, port
        return 0

    cdef int keep_if_best(self) except -1 nogil:
        cdef int32_t at, port = 2 * self.outside + 1
        if self.length > self.best_length:
            if self.closed:
                port = self.mate[2 * (self.anchor >> 1 if self.start == NO_SQUARE else self.start)]
            for at in range(self.length):
                port = self.mate[port] ^ 1
                self.best[at] = port >> 1
            self.best_length = self.length
            self.effort += self.length // 8
        return self.watch.work(self.length)

    cdef inline bint is_on_route(self, int32_t square) noexcept nogil:
        return self.mate[2 * square] != LOOSE or self.mate[2 * square + 1] != LOOSE

    cdef inline bint is_locked(self, int32_t port) noexcept nogil:
        """Whether the port is on the move that joins a given end to `outside`."""
        port = max(port, self.mate[port])
        return port >> 1 == self.outside and (self.start if port & 1 else self.end) != NO_SQUARE

    cdef inline int set_mate(self, int32_t port, int32_t mate) except -1 nogil:
        self.log.append(port)
        self.log.append(self.mate[port])
        self.mate[port] = mate
        return 0

    cdef inline int join(self, int32_t port, int32_t other) except -1 nogil:
        self.set_mate(port, other)
        return self.set_mate(other, port)

    cdef inline int32_t cut(self, int32_t port) except -1 nogil:
        """Cut the move at a port, and return the port at its other end."""
        cdef int32_t other = self.mate[port]
        self.set_mate(port, LOOSE)
        self.set_mate(other, LOOSE)
        return other

    cdef inline int32_t random_port(self, int32_t port, uint64_t bits) noexcept nogil:
        """A port of a random neighbour, that this port could be joined to; or LOOSE."""
        cdef uint64_t moves = self.moves_from(port)
        for _ in range((bits & 0xFFFF) * count_bits(moves) >> 16):
            moves &= moves - 1
        if not moves:
            return LOOSE
        port = 2 * ((port >> 1) + self.grid.step[lowest_bit(moves)]) + (
            ~port & 1 if self.grid.one_way else bits >> 16 & 1
        )
        return port if self.cells[port >> 1] else LOOSE

    cdef int try_change(self, uint64_t heat) except -1 nogil:
        cdef uint64_t bits = self.draw()
        cdef int32_t head, least = self.length
        cdef int64_t before = self.effort
        head = 2 * self.listed.items[(bits >> 32) * self.listed.size >> 32] + (bits & 1)
        if not self.closed and bits & 0x1E == 0:  # One change in 16 begins at an end.
            head = self.mate[2 * self.outside + (bits & 1)]
        self.effort += 1
        if self.is_on_route(head >> 1) and not self.is_locked(head):
            while self.draw() & 0xFF < heat:
                least -= 1
            if least < self.length and self.length - self.best_length > self.length >> 10:
                self.keep_if_best()
            self.log.size = 0
            if not self.walk(head, self.cut(head), max(least, self.least)):
                while self.log.size:
                    head = self.log.pop()
                    self.mate[self.log.pop()] = head
        if self.effort // EFFORT_PER_NODE != before // EFFORT_PER_NODE:
            self.watch.count_node()
        return self.watch.work(4 * (self.effort - before))

    cdef int walk(self, int32_t head, int32_t target, int32_t least) except -1 nogil:
        """Walk the head until a route of `least` squares is made. False if that fails."""
        cdef int32_t port, square, steps = 0, length = self.length
        cdef uint64_t bits
        while steps < WALK_STEPS + 2 * (length - self.length) and head >> 1 != self.outside:
            steps, bits, square = steps + 1, self.draw(), head >> 1
            self.effort += 1
            if bits >> 56 < RETRACT:
                if square == self.start or square == self.end or self.mate[head ^ 1] == LOOSE:
                    continue
                head, length = self.cut(head ^ 1), length - 1
            else:
                port = self.random_port(head, bits)
                if port == LOOSE or port >> 1 in (self.mate[head ^ 1] >> 1, target >> 1):
                    continue
                if not self.is_on_route(port >> 1):
                    self.join(head, port)
                    head, length = port ^ 1, length + 1
                elif self.is_locked(port):
                    continue
                else:
                    square = self.cut(port)
                    self.join(head, port)
                    head = square
            if length >= least and self.can_join(head, target):
                self.join(head, target)
                if self.is_one_cycle(target):
                    self.length, self.anchor = length, target
                    return True
                self.cut(head)
        return False

    cdef inline bint can_join(self, int32_t head, int32_t target) noexcept nogil:
        if head >> 1 == target >> 1:
            return False
        if max(head, target) >> 1 == self.outside:
            return True
        if head & 1:
            return self.grid.move_to(head >> 1, target >> 1) != 0
        return self.grid.move_to(target >> 1, head >> 1) != 0

    cdef bint is_one_cycle(self, int32_t port) noexcept nogil:
        """Every cycle has a square that the change touched, so walk until all of those are met."""
        cdef int32_t at, square, unmet = 0, walked = 0
        cdef int32_t[2] walkers = [port, self.mate[port]]
        self.mark += 1
        for at in range(0, self.log.size, 2):
            square = self.log.items[at] >> 1
            if self.marks[square] != self.mark and self.is_on_route(square):
                self.marks[square] = self.mark
                unmet += 1
        while walked < 2 * LONGEST_CHECK:
            port = walkers[walked & 1]
            if self.marks[port >> 1] == self.mark:
                self.marks[port >> 1], unmet = 0, unmet - 1
            if not unmet or port ^ 1 == walkers[~walked & 1]:
                break
            walkers[walked & 1] = self.mate[port ^ 1]
            walked += 1
        self.effort += 1 + walked // 8
        return not unmet
