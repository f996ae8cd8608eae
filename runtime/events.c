/* The calls that an open gate leads to. Each hands one event to the back ends of its range. */
#include <stdarg.h>
#include <string.h>

#include "format.h"
#include "registry.h"
#include "spans.h"

#define EACH_BACKEND(next, item) \
    for (const backend *const *next = (item)->backends; *(next); (next)++)

static inline const entry *entry_of(const rangegen_range *range) {
    const entry *item = __atomic_load_n(&range->state, __ATOMIC_ACQUIRE);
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

static inline void push(const entry *item, const char *text, const uint64_t *values) {
    if (item) {
        EACH_BACKEND(next, item) {
            (*next)->push(item, text, values);
        }
    }
}

static inline void pop(const entry *item, const uint64_t *values) {
    if (item) {
        EACH_BACKEND(next, item) {
            (*next)->pop(item, values);
        }
    }
}

static inline void mark(const entry *item, const char *text, const uint64_t *values) {
    if (item) {
        EACH_BACKEND(next, item) {
            (*next)->mark(item, text, values);
        }
    }
}

bool rangegen_impl_is_on(const rangegen_range *range) {
    return entry_of(range) != NULL;
}

void rangegen_impl_push(const rangegen_range *range) {
    push(entry_of(range), NULL, NULL);
}

void rangegen_impl_push_text(const rangegen_range *range, const char *text) {
    push(entry_of(range), text, NULL);
}

void rangegen_impl_pop(const rangegen_range *range) {
    pop(entry_of(range), NULL);
}

void rangegen_impl_pop_kept(const rangegen_range *range, const uint64_t *result) {
    pop(entry_of(range), result);
}

void rangegen_impl_mark_text(const rangegen_range *range, const char *text) {
    mark(entry_of(range), text, NULL);
}

uint64_t rangegen_impl_start_text(const rangegen_range *range, const char *text) {
    const entry *item = entry_of(range);
    return item ? rangegen_span_start(item, text, NULL) : 0;
}

void rangegen_impl_end(uint64_t range, uint64_t id) {
    rangegen_span_end(entry_of((const rangegen_range *)(uintptr_t)range), id, NULL);
}

/* The functions with variable arguments are called only for a range that is on. */

void rangegen_impl_push_with(const rangegen_range *range, ...) {
    const entry *item = entry_of(range);
    READ_VALUES(range, start_words(item));
    push(item, NULL, values);
}

void rangegen_impl_pop_with(const rangegen_range *range, ...) {
    const entry *item = entry_of(range);
    READ_VALUES(range, item->end.count);
    pop(item, values);
}

void rangegen_impl_mark_with(const rangegen_range *range, ...) {
    const entry *item = entry_of(range);
    READ_VALUES(range, start_words(item));
    mark(item, NULL, values);
}

uint64_t rangegen_impl_start_with(const rangegen_range *range, ...) {
    const entry *item = entry_of(range);
    READ_VALUES(range, start_words(item));
    return rangegen_span_start(item, NULL, values);
}

void rangegen_impl_end_with(const rangegen_range *range, uint64_t id, ...) {
    const entry *item = entry_of(range);
    READ_VALUES(id, item->end.count);
    rangegen_span_end(item, id, values);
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
        if ((*next)->name) {
            (*next)->name(kind, handle, name);
        }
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
