/* A hash table from strings to pointers. Start it zeroed but for `memory`. It keeps the keys that
 * it is given, and does not copy them. */
#ifndef GEN_TABLE_H
#define GEN_TABLE_H

#include "arena.h"

#include <stdint.h>

typedef struct {
    const char *key; /* nullptr in a free slot. */
    const void *value;
    uint32_t hash;
} table_slot;

typedef struct {
    arena *memory;
    table_slot *slots;
    size_t capacity;
    size_t allocated;
    size_t count;
} table;

uint32_t hash_text(const char *text);

/* Empties the table and sizes it for `expected` keys, in time that depends only on that number. */
void table_reset(table *map, size_t expected);

/* The key's value, or nullptr. */
void *table_find(const table *map, const char *key);

/* Adds the key and returns nullptr, or returns the value that it already has. */
void *table_add(table *map, const char *key, const void *value);

#endif
