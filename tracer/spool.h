/* The files through which traced processes hand their events to the launcher.
 *
 * A private folder holds one session file and numbered stream files. A stream is a sequence of
 * records that one thread at a time appends to. Its newest bytes are in a window that the thread
 * has mapped, so they outlive a crash; each full window is copied to the end of the file. */
#ifndef TRACER_SPOOL_H
#define TRACER_SPOOL_H

#include <inttypes.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

#define SPOOL_VARIABLE "RANGEGEN_TRACE_SPOOL"
#define SPOOL_SESSION_PATH "%s/session"
#define SPOOL_STREAM_PATH "%s/%" PRIu32

/* Mapped by the launcher and by every traced process, which also holds a shared flock on it. */
typedef struct {
    bool cycle_counter;  /* Which clock to read: see clock.h. */
    _Atomic bool closed; /* The launcher is reading, so no window may be reused. */
    _Atomic uint32_t last_process;
    _Atomic uint32_t last_stream;
    _Atomic uint32_t last_string;
    _Atomic int32_t error; /* The errno of a failure to record. */
    _Atomic uint64_t lost_calls;
} spool_session;

enum {
    SPOOL_PRESETS = 1024,
    SPOOL_WINDOW_OFFSET = 20 * 1024,
    SPOOL_WINDOW_SIZE = 128 * 1024,
    SPOOL_COPIES_OFFSET = 2 * SPOOL_WINDOW_SIZE, /* Aligned writes cost the kernel less. */
};

/* The start of a stream file. */
typedef struct {
    /* The bytes recorded. The last `length % SPOOL_WINDOW_SIZE` of them are in the window. */
    _Atomic uint64_t length;
    uint64_t exit_tick; /* In one stream of a process that has called exit. */
    uint32_t process;   /* Counts from 1. Unlike a pid, it changes on exec and is never reused. */
    uint32_t parent;    /* The process that this one was forked from, or 0. */
    uint32_t pid;
    bool stopped; /* Later events could not be recorded. */
    char program[256];
} spool_header;

/* A record is a kind, an id and a word. Strings are numbered from 1 across the session, and a
 * domain is the string of its name. */
typedef enum {
    /* Events. The word is the low half of the time. Records that describe an event precede it. */
    RECORD_PRESET_PUSH, /* id: the preset */
    RECORD_PUSH,        /* id: the domain, for this and the next five */
    RECORD_POP,
    RECORD_MARK,
    RECORD_SAMPLE,
    RECORD_START,
    RECORD_END,
    RECORD_THREAD,      /* id: the thread whose events follow; the label is the kernel's name */
    RECORD_THREAD_NAME, /* id: the thread that the label names */
    RECORD_THREAD_EXIT,

    RECORD_EPOCH,    /* word: the high half of the time, from here on */
    RECORD_LOOK,     /* id: the label's string; word: the colour; either may be 0 */
    RECORD_CATEGORY, /* word: the category */
    RECORD_LIST,     /* id: the name of a field whose value is the fields up to RECORD_LIST_END */
    RECORD_LIST_END,
    RECORD_WIDE,         /* The next record's text is wchar_t. */
    RECORD_STRING_FIELD, /* id: the field's name; word: the string that is its value */

    /* The word counts the bytes that follow, which are padded to a whole record. */
    RECORD_STRING,        /* id: the string that this text defines */
    RECORD_CATEGORY_NAME, /* id: the domain; a spool_category */
    RECORD_PRESET,        /* id: the preset that this spool_preset replaces */
    RECORD_LABEL,
    RECORD_SPAN,       /* The uint64_t that pairs a start with its end. */
    RECORD_TEXT_FIELD, /* id: the field's name, for this and the rest */
    RECORD_BYTES_FIELD,
    RECORD_SIGNED_FIELD, /* Eight bytes, as are the rest. */
    RECORD_UNSIGNED_FIELD,
    RECORD_ADDRESS_FIELD,
    RECORD_FLOAT_FIELD, /* A float that was widened to a double. */
    RECORD_DOUBLE_FIELD,
} record_kind;

enum { RECORD_SIZE = 8, RECORD_KIND_BITS = 5, RECORD_MAX_ID = UINT32_MAX >> RECORD_KIND_BITS };

typedef struct {
    uint32_t category;
    uint32_t name;
} spool_category;

/* Most of what a range costs is the fresh memory that its records fill. So a stream remembers the
 * attributes of recent pushes, and one like them takes a single record. */
typedef struct {
    uint32_t domain;
    uint32_t label;
    uint32_t color;
    uint32_t category;
} spool_preset;

static inline bool record_is_event(record_kind kind) {
    return kind < RECORD_EPOCH;
}

static inline bool record_has_data(record_kind kind) {
    return kind >= RECORD_STRING;
}

static inline uint64_t record_pack(record_kind kind, uint32_t id, uint32_t word) {
    return (uint64_t)word << 32 | id << RECORD_KIND_BITS | (uint32_t)kind;
}

static inline record_kind record_kind_of(uint64_t packed) {
    return (record_kind)(packed & ((1U << RECORD_KIND_BITS) - 1));
}

static inline uint32_t record_id_of(uint64_t packed) {
    return (uint32_t)packed >> RECORD_KIND_BITS;
}

static inline uint32_t record_word_of(uint64_t packed) {
    return (uint32_t)(packed >> 32);
}

#endif
