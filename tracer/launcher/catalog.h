/* What a first pass over the spool learns: its streams, and the names that their events use. A name
 * can be defined in another thread's stream, in a parent process's, or after its first use. */
#ifndef TRACER_CATALOG_H
#define TRACER_CATALOG_H

#include "map.h"
#include "session.h"

/* Valid UTF-8. Equal texts are the same name, at the same address. */
typedef map_key name;

#define NAME(literal) {.bytes = (literal), .size = sizeof(literal) - 1}

typedef struct {
    uint32_t number;
    uint32_t process;
    uint32_t pid;
    uint64_t length;
    bool stopped;
    const name *program;
    uint64_t last_tick;
    bool saw_exit;
} stream_info;

typedef struct {
    stream_info *streams; /* Those of a process are together, and processes are in their order. */
    size_t stream_count;
    const name **strings;
    uint32_t last_string;
    uint32_t *parents;
    uint32_t last_process;
    map names;
    map categories;
} catalog;

void catalog_load(catalog *all, const session *spool);
void catalog_free(catalog *all);

/* NULL for the id 0. */
const name *catalog_string(const catalog *all, uint32_t id);

/* The name that a process, or one it was forked from, gave to a category. It may be NULL. */
const name *catalog_category(const catalog *all, uint32_t process, const name *domain,
                             uint32_t category);

#endif
