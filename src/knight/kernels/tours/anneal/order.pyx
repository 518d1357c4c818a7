# Telling whether the moves in use still form one tour, without walking all of it.
#
# The order of the squares in a recent tour is kept. A square is "touched" if its moves may have
# changed since. Between two touched squares of that order the tour is as it was, so a walk can jump
# from one to the other. A test then costs one step for each touched square. When about sqrt(n)
# squares are touched, the order is written afresh, which costs n. Both come to sqrt(n) a change.
#
# Takes CostedMoves from cost.pyx.

from libc.string cimport memchr


@cython.final
@cython.internal
cdef class TourOrder:
    cdef CostedMoves moves
    cdef int32_t size
    cdef int32_t* squares   # the squares in order
    cdef int32_t* position  # the place of each square in that order
    cdef uint8_t* touched   # by position
    cdef int32_t* before    # for a touched position, the nearest touched ones on either side
    cdef int32_t* after
    cdef int32_t touched_count
    cdef int64_t steps      # the work done so far

    def __cinit__(self, CostedMoves moves not None):
        self.moves, self.size = moves, moves.grid.size
        self.squares = <int32_t*> moves.arena.take(self.size, sizeof(int32_t))
        self.position = <int32_t*> moves.arena.take(moves.grid.area, sizeof(int32_t))
        self.touched = <uint8_t*> moves.arena.take(self.size, 1)
        self.before = <int32_t*> moves.arena.take(self.size, sizeof(int32_t))
        self.after = <int32_t*> moves.arena.take(self.size, sizeof(int32_t))

    cdef inline int onward(self, int32_t square, int32_t previous) noexcept nogil:
        """The move of a square that does not lead back. An end leaves by its real move first."""
        cdef uint64_t used = self.moves.squares[square].used
        if square + self.moves.step[lowest_bit(used)] == previous:
            used &= used - 1
        return lowest_bit(used)

    cdef void rewrite(self) noexcept nogil:
        """Take the order from the moves in use, which must form a tour."""
        cdef int32_t at, square = self.moves.first, previous = NO_SQUARE
        for at in range(self.size):
            self.squares[at], self.position[square] = square, at
            previous, square = square, square + self.moves.step[self.onward(square, previous)]
        memset(self.touched, False, self.size)
        self.touched[0] = self.touched[self.size - 1] = True  # so that no jump passes an end
        self.after[0], self.before[self.size - 1], self.touched_count = self.size - 1, 0, 2
        self.steps += self.size

    cdef inline void touch(self, int32_t square) noexcept nogil:
        cdef int32_t later, at = self.position[square]
        if not self.touched[at]:
            later = <uint8_t*> memchr(self.touched + at, True, self.size - at) - self.touched
            self.before[at], self.after[at] = self.before[later], later
            self.after[self.before[at]] = at
            self.before[later] = at
            self.touched[at] = True
            self.touched_count += 1

    cdef bint is_one_tour(self) noexcept nogil:
        """Every square must use two moves, and every square that has changed must be touched."""
        cdef int32_t square = self.moves.first, previous = NO_SQUARE, at, way, seen = 1
        cdef int move
        while True:
            move = self.onward(square, previous)
            previous, square = square, square + self.moves.step[move]
            at = self.position[square]
            if not self.touched[at]:
                way = at - self.position[previous]
                at = self.after[at - 1] if way > 0 else self.before[at + 1]
                seen += (at - self.position[square]) * way
                previous, square = self.squares[at - way], self.squares[at]
            if move == END or square == self.moves.first:
                return seen == self.size
            seen += 1
            self.steps += 1
