#include "model.h"

#include <string.h>
#include <strings.h>

const char *const verbosity_names[VERBOSITY_COUNT] = {"normal", "verbose", "trace"};
const char *const entry_kind_names[ENTRY_KIND_COUNT] = {"range", "mark", "counter"};
const char *const entry_kind_plurals[ENTRY_KIND_COUNT] = {"ranges", "marks", "counters"};
const char *const label_part_names[PART_LINE + 1] = {"text", "field", "function", "file", "line"};

const field_type field_types[] = {
    {"int8", "int8_t "},     {"int16", "int16_t "},       {"int32", "int32_t "},
    {"int64", "int64_t "},   {"uint8", "uint8_t "},       {"uint16", "uint16_t "},
    {"uint32", "uint32_t "}, {"uint64", "uint64_t "},     {"int", "int "},
    {"size", "size_t "},     {"float", "float "},         {"double", "double "},
    {"bool", "bool "},       {"pointer", "const void *"}, {"string", "const char *"},
    {nullptr, nullptr},
};
const field_type enum_type = {"enum", "int64_t "};

const field_type *find_field_type(const char *name) {
    for (const field_type *type = field_types; type->name; type++) {
        const size_t length = strlen(type->name);
        if (strncasecmp(name, type->name, length) == 0 &&
            (!name[length] ||
             (strcasecmp(name + length, "_t") == 0 && strstr(type->c_type, "_t")))) {
            return type;
        }
    }
    return nullptr;
}

const char *field_type_name(const field *item) {
    return item->enumeration ? item->enumeration->name : item->type->name;
}

bool label_is_fixed(const label *text) {
    return text->part_count == 1 && text->parts[0].kind == PART_TEXT;
}

bool label_has_field(const label *text) {
    for (size_t i = 0; i < text->part_count; i++) {
        if (text->parts[i].kind == PART_FIELD) {
            return true;
        }
    }
    return false;
}

const char *label_text(const label *text) {
    return label_is_fixed(text) ? text->parts[0].text : text->written;
}

const char *color_text(char text[static COLOR_TEXT_SIZE], uint32_t argb) {
    const bool opaque = argb >> 24 == 0xff;
    char *end = stpcpy(text, opaque ? "#" : "0x");
    for (int32_t shift = opaque ? 20 : 28; shift >= 0; shift -= 4) {
        *end++ = "0123456789abcdef"[argb >> shift & 0xf];
    }
    *end = '\0';
    return text;
}
