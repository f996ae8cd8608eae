/* Finds the entries that no source file uses. */
#ifndef GEN_USAGE_H
#define GEN_USAGE_H

#include "messages.h"

/* Warns of each entry that is named nowhere in the files, or in the sources under the directories.
 * Returns false, with no warnings, if something could not be read. */
bool report_unused(messages *log, const spec *model, const char *const *paths, size_t path_count);

#endif
