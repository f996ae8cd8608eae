/* Turns binary payloads into field records at the time of the call, while their pointers hold. */
#ifndef TRACER_PAYLOAD_H
#define TRACER_PAYLOAD_H

#include "schema.h"

typedef struct {
    const nvtxPayloadData_t *payloads;
    size_t count;
} payload_list;

/* The describer of a payload_list. */
void payload_describe(stream *out, uint32_t domain, const void *list);

/* Records one payload. It reads no more than `size` bytes there. `name` is for a lone value. */
void payload_put(stream *out, const payload_type *type, uint32_t name, const void *data,
                 size_t size);

#endif
