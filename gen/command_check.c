#include "commands.h"
#include "emit.h"
#include "files.h"
#include "spec_file.h"
#include "usage.h"

/* Returns the first line that differs, or 0. A checkout on Windows may have added carriage returns.
 */
static uint32_t first_difference(buffer *committed, buffer *current) {
    const char *have = buffer_string(committed);
    const char *want = buffer_string(current);
    uint32_t line = 1;
    for (; *want; have++, want++) {
        have += have[0] == '\r' && have[1] == '\n';
        if (*have != *want) {
            return line;
        }
        line += *want == '\n';
    }
    return have == committed->data + committed->length ? 0 : line;
}

static status check_docs(const request *given, const spec *model, const char *path) {
    buffer current = {};
    buffer committed = {};
    emit_markdown(&current, model, "");
    /* A file too large to be the reference is read as empty or in part, and so differs. */
    const bool readable = read_file(path, 2 * current.length, &committed) != READ_FAILED;
    const uint32_t line = readable ? first_difference(&committed, &current) : 0;
    if (line) {
        messages log = {.memory = given->memory,
                        .path = path,
                        .source = {.memory = given->memory, .text = buffer_string(&committed)}};
        report_error(&log, (position){line, 1},
                     "the reference is stale; generate it again from \"%s\"",
                     given->operands.items[0]);
        print_messages(&log);
    }
    buffer_free(&current);
    buffer_free(&committed);
    return !readable ? STATUS_TROUBLE : line ? STATUS_FAILED : STATUS_OK;
}

status run_check(const request *given) {
    spec_file file = open_spec(given->memory, given->operands.items[0], requested_warnings(given));
    const word_list sources = given->options[OPTION_SOURCES];
    const bool searched = !file.model || !sources.count ||
                          report_unused(&file.log, file.model, sources.items, sources.count);
    const status result = worse(close_spec(&file), searched ? STATUS_OK : STATUS_TROUBLE);
    const char *docs = option_value(given, OPTION_DOCS, nullptr);
    return file.model && docs ? worse(result, check_docs(given, file.model, docs)) : result;
}
