/* A spec read from a file, for the commands. */
#ifndef GEN_SPEC_FILE_H
#define GEN_SPEC_FILE_H

#include "messages.h"
#include "status.h"

typedef struct {
    const spec *model; /* nullptr if the file is unreadable or has errors. It lives in the arena. */
    messages log;
    buffer bytes;
    status read_status;
} spec_file;

spec_file open_spec(arena *memory, const char *path, warning_mode warnings);

/* Prints the messages, with any that the caller added, and returns the status that they call for.
 */
status close_spec(spec_file *file);

#endif
