# The sweep's memory. Its arrays grow with the states, not the board, so each byte is charged to
# an allowance before it is asked of the system.
#
# From common/: Arena.

class OverAllowance(Exception):
    """The sweep needs more memory than it may have."""


@cython.final
cdef class Allowance:
    """Counts the bytes that a sweep holds, and keeps them to a limit. Threads may share it."""

    cdef readonly uint64_t limit, held, peak

    def __cinit__(self, uint64_t limit):
        self.limit = limit

    cdef int exchange(self, uint64_t returned, uint64_t wanted) except -1:
        with cython.critical_section(self):
            if wanted > self.limit - (self.held - returned):
                raise OverAllowance
            self.held += wanted - returned
            self.peak = max(self.peak, self.held)
        return 0


@cython.final
@cython.internal
cdef class Store:
    """One array. It is reused from step to step, because fresh memory is slow on first use."""

    cdef Allowance allowance
    cdef Arena arena
    cdef void* data
    cdef uint64_t size

    def __cinit__(self, Allowance allowance not None):
        self.allowance = allowance

    cdef void* take(self, uint64_t size) except NULL:
        """Make room for `size` bytes. The old contents may be lost."""
        if size > self.size or self.data == NULL:
            self.allowance.exchange(self.size, size)
            self.arena, self.data, self.size = new_arena(), NULL, size
            self.data = self.arena.take(min(size, <uint64_t> SIZE_MAX), 1)
        return self.data

    cdef int release(self) except -1:
        self.allowance.exchange(self.size, 0)
        self.arena, self.data, self.size = None, NULL, 0
        return 0
