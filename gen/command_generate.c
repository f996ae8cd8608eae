#include "commands.h"
#include "files.h"
#include "formats.h"
#include "spec_file.h"
#include "suggest.h"
#include "text.h"

#include <string.h>

static bool choose_format(const char *name, bool *chosen) {
    suggestion search = {.wrong = name};
    for (size_t i = 0; i < format_count; i++) {
        if (strcmp(formats[i].name, name) == 0) {
            chosen[i] = true;
            return true;
        }
        suggest_word(&search, formats[i].name);
    }
    complain_unknown("format", &search);
    return false;
}

/* Returns a flag for each format, or NULL. */
static const bool *choose_formats(const request *given) {
    const word_list lists = given->options[OPTION_EMIT];
    bool *chosen = arena_array(given->memory, format_count, sizeof(bool));
    for (size_t i = 0; i < format_count; i++) {
        chosen[i] = !lists.count && formats[i].by_default;
    }
    for (size_t i = 0; i < lists.count; i++) {
        for (char *rest = arena_join(given->memory, lists.items[i], ""); rest;) {
            if (!choose_format(strsep(&rest, ","), chosen)) {
                return NULL;
            }
        }
    }
    return chosen;
}

/* `level` becomes a verbosity, or -1 for "off". */
static bool choose_level(const request *given, option_id id, int *level) {
    const char *name = option_value(given, id, verbosity_names[VERBOSITY_NORMAL]);
    suggestion search = {.wrong = name};
    for (*level = -1; *level < VERBOSITY_COUNT; ++*level) {
        const char *known = *level < 0 ? "off" : verbosity_names[*level];
        if (strcasecmp(name, known) == 0) {
            return true;
        }
        suggest_word(&search, known);
    }
    complain_unknown("verbosity", &search);
    return false;
}

static const char *file_stem(arena *memory, const char *path) {
    const char *name = base_name(path);
    const char *dot = strrchr(name, '.');
    return dot && dot > name ? arena_copy(memory, name, (size_t)(dot - name)) : name;
}

/* A header's name has no escapes, but trigraphs are still replaced in it. */
static bool check_name(const char *name) {
    bool usable = !strpbrk(name, "\"\\/") && !strstr(name, "??");
    for (const char *at = name; *at && usable;) {
        const uint32_t character = next_character(&at);
        usable = !is_control(character) && character != INVALID_CHARACTER;
    }
    if (!usable) {
        complain(
            "the name \"%s\" cannot stand in an #include; give a --name with no double quote, slash, backslash, \"??\" or control character",
            name);
    }
    return usable;
}

static bool write_formats(const request *given, const spec *model, const char *name,
                          const bool *chosen) {
    arena *memory = given->memory;
    const char *directory = option_value(given, OPTION_OUTPUT, ".");
    const char *stem = arena_join(memory, arena_join(memory, directory, "/"), name);
    staging batch = {.memory = memory};
    buffer contents = {0};
    bool fine = make_directories(memory, directory);
    for (size_t i = 0; i < format_count && fine; i++) {
        const char *path = arena_join(memory, stem, formats[i].suffix);
        if (chosen[i] && same_file(path, given->operands.items[0])) {
            complain("\"%s\" is the spec itself; give another -o or --name", path);
            fine = false;
        } else if (chosen[i]) {
            contents.length = 0;
            formats[i].emit(&contents, model, name);
            fine = stage_file(&batch, path, &contents);
        }
    }
    buffer_free(&contents);
    return finish_staging(&batch, fine);
}

status run_generate(const request *given) {
    const char *path = given->operands.items[0];
    const char *name = option_value(given, OPTION_NAME, file_stem(given->memory, path));
    const bool *chosen = choose_formats(given);
    int ceiling;
    int initial;
    if (!chosen || !check_name(name) || !choose_level(given, OPTION_MAX_VERBOSITY, &ceiling) ||
        !choose_level(given, OPTION_DEFAULT_VERBOSITY, &initial)) {
        return STATUS_TROUBLE;
    }
    spec_file file = open_spec(given->memory, path, requested_warnings(given));
    const status result = close_spec(&file);
    if (result != STATUS_OK) {
        return result;
    }
    spec model = *file.model;
    model.max_verbosity = ceiling;
    model.default_verbosity = initial;
    model.has_default_verbosity = given->options[OPTION_DEFAULT_VERBOSITY].count != 0;
    return write_formats(given, &model, name, chosen) ? STATUS_OK : STATUS_TROUBLE;
}
