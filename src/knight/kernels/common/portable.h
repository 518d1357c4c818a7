/* Everything that differs between compilers and systems. */
#ifndef KNIGHT_PORTABLE_H
#define KNIGHT_PORTABLE_H

#include <stddef.h>
#include <stdint.h>
#include <time.h>

/* knight_lowest_bit: the position of the lowest set bit of a word that is not zero. */
#if defined(_MSC_VER)
#include <intrin.h>
static __inline int knight_lowest_bit(uint64_t word) {
    unsigned long position;
    if (_BitScanForward(&position, (unsigned long)word)) return (int)position;
    _BitScanForward(&position, (unsigned long)(word >> 32));
    return 32 + (int)position;
}
#define knight_prefetch(address) ((void)(address))
#else
#define knight_lowest_bit(word) __builtin_ctzll(word)
#define knight_prefetch(address) __builtin_prefetch(address)
#endif

/* knight_now: seconds on a steady clock that can time a search of microseconds. It needs no GIL. */
#if defined(_WIN32)
/* Declared here because <windows.h> defines away plain words, such as "near" and "far". */
union _LARGE_INTEGER;
__declspec(dllimport) int __stdcall QueryPerformanceCounter(union _LARGE_INTEGER *ticks);
__declspec(dllimport) int __stdcall QueryPerformanceFrequency(union _LARGE_INTEGER *ticks);
static inline double knight_now(void) {
    int64_t ticks, ticks_per_second;
    QueryPerformanceCounter((union _LARGE_INTEGER *)&ticks);
    QueryPerformanceFrequency((union _LARGE_INTEGER *)&ticks_per_second);
    return (double)ticks / (double)ticks_per_second;
}
#else
static inline double knight_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}
#endif

/* A hint only: huge pages spare a large array most of its page faults and TLB misses. */
#if defined(__linux__)
#include <sys/mman.h>
#endif
static inline void knight_prefer_huge_pages(void *memory, size_t size) {
#if defined(MADV_HUGEPAGE)
    if (size >= (size_t)1 << 22) {
        size_t to_next_page = -(uintptr_t)memory & 4095;
        madvise((char *)memory + to_next_page, size - to_next_page, MADV_HUGEPAGE);
    }
#else
    (void)memory, (void)size;
#endif
}

/* Zeroed pages straight from the system, or NULL. On Linux, malloc keeps what each thread frees for
   that thread's later use, so a process can hold far more than it has in use. These go back at once. */
#if defined(__linux__) && defined(MAP_ANONYMOUS) && !defined(__SANITIZE_ADDRESS__)
static inline void *knight_map_pages(size_t size) {
    void *pages = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED) return NULL;
    knight_prefer_huge_pages(pages, size);
    return pages;
}
#define knight_unmap_pages(pages, size) ((void)munmap(pages, size))
#else
#define knight_map_pages(size) NULL
#define knight_unmap_pages(pages, size) ((void)0)
#endif

/* Under AddressSanitizer, put bookkeeping out of bounds, so that index -1 is caught too. */
#if defined(__SANITIZE_ADDRESS__)
#include <sanitizer/asan_interface.h>
#define knight_fence_off(memory, size) __asan_poison_memory_region(memory, size)
#define knight_reopen(memory, size) __asan_unpoison_memory_region(memory, size)
#else
#define knight_fence_off(memory, size) ((void)0)
#define knight_reopen(memory, size) ((void)0)
#endif

#endif
