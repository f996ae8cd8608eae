/* What the generated header and source must agree on. */
#ifndef GEN_C_LAYOUT_H
#define GEN_C_LAYOUT_H

#include "buffer.h"
#include "model.h"

/* The RANGEGEN_IMPL_ABI that the emitters write for. */
#define C_ABI "1"

/* Gates are numbered from 1 by verbosity, then in spec order. A ceiling then only cuts the tables
 * short, and no index depends on it. */
typedef struct {
    uint32_t next_index[VERBOSITY_COUNT];
    char hash[17]; /* Of all that the tables hold, in hexadecimal. */
} c_layout;

c_layout c_lay_out(const spec *model, const char *name);

/* A verbosity, or -1 for off, as the value of a macro. */
const char *c_level(int level);

/* The opening comment, the include and the default ceiling. */
void c_preamble(buffer *out, const spec *model, const char *include);

#endif
