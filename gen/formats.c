#include "formats.h"

#include "arena.h"
#include "emit.h"

const format formats[] = {
    {"header", ".h", "the typed calls", true, emit_header},
    {"source", ".c", "their tables", true, emit_source},
    {"markdown", ".md", "the reference", true, emit_markdown},
    {"json", ".json", "the resolved spec", false, emit_json},
    {"nsys-report", "_summary.py", "a script for nsys stats --report", false, emit_nsys_report},
};
const size_t format_count = COUNT_OF(formats);
