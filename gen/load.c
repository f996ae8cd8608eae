#include "load.h"

#include "spec_limits.h"
#include "suggest.h"
#include "text.h"

#include <ctype.h>
#include <string.h>

static const char *const kind_names[] = {[NODE_EMPTY] = "nothing",
                                         [NODE_SCALAR] = "text",
                                         [NODE_LIST] = "a list",
                                         [NODE_MAPPING] = "a mapping"};

/* A record being filled. `given` also has the keys whose values were wrong. */
typedef struct {
    const section *kind;
    record *out;
    bool given[KEY_COUNT];
} draft;

static void load_keys(messages *log, draft *into, const node *mapping);
static void load_value(messages *log, draft *into, const key *which, const node *value);

static bool has_key(const node *mapping, const char *name) {
    for (size_t i = 0; i < mapping->count; i += 2) {
        if (strcmp(mapping->items[i].text, name) == 0) {
            return true;
        }
    }
    return false;
}

static void check_required(messages *log, const draft *done) {
    const section *kind = done->kind;
    for (const key *each = kind->keys; each < kind->keys + kind->key_count; each++) {
        if (each->required && !done->given[each->id]) {
            report_error(log, done->out->where, "%s needs \"%s\"", kind->noun, key_names[each->id]);
        }
    }
}

/* `[sum = 1]`, pasted from C, and `{sum:1}` are each a name with no number. */
static void check_value_name(messages *log, const node *name) {
    const char *sign = name->plain ? strpbrk(name->text, ":=") : nullptr;
    if (sign && isalpha((uint8_t)*name->text) &&
        isdigit((uint8_t)sign[1 + strspn(sign + 1, " -")])) {
        report_warning(
            log, name->where,
            "all of \"%s\" is the value's name; give a number as NAME: NUMBER, or quote the name",
            name->text);
    }
}

/* `name` is nullptr if it is among the keys of `body`. `body` is nullptr for a bare name. */
static void load_named(messages *log, const section *kind, const node *name, const node *body,
                       record *out) {
    draft into = {.kind = kind, .out = out};
    const key *shorthand = shorthand_key(kind);
    out->where = (name ? name : body)->where;
    if (name) {
        load_value(log, &into, find_key(kind, key_names[KEY_NAME]), name);
    }
    if (body && body->kind == NODE_MAPPING) {
        load_keys(log, &into, body);
    } else if (body && shorthand) {
        load_value(log, &into, shorthand, body);
    } else if (body && body->kind != NODE_EMPTY) {
        report_error(log, body->where, "expected the keys of %s, found %s", kind->noun,
                     kind_names[body->kind]);
        if (name && find_key(kind, name->text)) {
            report_advice(log, "if \"%s\" is one of those keys, start the entry with \"- \"",
                          name->text);
        }
        return;
    }
    if (out->settings[KEY_NAME]) {
        out->where = out->settings[KEY_NAME]->where;
    }
    if (name && shorthand && shorthand->value == SHAPE_NUMBER && !into.given[shorthand->id]) {
        check_value_name(log, name);
    }
    check_required(log, &into);
}

/* Whether a list item is `- NAME: VALUE`, like one entry of a mapping keyed by name. */
static bool is_keyed_item(const section *kind, const node *item) {
    return item->kind == NODE_MAPPING && item->count == 2 && !find_key(kind, item->items[0].text) &&
           (item->items[1].kind != NODE_SCALAR || shorthand_key(kind));
}

/* YAML reads `- name:load`, with no space or a no-break space, as one piece of text. */
static bool report_missing_space(messages *log, const section *kind, const node *item) {
    const char *colon = item->plain ? strchr(item->text, ':') : nullptr;
    if (!colon || colon[1] == ':' ||
        !find_key(kind, arena_copy(log->memory, item->text, (size_t)(colon - item->text)))) {
        return false;
    }
    report_error(log, item->where,
                 "a key needs an ordinary space after its colon; if this is a name, quote it");
    return true;
}

static void load_collection(messages *log, const section *kind, const node *from, setting *out) {
    const size_t step = from->kind == NODE_MAPPING ? 2 : 1;
    record *records = arena_array(log->memory, from->count / step, sizeof(record));
    out->records = records;
    for (const node *item = from->items; item < from->items + from->count; item += step) {
        if (from->kind == NODE_MAPPING) {
            load_named(log, kind, item, item + 1, &records[out->count++]);
        } else if (is_keyed_item(kind, item)) {
            load_named(log, kind, item->items, item->items + 1, &records[out->count++]);
        } else if (item->kind == NODE_MAPPING) {
            load_named(log, kind, nullptr, item, &records[out->count++]);
        } else if ((item->kind != NODE_EMPTY || *item->text) &&
                   !report_missing_space(log, kind, item)) {
            load_named(log, kind, item, nullptr, &records[out->count++]);
        }
    }
}

static const record *load_record(messages *log, const section *kind, const node *mapping) {
    draft into = {.kind = kind, .out = arena_array(log->memory, 1, sizeof(record))};
    into.out->where = mapping->where;
    load_keys(log, &into, mapping);
    return into.out;
}

static bool check_shape(messages *log, const key *which, const node *value) {
    const bool scalar = which->value < SHAPE_RECORD;
    const bool fits = scalar ? value->kind <= NODE_SCALAR
                             : value->kind == NODE_MAPPING ||
                                   (value->kind == NODE_LIST && which->value == SHAPE_COLLECTION);
    if (!fits) {
        const char *wanted = scalar                         ? "one value"
                             : which->value == SHAPE_RECORD ? "a mapping"
                                                            : "a list or a mapping";
        report_error(log, value->where, "\"%s\" takes %s, not %s", key_names[which->id], wanted,
                     kind_names[value->kind]);
        if (scalar && is_one_of(*source_at(&log->source, value->where), "{[")) {
            report_advice(log, "text that starts with a bracket needs quotes");
        }
    } else if (scalar && which->value != SHAPE_DOCSTRING && strlen(value->text) > MAX_TEXT_BYTES) {
        report_error(log, value->where, "\"%s\" is longer than the limit of %d bytes",
                     key_names[which->id], MAX_TEXT_BYTES);
        return false;
    }
    return fits;
}

static const char *without_trailing_space(arena *memory, const char *text) {
    size_t length = strlen(text);
    while (length && isspace((uint8_t)text[length - 1])) {
        length--;
    }
    return text[length] ? arena_copy(memory, text, length) : text;
}

static void load_value(messages *log, draft *into, const key *which, const node *value) {
    /* A name is always text, so `null` is as good a name as `no` and `on`. */
    if (value->kind == NODE_EMPTY && !(which->id == KEY_NAME && *value->text)) {
        into->given[which->id] |=
            which->value == SHAPE_COLOR && report_unquoted_color(log, value->where);
        return;
    }
    into->given[which->id] = true;
    if (!check_shape(log, which, value)) {
        return;
    }
    setting *out = arena_array(log->memory, 1, sizeof(setting));
    *out = (setting){.where = value->where, .text = value->text};
    if (which->value == SHAPE_COLLECTION) {
        load_collection(log, which->inner, value, out);
    } else if (which->value == SHAPE_RECORD) {
        out->records = load_record(log, which->inner, value);
        out->count = 1;
    } else if (which->value == SHAPE_DOCSTRING) {
        out->text = without_trailing_space(log->memory, value->text);
    }
    /* Only a name can come twice: as the key of its mapping, and inside. */
    const setting *earlier = into->out->settings[which->id];
    if (earlier && strcmp(earlier->text, out->text) != 0) {
        report_error(log, out->where, "this entry is already named \"%s\"", earlier->text);
        report_note(log, earlier->where, "named here");
        return;
    }
    into->out->settings[which->id] = out;
}

/* The slip of syntax that probably turned `name` into a key of `mapping`, or nullptr. */
static const char *explain_stray_key(messages *log, const draft *into, const node *mapping,
                                     const node *name) {
    const key *shorthand = shorthand_key(into->kind);
    if (shorthand && shorthand->id == KEY_VALUES && !has_key(mapping, key_names[KEY_VALUES])) {
        return "numbered values go under \"values\"";
    }
    if (name[1].kind != NODE_EMPTY) {
        return nullptr;
    }
    if (name > mapping->items) {
        return name[-1].plain && *source_at(&log->source, mapping->where) == '{'
                   ? "inside braces, text with a comma needs quotes"
                   : nullptr;
    }
    return find_key(into->kind, key_names[KEY_NAME]) && !into->given[KEY_NAME] &&
                   !has_key(mapping, key_names[KEY_NAME])
               ? "if it is the name, indent the keys under it further"
               : nullptr;
}

/* Returns the key that was probably meant, or nullptr. */
static const key *report_unknown_key(messages *log, const draft *into, const node *mapping,
                                     const node *name) {
    const section *kind = into->kind;
    report_error(log, name->where, "unknown key \"%.*s\" in %s", MAX_TEXT_BYTES, name->text,
                 kind->noun);
    suggestion search = {.log = log, .wrong = name->text};
    buffer known = {};
    for (size_t i = 0; i < kind->key_count; i++) {
        suggest_word(&search, key_names[kind->keys[i].id]);
        buffer_puts(&known, i ? ", " : "");
        buffer_puts(&known, key_names[kind->keys[i].id]);
    }
    if (!report_suggestion(&search)) {
        const char *slip = log->kept_last ? explain_stray_key(log, into, mapping, name) : nullptr;
        report_advice(log, "%s%s", slip ? "" : "the keys are ",
                      slip ? slip : buffer_string(&known));
    }
    buffer_free(&known);
    return search.best ? find_key(kind, search.best) : nullptr;
}

static bool is_ignored(const section *kind, const char *name) {
    return kind == &spec_section &&
           (starts_with(name, EXTENSION_PREFIX) || strcmp(name, SCHEMA_KEY) == 0);
}

static void load_keys(messages *log, draft *into, const node *mapping) {
    for (const node *name = mapping->items; name < mapping->items + mapping->count; name += 2) {
        const key *which = find_key(into->kind, name->text);
        if (!which && !is_ignored(into->kind, name->text)) {
            /* Going on with the key that was meant finds the faults under it in the same run. */
            which = report_unknown_key(log, into, mapping, name);
            if (which && (into->given[which->id] || has_key(mapping, key_names[which->id]))) {
                continue;
            }
        }
        if (which) {
            load_value(log, into, which, name + 1);
        }
    }
}

const record *load_records(messages *log, const node *root) {
    if (root->kind == NODE_MAPPING) {
        return load_record(log, &spec_section, root);
    }
    report_error(log, root->where, "expected a mapping with a key such as \"ranges\", found %s",
                 kind_names[root->kind]);
    return arena_array(log->memory, 1, sizeof(record));
}

const char *text_of(const record *from, key_id id, const char *otherwise) {
    return from->settings[id] && *from->settings[id]->text ? from->settings[id]->text : otherwise;
}

setting records_of(const record *from, key_id id) {
    return from->settings[id] ? *from->settings[id] : (setting){.where = from->where, .text = ""};
}
