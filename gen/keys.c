#include "keys.h"

#include "arena.h"

#include <string.h>

const char *const key_names[KEY_COUNT] = {
    [KEY_BATCH] = "batch",
    [KEY_CATEGORIES] = "categories",
    [KEY_CATEGORY] = "category",
    [KEY_COLOR] = "color",
    [KEY_COLORS] = "colors",
    [KEY_COUNTERS] = "counters",
    [KEY_DEFAULTS] = "defaults",
    [KEY_DOCSTRING] = "docstring",
    [KEY_DOMAIN] = "domain",
    [KEY_DOMAINS] = "domains",
    [KEY_END_PAYLOAD] = "end_payload",
    [KEY_ENUMS] = "enums",
    [KEY_LABEL] = "label",
    [KEY_MARKS] = "marks",
    [KEY_NAME] = "name",
    [KEY_NUMBER] = "number",
    [KEY_PAYLOAD] = "payload",
    [KEY_PREFIX] = "prefix",
    [KEY_RANGES] = "ranges",
    [KEY_TYPE] = "type",
    [KEY_UNIT] = "unit",
    [KEY_VALUES] = "values",
    [KEY_VERBOSITY] = "verbosity",
};

const char *const boolean_names[] = {"false", "true", "no", "yes", "off", "on"};

#define KEY(key_id, key_shape, ...) \
    {.id = KEY_##key_id, .value = SHAPE_##key_shape, .description = __VA_ARGS__}

#define SECTION(id, section_noun, ...)            \
    static const key id##_keys[] = {__VA_ARGS__}; \
    static const section id##_section = {#id, section_noun, id##_keys, COUNT_OF(id##_keys)}

#define NAME KEY(NAME, TEXT, "The name by which the spec refers to it.", .required = true)
#define C_NAME                                                                      \
    KEY(NAME, TEXT, "Gives the C identifier: \"Acquire GPU\" becomes ACQUIRE_GPU.", \
        .required = true)
#define LABEL KEY(LABEL, TEXT, "What the profiler shows. The default is the name.")
#define DOCSTRING KEY(DOCSTRING, DOCSTRING, "Markdown for the reference and for doc comments.")
#define COLOR_HELP "A key of colors, a CSS name, \"#RRGGBB\" in quotes, 0xRRGGBB or 0xAARRGGBB."
#define COLOR KEY(COLOR, COLOR, COLOR_HELP)
#define DOMAIN KEY(DOMAIN, TEXT, "A domain's name, or \"\" for NVTX's global domain.")
#define CATEGORY KEY(CATEGORY, TEXT, "The name of a category of the domain, or \"\" for none.")
#define VERBOSITY KEY(VERBOSITY, VERBOSITY, "The lowest level at which it is on.")
#define EVENT_KEYS                                                                        \
    C_NAME,                                                                               \
        KEY(LABEL, TEXT,                                                                  \
            "What the profiler shows. May hold {field}, {function}, {file} and {line}."), \
        COLOR, DOMAIN, CATEGORY, VERBOSITY, DOCSTRING,                                    \
        KEY(PAYLOAD, COLLECTION, "Typed values that the call takes.", .inner = &field_section)

SECTION(field, "a field", C_NAME,
        KEY(TYPE, FIELD_TYPE, "A built-in type or an enum's name.", .required = true,
            .shorthand = true),
        LABEL, DOCSTRING);

SECTION(range, "a range", EVENT_KEYS,
        KEY(END_PAYLOAD, COLLECTION, "Typed values known only at the end.",
            .inner = &field_section),
        KEY(BATCH, BOOLEAN, "Send in batches: far cheaper, but cannot trigger a capture."));

SECTION(mark, "a mark", EVENT_KEYS);

SECTION(counter, "a counter", C_NAME, LABEL, DOMAIN, VERBOSITY, DOCSTRING,
        KEY(TYPE, COUNTER_TYPE, "The type of its values. The default is int64."),
        KEY(UNIT, TEXT, "What it counts, such as bytes."));

SECTION(category, "a category", NAME, LABEL, COLOR, DOCSTRING);

SECTION(domain, "a domain", NAME, LABEL, COLOR, DOCSTRING,
        KEY(CATEGORIES, COLLECTION, "The categories of this domain.", .inner = &category_section));

SECTION(value, "an enum value", NAME,
        KEY(NUMBER, NUMBER, "The default is one more than the value before, from 0.",
            .shorthand = true));

SECTION(enum, "an enum", NAME, DOCSTRING,
        KEY(VALUES, COLLECTION, "A list counted from 0, or a mapping of name to number.",
            .inner = &value_section, .required = true, .shorthand = true));

SECTION(color, "a color", NAME, KEY(COLOR, COLOR, COLOR_HELP, .required = true, .shorthand = true));

SECTION(defaults, "\"defaults\"", COLOR, DOMAIN, CATEGORY, VERBOSITY);

static const key spec_keys[] = {
    KEY(RANGES, COLLECTION, "Spans of time.", .inner = &range_section),
    KEY(MARKS, COLLECTION, "Instants.", .inner = &mark_section),
    KEY(COUNTERS, COLLECTION, "Values plotted over time.", .inner = &counter_section),
    KEY(DOMAINS, COLLECTION, "If given, every domain and category must be here.",
        .inner = &domain_section),
    KEY(ENUMS, COLLECTION, "Named numbers, for use as field types.", .inner = &enum_section),
    KEY(COLORS, COLLECTION, "Your own color names.", .inner = &color_section),
    KEY(DEFAULTS, RECORD, "What ranges, marks and counters get unless they say.",
        .inner = &defaults_section),
    KEY(PREFIX, TEXT, "Starts every generated name: cudf gives CUDF_RANGE_X."),
    DOCSTRING,
};
const section spec_section = {"spec", "the spec", spec_keys, COUNT_OF(spec_keys)};

const key *find_key(const section *kind, const char *name) {
    for (const key *each = kind->keys; each < kind->keys + kind->key_count; each++) {
        if (strcmp(key_names[each->id], name) == 0) {
            return each;
        }
    }
    return nullptr;
}

const key *shorthand_key(const section *kind) {
    for (const key *each = kind->keys; each < kind->keys + kind->key_count; each++) {
        if (each->shorthand) {
            return each;
        }
    }
    return nullptr;
}
