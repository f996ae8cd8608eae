#include "stack.h"

#include <string.h>

#include "fork.h"
#include "store.h"

frame *rangegen_stack_push(stack *open, const entry *item) {
    if (open->depth == open->capacity) {
        const size_t capacity = 2 * open->capacity + 16;
        frame *frames =
            rangegen_grow(open->frames, open->depth * sizeof(frame), capacity * sizeof(frame));
        if (!frames) {
            return NULL;
        }
        open->frames = frames;
        open->capacity = capacity;
    }
    frame *top = &open->frames[open->depth++];
    top->item = item;
    top->fork_depth = rangegen_fork_depth;
    return top;
}

frame *rangegen_stack_find(const stack *open, const entry *item) {
    for (size_t i = open->depth; i--;) {
        if (open->frames[i].item->path == item->path) {
            return &open->frames[i];
        }
    }
    return NULL;
}

void rangegen_stack_remove(stack *open, frame *gone) {
    const frame spare = *gone;
    frame *top = &open->frames[--open->depth];
    memmove(gone, gone + 1, (size_t)(top - gone) * sizeof(frame));
    *top = spare;
}
