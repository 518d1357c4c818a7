# A group is the states that have one pattern. Only the arcs into a pattern can add to its group, so
# equal states are merged in a table the size of one group, which stays in the processor's cache.
#
# A state is `words` integers of pairing followed by `limbs` integers of count.
#   pairing   A field per slot: slot ^ mate where a path ends, else 0. A slot with no edge is thus
#             its own mate, a path of no moves, and one formula links any two slots. Up to 16
#             slots take 4 bits each, in one word; more take 8 bits each.
#             A path from an end of the tour is "loose": it has only one slot, whose field is 0.
#   count     Base 2**52, least limb first. A state is a sum of under 2**11 terms: 30 pairings for
#             each of 37 arcs, and 2 for each of 18 that place an end, at a weight of up to 8. So
#             the carries can wait until its group is complete.
#
# From plan.pyx: SweepArc.

cdef enum:
    NARROW_SLOTS = 16
    MAX_WORDS = 4
    LIMB_BITS = 52
    TERM_BITS = 11


cdef struct SweepGroup:
    uint64_t* states
    size_t size


cdef inline uint64_t pairing_field(const uint64_t* pairing, int words, int slot) noexcept nogil:
    if words == 1:
        return pairing[0] >> (4 * slot & 63) & 0x0F
    return pairing[slot >> 3] >> 8 * (slot & 7) & 0xFF


cdef inline void toggle_field(uint64_t* pairing, int words, int slot, uint64_t bits) noexcept nogil:
    if words == 1:
        pairing[0] ^= bits << (4 * slot & 63)
    else:
        pairing[slot >> 3] ^= bits << 8 * (slot & 7)


cdef inline bint link_slots(uint64_t* pairing, int words, SweepArc arc) noexcept nogil:
    """Join the paths that end at two slots. True if that makes a cycle, or joins the two ends."""
    cdef int first = arc.first, second = arc.second
    cdef uint64_t first_field = pairing_field(pairing, words, first)
    cdef uint64_t second_field = pairing_field(pairing, words, second)
    second_field &= -<uint64_t> (arc.flags & PLACES_END == 0)
    cdef int first_mate = first ^ first_field, second_mate = second ^ second_field
    cdef int loose = arc.flags & (
        FIRST_HAS_EDGE * (first_field == 0) | SECOND_HAS_EDGE * (second_field == 0)
    )
    cdef uint64_t joined = (first_mate ^ second_mate) & -<uint64_t> (loose == 0)
    toggle_field(pairing, words, first, first_field)
    toggle_field(pairing, words, second, second_field)
    toggle_field(pairing, words, first_mate, first_field ^ joined)
    toggle_field(pairing, words, second_mate, second_field ^ joined)
    return (first_mate == second) | (loose == FIRST_HAS_EDGE | SECOND_HAS_EDGE)


cdef inline uint64_t hash_pairing(const uint64_t* pairing, int words) noexcept nogil:
    """The high bits are the good ones."""
    cdef uint64_t mixed = 0
    cdef int word
    for word in range(words):
        mixed ^= pairing[word]
        mixed = (mixed ^ mixed >> 29) * 0x9E3779B97F4A7C15ULL
    return mixed


cdef inline bint same_pairing(const uint64_t* one, const uint64_t* other, int words) noexcept nogil:
    cdef uint64_t difference = 0
    cdef int word
    for word in range(words):
        difference |= one[word] ^ other[word]
    return difference == 0


cdef inline size_t follow_arc(
    SweepArc arc, SweepGroup source, uint64_t* arrivals, int words, size_t source_limbs, size_t limbs
) noexcept nogil:
    """Write what the states of a group become. Returns how many survive."""
    cdef uint64_t pairing[MAX_WORDS]
    cdef const uint64_t* state = source.states
    cdef size_t at, survivors = 0
    cdef bint closes
    memset(pairing, 0, sizeof(pairing))
    for _ in range(source.size):
        for at in range(<size_t> words):
            pairing[at] = state[at]
        closes = arc.first != arc.second and link_slots(pairing, words, arc)
        for at in range(<size_t> words):
            arrivals[survivors * (words + limbs) + at] = pairing[at]
        for at in range(limbs):
            arrivals[survivors * (words + limbs) + words + at] = (
                state[words + at] * arc.weight if at < source_limbs else 0
            )
        # A cycle can never grow, so it is a tour only if nothing is left to visit.
        survivors += (not closes) | (arc.flags & MAY_CLOSE != 0)
        state += words + source_limbs
    return survivors


cdef inline int table_bits_for(uint64_t arrivals) noexcept nogil:
    """A sparse table is quick to clear, and spares the hot loop its one unpredictable branch."""
    cdef int bits = 4
    while <uint64_t> 1 << bits < 4 * arrivals:
        bits += 1
    return bits


cdef inline size_t merge_equal(
    uint64_t* states, size_t count, uint32_t* table, int words, size_t limbs
) noexcept nogil:
    """Add up the states that have the same pairing. Returns how many are left.

    The table holds the place of the first state with each pairing, or all ones.
    """
    cdef int bits = table_bits_for(count)
    cdef size_t at, limb, probe, place, stride = words + limbs, kept = 0
    cdef uint64_t term, is_first
    memset(table, 0xFF, sizeof(uint32_t) << bits)
    for at in range(count):
        probe = hash_pairing(states + at * stride, words) >> (64 - bits)
        while True:
            place = min(<size_t> table[probe], at)  # an empty probe leads to the state itself
            if same_pairing(states + place * stride, states + at * stride, words):
                break
            probe = (probe + 1) & ((<size_t> 1 << bits) - 1)
        table[probe] = place
        for limb in range(<size_t> words, stride):
            term = states[at * stride + limb]
            states[at * stride + limb] = 0
            states[place * stride + limb] += term
    for at in range(count):
        is_first = 0
        for limb in range(stride):
            term = states[kept * stride + limb] = states[at * stride + limb]
            is_first |= term if limb >= <size_t> words else 0
        kept += is_first != 0
    return kept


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
