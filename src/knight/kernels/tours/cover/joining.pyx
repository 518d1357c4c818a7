# Joining a cover's loops. A loop is one of its cycles, or its one path together with the hubs.
#
#     a --- b        a     b      Where edges a-b and c-d lie in different loops, and a-c and b-d
#               =>   |     |      are spare, swapping the pairs makes one loop of the two.
#     c --- d        c     d      Joined loops are tracked by union-find, without walking them.
#
# From graph.pyx: CoverGraph. From common/: Arena and IntList.

cdef enum:
    SMALL_LOOP = 256  # squares
    NO_LOOP = -1


@cython.final
@cython.internal
cdef class Joiner:
    cdef CoverGraph graph
    cdef Arena arena
    cdef int32_t* loop_of   # for each vertex, the loop in which it was found
    cdef int32_t* members   # the vertices, loop after loop
    cdef IntList offset     # loop i is members[offset[i]:offset[i + 1]]
    cdef IntList parent     # the union-find forest; a root stands for a group of joined loops
    cdef IntList weight     # for a root, the vertices in its group
    cdef IntList sibling    # links the loops of a group in a ring
    cdef IntList lately     # squares at which loops were joined
    cdef int32_t groups
    cdef int32_t largest    # the root of the heaviest group

    def __cinit__(self, CoverGraph graph not None):
        self.graph, self.arena = graph, new_arena()
        self.loop_of = <int32_t*> self.arena.take(graph.order, sizeof(int32_t))
        self.members = <int32_t*> self.arena.take(graph.order, sizeof(int32_t))
        self.offset, self.parent = new_list(), new_list()
        self.weight, self.sibling, self.lately = new_list(), new_list(), new_list()

    cdef int join_all(self) except -1 nogil:
        """Join until nothing more can be joined. True if one loop is left."""
        cdef int32_t loop, at, before = INT32_MAX, passes = 0
        self.find_loops()
        while 1 < self.groups < before:
            before, passes = self.groups, passes + 1
            for loop in range(self.parent.size):
                # Every swap has a side outside the largest group, so looking there is enough.
                at = self.offset.items[loop]
                while at < self.offset.items[loop + 1] and self.root(loop) != self.largest:
                    if self.members[at] < self.graph.area and self.join_at(self.members[at]):
                        if passes > 2:
                            self.join_around(self.members[at])
                    self.graph.spend(2)
                    at += 1
                self.graph.spend(1)
        return self.groups == 1

    cdef int join_around(self, int32_t square) except -1 nogil:
        """One swap can make way for the next, all along a corridor. Follow that, not pass by pass.

        A new swap uses an edge that the last one changed, so it has a corner that is a move away.
        """
        cdef uint32_t moves
        self.lately.append(square)
        while self.lately.size:
            square = self.lately.pop()
            moves = self.graph.moves(square, ALIVE)
            while moves:
                if self.join_at(self.graph.along(square, lowest_bit(moves))):
                    self.lately.append(self.graph.along(square, lowest_bit(moves)))
                moves &= moves - 1
            self.graph.spend(16)
        return 0

    cdef int32_t join_if_small(self, int32_t square) except -2 nogil:
        """Between calls of `join_all`, join a small cycle without walking the whole board.

        Returns the cycle through `square` if it is small and cannot be joined. It gets a label of
        its own; the other labels are stale by now, but are good enough to mean "somewhere else".
        It must be shorter than the route that is sought, or to demand a way out would be unsound.
        """
        cdef int32_t at, loop = self.parent.size
        cdef int32_t most = min(<int32_t> SMALL_LOOP, self.graph.length // 2)
        cdef int32_t length = self.graph.follow(square, self.members, most)
        if not loop or length == most:
            return NO_LOOP
        if count_bits(self.graph.moves(self.members[length - 1], COVERED)) < self.graph.full_demand:
            return NO_LOOP  # it is the path
        self.offset.items[loop] = 0
        self.add_loop(length)
        for at in range(length):
            if self.join_at(self.members[at]):
                return NO_LOOP
        return loop

    cdef int find_loops(self) except -1 nogil:
        cdef int32_t square, hub, length
        self.offset.size = self.parent.size = self.weight.size = self.sibling.size = 0
        self.groups = self.largest = 0
        self.offset.append(0)
        for square in self.graph.listed[:self.graph.size + HUBS]:
            self.loop_of[square] = NO_LOOP
            self.graph.watch.work(1)
        if not self.graph.closed:
            length = self.graph.follow(self.graph.path_end(), self.members, INT32_MAX)
            for hub in range(self.graph.area, self.graph.area + 2):
                self.members[length] = hub
                length += 1
            self.add_loop(length)
        for square in self.graph.listed[:self.graph.size]:
            if self.loop_of[square] == NO_LOOP and self.graph.vertices[square].demand:
                length = self.graph.follow(square, self.members + self.offset.last(), INT32_MAX)
                self.add_loop(length)
                self.groups -= self.graph.is_skipped(square)  # it needs a label, but no joining
            self.graph.watch.work(1)
        return 0

    cdef int add_loop(self, int32_t length) except -1 nogil:
        cdef int32_t at, first = self.offset.last(), loop = self.parent.size
        for at in range(first, first + length):
            self.loop_of[self.members[at]] = loop
            self.graph.watch.work(1)
        self.offset.append(first + length)
        self.parent.append(loop)
        self.sibling.append(loop)
        self.weight.append(length)
        self.groups += 1
        if length > self.weight.items[self.largest]:
            self.largest = loop
        return 0

    cdef inline int32_t root(self, int32_t loop) noexcept nogil:
        cdef int32_t* parent = self.parent.items
        while parent[loop] != loop:
            parent[loop] = parent[parent[loop]]
            loop = parent[loop]
        return loop

    cdef inline bint is_skipped(self, int32_t loop) noexcept nogil:
        return self.graph.is_skipped(self.members[self.offset.items[loop]])

    cdef inline int32_t group_of(self, int32_t vertex) noexcept nogil:
        return self.root(self.loop_of[vertex])

    cdef inline bint join_at(self, int32_t a) noexcept nogil:
        cdef uint32_t spare = self.graph.moves(a, SPARE)
        cdef int32_t c
        cdef int slot
        while spare:
            slot = lowest_bit(spare)
            spare &= spare - 1
            c = self.graph.along(a, slot)
            if self.group_of(a) != self.group_of(c) and self.swap(a, slot, c):
                self.unite(self.group_of(a), self.group_of(c))
                return True
        return False

    cdef bint swap(self, int32_t a, int a_c, int32_t c) noexcept nogil:
        """Make the swap pictured above, if some b and d allow it. Either may be a hub."""
        cdef int32_t b, c_d, b_d, a_b = self.graph.next_edge(a, USED, 0)
        while NO_SLOT < a_b < SKIP_SLOT:
            b = self.graph.across(a, a_b)
            c_d = self.graph.next_edge(c, USED, 0)
            while NO_SLOT < c_d < SKIP_SLOT:
                b_d = self.graph.slot_to(b, self.graph.across(c, c_d), SPARE)
                if b_d != NO_SLOT:
                    self.graph.change(a, a_b, USED, SPARE)
                    self.graph.change(c, c_d, USED, SPARE)
                    self.graph.change(a, a_c, SPARE, USED)
                    self.graph.change(b, b_d, SPARE, USED)
                    return True
                c_d = self.graph.next_edge(c, USED, c_d + 1)
            a_b = self.graph.next_edge(a, USED, a_b + 1)
        return False

    cdef void unite(self, int32_t kept, int32_t absorbed) noexcept nogil:
        cdef int32_t* weight = self.weight.items
        cdef int32_t* sibling = self.sibling.items
        if weight[kept] < weight[absorbed]:
            kept, absorbed = absorbed, kept
        self.parent.items[absorbed] = kept
        weight[kept] += weight[absorbed]
        sibling[kept], sibling[absorbed] = sibling[absorbed], sibling[kept]
        self.groups -= 1
        if absorbed == self.largest or weight[kept] > weight[self.largest]:
            self.largest = kept

    cdef int list_group(self, int32_t group, IntList vertices) except -1 nogil:
        cdef int32_t at, loop = group
        vertices.size = 0
        while True:
            for at in range(self.offset.items[loop], self.offset.items[loop + 1]):
                vertices.append(self.members[at])
                self.graph.spend(1)
            loop = self.sibling.items[loop]
            if loop == group:
                return 0
