#include "buffer.h"

#include "status.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *must_have(void *allocation) {
    if (!allocation) {
        fputs("rangegen: error: out of memory\n", stderr);
        exit(STATUS_TROUBLE);
    }
    return allocation;
}

/* Returns the end of the contents, with room for `length` bytes and a terminator. */
static char *reserve(buffer *out, size_t length) {
    if (out->capacity - out->length <= length) {
        out->capacity = 2 * (out->length + length) + 256;
        out->data = must_have(realloc(out->data, out->capacity));
    }
    return out->data + out->length;
}

void buffer_append(buffer *out, const char *bytes, size_t length) {
    memcpy(reserve(out, length), bytes, length);
    out->length += length;
}

void buffer_puts(buffer *out, const char *text) {
    buffer_append(out, text, strlen(text));
}

void buffer_putc(buffer *out, char byte) {
    *reserve(out, 1) = byte;
    out->length++;
}

void buffer_vprintf(buffer *out, const char *format, va_list arguments) {
    for (size_t needed = 0;;) {
        char *end = reserve(out, needed);
        const size_t room = out->capacity - out->length;
        va_list copy;
        va_copy(copy, arguments);
        needed = (size_t)vsnprintf(end, room, format, copy);
        va_end(copy);
        if (needed < room) {
            out->length += needed;
            return;
        }
    }
}

void buffer_printf(buffer *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(out, format, arguments);
    va_end(arguments);
}

void buffer_fill(buffer *out, const char *template, const variables values) {
    for (const char *dollar; (dollar = strchr(template, '$')); template = dollar + 2) {
        buffer_append(out, template, (size_t)(dollar - template));
        buffer_puts(out, values[(unsigned char)dollar[1]]);
    }
    buffer_puts(out, template);
}

const char *buffer_string(buffer *out) {
    *reserve(out, 0) = '\0';
    return out->data;
}

void buffer_free(buffer *out) {
    free(out->data);
    *out = (buffer){0};
}
