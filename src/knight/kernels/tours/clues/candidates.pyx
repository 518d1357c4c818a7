# What is still possible in a tour with clues, and the rules that narrow it down.
#
# Here squares are numbered 0 to size - 1, as steps are. Like the pencil marks of a sudoku, each
# square has the set of steps that it could be. It also has links, to the squares one move away in
# either direction, and knows by which of them the tour could leave, could enter, and must pass.
# A rule strikes out only what no tour uses. False, from any of them, means that no tour is left.
#
# A set of steps is spread over several words: step t is bit t // words of word t % words. So the
# steps that follow those of one word all lie in the next. And `words` is even: where moves change
# colour a square's steps are all even or all odd, and half of its words are empty.
#
# From common/: Arena, Watch, count_bits and lowest_bit.

cdef enum:
    MAX_LINKS = 64
    MAX_CLUE_SQUARES = 1024


cdef struct ClueLink:
    uint16_t square
    uint16_t back      # the number of the same link at that square


cdef struct ClueSquare:
    uint64_t exits, entries, sure  # sets of links
    int64_t options                # how many steps it had when last revised; 1 means placed


cdef inline uint64_t but_lowest(uint64_t bits) noexcept nogil:
    return bits & (bits - 1)


@cython.final
@cython.internal
cdef class Candidates:
    cdef Arena arena
    cdef Watch watch
    cdef Py_ssize_t size, words
    cdef ClueLink* all_links       # MAX_LINKS for each square
    cdef ClueSquare* blank         # the squares before any clue
    cdef ClueSquare* squares       # with `steps` behind it, the whole state: `state_bytes` long
    cdef uint64_t* steps           # word 0 of every square, then word 1, ...
    cdef size_t state_bytes
    cdef uint64_t* first_step      # the sets that hold just those steps
    cdef uint64_t* last_step
    cdef int64_t* blame            # how many contradictions each square has met, plus 1
    cdef uint16_t queue[2 * MAX_CLUE_SQUARES]  # a ring of the squares to revise
    cdef size_t queue_head, queue_tail
    cdef uint16_t is_queued[MAX_CLUE_SQUARES]
    cdef size_t placed_at[MAX_CLUE_SQUARES]  # `queue_head` when a square got its step, for hints

    def __cinit__(self, Py_ssize_t size, moves, Watch watch not None):
        cdef Arena arena = new_arena()
        if not 1 <= size <= MAX_CLUE_SQUARES:
            raise ValueError(f"a search with clues cannot have {size} squares")
        self.arena, self.watch, self.size = arena, watch, size
        self.words = 2 * ((size + 127) // 128)
        self.state_bytes = size * (sizeof(ClueSquare) + self.words * sizeof(uint64_t))
        self.squares = <ClueSquare*> arena.take(self.state_bytes, 1)
        self.steps = <uint64_t*> (self.squares + size)
        self.blank = <ClueSquare*> arena.take(size, sizeof(ClueSquare))
        self.all_links = <ClueLink*> arena.take(size, MAX_LINKS * sizeof(ClueLink))
        self.blame = <int64_t*> arena.take(size, sizeof(int64_t))
        self.first_step = <uint64_t*> arena.take(self.words, sizeof(uint64_t))
        self.last_step = <uint64_t*> arena.take(self.words, sizeof(uint64_t))
        self.first_step[0] = 1
        self.last_step[(size - 1) % self.words] = self.bit_of(size - 1)
        for source, target in moves:
            self.add_move(self.checked(source), self.checked(target))

    cdef Py_ssize_t checked(self, Py_ssize_t number) except -1:
        if not 0 <= number < self.size:
            raise ValueError(f"there is no square or step {number}")
        return number

    cdef int add_move(self, Py_ssize_t source, Py_ssize_t target) except -1:
        cdef int k, back
        if not self.link_to(source, target):
            k = count_bits(self.blank[source].exits | self.blank[source].entries)
            back = count_bits(self.blank[target].exits | self.blank[target].entries)
            if source == target or max(k, back) == MAX_LINKS:
                raise ValueError(f"a square has at most {MAX_LINKS} links, all to other squares")
            self.links(source)[k] = ClueLink(target, back)
            self.links(target)[back] = ClueLink(source, k)
        else:
            k = lowest_bit(self.link_to(source, target))
        self.blank[source].exits |= 1ULL << k
        self.blank[target].entries |= 1ULL << self.links(source)[k].back
        return 0

    cdef inline ClueLink* links(self, Py_ssize_t square) noexcept nogil:
        return self.all_links + square * MAX_LINKS

    cdef uint64_t link_to(self, Py_ssize_t square, Py_ssize_t other) noexcept nogil:
        """The set of links between two squares: one link, or none."""
        cdef int k
        for k in range(count_bits(self.blank[square].exits | self.blank[square].entries)):
            if self.links(square)[k].square == other:
                return 1ULL << k
        return 0

    # Sets of steps

    cdef inline uint64_t bit_of(self, Py_ssize_t step) noexcept nogil:
        return 1ULL << (step // self.words)

    cdef inline uint64_t* plane(self, Py_ssize_t word) noexcept nogil:
        """That word of every square's steps."""
        return self.steps + word * self.size

    cdef inline uint64_t every_step(self, Py_ssize_t word) noexcept nogil:
        return 2 * self.bit_of(self.size - 1 - word) - 1 if word < self.size else 0

    cdef inline bint allows(self, Py_ssize_t square, Py_ssize_t step) noexcept nogil:
        return self.plane(step % self.words)[square] & self.bit_of(step) != 0

    cdef inline Py_ssize_t nth_step(self, Py_ssize_t square, int64_t n) noexcept nogil:
        """One of a square's steps, for n below its `options`."""
        cdef Py_ssize_t word = 0
        cdef uint64_t bits = self.steps[square]
        while n or not bits:
            if bits:
                bits, n = but_lowest(bits), n - 1
            else:
                word += 1
                bits = self.plane(word)[square]
        return lowest_bit(bits) * self.words + word

    # Changes. Each one queues the squares that it may affect.

    cdef inline void enqueue(self, Py_ssize_t square, bint wanted) noexcept nogil:
        """Written without a branch, which the processor could not predict."""
        wanted &= not self.is_queued[square]
        self.queue[self.queue_tail % (2 * MAX_CLUE_SQUARES)] = square
        self.queue_tail += wanted
        self.is_queued[square] |= wanted

    cdef inline Py_ssize_t dequeue(self) noexcept nogil:
        cdef Py_ssize_t square = self.queue[self.queue_head % (2 * MAX_CLUE_SQUARES)]
        self.queue_head += 1
        self.is_queued[square] = False
        return square

    cdef void clear(self) noexcept nogil:
        """Allow everything."""
        cdef Py_ssize_t square, word
        for square in range(self.size):
            self.squares[square], self.blame[square] = self.blank[square], 1
            for word in range(self.words):
                self.plane(word)[square] = self.every_step(word)
            self.enqueue(square, True)

    cdef inline void strike(
        self, Py_ssize_t square, Py_ssize_t word, uint64_t lost
    ) noexcept nogil:
        """Take steps from a square. That matters to a neighbour with a step next to one of them."""
        cdef bint is_last = word == self.words - 1, is_first = word == 0
        cdef const uint64_t* after = self.plane(0 if is_last else word + 1)
        cdef const uint64_t* before = self.plane(self.words - 1 if is_first else word - 1)
        cdef uint64_t links = self.squares[square].exits | self.squares[square].entries
        cdef Py_ssize_t other
        self.plane(word)[square] &= ~lost
        while links:
            other = self.links(square)[lowest_bit(links)].square
            links = but_lowest(links)
            self.enqueue(other, (after[other] >> is_last | before[other] << is_first) & lost != 0)

    cdef void ban(self, Py_ssize_t square, Py_ssize_t step) noexcept nogil:
        self.strike(square, step % self.words, self.bit_of(step))
        self.enqueue(square, True)

    cdef void place(self, Py_ssize_t square, Py_ssize_t step) noexcept nogil:
        cdef Py_ssize_t word
        cdef uint64_t kept
        for word in range(self.words):
            kept = self.bit_of(step) if word == step % self.words else 0
            if self.plane(word)[square] & ~kept:
                self.strike(square, word, self.plane(word)[square] & ~kept)
        self.enqueue(square, True)

    cdef inline void set_links(
        self, Py_ssize_t square, uint64_t exits, uint64_t entries, uint64_t sure
    ) noexcept nogil:
        """A link has two ends: one square's exit is the other's entry."""
        cdef ClueSquare* here = &self.squares[square]
        cdef uint64_t changed = (here.exits ^ exits) | (here.entries ^ entries) | (here.sure ^ sure)
        cdef ClueLink link
        cdef int k
        here.exits, here.entries, here.sure = exits, entries, sure
        while changed:
            k = lowest_bit(changed)
            changed = but_lowest(changed)
            link = self.links(square)[k]
            self.squares[link.square].entries &= ~((~exits >> k & 1) << link.back)
            self.squares[link.square].exits &= ~((~entries >> k & 1) << link.back)
            self.squares[link.square].sure |= (sure >> k & 1) << link.back
            self.enqueue(link.square, True)

    cdef bint require(self, Py_ssize_t square, Py_ssize_t other) noexcept nogil:
        cdef ClueSquare here = self.squares[square]
        cdef uint64_t link = self.link_to(square, other)
        self.set_links(square, here.exits, here.entries, here.sure | link)
        return link != 0

    # The rules

    cdef inline uint64_t supported(
        self, Py_ssize_t square, Py_ssize_t word, ClueSquare* used
    ) noexcept nogil:
        """Those steps of one word that the neighbours allow. Adds the links of use to `used`.

        Step t needs an entry from a step t - 1, unless it is the first, and an exit to a step
        t + 1, unless it is the last. They are different links, since no square comes twice, and
        every sure link is one of them. So each link is paired with those looked at before it;
        the sure ones come last, and each cancels the pairs that it is not in.
        """
        cdef bint is_last = word == self.words - 1, is_first = word == 0
        cdef const uint64_t* after = self.plane(0 if is_last else word + 1)
        cdef const uint64_t* before = self.plane(self.words - 1 if is_first else word - 1)
        cdef ClueSquare here = self.squares[square]
        cdef uint64_t steps = self.plane(word)[square], leaving, entering
        cdef uint64_t can_leave = self.last_step[word], can_enter = self.first_step[word]
        cdef uint64_t paired = can_leave & can_enter
        cdef uint64_t links = (here.exits | here.entries) & ~here.sure
        cdef Py_ssize_t other
        cdef int k
        cdef bint is_sure
        for is_sure in range(2):
            while links:
                k = lowest_bit(links)
                links = but_lowest(links)
                other = self.links(square)[k].square
                leaving = after[other] >> is_last & steps & -(here.exits >> k & 1)
                entering = before[other] << is_first & steps & -(here.entries >> k & 1)
                used.exits |= <uint64_t> (leaving != 0) << k
                used.entries |= <uint64_t> (entering != 0) << k
                if is_sure:
                    paired = (leaving & can_enter) | (entering & can_leave)
                    can_leave, can_enter = leaving, entering
                else:
                    paired |= (leaving & can_enter) | (entering & can_leave)
                    can_leave, can_enter = can_leave | leaving, can_enter | entering
            links = here.sure
        return paired & steps

    cdef inline bint revise(self, Py_ssize_t square) noexcept nogil:
        """Bring one square into line with its neighbours."""
        cdef ClueSquare used = ClueSquare(0, 0, self.squares[square].sure, 0)
        cdef uint64_t kept, may_start = 0, may_end = 0
        cdef Py_ssize_t word
        for word in range(self.words):
            if self.plane(word)[square]:
                kept = self.supported(square, word, &used)
                if kept != self.plane(word)[square]:
                    self.strike(square, word, self.plane(word)[square] ^ kept)
                used.options += count_bits(kept)
                may_start |= kept & self.first_step[word]
                may_end |= kept & self.last_step[word]
        if self.squares[square].options != 1:
            self.placed_at[square] = self.queue_head
        self.squares[square].options = used.options
        if used.options == 0 or but_lowest(but_lowest(used.sure)):  # no square has three moves
            return False
        self.settle_links(square, used, may_start != 0, may_end != 0)
        return True

    cdef inline void settle_links(
        self, Py_ssize_t square, ClueSquare used, bint may_start, bint may_end
    ) noexcept nogil:
        """A square has one exit unless it is the end, and another link as its one entry."""
        cdef uint64_t exits = used.exits, entries = used.entries, sure = used.sure
        if but_lowest(sure):  # two sure links leave no room for others
            exits, entries = exits & sure, entries & sure
        if sure & ~entries:  # a sure link that is not the entry is the exit
            exits &= sure & ~entries
        if sure & ~exits:
            entries &= sure & ~exits
        if not (may_end or but_lowest(exits)):  # the only exit is taken, and so is no entry
            sure, entries = sure | exits, entries & ~exits
        if not (may_start or but_lowest(entries)):
            sure, exits = sure | entries, exits & ~entries
        if not (may_start or may_end or but_lowest(but_lowest(exits | entries))):
            sure |= exits | entries  # of two links both are taken, whichever way round
        self.enqueue(square, (exits ^ used.exits) | (entries ^ used.entries) != 0)
        self.set_links(square, exits, entries, sure)

    cdef inline bint share_out(self, Py_ssize_t word) noexcept nogil:
        """Each step is on exactly one square: not on two, and on the only one that allows it."""
        cdef const uint64_t* steps = self.plane(word)
        cdef uint64_t once = 0, twice = 0, placed = 0, own
        cdef Py_ssize_t square
        for square in range(self.size):
            own = steps[square] & -<uint64_t> (self.squares[square].options == 1)
            if own & placed:
                self.blame[square] += 1
                return False
            placed |= own
            twice |= once & steps[square]
            once |= steps[square]
        if once != self.every_step(word):
            return False
        if placed != once & ~twice:
            for square in range(self.size):
                if self.squares[square].options == 1:
                    continue
                if steps[square] & ~twice:
                    self.place(square, lowest_bit(steps[square] & ~twice) * self.words + word)
                elif steps[square] & placed:
                    self.strike(square, word, steps[square] & placed)
                    self.enqueue(square, True)
        return True

    cdef int deduce(self) except -1 nogil:
        """Apply the rules until nothing more follows."""
        cdef Py_ssize_t square, word
        cdef bint alive = True
        while alive and self.queue_head != self.queue_tail:
            while alive and self.queue_head != self.queue_tail:
                square = self.dequeue()
                alive = self.revise(square)
                self.blame[square] += not alive
                self.watch.work(4 * self.words)
            for word in range(self.words):
                alive = alive and self.share_out(word)
            self.watch.work(self.size * self.words)
        while self.queue_head != self.queue_tail:
            self.dequeue()
        return alive
