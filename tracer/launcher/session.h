/* The launcher's side of the spool: the private folder, the session file and the clock. */
#ifndef TRACER_SESSION_H
#define TRACER_SESSION_H

#include "spool.h"

#include <limits.h>

typedef struct {
    char folder[PATH_MAX];
    int file;
    spool_session *shared;
    uint64_t first_tick;
    uint64_t first_nanosecond;
    double nanoseconds_per_tick; /* Known once the session is closed. */
} session;

/* Makes the folder, which is removed when the launcher ends, even by SIGKILL, and sets the
 * environment that makes NVTX programs record into it. Call it with signals blocked. */
void session_open(session *spool);

/* Whether a process that has recorded into the session is still running. */
bool session_in_use(const session *spool);

/* Freezes what has been recorded, so that it can be read while processes still run. */
void session_close(session *spool);

/* Removes the folder now. */
void session_remove(void);

/* A time of the session's clock as nanoseconds since it was opened. */
static inline uint64_t session_time(const session *spool, uint64_t tick) {
    const int64_t elapsed = (int64_t)(tick - spool->first_tick);
    return elapsed > 0 ? (uint64_t)(int64_t)((double)elapsed * spool->nanoseconds_per_tick) : 0;
}

#endif
