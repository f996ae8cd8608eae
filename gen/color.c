#include "color.h"

#include "declare.h"
#include "spec_limits.h"
#include "suggest.h"
#include "text.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static constexpr uint32_t OPAQUE = 0xff000000;

static int by_name(const void *name, const void *color) {
    return strcasecmp(name, ((const css_color *)color)->name);
}

/* A CSS name or a number. */
static optional_color parse_color(const char *text) {
    const size_t prefix = *text == '#' ? 1 : strncasecmp(text, "0x", 2) == 0 ? 2 : 0;
    if (!prefix) {
        const css_color *css = bsearch(text, css_colors, CSS_COLOR_COUNT, sizeof *css, by_name);
        return (optional_color){css != nullptr, css ? OPAQUE | css->rgb : 0};
    }
    const char *digits = text + prefix;
    const size_t count = consists_of(digits, HEX_DIGITS) ? strlen(digits) : 0;
    /* Eight digits after # are refused: CSS puts alpha last, and NVTX puts it first. */
    return (optional_color){count == 6 || (count == 8 && prefix == 2),
                            (uint32_t)strtoul(digits, nullptr, 16) | (count == 6 ? OPAQUE : 0)};
}

static void report_unknown(const palette *colors, const setting *written) {
    report_error(colors->log, written->where, "unknown color \"%s\"", written->text);
    suggestion search = {.log = colors->log, .wrong = written->text};
    suggest_keys(&search, &colors->own);
    for (size_t i = 0; i < CSS_COLOR_COUNT; i++) {
        suggest_word(&search, css_colors[i].name);
    }
    if (!report_suggestion(&search)) {
        report_advice(colors->log,
                      "write a key of \"colors\", a CSS name, \"#RRGGBB\", 0xRRGGBB or 0xAARRGGBB");
    }
}

/* Follows the spec's own names, from the `color` of `from`. A fault is reported only if it lies in
 * that record, since every definition is itself resolved once. */
static optional_color follow(const palette *colors, const record *from, bool is_definition) {
    const record *current = from;
    for (size_t hops = 0; hops < (size_t)MAX_COLOR_CHAIN + !is_definition; hops++) {
        const setting *written = current->settings[KEY_COLOR];
        if (!written) {
            return (optional_color){};
        }
        const record *next =
            colors->own.count
                ? table_find(&colors->own, lower_case(colors->log->memory, written->text))
                : nullptr;
        /* `green: green` means CSS's green. */
        if (!next || next == current) {
            const optional_color color = parse_color(written->text);
            if (!color.set && current == from) {
                report_unknown(colors, written);
            }
            return color;
        }
        current = next;
    }
    if (is_definition) {
        report_error(colors->log, from->where,
                     "color \"%s\" is defined in a circle, or through more than %d names",
                     text_of(from, KEY_NAME, ""), MAX_COLOR_CHAIN);
    }
    return (optional_color){};
}

palette make_palette(messages *log, const record *root) {
    palette colors = {.log = log, .own.memory = log->memory};
    const setting all = records_of(root, KEY_COLORS);
    for (size_t i = 0; i < all.count; i++) {
        const char *name = lower_case(log->memory, text_of(&all.records[i], KEY_NAME, ""));
        declare(log, &colors.own, "color", name, &all.records[i]);
    }
    for (size_t i = 0; i < all.count; i++) {
        follow(&colors, &all.records[i], true);
    }
    return colors;
}

optional_color resolve_color(const palette *colors, const record *from, optional_color inherited) {
    return text_of(from, KEY_COLOR, nullptr) ? follow(colors, from, false) : inherited;
}

uint32_t derive_color(const char *identifier) {
    /* For each sixth of the colour wheel: where the highest and the changing channel go. */
    static const uint8_t shifts[6][2] = {{16, 8}, {8, 16}, {8, 0}, {0, 8}, {0, 16}, {16, 0}};
    const uint32_t hash = hash_text(identifier);
    const uint32_t sixth = (hash >> 16) % 6;
    const uint32_t lowest = 0x50 + (hash & 0x1f);
    const uint32_t span = 0x70 + (hash >> 5 & 0x1f);
    const uint32_t changing = span * (hash >> 10 & 0x3f) / 0x3f;
    return OPAQUE + lowest * 0x010101 + (span << shifts[sixth][0]) + (changing << shifts[sixth][1]);
}
