# A group is the states that have one pattern. Only the arcs into a pattern can add to its group, so
# equal states are merged in a table the size of one group, which stays in the processor's cache.
#
# A state is `words` integers of pairing, and then `limbs` integers of count. The limbs are digits
# in base 2**50, lowest first. A count is a sum of under 2**14 terms: at most 30 pairings lead to a
# state along one arc, 211 arcs have weight 1, and each end has 21, at weights of up to 8 and 2.
# So no limb overflows, and the carries can wait until the group is complete.
#
# From plan.pyx: SweepArc. From pairings.pyx: all.

cdef enum:
    LIMB_BITS = 50
    TERM_BITS = 14
    BATCH = 64


cdef struct SweepGroup:
    uint64_t* states
    uint32_t size
    uint32_t first_arc         # where the arcs into its pattern begin in their layer


cdef struct Arrival:           # a state on its way into a group
    uint64_t pairing[MAX_WORDS]
    const uint64_t* count
    size_t probe


cdef struct GroupTable:
    uint32_t* places           # open addressing: a state's place in the group, or all ones
    int bits


cdef inline int table_bits_for(uint64_t arrivals) noexcept nogil:
    """Choose a table that stays mostly empty, so that the hot loop seldom meets a collision."""
    cdef int bits = 4
    while <uint64_t> 1 << bits < 4 * arrivals:
        bits += 1
    return bits


cdef inline size_t follow_arc(
    SweepArc arc, uint64_t weight, SweepGroup source, SweepGroup group, GroupTable table,
    const LinkTable* links, int words, size_t source_limbs, size_t limbs,
) noexcept nogil:
    """Carry the states of `source` along an arc into `group`, and return the group's new size.

    This is the hot loop. A large table misses the cache, so places are prefetched in batches.
    """
    cdef Arrival batch[BATCH]
    cdef const uint64_t* toggles = toggles_of(links, arc) if words == 1 else NULL
    cdef const uint64_t* state = source.states
    cdef Arrival* arrival
    cdef size_t at, taken, kept, left = source.size
    while left:
        taken, kept = min(left, <size_t> BATCH), 0
        left -= taken
        for _ in range(taken):
            arrival = &batch[kept]
            kept += cross_arc(arrival, state, arc, toggles, words)
            arrival.probe = hash_pairing(arrival.pairing, words) >> (64 - table.bits)
            prefetch(table.places + arrival.probe)
            state += words + source_limbs
        for at in range(kept):
            group.size += merge_arrival(
                &batch[at], group, table, weight, words, source_limbs, limbs
            )
    return group.size


cdef inline bint cross_arc(
    Arrival* arrival, const uint64_t* state, SweepArc arc, const uint64_t* toggles, int words
) noexcept nogil:
    """Work out what a state becomes along an arc. Return false if it can lead to no tour.

    Sound: a cycle can never grow, so a state may close one only if that is the whole tour.
    """
    cdef bint closes
    cdef int at
    for at in range(words):
        arrival.pairing[at] = state[at]
    arrival.count = state + words
    if arc.flags & JOINS_ENDS:
        closes = join_ends(arrival.pairing, words, arc)
    elif words == 1:
        closes = link_by_table(arrival.pairing, toggles, arc)
    else:
        closes = link_slots(arrival.pairing, words, arc)
    if not arc.flags & MAY_CLOSE:
        return not closes
    if closes:
        arrival.pairing[0] = 0
    return True


cdef inline bint merge_arrival(
    const Arrival* arrival, SweepGroup group, GroupTable table, uint64_t weight, int words,
    size_t source_limbs, size_t limbs,
) noexcept nogil:
    """Add an arriving state to the group, and return whether it is new there.

    New and old states run the same code, which saves a branch that is hard to predict. If counts
    have several limbs, the caller has cleared the memory past the group's end.
    """
    cdef size_t at, place, probe = arrival.probe, stride = words + limbs
    # Write it just past the end, with a count of 0, where every empty probe leads.
    cdef uint64_t* state = group.states + group.size * stride
    for at in range(<size_t> words):
        state[at] = arrival.pairing[at]
    if limbs == 1:
        state[words] = 0
    while True:
        place = min(table.places[probe], group.size)
        state = group.states + place * stride
        if same_pairing(state, arrival.pairing, words):
            break
        probe = (probe + 1) & ((<size_t> 1 << table.bits) - 1)
    table.places[probe] = place
    if limbs > 1 and weight == 1:  # nearly always, and the compiler can vectorise it
        for at in range(source_limbs):
            state[words + at] += arrival.count[at]
    else:
        for at in range(source_limbs):
            state[words + at] += arrival.count[at] * weight
    return place == group.size


cdef inline uint64_t carry(
    SweepGroup group, int words, size_t limbs, uint64_t ceiling
) noexcept nogil:
    """Pass each limb's carry to the next limb. Return the bitwise OR of the top limbs."""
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
