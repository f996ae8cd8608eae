#include "fork.h"

#include <errno.h>

#include "threads.h"

uint32_t rangegen_fork_depth;

static const backend *const *backends;
static entry *connected;

static const senders *renewed(const entry *inherited) {
    entry *item = (entry *)inherited;
    if (rangegen_lock()) {
        const int caller_errno = errno;
        for (const backend *const *next = backends; *next && item->send != item->usual; next++) {
            if ((*next)->renew) {
                (*next)->renew(item);
            }
        }
        __atomic_store_n(&item->send, item->usual, __ATOMIC_RELEASE);
        errno = caller_errno;
        rangegen_unlock();
    }
    return item->usual;
}

static void push(const entry *item, const char *text, const uint64_t *values) {
    renewed(item)->push(item, text, values);
}

static void pop(const entry *item, const uint64_t *values) {
    renewed(item)->pop(item, values);
}

static uint64_t start(const entry *item, const char *text, const uint64_t *values) {
    return renewed(item)->start(item, text, values);
}

static void end(const entry *item, uint64_t id, const uint64_t *values) {
    renewed(item)->end(item, id, values);
}

static void mark(const entry *item, const char *text, const uint64_t *values) {
    renewed(item)->mark(item, text, values);
}

/* It calls no tool, since most children only go on to exec. */
static void in_child(void) {
    static const senders renewing = {push, pop, start, end, mark, NULL};
    rangegen_fork_depth++;
    rangegen_threads_forked();
    for (const backend *const *next = backends; *next; next++) {
        if ((*next)->forked) {
            (*next)->forked();
        }
    }
    for (entry *item = connected; item; item = item->next_connected) {
        item->send = &renewing;
    }
}

void rangegen_watch_forks(const backend *const *listeners) {
    backends = listeners;
    rangegen_os_on_fork(in_child);
}

void rangegen_connect(entry *item, const senders *send) {
    item->send = item->usual = send;
    item->next_connected = connected;
    connected = item;
}
