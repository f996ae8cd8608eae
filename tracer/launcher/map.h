/* A hash table from a number and some bytes to a value of fixed size. Start it zeroed, with
 * `value_size` set. Entries never move. */
#ifndef TRACER_MAP_H
#define TRACER_MAP_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t number;
    const char *bytes; /* An entry holds its own, terminated copy. */
    size_t size;
} map_key;

typedef struct map_entry {
    struct map_entry *next;
    map_key key;
    uint64_t value[];
} map_entry;

typedef struct {
    size_t value_size;
    size_t count;
    size_t capacity;
    map_entry **buckets;
} map;

/* The entry for a key, or NULL. */
map_entry *map_find(const map *table, map_key key);

/* The entry for a key, which is added with a zeroed value if there is none. */
map_entry *map_put(map *table, map_key key);

void map_remove(map *table, map_entry *entry);

/* All `count` entries, in the order of `compare` on pointers to them. The caller frees the list. */
map_entry **map_sorted(const map *table, int (*compare)(const void *, const void *));

/* Orders entries by the number in their key. */
int map_by_number(const void *left, const void *right);

/* Empties the table. `free_value`, if not NULL, frees what a value owns. */
void map_free(map *table, void (*free_value)(void *));

#endif
