# The graph on which "cover" works. search.pyx tells the whole story.
#
# The graph has two colours, and its edges have no direction. For the knight, a vertex is a square.
# A cover is a set of edges that gives each vertex its demand: two edges, or one for a given end.
#
# For a piece that has one-way moves or no two colours, the graph is split. Square s becomes twins:
# its exit, vertex 2s of colour 0, and its entry, vertex 2s + 1 of colour 1. A move is an edge from
# an exit to an entry. Each vertex demands one edge, but a given start's entry and a given end's
# exit demand none. A route passes from an entry to its twin with no edge.
#
# Free ends are edges to a hub. Hub c is vertex area + c; it is adjacent to the vertices of colour
# c, and its demand is the number of free ends that must have that colour.
#
# For a route that is not a tour, so many vertices of each colour are to be skipped. A skipped
# vertex gives its edges to more hubs of its colour: one to area + 2 + c, and one to area + 4 + c.
#
# An edge is named from either end as (vertex, slot). Slots 0 to 31 are moves, and the next three
# lead to hubs; a hub's own slots are the vertices. Each edge is in one of four states. This loop
# visits a vertex's edges in some states:
#
#     slot = graph.next_edge(vertex, states, 0)
#     while slot != NO_SLOT:
#         neighbour = graph.across(vertex, slot)
#         slot = graph.next_edge(vertex, states, slot + 1)
#
# From common/: Arena, Watch, Grid and pack_squares.

cdef enum:
    SPARE = 1    # not in the cover at present
    USED = 2     # in the cover at present
    FIXED = 4    # in the cover, and must stay there
    DROPPED = 8  # must stay out
    COVERED = USED | FIXED
    UNDECIDED = SPARE | USED
    ALIVE = SPARE | USED | FIXED
    HUB_SLOT = 32
    SKIP_SLOT = 33  # and the next
    TO_TWIN = 32    # in place of a move, for `follow`
    HUBS = 6
    NO_SLOT = -1
    NO_COLOURS = 0  # as the scale of the colouring, it asks for the split graph
    EFFORT_PER_NODE = 4096


cdef struct Vertex:
    uint32_t undecided   # a set of moves
    uint32_t covered     # a set of moves
    int32_t lack         # demand less covered edges; negative when there are too many
    uint16_t hub_states  # four bits for each slot that leads to a hub; 0 if it has no edge
    int8_t demand        # unless it is a hub
    uint8_t colour


cdef struct HubWord:
    uint64_t slots[4]  # by state: slots[lowest_bit(state)]


@cython.final
@cython.internal
cdef class CoverGraph:
    """A graph that is not split takes each move both ways, even if the piece cannot."""

    cdef Grid grid
    cdef Watch watch
    cdef Arena arena
    cdef Vertex* vertices
    cdef uint32_t* dropped         # a set of moves for each vertex; kept apart, as few have any
    cdef uint8_t* trail            # the XOR of 1 + each covered move, packed close for `follow`
    cdef int32_t* listed           # the free vertices, then the hubs: a board may be mostly holes
    cdef int32_t size, area, order  # free vertices; those of holes too; the hubs too
    cdef int split                 # 1 or 0, so that `vertex >> split` is a square
    cdef int full_demand           # of a vertex that is not an end
    cdef int move_count
    cdef int32_t steps[2][TO_TWIN + 1]  # what a move adds to a vertex; [1] is for entries
    cdef int reverse[TO_TWIN + 1]  # the slot of the same edge at its other end
    cdef int32_t start, end        # vertices
    cdef int32_t length            # the vertices in the route that is sought
    cdef int32_t kept              # a closed route's first square, which may not be left out
    cdef int64_t excess            # the total demand of colour 0, less that of colour 1
    cdef int free_ends
    cdef bint closed, skips
    cdef bint balanced             # false if colours alone rule out a cover
    cdef HubWord* hub_slots[HUBS]  # a hub's bit sets are long: word w is for vertices 64w onwards
    cdef int32_t hub_edges[HUBS][4]  # how many edges each hub has in each state
    cdef int32_t hub_demands[HUBS]
    cdef int64_t counted           # the effort that has been counted as nodes
    cdef int64_t effort            # work done so far: a clock that is the same on every machine

    def __cinit__(
        self, Grid grid not None, int32_t start, int32_t end, bint closed, int32_t scale,
        bint chequered, Watch watch not None,
    ):
        cdef int split = scale == NO_COLOURS
        if grid.size < 2 or scale < 0 or (start == end != NO_SQUARE):
            raise ValueError("a cover needs two free squares, and two different ends")
        if grid.area > (INT32_MAX // 4) >> split:
            raise ValueError("the board is too large to be split")
        self.grid, self.watch, self.arena = grid, watch, new_arena()
        self.split, self.full_demand, self.closed = split, 2 - split, closed
        self.area, self.length = grid.area << split, grid.size << split
        self.order = self.area + HUBS
        self.start = self.end = NO_SQUARE
        self.kept = start if closed else NO_SQUARE
        if not closed and start != NO_SQUARE:
            self.start = (grid.checked(start) << split) + split
        if not closed and end != NO_SQUARE:
            self.end = grid.checked(end) << split
        self.free_ends = 0 if closed else (start == NO_SQUARE) + (end == NO_SQUARE)
        self.number_moves()
        with nogil:
            self.vertices = <Vertex*> self.arena.take(self.order, sizeof(Vertex))
            self.dropped = <uint32_t*> self.arena.take(self.area, sizeof(uint32_t))
            self.trail = <uint8_t*> self.arena.take(self.area, 1)
            self.listed = <int32_t*> self.arena.take(self.length + HUBS, sizeof(int32_t))
            self.add_squares(scale, chequered)

    cdef int number_moves(self) except -1:
        """In a split graph, a move has the same slot at the exit and at the entry."""
        cdef int k
        self.move_count = self.grid.move_count
        for k in range(0 if self.split else self.grid.move_count):
            self.move_count = max(self.move_count, self.grid.reverse[k] + 1)
        if self.move_count > HUB_SLOT:
            raise ValueError("a graph that is not split takes at most 32 moves and reverses")
        for k in range(self.move_count):
            self.steps[0][k] = self.grid.step[k] * (1 + self.split) + self.split
            self.steps[1][k] = -self.steps[0][k]
            self.reverse[k] = k if self.split else self.grid.reverse[k]
        self.steps[0][TO_TWIN], self.steps[1][TO_TWIN], self.reverse[TO_TWIN] = 1, -1, TO_TWIN
        return 0

    cdef int add_squares(self, int32_t scale, bint chequered) except -1 nogil:
        cdef int32_t row, col, square = 0
        cdef uint32_t moves
        for row in range(self.grid.rows):
            for col in range(self.grid.cols):
                if not self.grid.is_free(square):
                    pass
                elif self.split:
                    self.add_vertex(2 * square, 0, self.grid.read(self.grid.moves, square))
                    self.add_vertex(2 * square + 1, 1, self.moves_into(square))
                    self.trail[2 * square] = self.trail[2 * square + 1] = 1 + TO_TWIN
                else:
                    moves = self.grid.read(self.grid.links, square)
                    self.add_vertex(square, colour_at(row, col, scale, chequered), moves)
                square += 1
                self.watch.work(1)
        for square in range(HUBS):
            self.listed[self.size + square] = self.area + square
        return 0

    cdef inline uint32_t moves_into(self, int32_t square) noexcept nogil:
        cdef uint64_t backwards = self.grid.read(self.grid.entries, square)
        cdef uint32_t moves = 0
        while backwards:
            moves |= 1u << self.grid.reverse[lowest_bit(backwards)]
            backwards &= backwards - 1
        return moves

    cdef inline void add_vertex(self, int32_t vertex, int colour, uint32_t moves) noexcept nogil:
        cdef int demand = self.full_demand - (vertex == self.start or vertex == self.end)
        self.vertices[vertex] = Vertex(moves, 0, demand, 0, demand, colour)
        self.excess += -demand if colour else demand
        self.listed[self.size] = vertex
        self.size += 1

    cdef int add_hubs(self, int32_t skipped_0, int32_t skipped_1) except -1 nogil:
        # Every edge has an end of each colour, so the hubs must even out the two total demands.
        cdef int64_t excess = self.excess - self.full_demand * (<int64_t> skipped_0 - skipped_1)
        cdef int hub
        self.balanced = -self.free_ends <= excess <= self.free_ends
        self.skips, self.length = skipped_0 or skipped_1, self.length - skipped_0 - skipped_1
        for hub in range(2 + 2 * self.full_demand if self.balanced else 0):
            if hub < 2:
                self.add_hub(hub, (self.free_ends + (-excess if hub else excess)) // 2)
            else:
                self.add_hub(hub, skipped_1 if hub % 2 else skipped_0)
        return 0

    cdef int add_hub(self, int hub, int32_t demand) except -1 nogil:
        cdef int32_t vertex
        cdef Vertex* centre = &self.vertices[self.area + hub]
        centre.colour, centre.lack, self.hub_demands[hub] = 1 - hub % 2, demand, demand
        if not demand:
            return 0
        self.hub_slots[hub] = <HubWord*> self.arena.take(self.area // 64 + 1, sizeof(HubWord))
        for vertex in self.listed[:self.size]:
            if self.vertices[vertex].colour == hub % 2 and not self.is_given(vertex):
                self.vertices[vertex].hub_states |= SPARE << 4 * (hub // 2)
                self.hub_slots[hub][vertex >> 6].slots[0] |= <uint64_t> 1 << (vertex & 63)
                self.hub_edges[hub][0] += 1
            self.watch.work(1)
        return 0

    cdef inline bint is_given(self, int32_t vertex) noexcept nogil:
        """Whether its square is the given start or end. Such a vertex has no edge to a hub."""
        cdef int32_t twin = self.twin(vertex)
        return vertex >> self.split == self.kept or (
            self.start in (vertex, twin) or self.end in (vertex, twin)
        )

    cdef inline int32_t twin(self, int32_t vertex) noexcept nogil:
        """The other vertex of the same square. Unless the graph is split, the vertex itself."""
        return vertex ^ self.split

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

    cdef inline uint32_t moves(self, int32_t vertex, int states) noexcept nogil:
        """The set of moves whose edges are in one of the states. The vertex must not be a hub."""
        cdef uint32_t undecided = self.vertices[vertex].undecided
        cdef uint32_t covered = self.vertices[vertex].covered
        return (
            (undecided & ~covered if states & SPARE else 0)
            | (undecided & covered if states & USED else 0)
            | (covered & ~undecided if states & FIXED else 0)
            | (self.dropped[vertex] if states & DROPPED else 0)
        )

    cdef inline uint32_t hub_bits(self, int32_t vertex, int states) noexcept nogil:
        """One bit for each edge to a hub that is in one of the states, placed as in Vertex."""
        return self.vertices[vertex].hub_states & states * 0x111

    cdef inline int32_t next_edge(self, int32_t vertex, int states, int32_t slot) noexcept nogil:
        """The first slot, from `slot` on, whose edge is in one of the states."""
        cdef uint32_t rest
        if vertex >= self.area:
            return self.next_hub_edge(vertex, states, slot)
        if slot < HUB_SLOT:
            if rest := self.moves(vertex, states) >> slot:
                return slot + lowest_bit(rest)
            slot = HUB_SLOT
        rest = self.hub_bits(vertex, states) >> 4 * (slot - HUB_SLOT)
        return slot + (lowest_bit(rest) >> 2) if rest else NO_SLOT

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
        cdef int32_t total = 0
        cdef int state
        if vertex < self.area:
            return count_bits(
                <uint64_t> self.hub_bits(vertex, states) << 32 | self.moves(vertex, states)
            )
        for state in range(4):
            if states >> state & 1:
                total += self.hub_edges[vertex - self.area][state]
        return total

    cdef inline bint has_free_end(self) noexcept nogil:
        return self.degree(self.area, UNDECIDED) or self.degree(self.area + 1, UNDECIDED)

    cdef inline int32_t slot_of_hub(self, int32_t hub) noexcept nogil:
        return HUB_SLOT + (hub - self.area) // 2

    cdef inline bint is_skipped(self, int32_t vertex) noexcept nogil:
        return self.hub_bits(vertex, COVERED) >> 4 != 0

    cdef inline int32_t along(self, int32_t vertex, int move) noexcept nogil:
        return vertex + self.steps[vertex & self.split][move]

    cdef inline int32_t across(self, int32_t vertex, int32_t slot) noexcept nogil:
        if vertex >= self.area:
            return slot
        if slot < HUB_SLOT:
            return self.along(vertex, slot)
        return self.area + 2 * (slot - HUB_SLOT) + self.vertices[vertex].colour

    cdef inline int32_t slot_to(self, int32_t vertex, int32_t other, int states) noexcept nogil:
        """The slot of the edge to a vertex of the other colour, if it is in one of the states."""
        cdef int32_t slot
        cdef uint32_t moves
        if vertex >= self.area:
            slot = self.slot_of_hub(vertex)
            return other if other < self.area and self.state_of(other, slot) & states else NO_SLOT
        if other >= self.area:
            slot = self.slot_of_hub(other)
            return slot if self.state_of(vertex, slot) & states else NO_SLOT
        moves = self.moves(vertex, states)
        while moves and self.along(vertex, lowest_bit(moves)) != other:
            moves &= moves - 1
        return lowest_bit(moves) if moves else NO_SLOT

    cdef inline bint is_covered(self, int32_t vertex, int32_t slot) noexcept nogil:
        if slot >= HUB_SLOT:
            return self.state_of(vertex, slot) & COVERED != 0
        return self.vertices[vertex].covered >> slot & 1

    cdef inline int state_of(self, int32_t vertex, int32_t slot) noexcept nogil:
        if slot >= HUB_SLOT:
            return self.vertices[vertex].hub_states >> 4 * (slot - HUB_SLOT) & 0xF
        if self.vertices[vertex].undecided >> slot & 1:
            return USED if self.is_covered(vertex, slot) else SPARE
        return FIXED if self.is_covered(vertex, slot) else DROPPED

    cdef inline void change(self, int32_t vertex, int32_t slot, int old, int new) noexcept nogil:
        """Move an edge from one state to another."""
        if vertex >= self.area:
            self.change_hub_edge(slot, vertex, old, new)
        elif slot >= HUB_SLOT:
            self.change_hub_edge(vertex, self.across(vertex, slot), old, new)
        else:
            self.change_move(vertex, slot, old, new)

    cdef inline void change_move(self, int32_t vertex, int move, int old, int new) noexcept nogil:
        self.change_end(self.along(vertex, move), self.reverse[move], old, new)
        self.change_end(vertex, move, old, new)

    cdef inline void change_end(self, int32_t vertex, int move, int old, int new) noexcept nogil:
        cdef Vertex* changed = &self.vertices[vertex]
        cdef int gained = is_among(new, COVERED) - is_among(old, COVERED)
        if is_among(old, UNDECIDED) != is_among(new, UNDECIDED):
            changed.undecided ^= 1u << move
        if (old == DROPPED) != (new == DROPPED):
            self.dropped[vertex] ^= 1u << move
        if gained:
            changed.covered ^= 1u << move
            changed.lack -= gained
            self.trail[vertex] ^= 1 + move

    cdef void change_hub_edge(self, int32_t vertex, int32_t hub, int old, int new) noexcept nogil:
        cdef int source = lowest_bit(old), target = lowest_bit(new), number = hub - self.area
        cdef int gained = is_among(new, COVERED) - is_among(old, COVERED)
        self.vertices[vertex].hub_states ^= (old ^ new) << 4 * (number // 2)
        self.hub_slots[number][vertex >> 6].slots[source] ^= <uint64_t> 1 << (vertex & 63)
        self.hub_slots[number][vertex >> 6].slots[target] ^= <uint64_t> 1 << (vertex & 63)
        self.hub_edges[number][source] -= 1
        self.hub_edges[number][target] += 1
        self.vertices[vertex].lack -= gained
        self.vertices[hub].lack -= gained

    cdef int32_t path_end(self) noexcept nogil:
        """An end of the cover's one path: the start, if that is given or the graph is split."""
        cdef int32_t vertex
        if self.start != NO_SQUARE:
            return self.start
        vertex = self.next_hub_edge(self.area + self.split, COVERED, 0)
        return vertex if vertex != NO_SLOT else self.next_hub_edge(self.area + 1, COVERED, 0)

    cdef int32_t follow(self, int32_t first, int32_t* found, int32_t most) except -1 nogil:
        """List up to `most` vertices of the cover, onwards from `first`. Returns how many.

        From an entry, that is in the piece's direction.
        """
        cdef const uint8_t* trail = self.trail
        cdef int32_t vertex = first, length = 0
        cdef uint32_t covered = self.vertices[first].covered
        cdef int move = TO_TWIN if self.split else lowest_bit(covered) if covered else NO_SLOT
        while length < most:
            found[length] = vertex
            length += 1
            if length % STRETCH == 0:
                self.spend(STRETCH)
            if move == NO_SLOT:
                break
            vertex = self.along(vertex, move)
            if vertex == first:
                break
            move = (trail[vertex] ^ (1 + self.reverse[move])) - 1
        self.spend(length % STRETCH)
        return length

    cdef bytes packed(self, int32_t* route, int32_t length):
        """Turn what `follow` has listed into squares, in place, and pack them."""
        cdef int32_t at
        for at in range(length // 2 if self.split else 0):
            route[at] = route[2 * at] >> 1
        return pack_squares(route, length >> self.split)


cdef inline bint is_among(int state, int states) noexcept nogil:
    return state & states != 0
