/* Makes the traced program's text safe to write. */
#ifndef TRACER_TEXT_H
#define TRACER_TEXT_H

#include "buffer.h"

#include <stdbool.h>

/* Appends UTF-8 or wchar_t text as valid UTF-8, with U+FFFD for whatever is not a character. */
void text_decode(buffer *out, const void *bytes, size_t size, bool wide);

/* Appends valid UTF-8 as a JSON string, with its quotes. */
void text_json(buffer *out, const char *text, size_t length);

/* Appends valid UTF-8 with its control characters spelled out, so that no terminal obeys them. */
void text_printable(buffer *out, const char *text, size_t length);

#endif
