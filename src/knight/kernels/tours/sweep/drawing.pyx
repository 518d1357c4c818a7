# Drawing random tours from a finished sweep, each with the same chance.
#
# A state's count is the sum of the counts of the states that lead to it. So start from the last
# state, and go back step by step: pick each earlier state in proportion to its count. The chance of
# a whole tour is then a product of ratios in which all cancels but 1 / (the number of tours).
#
# If the sweep kept no pairings, it counted every way to give each square two edges, in one loop or
# in several. A draw is then thrown away as soon as it closes a loop too early. Each tour still has
# the same chance.
#
# Here a square is a *vertex*, numbered by its place in the order of the sweep. An open tour is a
# loop through one more vertex, the last, which is joined to both ends.
#
# From counts.pyx: SweepCounts and KeptStep. From groups.pyx and pairings.pyx: all.
# From common/: Arena, Watch and random_bits.

cdef struct DrawnVertex:
    int32_t mate        # the other end of its path, or itself while it has no edge
    int32_t neighbour   # one of the vertices that it is joined to
    int32_t both        # the XOR of the two


cdef struct DrawnStep:  # a KeptStep, in a form that needs no GIL
    const SweepArc* arcs
    const SweepArc* stop
    const uint8_t* weights
    const SweepGroup* sources
    size_t limbs


cdef struct Draft:      # one draw, part of the way back
    const SweepGroup* group
    const uint64_t* state
    size_t limbs
    DrawnVertex* vertices
    int32_t edges_left


cdef enum:
    DRAFTS = 32         # these go back side by side, so that their waits for memory overlap


@cython.final
cdef class SweepDraw:
    """SweepDraw(counts, joins, vertex_count, seed): draws from the kept steps of `counts`.

    `joins[step, choice]` has the swept vertex, and the two that it joins, with -1 for none.
    """

    cdef SweepCounts counts
    cdef Arena arena
    cdef DrawnStep* steps
    cdef DrawnVertex* vertices         # for each draft
    cdef Draft drafts[DRAFTS]
    cdef const int32_t[:, :, ::1] joins
    cdef int32_t vertex_count
    cdef uint64_t seed, numbers_used

    def __cinit__(
        self, SweepCounts counts not None, const int32_t[:, :, ::1] joins not None,
        int32_t vertex_count, uint64_t seed,
    ):
        cdef KeptStep kept
        cdef size_t at
        if not (counts.kept and counts.state_count and len(counts.kept) == joins.shape[0]):
            raise ValueError("tours can be drawn only from a finished sweep that found some")
        self.counts, self.joins, self.arena = counts, joins, new_arena()
        self.vertex_count, self.seed = vertex_count, seed
        self.vertices = <DrawnVertex*> self.arena.take(vertex_count, DRAFTS * sizeof(DrawnVertex))
        self.steps = <DrawnStep*> self.arena.take(joins.shape[0], sizeof(DrawnStep))
        for at, kept in enumerate(counts.kept):
            self.steps[at] = DrawnStep(
                kept.layer.arcs, kept.layer.arcs + kept.layer.arc_count, &kept.layer.weights[0],
                <SweepGroup*> kept.groups.data, kept.limbs,
            )

    def fill(self, int32_t[:, ::1] tours not None, int64_t draws_per_tour):
        """Write a tour in each row, from vertex to vertex, with no regard to start or direction.

        Stop and return false if a tour takes more than about `draws_per_tour` draws on average.
        """
        cdef Watch watch = watch_for(self.counts.plan.meter)
        cdef Py_ssize_t row = 0
        cdef int64_t draws_left = 10 * draws_per_tour  # a reserve against bad luck
        cdef int at
        with nogil:
            while row < tours.shape[0] and draws_left > 0:
                draws_left -= DRAFTS
                for at in range(self.draw(watch)):
                    if row < tours.shape[0]:
                        self.trace(self.drafts[at].vertices, &tours[row, 0], tours.shape[1])
                        row, draws_left = row + 1, draws_left + draws_per_tour
        watch.report()
        return row == tours.shape[0]

    cdef int draw(self, Watch watch) except -1 nogil:
        """Make DRAFTS draws. Keep those that are one loop, in order, and return their number."""
        cdef const SweepGroup* last = <SweepGroup*> self.counts.groups.data
        cdef DrawnVertex* vertices = self.vertices
        cdef const int32_t* joins
        cdef Draft* draft
        cdef Py_ssize_t step
        cdef int at, kept, alive = DRAFTS
        cdef int32_t vertex
        for at in range(DRAFTS):
            self.drafts[at] = Draft(
                last, last.states, self.counts.limbs, vertices, self.vertex_count
            )
            for vertex in range(self.vertex_count):
                vertices[vertex] = DrawnVertex(vertex, vertex, 0)
            vertices += self.vertex_count
            watch.work(self.vertex_count)
        for step in range(self.joins.shape[0] - 1, -1, -1):
            watch.count_nodes(alive, 16)
            self.look_ahead(&self.steps[step], alive)
            kept = 0
            for at in range(alive):
                draft = &self.drafts[at]
                joins = &self.joins[step, self.step_back(&self.steps[step], draft), 0]
                if add_edge(draft, joins[0], joins[1]) and add_edge(draft, joins[0], joins[2]):
                    self.drafts[kept] = draft[0]
                    kept += 1
            alive = kept
        return alive

    cdef inline void look_ahead(self, const DrawnStep* step, int alive) noexcept nogil:
        """Ask for the memory that `step_back` will read: the arcs, their groups, their states."""
        cdef const SweepArc* first
        cdef const SweepArc* arc
        cdef int at, depth
        for at in range(alive):
            prefetch(step.arcs + self.drafts[at].group.first_arc)
        for depth in range(2):
            for at in range(alive):
                arc = first = step.arcs + self.drafts[at].group.first_arc
                while arc < step.stop and arc.target == first.target:
                    if depth == 0:
                        prefetch(step.sources + arc.source)
                    else:
                        prefetch(step.sources[arc.source].states)
                    arc += 1

    cdef inline int step_back(self, const DrawnStep* step, Draft* here) noexcept nogil:
        """Replace a draft's state by one that leads to it, and return the choice that does so."""
        cdef int words = self.counts.words, choice = 0
        cdef const uint64_t* later = here.state
        cdef const SweepArc* arc = step.arcs + here.group.first_arc
        cdef uint32_t target = arc.target
        cdef const SweepGroup* source
        cdef const uint64_t* state
        cdef const uint64_t* toggles
        cdef Arrival arrival
        cdef size_t top = here.limbs - 1
        while later[words + top] == 0:
            top -= 1
        cdef double left = self.fraction() * leading_limbs(later + words, here.limbs, top)
        while left >= 0 and arc < step.stop and arc.target == target:
            source = step.sources + arc.source
            toggles = toggles_of(self.counts.links, arc[0]) if words == 1 else NULL
            state = source.states
            for _ in range(source.size):
                if cross_arc(&arrival, state, arc[0], toggles, words):
                    if same_pairing(arrival.pairing, later, words):
                        here.group, here.state, choice = source, state, arc.choice
                        left -= step.weights[choice] * leading_limbs(state + words, step.limbs, top)
                        if left < 0:
                            break
                state += words + step.limbs
            arc += 1
        here.limbs = step.limbs
        return choice

    cdef inline double fraction(self) noexcept nogil:
        """Return a random number that is at least 0, and less than 1."""
        self.numbers_used += 1
        return <double> (random_bits(self.seed, self.numbers_used) >> 11) / (<int64_t> 1 << 53)

    cdef void trace(
        self, const DrawnVertex* vertices, int32_t* tour, Py_ssize_t length
    ) noexcept nogil:
        """Go round the loop from the last vertex, so that an open tour runs from end to end."""
        cdef int32_t before = self.vertex_count - 1
        cdef int32_t vertex = vertices[before].neighbour
        cdef Py_ssize_t at
        for at in range(length):
            tour[at] = vertex
            before, vertex = vertex, vertices[vertex].both ^ before


cdef inline bint add_edge(Draft* draft, int32_t one, int32_t other) noexcept nogil:
    """Add an edge, unless `other` is -1. Return false if it closes a loop too early."""
    cdef DrawnVertex* vertices = draft.vertices
    if other < 0:
        return True
    cdef int32_t end = vertices[one].mate, other_end = vertices[other].mate
    vertices[end].mate, vertices[other_end].mate = other_end, end
    vertices[one].neighbour, vertices[other].neighbour = other, one
    vertices[one].both ^= other
    vertices[other].both ^= one
    draft.edges_left -= 1
    return end != other or draft.edges_left == 0


cdef inline double leading_limbs(const uint64_t* count, size_t limbs, size_t top) noexcept nogil:
    """Return a count in units of limb number `top`. Only the next limb down is added to that."""
    cdef double whole = count[top] if top < limbs else 0
    return whole + <double> count[top - 1] / (<int64_t> 1 << LIMB_BITS) if top else whole
