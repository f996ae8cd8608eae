/* A growing piece of output. Start it zeroed. Running out of memory ends the program with status 2.
 */
#ifndef GEN_BUFFER_H
#define GEN_BUFFER_H

#include <stdarg.h>
#include <stddef.h>

typedef struct {
    char *data; /* Not terminated: see buffer_string. */
    size_t length;
    size_t capacity;
} buffer;

/* What `$A` to `$z` stand for in a template, indexed by the letter. */
typedef const char *variables['z' + 1];

/* Returns what malloc or realloc gave, unless that is NULL. */
void *must_have(void *allocation) __attribute__((returns_nonnull));

void buffer_append(buffer *out, const char *bytes, size_t length);
void buffer_puts(buffer *out, const char *text);
void buffer_putc(buffer *out, char byte);
void buffer_printf(buffer *out, const char *format, ...) __attribute__((format(printf, 2, 3)));
void buffer_vprintf(buffer *out, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));

/* Appends `template` with each `$` and the letter after it replaced. Values are copied as they are.
 */
void buffer_fill(buffer *out, const char *template, const variables values);

/* The contents as a string, valid until the next change. */
const char *buffer_string(buffer *out);

void buffer_free(buffer *out);

#endif
