/* NAME_summary.py: a report for `nsys stats`. The spec's text stands only in Python string
 * literals, and reaches SQLite only as the results of functions. */
#include "emit.h"
#include "json.h"

#include <inttypes.h>
#include <string.h>

/* The whole report, but with no ranges in its list. */
static const uint8_t script[] = {
#embed "nsys_report.py"
    , '\0'};
static constexpr char list_start[] = "RANGES: List[Range] = [";

static void put_argument(buffer *out, const char *before, const char *text) {
    buffer_puts(out, before);
    json_quote(out, text);
}

static void put_texts(buffer *out, const label *text) {
    const char *pending = "";
    for (const label_part *part = text->parts; part < text->parts + text->part_count; part++) {
        if (part->kind != PART_TEXT) {
            json_quote(out, pending);
            buffer_puts(out, ", ");
        }
        pending = part->kind == PART_TEXT ? part->text : "";
    }
    json_quote(out, pending);
}

static void put_range(buffer *out, const entry *range) {
    put_argument(out, "    Range(", range->name);
    put_argument(out, ", ", range->domain->label);
    put_argument(out, ", ", range->category->label);
    buffer_printf(out, ", 0x%08" PRIX32 ", [", range->color);
    put_texts(out, &range->label);
    if (label_has_field(&range->label)) {
        put_argument(out, "], ", range->label.written);
    } else {
        buffer_puts(out, "], None");
    }
    put_argument(out, ",\n          ", range->docstring);
    buffer_puts(out, "),\n");
}

void emit_nsys_report(buffer *out, const spec *model, const char * /* name */) {
    const char *text = (const char *)script;
    const char *rest = strchr(strstr(text, list_start), '\n') + 1;
    buffer_append(out, text, (size_t)(rest - text));
    for (size_t i = 0; i < model->entry_count && model->entries[i].kind == ENTRY_RANGE; i++) {
        put_range(out, &model->entries[i]);
    }
    buffer_puts(out, rest);
}
