/* The child of a fork. Nsight Systems takes it for a new process, and drops events that carry the
 * parent's handles. So each entry is registered again, at its first event there. */
#ifndef RUNTIME_FORK_H
#define RUNTIME_FORK_H

#include "entry.h"

/* How many forks lie between the first process and this one. It tells inherited state from new. */
extern uint32_t rangegen_fork_depth;

/* With the lock held: has the runtime's state put right after each fork. */
void rangegen_watch_forks(const backend *const *listeners);

/* With the lock held: sends a new entry's events to `send`, here and in every child. */
void rangegen_connect(entry *item, const senders *send);

#endif
