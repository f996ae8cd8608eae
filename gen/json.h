/* Writes indented JSON. A `key` is NULL inside an array and at the top. */
#ifndef GEN_JSON_H
#define GEN_JSON_H

#include "buffer.h"

#include <stdbool.h>
#include <stdint.h>

/* Set `out` and zero the rest. */
typedef struct {
    buffer *out;
    size_t depth;
    bool has_items; /* In the innermost open object or array. */
} json;

/* A string in quotes. It is a Python literal of the same string too. */
void json_quote(buffer *out, const char *text);

/* `bracket` is one of {, [, } and ]. */
void json_open(json *to, const char *key, char bracket);
void json_close(json *to, char bracket);

/* NULL gives null. */
void json_string(json *to, const char *key, const char *text);
void json_integer(json *to, const char *key, int64_t number);

/* `value` is already JSON. */
void json_raw(json *to, const char *key, const char *value);

#endif
