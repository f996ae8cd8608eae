/* A range, mark or counter that somebody listens to, and the interface to those who listen.
 *
 * An entry and all that it points to belong to the runtime and are never freed, so they outlive the
 * plugin that they came from. Its strings are interned. */
#ifndef RUNTIME_ENTRY_H
#define RUNTIME_ENTRY_H

#include <rangegen/rangegen.h>
#include <rangegen/tables.h>

/* An event's values are one word a field, then these if the label shows the call site. */
enum { SITE_FUNCTION, SITE_FILE, SITE_LINE, SITE_WORDS };
enum { MAX_VALUES = RANGEGEN_IMPL_MAX_FIELDS + SITE_WORDS };

typedef struct {
    rangegen_impl_type type;
    const char *label;
    const char *docstring;
    const rangegen_impl_enumeration *enumeration; /* NULL unless the type is enum. */
} field;

typedef struct {
    const field *fields;
    uint32_t count;
} payload;

typedef enum { BACKEND_CHECK, BACKEND_NVTX, BACKEND_ROCTX, BACKEND_COUNT } backend_slot;

typedef struct entry entry;

/* `text` replaces the label unless it is NULL, and `values` is NULL if the caller gave none. */
typedef struct {
    void (*push)(const entry *item, const char *text, const uint64_t *values);
    void (*pop)(const entry *item, const uint64_t *values);
    uint64_t (*start)(const entry *item, const char *text, const uint64_t *values);
    void (*end)(const entry *item, uint64_t id, const uint64_t *values);
    void (*mark)(const entry *item, const char *text, const uint64_t *values);
    void (*ended_twice)(const entry *item); /* May be NULL. */
} senders;

struct entry {
    const senders *send; /* `usual`, except from a fork to the entry's next event. */
    struct nvtx_entry *nvtx;
    struct batch_entry *batched;
    payload start;
    payload end;
    bool shows_fields; /* Which placeholders the label has. */
    bool shows_site;
    bool batch;
    bool counter;
    uint32_t color; /* 0 for none. */
    const char *name;
    const char *label;
    const char *path; /* domain/category/name: the same for one range in two modules. */
    const char *unit;
    rangegen_impl_group group;
    const senders *usual; /* Those of its one back end, or rangegen_to_several. */
    entry *next_connected;
    const senders *backends[BACKEND_COUNT + 1]; /* Those that listen to it, then NULL. */
};

typedef struct {
    /* With the lock held: prepares for an entry and says how to send it, or declines it with NULL.
     * It is called again for the same entry when its module has been unloaded and loaded anew. */
    const senders *(*admit)(entry *item);
    void (*name)(rangegen_impl_resource kind, uint64_t handle, const char *name);
    /* These may be NULL. */
    void (*flush)(void);
    void (*forked)(void);       /* In the child, which may not call a tool yet. */
    void (*renew)(entry *item); /* With the lock held, before an entry's first event in a child. */
} backend;

/* Each back end has one of these. It runs once, with the lock held, and returns NULL if nobody
 * listens there. */
typedef const backend *backend_opener(void);
backend_opener rangegen_open_check, rangegen_open_nvtx, rangegen_open_roctx;

#endif
