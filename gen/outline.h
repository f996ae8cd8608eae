/* A model as things, their properties and their parts, all in words, for comparing two specs. */
#ifndef GEN_OUTLINE_H
#define GEN_OUTLINE_H

#include "arena.h"
#include "model.h"

typedef struct {
    const char *name;
    const char *value;  /* As it is shown. */
    const char *change; /* The word for a change to it, such as "moved". */
    bool breaks;        /* Saved queries and filters may rely on this value. */
} property;

typedef struct {
    struct thing *things;
    size_t count;
} outline;

/* Things that share a key have the same properties, in the same order. */
typedef struct thing {
    /* What identifies it in both specs. Entries have a second key, an alias that survives a rename.
     */
    const char *keys[2];
    const char *title; /* range "copy" */
    bool removal_breaks;
    property *properties;
    size_t property_count;
    outline parts; /* Fields, categories or an enum's values. */
} thing;

outline make_outline(arena *memory, const spec *model);

#endif
