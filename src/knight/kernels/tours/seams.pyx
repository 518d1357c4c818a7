# Hiding the seam of a symmetric tour that was made of copies of one part of the board.
#
#     a --- b        a     b      This swap leaves every square with two moves. It is made together
#               =>   |     |      with its images, so the moves stay symmetric. Many random swaps
#     d --- c        d     c      near the seam make it look like any other part of the board.
#
# They also break the tour into loops, which further swaps then join. For that purpose a loop and
# its images are one group. One group is one tour: it could be a loop and a separate image only if
# it went round the centre, or across the mirror, an even number of times in all. But the four
# sides of a swap are a closed circuit, so no swap changes that number from odd to even.
#
# Linear time. From images.pyx: Images. From common/: Arena, Watch, Grid and random_bits.

cdef enum:
    SWAPS_PER_CROSSING = 100  # tries, for each move that crosses the seam; most are not possible
    SEAM_WIDTH = 4            # in moves
    JOINING_ROUNDS = 100


@cython.final
cdef class SeamHider:
    """SeamHider(images, tour, closed, kept, seed). No move between two `kept` squares changes."""

    cdef Images images
    cdef Grid grid
    cdef Watch watch
    cdef Arena arena
    cdef int32_t* links   # two for each square; with one-way moves, the next square comes first
    cdef int32_t* parent  # a union-find forest of the groups of loops
    cdef uint8_t* kept
    cdef int32_t head, groups
    cdef uint64_t seed, draws

    def __cinit__(
        self, Images images not None, const int32_t[::1] tour, bint closed, kept, uint64_t seed
    ):
        cdef Grid grid = images.grid
        cdef Py_ssize_t step
        cdef int32_t square, before
        if tour.shape[0] != grid.size:
            raise ValueError("the tour must list every free square")
        self.images, self.grid, self.watch, self.arena = images, grid, images.watch, new_arena()
        self.watch.catch_up()
        self.links = <int32_t*> self.arena.take(grid.area, 2 * sizeof(int32_t))
        self.parent = <int32_t*> self.arena.take(grid.area, sizeof(int32_t))
        self.kept = <uint8_t*> self.arena.take(grid.area, 1)
        self.head, self.seed = tour[0], seed
        before = grid.checked(tour[grid.size - 1]) if closed else NO_SQUARE
        for step in range(grid.size):
            square = grid.checked(tour[step])
            self.links[2 * square + 1] = before
            self.links[2 * square] = tour[0] if closed else NO_SQUARE
            if step:
                self.links[2 * before] = square
            before = square
            self.watch.work(2)
        for square in kept:
            self.kept[grid.checked(square)] = True

    def hide(self, seam):
        """Return the new tour as packed int32; or None, in the rare case that loops are left."""
        cdef int32_t square, _
        for square in seam:
            self.grid.checked(square)
            with nogil:
                for _ in range(SWAPS_PER_CROSSING):
                    self.swap_near(square, self.draw() % SEAM_WIDTH)
        with nogil:
            for _ in range(JOINING_ROUNDS):
                self.find_groups()
                self.visit_borders(True)
                if self.groups == 1:
                    break
                self.visit_borders(False)
        return self.tour() if self.groups == 1 else None

    cdef inline uint64_t draw(self) noexcept nogil:
        self.draws += 1
        return random_bits(self.seed, self.draws)

    cdef inline int32_t random_neighbour(self, int32_t square) noexcept nogil:
        """The square itself, if the move that is drawn cannot be made."""
        cdef int k = self.draw() % self.grid.move_count
        return square + self.grid.step[k] * (self.grid.read(self.grid.moves, square) >> k & 1)

    cdef int swap_near(self, int32_t square, int moves_away) except -1 nogil:
        cdef int _
        for _ in range(moves_away):
            square = self.random_neighbour(square)
        self.swap_any(square, self.random_neighbour(square))
        return self.watch.work(32)

    cdef bint swap_any(self, int32_t a, int32_t d) noexcept nogil:
        """Make the swap pictured above, if some b and c allow it."""
        cdef int turn, sides, first = self.draw() % 4
        if self.grid.one_way:  # a leads to b and c to d; afterwards a leads to d and c to b
            return self.swap(a, self.links[2 * a], self.links[2 * d + 1], d)
        for turn in range(4):
            sides = (first + turn) % 4
            if self.swap(a, self.links[2 * a + sides % 2], self.links[2 * d + sides // 2], d):
                return True
        return False

    cdef bint swap(self, int32_t a, int32_t b, int32_t c, int32_t d) noexcept nogil:
        cdef int32_t[4] corners = [a, b, c, d]
        cdef int32_t corner, image
        cdef Py_ssize_t at
        if b == NO_SQUARE or c == NO_SQUARE or a == c or b == d or not self.grid.move_to(c, b):
            return False
        if self.is_linked(a, d) or self.is_linked(c, b) or not self.grid.move_to(a, d):
            return False
        if self.kept[a] & self.kept[b] or self.kept[c] & self.kept[d]:
            return False
        for corner in corners:  # the swap must keep clear of its own images
            for image in self.images.of(corner)[:self.images.count]:
                if image == a or image == b or image == c or image == d:
                    return False
        cdef bint reverses = self.links[2 * self.images.of(a)[0]] != self.images.of(b)[0]
        if not (self.images.are_moves(a, d, reverses) and self.images.are_moves(c, b, reverses)):
            return False
        self.relink(a, b, c, d)
        for at in range(self.images.count):
            self.relink(
                self.images.of(a)[at], self.images.of(b)[at],
                self.images.of(c)[at], self.images.of(d)[at],
            )
        return True

    cdef inline bint is_linked(self, int32_t square, int32_t other) noexcept nogil:
        return self.links[2 * square] == other or self.links[2 * square + 1] == other

    cdef inline void relink(self, int32_t a, int32_t b, int32_t c, int32_t d) noexcept nogil:
        self.links[2 * a + (self.links[2 * a] != b)] = d
        self.links[2 * b + (self.links[2 * b] != a)] = c
        self.links[2 * c + (self.links[2 * c] != d)] = b
        self.links[2 * d + (self.links[2 * d] != c)] = a

    cdef int find_groups(self) except -1 nogil:
        cdef int32_t square, other
        self.groups = self.grid.size
        for square in range(self.grid.area):
            self.parent[square] = square
            self.watch.work(1)
        for square in range(self.grid.area):
            if self.grid.is_free(square):
                self.unite(square, self.images.of(square)[0])
                for other in self.links[2 * square:2 * square + 2]:
                    if other != NO_SQUARE:
                        self.unite(square, other)
            self.watch.work(8)
        return 0

    cdef int visit_borders(self, bint joining) except -1 nogil:
        """Wherever a move leads to another group, join the two groups, or else stir the spot."""
        cdef int32_t square, other
        cdef uint64_t moves
        for square in range(self.grid.area):
            moves = self.grid.read(self.grid.moves, square)
            while moves and self.groups > 1:
                other = square + self.grid.step[lowest_bit(moves)]
                moves &= moves - 1
                if self.root(square) != self.root(other):
                    if not joining:
                        self.swap_near(square, self.draw() % SEAM_WIDTH)
                    elif self.swap_any(square, other):
                        self.unite(square, other)
            self.watch.work(16)
        return 0

    cdef inline int32_t root(self, int32_t square) noexcept nogil:
        while self.parent[square] != square:
            self.parent[square] = self.parent[self.parent[square]]
            square = self.parent[square]
        return square

    cdef inline void unite(self, int32_t square, int32_t other) noexcept nogil:
        square, other = self.root(square), self.root(other)
        self.parent[max(square, other)] = min(square, other)
        self.groups -= square != other

    cdef bytes tour(self):
        """Follow the links from the head. The forest is no longer needed, so its array is used."""
        cdef int32_t step, square = self.head, before = self.links[2 * self.head + 1]
        for step in range(self.grid.size):
            if square == NO_SQUARE or (step and square == self.head):
                raise ValueError("the moves that were given are not a symmetric tour")
            self.parent[step] = square
            self.watch.work(2)
            before, square = square, self.links[2 * square + (self.links[2 * square] == before)]
        return pack_squares(self.parent, self.grid.size)
