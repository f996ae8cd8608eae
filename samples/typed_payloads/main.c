/* Typed payloads with an enum. NVTX tools get them as schemas, and ROCTx as text. */
#include "ranges.h"

#include <stdio.h>
#include <string.h>

enum { RANKS = 4, COUNT = 1024 };

/* The library's own enum, which the spec's reduce_op gives names to. */
typedef enum { REDUCE_SUM, REDUCE_MAX } reduction;

static int buffers[RANKS][COUNT];

static void broadcast(size_t count, int root) {
    COLL_RANGE_BROADCAST(count * sizeof(int), root);
    for (int rank = 0; rank < RANKS; rank++) {
        memmove(buffers[rank], buffers[root], count * sizeof(int));
    }
}

static void all_reduce(size_t count, reduction op) {
    COLL_RANGE_ALL_REDUCE(count * sizeof(int), op);
    for (int rank = 1; rank < RANKS; rank++) {
        for (size_t i = 0; i < count; i++) {
            const int before = buffers[rank - 1][i];
            int *own = &buffers[rank][i];
            *own = op == REDUCE_SUM ? *own + before : before > *own ? before : *own;
        }
    }
    broadcast(count, RANKS - 1);
}

int main(void) {
    for (int rank = 0; rank < RANKS; rank++) {
        for (int i = 0; i < COUNT; i++) {
            buffers[rank][i] = rank + i;
        }
    }
    all_reduce(COUNT, REDUCE_MAX);
    all_reduce(COUNT / 4, REDUCE_SUM);
    printf("first %d, last %d\n", buffers[0][0], buffers[0][COUNT - 1]);
    return 0;
}
