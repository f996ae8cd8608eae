/* Resolves enums, and the fields of payloads and counters. */
#ifndef GEN_PAYLOAD_H
#define GEN_PAYLOAD_H

#include "load.h"
#include "table.h"

typedef struct {
    messages *log;
    const record *records; /* Parallel to `enums`. */
    const enumeration *enums;
    size_t enum_count;
    table enum_names; /* To records. */
    table scratch;
} type_scope;

type_scope resolve_enums(messages *log, const record *root);

/* `id` is KEY_PAYLOAD or KEY_END_PAYLOAD. */
payload resolve_payload(type_scope *types, const record *from, key_id id);

payload resolve_counter_value(type_scope *types, const record *counter);

#endif
