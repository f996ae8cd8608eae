/* The rows of the timeline and their names: processes, threads, and the extra rows for ranges that
 * overlap others of their thread without nesting. */
#ifndef TRACER_ROWS_H
#define TRACER_ROWS_H

#include "chrome.h"

typedef struct {
    map names;
    map extra;
} rows;

rows rows_new(void);

/* Names a thread, or the process if `thread` is 0. A name that the program chose outranks others.
 */
void rows_name(rows *all, uint32_t pid, uint32_t thread, const char *text, bool chosen);

/* The extra row for a range's thread and domain. Its number is no real thread's. */
uint32_t rows_extra(rows *all, const event *range);

/* Writes the names and frees them. */
void rows_finish(rows *all, chrome *trace);

#endif
