/* The table of ranges by total time. */
#ifndef TRACER_SUMMARY_H
#define TRACER_SUMMARY_H

#include "event.h"

typedef struct {
    uint64_t count;
    uint64_t total;
    uint64_t longest;
} tally;

typedef struct {
    map labels;
    size_t label_memory;
    tally others; /* Ranges whose labels did not fit. */
    uint64_t ranges;
    uint64_t marks;
    uint64_t samples;
} summary;

summary summary_new(void);
void summary_add(summary *totals, const event *range, uint64_t duration);

/* Prints the table on stderr. */
void summary_print(const summary *totals);

void summary_free(summary *totals);

#endif
