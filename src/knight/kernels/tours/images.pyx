# The images of every square under a group of symmetries, and a region that holds one of each set.
#
# Linear time, and four bytes a square for each symmetry.
#
# From common/: Arena, IntList, Watch, Grid, colour_at and as_list.

@cython.final
cdef class Images:
    """Images(grid, formulas, meter), with a `Symmetry.formula` for all but the identity."""

    cdef Grid grid
    cdef Watch watch
    cdef Arena arena
    cdef int32_t* table
    cdef Py_ssize_t count  # of the images of a square

    def __cinit__(self, Grid grid not None, formulas, meter):
        cdef Py_ssize_t which
        cdef int64_t first, per_row, per_col, row, col, image
        self.grid, self.watch, self.arena = grid, watch_for(meter), new_arena()
        self.count = len(formulas)
        self.table = <int32_t*> self.arena.take(self.count * grid.area, sizeof(int32_t))
        for which, (first, per_row, per_col) in enumerate(formulas):
            with nogil:
                for row in range(grid.rows):
                    for col in range(grid.cols):
                        image = first + row * per_row + col * per_col
                        if not 0 <= image < grid.area:
                            raise ValueError("an image is off the board")
                        self.of(row * grid.cols + col)[which] = image
                        self.watch.work(1)

    cdef inline int32_t* of(self, Py_ssize_t square) noexcept nogil:
        return self.table + square * self.count

    cdef bint are_moves(self, int32_t first, int32_t second, bint reverses) noexcept nogil:
        """Whether every image of a move is a move: if the symmetry `reverses` it, backwards."""
        cdef Py_ssize_t at
        if reverses:
            first, second = second, first
        for at in range(self.count):
            if not self.grid.move_to(self.of(first)[at], self.of(second)[at]):
                return False
        return True

    def unmatched_moves(self, bint reverses):
        """List the moves, as pairs of squares, that have an image which is not a move."""
        cdef int32_t square, other
        cdef uint64_t moves
        cdef list unmatched = []
        self.watch.catch_up()
        for square in range(self.grid.area):
            moves = self.grid.read(self.grid.moves, square)
            while moves:
                other = square + self.grid.step[lowest_bit(moves)]
                moves &= moves - 1
                if not self.are_moves(square, other, reverses):
                    unmatched.append((min(square, other), max(square, other)))
            self.watch.work(16)
        return unmatched

    def of_route(self, const int32_t[::1] squares, Py_ssize_t which):
        """Return the image of a route under one of the symmetries, as packed int32."""
        cdef bytes packed = PyBytes_FromStringAndSize(NULL, squares.shape[0] * sizeof(int32_t))
        cdef int32_t* images = <int32_t*> <char*> packed
        cdef Py_ssize_t step
        if not 0 <= which < self.count:
            raise IndexError(f"there is no symmetry number {which}")
        self.watch.catch_up()
        for step in range(squares.shape[0]):
            images[step] = self.of(self.grid.checked(squares[step]))[which]
            self.watch.work(1)
        return packed

    def region(self, int32_t down, int32_t right, int32_t scale, bint chequered):
        """Of each square and its images, choose the one that lies furthest in a direction.

        Returns a byte for each square that is 1 if it is chosen; how many more of the chosen have
        colour 0 than colour 1; and the moves that lead out of the region, as pairs of squares.
        """
        cdef bytearray cells = bytearray(self.grid.area)
        cdef char* chosen = cells
        cdef IntList crossing = new_list()
        cdef int32_t square, other, cols = self.grid.cols, surplus = 0
        cdef uint64_t moves
        self.watch.catch_up()
        with nogil:
            for square in range(self.grid.area):
                if self.grid.is_free(square) and self.is_furthest(square, down, right):
                    chosen[square] = True
                    surplus += 1 - 2 * colour_at(square // cols, square % cols, scale, chequered)
                self.watch.work(4)
            for square in range(self.grid.area):
                moves = self.grid.read(self.grid.moves, square) if chosen[square] else 0
                while moves:
                    other = square + self.grid.step[lowest_bit(moves)]
                    moves &= moves - 1
                    if not chosen[other]:
                        crossing.append(square)
                        crossing.append(other)
                self.watch.work(4)
        squares = as_list(crossing.items, crossing.size)
        return cells, surplus, list(zip(squares[::2], squares[1::2]))

    cdef inline bint is_furthest(self, int32_t square, int64_t down, int64_t right) noexcept nogil:
        """Of images that are equally far, the first in reading order wins."""
        cdef int32_t image, cols = self.grid.cols
        cdef int64_t lead
        for image in self.of(square)[:self.count]:
            lead = (square // cols - image // cols) * down + (square % cols - image % cols) * right
            if lead < 0 or (lead == 0 and image < square):
                return False
        return True
