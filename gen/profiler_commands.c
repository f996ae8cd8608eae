#include "profiler_commands.h"

#include "text.h"

#include <ctype.h>
#include <string.h>

/* One line, whatever the word holds. */
static void put_shell_word(buffer *out, const char *word) {
    buffer_putc(out, '\'');
    while (*word) {
        size_t plain = 0;
        while ((uint8_t)word[plain] >= ' ' && word[plain] != '\'') {
            plain++;
        }
        buffer_append(out, word, plain);
        word += plain;
        if (*word == '\'') {
            buffer_puts(out, "'\\''");
        } else if (*word) {
            buffer_printf(out, "'$'\\%03o''", (uint8_t)*word);
        }
        word += *word != '\0';
    }
    buffer_putc(out, '\'');
}

static void put_backslashed(buffer *out, const char *text, const char *special) {
    while (*text) {
        const size_t plain = strcspn(text, special);
        buffer_append(out, text, plain);
        text += plain;
        if (*text) {
            buffer_putc(out, '\\');
            buffer_putc(out, *text++);
        }
    }
}

/* Its help names only the "@", but nsys 2026.1 aborts on a lone backslash. */
static void put_nsys_name(buffer *out, const char *text) {
    put_backslashed(out, text, "@\\");
}

static bool nsys_can_match(const char *text) {
    return !strchr(text, '"') && (!*text || text[strlen(text) - 1] != '\\');
}

bool nsys_can_capture(const entry *range) {
    return nsys_can_match(range->label.written) && nsys_can_match(range->domain->label);
}

static void put_ncu_name(buffer *out, const char *text) {
    put_backslashed(out, text, "@,[]/*+");
}

/* Outside a regular expression, ncu 2025.3 matches no semicolon, and few backslashes. */
static bool ncu_takes_name(const char *text) {
    return !strpbrk(text, ";\\") && !starts_with(text, "regex:");
}

/* A hexadecimal escape means nothing to the filter around the expression. */
static void put_ncu_literal(buffer *out, const char *text) {
    for (; *text; text++) {
        if (ispunct((uint8_t)*text) && !is_one_of(*text, "_-:")) {
            buffer_printf(out, "\\x%02x", (uint8_t)*text);
        } else {
            buffer_putc(out, *text);
        }
    }
}

/* A wildcard suits a field, unless it would be the whole label and so match every range. */
static bool has_wildcards(const label *text) {
    return label_has_field(text) && text->part_count > 1;
}

/* ncu searches for an expression, so each is anchored. */
static void put_ncu_expression(buffer *out, const entry *range) {
    const label *text = &range->label;
    buffer_puts(out, "regex:^");
    put_ncu_literal(out, range->domain->label);
    buffer_puts(out, *range->domain->label ? "$@^" : "");
    for (const label_part *part = text->parts; part < text->parts + text->part_count; part++) {
        if (part->kind == PART_TEXT) {
            put_ncu_literal(out, part->text);
        } else if (has_wildcards(text)) {
            buffer_puts(out, ".*");
        } else if (part->kind == PART_FIELD) {
            buffer_puts(out, text->written);
        } else {
            buffer_printf(out, "{%s}", label_part_names[part->kind]);
        }
    }
    buffer_putc(out, '$');
}

static void put_program(buffer *out, const entry *range, const char *program) {
    if (range->verbosity != VERBOSITY_NORMAL) {
        buffer_printf(out, "RANGEGEN_VERBOSITY=%s ", verbosity_names[range->verbosity]);
    }
    buffer_puts(out, program);
}

static void put_nsys(buffer *out, const entry *range, buffer *filter) {
    const label *text = &range->label;
    filter->length = 0;
    put_nsys_name(filter, label_text(text));
    if (*range->domain->label) {
        buffer_putc(filter, '@');
        put_nsys_name(filter, range->domain->label);
    } else if (strchr(buffer_string(filter), '\\')) {
        /* With no domain, nsys 2026.1 does not match escaped text. This is "any domain". */
        buffer_puts(filter, "@*");
    }
    put_program(out, range, "nsys profile -c nvtx ");
    buffer_puts(out, label_has_field(text) ? "-e NSYS_NVTX_PROFILER_REGISTER_ONLY=0 " : "");
    buffer_puts(out, *buffer_string(filter) == '-' ? "--nvtx-capture=" : "-p ");
    put_shell_word(out, buffer_string(filter));
    buffer_puts(out, " ./app\n");
}

static void put_ncu(buffer *out, const entry *range, buffer *filter) {
    const label *text = &range->label;
    const char *domain_label = range->domain->label;
    filter->length = 0;
    if (has_wildcards(text) || !ncu_takes_name(domain_label) || !ncu_takes_name(text->written)) {
        put_ncu_expression(filter, range);
    } else {
        put_ncu_name(filter, domain_label);
        buffer_puts(filter, *domain_label ? "@" : "");
        put_ncu_name(filter, label_text(text));
    }
    buffer_putc(filter, '/');
    put_program(out, range, "ncu --nvtx --nvtx-include");
    buffer_puts(out, *buffer_string(filter) == '-' ? "=" : " ");
    put_shell_word(out, buffer_string(filter));
    buffer_puts(out, " ./app\n");
}

void put_profiler_commands(buffer *out, const entry *range, buffer *scratch) {
    if (!range->batch) {
        put_nsys(out, range, scratch);
    }
    put_ncu(out, range, scratch);
}
