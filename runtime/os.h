/* Every call into the operating system. A port rewrites os.c and the two typedefs here. */
#ifndef RUNTIME_OS_H
#define RUNTIME_OS_H

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>

typedef pthread_mutex_t os_mutex;
typedef void (*os_function)(void);

void rangegen_mutex_init(os_mutex *mutex);
void rangegen_mutex_lock(os_mutex *mutex);
void rangegen_mutex_unlock(os_mutex *mutex);

/* The runtime's one lock, for set-up and registration. It is safe across fork. Locking fails if the
 * thread holds it already, as when a tool allocates through an annotated malloc. */
bool rangegen_lock(void);
void rangegen_unlock(void);

/* Has `in_child` run after every fork. Call it with the lock held. */
void rangegen_os_on_fork(void (*in_child)(void));

/* Has `ending(value)` run when the calling thread exits. Call it with the lock held, and always
 * with the same function. */
void rangegen_os_on_thread_exit(void (*ending)(void *), void *value);

/* Has `ending` run at exit, or when the module that holds the runtime is unloaded. */
bool rangegen_os_at_exit(void (*ending)(void *unused));

/* Whether this process is the child of a fork, and has not called exec since. */
bool rangegen_os_is_fork(void);

/* The kernel's id, by which profilers know a thread. */
uint32_t rangegen_os_thread_id(void);

/* Returns once no other thread is loading or unloading a library. */
void rangegen_os_wait_for_loader(void);

/* Opens a library for good, and returns NULL if there is none. */
void *rangegen_os_load(const char *library);

/* A function of a loaded library or, if that is NULL, of the process. */
os_function rangegen_os_find(void *library, const char *name);

/* Whether a glob matches the text, or all of it up to one of its slashes. */
bool rangegen_os_matches(const char *glob, const char *text, bool or_up_to_slash);

#endif
