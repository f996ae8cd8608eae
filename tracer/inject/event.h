/* Records one NVTX event. These are inline so that each callback keeps only the part it needs. */
#ifndef TRACER_EVENT_H
#define TRACER_EVENT_H

#include "registry.h"

#include <nvtx3/nvToolsExt.h>

/* Writes the records that describe an event, from whatever its NVTX call passed. */
typedef void describer(stream *out, uint32_t domain, const void *details);

/* Returns the id of a range that it starts. `span` is the id of one that it ends. */
__attribute__((always_inline)) static inline nvtxRangeId_t
record_event(record_kind kind, nvtxDomainHandle_t domain, nvtxRangeId_t span, describer *describe,
             const void *details) {
    stream *out = stream_enter();
    if (!out) {
        return 0;
    }
    if (details) {
        describe(out, handle_id(domain), details);
    }
    if (kind == RECORD_START) {
        span = ++out->last_span;
    }
    if (kind == RECORD_START || kind == RECORD_END) {
        stream_put_number(out, RECORD_SPAN, 0, span);
    }
    if (kind == RECORD_END) {
        clock_fence(); /* Its start, on another thread, must have the earlier time. */
    }
    stream_put_event(out, kind, handle_id(domain));
    stream_leave(out);
    return span;
}

/* Records a push or a pop, and returns what NVTX returns for them when there is no tool. */
__attribute__((always_inline)) static inline int record_nested(record_kind kind,
                                                               nvtxDomainHandle_t domain,
                                                               describer *describe,
                                                               const void *details) {
    record_event(kind, domain, 0, describe, details);
    return NVTX_NO_PUSH_POP_TRACKING;
}

#endif
