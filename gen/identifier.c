#include "identifier.h"

#include "text.h"

#include <ctype.h>
#include <string.h>

/* Unicode's blocks of spaces, punctuation and symbols. Anything else outside ASCII may be a letter.
 */
static const uint32_t separators[][2] = {
    {0x80, 0xa9},     {0xab, 0xb1},     {0xb4, 0xb4},     {0xb6, 0xb8},     {0xbb, 0xbb},
    {0xbf, 0xbf},     {0xd7, 0xd7},     {0xf7, 0xf7},     {0x2000, 0x206f}, {0x20a0, 0x20cf},
    {0x2122, 0x2122}, {0x2190, 0x245f}, {0x2500, 0x2775}, {0x2794, 0x2bff}, {0x2e00, 0x2e7f},
    {0x3000, 0x3004}, {0x3008, 0x3020}, {0x30fb, 0x30fb}, {0xfe00, 0xfe19}, {0xfe30, 0xfe6f},
    {0xfeff, 0xff0f}, {0xff1a, 0xff20}, {0xff3b, 0xff40}, {0xff5b, 0xff65}, {0x1f300, 0x1faff},
};

enum { RANGES = 1 << ENTRY_RANGE, MARKS = 1 << ENTRY_MARK, COUNTERS = 1 << ENTRY_COUNTER };

/* Each is one word, so two macros with suffixes are equal only if their stems are. */
static const struct {
    const char *text;
    uint32_t kinds;
    bool needs_end_payload;
} suffixes[] = {
    {"_PUSH", RANGES, false},       {"_POP", RANGES, false},
    {"_START", RANGES, false},      {"_END", RANGES, false},
    {"_TIMED", RANGES, false},      {"_RESULT", RANGES, true},
    {"_ID", RANGES | MARKS, false}, {"_ENABLED", RANGES | MARKS | COUNTERS, false},
};

static bool is_separator(uint32_t character) {
    for (size_t i = 0; i < COUNT_OF(separators) && character >= separators[i][0]; i++) {
        if (character <= separators[i][1]) {
            return true;
        }
    }
    return character < 0x80 && !isalnum((int)character);
}

/* For a character that follows a letter or digit: acquire|Gpu and GPU|Copy, but H2D and GPUs. */
static bool starts_word(const uint8_t *at) {
    return isupper(at[0]) &&
           (islower(at[-1]) || (islower(at[1]) && (at[1] != 's' || isalpha(at[2]))));
}

const char *make_identifier(messages *log, const char *name, position where) {
    char *identifier = arena_array(log->memory, 2 * strlen(name) + 1, 1);
    char *end = identifier;
    bool after_gap = false;
    for (const char *next = name; *next;) {
        const char *at = next;
        const uint32_t character = next_character(&next);
        if (is_separator(character)) {
            after_gap = true;
            continue;
        }
        if (character >= 0x80) {
            report_error(
                log, where,
                "\"%.*s\" in \"%s\" cannot be part of a C identifier; spell the name in ASCII, and put what the profiler should show in \"label\"",
                (int)(next - at), at, name);
            return "";
        }
        if (end > identifier && (after_gap || starts_word((const uint8_t *)at))) {
            *end++ = '_';
        }
        *end++ = (char)tolower((int)character);
        after_gap = false;
    }
    if (end == identifier) {
        report_error(log, where, "\"%s\" gives no C identifier; it needs an ASCII letter or digit",
                     name);
    }
    return identifier;
}

table index_macros(arena *memory, const spec *model) {
    table macros = {.memory = memory};
    table_reset(&macros, model->entry_count);
    for (size_t i = 0; i < model->entry_count; i++) {
        table_add(&macros, model->entries[i].macro, &model->entries[i]);
    }
    return macros;
}

const entry *find_suffixed(const table *macros, const char *macro) {
    const char *last_word = strrchr(macro, '_');
    for (size_t i = 0; last_word && i < COUNT_OF(suffixes); i++) {
        if (strcmp(last_word, suffixes[i].text) == 0) {
            const entry *owner =
                table_find(macros, arena_copy(macros->memory, macro, (size_t)(last_word - macro)));
            if (owner && (suffixes[i].kinds >> owner->kind & 1) &&
                (owner->end_payload.count || !suffixes[i].needs_end_payload)) {
                return owner;
            }
        }
    }
    return nullptr;
}
