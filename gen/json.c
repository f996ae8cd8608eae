#include "json.h"

#include <inttypes.h>

void json_quote(buffer *out, const char *text) {
    buffer_putc(out, '"');
    for (; *text; text++) {
        if (*text == '\n') {
            buffer_puts(out, "\\n");
        } else if ((uint8_t)*text < ' ') {
            buffer_printf(out, "\\u%04x", (uint8_t)*text);
        } else {
            if (*text == '"' || *text == '\\') {
                buffer_putc(out, '\\');
            }
            buffer_putc(out, *text);
        }
    }
    buffer_putc(out, '"');
}

static void new_line(const json *to) {
    buffer_putc(to->out, '\n');
    for (size_t i = 0; i < to->depth; i++) {
        buffer_puts(to->out, "  ");
    }
}

void json_raw(json *to, const char *key, const char *value) {
    if (to->depth) {
        buffer_puts(to->out, to->has_items ? "," : "");
        new_line(to);
    }
    if (key) {
        json_quote(to->out, key);
        buffer_puts(to->out, ": ");
    }
    buffer_puts(to->out, value);
    to->has_items = true;
}

void json_open(json *to, const char *key, char bracket) {
    json_raw(to, key, (const char[]){bracket, '\0'});
    to->depth++;
    to->has_items = false;
}

void json_close(json *to, char bracket) {
    to->depth--;
    if (to->has_items) {
        new_line(to);
    }
    buffer_putc(to->out, bracket);
    buffer_puts(to->out, to->depth ? "" : "\n");
    to->has_items = true;
}

void json_string(json *to, const char *key, const char *text) {
    json_raw(to, key, text ? "" : "null");
    if (text) {
        json_quote(to->out, text);
    }
}

void json_integer(json *to, const char *key, int64_t number) {
    json_raw(to, key, "");
    buffer_printf(to->out, "%" PRId64, number);
}
