/* The callbacks of nvToolsExt.h, and the entry point through which each copy of NVTX gets them. */
#include "event.h"

#ifdef TRACER_EXTENSIONS
#include "payload.h"
#endif

static void describe_narrow(stream *out, uint32_t domain, const void *message) {
    (void)domain;
    put_text(out, RECORD_LABEL, 0, narrow_text(message));
}

static void describe_wide(stream *out, uint32_t domain, const void *message) {
    (void)domain;
    put_text(out, RECORD_LABEL, 0, wide_text(message));
}

static void put_real(stream *out, record_kind kind, double value) {
    stream_put_data(out, kind, 0, &value, sizeof value);
}

static void describe_payload(stream *out, uint32_t domain, const nvtxEventAttributes_t *event) {
    (void)domain;
    switch (event->payloadType) {
    case NVTX_PAYLOAD_TYPE_UNSIGNED_INT64:
        stream_put_number(out, RECORD_UNSIGNED_FIELD, 0, event->payload.ullValue);
        break;
    case NVTX_PAYLOAD_TYPE_UNSIGNED_INT32:
        stream_put_number(out, RECORD_UNSIGNED_FIELD, 0, event->payload.uiValue);
        break;
    case NVTX_PAYLOAD_TYPE_INT64:
        stream_put_number(out, RECORD_SIGNED_FIELD, 0, (uint64_t)event->payload.llValue);
        break;
    case NVTX_PAYLOAD_TYPE_INT32:
        stream_put_number(out, RECORD_SIGNED_FIELD, 0, (uint64_t)event->payload.iValue);
        break;
    case NVTX_PAYLOAD_TYPE_DOUBLE:
        put_real(out, RECORD_DOUBLE_FIELD, event->payload.dValue);
        break;
    case NVTX_PAYLOAD_TYPE_FLOAT:
        put_real(out, RECORD_FLOAT_FIELD, event->payload.fValue);
        break;
#ifdef TRACER_EXTENSIONS
    case NVTX_PAYLOAD_TYPE_EXT:
        payload_describe(out, domain,
                         &(payload_list){(const void *)(uintptr_t)event->payload.ullValue,
                                         event->reserved0 > 0 ? (size_t)event->reserved0 : 0});
        break;
#endif
    default:
        break;
    }
}

static uint32_t label_of(const nvtxEventAttributes_t *event) {
    return event->messageType == NVTX_MESSAGE_TYPE_REGISTERED ? handle_id(event->message.registered)
                                                              : 0;
}

static uint32_t color_of(const nvtxEventAttributes_t *event) {
    return event->colorType == NVTX_COLOR_ARGB ? event->color : 0;
}

static void describe_attributes(stream *out, uint32_t domain, const void *details) {
    const nvtxEventAttributes_t *event = details;
    if (label_of(event) || color_of(event)) {
        stream_put(out, RECORD_LOOK, label_of(event), color_of(event));
    }
    if (event->category) {
        stream_put(out, RECORD_CATEGORY, 0, event->category);
    }
    if (event->messageType == NVTX_MESSAGE_TYPE_ASCII) {
        describe_narrow(out, domain, event->message.ascii);
    } else if (event->messageType == NVTX_MESSAGE_TYPE_UNICODE) {
        describe_wide(out, domain, event->message.unicode);
    }
    if (event->payloadType != NVTX_PAYLOAD_UNKNOWN) {
        describe_payload(out, domain, event);
    }
}

static void domain_mark(nvtxDomainHandle_t domain, const nvtxEventAttributes_t *event) {
    record_event(RECORD_MARK, domain, 0, describe_attributes, event);
}

static nvtxRangeId_t domain_start(nvtxDomainHandle_t domain, const nvtxEventAttributes_t *event) {
    return record_event(RECORD_START, domain, 0, describe_attributes, event);
}

static void domain_end(nvtxDomainHandle_t domain, nvtxRangeId_t span) {
    record_event(RECORD_END, domain, span, NULL, NULL);
}

static int domain_push(nvtxDomainHandle_t domain, const nvtxEventAttributes_t *event) {
    if (!event || !label_of(event)) {
        return record_nested(RECORD_PUSH, domain, describe_attributes, event);
    }
    stream *out = stream_enter();
    if (out) {
        const spool_preset wanted = {handle_id(domain), label_of(event), color_of(event),
                                     event->category};
        const uint32_t slot = wanted.label % SPOOL_PRESETS;
        spool_preset *known = &out->presets[slot];
        if (known->label != wanted.label || known->domain != wanted.domain ||
            known->color != wanted.color || known->category != wanted.category) {
            *known = wanted;
            stream_put_data(out, RECORD_PRESET, slot, known, sizeof *known);
        }
        if (event->payloadType != NVTX_PAYLOAD_UNKNOWN) {
            describe_payload(out, wanted.domain, event);
        }
        stream_put_event(out, RECORD_PRESET_PUSH, slot);
        stream_leave(out);
    }
    return NVTX_NO_PUSH_POP_TRACKING;
}

static int domain_pop(nvtxDomainHandle_t domain) {
    return record_nested(RECORD_POP, domain, NULL, NULL);
}

static void end(nvtxRangeId_t span) {
    domain_end(NULL, span);
}

static int pop(void) {
    return domain_pop(NULL);
}

static void mark_attributes(const nvtxEventAttributes_t *event) {
    domain_mark(NULL, event);
}

static nvtxRangeId_t start_attributes(const nvtxEventAttributes_t *event) {
    return domain_start(NULL, event);
}

static int push_attributes(const nvtxEventAttributes_t *event) {
    return domain_push(NULL, event);
}

static void name_category(nvtxDomainHandle_t domain, uint32_t category, text name) {
    const spool_category named = {category, registry_string(name)};
    stream *out = stream_enter();
    if (out) {
        stream_put_data(out, RECORD_CATEGORY_NAME, handle_id(domain), &named, sizeof named);
        stream_leave(out);
    }
}

static void name_thread(uint32_t thread, text name) {
    stream *out = thread <= RECORD_MAX_ID ? stream_enter() : NULL;
    if (out) {
        put_text(out, RECORD_LABEL, 0, name);
        stream_put_event(out, RECORD_THREAD_NAME, thread);
        stream_leave(out);
    }
}

/* Each call that takes text comes in two forms. */
#define TEXT_CALLBACKS(form, type)                                                                 \
    static void mark_##form(const type *message) {                                                 \
        record_event(RECORD_MARK, NULL, 0, describe_##form, message);                              \
    }                                                                                              \
    static nvtxRangeId_t start_##form(const type *message) {                                       \
        return record_event(RECORD_START, NULL, 0, describe_##form, message);                      \
    }                                                                                              \
    static int push_##form(const type *message) {                                                  \
        return record_nested(RECORD_PUSH, NULL, describe_##form, message);                         \
    }                                                                                              \
    static nvtxDomainHandle_t create_domain_##form(const type *name) {                             \
        return (nvtxDomainHandle_t)(uintptr_t)registry_string(form##_text(name));                  \
    }                                                                                              \
    static nvtxStringHandle_t register_##form(nvtxDomainHandle_t domain, const type *string) {     \
        (void)domain;                                                                              \
        return (nvtxStringHandle_t)(uintptr_t)registry_string(form##_text(string));                \
    }                                                                                              \
    static void domain_category_##form(nvtxDomainHandle_t domain, uint32_t id, const type *name) { \
        name_category(domain, id, form##_text(name));                                              \
    }                                                                                              \
    static void category_##form(uint32_t id, const type *name) {                                   \
        name_category(NULL, id, form##_text(name));                                                \
    }                                                                                              \
    static void thread_##form(uint32_t thread, const type *name) {                                 \
        name_thread(thread, form##_text(name));                                                    \
    }

TEXT_CALLBACKS(narrow, char)
TEXT_CALLBACKS(wide, wchar_t)

/* The conditional makes the compiler check the function against NVTX's type for the slot. */
#define CALLBACK(module, name, function)                   \
    {NVTX_CB_MODULE_##module, NVTX_CBID_##module##_##name, \
     (NvtxFunctionPointer)(1 ? (function) : (nvtx##name##_impl_fntype)0)}

static const struct {
    NvtxCallbackModule module;
    unsigned slot;
    NvtxFunctionPointer function;
} callbacks[] = {
    CALLBACK(CORE, MarkEx, mark_attributes),
    CALLBACK(CORE, MarkA, mark_narrow),
    CALLBACK(CORE, MarkW, mark_wide),
    CALLBACK(CORE, RangeStartEx, start_attributes),
    CALLBACK(CORE, RangeStartA, start_narrow),
    CALLBACK(CORE, RangeStartW, start_wide),
    CALLBACK(CORE, RangeEnd, end),
    CALLBACK(CORE, RangePushEx, push_attributes),
    CALLBACK(CORE, RangePushA, push_narrow),
    CALLBACK(CORE, RangePushW, push_wide),
    CALLBACK(CORE, RangePop, pop),
    CALLBACK(CORE, NameCategoryA, category_narrow),
    CALLBACK(CORE, NameCategoryW, category_wide),
    CALLBACK(CORE, NameOsThreadA, thread_narrow),
    CALLBACK(CORE, NameOsThreadW, thread_wide),
    CALLBACK(CORE2, DomainMarkEx, domain_mark),
    CALLBACK(CORE2, DomainRangeStartEx, domain_start),
    CALLBACK(CORE2, DomainRangeEnd, domain_end),
    CALLBACK(CORE2, DomainRangePushEx, domain_push),
    CALLBACK(CORE2, DomainRangePop, domain_pop),
    CALLBACK(CORE2, DomainNameCategoryA, domain_category_narrow),
    CALLBACK(CORE2, DomainNameCategoryW, domain_category_wide),
    CALLBACK(CORE2, DomainRegisterStringA, register_narrow),
    CALLBACK(CORE2, DomainRegisterStringW, register_wide),
    CALLBACK(CORE2, DomainCreateA, create_domain_narrow),
    CALLBACK(CORE2, DomainCreateW, create_domain_wide),
};

__attribute__((visibility("default"))) int
InitializeInjectionNvtx2(NvtxGetExportTableFunc_t get_export_table);

int InitializeInjectionNvtx2(NvtxGetExportTableFunc_t get_export_table) {
    const NvtxExportTableCallbacks *exported = get_export_table(NVTX_ETID_CALLBACKS);
    if (!exported || !stream_attach()) {
        return 0;
    }
    for (size_t i = 0; i < sizeof callbacks / sizeof *callbacks; i++) {
        NvtxFunctionTable table = NULL;
        unsigned size = 0;
        if (exported->GetModuleFunctionTable(callbacks[i].module, &table, &size) &&
            callbacks[i].slot < size && table[callbacks[i].slot]) {
            *table[callbacks[i].slot] = callbacks[i].function;
        }
    }
    return 1;
}
