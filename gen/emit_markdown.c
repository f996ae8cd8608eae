/* NAME.md: the reference. It does not depend on NAME, so `check --docs` needs only the spec. */
#include "emit.h"
#include "markdown_docstring.h"
#include "markdown_text.h"
#include "profiler_commands.h"
#include "swatch.h"
#include "text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    buffer *out;
    const spec *model;
    buffer scratch;
} page;

static void put_between(buffer *out, const char *before, const char *text, const char *after) {
    buffer_puts(out, before);
    markdown_literal(out, text);
    buffer_puts(out, after);
}

typedef struct {
    const char *sort_key; /* Copies that lie together sort faster than labels all over the arena. */
    const entry *item;
} index_row;

static int by_label(const void *left, const void *right) {
    const index_row *a = left;
    const index_row *b = right;
    const int order = strcmp(a->sort_key, b->sort_key);
    return order ? order : (a->item > b->item) - (a->item < b->item);
}

static void put_index(buffer *out, const spec *model) {
    if (!model->entry_count) {
        buffer_puts(out, "\nThe spec has no ranges, marks or counters.\n");
        return;
    }
    arena memory = {};
    index_row *rows = arena_array(&memory, model->entry_count, sizeof(index_row));
    for (size_t i = 0; i < model->entry_count; i++) {
        rows[i] = (index_row){lower_case(&memory, label_text(&model->entries[i].label)),
                              &model->entries[i]};
    }
    qsort(rows, model->entry_count, sizeof(index_row), by_label);
    buffer_puts(out, "\n"
                     "## Index\n"
                     "\n"
                     "| Label on the timeline | Domain | Category | Verbosity | Call |\n"
                     "|---|---|---|---|---|\n");
    variables values = {};
    for (const index_row *row = rows; row < rows + model->entry_count; row++) {
        const entry *item = row->item;
        values['s'] = swatch(item->color);
        values['f'] = item->function;
        values['m'] = item->macro;
        values['v'] = verbosity_names[item->verbosity];
        buffer_fill(out, item->kind == ENTRY_COUNTER ? "| [" : "| $s [", values);
        markdown_literal(out, label_text(&item->label));
        buffer_fill(out, "](#$f) | ", values);
        markdown_literal(out, item->domain->label);
        put_between(out, " | ", item->category->label, " | ");
        buffer_fill(out, "$v | `$m` |\n", values);
    }
    arena_free(&memory);
}

static void put_instructions(buffer *out, const spec *model) {
    buffer_puts(
        out,
        "\n"
        "## Turning levels on\n"
        "\n"
        "Only `normal` entries are compiled in by default. Each level includes those before it.\n"
        "\n"
        "| Level | To compile it in | Or, in `rangegen_add_ranges` | To choose it at run time |\n"
        "|---|---|---|---|\n");
    for (verbosity level = VERBOSITY_NORMAL; level < VERBOSITY_COUNT; level++) {
        buffer_printf(
            out,
            "| %s | `-D%sRANGES_MAX_VERBOSITY=%d` | `MAX_VERBOSITY %s` | `RANGEGEN_VERBOSITY=%s` |\n",
            verbosity_names[level], model->macro_prefix, (int)level, verbosity_names[level],
            verbosity_names[level]);
    }
    buffer_puts(
        out,
        "\n"
        "Define the macro for the generated source too. All that is compiled in is on, unless the build\n"
        "sets a lower default or `RANGEGEN_VERBOSITY` does. `RANGEGEN_FILTER` picks entries by name, as in\n"
        "`RANGEGEN_FILTER='domain/category/*,-name'`.\n"
        "\n"
        "## Profiling one range\n"
        "\n"
        "Put your program in place of `./app` in the commands under each range. The `nsys` command records\n"
        "while the range is first open, and then ends the program, unless you add `--kill none`. The `ncu`\n"
        "command profiles only the kernels launched inside the range.\n"
        "For a range opened with `_START`, drop the last `/` from the `ncu` filter.\n");
}

static void put_fields(const page *to, const char *title, const payload *fields) {
    buffer *out = to->out;
    buffer_puts(out, fields->count ? title : "");
    for (const field *item = fields->fields; item < fields->fields + fields->count; item++) {
        put_between(out, "- Field “", item->name, "”: ");
        if (item->enumeration) {
            put_between(out, "enum [", item->enumeration->name, "]");
            buffer_printf(out, "(#enum-%td)", item->enumeration - to->model->enums + 1);
        } else {
            put_between(out, "`", item->type->name, "`");
        }
        if (strcmp(item->label, item->name) != 0) {
            put_between(out, ", shown as “", item->label, "”");
        }
        buffer_putc(out, '\n');
        markdown_docstring(out, item->docstring, "  ");
    }
}

static void put_call(buffer *out, const entry *item, const char *suffix, const payload *fields) {
    buffer_puts(out, item->macro);
    buffer_puts(out, suffix);
    for (size_t i = 0; i < fields->count; i++) {
        buffer_puts(out, i ? ", " : "");
        buffer_puts(out, fields->fields[i].type->c_type);
        buffer_puts(out, fields->fields[i].identifier);
    }
    buffer_puts(out, ");\n");
}

static void put_commands(page *to, const entry *range) {
    if (!label_is_fixed(&range->label)) {
        buffer_puts(to->out, "\nFill in the placeholders as the timeline shows them.");
        buffer_puts(to->out, label_has_field(&range->label)
                                 ? " A label with a field triggers a capture only with this `-e`.\n"
                                 : "\n");
    }
    if (range->batch) {
        buffer_puts(to->out, "\nThis range is batched, so it can't trigger an `nsys` capture.\n");
    } else if (!nsys_can_capture(range)) {
        buffer_puts(
            to->out,
            "\n`nsys` 2026.1 can't trigger on a label or domain that has a double quote or ends in a backslash.\n");
    }
    buffer_puts(to->out, "\n```sh\n");
    put_profiler_commands(to->out, range, &to->scratch);
    buffer_puts(to->out, "```\n");
}

static void put_entry(page *to, const entry *item) {
    buffer *out = to->out;
    const bool is_counter = item->kind == ENTRY_COUNTER;
    char color[COLOR_TEXT_SIZE];
    const variables values = {['c'] = color_text(color, item->color),
                              ['f'] = item->function,
                              ['k'] = entry_kind_names[item->kind],
                              ['s'] = swatch(item->color),
                              ['v'] = verbosity_names[item->verbosity]};
    buffer_fill(out, "\n#### <a id=\"$f\"></a>", values);
    markdown_literal(out, label_text(&item->label));
    buffer_fill(out, is_counter ? "\n\n$k “" : "\n\n$s `$c` · $k “", values);
    markdown_literal(out, item->name);
    buffer_fill(out, "” · verbosity $v", values);
    if (*item->unit) {
        put_between(out, " · unit ", item->unit, "");
    }
    buffer_putc(out, '\n');
    markdown_docstring(out, item->docstring, "");
    buffer_puts(out, "\n```c\n");
    put_call(out, item, "(", &item->payload);
    if (item->end_payload.count) {
        put_call(out, item, "_RESULT(", &item->end_payload);
    }
    buffer_puts(out, "```\n");
    if (!is_counter) {
        put_fields(to, "\n", &item->payload);
        put_fields(to, "\nGiven at the end:\n\n", &item->end_payload);
    }
    if (item->kind == ENTRY_RANGE) {
        put_commands(to, item);
    }
}

static void put_group_heading(buffer *out, const char *title, const char *name, const char *shown,
                              const char *docstring) {
    put_between(out, title, shown, "\n");
    if (strcmp(name, shown) != 0) {
        put_between(out, "\nNamed “", name, "” in the spec and in filters.\n");
    }
    markdown_docstring(out, docstring, "");
}

static void put_category(page *to, const category *group, bool has_siblings) {
    if (*group->name || has_siblings) {
        put_group_heading(to->out, *group->name ? "\n### Category: " : "\n### No category",
                          group->name, group->label, group->docstring);
    }
    for (size_t i = 0; i < group->entry_count; i++) {
        put_entry(to, group->entries[i]);
    }
}

static void put_domain(page *to, const domain *group) {
    put_group_heading(to->out, *group->name ? "\n## Domain: " : "\n## Global domain", group->name,
                      group->label, group->docstring);
    for (size_t i = 0; i < group->category_count; i++) {
        put_category(to, group->categories[i], group->category_count > 1);
    }
}

static void put_enums(buffer *out, const spec *model) {
    buffer_puts(out, model->enum_count ? "\n## Enums\n" : "");
    for (size_t i = 0; i < model->enum_count; i++) {
        const enumeration *type = &model->enums[i];
        buffer_printf(out, "\n### <a id=\"enum-%zu\"></a>", i + 1);
        put_between(out, "", type->name, "\n");
        markdown_docstring(out, type->docstring, "");
        buffer_puts(out, "\n| Number | Shown as |\n|--:|---|\n");
        for (size_t j = 0; j < type->value_count; j++) {
            buffer_printf(out, "| %" PRId64, type->values[j].number);
            put_between(out, " | ", type->values[j].name, " |\n");
        }
    }
}

void emit_markdown(buffer *out, const spec *model, const char * /* name */) {
    page to = {.out = out, .model = model};
    put_between(out, "# Profiler ranges\n\nGenerated by rangegen from ", model->file_name,
                ". Edit that file, not this one.\n");
    markdown_docstring(out, model->docstring, "");
    put_index(out, model);
    put_instructions(out, model);
    for (size_t i = 0; i < model->domain_count; i++) {
        put_domain(&to, model->domains[i]);
    }
    put_enums(out, model);
    buffer_free(&to.scratch);
}
