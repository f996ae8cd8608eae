#include "payload.h"

#include "declare.h"
#include "identifier.h"
#include "suggest.h"
#include "text.h"

#include <errno.h>
#include <stdckdint.h>
#include <stdlib.h>
#include <strings.h>

/* A leading zero is refused: YAML 1.1 reads it as octal, and YAML 1.2 does not. */
static int64_t resolve_number(messages *log, const setting *written) {
    const char *digits = written->text + is_one_of(*written->text, "+-");
    char *end;
    errno = 0;
    const int64_t number = strtoll(written->text, &end, 0);
    if (!is_one_of(*digits, DIGITS) || *end || errno ||
        (*digits == '0' && is_one_of(digits[1], DIGITS))) {
        report_error(
            log, written->where,
            "\"%s\" is not an int64; write it in decimal with no leading zero, or in hexadecimal after 0x",
            written->text);
        return 0;
    }
    return number;
}

static enumeration resolve_enum(type_scope *types, const record *from) {
    messages *log = types->log;
    const setting all = records_of(from, KEY_VALUES);
    enum_value *values = arena_array(log->memory, all.count, sizeof(enum_value));
    if (from->settings[KEY_VALUES] && !all.count) {
        report_error(log, all.where, "an enum needs at least one value");
    }
    table_reset(&types->scratch, all.count);
    for (size_t i = 0; i < all.count; i++) {
        const record *value = &all.records[i];
        values[i].name = text_of(value, KEY_NAME, "");
        declare(log, &types->scratch, "enum value", values[i].name, value);
        if (value->settings[KEY_NUMBER]) {
            values[i].number = resolve_number(log, value->settings[KEY_NUMBER]);
        } else if (i && ckd_add(&values[i].number, values[i - 1].number, 1)) {
            report_error(log, value->where, "the number after the largest int64 is out of range");
        }
    }
    return (enumeration){text_of(from, KEY_NAME, ""), text_of(from, KEY_DOCSTRING, ""), values,
                         all.count};
}

type_scope resolve_enums(messages *log, const record *root) {
    const setting all = records_of(root, KEY_ENUMS);
    enumeration *enums = arena_array(log->memory, all.count, sizeof(enumeration));
    type_scope types = {
        log, all.records, enums, all.count, {.memory = log->memory}, {.memory = log->memory}};
    for (size_t i = 0; i < all.count; i++) {
        enums[i] = resolve_enum(&types, &all.records[i]);
        declare(log, &types.enum_names, "enum", enums[i].name, &all.records[i]);
        if (find_field_type(enums[i].name)) {
            report_error(log, all.records[i].where,
                         "\"%s\" is a built-in type, so no enum can have that name", enums[i].name);
        }
    }
    return types;
}

static void report_unknown_type(const type_scope *types, const setting *written) {
    report_error(types->log, written->where, "unknown type \"%s\"", written->text);
    suggestion search = {.log = types->log, .wrong = written->text};
    suggest_keys(&search, &types->enum_names);
    for (const field_type *type = field_types; type->name; type++) {
        suggest_word(&search, type->name);
    }
    /* The nearest spelling of these is a type that would lose their values. */
    static const char *const foreign[][2] = {
        {"float64", "double"}, {"uint", "uint32"}, {"int128", nullptr}, {"uint128", nullptr}};
    for (size_t i = 0; i < COUNT_OF(foreign); i++) {
        if (strcasecmp(written->text, foreign[i][0]) == 0) {
            search.best = foreign[i][1];
        }
    }
    if (!report_suggestion(&search)) {
        report_advice(
            types->log,
            "use int8 to uint64, int, size, float, double, bool, pointer, string or an enum's name");
    }
}

/* After a fault the type is int64, which no later check objects to. */
static void resolve_type(const type_scope *types, const setting *written, field *out) {
    const record *named = written ? table_find(&types->enum_names, written->text) : nullptr;
    out->enumeration = named ? &types->enums[named - types->records] : nullptr;
    out->type = named ? &enum_type : find_field_type(written ? written->text : "int64");
    if (written && !out->type) {
        report_unknown_type(types, written);
        out->type = find_field_type("int64");
    }
}

payload resolve_payload(type_scope *types, const record *from, key_id id) {
    messages *log = types->log;
    setting all = records_of(from, id);
    if (all.count > MAX_FIELDS) {
        report_error(log, all.records[MAX_FIELDS].where, "a payload has at most %d fields",
                     MAX_FIELDS);
        all.count = MAX_FIELDS;
    }
    field *fields = arena_array(log->memory, all.count, sizeof(field));
    table_reset(&types->scratch, all.count);
    for (size_t i = 0; i < all.count; i++) {
        const record *written = &all.records[i];
        field *out = &fields[i];
        out->name = text_of(written, KEY_NAME, "");
        out->identifier =
            written->settings[KEY_NAME] ? make_identifier(log, out->name, written->where) : "";
        out->label = text_of(written, KEY_LABEL, out->name);
        out->docstring = text_of(written, KEY_DOCSTRING, "");
        resolve_type(types, written->settings[KEY_TYPE], out);
        if (*out->identifier) {
            declare(log, &types->scratch, "field", out->identifier, written);
        }
    }
    return (payload){fields, all.count};
}

payload resolve_counter_value(type_scope *types, const record *counter) {
    const char *name = text_of(counter, KEY_TYPE, "int64");
    field value = {"value", "value", "value", "", find_field_type(name), nullptr};
    if (value.type != find_field_type("int64") && value.type != find_field_type("double")) {
        report_error(types->log, counter->settings[KEY_TYPE]->where,
                     "a counter's type is int64 or double, not \"%s\"", name);
    }
    return (payload){arena_copy(types->log->memory, &value, sizeof value), 1};
}
