#include "settings.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "os.h"
#include "store.h"

typedef struct pattern {
    const struct pattern *earlier;
    bool includes;
    char glob[];
} pattern;

typedef struct {
    const char *word;
    int value;
} choice;

static const choice verbosities[] = {{"off", -1},  {"normal", 0}, {"verbose", 1},
                                     {"trace", 2}, {"-1", -1},    {"0", 0},
                                     {"1", 1},     {"2", 2},      {NULL, 0}};
static const choice checks[] = {
    {"0", CHECK_OFF}, {"1", CHECK_REPORT}, {"abort", CHECK_ABORT}, {NULL, 0}};
static const choice switches[] = {{"0", false}, {"1", true}, {NULL, 0}};

settings rangegen_settings;

static void complain(const char *variable, const char *value, const char *expected) {
    fprintf(stderr, "rangegen: ignoring %s=\"%.*s\": expected %s\n", variable,
            (int)strcspn(value, "\r\n"), value, expected);
}

static int choose(const char *variable, const choice *choices, const char *expected,
                  int otherwise) {
    const char *value = getenv(variable);
    if (!value || !*value) {
        return otherwise;
    }
    for (; choices->word; choices++) {
        if (strcasecmp(value, choices->word) == 0) {
            return choices->value;
        }
    }
    complain(variable, value, expected);
    return otherwise;
}

static const pattern *read_filter(const char *value) {
    const pattern *last = NULL;
    /* NOLINTNEXTLINE(clang-analyzer-security.ArrayBound): strspn stops at the terminator. */
    for (const char *text = value; *(text += strspn(text, ", \t"));) {
        const bool includes = *text != '-';
        text += !includes;
        text += strspn(text, " \t");
        const size_t written = strcspn(text, ",");
        size_t length = written;
        while (length && strchr(" \t", text[length - 1])) {
            length--;
        }
        if (!length) {
            complain("RANGEGEN_FILTER", value, "a glob after each \"-\"");
            return NULL;
        }
        pattern *next = rangegen_allocate(sizeof *next + length + 1);
        if (!next) {
            return NULL;
        }
        next->earlier = last;
        next->includes = includes;
        memcpy(next->glob, text, length);
        last = next;
        text += written;
    }
    return last;
}

const char *rangegen_nvtx_tool_path(void) {
    return getenv("NVTX_INJECTION64_PATH");
}

bool rangegen_may_load_tool(void) {
    return rangegen_nvtx_tool_path() || getenv("RANGEGEN_ROCTX") ||
           getenv("ROCPROF_MARKER_API_TRACE");
}

void rangegen_read_settings(void) {
    const char *filter = getenv("RANGEGEN_FILTER");
    const char *marker_trace = getenv("ROCPROF_MARKER_API_TRACE"); /* rocprofv3 --marker-trace */
    rangegen_settings.verbosity =
        choose("RANGEGEN_VERBOSITY", verbosities, "off, normal, verbose or trace", VERBOSITY_UNSET);
    rangegen_settings.check = choose("RANGEGEN_CHECK", checks, "0, 1 or abort", CHECK_OFF);
    rangegen_settings.roctx =
        choose("RANGEGEN_ROCTX", switches, "0 or 1", marker_trace && !strcmp(marker_trace, "1"));
    rangegen_settings.filter = filter ? read_filter(filter) : NULL;
}

bool rangegen_filter_passes(const char *domain, const char *category, const char *name,
                            const char *path) {
    for (const pattern *next = rangegen_settings.filter; next; next = next->earlier) {
        const char *glob = next->glob;
        const bool matches = strchr(glob, '/') ? rangegen_os_matches(glob, path, true)
                                               : rangegen_os_matches(glob, domain, false) ||
                                                     rangegen_os_matches(glob, category, false) ||
                                                     rangegen_os_matches(glob, name, false);
        if (matches || !next->earlier) {
            return matches == next->includes;
        }
    }
    return true;
}
