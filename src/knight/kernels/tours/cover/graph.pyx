# The graph on which "cover" works. search.pyx tells the whole story.
#
# A cover is a set of edges that gives each vertex its demand: two edges, or one for a given end.
# Free ends are edges to a hub. Hub c is vertex area + c; it is adjacent to the squares of colour c,
# and its demand is the number of free ends that must have that colour.
#
# For a route that is not a tour, so many squares of each colour are to be skipped. A skipped square
# gives its two edges to two more hubs of its colour, at area + 2 + c and area + 4 + c.
#
# An edge is named from either end as (vertex, slot). A square's slots are its moves 0 to 7, and
# one for each of its hubs; a hub's slots are the squares. Each edge is in one of four states, and a
# square keeps a bit set of its slots for each. This loop visits a vertex's edges in some states:
#
#     slot = graph.next_edge(vertex, states, 0)
#     while slot != NO_SLOT:
#         neighbour = graph.across(vertex, slot)
#         slot = graph.next_edge(vertex, states, slot + 1)
#
# From common/: Arena, Watch and Grid.

cdef enum:
    SPARE = 1    # not in the cover at present
    USED = 2     # in the cover at present
    FIXED = 4    # in the cover, and must stay there
    DROPPED = 8  # must stay out
    COVERED = USED | FIXED
    UNDECIDED = SPARE | USED
    ALIVE = SPARE | USED | FIXED
    HUB_SLOT = 8
    SKIP_SLOT = 9  # and the next
    HUBS = 6
    NO_SLOT = -1
    EFFORT_PER_NODE = 4096


cdef struct Vertex:
    uint16_t slots[4]  # by state: slots[lowest_bit(state)]
    int32_t lack       # demand less covered edges; negative when there are too many
    int8_t demand      # a square's
    uint8_t colour


cdef struct HubWord:
    uint64_t slots[4]


@cython.final
@cython.internal
cdef class CoverGraph:
    cdef Grid grid
    cdef Watch watch
    cdef Arena arena
    cdef Vertex* vertices
    cdef uint8_t* links            # each square's covered moves again, packed close for `follow`
    cdef int32_t* listed           # the free squares, then the hubs: a board may be mostly holes
    cdef int32_t size, area, order  # free squares; all squares; all squares and the hubs
    cdef int32_t start, end
    cdef int32_t length            # of the route that is sought
    cdef int32_t kept              # a closed route's start, which may not be left out
    cdef int64_t excess            # the total demand of colour 0, less that of colour 1
    cdef int free_ends
    cdef bint closed, skips
    cdef bint balanced             # false if colours alone rule out a cover
    cdef HubWord* hub_slots[HUBS]  # a hub's bit sets are long: word w is for squares 64w onwards
    cdef int32_t hub_edges[HUBS][4]  # how many edges each hub has in each state
    cdef int32_t hub_demands[HUBS]
    cdef int64_t counted           # the effort that has been counted as nodes
    cdef int64_t effort            # work done so far: a clock that is the same on every machine

    def __cinit__(
        self, Grid grid not None, int32_t start, int32_t end, bint closed, int32_t scale,
        bint chequered, Watch watch not None,
    ):
        if grid.size < 2 or scale < 1 or (start == end != NO_SQUARE):
            raise ValueError("a cover needs two free squares, and two different ends")
        grid.require_bytes_both_ways()
        self.grid, self.watch, self.arena = grid, watch, new_arena()
        self.area, self.order, self.closed = grid.area, grid.area + HUBS, closed
        self.start = NO_SQUARE if closed or start == NO_SQUARE else grid.checked(start)
        self.end = NO_SQUARE if closed or end == NO_SQUARE else grid.checked(end)
        self.free_ends = 0 if closed else (start == NO_SQUARE) + (end == NO_SQUARE)
        with nogil:
            self.vertices = <Vertex*> self.arena.take(self.order, sizeof(Vertex))
            self.links = <uint8_t*> self.arena.take(self.area, 1)
            self.listed = <int32_t*> self.arena.take(grid.size + HUBS, sizeof(int32_t))
            self.excess = self.add_squares(scale, chequered)
        self.kept, self.length = start if closed else NO_SQUARE, grid.size

    cdef int64_t add_squares(self, int32_t scale, bint chequered) except? -1 nogil:
        cdef int32_t row, col, square = 0
        cdef int64_t excess = 0
        cdef Vertex* vertex
        for row in range(self.grid.rows):
            for col in range(self.grid.cols):
                if self.grid.is_free(square):
                    self.listed[self.size] = square
                    self.size += 1
                    vertex = &self.vertices[square]
                    vertex.colour = colour_at(row, col, scale, chequered)
                    vertex.slots[0] = self.grid.moves[square]
                    vertex.demand = vertex.lack = 2 - (square == self.start or square == self.end)
                    excess += -vertex.demand if vertex.colour else vertex.demand
                square += 1
                self.watch.work(1)
        for square in range(HUBS):
            self.listed[self.size + square] = self.area + square
        return excess

    cdef int add_hubs(self, int32_t skipped_0, int32_t skipped_1) except -1 nogil:
        # Every edge has an end of each colour, so the hubs must even out the two total demands.
        cdef int64_t excess = self.excess - 2 * (<int64_t> skipped_0 - skipped_1)
        cdef int hub
        self.balanced = -self.free_ends <= excess <= self.free_ends
        self.skips, self.length = skipped_0 or skipped_1, self.length - skipped_0 - skipped_1
        for hub in range(HUBS if self.balanced else 0):
            if hub < 2:
                self.add_hub(hub, (self.free_ends + (-excess if hub else excess)) // 2)
            else:
                self.add_hub(hub, skipped_1 if hub % 2 else skipped_0)
        return 0

    cdef int add_hub(self, int hub, int32_t demand) except -1 nogil:
        cdef int32_t square
        cdef Vertex* vertex = &self.vertices[self.area + hub]
        vertex.colour, vertex.lack, self.hub_demands[hub] = 1 - hub % 2, demand, demand
        if not demand:
            return 0
        self.hub_slots[hub] = <HubWord*> self.arena.take(self.area // 64 + 1, sizeof(HubWord))
        for square in self.listed[:self.size]:
            vertex = &self.vertices[square]
            if vertex.colour == hub % 2 and vertex.demand == 2 and square != self.kept:
                vertex.slots[0] |= 1 << HUB_SLOT + hub // 2
                self.hub_slots[hub][square >> 6].slots[0] |= <uint64_t> 1 << (square & 63)
                self.hub_edges[hub][0] += 1
            self.watch.work(1)
        return 0

    cdef inline int32_t demand(self, int32_t vertex) noexcept nogil:
        if vertex < self.area:
            return self.vertices[vertex].demand
        return self.hub_demands[vertex - self.area]

    cdef inline int spend(self, int64_t effort) except -1 nogil:
        self.effort += effort
        if self.effort >= self.counted + EFFORT_PER_NODE:  # so that progress shows in every phase
            self.counted = self.effort
            self.watch.count_node()
        return self.watch.work(2 * effort)

    cdef inline uint32_t slots(self, int32_t square, int states) noexcept nogil:
        cdef const uint16_t* slots = self.vertices[square].slots
        return (
            (slots[0] if states & SPARE else 0) | (slots[1] if states & USED else 0)
            | (slots[2] if states & FIXED else 0) | (slots[3] if states & DROPPED else 0)
        )

    cdef inline int32_t next_edge(self, int32_t vertex, int states, int32_t slot) noexcept nogil:
        """The first slot, from `slot` on, whose edge is in one of the states."""
        cdef uint32_t rest
        if vertex >= self.area:
            return self.next_hub_edge(vertex, states, slot)
        rest = self.slots(vertex, states) >> slot
        return slot + lowest_bit(rest) if rest else NO_SLOT

    cdef int32_t next_hub_edge(self, int32_t hub, int states, int32_t first) noexcept nogil:
        cdef const HubWord* words = self.hub_slots[hub - self.area]
        cdef uint64_t rest
        cdef int state
        if not self.degree(hub, states):
            return NO_SLOT
        while first < self.area:
            rest = 0
            for state in range(4):
                if states >> state & 1:
                    rest |= words[first >> 6].slots[state] >> (first & 63)
            if rest:
                return first + lowest_bit(rest)
            first = (first | 63) + 1
        return NO_SLOT

    cdef inline int32_t degree(self, int32_t vertex, int states) noexcept nogil:
        cdef uint32_t slots
        cdef int32_t total = 0
        cdef int state
        if vertex < self.area:
            slots = self.slots(vertex, states)
            return count_moves(slots & 0xFFu) + count_moves(slots >> HUB_SLOT)
        for state in range(4):
            if states >> state & 1:
                total += self.hub_edges[vertex - self.area][state]
        return total

    cdef inline bint has_free_end(self) noexcept nogil:
        return self.degree(self.area, UNDECIDED) or self.degree(self.area + 1, UNDECIDED)

    cdef inline int32_t slot_of_hub(self, int32_t hub) noexcept nogil:
        return HUB_SLOT + (hub - self.area) // 2

    cdef inline bint is_skipped(self, int32_t square) noexcept nogil:
        return self.slots(square, COVERED) >> SKIP_SLOT != 0

    cdef inline int32_t across(self, int32_t vertex, int32_t slot) noexcept nogil:
        if vertex >= self.area:
            return slot
        if slot < HUB_SLOT:
            return vertex + self.grid.step[slot]
        return self.area + 2 * (slot - HUB_SLOT) + self.vertices[vertex].colour

    cdef inline int32_t slot_to(self, int32_t vertex, int32_t other, int states) noexcept nogil:
        """The slot of the edge to a vertex of the other colour, if it is in one of the states."""
        cdef int32_t slot
        if vertex >= self.area:
            slot = self.slot_of_hub(vertex)
            return other if other < self.area and self.slots(other, states) >> slot & 1 else NO_SLOT
        slot = self.next_edge(vertex, states, 0)
        while slot != NO_SLOT and self.across(vertex, slot) != other:
            slot = self.next_edge(vertex, states, slot + 1)
        return slot

    cdef inline int state_of(self, int32_t square, int32_t slot) noexcept nogil:
        cdef const uint16_t* slots = self.vertices[square].slots
        return (
            (slots[0] >> slot & 1) * SPARE | (slots[1] >> slot & 1) * USED
            | (slots[2] >> slot & 1) * FIXED | (slots[3] >> slot & 1) * DROPPED
        )

    cdef inline void change(self, int32_t vertex, int32_t slot, int old, int new) noexcept nogil:
        """Move an edge from one state to another."""
        cdef int source = lowest_bit(old), target = lowest_bit(new)
        cdef int gained = ((new & COVERED) != 0) - ((old & COVERED) != 0)
        cdef int32_t other, hub
        if vertex >= self.area:
            vertex, slot = slot, self.slot_of_hub(vertex)
        other = self.across(vertex, slot)
        self.vertices[vertex].slots[source] ^= 1 << slot
        self.vertices[vertex].slots[target] ^= 1 << slot
        if slot >= HUB_SLOT:
            hub = other - self.area
            self.hub_slots[hub][vertex >> 6].slots[source] ^= <uint64_t> 1 << (vertex & 63)
            self.hub_slots[hub][vertex >> 6].slots[target] ^= <uint64_t> 1 << (vertex & 63)
            self.hub_edges[hub][source] -= 1
            self.hub_edges[hub][target] += 1
        else:
            self.vertices[other].slots[source] ^= self.grid.back[slot]
            self.vertices[other].slots[target] ^= self.grid.back[slot]
            if gained:
                self.links[vertex] ^= 1 << slot
                self.links[other] ^= self.grid.back[slot]
        self.vertices[vertex].lack -= gained
        self.vertices[other].lack -= gained

    cdef int32_t path_end(self) noexcept nogil:
        """An end of the cover's one path: the start, if that is given."""
        cdef int32_t square
        if self.start != NO_SQUARE:
            return self.start
        square = self.next_hub_edge(self.area, COVERED, 0)
        return square if square != NO_SLOT else self.next_hub_edge(self.area + 1, COVERED, 0)

    cdef int32_t follow(self, int32_t first, int32_t* squares, int32_t most) except -1 nogil:
        """List up to `most` squares of the cover, onwards from `first`. Returns how many."""
        cdef const uint8_t* links = self.links
        cdef const uint8_t* back = self.grid.back
        cdef const int32_t* step = self.grid.step
        cdef int32_t square = first, length = 0
        cdef uint32_t onward = links[first]
        cdef int slot
        while length < most:
            squares[length] = square
            length += 1
            if length % STRETCH == 0:
                self.spend(STRETCH)
            if not onward:
                break
            slot = lowest_bit(onward)
            square += step[slot]
            if square == first:
                break
            onward = links[square] ^ back[slot]
        self.spend(length % STRETCH)
        return length
