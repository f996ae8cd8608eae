/* The launcher's own messages. They go to stderr, since stdout is the command's. */
#ifndef TRACER_REPORT_H
#define TRACER_REPORT_H

#include "status.h"

#include <stddef.h>

void report(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Reports an error and exits with STATUS_TROUBLE. */
_Noreturn void fail(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Zeroed memory. Fails if there is none. */
void *allocate(size_t count, size_t size) __attribute__((returns_nonnull));

#endif
