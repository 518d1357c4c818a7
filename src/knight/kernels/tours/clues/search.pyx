# The search for tours with clues: when the rules of candidates.pyx stall, guess.
#
# A guess puts a step on a square; on the way back, that step is banned there. Each tour lies on
# exactly one side of each guess. The state is small, so it is copied at a guess, not undone.
# Exponential time at worst; memory for at most `size` states, however many tours there are.
#
# Two habits keep one bad guess from costing hours. Guesses go where options are few and
# contradictions have been many (Boussemart and others, 2004). And until there is a first tour the
# search starts again now and then, keeping the blame, each time with more patience.
#
# From candidates.pyx: Candidates. From common/: Arena, Watch, random_bits and pack_squares.

cdef enum:
    FIRST_PATIENCE = 100  # contradictions before the first restart


cdef struct ClueGuess:
    Py_ssize_t square, step
    void* state  # as it was before


@cython.final
cdef class ClueSearch:
    """ClueSearch(names, moves, seed, meter). Each call to `begin` starts a search.

    `names` has the index on the board of each square, and `moves` the (from, to) pairs.
    """

    cdef Candidates candidates
    cdef Watch watch
    cdef Arena arena
    cdef int32_t* names
    cdef int32_t* guide          # the step to try first on each square, or -1
    cdef int32_t* path
    cdef ClueGuess* guesses
    cdef Py_ssize_t size, depth
    cdef uint64_t seed, draws
    cdef int64_t patience, setbacks
    cdef bint alive              # the guesses so far are consistent, and not yet explored

    def __cinit__(self, names, moves, uint64_t seed, meter):
        self.size, self.seed = len(names), seed
        self.watch, self.arena = watch_for(meter), new_arena()
        self.candidates = Candidates(self.size, moves, self.watch)
        self.names = <int32_t*> self.arena.take(self.size, 3 * sizeof(int32_t))
        self.guide, self.path = self.names + self.size, self.names + 2 * self.size
        self.guesses = <ClueGuess*> self.arena.take(self.size, sizeof(ClueGuess))
        for square in range(self.size):
            self.names[square] = names[square]

    def begin(self, clues, bans, guide, required):
        """`required` holds pairs of squares; the others hold (step, square) pairs."""
        cdef Candidates candidates = self.candidates
        cdef bint possible = True
        self.alive, self.depth = False, 0
        self.patience, self.setbacks = FIRST_PATIENCE, 0
        self.watch.catch_up()
        candidates.clear()
        memset(self.guide, 0xFF, self.size * sizeof(int32_t))
        for step, square in guide:
            self.guide[candidates.checked(square)] = candidates.checked(step)
        for step, square in clues:
            candidates.place(candidates.checked(square), candidates.checked(step))
        for step, square in bans:
            candidates.ban(candidates.checked(square), candidates.checked(step))
        for square, other in required:
            possible &= candidates.require(candidates.checked(square), candidates.checked(other))
        with nogil:
            self.alive = possible and candidates.deduce()

    def placed(self):
        """Right after `begin`: the (step, name) pairs that the rules placed, the earliest first."""
        cdef Candidates candidates = self.candidates
        cdef Py_ssize_t square
        cdef list order = [], placed = []
        for square in range(self.size):
            if self.alive and candidates.squares[square].options == 1:
                order.append((candidates.placed_at[square], square))
        for _, square in sorted(order):
            placed.append((candidates.nth_step(square, 0), self.names[square]))
        return placed

    cdef inline uint64_t below(self, uint64_t limit) noexcept nogil:
        self.draws += 1
        return (random_bits(self.seed, self.draws) >> 32) * limit >> 32

    cdef inline bint choose(self, ClueGuess* guess) noexcept nogil:
        """Find the most pressing question, and guess its answer. False if all is placed.

        Of a square not yet placed, ask which step it is. Of a placed one, ask which neighbour
        comes next, or came before.
        """
        cdef const ClueSquare* here
        cdef int64_t ways, fewest = 1, blame = 0
        cdef Py_ssize_t square, best = NO_SQUARE
        for square in range(self.size):
            here = &self.candidates.squares[square]
            ways = here.options
            if ways == 1:
                ways = count_bits(here.exits if self.looks_ahead(here) else here.entries)
            if ways > 1 and ways * ways * blame < fewest * self.candidates.blame[square]:
                best, fewest, blame = square, ways * ways, self.candidates.blame[square]
        if best == NO_SQUARE:
            return False
        here = &self.candidates.squares[best]
        if here.options > 1:
            guess.square, guess.step = best, self.guide[best]
            if guess.step < 0 or not self.candidates.allows(best, guess.step):
                guess.step = self.candidates.nth_step(best, self.below(here.options))
        else:
            self.choose_neighbour(best, self.looks_ahead(here), guess)
        return True

    cdef inline bint looks_ahead(self, const ClueSquare* here) noexcept nogil:
        """Whether its exit is the smaller of a placed square's open questions."""
        if not (but_lowest(here.exits) and but_lowest(here.entries)):
            return but_lowest(here.exits) != 0
        return count_bits(here.exits) <= count_bits(here.entries)

    cdef void choose_neighbour(
        self, Py_ssize_t square, bint ahead, ClueGuess* guess
    ) noexcept nogil:
        """The guide's, or else by Warnsdorff's rule: the one with the fewest other ways."""
        cdef const ClueSquare* squares = self.candidates.squares
        cdef uint64_t links = squares[square].exits if ahead else squares[square].entries
        cdef int64_t rank, least = INT64_MAX
        cdef Py_ssize_t other
        guess.step = self.candidates.nth_step(square, 0) + (1 if ahead else -1)
        while links:
            other = self.candidates.links(square)[lowest_bit(links)].square
            links = but_lowest(links)
            rank = 8 * count_bits(squares[other].entries if ahead else squares[other].exits)
            rank = -1 if self.guide[other] == guess.step else rank + <int64_t> self.below(8)
            if rank < least:
                guess.square, least = other, rank

    cdef int go_down(self, ClueGuess* guess) except -1 nogil:
        self.watch.count_node()
        if guess.state == NULL:
            guess.state = self.arena.take(self.candidates.state_bytes, 1)
        memcpy(guess.state, self.candidates.squares, self.candidates.state_bytes)
        self.depth += 1
        self.candidates.place(guess.square, guess.step)
        return self.candidates.deduce()

    cdef int go_back(self) except -1 nogil:
        """Ban the latest guess; or, out of patience, return to before the first one."""
        cdef bint restart = self.setbacks == self.patience
        self.watch.backtracks += 1
        self.setbacks += 1
        self.depth = 0 if restart else self.depth - 1
        cdef ClueGuess* guess = &self.guesses[self.depth]
        memcpy(self.candidates.squares, guess.state, self.candidates.state_bytes)
        if restart:
            self.setbacks, self.patience = 0, self.patience + self.patience // 2
            return True
        self.candidates.ban(guess.square, guess.step)
        return self.candidates.deduce()

    cdef int advance(self, int64_t last_node) except -1 nogil:
        """Go on to the next tour. False if there is none, or none by the node `last_node`."""
        while self.alive or self.depth:
            if not self.alive:
                self.alive = self.go_back()
            elif not self.choose(&self.guesses[self.depth]):
                self.alive, self.patience = False, INT64_MAX  # a restart would find it again
                return True
            elif self.watch.nodes < last_node:
                self.alive = self.go_down(&self.guesses[self.depth])
            else:
                break
        return False

    @property
    def exhausted(self):
        return not (self.alive or self.depth)

    def next_tour(self):
        """The next tour as packed int32, or None."""
        cdef Py_ssize_t square
        if not self.count(1, INT64_MAX):
            return None
        for square in range(self.size):
            self.path[self.candidates.nth_step(square, 0)] = self.names[square]
        return pack_squares(self.path, self.size)

    def count(self, int64_t limit, int64_t last_node):
        """The number of tours still to come, up to `limit` and up to the node `last_node`."""
        cdef int64_t tours = 0
        self.watch.catch_up()
        with nogil:
            while tours < limit and self.advance(last_node):
                tours += 1
        self.watch.report()
        return tours
