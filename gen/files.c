#include "files.h"

#include "messages.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { CHUNK_SIZE = 64 * 1024 };

typedef struct staged_file {
    const char *temporary;
    const char *path;
} staged_file;

bool complain_of_file(const char *action, const char *path) {
    complain("cannot %s \"%s\": %s", action, path, strerror(errno));
    return false;
}

read_result read_file(const char *path, size_t limit, buffer *out) {
    out->length = 0;
    struct stat info;
    if (stat(path, &info) == 0 && S_ISREG(info.st_mode) && (uint64_t)info.st_size > limit) {
        return READ_TOO_LARGE;
    }
    FILE *file = fopen(path, "rb");
    char chunk[CHUNK_SIZE];
    while (file && out->length <= limit && !feof(file) && !ferror(file)) {
        buffer_append(out, chunk, fread(chunk, 1, sizeof chunk, file));
    }
    const bool read = (file && !ferror(file)) || complain_of_file("read", path);
    if (file) {
        fclose(file);
    }
    return !read ? READ_FAILED : out->length > limit ? READ_TOO_LARGE : READ_OK;
}

bool file_lacks(const char *path, const char *text) {
    char start[256];
    FILE *file = fopen(path, "rb");
    if (!file) {
        return false;
    }
    const size_t length = fread(start, 1, sizeof start, file);
    fclose(file);
    return length && !memmem(start, length, text, strlen(text));
}

bool same_file(const char *first, const char *second) {
    struct stat a;
    struct stat b;
    return stat(first, &a) == 0 && stat(second, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

bool make_directories(arena *memory, const char *path) {
    char *copy = arena_join(memory, path, "/");
    for (char *slash = copy; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        if (mkdir(copy, 0777) != 0 && errno != EEXIST) {
            return complain_of_file("create the directory", copy);
        }
        *slash = '/';
    }
    return true;
}

/* For a file of the same size as `contents`. */
static bool has_contents(const char *path, const buffer *contents) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        return false;
    }
    char chunk[CHUNK_SIZE];
    bool same = true;
    for (size_t offset = 0; same && offset < contents->length; offset += sizeof chunk) {
        const size_t left = contents->length - offset;
        const size_t size = left < sizeof chunk ? left : sizeof chunk;
        same = fread(chunk, 1, size, file) == size &&
               memcmp(chunk, contents->data + offset, size) == 0;
    }
    fclose(file);
    return same;
}

static mode_t default_mode(void) {
    const mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

static bool write_all(int descriptor, const buffer *contents) {
    for (size_t offset = 0; offset < contents->length;) {
        const ssize_t written =
            write(descriptor, contents->data + offset, contents->length - offset);
        if (written < 0) {
            return false;
        }
        offset += (size_t)written;
    }
    return true;
}

bool stage_file(staging *batch, const char *path, const buffer *contents) {
    struct stat info;
    const bool exists = stat(path, &info) == 0;
    if (!exists && errno != ENOENT) {
        return complain_of_file("write", path);
    }
    if (exists && !S_ISREG(info.st_mode)) {
        complain("cannot write \"%s\": it is not a regular file", path);
        return false;
    }
    if (exists && (uint64_t)info.st_size == contents->length && has_contents(path, contents)) {
        return true;
    }
    /* A symbolic link stays, and the file behind it is replaced. */
    char resolved[PATH_MAX];
    const char *target = arena_join(batch->memory, realpath(path, resolved) ? resolved : path, "");
    char *temporary = arena_join(batch->memory, target, ".XXXXXX");
    const int descriptor = mkstemp(temporary);
    if (descriptor < 0) {
        return complain_of_file("write", path);
    }
    batch->files = arena_grow(batch->memory, batch->files, batch->count, sizeof(staged_file));
    batch->files[batch->count++] = (staged_file){temporary, target};
    /* Some file systems have no modes, which is no reason to fail. */
    (void)fchmod(descriptor, exists ? info.st_mode & 0777 : default_mode());
    const bool written = write_all(descriptor, contents);
    return (close(descriptor) == 0 && written) || complain_of_file("write", path);
}

bool finish_staging(staging *batch, bool commit) {
    for (size_t i = 0; i < batch->count; i++) {
        const staged_file *file = &batch->files[i];
        commit = commit && (rename(file->temporary, file->path) == 0 ||
                            complain_of_file("replace", file->path));
        if (!commit) {
            unlink(file->temporary);
        }
    }
    batch->count = 0;
    return commit;
}
