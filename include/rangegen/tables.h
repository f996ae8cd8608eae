/* The tables that a generated source file fills in and the runtime reads. Not for users.
 *
 * What a spec has many of holds no pointers: a string is an offset into the spec's text. The loader
 * then has nothing to relocate, and a large spec adds nothing to a program's start. */
#ifndef RANGEGEN_TABLES_H
#define RANGEGEN_TABLES_H

#include "generated.h"

#ifdef __cplusplus
extern "C" {
#endif

#define RANGEGEN_IMPL_MAX_FIELDS 32

/* In a label, a placeholder is a byte that UTF-8 never holds, and two more that say which. */
#define RANGEGEN_IMPL_PLACEHOLDER "\377"
#define RANGEGEN_IMPL_FUNCTION RANGEGEN_IMPL_PLACEHOLDER "fn"
#define RANGEGEN_IMPL_FILE RANGEGEN_IMPL_PLACEHOLDER "fi"
#define RANGEGEN_IMPL_LINE RANGEGEN_IMPL_PLACEHOLDER "ln"
#define RANGEGEN_IMPL_FIELD(two_digits) RANGEGEN_IMPL_PLACEHOLDER two_digits

typedef enum {
    RANGEGEN_IMPL_INT8,
    RANGEGEN_IMPL_INT16,
    RANGEGEN_IMPL_INT32,
    RANGEGEN_IMPL_INT64,
    RANGEGEN_IMPL_INT,
    RANGEGEN_IMPL_UINT8,
    RANGEGEN_IMPL_UINT16,
    RANGEGEN_IMPL_UINT32,
    RANGEGEN_IMPL_UINT64,
    RANGEGEN_IMPL_SIZE,
    RANGEGEN_IMPL_BOOL,
    RANGEGEN_IMPL_FLOAT,
    RANGEGEN_IMPL_DOUBLE,
    RANGEGEN_IMPL_POINTER,
    RANGEGEN_IMPL_STRING,
    RANGEGEN_IMPL_ENUM
} rangegen_impl_type;

/* A domain and one of its categories. "" is the global domain, or no category. */
typedef struct {
    const char *domain;
    const char *domain_label;
    const char *category;
    const char *category_label;
} rangegen_impl_group;

typedef struct {
    const char *name;
    int64_t number;
} rangegen_impl_enum_value;

/* Values are in rising order, and no number is there twice. */
typedef struct {
    const char *name;
    const rangegen_impl_enum_value *values;
    size_t count;
} rangegen_impl_enumeration;

typedef struct {
    rangegen_impl_type type;
    uint32_t enumeration;
    uint32_t label;
    uint32_t docstring;
} rangegen_impl_field;

/* A range, mark or counter. A counter has one field, whose label is the unit. */
typedef struct {
    uint32_t name;
    uint32_t label;
    uint32_t group;
    uint32_t color;
    uint32_t fields; /* The first of the payload's, which the end payload's follow. */
    uint8_t field_count;
    uint8_t end_field_count;
    uint8_t verbosity;
    bool batch;
    bool counter;
} rangegen_impl_row;

/* A table that is compiled without some levels has holes, or ends early. */
typedef struct rangegen_impl_spec {
    /* Ties the spec to the runtime that its own module links, and to that runtime's version. */
    void (*resolve)(const struct rangegen_impl_spec *spec, rangegen_range *range);
    uint64_t hash;
    int default_verbosity;
    const char *text;
    const rangegen_impl_row *rows;
    size_t row_count;
    const rangegen_impl_field *fields;
    const rangegen_impl_enumeration *enums;
    const rangegen_impl_group *groups;
    size_t group_count;
} rangegen_impl_spec;

#define RANGEGEN_IMPL_RESOLVE RANGEGEN_IMPL_JOIN(rangegen_impl_resolve_abi, RANGEGEN_IMPL_ABI)
RANGEGEN_IMPL_API void RANGEGEN_IMPL_RESOLVE(const rangegen_impl_spec *spec, rangegen_range *range);

/* The linker lays a module's specs side by side, where <rangegen/rangegen.h> looks up their
 * domains. */
#define RANGEGEN_IMPL_LISTED \
    __attribute__((__section__("rangegen_specs"), __aligned__(__alignof__(rangegen_impl_spec))))

/* Weak, since two libraries built from the very same spec may be linked together. */
#define RANGEGEN_IMPL_GATES __attribute__((__weak__))

#define RANGEGEN_IMPL_COUNT(table) (sizeof(table) / sizeof *(table))

/* A gate that no call has settled yet. */
#define RANGEGEN_IMPL_GATE(index) {1, index, NULL}

/* Opens the tables, which a Makefile may also hand to a C++ compiler. A compiler warns of a name
 * that it does not know, unless -Wpragmas or its like is off. */
#ifdef __cplusplus
}
#ifdef __clang__
#define RANGEGEN_IMPL_UNKNOWN_WARNING "-Wunknown-warning-option"
#else
#define RANGEGEN_IMPL_UNKNOWN_WARNING "-Wpragmas"
#endif
#define RANGEGEN_IMPL_TABLES                           \
    RANGEGEN_IMPL_QUIET(RANGEGEN_IMPL_UNKNOWN_WARNING) \
    RANGEGEN_IMPL_QUIET("-Wpedantic")                  \
    RANGEGEN_IMPL_QUIET("-Wc++20-extensions") RANGEGEN_IMPL_QUIET("-Wmissing-field-initializers")
#else
#define RANGEGEN_IMPL_TABLES RANGEGEN_IMPL_QUIET("-Woverlength-strings")
#endif

#endif
