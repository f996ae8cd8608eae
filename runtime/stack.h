/* One thread's open ranges, for the back ends that must know them. Start it zeroed. */
#ifndef RUNTIME_STACK_H
#define RUNTIME_STACK_H

#include "entry.h"

typedef struct {
    const entry *item;
    uint32_t fork_depth;
    char *text; /* The back end's own. It stays with the stack for later frames. */
    size_t text_size;
} frame;

typedef struct {
    frame *frames;
    size_t depth;
    size_t capacity;
} stack;

/* The new top frame, or NULL if memory has run out. */
frame *rangegen_stack_push(stack *open, const entry *item);

/* The innermost frame of that range, or NULL. */
frame *rangegen_stack_find(const stack *open, const entry *item);

/* Takes a frame out. Those above it move down. */
void rangegen_stack_remove(stack *open, frame *gone);

#endif
