#include "excerpt.h"

#include "text.h"

#include <inttypes.h>

enum { MAX_COLUMN = 4096, SHOWN_BEFORE = 100, SHOWN_AFTER = 100 };

static bool ends_line(uint32_t character) {
    return character == '\0' || character == '\n' || character == '\r' || character == 0x85 ||
           character == 0x2028 || character == 0x2029;
}

/* Steps past one character, unless the line ends here. */
static bool step(const char **at) {
    const char *next = *at;
    if (ends_line(next_character(&next))) {
        return false;
    }
    *at = next;
    return true;
}

static void index_lines(source_text *source) {
    if (source->lines) {
        return;
    }
    const char *at = source->text + (starts_with(source->text, "\xef\xbb\xbf") ? 3 : 0);
    for (;;) {
        source->lines = arena_grow(source->memory, source->lines, source->line_count, sizeof at);
        source->lines[source->line_count++] = at;
        while (step(&at)) {
        }
        at += starts_with(at, "\r\n");
        if (!next_character(&at)) {
            return;
        }
    }
}

const char *source_at(source_text *source, position where) {
    index_lines(source);
    if (where.line > source->line_count || where.column > MAX_COLUMN) {
        return "";
    }
    const char *at = source->lines[where.line - 1];
    for (uint32_t column = 1; column < where.column && step(&at); column++) {
    }
    return at;
}

position source_end(source_text *source) {
    index_lines(source);
    position end = {(uint32_t)source->line_count, 1};
    for (const char *at = source->lines[end.line - 1]; step(&at);) {
        end.column++;
    }
    return end;
}

/* Blank space as wide as a terminal draws the character. */
static const char *space_under(uint32_t character) {
    static const uint32_t wide[][2] = {{0x1100, 0x115f},  {0x2e80, 0xa4cf}, {0xac00, 0xd7a3},
                                       {0xf900, 0xfaff},  {0xff00, 0xff60}, {0x1f300, 0x1faff},
                                       {0x20000, 0x3fffd}};
    for (size_t i = 0; i < COUNT_OF(wide); i++) {
        if (character >= wide[i][0] && character <= wide[i][1]) {
            return "  ";
        }
    }
    return character == '\t' ? "\t" : character >= 0x300 && character <= 0x36f ? "" : " ";
}

void put_excerpt(buffer *out, source_text *source, position where, const char *caret) {
    const uint32_t first = where.column > SHOWN_BEFORE ? where.column - SHOWN_BEFORE / 2 : 1;
    const char *at = source_at(source, (position){where.line, first});
    if (!*at) {
        return;
    }
    buffer under = {};
    buffer_printf(out, "%5" PRIu32 " | %s", where.line, first > 1 ? "..." : "");
    buffer_printf(&under, "%*s | %s", where.line > 99999 ? 6 : 5, "", first > 1 ? "   " : "");
    const char *start = at;
    for (uint32_t column = first; step(&at); column++) {
        if (column > where.column + SHOWN_AFTER) {
            buffer_puts(out, "...");
            break;
        }
        const char *bytes = start;
        const uint32_t character = next_character(&start);
        if (character == INVALID_CHARACTER || (is_control(character) && character != '\t')) {
            buffer_putc(out, '?');
        } else {
            buffer_append(out, bytes, (size_t)(at - bytes));
        }
        buffer_puts(&under, column < where.column ? space_under(character) : "");
    }
    buffer_printf(out, "\n%s%s\n", buffer_string(&under), caret);
    buffer_free(&under);
}
