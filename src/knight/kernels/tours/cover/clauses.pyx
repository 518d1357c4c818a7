# What the search has learnt. A clause is a list of literals of which every tour makes one true.
#
# This is the conflict-driven learning of SAT solvers (Marques-Silva and Sakallah, 1996; watched
# literals by Moskewicz and others, 2001). It is what keeps a failure in one part of the board from
# being found again under every choice made in another.
#
# Clauses lie end to end in one list, each named by its offset, as
#     size, next watcher of literal 0, next watcher of literal 1, literal 0, literal 1, ...
# A clause needs a look only when one of its first two literals, the watched ones, becomes false.
#
# From graph.pyx: CoverGraph. From choices.pyx: Choices. From common/: IntList.

cdef enum:
    SIZE = 0
    NEXT = 1
    LITERALS = 3
    SHORT_CLAUSE = 12  # one of at most this many literals is never forgotten


cdef double ACTIVITY_GROWTH = 1.05


@cython.final
@cython.internal
cdef class Clauses:
    cdef Choices choices
    cdef CoverGraph graph
    cdef IntList store
    cdef IntList offsets   # of the clauses, oldest first
    cdef IntList draft     # the literals of the clause being written
    cdef IntList causes
    cdef double bump

    def __cinit__(self, Choices choices not None):
        self.choices, self.graph = choices, choices.graph
        self.store, self.offsets = new_list(), new_list()
        self.draft, self.causes = new_list(), new_list()
        self.bump = 1

    cdef inline int32_t size(self, int32_t clause) noexcept nogil:
        return self.store.items[clause + SIZE]

    cdef inline int32_t* literals(self, int32_t clause) noexcept nogil:
        return self.store.items + clause + LITERALS

    cdef int32_t add_draft(self) except -1 nogil:
        """Store the draft, watching the two literals that backtracking would free first."""
        cdef int32_t at, watched, clause = self.store.size
        cdef int32_t* draft = self.draft.items
        for watched in range(min(2, self.draft.size)):
            for at in range(watched + 1, self.draft.size):
                if self.false_since(draft[at]) > self.false_since(draft[watched]):
                    draft[at], draft[watched] = draft[watched], draft[at]
        self.store.append(self.draft.size)
        self.store.append(NO_CLAUSE)
        self.store.append(NO_CLAUSE)
        for at in range(self.draft.size):
            self.store.append(draft[at])
        self.graph.spend(self.draft.size)
        self.offsets.append(clause)
        if self.draft.size >= 2:
            self.watch(clause, 0)
            self.watch(clause, 1)
        return clause

    cdef int32_t add_pair(self, int32_t first, int32_t second) except -1 nogil:
        self.draft.size = 0
        self.draft.append(first)
        self.draft.append(second)
        return self.add_draft()

    cdef inline int32_t false_since(self, int32_t literal) noexcept nogil:
        if self.choices.is_false(literal):
            return self.choices.variables[literal >> 1].position
        return INT32_MAX

    cdef inline int32_t* first_watcher(self, int32_t literal) noexcept nogil:
        return &self.choices.variables[literal >> 1].watchers[literal & 1]

    cdef inline void watch(self, int32_t clause, int side) noexcept nogil:
        cdef int32_t* first = self.first_watcher(self.literals(clause)[side])
        self.store.items[clause + NEXT + side] = first[0]
        first[0] = clause

    cdef int propagate(self) except -1 nogil:
        """Draw the consequences of the new choices. False, with a conflict set, if they clash."""
        cdef int32_t literal, square, other
        while self.choices.propagated < self.choices.trail.size:
            literal = self.choices.trail.items[self.choices.propagated]
            square = self.choices.variables[literal >> 1].square
            other = self.graph.across(square, self.choices.variables[literal >> 1].slot)
            if not (
                self.choices.meet_demand(square)
                and self.choices.meet_demand(other)
                and self.visit_watchers(literal ^ 1)
                and (not (self.graph.split and literal & 1) or self.forbid_return(square, other))
            ):
                return False
            self.choices.propagated += 1
        return True

    cdef int forbid_return(self, int32_t exit, int32_t entry) except -1 nogil:
        """For a fixed edge of a split graph: no route also makes that move backwards.

        The clause is written on first need. From then on, its watchers drop the way back.
        """
        cdef int32_t slot, there, back, clause
        if entry >= self.graph.area:
            return True
        slot = self.graph.slot_to(self.graph.twin(entry), self.graph.twin(exit), ALIVE)
        if slot == NO_SLOT:
            return True
        there = self.choices.variable(exit, self.graph.slot_to(exit, entry, FIXED))
        back = self.choices.variable(self.graph.twin(entry), slot)
        clause = self.add_pair(2 * there, 2 * back)
        if self.choices.is_false(2 * back):
            self.blame(clause)
            return False
        self.choices.assign(2 * back, clause)
        return True

    cdef int visit_watchers(self, int32_t falsified) except -1 nogil:
        cdef int32_t* link = self.first_watcher(falsified)
        cdef int32_t* literals
        cdef int32_t clause, at, size
        cdef int side
        while link[0] != NO_CLAUSE:
            clause = link[0]
            literals, size = self.literals(clause), self.size(clause)
            side = literals[1] == falsified
            if not self.choices.is_true(literals[1 - side]):
                at = 2
                while at < size and self.choices.is_false(literals[at]):
                    at += 1
                self.graph.spend(1 + at // 4)
                if at < size:
                    literals[side], literals[at] = literals[at], falsified
                    link[0] = self.store.items[clause + NEXT + side]
                    self.watch(clause, side)
                    continue
                if self.choices.is_false(literals[1 - side]):
                    self.blame(clause)
                    return False
                self.choices.assign(literals[1 - side], clause)
            link = &self.store.items[clause + NEXT + side]
        return True

    cdef int blame(self, int32_t clause) except -1 nogil:
        """Make a clause whose literals are all false the conflict."""
        cdef int32_t at
        self.choices.conflict.size = 0
        for at in range(self.size(clause)):
            self.choices.conflict.append(self.literals(clause)[at] >> 1)
        return 0

    cdef int list_causes(self, int32_t variable) except -1 nogil:
        """Set `causes` to the earlier variables that forced this one."""
        cdef Variable effect = self.choices.variables[variable]
        cdef int32_t at
        self.causes.size = 0
        if effect.reason < GUESSED:
            return self.choices.list_edges(
                demand_reason(effect.reason), DROPPED if effect.value else FIXED, effect.position,
                self.causes,
            )
        for at in range(self.size(effect.reason)):
            if self.literals(effect.reason)[at] >> 1 != variable:
                self.causes.append(self.literals(effect.reason)[at] >> 1)
        return self.graph.spend(self.causes.size)

    cdef int learn(self) except -1 nogil:
        """Turn the conflict into a clause, and jump back to where that forces something new.

        Replacing a variable by its causes leaves a conflict a conflict. That is done, latest first,
        until one variable of the top level is left. False if the conflict rests on no guess at all.
        """
        cdef Variable* variables = self.choices.variables
        cdef int32_t at, latest, level = 0, open_at_top
        for at in range(self.choices.conflict.size):
            level = max(level, variables[self.choices.conflict.items[at]].level)
        if level == 0:
            return False
        self.graph.watch.backtracks += 1
        self.choices.back_to(level)
        self.draft.size = 0
        open_at_top = self.mark(self.choices.conflict)
        at = self.choices.trail.size
        while True:
            at -= 1
            latest = self.choices.trail.items[at]
            if variables[latest >> 1].marked:
                variables[latest >> 1].marked = False
                open_at_top -= 1
                if open_at_top == 0:
                    break
                self.list_causes(latest >> 1)
                open_at_top += self.mark(self.causes)
        self.choices.back_to(self.shorten_draft())
        self.draft.append(latest ^ 1)
        self.choices.assign(latest ^ 1, self.add_draft())
        self.age_activities()
        return True

    cdef int32_t mark(self, IntList culprits) except -1 nogil:
        """Draft the new culprits of lower levels, and count those of the top level."""
        cdef int32_t at, at_top = 0
        cdef Variable* culprit
        for at in range(culprits.size):
            culprit = &self.choices.variables[culprits.items[at]]
            if culprit.level and not culprit.marked:
                culprit.marked = True
                culprit.activity += self.bump
                if culprit.level == self.choices.guesses.size:
                    at_top += 1
                else:
                    self.draft.append(2 * culprits.items[at] + 1 - culprit.value)
        return at_top

    cdef int32_t shorten_draft(self) except -1 nogil:
        """Leave out the literals that the others imply, and unmark all. Returns their top level."""
        cdef Variable* variables = self.choices.variables
        cdef int32_t* draft = self.draft.items
        cdef int32_t at, kept = 0, level = 0
        for at in range(self.draft.size):
            if not self.is_implied(draft[at] >> 1):
                level = max(level, variables[draft[at] >> 1].level)
                draft[kept], draft[at] = draft[at], draft[kept]
                kept += 1
        for at in range(self.draft.size):
            variables[draft[at] >> 1].marked = False
        self.draft.size = kept
        return level

    cdef int is_implied(self, int32_t variable) except -1 nogil:
        cdef const Variable* cause
        cdef int32_t at
        if self.choices.variables[variable].reason == GUESSED:
            return False
        self.list_causes(variable)
        for at in range(self.causes.size):
            cause = &self.choices.variables[self.causes.items[at]]
            if cause.level and not cause.marked:
                return False
        return True

    cdef void age_activities(self) noexcept nogil:
        cdef Variable* variables = self.choices.variables
        cdef int32_t variable
        self.bump *= ACTIVITY_GROWTH
        if self.bump > 1e100:
            for variable in range(1, self.choices.count):
                variables[variable].activity /= self.bump
            self.bump = 1

    cdef int forget(self) except -1 nogil:
        """At level 0: drop the long clauses of the older half. Forgetting is always sound."""
        cdef int32_t at, clause, size, total = self.offsets.size
        for at in range(1, self.choices.count):
            self.first_watcher(2 * at)[0] = self.first_watcher(2 * at + 1)[0] = NO_CLAUSE
        self.store.size = self.offsets.size = 0
        for at in range(total):  # kept clauses are written over what has been read already
            clause = self.offsets.items[at]
            if self.size(clause) <= SHORT_CLAUSE or 2 * at >= total:
                self.draft.size = 0
                for size in range(self.size(clause)):
                    self.draft.append(self.literals(clause)[size])
                self.add_draft()
        return 0
