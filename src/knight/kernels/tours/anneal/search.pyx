# Simulated annealing of a tour (Kirkpatrick, Gelatt and Vecchi, 1983).
#
# A change is a chain, as in Lin and Kernighan's method for the travelling salesman (1973). Drop one
# move of the tour. Its two squares, the tail and the head, now lack a move. Add a move from the
# head to a neighbour, and drop one of the neighbour's old moves. The square at the far end of that
# move is the new head. The chain is complete when a move joins the head to the tail. A chain that
# begins by dropping END is complete when it adds END, which moves an end of an open tour.
#
# Each attempt draws a random limit on the cost, a little above the present cost; the temperature
# says how far. A short depth-first search then looks for a chain within the limit. The first
# complete chain that leaves one tour, and not several loops, is accepted.
#
# cost.pyx keeps the moves and their cost, and order.pyx tests for one tour. All arithmetic is on
# integers, so a seed gives the same tour everywhere. A node is an attempt or a head.
#
# Takes CostedMoves, TourOrder, IntList and Watch.

cdef enum:
    CHAIN_HEADS = 10        # the most heads that one chain has
    HEADS_PER_ATTEMPT = 50  # the most that one attempt tries, over all its chains
    STEPS_PER_NODE = 4      # steps of a TourOrder that take as long as a node, and count as one


@cython.final
cdef class Annealer:
    """Annealer(moves, tour, closed, fixed, seed). `moves` must be new, and serves only this one.

    `fixed` holds the pairs of squares that must stay joined. An end that must stay is a pair of
    the same square twice. Different Annealers may run in different threads.
    """

    cdef CostedMoves moves
    cdef TourSquare* squares
    cdef TourOrder order
    cdef bint closed
    cdef uint64_t seed, draws
    cdef int64_t nodes
    cdef readonly int64_t best_cost
    cdef int32_t best_first
    cdef IntList changed     # the squares whose moves may differ from those of the best tour
    cdef uint8_t* is_changed

    # The present attempt.
    cdef int32_t chain[2 * CHAIN_HEADS]  # the tail, the first head, its neighbour, the next head...
    cdef int64_t limit, last_node
    cdef uint64_t addable

    def __cinit__(
        self, CostedMoves moves not None, const int32_t[::1] tour not None, bint closed, fixed,
        uint64_t seed,
    ):
        cdef int32_t at, square, size = moves.grid.size
        if tour.shape[0] != size or size < 3:
            raise ValueError("annealing takes a tour of three squares or more")
        self.moves, self.squares, self.order = moves, moves.squares, TourOrder(moves)
        self.closed, self.seed, self.changed = closed, seed, new_list()
        self.is_changed = <uint8_t*> moves.arena.take(moves.grid.area, 1)
        for at in range(size - 1):
            moves.toggle_one(tour[at], self.move_between(tour[at], tour[at + 1]))
        if closed:
            moves.toggle_one(tour[size - 1], self.move_between(tour[size - 1], tour[0]))
        else:
            moves.toggle_one(tour[size - 1], END)
            moves.toggle_one(tour[0], END)
        for at in range(size):
            square = tour[at]
            if count_bits(self.squares[square].used) != 2:
                raise ValueError(f"the tour visits index {square} twice")
            self.squares[square].kept = self.squares[square].best = self.squares[square].used
            self.squares[square].allowed |= 0 if closed else move_bit(END)
        for one, other in fixed:
            self.squares[one].allowed &= ~move_bit(self.move_between(one, other))
            self.squares[other].allowed &= ~move_bit(self.move_between(other, one))
        self.best_cost = moves.cost
        self.best_first = moves.first = tour[0]
        self.order.rewrite()

    cdef int move_between(self, int32_t square, int32_t other) except -1:
        cdef Grid grid = self.moves.grid
        cdef uint64_t move = grid.move_to(grid.checked(square), grid.checked(other))
        if not move and square != other:
            raise ValueError(f"no move joins indices {square} and {other}")
        return lowest_bit(move) if move else END

    def run(self, int64_t nodes, int64_t temperature):
        """Make attempts for so many nodes. The caller keeps that short, and polls between calls.

        A rise in cost of `temperature` is allowed half the time, twice that a quarter of the time,
        and so on.
        """
        cdef int64_t rise, stop = self.nodes + nodes
        cdef uint64_t bits
        with nogil:
            while self.nodes < stop:
                bits = self.draw()
                rise = temperature * (256 * lowest_bit(bits >> 8 | move_bit(24)) + (bits & 255))
                self.limit = self.moves.cost + self.moves.copies * rise // 256
                self.last_node = min(self.nodes + HEADS_PER_ATTEMPT, stop)
                self.attempt(self.order.squares[(bits >> 32) * self.order.size >> 32])
                if <int64_t> self.order.touched_count ** 2 > 16 * <int64_t> self.order.size:
                    self.order.rewrite()
                self.nodes = min(self.nodes + self.order.steps // STEPS_PER_NODE, stop)
                self.order.steps %= STEPS_PER_NODE

    cdef inline uint64_t draw(self) noexcept nogil:
        self.draws += 1
        return random_bits(self.seed, self.draws)

    cdef inline int attempt(self, int32_t tail) except -1 nogil:
        """Drop one of the square's two moves, and look for a chain from there."""
        cdef uint64_t used = self.squares[tail].used
        cdef int move = lowest_bit(used if self.draws & 1 else used & (used - 1))
        cdef int32_t head = tail + self.moves.step[move]
        cdef int64_t cost = self.moves.cost
        self.nodes += 1
        self.chain[0], self.chain[1] = tail, head
        self.addable = ~(0 if move == END else move_bit(END))
        if self.squares[tail].allowed & move_bit(move):
            if move == END or self.is_promising(head, self.drop_change(tail, move, 0)):
                self.moves.toggle(tail, move)
                if not self.extend(2):
                    self.moves.undo(tail, move, cost)
        return 0

    cdef inline int64_t drop_change(self, int32_t square, int move, uint64_t added) noexcept nogil:
        """The change in cost if a square drops a move, and gains the move `added` in its place."""
        cdef int32_t other = square + self.moves.step[move]
        return (
            self.moves.angle_change(square, move_bit(move) | added)
            + self.moves.angle_change(other, move_bit(self.moves.reverse[move]))
            - self.moves.crossings_cost(square, move)
        )

    cdef inline bint is_promising(self, int32_t head, int64_t change) noexcept nogil:
        """Whether a chain would end within the limit, by a guess at the cost of its last move.

        The guess is one of the two angles that the move makes, or two crossings.
        """
        change += (self.squares[head].weight + self.squares[self.chain[0]].weight) // 2
        change += 2 * self.moves.crossing_cost
        return self.moves.cost + self.moves.copies * change <= self.limit

    cdef int extend(self, int length) except -1 nogil:
        """Try to complete the chain of so many squares. On failure, leave it as it was."""
        cdef int32_t neighbour, next_head, head = self.chain[length - 1]
        cdef TourSquare* square = &self.squares[head]
        cdef uint64_t adds = square.allowed & self.addable & ~(square.used | square.kept)
        cdef uint64_t drops, back, rest = adds
        cdef int add, drop
        cdef int64_t change, cost = self.moves.cost
        if self.nodes >= self.last_node:
            return False
        self.nodes += 1
        while rest:
            add = lowest_bit(rest)
            rest &= rest - 1
            if lacks_a_move(self.squares[head + self.moves.step[add]].used):
                adds ^= move_bit(add)
                self.moves.toggle(head, add)
                if self.moves.cost <= self.limit and self.accept(length):
                    return True
                self.moves.undo(head, add, cost)
        # Try the moves in turn, beginning at a random one.
        rest = ~(move_bit((self.draw() >> 32) * self.moves.grid.move_count >> 32) - 1)
        while adds and length < 2 * CHAIN_HEADS and self.nodes < self.last_node:
            add = lowest_bit(adds & rest if adds & rest else adds)
            adds ^= move_bit(add)
            neighbour, back = head + self.moves.step[add], move_bit(self.moves.reverse[add])
            change = self.moves.angle_change(head, move_bit(add))
            change += self.moves.crossings_cost(head, add)
            square = &self.squares[neighbour]
            drops = square.allowed & square.used & square.kept & ~move_bit(END)
            while drops:
                drop = lowest_bit(drops)
                drops &= drops - 1
                next_head = neighbour + self.moves.step[drop]
                if self.is_promising(next_head, change + self.drop_change(neighbour, drop, back)):
                    self.chain[length], self.chain[length + 1] = neighbour, next_head
                    self.moves.toggle(neighbour, drop)
                    self.moves.toggle(head, add)
                    if self.extend(length + 2):
                        return True
                    self.moves.undo(head, add, cost)
                    self.moves.undo(neighbour, drop, cost)
        return False

    cdef int accept(self, int length) except -1 nogil:
        """Keep the moves in use if they form a tour. Only the chain and its images have changed."""
        cdef int32_t square
        cdef TourSquare* state
        cdef int at, _
        for at in range(length):
            square = self.chain[at]
            for _ in range(self.moves.copies):
                state = &self.squares[square]
                if count_bits(state.used) != 2 or (state.used ^ state.kept) & ~state.allowed:
                    return False
                self.order.touch(square)
                square = state.image
        if not (self.closed or self.squares[self.moves.first].used & move_bit(END)):
            return False  # a move that is its own image has joined the two ends
        if not self.order.is_one_tour():
            return False
        for at in range(length):
            square = self.chain[at]
            for _ in range(self.moves.copies):
                self.squares[square].kept = self.squares[square].used
                if not self.is_changed[square]:
                    self.is_changed[square] = True
                    self.changed.append(square)
                square = self.squares[square].image
        if self.moves.cost < self.best_cost:
            self.best_cost, self.best_first = self.moves.cost, self.moves.first
            while self.changed.size:
                square = self.changed.pop()
                self.squares[square].best = self.squares[square].used
                self.is_changed[square] = False
        return True

    def best_tour(self):
        """Go back to the best tour, and return it as packed int32, in either direction."""
        cdef int32_t square
        while self.changed.size:
            square = self.changed.pop()
            self.squares[square].used = self.squares[square].kept = self.squares[square].best
            self.is_changed[square] = False
        self.moves.cost, self.moves.first = self.best_cost, self.best_first
        self.order.rewrite()
        return pack_squares(self.order.squares, self.order.size)
