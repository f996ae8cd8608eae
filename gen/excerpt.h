/* Finds places in a spec's text, counting lines and columns as libyaml does, and quotes them. */
#ifndef GEN_EXCERPT_H
#define GEN_EXCERPT_H

#include "arena.h"
#include "buffer.h"
#include "model.h"

/* Set `memory` and `text`, which is UTF-8, and zero the rest. */
typedef struct {
    arena *memory;
    const char *text;
    const char **lines; /* Filled at first use. */
    size_t line_count;
} source_text;

/* The text from this place on. It is "" if there is no such place, or if that lies so far into a
 * line that no person wrote it. */
const char *source_at(source_text *source, position where);

position source_end(source_text *source);

/* Appends the line, or the part of a long one around the place, and under it `caret`. */
void put_excerpt(buffer *out, source_text *source, position where, const char *caret);

#endif
