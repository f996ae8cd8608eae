#include "formats.h"

#include "arena.h"
#include "emit.h"

const format formats[] = {
    {"header", ".h", "the typed calls", true, emit_header},
    {"source", ".c", "their tables", true, emit_source},
    {"markdown", ".md", "the reference", true, emit_markdown},
};
const size_t format_count = COUNT_OF(formats);
