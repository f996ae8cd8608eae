/* What back ends keep for each thread. A thread's record is reused after it exits. */
#ifndef RUNTIME_THREADS_H
#define RUNTIME_THREADS_H

#include "entry.h"
#include "os.h"

typedef struct thread {
    struct thread *next;
    bool live;
    uint32_t id;
    os_mutex mutex; /* For state that is read from another thread at exit. */
    void *state[BACKEND_COUNT];
} thread;

typedef enum {
    THREAD_EXITS,      /* The hook runs on the thread itself. */
    THREAD_FORKED,     /* In the child of a fork, for the thread that lives on there. */
    THREAD_LEFT_BEHIND /* In the child of a fork, for each of the others. */
} thread_fate;

/* Unless the thread lives on, the hook leaves the state ready for another. */
typedef void thread_hook(thread *owner, void *state, thread_fate fate);

/* The calling thread's state for a back end, zeroed at first, or NULL if memory has run out. */
void *rangegen_thread_state(backend_slot slot, size_t size, thread_hook *hook);

/* The calling thread. Call it only after rangegen_thread_state has succeeded. */
thread *rangegen_this_thread(void);

/* Calls `visit` for each live thread that has state for the back end, with its mutex held. */
void rangegen_each_thread(backend_slot slot, void (*visit)(thread *owner, void *state));

/* In the child of a fork: runs each thread's hooks, and frees the records of those left behind. */
void rangegen_threads_forked(void);

#endif
