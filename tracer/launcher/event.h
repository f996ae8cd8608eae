/* One NVTX event, put together from the records that describe it. */
#ifndef TRACER_LAUNCHER_EVENT_H
#define TRACER_LAUNCHER_EVENT_H

#include "buffer.h"
#include "catalog.h"
#include "reader.h"

typedef struct {
    const name *key; /* NULL if the field has no name. */
    size_t start;    /* Where its value, as JSON, begins in the event's `values`. */
    bool plottable;  /* It is a finite number. */
} field;

/* Start it zeroed. Its buffers are reused from one event to the next. */
typedef struct {
    record_kind kind;
    uint32_t id;
    uint64_t time; /* Nanoseconds since the launch. */
    uint64_t span;
    uint32_t process;
    uint32_t pid;
    uint32_t thread;
    const name *domain; /* NULL for the global one. */
    uint32_t category;
    uint32_t color;
    bool registered; /* The label is a registered string, so there are few like it. */
    bool unfinished; /* A range that the program never ended. */
    buffer label;    /* Always terminated. */
    buffer fields;
    buffer values;
} event;

/* Reads the next event, all but its process and thread. False at the end of the stream. `presets`
 * belongs to the stream, and starts zeroed. */
bool event_read(event *next, reader *in, spool_preset presets[SPOOL_PRESETS], const catalog *all);

/* Adds to a range what its end says. A label, colour or category there replaces the range's. */
void event_merge(event *range, const event *end);

void event_free(event *unused);

static inline size_t event_field_count(const event *of) {
    return of->fields.length / sizeof(field);
}

static inline const field *event_fields(const event *of) {
    return (const field *)(const void *)of->fields.data;
}

#endif
