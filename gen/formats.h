/* The table of output formats, which --emit, --help and generate read. */
#ifndef GEN_FORMATS_H
#define GEN_FORMATS_H

#include "buffer.h"
#include "model.h"

typedef struct {
    const char *name;
    const char *suffix; /* Follows NAME in the file's name. */
    const char *description;
    const char *signature; /* Near the start of every such file. */
    bool by_default;
    void (*emit)(buffer *out, const spec *model, const char *name);
} format;

extern const format formats[];
extern const size_t format_count;

#endif
