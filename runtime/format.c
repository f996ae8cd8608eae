#include "format.h"

#include <float.h>
#include <stdio.h>
#include <string.h>

/* The length of as much of the text as fits in `limit` bytes without splitting a character. */
static size_t fitting(const char *text, size_t length, size_t limit) {
    if (length <= limit) {
        return length;
    }
    /* NOLINTNEXTLINE(clang-analyzer-security.ArrayBound): `limit` is less than the length. */
    for (int back = 0; back < 3 && limit && ((unsigned char)text[limit] & 0xc0) == 0x80; back++) {
        limit--;
    }
    return limit;
}

static void write_bytes(writer *out, const char *text, size_t length) {
    const size_t taken = fitting(text, length, (size_t)(out->last - out->next));
    memmove(out->next, text, taken);
    out->next += taken;
    *out->next = '\0';
    if (taken < length) {
        out->last = out->next; /* Nothing may follow a cut. */
    }
}

void rangegen_write(writer *out, const char *text) {
    write_bytes(out, text, strnlen(text, (size_t)(out->last - out->next) + 1));
}

/* A string field, and the length of what reaches a tool. */
static const char *string_of(uint64_t value, size_t *length) {
    const char *text = value ? (const char *)(uintptr_t)value : "(null)";
    *length =
        fitting(text, strnlen(text, RANGEGEN_IMPL_STRING_SIZE), RANGEGEN_IMPL_STRING_SIZE - 1);
    return text;
}

static void write_string(writer *out, uint64_t value) {
    size_t length;
    const char *text = string_of(value, &length);
    write_bytes(out, text, length);
}

size_t rangegen_copy_string(char *copy, uint64_t value) {
    size_t length;
    const char *text = string_of(value, &length);
    memmove(copy, text, length);
    copy[length] = '\0';
    return length + 1;
}

/* Several times faster than snprintf. */
static inline void write_digits(writer *out, uint64_t number, uint64_t base) {
    char digits[20];
    char *first = digits + sizeof digits;
    do {
        *--first = "0123456789abcdef"[number % base];
        number /= base;
    } while (number);
    write_bytes(out, first, (size_t)(digits + sizeof digits - first));
}

static void write_signed(writer *out, uint64_t value) {
    const bool negative = (int64_t)value < 0;
    write_bytes(out, "-", negative);
    write_digits(out, negative ? 0 - value : value, 10);
}

const char *rangegen_enum_name(const rangegen_impl_enumeration *names, uint64_t value) {
    for (size_t low = 0, high = names ? names->count : 0; low < high;) {
        const size_t middle = low + (high - low) / 2;
        const int64_t number = names->values[middle].number;
        if (number == (int64_t)value) {
            return names->values[middle].name;
        }
        *(number < (int64_t)value ? &low : &high) = middle + (number < (int64_t)value);
    }
    return NULL;
}

static void write_value(writer *out, const field *item, uint64_t value) {
    const char *name = rangegen_enum_name(item->enumeration, value);
    char real[32];
    switch (item->type) {
    case RANGEGEN_IMPL_STRING:
        write_string(out, value);
        break;
    case RANGEGEN_IMPL_BOOL:
        rangegen_write(out, value ? "true" : "false");
        break;
    case RANGEGEN_IMPL_POINTER:
        rangegen_write(out, "0x");
        write_digits(out, value, 16);
        break;
    case RANGEGEN_IMPL_FLOAT:
    case RANGEGEN_IMPL_DOUBLE:
        snprintf(real, sizeof real, "%.*g",
                 item->type == RANGEGEN_IMPL_FLOAT ? FLT_DIG + 1 : DBL_DIG, rangegen_real(value));
        rangegen_write(out, real);
        break;
    case RANGEGEN_IMPL_UINT64:
    case RANGEGEN_IMPL_SIZE:
        write_digits(out, value, 10);
        break;
    default:
        if (name) {
            rangegen_write(out, name);
        } else {
            write_signed(out, value);
        }
    }
}

static void write_placeholder(writer *out, const entry *item, const char *code,
                              const uint64_t *values) {
    const uint64_t *site = values + item->start.count;
    if (code[1] <= '9') {
        const int index = (code[1] - '0') * 10 + (code[2] - '0');
        write_value(out, &item->start.fields[index], values[index]);
    } else if (!site[SITE_FUNCTION] && !site[SITE_FILE] && !site[SITE_LINE]) {
        rangegen_write(out, item->name);
    } else if (!memcmp(code, RANGEGEN_IMPL_LINE, 3)) {
        write_signed(out, site[SITE_LINE]);
    } else if (!memcmp(code, RANGEGEN_IMPL_FUNCTION, 3)) {
        rangegen_write(out, (const char *)(uintptr_t)site[SITE_FUNCTION]);
    } else {
        const char *file = (const char *)(uintptr_t)site[SITE_FILE];
        const char *slash = strrchr(file, '/');
        rangegen_write(out, slash ? slash + 1 : file);
    }
}

void rangegen_write_label(writer *out, const entry *item, const char *text,
                          const uint64_t *values) {
    const bool fixed = !item->shows_fields && !item->shows_site;
    if (text || fixed || !values) {
        rangegen_write(out, text ? text : fixed ? item->label : item->name);
        return;
    }
    for (const char *rest = item->label; *rest;) {
        const char *code = strchrnul(rest, *RANGEGEN_IMPL_PLACEHOLDER);
        write_bytes(out, rest, (size_t)(code - rest));
        if (!*code) {
            break;
        }
        write_placeholder(out, item, code, values);
        rest = code + 3;
    }
}

void rangegen_write_fields(writer *out, const payload *fields, const uint64_t *values) {
    if (!values || !fields->count) {
        return;
    }
    for (uint32_t i = 0; i < fields->count; i++) {
        rangegen_write(out, i ? ", " : " (");
        rangegen_write(out, fields->fields[i].label);
        rangegen_write(out, "=");
        write_value(out, &fields->fields[i], values[i]);
    }
    rangegen_write(out, ")");
}
