#include "decode.h"

#include "text.h"

#include <string.h>

static const char replacement[] = "\xef\xbf\xbd";

static void put_character(buffer *out, uint32_t character) {
    static const uint32_t lead[] = {0x00, 0xc0, 0xe0, 0xf0};
    if (character >= INVALID_CHARACTER || (character >= 0xd800 && character <= 0xdfff)) {
        buffer_puts(out, replacement);
        return;
    }
    int extra = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    buffer_putc(out, (char)(lead[extra] | character >> 6 * extra));
    while (extra-- > 0) {
        buffer_putc(out, (char)(0x80 | (character >> 6 * extra & 0x3f)));
    }
}

static void decode_wide(buffer *out, const char *bytes, size_t size) {
    for (uint32_t character; size >= sizeof character; size -= sizeof character) {
        memcpy(&character, bytes, sizeof character);
        put_character(out, character);
        bytes += sizeof character;
    }
}

static void decode_narrow(buffer *out, const char *bytes, size_t size) {
    static buffer terminated;
    terminated.length = 0;
    buffer_append(&terminated, bytes, size);
    const char *valid = buffer_string(&terminated);
    const char *at = valid;
    while (*at) {
        if (next_character(&at) == INVALID_CHARACTER) {
            buffer_append(out, valid, (size_t)(at - 1 - valid));
            buffer_puts(out, replacement);
            valid = at;
        }
    }
    buffer_append(out, valid, (size_t)(at - valid));
}

const char *decode(buffer *out, const void *bytes, size_t size, bool wide) {
    out->length = 0;
    (wide ? decode_wide : decode_narrow)(out, bytes, size);
    return buffer_string(out);
}
