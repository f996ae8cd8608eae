/* usage: bench CALLS TOTAL ROUNDS THREADS GLOB...
 *
 * Times the cases that have CALLS calls in their loop and match a glob. A round runs each case in
 * turn for TOTAL calls, on every thread. Prints a line a case: its name, its language, and the
 * nanoseconds a call in each of the first thread's rounds. */
#include <fnmatch.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "bench.h"

enum { MAX_CASES = 128, MAX_ROUNDS = 4096, MAX_THREADS = 8 };

static const bench_case *chosen[MAX_CASES];
static size_t case_count;
static uint64_t repeats;
static size_t rounds;
static pthread_barrier_t together;
static double times[MAX_THREADS][MAX_CASES][MAX_ROUNDS];

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

/* A short untimed run first brings the case's code into the caches and the branch predictor. */
static void *run_rounds(void *thread) {
    for (size_t round = 0; round < rounds; round++) {
        for (size_t i = 0; i < case_count; i++) {
            const size_t which = (i + round) % case_count;
            pthread_barrier_wait(&together);
            bench_enclosed(chosen[which], 1 + repeats / 64);
            const double start = now();
            bench_enclosed(chosen[which], repeats);
            times[(size_t)thread][which][round] =
                (now() - start) / (double)(repeats * chosen[which]->calls);
        }
    }
    return NULL;
}

static void choose(const bench_case *next, uint32_t calls, char *const *globs) {
    for (; next->name; next++) {
        char *const *glob = globs;
        while (*glob && fnmatch(*glob, next->name, 0) != 0) {
            glob++;
        }
        if (*glob && next->calls == calls) {
            chosen[case_count++] = next;
        }
    }
}

int main(int argc, char **argv) {
    if (argc < 6) {
        return 2;
    }
    const uint32_t calls = (uint32_t)strtoul(argv[1], NULL, 10);
    const size_t thread_count = strtoul(argv[4], NULL, 10);
    rounds = strtoul(argv[3], NULL, 10);
    if (!calls || rounds > MAX_ROUNDS || thread_count > MAX_THREADS) {
        return 2;
    }
    repeats = (strtoul(argv[2], NULL, 10) + calls - 1) / calls;
    bench_prepare();
    choose(bench_cases_c(), calls, argv + 5);
    choose(bench_cases_cpp(), calls, argv + 5);

    pthread_t threads[MAX_THREADS];
    pthread_barrier_init(&together, NULL, (unsigned)thread_count);
    for (size_t i = 1; i < thread_count; i++) {
        pthread_create(&threads[i], NULL, run_rounds, (void *)i);
    }
    run_rounds(NULL);
    for (size_t i = 1; i < thread_count; i++) {
        pthread_join(threads[i], NULL);
    }
    for (size_t i = 0; i < case_count; i++) {
        printf("case %s %s", chosen[i]->name, chosen[i]->language);
        for (size_t round = 0; round < rounds; round++) {
            printf(" %.5f", times[0][i][round]);
        }
        putchar('\n');
    }
    return 0;
}
