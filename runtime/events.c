/* The calls that an open gate leads to. Each hands one event to the back ends of its range. */
#include <stdarg.h>
#include <string.h>

#include "format.h"
#include "registry.h"

/* Any id that a tool gives is valid, 0 and -1 too, so ids are moved away from the zeroed handle. */
#define SCRAMBLE UINT64_C(0xa5c3f00d9e3779b9)

/* For a range that is known to be on. */
static inline const entry *entry_of(const rangegen_range *range) {
    return __atomic_load_n(&range->state, __ATOMIC_ACQUIRE);
}

static inline const senders *senders_of(const entry *item) {
    return __atomic_load_n(&item->send, __ATOMIC_ACQUIRE);
}

/* NULL if the range is off. */
static inline const entry *settled(const rangegen_range *range) {
    const entry *item = entry_of(range);
    return RANGEGEN_IMPL_RARELY(!item) ? rangegen_settle(range) : item;
}

static inline uint32_t start_words(const entry *item) {
    return item->start.count + (item->shows_site ? SITE_WORDS : 0);
}

/* Declares `values`, which holds the function's variable arguments or is NULL if none are due. */
#define READ_VALUES(last, count)                \
    uint64_t words[MAX_VALUES];                 \
    const uint32_t word_count = count;          \
    va_list arguments;                          \
    va_start(arguments, last);                  \
    for (uint32_t i = 0; i < word_count; i++) { \
        words[i] = va_arg(arguments, uint64_t); \
    }                                           \
    va_end(arguments);                          \
    const uint64_t *values = word_count ? words : NULL

bool rangegen_impl_is_on(const rangegen_range *range) {
    return settled(range) != NULL;
}

void rangegen_impl_push_text(const rangegen_range *range, const char *text) {
    const entry *item = settled(range);
    if (item) {
        senders_of(item)->push(item, text, NULL);
    }
}

void rangegen_impl_push(const rangegen_range *range) {
    rangegen_impl_push_text(range, NULL);
}

void rangegen_impl_push_in(const rangegen_range *range, const char *function) {
    const entry *item = settled(range);
    if (item) {
        senders_of(item)->push(item, NULL,
                               (const uint64_t[SITE_WORDS]){[SITE_FUNCTION] = (uintptr_t)function});
    }
}

void rangegen_impl_pop_kept(const rangegen_range *range, const uint64_t *result) {
    const entry *item = settled(range);
    if (item) {
        senders_of(item)->pop(item, result);
    }
}

void rangegen_impl_pop(const rangegen_range *range) {
    rangegen_impl_pop_kept(range, NULL);
}

void rangegen_impl_mark_text(const rangegen_range *range, const char *text) {
    const entry *item = settled(range);
    if (item) {
        senders_of(item)->mark(item, text, NULL);
    }
}

uint64_t rangegen_impl_start_text(const rangegen_range *range, const char *text) {
    const entry *item = settled(range);
    return item ? senders_of(item)->start(item, text, NULL) ^ SCRAMBLE : 0;
}

void rangegen_impl_end(uint64_t range, uint64_t id) {
    const entry *item = entry_of((const rangegen_range *)(uintptr_t)range);
    senders_of(item)->end(item, id ^ SCRAMBLE, NULL);
}

/* The functions with variable arguments are called only for a range that is on. */

void rangegen_impl_push_with(const rangegen_range *range, ...) {
    const entry *item = entry_of(range);
    READ_VALUES(range, start_words(item));
    senders_of(item)->push(item, NULL, values);
}

void rangegen_impl_pop_with(const rangegen_range *range, ...) {
    const entry *item = entry_of(range);
    READ_VALUES(range, item->end.count);
    senders_of(item)->pop(item, values);
}

void rangegen_impl_mark_with(const rangegen_range *range, ...) {
    const entry *item = entry_of(range);
    READ_VALUES(range, start_words(item));
    senders_of(item)->mark(item, NULL, values);
}

uint64_t rangegen_impl_start_with(const rangegen_range *range, ...) {
    const entry *item = entry_of(range);
    READ_VALUES(range, start_words(item));
    return senders_of(item)->start(item, NULL, values) ^ SCRAMBLE;
}

void rangegen_impl_end_with(const rangegen_range *range, uint64_t id, ...) {
    const entry *item = entry_of(range);
    READ_VALUES(id, item->end.count);
    senders_of(item)->end(item, id ^ SCRAMBLE, values);
}

void rangegen_impl_keep(const rangegen_range *range, uint64_t *result, ...) {
    const entry *item = entry_of(range);
    READ_VALUES(result, item->end.count);
    char *copy = (char *)(result + word_count);
    for (uint32_t i = 0; i < word_count; i++) {
        result[i] = values[i];
        if (item->end.fields[i].type == RANGEGEN_IMPL_STRING) {
            result[i] = (uintptr_t)copy;
            copy += rangegen_copy_string(copy, values[i]);
        }
    }
}

void rangegen_impl_name(rangegen_impl_resource kind, uint64_t handle, const char *name) {
    for (const backend *const *next = rangegen_listeners(); name && *next; next++) {
        (*next)->name(kind, handle, name);
    }
}

void rangegen_impl_init(void) {
    rangegen_listeners();
}

void rangegen_impl_shutdown(void) {
    for (const backend *const *next = rangegen_listeners(); *next; next++) {
        if ((*next)->flush) {
            (*next)->flush();
        }
    }
}
