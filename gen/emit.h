/* The output formats. Each appends one whole file, and escapes the spec's text for its own syntax.
 * `name` is the stem of the generated files' names. */
#ifndef GEN_EMIT_H
#define GEN_EMIT_H

#include "buffer.h"
#include "model.h"

void emit_header(buffer *out, const spec *model, const char *name);
void emit_source(buffer *out, const spec *model, const char *name);
void emit_markdown(buffer *out, const spec *model, const char *name);
void emit_json(buffer *out, const spec *model, const char *name);
void emit_nsys_report(buffer *out, const spec *model, const char *name);

#endif
