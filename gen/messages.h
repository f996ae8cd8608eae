/* Collects the errors and warnings about one spec, and words them as a compiler does. */
#ifndef GEN_MESSAGES_H
#define GEN_MESSAGES_H

#include "excerpt.h"

#define PRINTF_LIKE(index) [[gnu::format(printf, index, (index) + 1)]]

typedef enum { SEVERITY_ERROR, SEVERITY_WARNING, SEVERITY_NOTE, SEVERITY_COUNT } severity;
typedef enum { WARNINGS_SHOWN, WARNINGS_ARE_ERRORS, WARNINGS_IGNORED } warning_mode;

/* Set the first three and zero the rest. Every stage of loading allocates from `memory`. */
typedef struct {
    arena *memory;
    const char *path;
    warning_mode warnings;
    source_text source;
    struct message *items;
    size_t item_count;
    size_t counts[SEVERITY_COUNT];
    bool kept_last;
    size_t suggestion_work; /* See suggest.c. */
} messages;

PRINTF_LIKE(3) void report_error(messages *log, position where, const char *format, ...);
PRINTF_LIKE(3) void report_warning(messages *log, position where, const char *format, ...);

/* Gives the latest message a second place. */
PRINTF_LIKE(3) void report_note(messages *log, position where, const char *format, ...);

/* Ends the latest message with "; " and this advice. */
PRINTF_LIKE(2) void report_advice(messages *log, const char *format, ...);

bool has_errors(const messages *log);

/* Appends all messages in the order of their places. */
void put_messages(buffer *out, messages *log, bool colored);

/* Writes them to stderr, in colour if that is a terminal and NO_COLOR is not set. */
void print_messages(messages *log);

/* Writes an error that has no place in a spec to stderr, at once. */
PRINTF_LIKE(1) void complain(const char *format, ...);

#endif
