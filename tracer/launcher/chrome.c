#include "chrome.h"

#include "json.h"
#include "number.h"
#include "palette.h"

#include <string.h>

/* A program can compute colours, so the cache of styles is emptied at this size. */
enum { MAX_STYLES = 4096 };

/* The JSON for a domain, a category and a colour, which many events share. */
typedef struct {
    buffer members;
    buffer category;
} style;

#define APPEND(out, literal) buffer_append(out, "" literal, sizeof(literal) - 1)

static void free_style(void *value) {
    style *unused = value;
    buffer_free(&unused->members);
    buffer_free(&unused->category);
}

void chrome_begin(chrome *trace, output *out, const catalog *all) {
    *trace = (chrome){.out = out, .all = all, .styles = {.value_size = sizeof(style)}};
    APPEND(&out->pending, "{\"displayTimeUnit\":\"ns\",\"traceEvents\":[");
}

void chrome_end(chrome *trace, uint64_t lost_calls) {
    buffer_printf(&trace->out->pending, "\n],\"otherData\":{\"lost_calls\":%" PRIu64 "}}\n",
                  lost_calls);
    map_free(&trace->styles, free_style);
}

static void make_style(style *made, const catalog *all, const event *of) {
    static const name global = NAME(CHROME_GLOBAL_DOMAIN);
    const name *domain = of->domain ? of->domain : &global;
    APPEND(&made->members, ",\"cat\":");
    json_quote(&made->members, domain->bytes);
    if (of->color) {
        buffer_printf(&made->members, ",\"color\":\"#%06" PRIx32 "\",\"cname\":\"%s\"",
                      of->color & 0xffffff, palette_nearest(of->color));
    }
    const name *category = catalog_category(all, of->process, of->domain, of->category);
    if (category) {
        json_quote(&made->category, category->bytes);
    } else if (of->category) {
        json_unsigned(&made->category, of->category);
    }
}

static const style *style_of(chrome *trace, const event *of) {
    const uint64_t rest[] = {(uintptr_t)of->domain, (uint64_t)of->category << 32 | of->color};
    if (trace->styles.count >= MAX_STYLES) {
        map_free(&trace->styles, free_style);
    }
    style *found =
        (style *)map_put(&trace->styles, (map_key){of->process, (const char *)rest, sizeof rest})
            ->value;
    if (!found->members.length) {
        make_style(found, trace->all, of);
    }
    return found;
}

static buffer *begin_line(chrome *trace, char phase, uint32_t pid, uint32_t row) {
    output_drain(trace->out);
    buffer *out = &trace->out->pending;
    char start[] = ",\n{\"ph\":\"?\",\"pid\":";
    *strchr(start, '?') = phase;
    const bool first = trace->lines++ == 0;
    buffer_append(out, start + first, sizeof start - 1 - first);
    json_unsigned(out, pid);
    APPEND(out, ",\"tid\":");
    json_unsigned(out, row);
    return out;
}

static buffer *begin_event(chrome *trace, char phase, const event *of, const style *look,
                           uint32_t row, uint64_t time) {
    buffer *out = begin_line(trace, phase, of->pid, row);
    APPEND(out, ",\"name\":");
    json_quote(out, of->label.data);
    buffer_append(out, look->members.data, look->members.length);
    APPEND(out, ",\"ts\":");
    json_time(out, time);
    return out;
}

static const name *key_of(const field *of) {
    static const name unnamed = NAME("value");
    return of->key ? of->key : &unnamed;
}

/* Appends the key of a member that follows `earlier` fields. One that is taken gets a number. */
static void append_key(buffer *out, const event *of, size_t earlier, const name *key) {
    uint64_t uses = 1;
    for (size_t i = 0; i < earlier; i++) {
        const name *other = key_of(&event_fields(of)[i]);
        uses += other->size == key->size && memcmp(other->bytes, key->bytes, key->size) == 0;
    }
    if (out->data[out->length - 1] != '{') {
        buffer_putc(out, ',');
    }
    json_quote(out, key->bytes);
    if (uses > 1) {
        out->length--;
        buffer_printf(out, " #%" PRIu64 "\"", uses);
    }
    buffer_putc(out, ':');
}

typedef enum { PLOTTABLE = 1, UNPLOTTABLE = 2, ALL_FIELDS = 3 } field_choice;

static bool is_chosen(const field *candidate, field_choice choice) {
    return choice & (candidate->plottable ? PLOTTABLE : UNPLOTTABLE);
}

static void end_event(buffer *out, const event *of, const style *look, field_choice choice) {
    const field *fields = event_fields(of);
    const size_t count = event_field_count(of);
    APPEND(out, ",\"args\":{");
    for (size_t i = 0; i < count; i++) {
        if (is_chosen(&fields[i], choice)) {
            const size_t end = i + 1 < count ? fields[i + 1].start : of->values.length;
            append_key(out, of, i, key_of(&fields[i]));
            buffer_append(out, of->values.data + fields[i].start, end - fields[i].start);
        }
    }
    if (look->category.length && choice != PLOTTABLE) {
        append_key(out, of, count, &(name)NAME("category"));
        buffer_append(out, look->category.data, look->category.length);
    }
    if (of->unfinished) {
        append_key(out, of, count, &(name)NAME("unfinished"));
        APPEND(out, "true");
    }
    APPEND(out, "}}");
}

void chrome_range(chrome *trace, const event *range, uint32_t row, uint64_t end) {
    const style *look = style_of(trace, range);
    buffer *out = begin_event(trace, 'X', range, look, row, range->time);
    APPEND(out, ",\"dur\":");
    json_time(out, end - range->time);
    end_event(out, range, look, ALL_FIELDS);
}

void chrome_span(chrome *trace, const event *span, uint32_t end_thread, uint64_t end) {
    const style *look = style_of(trace, span);
    buffer *out = begin_event(trace, 'b', span, look, span->thread, span->time);
    APPEND(out, ",\"id\":");
    json_address(out, span->span);
    end_event(out, span, look, ALL_FIELDS);

    begin_event(trace, 'e', span, look, end_thread, end);
    APPEND(out, ",\"id\":");
    json_address(out, span->span);
    APPEND(out, ",\"args\":{}}");
}

static void write_instant(chrome *trace, const event *of, field_choice choice) {
    const style *look = style_of(trace, of);
    buffer *out = begin_event(trace, 'i', of, look, of->thread, of->time);
    APPEND(out, ",\"s\":\"t\"");
    end_event(out, of, look, choice);
}

void chrome_mark(chrome *trace, const event *mark) {
    write_instant(trace, mark, ALL_FIELDS);
}

static bool has_field(const event *of, field_choice choice) {
    for (size_t i = 0; i < event_field_count(of); i++) {
        if (is_chosen(&event_fields(of)[i], choice)) {
            return true;
        }
    }
    return false;
}

/* What a graph cannot show, such as NaN, becomes a mark. */
void chrome_sample(chrome *trace, const event *sample) {
    if (has_field(sample, PLOTTABLE)) {
        const style *look = style_of(trace, sample);
        buffer *out = begin_event(trace, 'C', sample, look, sample->thread, sample->time);
        if (sample->domain) {
            /* Viewers tell counters of one name apart by their id. */
            APPEND(out, ",\"id\":");
            json_quote(out, sample->domain->bytes);
        }
        end_event(out, sample, look, PLOTTABLE);
    }
    if (has_field(sample, UNPLOTTABLE)) {
        write_instant(trace, sample, UNPLOTTABLE);
    }
}

void chrome_name(chrome *trace, uint32_t pid, uint32_t row, const char *text) {
    buffer *out = begin_line(trace, 'M', pid, row ? row : pid);
    buffer_printf(out, ",\"name\":\"%s_name\",\"args\":{\"name\":", row ? "thread" : "process");
    json_quote(out, text);
    APPEND(out, "}}");
}
