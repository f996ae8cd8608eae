/* Reads the blocks of a docstring by CommonMark's rules, and writes them again in one plain style:
 * no spare indentation, every code block fenced and closed. What a renderer finds in the result is
 * then what was found here, even where the two would read the original differently. */
#include "markdown_docstring.h"

#include "markdown_text.h"
#include "text.h"

#include <stdlib.h>
#include <string.h>

/* Deeper lists, and code with longer runs of backticks, become text. */
enum { MAX_DEPTH = 16, MAX_FENCE = 80, CODE_INDENT = 4, MAX_LIST_DIGITS = 9 };

typedef struct {
    char marker[MAX_LIST_DIGITS + 3]; /* "> ", "- " or "12. " */
    size_t width;                     /* A list item's indentation in the docstring. */
    bool started;
} container;

typedef enum { BLOCK_NONE, BLOCK_PARAGRAPH, BLOCK_INDENTED_CODE, BLOCK_FENCED_CODE } block_kind;

typedef struct {
    buffer *out;
    const char *indent;
    container containers[MAX_DEPTH];
    size_t depth;
    block_kind open;
    buffer lines; /* Of the open block, each ended by a newline. */
    buffer margin;
    char fence[MAX_FENCE + 1];
    size_t fence_indent;
    char language[32];
} writer;

static size_t indentation(const char *line) {
    return strspn(line, " ");
}

static bool is_blank(const char *line) {
    return consists_of(line, " \t");
}

static const char *skip_spaces(const char *line, size_t most) {
    while (most-- && *line == ' ') {
        line++;
    }
    return line;
}

/* What starts the next line. A list's marker shows only once. */
static const char *next_margin(writer *to) {
    to->margin.length = 0;
    buffer_puts(&to->margin, to->indent);
    for (container *each = to->containers; each < to->containers + to->depth; each++) {
        for (const char *byte = each->marker; *byte; byte++) {
            buffer_append(&to->margin, each->started && *byte != '>' ? " " : byte, 1);
        }
        each->started = true;
    }
    return buffer_string(&to->margin);
}

static void put_line(writer *to, const char *text, size_t length) {
    const char *margin = next_margin(to);
    size_t width = to->margin.length;
    while (!length && width && margin[width - 1] == ' ') {
        width--;
    }
    buffer_append(to->out, margin, width);
    buffer_append(to->out, text, length);
    buffer_putc(to->out, '\n');
}

static void put_paragraph(writer *to, const char *text) {
    buffer_puts(to->out, next_margin(to));
    markdown_paragraph(to->out, text, next_margin(to));
    buffer_putc(to->out, '\n');
}

static void put_code(writer *to, const char *text) {
    size_t ticks = 3;
    for (const char *run = text; (run = strchr(run, '`')); run += strspn(run, "`")) {
        ticks = strspn(run, "`") < ticks ? ticks : strspn(run, "`") + 1;
    }
    if (ticks > MAX_FENCE) {
        buffer_puts(to->out, next_margin(to));
        buffer_puts(to->out, "&#32;");
        markdown_literal(to->out, text);
        buffer_putc(to->out, '\n');
        /* This is now a paragraph, which not every block can interrupt. */
        put_line(to, "", 0);
        return;
    }
    char fence[MAX_FENCE + sizeof to->language];
    memset(fence, '`', ticks);
    memcpy(fence + ticks, to->language, sizeof to->language);
    put_line(to, fence, strlen(fence));
    for (const char *end; (end = strchr(text, '\n')); text = end + 1) {
        put_line(to, text, (size_t)(end - text));
    }
    put_line(to, fence, ticks);
}

static void close_block(writer *to) {
    while (to->open == BLOCK_INDENTED_CODE &&
           buffer_string(&to->lines)[to->lines.length - 2] == '\n') {
        to->lines.length--;
    }
    if (to->open == BLOCK_PARAGRAPH) {
        to->lines.length--;
        put_paragraph(to, buffer_string(&to->lines));
    } else if (to->open != BLOCK_NONE) {
        put_code(to, buffer_string(&to->lines));
    }
    to->open = BLOCK_NONE;
    to->lines.length = 0;
    to->language[0] = '\0';
}

static void add_line(writer *to, block_kind kind, const char *line) {
    to->open = kind;
    buffer_puts(&to->lines, line);
    buffer_putc(&to->lines, '\n');
}

static bool skip_quote_marker(const char **line) {
    const char *marker = skip_spaces(*line, CODE_INDENT - 1);
    if (*marker == '>') {
        *line = skip_spaces(marker + 1, 1);
    }
    return *marker == '>';
}

/* Steps past the margins of the containers that go on in this line, and returns how many do. */
static size_t continue_containers(const writer *to, const char **line) {
    size_t count = 0;
    for (; count < to->depth; count++) {
        const container *each = &to->containers[count];
        if (each->marker[0] == '>' ? !skip_quote_marker(line)
                                   : indentation(*line) < each->width && !is_blank(*line)) {
            break;
        }
        *line = skip_spaces(*line, each->width);
    }
    return count;
}

/* `interrupts` says that the line could also go on with a paragraph. */
static bool read_marker(const char **line, bool interrupts, container *out) {
    *out = (container){.marker = "> "};
    if (skip_quote_marker(line)) {
        return true;
    }
    const char *marker = skip_spaces(*line, CODE_INDENT - 1);
    const size_t digits = strspn(marker, DIGITS);
    const char *after = marker + digits + 1;
    if (!is_one_of(marker[digits], digits ? ".)" : "-+*") || digits > MAX_LIST_DIGITS ||
        *after != ' ' || consists_of(after, digits ? " \t" : " \t-+*") ||
        (interrupts && digits && strtol(marker, nullptr, 10) != 1)) {
        return false;
    }
    const size_t gap = indentation(after) > CODE_INDENT ? 1 : indentation(after);
    *out = (container){.width = (size_t)(after - *line) + gap};
    memcpy(out->marker, marker, digits + 2);
    *line = after + gap;
    return true;
}

static size_t opening_fence_length(const char *line) {
    const char *fence = skip_spaces(line, CODE_INDENT - 1);
    const size_t length = strspn(fence, *fence == '~' ? "~" : "`");
    return length < 3 || length > MAX_FENCE || (*fence == '`' && strchr(fence + length, '`'))
               ? 0
               : length;
}

static void open_fence(writer *to, const char *line, size_t length) {
    to->open = BLOCK_FENCED_CODE;
    to->fence_indent = indentation(line);
    line += to->fence_indent;
    memcpy(to->fence, line, length);
    to->fence[length] = '\0';
    line += length + indentation(line + length);
    const size_t letters =
        strspn(line, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ+-" DIGITS);
    if (letters < sizeof to->language) {
        memcpy(to->language, line, letters);
        to->language[letters] = '\0';
    }
}

static void continue_fence(writer *to, const char *line) {
    const char *fence = skip_spaces(line, CODE_INDENT - 1);
    if (starts_with(fence, to->fence) && is_blank(fence + strspn(fence, to->fence))) {
        close_block(to);
    } else {
        add_line(to, BLOCK_FENCED_CODE, skip_spaces(line, to->fence_indent));
    }
}

static void read_line(writer *to, const char *line) {
    size_t depth = continue_containers(to, &line);
    if (depth == to->depth && to->open == BLOCK_FENCED_CODE) {
        continue_fence(to, line);
        return;
    }
    if (depth == to->depth && to->open == BLOCK_INDENTED_CODE &&
        (is_blank(line) || indentation(line) >= CODE_INDENT)) {
        add_line(to, BLOCK_INDENTED_CODE, is_blank(line) ? "" : line + CODE_INDENT);
        return;
    }
    container opened;
    while (depth < MAX_DEPTH &&
           read_marker(&line, depth == to->depth && to->open == BLOCK_PARAGRAPH, &opened)) {
        close_block(to);
        to->containers[depth++] = opened;
        to->depth = depth;
    }
    const size_t fence_length = opening_fence_length(line);
    if (to->open != BLOCK_PARAGRAPH || is_blank(line) || fence_length) {
        close_block(to);
        to->depth = depth;
    }
    if (is_blank(line)) {
        put_line(to, "", 0);
    } else if (fence_length) {
        open_fence(to, line, fence_length);
    } else if (to->open == BLOCK_NONE && indentation(line) >= CODE_INDENT) {
        add_line(to, BLOCK_INDENTED_CODE, line + CODE_INDENT);
    } else {
        add_line(to, BLOCK_PARAGRAPH, line + strspn(line, " \t"));
    }
}

/* Copies one line with its leading tabs as spaces, and returns the start of the next. */
static const char *take_line(buffer *line, const char *text) {
    line->length = 0;
    for (; is_one_of(*text, " \t"); text++) {
        buffer_append(line, "    ", *text == '\t' ? CODE_INDENT - line->length % CODE_INDENT : 1);
    }
    const size_t length = strcspn(text, "\r\n");
    buffer_append(line, text, length);
    text += length;
    return text + starts_with(text, "\r\n") + (*text != '\0');
}

void markdown_docstring(buffer *out, const char *text, const char *indent) {
    if (!*text) {
        return;
    }
    buffer_putc(out, '\n');
    writer to = {.out = out, .indent = indent};
    buffer line = {};
    while (*text) {
        text = take_line(&line, text);
        read_line(&to, buffer_string(&line));
    }
    close_block(&to);
    buffer_free(&line);
    buffer_free(&to.lines);
    buffer_free(&to.margin);
}
