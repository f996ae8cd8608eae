/* RANGEGEN_CHECK: reports ranges that do not nest, by name. */
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "fork.h"
#include "format.h"
#include "settings.h"
#include "several.h"
#include "stack.h"
#include "threads.h"

typedef struct {
    stack open;
    char thread_name[256];
} checked;

static bool checking;
static bool found_fault;

/* A range is named as in a filter, less the parts that it does not have. */
static const char *name_of(const entry *item, char name[static LABEL_SIZE]) {
    writer out = rangegen_writer(name, LABEL_SIZE);
    const char *const owners[] = {item->group.domain, item->group.category};
    for (size_t i = 0; i < 2; i++) {
        rangegen_write(&out, owners[i]);
        rangegen_write(&out, *owners[i] ? "/" : "");
    }
    rangegen_write(&out, item->name);
    return name;
}

/* `other`, if there is one, is the innermost range that is still open. */
static void report(uint32_t thread_id, const checked *state, const entry *item, const char *fault,
                   const entry *other) {
    char names[2][LABEL_SIZE];
    const char *thread_name = state ? state->thread_name : "";
    fprintf(stderr, "rangegen: thread %u%s%s%s: \"%s\" %s%s%s%s\n", thread_id,
            *thread_name ? " (" : "", thread_name, *thread_name ? ")" : "", name_of(item, names[0]),
            fault, other ? " while \"" : "", other ? name_of(other, names[1]) : "",
            other ? "\" is open" : "");
    __atomic_store_n(&found_fault, true, __ATOMIC_RELAXED);
}

static void abort_if_asked(void) {
    if (rangegen_settings.check == CHECK_ABORT && __atomic_load_n(&found_fault, __ATOMIC_RELAXED)) {
        abort();
    }
}

/* What the child of a fork inherited is for the parent to close. */
static void report_open(const thread *owner, const checked *state, const char *fault) {
    for (size_t i = state->open.depth; i--;) {
        if (state->open.frames[i].fork_depth == rangegen_fork_depth) {
            report(owner->id, state, state->open.frames[i].item, fault, NULL);
        }
    }
}

static void thread_changed(thread *owner, void *value, thread_fate fate) {
    checked *state = value;
    if (fate == THREAD_FORKED) {
        return;
    }
    rangegen_mutex_lock(&owner->mutex);
    report_open(owner, state, "is still open at thread exit");
    state->open.depth = 0;
    state->thread_name[0] = '\0';
    rangegen_mutex_unlock(&owner->mutex);
    abort_if_asked();
}

/* Returns the calling thread's state with its mutex held, or NULL. */
static checked *enter(void) {
    checked *state = rangegen_thread_state(BACKEND_CHECK, sizeof *state, thread_changed);
    if (state) {
        rangegen_mutex_lock(&rangegen_this_thread()->mutex);
    }
    return state;
}

static void leave(void) {
    rangegen_mutex_unlock(&rangegen_this_thread()->mutex);
    abort_if_asked();
}

static void push(const entry *item, const char *text, const uint64_t *values) {
    (void)text, (void)values;
    checked *state = enter();
    if (state) {
        rangegen_stack_push(&state->open, item);
        leave();
    }
}

/* Each domain has a stack of its own in NVTX, so only ranges of one domain must nest. */
static void pop(const entry *item, const uint64_t *values) {
    (void)values;
    checked *state = enter();
    if (!state) {
        return;
    }
    const frame *top = NULL;
    for (size_t i = state->open.depth; !top && i--;) {
        if (state->open.frames[i].item->group.domain_label == item->group.domain_label) {
            top = &state->open.frames[i];
        }
    }
    frame *pushed = rangegen_stack_find(&state->open, item);
    if (!pushed || pushed != top) {
        report(rangegen_this_thread()->id, state, item,
               pushed ? "is crossed: it is popped" : "is popped with no push",
               top ? top->item : NULL);
    }
    if (pushed) {
        rangegen_stack_remove(&state->open, pushed);
    }
    leave();
}

/* The id is the starting thread's, for the report if the range is never ended. */
static uint64_t start(const entry *item, const char *text, const uint64_t *values) {
    (void)item, (void)text, (void)values;
    if (!enter()) {
        return 0;
    }
    const uint32_t id = rangegen_this_thread()->id;
    leave();
    return id;
}

static void end(const entry *item, uint64_t id, const uint64_t *values) {
    (void)item, (void)id, (void)values;
}

static void mark(const entry *item, const char *text, const uint64_t *values) {
    (void)item, (void)text, (void)values;
}

static void ended_twice(const entry *item) {
    const checked *state = enter();
    if (state) {
        report(rangegen_this_thread()->id, state, item, "is ended twice", NULL);
        leave();
    }
}

static void name(rangegen_impl_resource kind, uint64_t handle, const char *text) {
    (void)handle;
    checked *state = kind == RANGEGEN_IMPL_THREAD ? enter() : NULL;
    if (state) {
        writer out = WRITER(state->thread_name);
        rangegen_write(&out, text);
        leave();
    }
}

static void report_thread(thread *owner, void *state) {
    report_open(owner, state, "is still open at process exit");
}

static void report_span(const entry *item, uint64_t thread_id) {
    report((uint32_t)thread_id, NULL, item, "was started and is still open at process exit", NULL);
}

/* Later than exit handlers and static destructors, which may still close ranges. */
__attribute__((destructor(101))) static void check_at_exit(void) {
    if (__atomic_load_n(&checking, __ATOMIC_ACQUIRE)) {
        rangegen_each_thread(BACKEND_CHECK, report_thread);
        rangegen_each_open_span(report_span);
        abort_if_asked();
    }
}

static const senders *admit(entry *item) {
    static const senders functions = {push, pop, start, end, mark, ended_twice};
    (void)item;
    return &functions;
}

const backend *rangegen_open_check(void) {
    static const backend check = {.admit = admit, .name = name};
    __atomic_store_n(&checking, rangegen_settings.check != CHECK_OFF, __ATOMIC_RELEASE);
    return checking ? &check : NULL;
}
