/* Reads the records of one stream file, in a fixed amount of memory and with no file kept open. */
#ifndef TRACER_READER_H
#define TRACER_READER_H

#include "session.h"

typedef struct {
    record_kind kind;
    uint32_t id;
    uint32_t word;
    uint64_t tick;    /* Of an event. */
    const char *data; /* `word` bytes, aligned, valid until the next record is read. */
    bool wide;
} record;

typedef struct {
    const session *spool;
    uint32_t number;
    uint64_t length;
    uint64_t loaded; /* How much of the stream has been put in `bytes`. */
    uint32_t epoch;
    char *bytes;
    size_t capacity;
    size_t at;
    size_t end;
} reader;

/* False if the stream's file was never completely made. */
bool reader_header(const session *spool, uint32_t number, spool_header *header);

reader reader_open(const session *spool, uint32_t number, uint64_t length);

/* False at the end, and for a last record that its writer did not live to finish. */
bool reader_next(reader *in, record *next);

void reader_close(reader *in);

#endif
