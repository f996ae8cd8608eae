/* The JSON Schema, made from the table of keys. It takes whatever the loader takes. Faults that
 * need the whole spec, such as a reference to an unknown domain, are for the loader alone. */
#include "color.h"
#include "commands.h"
#include "json.h"

#include <ctype.h>
#include <stdio.h>

/* Editors read `no` and `1` as a boolean and a number, where the loader sees text. */
#define ANY_SCALAR "[\"string\", \"number\", \"boolean\", \"null\"]"

static void put_reference(json *to, const char *member, const char *name, const char *suffix) {
    json_open(to, member, '{');
    json_raw(to, "$ref", "\"#/definitions/");
    buffer_printf(to->out, "%s%s\"", name, suffix);
    json_close(to, '}');
}

/* One of the words in any letter case, or a value of the schema `others`. */
static void put_choice(json *to, const char *const *words, size_t count, const char *others) {
    buffer pattern = {};
    buffer_puts(&pattern, "^(");
    json_open(to, "anyOf", '[');
    json_open(to, nullptr, '{');
    json_open(to, "enum", '[');
    for (size_t i = 0; i < count; i++) {
        json_string(to, nullptr, words[i]);
        for (const char *letter = words[i]; *letter; letter++) {
            buffer_printf(&pattern, "[%c%c]", *letter, toupper((uint8_t)*letter));
        }
        buffer_putc(&pattern, '|');
    }
    buffer_puts(&pattern, ")$");
    json_close(to, ']');
    json_close(to, '}');
    json_open(to, nullptr, '{');
    json_raw(to, "type", "[\"string\", \"null\"]");
    json_string(to, "pattern", buffer_string(&pattern));
    json_close(to, '}');
    json_raw(to, nullptr, others);
    json_close(to, ']');
    buffer_free(&pattern);
}

static void define_text(json *to) {
    json_raw(to, "type", ANY_SCALAR);
}

/* The spec may define more colors and types, so the built-in ones are only offered. */
static void define_color(json *to) {
    define_text(to);
    json_open(to, "examples", '[');
    for (size_t i = 0; i < CSS_COLOR_COUNT; i++) {
        json_string(to, nullptr, css_colors[i].name);
    }
    json_close(to, ']');
}

static void define_field_type(json *to) {
    define_text(to);
    json_open(to, "examples", '[');
    for (const field_type *type = field_types; type->name; type++) {
        json_string(to, nullptr, type->name);
    }
    json_close(to, ']');
}

static void define_verbosity(json *to) {
    put_choice(to, verbosity_names, VERBOSITY_COUNT, "{\"enum\": [0, 1, 2, \"0\", \"1\", \"2\"]}");
}

static void define_counter_type(json *to) {
    static const char *const names[] = {"int64", "int64_t", "double"};
    put_choice(to, names, COUNT_OF(names), "false");
}

static void define_boolean(json *to) {
    put_choice(to, boolean_names, COUNT_OF(boolean_names), "{\"type\": \"boolean\"}");
}

static void define_number(json *to) {
    json_raw(to, "type", "[\"integer\", \"string\", \"null\"]");
    json_string(to, "pattern", "^[-+]?([0-9]+|0[xX][0-9a-fA-F]+)$");
}

static const struct {
    const char *name;
    void (*define)(json *);
} scalars[SHAPE_RECORD] = {
    [SHAPE_TEXT] = {"text", define_text},
    [SHAPE_DOCSTRING] = {"markdown", define_text},
    [SHAPE_COLOR] = {"color_value", define_color},
    [SHAPE_VERBOSITY] = {"verbosity", define_verbosity},
    [SHAPE_FIELD_TYPE] = {"field_type", define_field_type},
    [SHAPE_COUNTER_TYPE] = {"counter_type", define_counter_type},
    [SHAPE_BOOLEAN] = {"boolean", define_boolean},
    [SHAPE_NUMBER] = {"number", define_number},
};

static void put_value(json *to, const key *which) {
    put_reference(to, nullptr, which->inner ? which->inner->name : scalars[which->value].name,
                  which->value == SHAPE_COLLECTION ? "_collection" : "");
}

static void put_keys(json *to, const section *kind) {
    json_raw(to, "type", kind == &spec_section ? "\"object\"" : "[\"object\", \"null\"]");
    json_open(to, "properties", '{');
    for (const key *each = kind->keys; each < kind->keys + kind->key_count; each++) {
        json_open(to, key_names[each->id], '{');
        json_string(to, "description", each->description);
        json_open(to, "allOf", '[');
        put_value(to, each);
        json_close(to, ']');
        json_close(to, '}');
    }
    json_close(to, '}');
    json_raw(to, "additionalProperties", "false");
    /* A name may be the key of the mapping instead, so list items require that themselves. */
    json_open(to, "required", '[');
    for (const key *each = kind->keys; each < kind->keys + kind->key_count; each++) {
        if (each->required && each->id != KEY_NAME) {
            json_string(to, nullptr, key_names[each->id]);
        }
    }
    json_close(to, ']');
}

/* What may follow `NAME:`. */
static void put_keyed_values(json *to, const section *kind) {
    json_open(to, "additionalProperties", '{');
    json_raw(to, "if", "{\"type\": \"object\"}");
    put_reference(to, "then", kind->name, "");
    json_open(to, "else", '{');
    json_open(to, "allOf", '[');
    shorthand_key(kind) ? put_value(to, shorthand_key(kind))
                        : json_raw(to, nullptr, "{\"type\": \"null\"}");
    json_close(to, ']');
    json_close(to, '}');
    json_close(to, '}');
}

static void define_collection(json *to, arena *memory, const section *kind) {
    json_open(to, arena_join(memory, kind->name, "_collection"), '{');
    json_raw(to, "type", "[\"array\", \"object\", \"null\"]");
    put_keyed_values(to, kind);
    json_open(to, "items", '{');
    json_open(to, "anyOf", '[');

    json_open(to, nullptr, '{');
    json_raw(to, "required", "[\"name\"]");
    json_open(to, "allOf", '[');
    put_reference(to, nullptr, kind->name, "");
    json_close(to, ']');
    json_close(to, '}');

    json_open(to, nullptr, '{');
    json_raw(to, "type", "\"object\"");
    json_integer(to, "minProperties", 1);
    json_integer(to, "maxProperties", 1);
    put_keyed_values(to, kind);
    json_close(to, '}');

    put_reference(to, nullptr, scalars[SHAPE_TEXT].name, "");
    json_close(to, ']');
    json_close(to, '}');
    json_close(to, '}');
}

static void define_inner_sections(json *to, table *defined, const section *outer) {
    for (const key *each = outer->keys; each < outer->keys + outer->key_count; each++) {
        if (!each->inner || table_add(defined, each->inner->name, each)) {
            continue;
        }
        json_open(to, each->inner->name, '{');
        put_keys(to, each->inner);
        json_close(to, '}');
        if (each->value == SHAPE_COLLECTION) {
            define_collection(to, defined->memory, each->inner);
        }
        define_inner_sections(to, defined, each->inner);
    }
}

status run_schema(const request *given) {
    buffer out = {};
    json to = {.out = &out};
    json_open(&to, nullptr, '{');
    json_string(&to, "$schema", "http://json-schema.org/draft-07/schema#");
    json_string(&to, "title", "rangegen spec");
    put_keys(&to, &spec_section);
    json_raw(&to, "patternProperties",
             "{\"^" EXTENSION_PREFIX "\": true, \"^\\\\" SCHEMA_KEY "$\": true}");
    json_open(&to, "definitions", '{');
    table defined = {.memory = given->memory};
    define_inner_sections(&to, &defined, &spec_section);
    for (size_t i = 0; i < COUNT_OF(scalars); i++) {
        json_open(&to, scalars[i].name, '{');
        scalars[i].define(&to);
        json_close(&to, '}');
    }
    json_close(&to, '}');
    json_close(&to, '}');
    fputs(buffer_string(&out), stdout);
    buffer_free(&out);
    return STATUS_OK;
}
