/* A libFuzzer target: any bytes give messages or a model, and any model gives every format. */
#include "formats.h"
#include "outline.h"
#include "pipeline.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    arena memory = {};
    buffer bytes = {};
    buffer out = {};
    messages log = {.memory = &memory, .path = "ranges.yaml"};
    buffer_append(&bytes, (const char *)data, size);
    const spec *model = build_model(&log, buffer_string(&bytes), size);
    put_messages(&out, &log, false);
    if (model) {
        make_outline(&memory, model);
        for (size_t i = 0; i < format_count; i++) {
            formats[i].emit(&out, model, "ranges");
        }
    }
    buffer_free(&out);
    buffer_free(&bytes);
    arena_free(&memory);
    return 0;
}
