# The sweep's memory. Its arrays grow with the states, not the board, so each byte is charged to
# an allowance before it is asked of the system.
#
# From common/: Arena, map_pages and unmap_pages.

cdef enum:
    MAPPED_SHARE = 2048  # an array over this share of the limit must leave the process when freed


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
@cython.no_gc_clear  # `free_data` must still see the arena
cdef class Store:
    """One array. It is reused from step to step, because fresh memory is slow on first use."""

    cdef Allowance allowance
    cdef Arena arena  # None if the data is mapped
    cdef void* data
    cdef uint64_t size

    def __cinit__(self, Allowance allowance not None):
        self.allowance = allowance

    cdef void* take(self, uint64_t size) except NULL:
        """Make room for `size` bytes. The old contents may be lost."""
        if size > self.size or self.data == NULL:
            self.allowance.exchange(self.size, size)
            self.free_data()
            self.size = min(size, <uint64_t> SIZE_MAX)
            if size > self.allowance.limit // MAPPED_SHARE:
                self.data = map_pages(self.size)
            if self.data == NULL:
                self.arena = new_arena()
                self.data = self.arena.take(self.size, 1)
        return self.data

    cdef int release(self) except -1:
        self.allowance.exchange(self.size, 0)
        self.free_data()
        return 0

    cdef void free_data(self) noexcept:
        if self.data != NULL and self.arena is None:
            unmap_pages(self.data, self.size)
        self.arena, self.data, self.size = None, NULL, 0

    def __dealloc__(self):
        self.free_data()
