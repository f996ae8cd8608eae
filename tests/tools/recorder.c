/* An NVTX tool that writes each call it receives as a line of JSON to $RECORDER_LOG. Strings and
 * payloads are in hexadecimal; tests/support/recorder.py reads them. $RECORDER_MODE makes it act as
 * one of the tools that exist:
 *
 *   cupti      null domains and strings, and no extensions
 *   core       only the calls from before domains
 *   failing    returns -1 from pushes and pops, and 0 as every range's id
 *   nsys       gives timestamps, takes batches, and excludes the domain $RECORDER_EXCLUDE
 *   nopop      takes schemas, but has no nvtxRangePopPayload */
#define NVTX_NO_IMPL
#include <nvtx3/nvToolsExt.h>
#if __has_include(<nvtx3/nvToolsExtSemanticsTime.h>)
#include <nvtx3/nvToolsExtCounters.h>
#include <nvtx3/nvToolsExtSemanticsCounters.h>
#include <nvtx3/nvToolsExtSemanticsTime.h>
#define EXTENSIONS
#endif

#include <fcntl.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static int log_file = -1;
static uint64_t last_id;
static _Thread_local char line[1 << 17];
static _Thread_local size_t length;

static bool mode(const char *name) {
    const char *value = getenv("RECORDER_MODE");
    return value && strcmp(value, name) == 0;
}

static __attribute__((format(printf, 1, 2))) void put(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    length += (size_t)vsnprintf(line + length, sizeof line - length, format, arguments);
    va_end(arguments);
}

static void put_bytes(const char *key, const void *bytes, size_t size) {
    put(",\"%s\":\"", key);
    for (size_t i = 0; i < size; i++) {
        line[length++] = "0123456789abcdef"[((const unsigned char *)bytes)[i] >> 4];
        line[length++] = "0123456789abcdef"[((const unsigned char *)bytes)[i] & 15];
    }
    put("\"");
}

static void put_text(const char *key, const char *text) {
    put_bytes(key, text, text ? strlen(text) : 0);
}

static void put_number(const char *key, uint64_t number) {
    put(",\"%s\":%" PRIu64, key, number);
}

/* A handle is a copy of its name, so that every copy of NVTX in the process understands it. */
static void begin(const char *call, nvtxDomainHandle_t domain) {
    length = 0;
    put("{\"call\":\"%s\",\"process\":%d,\"thread\":%d", call, getpid(), gettid());
    put_text("domain", (const char *)domain);
}

static int finish(void) {
    put("}\n");
    if (write(log_file, line, length) != (ssize_t)length) {
        abort();
    }
    return mode("failing") ? -1 : 0;
}

static uint64_t finish_with_id(void) {
    const uint64_t id = (UINT64_C(1) << 32) + __atomic_add_fetch(&last_id, 1, __ATOMIC_RELAXED);
    put_number("id", id);
    finish();
    return id;
}

static void *keep(const char *call, nvtxDomainHandle_t domain, const char *text) {
    static char kept[1 << 22];
    static size_t used;
    const size_t size = strlen(text) + 1;
    char *copy = memcpy(kept + __atomic_fetch_add(&used, size, __ATOMIC_RELAXED), text, size);
    begin(call, domain);
    put_text("text", text);
    put_number("id", (uintptr_t)copy);
    finish();
    return mode("cupti") ? NULL : copy;
}

#ifdef EXTENSIONS
static void put_parts(const nvtxPayloadData_t *parts, size_t count) {
    put(",\"parts\":[");
    for (size_t i = 0; i < count; i++) {
        put("%s{\"schema\":%" PRIu64, i ? "," : "", parts[i].schemaId);
        put_bytes("bytes", parts[i].payload, parts[i].size);
        put("}");
    }
    put("]");
}
#endif

static void begin_event(const char *call, nvtxDomainHandle_t domain,
                        const nvtxEventAttributes_t *event) {
    begin(call, domain);
    put_text("text", event->message.ascii);
    put_number("registered", event->messageType == NVTX_MESSAGE_TYPE_REGISTERED);
    put_number("color", event->colorType == NVTX_COLOR_ARGB ? event->color : 0);
    put_number("category", event->category);
#ifdef EXTENSIONS
    if (event->payloadType == NVTX_PAYLOAD_TYPE_EXT) {
        put_parts((const void *)(uintptr_t)event->payload.ullValue, (size_t)event->reserved0);
        return;
    }
#endif
    put_number("slot", (uint64_t)event->payloadType);
    put_bytes("bytes", &event->payload, sizeof event->payload);
}

static void *create_domain(const char *name) {
    return keep("domain", NULL, name);
}

static void *register_string(nvtxDomainHandle_t domain, const char *text) {
    return keep("string", domain, text);
}

static void name_thing(const char *call, nvtxDomainHandle_t domain, uint64_t id, const char *name) {
    begin(call, domain);
    put_number("id", id);
    put_text("text", name);
    finish();
}

static void name_category(nvtxDomainHandle_t domain, uint32_t id, const char *name) {
    name_thing("category", domain, id, name);
}

#define NAMER(resource, type)                                    \
    static void name_##resource(type handle, const char *name) { \
        name_thing(#resource, NULL, (uintptr_t)handle, name);    \
    }
NAMER(thread, uint32_t)
NAMER(device, int)
NAMER(context, const void *)
NAMER(stream, const void *)
NAMER(event, const void *)

static int push(nvtxDomainHandle_t domain, const nvtxEventAttributes_t *event) {
    begin_event("push", domain, event);
    return finish();
}

static int pop(nvtxDomainHandle_t domain) {
    begin("pop", domain);
    return finish();
}

static void mark(nvtxDomainHandle_t domain, const nvtxEventAttributes_t *event) {
    begin_event("mark", domain, event);
    finish();
}

static uint64_t start(nvtxDomainHandle_t domain, const nvtxEventAttributes_t *event) {
    begin_event("start", domain, event);
    if (mode("failing")) {
        put_number("id", 0);
        finish();
        return 0;
    }
    return finish_with_id();
}

static void end(nvtxDomainHandle_t domain, uint64_t id) {
    name_thing("end", domain, id, NULL);
}

static int push_global(const nvtxEventAttributes_t *event) {
    return push(NULL, event);
}

static int push_text(const char *text) {
    return push(NULL, &(nvtxEventAttributes_t){.message.ascii = text});
}

static int pop_global(void) {
    return pop(NULL);
}

static void mark_global(const nvtxEventAttributes_t *event) {
    mark(NULL, event);
}

static uint64_t start_global(const nvtxEventAttributes_t *event) {
    return start(NULL, event);
}

static void end_global(uint64_t id) {
    end(NULL, id);
}

#define CALL(module, name, function) \
    {NVTX_CB_MODULE_##module, NVTX_CBID_##module##_##name, (NvtxFunctionPointer)(function)}

int InitializeInjectionNvtx2(NvtxGetExportTableFunc_t export_table) {
    static const struct {
        NvtxCallbackModule module;
        unsigned id;
        NvtxFunctionPointer function;
    } calls[] = {
        CALL(CORE, RangePushEx, push_global),
        CALL(CORE, RangePushA, push_text),
        CALL(CORE, RangePop, pop_global),
        CALL(CORE, MarkEx, mark_global),
        CALL(CORE, RangeStartEx, start_global),
        CALL(CORE, RangeEnd, end_global),
        CALL(CORE, NameOsThreadA, name_thread),
        CALL(CORE2, DomainCreateA, create_domain),
        CALL(CORE2, DomainRegisterStringA, register_string),
        CALL(CORE2, DomainNameCategoryA, name_category),
        CALL(CORE2, DomainRangePushEx, push),
        CALL(CORE2, DomainRangePop, pop),
        CALL(CORE2, DomainMarkEx, mark),
        CALL(CORE2, DomainRangeStartEx, start),
        CALL(CORE2, DomainRangeEnd, end),
        CALL(CUDA, NameCuDeviceA, name_device),
        CALL(CUDA, NameCuContextA, name_context),
        CALL(CUDA, NameCuStreamA, name_stream),
        CALL(CUDART, NameCudaEventA, name_event),
    };
    const char *path = getenv("RECORDER_LOG");
    if (log_file < 0 && path) {
        log_file = open(path, O_WRONLY | O_CREAT | O_APPEND, 0600);
    }
    const NvtxExportTableCallbacks *callbacks = export_table(NVTX_ETID_CALLBACKS);
    for (size_t i = 0; i < sizeof calls / sizeof *calls; i++) {
        NvtxFunctionTable table;
        unsigned size;
        callbacks->GetModuleFunctionTable(calls[i].module, &table, &size);
        if (calls[i].module == NVTX_CB_MODULE_CORE || !mode("core")) {
            *table[calls[i].id] = calls[i].function;
        }
    }
    begin("initialize", NULL);
    finish();
    return 1;
}

#ifdef EXTENSIONS

static uint64_t register_schema(nvtxDomainHandle_t domain, const nvtxPayloadSchemaAttr_t *schema) {
    begin("schema", domain);
    put_number("size", schema->payloadStaticSize);
    put_number("flags", schema->flags);
    put(",\"entries\":[");
    for (size_t i = 0; i < schema->numEntries; i++) {
        const nvtxPayloadSchemaEntry_t *entry = &schema->entries[i];
        put("%s{\"type\":%" PRIu64, i ? "," : "", entry->type);
        put_number("offset", entry->offset);
        put_text("text", entry->name);
        put_text("description", entry->description);
        put("}");
    }
    put("]");
    return finish_with_id();
}

static uint64_t register_enum(nvtxDomainHandle_t domain, const nvtxPayloadEnumAttr_t *names) {
    begin("enum", domain);
    put(",\"entries\":[");
    for (size_t i = 0; i < names->numEntries; i++) {
        put("%s{\"value\":%" PRId64, i ? "," : "", (int64_t)names->entries[i].value);
        put_text("text", names->entries[i].name);
        put("}");
    }
    put("]");
    return finish_with_id();
}

static int pop_payload(nvtxDomainHandle_t domain, const nvtxPayloadData_t *parts, size_t count) {
    begin("pop", domain);
    put_parts(parts, count);
    return finish();
}

static uint8_t is_enabled(nvtxDomainHandle_t domain) {
    const char *excluded = getenv("RECORDER_EXCLUDE");
    return !excluded || strcmp(excluded, domain ? (const char *)domain : "") != 0;
}

static int64_t timestamp(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return now.tv_sec * 1000000000 + now.tv_nsec;
}

static void submit_batch(nvtxDomainHandle_t domain, const nvtxEventBatch_t *batch) {
    begin("batch", domain);
    put_parts(&(nvtxPayloadData_t){batch->eventSchemaId, batch->size, batch->events}, 1);
    finish();
}

static uint64_t register_counter(nvtxDomainHandle_t domain, const nvtxCounterAttr_t *counter) {
    begin("counter", domain);
    put_text("text", counter->name);
    put_text("description", counter->description);
    put_text("unit", counter->semantics ? ((const nvtxSemanticsCounter_t *)counter->semantics)->unit
                                        : NULL);
    return finish_with_id();
}

static void sample(nvtxDomainHandle_t domain, uint64_t id, int32_t slot, const void *value) {
    begin("sample", domain);
    put_number("id", id);
    put_number("slot", (uint64_t)slot);
    put_bytes("bytes", value, sizeof(int64_t));
    finish();
}

static void sample_integer(nvtxDomainHandle_t domain, uint64_t id, int64_t value) {
    sample(domain, id, NVTX_PAYLOAD_TYPE_INT64, &value);
}

static void sample_real(nvtxDomainHandle_t domain, uint64_t id, double value) {
    sample(domain, id, NVTX_PAYLOAD_TYPE_DOUBLE, &value);
}

#define FILL(name, function) \
    (module->segments[0].functionSlots[NVTX3EXT_CBID_##name] = (intptr_t)(function))

int InitializeInjectionNvtxExtension(nvtxExtModuleInfo_t *module) {
    if (mode("cupti") || mode("core")) {
        return 0;
    }
    if (module->moduleId == NVTX_EXT_COUNTERS_MODULEID) {
        FILL(nvtxCounterRegister, register_counter);
        FILL(nvtxCounterSampleInt64, sample_integer);
        FILL(nvtxCounterSampleFloat64, sample_real);
        return 1;
    }
    FILL(nvtxPayloadSchemaRegister, register_schema);
    FILL(nvtxPayloadEnumRegister, register_enum);
    if (!mode("nopop")) {
        FILL(nvtxRangePopPayload, pop_payload);
    }
    if (mode("nsys")) {
        FILL(nvtxDomainIsEnabled, is_enabled);
        FILL(nvtxTimestampGet, timestamp);
        FILL(nvtxEventBatchSubmit, submit_batch);
    }
    return 1;
}

#endif
