#include "spec_file.h"

#include "files.h"
#include "pipeline.h"
#include "spec_limits.h"

spec_file open_spec(arena *memory, const char *path, warning_mode warnings) {
    spec_file file = {.log = {.memory = memory, .path = path, .warnings = warnings}};
    const read_result result = read_file(path, MAX_SPEC_BYTES, &file.bytes);
    if (result == READ_OK) {
        file.model = build_model(&file.log, buffer_string(&file.bytes), file.bytes.length);
    } else if (result == READ_TOO_LARGE) {
        file.log.source = (source_text){.memory = memory, .text = ""};
        report_error(&file.log, (position){1, 1}, "the spec is larger than the limit of %d MiB",
                     MAX_SPEC_BYTES / MIB);
    } else {
        file.read_status = STATUS_TROUBLE;
    }
    return file;
}

status close_spec(spec_file *file) {
    print_messages(&file->log);
    buffer_free(&file->bytes);
    return has_errors(&file->log) ? STATUS_FAILED : file->read_status;
}
