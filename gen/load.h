/* Checks a tree against the table of keys, and reduces the ways of writing a spec to one form. */
#ifndef GEN_LOAD_H
#define GEN_LOAD_H

#include "keys.h"
#include "tree.h"

typedef struct record record;

/* The value of one key. */
typedef struct {
    position where;
    const char *text;      /* For a scalar. */
    const record *records; /* For a collection, or the one of SHAPE_RECORD. */
    size_t count;
} setting;

/* A key that is absent, empty or already reported as wrong has nullptr. That goes for required keys
 * too, so that later stages can go on to find further faults. */
struct record {
    position where; /* Of its name, if it has one. */
    const setting *settings[KEY_COUNT];
};

const record *load_records(messages *log, const node *root);

/* A key's text, or `otherwise` if that is absent or "". */
const char *text_of(const record *from, key_id id, const char *otherwise);

/* A key's records. If it is absent there are none. */
setting records_of(const record *from, key_id id);

#endif
