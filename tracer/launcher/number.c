#include "number.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* printf would take most of the time of a conversion. */
static void append_decimal(buffer *out, uint64_t value, int decimals) {
    char digits[24];
    char *at = digits + sizeof digits;
    for (int i = 0; i < decimals; i++, value /= 10) {
        *--at = (char)('0' + value % 10);
    }
    if (decimals) {
        *--at = '.';
    }
    do {
        *--at = (char)('0' + value % 10);
    } while (value /= 10);
    buffer_append(out, at, (size_t)(digits + sizeof digits - at));
}

void json_unsigned(buffer *out, uint64_t value) {
    append_decimal(out, value, 0);
}

void json_signed(buffer *out, int64_t value) {
    if (value < 0) {
        buffer_putc(out, '-');
    }
    json_unsigned(out, value < 0 ? -(uint64_t)value : (uint64_t)value);
}

void json_real(buffer *out, double value, bool is_float) {
    if (!isfinite(value)) {
        buffer_puts(out, isnan(value) ? "\"nan\"" : value > 0 ? "\"inf\"" : "\"-inf\"");
        return;
    }
    char text[64];
    for (int digits = is_float ? FLT_DIG : DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value);
        if ((is_float ? strtof(text, NULL) : strtod(text, NULL)) == value) {
            break;
        }
    }
    buffer_puts(out, text);
}

void json_time(buffer *out, uint64_t nanoseconds) {
    append_decimal(out, nanoseconds, 3);
}

void json_address(buffer *out, uint64_t address) {
    buffer_printf(out, "\"0x%" PRIx64 "\"", address);
}

void json_bytes(buffer *out, const char *bytes, size_t size) {
    buffer_putc(out, '"');
    for (size_t i = 0; i < size; i++) {
        buffer_printf(out, "%02x", (unsigned char)bytes[i]);
    }
    buffer_putc(out, '"');
}
