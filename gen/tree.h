/* Turns YAML into a tree whose nodes know their place. Only this module uses libyaml.
 *
 * Aliases and merge keys are already expanded, and a mapping's keys are distinct scalars. */
#ifndef GEN_TREE_H
#define GEN_TREE_H

#include "messages.h"

typedef enum { NODE_EMPTY, NODE_SCALAR, NODE_LIST, NODE_MAPPING } node_kind;

typedef struct node {
    node_kind kind;
    bool plain; /* A scalar with no quotes and no tag. */
    position where;
    const char *text;         /* For NODE_EMPTY, as it was spelled: "", "~" or "null". */
    const struct node *items; /* A mapping's keys and values alternate. */
    size_t count;
} node;

/* Returns nullptr after a fault that makes the rest unreadable. `bytes` must be followed by a NUL,
 * and must outlive `log`, whose source text this sets. */
const node *parse_tree(messages *log, const char *bytes, size_t length);

/* Reports an error if the text at this place, which YAML takes for a comment, looks like a colour.
 */
bool report_unquoted_color(messages *log, position where);

#endif
