#include "output.h"

#include "report.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { WRITE_SIZE = 256 * 1024 };

/* Expands the `{VAR}` at `at`, and returns its last character. */
static const char *expand_variable(buffer *path, const char *pattern, const char *at) {
    const char *end = *at == '{' ? strchr(at, '}') : NULL;
    if (!end) {
        fail("-o %s: %%q needs a variable's name in braces, as in %%q{SLURM_PROCID}", pattern);
    }
    buffer name = {0};
    buffer_append(&name, at + 1, (size_t)(end - at - 1));
    const char *value = getenv(buffer_string(&name));
    if (!value) {
        /* Going on would send every rank to the same file. */
        fail("-o %s: the variable %s is not set", pattern, name.data);
    }
    buffer_puts(path, value);
    buffer_free(&name);
    return end;
}

static void expand(buffer *path, const char *pattern, pid_t command) {
    for (const char *at = pattern; *at; at++) {
        if (*at != '%' || *++at == '%') {
            buffer_putc(path, *at);
        } else if (*at == 'p') {
            buffer_printf(path, "%d", (int)command);
        } else if (*at == 'h') {
            char host[HOST_NAME_MAX + 1] = "";
            gethostname(host, sizeof host);
            buffer_puts(path, host);
        } else if (*at == 'q') {
            at = expand_variable(path, pattern, at + 1);
        } else {
            fail("-o %s: unknown pattern %%%.1s; use %%p, %%h, %%q{VAR} or %%%%", pattern, at);
        }
    }
}

void output_prepare(output *out, const char *pattern, pid_t command) {
    expand(&out->path, pattern, command);
    const char *path = buffer_string(&out->path);
    out->file = open(path, O_WRONLY | O_CLOEXEC | O_CREAT | O_EXCL, 0666);
    if (out->file >= 0) {
        unlink(path);
    } else if (errno == EEXIST) {
        out->file = open(path, O_WRONLY | O_CLOEXEC | O_CREAT, 0666);
    }
    if (out->file < 0) {
        fail("cannot write %s: %s", path, strerror(errno));
    }
}

void output_open(output *out) {
    struct stat file_info;
    if (fstat(out->file, &file_info) == 0 && !S_ISREG(file_info.st_mode)) {
        return;
    }
    /* The command may have removed or replaced the file. */
    const int checked = out->file;
    out->file = open(out->path.data, O_WRONLY | O_CLOEXEC | O_CREAT | O_TRUNC, 0666);
    out->error = out->file < 0 ? errno : 0;
    close(checked);
}

static void write_pending(output *out) {
    for (size_t done = 0; !out->error && done < out->pending.length;) {
        const ssize_t count =
            write(out->file, out->pending.data + done, out->pending.length - done);
        out->error = count < 0 ? errno : 0;
        done += (size_t)count;
    }
    out->pending.length = 0;
}

void output_drain(output *out) {
    if (out->pending.length >= WRITE_SIZE) {
        write_pending(out);
    }
}

bool output_close(output *out) {
    write_pending(out);
    buffer_free(&out->pending);
    if (out->file >= 0 && close(out->file) != 0 && !out->error) {
        out->error = errno;
    }
    if (out->error) {
        report("error: cannot write %s: %s", out->path.data, strerror(out->error));
        struct stat file_info;
        if (out->file >= 0 && lstat(out->path.data, &file_info) == 0 &&
            S_ISREG(file_info.st_mode)) {
            unlink(out->path.data);
        }
    }
    return !out->error;
}
