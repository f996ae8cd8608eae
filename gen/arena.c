#include "arena.h"

#include "buffer.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { BLOCK_SIZE = 64 * 1024, ALIGNMENT = sizeof(uint64_t) };

struct arena_block {
    struct arena_block *previous;
    uint64_t data[];
};

static char *add_block(arena *memory, size_t size) {
    struct arena_block *block = must_have(calloc(1, sizeof *block + size));
    block->previous = memory->blocks;
    memory->blocks = block;
    return (char *)block->data;
}

void *arena_array(arena *memory, size_t count, size_t item_size) {
    const size_t size = (count * item_size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (size > BLOCK_SIZE / 8) {
        return add_block(memory, size);
    }
    if (size >= memory->room) {
        memory->next = add_block(memory, BLOCK_SIZE);
        memory->room = BLOCK_SIZE;
    }
    memory->next += size;
    memory->room -= size;
    return memory->next - size;
}

void *arena_grow(arena *memory, const void *items, size_t count, size_t item_size) {
    if (count == 0) {
        return arena_array(memory, 1, item_size);
    }
    /* The capacity is always the next power of two. */
    if (count & (count - 1)) {
        return (void *)items;
    }
    return memcpy(arena_array(memory, 2 * count, item_size), items, count * item_size);
}

void *arena_copy(arena *memory, const void *bytes, size_t length) {
    return memcpy(arena_array(memory, length + 1, 1), bytes, length);
}

char *arena_join(arena *memory, const char *first, const char *second) {
    char *joined = arena_array(memory, strlen(first) + strlen(second) + 1, 1);
    stpcpy(stpcpy(joined, first), second);
    return joined;
}

void arena_free(arena *memory) {
    while (memory->blocks) {
        struct arena_block *block = memory->blocks;
        memory->blocks = block->previous;
        free(block);
    }
    *memory = (arena){0};
}
