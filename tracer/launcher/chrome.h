/* Writes events in Chrome's Trace Event Format, one to a line. */
#ifndef TRACER_CHROME_H
#define TRACER_CHROME_H

#include "event.h"
#include "output.h"

/* What the trace calls the domain that has no name, as Nsight Systems does. */
#define CHROME_GLOBAL_DOMAIN "NVTX"

typedef struct {
    output *out;
    const catalog *all;
    uint64_t lines;
    map styles;
} chrome;

void chrome_begin(chrome *trace, output *out, const catalog *all);
void chrome_end(chrome *trace, uint64_t lost_calls);

/* A push/pop range, drawn on the row of the thread `row`. */
void chrome_range(chrome *trace, const event *range, uint32_t row, uint64_t end);

/* A start/end range. */
void chrome_span(chrome *trace, const event *span, uint32_t end_thread, uint64_t end);

void chrome_mark(chrome *trace, const event *mark);
void chrome_sample(chrome *trace, const event *sample);

/* Names a row, or the process itself if `row` is 0. */
void chrome_name(chrome *trace, uint32_t pid, uint32_t row, const char *text);

#endif
