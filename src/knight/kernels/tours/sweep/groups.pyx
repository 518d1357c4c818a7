# A group is the states that have one pattern. Only the arcs into a pattern can add to its group, so
# equal states are merged in a table the size of one group, which stays in the processor's cache.
#
# A state is `words` integers of pairing followed by `limbs` integers of count, in base 2**52 and
# least first. A count is a sum of under 2**12 terms: 30 pairings for each of 37 arcs, and of 9 for
# each end, at weights of up to 8 and 2. So the carries can wait until its group is complete.
#
# From plan.pyx: SweepArc. From pairings.pyx: all.

cdef enum:
    LIMB_BITS = 52
    TERM_BITS = 12


cdef struct SweepGroup:
    uint64_t* states
    size_t size


cdef struct GroupTable:
    uint32_t* places           # open addressing: a state's place in the group, or all ones
    int bits


cdef inline int table_bits_for(uint64_t arrivals) noexcept nogil:
    """A sparse table is quick to clear, and spares the hot loop its one unpredictable branch."""
    cdef int bits = 4
    while <uint64_t> 1 << bits < 4 * arrivals:
        bits += 1
    return bits


cdef inline size_t follow_arc(
    SweepArc arc, SweepGroup source, SweepGroup group, GroupTable table, const LinkTable* links,
    int words, size_t source_limbs, size_t limbs,
) noexcept nogil:
    """Add one group's states to another, and return its size.

    The hot loop: whether a state is new takes no branch. Longer counts are cleared beforehand.
    """
    cdef uint64_t pairing[MAX_WORDS]
    cdef const uint64_t* toggles = toggles_of(links, arc) if words == 1 else NULL
    cdef const uint64_t* count
    cdef uint64_t* state
    cdef bint closes
    cdef size_t at, number, probe, place, size = group.size, stride = words + limbs
    cdef size_t last_probe = (<size_t> 1 << table.bits) - 1
    memset(pairing, 0, sizeof(pairing))
    for number in range(source.size):
        count = source.states + number * (words + source_limbs)
        for at in range(<size_t> words):
            pairing[at] = count[at]
        count += words
        if arc.flags & JOINS_ENDS:
            closes = join_ends(pairing, words, arc)
        elif words == 1:
            closes = link_by_table(pairing, toggles, arc)
        else:
            closes = link_slots(pairing, words, arc)
        if closes:
            # A cycle can never grow, so it is a tour only if nothing is left to visit.
            if not arc.flags & MAY_CLOSE:
                continue
            pairing[0] = 0
        # Write it just past the end, with a count of 0, where every empty probe leads.
        state = group.states + size * stride
        for at in range(<size_t> words):
            state[at] = pairing[at]
        if limbs == 1:
            state[words] = 0
        probe = hash_pairing(pairing, words) >> (64 - table.bits)
        while True:
            place = min(<size_t> table.places[probe], size)
            state = group.states + place * stride
            if same_pairing(state, pairing, words):
                break
            probe = (probe + 1) & last_probe
        table.places[probe] = place
        size += place == size
        if limbs > 1 and arc.weight == 1:  # nearly always, and the compiler can vectorise it
            for at in range(source_limbs):
                state[words + at] += count[at]
        else:
            for at in range(source_limbs):
                state[words + at] += count[at] * arc.weight
    return size


cdef inline uint64_t carry(
    SweepGroup group, int words, size_t limbs, uint64_t ceiling
) noexcept nogil:
    """Returns the union of the bits of the top limbs."""
    cdef uint64_t* count = group.states + words
    cdef uint64_t top_limbs = 0
    cdef size_t limb
    for _ in range(group.size):
        for limb in range(limbs - 1):
            count[limb + 1] += count[limb] >> LIMB_BITS
            count[limb] &= (<uint64_t> 1 << LIMB_BITS) - 1
        if ceiling:
            count[0] = min(count[0], ceiling)
        top_limbs |= count[limbs - 1]
        count += words + limbs
    return top_limbs
