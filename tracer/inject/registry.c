#include "registry.h"

#include "hash.h"

#include <errno.h>
#include <stdlib.h>

typedef struct entry {
    struct entry *next;
    const void *_Atomic value;
    uint64_t scope;
    size_t size;
    unsigned char key[];
} entry;

enum { BUCKETS = 1 << 14, SCOPE_NARROW = 0, SCOPE_WIDE = 1 };

/* NVTX leaves ids from here on to the tool. Lower ones are the program's, within a domain. */
static const uint64_t first_tool_id = (uint64_t)1 << 32;

static entry *_Atomic buckets[BUCKETS];

static entry *_Atomic *bucket_of(uint64_t scope, const void *key, size_t size) {
    return &buckets[hash_key(scope, key, size) % BUCKETS];
}

static entry *search(entry *at, uint64_t scope, const void *key, size_t size) {
    while (at && (at->scope != scope || at->size != size || memcmp(at->key, key, size) != 0)) {
        at = at->next;
    }
    return at;
}

static entry *find_or_add(uint64_t scope, const void *key, size_t size) {
    entry *_Atomic *bucket = bucket_of(scope, key, size);
    entry *first = atomic_load(bucket);
    entry *fresh = NULL;
    entry *found = NULL;
    while (!(found = search(first, scope, key, size))) {
        fresh = fresh ? fresh : malloc(sizeof *fresh + size);
        if (!fresh) {
            stream_report_loss(ENOMEM);
            return NULL;
        }
        *fresh = (entry){.next = first, .scope = scope, .size = size};
        memcpy(fresh->key, key, size);
        if (atomic_compare_exchange_strong(bucket, &first, fresh)) {
            return fresh;
        }
    }
    free(fresh);
    return found;
}

uint32_t registry_string(text value) {
    const uint64_t scope = value.wide ? SCOPE_WIDE : SCOPE_NARROW;
    entry *found = value.bytes ? find_or_add(scope, value.bytes, value.size) : NULL;
    if (!found) {
        return 0;
    }
    if (!atomic_load(&found->value)) {
        const uint32_t id = stream_new_string_id();
        stream *out = id ? stream_enter() : NULL;
        if (out) {
            put_text(out, RECORD_STRING, id, value);
            stream_leave(out);
        }
        const void *unset = NULL;
        atomic_compare_exchange_strong(&found->value, &unset, (const void *)(uintptr_t)id);
    }
    return handle_id(atomic_load(&found->value));
}

static uint64_t scope_of(registry_kind kind, uint32_t domain, uint64_t id) {
    return ((uint64_t)kind + 1) << 32 | (id < first_tool_id ? domain : 0);
}

uint64_t registry_add(registry_kind kind, uint32_t domain, uint64_t id, void *object) {
    static _Atomic uint64_t tool_ids;
    if (!object) {
        stream_report_loss(ENOMEM);
        return 0;
    }
    id = id ? id : first_tool_id + atomic_fetch_add(&tool_ids, 1);
    entry *found = find_or_add(scope_of(kind, domain, id), &id, sizeof id);
    /* An id keeps its first meaning, which other threads may be using. */
    const void *unset = NULL;
    if (!found || !atomic_compare_exchange_strong(&found->value, &unset, object)) {
        free(object);
    }
    return found ? id : 0;
}

const void *registry_find(registry_kind kind, uint32_t domain, uint64_t id) {
    const uint64_t scope = scope_of(kind, domain, id);
    const entry *found =
        search(atomic_load(bucket_of(scope, &id, sizeof id)), scope, &id, sizeof id);
    return found ? atomic_load(&found->value) : NULL;
}
