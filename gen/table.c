#include "table.h"

#include <string.h>

/* FNV-1a, then mixed so that the low bits depend on every byte. Derived colours come from this, so
 * changing it recolours users' ranges. */
uint32_t hash_text(const char *text) {
    uint32_t hash = 2166136261U;
    for (; *text; text++) {
        hash = (hash ^ (uint8_t)*text) * 16777619U;
    }
    hash = (hash ^ hash >> 16) * 0x85ebca6bU;
    return hash ^ hash >> 13;
}

void table_reset(table *map, size_t expected) {
    map->count = 0;
    map->capacity = 4;
    while (map->capacity < 2 * expected) {
        map->capacity *= 2;
    }
    if (map->capacity <= map->allocated) {
        memset(map->slots, 0, map->capacity * sizeof(table_slot));
    } else {
        map->slots = arena_array(map->memory, map->capacity, sizeof(table_slot));
        map->allocated = map->capacity;
    }
}

static table_slot *slot_for(const table *map, const char *key, uint32_t hash) {
    for (size_t i = hash;; i++) {
        table_slot *slot = &map->slots[i & (map->capacity - 1)];
        if (!slot->key || (slot->hash == hash && strcmp(slot->key, key) == 0)) {
            return slot;
        }
    }
}

static void grow(table *map) {
    const table old = *map;
    map->allocated = 0;
    table_reset(map, old.count + 1);
    map->count = old.count;
    for (size_t i = 0; i < old.capacity; i++) {
        if (old.slots[i].key) {
            *slot_for(map, old.slots[i].key, old.slots[i].hash) = old.slots[i];
        }
    }
}

void *table_find(const table *map, const char *key) {
    return map->count ? (void *)slot_for(map, key, hash_text(key))->value : nullptr;
}

void *table_add(table *map, const char *key, const void *value) {
    if (2 * map->count >= map->capacity) {
        grow(map);
    }
    const uint32_t hash = hash_text(key);
    table_slot *slot = slot_for(map, key, hash);
    if (slot->key) {
        return (void *)slot->value;
    }
    *slot = (table_slot){key, value, hash};
    map->count++;
    return nullptr;
}
