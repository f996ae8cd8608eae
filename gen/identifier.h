/* How names become C identifiers, and which identifiers an entry takes up. */
#ifndef GEN_IDENTIFIER_H
#define GEN_IDENTIFIER_H

#include "messages.h"
#include "table.h"

/* The name's words in lower_snake_case. Returns "" after reporting a name that gives none, or that
 * would lose a letter. */
const char *make_identifier(messages *log, const char *name, position where);

/* A table from `entry.macro` to the first entry that has it. */
table index_macros(arena *memory, const spec *model);

/* The entry that has this macro as a form with a suffix, as the range "copy" has RANGE_COPY_PUSH,
 * or nullptr. */
const entry *find_suffixed(const table *macros, const char *macro);

#endif
