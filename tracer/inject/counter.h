/* The callbacks of nvToolsExtCounters.h. */
#ifndef TRACER_COUNTER_H
#define TRACER_COUNTER_H

#include <nvtx3/nvToolsExtCounters.h>

uint64_t counter_register(nvtxDomainHandle_t domain, const nvtxCounterAttr_t *attributes);
void counter_sample(nvtxDomainHandle_t domain, uint64_t id, const void *data, size_t size);
void counter_sample_int64(nvtxDomainHandle_t domain, uint64_t id, int64_t value);
void counter_sample_float64(nvtxDomainHandle_t domain, uint64_t id, double value);
void counter_sample_no_value(nvtxDomainHandle_t domain, uint64_t id, uint8_t reason);

#endif
