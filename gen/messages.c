#include "messages.h"

#include "spec_limits.h"
#include "text.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct message {
    severity level;
    position where;
    const char *text;
    size_t order;
    const struct message *note;
} message;

static const struct {
    const char *name;
    const char *color;
} severities[SEVERITY_COUNT] = {
    {"error", "\033[1;31m"}, {"warning", "\033[1;35m"}, {"note", "\033[1;36m"}};

static const char *printable(arena *memory, const char *format, va_list arguments) {
    buffer raw = {};
    buffer safe = {};
    buffer_vprintf(&raw, format, arguments);
    put_printable(&safe, buffer_string(&raw));
    const char *text = arena_join(memory, buffer_string(&safe), "");
    buffer_free(&raw);
    buffer_free(&safe);
    return text;
}

/* Sets `text` to the formatted arguments of the variadic function that it stands in. */
#define FORMAT_INTO(text, memory, format)              \
    do {                                               \
        va_list arguments;                             \
        va_start(arguments, format);                   \
        (text) = printable(memory, format, arguments); \
        va_end(arguments);                             \
    } while (0)

/* Returns the new message, or nullptr if it will not be shown. */
static message *add(messages *log, severity level, position where) {
    log->kept_last = (level == SEVERITY_ERROR || log->warnings != WARNINGS_IGNORED) &&
                     ++log->counts[level] <= MAX_MESSAGES;
    if (!log->kept_last) {
        return nullptr;
    }
    log->items = arena_grow(log->memory, log->items, log->item_count, sizeof(message));
    log->items[log->item_count] = (message){level, where, "", log->item_count, nullptr};
    return &log->items[log->item_count++];
}

void report_error(messages *log, position where, const char *format, ...) {
    message *added = add(log, SEVERITY_ERROR, where);
    if (added) {
        FORMAT_INTO(added->text, log->memory, format);
    }
}

void report_warning(messages *log, position where, const char *format, ...) {
    message *added = add(log, SEVERITY_WARNING, where);
    if (added) {
        added->level = log->warnings == WARNINGS_ARE_ERRORS ? SEVERITY_ERROR : SEVERITY_WARNING;
        FORMAT_INTO(added->text, log->memory, format);
    }
}

void report_note(messages *log, position where, const char *format, ...) {
    if (log->kept_last) {
        message *note = arena_array(log->memory, 1, sizeof(message));
        *note = (message){.level = SEVERITY_NOTE, .where = where};
        FORMAT_INTO(note->text, log->memory, format);
        log->items[log->item_count - 1].note = note;
    }
}

void report_advice(messages *log, const char *format, ...) {
    if (log->kept_last) {
        const char *advice;
        FORMAT_INTO(advice, log->memory, format);
        message *last = &log->items[log->item_count - 1];
        last->text = arena_join(log->memory, arena_join(log->memory, last->text, "; "), advice);
    }
}

bool has_errors(const messages *log) {
    return log->counts[SEVERITY_ERROR] ||
           (log->warnings == WARNINGS_ARE_ERRORS && log->counts[SEVERITY_WARNING]);
}

static uint64_t place_of(const message *item) {
    return (uint64_t)item->where.line << 32 | item->where.column;
}

static int by_place(const void *left, const void *right) {
    const message *a = left;
    const message *b = right;
    if (place_of(a) != place_of(b)) {
        return place_of(a) < place_of(b) ? -1 : 1;
    }
    return (a->order > b->order) - (a->order < b->order);
}

/* A fault inside an anchor is found once for each alias of it. */
static bool repeats_earlier(const message *first, const message *item) {
    for (const message *other = item; other > first && place_of(--other) == place_of(item);) {
        if (strcmp(other->text, item->text) == 0) {
            return true;
        }
    }
    return false;
}

static void put_message(buffer *out, messages *log, const message *item, bool colored) {
    buffer_puts(out, colored ? "\033[1m" : "");
    put_printable(out, log->path);
    buffer_printf(out, ":%" PRIu32 ":%" PRIu32 ": %s%s:%s %s\n", item->where.line,
                  item->where.column, colored ? severities[item->level].color : "",
                  severities[item->level].name, colored ? "\033[0m" : "", item->text);
    put_excerpt(out, &log->source, item->where, colored ? "\033[1;32m^\033[0m" : "^");
}

void put_messages(buffer *out, messages *log, bool colored) {
    if (!log->item_count) {
        return;
    }
    qsort(log->items, log->item_count, sizeof(message), by_place);
    for (const message *item = log->items; item < log->items + log->item_count; item++) {
        if (!repeats_earlier(log->items, item)) {
            for (const message *part = item; part; part = part->note) {
                put_message(out, log, part, colored);
            }
        }
    }
    for (severity level = SEVERITY_ERROR; level < SEVERITY_NOTE; level++) {
        if (log->counts[level] > MAX_MESSAGES) {
            buffer_printf(out, "rangegen: note: %zu more %ss are not shown\n",
                          log->counts[level] - MAX_MESSAGES, severities[level].name);
        }
    }
}

void print_messages(messages *log) {
    const char *no_color = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    buffer out = {};
    put_messages(&out, log,
                 isatty(STDERR_FILENO) && !(no_color && *no_color) &&
                     !(terminal && strcmp(terminal, "dumb") == 0));
    fputs(buffer_string(&out), stderr);
    buffer_free(&out);
}

void complain(const char *format, ...) {
    arena memory = {};
    const char *text;
    FORMAT_INTO(text, &memory, format);
    fprintf(stderr, "rangegen: error: %s\n", text);
    arena_free(&memory);
}
