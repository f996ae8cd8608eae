#include "schema.h"

#include <stdlib.h>

#define TYPE(name, kind, c_type) \
    [NVTX_PAYLOAD_ENTRY_TYPE_##  \
        name] = {.class = TYPE_##kind, .size = sizeof(c_type), .alignment = _Alignof(c_type)}

__extension__ typedef unsigned __int128 bits128;

static const payload_type predefined[] = {
    TYPE(CHAR, SIGNED, char),
    TYPE(UCHAR, UNSIGNED, unsigned char),
    TYPE(SHORT, SIGNED, short),
    TYPE(USHORT, UNSIGNED, unsigned short),
    TYPE(INT, SIGNED, int),
    TYPE(UINT, UNSIGNED, unsigned),
    TYPE(LONG, SIGNED, long),
    TYPE(ULONG, UNSIGNED, unsigned long),
    TYPE(LONGLONG, SIGNED, long long),
    TYPE(ULONGLONG, UNSIGNED, unsigned long long),
    TYPE(INT8, SIGNED, int8_t),
    TYPE(UINT8, UNSIGNED, uint8_t),
    TYPE(INT16, SIGNED, int16_t),
    TYPE(UINT16, UNSIGNED, uint16_t),
    TYPE(INT32, SIGNED, int32_t),
    TYPE(UINT32, UNSIGNED, uint32_t),
    TYPE(INT64, SIGNED, int64_t),
    TYPE(UINT64, UNSIGNED, uint64_t),
    TYPE(FLOAT, REAL, float),
    TYPE(DOUBLE, REAL, double),
    TYPE(LONGDOUBLE, REAL, long double),
    TYPE(SIZE, UNSIGNED, size_t),
    TYPE(ADDRESS, ADDRESS, void *),
    TYPE(WCHAR, UNSIGNED, wchar_t),
    TYPE(CHAR8, UNSIGNED, uint8_t),
    TYPE(CHAR16, UNSIGNED, uint16_t),
    TYPE(CHAR32, UNSIGNED, uint32_t),
    TYPE(BYTE, BYTES, uint8_t),
    TYPE(INT128, BYTES, bits128),
    TYPE(UINT128, BYTES, bits128),
    TYPE(FLOAT16, BYTES, uint16_t),
    TYPE(FLOAT32, REAL, float),
    TYPE(FLOAT64, REAL, double),
    TYPE(FLOAT128, BYTES, bits128),
    TYPE(BF16, BYTES, uint16_t),
    TYPE(TF32, BYTES, uint32_t),
    TYPE(CATEGORY, CATEGORY, uint32_t),
    TYPE(COLOR_ARGB, COLOR, uint32_t),
    TYPE(SCOPE_ID, UNSIGNED, uint64_t),
    TYPE(PID_UINT32, UNSIGNED, uint32_t),
    TYPE(PID_UINT64, UNSIGNED, uint64_t),
    TYPE(TID_UINT32, UNSIGNED, uint32_t),
    TYPE(TID_UINT64, UNSIGNED, uint64_t),
    TYPE(CSTRING, TEXT, char),
    TYPE(CSTRING_UTF8, TEXT, char),
    TYPE(CSTRING_UTF16, TEXT, uint16_t),
    TYPE(CSTRING_UTF32, TEXT, uint32_t),
    TYPE(NVTX_REGISTERED_STRING_HANDLE, STRING_HANDLE, void *),
};

const payload_type *schema_find(uint32_t domain, uint64_t id) {
    if (id < sizeof predefined / sizeof *predefined) {
        return &predefined[id];
    }
    if (id == NVTX_TYPE_PAYLOAD_SCHEMA_RAW) {
        return &predefined[NVTX_PAYLOAD_ENTRY_TYPE_BYTE];
    }
    const payload_type *found = registry_find(REGISTRY_SCHEMA, domain, id);
    return found ? found : &predefined[NVTX_PAYLOAD_ENTRY_TYPE_INVALID];
}

uint64_t field_array_kind(const type_member *field) {
    /* NVTX's own mask leaves out the last of its four kinds. */
    const uint64_t kind = field->flags & (NVTX_PAYLOAD_ENTRY_FLAG_IS_ARRAY |
                                          NVTX_PAYLOAD_ENTRY_FLAG_ARRAY_LENGTH_PAYLOAD_INDEX);
    if (kind || field->type->class != TYPE_TEXT) {
        return kind;
    }
    return field->value ? NVTX_PAYLOAD_ENTRY_FLAG_ARRAY_FIXED_SIZE
                        : NVTX_PAYLOAD_ENTRY_FLAG_ARRAY_ZERO_TERMINATED;
}

bool field_is_pointer(const type_member *field) {
    /* A string with neither a length nor an array flag is a `char *`. */
    return field->flags & NVTX_PAYLOAD_ENTRY_FLAG_POINTER ||
           (field->type->class == TYPE_TEXT && !field->value &&
            !(field->flags & NVTX_PAYLOAD_ENTRY_FLAG_IS_ARRAY));
}

/* The bytes that a field takes in its struct, or 0 if that varies or is not known. */
static size_t field_size(const type_member *field) {
    if (field_is_pointer(field)) {
        return sizeof(void *);
    }
    switch (field_array_kind(field)) {
    case 0:
        return field->type->size;
    case NVTX_PAYLOAD_ENTRY_FLAG_ARRAY_FIXED_SIZE:
        return field->type->size * field->value;
    default:
        return 0;
    }
}

static size_t field_alignment(const type_member *field) {
    return field_is_pointer(field) ? _Alignof(void *) : field->type->alignment;
}

static size_t align(size_t offset, size_t alignment) {
    return offset == SIZE_MAX || !alignment ? offset : (offset + alignment - 1) & -alignment;
}

size_t field_offset(const payload_type *parent, const type_member *field, size_t previous_end) {
    if (field->offset) {
        return field->offset;
    }
    const size_t natural = field_alignment(field);
    return align(previous_end, natural < parent->alignment ? natural : parent->alignment);
}

static bool is_plain(const type_member *field) {
    return !field->flags && field->type->size && field->type->class != TYPE_TEXT &&
           field->type->class != TYPE_BYTES;
}

/* A struct is as aligned as its most aligned field, unless it is packed tighter than that. */
static void lay_out(payload_type *type, type_member *fields, size_t packing) {
    for (size_t i = 0; i < type->count; i++) {
        const size_t alignment = field_alignment(&fields[i]);
        type->alignment = alignment > type->alignment ? alignment : type->alignment;
    }
    type->alignment = packing && packing < type->alignment ? packing : type->alignment;
    size_t end = 0;
    for (size_t i = 0; i < type->count; i++) {
        const size_t offset = field_offset(type, &fields[i], end);
        const size_t size = field_size(&fields[i]);
        if (type->plain_count == i && is_plain(&fields[i])) {
            fields[type->plain_count++].offset = offset;
        }
        end = offset == SIZE_MAX || !size ? SIZE_MAX : offset + size;
    }
    type->size = end == SIZE_MAX ? 0 : align(end, type->alignment);
}

typedef struct {
    payload_type type;
    type_member members[];
} registered_type;

static registered_type *new_type(type_class class, size_t count) {
    registered_type *made = calloc(1, sizeof *made + count * sizeof *made->members);
    if (made) {
        made->type = (payload_type){.class = class, .count = count, .members = made->members};
    }
    return made;
}

/* An optional attribute, or 0 if the mask leaves it out. */
#define OPTIONAL(attributes, flag, member) \
    ((attributes)->fieldMask & NVTX_PAYLOAD_##flag ? (attributes)->member : 0)

uint64_t schema_register(nvtxDomainHandle_t domain, const nvtxPayloadSchemaAttr_t *schema) {
    if (!schema || !schema->entries ||
        (schema->type != NVTX_PAYLOAD_SCHEMA_TYPE_STATIC &&
         schema->type != NVTX_PAYLOAD_SCHEMA_TYPE_DYNAMIC)) {
        return 0;
    }
    registered_type *made = new_type(TYPE_STRUCT, schema->numEntries);
    if (made) {
        for (size_t i = 0; i < schema->numEntries; i++) {
            const nvtxPayloadSchemaEntry_t *entry = &schema->entries[i];
            made->members[i] = (type_member){registry_string(narrow_text(entry->name)),
                                             entry->flags, entry->arrayOrUnionDetail, entry->offset,
                                             schema_find(handle_id(domain), entry->type)};
        }
        lay_out(&made->type, made->members,
                OPTIONAL(schema, SCHEMA_ATTR_FIELD_ALIGNMENT, packAlign));
        const size_t stated = OPTIONAL(schema, SCHEMA_ATTR_FIELD_STATIC_SIZE, payloadStaticSize);
        if (stated && schema->type == NVTX_PAYLOAD_SCHEMA_TYPE_STATIC) {
            made->type.size = stated;
        }
    }
    return registry_add(REGISTRY_SCHEMA, handle_id(domain),
                        OPTIONAL(schema, SCHEMA_ATTR_FIELD_SCHEMA_ID, schemaId), made);
}

uint64_t schema_register_enum(nvtxDomainHandle_t domain, const nvtxPayloadEnumAttr_t *values) {
    if (!values || !values->entries) {
        return 0;
    }
    size_t size = OPTIONAL(values, ENUM_ATTR_FIELD_SIZE, sizeOfEnum);
    size = size ? size : sizeof(int);
    if (size > sizeof(uint64_t) || (size & (size - 1))) {
        return 0;
    }
    registered_type *made = new_type(TYPE_ENUM, values->numEntries);
    if (made) {
        made->type.size = made->type.alignment = size;
        for (size_t i = 0; i < values->numEntries; i++) {
            const nvtxPayloadEnum_t *entry = &values->entries[i];
            made->members[i] = (type_member){.name = registry_string(narrow_text(entry->name)),
                                             .flags = entry->isFlag != 0,
                                             .value = entry->value & UINT64_MAX >> (64 - 8 * size)};
        }
    }
    return registry_add(REGISTRY_SCHEMA, handle_id(domain),
                        OPTIONAL(values, ENUM_ATTR_FIELD_SCHEMA_ID, schemaId), made);
}
