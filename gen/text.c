#include "text.h"

#include <ctype.h>
#include <string.h>

uint32_t next_character(const char **text) {
    static const uint32_t smallest[] = {0, 0x80, 0x800, 0x10000};
    const uint8_t *bytes = (const uint8_t *)(*text)++;
    if (bytes[0] < 0x80) {
        return bytes[0];
    }
    const size_t extra = bytes[0] >= 0xf0 ? 3 : bytes[0] >= 0xe0 ? 2 : 1;
    uint32_t character = bytes[0] & (0x7fU >> (extra + 1));
    for (size_t i = 1; i <= extra; i++) {
        if ((bytes[i] & 0xc0) != 0x80) {
            return INVALID_CHARACTER;
        }
        character = character << 6 | (bytes[i] & 0x3fU);
    }
    if (bytes[0] < 0xc0 || bytes[0] > 0xf4 || character < smallest[extra] || character > 0x10ffff ||
        (character >= 0xd800 && character <= 0xdfff)) {
        return INVALID_CHARACTER;
    }
    *text += extra;
    return character;
}

bool is_control(uint32_t character) {
    return character < 0x20 || (character >= 0x7f && character < 0xa0);
}

bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool is_one_of(char byte, const char *set) {
    return byte && strchr(set, byte);
}

bool consists_of(const char *text, const char *set) {
    return !text[strspn(text, set)];
}

const char *base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static char *converted(arena *memory, const char *text, int (*convert)(int)) {
    char *copy = arena_copy(memory, text, strlen(text));
    for (char *byte = copy; *byte; byte++) {
        *byte = (char)convert((uint8_t)*byte);
    }
    return copy;
}

char *lower_case(arena *memory, const char *text) {
    return converted(memory, text, tolower);
}

char *upper_case(arena *memory, const char *text) {
    return converted(memory, text, toupper);
}

void put_printable(buffer *out, const char *text) {
    while (*text) {
        const char *start = text;
        const uint32_t character = next_character(&text);
        if (character == '\n') {
            buffer_puts(out, "\\n");
        } else if (character == INVALID_CHARACTER || is_control(character)) {
            buffer_printf(out, "\\x%02x", (uint8_t)text[-1]);
        } else {
            buffer_append(out, start, (size_t)(text - start));
        }
    }
}
