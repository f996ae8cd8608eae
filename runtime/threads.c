#include "threads.h"

#include "store.h"

static thread *threads; /* The list only grows, at its head. */
static thread_hook *hooks[BACKEND_COUNT];
static _Thread_local thread *current;

static void run_hooks(thread *owner, thread_fate fate) {
    for (size_t slot = 0; slot < BACKEND_COUNT; slot++) {
        if (owner->state[slot]) {
            __atomic_load_n(&hooks[slot], __ATOMIC_RELAXED)(owner, owner->state[slot], fate);
        }
    }
}

static void end_thread(void *value) {
    thread *owner = value;
    run_hooks(owner, THREAD_EXITS);
    current = NULL;
    rangegen_mutex_lock(&owner->mutex);
    __atomic_store_n(&owner->live, false, __ATOMIC_RELEASE);
    rangegen_mutex_unlock(&owner->mutex);
}

void rangegen_threads_forked(void) {
    for (thread *owner = threads; owner; owner = owner->next) {
        rangegen_mutex_init(&owner->mutex);
        owner->live = owner == current;
        owner->id = rangegen_os_thread_id();
        run_hooks(owner, owner->live ? THREAD_FORKED : THREAD_LEFT_BEHIND);
    }
}

static thread *claim_thread(void) {
    thread *owner = threads;
    while (owner && __atomic_load_n(&owner->live, __ATOMIC_ACQUIRE)) {
        owner = owner->next;
    }
    if (!owner) {
        owner = rangegen_allocate(sizeof *owner);
        if (!owner) {
            return NULL;
        }
        rangegen_mutex_init(&owner->mutex);
        owner->next = threads;
        __atomic_store_n(&threads, owner, __ATOMIC_RELEASE);
    }
    owner->id = rangegen_os_thread_id();
    __atomic_store_n(&owner->live, true, __ATOMIC_RELEASE);
    rangegen_os_on_thread_exit(end_thread, owner);
    return owner;
}

void *rangegen_thread_state(backend_slot slot, size_t size, thread_hook *hook) {
    if (!current && rangegen_lock()) {
        current = claim_thread();
        rangegen_unlock();
    }
    thread *owner = current;
    if (owner && !owner->state[slot]) {
        __atomic_store_n(&hooks[slot], hook, __ATOMIC_RELAXED);
        __atomic_store_n(&owner->state[slot], rangegen_grow(NULL, 0, size), __ATOMIC_RELEASE);
    }
    return owner ? owner->state[slot] : NULL;
}

thread *rangegen_this_thread(void) {
    return current;
}

void rangegen_each_thread(backend_slot slot, void (*visit)(thread *owner, void *state)) {
    for (thread *owner = __atomic_load_n(&threads, __ATOMIC_ACQUIRE); owner; owner = owner->next) {
        rangegen_mutex_lock(&owner->mutex);
        void *state = __atomic_load_n(&owner->state[slot], __ATOMIC_ACQUIRE);
        if (state && __atomic_load_n(&owner->live, __ATOMIC_ACQUIRE)) {
            visit(owner, state);
        }
        rangegen_mutex_unlock(&owner->mutex);
    }
}
