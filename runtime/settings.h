/* The environment, read once so that a push and its pop always agree. */
#ifndef RUNTIME_SETTINGS_H
#define RUNTIME_SETTINGS_H

#include <stdbool.h>

enum { VERBOSITY_UNSET = -2 };
enum { CHECK_OFF, CHECK_REPORT, CHECK_ABORT };

typedef struct {
    int verbosity;
    int check;
    bool roctx;
    const struct pattern *filter; /* Last pattern first. */
} settings;

extern settings rangegen_settings;

/* The library that NVTX loads as its tool, or NULL. */
const char *rangegen_nvtx_tool_path(void);

/* Whether set-up may call the dynamic loader. It needs no lock. */
bool rangegen_may_load_tool(void);

/* Call it with the lock held. A bad value gets a line on stderr, and the default. */
void rangegen_read_settings(void);

/* Whether RANGEGEN_FILTER lets a range through. `path` is the other three, joined by slashes. */
bool rangegen_filter_passes(const char *domain, const char *category, const char *name,
                            const char *path);

#endif
