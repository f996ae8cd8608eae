/* The set-up that tuned NVTX code does once. It is in the same module as the cases. */
#include "bench.h"
#include "forms.h"

prepared ready;

static uint64_t schema(const nvtxPayloadSchemaEntry_t *entries, size_t count, size_t size) {
    return nvtxPayloadSchemaRegister(
        ready.domain,
        &(nvtxPayloadSchemaAttr_t){.fieldMask = NVTX_PAYLOAD_SCHEMA_ATTR_FIELD_TYPE |
                                                NVTX_PAYLOAD_SCHEMA_ATTR_FIELD_ENTRIES |
                                                NVTX_PAYLOAD_SCHEMA_ATTR_FIELD_NUM_ENTRIES |
                                                NVTX_PAYLOAD_SCHEMA_ATTR_FIELD_STATIC_SIZE,
                                   .type = size ? NVTX_PAYLOAD_SCHEMA_TYPE_STATIC
                                                : NVTX_PAYLOAD_SCHEMA_TYPE_DYNAMIC,
                                   .entries = entries,
                                   .numEntries = count,
                                   .payloadStaticSize = size});
}

static nvtxEventAttributes_t event(const char *label) {
    return (nvtxEventAttributes_t){.version = NVTX_VERSION,
                                   .size = NVTX_EVENT_ATTRIB_STRUCT_SIZE,
                                   .category = 1,
                                   .colorType = NVTX_COLOR_ARGB,
                                   .color = 0xff76b900,
                                   .messageType = NVTX_MESSAGE_TYPE_REGISTERED,
                                   .message.registered =
                                       nvtxDomainRegisterStringA(ready.domain, label)};
}

void bench_prepare(void) {
    ready.domain = nvtxDomainCreateA("bench");
    ready.name = "to host";
    ready.event = event("tuned");
    for (int i = 0; i < 1000; i++) {
        char label[16];
        snprintf(label, sizeof label, "n%03d", i);
        ready.thousand[i] = event(label);
    }
    nvtxPayloadSchemaEntry_t entries[] = {{.type = NVTX_PAYLOAD_ENTRY_TYPE_UINT64, .name = "bytes"},
                                          {.type = NVTX_PAYLOAD_ENTRY_TYPE_INT64, .name = "op"}};
    ready.rows = schema(entries, 1, 8);
    ready.fields = schema(entries, 2, 16);
    entries[1].type = NVTX_PAYLOAD_ENTRY_TYPE_CSTRING;
    entries[1].flags = NVTX_PAYLOAD_ENTRY_FLAG_ARRAY_ZERO_TERMINATED;
    ready.text = schema(entries, 2, 0);
    ready.counter = nvtxCounterRegister(
        ready.domain, &(nvtxCounterAttr_t){.structSize = sizeof(nvtxCounterAttr_t),
                                           .schemaId = NVTX_PAYLOAD_ENTRY_TYPE_INT64,
                                           .name = "tuned"});
    ready.defined = rangegen_define(&(rangegen_range_info){
        .domain = "bench", .category = "work", .name = "defined", .color = 0xff76b900});
}

void bench_enclosed(const bench_case *timed, uint64_t repeats) {
    RANGE_ENCLOSING();
    timed->run(repeats);
}
