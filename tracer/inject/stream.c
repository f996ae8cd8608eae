#include "stream.h"

#include <endian.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

_Static_assert(offsetof(stream, window) == SPOOL_WINDOW_OFFSET, "the launcher reads it there");

pthread_key_t stream_key;
stream_owner *stream_this_process;

static char *folder;
static spool_session *session;
static _Atomic uint32_t latest_process; /* In a forked child, this starts as its parent. */
static _Atomic uint32_t parent_process;

/* Stands in for a file that could not be made, so that a thread tries only once. */
static stream no_stream;

void stream_report_loss(int error) {
    atomic_store(&session->error, error);
    atomic_fetch_add(&session->lost_calls, 1);
}

uint32_t stream_new_string_id(void) {
    const uint32_t id = atomic_fetch_add(&session->last_string, 1) + 1;
    if (id > RECORD_MAX_ID) {
        atomic_store(&session->last_string, RECORD_MAX_ID);
        stream_report_loss(EOVERFLOW);
        return 0;
    }
    return id;
}

/* Opens a stream's file for `work`, which makes it `size` long and returns an errno. A descriptor
 * is never kept, since the program might close it and reuse its number. */
static bool with_file(uint32_t number, int flags, uint64_t size, int (*work)(int, void *),
                      void *argument) {
    const int saved_errno = errno;
    int cancel_state = 0;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);

    int error = EFBIG; /* To pass the limit would raise SIGXFSZ. */
    struct rlimit limit;
    if (getrlimit(RLIMIT_FSIZE, &limit) != 0 || size <= limit.rlim_cur) {
        char path[PATH_MAX];
        snprintf(path, sizeof path, SPOOL_STREAM_PATH, folder, number);
        const int file = open(path, O_RDWR | O_CLOEXEC | flags, 0600);
        error = file < 0 ? errno : work(file, argument);
        if (file >= 0 && close(file) != 0 && !error) {
            error = errno;
        }
    }
    if (error) {
        atomic_store(&session->error, error);
    }

    pthread_setcancelstate(cancel_state, NULL);
    errno = saved_errno;
    return !error;
}

static int copy_window(int file, void *argument) {
    const stream *out = argument;
    const uint64_t copied = out->header.length - out->header.length % SPOOL_WINDOW_SIZE;
    for (size_t done = 0; done < SPOOL_WINDOW_SIZE;) {
        const ssize_t count =
            pwrite(file, (const char *)out->window + done, SPOOL_WINDOW_SIZE - done,
                   (off_t)(SPOOL_COPIES_OFFSET + copied + done));
        if (count < 0 && errno != EINTR) {
            return errno;
        }
        done += count > 0 ? (size_t)count : 0;
    }
    return 0;
}

/* A stopped stream keeps its length, so what is still appended lands beyond it. */
void stream_turn_window(stream *out, uint64_t length) {
    if (out->header.stopped) {
        return;
    }
    if (!with_file(out->number, 0, SPOOL_COPIES_OFFSET + length, copy_window, out)) {
        atomic_fetch_add(&session->lost_calls, 1);
        out->header.stopped = true;
        return;
    }
    /* The launcher sets `closed` and then reads lengths. If it saw the old length, and so reads the
     * window, this sees `closed` and leaves the window alone. */
    atomic_store(&out->header.length, length);
    if (atomic_load(&session->closed)) {
        atomic_store(&out->header.length, length - RECORD_SIZE);
        out->header.stopped = true;
    }
}

void stream_put_data(stream *out, record_kind kind, uint32_t id, const void *data, size_t size) {
    size = size < UINT32_MAX ? size : UINT32_MAX;
    stream_put(out, kind, id, (uint32_t)size);
    const unsigned char *at = data;
    for (; size >= RECORD_SIZE; at += RECORD_SIZE, size -= RECORD_SIZE) {
        uint64_t bits;
        memcpy(&bits, at, sizeof bits);
        stream_append(out, bits);
    }
    if (size > 0) {
        uint64_t bits = 0;
        for (size_t i = 0; i < size; i++) {
            /* NOLINTNEXTLINE(clang-analyzer-security.ArrayBound): it does not know strlen. */
            bits |= (uint64_t)at[i] << 8 * i;
        }
        stream_append(out, htole64(bits));
    }
}

static uint32_t this_process(void) {
    uint32_t process = atomic_load(&stream_this_process->process);
    if (!process) {
        const uint32_t fresh = atomic_fetch_add(&session->last_process, 1) + 1;
        if (atomic_compare_exchange_strong(&stream_this_process->process, &process, fresh)) {
            process = fresh;
            atomic_store(&parent_process, atomic_exchange(&latest_process, fresh));
        }
    }
    return process;
}

static int map_stream(int file, void *argument) {
    /* Without its blocks reserved, a store to the mapping would raise SIGBUS on a full disk. */
    int error = 0;
    do {
        error = posix_fallocate(file, 0, sizeof(stream));
    } while (error == EINTR);
    if (error) {
        return error;
    }
    void *mapped = mmap(NULL, sizeof(stream), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    *(stream **)argument = mapped;
    return mapped == MAP_FAILED ? errno : 0;
}

static stream *create_stream(void) {
    const uint32_t process = this_process();
    const uint32_t number = atomic_fetch_add(&session->last_stream, 1) + 1;
    stream *out = NULL;
    if (!with_file(number, O_CREAT | O_EXCL, sizeof(stream), map_stream, &out)) {
        return &no_stream;
    }
    out->header.process = process;
    out->header.parent = atomic_load(&parent_process);
    out->header.pid = (uint32_t)getpid();
    strncpy(out->header.program, program_invocation_short_name, sizeof out->header.program - 1);
    out->cycle_counter = session->cycle_counter;
    out->number = number;
    out->last_span = (uint64_t)number << 36;
    out->taken = true;
    out->next = atomic_load(&stream_this_process->streams);
    while (!atomic_compare_exchange_weak(&stream_this_process->streams, &out->next, out)) {
    }
    return out;
}

static void put_thread(stream *out) {
    char name[16] = "";
    prctl(PR_GET_NAME, name);
    stream_put_data(out, RECORD_LABEL, 0, name, strlen(name));
    stream_put_event(out, RECORD_THREAD, (uint32_t)syscall(SYS_gettid));
}

/* Streams of threads that have exited are used again, so short threads cost no file each. */
static stream *take_stream(void) {
    stream *out = atomic_load(&stream_this_process->streams);
    while (out && (atomic_load(&out->taken) || atomic_exchange(&out->taken, true))) {
        out = out->next;
    }
    out = out ? out : create_stream();
    if (out != &no_stream) {
        put_thread(out);
    }
    return out;
}

static bool is_inherited(const stream *out) {
    return out != &no_stream && out->header.process != atomic_load(&stream_this_process->process);
}

/* Does nothing in the process that made the streams. */
static void forget_parent(void) {
    const stream *any = atomic_load(&stream_this_process->streams);
    if (!any || any->header.pid != (uint32_t)getpid()) {
        atomic_store(&stream_this_process->process, 0);
        atomic_store(&stream_this_process->streams, NULL);
    }
}

stream *stream_find(void) {
    if (atomic_load(&stream_this_process->forks_under_way) &&
        atomic_load(&stream_this_process->streams)) {
        forget_parent(); /* This may be the child, in a fork handler that runs before ours. */
    }
    stream *out = pthread_getspecific(stream_key);
    if (!out || is_inherited(out)) {
        out = take_stream();
        pthread_setspecific(stream_key, out);
    }
    while (out->busy) {
        out->interrupter = out->interrupter ? out->interrupter : take_stream();
        out = out->interrupter;
    }
    if (out->header.stopped) {
        atomic_fetch_add(&session->lost_calls, 1);
        return NULL;
    }
    return out;
}

/* A thread is often named after its first event, by the thread that started it. */
static void note_last_name(const stream *own) {
    stream *out = own && !own->header.stopped && !is_inherited(own) ? stream_enter() : NULL;
    if (out) {
        put_thread(out);
        stream_leave(out);
    }
}

static void release_streams(void *value) {
    stream *out = value;
    if (out == &no_stream || is_inherited(out)) {
        return;
    }
    if (!out->exiting) {
        /* Wait a round for the program's own destructors, which may still end ranges. */
        out->exiting = true;
        pthread_setspecific(stream_key, out);
        note_last_name(out);
        return;
    }
    while (out && out != &no_stream) {
        stream *interrupter = out->interrupter;
        stream_put_event(out, RECORD_THREAD_EXIT, 0);
        out->interrupter = NULL;
        out->exiting = false;
        out->busy = false;
        atomic_store(&out->taken, out->header.stopped);
        out = interrupter;
    }
}

/* Closes nothing: threads and later destructors go on recording. */
__attribute__((destructor)) static void note_process_exit(void) {
    stream *any = session ? atomic_load(&stream_this_process->streams) : NULL;
    if (any) {
        note_last_name(pthread_getspecific(stream_key));
        any->header.exit_tick = clock_ticks(any->cycle_counter);
    }
}

static void begin_fork(void) {
    atomic_fetch_add(&stream_this_process->forks_under_way, 1);
}

static void end_fork_in_parent(void) {
    atomic_fetch_sub(&stream_this_process->forks_under_way, 1);
}

static void end_fork_in_child(void) {
    forget_parent();
    atomic_store(&stream_this_process->forks_under_way, 0);
}

/* The kernel wipes the page in a child, even one made by a bare clone. The fork handlers
 * are for Linux before 4.14 and for QEMU 7.2's user mode, which ignores the advice. */
static int watch_threads_and_forks(void) {
    stream_this_process = mmap(NULL, sizeof *stream_this_process, PROT_READ | PROT_WRITE,
                               MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (stream_this_process == MAP_FAILED) {
        return errno;
    }
    madvise(stream_this_process, sizeof *stream_this_process, MADV_WIPEONFORK);
    const int error = pthread_key_create(&stream_key, release_streams);
    return error ? error : pthread_atfork(begin_fork, end_fork_in_parent, end_fork_in_child);
}

static int map_session(void) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, SPOOL_SESSION_PATH, folder);
    const int file = open(path, O_RDWR | O_CLOEXEC);
    if (file < 0) {
        return errno;
    }
    /* The mapping keeps the lock until this process and its forks have exited or called exec. */
    flock(file, LOCK_SH);
    void *mapped = mmap(NULL, sizeof *session, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    const int error = mapped == MAP_FAILED ? errno : 0;
    close(file);
    session = error ? NULL : mapped;
    return error;
}

static void attach(void) {
    const char *variable = secure_getenv(SPOOL_VARIABLE);
    if (!variable) {
        fputs("rangegen-trace: not recording: " SPOOL_VARIABLE " is not set\n", stderr);
        return;
    }
    no_stream.header.stopped = true;
    folder = strdup(variable);
    int error = folder ? watch_threads_and_forks() : ENOMEM;
    error = error ? error : map_session();
    if (error) {
        fprintf(stderr, "rangegen-trace: not recording process %d: $" SPOOL_VARIABLE ": %s\n",
                (int)getpid(), strerror(error));
    }
}

bool stream_attach(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    const int saved_errno = errno;
    pthread_once(&once, attach);
    errno = saved_errno;
    return session != NULL;
}
