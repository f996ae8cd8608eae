#include "several.h"

#include "fork.h"
#include "os.h"
#include "store.h"

#define EACH_BACKEND(i, item) for (size_t i = 0; (item)->backends[i]; (i)++)

/* A range's id is the address of its span, and above that the low bits of the span's turn. */
enum { ADDRESS_BITS = 48 };

typedef struct span {
    uint16_t turn; /* Odd while open. It tells a handle that has ended from a later one. */
    uint32_t fork_depth;
    const entry *item;
    uint64_t ids[BACKEND_COUNT];
    struct span *next;
    struct span *next_free;
    struct span **free_list; /* The handle may be ended through another copy of the runtime. */
} span;

static span *spans;
static span *free_spans;

static void push(const entry *item, const char *text, const uint64_t *values) {
    EACH_BACKEND(i, item) {
        item->backends[i]->push(item, text, values);
    }
}

static void pop(const entry *item, const uint64_t *values) {
    EACH_BACKEND(i, item) {
        item->backends[i]->pop(item, values);
    }
}

static void mark(const entry *item, const char *text, const uint64_t *values) {
    EACH_BACKEND(i, item) {
        item->backends[i]->mark(item, text, values);
    }
}

/* Any thread adds to the free list, but only the holder of the lock takes from it. */
static span *take_span(void) {
    span *taken = __atomic_load_n(&free_spans, __ATOMIC_ACQUIRE);
    while (taken && !__atomic_compare_exchange_n(&free_spans, &taken, taken->next_free, true,
                                                 __ATOMIC_ACQUIRE, __ATOMIC_ACQUIRE)) {
    }
    if (!taken && (taken = rangegen_allocate(sizeof *taken))) {
        taken->free_list = &free_spans;
        taken->next = spans;
        spans = taken;
    }
    return taken;
}

static void give_back(span *ended) {
    ended->next_free = __atomic_load_n(ended->free_list, __ATOMIC_RELAXED);
    while (!__atomic_compare_exchange_n(ended->free_list, &ended->next_free, ended, true,
                                        __ATOMIC_RELEASE, __ATOMIC_RELAXED)) {
    }
}

static uint64_t start(const entry *item, const char *text, const uint64_t *values) {
    if (!rangegen_lock()) {
        return 0;
    }
    span *open = take_span();
    rangegen_unlock();
    if (!open) {
        return 0;
    }
    open->item = item;
    open->fork_depth = rangegen_fork_depth;
    EACH_BACKEND(i, item) {
        open->ids[i] = item->backends[i]->start(item, text, values);
    }
    return (uint64_t)__atomic_add_fetch(&open->turn, 1, __ATOMIC_RELEASE) << ADDRESS_BITS |
           (uintptr_t)open;
}

static void end(const entry *item, uint64_t id, const uint64_t *values) {
    if (!id) {
        return;
    }
    span *open = (span *)(uintptr_t)(id & ((UINT64_C(1) << ADDRESS_BITS) - 1));
    uint16_t turn = (uint16_t)(id >> ADDRESS_BITS);
    const bool current = __atomic_compare_exchange_n(&open->turn, &turn, (uint16_t)(turn + 1),
                                                     false, __ATOMIC_ACQUIRE, __ATOMIC_RELAXED);
    EACH_BACKEND(i, item) {
        if (current) {
            item->backends[i]->end(item, open->ids[i], values);
        } else if (item->backends[i]->ended_twice) {
            item->backends[i]->ended_twice(item);
        }
    }
    if (current) {
        give_back(open);
    }
}

const senders rangegen_to_several = {push, pop, start, end, mark, NULL};

void rangegen_each_open_span(void (*visit)(const entry *item, uint64_t id)) {
    if (!rangegen_lock()) {
        return;
    }
    for (const span *open = spans; open; open = open->next) {
        if (__atomic_load_n(&open->turn, __ATOMIC_ACQUIRE) % 2 &&
            open->fork_depth == rangegen_fork_depth) {
            visit(open->item, open->ids[BACKEND_CHECK]);
        }
    }
    rangegen_unlock();
}
