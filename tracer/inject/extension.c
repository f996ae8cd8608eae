/* The entry point through which NVTX's payload and counter extensions get their callbacks. */
#include "counter.h"
#include "event.h"
#include "payload.h"

static void mark(nvtxDomainHandle_t domain, const nvtxPayloadData_t *data, size_t count) {
    record_event(RECORD_MARK, domain, 0, payload_describe, &(payload_list){data, count});
}

static int push(nvtxDomainHandle_t domain, const nvtxPayloadData_t *data, size_t count) {
    return record_nested(RECORD_PUSH, domain, payload_describe, &(payload_list){data, count});
}

static int pop(nvtxDomainHandle_t domain, const nvtxPayloadData_t *data, size_t count) {
    return record_nested(RECORD_POP, domain, payload_describe, &(payload_list){data, count});
}

static nvtxRangeId_t start(nvtxDomainHandle_t domain, const nvtxPayloadData_t *data, size_t count) {
    return record_event(RECORD_START, domain, 0, payload_describe, &(payload_list){data, count});
}

static void end(nvtxDomainHandle_t domain, nvtxRangeId_t span, const nvtxPayloadData_t *data,
                size_t count) {
    record_event(RECORD_END, domain, span, payload_describe, &(payload_list){data, count});
}

static uint8_t is_enabled(nvtxDomainHandle_t domain) {
    (void)domain;
    return 1;
}

/* `sizeof` makes the compiler check the function against NVTX's declaration of the call. */
#define CALLBACK(module, name, function)                         \
    {NVTX_EXT_##module##_MODULEID, NVTX_EXT_##module##_COMPATID, \
     NVTX3EXT_CBID_##name + 0 * sizeof(&(function) == &(name)), (NvtxFunctionPointer)(function)}

/* Batches and timestamps are left out, which tells programs to send each event as it happens. */
static const struct {
    uint16_t module;
    uint16_t version;
    size_t slot;
    NvtxFunctionPointer function;
} callbacks[] = {
    CALLBACK(PAYLOAD, nvtxPayloadSchemaRegister, schema_register),
    CALLBACK(PAYLOAD, nvtxPayloadEnumRegister, schema_register_enum),
    CALLBACK(PAYLOAD, nvtxMarkPayload, mark),
    CALLBACK(PAYLOAD, nvtxRangePushPayload, push),
    CALLBACK(PAYLOAD, nvtxRangePopPayload, pop),
    CALLBACK(PAYLOAD, nvtxRangeStartPayload, start),
    CALLBACK(PAYLOAD, nvtxRangeEndPayload, end),
    CALLBACK(PAYLOAD, nvtxDomainIsEnabled, is_enabled),
    CALLBACK(COUNTERS, nvtxCounterRegister, counter_register),
    CALLBACK(COUNTERS, nvtxCounterSample, counter_sample),
    CALLBACK(COUNTERS, nvtxCounterSampleInt64, counter_sample_int64),
    CALLBACK(COUNTERS, nvtxCounterSampleFloat64, counter_sample_float64),
    CALLBACK(COUNTERS, nvtxCounterSampleNoValue, counter_sample_no_value),
};

__attribute__((visibility("default"))) int
InitializeInjectionNvtxExtension(nvtxExtModuleInfo_t *module);

int InitializeInjectionNvtxExtension(nvtxExtModuleInfo_t *module) {
    if (!module->segmentsCount || !stream_attach()) {
        return 0;
    }
    for (size_t i = 0; i < sizeof callbacks / sizeof *callbacks; i++) {
        if (callbacks[i].module == module->moduleId && callbacks[i].version == module->compatId &&
            callbacks[i].slot < module->segments->slotCount) {
            module->segments->functionSlots[callbacks[i].slot] = (intptr_t)callbacks[i].function;
        }
    }
    return 1;
}
