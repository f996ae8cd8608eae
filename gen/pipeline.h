/* From a spec's bytes to its model: tree, records, model, rules. */
#ifndef GEN_PIPELINE_H
#define GEN_PIPELINE_H

#include "messages.h"

/* Returns nullptr if the spec has errors; warnings never make it so. `bytes` must be followed by a
 * NUL, and must outlive `log`.
 */
const spec *build_model(messages *log, const char *bytes, size_t length);

#endif
