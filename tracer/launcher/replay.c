#include "replay.h"

#include "report.h"
#include "rows.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const session *spool;
    chrome *trace;
    summary *totals;
    rows timeline;
    map spans; /* The open start/end ranges of the process, by id. */
} player;

typedef struct {
    const stream_info *stream;
    reader in;
    spool_preset presets[SPOOL_PRESETS];
    event next;
    uint32_t thread;
    uint64_t time;
    buffer slots; /* Events: `depth` open ranges of all domains, then spare ones. */
    size_t depth;
} source;

static event *stack_of(const source *from) {
    return (event *)(void *)from->slots.data;
}

/* Times on a thread never repeat, so that a viewer can always tell which range holds which. */
static uint64_t advance_time(source *from, uint64_t time) {
    from->time = time > from->time ? time : from->time + 1;
    return from->time;
}

static bool read_next(const player *play, source *from) {
    event *next = &from->next;
    if (!event_read(next, &from->in, from->presets, play->trace->all)) {
        return false;
    }
    from->thread = next->kind == RECORD_THREAD ? next->id : from->thread;
    next->process = from->stream->process;
    next->pid = from->stream->pid;
    next->thread = from->thread;
    next->time = advance_time(from, next->time);
    return true;
}

static void push(source *from) {
    if (from->depth == from->slots.length / sizeof(event)) {
        buffer_append(&from->slots, (const char *)&(event){0}, sizeof(event));
    }
    event *slot = &stack_of(from)[from->depth++];
    const event spare = *slot;
    *slot = from->next;
    from->next = spare;
}

static void finish_range(player *play, const event *range, uint32_t row, uint64_t end) {
    chrome_range(play->trace, range, row, end);
    summary_add(play->totals, range, end - range->time);
}

/* A pop with no push is dropped: in a forked child, the parent has that range. */
static void pop(player *play, source *from) {
    event *stack = stack_of(from);
    size_t count = from->depth;
    while (count > 0 && stack[count - 1].domain != from->next.domain) {
        count--;
    }
    if (count == 0) {
        return;
    }
    event *range = &stack[count - 1];
    event_merge(range, &from->next);
    /* Ranges of other domains that began inside this one are still open. One row cannot show both.
     */
    const size_t crossed = from->depth - count;
    finish_range(play, range, crossed ? rows_extra(&play->timeline, range) : range->thread,
                 from->next.time);
    if (crossed) {
        const event spare = *range;
        memmove(range, range + 1, crossed * sizeof *range);
        range[crossed] = spare;
    }
    from->depth--;
}

static void abandon_ranges(player *play, source *from, uint64_t end) {
    for (; from->depth > 0; from->depth--) {
        event *range = &stack_of(from)[from->depth - 1];
        range->unfinished = true;
        finish_range(play, range, range->thread, advance_time(from, end));
    }
}

static void start_span(player *play, source *from) {
    event *slot = (event *)map_put(&play->spans, (map_key){.number = from->next.span})->value;
    event_free(slot);
    *slot = from->next;
    from->next = (event){0};
}

static void finish_span(player *play, map_entry *entry, uint32_t thread, uint64_t end) {
    event *span = (event *)entry->value;
    end = end > span->time ? end : span->time + 1;
    chrome_span(play->trace, span, thread, end);
    summary_add(play->totals, span, end - span->time);
    event_free(span);
    map_remove(&play->spans, entry);
}

static void end_span(player *play, const event *end) {
    map_entry *entry = map_find(&play->spans, (map_key){.number = end->span});
    if (entry) {
        event_merge((event *)entry->value, end);
        finish_span(play, entry, end->thread, end->time);
    }
}

static void abandon_spans(player *play, uint64_t end) {
    const size_t count = play->spans.count;
    map_entry **entries = map_sorted(&play->spans, map_by_number);
    for (size_t i = 0; i < count; i++) {
        event *span = (event *)entries[i]->value;
        span->unfinished = true;
        finish_span(play, entries[i], span->thread, end);
    }
    free(entries);
    map_free(&play->spans, NULL);
}

static void play_next(player *play, source *from) {
    const event *next = &from->next;
    switch (next->kind) {
    case RECORD_PUSH:
        push(from);
        break;
    case RECORD_POP:
        pop(play, from);
        break;
    case RECORD_START:
        start_span(play, from);
        break;
    case RECORD_END:
        end_span(play, next);
        break;
    case RECORD_MARK:
        chrome_mark(play->trace, next);
        play->totals->marks++;
        break;
    case RECORD_SAMPLE:
        chrome_sample(play->trace, next);
        play->totals->samples++;
        break;
    case RECORD_THREAD:
    case RECORD_THREAD_NAME:
        if (next->id) {
            rows_name(&play->timeline, next->pid, next->id, next->label.data,
                      next->kind == RECORD_THREAD_NAME);
        }
        break;
    case RECORD_THREAD_EXIT:
        abandon_ranges(play, from, next->time);
        break;
    default:
        break;
    }
}

static void close_source(player *play, source *from, uint64_t process_end) {
    /* Where recording stopped early, the pops may be all that is missing. */
    abandon_ranges(play, from, from->stream->stopped ? 0 : process_end);
    for (size_t i = 0; i < from->slots.length / sizeof(event); i++) {
        event_free(&stack_of(from)[i]);
    }
    buffer_free(&from->slots);
    event_free(&from->next);
    reader_close(&from->in);
}

/* Restores a heap whose first source has the earliest event, after the one `at` has changed. */
static void sift_down(source **heap, size_t count, size_t at) {
    for (size_t child; (child = 2 * at + 1) < count; at = child) {
        child += child + 1 < count && heap[child + 1]->time < heap[child]->time;
        if (heap[at]->time <= heap[child]->time) {
            return;
        }
        source *later = heap[at];
        heap[at] = heap[child];
        heap[child] = later;
    }
}

static void play_process(player *play, const stream_info *streams, size_t count, uint64_t end) {
    rows_name(&play->timeline, streams->pid, 0, streams->program->bytes, false);
    source *sources = allocate(count, sizeof *sources);
    source **heap = allocate(count, sizeof(source *));
    size_t live = 0;
    for (size_t i = 0; i < count; i++) {
        sources[i].stream = &streams[i];
        sources[i].in = reader_open(play->spool, streams[i].number, streams[i].length);
        if (read_next(play, &sources[i])) {
            heap[live++] = &sources[i];
        }
    }
    for (size_t i = live; i-- > 0;) {
        sift_down(heap, live, i);
    }
    while (live > 0) {
        play_next(play, heap[0]);
        if (!read_next(play, heap[0])) {
            heap[0] = heap[--live];
        }
        sift_down(heap, live, 0);
    }
    for (size_t i = 0; i < count; i++) {
        close_source(play, &sources[i], end);
    }
    abandon_spans(play, end);
    free(heap);
    free(sources);
}

/* The last moment at which a process is known to have run. After a crash that is its last event,
 * unless it is the command itself, whose end the launcher saw. */
static uint64_t last_tick(const stream_info *streams, size_t count, const stream_info *all_end,
                          const command *run) {
    uint64_t last = 0;
    bool saw_exit = false;
    for (size_t i = 0; i < count; i++) {
        last = streams[i].last_tick > last ? streams[i].last_tick : last;
        saw_exit |= streams[i].saw_exit;
    }
    if (saw_exit || streams->pid != (uint32_t)run->pid || run->end_tick < last) {
        return last;
    }
    for (const stream_info *later = streams + count; later < all_end; later++) {
        if (later->pid == streams->pid) {
            return last; /* It called exec. */
        }
    }
    return run->end_tick;
}

void replay(const session *spool, const command *run, chrome *trace, summary *totals) {
    player play = {spool, trace, totals, rows_new(), {.value_size = sizeof(event)}};
    const stream_info *end = trace->all->streams + trace->all->stream_count;
    for (const stream_info *first = trace->all->streams; first < end && !trace->out->error;) {
        size_t count = 1;
        while (first + count < end && first[count].process == first->process) {
            count++;
        }
        play_process(&play, first, count, session_time(spool, last_tick(first, count, end, run)));
        first += count;
    }
    rows_finish(&play.timeline, trace);
}
