#include "reader.h"

#include "report.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { READ_SIZE = 32 * 1024 };

static bool read_file(const session *spool, uint32_t number, void *to, size_t size,
                      uint64_t offset) {
    char path[2 * PATH_MAX];
    snprintf(path, sizeof path, SPOOL_STREAM_PATH, spool->folder, number);
    errno = ENODATA;
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return false;
    }
    const bool whole = pread(file, to, size, (off_t)offset) == (ssize_t)size;
    close(file);
    return whole;
}

bool reader_header(const session *spool, uint32_t number, spool_header *header) {
    if (read_file(spool, number, header, sizeof *header, 0)) {
        header->program[sizeof header->program - 1] = '\0';
        return header->length > 0;
    }
    return false;
}

reader reader_open(const session *spool, uint32_t number, uint64_t length) {
    return (reader){.spool = spool, .number = number, .length = length};
}

static uint64_t smaller(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

/* Makes the next `size` bytes available at `at`, unless the stream ends first. */
static bool load(reader *in, size_t size) {
    const size_t kept = in->end - in->at;
    if (size > kept + (in->length - in->loaded)) {
        return false;
    }
    char *old = in->bytes;
    if (size > in->capacity) {
        in->capacity = size + READ_SIZE;
        in->bytes = allocate(in->capacity, 1);
    }
    if (kept) {
        memmove(in->bytes, old + in->at, kept);
    }
    if (old != in->bytes) {
        free(old);
    }
    const uint64_t copied = in->length - in->length % SPOOL_WINDOW_SIZE;
    for (in->at = 0, in->end = kept; in->end < size;) {
        const bool in_window = in->loaded >= copied;
        const size_t count = smaller(smaller(in->capacity - in->end, READ_SIZE),
                                     (in_window ? in->length : copied) - in->loaded);
        const uint64_t offset = in_window ? SPOOL_WINDOW_OFFSET + in->loaded - copied
                                          : SPOOL_COPIES_OFFSET + in->loaded;
        if (!read_file(in->spool, in->number, in->bytes + in->end, count, offset)) {
            fail("cannot read " SPOOL_STREAM_PATH ": %s", in->spool->folder, in->number,
                 strerror(errno));
        }
        in->end += count;
        in->loaded += count;
    }
    return true;
}

static const char *take(reader *in, size_t size) {
    if (in->end - in->at < size && !load(in, size)) {
        return NULL;
    }
    in->at += size;
    return in->bytes + in->at - size;
}

bool reader_next(reader *in, record *next) {
    next->wide = false;
    for (const char *bytes; (bytes = take(in, RECORD_SIZE));) {
        uint64_t packed = 0;
        memcpy(&packed, bytes, sizeof packed);
        next->kind = record_kind_of(packed);
        next->id = record_id_of(packed);
        next->word = record_word_of(packed);
        if (next->kind == RECORD_EPOCH) {
            in->epoch = next->word;
        } else if (next->kind == RECORD_WIDE) {
            next->wide = true;
        } else if (record_has_data(next->kind)) {
            next->data = take(in, ((size_t)next->word + RECORD_SIZE - 1) & -(size_t)RECORD_SIZE);
            return next->data != NULL;
        } else {
            next->tick = (uint64_t)in->epoch << 32 | next->word;
            return true;
        }
    }
    return false;
}

void reader_close(reader *in) {
    free(in->bytes);
}
