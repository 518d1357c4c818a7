# The sweep's second half: carry the pairings, and their counts, along the plan's arcs.
# tours/sweep/__init__.py explains the method.
#
# A step reads the groups of the step before, and makes each new group from the arcs into one
# pattern. So a step splits into parts, which are runs of arcs. Threads can fill the parts in any
# order, with no lock. A part takes a millisecond or two, and the caller polls between parts.
#
# From plan.pyx: SweepPlan and its layers. From pairings.pyx and groups.pyx: all.
# From memory.pyx: Store. From common/: Watch.

cdef enum:
    PART_WORDS = 1 << 18      # of the states that arrive in one part
    MAX_BLOCK = 1 << 24       # bytes
    BLOCKS_PER_SWEEP = 32     # a block is this share of the memory held, so little lies unused


@cython.final
@cython.internal
cdef class SweepWorkspace:
    """The memory that one thread uses while it fills a part."""

    cdef Store table
    cdef uint64_t* unused     # the rest of its block
    cdef uint64_t room        # in words
    cdef uint64_t top_limbs
    cdef size_t state_count
    cdef char padding[128]    # or two threads would share a line of the cache


@cython.final
@cython.internal
cdef class KeptStep:
    """A step's arcs, and the states that they start from."""

    cdef SweepLayer layer
    cdef Store groups
    cdef list blocks
    cdef size_t limbs


@cython.final
cdef class SweepCounts:
    """SweepCounts(plan, slots, ceiling, keeps_steps): the states after the steps counted so far.

    Counts stop growing at `ceiling`, which is below 2**36, unless that is 0. With `keeps_steps`,
    no step is forgotten, so that tours can be drawn afterwards (drawing.pyx).
    For each step, call `begin`, then `fill` with each part, then `finish`.
    """

    cdef SweepPlan plan
    cdef SweepLayer layer
    cdef Store groups, next_groups                 # a SweepGroup for each pattern
    cdef list blocks, next_blocks, spare_blocks    # the Stores that hold their states
    cdef list workspaces                           # those that no thread is using
    cdef list kept                                 # a KeptStep for each step, or None
    cdef const LinkTable* links
    cdef int words
    cdef size_t limbs, next_limbs
    cdef uint64_t ceiling
    cdef readonly size_t state_count

    def __cinit__(self, SweepPlan plan not None, int slots, uint64_t ceiling, bint keeps_steps):
        cdef Store block = Store(plan.allowance)
        if slots > MAX_SLOTS or ceiling >> (LIMB_BITS - TERM_BITS):
            raise ValueError("a sweep takes at most 32 slots, and a ceiling below 2**36")
        self.plan, self.ceiling, self.links = plan, ceiling, link_table()
        self.words = 1 if slots <= NARROW_SLOTS else (slots + 7) // 8
        self.groups, self.next_groups = Store(plan.allowance), Store(plan.allowance)
        self.blocks, self.next_blocks, self.spare_blocks = [block], [], []
        self.workspaces, self.kept = [], [] if keeps_steps else None
        # There is one way to have chosen nothing.
        self.limbs = self.next_limbs = self.state_count = 1
        (<uint64_t*> block.take((self.words + 1) * sizeof(uint64_t)))[self.words] = 1
        self.groups.take(sizeof(SweepGroup))
        (<SweepGroup*> self.groups.data)[0] = SweepGroup(<uint64_t*> block.data, 1, 0)

    def begin(self):
        """Take the plan's oldest step, count its nodes, and return its parts."""
        cdef Watch watch = watch_for(self.plan.meter)
        cdef size_t first, at = 0, stride = self.words + self.next_limbs
        cdef uint64_t arrivals, size
        self.layer = self.plan.layers.pop(0)
        self.next_groups.take(<uint64_t> self.layer.target_count * sizeof(SweepGroup))
        parts = []
        while at < self.layer.arc_count:
            first, size = at, 0
            with nogil:
                while at < self.layer.arc_count and size < PART_WORDS:
                    arrivals = self.arrivals(&at)
                    watch.count_nodes(arrivals, 0)
                    watch.work(4)
                    size += (arrivals + 1) * stride
            parts.append((first, at))
        watch.report()
        return parts

    def fill(self, part):
        """Make the groups that a run of arcs leads to."""
        cdef SweepWorkspace space
        cdef size_t at, stop
        at, stop = part
        if self.layer is None or stop > self.layer.arc_count:
            raise ValueError("no such part")
        try:
            space = self.workspaces.pop()
        except IndexError:
            space = SweepWorkspace()
            space.table = Store(self.plan.allowance)
        with nogil:
            while at < stop:
                self.fill_group(&at, space)
        self.workspaces.append(space)

    def finish(self):
        """End the step: its groups take the place of the old ones."""
        cdef SweepWorkspace space
        cdef uint64_t top_limbs = 0
        self.state_count = 0
        for space in self.workspaces:
            self.state_count += space.state_count
            top_limbs |= space.top_limbs
            space.state_count = space.top_limbs = 0
        if self.kept is None:
            self.forget_step()
        else:
            self.keep_step()
        self.blocks, self.next_blocks = self.next_blocks, []
        self.groups, self.next_groups = self.next_groups, self.groups
        self.limbs = self.next_limbs
        self.next_limbs += top_limbs >> (LIMB_BITS - TERM_BITS) != 0
        self.layer = None

    cdef int forget_step(self) except -1:
        cdef SweepWorkspace space
        for space in self.workspaces:
            space.room = 0  # so that no block holds states of two steps
        self.spare_blocks += self.blocks
        return self.layer.store.release()

    cdef int keep_step(self) except -1:
        cdef KeptStep step = KeptStep()
        step.layer, step.groups = self.layer, self.groups
        step.blocks, step.limbs = self.blocks, self.limbs
        self.kept.append(step)
        self.groups = Store(self.plan.allowance)
        return 0

    def total(self):
        """Return the number of tours. After the last step, that is the count of the only state."""
        cdef const SweepGroup* group = <SweepGroup*> self.groups.data
        cdef size_t limb
        total = 0
        for limb in range(self.limbs if self.state_count else 0):
            total |= <object> group.states[self.words + limb] << <object> (limb * LIMB_BITS)
        return total

    cdef inline uint64_t arrivals(self, size_t* at) noexcept nogil:
        """Count the states that arrive at the target of arc `at`. Move `at` to the next target."""
        cdef const SweepGroup* groups = <SweepGroup*> self.groups.data
        cdef const SweepArc* arcs = self.layer.arcs
        cdef uint64_t count = 0
        cdef size_t last = at[0]
        while last < self.layer.arc_count and arcs[last].target == arcs[at[0]].target:
            count += groups[arcs[last].source].size
            last += 1
        at[0] = last
        return count

    cdef inline int fill_group(self, size_t* at, SweepWorkspace space) except -1 nogil:
        cdef const SweepArc* arcs = self.layer.arcs + at[0]
        cdef uint64_t arrivals = self.arrivals(at), stride = self.words + self.next_limbs
        cdef const SweepArc* stop = self.layer.arcs + at[0]
        cdef GroupTable table = GroupTable(NULL, table_bits_for(arrivals))
        cdef uint64_t table_size = <uint64_t> sizeof(uint32_t) << table.bits
        if arrivals * stride > space.room or table_size > space.table.size:
            self.make_room(space, arrivals, table_size)
        table.places = <uint32_t*> memset(space.table.data, 0xFF, table_size)
        if self.next_limbs > 1 and arrivals:
            memset(space.unused, 0, arrivals * stride * sizeof(uint64_t))
        # Given constants, the compiler makes a faster copy of the loops.
        if self.words == 1 and self.next_limbs == 1:
            self.gather(arcs, stop, space, table, 1, 1, 1)
        elif self.words == 1:
            self.gather(arcs, stop, space, table, 1, self.limbs, self.next_limbs)
        else:
            self.gather(arcs, stop, space, table, self.words, self.limbs, self.next_limbs)
        return 0

    cdef inline void gather(
        self, const SweepArc* arc, const SweepArc* stop, SweepWorkspace space, GroupTable table,
        int words, size_t source_limbs, size_t limbs,
    ) noexcept nogil:
        cdef const SweepGroup* sources = <SweepGroup*> self.groups.data
        cdef SweepGroup* target = <SweepGroup*> self.next_groups.data + arc.target
        cdef SweepGroup group = SweepGroup(space.unused, 0, arc - self.layer.arcs)
        cdef size_t stride = words + limbs
        while arc < stop:
            group.size = follow_arc(
                arc[0], self.layer.weights[arc.choice], sources[arc.source], group, table,
                self.links, words, source_limbs, limbs,
            )
            arc += 1
        target[0] = group
        space.top_limbs |= carry(group, words, limbs, self.ceiling)
        space.state_count += group.size
        space.unused += group.size * stride
        space.room -= group.size * stride

    cdef int make_room(
        self, SweepWorkspace space, uint64_t arrivals, uint64_t table_size
    ) except -1 with gil:
        cdef Allowance allowance = self.plan.allowance
        cdef uint64_t needed = arrivals * (self.words + self.next_limbs) * sizeof(uint64_t)
        cdef Store block
        if arrivals > MAX_INDEX:
            raise OverAllowance
        space.table.take(table_size)
        if needed > space.room * sizeof(uint64_t):
            try:
                block = self.spare_blocks.pop()
            except IndexError:
                block = Store(allowance)
            if block.size < needed:
                block.take(needed + min(allowance.held // BLOCKS_PER_SWEEP, <uint64_t> MAX_BLOCK))
            self.next_blocks.append(block)
            space.unused, space.room = <uint64_t*> block.data, block.size // sizeof(uint64_t)
        return 0
