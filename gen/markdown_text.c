/* A "<" is written as it is only inside a code span. So that no renderer can disagree about where
 * those are, every other backtick becomes an entity, and whatever could swallow a span's opening
 * backtick (a link's destination, a bare URL) is kept from holding one. */
#include "markdown_text.h"

#include "text.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

/* Parsers give up on long runs of backticks, each at its own length. */
enum { MAX_SPAN_TICKS = 16, MAX_LINK_LENGTH = 2048 };

static void put_entity(buffer *out, char byte) {
    buffer_printf(out, "&#%d;", byte);
}

/* Whether `at` is the ":" or "." that turns a bare word into a link. */
static bool makes_url(const char *text, const char *at) {
    return (*at == ':' && at[1] == '/') ||
           (*at == '.' && at - text >= 3 && strncasecmp(at - 3, "www", 3) == 0);
}

void markdown_literal(buffer *out, const char *text) {
    const char *plain = text;
    const char *at = text;
    for (; *at; at++) {
        const uint8_t byte = (uint8_t)*at;
        if (isalnum(byte) || byte >= 0x80 ||
            (byte == '_' && at > text && isalnum((uint8_t)at[-1]) && isalnum((uint8_t)at[1]))) {
            continue;
        }
        const bool as_entity = byte == '<' || byte < ' ' || (byte == ' ' && (at == text || !at[1]));
        if (as_entity || is_one_of(*at, "\\`*_[]>&|~#$!") || makes_url(text, at)) {
            buffer_append(out, plain, (size_t)(at - plain));
            plain = at + as_entity;
            as_entity ? put_entity(out, *at) : buffer_putc(out, '\\');
        }
    }
    buffer_append(out, plain, (size_t)(at - plain));
}

typedef struct {
    buffer *out;
    const char *text;
    const char *margin;
    bool in_url; /* The current word may be a bare URL, which runs on to the next space. */
    bool unmatched[MAX_SPAN_TICKS + 1]; /* No run of this many backticks is left. */
} paragraph;

/* Each of these writes one construct that starts at `at`, and returns where it ends. */

static const char *put_line_start(const paragraph *state, const char *at) {
    const size_t digits = strspn(at, DIGITS);
    const char *mark = at + digits;
    const bool is_list =
        is_one_of(*mark, digits ? ".)" : "*") && (!mark[1] || isspace((uint8_t)mark[1]));
    const char after_rule = at[strspn(at, "*_ \t")];
    if (is_list || is_one_of(*at, "#>+-=|:") || starts_with(at, "~~~") || !after_rule ||
        after_rule == '\n') {
        buffer_append(state->out, at, digits);
        buffer_putc(state->out, '\\');
        buffer_putc(state->out, *mark);
        return mark + 1;
    }
    return at;
}

static const char *find_closing_ticks(paragraph *state, const char *at, size_t ticks) {
    if (state->in_url || ticks > MAX_SPAN_TICKS || state->unmatched[ticks]) {
        return nullptr;
    }
    for (; (at = strchr(at, '`')); at += strspn(at, "`")) {
        if (strspn(at, "`") == ticks) {
            return at;
        }
    }
    state->unmatched[ticks] = true;
    return nullptr;
}

static const char *put_backticks(paragraph *state, const char *at) {
    const size_t ticks = strspn(at, "`");
    const char *closing = find_closing_ticks(state, at + ticks, ticks);
    const char *end = (closing ? closing : at) + ticks;
    for (; at < end; at++) {
        if (!closing) {
            put_entity(state->out, *at);
        } else {
            buffer_append(state->out, *at == '\n' ? " " : at, 1);
        }
    }
    return end;
}

/* The length of the start of `at` that is safe in a link and holds none of `stops`. */
static size_t link_span(const char *at, const char *stops) {
    size_t length = 0;
    while (length < MAX_LINK_LENGTH && (uint8_t)at[length] >= ' ' &&
           !is_one_of(at[length], "`<>\\") && !is_one_of(at[length], stops)) {
        length++;
    }
    return length;
}

/* Whether `at` is `(destination)` or `(destination "title")`. */
static bool is_simple_link(const char *at) {
    at += 1 + link_span(at + 1, " \"'()");
    if (*at == '(') {
        at += 1 + link_span(at + 1, " \"'()");
        at += *at == ')' ? 1 + link_span(at + 1, " \"'()") : 0;
    }
    if (starts_with(at, " \"")) {
        at += 2 + link_span(at + 2, "\"");
        return starts_with(at, "\")");
    }
    return *at == ')';
}

static const char *put_angle_bracket(paragraph *state, const char *at) {
    const bool is_autolink = (starts_with(at, "<http://") || starts_with(at, "<https://")) &&
                             at[1 + link_span(at + 1, " ")] == '>';
    buffer_puts(state->out, is_autolink ? "<" : "&lt;");
    return at + 1;
}

static const char *put_backslash(const paragraph *state, const char *at) {
    if (is_one_of(at[1], "`<")) {
        put_entity(state->out, at[1]);
        return at + 2;
    }
    const size_t length = at[1] == '\\' ? 2 : 1;
    buffer_append(state->out, at, length);
    return at + length;
}

static const char *put_inline(paragraph *state, const char *at) {
    state->in_url = !is_one_of(*at, " \t\n") && (state->in_url || makes_url(state->text, at));
    switch (*at) {
    case '\n':
        buffer_putc(state->out, '\n');
        buffer_puts(state->out, state->margin);
        return put_line_start(state, at + 1);
    case '`':
        return put_backticks(state, at);
    case '<':
        return put_angle_bracket(state, at);
    case '\\':
        return put_backslash(state, at);
    case ']':
        /* "[name]:" would define a link for the whole document. */
        buffer_puts(state->out,
                    at[1] == ':' || (at[1] == '(' && !is_simple_link(at + 1)) ? "]\\" : "]");
        return at + 1;
    default:
        break;
    }
    if ((uint8_t)*at < ' ' && *at != '\t') {
        put_entity(state->out, *at);
        return at + 1;
    }
    const char *end = at + 1;
    while (isalnum((uint8_t)*end) || (*end == ' ' && !state->in_url)) {
        end++;
    }
    buffer_append(state->out, at, (size_t)(end - at));
    return end;
}

void markdown_paragraph(buffer *out, const char *text, const char *margin) {
    paragraph state = {.out = out, .text = text, .margin = margin};
    for (const char *at = put_line_start(&state, text); *at;) {
        at = put_inline(&state, at);
    }
}
