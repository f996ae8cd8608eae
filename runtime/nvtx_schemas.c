/* Payloads as NVTX schemas.
 *
 * Nsight Systems (2025.3, 2026.1) reads an embedded string only as the last entry of a schema. So a
 * payload's first part holds its numbers and its first string, and each further string is a part.
 */
#include "nvtx.h"

#if HAVE_NVTX_SCHEMAS

#include <string.h>

#include "fork.h"
#include "format.h"
#include "os.h"
#include "store.h"

static const struct {
    uint8_t nvtx;
    uint8_t size;
} types[] = {
    [RANGEGEN_IMPL_INT8] = {NVTX_PAYLOAD_ENTRY_TYPE_INT8, 1},
    [RANGEGEN_IMPL_INT16] = {NVTX_PAYLOAD_ENTRY_TYPE_INT16, 2},
    [RANGEGEN_IMPL_INT32] = {NVTX_PAYLOAD_ENTRY_TYPE_INT32, 4},
    [RANGEGEN_IMPL_INT64] = {NVTX_PAYLOAD_ENTRY_TYPE_INT64, 8},
    [RANGEGEN_IMPL_INT] = {NVTX_PAYLOAD_ENTRY_TYPE_INT, sizeof(int)},
    [RANGEGEN_IMPL_UINT8] = {NVTX_PAYLOAD_ENTRY_TYPE_UINT8, 1},
    [RANGEGEN_IMPL_UINT16] = {NVTX_PAYLOAD_ENTRY_TYPE_UINT16, 2},
    [RANGEGEN_IMPL_UINT32] = {NVTX_PAYLOAD_ENTRY_TYPE_UINT32, 4},
    [RANGEGEN_IMPL_UINT64] = {NVTX_PAYLOAD_ENTRY_TYPE_UINT64, 8},
    [RANGEGEN_IMPL_SIZE] = {NVTX_PAYLOAD_ENTRY_TYPE_SIZE, sizeof(size_t)},
    [RANGEGEN_IMPL_BOOL] = {NVTX_PAYLOAD_ENTRY_TYPE_UINT8, 1},
    [RANGEGEN_IMPL_FLOAT] = {NVTX_PAYLOAD_ENTRY_TYPE_FLOAT, sizeof(float)},
    [RANGEGEN_IMPL_DOUBLE] = {NVTX_PAYLOAD_ENTRY_TYPE_DOUBLE, sizeof(double)},
    [RANGEGEN_IMPL_POINTER] = {NVTX_PAYLOAD_ENTRY_TYPE_ADDRESS, sizeof(void *)},
    [RANGEGEN_IMPL_STRING] = {NVTX_PAYLOAD_ENTRY_TYPE_CSTRING, 0},
    [RANGEGEN_IMPL_ENUM] = {NVTX_PAYLOAD_ENTRY_TYPE_INT64, 8},
};

/* The schemas of one payload. nsys shows an enum value with no name as "7 - not registered", and a
 * negative one unsigned, so there is a variant for each set of such fields that has turned up. */
typedef struct schemas {
    struct schemas *next_variant;
    uint32_t unnamed;
    nvtxDomainHandle_t domain;
    const payload *fields;
    bool has_enums;
    bool all_words;     /* The values are the payload as they stand. */
    size_t static_size; /* 0 if there are strings. */
    uint64_t ids[];
} schemas;

static inline size_t aligned(size_t offset, size_t size) {
    return (offset + size - 1) & ~(size - 1);
}

uint64_t rangegen_nvtx_schema(nvtxDomainHandle_t domain, const nvtxPayloadSchemaEntry_t *entries,
                              size_t count, size_t size, uint64_t flags) {
    return nvtxPayloadSchemaRegister(
        domain,
        &(nvtxPayloadSchemaAttr_t){
            .fieldMask = NVTX_PAYLOAD_SCHEMA_ATTR_FIELD_TYPE |
                         NVTX_PAYLOAD_SCHEMA_ATTR_FIELD_ENTRIES |
                         NVTX_PAYLOAD_SCHEMA_ATTR_FIELD_NUM_ENTRIES |
                         (flags ? NVTX_PAYLOAD_SCHEMA_ATTR_FIELD_FLAGS : 0) |
                         (size ? NVTX_PAYLOAD_SCHEMA_ATTR_FIELD_STATIC_SIZE : 0),
            .type = size ? NVTX_PAYLOAD_SCHEMA_TYPE_STATIC : NVTX_PAYLOAD_SCHEMA_TYPE_DYNAMIC,
            .flags = flags,
            .entries = entries,
            .numEntries = count,
            .payloadStaticSize = size,
        });
}

static uint64_t enum_id(nvtxDomainHandle_t domain, const rangegen_impl_enumeration *names) {
    static table registered;
    const uint64_t key[] = {(uintptr_t)domain, (uintptr_t)names, rangegen_fork_depth};
    struct {
        uint64_t id;
        nvtxPayloadEnum_t values[];
    } *record = rangegen_record(&registered, key, sizeof key,
                                sizeof *record + names->count * sizeof(nvtxPayloadEnum_t));
    if (record && !record->id && names->count) {
        for (size_t i = 0; i < names->count; i++) {
            record->values[i].name = names->values[i].name;
            record->values[i].value = (uint64_t)names->values[i].number;
        }
        record->id = nvtxPayloadEnumRegister(
            domain, &(nvtxPayloadEnumAttr_t){
                        .fieldMask = NVTX_PAYLOAD_ENUM_ATTR_FIELD_NAME |
                                     NVTX_PAYLOAD_ENUM_ATTR_FIELD_ENTRIES |
                                     NVTX_PAYLOAD_ENUM_ATTR_FIELD_NUM_ENTRIES |
                                     NVTX_PAYLOAD_ENUM_ATTR_FIELD_SIZE,
                        .name = names->name,
                        .entries = record->values,
                        .numEntries = names->count,
                        .sizeOfEnum = types[RANGEGEN_IMPL_ENUM].size,
                    });
    }
    return record ? record->id : 0;
}

static nvtxPayloadSchemaEntry_t describe(const field *item, size_t offset) {
    return (nvtxPayloadSchemaEntry_t){
        .flags =
            item->type == RANGEGEN_IMPL_STRING ? NVTX_PAYLOAD_ENTRY_FLAG_ARRAY_ZERO_TERMINATED : 0,
        .type = types[item->type].nvtx,
        .name = item->label,
        .description = *item->docstring ? item->docstring : NULL,
        .offset = offset,
    };
}

size_t rangegen_nvtx_describe_numbers(nvtxPayloadSchemaEntry_t *entries, size_t count, size_t *size,
                                      nvtxDomainHandle_t domain, const payload *fields,
                                      uint32_t unnamed) {
    for (uint32_t i = 0; i < fields->count; i++) {
        const field *item = &fields->fields[i];
        const size_t field_size = types[item->type].size;
        if (field_size) {
            const uint64_t names =
                item->enumeration && !(unnamed >> i & 1) ? enum_id(domain, item->enumeration) : 0;
            *size = aligned(*size, field_size);
            entries[count] = describe(item, *size);
            entries[count].type = names ? names : entries[count].type;
            *size += field_size;
            count++;
        }
    }
    return count;
}

size_t rangegen_nvtx_pack_numbers(char *out, const payload *fields, const uint64_t *values) {
    size_t offset = 0;
    for (uint32_t i = 0; i < fields->count; i++) {
        const rangegen_impl_type type = fields->fields[i].type;
        const size_t size = types[type].size;
        uint64_t word = values[i];
        if (type == RANGEGEN_IMPL_FLOAT) {
            memcpy(&word, &(float){(float)rangegen_real(word)}, sizeof(float));
        }
        /* A whole word is written each time. The next field overwrites what is too much. */
        _Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "a word's low bytes come first");
        if (size) {
            offset = aligned(offset, size);
            memcpy(out + offset, &word, sizeof word);
            offset += size;
        }
    }
    return offset;
}

static schemas *register_variant(nvtxDomainHandle_t domain, const payload *fields,
                                 uint32_t unnamed) {
    schemas *variant = rangegen_allocate(sizeof *variant + fields->count * sizeof(uint64_t));
    if (!variant) {
        return NULL;
    }
    *variant = (schemas){.unnamed = unnamed, .domain = domain, .fields = fields, .all_words = true};
    nvtxPayloadSchemaEntry_t entries[RANGEGEN_IMPL_MAX_FIELDS];
    size_t size = 0;
    size_t count = rangegen_nvtx_describe_numbers(entries, 0, &size, domain, fields, unnamed);
    size_t parts = 0;
    size_t alignment = 1;
    for (uint32_t i = 0; i < fields->count; i++) {
        const field *item = &fields->fields[i];
        variant->all_words &= types[item->type].size == sizeof(uint64_t);
        variant->has_enums |= item->enumeration != NULL;
        alignment = types[item->type].size > alignment ? types[item->type].size : alignment;
        if (item->type == RANGEGEN_IMPL_STRING) {
            entries[count] = describe(item, size);
            variant->ids[parts++] = rangegen_nvtx_schema(domain, entries, count + 1, 0, 0);
            count = size = 0;
        }
    }
    if (!parts) {
        variant->static_size = aligned(size, alignment);
        variant->ids[0] = rangegen_nvtx_schema(domain, entries, count, variant->static_size, 0);
    }
    return variant->ids[0] ? variant : NULL;
}

schemas *rangegen_nvtx_schemas(nvtxDomainHandle_t domain, const payload *fields) {
    return TOOL_HAS(nvtxPayloadSchemaRegister) ? register_variant(domain, fields, 0) : NULL;
}

bool rangegen_nvtx_plain_words(const payload *fields) {
    bool plain = true;
    for (uint32_t i = 0; i < fields->count; i++) {
        plain &= types[fields->fields[i].type].size == sizeof(uint64_t) &&
                 !fields->fields[i].enumeration;
    }
    return plain;
}

uint32_t rangegen_nvtx_unnamed(const payload *fields, const uint64_t *values) {
    uint32_t unnamed = 0;
    for (uint32_t i = 0; i < fields->count; i++) {
        const rangegen_impl_enumeration *names = fields->fields[i].enumeration;
        /* Most enums count from 0, and need no search. */
        if (names &&
            !(values[i] < names->count && names->values[values[i]].number == (int64_t)values[i])) {
            unnamed |= (uint32_t)!rangegen_enum_name(names, values[i]) << i;
        }
    }
    return unnamed;
}

static const schemas *find_variant(const schemas *variant, uint32_t unnamed) {
    while (variant && variant->unnamed != unnamed) {
        variant = __atomic_load_n(&variant->next_variant, __ATOMIC_ACQUIRE);
    }
    return variant;
}

static __attribute__((noinline)) const schemas *variant_for(schemas *first, uint32_t unnamed) {
    const schemas *found = find_variant(first, unnamed);
    if (!found && rangegen_lock()) {
        found = find_variant(first, unnamed);
        schemas *added = found ? NULL : register_variant(first->domain, first->fields, unnamed);
        if (added) {
            added->next_variant = first->next_variant;
            __atomic_store_n(&first->next_variant, added, __ATOMIC_RELEASE);
            found = added;
        }
        rangegen_unlock();
    }
    return found ? found : first;
}

static __attribute__((noinline)) uint32_t pack_bytes(packed_payload *out, const schemas *variant,
                                                     const uint64_t *values) {
    const payload *fields = variant->fields;
    size_t size = rangegen_nvtx_pack_numbers(out->bytes, fields, values);
    if (variant->static_size) {
        out->parts[0] = (nvtxPayloadData_t){variant->ids[0], variant->static_size, out->bytes};
        return 1;
    }
    uint32_t parts = 0;
    char *part = out->bytes;
    for (uint32_t i = 0; i < fields->count; i++) {
        if (fields->fields[i].type == RANGEGEN_IMPL_STRING) {
            size += rangegen_copy_string(part + size, values[i]);
            out->parts[parts] = (nvtxPayloadData_t){variant->ids[parts], size, part};
            parts++;
            part += size;
            size = 0;
        }
    }
    return parts;
}

uint32_t rangegen_nvtx_pack(packed_payload *out, schemas *known, const uint64_t *values) {
    const uint32_t unnamed = known->has_enums ? rangegen_nvtx_unnamed(known->fields, values) : 0;
    const schemas *variant = unnamed ? variant_for(known, unnamed) : known;
    if (!variant->all_words) {
        return pack_bytes(out, variant, values);
    }
    out->parts[0] = (nvtxPayloadData_t){variant->ids[0], variant->static_size, values};
    return 1;
}

#endif
