# PlainDfs for boards of up to 64 squares, about twice as fast. It visits the same nodes.
#
# The whole board's moves fit in eight words, so each step keeps a copy of its own, and nothing has
# to be undone: the search jumps straight back to the latest fork.
#
# From walk.pyx: Walk. From common/: the Grid's sets of moves.

cdef enum:
    SMALL_AREA = 64
    SMALL_WORDS = 8


cdef struct SmallBoard:  # a set of moves for each square, handled eight squares at a time
    uint64_t words[SMALL_WORDS]


cdef struct Fork:  # a step with moves not yet tried
    int32_t depth
    uint32_t untried


@cython.final
cdef class SmallPlainDfs(Walk):
    cdef SmallBoard* onward_at  # for each depth, the moves to squares then unvisited
    cdef SmallBoard* avoiding   # for each square, the moves that do not land on it
    cdef Fork* forks
    cdef int fork_count

    cdef int prepare(self) except -1 nogil:
        cdef int32_t square, area = self.grid.area
        cdef uint8_t* avoiding
        cdef int k
        self.fork_count = 0
        if self.forks != NULL:
            return 0
        self.grid.require_bytes_both_ways()
        if area > SMALL_AREA:
            raise ValueError("the board is not small")
        self.onward_at = <SmallBoard*> self.arena.take(area + 1, sizeof(SmallBoard))
        self.avoiding = <SmallBoard*> self.arena.take(area, sizeof(SmallBoard))
        self.forks = <Fork*> self.arena.take(area, sizeof(Fork))
        memcpy(self.onward_at, self.grid.moves, area)
        memset(self.avoiding, 0xFF, area * sizeof(SmallBoard))
        for square in range(area):
            avoiding = <uint8_t*> &self.avoiding[square]
            for k in range(MAX_MOVES):
                if self.grid.moves[square] >> k & 1:
                    avoiding[square + self.grid.step[k]] ^= self.grid.back[k]
        return 0

    cdef int search(self, int64_t last_node) except -1 nogil:
        cdef int32_t[MAX_MOVES] step
        cdef SmallBoard* onward_at = self.onward_at
        cdef const SmallBoard* avoiding = self.avoiding
        cdef Fork* next_fork = self.forks + self.fork_count
        cdef int32_t* path = self.path
        cdef Py_ssize_t depth = self.depth, square = path[0], given = self.given
        cdef int64_t nodes = self.watch.nodes, checkpoint = nodes
        cdef uint32_t candidates = 0
        cdef SmallBoard after
        cdef int word
        memcpy(step, self.grid.step, sizeof(step))
        while True:
            if depth:
                if not candidates:
                    # Go straight back to the latest fork.
                    self.note_undo(depth)
                    if next_fork == self.forks:
                        self.shared = 0
                        return self.save(nodes, 0)
                    next_fork -= 1
                    depth, candidates = next_fork.depth, next_fork.untried
                    self.shared = min(self.shared, <int32_t> depth)
                    square = path[depth - 1]
                square += step[lowest_bit(candidates)]
                next_fork[0] = Fork(depth, candidates & (candidates - 1))
                next_fork += next_fork.untried != 0
            # Place the square.
            if nodes == checkpoint:
                checkpoint = self.checkpoint(nodes, depth)
            nodes += 1
            path[depth] = square
            candidates = (<const uint8_t*> &onward_at[depth])[square]
            for word in range(SMALL_WORDS):
                after.words[word] = onward_at[depth].words[word] & avoiding[square].words[word]
            depth += 1
            onward_at[depth] = after
            if depth < given:
                candidates &= self.untried[depth - 1]
            if self.is_tour(depth, square):
                self.fork_count = next_fork - self.forks
                return self.save(nodes, depth)
