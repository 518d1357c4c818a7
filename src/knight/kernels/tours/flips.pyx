# The "flips" algorithm: a random walk from tour to tour, by Euler's flip.
#
# Join the last square of an open tour to one of its neighbours, the pivot, and go through the
# squares after the pivot backwards. That gives another tour with the same start:
#
#     a b c d e f   becomes   a b c f e d    if f is a move from c
#
# Each *try* picks one of the eight moves at random, and does nothing if that leaves the board. One
# try undoes a flip, so a flip is as likely as its reverse. So in the long run, all the tours that
# flips can reach are equally likely. tours/sampling.py says on which boards that is trusted.
#
# The two ends take turns to move. An end that must lie on a given square wanders too, and its turn
# is over when it has been there after a fixed number of tries. It would be unfair to wait a fixed
# time and then stop at the first visit: that favours the tours by which the walk tends to arrive.
#
# A tour is held as the step at which it visits each square. A flip then treats all squares alike,
# with no branch, and the compiler can vectorise it. It takes time in proportion to the board.
#
# From common/: Arena, Grid, NO_SQUARE and random_bits.

cdef enum:
    MAX_FLIP_AREA = 16_000  # the sum of two steps must fit an int16_t


cdef struct FlipTurn:
    int32_t square     # where the moving end must finish, or NO_SQUARE for anywhere
    int64_t visits     # how many tries must leave it there


@cython.final
cdef class FlipWalk:
    """FlipWalk(grid, tour, turns, warm_up, tours, seed): fills each row of `tours` with a tour.

    It begins at `tour`, on a board with no holes. `turns` has the fields of a FlipTurn for the last
    square, and for the first. A tour is written after each two turns, but for the first `warm_up`.
    """

    cdef Grid grid
    cdef Arena arena
    cdef int16_t* step_of
    cdef int16_t last_square
    cdef FlipTurn turns[2]
    cdef int64_t turn, visits          # the turn is negative during the warm-up
    cdef int32_t[:, ::1] tours
    cdef uint64_t seed
    cdef readonly int64_t tries

    def __cinit__(
        self, Grid grid not None, const int32_t[::1] tour not None, turns, int64_t warm_up,
        int32_t[:, ::1] tours not None, uint64_t seed,
    ):
        cdef int32_t at
        grid.require_bytes_both_ways()
        if not tour.shape[0] == tours.shape[1] == grid.area <= MAX_FLIP_AREA:
            raise ValueError("a walk takes tours of a whole board of at most 16,000 squares")
        self.grid, self.arena, self.tours, self.seed = grid, new_arena(), tours, seed
        self.step_of = <int16_t*> self.arena.take(grid.area, sizeof(int16_t))
        for at in range(grid.area):
            self.last_square = grid.checked(tour[at])
            self.step_of[self.last_square] = at
        for at in range(2):
            self.turns[at].square, self.turns[at].visits = turns[at]
        self.turn = -2 * warm_up

    @property
    def rows_filled(self):
        return max(self.turn, 0) // 2

    def advance(self, int64_t tries):
        """Go on for at most so many tries. The caller keeps this short, and polls in between."""
        cdef int64_t last_try = self.tries + tries
        with nogil:
            while self.tries < last_try and self.turn < 2 * self.tours.shape[0]:
                if self.wander(self.turns[self.turn & 1], last_try):
                    self.reverse_after(-1)
                    if self.turn > 0 and self.turn & 1:
                        self.write(&self.tours[self.turn // 2, 0])
                    self.turn, self.visits = self.turn + 1, 0

    cdef inline bint wander(self, FlipTurn turn, int64_t last_try) noexcept nogil:
        """Move the last square. Return true when its turn is over, or false at `last_try`."""
        cdef int64_t tries = self.tries, visits = self.visits
        cdef int move
        while visits < turn.visits and tries < last_try:
            move = random_bits(self.seed, tries) % MAX_MOVES
            if self.grid.moves[self.last_square] >> move & 1:
                self.reverse_after(self.step_of[self.last_square + self.grid.step[move]])
            visits += (turn.square == NO_SQUARE) | (turn.square == self.last_square)
            tries += 1
        self.tries, self.visits = tries, visits
        return visits == turn.visits

    cdef inline void reverse_after(self, int16_t pivot) noexcept nogil:
        """Reverse the order of all the steps after step `pivot`."""
        cdef int16_t* step_of = self.step_of
        cdef int16_t area = self.grid.area, mirror = area + pivot, next_step = pivot + 1
        cdef int16_t square, step, last_square = 0
        for square in range(area):
            step = step_of[square]
            last_square |= square if step == next_step else 0
            step_of[square] = mirror - step if step > pivot else step
        self.last_square = last_square

    cdef void write(self, int32_t* tour) noexcept nogil:
        cdef int32_t square
        for square in range(self.grid.area):
            tour[self.step_of[square]] = square
