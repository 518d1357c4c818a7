# The board as a graph, in one byte per square.
#
# Bit k of moves[s] is set when move k leads from the free square s to a free square, namely
# s + step[k]. Sets of moves are bytes too, and this loop visits one:
#
#     while moves:
#         neighbour = square + step[lowest_bit(moves)]
#         moves &= moves - 1
#
# Takes Arena and Watch.

cdef enum:
    MAX_MOVES = 8
    NO_SQUARE = -1


@cython.final
cdef class Grid:
    """Grid(rows, cols, cells, offsets, meter, forbidden).

    `cells` is 1 where free; None means all free. A Grid never changes, so threads may share one.
    """

    cdef int32_t rows, cols, area
    cdef int32_t size                  # free squares
    cdef int move_count
    cdef int32_t down[MAX_MOVES]
    cdef int32_t right[MAX_MOVES]
    cdef int32_t step[MAX_MOVES]       # 0 for a move too long for this board
    cdef int reverse[MAX_MOVES]        # the move that undoes move k
    cdef uint8_t back[MAX_MOVES]       # 1 << reverse[k]
    cdef uint8_t* moves
    cdef const uint8_t* cells          # NULL when all are free
    cdef bytes cell_bytes
    cdef Arena arena

    def __cinit__(self, int32_t rows, int32_t cols, bytes cells, tuple offsets, meter, forbidden):
        cdef Watch watch = watch_for(meter)
        cdef int k
        if rows < 1 or cols < 1 or <int64_t> rows * cols > INT32_MAX // 4:
            raise ValueError(f"a Grid cannot be {rows}x{cols}")
        if len(offsets) > MAX_MOVES or (cells is not None and len(cells) != rows * cols):
            raise ValueError("a Grid takes at most 8 moves, and one cell per square")
        self.rows, self.cols, self.area = rows, cols, rows * cols
        self.move_count = len(offsets)
        for k in range(self.move_count):
            down, right = offsets[k]
            self.reverse[k] = offsets.index((-down, -right))
            self.back[k] = 1 << self.reverse[k]
            if abs(down) < rows and abs(right) < cols:
                self.down[k], self.right[k] = down, right
                self.step[k] = down * cols + right
        if cells is not None:
            self.cell_bytes = cells
            self.cells = cells
        self.arena = new_arena()
        with nogil:
            self.moves = <uint8_t*> self.arena.take(self.area, 1)
            self.find_moves(watch)
        for first, second in forbidden:
            if not (0 <= first < second < self.area):
                raise ValueError(f"indices {first} and {second} are no edge of this Grid")
            self.moves[first] &= ~self.move_to(first, second)
            self.moves[second] &= ~self.move_to(second, first)

    cdef inline bint is_free(self, int32_t square) noexcept nogil:
        return self.cells == NULL or self.cells[square]

    cdef int32_t checked(self, int64_t square) except -1:
        """Guards the kernels against an index that validation should have stopped."""
        if not (0 <= square < self.area and self.is_free(square)):
            raise ValueError(f"index {square} is not a free square")
        return square

    cdef uint8_t move_to(self, int32_t square, int32_t other) noexcept nogil:
        """The set of moves from one square to the other: one move, or none."""
        cdef int k
        for k in range(self.move_count):
            if self.moves[square] >> k & 1 and square + self.step[k] == other:
                return 1 << k
        return 0

    cdef IntList listed_moves(self, edges):
        """The square and the number of the move for each pair of squares in turn."""
        cdef IntList listed = new_list()
        for first, second in edges:
            move = self.move_to(self.checked(first), self.checked(second))
            if not move:
                raise ValueError(f"no move joins indices {first} and {second}")
            listed.append(first)
            listed.append(lowest_bit(move))
        return listed

    cdef int find_moves(self, Watch watch) except -1 nogil:
        cdef int32_t row, first, last
        cdef int k
        for row in range(self.rows):
            first = 0
            while first < self.cols:
                last = min(first + STRETCH, self.cols)
                for k in range(self.move_count):
                    if self.step[k] and 0 <= row + self.down[k] < self.rows:
                        self.allow_move(
                            k,
                            row * self.cols + max(first, -self.right[k]),
                            row * self.cols + min(last, self.cols - self.right[k]),
                        )
                self.size += self.count_free(row * self.cols + first, row * self.cols + last)
                watch.work(last - first + MAX_MOVES)
                first = last
        return 0

    cdef inline void allow_move(self, int k, int32_t first, int32_t last) noexcept nogil:
        cdef uint8_t* moves = self.moves
        cdef const uint8_t* cells = self.cells
        cdef Py_ssize_t square, step = self.step[k]
        cdef uint8_t bit = 1 << k
        if cells == NULL:
            for square in range(first, last):
                moves[square] |= bit
        else:
            for square in range(first, last):
                moves[square] |= -(cells[square] & cells[square + step]) & bit

    cdef inline int32_t count_free(self, int32_t first, int32_t last) noexcept nogil:
        cdef Py_ssize_t square
        cdef int32_t count = 0
        if self.cells == NULL:
            return last - first
        for square in range(first, last):
            count += self.cells[square]
        return count


cdef inline int colour_at(int32_t row, int32_t col, int32_t scale, bint chequered) noexcept nogil:
    """See leaper.colouring."""
    if scale != 1:
        row, col = row // scale, col // scale
    return (row + (col if chequered else 0)) & 1
