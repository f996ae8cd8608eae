/* NVTX's payload and counter extensions. */
#include "scenario.h"

#include <math.h>
#include <nvtx3/nvToolsExtCounters.h>
#include <nvtx3/nvToolsExtSemanticsCounters.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define FIELD(kind, ...) {.type = NVTX_PAYLOAD_ENTRY_TYPE_##kind, .name = __VA_ARGS__}
#define FLAG(name) .flags = NVTX_PAYLOAD_ENTRY_FLAG_##name
#define SCHEMA(kind, fields, ...)                                                 \
    add_schema((nvtxPayloadSchemaAttr_t){.type = NVTX_PAYLOAD_SCHEMA_TYPE_##kind, \
                                         .entries = (fields),                     \
                                         .numEntries = COUNT(fields),             \
                                         __VA_ARGS__})

static nvtxDomainHandle_t domain(void) {
    return nvtxDomainCreateA("data");
}

static uint64_t add_schema(nvtxPayloadSchemaAttr_t schema) {
    schema.fieldMask =
        NVTX_PAYLOAD_SCHEMA_ATTR_FIELD_TYPE | NVTX_PAYLOAD_SCHEMA_ATTR_FIELD_ENTRIES |
        NVTX_PAYLOAD_SCHEMA_ATTR_FIELD_NUM_ENTRIES | NVTX_PAYLOAD_SCHEMA_ATTR_FIELD_ALIGNMENT |
        NVTX_PAYLOAD_SCHEMA_ATTR_FIELD_SCHEMA_ID;
    const uint64_t id = nvtxPayloadSchemaRegister(domain(), &schema);
    require(id != 0, "the schema is registered");
    return id;
}

static uint64_t add_enum(const nvtxPayloadEnum_t *values, size_t count, size_t size) {
    const nvtxPayloadEnumAttr_t attributes = {
        .fieldMask = NVTX_PAYLOAD_ENUM_ATTR_FIELD_ENTRIES |
                     NVTX_PAYLOAD_ENUM_ATTR_FIELD_NUM_ENTRIES | NVTX_PAYLOAD_ENUM_ATTR_FIELD_SIZE,
        .entries = values,
        .numEntries = count,
        .sizeOfEnum = size};
    return nvtxPayloadEnumRegister(domain(), &attributes);
}

/* The payload is copied to the heap, where a sanitizer sees any read beyond it. */
static void mark(const char *label, uint64_t schema, const void *data, size_t size) {
    void *copy = malloc(size);
    const nvtxPayloadData_t payload = {schema, size, copy ? memcpy(copy, data, size) : nullptr};
    nvtxEventAttributes_t event = labelled(label);
    event.payloadType = NVTX_PAYLOAD_TYPE_EXT;
    event.reserved0 = 1;
    event.payload.ullValue = (uintptr_t)&payload;
    nvtxDomainMarkEx(domain(), &event);
    free(copy);
}

static void scalars(void) {
    const struct {
        int8_t a;
        uint64_t b;
        int16_t c;
        float d;
        uint8_t e;
        double f;
        void *g;
        int hidden;
        size_t h;
    } data = {-8, UINT64_MAX, -16, 1.5F, 255, 1e300, (void *)0xbeef, 1, 42};
    const nvtxPayloadSchemaEntry_t fields[] = {
        FIELD(INT8, "a"),    FIELD(UINT64, "b"),
        FIELD(INT16, "c"),   FIELD(FLOAT, "d"),
        FIELD(UINT8, "e"),   FIELD(DOUBLE, "f"),
        FIELD(ADDRESS, "g"), FIELD(INT, "hidden", FLAG(HIDE)),
        FIELD(SIZE, "h")};
    const uint64_t schema = SCHEMA(STATIC, fields, .name = "scalars");
    mark("natural", schema, &data, sizeof data);
    mark("cut short", schema, &data, 17);
    mark("unknown schema", schema + 1000, &data, sizeof data);
    mark("predefined", NVTX_PAYLOAD_ENTRY_TYPE_INT8, &data, 1);
    mark("raw", NVTX_TYPE_PAYLOAD_SCHEMA_RAW, "\x01\xff", 2);
}

static void layouts(void) {
    const struct __attribute__((packed)) {
        uint8_t a;
        uint64_t b;
        uint16_t c;
    } data = {1, 2, 3};
    const nvtxPayloadSchemaEntry_t all[] = {FIELD(UINT8, "a"), FIELD(UINT64, "b"),
                                            FIELD(UINT16, "c")};
    SCHEMA(STATIC, all, .packAlign = 1, .schemaId = NVTX_PAYLOAD_SCHEMA_ID_STATIC_START);
    mark("packed", NVTX_PAYLOAD_SCHEMA_ID_STATIC_START, &data, sizeof data);
    const nvtxPayloadSchemaEntry_t some[] = {FIELD(UINT8, "a"), FIELD(UINT16, "c", .offset = 9)};
    mark("explicit", SCHEMA(STATIC, some, .name = "some"), &data, sizeof data);

    const nvtxPayloadSchemaEntry_t point[] = {FIELD(INT32, "x"), FIELD(INT8, "y")};
    const nvtxPayloadSchemaEntry_t outer[] = {
        FIELD(INT8, "x"),
        {.type = SCHEMA(STATIC, point, .name = "point")},
        FIELD(INT16, "shape", FLAG(ARRAY_FIXED_SIZE), .arrayOrUnionDetail = 3)};
    const struct {
        int8_t x;
        struct {
            int32_t x;
            int8_t y;
        } point;
        int16_t shape[3];
    } nested = {1, {2, 3}, {4, -5, 6}};
    mark("nested", SCHEMA(STATIC, outer, .name = "outer"), &nested, sizeof nested);
}

static void strings(void) {
    const struct {
        char full[4];
        char padded[6];
        const char *pointer;
        const char *null;
        nvtxStringHandle_t handle;
    } fixed = {{'f', 'u', 'l', 'l'},
               "pad",
               "\"\\\n\xff",
               nullptr,
               nvtxDomainRegisterStringA(domain(), "kept")};
    const nvtxPayloadSchemaEntry_t fixed_fields[] = {
        FIELD(CSTRING, "full", .arrayOrUnionDetail = 4),
        FIELD(CSTRING, "padded", .arrayOrUnionDetail = 6), FIELD(CSTRING, "\"pointer\""),
        FIELD(CSTRING, "null", FLAG(POINTER)), FIELD(NVTX_REGISTERED_STRING_HANDLE, "handle")};
    mark("fixed", SCHEMA(STATIC, fixed_fields, .name = "fixed"), &fixed, sizeof fixed);

    const struct {
        char first[6];
        char empty[1];
        uint32_t length;
        char counted[3];
        uint16_t after;
    } varying = {"hello", "", 3, {'a', 'b', 'c'}, 7};
    const nvtxPayloadSchemaEntry_t varying_fields[] = {
        FIELD(CSTRING, "first", FLAG(ARRAY_ZERO_TERMINATED)),
        FIELD(CSTRING, "empty", FLAG(ARRAY_ZERO_TERMINATED)), FIELD(UINT32, "length"),
        FIELD(CSTRING, "counted", FLAG(ARRAY_LENGTH_INDEX), .arrayOrUnionDetail = 2),
        FIELD(UINT16, "after")};
    const uint64_t schema = SCHEMA(DYNAMIC, varying_fields, .name = "varying");
    mark("varying", schema, &varying, sizeof varying);
    mark("unterminated", schema, &varying, 3);
}

static void enums(void) {
    const nvtxPayloadEnum_t kinds[] = {{"sum", 0, 0}, {"add", 0, 0}, {"none", (uint64_t)-1, 0}};
    const nvtxPayloadEnum_t modes[] = {{"read", 1, 1}, {"write", 2, 1}};
    const nvtxPayloadSchemaEntry_t fields[] = {
        {.type = add_enum(kinds, COUNT(kinds), 8), .name = "wide"},
        {.type = add_enum(kinds, COUNT(kinds), 4), .name = "narrow"},
        {.type = add_enum(modes, COUNT(modes), 4), .name = "mode"}};
    const struct {
        int64_t wide;
        int32_t narrow;
        uint32_t mode;
    } data[] = {{0, -1, 2}, {-7, 9, 11}};
    const uint64_t schema = SCHEMA(STATIC, fields, .name = "enums");
    mark("named", schema, &data[0], sizeof *data);
    mark("unnamed", schema, &data[1], sizeof *data);
}

static void payload_calls(void) {
    require(nvtxDomainIsEnabled(domain()) == 1, "the domain is enabled");
    require(nvtxTimestampGet() == 0, "batches are declined");
    const struct {
        const char *message;
        uint32_t color;
        uint32_t category;
        int32_t rows;
    } begin = {"from a payload", 0xff102030, 4, 1};
    const nvtxPayloadSchemaEntry_t begin_fields[] = {FIELD(CSTRING, "message", FLAG(EVENT_MESSAGE)),
                                                     FIELD(COLOR_ARGB, "color"),
                                                     FIELD(CATEGORY, "kind"), FIELD(INT32, "rows")};
    const int32_t end[] = {2, 3};
    const nvtxPayloadSchemaEntry_t end_fields[] = {FIELD(INT32, "rows"), FIELD(INT32, "category")};
    const nvtxPayloadData_t both[] = {
        {SCHEMA(STATIC, begin_fields, .name = "begin"), sizeof begin, &begin},
        {SCHEMA(STATIC, end_fields, .name = "end"), SIZE_MAX, end}};
    nvtxMarkPayload(domain(), both, 2);
    nvtxRangePushPayload(domain(), &both[0], 1);
    nvtxRangePopPayload(domain(), &both[1], 1);
    nvtxRangeEndPayload(domain(), nvtxRangeStartPayload(domain(), &both[0], 1), &both[1], 1);
}

static uint64_t add_counter(const char *name, uint64_t schema, const char *unit) {
    const nvtxSemanticsCounter_t semantics = {.header = {sizeof semantics,
                                                         NVTX_SEMANTIC_ID_COUNTERS_V1,
                                                         NVTX_COUNTER_SEMANTIC_VERSION, nullptr},
                                              .unit = unit};
    const nvtxCounterAttr_t attributes = {.structSize = sizeof attributes,
                                          .schemaId = schema,
                                          .name = name,
                                          .semantics = &semantics.header};
    return nvtxCounterRegister(domain(), &attributes);
}

static void counters(void) {
    const uint64_t depth = add_counter("depth", NVTX_PAYLOAD_ENTRY_TYPE_INT64, "items");
    const uint64_t load = add_counter("load", NVTX_PAYLOAD_ENTRY_TYPE_DOUBLE, nullptr);
    const nvtxPayloadSchemaEntry_t fields[] = {FIELD(INT32, "used"), FIELD(INT32, "free")};
    const uint64_t pool = add_counter("pool", SCHEMA(STATIC, fields, .name = "pool"), nullptr);
    nvtxCounterSampleInt64(domain(), depth, -3);
    nvtxCounterSampleFloat64(domain(), load, 0.25);
    nvtxCounterSampleFloat64(domain(), load, NAN);
    nvtxCounterSample(domain(), pool, (const int32_t[]){1, 2}, 2 * sizeof(int32_t));
    nvtxCounterSampleNoValue(domain(), pool, NVTX_COUNTER_SAMPLE_ZERO);
    nvtxCounterSampleNoValue(domain(), depth, NVTX_COUNTER_SAMPLE_UNCHANGED);
}

const scenario scenarios[] = {SCENARIO(scalars),
                              SCENARIO(layouts),
                              SCENARIO(strings),
                              SCENARIO(enums),
                              SCENARIO(payload_calls),
                              SCENARIO(counters),
                              {0}};
