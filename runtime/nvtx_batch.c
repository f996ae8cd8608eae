/* Batched ranges: two timestamps into a buffer of the thread's, submitted many at a time.
 *
 * Nsight Systems puts a batch on the thread that submits it, so a thread buffers only while a range
 * that it sent directly is open, and submits before it next pushes or pops one. This back end wraps
 * the direct one for every range, in order to see those. */
#include "nvtx.h"

#if HAVE_NVTX_SCHEMAS

#include <string.h>

#include "os.h"
#include "settings.h"
#include "store.h"
#include "threads.h"

enum {
    LANE_BYTES = 32768,
    MAX_DEPTH = 64,    /* Deeper batched ranges go directly. */
    MAX_AGE = 1 << 24, /* In ticks: 6 ms at 2.6 GHz. */
};

typedef struct {
    nvtxStringHandle_t label;
    uint32_t color;
    uint32_t category;
} appearance;

/* The start of each record. The payload's fields follow. */
typedef struct {
    int64_t begin;
    int64_t end;
    appearance look;
} header;

typedef struct {
    header head;
    char fields[MAX_NUMBERS_SIZE + 2 * sizeof(uint64_t)];
} record;

/* A batch has one domain and one schema. A domain's ranges with no payload share a layout. */
typedef struct {
    size_t number;
    size_t size;
    uint64_t schema;
    uint64_t stray_schema;
    const entry *example;
} layout;

typedef struct batch_entry {
    layout *shape;
    size_t number; /* These two are the shape's, one load nearer. */
    size_t size;
    appearance look;
    bool plain_words; /* The values are the fields as they stand. */
} batch_entry;

/* One thread's records of one layout. The thread adds to it with no lock. */
typedef struct lane {
    struct lane *next;
    layout *shape;
    size_t filled;
    size_t submitted; /* Less than `filled` only at exit. Guarded by the thread's mutex. */
    _Alignas(header) char bytes[LANE_BYTES];
} lane;

typedef enum { BUFFERED, SENT_DIRECTLY, SETTLED } frame_kind;

typedef struct {
    const entry *item;
    frame_kind kind; /* SETTLED: its pop has nothing left to send. */
    lane *destination;
    int64_t begin;
    _Alignas(uint64_t) char fields[MAX_NUMBERS_SIZE + sizeof(uint64_t)];
} batch_frame;

typedef struct {
    thread *owner;
    lane *lanes;
    lane **by_layout;
    size_t layout_count;
    batch_frame frames[MAX_DEPTH];
} buffers;

typedef struct {
    uint32_t enclosing; /* Open ranges that were sent directly. */
    uint32_t depth;     /* Of the frames. */
    uint32_t too_deep;  /* Open batched ranges that found no frame. */
    int64_t due;        /* When the oldest record must go, or 0 if there is none. */
    buffers *own;
    lane **by_layout; /* These two are `own`'s, one load nearer. */
    size_t layout_count;
} batch_thread;

static _Thread_local batch_thread this_thread;
static bool uses_tsc;
static bool stopped; /* At exit, and in the child of a fork. */

#ifdef __x86_64__
#define READ_TSC() (int64_t)__builtin_ia32_rdtsc()
#else
#define READ_TSC() 0
#endif

/* The cycle counter takes a third of the time of asking the tool. */
static inline int64_t now(void) {
    return __builtin_expect(uses_tsc, 1) ? READ_TSC() : nvtxTimestampGet();
}

/* ---- Schemas ---- */

/* Returns the record's size. A stray record ends in the id of the thread that it came from. */
static size_t register_schema(uint64_t *id, const entry *item, bool stray) {
    static nvtxSemanticsTime_t clock = {
        {sizeof clock, NVTX_SEMANTIC_ID_TIME_V1, NVTX_TIME_SEMANTIC_VERSION, NULL}, 0};
    /* Without time semantics nsys drops the events, and says nothing. */
    clock.timeDomainId = uses_tsc ? NVTX_TIMESTAMP_TYPE_CPU_TSC : NVTX_TIMESTAMP_TYPE_TOOL_PROVIDED;
#define MEMBER(label, member, entry_type, entry_flags, meaning) \
    {.flags = NVTX_PAYLOAD_ENTRY_FLAG_HIDE | (entry_flags),     \
     .type = NVTX_PAYLOAD_ENTRY_TYPE_##entry_type,              \
     .name = (label),                                           \
     .offset = offsetof(header, member),                        \
     .semantics = (meaning)}
    nvtxPayloadSchemaEntry_t entries[RANGEGEN_IMPL_MAX_FIELDS + 6] = {
        MEMBER("_begin", begin, INT64,
               NVTX_PAYLOAD_ENTRY_FLAG_TIMESTAMP | NVTX_PAYLOAD_ENTRY_FLAG_RANGE_BEGIN,
               &clock.header),
        MEMBER("_end", end, INT64,
               NVTX_PAYLOAD_ENTRY_FLAG_TIMESTAMP | NVTX_PAYLOAD_ENTRY_FLAG_RANGE_END,
               &clock.header),
        MEMBER("_label", look.label, NVTX_REGISTERED_STRING_HANDLE,
               NVTX_PAYLOAD_ENTRY_FLAG_EVENT_MESSAGE, NULL),
        MEMBER("_color", look.color, COLOR_ARGB, 0, NULL),
        MEMBER("_category", look.category, CATEGORY, 0, NULL),
    };
    size_t size = sizeof(header);
    size_t count =
        rangegen_nvtx_describe_numbers(entries, 5, &size, item->nvtx->domain, &item->start, 0);
    size = (size + 7) / 8 * 8;
    if (stray) {
        entries[count++] = (nvtxPayloadSchemaEntry_t){
            .type = NVTX_PAYLOAD_ENTRY_TYPE_UINT64, .name = "from thread", .offset = size};
        size += sizeof(uint64_t);
    }
    *id = rangegen_nvtx_schema(item->nvtx->domain, entries, count, size,
                               stray ? NVTX_PAYLOAD_SCHEMA_FLAG_RANGE_STARTEND
                                     : NVTX_PAYLOAD_SCHEMA_FLAG_RANGE_PUSHPOP);
    return size;
}

static void submit(const layout *shape, uint64_t schema, const void *records, size_t size) {
    nvtxEventBatchSubmit(shape->example->nvtx->domain,
                         &(nvtxEventBatch_t){.eventSchemaId = schema,
                                             .size = size,
                                             .events = records,
                                             .flags = NVTX_BATCH_FLAG_UNSORTED});
}

/* ---- Submitting ---- */

static __attribute__((noinline)) void submit_own(batch_thread *self) {
    rangegen_mutex_lock(&self->own->owner->mutex);
    for (lane *next = self->own->lanes; next; next = next->next) {
        if (next->filled > next->submitted) {
            submit(next->shape, next->shape->schema, next->bytes + next->submitted,
                   next->filled - next->submitted);
        }
        next->filled = next->submitted = 0;
    }
    self->due = 0;
    rangegen_mutex_unlock(&self->own->owner->mutex);
}

static void flush(void) {
    if (this_thread.due) {
        submit_own(&this_thread);
    }
}

static inline void copy_words(char *to, const void *from, size_t size) {
    for (size_t offset = 0; offset < size; offset += sizeof(uint64_t)) {
        uint64_t word;
        memcpy(&word, (const char *)from + offset, sizeof word);
        __asm__("" : "+r"(word)); /* A few words are not worth a call or a vector loop. */
        memcpy(to + offset, &word, sizeof word);
    }
}

static inline void finish(batch_thread *self, const batch_frame *open) {
    const int64_t end = now();
    lane *destination = open->destination;
    const batch_entry *state = open->item->batched;
    const size_t filled = destination->filled + state->size;
    char *next = destination->bytes + destination->filled;
    memcpy(next + offsetof(header, begin), &open->begin, sizeof open->begin);
    memcpy(next + offsetof(header, end), &end, sizeof end);
    memcpy(next + offsetof(header, look), &state->look, sizeof state->look);
    copy_words(next + sizeof(header), open->fields, state->size - sizeof(header));
    __atomic_store_n(&destination->filled, filled, __ATOMIC_RELEASE);
    if (RANGEGEN_IMPL_RARELY(!self->due)) {
        self->due = end + MAX_AGE;
    }
    if (RANGEGEN_IMPL_RARELY(filled + state->size > LANE_BYTES || end > self->due ||
                             !self->enclosing)) {
        submit_own(self);
    }
}

/* Ends the calling thread's open batched ranges now, since their pops may never come. */
static void settle(void) {
    batch_thread *self = &this_thread;
    for (uint32_t i = self->depth; i--;) {
        if (self->own->frames[i].kind == BUFFERED) {
            self->own->frames[i].kind = SETTLED;
            finish(self, &self->own->frames[i]);
        }
    }
    flush();
}

/* What a thread that is still running holds at exit can only be submitted from another. It goes as
 * start/end ranges, which belong to no thread's stack, and each names the thread that it is from.
 */
static void submit_strays(thread *owner, void *state) {
    for (lane *next = ((buffers *)state)->lanes; next; next = next->next) {
        const layout *shape = next->shape;
        const size_t filled = __atomic_load_n(&next->filled, __ATOMIC_ACQUIRE);
        for (; next->submitted < filled; next->submitted += shape->size) {
            record stray;
            memcpy(&stray, next->bytes + next->submitted, shape->size);
            memcpy((char *)&stray + shape->size, &(uint64_t){owner->id}, sizeof(uint64_t));
            submit(shape, shape->stray_schema, &stray, shape->size + sizeof(uint64_t));
        }
    }
}

/* Registered after the tool's own handler, so it runs first. It also runs when a plugin that holds
 * the runtime is unloaded. */
static void at_exit(void *unused) {
    (void)unused;
    __atomic_store_n(&stopped, true, __ATOMIC_RELAXED);
    settle();
    rangegen_each_thread(BACKEND_NVTX, submit_strays);
}

/* After a fork, what is buffered or open is the parent's to send. */
static void thread_changed(thread *owner, void *state, thread_fate fate) {
    (void)owner;
    buffers *own = state;
    if (fate == THREAD_EXITS) {
        settle();
        this_thread = (batch_thread){.enclosing = this_thread.enclosing};
        return;
    }
    for (lane *next = own->lanes; next; next = next->next) {
        next->filled = next->submitted = 0;
    }
    for (size_t i = 0; i < MAX_DEPTH; i++) {
        own->frames[i].kind = own->frames[i].kind == BUFFERED ? SETTLED : own->frames[i].kind;
    }
}

/* ---- Events ---- */

static __attribute__((noinline)) lane *open_lane(batch_thread *self, layout *shape) {
    buffers *own = self->own = rangegen_thread_state(BACKEND_NVTX, sizeof *own, thread_changed);
    if (!own) {
        return NULL;
    }
    own->owner = rangegen_this_thread();
    if (shape->number >= own->layout_count) {
        const size_t count = 2 * shape->number + 8;
        lane **grown = rangegen_grow(own->by_layout, own->layout_count * sizeof(lane *),
                                     count * sizeof(lane *));
        if (!grown) {
            return NULL;
        }
        own->by_layout = grown;
        own->layout_count = count;
    }
    self->by_layout = own->by_layout;
    self->layout_count = own->layout_count;
    lane **slot = &own->by_layout[shape->number];
    if (!*slot && (*slot = rangegen_grow(NULL, 0, sizeof **slot))) {
        (*slot)->shape = shape;
        (*slot)->next = own->lanes;
        rangegen_mutex_lock(&own->owner->mutex);
        own->lanes = *slot;
        rangegen_mutex_unlock(&own->owner->mutex);
    }
    return *slot;
}

static inline lane *known_lane(const batch_thread *self, const batch_entry *state) {
    return state->number < self->layout_count ? self->by_layout[state->number] : NULL;
}

static inline bool may_buffer(const batch_thread *self) {
    return self->enclosing && !__atomic_load_n(&stopped, __ATOMIC_RELAXED);
}

static inline batch_frame *add_frame(batch_thread *self, const entry *item, lane *destination) {
    batch_frame *open = &self->own->frames[self->depth++];
    open->item = item;
    open->kind = destination ? BUFFERED : SENT_DIRECTLY;
    open->destination = destination;
    return open;
}

/* Returns false if the range must go directly. */
static bool begin(batch_thread *self, const entry *item, const char *text, const uint64_t *values) {
    if (self->depth == MAX_DEPTH) {
        self->too_deep++;
        return false;
    }
    const bool fits =
        !text && (!item->start.count || (values && !rangegen_nvtx_unnamed(&item->start, values)));
    lane *destination = NULL;
    if (fits && may_buffer(self) && !(destination = known_lane(self, item->batched))) {
        destination = open_lane(self, item->batched->shape);
    }
    if (!destination && !self->depth) {
        return false;
    }
    batch_frame *open = add_frame(self, item, destination);
    if (destination) {
        if (values) {
            rangegen_nvtx_pack_numbers(open->fields, &item->start, values);
        }
        open->begin = now();
    }
    return destination != NULL;
}

/* Returns false if the range was pushed directly. Ranges of two domains need not nest. */
static bool conclude(batch_thread *self, const entry *item) {
    if (self->too_deep) {
        self->too_deep--;
        return false;
    }
    for (uint32_t i = self->depth; i--;) {
        batch_frame *open = &self->own->frames[i];
        if (open->item->path == item->path) {
            const frame_kind kind = open->kind;
            if (kind == BUFFERED) {
                finish(self, open);
            }
            memmove(open, open + 1, (--self->depth - i) * sizeof *open);
            return kind != SENT_DIRECTLY;
        }
    }
    return false;
}

/* In a shared object each look-up of a thread-local is a call, which compilers like to repeat. */
static inline batch_thread *find_self(void) {
    batch_thread *self = &this_thread;
    __asm__("" : "+r"(self));
    return self;
}

/* These two are apart so that the usual path saves no registers. */
static __attribute__((noinline)) void submit_and_push(const entry *item, const char *text,
                                                      const uint64_t *values) {
    flush();
    rangegen_nvtx_push(item, text, values);
}

static __attribute__((noinline)) void submit_and_pop(const entry *item, const uint64_t *values) {
    flush();
    rangegen_nvtx_pop(item, values);
}

static void push_directly(const entry *item, const char *text, const uint64_t *values) {
    batch_thread *self = find_self();
    self->enclosing++;
    if (RANGEGEN_IMPL_RARELY(self->due)) {
        submit_and_push(item, text, values);
    } else {
        rangegen_nvtx_push(item, text, values);
    }
}

static void pop_directly(const entry *item, const uint64_t *values) {
    batch_thread *self = find_self();
    self->enclosing -= self->enclosing != 0;
    if (RANGEGEN_IMPL_RARELY(self->due)) {
        submit_and_pop(item, values);
    } else {
        rangegen_nvtx_pop(item, values);
    }
}

static __attribute__((noinline)) void push_any(const entry *item, const char *text,
                                               const uint64_t *values) {
    if (!begin(find_self(), item, text, values)) {
        push_directly(item, text, values);
    }
}

static __attribute__((noinline)) void pop_any(const entry *item, const uint64_t *values) {
    if (!conclude(find_self(), item)) {
        pop_directly(item, values);
    }
}

/* Little overlaps with reading the clock, so each instruction shows. These two take the usual case
 * only. */
static void push_batched(const entry *item, const char *text, const uint64_t *values) {
    batch_thread *self = find_self();
    const batch_entry *state = item->batched;
    const size_t size = state->size - sizeof(header);
    lane *destination = known_lane(self, state);
    if (RANGEGEN_IMPL_RARELY(!destination || text || (size && !(values && state->plain_words)) ||
                             self->depth == MAX_DEPTH || !may_buffer(self))) {
        push_any(item, text, values);
        return;
    }
    batch_frame *open = add_frame(self, item, destination);
    copy_words(open->fields, values, size);
    open->begin = now();
}

static void pop_batched(const entry *item, const uint64_t *values) {
    batch_thread *self = find_self();
    const batch_frame *top =
        self->depth && !self->too_deep ? &self->own->frames[self->depth - 1] : NULL;
    if (RANGEGEN_IMPL_RARELY(!top || top->item != item || top->kind != BUFFERED)) {
        pop_any(item, values);
        return;
    }
    self->depth--;
    finish(self, top);
}

/* Whatever fails here leaves a range that goes directly. */
static void prepare(entry *item) {
    static table layouts;
    const nvtxEventAttributes_t *attributes = &item->nvtx->attributes;
    const uint64_t key[] = {(uintptr_t)item->nvtx->domain, item->start.count ? (uintptr_t)item : 0};
    layout *shape = rangegen_record(&layouts, key, sizeof key, sizeof *shape);
    if (!shape || attributes->messageType != NVTX_MESSAGE_TYPE_REGISTERED) {
        return;
    }
    if (!shape->example) {
        shape->example = item;
        shape->number = layouts.count - 1;
        shape->size = register_schema(&shape->schema, item, false);
        register_schema(&shape->stray_schema, item, true);
    }
    static bool handles_exit;
    handles_exit = handles_exit || rangegen_os_at_exit(at_exit);
    if (handles_exit && shape->schema &&
        (item->batched = rangegen_allocate(sizeof *item->batched))) {
        *item->batched =
            (batch_entry){shape,
                          shape->number,
                          shape->size,
                          {attributes->message.registered, attributes->color, attributes->category},
                          rangegen_nvtx_plain_words(&item->start)};
    }
}

static const senders *admit(entry *item) {
    static senders variants[2];
    const senders *direct = rangegen_nvtx.admit(item);
    if (!direct) {
        return NULL;
    }
    if (item->batch && !item->batched) {
        prepare(item);
    }
    senders *chosen = &variants[item->batched != NULL];
    if (!chosen->push) {
        *chosen = *direct;
        chosen->push = item->batched ? push_batched : push_directly;
        chosen->pop = item->batched ? pop_batched : pop_directly;
    }
    return chosen;
}

/* nsys 2026.1 drops a child's batches, even with new schemas, if any module of the parent had used
 * the payload extension. */
static void forked(void) {
    stopped = true;
}

/* nsys 2025.2 to 2025.4 take batches, but end the whole report at the first range that began before
 * one they already have, as any that encloses another does. NVTX can't ask a tool for its version,
 * so they are known by an entry point that 2026.1 no longer has. */
static bool needs_ranges_in_order(void) {
    const char *path = rangegen_nvtx_tool_path();
    void *tool = path ? rangegen_os_load(path) : NULL;
    return tool && rangegen_os_find(tool, "InitializeInjectionPyTorchAutogradNvtx");
}

const backend *rangegen_nvtx_batching(void) {
    static backend batching;
    if (!TOOL_HAS(nvtxEventBatchSubmit) || needs_ranges_in_order() || rangegen_os_is_fork()) {
        return NULL;
    }
    const int64_t before = READ_TSC();
    const int64_t tools = nvtxTimestampGet();
    uses_tsc = before && before <= tools && tools - before < INT64_C(1) << 32;
    batching = rangegen_nvtx;
    batching.admit = admit;
    batching.flush = flush;
    batching.forked = forked;
    return &batching;
}

#endif
