/* A small query engine, annotated with the ranges of ranges.yaml at the repository's root.
 *
 * Each query keeps some of a table's rows and finds its most frequent key in each partition. Four
 * workers share two slots of a "GPU", which here is host memory, so they have to wait for it. */
#include "ranges.h"

#include <inttypes.h>
#include <pthread.h>
#include <rangegen/rangegen.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WORKERS = 4, GPU_SLOTS = 2, QUERIES = 3, PARTITIONS = 4, PARTITION_ROWS = 1 << 19 };
enum { TASKS = QUERIES * PARTITIONS, KEY_BITS = 16, DIGIT_BITS = 4, DIGITS = 1 << DIGIT_BITS };

/* In the order of the spec's enum. */
typedef enum { TO_DEVICE, TO_HOST } direction;

typedef struct {
    uint16_t key;
    uint16_t price;
} row;

typedef struct {
    range_query_handle span;
    atomic_int tasks_left;
    atomic_uint_fast64_t rows;
    size_t largest_groups[PARTITIONS];
} query;

typedef struct {
    char name[24];
    pthread_t thread;
    row host[PARTITION_ROWS];
    row device[2][PARTITION_ROWS];
} worker;

static row table[PARTITIONS][PARTITION_ROWS];
static query queries[QUERIES];
static worker workers[WORKERS];
static atomic_int next_task;
static sem_t gpu_slots;
static uint64_t gpu_wait_ns;

static void load_table(void) {
    RANGE_LOAD_TABLE(sizeof table / sizeof(row));
    uint64_t state = 1;
    for (size_t partition = 0; partition < PARTITIONS; partition++) {
        for (size_t i = 0; i < PARTITION_ROWS; i++) {
            state = state * 6364136223846793005U + 1442695040888963407U;
            table[partition][i] = (row){(uint16_t)(state >> 48), (uint16_t)((state >> 32) % 100)};
        }
    }
}

static size_t filter(row *kept, const row *rows, int least_price) {
    RANGE_FILTER();
    size_t count = 0;
    for (size_t i = 0; i < PARTITION_ROWS; i++) {
        if (rows[i].price >= least_price) {
            kept[count++] = rows[i];
        }
    }
    RANGE_FILTER_RESULT(count);
    return count;
}

static void acquire_gpu(void) {
    RANGE_ACQUIRE_GPU_TIMED(&gpu_wait_ns);
    while (sem_wait(&gpu_slots) != 0) {
        /* A signal interrupted the wait. */
    }
}

static void copy(row *to, const row *from, size_t count, direction way) {
    RANGE_COPY(count * sizeof(row), way);
    memcpy(to, from, count * sizeof(row));
}

static void sort_pass(row *to, const row *from, size_t count, int shift) {
    RANGE_SORT_PASS();
    size_t starts[DIGITS + 1] = {};
    for (size_t i = 0; i < count; i++) {
        starts[(from[i].key >> shift) % DIGITS + 1]++;
    }
    for (size_t digit = 1; digit < DIGITS; digit++) {
        starts[digit] += starts[digit - 1];
    }
    for (size_t i = 0; i < count; i++) {
        to[starts[(from[i].key >> shift) % DIGITS]++] = from[i];
    }
}

/* Sorts `rows` and returns the size of its largest group. */
static size_t aggregate(row *rows, row *spare, size_t count) {
    RANGE_AGGREGATE();
    memset(spare, 0, count * sizeof(row));
    for (int shift = 0; shift < KEY_BITS; shift += 2 * DIGIT_BITS) {
        sort_pass(spare, rows, count, shift);
        sort_pass(rows, spare, count, shift + DIGIT_BITS);
    }
    size_t largest = 0;
    for (size_t i = 0, size = 0; i < count; i++) {
        size = i && rows[i].key == rows[i - 1].key ? size + 1 : 1;
        largest = size > largest ? size : largest;
    }
    return largest;
}

static void run_task(worker *self, int id, int partition) {
    RANGE_TASK(id, partition);
    query *owner = &queries[id];
    const size_t count = filter(self->host, table[partition], 20 * id);

    acquire_gpu();
    copy(self->device[0], self->host, count, TO_DEVICE);
    owner->largest_groups[partition] = aggregate(self->device[0], self->device[1], count);
    copy(self->host, self->device[0], count, TO_HOST);
    sem_post(&gpu_slots);

    owner->rows += count;
    if (--owner->tasks_left == 0) {
        MARK_RESULT_READY(id);
        RANGE_QUERY_END(owner->span, owner->rows);
    }
}

static void *work(void *argument) {
    worker *self = argument;
    rangegen_name_thread(self->name);
    for (int task; (task = next_task++) < TASKS;) {
        COUNTER_QUEUE_DEPTH(TASKS - task - 1);
        run_task(self, task / PARTITIONS, task % PARTITIONS);
    }
    return nullptr;
}

static void run_queries(void) {
    for (int id = 0; id < QUERIES; id++) {
        queries[id].span = RANGE_QUERY_START(id);
        queries[id].tasks_left = PARTITIONS;
    }
    for (int i = 0; i < WORKERS; i++) {
        snprintf(workers[i].name, sizeof workers[i].name, "worker %d", i);
        const int error = pthread_create(&workers[i].thread, nullptr, work, &workers[i]);
        if (error) {
            fprintf(stderr, "cannot start %s: %s\n", workers[i].name, strerror(error));
            exit(EXIT_FAILURE);
        }
    }
    RANGE_WAIT_FOR_WORKERS();
    for (int i = 0; i < WORKERS; i++) {
        pthread_join(workers[i].thread, nullptr);
    }
}

int main(void) {
    rangegen_name_thread("main");
    sem_init(&gpu_slots, 0, GPU_SLOTS);
    load_table();
    run_queries();

    for (int id = 0; id < QUERIES; id++) {
        printf("query %d: %" PRIuFAST64 " rows, largest groups", id, queries[id].rows);
        for (size_t partition = 0; partition < PARTITIONS; partition++) {
            printf(" %zu", queries[id].largest_groups[partition]);
        }
        putchar('\n');
    }
    printf("waited %.1f ms for the GPU\n", (double)gpu_wait_ns / 1e6);
    return EXIT_SUCCESS;
}
