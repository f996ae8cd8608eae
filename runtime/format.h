/* Events as text, with no allocation. What does not fit is cut between two UTF-8 characters. */
#ifndef RUNTIME_FORMAT_H
#define RUNTIME_FORMAT_H

#include "entry.h"

enum { LABEL_SIZE = 1024, DESCRIPTION_SIZE = 4096 };

/* A string that is being written. It is terminated after every call. */
typedef struct {
    char *next;
    char *last; /* The last byte that the terminator may take. */
} writer;

static inline writer rangegen_writer(char *room, size_t size) {
    *room = '\0';
    return (writer){room, room + size - 1};
}

#define WRITER(array) rangegen_writer(array, sizeof(array))

void rangegen_write(writer *out, const char *text);

/* `text`, or else the label with its placeholders filled in. Without `values`, a label that needs
 * them gives way to the name. */
void rangegen_write_label(writer *out, const entry *item, const char *text, const uint64_t *values);

/* " (bytes=64, op=sum)", or nothing if there are no fields or no values. */
void rangegen_write_fields(writer *out, const payload *fields, const uint64_t *values);

/* Copies a string field into RANGEGEN_IMPL_STRING_SIZE bytes at most, and returns how many it took.
 */
size_t rangegen_copy_string(char *copy, uint64_t value);

/* NULL if the enum has no such number. */
const char *rangegen_enum_name(const rangegen_impl_enumeration *names, uint64_t value);

static inline double rangegen_real(uint64_t value) {
    return (union {
               uint64_t bits;
               double real;
           }){value}
        .real;
}

#endif
