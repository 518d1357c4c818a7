# The search's choices: which edges are fixed or dropped, in what order, and why.
#
# An edge becomes a variable when the search first takes an interest in it, so a huge board pays
# only for its few hard spots. Literal 2v + 1 says that the edge of variable v is in the tour, and
# literal 2v that it is not. A guess opens a new level; what follows from it shares that level.
#
# From graph.pyx: CoverGraph. From matching.pyx: Matcher. From common/: Arena and IntList.

cdef enum:
    UNSET = -1
    NO_VARIABLE = 0  # variable 0 is never used, so that zeroed memory means "none"
    NO_CLAUSE = -1
    GUESSED = -1     # a reason; also for facts of level 0, whose reasons are never asked for


cdef inline int32_t demand_reason(int32_t vertex) noexcept nogil:
    """Reasons from 0 up are clauses; those below GUESSED name a vertex. Its own inverse."""
    return -2 - vertex


cdef struct Variable:
    double activity      # how much it has had to do with recent conflicts
    int32_t square
    int32_t next         # the next variable of the same square
    int32_t level
    int32_t position     # in the trail
    int32_t reason
    int32_t watchers[2]  # for each of its literals, the first clause that watches it
    int8_t slot
    int8_t value         # 1 fixed, 0 dropped, or UNSET
    uint8_t marked


@cython.final
@cython.internal
cdef class Choices:
    cdef CoverGraph graph
    cdef Matcher matcher
    cdef Arena arena
    cdef int32_t* first_variable  # of each square
    cdef Variable* variables
    cdef int32_t count, capacity
    cdef IntList trail            # the literals that are true, in the order in which they were set
    cdef IntList guesses          # where each level begins in the trail
    cdef int32_t propagated       # this much of the trail has had its consequences drawn
    cdef IntList conflict         # variables whose values cannot all stand

    def __cinit__(self, Matcher matcher not None):
        self.graph, self.matcher, self.arena = matcher.graph, matcher, new_arena()
        self.first_variable = <int32_t*> self.arena.take(self.graph.area, sizeof(int32_t))
        self.trail, self.guesses, self.conflict = new_list(), new_list(), new_list()
        self.count = 1

    def __dealloc__(self):
        free(self.variables)

    cdef int32_t variable(self, int32_t vertex, int32_t slot) except -1 nogil:
        """The variable of an edge, made on first use."""
        cdef int32_t found
        if vertex >= self.graph.area:
            vertex, slot = slot, self.graph.slot_of_hub(vertex)
        elif slot < HUB_SLOT and self.graph.vertices[vertex].colour:
            vertex, slot = self.graph.across(vertex, slot), self.graph.reverse[slot]
        found = self.first_variable[vertex]
        while found != NO_VARIABLE and self.variables[found].slot != slot:
            found = self.variables[found].next
        if found != NO_VARIABLE:
            return found
        if self.count >= self.capacity:
            self.variables = <Variable*> grown(self.variables, &self.capacity, sizeof(Variable))
        cdef Variable* new = &self.variables[self.count]
        memset(new, 0, sizeof(Variable))
        new.square, new.slot, new.value = vertex, slot, UNSET
        new.watchers[0] = new.watchers[1] = NO_CLAUSE
        new.next = self.first_variable[vertex]
        self.first_variable[vertex] = self.count
        self.count += 1
        return self.count - 1

    cdef inline bint is_true(self, int32_t literal) noexcept nogil:
        return self.variables[literal >> 1].value == literal & 1

    cdef inline bint is_false(self, int32_t literal) noexcept nogil:
        return self.is_true(literal ^ 1)

    cdef inline bint holds_in_cover(self, int32_t literal) noexcept nogil:
        cdef const Variable* edge = &self.variables[literal >> 1]
        return self.graph.is_covered(edge.square, edge.slot) == literal & 1

    cdef int guess(self, int32_t literal) except -1 nogil:
        self.graph.watch.count_node()
        self.guesses.append(self.trail.size)
        return self.assign(literal, GUESSED)

    cdef int assign(self, int32_t literal, int32_t reason) except -1 nogil:
        cdef Variable* edge = &self.variables[literal >> 1]
        cdef int old = self.graph.state_of(edge.square, edge.slot)
        edge.value, edge.reason = literal & 1, reason
        edge.level, edge.position = self.guesses.size, self.trail.size
        self.trail.append(literal)
        self.graph.change(edge.square, edge.slot, old, FIXED if edge.value else DROPPED)
        if (old == USED) != edge.value:
            self.matcher.disturbed.append(edge.square)
            self.matcher.disturbed.append(self.graph.across(edge.square, edge.slot))
        return self.graph.spend(4)

    cdef int back_to(self, int32_t level) except -1 nogil:
        """Undo the levels above this one. The cover stays as it is, so its joins are not lost."""
        cdef Variable* edge
        if level >= self.guesses.size:
            return 0
        while self.trail.size > self.guesses.items[level]:
            edge = &self.variables[self.trail.pop() >> 1]
            if edge.value:
                self.graph.change(edge.square, edge.slot, FIXED, USED)
            else:
                self.graph.change(edge.square, edge.slot, DROPPED, SPARE)
            edge.value = UNSET
            self.graph.spend(1)
        self.guesses.size = level
        self.propagated = min(self.propagated, self.trail.size)
        return 0

    cdef int meet_demand(self, int32_t vertex) except -1 nogil:
        """Draw what follows from a vertex's demand. False, with `conflict` set, if it fails.

        With its demand fixed, it can take no other edge; with only its demand alive, it needs all.
        """
        cdef int32_t slot, demand = self.graph.demand(vertex)
        cdef int32_t fixed = self.graph.degree(vertex, FIXED)
        cdef int32_t alive = self.graph.degree(vertex, ALIVE)
        if fixed > demand or alive < demand:
            self.conflict.size = 0
            self.list_edges(vertex, FIXED if fixed > demand else DROPPED, INT32_MAX, self.conflict)
            return False
        # To rule out every other place for an end would cost more than it saves. At level 0 it
        # must be done, as `has_free_end` takes an undecided edge to mean an end that can move.
        if 0 <= vertex - self.graph.area < 2 and self.guesses.size and alive > demand:
            return True
        if fixed == demand or alive == demand:
            slot = self.graph.next_edge(vertex, UNDECIDED, 0)
            while slot != NO_SLOT:
                self.assign(
                    2 * self.variable(vertex, slot) + (fixed < demand), demand_reason(vertex)
                )
                slot = self.graph.next_edge(vertex, UNDECIDED, slot + 1)
        return True

    cdef inline bint has_choice(self, int32_t vertex) noexcept nogil:
        """A quick test, which most vertices pass, that `meet_demand` has nothing to do."""
        return vertex < self.graph.area and self.graph.moves(vertex, SPARE) != 0 and (
            self.graph.moves(vertex, USED) != 0 and not self.graph.vertices[vertex].lack
        )

    cdef int meet_all_demands(self) except -1 nogil:
        cdef int32_t vertex
        for vertex in self.graph.listed[:self.graph.size + HUBS]:
            if not (self.has_choice(vertex) or self.meet_demand(vertex)):
                return False
            self.graph.watch.work(2)
        return True

    cdef int list_edges(
        self, int32_t vertex, int state, int32_t before, IntList found
    ) except -1 nogil:
        """Append the variables of a vertex that entered a state before that trail position."""
        cdef int32_t variable, slot = self.graph.next_edge(vertex, state, 0)
        while slot != NO_SLOT:
            variable = self.variable(vertex, slot)
            if self.variables[variable].position < before:
                found.append(variable)
            self.graph.spend(1)
            slot = self.graph.next_edge(vertex, state, slot + 1)
        return 0

    cdef int blame_matching(self) except -1 nogil:
        """Set `conflict` to the choices that walled in the matcher's failed search.

        The vertices reached on the source's side need more edges than they can get. That stays
        true for as long as their dropped edges to the outside stay dropped, and the fixed edges
        from the outside to their reached neighbours stay fixed. No other choice matters.
        """
        cdef const int32_t* reached = self.matcher.reached.items
        cdef const Vertex* vertices = self.graph.vertices
        cdef int32_t at, vertex, slot
        cdef int state
        self.conflict.size = 0
        for at in range(self.matcher.reached.size):
            vertex = reached[at]
            state = DROPPED if vertices[vertex].colour == vertices[reached[0]].colour else FIXED
            slot = self.graph.next_edge(vertex, state, 0)
            while slot != NO_SLOT:
                if not self.matcher.has_reached(self.graph.across(vertex, slot)):
                    self.conflict.append(self.variable(vertex, slot))
                slot = self.graph.next_edge(vertex, state, slot + 1)
            self.graph.spend(1)
        return 0
