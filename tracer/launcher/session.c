#include "session.h"

#include "clock.h"
#include "report.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

static const char *folder_to_remove;
static pid_t janitor;

/* Processes that still run can add files, until the folder itself is gone. */
static void remove_folder(const char *path) {
    for (bool progress = true; progress && rmdir(path) != 0 && errno == ENOTEMPTY;) {
        progress = false;
        DIR *folder = opendir(path);
        if (!folder) {
            return;
        }
        const int descriptor = dirfd(folder);
        for (const struct dirent *entry; descriptor >= 0 && (entry = readdir(folder));) {
            progress |= unlinkat(descriptor, entry->d_name, 0) == 0;
        }
        closedir(folder);
    }
}

void session_remove(void) {
    if (folder_to_remove) {
        remove_folder(folder_to_remove);
        folder_to_remove = NULL;
    }
    if (janitor > 0) {
        kill(janitor, SIGKILL);
        waitpid(janitor, NULL, 0);
        janitor = 0;
    }
}

/* Starts a process, out of reach of signals to the job, that cleans up if the launcher cannot. */
static void start_janitor(const char *folder) {
    int lifeline[2];
    if (pipe2(lifeline, O_CLOEXEC) != 0 || (janitor = fork()) < 0) {
        fail("cannot start a process: %s", strerror(errno));
    }
    if (janitor == 0) {
        close(lifeline[1]);
        char byte = 0;
        if (read(lifeline[0], &byte, 1) == 0) {
            remove_folder(folder);
        }
        _exit(0);
    }
    setpgid(janitor, janitor);
    close(lifeline[0]);
}

/* The library is beside the launcher in a build tree, and at a fixed relative path once installed.
 */
static void find_library(char library[PATH_MAX]) {
    if (!realpath("/proc/self/exe", library)) {
        fail("cannot read /proc/self/exe: %s", strerror(errno));
    }
    *strrchr(library, '/') = '\0';
    char beside[2 * PATH_MAX];
    char installed[2 * PATH_MAX];
    snprintf(beside, sizeof beside, "%s/%s", library, TRACER_LIBRARY_NAME);
    snprintf(installed, sizeof installed, "%s/%s/%s", library, TRACER_LIBRARY_FOLDER,
             TRACER_LIBRARY_NAME);
    if (!realpath(beside, library) && !realpath(installed, library)) {
        fail("cannot find %s: %s", installed, strerror(errno));
    }
}

/* The kernel keeps time by the cycle counter only if it is steady and the same on all CPUs. */
static bool trust_cycle_counter(void) {
    char source[8] = "";
    FILE *file = fopen("/sys/devices/system/clocksource/clocksource0/current_clocksource", "re");
    const bool trusted = file && fgets(source, sizeof source, file) && strcmp(source, "tsc\n") == 0;
    if (file) {
        fclose(file);
    }
    return trusted;
}

/* Reads both clocks at one moment: the best of a few tries, since any may be interrupted. */
static void read_clocks(const session *spool, uint64_t *tick, uint64_t *nanosecond) {
    uint64_t shortest = UINT64_MAX;
    for (int i = 0; i < 8; i++) {
        const uint64_t before = clock_nanoseconds();
        const uint64_t ticks = clock_ticks(spool->shared->cycle_counter);
        const uint64_t gap = clock_nanoseconds() - before;
        if (gap <= shortest) {
            shortest = gap;
            *tick = ticks;
            *nanosecond = before + gap / 2;
        }
    }
}

static void make_folder(session *spool) {
    const char *parent = getenv("TMPDIR");
    parent = parent && *parent ? parent : "/tmp";
    char absolute[PATH_MAX];
    errno = ENAMETOOLONG;
    if (!realpath(parent, absolute) ||
        snprintf(spool->folder, sizeof spool->folder, "%s/rangegen-trace.XXXXXX", absolute) >=
            PATH_MAX - NAME_MAX ||
        !mkdtemp(spool->folder)) {
        fail("cannot make a temporary folder in %s: %s", parent, strerror(errno));
    }
    folder_to_remove = spool->folder;
    atexit(session_remove);
    start_janitor(spool->folder);
}

static void map_session(session *spool) {
    char path[2 * PATH_MAX];
    snprintf(path, sizeof path, SPOOL_SESSION_PATH, spool->folder);
    spool->file = open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    const size_t size = sizeof *spool->shared;
    if (spool->file < 0 || (errno = posix_fallocate(spool->file, 0, (off_t)size)) != 0 ||
        (spool->shared = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, spool->file, 0)) ==
            MAP_FAILED) {
        fail("cannot write %s: %s", path, strerror(errno));
    }
}

void session_open(session *spool) {
    char library[PATH_MAX];
    find_library(library);
    make_folder(spool);
    map_session(spool);
    if (setenv("NVTX_INJECTION64_PATH", library, 1) != 0 ||
        setenv(SPOOL_VARIABLE, spool->folder, 1) != 0) {
        fail("cannot set the command's environment: %s", strerror(errno));
    }
    spool->shared->cycle_counter = trust_cycle_counter();
    read_clocks(spool, &spool->first_tick, &spool->first_nanosecond);
}

bool session_in_use(const session *spool) {
    if (flock(spool->file, LOCK_EX | LOCK_NB) != 0) {
        return errno == EWOULDBLOCK;
    }
    flock(spool->file, LOCK_UN);
    return false;
}

void session_close(session *spool) {
    atomic_store(&spool->shared->closed, true);
    uint64_t tick = 0;
    uint64_t nanosecond = 0;
    read_clocks(spool, &tick, &nanosecond);
    spool->nanoseconds_per_tick =
        spool->shared->cycle_counter
            ? (double)(nanosecond - spool->first_nanosecond) / (double)(tick - spool->first_tick)
            : 1;
}
