/* Reading files, and replacing several at once. Each failure is reported on stderr. */
#ifndef GEN_FILES_H
#define GEN_FILES_H

#include "arena.h"
#include "buffer.h"

/* Says that the action failed, and why by errno. Returns false. */
bool complain_of_file(const char *action, const char *path);

typedef enum { READ_OK, READ_TOO_LARGE, READ_FAILED } read_result;

/* Replaces the contents of `out`. A file of more than `limit` bytes is the caller's to report. */
read_result read_file(const char *path, size_t limit, buffer *out);

bool same_file(const char *first, const char *second);

/* Whether the file exists and has content, without `text` near its start. */
bool file_lacks(const char *path, const char *text);

/* Creates the directory and those above it. */
bool make_directories(arena *memory, const char *path);

/* Files that are written under temporary names. Set `memory` and zero the rest. */
typedef struct {
    arena *memory;
    struct staged_file *files;
    size_t count;
} staging;

/* Does nothing if the file already has these contents, so that nothing is rebuilt. */
bool stage_file(staging *batch, const char *path, const buffer *contents);

/* Moves the files into place if `commit`, or else removes them. Returns whether all are in place.
 */
bool finish_staging(staging *batch, bool commit);

#endif
