#include "map.h"

#include "hash.h"
#include "report.h"

#include <stdlib.h>

static map_entry **bucket_of(const map *table, map_key key) {
    return &table->buckets[hash_key(key.number, key.bytes, key.size) & (table->capacity - 1)];
}

static void link_entry(map *table, map_entry *entry) {
    map_entry **bucket = bucket_of(table, entry->key);
    entry->next = *bucket;
    *bucket = entry;
}

static map_entry **list_entries(const map *table) {
    map_entry **entries = allocate(table->count, sizeof(map_entry *));
    size_t count = 0;
    for (size_t i = 0; i < table->capacity; i++) {
        for (map_entry *entry = table->buckets[i]; entry; entry = entry->next) {
            entries[count++] = entry;
        }
    }
    return entries;
}

static void grow(map *table) {
    map_entry **entries = list_entries(table);
    free(table->buckets);
    table->capacity = table->capacity ? 2 * table->capacity : 16;
    table->buckets = allocate(table->capacity, sizeof(map_entry *));
    for (size_t i = 0; i < table->count; i++) {
        link_entry(table, entries[i]);
    }
    free(entries);
}

map_entry *map_find(const map *table, map_key key) {
    map_entry *entry = table->count ? *bucket_of(table, key) : NULL;
    while (entry && (entry->key.number != key.number || entry->key.size != key.size ||
                     (key.size && memcmp(entry->key.bytes, key.bytes, key.size) != 0))) {
        entry = entry->next;
    }
    return entry;
}

map_entry *map_put(map *table, map_key key) {
    map_entry *entry = map_find(table, key);
    if (entry) {
        return entry;
    }
    if (table->count == table->capacity) {
        grow(table);
    }
    entry = allocate(1, sizeof *entry + table->value_size + key.size + 1);
    char *copy = (char *)entry->value + table->value_size;
    if (key.size) {
        memcpy(copy, key.bytes, key.size);
    }
    entry->key = (map_key){key.number, copy, key.size};
    link_entry(table, entry);
    table->count++;
    return entry;
}

void map_remove(map *table, map_entry *entry) {
    map_entry **link = bucket_of(table, entry->key);
    while (*link != entry) {
        link = &(*link)->next;
    }
    *link = entry->next;
    table->count--;
    free(entry);
}

map_entry **map_sorted(const map *table, int (*compare)(const void *, const void *)) {
    map_entry **entries = list_entries(table);
    qsort(entries, table->count, sizeof(map_entry *), compare);
    return entries;
}

int map_by_number(const void *left, const void *right) {
    const uint64_t a = (*(map_entry *const *)left)->key.number;
    const uint64_t b = (*(map_entry *const *)right)->key.number;
    return (a > b) - (a < b);
}

void map_free(map *table, void (*free_value)(void *)) {
    map_entry **entries = list_entries(table);
    for (size_t i = 0; i < table->count; i++) {
        if (free_value) {
            free_value(entries[i]->value);
        }
        free(entries[i]);
    }
    free(entries);
    free(table->buckets);
    *table = (map){.value_size = table->value_size};
}
