# Depth-first search: the twin of pure/dfs.py, which explains the method and proves the pruning.
#
# Exponential time at worst; 20 bytes a square. Where the twin has a list of squares, this has a set
# of moves, as bits. The loops copy what they use into local variables, which the compiler can
# keep in registers.
#
# From walk.pyx: Walk. From common/: the Grid's sets of moves, and random_bits.

cdef enum:
    OUTERMOST, IN_ORDER, AT_RANDOM  # as in tie_breaks.TIE_BREAKS


cdef enum:
    EXIT_SHIFT = 57
    NO_MOVE = MAX_WIDE_MOVES - 1  # only a move's reverse can have this number


@cython.final
cdef class PlainDfs(Walk):
    """The textbook search: every unvisited neighbour, in a fixed order."""

    cdef uint8_t* unvisited

    cdef int prepare(self) except -1 nogil:
        if self.unvisited == NULL:  # a move off the board may point a board's length past its ends
            self.unvisited = <uint8_t*> self.arena.take(self.grid.area, 3) + self.grid.area
            memset(self.unvisited, True, self.grid.area)
        return 0

    cdef int search(self, int64_t last_node) except -1 nogil:
        if self.grid.wide:
            return self.search_in(<uint64_t*> self.untried)
        return self.search_in(self.untried)

    cdef int search_in(self, MoveSet* untried) except -1 nogil:
        cdef int32_t[MAX_WIDE_MOVES] step = self.grid.step
        cdef const MoveSet* neighbours = <MoveSet*> self.grid.moves
        cdef uint8_t* unvisited = self.unvisited
        cdef int32_t* path = self.path
        cdef Py_ssize_t square, depth = self.depth
        cdef int64_t nodes = self.watch.nodes, checkpoint = nodes
        cdef uint64_t candidates = depth == 0  # the start; after a tour, there are none
        cdef int k, move_count = MAX_MOVES if MoveSet is uint8_t else self.grid.move_count
        while True:
            if candidates:
                square = path[0]
                if depth:
                    square = path[depth - 1] + step[lowest_bit(candidates)]
                    untried[depth - 1] = candidates & (candidates - 1)
                # Place the square.
                if nodes == checkpoint:
                    checkpoint = self.checkpoint(nodes, depth)
                nodes += 1
                unvisited[square] = False
                path[depth] = square
                depth += 1
                candidates = 0
                for k in range(move_count):  # all, legal or not: cheaper than a branch
                    candidates |= <uint64_t> unvisited[square + step[k]] << k
                candidates &= neighbours[square] if depth >= self.given else untried[depth - 1]
                if self.is_tour(depth, square):
                    break
            else:
                # Nothing is left to try here: undo the last move.
                self.note_undo(depth)
                depth -= 1
                unvisited[path[depth]] = True
                if depth == 0:
                    break
                candidates = untried[depth - 1]
        return self.save(nodes, depth)


@cython.final
cdef class PrunedDfs(Walk):
    """The same search, trying the square with fewest exits first and skipping hopeless moves."""

    cdef uint64_t* key    # a square's exits in the top bits and its rank below: the least is first
    cdef uint8_t* onward  # its links to unvisited squares; frozen during its visit, for the undo
    cdef int32_t dead_ends, finishes_left

    cdef int prepare(self) except -1 nogil:
        if self.grid.wide:
            return self.prepare_in(<uint64_t*> self.grid.links)
        return self.prepare_in(self.grid.links)

    cdef int prepare_in(self, const MoveSet* neighbours) except -1 nogil:
        cdef const uint8_t* is_finish = self.is_finish
        cdef Py_ssize_t square, last, first = 0
        cdef int32_t dead_ends = 0
        cdef uint8_t exits
        if self.key == NULL:
            self.key = <uint64_t*> self.arena.take(self.grid.area, 8 + sizeof(MoveSet))
            self.onward = <uint8_t*> (self.key + self.grid.area)
        cdef uint64_t* key = self.key
        cdef MoveSet* onward = <MoveSet*> self.onward
        while first < self.grid.area:
            last = min(first + STRETCH, <Py_ssize_t> self.grid.area)
            self.write_ranks(first, last)
            for square in range(first, last):  # a loop of its own, which the compiler vectorises
                if MoveSet is uint8_t:
                    exits = count_moves(neighbours[square]) + is_finish[square]
                else:
                    exits = count_bits(neighbours[square]) + is_finish[square]
                key[square] += key_of(exits)
                dead_ends += exits == 1
            memcpy(onward + first, neighbours + first, (last - first) * sizeof(MoveSet))
            self.watch.work(last - first)
            first = last
        self.dead_ends, self.finishes_left = dead_ends, self.finishes
        return 0

    cdef void write_ranks(self, int32_t first, int32_t last) noexcept nogil:
        """See tie_breaks.ranking."""
        cdef uint64_t* key = self.key
        cdef int32_t square, row_end, cols = self.grid.cols
        cdef int64_t down, right, focus_row = self.grid.rows - 1, focus_col = cols - 1
        cdef bint at_random = self.tie_break == AT_RANDOM
        if self.tie_break != OUTERMOST:
            for square in range(first, last):
                key[square] = random_bits(self.seed, square) >> 32 if at_random else 0
            return
        if self.focus != NO_SQUARE:
            focus_row, focus_col = 2 * (self.focus // cols), 2 * (self.focus % cols)
        down, right = 2 * (first // cols) - focus_row, 2 * (first % cols) - focus_col
        row_end = first - first % cols
        while first < last:
            row_end += cols
            for square in range(first, min(row_end, last)):
                key[square] = max(<int64_t> key_of(1) - 1 - (down * down + right * right), 0)
                right += 2
            first, down, right = row_end, down + 2, -focus_col

    cdef inline uint64_t worth_trying(
        self, Py_ssize_t square, uint64_t onward, Py_ssize_t depth, int32_t dead_ends,
        int32_t finishes_left, uint64_t fewest_exits,
    ) noexcept nogil:
        """Those of the moves onward that could come next."""
        cdef uint64_t moves
        cdef int32_t spare_ends = not self.finishes
        cdef Py_ssize_t neighbour
        if depth < self.given:
            return onward & self.grid.read(self.untried, depth - 1)
        if self.finishes and not finishes_left:
            return 0
        if depth == self.grid.size - 1:
            return onward
        if (dead_ends > spare_ends + 1) | (fewest_exits == 0):
            return 0
        moves = onward if (dead_ends > spare_ends) | (finishes_left == 1) else 0
        while moves:
            neighbour = square + self.grid.step[lowest_bit(moves)]
            if (
                (dead_ends > spare_ends) & (exits_of(self.key[neighbour]) > 1)
                | (finishes_left == 1) & self.is_finish[neighbour]
            ):
                onward ^= moves & -moves
            moves &= moves - 1
        return onward

    cdef uint64_t follow_arrows(self, Py_ssize_t square, uint64_t candidates) noexcept nogil:
        """Those candidates that a one-way piece could go to."""
        cdef uint64_t around, linked = self.grid.read(self.onward, square)
        cdef Py_ssize_t neighbour
        while linked:
            neighbour = square + self.grid.step[lowest_bit(linked)]
            around = self.grid.read(self.onward, neighbour)
            if not around & self.grid.read(self.grid.entries, neighbour):
                candidates &= linked & -linked
            if self.finishes and not self.is_finish[neighbour]:
                if not around & self.grid.read(self.grid.moves, neighbour):
                    return 0
            linked &= linked - 1
        return candidates & self.grid.read(self.grid.moves, square)

    cdef int search(self, int64_t last_node) except -1 nogil:
        if self.grid.wide:
            return self.search_in(<uint64_t*> self.untried, last_node)
        return self.search_in(self.untried, last_node)

    cdef int search_in(self, MoveSet* untried, int64_t last_node) except -1 nogil:
        cdef int32_t[MAX_WIDE_MOVES] step = self.grid.step
        cdef MoveSet[MAX_WIDE_MOVES] back
        cdef const uint8_t* is_finish = self.is_finish
        cdef uint64_t* key = self.key
        cdef MoveSet* onward = <MoveSet*> self.onward
        cdef int32_t* path = self.path
        cdef Py_ssize_t square, neighbour, depth = self.depth
        cdef int64_t nodes = self.watch.nodes, checkpoint = nodes
        cdef int32_t dead_ends = self.dead_ends, finishes_left = self.finishes_left
        cdef uint64_t least, moves, candidates = untried[depth - 1] if depth else 1  # the start
        cdef bint found = False, one_way = self.grid.one_way
        cdef int k, best = NO_MOVE  # the move to the least key, if it is among the candidates
        for k in range(8 * <int> sizeof(MoveSet)):
            back[k] = <uint64_t> 1 << self.grid.reverse[k]
        while nodes < last_node:
            if candidates:
                square = path[0]
                if depth:
                    if not candidates >> best & 1:
                        best = best_move(key + path[depth - 1], step, candidates)
                    square = path[depth - 1] + step[best]
                    untried[depth - 1] = candidates ^ <uint64_t> 1 << best
                # Place the square.
                if nodes == checkpoint:
                    checkpoint = self.checkpoint(nodes, depth)
                nodes += 1
                path[depth] = square
                depth += 1
                dead_ends -= exits_of(key[square]) <= 1
                finishes_left -= is_finish[square]
                moves, least = onward[square], <uint64_t> -1
                while moves:
                    k = lowest_bit(moves)
                    moves &= moves - 1
                    neighbour = square + step[k]
                    onward[neighbour] ^= back[k]
                    key[neighbour] -= key_of(1)
                    dead_ends += exits_of(key[neighbour]) == 1
                    best = k if key[neighbour] < least else best
                    least = min(least, key[neighbour])
                candidates = self.worth_trying(
                    square, onward[square], depth, dead_ends, finishes_left, exits_of(least)
                )
                if one_way and depth >= self.given:
                    candidates = self.follow_arrows(square, candidates)
                if found := self.is_tour(depth, square):
                    break
            else:
                # Nothing is left to try here: undo the last move.
                self.note_undo(depth)
                depth -= 1
                square = path[depth]
                moves = onward[square]
                while moves:
                    k = lowest_bit(moves)
                    moves &= moves - 1
                    neighbour = square + step[k]
                    onward[neighbour] ^= back[k]
                    dead_ends -= exits_of(key[neighbour]) == 1
                    key[neighbour] += key_of(1)
                finishes_left += is_finish[square]
                dead_ends += exits_of(key[square]) <= 1
                if depth == 0:
                    break
                candidates, best = untried[depth - 1], NO_MOVE
        if depth:
            untried[depth - 1] = candidates
        self.dead_ends, self.finishes_left = dead_ends, finishes_left
        return self.save(nodes, depth) and found


cdef inline uint64_t exits_of(uint64_t key) noexcept nogil:
    return key >> EXIT_SHIFT


cdef inline uint64_t key_of(uint64_t exits) noexcept nogil:
    return exits << EXIT_SHIFT


cdef inline int best_move(const uint64_t* key, const int32_t* step, uint64_t moves) noexcept nogil:
    """The move to the least key, the earliest among equals. `key` points at the square's own."""
    cdef int k, best = lowest_bit(moves)
    while moves:
        k = lowest_bit(moves)
        moves &= moves - 1
        best = k if key[step[k]] < key[step[best]] else best
    return best
