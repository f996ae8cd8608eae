/* The command line: its commands and options, parsing, and --help. */
#ifndef GEN_OPTIONS_H
#define GEN_OPTIONS_H

#include "messages.h"
#include "status.h"

typedef enum {
    OPTION_OUTPUT,
    OPTION_NAME,
    OPTION_EMIT,
    OPTION_MAX_VERBOSITY,
    OPTION_DEFAULT_VERBOSITY,
    OPTION_DOCS,
    OPTION_SOURCES,
    OPTION_STRICT,
    OPTION_COUNT
} option_id;

typedef struct {
    const char **items;
    size_t count;
} word_list;

typedef struct {
    arena *memory;
    word_list operands; /* As many as the command takes. */
    word_list options[OPTION_COUNT];
} request;

/* The value of an option that can be given once, or `otherwise`. */
const char *option_value(const request *given, option_id id, const char *otherwise);

/* What --strict asks for. */
warning_mode requested_warnings(const request *given);

/* Parses the arguments after the program's name, which end with nullptr, and runs their command. */
status run_command_line(arena *memory, char *const *arguments);

#endif
