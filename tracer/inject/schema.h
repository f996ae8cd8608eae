/* The layouts of payloads: NVTX's predefined types, and the schemas and enums of the program. */
#ifndef TRACER_SCHEMA_H
#define TRACER_SCHEMA_H

#include "registry.h"

#include <nvtx3/nvToolsExtPayload.h>

typedef enum {
    TYPE_UNKNOWN, /* Not shown, and its size is not known. */
    TYPE_SIGNED,
    TYPE_UNSIGNED,
    TYPE_REAL,
    TYPE_ADDRESS,
    TYPE_BYTES,
    TYPE_TEXT, /* The size is that of one character. */
    TYPE_STRING_HANDLE,
    TYPE_CATEGORY,
    TYPE_COLOR,
    TYPE_ENUM,
    TYPE_STRUCT,
} type_class;

typedef struct payload_type payload_type;

/* A field of a struct, or a value of an enum. */
typedef struct {
    uint32_t name;
    uint64_t flags; /* NVTX's for a field. For a value, whether it is a set of bits. */
    uint64_t value; /* For a field, NVTX's arrayOrUnionDetail. */
    uint64_t offset;
    const payload_type *type;
} type_member;

struct payload_type {
    type_class class;
    size_t size; /* 0 if it varies or is not known. */
    size_t alignment;
    size_t count;
    size_t plain_count; /* The first fields that are single values, with their offsets filled in. */
    const type_member *members;
};

/* Never NULL. */
const payload_type *schema_find(uint32_t domain, uint64_t id);

uint64_t schema_register(nvtxDomainHandle_t domain, const nvtxPayloadSchemaAttr_t *schema);
uint64_t schema_register_enum(nvtxDomainHandle_t domain, const nvtxPayloadEnumAttr_t *values);

/* Whether a field holds the address of its value. */
bool field_is_pointer(const type_member *field);

/* How a field's length is given: 0, or one of NVTX_PAYLOAD_ENTRY_FLAG_ARRAY_*. */
uint64_t field_array_kind(const type_member *field);

/* Where a field starts, given where the one before it ends. Either may be SIZE_MAX: not known. */
size_t field_offset(const payload_type *parent, const type_member *field, size_t previous_end);

#endif
