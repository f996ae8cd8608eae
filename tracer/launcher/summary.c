#include "summary.h"

#include "text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Labels made at run time can all differ, so the memory for them is limited. */
enum { MAX_LABEL_MEMORY = 4 * 1024 * 1024, SHOWN_ROWS = 15, SHOWN_BYTES = 100 };

summary summary_new(void) {
    return (summary){.labels = {.value_size = sizeof(tally)}};
}

static void add(tally *to, tally more) {
    to->count += more.count;
    to->total += more.total;
    to->longest = more.longest > to->longest ? more.longest : to->longest;
}

void summary_add(summary *totals, const event *range, uint64_t duration) {
    const map_key key = {(uintptr_t)range->domain, range->label.data, range->label.length};
    map_entry *entry = map_find(&totals->labels, key);
    if (!entry && (range->registered || totals->label_memory < MAX_LABEL_MEMORY)) {
        entry = map_put(&totals->labels, key);
        totals->label_memory += sizeof *entry + sizeof(tally) + key.size;
    }
    add(entry ? (tally *)entry->value : &totals->others, (tally){1, duration, duration});
    totals->ranges++;
}

static int by_total(const void *left, const void *right) {
    const map_entry *a = *(map_entry *const *)left;
    const map_entry *b = *(map_entry *const *)right;
    const uint64_t first = ((const tally *)a->value)->total;
    const uint64_t second = ((const tally *)b->value)->total;
    return first != second ? (first < second) - (first > second)
                           : strcmp(a->key.bytes, b->key.bytes);
}

static void append_time(buffer *out, double time) {
    static const char *const units[] = {"ns", "us", "ms", "s"};
    size_t unit = 0;
    for (; time >= 1000 && unit + 1 < COUNT_OF(units); unit++) {
        time /= 1000;
    }
    buffer_printf(out, "%9.*f %-2s", unit ? 2 : 0, time, units[unit]);
}

static void append_numbers(buffer *out, const tally *row) {
    append_time(out, (double)row->total);
    buffer_printf(out, " %10" PRIu64, row->count);
    append_time(out, (double)row->total / (double)row->count);
    append_time(out, (double)row->longest);
    buffer_puts(out, "  ");
}

static void append_shortened(buffer *out, const name *text) {
    size_t length = text->size < SHOWN_BYTES ? text->size : SHOWN_BYTES;
    while (((unsigned char)text->bytes[length] & 0xc0) == 0x80) {
        length--;
    }
    char shown[SHOWN_BYTES + 1] = "";
    put_printable(out, memcpy(shown, text->bytes, length));
    buffer_puts(out, length < text->size ? "..." : "");
}

void summary_print(const summary *totals) {
    if (!totals->ranges) {
        return;
    }
    buffer out = {0};
    buffer_printf(&out, "%12s %10s%12s%12s  %s\n", "Total", "Count", "Mean", "Max", "Range");
    map_entry **rows = map_sorted(&totals->labels, by_total);
    tally others = totals->others;
    for (size_t i = 0; i < totals->labels.count; i++) {
        const tally *row = (const tally *)rows[i]->value;
        if (i >= SHOWN_ROWS) {
            add(&others, *row);
            continue;
        }
        append_numbers(&out, row);
        const name *domain = (const name *)(uintptr_t)rows[i]->key.number;
        if (domain) {
            append_shortened(&out, domain);
            buffer_putc(&out, ':');
        }
        append_shortened(&out, &rows[i]->key);
        buffer_putc(&out, '\n');
    }
    if (others.count) {
        append_numbers(&out, &others);
        buffer_puts(&out, "(all others)\n");
    }
    fputs(buffer_string(&out), stderr);
    buffer_free(&out);
    free(rows);
}

void summary_free(summary *totals) {
    map_free(&totals->labels, NULL);
}
