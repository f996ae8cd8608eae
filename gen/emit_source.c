/* NAME.c: the gates and the tables of <rangegen/tables.h>. It holds no code. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "c_layout.h"
#include "c_text.h"
#include "emit.h"

/* A category or an enum: its index in its table, and the lowest verbosity that needs it. */
typedef struct {
    const void *item;
    size_t index;
    size_t level;
} use;

/* The tables that grow together, entry by entry, and how far each has come. */
typedef struct {
    const spec *model;
    buffer text;
    buffer fields;
    buffer rows;
    size_t text_size;
    size_t field_count;
    buffer uses; /* Of `use`, by the item's address. */
} tables;

static int compare_uses(const void *left, const void *right) {
    const uintptr_t a = (uintptr_t)((const use *)left)->item;
    const uintptr_t b = (uintptr_t)((const use *)right)->item;
    return (a > b) - (a < b);
}

static void add_use(tables *all, const void *item, size_t index) {
    const use unused = {item, index, VERBOSITY_COUNT};
    buffer_append(&all->uses, (const char *)&unused, sizeof unused);
}

static void list_uses(tables *all) {
    size_t groups = 0;
    add_use(all, nullptr, 0);
    for (size_t i = 0; i < all->model->domain_count; i++) {
        const domain *owner = all->model->domains[i];
        for (size_t j = 0; j < owner->category_count; j++) {
            add_use(all, owner->categories[j], ++groups);
        }
    }
    for (size_t i = 0; i < all->model->enum_count; i++) {
        add_use(all, &all->model->enums[i], i + 1);
    }
    qsort(all->uses.data, all->uses.length / sizeof(use), sizeof(use), compare_uses);
}

static use *find_use(const tables *all, const void *item) {
    return bsearch(&(use){.item = item}, all->uses.data, all->uses.length / sizeof(use),
                   sizeof(use), compare_uses);
}

static size_t use_at(tables *all, const void *item, verbosity level) {
    use *found = find_use(all, item);
    found->level = level < found->level ? level : found->level;
    return found->index;
}

static void open_level(buffer *out, const spec *model, size_t level) {
    buffer_printf(out, "#if %sRANGES_MAX_VERBOSITY >= %zu\n", model->macro_prefix, level);
}

/* ---- Text, fields and rows ---- */

static void add_literal(tables *all, const char *text, const char *ending) {
    buffer_puts(&all->text, " \"");
    c_string(&all->text, text);
    buffer_puts(&all->text, ending);
    all->text_size += strlen(text);
}

/* Returns the offset of the string. The text starts with an empty one. */
static size_t add_text(tables *all, const char *text) {
    if (!*text) {
        return 0;
    }
    const size_t offset = all->text_size;
    add_literal(all, text, "\\0\"");
    all->text_size++;
    return offset;
}

static size_t add_label(tables *all, const label *text) {
    static const char *const placeholders[] = {
        [PART_FIELD] = " RANGEGEN_IMPL_FIELD(\"$n\")",
        [PART_FUNCTION] = " RANGEGEN_IMPL_FUNCTION",
        [PART_FILE] = " RANGEGEN_IMPL_FILE",
        [PART_LINE] = " RANGEGEN_IMPL_LINE",
    };
    const size_t offset = all->text_size;
    for (size_t i = 0; i < text->part_count; i++) {
        const label_part *part = &text->parts[i];
        if (part->kind == PART_TEXT) {
            add_literal(all, part->text, "\"");
        } else {
            char digits[24];
            buffer_fill(&all->text, placeholders[part->kind],
                        (variables){['n'] = c_number(digits, 100 + part->field) + 1});
            all->text_size += 3;
        }
    }
    buffer_puts(&all->text, " \"\\0\"");
    all->text_size++;
    return offset;
}

static void add_member(buffer *out, const char *name, size_t number) {
    char digits[24];
    if (number) {
        buffer_puts(out, name);
        buffer_puts(out, c_number(digits, number));
    }
}

static void add_fields(tables *all, const entry *item, const payload *fields) {
    const bool counter = item->kind == ENTRY_COUNTER;
    for (size_t i = 0; i < fields->count; i++, all->field_count++) {
        const field *next = &fields->fields[i];
        buffer *out = &all->fields;
        buffer_puts(out, "    {.type = RANGEGEN_IMPL_");
        c_upper(out, next->type->name);
        add_member(out, ", .enumeration = ", use_at(all, next->enumeration, item->verbosity));
        add_member(out, ", .label = ", add_text(all, counter ? item->unit : next->label));
        add_member(out,
                   ", .docstring = ", add_text(all, counter ? item->docstring : next->docstring));
        buffer_fill(out, "}, /* $f: $n */\n",
                    (variables){['f'] = item->function, ['n'] = next->identifier});
    }
}

static void add_row(tables *all, const entry *item) {
    buffer *out = &all->rows;
    add_member(&all->text, "    /* ", all->text_size);
    buffer_puts(&all->text, " */");
    const size_t name = add_text(all, item->name);
    const label *shown = &item->label;
    const bool own_label = shown->part_count != 1 || shown->parts[0].kind != PART_TEXT ||
                           strcmp(shown->parts[0].text, item->name) != 0;
    add_member(out, "    {.name = ", name);
    add_member(out, ", .label = ", own_label ? add_label(all, shown) : name);
    add_member(out, ", .group = ", use_at(all, item->category, item->verbosity));
    buffer_printf(out, ", .color = 0x%08" PRIx32, item->color);
    add_member(
        out, ", .fields = ", item->payload.count + item->end_payload.count ? all->field_count : 0);
    add_member(out, ", .field_count = ", item->payload.count);
    add_member(out, ", .end_field_count = ", item->end_payload.count);
    add_member(out, ", .verbosity = ", item->verbosity);
    buffer_puts(out, item->batch ? ", .batch = true" : "");
    buffer_puts(out, item->kind == ENTRY_COUNTER ? ", .counter = true" : "");
    buffer_puts(out, "}, /* ");
    buffer_puts(out, item->function);
    buffer_puts(out, " */\n");
    add_fields(all, item, &item->payload);
    add_fields(all, item, &item->end_payload);
    buffer_putc(&all->text, '\n');
}

/* The whole file is inside the test for level 0, so only the others need one. */
static void add_level(tables *all, verbosity level) {
    buffer *const parts[] = {&all->text, &all->fields, &all->rows};
    size_t before[3];
    size_t opened[3];
    for (size_t i = 0; i < 3; i++) {
        before[i] = parts[i]->length;
        open_level(parts[i], all->model, level);
        opened[i] = parts[i]->length = level ? parts[i]->length : before[i];
    }
    for (size_t i = 0; i < all->model->entry_count; i++) {
        if (all->model->entries[i].verbosity == level) {
            add_row(all, &all->model->entries[i]);
        }
    }
    for (size_t i = 0; i < 3; i++) {
        if (parts[i]->length == opened[i]) {
            parts[i]->length = before[i];
        } else if (level) {
            buffer_puts(parts[i], "#endif\n");
        }
    }
}

/* ---- Groups and enums ---- */

/* Opens what is compiled in only with the entries that need it. What no entry needs is always
 * there, for ranges that are defined at run time. */
static bool open_element(buffer *out, const tables *all, const void *item) {
    const use *found = find_use(all, item);
    const bool conditional = found->level != VERBOSITY_NORMAL && found->level != VERBOSITY_COUNT;
    if (conditional) {
        open_level(out, all->model, found->level);
    }
    return conditional;
}

static void quote(buffer *out, const char *text, const char *after) {
    buffer_putc(out, '"');
    c_string(out, text);
    buffer_putc(out, '"');
    buffer_puts(out, after);
}

static void emit_groups(buffer *out, const tables *all) {
    buffer_puts(out,
                "\nstatic const rangegen_impl_group groups[] = {\n    {\"\", \"\", \"\", \"\"},\n");
    for (size_t i = 0; i < all->model->domain_count; i++) {
        const domain *owner = all->model->domains[i];
        for (size_t j = 0; j < owner->category_count; j++) {
            const bool conditional = open_element(out, all, owner->categories[j]);
            buffer_puts(out, "    {");
            quote(out, owner->name, ", ");
            quote(out, owner->label, ", ");
            quote(out, owner->categories[j]->name, ", ");
            quote(out, owner->categories[j]->label, "},\n");
            buffer_puts(out, conditional ? "#else\n    {NULL, NULL, NULL, NULL},\n#endif\n" : "");
        }
    }
    buffer_puts(out, "};\n");
}

/* Of two values with one number, the earlier in the spec comes first. */
static int compare_values(const void *left, const void *right) {
    const enum_value *a = *(const enum_value *const *)left;
    const enum_value *b = *(const enum_value *const *)right;
    return a->number != b->number ? (a->number > b->number) - (a->number < b->number)
                                  : (a > b) - (a < b);
}

static void emit_values(buffer *out, const enumeration *item, size_t index) {
    buffer order = {};
    for (size_t i = 0; i < item->value_count; i++) {
        const enum_value *value = &item->values[i];
        buffer_append(&order, (const char *)&value, sizeof(const enum_value *));
    }
    const enum_value **sorted = (void *)buffer_string(&order);
    qsort(sorted, item->value_count, sizeof(const enum_value *), compare_values);

    buffer_printf(out, "static const rangegen_impl_enum_value values%zu[] = {\n", index);
    for (size_t i = 0; i < item->value_count; i++) {
        const int64_t number = sorted[i]->number;
        if (i == 0 || number != sorted[i - 1]->number) {
            buffer_puts(out, "    {");
            quote(out, sorted[i]->name, ", ");
            buffer_printf(out, number == INT64_MIN ? "INT64_MIN},\n" : "%" PRId64 "},\n", number);
        }
    }
    buffer_puts(out, "};\n");
    buffer_free(&order);
}

static void emit_enums(buffer *out, const tables *all) {
    static const char absent[] = "    {NULL, NULL, 0},\n";
    buffer list = {};
    for (size_t index = 1; index <= all->model->enum_count; index++) {
        const enumeration *item = &all->model->enums[index - 1];
        if (find_use(all, item)->level == VERBOSITY_COUNT) {
            buffer_puts(&list, absent);
            continue;
        }
        buffer_putc(out, '\n');
        open_element(out, all, item);
        emit_values(out, item, index);
        const bool conditional = open_element(&list, all, item);
        buffer_puts(&list, "    {");
        quote(&list, item->name, ", ");
        buffer_printf(&list, "values%zu, RANGEGEN_IMPL_COUNT(values%zu)},\n", index, index);
        if (conditional) {
            buffer_puts(out, "#endif\n");
            buffer_printf(&list, "#else\n%s#endif\n", absent);
        }
    }
    buffer_printf(out, "\nstatic const rangegen_impl_enumeration enums[] = {\n%s%s};\n", absent,
                  buffer_string(&list));
    buffer_free(&list);
}

void emit_source(buffer *out, const spec *model, const char *name) {
    const c_layout layout = c_lay_out(model, name);
    tables all = {.model = model, .text_size = 1, .field_count = 1};
    list_uses(&all);
    for (size_t level = 0; level < VERBOSITY_COUNT; level++) {
        add_level(&all, (verbosity)level);
    }
    char digits[24];
    const variables values = {
        ['P'] = model->macro_prefix,
        ['p'] = model->function_prefix,
        ['D'] = model->has_default_verbosity ? "" : model->macro_prefix,
        ['d'] = model->has_default_verbosity ? c_level(model->default_verbosity)
                                             : "RANGES_MAX_VERBOSITY",
        ['h'] = layout.hash,
        ['n'] = c_number(digits, model->entry_count + 1),
        ['t'] = buffer_string(&all.text),
        ['f'] = buffer_string(&all.fields),
        ['r'] = buffer_string(&all.rows),
    };

    c_preamble(out, model, "tables.h");
    buffer_fill(out,
                "\n"
                "/* The verbosity at run time when RANGEGEN_VERBOSITY is not set. */\n"
                "#ifndef $PRANGES_DEFAULT_VERBOSITY\n"
                "#define $PRANGES_DEFAULT_VERBOSITY $D$d\n"
                "#endif\n"
                "\n"
                "RANGEGEN_IMPL_EXTERN RANGEGEN_IMPL_HIDDEN RANGEGEN_IMPL_GATES\n"
                "rangegen_range $pranges_$h[$n];\n"
                "\n"
                "#if $PRANGES_MAX_VERBOSITY < 0\n"
                "\n"
                "rangegen_range $pranges_$h[$n] = {{0, 0, NULL}};\n"
                "\n"
                "#else\n"
                "\n"
                "RANGEGEN_IMPL_TABLES\n"
                "\n"
                "static const char text[] =\n"
                "    \"\\0\"\n"
                "$t"
                "    ;\n"
                "\n"
                "static const rangegen_impl_row rows[] = {\n"
                "    {.name = 0},\n"
                "$r"
                "};\n"
                "\n"
                "static const rangegen_impl_field fields[] = {\n"
                "    {.type = RANGEGEN_IMPL_INT},\n"
                "$f"
                "};\n",
                values);
    emit_enums(out, &all);
    emit_groups(out, &all);
    buffer_fill(out,
                "\n"
                "static RANGEGEN_IMPL_LISTED rangegen_impl_spec spec = {\n"
                "    .resolve = RANGEGEN_IMPL_RESOLVE,\n"
                "    .hash = 0x$h,\n"
                "    .default_verbosity = $PRANGES_DEFAULT_VERBOSITY,\n"
                "    .text = text,\n"
                "    .rows = rows,\n"
                "    .row_count = RANGEGEN_IMPL_COUNT(rows),\n"
                "    .fields = fields,\n"
                "    .enums = enums,\n"
                "    .groups = groups,\n"
                "    .group_count = RANGEGEN_IMPL_COUNT(groups),\n"
                "};\n"
                "\n"
                "rangegen_range $pranges_$h[$n] = {\n"
                "    {0, 0, &spec},",
                values);
    for (size_t index = 1; index <= model->entry_count; index++) {
        add_member(out, index % 4 == 1 ? "\n    RANGEGEN_IMPL_GATE(" : " RANGEGEN_IMPL_GATE(",
                   index);
        buffer_puts(out, "),");
    }
    buffer_puts(out, "\n};\n\n#endif\n");
    buffer_free(&all.text);
    buffer_free(&all.fields);
    buffer_free(&all.rows);
    buffer_free(&all.uses);
}
