#include "options.h"

#include "commands.h"
#include "formats.h"
#include "suggest.h"
#include "text.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    const char *name;
    const char *alias;
    const char *value; /* What the help calls it, or "" if it takes none. */
    bool repeats;
    const char *description;
} option;

static const option options[OPTION_COUNT] = {
    [OPTION_OUTPUT] = {"-o", "--output", "DIR", false,
                       "write into DIR, creating it (default: the current directory)"},
    [OPTION_NAME] = {"--name", nullptr, "NAME", false,
                     "the stem of the files' names (default: the spec's)"},
    [OPTION_EMIT] = {"--emit", nullptr, "LIST", true, "the formats to write, separated by commas"},
    [OPTION_MAX_VERBOSITY] = {"--max-verbosity", nullptr, "LEVEL", false,
                              "compile in up to off, normal (default), verbose or trace"},
    [OPTION_DEFAULT_VERBOSITY] = {"--default-verbosity", nullptr, "LEVEL", false,
                                  "the level at run time (default: all that is compiled in)"},
    [OPTION_DOCS] = {"--docs", nullptr, "FILE", false,
                     "fail unless FILE is the spec's current reference"},
    [OPTION_SOURCES] = {"--sources", nullptr, "PATH", true,
                        "warn of entries that no source file under any PATH uses"},
    [OPTION_STRICT] = {"--strict", nullptr, "", true, "make warnings errors"},
};

typedef struct {
    const char *name;
    const char *synopsis;
    const char *description;
    size_t operand_count;
    bool takes[OPTION_COUNT];
    status (*run)(const request *);
} command;

static const command commands[] = {
    {"generate",
     " SPEC [-o DIR] [--name NAME] [--emit LIST] [--strict]\n"
     "                         [--max-verbosity LEVEL] [--default-verbosity LEVEL]",
     "write the header, its tables and the reference",
     1,
     {[OPTION_OUTPUT] = true,
      [OPTION_NAME] = true,
      [OPTION_EMIT] = true,
      [OPTION_MAX_VERBOSITY] = true,
      [OPTION_DEFAULT_VERBOSITY] = true,
      [OPTION_STRICT] = true},
     run_generate},
    {"check",
     " SPEC [--docs FILE] [--sources PATH]... [--strict]",
     "report the spec's faults, a stale reference and unused entries",
     1,
     {[OPTION_DOCS] = true, [OPTION_SOURCES] = true, [OPTION_STRICT] = true},
     run_check},
    {"diff",
     " OLD NEW",
     "list what changed, and what breaks saved queries and filters",
     2,
     {0},
     run_diff},
    {"schema", "", "print the spec's JSON Schema, for editors", 0, {0}, run_schema},
};

static status print_help(void) {
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        printf("%-6s rangegen %s%s\n", i ? "" : "Usage:", commands[i].name, commands[i].synopsis);
    }
    puts("\nTurns a YAML spec into typed profiler annotations for C and C++, and their reference.\n"
         "\nCommands:");
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        printf("  %-16s%s\n", commands[i].name, commands[i].description);
    }
    puts("\nOptions:");
    for (const option *each = options; each < options + OPTION_COUNT; each++) {
        const int room = 15 - (int)strlen(each->name);
        const bool fits = (int)strlen(each->value) < room;
        printf("  %s %-*s%s%s\n", each->name, fits ? room : 0, each->value,
               fits ? "" : "\n                  ", each->description);
    }
    puts("  -h, --help      show this text\n"
         "  --version       show the version\n"
         "\nFormats:");
    for (const format *each = formats; each < formats + format_count; each++) {
        printf("  %-16sNAME%-13s%s%s\n", each->name, each->suffix, each->description,
               each->by_default ? " (default)" : "");
    }
    puts("\nExit status: 0 fine; 1 the spec or a check failed, or the specs differ;\n"
         "2 wrong usage or an I/O error.");
    return STATUS_OK;
}

static const command *find_command(const char *name) {
    suggestion search = {.wrong = name};
    for (const command *each = commands; each < commands + COUNT_OF(commands); each++) {
        if (strcmp(each->name, name) == 0) {
            return each;
        }
        suggest_word(&search, each->name);
    }
    complain_unknown("command", &search);
    return nullptr;
}

/* Returns OPTION_COUNT if the command has no such option. */
static option_id find_option(const command *chosen, const char *name) {
    suggestion search = {.wrong = name};
    for (option_id id = 0; id < OPTION_COUNT; id++) {
        if (!chosen->takes[id]) {
            continue;
        }
        if (strcmp(options[id].name, name) == 0 ||
            (options[id].alias && strcmp(options[id].alias, name) == 0)) {
            return id;
        }
        suggest_word(&search, options[id].name);
    }
    complain_unknown("option", &search);
    return OPTION_COUNT;
}

static void add_word(arena *memory, word_list *list, const char *word) {
    list->items = arena_grow(memory, list->items, list->count, sizeof word);
    list->items[list->count++] = word;
}

/* Takes `--name=VALUE`, `-oVALUE` or two arguments. Returns how many it used, or 0 if they are
 * wrong. */
static size_t parse_option(const command *chosen, request *out, char *const *arguments) {
    const char *word = arguments[0];
    const bool is_long = word[1] == '-';
    const size_t length = is_long ? strcspn(word, "=") : 2;
    const option_id id = find_option(chosen, arena_copy(out->memory, word, length));
    if (id == OPTION_COUNT) {
        return 0;
    }
    const option *which = &options[id];
    const bool separate = *which->value && !word[length];
    const char *value = separate ? arguments[1] : word + length + (is_long && word[length]);
    const char *fault = *which->value && (!value || !*value)        ? "needs a value"
                        : !*which->value && word[length]            ? "takes no value"
                        : out->options[id].count && !which->repeats ? "is given twice"
                                                                    : nullptr;
    if (fault) {
        complain("%s %s", which->name, fault);
        return 0;
    }
    add_word(out->memory, &out->options[id], value);
    return separate ? 2 : 1;
}

static bool parse_arguments(const command *chosen, request *out, char *const *arguments) {
    for (bool options_ended = false; *arguments;) {
        const char *word = *arguments;
        size_t used = 1;
        if (options_ended || word[0] != '-' || !word[1]) {
            add_word(out->memory, &out->operands, word);
        } else if (strcmp(word, "--") == 0) {
            options_ended = true;
        } else {
            used = parse_option(chosen, out, arguments);
        }
        if (!used) {
            return false;
        }
        arguments += used;
    }
    if (out->operands.count != chosen->operand_count) {
        complain("too %s arguments; usage: rangegen %s%.*s",
                 out->operands.count < chosen->operand_count ? "few" : "many", chosen->name,
                 (int)strcspn(chosen->synopsis, "\n"), chosen->synopsis);
        return false;
    }
    return true;
}

const char *option_value(const request *given, option_id id, const char *otherwise) {
    return given->options[id].count ? given->options[id].items[0] : otherwise;
}

warning_mode requested_warnings(const request *given) {
    return given->options[OPTION_STRICT].count ? WARNINGS_ARE_ERRORS : WARNINGS_SHOWN;
}

status run_command_line(arena *memory, char *const *arguments) {
    if (!arguments[0]) {
        complain("no command; see rangegen --help");
        return STATUS_TROUBLE;
    }
    for (char *const *word = arguments; *word && strcmp(*word, "--") != 0; word++) {
        if (strcmp(*word, "--help") == 0 || strcmp(*word, "-h") == 0 ||
            strcmp(arguments[0], "help") == 0) {
            return print_help();
        }
        if (strcmp(*word, "--version") == 0) {
            puts("rangegen " RANGEGEN_VERSION);
            return STATUS_OK;
        }
    }
    const command *chosen = find_command(arguments[0]);
    request given = {.memory = memory};
    return chosen && parse_arguments(chosen, &given, arguments + 1) ? chosen->run(&given)
                                                                    : STATUS_TROUBLE;
}
