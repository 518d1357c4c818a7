# The largest matching, by push-relabel (Goldberg and Tarjan, 1988), for where edges are scarce.
#
# There, alternating paths grow long, and the searches of matching.pyx cross the same ground again
# and again. Here all lacking squares move at once. A square of colour 0 that lacks an edge takes a
# spare one; a square of colour 1 that so gets too many gives up another. Either way it pushes its
# trouble to a neighbour, and downhill, towards the nearest square of colour 1 that lacks an edge.
#
#   excess[s]    trouble to push; negative where an edge would be welcome
#   residual[s]  the moves along which s can push: spare ones from colour 0, used ones from colour 1
#   height[s]    a lower bound on the pushes from s to a welcome
#
# Hubs take no part. It takes 11 bytes a vertex, or 25 for a piece with over 8 moves, and on the
# boards tried at most a few hundred steps for each.
#
# From graph.pyx: CoverGraph. From common/: Arena, IntList and MoveSet.

cdef enum:
    OUT_OF_REACH = 0x7FFFFFFF


@cython.final
@cython.internal
cdef class Pusher:
    cdef CoverGraph graph
    cdef Arena arena
    cdef int8_t* excess
    cdef int32_t* height
    cdef int32_t* queue  # a ring of the squares with excess, or the queue of `measure_heights`
    cdef int64_t stranded  # excess that can reach no welcome

    cdef int match(self, CoverGraph graph, int64_t tolerated, IntList stranded) except -1:
        """Make the matching as large as possible, but stop once more than so much is stranded.

        Lists the squares of colour 0 that can get no more edges.
        """
        cdef int32_t square
        cdef bint is_wide = graph.move_count > MAX_MOVES
        cdef void* tables
        self.graph, self.arena = graph, new_arena()
        with nogil:
            self.height = <int32_t*> self.arena.take(graph.order, 2 * sizeof(int32_t) + 1)
            self.queue = self.height + graph.order
            self.excess = <int8_t*> (self.queue + graph.order)
            tables = self.arena.take(graph.order, 2 * (sizeof(uint64_t) if is_wide else 1))
            if is_wide:
                self.push_all(<uint64_t*> tables, tolerated)
            else:
                self.push_all(<uint8_t*> tables, tolerated)
            for square in graph.listed[:graph.size]:
                if graph.vertices[square].lack and self.height[square] == OUT_OF_REACH:
                    stranded.append(square)
        return 0

    cdef int push_all(self, MoveSet* residual, int64_t tolerated) except -1 nogil:
        cdef MoveSet* undecided = residual + self.graph.order
        cdef int32_t square, active
        cdef int colour
        for square in self.graph.listed[:self.graph.size]:
            colour = self.graph.vertices[square].colour
            self.excess[square] = self.graph.vertices[square].lack * (1 - 2 * colour)
            undecided[square] = self.graph.moves(square, UNDECIDED)
            residual[square] = self.graph.moves(square, USED if colour else SPARE)
            self.graph.watch.work(2)
        while (active := self.measure_heights(residual, undecided)) and self.stranded <= tolerated:
            self.push_for_a_while(residual, active)
        return self.write_back(residual)

    cdef int32_t measure_heights(self, MoveSet* residual, MoveSet* undecided) except -1 nogil:
        """Breadth-first, back from every welcome. Then queue the excess, and say how much."""
        cdef const int32_t* step
        cdef int32_t* height = self.height
        cdef int32_t* queue = self.queue
        cdef int32_t square, neighbour, old, head = 0, queued = 0, size = self.graph.size
        cdef uint32_t moves
        for square in self.graph.listed[:size]:
            height[square] = 0 if self.excess[square] < 0 else OUT_OF_REACH
            queue[queued] = square
            queued += self.excess[square] < 0
        while head < queued:
            square = queue[head]
            head += 1
            moves = undecided[square] ^ residual[square]
            step = self.graph.steps[square & self.graph.split]
            while moves:
                neighbour = square + step[lowest_bit(moves)]
                moves &= moves - 1
                old = height[neighbour]
                height[neighbour] = min(old, height[square] + 1)
                queue[queued] = neighbour  # kept only if it is new, which spares a branch
                queued += old == OUT_OF_REACH
            if head % STRETCH == 0:
                self.graph.spend(2 * STRETCH)
        self.graph.spend(2 * (head % STRETCH))
        queued = self.stranded = 0
        for square in self.graph.listed[:size]:
            if self.excess[square] > 0:
                if height[square] == OUT_OF_REACH:
                    self.stranded += self.excess[square]
                else:
                    queue[queued] = square
                    queued += 1
        self.graph.spend(size // 4)
        return queued

    cdef int push_for_a_while(self, MoveSet* residual, int32_t active) except -1 nogil:
        """Until the heights have drifted so far below the truth that measuring again will pay."""
        cdef const int32_t* step
        cdef int32_t* height = self.height
        cdef int32_t square, neighbour, head = 0, tail = active, ring = self.graph.order
        cdef int64_t patience = self.graph.size // 4 + 1
        cdef uint32_t moves
        cdef int32_t lowest
        cdef int k, best = 0
        while head != tail and patience > 0:
            square = self.queue[head]
            head = head + 1 if head + 1 < ring else 0
            step = self.graph.steps[square & self.graph.split]
            while self.excess[square] > 0:
                moves, lowest = residual[square], OUT_OF_REACH
                while moves:
                    k = lowest_bit(moves)
                    moves &= moves - 1
                    best = k if height[square + step[k]] < lowest else best
                    lowest = min(lowest, height[square + step[k]])
                if lowest >= ring:
                    height[square] = OUT_OF_REACH
                    break
                patience -= height[square] != lowest + 1
                height[square], neighbour = lowest + 1, square + step[best]
                residual[square] ^= 1u << best
                residual[neighbour] ^= 1u << self.graph.reverse[best]
                self.excess[square] -= 1
                self.excess[neighbour] += 1
                if self.excess[neighbour] == 1:
                    self.queue[tail] = neighbour
                    tail = tail + 1 if tail + 1 < ring else 0
                self.graph.spend(4)
        return 0

    cdef int write_back(self, MoveSet* residual) except -1 nogil:
        """Give the graph the new edges, less those that a square has too many of."""
        cdef int32_t square, slot
        cdef uint32_t changed
        cdef bint used
        cdef int old
        for square in self.graph.listed[:self.graph.size]:
            if self.graph.vertices[square].colour:
                changed = residual[square] ^ self.graph.moves(square, USED)
                while changed:
                    slot = lowest_bit(changed)
                    changed &= changed - 1
                    used = residual[square] >> slot & 1
                    old = SPARE if used else USED
                    self.graph.change_move(square, slot, old, UNDECIDED ^ old)
                while self.graph.vertices[square].lack < 0:
                    self.graph.change(square, self.graph.next_edge(square, USED, 0), USED, SPARE)
            self.graph.watch.work(2)
        return 0


cdef int push_to_largest(CoverGraph graph, int64_t tolerated, IntList stranded) except -1 with gil:
    return (<Pusher> Pusher()).match(graph, tolerated, stranded)
