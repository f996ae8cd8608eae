#include "resolve.h"

#include "groups.h"
#include "identifier.h"
#include "label.h"
#include "payload.h"
#include "suggest.h"
#include "text.h"

#include <string.h>
#include <strings.h>

static const key_id entry_keys[ENTRY_KIND_COUNT] = {KEY_RANGES, KEY_MARKS, KEY_COUNTERS};

typedef struct {
    messages *log;
    palette colors;
    grouping groups;
    type_scope types;
    verbosity default_verbosity;
    const char *function_stems[ENTRY_KIND_COUNT]; /* cudf_range_ */
} resolver;

static verbosity resolve_verbosity(messages *log, const record *from, verbosity otherwise) {
    const char *text = text_of(from, KEY_VERBOSITY, nullptr);
    if (!text) {
        return otherwise;
    }
    for (verbosity level = VERBOSITY_NORMAL; level < VERBOSITY_COUNT; level++) {
        if (strcasecmp(text, verbosity_names[level]) == 0 ||
            (text[0] == DIGITS[level] && !text[1])) {
            return level;
        }
    }
    report_error(log, from->settings[KEY_VERBOSITY]->where, "unknown verbosity \"%s\"", text);
    suggestion search = {.log = log, .wrong = text};
    for (verbosity level = VERBOSITY_NORMAL; level < VERBOSITY_COUNT; level++) {
        suggest_word(&search, verbosity_names[level]);
    }
    if (!report_suggestion(&search)) {
        report_advice(log, "use normal, verbose or trace, or 0, 1 or 2");
    }
    return otherwise;
}

static bool resolve_boolean(messages *log, const record *from, key_id id) {
    const char *text = text_of(from, id, "false");
    for (size_t i = 0; i < COUNT_OF(boolean_names); i++) {
        if (strcasecmp(text, boolean_names[i]) == 0) {
            return i % 2;
        }
    }
    report_error(log, from->settings[id]->where, "\"%s\" is true or false, not \"%s\"",
                 key_names[id], text);
    return false;
}

/* Returns "cudf_", or "". */
static const char *resolve_prefix(messages *log, const record *root) {
    const char *text = text_of(root, KEY_PREFIX, nullptr);
    if (!text) {
        return "";
    }
    const position where = root->settings[KEY_PREFIX]->where;
    const char *words = make_identifier(log, text, where);
    if (is_one_of(*words, DIGITS)) {
        report_error(log, where, "a prefix starts C identifiers, so it cannot start with a digit");
    } else if (strcmp(words, "rangegen") == 0) {
        report_error(log, where, "the prefix \"rangegen\" belongs to the runtime");
    }
    return arena_join(log->memory, words, "_");
}

static void resolve_entry(resolver *scope, const record *from, entry *out) {
    messages *log = scope->log;
    out->where = from->where;
    out->name = text_of(from, KEY_NAME, "");
    const char *words =
        from->settings[KEY_NAME] ? make_identifier(log, out->name, from->where) : "";
    out->function = *words ? arena_join(log->memory, scope->function_stems[out->kind], words) : "";
    out->macro = upper_case(log->memory, out->function);
    out->docstring = text_of(from, KEY_DOCSTRING, "");
    out->unit = text_of(from, KEY_UNIT, "");
    out->verbosity = resolve_verbosity(log, from, scope->default_verbosity);
    out->batch = resolve_boolean(log, from, KEY_BATCH);

    const optional_color color =
        resolve_color(&scope->colors, from, place_entry(&scope->groups, from, out));
    out->color = color.set ? color.argb : derive_color(words);

    const bool is_counter = out->kind == ENTRY_COUNTER;
    out->payload = is_counter ? resolve_counter_value(&scope->types, from)
                              : resolve_payload(&scope->types, from, KEY_PAYLOAD);
    out->end_payload = resolve_payload(&scope->types, from, KEY_END_PAYLOAD);
    out->label = !is_counter && text_of(from, KEY_LABEL, nullptr)
                     ? parse_label(log, from->settings[KEY_LABEL], out)
                     : literal_label(log->memory, text_of(from, KEY_LABEL, out->name));
}

static void resolve_entries(resolver *scope, const record *root, spec *model) {
    arena *memory = scope->log->memory;
    for (entry_kind kind = ENTRY_RANGE; kind < ENTRY_KIND_COUNT; kind++) {
        model->entry_count += records_of(root, entry_keys[kind]).count;
        scope->function_stems[kind] = arena_join(memory, model->function_prefix,
                                                 arena_join(memory, entry_kind_names[kind], "_"));
    }
    entry *next = arena_array(memory, model->entry_count, sizeof(entry));
    model->entries = next;
    for (entry_kind kind = ENTRY_RANGE; kind < ENTRY_KIND_COUNT; kind++) {
        const setting all = records_of(root, entry_keys[kind]);
        for (size_t i = 0; i < all.count; i++) {
            next->kind = kind;
            resolve_entry(scope, &all.records[i], next++);
        }
    }
}

spec *resolve_spec(messages *log, const record *root) {
    static const record no_defaults;
    const record *defaults =
        root->settings[KEY_DEFAULTS] ? root->settings[KEY_DEFAULTS]->records : &no_defaults;
    resolver scope = {
        .log = log,
        .colors = make_palette(log, root),
        .types = resolve_enums(log, root),
        .default_verbosity = resolve_verbosity(log, defaults, VERBOSITY_NORMAL),
    };
    scope.groups = make_grouping(&scope.colors, root, defaults);

    spec *model = arena_array(log->memory, 1, sizeof(spec));
    model->function_prefix = resolve_prefix(log, root);
    model->macro_prefix = upper_case(log->memory, model->function_prefix);
    model->docstring = text_of(root, KEY_DOCSTRING, "");
    resolve_entries(&scope, root, model);
    model->domains = scope.groups.domains;
    model->domain_count = scope.groups.domain_count;
    model->enums = scope.types.enums;
    model->enum_count = scope.types.enum_count;
    return model;
}
