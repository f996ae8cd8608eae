/* Start/end ranges. A handle has room for one id, and each back end has its own. */
#ifndef RUNTIME_SPANS_H
#define RUNTIME_SPANS_H

#include "entry.h"

/* Returns the id for the handle, which is not 0. */
uint64_t rangegen_span_start(const entry *item, const char *text, const uint64_t *values);
void rangegen_span_end(const entry *item, uint64_t id, const uint64_t *values);

/* Under the nesting check, visits each range that this process started and has not ended, with the
 * id that the check gave it. */
void rangegen_each_open_span(void (*visit)(const entry *item, uint64_t id));

#endif
