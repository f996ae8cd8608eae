#include "pipeline.h"

#include "resolve.h"
#include "rules.h"
#include "text.h"

static const char *printable_base_name(arena *memory, const char *path) {
    buffer name = {};
    put_printable(&name, base_name(path));
    const char *kept = arena_join(memory, buffer_string(&name), "");
    buffer_free(&name);
    return kept;
}

const spec *build_model(messages *log, const char *bytes, size_t length) {
    const node *tree = parse_tree(log, bytes, length);
    if (!tree) {
        return nullptr;
    }
    spec *model = resolve_spec(log, load_records(log, tree));
    model->file_name = printable_base_name(log->memory, log->path);
    check_rules(log, model);
    return log->counts[SEVERITY_ERROR] ? nullptr : model;
}
