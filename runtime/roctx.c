/* AMD's ROCTx, found at run time. It takes text only, and has one stack a thread for all domains.
 */
#include <string.h>

#include "format.h"
#include "settings.h"
#include "stack.h"
#include "store.h"
#include "threads.h"

static struct {
    int (*push)(const char *text);
    int (*pop)(void);
    uint64_t (*start)(const char *text);
    void (*stop)(uint64_t id);
    void (*mark)(const char *text);
    /* Only rocprofiler-sdk's library has these. */
    int (*name_thread)(const char *name);
    int (*name_device)(const char *name, int device);
    int (*name_stream)(const char *name, const void *stream);
} roctx;

typedef char description[DESCRIPTION_SIZE];

/* "Domain: label (fields)". An end payload goes under the label that needs no values. */
static const char *describe(description text, const entry *item, const char *label,
                            const payload *fields, const uint64_t *values) {
    writer out = rangegen_writer(text, sizeof(description));
    rangegen_write(&out, item->group.domain_label);
    rangegen_write(&out, *item->group.domain_label ? ": " : "");
    rangegen_write_label(&out, item, label, fields == &item->start ? values : NULL);
    rangegen_write_fields(&out, fields, values);
    return text;
}

static void mark_end_payload(const entry *item, const uint64_t *values) {
    description text;
    if (values) {
        roctx.mark(describe(text, item, NULL, &item->end, values));
    }
}

static void thread_changed(thread *owner, void *state, thread_fate fate) {
    (void)owner;
    if (fate != THREAD_FORKED) {
        ((stack *)state)->depth = 0;
    }
}

static stack *open_ranges(void) {
    return rangegen_thread_state(BACKEND_ROCTX, sizeof(stack), thread_changed);
}

/* The frame keeps the text, in case the range must be pushed again. */
static void push(const entry *item, const char *label, const uint64_t *values) {
    description text;
    const size_t size = strlen(describe(text, item, label, &item->start, values)) + 1;
    stack *open = open_ranges();
    frame *top = open ? rangegen_stack_push(open, item) : NULL;
    if (top && top->text_size < size) {
        top->text = rangegen_grow(NULL, 0, 2 * size);
        top->text_size = top->text ? 2 * size : 0;
    }
    if (top && top->text) {
        roctx.push(memcpy(top->text, text, size));
    } else if (top) {
        open->depth--;
    }
}

/* Ranges that were pushed later and are still open are split: closed with this one, and reopened.
 */
static void pop(const entry *item, const uint64_t *values) {
    stack *open = open_ranges();
    frame *pushed = open ? rangegen_stack_find(open, item) : NULL;
    if (!pushed) {
        return;
    }
    mark_end_payload(item, values);
    for (const frame *inner = pushed; inner < open->frames + open->depth; inner++) {
        roctx.pop();
    }
    rangegen_stack_remove(open, pushed);
    for (const frame *inner = pushed; inner < open->frames + open->depth; inner++) {
        roctx.push(inner->text);
    }
}

static uint64_t start(const entry *item, const char *label, const uint64_t *values) {
    description text;
    return roctx.start(describe(text, item, label, &item->start, values));
}

static void end(const entry *item, uint64_t id, const uint64_t *values) {
    mark_end_payload(item, values);
    roctx.stop(id);
}

static void mark(const entry *item, const char *label, const uint64_t *values) {
    description text;
    roctx.mark(describe(text, item, label, &item->start, values));
}

static void name(rangegen_impl_resource kind, uint64_t handle, const char *text) {
    if (kind == RANGEGEN_IMPL_THREAD && roctx.name_thread) {
        roctx.name_thread(text);
    } else if (kind == RANGEGEN_IMPL_DEVICE && roctx.name_device) {
        roctx.name_device(text, (int)handle);
    } else if (kind == RANGEGEN_IMPL_STREAM && roctx.name_stream) {
        roctx.name_stream(text, (const void *)(uintptr_t)handle);
    }
}

static const senders *admit(entry *item) {
    static const senders functions = {push, pop, start, end, mark, NULL};
    (void)item;
    return &functions;
}

#define FIND(member, symbol) \
    (roctx.member = (__typeof__(roctx.member))rangegen_os_find(library, symbol))

static bool bind(void *library) {
    FIND(name_thread, "roctxNameOsThread");
    FIND(name_device, "roctxNameHipDevice");
    FIND(name_stream, "roctxNameHipStream");
    return FIND(push, "roctxRangePushA") && FIND(pop, "roctxRangePop") &&
           FIND(start, "roctxRangeStartA") && FIND(stop, "roctxRangeStop") &&
           FIND(mark, "roctxMarkA");
}

/* rocprofv3 preloads its library and sees nothing that is sent to another, so the process's own
 * symbols come first. */
const backend *rangegen_open_roctx(void) {
    static const backend functions = {.admit = admit, .name = name};
    static const char *const libraries[] = {"librocprofiler-sdk-roctx.so.1",
                                            "librocprofiler-sdk-roctx.so.0", "libroctx64.so.4"};
    if (!rangegen_settings.roctx) {
        return NULL;
    }
    bool bound = bind(NULL);
    for (size_t i = 0; !bound && i < RANGEGEN_IMPL_COUNT(libraries); i++) {
        void *library = rangegen_os_load(libraries[i]);
        bound = library && bind(library);
    }
    return bound ? &functions : NULL;
}
