/* What the program has registered. Entries are copies and are never removed, so they outlive the
 * plugin that made them. There is no lock, which a fork could leave held. */
#ifndef TRACER_REGISTRY_H
#define TRACER_REGISTRY_H

#include "stream.h"

#include <string.h>
#include <wchar.h>

/* Text as the program passed it. `bytes` may be NULL. */
typedef struct {
    const void *bytes;
    size_t size;
    bool wide;
} text;

static inline text narrow_text(const char *string) {
    return (text){string, string ? strlen(string) : 0, false};
}

static inline text wide_text(const wchar_t *string) {
    return (text){string, string ? wcslen(string) * sizeof *string : 0, true};
}

static inline void put_text(stream *out, record_kind kind, uint32_t id, text value) {
    if (value.wide) {
        stream_put(out, RECORD_WIDE, 0, 0);
    }
    stream_put_data(out, kind, id, value.bytes, value.size);
}

/* Handles of strings and of domains are string ids. */
static inline uint32_t handle_id(const void *handle) {
    return (uint32_t)(uintptr_t)handle;
}

/* The id of a string, which is the same for the same text. It is 0 for NULL and on failure. */
uint32_t registry_string(text value);

typedef enum { REGISTRY_SCHEMA, REGISTRY_COUNTER } registry_kind;

/* Takes `object`, from malloc, and keeps it under the id that the program chose, or under a new one
 * if that is 0. Returns the id, or 0 on failure, which includes a NULL `object`. */
uint64_t registry_add(registry_kind kind, uint32_t domain, uint64_t id, void *object);

const void *registry_find(registry_kind kind, uint32_t domain, uint64_t id);

#endif
