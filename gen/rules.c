#include "rules.h"

#include "identifier.h"

#include <string.h>

typedef struct {
    messages *log;
    table macros;
} context;

static void check_identifier(const context *scope, const entry *item) {
    const entry *other = table_find(&scope->macros, item->macro);
    other = other != item ? other : find_suffixed(&scope->macros, item->macro);
    if (other) {
        const entry *first = other < item ? other : item;
        const entry *second = other < item ? item : other;
        const char *kind = entry_kind_names[item->kind];
        report_error(scope->log, second->where, "%s \"%s\" and %s \"%s\" both give %s", kind,
                     second->name, kind, first->name, item->macro);
        report_note(scope->log, first->where, "\"%s\" is here", first->name);
    }
}

static void check_batch(const context *scope, const entry *item) {
    if (!item->batch) {
        return;
    }
    for (size_t i = 0; i < item->payload.count; i++) {
        if (item->payload.fields[i].type == find_field_type("string")) {
            report_error(scope->log, item->where,
                         "range \"%s\" cannot be batched: its field \"%s\" is a string", item->name,
                         item->payload.fields[i].name);
        }
    }
    if (item->end_payload.count) {
        report_error(scope->log, item->where,
                     "range \"%s\" cannot be batched: it has an end_payload", item->name);
    }
    if (!label_is_fixed(&item->label)) {
        report_error(scope->log, item->where,
                     "range \"%s\" cannot be batched: its label has a placeholder", item->name);
    }
}

static void check_docstring(const context *scope, const entry *item) {
    if (!*item->docstring) {
        report_warning(scope->log, item->where, "%s \"%s\" has no docstring",
                       entry_kind_names[item->kind], item->name);
    }
}

static void (*const entry_rules[])(const context *, const entry *) = {check_identifier, check_batch,
                                                                      check_docstring};

static void check_labels(messages *log, table *labels, const category *group) {
    table_reset(labels, group->entry_count);
    for (size_t i = 0; i < group->entry_count; i++) {
        const entry *item = group->entries[i];
        if (!*item->macro || !label_is_fixed(&item->label)) {
            continue;
        }
        const entry *first = table_add(labels, label_text(&item->label), item);
        /* Entries with one macro have been reported as a collision. */
        if (first && strcmp(first->macro, item->macro) != 0) {
            report_warning(
                log, item->where,
                "the label \"%s\" is used twice in one domain and category, so a profile cannot tell the two apart",
                label_text(&item->label));
            report_note(log, first->where, "%s \"%s\" has it too", entry_kind_names[first->kind],
                        first->name);
        }
    }
}

void check_rules(messages *log, const spec *model) {
    const context scope = {log, index_macros(log->memory, model)};
    for (size_t i = 0; i < model->entry_count; i++) {
        for (size_t rule = 0; rule < COUNT_OF(entry_rules) && *model->entries[i].macro; rule++) {
            entry_rules[rule](&scope, &model->entries[i]);
        }
    }
    table labels = {.memory = log->memory};
    for (size_t i = 0; i < model->domain_count; i++) {
        for (size_t j = 0; j < model->domains[i]->category_count; j++) {
            check_labels(log, &labels, model->domains[i]->categories[j]);
        }
    }
}
