/* Memory that is freed all at once. Start an arena zeroed. No function here returns NULL: running
 * out of memory ends the program with status 2. */
#ifndef GEN_ARENA_H
#define GEN_ARENA_H

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

typedef struct {
    struct arena_block *blocks;
    char *next;
    size_t room;
} arena;

/* A zeroed array. */
void *arena_array(arena *memory, size_t count, size_t item_size) __attribute__((returns_nonnull));

/* Returns `items`, or a copy, with room for one more. The array must have grown by this function
 * alone, one item at a time, from NULL. */
void *arena_grow(arena *memory, const void *items, size_t count, size_t item_size);

/* A copy with a NUL after it. */
void *arena_copy(arena *memory, const void *bytes, size_t length);

char *arena_join(arena *memory, const char *first, const char *second);

void arena_free(arena *memory);

#endif
