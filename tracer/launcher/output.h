/* The trace file: its name, and its writing. */
#ifndef TRACER_OUTPUT_H
#define TRACER_OUTPUT_H

#include "buffer.h"

#include <stdbool.h>
#include <sys/types.h>

typedef struct {
    buffer path;
    int file;
    int error;
    buffer pending; /* Append here, and call output_drain now and then. */
} output;

/* Expands %p, %h, %q{VAR} and %% in `pattern`, and fails unless that file can be written. It
 * neither leaves a new file nor changes an old one. */
void output_prepare(output *out, const char *pattern, pid_t command);

void output_open(output *out);

/* Writes what is pending, if that is enough to be worth a system call. */
void output_drain(output *out);

/* If any write failed, this reports it, removes the partial file and returns false. */
bool output_close(output *out);

#endif
