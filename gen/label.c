#include "label.h"

#include "suggest.h"

#include <string.h>

label literal_label(arena *memory, const char *text) {
    const label_part part = {.kind = PART_TEXT, .text = text};
    return (label){text, arena_copy(memory, &part, sizeof part), 1};
}

static size_t field_index(const payload *fields, const char *name) {
    size_t i = 0;
    while (i < fields->count && strcmp(fields->fields[i].name, name) != 0) {
        i++;
    }
    return i;
}

static void report_unknown(messages *log, position where, const char *name, const entry *owner) {
    if (field_index(&owner->end_payload, name) < owner->end_payload.count) {
        report_error(
            log, where,
            "a label cannot show \"%s\": an end payload is not known when the range starts", name);
        return;
    }
    report_error(log, where, "unknown placeholder \"{%s}\"", name);
    suggestion search = {.log = log, .wrong = name};
    for (size_t i = 0; i < owner->payload.count; i++) {
        suggest_word(&search, owner->payload.fields[i].name);
    }
    for (label_part_kind kind = PART_FUNCTION; kind <= PART_LINE; kind++) {
        suggest_word(&search, label_part_names[kind]);
    }
    if (!report_suggestion(&search)) {
        report_advice(
            log,
            "use a payload field, {function}, {file} or {line}, or write {{ and }} for braces");
    }
}

static label_part placeholder(messages *log, position where, const char *name, const entry *owner) {
    const size_t index = field_index(&owner->payload, name);
    if (index < owner->payload.count) {
        return (label_part){PART_FIELD, "", index};
    }
    for (label_part_kind kind = PART_FUNCTION; kind <= PART_LINE; kind++) {
        if (strcmp(name, label_part_names[kind]) == 0) {
            return (label_part){kind, "", 0};
        }
    }
    report_unknown(log, where, name, owner);
    return (label_part){PART_TEXT, name, 0};
}

/* Copies text to *end up to the next brace that is not doubled, and returns where that is. */
static const char *copy_text(const char *at, char **end) {
    for (; *at; at++) {
        if ((*at == '{' || *at == '}') && at[1] != at[0]) {
            break;
        }
        *(*end)++ = *at;
        at += *at == '{' || *at == '}';
    }
    return at;
}

label parse_label(messages *log, const setting *written, const entry *owner) {
    label_part *parts = nullptr;
    size_t count = 0;
    /* The texts lie end to end, and their terminators take the place of placeholders. */
    char *texts = arena_array(log->memory, strlen(written->text) + 1, 1);
    for (const char *at = written->text; *at;) {
        label_part part = {.kind = PART_TEXT, .text = texts};
        at = copy_text(at, &texts);
        if (texts > part.text) {
            texts++;
        } else {
            const size_t length = strcspn(at + 1, "{}");
            if (*at == '}' || at[1 + length] != '}') {
                report_error(log, written->where,
                             "unmatched \"%c\" in a label; write \"%c%c\" for a brace", *at, *at,
                             *at);
                return literal_label(log->memory, written->text);
            }
            part = placeholder(log, written->where, arena_copy(log->memory, at + 1, length), owner);
            at += length + 2;
        }
        parts = arena_grow(log->memory, parts, count, sizeof part);
        parts[count++] = part;
    }
    return (label){written->text, parts, count};
}
