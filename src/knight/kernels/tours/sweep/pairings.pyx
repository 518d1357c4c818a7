# A pairing says which frontier squares are the two ends of the same path.
#
# It has a field per slot: slot ^ mate where a path ends, else 0. A slot with no edge is thus its
# own mate, a path of no moves, and one formula links any two slots. A path from an end of the tour
# is "loose": it has only one slot, whose field is 0 although it has an edge. Once both ends are
# placed, their two paths count as one, as if a move joined the ends. Then none is loose.
#
# Up to 16 slots take 4 bits each, in one word; more take 8 bits each.
#
# From plan.pyx: SweepArc and its flags.

cdef enum:
    NARROW_SLOTS = 16
    MAX_WORDS = 4
    FIELDS = 17  # in a LinkTable: the 16 of a slot with an edge, then that of one with none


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
    """Join the paths that end at two slots. True if they were one path, which is now a cycle."""
    cdef int first = arc.first, second = arc.second
    if first == second:
        return False
    cdef uint64_t first_field = pairing_field(pairing, words, first)
    cdef uint64_t second_field = pairing_field(pairing, words, second)
    if arc.flags & PLACES_END:
        second_field = 0
    cdef int first_mate = first ^ first_field, second_mate = second ^ second_field
    cdef int loose = arc.flags & (
        FIRST_HAS_EDGE * (first_field == 0) | SECOND_HAS_EDGE * (second_field == 0)
    )
    cdef uint64_t joined = 0 if loose else first_mate ^ second_mate
    toggle_field(pairing, words, first, first_field)
    toggle_field(pairing, words, second, second_field)
    toggle_field(pairing, words, first_mate, first_field ^ joined)
    toggle_field(pairing, words, second_mate, second_field ^ joined)
    return first_mate == second


cdef inline bint join_ends(uint64_t* pairing, int words, SweepArc arc) noexcept nogil:
    """Place the later end: link the arc's first slot to the loose slot, through the two ends.

    Return true if that closes a cycle, as `link_slots` does.
    """
    cdef uint64_t paired
    cdef int at
    # Take the slots that have a mate out of those that have one edge, and the loose one is left.
    if words == 1:
        paired = pairing[0] | pairing[0] >> 1
        paired = ((paired | paired >> 2) & 0x1111111111111111ULL) * 15 & 0xFEDCBA9876543210ULL
        for at in range(4):
            paired ^= paired >> (32 >> at)
        arc.second ^= paired & 15
    else:
        for at in range(8 * words):
            arc.second ^= at if pairing_field(pairing, words, at) else 0
    arc.flags = 0  # so the loose slot is its own mate
    return arc.first == arc.second or link_slots(pairing, words, arc)


# If a pairing is one word, it is quicker to look up the bits that `link_slots` would toggle.
# The table's indices are the two slots, and then their two fields.

cdef struct LinkTable:
    uint64_t toggles[NARROW_SLOTS][NARROW_SLOTS + 1][FIELDS * FIELDS]


cdef uint64_t CLOSES = <uint64_t> -1  # in place of a toggle: no link changes every field
cdef list link_tables = []            # made on first use; threads that race make equal ones


cdef const LinkTable* link_table() except NULL:
    cdef bytes made
    cdef SweepArc arc
    cdef int first, second
    if not link_tables:
        made = PyBytes_FromStringAndSize(NULL, sizeof(LinkTable))
        for first in range(NARROW_SLOTS):
            for second in range(NARROW_SLOTS + 1):
                arc.first, arc.second = first, second
                list_toggles(arc, (<LinkTable*> <char*> made).toggles[first][second])
        link_tables.append(made)
    made = link_tables[0]
    return <LinkTable*> <char*> made


cdef void list_toggles(SweepArc arc, uint64_t* toggles) noexcept:
    cdef uint64_t before, after
    cdef int one, other
    for one in range(FIELDS):
        for other in range(FIELDS):
            arc.flags = FIRST_HAS_EDGE * (one < 16) | SECOND_HAS_EDGE * (other < 16)
            arc.flags |= PLACES_END * (arc.second == NARROW_SLOTS)
            before = 0
            toggle_field(&before, 1, arc.first, one & 15)
            toggle_field(&before, 1, arc.second, other & 15)
            after = before
            toggles[one * FIELDS + other] = CLOSES if link_slots(&after, 1, arc) else before ^ after


cdef inline const uint64_t* toggles_of(const LinkTable* table, SweepArc arc) noexcept nogil:
    cdef int one = 0 if arc.flags & FIRST_HAS_EDGE else 16
    cdef int other = 0 if arc.flags & SECOND_HAS_EDGE else 16
    cdef int second = min(<int> arc.second, <int> NARROW_SLOTS)  # the last stands for an end
    return &table.toggles[arc.first][second][one * FIELDS + other]


cdef inline bint link_by_table(
    uint64_t* pairing, const uint64_t* toggles, SweepArc arc
) noexcept nogil:
    """Do what `link_slots` does, for one word. If the result is true, the pairing is garbage."""
    cdef uint64_t one = pairing_field(pairing, 1, arc.first)
    cdef uint64_t other = pairing_field(pairing, 1, arc.second)
    cdef uint64_t toggle = toggles[one * FIELDS + (0 if arc.flags & PLACES_END else other)]
    pairing[0] ^= toggle
    return toggle == CLOSES


cdef inline uint64_t hash_pairing(const uint64_t* pairing, int words) noexcept nogil:
    """Hash a pairing. Use the high bits of the result, which are the best mixed."""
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
