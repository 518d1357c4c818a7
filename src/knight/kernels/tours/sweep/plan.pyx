# The sweep's first half: which patterns of degrees occur, and how each leads to the next.
# tours/sweep/__init__.py explains the method, and tours/sweep/stages.py the encoding.
#
# A choice changes every pattern that it fits in the same, order-preserving way. So if one layer of
# patterns is sorted, the next is a merge of one sorted stream per choice: there is no hashing,
# memory is read in order, and the arcs come out grouped by target. An arc records that a choice
# leads from one pattern, its source, to a pattern of the next layer, its target.
#
# From memory.pyx: Allowance and Store. From common/: Watch.

cdef enum:
    MAX_SLOTS = 32
    ENDS_SHIFT = 62  # an open tour's last slot says which of its ends are placed
    MAX_CHOICES = 254  # none, one or two of 20 neighbours and 2 ends
    MAX_INDEX = 0x7FFFFFFF  # of a pattern in its layer, and of a pairing in its group


cdef enum:  # the flags of an arc
    FIRST_HAS_EDGE = 1
    SECOND_HAS_EDGE = 2
    PLACES_END = 4             # it joins the first slot to an end, not to a second slot
    JOINS_ENDS = 8             # the other end is placed already; `second` is from `open_slots`
    MAY_CLOSE = 16             # the target is a finished tour


cdef struct SweepChoice:
    uint64_t mask, value       # it fits the patterns with pattern & mask == value
    uint64_t gains             # the low bit of each slot that gains an edge
    uint8_t first, second      # the slots that it links; equal if none
    uint8_t number             # its place in the stage's list of choices
    uint8_t flags
    uint32_t source            # while merging: the next pattern that it fits,
    uint64_t target            # and what that becomes


cdef struct SweepArc:
    uint32_t source, target    # patterns, by their place in their layers
    uint8_t first, second, choice, flags


cdef inline int open_slots(uint64_t pattern) noexcept nogil:
    """Return the XOR of the numbers of the slots that have one edge."""
    cdef uint64_t low_bits = pattern & ~(pattern >> 1) & 0x1555555555555555ULL
    cdef int slots = 0
    while low_bits:
        slots ^= lowest_bit(low_bits) // 2
        low_bits &= low_bits - 1
    return slots


@cython.final
@cython.internal
cdef class SweepLayer:
    """The arcs of one step, in order of target."""

    cdef Store store
    cdef SweepArc* arcs
    cdef size_t arc_count, source_count, target_count
    cdef uint8_t weights[MAX_CHOICES]  # what each choice multiplies the counts by

    cdef int shrink(self) except -1:
        cdef uint64_t size = <uint64_t> self.arc_count * sizeof(SweepArc)
        cdef Store smaller
        if size < self.store.size // 4 * 3:
            smaller = Store(self.store.allowance)
            self.arcs = <SweepArc*> memcpy(smaller.take(size), self.arcs, size)
            self.store.release()
            self.store = smaller
        return 0


@cython.final
cdef class SweepPlan:
    """The layers that have been planned and not yet counted."""

    cdef Allowance allowance
    cdef object meter
    cdef list layers
    cdef Store patterns, next_patterns, marks, next_marks
    cdef readonly size_t pattern_count
    cdef SweepChoice choices[MAX_CHOICES]
    cdef int choice_count
    cdef uint64_t kept         # every bit but those of the square being swept

    def __cinit__(self, Allowance allowance not None, meter):
        self.allowance, self.meter, self.layers = allowance, meter, []
        self.patterns, self.next_patterns = Store(allowance), Store(allowance)
        self.marks, self.next_marks = Store(allowance), Store(allowance)
        self.patterns.take(sizeof(uint64_t))  # the empty frontier
        self.pattern_count = 1

    def __len__(self):
        return len(self.layers)

    def extend(self, uint64_t own_bits, choices, finished):
        """Plan one more step. The arguments are fields of a stages.Stage."""
        cdef Watch watch = watch_for(self.meter)
        cdef SweepLayer layer = SweepLayer()
        cdef bint can_finish = finished is not None
        cdef uint64_t finished_pattern = finished or 0
        self.load(choices, layer)
        self.kept = ~own_bits
        layer.source_count = self.pattern_count
        with nogil:
            layer.arc_count = self.count_arcs(watch)
        if layer.arc_count > MAX_INDEX:
            raise OverAllowance
        layer.store = Store(self.allowance)
        layer.arcs = <SweepArc*> layer.store.take(<uint64_t> layer.arc_count * sizeof(SweepArc))
        self.next_patterns.take(<uint64_t> layer.arc_count * sizeof(uint64_t))
        with nogil:
            self.merge(layer, can_finish, finished_pattern, watch)
        self.patterns, self.next_patterns = self.next_patterns, self.patterns
        self.pattern_count = layer.target_count
        self.layers.append(layer)
        watch.report()

    cdef int load(self, choices, SweepLayer layer) except -1:
        cdef SweepChoice* choice
        self.choice_count = 0
        for mask, value, gains, first, second, weight, places_end, _ in choices:
            if self.choice_count == MAX_CHOICES or max(first, second) >= MAX_SLOTS:
                raise ValueError("a step takes at most 254 choices among 32 slots")
            choice = &self.choices[self.choice_count]
            choice.mask, choice.value, choice.gains = mask, value, gains
            choice.first, choice.second, choice.number = first, second, self.choice_count
            layer.weights[self.choice_count] = weight
            choice.flags = PLACES_END | SECOND_HAS_EDGE if places_end else 0
            self.choice_count += 1
        return 0

    cdef int64_t count_arcs(self, Watch watch) except -1 nogil:
        cdef const uint64_t* patterns = <uint64_t*> self.patterns.data
        cdef size_t at, last, first = 0
        cdef uint64_t mask, value
        cdef int64_t arcs = 0
        cdef int k
        while first < self.pattern_count:
            last = min(first + STRETCH, self.pattern_count)
            for k in range(self.choice_count):
                mask, value = self.choices[k].mask, self.choices[k].value
                for at in range(first, last):
                    arcs += patterns[at] & mask == value
            watch.count_nodes(last - first, 4)
            first = last
        return arcs

    cdef inline bint seek(self, SweepChoice* choice, size_t at) noexcept nogil:
        """Move a stream on to the first pattern from `at` that it fits. False if there is none."""
        cdef const uint64_t* patterns = <uint64_t*> self.patterns.data
        cdef uint64_t pattern
        while at < self.pattern_count:
            if patterns[at] & choice.mask == choice.value:
                pattern = patterns[at] & self.kept
                choice.source = at
                choice.target = pattern | choice.gains | (pattern & choice.gains) << 1
                return True
            at += 1
        return False

    cdef int merge(
        self, SweepLayer layer, bint can_finish, uint64_t finished, Watch watch
    ) except -1 nogil:
        cdef const uint64_t* patterns = <uint64_t*> self.patterns.data
        cdef uint64_t* targets = <uint64_t*> self.next_patterns.data
        cdef SweepChoice* streams = self.choices
        cdef SweepChoice* least
        cdef SweepArc* arc = layer.arcs
        cdef uint64_t pattern, target
        cdef size_t found = 0
        cdef int k, flowing = 0
        for k in range(self.choice_count):
            streams[flowing] = streams[k]
            flowing += self.seek(&streams[flowing], 0)
        while flowing:
            least, target = streams, streams[0].target
            for k in range(1, flowing):
                least = &streams[k] if streams[k].target < target else least
                target = min(target, streams[k].target)
            found += found == 0 or targets[found - 1] != target
            targets[found - 1] = target
            arc.source, arc.target = least.source, found - 1
            arc.first, arc.second, arc.choice = least.first, least.second, least.number
            pattern = patterns[least.source]
            arc.flags = (
                least.flags
                | FIRST_HAS_EDGE * (pattern >> 2 * least.first & 1)
                | SECOND_HAS_EDGE * (pattern >> 2 * least.second & 1)
                | MAY_CLOSE * (can_finish & (target == finished))
            )
            if arc.flags & PLACES_END and pattern >> ENDS_SHIFT:
                arc.flags |= JOINS_ENDS
                arc.second = open_slots(pattern)
            arc += 1
            if not self.seek(least, least.source + 1):
                flowing -= 1
                least[0] = streams[flowing]
            watch.work(1)
        layer.target_count = found
        return 0

    def prune(self):
        """Drop every arc that leads to no pattern of the newest layer.

        Sound: a tour gives each square two edges, so it follows arcs through every layer.
        """
        cdef Watch watch = watch_for(self.meter)
        cdef SweepLayer layer
        cdef uint8_t* useful_source
        cdef uint8_t* useful_target = <uint8_t*> self.marks.take(self.pattern_count)
        memset(useful_target, True, self.pattern_count)
        for layer in self.layers[::-1]:
            useful_source = <uint8_t*> self.next_marks.take(layer.source_count)
            with nogil:
                keep_useful_arcs(layer, useful_target, useful_source, watch)
            self.marks, self.next_marks = self.next_marks, self.marks
            useful_target = useful_source
            layer.shrink()


cdef int keep_useful_arcs(
    SweepLayer layer, const uint8_t* useful_target, uint8_t* useful_source, Watch watch
) except -1 nogil:
    cdef SweepArc arc
    cdef size_t at, kept = 0
    memset(useful_source, False, layer.source_count)
    for at in range(layer.arc_count):
        arc = layer.arcs[kept] = layer.arcs[at]
        useful_source[arc.source] |= useful_target[arc.target]
        kept += useful_target[arc.target]
        if at % STRETCH == 0:
            watch.work(STRETCH)
    layer.arc_count = kept
    return 0
