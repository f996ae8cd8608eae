#include "text.h"

#include <errno.h>
#include <iconv.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <wchar.h>

enum { REPLACEMENT = 0xfffd, CHUNK = 256 };

static iconv_t converter(iconv_t *kept, const char *to, const char *from) {
    if (!*kept && (*kept = iconv_open(to, from)) == (iconv_t)-1) {
        perror("rangegen-trace: error: iconv_open");
        exit(2);
    }
    return *kept;
}

static void encode(buffer *out, wchar_t *characters, size_t count) {
    static iconv_t encoder;
    for (size_t i = 0; i < count; i++) {
        const uint32_t code = (uint32_t)characters[i];
        if (code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff)) {
            characters[i] = REPLACEMENT;
        }
    }
    char bytes[4 * CHUNK];
    char *from = (char *)characters;
    char *to = bytes;
    size_t left = count * sizeof *characters;
    size_t room = sizeof bytes;
    iconv(converter(&encoder, "UTF-8", "WCHAR_T"), &from, &left, &to, &room);
    buffer_append(out, bytes, (size_t)(to - bytes));
}

void text_decode(buffer *out, const void *bytes, size_t size, bool wide) {
    static iconv_t decoder;
    char *from = (char *)bytes;
    while (size >= (wide ? sizeof(wchar_t) : 1)) {
        wchar_t characters[CHUNK];
        size_t count = 0;
        if (wide) {
            count = size / sizeof(wchar_t) < CHUNK ? size / sizeof(wchar_t) : CHUNK;
            wmemcpy(characters, (const void *)from, count);
            from += count * sizeof(wchar_t);
            size -= count * sizeof(wchar_t);
        } else {
            char *to = (char *)characters;
            size_t room = sizeof characters - sizeof(wchar_t);
            const size_t result =
                iconv(converter(&decoder, "WCHAR_T", "UTF-8"), &from, &size, &to, &room);
            count = (size_t)(to - (char *)characters) / sizeof(wchar_t);
            if (result == (size_t)-1 && errno != E2BIG) {
                characters[count++] = REPLACEMENT;
                from++;
                size--;
            }
        }
        encode(out, characters, count);
    }
}

static void escape(buffer *out, const char *text, size_t length, bool quoted) {
    size_t copied = 0;
    for (size_t i = 0; i < length; i++) {
        const unsigned char byte = (unsigned char)text[i];
        /* U+0080 to U+009F are control characters too. */
        const bool is_c1 = byte == 0xc2 && (unsigned char)text[i + 1] < 0xa0;
        if (byte < 0x20 || byte == 0x7f || is_c1) {
            buffer_append(out, text + copied, i - copied);
            i += is_c1;
            buffer_printf(out, "\\u%04x", (unsigned char)text[i]);
            copied = i + 1;
        } else if (quoted && (byte == '"' || byte == '\\')) {
            buffer_append(out, text + copied, i - copied);
            buffer_putc(out, '\\');
            copied = i;
        }
    }
    if (copied < length) {
        buffer_append(out, text + copied, length - copied);
    }
}

void text_json(buffer *out, const char *text, size_t length) {
    buffer_putc(out, '"');
    escape(out, text, length, true);
    buffer_putc(out, '"');
}

void text_printable(buffer *out, const char *text, size_t length) {
    escape(out, text, length, false);
}
