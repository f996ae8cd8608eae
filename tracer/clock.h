/* The clock that stamps events. The launcher picks it and turns its ticks into nanoseconds. */
#ifndef TRACER_CLOCK_H
#define TRACER_CLOCK_H

#include <stdbool.h>
#include <stdint.h>
#include <time.h>

static inline uint64_t clock_nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000U + (uint64_t)now.tv_nsec;
}

static inline uint64_t clock_ticks(bool cycle_counter) {
#ifdef __x86_64__
    if (cycle_counter) {
        return __builtin_ia32_rdtsc();
    }
#endif
    (void)cycle_counter;
    return clock_nanoseconds();
}

/* Keeps the CPU from reading the cycle counter ahead of the loads that precede it. */
static inline void clock_fence(void) {
#ifdef __x86_64__
    __builtin_ia32_lfence();
#endif
}

#endif
