# Breadth-first search on 64 squares at once, for any leaper whose legs are shorter than a tile.
#
# The board is cut into tiles of 8x8, each one machine word: bit 8 * row + col. Shifting a word
# moves all its squares alike, so a few dozen operations give every landing of a tile's frontier,
# in that tile and the eight around it. Only tiles on the frontier are listed and worked on. A
# border of empty tiles takes the moves that leave the board.
#
# A path needs no predecessors. Every move can be undone, so the neighbours of a square at depth d
# are at d - 1, d or d + 1. So the depth modulo 3, a square's phase, is enough to walk back by.
# Memory is about a byte a square. A node is a square reached.
#
# From common/: Arena, Watch, Point, Shape and cleared_map.

cdef enum:
    TILE_SIDE = 8


cdef struct Tile:
    uint64_t unseen    # free, and on no frontier so far
    uint64_t arriving  # on the next frontier


cdef struct Front:
    uint64_t squares
    uint32_t tile


cdef struct Spill:
    # Squares moved both ways along a row, by the tile that they land in.
    uint64_t left, same, right


cdef inline Spill move_sideways(uint64_t squares, int leg) noexcept nogil:
    cdef uint64_t first_cols = (0x0101010101010101ULL << leg) - 0x0101010101010101ULL
    cdef uint64_t last_cols = first_cols << (TILE_SIDE - leg)
    return Spill(
        (squares & first_cols) << (TILE_SIDE - leg),
        ((squares & ~first_cols) >> leg) | ((squares & ~last_cols) << leg),
        (squares & last_cols) >> (TILE_SIDE - leg),
    )


cdef inline uint32_t* arrive(
    Tile* tiles, Py_ssize_t tile, uint64_t landings, uint32_t* listed
) noexcept nogil:
    """Add to the next frontier, and list the tile if it is new there. Returns the list's end."""
    cdef uint64_t earlier = tiles[tile].arriving
    landings &= tiles[tile].unseen
    tiles[tile].arriving = earlier | landings
    listed[0] = <uint32_t> tile  # kept only if it counts, which spares a branch
    return listed + ((earlier == 0) & (landings != 0))


cdef inline uint32_t* move_vertically(
    Tile* tiles, Py_ssize_t tile, Py_ssize_t width, uint64_t first, int first_leg,
    uint64_t second, int second_leg, uint32_t* listed,
) noexcept nogil:
    """Finish the moves of two sets of squares, each by its own leg, both up and down."""
    cdef int a = TILE_SIDE * first_leg, b = TILE_SIDE * second_leg
    # The first leg is never 0. The second may be, and C cannot shift by 64 in one go.
    cdef uint64_t above = (first << (64 - a)) | (second << 1 << (63 - b))
    cdef uint64_t level = (first << a) | (first >> a) | (second << b) | (second >> b)
    cdef uint64_t below = (first >> (64 - a)) | (second >> 1 >> (63 - b))
    listed = arrive(tiles, tile - width, above, listed)
    listed = arrive(tiles, tile, level, listed)
    return arrive(tiles, tile + width, below, listed)


cdef inline uint32_t* leap(
    Tile* tiles, Front front, Py_ssize_t width, int short_leg, int long_leg, uint32_t* listed
) noexcept nogil:
    """Make every move from one tile: sideways by either leg, then vertically by the other."""
    cdef Spill near = move_sideways(front.squares, short_leg)
    cdef Spill far = move_sideways(front.squares, long_leg)
    cdef Py_ssize_t at = front.tile
    listed = move_vertically(tiles, at - 1, width, near.left, long_leg, far.left, short_leg, listed)
    listed = move_vertically(tiles, at, width, near.same, long_leg, far.same, short_leg, listed)
    return move_vertically(tiles, at + 1, width, near.right, long_leg, far.right, short_leg, listed)


cdef inline uint64_t pack_cells(const uint8_t* cells, int count) noexcept nogil:
    """Up to eight bytes of 0 or 1, as bits."""
    cdef uint64_t word = 0
    cdef int at
    if count == TILE_SIDE:  # a fixed count compiles to one load
        for at in range(TILE_SIDE):
            word |= <uint64_t> cells[at] << (8 * at)
    else:
        for at in range(count):
            word |= <uint64_t> cells[at] << (8 * at)
    return (word * 0x0102040810204080ULL) >> 56  # the product gathers them in its top byte


@cython.final
cdef class Flood:
    """Flood(rows, cols, cells, leaper, meter): one search. `cells` is None when all are free."""

    cdef Shape shape
    cdef int short_leg, long_leg
    cdef uint32_t width       # tiles in a row; one border tile serves both sides
    cdef Py_ssize_t tile_count
    cdef Tile* tiles
    cdef uint32_t* listed     # the tiles that have squares arriving
    cdef Front* frontier
    cdef Py_ssize_t listed_count, front_count
    cdef Arena arena
    cdef Watch watch

    def __cinit__(self, int32_t rows, int32_t cols, bytes cells, leaper, meter):
        cdef const uint8_t* cell = NULL
        self.shape = as_shape((rows, cols))
        self.short_leg, self.long_leg = leaper
        if not 0 <= self.short_leg <= self.long_leg < TILE_SIDE or self.long_leg == 0:
            raise ValueError(f"a Flood cannot take the leaper {leaper}")
        if <int64_t> rows * cols > INT32_MAX or (cells is not None and len(cells) != rows * cols):
            raise ValueError(f"a Flood cannot take these cells as {rows}x{cols}")
        if cells is not None:
            cell = cells
        self.width = (cols - 1) // TILE_SIDE + 2
        self.tile_count = ((rows - 1) // TILE_SIDE + 3) * <Py_ssize_t> self.width + 1
        self.watch = watch_for(meter)
        self.arena = new_arena()
        self.tiles = <Tile*> self.arena.take(self.tile_count, sizeof(Tile))
        self.listed = <uint32_t*> self.arena.take(self.tile_count, sizeof(uint32_t))
        self.frontier = <Front*> self.arena.take(self.tile_count, sizeof(Front))
        with nogil:
            self.load(cell)

    cdef inline Py_ssize_t tile_of(self, Point square) noexcept nogil:
        return (square.row // TILE_SIDE + 1) * self.width + square.col // TILE_SIDE + 1

    cdef inline uint64_t bit_of(self, Point square) noexcept nogil:
        return <uint64_t> 1 << (TILE_SIDE * (square.row % TILE_SIDE) + square.col % TILE_SIDE)

    cdef int load(self, const uint8_t* cells) except -1 nogil:
        cdef int64_t row, col, cols = self.shape.cols
        cdef uint64_t line
        cdef int count
        cdef Tile* tile
        for row in range(self.shape.rows):
            tile = self.tiles + self.tile_of(Point(row, 0))
            col = 0
            while col < cols:
                count = <int> min(cols - col, <int64_t> TILE_SIDE)
                line = pack_cells(cells + row * cols + col, count) if cells else (1u << count) - 1
                tile.unseen |= line << (TILE_SIDE * (row % TILE_SIDE))
                tile += 1
                col += TILE_SIDE
                if col % STRETCH == 0:
                    self.watch.work(STRETCH // TILE_SIDE)
            self.watch.work(1 + cols % STRETCH // TILE_SIDE)
        return 0

    cdef int begin(self, starts) except -1:
        cdef uint32_t* listed = self.listed
        cdef Point square
        for start in starts:
            square = as_point(self.shape, start)
            listed = arrive(self.tiles, self.tile_of(square), self.bit_of(square), listed)
        self.listed_count = listed - self.listed
        return 0

    cdef int advance(self) except -1 nogil:
        """Make the squares arriving the frontier, and find those that arrive next."""
        cdef Tile* tiles = self.tiles
        cdef Front* frontier = self.frontier
        cdef uint32_t* listed = self.listed
        cdef Py_ssize_t at, count = self.listed_count, width = self.width
        cdef int short_leg = self.short_leg, long_leg = self.long_leg
        cdef int64_t reached = 0
        cdef Tile* tile
        for at in range(count):
            tile = &tiles[listed[at]]
            frontier[at] = Front(tile.arriving, listed[at])
            reached += count_bits(tile.arriving)
            tile.unseen &= ~tile.arriving
            tile.arriving = 0
        self.watch.nodes += reached
        if self.watch.nodes > self.watch.max_nodes:
            self.watch.nodes = self.watch.max_nodes
            self.watch.out_of_nodes()
        if short_leg == 1 and long_leg == 2:  # with constant shifts, the knight runs faster
            for at in range(count):
                listed = leap(tiles, frontier[at], width, 1, 2, listed)
        else:
            for at in range(count):
                listed = leap(tiles, frontier[at], width, short_leg, long_leg, listed)
        self.front_count, self.listed_count = count, listed - self.listed
        return self.watch.work(8 * count)

    def fill_map(self, starts, int32_t farthest, int32_t[::1] distances not None):
        """Write each square's distance from the nearest start; -1 if none is up to `farthest`."""
        cdef int64_t cols = self.shape.cols
        cdef int32_t* distance = cleared_map(distances, self.shape.rows * cols, self.watch)
        cdef int64_t within[TILE_SIDE * TILE_SIDE]  # each square's index, less its tile corner's
        cdef int32_t* corner
        cdef int32_t depth = 0
        cdef Py_ssize_t at
        cdef Front front
        for at in range(TILE_SIDE * TILE_SIDE):
            within[at] = at // TILE_SIDE * cols + at % TILE_SIDE
        self.begin(starts)
        with nogil:
            while self.listed_count and depth <= farthest:
                self.advance()
                for at in range(self.front_count):
                    front = self.frontier[at]
                    corner = distance + TILE_SIDE * (
                        (front.tile // self.width - 1) * cols + front.tile % self.width - 1
                    )
                    while front.squares:
                        corner[within[lowest_bit(front.squares)]] = depth
                        front.squares &= front.squares - 1
                depth += 1
        self.watch.report()

    def find_path(self, starts, ends, tuple offsets not None):
        """(the first square, the numbers in `offsets` of the moves) of a shortest path, or None."""
        cdef uint64_t* phases = <uint64_t*> self.arena.take(3 * self.tile_count, sizeof(uint64_t))
        cdef uint64_t* goals = <uint64_t*> self.arena.take(self.tile_count, sizeof(uint64_t))
        cdef Front front, reached = Front(0, 0)
        cdef Py_ssize_t at, depth = -1
        cdef Point goal
        for end in ends:
            goal = as_point(self.shape, end)
            goals[self.tile_of(goal)] |= self.bit_of(goal)
        self.begin(starts)
        with nogil:
            while self.listed_count and not reached.squares:
                self.advance()
                depth += 1
                for at in range(self.front_count):
                    front = self.frontier[at]
                    phases[phase_word(front.tile, depth)] |= front.squares
                    if front.squares & goals[front.tile]:
                        reached = Front(front.squares & goals[front.tile], front.tile)
        self.watch.report()
        if not reached.squares:
            return None
        goal.row, goal.col = divmod(lowest_bit(reached.squares), TILE_SIDE)
        goal.row += TILE_SIDE * <int64_t> (reached.tile // self.width - 1)
        goal.col += TILE_SIDE * <int64_t> (reached.tile % self.width - 1)
        return self.walk_back(goal, depth, phases, offsets)

    cdef tuple walk_back(self, Point here, Py_ssize_t length, uint64_t* phases, tuple offsets):
        cdef char* numbers = <char*> self.arena.take(length, 1)
        cdef Point moves[MAX_MOVES]
        cdef Point before
        cdef Py_ssize_t depth
        cdef int k, move_count = min(len(offsets), <Py_ssize_t> MAX_MOVES)
        for k in range(move_count):
            moves[k].row, moves[k].col = offsets[k]
        with nogil:
            for depth in range(length - 1, -1, -1):
                for k in range(move_count):
                    before = Point(here.row - moves[k].row, here.col - moves[k].col)
                    if is_on(self.shape, before) and (
                        phases[phase_word(self.tile_of(before), depth)] & self.bit_of(before)
                    ):
                        numbers[depth], here = k, before
                        break
                self.watch.work(MAX_MOVES)
        return (here.row, here.col), numbers[:length]


cdef inline Py_ssize_t phase_word(Py_ssize_t tile, Py_ssize_t depth) noexcept nogil:
    """Each tile has three words of squares reached, one for each phase."""
    return 3 * tile + depth % 3
