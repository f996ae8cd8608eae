/* Appends records to the calling thread's stream. Nothing here locks, allocates, keeps a file
 * descriptor or changes errno, so it is safe in signal handlers and after fork. */
#ifndef TRACER_STREAM_H
#define TRACER_STREAM_H

#include "clock.h"
#include "spool.h"

#include <pthread.h>

/* The mapped part of a stream file. The launcher reads only the header and the window. */
typedef struct stream {
    spool_header header;
    bool cycle_counter;
    volatile bool busy; /* Between stream_enter and stream_leave. */
    bool exiting;
    _Atomic bool taken;
    uint32_t number;
    uint32_t epoch;
    uint64_t last_span;
    struct stream *next;        /* Among the process's streams. */
    struct stream *interrupter; /* For signal handlers that find this one busy. */
    spool_preset presets[SPOOL_PRESETS];
    _Alignas(4096) uint64_t window[SPOOL_WINDOW_SIZE / RECORD_SIZE];
} stream;

/* What a forked child must not inherit. It reads as zero there. */
typedef struct {
    _Atomic uint32_t process;
    _Atomic uint32_t forks_under_way;
    stream *_Atomic streams;
} stream_owner;

#pragma GCC visibility push(hidden)
extern pthread_key_t stream_key;
extern stream_owner *stream_this_process;
stream *stream_find(void);
void stream_turn_window(stream *out, uint64_t length);
#pragma GCC visibility pop

/* Joins the launcher's session, once. Nothing else here may be called unless it gave true. */
bool stream_attach(void);

/* A string id that no process of the session has had, or 0 if there are no more. */
uint32_t stream_new_string_id(void);

/* Tells the launcher that a call could not be recorded. */
void stream_report_loss(int error);

/* The stream to record one call in, or NULL if the call is lost, which the launcher then reports.
 */
static inline stream *stream_enter(void) {
    stream *out = pthread_getspecific(stream_key);
    if (__builtin_expect(!out || out->busy || out->header.stopped ||
                             atomic_load(&stream_this_process->forks_under_way) ||
                             out->header.process != atomic_load(&stream_this_process->process),
                         0)) {
        out = stream_find();
        if (!out) {
            return NULL;
        }
    }
    out->busy = true;
    atomic_signal_fence(memory_order_seq_cst);
    return out;
}

static inline void stream_leave(stream *out) {
    atomic_signal_fence(memory_order_seq_cst);
    out->busy = false;
}

static inline void stream_append(stream *out, uint64_t bits) {
    const uint64_t length = atomic_load_explicit(&out->header.length, memory_order_relaxed);
    out->window[length % SPOOL_WINDOW_SIZE / RECORD_SIZE] = bits;
    if (__builtin_expect((length + RECORD_SIZE) % SPOOL_WINDOW_SIZE == 0, 0)) {
        stream_turn_window(out, length + RECORD_SIZE);
    } else {
        atomic_store_explicit(&out->header.length, length + RECORD_SIZE, memory_order_release);
    }
}

static inline void stream_put(stream *out, record_kind kind, uint32_t id, uint32_t word) {
    stream_append(out, record_pack(kind, id, word));
}

static inline void stream_put_number(stream *out, record_kind kind, uint32_t id, uint64_t bits) {
    stream_put(out, kind, id, sizeof bits);
    stream_append(out, bits);
}

static inline void stream_put_event(stream *out, record_kind kind, uint32_t id) {
    const uint64_t now = clock_ticks(out->cycle_counter);
    if (__builtin_expect(now >> 32 != out->epoch, 0)) {
        out->epoch = (uint32_t)(now >> 32);
        stream_put(out, RECORD_EPOCH, 0, out->epoch);
    }
    stream_put(out, kind, id, (uint32_t)now);
}

void stream_put_data(stream *out, record_kind kind, uint32_t id, const void *data, size_t size);

#endif
