/* Appends numbers as JSON values. */
#ifndef TRACER_NUMBER_H
#define TRACER_NUMBER_H

#include "buffer.h"

#include <stdbool.h>
#include <stdint.h>

void json_unsigned(buffer *out, uint64_t value);
void json_signed(buffer *out, int64_t value);

/* With as few digits as give the value back. JSON has no NaN or infinity, so those are strings. */
void json_real(buffer *out, double value, bool is_float);

/* Nanoseconds, as the microseconds that Chrome traces count in. */
void json_time(buffer *out, uint64_t nanoseconds);

/* These two are strings of hexadecimal digits. */
void json_address(buffer *out, uint64_t address);
void json_bytes(buffer *out, const char *bytes, size_t size);

#endif
