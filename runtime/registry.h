/* First use: finding out who listens, and settling each range's gate. */
#ifndef RUNTIME_REGISTRY_H
#define RUNTIME_REGISTRY_H

#include "entry.h"

/* Sets the runtime up if need be, and returns the back ends that listen, then NULL. */
const backend *const *rangegen_listeners(void);

/* Settles the gate of a range that has no entry yet. Returns its entry, or NULL if it is off. */
const entry *rangegen_settle(const rangegen_range *range);

/* A walk over the groups of a module's specs. Start `index` at 0. */
typedef struct {
    const rangegen_impl_spec *spec;
    const rangegen_impl_spec *end;
    size_t index;
} group_cursor;

/* The next group in the domain of that name, or NULL. */
const rangegen_impl_group *rangegen_next_group(group_cursor *cursor, const char *domain);

#endif
