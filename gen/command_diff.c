#include "commands.h"
#include "outline.h"
#include "spec_file.h"
#include "table.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    arena *memory;
    size_t changes;
    size_t breaking;
} tally;

static void start_line(const char *change, const thing *subject) {
    printf("%s %s", change, subject->title);
}

static void end_line(tally *total, bool breaks) {
    puts(breaks ? " [breaking]" : "");
    total->changes++;
    total->breaking += breaks;
}

static void compare_properties(tally *total, const thing *older, const thing *newer) {
    for (size_t i = 0; i < newer->property_count; i++) {
        const property *before = &older->properties[i];
        const property *after = &newer->properties[i];
        if (strcmp(before->value, after->value) == 0) {
            continue;
        }
        start_line(after->change, newer);
        printf(": %s", after->name);
        if (strcmp(after->name, "docstring") != 0) {
            printf(" %s -> %s", before->value, after->value);
        }
        end_line(total, before->breaks);
    }
}

/* For each newer thing, the older one that it is, or nullptr. Entries that are left over once keys
 * have been matched are matched by alias, which finds renames. `matched` is parallel to `older`. */
static const thing **match(arena *memory, outline older, outline newer, bool *matched) {
    const thing **partners = arena_array(memory, newer.count, sizeof(void *));
    table unmatched = {.memory = memory};
    for (uint32_t by_alias = 0; by_alias < 2; by_alias++) {
        table_reset(&unmatched, older.count);
        for (size_t i = 0; i < older.count; i++) {
            if (!matched[i] && older.things[i].keys[by_alias]) {
                table_add(&unmatched, older.things[i].keys[by_alias], &older.things[i]);
            }
        }
        for (size_t i = 0; i < newer.count; i++) {
            const char *key = partners[i] ? nullptr : newer.things[i].keys[by_alias];
            const thing *found = key ? table_find(&unmatched, key) : nullptr;
            if (found && !matched[found - older.things]) {
                matched[found - older.things] = true;
                partners[i] = found;
            }
        }
    }
    return partners;
}

static void compare(tally *total, outline older, outline newer) {
    bool *matched = arena_array(total->memory, older.count, sizeof(bool));
    const thing **partners = match(total->memory, older, newer, matched);
    for (size_t i = 0; i < older.count; i++) {
        if (!matched[i]) {
            start_line("removed", &older.things[i]);
            end_line(total, older.things[i].removal_breaks);
        }
    }
    for (size_t i = 0; i < newer.count; i++) {
        if (partners[i]) {
            compare_properties(total, partners[i], &newer.things[i]);
            compare(total, partners[i]->parts, newer.things[i].parts);
        } else {
            start_line("added", &newer.things[i]);
            end_line(total, false);
        }
    }
}

status run_diff(const request *given) {
    spec_file older = open_spec(given->memory, given->operands.items[0], WARNINGS_IGNORED);
    const status old_status = close_spec(&older);
    spec_file newer = open_spec(given->memory, given->operands.items[1], WARNINGS_IGNORED);
    const status result = worse(old_status, close_spec(&newer));
    if (result != STATUS_OK) {
        return result;
    }
    tally total = {.memory = given->memory};
    compare(&total, make_outline(given->memory, older.model),
            make_outline(given->memory, newer.model));
    if (total.breaking) {
        printf("%zu of %zu changes can break saved queries and filters\n", total.breaking,
               total.changes);
    }
    return total.changes ? STATUS_FAILED : STATUS_OK;
}
