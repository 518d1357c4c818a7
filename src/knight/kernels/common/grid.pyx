# The board as a graph, in one byte per square.
#
# Bit k of moves[s] is set when move k leads from the free square s to a free square, namely
# s + step[k]. Sets of moves are bytes too, and this loop visits one:
#
#     while moves:
#         neighbour = square + step[lowest_bit(moves)]
#         moves &= moves - 1
#
# A piece with one-way moves has two more tables, for which the reverse of every move gets a number
# too: `entries` points back along the moves that lead to a square, and `links` is the union.
#
# With more than eight numbers, the Grid is wide: a set of moves is a word of 64 bits. A kernel that
# takes any piece is written once, for the type MoveSet, and compiled for both.
#
# Takes Arena, IntList and Watch.

cdef enum:
    MAX_MOVES = 8
    MAX_WIDE_MOVES = 64
    NO_SQUARE = -1


ctypedef fused MoveSet:
    uint8_t
    uint64_t


@cython.final
cdef class Grid:
    """Grid(rows, cols, cells, offsets, lameness, reversible, forbidden, meter); see graph.py.

    `cells` is 1 where free; None means all free. A Grid never changes, so threads may share one.
    """

    cdef int32_t rows, cols, area
    cdef int32_t size                   # free squares
    cdef int move_count                 # the piece's own; their missing reverses come after them
    cdef bint wide, one_way
    cdef int32_t down[MAX_WIDE_MOVES]
    cdef int32_t right[MAX_WIDE_MOVES]
    cdef int32_t step[MAX_WIDE_MOVES]   # 0 for a move too long for this board
    cdef int reverse[MAX_WIDE_MOVES]    # the move that undoes move k
    cdef uint8_t back[MAX_MOVES]        # 1 << reverse[k], unless it is wide
    cdef uint8_t* moves
    cdef uint8_t* entries               # these two are `moves` itself, unless it is one-way
    cdef uint8_t* links
    cdef const uint8_t* cells           # NULL when all are free
    cdef const uint8_t* walls           # 0 where a lame piece is blocked; NULL for any other
    cdef int32_t first_step[MAX_WIDE_MOVES]
    cdef bytes cell_bytes
    cdef Arena arena

    def __cinit__(
        self, int32_t rows, int32_t cols, bytes cells, tuple offsets, tuple lameness,
        bint reversible, forbidden, meter,
    ):
        cdef Watch watch = watch_for(meter)
        if rows < 1 or cols < 1 or <int64_t> rows * cols > INT32_MAX // 4:
            raise ValueError(f"a Grid cannot be {rows}x{cols}")
        self.rows, self.cols, self.area = rows, cols, rows * cols
        self.one_way, self.arena = not reversible, new_arena()
        self.number_moves(offsets)
        if cells is not None:
            self.cell_bytes, self.cells = cells, self.checked_cells(cells)
        if lameness is not None:
            self.walls = self.checked_cells(lameness[0])
            for k, (down, right) in enumerate(lameness[1]):
                self.first_step[k] = down * cols + right if self.step[k] else 0
        self.moves = self.entries = self.links = self.new_table()
        with nogil:
            self.find_moves(watch)
        self.walls = NULL
        for first, second in forbidden:
            self.forbid(first, second)
            self.forbid(second, first)
        if self.one_way:
            self.entries, self.links = self.new_table(), self.new_table()
            with nogil:
                if self.wide:
                    find_entries(self, <uint64_t*> self.moves, watch)
                else:
                    find_entries(self, self.moves, watch)

    cdef int number_moves(self, tuple offsets) except -1:
        cdef int k = 0
        cdef list numbered = list(offsets)
        self.move_count = len(offsets)
        if 2 * self.move_count > MAX_WIDE_MOVES:
            raise ValueError("a Grid takes at most 32 moves")
        while k < len(numbered):
            down, right = numbered[k]
            if self.one_way and (-down, -right) not in numbered:
                numbered.append((-down, -right))
            self.reverse[k] = numbered.index((-down, -right))
            if abs(down) < self.rows and abs(right) < self.cols:
                self.down[k], self.right[k] = down, right
                self.step[k] = down * self.cols + right
            k += 1
        self.wide = k > MAX_MOVES
        for k in range(0 if self.wide else k):
            self.back[k] = 1 << self.reverse[k]
        return 0

    cdef const uint8_t* checked_cells(self, bytes cells) except NULL:
        if len(cells) != self.area:
            raise ValueError("a Grid takes one cell per square")
        return cells

    cdef uint8_t* new_table(self) except NULL:
        return <uint8_t*> self.arena.take(self.area, sizeof(uint64_t) if self.wide else 1)

    cdef int require_bytes_both_ways(self) except -1 nogil:
        """Guards the kernels that take only such pieces, as the table of algorithms says."""
        if self.wide or self.one_way:
            raise ValueError("this kernel takes at most 8 moves, all reversible")
        return 0

    cdef inline uint64_t read(self, const uint8_t* table, Py_ssize_t square) noexcept nogil:
        """A square's set of moves, of either width, for loops that are not worth two versions."""
        return (<const uint64_t*> table)[square] if self.wide else table[square]

    cdef inline void write(self, uint8_t* table, Py_ssize_t square, uint64_t moves) noexcept nogil:
        if self.wide:
            (<uint64_t*> table)[square] = moves
        else:
            table[square] = moves

    cdef inline bint is_free(self, int32_t square) noexcept nogil:
        return self.cells == NULL or self.cells[square]

    cdef int32_t checked(self, int64_t square) except -1:
        """Guards the kernels against an index that validation should have stopped."""
        if not (0 <= square < self.area and self.is_free(square)):
            raise ValueError(f"index {square} is not a free square")
        return square

    cdef uint64_t move_to(self, int32_t square, int32_t other) noexcept nogil:
        """The set of moves from one square to the other: one move, or none."""
        cdef uint64_t moves = self.read(self.moves, square)
        while moves and square + self.step[lowest_bit(moves)] != other:
            moves &= moves - 1
        return moves & -moves

    cdef int forbid(self, int32_t square, int32_t other) except -1:
        if not 0 <= square < self.area:
            raise ValueError(f"index {square} is not a square")
        self.write(self.moves, square, self.read(self.moves, square) ^ self.move_to(square, other))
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
        cdef int32_t row, first, last, low, high
        cdef int k
        for row in range(self.rows):
            first = 0
            while first < self.cols:
                last = min(first + STRETCH, self.cols)
                for k in range(self.move_count):
                    if self.step[k] and 0 <= row + self.down[k] < self.rows:
                        low = row * self.cols + max(first, -self.right[k])
                        high = row * self.cols + min(last, self.cols - self.right[k])
                        if self.wide:
                            allow_move(self, <uint64_t*> self.moves, k, low, high)
                        else:
                            allow_move(self, self.moves, k, low, high)
                self.size += self.count_free(row * self.cols + first, row * self.cols + last)
                watch.work(last - first + MAX_MOVES)
                first = last
        return 0

    cdef inline int32_t count_free(self, int32_t first, int32_t last) noexcept nogil:
        cdef Py_ssize_t square
        cdef int32_t count = 0
        if self.cells == NULL:
            return last - first
        for square in range(first, last):
            count += self.cells[square]
        return count


cdef inline void allow_move(
    Grid grid, MoveSet* moves, int k, int32_t first, int32_t last
) noexcept nogil:
    cdef const uint8_t* cells = grid.cells
    cdef const uint8_t* walls = grid.walls
    cdef Py_ssize_t square, step = grid.step[k], via = grid.first_step[k]
    cdef MoveSet bit = <uint64_t> 1 << k
    if cells == NULL:
        for square in range(first, last):
            moves[square] |= bit
    elif walls == NULL:
        for square in range(first, last):
            moves[square] |= -(cells[square] & cells[square + step]) & bit
    else:
        for square in range(first, last):
            moves[square] |= -(cells[square] & cells[square + step] & walls[square + via]) & bit


cdef int find_entries(Grid grid, const MoveSet* moves, Watch watch) except -1 nogil:
    cdef MoveSet* entries = <MoveSet*> grid.entries
    cdef MoveSet* links = <MoveSet*> grid.links
    cdef Py_ssize_t square, step, last, first = 0, area = grid.area
    cdef MoveSet bit, back
    cdef int k
    while first < area:
        last = min(first + STRETCH, area)
        for k in range(grid.move_count):
            step, bit, back = grid.step[k], <uint64_t> 1 << k, <uint64_t> 1 << grid.reverse[k]
            for square in range(max(first, step), min(last, area + step)):
                entries[square] |= back if moves[square - step] & bit else 0
        for square in range(first, last):
            links[square] = moves[square] | entries[square]
        watch.work(last - first)
        first = last
    return 0


cdef inline int colour_at(int32_t row, int32_t col, int32_t scale, bint chequered) noexcept nogil:
    """See leaper.Colouring."""
    if scale != 1:
        row, col = row // scale, col // scale
    return (row + (col if chequered else 0)) & 1
