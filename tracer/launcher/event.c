#include "event.h"

#include "decode.h"
#include "json.h"
#include "number.h"

#include <math.h>
#include <string.h>

static uint64_t bits_of(const record *from) {
    uint64_t bits = 0;
    memcpy(&bits, from->data, from->word == sizeof bits ? sizeof bits : 0);
    return bits;
}

/* Appends a field's value as JSON, and returns whether it is a finite number. */
static bool append_value(buffer *out, const record *from, const catalog *all) {
    static buffer valid;
    switch (from->kind) {
    case RECORD_STRING_FIELD: {
        const name *string = catalog_string(all, from->word);
        json_quote(out, string ? string->bytes : "");
        return false;
    }
    case RECORD_TEXT_FIELD:
        json_quote(out, decode(&valid, from->data, from->word, from->wide));
        return false;
    case RECORD_BYTES_FIELD:
        json_bytes(out, from->data, from->word);
        return false;
    case RECORD_ADDRESS_FIELD:
        json_address(out, bits_of(from));
        return false;
    case RECORD_SIGNED_FIELD:
        json_signed(out, (int64_t)bits_of(from));
        return true;
    case RECORD_FLOAT_FIELD:
    case RECORD_DOUBLE_FIELD: {
        const uint64_t bits = bits_of(from);
        double real = 0;
        memcpy(&real, &bits, sizeof real);
        json_real(out, real, from->kind == RECORD_FLOAT_FIELD);
        return isfinite(real);
    }
    default:
        json_unsigned(out, bits_of(from));
        return true;
    }
}

/* `depth` counts the lists that are open. What is in a list is part of the list's value. */
static void add_field(event *to, const record *from, const catalog *all, unsigned *depth) {
    if (from->kind == RECORD_LIST_END) {
        buffer_append(&to->values, "]", *depth > 0);
        *depth -= *depth > 0;
        return;
    }
    const bool nested = *depth > 0;
    if (nested && to->values.data[to->values.length - 1] != '[') {
        buffer_putc(&to->values, ',');
    }
    field added = {.key = catalog_string(all, from->id), .start = to->values.length};
    if (from->kind == RECORD_LIST) {
        buffer_putc(&to->values, '[');
        ++*depth;
    } else {
        added.plottable = append_value(&to->values, from, all);
    }
    if (!nested) {
        buffer_append(&to->fields, (const char *)&added, sizeof added);
    }
}

static void set_label(event *of, const char *text, size_t length, bool registered) {
    of->label.length = 0;
    buffer_append(&of->label, text, length);
    buffer_string(&of->label);
    of->registered = registered;
}

static void describe(event *next, const record *from, const catalog *all, unsigned *depth) {
    switch (from->kind) {
    case RECORD_LOOK:
        if (from->id) {
            const name *label = catalog_string(all, from->id);
            set_label(next, label->bytes, label->size, true);
        }
        next->color = from->word ? from->word : next->color;
        break;
    case RECORD_CATEGORY:
        next->category = from->word;
        break;
    case RECORD_LABEL:
        next->registered = false;
        decode(&next->label, from->data, from->word, from->wide);
        break;
    case RECORD_SPAN:
        next->span = bits_of(from);
        break;
    case RECORD_STRING:
    case RECORD_CATEGORY_NAME:
        break;
    default:
        add_field(next, from, all, depth);
        break;
    }
}

/* What a payload has said outranks the preset. */
static void apply_preset(event *push, const spool_preset *preset, const catalog *all) {
    const name *label = catalog_string(all, preset->label);
    if (label && !push->label.length) {
        set_label(push, label->bytes, label->size, true);
    }
    push->color = push->color ? push->color : preset->color;
    push->category = push->category ? push->category : preset->category;
    push->kind = RECORD_PUSH;
    push->id = preset->domain;
}

bool event_read(event *next, reader *in, spool_preset presets[SPOOL_PRESETS], const catalog *all) {
    next->span = next->category = next->color = 0;
    next->unfinished = false;
    set_label(next, "", 0, false);
    next->fields.length = next->values.length = 0;
    unsigned depth = 0;
    for (record from; reader_next(in, &from);) {
        if (record_is_event(from.kind)) {
            next->kind = from.kind;
            next->id = from.id;
            next->time = session_time(in->spool, from.tick);
            if (from.kind == RECORD_PRESET_PUSH) {
                apply_preset(next, &presets[from.id % SPOOL_PRESETS], all);
            }
            next->domain = catalog_string(all, next->id);
            return true;
        }
        if (from.kind == RECORD_PRESET && from.word == sizeof *presets) {
            memcpy(&presets[from.id % SPOOL_PRESETS], from.data, sizeof *presets);
        } else {
            describe(next, &from, all, &depth);
        }
    }
    return false;
}

void event_merge(event *range, const event *end) {
    if (end->label.length) {
        set_label(range, end->label.data, end->label.length, end->registered);
    }
    range->color = end->color ? end->color : range->color;
    range->category = end->category ? end->category : range->category;
    for (size_t i = 0; i < event_field_count(end); i++) {
        field added = event_fields(end)[i];
        added.start += range->values.length;
        buffer_append(&range->fields, (const char *)&added, sizeof added);
    }
    if (end->values.length) {
        buffer_append(&range->values, end->values.data, end->values.length);
    }
}

void event_free(event *unused) {
    buffer_free(&unused->label);
    buffer_free(&unused->fields);
    buffer_free(&unused->values);
}
