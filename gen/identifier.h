/* How names become C identifiers, and which identifiers an entry takes up. */
#ifndef GEN_IDENTIFIER_H
#define GEN_IDENTIFIER_H

#include "messages.h"
#include "table.h"

/* The name's words in lower_snake_case. Returns "" after reporting a name that gives none, or that
 * would lose a letter. */
const char *make_identifier(messages *log, const char *name, position where);

/* Takes a macro's name and a table from `entry.macro` to entries. Returns the entry for which the
 * macro is a form with a suffix, as RANGE_COPY_PUSH is for the range "copy", or NULL. */
const entry *find_suffixed(const table *macros, const char *macro);

#endif
