# "cover": a tour, or a proof that there is none, on any board.
#
# A tour gives every square two edges. So does any set of loops that covers the board, and such a
# cover is easy to find (matching.pyx). Most of its loops join by a local swap (joining.pyx). For a
# loop that is left over, every tour has an edge that leaves it: the search guesses one, fixes it,
# mends the cover and joins again. When guesses clash it learns why (choices.pyx, clauses.pyx) and
# takes one back. It ends with one loop, or with a clash that rests on no guess.
#
# About linear time on ordinary boards, and exponential at worst, as the problem is NP-complete.
# A node is a vertex given its first edges, a guess, or 4096 steps of other work; a
# backtrack is a clash.
#
# From this folder: a class from each of the files named above, and Pruner.

cdef enum:
    RECENT_CLAUSES = 200     # how many the cover is held to, before the next attempt at joining
    RESTART_CLASHES = 50
    RESTART_EFFORT = 30      # for each vertex: a few times what a restart costs
    FIRST_FORGETTING = 2000  # clauses
    BOTH_COLOURS = 2


cdef enum:
    NOT_BEGUN, UNSETTLED, ONE_LOOP, NO_TOUR


cdef int64_t luby(int64_t n) noexcept nogil:
    """Term n, from 1, of 1 1 2 1 1 2 4 ...: how long to go on before a restart (Luby, 1993)."""
    cdef int64_t span = 1
    while span != n:
        if span < n:
            span = 2 * span + 1
        else:
            n, span = n - span // 2, 1
    return (span + 1) // 2


@cython.final
cdef class CoverSearch:
    """CoverSearch(grid, start, end, closed, scale, chequered, seed, meter, required).

    A `scale` of 0 asks for the split graph (graph.pyx), which suits any piece.
    `seed` may be None. No square may be in more `required` edges than it has room for. With
    `skipped`, a number for each colour, it looks for a route that leaves out so many squares.
    """

    cdef CoverGraph graph
    cdef Matcher matcher
    cdef Joiner joiner
    cdef Choices choices
    cdef Clauses clauses
    cdef Pruner pruner
    cdef IntList stuck          # the vertices of a group of loops
    cdef IntList ways_out       # clauses from the last joining that have not had their turn
    cdef IntList hints          # variables to fix before any other guess: see ends.pyx
    cdef IntList required       # the two squares of each move
    cdef IntList either_way     # clauses: for each required move, that it is made in some direction
    cdef int32_t next_either_way
    cdef int verdict
    cdef readonly bint has_no_cover
    cdef bint seeded
    cdef bint has_free_end      # as of level 0
    cdef uint64_t seed, draws
    cdef int32_t first_square   # of a closed tour
    cdef int64_t restarts, clause_limit
    cdef int64_t restart_effort, restart_clashes  # the next restart waits for both
    cdef int32_t facts_at_pruning

    def __cinit__(
        self, Grid grid not None, int32_t start, int32_t end, bint closed, int32_t scale,
        bint chequered, seed, meter, required, skipped=(0, 0),
    ):
        self.graph = CoverGraph(grid, start, end, closed, scale, chequered, watch_for(meter))
        cdef int32_t skipped_0 = skipped[0], skipped_1 = skipped[1]
        with nogil:
            self.graph.add_hubs(skipped_0, skipped_1)
        self.matcher, self.joiner = Matcher(self.graph), Joiner(self.graph)
        self.choices = Choices(self.matcher)
        self.clauses, self.pruner = Clauses(self.choices), Pruner(self.choices)
        self.stuck, self.ways_out, self.hints = new_list(), new_list(), new_list()
        self.seeded, self.seed = seed is not None, seed or 0
        self.first_square = NO_SQUARE if start == NO_SQUARE else grid.checked(start)
        self.facts_at_pruning = -1
        self.clause_limit = FIRST_FORGETTING
        self.required, self.either_way = new_list(), new_list()
        for first, second in required:
            first, second = grid.checked(first), grid.checked(second)
            if not (grid.move_to(first, second) or grid.move_to(second, first)):
                raise ValueError(f"no move joins indices {first} and {second}")
            self.required.append(first)
            self.required.append(second)

    @property
    def effort(self):
        return self.graph.effort

    def run(self, int64_t last_effort=INT64_MAX):
        """Go on until the question is settled (true), or `effort` has reached that (false)."""
        self.graph.watch.catch_up()
        with nogil:
            if self.verdict == NOT_BEGUN:
                self.verdict = UNSETTLED if self.find_cover() else NO_TOUR
            while self.verdict == UNSETTLED and self.graph.effort < last_effort:
                self.verdict = self.take_step()
        self.graph.watch.report()
        return self.verdict != UNSETTLED

    def find_tour(self):
        """Run to the end. Returns the tour as packed int32, or None if there is none."""
        cdef int32_t length
        self.run()
        if self.verdict == NO_TOUR:
            return None
        with nogil:
            length = self.graph.follow(self.tour_start(), self.joiner.members, INT32_MAX)
        return self.graph.packed(self.joiner.members, length)

    cdef inline uint64_t draw(self) noexcept nogil:
        self.draws += 1
        return random_bits(self.seed + 1, self.draws)

    cdef int find_cover(self) except -1 nogil:
        cdef int32_t at
        if not self.graph.balanced:
            return False
        for at in range(0, self.required.size, 2):
            self.require(self.required.items[at], self.required.items[at + 1])
        self.matcher.disturbed.size = 0
        self.matcher.begin(self.seeded, self.seed)
        if not self.matcher.complete():
            self.has_no_cover = True
            return False
        self.matcher.rerouted.size = 0  # none of this is news to the first joining
        self.has_free_end = self.graph.has_free_end()
        self.schedule_restart()
        return self.choices.meet_all_demands()

    cdef int require(self, int32_t first, int32_t second) except -1 nogil:
        """Fix the move, as a fact of level 0. In a split graph, leave its direction to a clause."""
        cdef int32_t slot, variable
        cdef int split = self.graph.split
        self.clauses.draft.size = 0
        for _ in range(1 + split):
            slot = self.graph.slot_to(first << split, (second << split) + split, ALIVE)
            if slot != NO_SLOT:
                variable = self.choices.variable(first << split, slot)
                self.clauses.draft.append(2 * variable + 1)
            first, second = second, first
        if split:
            return self.either_way.append(self.clauses.add_draft())
        return self.choices.assign(self.clauses.draft.last(), GUESSED)

    cdef int32_t undirected_move(self) noexcept nogil:
        """The clause of a required move that is not yet fixed in either direction."""
        cdef int32_t clause
        cdef const int32_t* literals
        for _ in range(self.either_way.size):
            clause = self.either_way.items[self.next_either_way]
            literals = self.clauses.literals(clause)
            if not self.choices.is_true(literals[0]):
                if not self.choices.is_true(literals[self.clauses.size(clause) - 1]):
                    return clause
            self.next_either_way = (self.next_either_way + 1) % self.either_way.size
        return NO_CLAUSE

    cdef int32_t tour_start(self) noexcept nogil:
        cdef int32_t square = self.first_square, area = self.graph.grid.area
        cdef int split = self.graph.split
        if not self.graph.closed:
            return self.graph.path_end()
        if square == NO_SQUARE:
            square = self.draw() % area if self.seeded else 0
            while not self.graph.moves(square << split, COVERED):
                square = (square + 1) % area
        return (square << split) + split

    cdef int take_step(self) except -1 nogil:
        """Do the most local thing that is left to do. Returns the verdict so far."""
        cdef int32_t clause, group
        if not self.make_consistent():
            return NO_TOUR
        if self.graph.effort >= self.restart_effort and self.clashes() >= self.restart_clashes:
            if not self.restart():
                return NO_TOUR
        elif self.hints.size:
            if self.choices.variables[self.hints.last()].value == UNSET:
                self.choices.guess(2 * self.hints.last() + 1)
            self.hints.pop()
        elif self.matcher.rerouted.size:
            # Mending often splits off a small loop, which is cheapest put right on the spot.
            group = self.joiner.join_if_small(self.matcher.rerouted.pop())
            if group != NO_LOOP:
                self.demand_way_out(group)
        elif (clause := self.broken_clause()) != NO_CLAUSE:
            if not self.obey(clause):
                return NO_TOUR
        elif (clause := self.undirected_move()) != NO_CLAUSE:
            if not self.obey(clause):
                return NO_TOUR
        elif self.graph.skips and (clause := self.forbid_half_skip()) != NO_CLAUSE:
            if not self.obey(clause):
                return NO_TOUR
        elif self.joiner.join_all():
            return ONE_LOOP
        else:
            for group in range(self.joiner.parent.size):
                if self.joiner.root(group) == group and group != self.joiner.largest:
                    if not self.joiner.is_skipped(group):
                        self.demand_way_out(group)
        return UNSETTLED

    cdef int make_consistent(self) except -1 nogil:
        """Bring the cover in line with the choices, taking back those that clash."""
        while True:
            if self.clauses.propagate():
                if self.matcher.mend():
                    return True
                self.choices.blame_matching()
            if not self.clauses.learn():
                return False

    cdef int demand_way_out(self, int32_t group) except -1 nogil:
        """Add the clause that some edge leaves this group of loops, which is not the only one.

        The group's own edges meet all its demands, so its two colours demand equally many. Any
        cover therefore has as many edges leaving from one colour as from the other, and a tour has
        some. So it is sound to ask for an edge from either colour; we ask the one with fewer.

        That counts edges to a hub, and a guess at one would pin an end to a single square, to be
        refuted square by square. So while an end is free, ask for a move, from both colours.
        """
        cdef int32_t from_0
        self.joiner.list_group(group, self.stuck)
        if self.has_free_end or self.graph.skips:
            self.draft_ways_out(group, BOTH_COLOURS)
            if self.graph.skips:
                self.draft_skipping()
        else:
            from_0 = self.draft_ways_out(group, 0)
            if self.draft_ways_out(group, 1) > from_0:
                self.draft_ways_out(group, 0)
        return self.ways_out.append(self.clauses.add_draft())

    cdef int32_t draft_ways_out(self, int32_t group, int colour) except -1 nogil:
        """Returns how many of them are not dropped."""
        cdef int32_t at, vertex, slot, variable, open_ways = 0
        cdef const Variable* edge
        self.clauses.draft.size = 0
        for at in range(self.stuck.size):
            vertex = self.stuck.items[at]
            if vertex >= self.graph.area or self.graph.vertices[vertex].colour == 1 - colour:
                continue
            slot = self.graph.next_edge(vertex, SPARE | DROPPED, 0)
            while NO_SLOT < slot < HUB_SLOT:
                if self.joiner.group_of(self.graph.across(vertex, slot)) != group:
                    variable = self.choices.variable(vertex, slot)
                    edge = &self.choices.variables[variable]
                    if edge.value == UNSET or edge.level:
                        self.clauses.draft.append(2 * variable + 1)
                        open_ways += edge.value == UNSET
                self.graph.spend(1)
                slot = self.graph.next_edge(vertex, SPARE | DROPPED, slot + 1)
        return open_ways

    cdef int draft_skipping(self) except -1 nogil:
        """A route is longer than the group, so it leaves the group unless it skips all of it."""
        cdef int32_t at, square, variable
        cdef int32_t[2] squares = [0, 0]
        for at in range(self.stuck.size):
            if (square := self.stuck.items[at]) < self.graph.area:
                squares[self.graph.vertices[square].colour] += 1
        for at in range(2):
            if squares[at] > self.graph.demand(self.graph.area + 2 + at):
                return 0
        for at in range(self.stuck.size):
            square = self.stuck.items[at]
            if square < self.graph.area:
                if self.graph.is_given(square):
                    return 0  # it is given, and cannot be skipped
        variable = self.choices.variable(self.stuck.items[0], SKIP_SLOT)
        return self.clauses.draft.append(2 * variable + 1)

    cdef int32_t forbid_half_skip(self) except -2 nogil:
        """A square gives both its edges to the skipping hubs, or neither. Say so where it fails."""
        cdef int32_t hub, vertex, first, second, slot, other_slot
        for hub in range(self.graph.area + 2, self.graph.order):
            slot = self.graph.slot_of_hub(hub)
            other_slot = slot if self.graph.split else 2 * SKIP_SLOT + 1 - slot
            vertex = self.graph.next_edge(hub, COVERED, 0)
            while vertex != NO_SLOT and self.graph.is_covered(self.graph.twin(vertex), other_slot):
                vertex = self.graph.next_edge(hub, COVERED, vertex + 1)
                self.graph.spend(1)
            if vertex != NO_SLOT:
                first = self.choices.variable(vertex, slot)
                second = self.choices.variable(self.graph.twin(vertex), other_slot)
                self.clauses.add_pair(2 * first + 1, 2 * second)
                return self.clauses.add_pair(2 * first, 2 * second + 1)
        return NO_CLAUSE

    cdef int32_t broken_clause(self) except -2 nogil:
        """A clause that the present cover makes false: a recent one, or else a new way out."""
        cdef int32_t at, clause, newest = self.clauses.offsets.size - 1
        for at in range(newest, max(newest - RECENT_CLAUSES, -1), -1):
            if self.is_broken(self.clauses.offsets.items[at]):
                return self.clauses.offsets.items[at]
        while self.ways_out.size:
            clause = self.ways_out.pop()
            if self.is_broken(clause):
                return clause
        return NO_CLAUSE

    cdef inline int is_broken(self, int32_t clause) except -1 nogil:
        cdef const int32_t* literals = self.clauses.literals(clause)
        cdef int32_t at = 0, size = self.clauses.size(clause)
        while at < size and not self.choices.holds_in_cover(literals[at]):
            at += 1
        self.graph.spend(1 + at // 2)
        return at == size

    cdef int obey(self, int32_t clause) except -1 nogil:
        """Make the most active literal of a broken clause true. False if that ends the search."""
        cdef const int32_t* literals = self.clauses.literals(clause)
        cdef const Variable* variables = self.choices.variables
        cdef int32_t at, literal, best = 0, unset = 0, size = self.clauses.size(clause)
        cdef int32_t first = self.draw() % size if size else 0
        for at in range(size):
            literal = literals[(first + at) % size]
            if variables[literal >> 1].value == UNSET:
                if not unset or variables[literal >> 1].activity > variables[best >> 1].activity:
                    best = literal
                unset += 1
        if unset == 0:
            self.clauses.blame(clause)
            return self.clauses.learn()
        if unset == 1:
            self.choices.assign(best, clause)
        else:
            self.choices.guess(best)
        return True

    cdef int restart(self) except -1 nogil:
        """Take back every guess, so that an early bad one cannot hold the search for ever."""
        self.choices.back_to(0)
        self.has_free_end = self.graph.has_free_end()
        if self.restarts % 2 and self.has_free_end and not self.graph.skips:
            if not place_ends(self.pruner, self.hints, self.restarts // 2):
                return False
            self.ways_out.size = 0
            self.schedule_restart()
            return True
        if self.choices.trail.size > self.facts_at_pruning:
            self.pruner.settle_rigid_edges()
            self.facts_at_pruning = self.choices.trail.size
        if self.clauses.offsets.size > self.clause_limit:
            self.ways_out.size = 0
            self.clauses.forget()
            self.clause_limit = self.clauses.offsets.size + self.clause_limit // 2 + 500
        self.schedule_restart()
        return True

    cdef inline int64_t clashes(self) noexcept nogil:
        return self.graph.watch.backtracks

    cdef void schedule_restart(self) noexcept nogil:
        """The first comes early, because its pruning alone can settle a board."""
        cdef int64_t patience = luby(self.restarts + 1), size = self.graph.size
        self.restart_effort = self.graph.effort + patience * RESTART_EFFORT * (size + 600)
        self.restart_clashes = self.clashes() + (patience * RESTART_CLASHES if self.restarts else 0)
        self.restarts += 1
