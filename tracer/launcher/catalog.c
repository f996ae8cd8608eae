#include "catalog.h"

#include "decode.h"
#include "reader.h"
#include "report.h"

#include <stdlib.h>
#include <string.h>

static const name *intern(catalog *all, const char *bytes, size_t size, bool wide) {
    buffer valid = {0};
    decode(&valid, bytes, size, wide);
    const name *kept = &map_put(&all->names, (map_key){0, valid.data, valid.length})->key;
    buffer_free(&valid);
    return kept;
}

const name *catalog_string(const catalog *all, uint32_t id) {
    static const name lost = NAME("?");
    if (!id) {
        return NULL;
    }
    return id <= all->last_string && all->strings[id] ? all->strings[id] : &lost;
}

static map_key category_key(uint32_t process, const name *domain, uint32_t category) {
    return (map_key){(uint64_t)process << 32 | category, domain ? domain->bytes : NULL,
                     domain ? domain->size + 1 : 0};
}

const name *catalog_category(const catalog *all, uint32_t process, const name *domain,
                             uint32_t category) {
    for (; process; process = all->parents[process]) {
        const map_entry *found =
            map_find(&all->categories, category_key(process, domain, category));
        if (found) {
            return catalog_string(all, (uint32_t)*found->value);
        }
    }
    return NULL;
}

/* A category's domain is a string, which may not have been read yet. */
typedef struct {
    uint32_t process;
    uint32_t domain;
    spool_category named;
} category_naming;

static void scan(catalog *all, const session *spool, stream_info *stream, buffer *namings) {
    reader in = reader_open(spool, stream->number, stream->length);
    for (record next; reader_next(&in, &next);) {
        if (record_is_event(next.kind)) {
            stream->last_tick = next.tick > stream->last_tick ? next.tick : stream->last_tick;
        } else if (next.kind == RECORD_STRING && next.id <= all->last_string) {
            all->strings[next.id] = intern(all, next.data, next.word, next.wide);
        } else if (next.kind == RECORD_CATEGORY_NAME && next.word == sizeof(spool_category)) {
            category_naming naming = {.process = stream->process, .domain = next.id};
            memcpy(&naming.named, next.data, sizeof naming.named);
            buffer_append(namings, (const char *)&naming, sizeof naming);
        }
    }
    reader_close(&in);
}

static void name_categories(catalog *all, const buffer *namings) {
    for (size_t at = 0; at < namings->length; at += sizeof(category_naming)) {
        category_naming naming;
        memcpy(&naming, namings->data + at, sizeof naming);
        const map_key key =
            category_key(naming.process, catalog_string(all, naming.domain), naming.named.category);
        *map_put(&all->categories, key)->value = naming.named.name;
    }
}

static int by_process(const void *left, const void *right) {
    const stream_info *a = left;
    const stream_info *b = right;
    const int64_t order = a->process != b->process ? (int64_t)a->process - b->process
                                                   : (int64_t)a->number - b->number;
    return (order > 0) - (order < 0);
}

/* Counts are read after what refers to them, since processes may still be running. */
static void list_streams(catalog *all, const session *spool) {
    const uint32_t last_stream = spool->shared->last_stream;
    all->last_process = spool->shared->last_process;
    all->parents = allocate((size_t)all->last_process + 1, sizeof *all->parents);
    all->streams = allocate(last_stream, sizeof *all->streams);
    for (uint32_t i = 0; i < last_stream; i++) {
        spool_header header;
        if (reader_header(spool, i + 1, &header) && header.process <= all->last_process) {
            if (header.parent && header.parent < header.process) {
                all->parents[header.process] = header.parent;
            }
            all->streams[all->stream_count++] = (stream_info){
                .number = i + 1,
                .process = header.process,
                .pid = header.pid,
                .length = header.length,
                .stopped = header.stopped,
                .last_tick = header.exit_tick,
                .saw_exit = header.exit_tick != 0,
                .program = intern(all, header.program, strlen(header.program), false)};
        }
    }
    qsort(all->streams, all->stream_count, sizeof *all->streams, by_process);
    all->last_string = spool->shared->last_string;
}

void catalog_load(catalog *all, const session *spool) {
    *all = (catalog){.categories = {.value_size = sizeof(uint64_t)}};
    list_streams(all, spool);
    all->strings = allocate((size_t)all->last_string + 1, sizeof(const name *));
    buffer namings = {0};
    for (size_t i = 0; i < all->stream_count; i++) {
        scan(all, spool, &all->streams[i], &namings);
    }
    name_categories(all, &namings);
    buffer_free(&namings);
}

void catalog_free(catalog *all) {
    free(all->streams);
    free(all->strings);
    free(all->parents);
    map_free(&all->names, NULL);
    map_free(&all->categories, NULL);
}
