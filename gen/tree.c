/* This reads libyaml's events because its document loader is quadratic in the number of anchors. */
#include "tree.h"

#include "spec_limits.h"
#include "table.h"
#include "text.h"

#include <ctype.h>
#include <iconv.h>
#include <string.h>
#include <yaml.h>

typedef struct {
    node value;
    size_t size;
} anchor;

typedef struct {
    messages *log;
    const char *bytes;
    size_t length;
    yaml_parser_t parser;
    yaml_event_t event;
    buffer open_items; /* The nodes read so far of every list and mapping that is still open. */
    table anchors;
    table keys; /* Of the mapping that is being closed. */
    size_t values;
    size_t size;       /* Of all that was read, as MAX_ALIAS_BYTES counts. */
    size_t alias_size; /* The part of it that aliases stand for. */
    position text_end; /* Of the latest text with no quotes on the current line, or line 0. */
    bool may_cut_text; /* Most specs have no doubtful comment, and are spared the look for one. */
} reader;

static position position_of(yaml_mark_t mark) {
    return (position){(uint32_t)mark.line + 1, (uint32_t)mark.column + 1};
}

/* The first `length` bytes as UTF-8 for messages to quote, in the encoding that libyaml found. */
static source_text source_of(const reader *in, size_t length) {
    arena *memory = in->log->memory;
    if (in->parser.encoding == YAML_UTF8_ENCODING) {
        return (source_text){.memory = memory,
                             .text = length == in->length ? in->bytes
                                                          : arena_copy(memory, in->bytes, length)};
    }
    size_t room = 2 * length;
    char *end = arena_array(memory, room + 1, 1);
    const source_text source = {.memory = memory, .text = end};
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if (converter != (iconv_t)-1) {
        char *from = (char *)in->bytes;
        iconv(converter, &from, &length, &end, &room);
        iconv_close(converter);
    }
    return source;
}

bool report_unquoted_color(messages *log, position where) {
    const char *at = source_at(&log->source, where);
    const size_t gap = strspn(at, " \t");
    const char *hash = at + gap;
    const size_t digits = *hash == '#' ? strspn(hash + 1, HEX_DIGITS) : 0;
    if ((digits != 3 && digits != 6 && digits != 8) || isalnum((uint8_t)hash[digits + 1])) {
        return false;
    }
    where.column += (uint32_t)gap;
    if (digits == 6) {
        report_error(log, where, "# starts a YAML comment, so this color needs quotes: \"%.7s\"",
                     hash);
    } else {
        report_error(
            log, where,
            "# starts a YAML comment, so this color needs quotes, and six digits: \"#RRGGBB\"");
    }
    return true;
}

/* In `{color: #ff0000}` the comment swallows the brace, and libyaml complains on a later line. */
static bool report_swallowed_brace(messages *log, uint32_t line) {
    position where = {line, 1};
    bool open = false;
    const char *at = line ? source_at(&log->source, where) : "";
    for (; *at && *at != '\n' && !starts_with(at, " #"); next_character(&at)) {
        open = *at == '{' || (open && *at != '}');
        where.column++;
    }
    return open && report_unquoted_color(log, where);
}

/* Text pasted from a web page brings these, and libyaml stumbles only some lines later. */
static bool note_no_break_space(messages *log) {
    const char *text = log->source.text;
    const char *found = strstr(text, ":\u00a0");
    found = found ? found : strstr(text, "\n\u00a0");
    if (found) {
        source_text before = {.memory = log->memory,
                              .text = arena_copy(log->memory, text, (size_t)(found + 1 - text))};
        report_note(log, source_end(&before),
                    "this is a no-break space, which YAML takes for text");
    }
    return found;
}

/* libyaml notices this only at the next token, which may be lines later. */
#define MISSING_COLON "could not find expected ':'"

static void report_syntax(reader *in) {
    static const struct {
        const char *problem;
        const char *advice;
    } hints[] = {
        {"mapping values are not allowed", "check the indentation, or quote text that has \": \""},
        {"found character that cannot start",
         "indent with spaces, and quote text that starts with punctuation"},
        {"found unknown escape", "double the backslash, or use single quotes"},
        {"found invalid Unicode", "write the character itself, or as \\U and eight digits"},
        {"did not find expected '-'", "check the indentation"},
        {"did not find expected ','",
         "add the comma or the bracket, or quote text that has one of , [ ] { }"},
        {"did not find expected alphabetic", "quote text that starts with * or &"},
        {MISSING_COLON, "a key needs a space after its colon, and an item after its dash"},
        {"did not find expected key",
         "check the indentation, or quote text that starts with punctuation"},
    };
    const yaml_parser_t *parser = &in->parser;
    const char *problem = must_have((void *)parser->problem);
    if (parser->error == YAML_READER_ERROR) {
        source_text before = source_of(in, parser->problem_offset);
        report_error(in->log, source_end(&before), "%s; a spec is text in UTF-8 or UTF-16",
                     problem);
        return;
    }
    if (report_swallowed_brace(in->log, position_of(parser->context_mark).line) ||
        report_swallowed_brace(in->log, position_of(parser->problem_mark).line - 1)) {
        return;
    }
    const yaml_mark_t fault =
        strcmp(problem, MISSING_COLON) == 0 ? parser->context_mark : parser->problem_mark;
    report_error(in->log, position_of(fault), "invalid YAML: %s", problem);
    for (size_t i = 0; i < COUNT_OF(hints); i++) {
        if (starts_with(problem, hints[i].problem)) {
            report_advice(in->log, "%s", hints[i].advice);
        }
    }
    if (!note_no_break_space(in->log) && parser->context &&
        parser->context_mark.index != fault.index) {
        report_note(in->log, position_of(parser->context_mark), "%s", parser->context);
    }
}

/* Whether `at` is a comment that reads like the rest of a sentence, as in "Pass #2". */
static bool is_doubtful_comment(const char *at) {
    const size_t color_digits = 6;
    return starts_with(at, " # of ") || (starts_with(at, " #") && is_one_of(at[2], DIGITS "{") &&
                                         strspn(at + 2, HEX_DIGITS) < color_digits);
}

static bool has_doubtful_comment(const char *text) {
    while ((text = strstr(text, " #")) && !is_doubtful_comment(text)) {
        text++;
    }
    return text;
}

/* Runs once for a line, since finding a column takes as long as the line is. */
static void check_cut_text(reader *in) {
    const position end = in->text_end;
    if (in->may_cut_text && end.line && is_doubtful_comment(source_at(&in->log->source, end))) {
        report_warning(
            in->log, (position){end.line, end.column + 1},
            "# starts a YAML comment, so the text ends before it; quote the text, or put two spaces before a comment");
    }
    in->text_end.line = 0;
}

static bool advance(reader *in) {
    yaml_event_delete(&in->event);
    const bool parsed = yaml_parser_parse(&in->parser, &in->event);
    if (!in->log->source.text) {
        in->log->source = source_of(in, in->length);
        in->may_cut_text = has_doubtful_comment(in->log->source.text);
    }
    if (!parsed || position_of(in->event.start_mark).line > in->text_end.line) {
        check_cut_text(in);
    }
    if (!parsed) {
        report_syntax(in);
    }
    return parsed;
}

static void check_tag(reader *in, const yaml_char_t *tag, position where) {
    const char *name = (const char *)tag;
    if (name && strcmp(name, "!") != 0 &&
        (!starts_with(name, "tag:yaml.org,2002:") ||
         strcmp(name, "tag:yaml.org,2002:binary") == 0)) {
        report_error(in->log, where, "unsupported YAML tag \"%s\"; quote text that starts with !",
                     name);
    }
}

static bool spells_null(const char *text) {
    static const char *const spellings[] = {"", "~", "null", "Null", "NULL"};
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        if (text[0] == spellings[i][0] && strcmp(text, spellings[i]) == 0) {
            return true;
        }
    }
    return false;
}

/* Warns if text with no quotes has run on into what looks like a list item. */
static void check_joined_lines(messages *log, position first, position end) {
    for (uint32_t line = first.line + 1; line <= end.line; line++) {
        const char *start = source_at(&log->source, (position){line, 1});
        const uint32_t indent = (uint32_t)strspn(start, " ");
        if (starts_with(start + indent, "- ")) {
            report_warning(
                log, (position){line, indent + 1},
                "YAML joins this line to the text above; indent an item like the others, or start a docstring with |");
            break;
        }
    }
}

static void read_scalar(reader *in, node *out) {
    const char *value = (const char *)in->event.data.scalar.value;
    size_t length = in->event.data.scalar.length;
    const char *tag = (const char *)in->event.data.scalar.tag;
    const yaml_scalar_style_t style = in->event.data.scalar.style;
    check_tag(in, in->event.data.scalar.tag, out->where);
    /* The line end after `label: >` is no part of the label. */
    while ((style == YAML_LITERAL_SCALAR_STYLE || style == YAML_FOLDED_SCALAR_STYLE) && length &&
           value[length - 1] == '\n') {
        length--;
    }
    out->text = arena_copy(in->log->memory, value, length);
    out->plain = in->event.data.scalar.plain_implicit;
    const bool empty = tag ? strcmp(tag, YAML_NULL_TAG) == 0 : out->plain && spells_null(out->text);
    out->kind = empty ? NODE_EMPTY : NODE_SCALAR;
    if (strlen(out->text) != length) {
        report_error(in->log, out->where, "text cannot hold a NUL character");
    }
    if (out->plain && length) {
        in->text_end = position_of(in->event.end_mark);
        check_joined_lines(in->log, out->where, in->text_end);
    }
    in->size += length;
}

static bool read_alias(reader *in, node *out) {
    const char *name = (const char *)in->event.data.alias.anchor;
    const anchor *target = table_find(&in->anchors, name);
    if (!target) {
        report_error(in->log, out->where, "no anchor \"&%s\" ends before this alias", name);
        return false;
    }
    in->size += target->size;
    in->alias_size += target->size;
    if (in->alias_size > MAX_ALIAS_BYTES) {
        report_error(in->log, out->where, "aliases expand to more than the limit of %d MiB",
                     MAX_ALIAS_BYTES / MIB);
        return false;
    }
    *out = target->value;
    return true;
}

static bool is_merge_key(const node *key) {
    return key->plain && strcmp(key->text, "<<") == 0;
}

static void keep_pair(reader *in, const node *pair) {
    buffer_append(&in->open_items, (const char *)pair, 2 * sizeof(node));
}

static void merge(reader *in, const node *value) {
    const size_t count = value->kind == NODE_LIST ? value->count : 1;
    const node *sources = value->kind == NODE_LIST ? value->items : value;
    for (const node *source = sources; source < sources + count; source++) {
        if (source->kind != NODE_MAPPING) {
            report_error(in->log, source->where, "\"<<\" merges a mapping or a list of mappings");
            continue;
        }
        for (const node *key = source->items; key < source->items + source->count; key += 2) {
            if (!table_add(&in->keys, key->text, key)) {
                keep_pair(in, key);
            }
        }
    }
}

/* Moves the open items from byte `start` on into `out`. */
static void close_items(reader *in, size_t start, node *out) {
    const size_t length = in->open_items.length - start;
    out->items = arena_copy(in->log->memory, buffer_string(&in->open_items) + start, length);
    out->count = length / sizeof(node);
    in->open_items.length = start;
}

/* Returns whether the mapping can stay as it was written. */
static bool check_keys(reader *in, const node *mapping) {
    bool clean = true;
    table_reset(&in->keys, mapping->count / 2);
    for (const node *key = mapping->items; key < mapping->items + mapping->count; key += 2) {
        const bool is_text = key->kind <= NODE_SCALAR;
        const node *first = is_text ? table_add(&in->keys, key->text, key) : nullptr;
        if (!is_text) {
            report_error(in->log, key->where,
                         "a key must be text; quote it if it starts with a bracket");
        } else if (first) {
            report_error(in->log, key->where, "duplicate key \"%s\"", key->text);
            report_note(in->log, first->where, "first given here");
        }
        clean = clean && is_text && !first && !is_merge_key(key);
    }
    return clean;
}

/* Drops the keys that check_keys refused, and puts merged pairs in the place of "<<". */
static void rewrite_mapping(reader *in, node *mapping) {
    const size_t start = in->open_items.length;
    for (const node *key = mapping->items; key < mapping->items + mapping->count; key += 2) {
        if (is_merge_key(key)) {
            merge(in, key + 1);
        } else if (table_find(&in->keys, key->text) == key) {
            keep_pair(in, key);
        }
    }
    close_items(in, start, mapping);
}

static bool read_node(reader *in, node *out, size_t depth);

static bool read_items(reader *in, node *out, size_t depth, yaml_event_type_t end) {
    if (depth == MAX_NESTING) {
        report_error(in->log, out->where, "nesting is deeper than the limit of %d levels",
                     MAX_NESTING);
        return false;
    }
    const size_t start = in->open_items.length;
    while (advance(in)) {
        if (in->event.type == end) {
            close_items(in, start, out);
            return true;
        }
        node item;
        if (!read_node(in, &item, depth + 1)) {
            break;
        }
        buffer_append(&in->open_items, (const char *)&item, sizeof item);
    }
    return false;
}

static const char *anchor_name(const reader *in) {
    const yaml_event_t *event = &in->event;
    const char *name = (const char *)(event->type == YAML_SCALAR_EVENT ? event->data.scalar.anchor
                                      : event->type == YAML_MAPPING_START_EVENT
                                          ? event->data.mapping_start.anchor
                                          : event->data.sequence_start.anchor);
    return name ? arena_join(in->log->memory, name, "") : nullptr;
}

/* YAML lets a later anchor take over a name. */
static void define_anchor(reader *in, const char *name, anchor meaning) {
    anchor *earlier =
        table_add(&in->anchors, name, arena_copy(in->log->memory, &meaning, sizeof meaning));
    if (earlier) {
        *earlier = meaning;
    }
}

/* Reads the node that the current event starts. */
static bool read_node(reader *in, node *out, size_t depth) {
    *out = (node){.where = position_of(in->event.start_mark), .text = ""};
    if (++in->values > MAX_VALUES) {
        report_error(in->log, out->where, "the spec has more than the limit of %d values",
                     MAX_VALUES);
        return false;
    }
    if (in->event.type == YAML_ALIAS_EVENT) {
        return read_alias(in, out);
    }
    const char *name = anchor_name(in);
    const size_t size_before = in->size;
    in->size += VALUE_BYTES;
    bool complete = true;
    if (in->event.type == YAML_SCALAR_EVENT) {
        read_scalar(in, out);
    } else if (in->event.type == YAML_SEQUENCE_START_EVENT) {
        out->kind = NODE_LIST;
        check_tag(in, in->event.data.sequence_start.tag, out->where);
        complete = read_items(in, out, depth, YAML_SEQUENCE_END_EVENT);
    } else {
        out->kind = NODE_MAPPING;
        check_tag(in, in->event.data.mapping_start.tag, out->where);
        complete = read_items(in, out, depth, YAML_MAPPING_END_EVENT);
        if (complete && !check_keys(in, out)) {
            rewrite_mapping(in, out);
        }
    }
    if (name) {
        define_anchor(in, name, (anchor){*out, in->size - size_before});
    }
    return complete;
}

/* Sets `root` to the one document that has content. */
static bool read_stream(reader *in, node *root) {
    while (advance(in)) {
        if (in->event.type == YAML_STREAM_END_EVENT) {
            return true;
        }
        if (in->event.type != YAML_DOCUMENT_START_EVENT) {
            continue;
        }
        node document;
        if (!advance(in) || !read_node(in, &document, 0)) {
            break;
        }
        if (document.kind != NODE_EMPTY && root->kind != NODE_EMPTY) {
            report_error(in->log, document.where,
                         "a second YAML document starts here; a spec is one document");
        } else if (document.kind != NODE_EMPTY) {
            *root = document;
        }
    }
    return false;
}

const node *parse_tree(messages *log, const char *bytes, size_t length) {
    reader in = {.log = log,
                 .bytes = bytes,
                 .length = length,
                 .anchors.memory = log->memory,
                 .keys.memory = log->memory};
    must_have(yaml_parser_initialize(&in.parser) ? &in.parser : nullptr);
    yaml_parser_set_input_string(&in.parser, (const unsigned char *)bytes, length);
    node root = {.where = {1, 1}, .text = ""};
    const bool complete = read_stream(&in, &root);
    yaml_event_delete(&in.event);
    yaml_parser_delete(&in.parser);
    buffer_free(&in.open_items);
    return complete ? arena_copy(log->memory, &root, sizeof root) : nullptr;
}
