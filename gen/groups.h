/* Resolves domains and categories, and sorts entries into them. */
#ifndef GEN_GROUPS_H
#define GEN_GROUPS_H

#include "color.h"

typedef struct {
    messages *log;
    const palette *colors;
    const record *defaults;
    optional_color default_color;
    bool closed; /* The spec has `domains`, so naming a domain or category does not create it. */
    const setting *default_category;
    table by_name;
    const domain **domains;
    size_t domain_count;
} grouping;

/* Takes in the spec's `domains`, and checks `defaults` against them. */
grouping make_grouping(const palette *colors, const record *root, const record *defaults);

/* Sets the entry's domain and category and adds it to them. Returns the colour that it inherits. */
optional_color place_entry(grouping *groups, const record *from, entry *out);

#endif
