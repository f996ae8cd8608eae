/* Shell commands that select one range in NVIDIA's profilers. */
#ifndef GEN_PROFILER_COMMANDS_H
#define GEN_PROFILER_COMMANDS_H

#include "buffer.h"
#include "model.h"

/* Appends a line for nsys to capture the range, unless it is batched, and one for ncu to profile
 * the kernels in it. Placeholders may stay for the reader to fill in. `scratch` is overwritten. */
void put_profiler_commands(buffer *out, const entry *range, buffer *scratch);

/* No way of escaping makes nsys 2026.1 match a double quote, or a backslash at the end. */
bool nsys_can_capture(const entry *range);

#endif
