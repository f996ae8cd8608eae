#include "rows.h"

#include <stdlib.h>
#include <string.h>

/* Linux has no thread ids from here on. */
enum { FIRST_EXTRA_ROW = 1 << 22 };

typedef struct {
    buffer text;
    bool chosen;
} row_name;

static map_key key_of(uint32_t pid, uint32_t thread) {
    return (map_key){.number = (uint64_t)pid << 32 | thread};
}

rows rows_new(void) {
    return (rows){.names = {.value_size = sizeof(row_name)},
                  .extra = {.value_size = sizeof(uint64_t)}};
}

void rows_name(rows *all, uint32_t pid, uint32_t thread, const char *text, bool chosen) {
    row_name *row = (row_name *)map_put(&all->names, key_of(pid, thread))->value;
    if (*text && (chosen || !row->chosen)) {
        row->text.length = 0;
        buffer_puts(&row->text, text);
        row->chosen = chosen;
    }
}

uint32_t rows_extra(rows *all, const event *range) {
    map_key key = key_of(range->pid, range->thread);
    key.bytes = range->domain ? range->domain->bytes : CHROME_GLOBAL_DOMAIN;
    key.size = strlen(key.bytes);
    uint64_t *row = map_put(&all->extra, key)->value;
    *row = *row ? *row : FIRST_EXTRA_ROW + all->extra.count;
    return (uint32_t)*row;
}

static void write_extra_name(const rows *all, chrome *trace, const map_entry *extra) {
    const map_entry *thread = map_find(&all->names, (map_key){.number = extra->key.number});
    const buffer *known = thread ? &((const row_name *)thread->value)->text : NULL;
    buffer text = {0};
    if (known && known->length) {
        buffer_append(&text, known->data, known->length);
    } else {
        buffer_printf(&text, "%" PRIu32, (uint32_t)extra->key.number);
    }
    buffer_printf(&text, " (%s)", extra->key.bytes);
    chrome_name(trace, (uint32_t)(extra->key.number >> 32), (uint32_t)*extra->value,
                buffer_string(&text));
    buffer_free(&text);
}

static void free_name(void *value) {
    buffer_free(&((row_name *)value)->text);
}

void rows_finish(rows *all, chrome *trace) {
    map_entry **names = map_sorted(&all->names, map_by_number);
    for (size_t i = 0; i < all->names.count; i++) {
        const uint64_t key = names[i]->key.number;
        buffer *text = &((row_name *)names[i]->value)->text;
        if (text->length) {
            chrome_name(trace, (uint32_t)(key >> 32), (uint32_t)key, buffer_string(text));
        }
    }
    free(names);
    map_entry **extra = map_sorted(&all->extra, map_by_number);
    for (size_t i = 0; i < all->extra.count; i++) {
        write_extra_name(all, trace, extra[i]);
    }
    free(extra);
    map_free(&all->names, free_name);
    map_free(&all->extra, NULL);
}
