/* The one rule for things that the spec refers to by name: each has a name, and no two share it. */
#ifndef GEN_DECLARE_H
#define GEN_DECLARE_H

#include "load.h"
#include "table.h"

/* Adds `name` to a table from names to records. Returns false if the name is empty or taken, which
 * has then been reported. */
bool declare(messages *log, table *names, const char *noun, const char *name, const record *from);

#endif
