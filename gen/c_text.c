#include "c_text.h"

#include <ctype.h>
#include <string.h>

void c_string(buffer *out, const char *text) {
    const char *plain = text;
    for (; *text; text++) {
        const unsigned char byte = (unsigned char)*text;
        const bool quoted = byte == '"' || byte == '\\' || byte == '?'; /* `?` starts trigraphs. */
        if (quoted || byte < ' ' || byte > '~') {
            buffer_append(out, plain, (size_t)(text - plain));
            buffer_printf(out, quoted ? "\\%c" : "\\%03o", byte);
            plain = text + 1;
        }
    }
    buffer_append(out, plain, (size_t)(text - plain));
}

/* U+202A to U+202E and U+2066 to U+2069 reorder what an editor shows, and GCC warns of them. */
static bool is_direction_control(const unsigned char *text) {
    return text[0] == 0xe2 && ((text[1] == 0x80 && text[2] >= 0xaa && text[2] <= 0xae) ||
                               (text[1] == 0x81 && text[2] >= 0xa6 && text[2] <= 0xa9));
}

static void comment_line(buffer *out, const char *text, const char *end) {
    const char *plain = text;
    for (; text < end; text++) {
        const char *instead = nullptr;
        size_t length = 1;
        if (text[0] == '*' && text[1] == '/') {
            instead = "*\\";
        } else if (text[0] == '/' && text[1] == '*') {
            instead = "/\\";
        } else if (text[0] == '?' && text[1] == '?' && text[2] == '/') {
            instead = "?\\";
        } else if ((unsigned char)text[0] < ' ') {
            instead = " ";
        } else if (is_direction_control((const unsigned char *)text)) {
            instead = " ";
            length = 3;
        }
        if (instead) {
            buffer_append(out, plain, (size_t)(text - plain));
            buffer_puts(out, instead);
            text += length - 1;
            plain = text + 1;
        }
    }
    buffer_append(out, plain, (size_t)(end - plain));
}

void c_comment(buffer *out, const char *text, const char *margin) {
    for (;;) {
        const char *end = text + strcspn(text, "\n");
        comment_line(out, text, end);
        if (!end[strspn(end, "\n")]) {
            return;
        }
        for (text = end; *text == '\n'; text++) {
            buffer_putc(out, '\n');
            buffer_append(out, margin, strlen(margin) - (text[1] == '\n')); /* No trailing space. */
        }
    }
}

void c_upper(buffer *out, const char *text) {
    for (; *text; text++) {
        buffer_putc(out, (char)toupper((unsigned char)*text));
    }
}

const char *c_number(char digits[static 24], size_t number) {
    char *first = digits + 23;
    *first = '\0';
    do {
        *--first = (char)('0' + number % 10);
        number /= 10;
    } while (number);
    return first;
}
