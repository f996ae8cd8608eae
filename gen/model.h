/* The checked spec, which is all that emitters read.
 *
 * Everything lives in the arena that the spec was loaded into. Strings are valid UTF-8 with no NUL
 * inside, and are never nullptr: what the spec leaves out is "". */
#ifndef GEN_MODEL_H
#define GEN_MODEL_H

#include <stddef.h>
#include <stdint.h>

/* The runtime sizes its stack buffers by this, as RANGEGEN_IMPL_MAX_FIELDS. */
enum { MAX_FIELDS = 32 };

/* Counted from 1. */
typedef struct {
    uint32_t line;
    uint32_t column;
} position;

typedef enum { VERBOSITY_NORMAL, VERBOSITY_VERBOSE, VERBOSITY_TRACE, VERBOSITY_COUNT } verbosity;

extern const char *const verbosity_names[VERBOSITY_COUNT];

/* Writes a colour as a spec would: "#rrggbb" if it is opaque, or else 0xaarrggbb. */
enum { COLOR_TEXT_SIZE = sizeof "0xaarrggbb" };
const char *color_text(char text[static COLOR_TEXT_SIZE], uint32_t argb);

typedef struct entry entry;

typedef struct {
    const char *name;
    const char *label;
    const char *docstring;
    const entry *const *entries; /* In the order of spec.entries. */
    size_t entry_count;
} category;

/* NVTX's global domain is the one named "". A domain's entries with no category are in the one
 * named "". */
typedef struct {
    const char *name;
    const char *label;
    const char *docstring;
    const category *const *categories;
    size_t category_count;
} domain;

typedef struct {
    const char *name;
    int64_t number;
} enum_value;

typedef struct {
    const char *name;
    const char *docstring;
    const enum_value *values; /* In spec order. Two may share a number. */
    size_t value_count;
} enumeration;

/* `name` is the canonical spelling: int8 to uint64, int, size, float, double, bool, pointer, string
 * or enum. In upper case it also names the type's RANGEGEN_IMPL_ macros. */
typedef struct {
    const char *name;
    const char *c_type; /* As it stands before a parameter's name: "size_t ", "const char *". */
} field_type;

/* The built-in types, ended by one with a nullptr name. */
extern const field_type field_types[];
extern const field_type enum_type;

/* The built-in type of this name, in any letter case and with or without _t, or nullptr. */
const field_type *find_field_type(const char *name);

typedef struct {
    const char *name;
    const char *identifier; /* lower_snake_case, unique in its payload; may start with a digit. */
    const char *label;
    const char *docstring;
    const field_type *type;
    const enumeration *enumeration; /* nullptr unless the type is enum. */
} field;

/* The type as a spec writes it: a built-in's name or the enum's. */
const char *field_type_name(const field *item);

typedef struct {
    const field *fields;
    size_t count;
} payload;

typedef enum { PART_TEXT, PART_FIELD, PART_FUNCTION, PART_FILE, PART_LINE } label_part_kind;

/* By label_part_kind: "text", "field", and the built-in placeholders as a label spells them. */
extern const char *const label_part_names[PART_LINE + 1];

typedef struct {
    label_part_kind kind;
    const char *text; /* PART_TEXT: with doubled braces made single. */
    size_t field;     /* PART_FIELD: an index into the entry's payload. */
} label_part;

/* A fixed label has exactly one part, a PART_TEXT. */
typedef struct {
    const char *written;
    const label_part *parts;
    size_t part_count;
} label;

bool label_is_fixed(const label *text);
bool label_has_field(const label *text);

/* A fixed label as the profiler shows it, or any other as it was written. */
const char *label_text(const label *text);

typedef enum { ENTRY_RANGE, ENTRY_MARK, ENTRY_COUNTER, ENTRY_KIND_COUNT } entry_kind;

extern const char *const entry_kind_names[ENTRY_KIND_COUNT];
extern const char *const entry_kind_plurals[ENTRY_KIND_COUNT];

/* A range, a mark or a counter. */
struct entry {
    entry_kind kind;
    position where;
    const char *name;
    const char *macro;    /* CUDF_RANGE_ACQUIRE_GPU */
    const char *function; /* cudf_range_acquire_gpu */
    label label;
    const char *docstring;
    const domain *domain;     /* Never nullptr. */
    const category *category; /* Never nullptr, and belongs to that one domain. */
    uint32_t color;           /* 0xAARRGGBB */
    verbosity verbosity;
    payload payload; /* For a counter: one field, "value", of the counter's type. */
    payload end_payload;
    bool batch;
    const char *unit;
};

typedef struct {
    const char *file_name;       /* The base name of the spec's file. */
    const char *macro_prefix;    /* "CUDF_" or "" */
    const char *function_prefix; /* "cudf_" or "" */
    const char *docstring;
    const entry *entries; /* Ranges, then marks, then counters, each in spec order. */
    size_t entry_count;
    const domain *const *domains;
    size_t domain_count;
    const enumeration *enums;
    size_t enum_count;
    /* From the command line: what generated C takes if its build defines no other. -1 is off. */
    int max_verbosity;
    int default_verbosity;
    bool has_default_verbosity;
} spec;

#endif
