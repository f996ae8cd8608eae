/* NAME.json: the resolved spec. docs/command.md describes its keys. */
#include "emit.h"
#include "json.h"

/* Raised when a key goes or changes its meaning. */
enum { FORMAT_VERSION = 1 };

static void open_named(json *to, const char *name, const char *shown, const char *docstring) {
    json_open(to, nullptr, '{');
    json_string(to, "name", name);
    if (shown) {
        json_string(to, "label", shown);
    }
    json_string(to, "docstring", docstring);
}

static void put_fields(json *to, const char *key, const payload *fields) {
    json_open(to, key, '[');
    for (const field *item = fields->fields; item < fields->fields + fields->count; item++) {
        open_named(to, item->name, item->label, item->docstring);
        json_string(to, "identifier", item->identifier);
        json_string(to, "type", field_type_name(item));
        json_close(to, '}');
    }
    json_close(to, ']');
}

static void put_label_parts(json *to, const entry *item) {
    json_open(to, "label_parts", '[');
    for (size_t i = 0; i < item->label.part_count; i++) {
        const label_part *part = &item->label.parts[i];
        json_open(to, nullptr, '{');
        json_string(to, "kind", label_part_names[part->kind]);
        if (part->kind == PART_TEXT) {
            json_string(to, "text", part->text);
        } else if (part->kind == PART_FIELD) {
            json_string(to, "field", item->payload.fields[part->field].name);
        }
        json_close(to, '}');
    }
    json_close(to, ']');
}

static void put_entry(json *to, const entry *item) {
    open_named(to, item->name, label_text(&item->label), item->docstring);
    json_string(to, "macro", item->macro);
    json_string(to, "domain", item->domain->name);
    json_string(to, "verbosity", verbosity_names[item->verbosity]);
    if (item->kind == ENTRY_COUNTER) {
        json_string(to, "type", item->payload.fields[0].type->name);
        json_string(to, "unit", item->unit);
    } else {
        char color[COLOR_TEXT_SIZE];
        json_string(to, "category", item->category->name);
        json_string(to, "color", color_text(color, item->color));
        json_integer(to, "argb", item->color);
        put_label_parts(to, item);
        put_fields(to, "payload", &item->payload);
    }
    if (item->kind == ENTRY_RANGE) {
        put_fields(to, "end_payload", &item->end_payload);
        json_raw(to, "batch", item->batch ? "true" : "false");
    }
    json_close(to, '}');
}

static void put_domain(json *to, const domain *group) {
    open_named(to, group->name, group->label, group->docstring);
    json_open(to, "categories", '[');
    for (size_t i = 0; i < group->category_count; i++) {
        const category *each = group->categories[i];
        if (*each->name) {
            open_named(to, each->name, each->label, each->docstring);
            json_close(to, '}');
        }
    }
    json_close(to, ']');
    json_close(to, '}');
}

static void put_enum(json *to, const enumeration *type) {
    open_named(to, type->name, nullptr, type->docstring);
    json_open(to, "values", '{');
    for (size_t i = 0; i < type->value_count; i++) {
        json_integer(to, type->values[i].name, type->values[i].number);
    }
    json_close(to, '}');
    json_close(to, '}');
}

void emit_json(buffer *out, const spec *model, const char *name) {
    json to = {.out = out};
    json_open(&to, nullptr, '{');
    json_integer(&to, "format", FORMAT_VERSION);
    json_string(&to, "name", name);
    json_string(&to, "macro_prefix", model->macro_prefix);
    json_string(&to, "docstring", model->docstring);
    size_t next = 0;
    for (entry_kind kind = ENTRY_RANGE; kind < ENTRY_KIND_COUNT; kind++) {
        json_open(&to, entry_kind_plurals[kind], '[');
        while (next < model->entry_count && model->entries[next].kind == kind) {
            put_entry(&to, &model->entries[next++]);
        }
        json_close(&to, ']');
    }
    json_open(&to, "domains", '[');
    for (size_t i = 0; i < model->domain_count; i++) {
        put_domain(&to, model->domains[i]);
    }
    json_close(&to, ']');
    json_open(&to, "enums", '[');
    for (size_t i = 0; i < model->enum_count; i++) {
        put_enum(&to, &model->enums[i]);
    }
    json_close(&to, ']');
    json_close(&to, '}');
}
