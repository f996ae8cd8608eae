/* The keys that a spec may have. Loading, "did you mean" and the JSON Schema all read this table.
 */
#ifndef GEN_KEYS_H
#define GEN_KEYS_H

#include <stddef.h>

/* Top-level keys that start with this are the user's own, as a home for anchors. */
#define EXTENSION_PREFIX "x-"

/* A JSON file has no comments, so this top-level key is how it tells an editor its schema. */
#define SCHEMA_KEY "$schema"

typedef enum {
    KEY_BATCH,
    KEY_CATEGORIES,
    KEY_CATEGORY,
    KEY_COLOR,
    KEY_COLORS,
    KEY_COUNTERS,
    KEY_DEFAULTS,
    KEY_DOCSTRING,
    KEY_DOMAIN,
    KEY_DOMAINS,
    KEY_END_PAYLOAD,
    KEY_ENUMS,
    KEY_LABEL,
    KEY_MARKS,
    KEY_NAME,
    KEY_NUMBER,
    KEY_PAYLOAD,
    KEY_PREFIX,
    KEY_RANGES,
    KEY_TYPE,
    KEY_UNIT,
    KEY_VALUES,
    KEY_VERBOSITY,
    KEY_COUNT
} key_id;

extern const char *const key_names[KEY_COUNT];

/* False and true, in turn. */
extern const char *const boolean_names[6];

/* What a key's value looks like. All but the last two are scalars. */
typedef enum {
    SHAPE_TEXT,
    SHAPE_DOCSTRING,
    SHAPE_COLOR,
    SHAPE_VERBOSITY,
    SHAPE_FIELD_TYPE,
    SHAPE_COUNTER_TYPE,
    SHAPE_BOOLEAN,
    SHAPE_NUMBER,
    SHAPE_RECORD,     /* One mapping of the keys of `inner`. */
    SHAPE_COLLECTION, /* Named records, as a list or as a mapping keyed by name. */
} shape;

typedef struct section section;

typedef struct {
    key_id id;
    shape value;
    const char *description;
    const section *inner;
    bool required;
    bool shorthand; /* `NAME: VALUE` in a collection sets this key. */
} key;

/* One kind of mapping. */
struct section {
    const char *name;
    const char *noun; /* With its article, for messages. */
    const key *keys;
    size_t key_count;
};

extern const section spec_section;

/* These return nullptr if the section has no such key. */
const key *find_key(const section *kind, const char *name);
const key *shorthand_key(const section *kind);

#endif
