# Where the free ends should go; or a proof that no two places are enough.
#
# Let go of the ends, and take a largest matching of the squares. Its rigid edges (pruning.pyx) may
# seal the board into regions, and a tour of k regions makes at least k - 1 moves between them.
#
# A tour differs from the matching by alternating cycles, which hold no rigid edge, and by chains:
# alternating paths along which an end has moved. Each square that lacks an edge starts one chain.
# If none does, there is just one, which starts by giving up any edge. A chain never returns to a
# strong component that it has left, so one pass over the components finds the most moves between
# regions that it can hold. If the chains together hold fewer than k - 1, there is no tour.
#
# Otherwise the best chain is where an end does most good, and we move it there. A search would find
# that out a region at a time, and again for every place of the other end.
#
# From pruning.pyx: Pruner. From matching.pyx: Matcher.

cdef enum:
    CROSSING_SHIFT = 32  # a chain's worth is its moves between regions, and then its rigid edges


@cython.final
@cython.internal
cdef class EndPlacer:
    cdef CoverGraph graph
    cdef Matcher matcher
    cdef Pruner pruner
    cdef Arena arena
    cdef int32_t* region     # for each square, the first square of its region
    cdef int64_t* worth      # for each component, that of the best chain from there
    cdef IntList ends        # the squares that lack an edge, once for each
    cdef IntList hints       # gets the variables of the chain's moves between regions
    cdef uint64_t turn       # how often the ends have been placed before; each time is different
    cdef uint64_t draws
    cdef int32_t regions, most_crossings

    def __cinit__(self, Pruner pruner not None, IntList hints not None, uint64_t turn):
        self.hints, self.turn = hints, turn
        self.pruner, self.graph, self.matcher = pruner, pruner.graph, pruner.choices.matcher
        self.arena, self.ends = new_arena(), new_list()
        self.region = <int32_t*> self.arena.take(self.graph.area, sizeof(int32_t))
        self.worth = <int64_t*> self.arena.take(self.graph.size, sizeof(int64_t))

    cdef int place(self) except -1 nogil:
        """At level 0, on a complete cover, which must then be mended. False if there is no tour."""
        cdef int32_t at
        self.let_go()
        self.find_regions()
        if not self.ends.size:
            self.open_at_best_square()
            self.most_crossings = self.best_chain(self.ends.items[0]) >> CROSSING_SHIFT
        else:
            for at in range(self.ends.size):
                self.most_crossings += self.best_chain(self.ends.items[at]) >> CROSSING_SHIFT
        if self.most_crossings < self.regions - 1:
            return False
        for at in range(self.ends.size):
            if at:
                self.find_regions()
            self.weigh_chains(self.graph.vertices[self.ends.items[at]].colour)
            self.move_end(self.ends.items[at])
        self.matcher.disturbed.append(self.graph.area)
        self.matcher.disturbed.append(self.graph.area + 1)
        return True

    cdef int let_go(self) except -1 nogil:
        """Take the free ends off their hubs, and if an alternating path joins them, use it."""
        cdef int32_t hub, square
        for hub in range(self.graph.area, self.graph.area + 2):
            while (square := self.graph.next_edge(hub, USED, 0)) != NO_SLOT:
                self.graph.change(square, HUB_SLOT, USED, SPARE)
                self.ends.append(square)
        if self.ends.size == 2 and self.graph.demand(self.graph.area) == 1:
            self.matcher.begin_search(NO_SQUARE)
            self.matcher.mark(self.ends.items[0], NO_SQUARE)
            self.matcher.spread(self.graph.vertices[self.ends.items[0]].colour)
            if self.matcher.has_reached(self.ends.items[1]):
                self.matcher.swap_along(self.ends.items[1])
                self.ends.size = 0
        return 0

    cdef int find_regions(self) except -1 nogil:
        cdef const int32_t* component
        cdef int32_t first, square, neighbour, at
        cdef uint32_t moves
        self.pruner.find_components(self.graph.area)
        component, self.regions = self.pruner.component, 0
        self.matcher.begin_search(NO_SQUARE)
        for first in self.graph.listed[:self.graph.size]:
            if self.matcher.has_reached(first):
                continue
            self.regions += 1
            at = self.matcher.reached.size
            self.matcher.mark(first, NO_SQUARE)
            while at < self.matcher.reached.size:
                square = self.matcher.reached.items[at]
                self.region[square] = first
                at += 1
                if not self.matcher.has_reached(self.graph.twin(square)):
                    self.matcher.mark(self.graph.twin(square), square)
                moves = self.graph.moves(square, ALIVE)
                while moves:
                    neighbour = self.graph.along(square, lowest_bit(moves))
                    if not self.matcher.has_reached(neighbour) and (
                        self.graph.is_covered(square, lowest_bit(moves))
                        or component[square] == component[neighbour]
                    ):
                        self.matcher.mark(neighbour, square)
                    moves &= moves - 1
        return 0

    cdef inline int64_t* worth_from(self, int32_t square) noexcept nogil:
        return &self.worth[self.pruner.component[square] - self.graph.order - 1]

    cdef inline int64_t worth_by(self, int32_t square, int32_t neighbour) noexcept nogil:
        cdef int64_t crosses = self.region[square] != self.region[neighbour]
        cdef bint is_rigid = self.pruner.component[square] != self.pruner.component[neighbour]
        return self.worth_from(neighbour)[0] + (crosses << CROSSING_SHIFT) + is_rigid

    cdef int weigh_chains(self, int colour) except -1 nogil:
        """For chains that begin on that colour. Those of colour 1 run against the edges."""
        cdef int32_t at, square, neighbour, size = self.graph.size
        cdef int64_t* most
        cdef uint32_t moves
        memset(self.worth, 0, size * sizeof(int64_t))
        for at in range(size):
            square = self.pruner.finished[size - 1 - at if colour else at]
            most, moves = self.worth_from(square), self.matcher.onward(square, colour)
            while moves:
                neighbour = self.graph.along(square, lowest_bit(moves))
                most[0] = max(most[0], self.worth_by(square, neighbour))
                moves &= moves - 1
            self.graph.spend(2)
        return 0

    cdef int64_t best_chain(self, int32_t end) except -1 nogil:
        self.weigh_chains(self.graph.vertices[end].colour)
        return self.worth_from(end)[0]

    cdef int open_at_best_square(self) except -1 nogil:
        """Give up the edge where the best of all chains begins. Its far side is the other end."""
        cdef int32_t at, square, slot, best = NO_SQUARE, size = self.graph.size
        cdef int32_t first = self.draw() % size if self.turn % 2 else 0
        self.weigh_chains(0)
        for at in range(first, first + size):
            square = self.graph.listed[at if at < size else at - size]
            if not self.graph.vertices[square].colour and self.graph.moves(square, USED) and (
                best == NO_SQUARE or self.worth_from(square)[0] > self.worth_from(best)[0]
            ):
                best = square
        slot = self.graph.next_edge(best, USED, 0)
        self.graph.change(best, slot, USED, SPARE)
        self.matcher.disturbed.append(self.graph.across(best, slot))
        return self.ends.append(best)

    cdef int move_end(self, int32_t end) except -1 nogil:
        """Along its best chain, and then some way on, past obstacles that no count can see."""
        cdef int32_t at, before, slot, square = end, done = 0
        cdef int colour = self.graph.vertices[end].colour
        cdef const int32_t* reached = self.follow_best_chains(end)
        cdef bint goes_furthest = self.draw() % 2 or self.turn == 0
        for at in range(self.matcher.reached.size):
            if self.graph.vertices[reached[at]].colour == colour and (
                not self.worth_from(reached[at])[0]
            ):
                done += 1
                if goes_furthest or self.draw() % done == 0:
                    square = reached[at]
        self.matcher.swap_along(square)
        self.matcher.disturbed.append(square)
        while (before := self.matcher.came_from[square]) != NO_SQUARE:
            if self.region[before] != self.region[square]:
                slot = self.graph.slot_to(square, before, USED)
                self.hints.append(self.pruner.choices.variable(square, slot))
            square = before
        return 0

    cdef const int32_t* follow_best_chains(self, int32_t end) except NULL nogil:
        """Breadth-first. Returns the squares reached."""
        cdef int colour = self.graph.vertices[end].colour
        cdef int32_t square, neighbour, at = 0
        cdef uint32_t moves
        self.matcher.begin_search(NO_SQUARE)
        self.matcher.mark(end, NO_SQUARE)
        while at < self.matcher.reached.size:
            square = self.matcher.reached.items[at]
            at += 1
            moves = self.matcher.onward(square, colour)
            while moves:
                neighbour = self.graph.along(square, lowest_bit(moves))
                moves &= moves - 1
                if not self.matcher.has_reached(neighbour) and (
                    self.worth_by(square, neighbour) >= self.worth_from(square)[0]
                ):
                    self.matcher.mark(neighbour, square)
        return self.matcher.reached.items

    cdef inline uint64_t draw(self) noexcept nogil:
        self.draws += 1
        return random_bits(self.turn, self.draws)


cdef int place_ends(Pruner pruner, IntList hints, uint64_t turn) except -1 with gil:
    cdef EndPlacer placer = EndPlacer(pruner, hints, turn)
    cdef bint is_possible
    with nogil:
        is_possible = placer.place()
    return is_possible
