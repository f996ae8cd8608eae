/* Turns the traced program's text into valid UTF-8. */
#ifndef TRACER_DECODE_H
#define TRACER_DECODE_H

#include "buffer.h"

#include <stdbool.h>

/* Replaces the contents of `out` with UTF-8 or wchar_t text, and returns them as a string. Whatever
 * is not a character becomes U+FFFD. */
const char *decode(buffer *out, const void *bytes, size_t size, bool wide);

#endif
