#include "store.h"

#include <stdlib.h>
#include <string.h>

#include "os.h"

/* A cache line, so that what two threads write never shares one. */
enum { LINE = 64, ALIGNMENT = 16, CHUNK_SIZE = 1 << 20 };

/* The first chunk is static. Its pages cost nothing until they are used, and they go when a plugin
 * that holds the runtime is unloaded. Nothing can be freed at exit, with threads still running. */
static _Alignas(LINE) char first_chunk[CHUNK_SIZE];
static char *chunk = first_chunk;
static size_t chunk_size = CHUNK_SIZE;
static size_t used;

typedef struct table_row {
    struct table_row *next;
    uint32_t hash;
    size_t key_size;
    const char *key;
    _Alignas(ALIGNMENT) char record[];
} table_row;

static size_t round_up(size_t size, size_t multiple) {
    return (size + multiple - 1) / multiple * multiple;
}

void *rangegen_allocate(size_t size) {
    size = round_up(size, ALIGNMENT);
    if (size > chunk_size - used) {
        const size_t next_size = size + CHUNK_SIZE;
        char *next = calloc(1, next_size);
        if (!next) {
            return NULL;
        }
        memcpy(next, &chunk, sizeof chunk); /* Leak checkers then find every chunk. */
        chunk = next;
        chunk_size = next_size;
        used = ALIGNMENT;
    }
    used += size;
    return chunk + used - size;
}

void *rangegen_grow(const void *old, size_t kept, size_t size) {
    if (!rangegen_lock()) {
        return NULL;
    }
    void *grown = rangegen_allocate(size + LINE);
    rangegen_unlock();
    return grown && kept ? memcpy(grown, old, kept) : grown;
}

/* FNV-1a. Category ids come from it, so it can never change. */
uint32_t rangegen_hash(const void *bytes, size_t size) {
    uint32_t hash = 2166136261U;
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ ((const unsigned char *)bytes)[i]) * 16777619U;
    }
    return hash;
}

static void link_row(table *records, table_row *row) {
    table_row **bucket = &records->buckets[row->hash % records->size];
    row->next = *bucket;
    *bucket = row;
}

static bool make_room(table *records) {
    if (records->count < records->size) {
        return true;
    }
    table larger = {.size = 4 * records->size + 15, .count = records->count};
    larger.buckets = rangegen_allocate(larger.size * sizeof(table_row *));
    if (!larger.buckets) {
        return false;
    }
    for (size_t i = 0; i < records->size; i++) {
        for (table_row *row = records->buckets[i], *next; row; row = next) {
            next = row->next;
            link_row(&larger, row);
        }
    }
    *records = larger;
    return true;
}

void *rangegen_record(table *records, const void *key, size_t key_size, size_t size) {
    if (!make_room(records)) {
        return NULL;
    }
    const uint32_t hash = rangegen_hash(key, key_size);
    for (table_row *row = records->buckets[hash % records->size]; row; row = row->next) {
        if (row->hash == hash && row->key_size == key_size && !memcmp(row->key, key, key_size)) {
            return row->record;
        }
    }
    table_row *row = rangegen_allocate(sizeof *row + size + key_size);
    if (!row) {
        return NULL;
    }
    row->hash = hash;
    row->key_size = key_size;
    row->key = memcpy(row->record + size, key, key_size);
    link_row(records, row);
    records->count++;
    return row->record;
}

/* A record of no size is at the same address as its key. */
const char *rangegen_intern(const char *text) {
    static const char empty[] = "";
    static table strings;
    const char *copy = text && *text ? rangegen_record(&strings, text, strlen(text) + 1, 0) : NULL;
    return copy ? copy : empty;
}
