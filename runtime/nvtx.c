/* The NVTX back end: domains, categories, and events that go to the tool at once. */
#include "nvtx.h"

#include "fork.h"
#include "format.h"
#include "os.h"
#include "registry.h"
#include "store.h"

enum { START, END };

static bool listening;

/* ---- Registration ---- */

/* A null handle proves nothing: CUPTI returns them while it records. */
static nvtxDomainHandle_t domain_of(const char *label) {
    static table domains;
    label = rangegen_intern(label);
    const uint64_t key[] = {(uintptr_t)label, rangegen_fork_depth};
    struct {
        bool created;
        nvtxDomainHandle_t handle;
    } *record = *label ? rangegen_record(&domains, key, sizeof key, sizeof *record) : NULL;
    if (record && !record->created) {
        record->created = true;
        record->handle = nvtxDomainCreateA(label);
    }
    return record ? record->handle : NULL;
}

static uint32_t category_of(nvtxDomainHandle_t domain, const rangegen_impl_group *group) {
    static table categories;
    const uint32_t id = rangegen_impl_category_id(group->category);
    const uint64_t key[] = {(uintptr_t)rangegen_intern(group->domain_label), id,
                            rangegen_fork_depth};
    bool *named = id ? rangegen_record(&categories, key, sizeof key, sizeof *named) : NULL;
    if (named && !*named) {
        *named = true;
        SEND(NameCategoryA, domain, id, rangegen_intern(group->category_label));
    }
    return id;
}

void *rangegen_impl_nvtx_domain(const char *name, const void *specs, const void *end) {
    rangegen_listeners();
    if (!name || !rangegen_lock()) {
        return NULL;
    }
    group_cursor cursor = {specs, end, 0};
    const rangegen_impl_group *group = rangegen_next_group(&cursor, name);
    const char *label = group ? group->domain_label : name;
    nvtxDomainHandle_t domain = listening ? domain_of(label) : NULL;
    for (; listening && group; group = rangegen_next_group(&cursor, name)) {
        category_of(domain_of(group->domain_label), group);
    }
    rangegen_unlock();
    return domain;
}

void rangegen_nvtx_register(nvtxEventAttributes_t *attributes, nvtxDomainHandle_t domain,
                            const char *text) {
    nvtxStringHandle_t handle = nvtxDomainRegisterStringA(domain, text);
    attributes->messageType = handle ? NVTX_MESSAGE_TYPE_REGISTERED : NVTX_MESSAGE_TYPE_ASCII;
    attributes->message =
        handle ? (nvtxMessageValue_t){.registered = handle} : (nvtxMessageValue_t){.ascii = text};
}

/* A single number goes in the classic slot, which every tool and existing query reads. */
static int32_t classic_type(const payload *fields) {
    const rangegen_impl_type type =
        fields->count == 1 ? fields->fields[0].type : RANGEGEN_IMPL_STRING;
    return type <= RANGEGEN_IMPL_INT      ? NVTX_PAYLOAD_TYPE_INT64
           : type <= RANGEGEN_IMPL_BOOL   ? NVTX_PAYLOAD_TYPE_UNSIGNED_INT64
           : type <= RANGEGEN_IMPL_DOUBLE ? NVTX_PAYLOAD_TYPE_DOUBLE
                                          : NVTX_PAYLOAD_UNKNOWN;
}

#if HAVE_NVTX_SCHEMAS
/* Only Nsight Systems gives timestamps, from 2025.2 on. */
static bool is_nsys;

static uint64_t register_counter(const entry *item, nvtxDomainHandle_t domain) {
    const field *value = &item->start.fields[0];
    nvtxSemanticsCounter_t *unit = *item->unit ? rangegen_allocate(sizeof *unit) : NULL;
    if (unit) {
        *unit = (nvtxSemanticsCounter_t){
            .header = {sizeof *unit, NVTX_SEMANTIC_ID_COUNTERS_V1, NVTX_COUNTER_SEMANTIC_VERSION,
                       NULL},
            .unit = item->unit,
            .unitScaleNumerator = 1,
            .unitScaleDenominator = 1,
        };
    }
    return nvtxCounterRegister(domain, &(nvtxCounterAttr_t){
                                           .structSize = sizeof(nvtxCounterAttr_t),
                                           .schemaId = value->type == RANGEGEN_IMPL_DOUBLE
                                                           ? NVTX_PAYLOAD_ENTRY_TYPE_DOUBLE
                                                           : NVTX_PAYLOAD_ENTRY_TYPE_INT64,
                                           .name = item->label,
                                           .description = value->docstring,
                                           .scopeId = NVTX_SCOPE_CURRENT_SW_PROCESS,
                                           .semantics = unit ? &unit->header : NULL,
                                       });
}

static void register_payloads(nvtx_entry *state, const entry *item) {
    state->counter = item->counter ? register_counter(item, state->domain) : 0;
    if (item->start.count && !state->classic_type[START]) {
        state->schemas[START] = rangegen_nvtx_schemas(state->domain, &item->start);
    }
    if (item->end.count) {
        state->schemas[END] = rangegen_nvtx_schemas(state->domain, &item->end);
    }
    /* Nsight Systems 2026.1 drops the pop's payload if the push had one. 2025.3 also keeps only its
     * first part, and each string after the first is a part. */
    size_t strings = 0;
    for (uint32_t i = 0; i < item->end.count; i++) {
        strings += item->end.fields[i].type == RANGEGEN_IMPL_STRING;
    }
    state->pops_payload = state->schemas[END] && TOOL_HAS(nvtxRangePopPayload) &&
                          !(is_nsys && (item->start.count || strings > 1));
}

/* Other tools say of every domain that it is disabled, nsys 2024.3 among them. */
static bool is_excluded(nvtxDomainHandle_t domain) {
    return is_nsys && TOOL_HAS(nvtxDomainIsEnabled) && !nvtxDomainIsEnabled(domain);
}
#else
#define register_payloads(state, item) (void)0
#define is_excluded(domain) false
#endif

static bool prepare(entry *item) {
    nvtxDomainHandle_t domain = domain_of(item->group.domain_label);
    nvtx_entry *state = is_excluded(domain) ? NULL : rangegen_allocate(sizeof *state);
    if (!state) {
        return false;
    }
    *state = (nvtx_entry){
        .attributes = {.version = NVTX_VERSION,
                       .size = NVTX_EVENT_ATTRIB_STRUCT_SIZE,
                       .category = category_of(domain, &item->group),
                       .colorType = item->color ? NVTX_COLOR_ARGB : NVTX_COLOR_UNKNOWN,
                       .color = item->color},
        .domain = domain,
        .classic_type = {classic_type(&item->start), classic_type(&item->end)},
    };
    rangegen_nvtx_register(&state->attributes, domain,
                           item->shows_fields || item->shows_site ? item->name : item->label);
    register_payloads(state, item);
    item->nvtx = state;
    return true;
}

/* ---- Events ---- */

/* An event that the caller has added to, with room for all that it points to. */
typedef struct {
    nvtxEventAttributes_t attributes;
    char label[LABEL_SIZE];
#if HAVE_NVTX_SCHEMAS
    packed_payload packed;
#endif
} event;

static inline void set_text(nvtxEventAttributes_t *attributes, const char *text) {
    attributes->messageType = NVTX_MESSAGE_TYPE_ASCII;
    attributes->message.ascii = text;
}

/* Returns false if the fields must go as text. nsys loses events sent with nvtxRangePushPayload
 * and its like, so they go in the attributes. */
static inline bool attach(event *out, const nvtx_entry *state, int which, const uint64_t *values) {
    if (state->classic_type[which]) {
        out->attributes.payloadType = state->classic_type[which];
        out->attributes.payload.ullValue = values[0];
        return true;
    }
#if HAVE_NVTX_SCHEMAS
    if (state->schemas[which]) {
        out->attributes.payloadType = NVTX_PAYLOAD_TYPE_EXT;
        out->attributes.reserved0 =
            (int32_t)rangegen_nvtx_pack(&out->packed, state->schemas[which], values);
        out->attributes.payload.ullValue = (uintptr_t)out->packed.parts;
        return true;
    }
#endif
    return false;
}

/* Returns false if the fields must go as text. */
static inline bool build(event *out, const entry *item, const char *text, const uint64_t *values) {
    const bool has_placeholders = values && (item->shows_fields || item->shows_site);
    const nvtxEventAttributes_t *site =
        has_placeholders && !item->shows_fields ? rangegen_nvtx_site(item, values) : NULL;
    out->attributes = site ? *site : item->nvtx->attributes;
    if (text) {
        set_text(&out->attributes, text);
    } else if (has_placeholders && !site) {
        writer label_writer = WRITER(out->label);
        rangegen_write_label(&label_writer, item, NULL, values);
        set_text(&out->attributes, out->label);
    }
    return !values || !item->start.count || attach(out, item->nvtx, START, values);
}

static __attribute__((noinline)) void mark_as_text(const entry *item, int which,
                                                   const uint64_t *values) {
    char text[DESCRIPTION_SIZE];
    writer out = WRITER(text);
    rangegen_write_label(&out, item, NULL, which == START ? values : NULL);
    rangegen_write_fields(&out, which == START ? &item->start : &item->end, values);
    nvtxEventAttributes_t attributes = item->nvtx->attributes;
    set_text(&attributes, text);
    SEND(MarkEx, item->nvtx->domain, &attributes);
}

void rangegen_nvtx_push_built(const entry *item, const char *text, const uint64_t *values) {
    event built;
    const bool whole = build(&built, item, text, values);
    SEND(RangePushEx, item->nvtx->domain, &built.attributes);
    if (!whole) {
        mark_as_text(item, START, values);
    }
}

static void mark_end_payload(const entry *item, const uint64_t *values) {
    event built;
    built.attributes = item->nvtx->attributes;
    if (attach(&built, item->nvtx, END, values)) {
        SEND(MarkEx, item->nvtx->domain, &built.attributes);
    } else {
        mark_as_text(item, END, values);
    }
}

void rangegen_nvtx_pop_with(const entry *item, const uint64_t *values) {
#if HAVE_NVTX_SCHEMAS
    if (item->nvtx->pops_payload) {
        packed_payload packed;
        const uint32_t parts = rangegen_nvtx_pack(&packed, item->nvtx->schemas[END], values);
        nvtxRangePopPayload(item->nvtx->domain, packed.parts, parts);
        return;
    }
#endif
    mark_end_payload(item, values);
    rangegen_nvtx_pop(item, NULL);
}

static uint64_t start(const entry *item, const char *text, const uint64_t *values) {
    if (!text && !values) {
        return SEND(RangeStartEx, item->nvtx->domain, &item->nvtx->attributes);
    }
    event built;
    const bool whole = build(&built, item, text, values);
    const uint64_t id = SEND(RangeStartEx, item->nvtx->domain, &built.attributes);
    if (!whole) {
        mark_as_text(item, START, values);
    }
    return id;
}

/* nsys never ends a range that is ended with nvtxRangeEndPayload. */
static void end(const entry *item, uint64_t id, const uint64_t *values) {
    if (values) {
        mark_end_payload(item, values);
    }
    SEND(RangeEnd, item->nvtx->domain, id);
}

static __attribute__((noinline)) void mark_built(const entry *item, const char *text,
                                                 const uint64_t *values) {
    event built;
    if (build(&built, item, text, values)) {
        SEND(MarkEx, item->nvtx->domain, &built.attributes);
    } else {
        mark_as_text(item, START, values);
    }
}

static void mark(const entry *item, const char *text, const uint64_t *values) {
    const nvtx_entry *state = item->nvtx;
    if (!text && !values) {
        SEND(MarkEx, state->domain, &state->attributes);
#if HAVE_NVTX_SCHEMAS
    } else if (state->counter && state->classic_type[START] == NVTX_PAYLOAD_TYPE_DOUBLE) {
        nvtxCounterSampleFloat64(state->domain, state->counter, rangegen_real(values[0]));
    } else if (state->counter) {
        nvtxCounterSampleInt64(state->domain, state->counter, (int64_t)values[0]);
#endif
    } else {
        mark_built(item, text, values);
    }
}

static const senders *admit(entry *item) {
    static const senders direct = {rangegen_nvtx_push, rangegen_nvtx_pop, start, end, mark, NULL};
    if (item->nvtx) {
        rangegen_nvtx_forget_sites(item->nvtx);
    }
    return item->nvtx || prepare(item) ? &direct : NULL;
}

static void renew(entry *item) {
    if (item->nvtx) {
        prepare(item);
    }
}

/* Both CUDA APIs share their handles, so either call will do. */
#define NAME_CUDA(resource, handle)                 \
    if (TOOL(nvtxNameCu##resource)) {               \
        TOOL(nvtxNameCu##resource)(handle, text);   \
    } else if (TOOL(nvtxNameCuda##resource)) {      \
        TOOL(nvtxNameCuda##resource)(handle, text); \
    }

static void name(rangegen_impl_resource kind, uint64_t handle, const char *text) {
    void *pointer = (void *)(uintptr_t)handle;
    switch (kind) {
    case RANGEGEN_IMPL_THREAD:
        nvtxNameOsThreadA(rangegen_os_thread_id(), text);
        break;
    case RANGEGEN_IMPL_DEVICE:
        NAME_CUDA(DeviceA, (int)handle)
        break;
    case RANGEGEN_IMPL_CONTEXT:
        if (TOOL(nvtxNameCuContextA)) {
            TOOL(nvtxNameCuContextA)(pointer, text);
        }
        break;
    case RANGEGEN_IMPL_STREAM:
        NAME_CUDA(StreamA, pointer)
        break;
    case RANGEGEN_IMPL_EVENT:
        NAME_CUDA(EventA, pointer)
        break;
    }
}

const backend rangegen_nvtx = {.admit = admit, .name = name, .renew = renew};

/* With no tool, NVTX empties its table. */
const backend *rangegen_open_nvtx(void) {
    nvtxInitialize(NULL);
    listening = TOOL(nvtxDomainRangePushEx) || TOOL(nvtxRangePushEx) ||
                TOOL(nvtxDomainRangeStartEx) || TOOL(nvtxRangeStartEx) || TOOL(nvtxDomainMarkEx) ||
                TOOL(nvtxMarkEx);
    if (!listening) {
        return NULL;
    }
#if HAVE_NVTX_SCHEMAS
    is_nsys = nvtxTimestampGet() != 0;
    const backend *batching = is_nsys ? rangegen_nvtx_batching() : NULL;
    if (batching) {
        return batching;
    }
#endif
    return &rangegen_nvtx;
}
