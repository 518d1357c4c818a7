# Finding a cover and mending it: bipartite matching, where a vertex may want two partners.
#
# An alternating path runs from a vertex that lacks an edge to another, along spare, used, spare,
# ... spare edges. Swapping the two states along it gives each end one more edge and leaves the
# vertices between as they were. If some lacking vertex has no such path, there is no cover (Berge).
#
# A greedy pass leaves few vertices lacking. They are paired off with near neighbours first, and
# each search heads straight for its partner, so its cost is about the length of the path it finds.
#
# From graph.pyx: CoverGraph. From common/: Arena, IntList and random_bits.

cdef enum:
    MENDED, STUCK, UNFINISHED  # how a search ends


cdef enum:
    FIRST_BOUND = 64      # vertices that a search may expand before the other end has a turn,
    BOUND_PER_SQUARE = 8  # and so many more for each unit of distance between them
    AIMED_SEARCHES = 2    # after these, both ends search at once
    NEARBY_SHARE = 8      # before a long search, a part as long looks for a nearer lacking vertex
    TURN = 64             # vertices that one side expands at a time, when both search
    NEAR_END = 40         # a distance from which an end may be moved without trying all else first
    TILE = 8              # the side of a region small enough to pair off in reading order
    SLACK = 8             # by which a random start may use one move more often than another
    SCATTERED = 64        # edges tried out of order first, or a small board would have few tours
    PAIRING_EFFORT = 12   # for each vertex: past this, edges are scarce, and pushing.pyx is quicker


cdef struct Forward:  # the moves that lead to later vertices
    int count, rarest
    int moves[HUB_SLOT]
    int64_t made[HUB_SLOT]  # how often a random start has used each


@cython.final
@cython.internal
cdef class Matcher:
    cdef CoverGraph graph
    cdef Arena arena
    cdef IntList disturbed   # vertices that may have too few edges, or too many
    cdef IntList waiting     # lacking vertices, all of one colour, the most recent last
    cdef IntList reached     # by the latest search; its source comes first
    cdef IntList rerouted    # the squares whose edges were swapped; the search empties it
    cdef uint32_t* seen      # equal to `stamp` where the latest search has been
    cdef uint32_t stamp
    cdef IntList other_side  # `reached` and `stamp` of the side that waits in `search_from_both`
    cdef uint32_t other_stamp
    cdef int32_t* came_from
    cdef uint64_t* heap      # distance to the goal << 32 | vertex, the least on top
    cdef int32_t heap_size
    cdef int32_t goal, goal_row, goal_col
    cdef int64_t last_effort  # at which `connect` gives up
    cdef bint gave_up
    cdef Forward forward[2]

    def __cinit__(self, CoverGraph graph not None):
        self.graph, self.arena = graph, new_arena()
        self.last_effort = INT64_MAX
        self.disturbed, self.waiting = new_list(), new_list()
        self.reached, self.other_side, self.rerouted = new_list(), new_list(), new_list()
        self.seen = <uint32_t*> self.arena.take(graph.order, sizeof(uint32_t))
        self.came_from = <int32_t*> self.arena.take(graph.order, sizeof(int32_t))
        self.heap = <uint64_t*> self.arena.take(graph.order, sizeof(uint64_t))

    cdef void list_forward(self, int side) noexcept nogil:
        """List the moves to later vertices, the earliest first. Side 1 is for entries."""
        cdef const int32_t* step = self.graph.steps[side]
        cdef Forward* forward = &self.forward[side]
        cdef int k, at
        for k in range(self.graph.move_count):
            if step[k] > 0:
                at = forward.count
                while at and step[forward.moves[at - 1]] > step[k]:
                    forward.moves[at] = forward.moves[at - 1]
                    at -= 1
                forward.moves[at] = k
                forward.count += 1

    cdef int begin(self, bint seeded, uint64_t seed) except -1 nogil:
        """Give most vertices their edges, in one pass."""
        self.list_forward(0)
        self.list_forward(1)
        return self.match_at_random(seed) if seeded else self.match_greedily()

    cdef int match_greedily(self) except -1 nogil:
        """In reading order, join each vertex to the earliest later vertices that lack an edge."""
        cdef const Forward* forward
        cdef int32_t vertex
        cdef int at
        for vertex in self.graph.listed[:self.graph.size]:
            self.graph.watch.count_node()
            forward = &self.forward[vertex & self.graph.split]
            for at in range(forward.count):
                if not self.graph.vertices[vertex].lack:
                    break
                self.use_if_wanted(vertex, forward.moves[at])
        return 0

    cdef int match_at_random(self, uint64_t seed) except -1 nogil:
        """The same, to random later vertices. Those furthest on are the likeliest to lack an edge,
        so to favour no direction, a move that has fallen behind the others is offered first."""
        cdef Forward* forward
        cdef int32_t vertex, lack
        cdef int k, turn, count
        cdef uint64_t bits
        self.scatter(seed)
        for vertex in self.graph.listed[:self.graph.size]:
            self.graph.watch.count_node()
            self.graph.watch.work(4)
            forward, bits = &self.forward[vertex & self.graph.split], random_bits(seed, vertex)
            count = forward.count
            for turn in range(2 * count):
                if not (lack := self.graph.vertices[vertex].lack):
                    break
                k = turn - count if turn >= count else (bits >> 8 * (turn & 7) & 0xFF) * count >> 8
                if turn == 0 and forward.made[k] > forward.made[forward.rarest] + SLACK:
                    k = forward.rarest
                self.use_if_wanted(vertex, forward.moves[k])
                forward.made[k] += lack - self.graph.vertices[vertex].lack
                if forward.made[k] < forward.made[forward.rarest]:
                    forward.rarest = k
            if self.graph.vertices[vertex].lack:
                self.borrow(vertex)
        return 0

    cdef void scatter(self, uint64_t seed) noexcept nogil:
        """Use a few edges anywhere on the board. The first four tries place the free ends."""
        cdef int32_t vertex, hub
        cdef int turn
        cdef uint64_t bits
        for turn in range(SCATTERED):
            bits, hub = random_bits(~seed, turn), self.graph.area + turn % 2
            vertex = self.graph.listed[(bits >> 3) % self.graph.size]
            if turn >= 4:
                self.use_if_wanted(vertex, bits % max(self.graph.move_count, <int> MAX_MOVES))
            elif (vertex := self.graph.next_edge(hub, SPARE, vertex)) != NO_SLOT:
                if self.graph.vertices[vertex].lack and self.graph.vertices[hub].lack:
                    self.graph.change(vertex, HUB_SLOT, SPARE, USED)

    cdef void borrow(self, int32_t square) noexcept nogil:
        """Try the shortest alternating paths, of three moves, which need no search."""
        cdef int32_t full, giver, first, second, third
        cdef uint32_t firsts = self.graph.moves(square, SPARE), seconds, thirds
        while firsts and self.graph.vertices[square].lack:
            first = lowest_bit(firsts)
            firsts &= firsts - 1
            full = self.graph.along(square, first)
            seconds = self.graph.moves(full, USED)
            while seconds:
                second = lowest_bit(seconds)
                seconds &= seconds - 1
                giver = self.graph.along(full, second)
                thirds = self.graph.moves(giver, SPARE)
                while thirds:
                    third = lowest_bit(thirds)
                    thirds &= thirds - 1
                    if self.graph.vertices[self.graph.along(giver, third)].lack:
                        self.graph.change_move(square, first, SPARE, USED)
                        self.graph.change_move(full, second, USED, SPARE)
                        self.graph.change_move(giver, third, SPARE, USED)
                        seconds = thirds = 0

    cdef inline void use_if_wanted(self, int32_t vertex, int move) noexcept nogil:
        if (
            self.graph.vertices[vertex].lack
            and self.graph.moves(vertex, SPARE) >> move & 1
            and self.graph.vertices[self.graph.along(vertex, move)].lack
        ):
            self.graph.change_move(vertex, move, SPARE, USED)

    cdef int complete(self) except -1 nogil:
        """Turn a greedy start into a cover. False if there is none: `reached` then shows why."""
        cdef int32_t hub, spare = 0
        if not self.pair_off_squares(PAIRING_EFFORT):
            if not self.gave_up:
                return False
            for hub in range(self.graph.area, self.graph.order):
                spare += self.graph.demand(hub)  # edges that a square need not find on the board
            push_to_largest(self.graph, spare, self.disturbed)
            while self.disturbed.size:
                if self.is_stuck(self.disturbed.pop()):
                    return False
            if not self.pair_off_squares(INT32_MAX):
                return False
        for hub in range(self.graph.area, self.graph.order):
            if not self.pair_off(hub):
                return False
        return True

    cdef int pair_off_squares(self, int64_t effort_each) except -1 nogil:
        self.waiting.size = 0
        self.limit_effort(effort_each * (self.graph.size + 1000))
        cdef bint paired = self.pair_off_region(0, self.graph.grid.rows, 0, self.graph.grid.cols)
        self.last_effort = INT64_MAX
        return paired

    cdef inline void limit_effort(self, int64_t effort) noexcept nogil:
        self.last_effort, self.gave_up = self.graph.effort + effort, False

    cdef int is_stuck(self, int32_t square) except -1 nogil:
        """Give a square its edges, from anywhere, unless that cannot be done."""
        while self.graph.vertices[square].lack:
            if self.search(square, square, INT64_MAX) == STUCK:
                return True
        return False

    cdef int pair_off_region(
        self, int32_t top, int32_t bottom, int32_t left, int32_t right
    ) except -1 nogil:
        """Halve the region again and again, so that only a half's surplus has to travel far."""
        cdef int32_t row, vertex, middle, cols = self.graph.grid.cols
        cdef int split = self.graph.split
        if bottom - top > max(right - left, <int32_t> TILE):
            middle = (top + bottom) // 2
            return (
                self.pair_off_region(top, middle, left, right)
                and self.pair_off_region(middle, bottom, left, right)
            )
        if right - left > TILE:
            middle = (left + right) // 2
            return (
                self.pair_off_region(top, bottom, left, middle)
                and self.pair_off_region(top, bottom, middle, right)
            )
        self.graph.watch.work(TILE * TILE)
        self.rerouted.size = 0  # of no interest yet
        for row in range(top, bottom):
            for vertex in range((row * cols + left) << split, (row * cols + right) << split):
                if self.graph.grid.is_free(vertex >> split) and self.graph.vertices[vertex].lack:
                    if not self.pair_off(vertex):
                        return False
        return True

    cdef int mend(self) except -1 nogil:
        """Make a cover again after edges were fixed or dropped. False if there is none."""
        cdef int32_t vertex, slot, at = 0
        while at < self.disturbed.size:
            vertex = self.disturbed.items[at]
            at += 1
            self.graph.spend(1)
            while self.graph.vertices[vertex].lack < 0:
                slot = self.graph.next_edge(vertex, USED, 0)  # not all are fixed: see Choices
                self.graph.change(vertex, slot, USED, SPARE)
                self.disturbed.append(self.graph.across(vertex, slot))
        while self.disturbed.size:
            if not self.pair_off(self.disturbed.last()):
                return False
            self.disturbed.pop()
        self.waiting.size = 0
        return True

    cdef int pair_off(self, int32_t vertex) except -1 nogil:
        """Give a vertex its edges from the waiting vertices, or else let it wait too."""
        cdef const Vertex* vertices = self.graph.vertices
        while vertices[vertex].lack:
            while self.waiting.size and not vertices[self.waiting.last()].lack:
                self.waiting.pop()
            if not self.waiting.size or (
                vertices[self.waiting.last()].colour == vertices[vertex].colour
            ):
                self.waiting.append(vertex)
                break
            if not self.connect(vertex, self.waiting.last()):
                return False
        return True

    cdef int connect(self, int32_t first, int32_t second) except -1 nogil:
        """Give one of two lacking vertices an edge. Short searches aimed at the other go first."""
        cdef int64_t bound = FIRST_BOUND
        cdef int outcome
        if first >= self.graph.area:
            first, second = second, first
        if second < self.graph.area:
            self.aim_at(second)
            bound += BOUND_PER_SQUARE * <int64_t> self.distance_to_goal(first)
        for _ in range(AIMED_SEARCHES):
            if self.has_given_up():
                return False
            outcome = UNFINISHED
            if first < self.graph.area and bound >= NEARBY_SHARE * FIRST_BOUND:
                outcome = self.search(first, first, bound // NEARBY_SHARE)
            if outcome == UNFINISHED:
                outcome = self.search(first, second, bound)
            if outcome != UNFINISHED:
                return outcome == MENDED
            first, second = second, first
            bound *= 4
        return self.search_from_both(first, second)

    cdef inline bint has_given_up(self) noexcept nogil:
        self.gave_up = self.graph.effort >= self.last_effort
        return self.gave_up

    cdef int search_from_both(self, int32_t first, int32_t second) except -1 nogil:
        """Search breadth-first from both vertices, in turns, until they meet or one is stuck.

        A search that is this long will probably fail, so to aim it is wasted work. A failure
        visits no more than twice the vertices that its smaller side can reach.
        """
        cdef int32_t done = 0, other_done = 0, last
        self.begin_search(NO_SQUARE)
        self.mark(second, NO_SQUARE)
        self.change_sides()
        self.stamp, self.reached.size = self.other_stamp + 1, 0
        self.mark(first, NO_SQUARE)
        while not self.has_given_up():
            last = done + TURN
            while done < min(last, self.reached.size):
                if self.expand(self.reached.items[done]):
                    return True
                done += 1
            if done == self.reached.size:
                return False
            self.graph.spend(2 * TURN)
            self.change_sides()
            done, other_done = other_done, done
        return False

    cdef inline void change_sides(self) noexcept nogil:
        self.stamp, self.other_stamp = self.other_stamp, self.stamp
        self.reached.items, self.other_side.items = self.other_side.items, self.reached.items
        self.reached.size, self.other_side.size = self.other_side.size, self.reached.size
        self.reached.capacity, self.other_side.capacity = (
            self.other_side.capacity, self.reached.capacity
        )

    cdef inline int expand(self, int32_t vertex) except -1 nogil:
        """Mark the vertices that come next on alternating paths. True if one completes a path."""
        cdef const Vertex* vertices = self.graph.vertices
        cdef bint is_spare = vertices[vertex].colour == vertices[self.reached.items[0]].colour
        cdef int state = SPARE if is_spare else USED
        cdef int32_t neighbour, beyond, slot = self.graph.next_edge(vertex, state, 0)
        while slot != NO_SLOT:
            neighbour = self.graph.across(vertex, slot)
            if self.seen[neighbour] == self.other_stamp:
                while neighbour != NO_SQUARE:  # Turn the other side's path round.
                    beyond, self.came_from[neighbour] = self.came_from[neighbour], vertex
                    vertex, neighbour = neighbour, beyond
                return self.swap_along(vertex) + 1
            if self.seen[neighbour] != self.stamp:
                self.seen[neighbour], self.came_from[neighbour] = self.stamp, vertex
                self.reached.append(neighbour)
                if is_spare and vertices[neighbour].lack:
                    return self.swap_along(neighbour) + 1
            slot = self.graph.next_edge(vertex, state, slot + 1)
        return False

    cdef inline void aim_at(self, int32_t goal) noexcept nogil:
        cdef int32_t square = goal >> self.graph.split, cols = self.graph.grid.cols
        self.goal, self.goal_row, self.goal_col = goal, square // cols, square % cols

    cdef inline int32_t distance_to_goal(self, int32_t vertex) noexcept nogil:
        """A cheap measure, with contours that are nearly round."""
        cdef int32_t square = vertex >> self.graph.split, cols = self.graph.grid.cols
        cdef int32_t down = square // cols - self.goal_row, right = square % cols - self.goal_col
        down, right = max(down, -down), max(right, -right)
        return down + right + max(down, right)

    cdef int search(self, int32_t source, int32_t goal, int64_t bound) except -1 nogil:
        """Look for an alternating path, nearest to `goal` first. Any lacking vertex may end it."""
        cdef const Vertex* vertices = self.graph.vertices
        cdef int32_t vertex, slot, neighbour
        cdef int state
        self.begin_search(goal)
        self.reach(source, NO_SQUARE)
        while self.heap_size:
            if bound == 0:
                return UNFINISHED
            bound -= 1
            vertex = self.nearest()
            state = SPARE if vertices[vertex].colour == vertices[source].colour else USED
            slot = self.graph.next_edge(vertex, state, 0)
            if vertex >= self.graph.area > goal != source and state == SPARE:
                if self.graph.slot_to(vertex, goal, SPARE) != NO_SLOT:
                    slot = goal  # of the hub's many edges, the one that is wanted
            while slot != NO_SLOT:
                neighbour = self.graph.across(vertex, slot)
                if self.seen[neighbour] != self.stamp:
                    self.reach(neighbour, vertex)
                    if state == SPARE and vertices[neighbour].lack:
                        self.swap_along(neighbour)
                        return MENDED
                slot = self.graph.next_edge(vertex, state, slot + 1)
        return STUCK

    cdef void begin_search(self, int32_t goal) noexcept nogil:
        self.aim_at(goal)
        self.heap_size = self.reached.size = 0
        self.stamp = max(self.stamp, self.other_stamp) + 1
        if self.stamp > INT32_MAX:
            memset(self.seen, 0, self.graph.order * sizeof(uint32_t))
            self.stamp, self.other_stamp = 1, 0

    cdef inline bint has_reached(self, int32_t vertex) noexcept nogil:
        return self.seen[vertex] == self.stamp

    cdef inline int reach(self, int32_t vertex, int32_t previous) except -1 nogil:
        cdef uint64_t key
        cdef int32_t at = self.heap_size
        key = self.distance_to_goal(vertex) if vertex < self.graph.area else self.hub_key(vertex)
        key = key << 32 | <uint32_t> vertex
        while at and self.heap[(at - 1) >> 1] > key:
            self.heap[at] = self.heap[(at - 1) >> 1]
            at = (at - 1) >> 1
        self.heap[at] = key
        self.heap_size += 1
        return self.mark(vertex, previous)

    cdef int32_t hub_key(self, int32_t hub) noexcept nogil:
        """A hub is next to everything, but to move a distant end makes a local repair global."""
        cdef int32_t end = self.graph.next_edge(hub, USED, 0)
        if self.goal >= self.graph.area or end == NO_SLOT or hub >= self.graph.area + 2:
            return INT32_MAX
        return 0 if self.distance_to_goal(end) <= NEAR_END else INT32_MAX

    cdef inline int mark(self, int32_t vertex, int32_t previous) except -1 nogil:
        self.seen[vertex], self.came_from[vertex] = self.stamp, previous
        self.reached.append(vertex)
        return self.graph.spend(4)

    cdef inline uint32_t onward(self, int32_t square, int colour) noexcept nogil:
        """The moves by which an alternating path that began on that colour can go on."""
        cdef int state = SPARE if self.graph.vertices[square].colour == colour else USED
        return self.graph.moves(square, state)

    cdef inline int mark_onward(self, int32_t square, int colour) except -1 nogil:
        cdef uint32_t moves = self.onward(square, colour)
        while moves:
            if not self.has_reached(self.graph.along(square, lowest_bit(moves))):
                self.mark(self.graph.along(square, lowest_bit(moves)), square)
            moves &= moves - 1
        return 0

    cdef int spread(self, int colour) except -1 nogil:
        """Mark all the squares that alternating paths reach from those marked, breadth-first."""
        cdef int32_t at = 0
        while at < self.reached.size:
            self.mark_onward(self.reached.items[at], colour)
            at += 1
        return 0

    cdef inline int32_t nearest(self) noexcept nogil:
        """Take the top of the heap."""
        cdef uint64_t* heap = self.heap
        cdef int32_t vertex = <int32_t> heap[0], at = 0, child = 1
        self.heap_size -= 1
        cdef uint64_t key = heap[self.heap_size]
        while child < self.heap_size:
            child += heap[child + 1] < heap[child]
            if heap[child] >= key:
                break
            heap[at] = heap[child]
            at, child = child, 2 * child + 1
        heap[at] = key
        return vertex

    cdef int swap_along(self, int32_t vertex) except -1 nogil:
        """Swap the states of the edges by which the latest search came to the vertex."""
        cdef int32_t previous = self.came_from[vertex]
        cdef int old = SPARE, new = USED
        if self.graph.vertices[vertex].colour == self.graph.vertices[self.reached.items[0]].colour:
            old, new = new, old
        while previous != NO_SQUARE:
            self.graph.change(vertex, self.graph.slot_to(vertex, previous, old), old, new)
            if new == USED and vertex < self.graph.area:
                self.rerouted.append(vertex)
            old, new = new, old
            vertex, previous = previous, self.came_from[previous]
        return 0
