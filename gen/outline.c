#include "outline.h"

#include "json.h"
#include "messages.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    arena *memory;
    outline top;
    thing *latest;
    buffer scratch;
} builder;

static const char *keep_scratch(builder *to) {
    const char *text = arena_join(to->memory, buffer_string(&to->scratch), "");
    to->scratch.length = 0;
    return text;
}

PRINTF_LIKE(2) static const char *formatted(builder *to, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&to->scratch, format, arguments);
    va_end(arguments);
    return keep_scratch(to);
}

static const char *quoted(builder *to, const char *text) {
    json_quote(&to->scratch, text);
    return keep_scratch(to);
}

/* The result is valid until the next thing is added to the same owner. */
static thing *add_thing(builder *to, const char *noun, const char *name, thing *owner) {
    outline *list = owner ? &owner->parts : &to->top;
    const char *key = formatted(to, "%s %s", noun, quoted(to, name));
    list->things = arena_grow(to->memory, list->things, list->count, sizeof(thing));
    to->latest = &list->things[list->count++];
    *to->latest =
        (thing){.keys = {key}, .title = owner ? formatted(to, "%s of %s", key, owner->title) : key};
    return to->latest;
}

static void add_property(builder *to, property added) {
    thing *owner = to->latest;
    owner->properties =
        arena_grow(to->memory, owner->properties, owner->property_count, sizeof added);
    owner->properties[owner->property_count++] = added;
}

static void add_breaking(builder *to, const char *change, const char *name, const char *value) {
    add_property(to, (property){name, value, change, true});
}

static void add_harmless(builder *to, const char *name, const char *value) {
    add_property(to, (property){name, value, "changed", false});
}

static void add_texts(builder *to, const char *shown, const char *docstring) {
    add_breaking(to, "relabelled", "label", quoted(to, shown));
    add_harmless(to, "docstring", quoted(to, docstring));
}

/* Even an added field can break a query: a lone number lands in another column than two do. */
static void add_field_list(builder *to, const char *name, const payload *fields) {
    buffer_putc(&to->scratch, '(');
    for (size_t i = 0; i < fields->count; i++) {
        buffer_puts(&to->scratch, i ? ", " : "");
        buffer_puts(&to->scratch, fields->fields[i].identifier);
    }
    buffer_putc(&to->scratch, ')');
    add_property(to, (property){name, keep_scratch(to), "changed", fields->count == 1});
}

static void add_fields(builder *to, const char *noun, const payload *fields, thing *owner) {
    for (const field *item = fields->fields; item < fields->fields + fields->count; item++) {
        add_thing(to, noun, item->name, owner)->removal_breaks = true;
        add_breaking(to, "changed", "type", quoted(to, field_type_name(item)));
        add_texts(to, item->label, item->docstring);
    }
}

static void add_entry(builder *to, const spec *model, const entry *item) {
    const char *kind = entry_kind_names[item->kind];
    const char *domain_name = quoted(to, item->domain->name);
    const char *category_name = quoted(to, item->category->name);
    thing *added = add_thing(to, kind, item->name, nullptr);
    added->keys[0] = item->function + strlen(model->function_prefix);
    added->keys[1] =
        formatted(to, "%s%s%s%s", kind, domain_name, category_name, item->label.written);
    added->removal_breaks = true;
    add_breaking(to, "renamed", "name", quoted(to, item->name));
    add_texts(to, item->label.written, item->docstring);
    add_breaking(to, "moved", "domain", domain_name);
    add_breaking(to, "moved", "category", category_name);
    add_harmless(to, "verbosity", verbosity_names[item->verbosity]);
    add_property(to, (property){"batch", item->batch ? "true" : "false", "changed", !item->batch});
    if (item->kind == ENTRY_COUNTER) {
        add_harmless(to, "unit", quoted(to, item->unit));
    } else {
        add_harmless(to, "color",
                     color_text(arena_array(to->memory, COLOR_TEXT_SIZE, 1), item->color));
    }
    add_field_list(to, "payload", &item->payload);
    add_field_list(to, "end_payload", &item->end_payload);
    add_fields(to, "field", &item->payload, added);
    add_fields(to, "end field", &item->end_payload, added);
}

/* Entries say where they went, so a group that comes or goes breaks nothing itself. */
static void add_domain(builder *to, const domain *group) {
    thing *added = add_thing(to, "domain", group->name, nullptr);
    add_texts(to, group->label, group->docstring);
    for (size_t i = 0; i < group->category_count; i++) {
        const category *each = group->categories[i];
        if (*each->name) {
            add_thing(to, "category", each->name, added);
            add_texts(to, each->label, each->docstring);
        }
    }
}

static void add_enum(builder *to, const enumeration *type) {
    thing *added = add_thing(to, "enum", type->name, nullptr);
    add_harmless(to, "docstring", quoted(to, type->docstring));
    for (size_t i = 0; i < type->value_count; i++) {
        add_thing(to, "value", type->values[i].name, added)->removal_breaks = true;
        add_breaking(to, "changed", "number", formatted(to, "%" PRId64, type->values[i].number));
    }
}

outline make_outline(arena *memory, const spec *model) {
    builder to = {.memory = memory};
    add_thing(&to, "spec", "", nullptr)->title = "the spec";
    add_harmless(&to, "prefix", quoted(&to, model->macro_prefix));
    add_harmless(&to, "docstring", quoted(&to, model->docstring));
    for (size_t i = 0; i < model->entry_count; i++) {
        add_entry(&to, model, &model->entries[i]);
    }
    for (size_t i = 0; i < model->domain_count; i++) {
        add_domain(&to, model->domains[i]);
    }
    for (size_t i = 0; i < model->enum_count; i++) {
        add_enum(&to, &model->enums[i]);
    }
    buffer_free(&to.scratch);
    return to.top;
}
