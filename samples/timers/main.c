/* Ranges that also feed metrics. The times are counted whether or not a profiler is attached. */
#include "ranges.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { BATCHES = 3, BATCH_SIZE = 50000 };

static uint32_t keys[BATCH_SIZE];
static struct {
    uint64_t read_ns;
    uint64_t sort_ns;
    uint64_t verify_ns;
} metrics;

static int compare_keys(const void *left, const void *right) {
    const uint32_t a = *(const uint32_t *)left;
    const uint32_t b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

static void read_batch(uint32_t batch) {
    RANGE_READ_BATCH_TIMED(&metrics.read_ns);
    for (uint32_t i = 0; i < BATCH_SIZE; i++) {
        keys[i] = (batch * BATCH_SIZE + i) * 2654435761U;
    }
}

static void sort_batch(void) {
    RANGE_SORT_BATCH_TIMED(&metrics.sort_ns);
    qsort(keys, BATCH_SIZE, sizeof *keys, compare_keys);
}

static bool verify_batch(void) {
    RANGE_VERIFY_BATCH_TIMED(&metrics.verify_ns);
    for (size_t i = 1; i < BATCH_SIZE; i++) {
        if (keys[i - 1] > keys[i]) {
            return false; /* This too ends the range and stops the timer. */
        }
    }
    return true;
}

int main(void) {
    for (uint32_t batch = 0; batch < BATCHES; batch++) {
        read_batch(batch);
        sort_batch();
        if (!verify_batch()) {
            return EXIT_FAILURE;
        }
    }
    printf("read %" PRIu64 " ns\nsort %" PRIu64 " ns\nverify %" PRIu64 " ns\n", metrics.read_ns,
           metrics.sort_ns, metrics.verify_ns);
    return EXIT_SUCCESS;
}
