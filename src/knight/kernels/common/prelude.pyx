# The C library, bit tricks and random numbers.
#
# All parts share one namespace, so these imports serve them all.

cimport cython  # no-cython-lint
from cpython.bytes cimport PyBytes_FromStringAndSize  # no-cython-lint
from cpython.exc cimport PyErr_CheckSignals  # no-cython-lint
from libc.stdint cimport INT32_MAX, INT64_MAX, SIZE_MAX  # no-cython-lint
from libc.stdint cimport int8_t, int16_t, int32_t, int64_t  # no-cython-lint
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t  # no-cython-lint
from libc.stdlib cimport calloc, free, realloc  # no-cython-lint
from libc.string cimport memcpy, memset  # no-cython-lint


cdef extern from "portable.h" nogil:
    int lowest_bit "knight_lowest_bit"(uint64_t word) noexcept
    void prefetch "knight_prefetch"(const void* address) noexcept
    double now "knight_now"() noexcept
    void prefer_huge_pages "knight_prefer_huge_pages"(void* memory, size_t size) noexcept
    void* map_pages "knight_map_pages"(size_t size) noexcept
    void unmap_pages "knight_unmap_pages"(void* pages, size_t size) noexcept
    void fence_off "knight_fence_off"(void* memory, size_t size) noexcept
    void reopen "knight_reopen"(void* memory, size_t size) noexcept


cdef inline int count_moves(uint32_t moves) noexcept nogil:
    """The number of bits set in a byte."""
    moves -= (moves >> 1) & 0x55u
    moves = (moves & 0x33u) + ((moves >> 2) & 0x33u)
    return (moves + (moves >> 4)) & 0x0Fu


cdef inline int count_bits(uint64_t word) noexcept nogil:
    word -= (word >> 1) & 0x5555555555555555ULL
    word = (word & 0x3333333333333333ULL) + ((word >> 2) & 0x3333333333333333ULL)
    return (((word + (word >> 4)) & 0x0F0F0F0F0F0F0F0FULL) * 0x0101010101010101ULL) >> 56


cpdef inline uint64_t random_bits(uint64_t seed, uint64_t n) noexcept nogil:
    """The n-th number of the stream for `seed`; see pure/chance.py."""
    cdef uint64_t bits = seed + (n + 1) * 0x9E3779B97F4A7C15ULL
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9ULL
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBULL
    return bits ^ (bits >> 31)
