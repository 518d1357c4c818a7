# A set of moves, and its cost: the angles at its squares, or its crossings.
#
# Each square keeps the moves that it uses as bits, numbered as in the Grid. An end of an open tour
# uses one move and the extra move END, which leads nowhere. So in a tour every square uses two.
#
# A move is always added or dropped together with its images, so a symmetric tour stays symmetric.
#
# Takes Grid and Arena.

cdef enum:
    END = 32      # a piece has at most 32 moves, numbered from 0
    MISSING = 33  # stands for a move that a square lacks


cdef struct TourSquare:
    uint64_t used     # the moves in use at this moment
    uint64_t kept     # the moves of the last tour that was accepted
    uint64_t best     # the moves of the best tour so far
    uint64_t allowed  # the moves that may be added or dropped
    int32_t weight    # what the square costs if its angle is one that counts
    int32_t image     # the square itself, if there is no symmetry


cdef struct Crossing:
    int32_t down, right  # from the start of a move to the start of a move that crosses it
    int move


cdef inline uint64_t move_bit(int move) noexcept nogil:
    return <uint64_t> 1 << move


cdef inline bint lacks_a_move(uint64_t used) noexcept nogil:
    return used & (used - 1) == 0


@cython.final
cdef class CostedMoves:
    """CostedMoves(grid, weights, counted, crossings, crossing_cost, images, image_moves).

    A square costs its weight if `counted` holds the pair of its moves. `crossings` lists, for each
    move, the (down, right, move) that cross it. `images` is a symmetry's formula, and `image_moves`
    has the image of each move. Weights and costs may be negative. tours/best/goals.py builds these.
    """

    cdef Grid grid
    cdef Arena arena
    cdef TourSquare* squares
    cdef int64_t cost, crossing_cost
    cdef int32_t first  # a square at which a walk along the whole tour can start
    cdef int copies     # the number of images of most squares, the square itself included
    cdef int32_t step[END + 1]
    cdef int reverse[END + 1]
    cdef int image_move[END + 1]
    cdef uint8_t counts[MISSING + 1][MISSING + 1]
    cdef Crossing* crossings
    cdef int32_t first_crossing[END + 2]  # where each move's part of `crossings` begins

    def __cinit__(
        self, Grid grid not None, const int32_t[::1] weights not None, counted, crossings,
        int64_t crossing_cost, images, image_moves,
    ):
        cdef int move
        if grid.one_way or weights.shape[0] != grid.area:
            raise ValueError("annealing takes reversible moves, and one weight per square")
        self.grid, self.arena, self.crossing_cost = grid, new_arena(), crossing_cost
        self.reverse[END] = self.image_move[END] = END
        for move in range(grid.move_count):
            self.step[move], self.reverse[move] = grid.step[move], grid.reverse[move]
            self.image_move[move] = image_moves[move]
        for move, other in counted:
            self.counts[move][other] = True
        self.list_crossings(crossings)
        self.squares = <TourSquare*> self.arena.take(grid.area, sizeof(TourSquare))
        self.describe_squares(&weights[0], images[0], images[1], images[2])

    cdef int list_crossings(self, crossings) except -1:
        cdef int32_t move, count = 0
        self.crossings = <Crossing*> self.arena.take(sum(map(len, crossings)), sizeof(Crossing))
        for move in range(END + 1):
            for down, right, other in crossings[move] if move < len(crossings) else ():
                self.crossings[count] = Crossing(down, right, other)
                count += 1
            self.first_crossing[move + 1] = count
        return 0

    cdef void describe_squares(
        self, const int32_t* weights, int32_t corner, int32_t per_row, int32_t per_col
    ) noexcept nogil:
        cdef int32_t square, image, cols = self.grid.cols
        cdef int64_t total
        cdef int copies
        for square in range(self.grid.area):
            self.squares[square].image = corner + square // cols * per_row + square % cols * per_col
            self.squares[square].allowed = self.grid.read(self.grid.moves, square)
        # A square and its images have the same angle, so they share their weights.
        for square in range(self.grid.area):
            total, copies, image = weights[square], 1, self.squares[square].image
            while image != square:
                total, copies, image = total + weights[image], copies + 1, self.squares[image].image
            self.squares[square].weight = total // copies
            self.copies = max(self.copies, copies)

    cdef inline int64_t angle_cost(self, int32_t square, uint64_t used) noexcept nogil:
        """The cost of a square if it used these moves. With fewer than two, it has no angle."""
        cdef int one = lowest_bit(used | move_bit(MISSING))
        cdef int other = lowest_bit(used & (used - 1) | move_bit(MISSING))
        return self.counts[one][other] * self.squares[square].weight

    cdef inline int64_t angle_change(self, int32_t square, uint64_t moves) noexcept nogil:
        """The change in a square's cost if each of these moves were added or dropped."""
        cdef uint64_t used = self.squares[square].used
        return self.angle_cost(square, used ^ moves) - self.angle_cost(square, used)

    cdef inline int64_t crossings_cost(self, int32_t square, int move) noexcept nogil:
        """The cost of the crossings between one move and the moves in use."""
        if not self.crossing_cost:
            return 0
        cdef int32_t at, other, count = 0, cols = self.grid.cols, col = square % cols
        cdef Crossing crossing
        for at in range(self.first_crossing[move], self.first_crossing[move + 1]):
            crossing = self.crossings[at]
            other = square + crossing.down * cols + crossing.right
            if 0 <= col + crossing.right < cols and 0 <= other < self.grid.area:
                count += self.squares[other].used >> crossing.move & 1
        return count * self.crossing_cost

    cdef inline void toggle_one(self, int32_t square, int move, bint costed=True) noexcept nogil:
        """Add a move if it is not in use, and drop it if it is."""
        cdef int32_t other = square + self.step[move]
        cdef uint64_t there = move_bit(move), back = move_bit(self.reverse[move])
        cdef bint is_added = not self.squares[square].used & there
        if costed:
            self.cost += (1 if is_added else -1) * self.crossings_cost(square, move)
            self.cost += self.angle_change(square, there)
            self.cost += 0 if move == END else self.angle_change(other, back)
        self.squares[square].used ^= there
        if move != END:
            self.squares[other].used ^= back
        elif is_added:
            self.first = square

    cdef inline void toggle(self, int32_t square, int move, bint costed=True) noexcept nogil:
        """Toggle a move, and each of its images once."""
        self.toggle_one(square, move, costed)
        if self.copies > 1:
            self.toggle_images(square, move, costed)

    cdef void toggle_images(self, int32_t square, int move, bint costed) noexcept nogil:
        cdef int32_t one = square, other = square + self.step[move]
        cdef int32_t low = min(one, other), high = max(one, other)
        while True:
            one, other = self.squares[one].image, self.squares[other].image
            move = self.image_move[move]
            if min(one, other) == low and max(one, other) == high:
                return
            self.toggle_one(one, move, costed)

    cdef inline void undo(self, int32_t square, int move, int64_t cost) noexcept nogil:
        """Take back a toggle. The caller remembers the earlier cost, which saves working it out."""
        self.toggle(square, move, False)
        self.cost = cost
