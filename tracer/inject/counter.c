#include "counter.h"

#include "payload.h"

#include <nvtx3/nvToolsExtSemanticsCounters.h>
#include <stdlib.h>

typedef struct {
    uint32_t name;
    uint32_t unit;
    const payload_type *type;
    unsigned char zero[]; /* A sample in which every value is 0. */
} counter;

static const char *unit_of(const nvtxSemanticsHeader_t *semantics) {
    for (; semantics; semantics = semantics->next) {
        if (semantics->semanticId == NVTX_SEMANTIC_ID_COUNTERS_V1) {
            const char *unit = ((const nvtxSemanticsCounter_t *)semantics)->unit;
            return unit && *unit ? unit : NULL;
        }
    }
    return NULL;
}

uint64_t counter_register(nvtxDomainHandle_t domain, const nvtxCounterAttr_t *attributes) {
    if (!attributes) {
        return NVTX_COUNTER_ID_NONE;
    }
    const payload_type *type =
        schema_find(handle_id(domain),
                    attributes->schemaId ? attributes->schemaId : NVTX_PAYLOAD_ENTRY_TYPE_INT64);
    counter *made = calloc(1, sizeof *made + type->size);
    if (made) {
        made->name = registry_string(narrow_text(attributes->name));
        made->unit = registry_string(narrow_text(unit_of(attributes->semantics)));
        made->type = type;
    }
    return registry_add(REGISTRY_COUNTER, handle_id(domain), attributes->counterId, made);
}

/* Without a `type` it is the counter's own, and without `data` the sample is zero. */
static void record_sample(nvtxDomainHandle_t domain, uint64_t id, const payload_type *type,
                          const void *data, size_t size) {
    const counter *found = registry_find(REGISTRY_COUNTER, handle_id(domain), id);
    stream *out = found ? stream_enter() : NULL;
    if (out) {
        stream_put(out, RECORD_LOOK, found->name, 0);
        payload_put(out, type ? type : found->type, found->unit, data ? data : found->zero,
                    data ? size : found->type->size);
        stream_put_event(out, RECORD_SAMPLE, handle_id(domain));
        stream_leave(out);
    }
}

void counter_sample(nvtxDomainHandle_t domain, uint64_t id, const void *data, size_t size) {
    if (data) {
        record_sample(domain, id, NULL, data, size);
    }
}

void counter_sample_int64(nvtxDomainHandle_t domain, uint64_t id, int64_t value) {
    record_sample(domain, id, schema_find(0, NVTX_PAYLOAD_ENTRY_TYPE_INT64), &value, sizeof value);
}

void counter_sample_float64(nvtxDomainHandle_t domain, uint64_t id, double value) {
    record_sample(domain, id, schema_find(0, NVTX_PAYLOAD_ENTRY_TYPE_DOUBLE), &value, sizeof value);
}

/* For the other reasons, the viewer goes on showing the previous value. */
void counter_sample_no_value(nvtxDomainHandle_t domain, uint64_t id, uint8_t reason) {
    if (reason == NVTX_COUNTER_SAMPLE_ZERO) {
        record_sample(domain, id, NULL, NULL, 0);
    }
}
